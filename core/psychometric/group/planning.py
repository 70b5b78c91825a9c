"""The probability that a new study's credible interval of an effect excludes 0, by a normal approximation.

A participant's estimate of the effect is normal, with a variance between people and one from the trials. The new
interval is that of the normal hierarchical model, in which the second is known and the first has a half-normal prior.
"""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
from scipy.special import chdtri, ndtr, ndtri, softmax

from core.common.numbers import FloatArray
from core.psychometric.group.effects import Effect
from core.psychometric.group.interpolation import LikelihoodInterpolator
from core.psychometric.group.measures import Measure
from core.psychometric.group.posterior import GroupPosterior
from core.psychometric.group.summary import GroupSummary
from core.psychometric.study import MAX_PLANNED_PARTICIPANTS

_SEED = 0
_STUDY_COUNT = 8_000  # imagined studies, which give a probability to about 0.3 points
_CURVATURE_POINT_COUNT = 200  # at which a paraboloid is fitted to each curve's log-likelihood
_MIN_SPREAD = 0.3  # of those points, in mesh scales; the interpolant is linear over shorter distances
_SD_NODE_COUNT, _VARIANCE_NODE_COUNT = 80, 40
_NEWTON_STEP_COUNT = 12


@dataclass(frozen=True)
class PowerModel:
    """What a fitted study says about one effect. Variances are those of its estimate, times the participants."""

    effect_draws: FloatArray
    """On the measure's additive scale."""
    between_variances: FloatArray
    """For each of `effect_draws`, the variance from differences between people."""
    trial_variance: float
    """The variance from the trials, with one trial at each level."""
    prior_scale: float
    """Of the half-normal prior of the SD between people."""
    group_count: int
    """The number of groups among which participants are divided equally."""
    used_group_count: int
    """The number of groups that the effect uses."""
    covariate_count: int
    interval: float

    @property
    def min_participant_count(self) -> int:
        """The smallest study with equal groups that can estimate how much people differ."""
        return self.group_count * (2 + self.covariate_count // self.used_group_count)

    def compute_probability(self, participant_count: int, trial_count: float) -> float:
        """Compute the probability that the interval excludes 0, with `trial_count` trials at each level."""
        df = self.used_group_count * (participant_count / self.group_count - 1) - self.covariate_count
        trial_variance = self.trial_variance / trial_count
        variances = self.between_variances + trial_variance
        # Quantiles of χ² at a few nodes suffice, as the logarithm of its quantile is smooth in the normal score.
        score_nodes = np.linspace(-4, 4, _VARIANCE_NODE_COUNT)
        scores = np.random.default_rng(_SEED).normal(size=len(variances))
        log_sample_variances = np.log(variances) + np.interp(
            scores, score_nodes, np.log(chdtri(df, ndtr(-score_nodes)) / df)
        )
        nodes = np.linspace(log_sample_variances.min(), log_sample_variances.max(), _VARIANCE_NODE_COUNT)
        node_half_widths = self._compute_half_widths(np.exp(nodes), trial_variance, df)
        half_widths = np.exp(np.interp(log_sample_variances, nodes, np.log(node_half_widths)))
        means, sds = self.effect_draws * np.sqrt(participant_count), np.sqrt(variances)
        return float(np.mean(ndtr((means - half_widths) / sds) + ndtr((-means - half_widths) / sds)))

    def _compute_half_widths(self, sample_variances: FloatArray, trial_variance: float, df: float) -> FloatArray:
        """Compute the interval's half-width, times √participants, for each of `sample_variances`."""
        max_sd = 5 * max(self.prior_scale, np.sqrt(sample_variances.max()))
        between_sds = np.geomspace(0.01 * min(np.sqrt(trial_variance), self.prior_scale), max_sd, _SD_NODE_COUNT)
        variances: FloatArray = between_sds**2 + trial_variance
        log_prior: FloatArray = np.log(between_sds) - 0.5 * (between_sds / self.prior_scale) ** 2
        log_likelihood: FloatArray = -df / 2 * (np.log(variances) + sample_variances[:, None] / variances)
        weights, sds = softmax(log_prior + log_likelihood, axis=1), np.sqrt(variances)
        probability = (1 + self.interval) / 2
        # The mixture's distribution function is concave above 0, so Newton's method converges from below.
        half_widths: FloatArray = np.full(len(sample_variances), ndtri(probability) * sds[0])
        for _ in range(_NEWTON_STEP_COUNT):
            z = half_widths[:, None] / sds
            densities = np.vecdot(weights, np.exp(-0.5 * z**2) / sds) / np.sqrt(2 * np.pi)
            half_widths = half_widths + (probability - np.vecdot(weights, ndtr(z))) / densities
        return half_widths

    def find_participant_count(self, probability: float, trial_count: float) -> int | None:
        """Return the smallest study with equal groups that reaches `probability`, or None if none does."""
        counts = range(self.min_participant_count, MAX_PLANNED_PARTICIPANTS + 1, self.group_count)
        index = bisect_left(counts, probability, key=lambda count: self.compute_probability(count, trial_count))
        return counts[index] if index < len(counts) else None


def compute_trials_per_level(posterior: GroupPosterior) -> float:
    """Compute the mean number of trials at one level, for one participant in one cell, with repeats added together."""
    design = posterior.design
    levels = {
        (participant, cell, level)
        for participant, cell, data in zip(design.participant_indices, design.cell_indices, posterior.data, strict=True)
        for level in data.x.tolist()
    }
    return sum(float(data.trials.sum()) for data in posterior.data) / len(levels)


def compute_cell_information(posterior: GroupPosterior) -> FloatArray:
    """Compute the Fisher information [cell, parameter, parameter] of one participant, with one trial at each level.

    It is the mean curvature of the curves' log-likelihoods around their partially pooled estimates.
    """
    tables, design, curve_draws = posterior.tables, posterior.design, posterior.draws.curves
    size = curve_draws.shape[1]
    interpolator = LikelihoodInterpolator(
        [table.mesh for table in tables],
        [table.log_likelihood for table in tables],
        np.arange(len(tables)),
        np.zeros(size),
        np.ones(size),
    )
    spreads = np.maximum(curve_draws.std(axis=2), _MIN_SPREAD * np.array([table.mesh.scale for table in tables]))
    z = np.random.default_rng(_SEED).normal(size=(size, _CURVATURE_POINT_COUNT))
    z = np.hstack([z, -z])  # Odd terms are then orthogonal to the quadratic ones.
    points = list(curve_draws.mean(axis=2).T[:, None] + spreads.T[:, None] * z[..., None])
    pairs = list(combinations_with_replacement(range(size), 2))
    terms = np.column_stack([*(z[row] * z[column] for row, column in pairs), np.ones(z.shape[1])])
    coefficients = np.linalg.lstsq(terms, interpolator.build_slice(points, 0)(points[0]))[0]
    curvatures = np.zeros((len(tables), size, size))
    for (row, column), coefficient in zip(pairs, coefficients, strict=False):
        curvatures[:, row, column] = -coefficient / (spreads[:, row] * spreads[:, column])
    information = np.zeros((len(design.cells), size, size))
    np.add.at(information, design.cell_indices, curvatures + curvatures.mT)
    return information / (_count_cell_participants(posterior) * compute_trials_per_level(posterior))[:, None, None]


def _count_cell_participants(posterior: GroupPosterior) -> FloatArray:
    design = posterior.design
    cell_indices = np.unique([design.cell_indices, design.participant_indices], axis=1)[0]
    return np.bincount(cell_indices).astype(float)


def build_power_model(
    summary: GroupSummary, information: FloatArray, effect: Effect, measure: Measure, effect_size: float | None = None
) -> PowerModel | None:
    """Build the model of `effect` on `measure`, or return None if the study does not determine it.

    `information` is from `compute_cell_information`. The true effect is `effect_size`, on the measure's additive scale,
    or else is drawn from the posterior.
    """
    posterior, cells = summary.posterior, np.flatnonzero(effect.weights)
    if (effect_draws := summary.compute_draws(measure, effect.weights)) is None:
        return None
    covariance, names = posterior.draws.covariance, posterior.priors.names
    # Errors in a parameter that the effect's factor does not change cancel in the effect.
    is_free = np.array([(name, effect.factor) not in summary.study.shared_parameters for name in names])
    gradients = (
        np.array([effect.weights[cell] * _compute_gradient(summary, measure, int(cell)) for cell in cells]) * is_free
    )
    cell_information = information[cells][:, is_free][:, :, is_free]
    eigenvalues, eigenvectors = np.linalg.eigh(cell_information)
    projections = np.vecmat(gradients[:, is_free], eigenvectors)
    min_information = posterior.priors.sd.max() ** -2 / compute_trials_per_level(posterior)
    trial_variance = float(np.sum(projections**2 / np.maximum(eigenvalues, min_information)))
    repeat_counts = np.bincount(posterior.design.cell_indices) / _count_cell_participants(posterior)
    cell_variances = (
        covariance.cell_sds[cells] ** 2 + covariance.repeat_sds[cells] ** 2 / repeat_counts[cells, None, None]
    )
    between_variances = np.einsum("cp,cpd->d", gradients**2, cell_variances)
    groups = covariance.group_indices[cells]
    for group in np.unique(groups):
        loadings = np.einsum("cp,crpd->rpd", gradients[groups == group], covariance.loadings[cells[groups == group]])
        between_variances += np.sum(loadings**2, axis=(0, 1))
    group_count = len(np.unique(covariance.group_indices))
    sorted_draws = np.quantile(effect_draws, (np.arange(_STUDY_COUNT) + 0.5) / _STUDY_COUNT)
    return PowerModel(
        sorted_draws if effect_size is None else np.full(_STUDY_COUNT, effect_size),
        group_count * np.resize(between_variances, _STUDY_COUNT),
        group_count * trial_variance,
        float(np.sqrt(group_count) * np.linalg.norm(gradients * posterior.priors.sd_scale)),
        group_count,
        len(np.unique(groups)),
        len(posterior.design.covariates),
        summary.interval,
    )


def _compute_gradient(summary: GroupSummary, measure: Measure, cell: int) -> FloatArray:
    """Linearise `measure` in the parameters of `cell`, by regression over their posterior draws."""
    theta = summary.posterior.draws.cells[cell]
    draws = summary.compute_draws(measure, np.eye(len(summary.design.cells))[cell])
    assert draws is not None
    gradient: FloatArray = np.linalg.lstsq((theta - theta.mean(axis=1, keepdims=True)).T, draws - draws.mean())[0]
    return gradient
