"""Empirical Bayes estimation of the priors of λ and η from all of a study's curves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import betainc, logsumexp, softmax

from core.common.numbers import FloatArray, IntArray
from core.psychometric.grid.axis import GridAxis, compute_cartesian_product
from core.psychometric.model.priors import BetaPrior

LEARNED_RATES = ("lapse", "eta")
PRIOR_MEAN_RANGE = (0.001, 0.3)
"""Of the candidate beta priors: from practically no lapses or overdispersion to more than usable data have."""

_PRIOR_SHAPES = (1.0, 4.0, 16.0)  # the rate's coefficient of variation between curves is about 1, 1/2 or 1/4
_DEFAULT_PRIOR_WEIGHT = 0.01  # in every candidate, so that one curve may be unlike all others
_PRIOR_MEAN_COUNT = 24  # adjacent means differ by 28%, about the posterior SD in a large study
_CELL_DEVIATION_PROBABILITIES = np.array([0.0, 0.5, 1.0])  # that a cell has a prior of its own
_CELL_DEVIATION_PRIOR = np.array([0.5, 0.25, 0.25])  # even odds that all cells share one prior
_ITERATION_COUNT = 3  # λ and η are only weakly dependent, so alternating between them converges at once


@dataclass(frozen=True)
class RateLikelihood:
    """One curve's marginal likelihood over the grid of λ and η, with all other parameters integrated out."""

    axes: dict[str, GridAxis]
    """Of those `LEARNED_RATES` that the model estimates."""
    values: FloatArray
    """[λ, η], up to a constant factor. A fixed rate has one node."""


@dataclass(frozen=True)
class LearnedPrior:
    """The learned prior of one rate."""

    masses: list[FloatArray]
    """For each curve, the prior mass at the nodes of its axis, given all other curves."""
    cell_means: FloatArray
    """The posterior mean of the rate in each cell of the design."""
    p_cells_differ: float


def learn_rate_priors(likelihoods: Sequence[RateLikelihood], cell_indices: IntArray) -> dict[str, LearnedPrior]:
    """Estimate the prior of each free rate in `LEARNED_RATES`. `cell_indices` gives each curve's cell.

    A curve's prior is the posterior predictive distribution given the other curves, so no data count twice.
    """
    masses = [
        [
            compute_default_masses(likelihood.axes[rate_name]) if rate_name in likelihood.axes else np.ones(1)
            for likelihood in likelihoods
        ]
        for rate_name in LEARNED_RATES
    ]
    learned_priors = {}
    for _ in range(_ITERATION_COUNT):
        for index, rate_name in enumerate(LEARNED_RATES):
            if rate_name in likelihoods[0].axes:
                marginals = [
                    other_mass @ likelihood.values if index else likelihood.values @ other_mass
                    for likelihood, other_mass in zip(likelihoods, masses[1 - index], strict=True)
                ]
                learned_priors[rate_name] = _learn_prior(
                    [likelihood.axes[rate_name] for likelihood in likelihoods], marginals, cell_indices
                )
                masses[index] = learned_priors[rate_name].masses
    return learned_priors


def compute_default_masses(axis: GridAxis) -> FloatArray:
    """Return the mass of a single curve's default prior at each node of a rate's `axis`."""
    return np.exp(BetaPrior(axis.high).compute_log_density(axis.nodes)) * axis.widths


@lru_cache(maxsize=64)
def _compute_candidate_masses(axis: GridAxis) -> FloatArray:
    """Return the mass of each candidate prior, truncated to `axis`, as [candidate, node]."""
    means = np.geomspace(*PRIOR_MEAN_RANGE, _PRIOR_MEAN_COUNT)
    mean, shape = compute_cartesian_product([means, np.array(_PRIOR_SHAPES)])[:, :, None]
    edges = np.clip(axis.to_value(np.arange(axis.size + 1.0)), 0, 1)
    cdf = betainc(shape, shape * (1 - mean) / mean, edges)
    beta_masses = np.diff(cdf) / cdf[:, -1:]
    masses: FloatArray = (1 - _DEFAULT_PRIOR_WEIGHT) * beta_masses + _DEFAULT_PRIOR_WEIGHT * compute_default_masses(
        axis
    )
    return masses


def _learn_prior(axes: list[GridAxis], likelihoods: list[FloatArray], cell_indices: IntArray) -> LearnedPrior:
    candidates = [_compute_candidate_masses(axis) for axis in axes]
    curve_log_evidence = np.log(
        [masses @ likelihood for masses, likelihood in zip(candidates, likelihoods, strict=True)]
    )
    # One curve cannot teach its cell a prior, and a prior of its own would let η explain away any misfit.
    prior_indices = cell_indices if np.bincount(cell_indices).max() > 1 else np.zeros_like(cell_indices)
    cell_log_evidence = np.zeros((prior_indices.max() + 1, curve_log_evidence.shape[1]))
    np.add.at(cell_log_evidence, prior_indices, curve_log_evidence)
    cell_log_posterior, p_cells_differ = _compute_cell_posteriors(cell_log_evidence)
    leave_one_out = softmax(cell_log_posterior[prior_indices] - curve_log_evidence, axis=1)
    masses = [weights @ candidate_masses for weights, candidate_masses in zip(leave_one_out, candidates, strict=True)]
    curve_means = [
        np.average(axis.nodes, weights=mass * likelihood)
        for axis, mass, likelihood in zip(axes, masses, likelihoods, strict=True)
    ]
    return LearnedPrior(masses, np.bincount(cell_indices, curve_means) / np.bincount(cell_indices), p_cells_differ)


def _compute_cell_posteriors(log_evidence: FloatArray) -> tuple[FloatArray, float]:
    """Return each cell's log posterior over the candidates, and the probability that cells may differ.

    `log_evidence` is [cell, candidate]. A cell has either the study's candidate or, with a probability from
    `_CELL_DEVIATION_PROBABILITIES`, an independent one. Candidates are equally probable a priori.
    """
    deviation = _CELL_DEVIATION_PROBABILITIES[:, None, None]
    log_own_posterior = log_evidence - logsumexp(log_evidence, axis=1, keepdims=True)
    with np.errstate(divide="ignore"):  # the probabilities include 0 and 1
        log_shared = np.log1p(-deviation) + log_own_posterior  # [deviation, cell, the study's candidate]
        log_independent = np.log(deviation / log_evidence.shape[1])
    log_either = np.logaddexp(log_shared, log_independent)
    log_joint = np.log(_CELL_DEVIATION_PRIOR)[:, None, None] + log_either.sum(axis=1, keepdims=True)
    log_joint -= logsumexp(log_joint)
    log_other_cells = log_joint - log_either
    log_posterior = np.logaddexp(
        logsumexp(log_other_cells + log_shared, axis=0),
        logsumexp(log_other_cells + log_independent, axis=(0, 2))[:, None] + log_own_posterior,
    )
    return log_posterior, float(np.exp(logsumexp(log_joint[1:])))
