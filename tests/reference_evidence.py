"""Bayes factors by brute-force integration, written from the model's equations without the code in `core`."""

import numpy as np
from scipy import stats
from scipy.linalg import helmert
from scipy.special import logsumexp

from core.common.progress import ignore_progress
from core.psychometric.group.design import build_design
from core.psychometric.group.evidence import SCALE_MULTIPLIERS, compute_log_bayes_factors
from core.psychometric.group.interpolation import Mesh
from core.psychometric.group.priors import GroupPriors
from core.psychometric.group.sampling import sample_group_posterior
from core.psychometric.group.structure import build_structure
from core.psychometric.group.tabulation import LikelihoodTable
from core.psychometric.labels import get_factor_levels
from core.psychometric.study import Curve, Study

CELL_PRIOR_SD = 4.0
NOISE_SD = 0.2
_MESH_SIZE = 401


def simulate_normal_summaries(participant_count, level_count, effect):
    """Simulate estimates [participant, level] whose mean rises by `effect` with each level."""
    rng = np.random.default_rng(participant_count + level_count)
    intercepts = rng.normal(0, 0.6, (participant_count, 1))
    return intercepts + rng.normal(0, 0.3, (participant_count, level_count)) + effect * np.arange(level_count)


def fit_normal_summaries(estimates, prior_scale):
    """Run the product's sampler on `estimates` [participant, level] with normal errors; return the draws and ln BFs.

    The model has one parameter, with a prior scale of 1 for the SDs.
    """
    curves = tuple(
        Curve(participant=f"P{participant}", factors=(("A", chr(ord("a") + level)),), id=index)
        for index, (participant, level) in enumerate(np.ndindex(estimates.shape))
    )
    tables = []
    for estimate in estimates.ravel():
        mesh = Mesh(np.array([estimate]), np.array([2 * NOISE_SD]), np.array([20.0]), _MESH_SIZE)
        log_likelihood = -0.5 * ((mesh.nodes[0] - estimate) / NOISE_SD) ** 2
        tables.append(LikelihoodTable(mesh, log_likelihood.astype(np.float32), {}, np.array([NOISE_SD])))
    priors = GroupPriors(("mu",), np.zeros(1), np.full(1, CELL_PRIOR_SD), np.ones(1), np.ones(1))
    structure = build_structure(build_design(curves, get_factor_levels(Study(curves))), priors.names, ())
    draws = sample_group_posterior(structure, tables, priors, ignore_progress)
    (evidence,) = compute_log_bayes_factors(draws.hierarchy, draws.states, 0, prior_scale, ignore_progress)
    return draws, np.array(evidence.log_bayes_factors)


def integrate_normal_summaries(estimates, prior_scale, draw_count=100_000):
    """Return the ln BFs for the same model, and the SD of the second level's mean minus the first's.

    Every normal effect is integrated analytically, and the covariance by Monte Carlo over its prior.
    """
    rng, (participant_count, level_count) = np.random.default_rng(1), estimates.shape
    identity, factor_count = np.eye(level_count), min(level_count - 2, 2)
    intercept_sd, residual_sd, loading_sd = np.abs(rng.normal(size=(3, draw_count, 1, 1)))
    loadings = loading_sd * rng.normal(size=(draw_count, level_count, factor_count)) / np.sqrt(max(factor_count, 1))
    level_sds = residual_sd * rng.lognormal(0, 0.7, (draw_count, 1, level_count))
    covariance = intercept_sd**2 + loadings @ loadings.mT + identity * (level_sds**2 + NOISE_SD**2)
    means, precision = estimates.mean(axis=0), np.linalg.inv(covariance)
    log_scatter = (
        -(participant_count - 1)
        / 2
        * (np.linalg.slogdet(covariance)[1] + (precision * np.cov(estimates.T)).sum(axis=(1, 2)))
    )

    def compute_log_weights(contrast_variance):
        contrasts = helmert(level_count)
        total = (
            CELL_PRIOR_SD**2 / level_count
            + contrast_variance * contrasts.T @ contrasts
            + covariance / participant_count
        )
        return log_scatter - (np.linalg.slogdet(total)[1] + np.linalg.solve(total, means) @ means) / 2

    variances = (prior_scale * np.array([0, *SCALE_MULTIPLIERS])) ** 2 / 2
    log_evidence = np.array([logsumexp(compute_log_weights(variance)) for variance in variances])
    log_weights, difference = compute_log_weights(CELL_PRIOR_SD**2), identity[1] - identity[0]
    weights = np.exp(log_weights - logsumexp(log_weights))
    mean_covariance = np.linalg.inv(participant_count * precision + identity / CELL_PRIOR_SD**2)
    conditional_means = np.matvec(mean_covariance, participant_count * precision @ means) @ difference
    variance = weights @ (
        mean_covariance @ difference @ difference + (conditional_means - weights @ conditional_means) ** 2
    )
    return log_evidence[1:] - log_evidence[0], np.sqrt(variance)


def integrate_two_conditions(study, compute_probability, prior_scales):
    """Return the ln BFs [parameter, multiplier] of μ and ln σ for one observer's two binomial curves, on a grid.

    `compute_probability(z)` is the response probability at z = (x − μ)/σ.
    """
    levels = [row.level for curve in study.curves for row in curve.counts.rows]
    centre, width = (max(levels) + min(levels)) / 2, max(levels) - min(levels)
    priors = stats.norm(centre, width), stats.norm(np.log(width / 4), 1.5)
    axes = [np.linspace(-4, 4, 801) * prior.std() + prior.mean() for prior in priors]
    log_likelihoods = [
        sum(
            stats.binom.logpmf(
                row.greater,
                row.greater + row.less,
                compute_probability((row.level - axes[0][:, None]) / np.exp(axes[1])),
            )
            for row in curve.counts.rows
        )
        for curve in study.curves
    ]
    results = []
    for index, (prior, nodes, scale) in enumerate(zip(priors, axes, prior_scales, strict=True)):
        other_prior = np.expand_dims(priors[1 - index].logpdf(axes[1 - index]), index)
        first, second = (logsumexp(log_likelihood + other_prior, axis=1 - index) for log_likelihood in log_likelihoods)
        log_mass = (
            first[:, None]
            + second
            + stats.norm.logpdf((nodes[:, None] + nodes) / 2, prior.mean(), prior.std() / np.sqrt(2))
        )
        log_null = logsumexp(np.diag(log_mass)) - np.log(nodes[1] - nodes[0])
        results.append(
            [
                logsumexp(log_mass + stats.norm.logpdf(nodes[:, None] - nodes, 0, scale * multiplier)) - log_null
                for multiplier in SCALE_MULTIPLIERS
            ]
        )
    return np.array(results)
