"""A Bayes factor of forced choice against comparison, cheap enough to compute at every import.

Both hypotheses are P(correct) = γ + (1 − γ − λ)·F(±(x − μ)/σ), with F normal or Gumbel. A comparison has γ = λ, and a
choice among m alternatives has γ = 1/m. Levels are rounded to one lattice on [0, 1], so the likelihoods of all curves
on the whole parameter grid are one matrix product.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log, sqrt

import numpy as np

from core.common.numbers import FloatArray
from core.psychometric.grid.observations import Observations
from core.psychometric.model.shapes import SHAPES

MAX_ALTERNATIVES = 4
"""The most alternatives to try unless the answers are known to be right or wrong."""
MAX_CURVE_COUNT = 48
"""A random sample of this many curves decides for a larger study."""

_LATTICE_STEPS = 48  # divisible by 2, 3, 4, 6, 8 and 12, so the usual numbers of evenly spaced levels are exact
_MU_GRID = np.linspace(-0.25, 1.25, 37)  # in units of the range of the levels
_SIGMA_GRID = np.geomspace(0.03, 1.0, 12)
_LAPSE_GRID = np.array([0.005, 0.03, 0.1])
_MAX_TRIAL_COUNT = 500  # larger curves are scaled down to this, or their likelihood would be narrower than a grid cell


@dataclass(frozen=True)
class ForcedChoiceEvidence:
    """The evidence for the best-supported number of alternatives, summed over `curve_count` curves."""

    alternatives: int
    log_bayes_factor: float
    curve_count: int

    def is_plausible(self, min_bayes_factor: float) -> bool:
        """Whether the data fail to rule out a forced choice.

        For one curve this is a Bayes factor above `min_bayes_factor`. The curves of a study share a design, so any
        mismatch between that design and the priors accumulates in the sum; the threshold is lowered by √`curve_count`.
        """
        return self.log_bayes_factor > log(min_bayes_factor) * sqrt(self.curve_count)


def compute_forced_choice_evidence(
    curves: Sequence[Observations], max_alternatives: int
) -> ForcedChoiceEvidence | None:
    """Compare forced choices among 2 to `max_alternatives` alternatives with a comparison that allows for lapses.

    Each of `curves` has two answers, with "correct" first. Returns None if no curve has two levels and both answers.
    """
    curves = [
        curve.pool_levels()
        for curve in curves
        if len(curve.x) and not (curve.is_single_level or curve.has_constant_response)
    ]
    if not curves:
        return None
    counts = np.array([_round_to_lattice(curve) for curve in curves])
    occupied_indices = np.flatnonzero(counts.any(axis=(0, 1, 2)))
    distance = occupied_indices[:, None, None] / _LATTICE_STEPS - _MU_GRID[:, None]
    z = (distance / _SIGMA_GRID).reshape(len(occupied_indices), -1, 1)
    # Without a skewed shape, the long lower tail of a skewed comparison would pass for a guess rate.
    sigmoid = np.concatenate(
        [SHAPES[shape].cdf(sign * z) for shape in ("normal", "gumbel") for sign in (1, -1)], axis=1
    )
    counts = counts[..., occupied_indices]
    comparison_log_evidence = _compute_log_evidence(counts, sigmoid, _LAPSE_GRID)
    log_bayes_factors = {
        alternative_count: _compute_log_evidence(counts, sigmoid, 1 / alternative_count) - comparison_log_evidence
        for alternative_count in range(2, max_alternatives + 1)
    }
    best_alternative_count = max(log_bayes_factors, key=log_bayes_factors.__getitem__)
    return ForcedChoiceEvidence(best_alternative_count, log_bayes_factors[best_alternative_count], len(curves))


def _round_to_lattice(curve: Observations) -> FloatArray:
    """Return counts of shape (2 axes, 2 answers, lattice points), on a linear axis and on the ranks of the levels.

    The ranks stand in for a log axis, and are robust to an outlying level.
    """
    counts = curve.counts * min(1, _MAX_TRIAL_COUNT / curve.trials.sum())
    axes = np.array([(curve.x - curve.x[0]) / np.ptp(curve.x), np.linspace(0, 1, len(curve.x))])
    indices = np.rint(axes * _LATTICE_STEPS).astype(int)
    return np.array(
        [[np.bincount(index, response_counts, _LATTICE_STEPS + 1) for response_counts in counts] for index in indices]
    )


def _compute_log_evidence(counts: FloatArray, sigmoid: FloatArray, guess_rate: FloatArray | float) -> float:
    """Sum the curves' log marginal likelihoods, up to a constant, with equal prior mass on each axis and grid point."""
    p_correct = (guess_rate + (1 - guess_rate - _LAPSE_GRID) * sigmoid).reshape(len(sigmoid), -1)
    log_probabilities = np.log(np.concatenate([p_correct, 1 - p_correct]))
    log_likelihood = (counts.reshape(-1, len(log_probabilities)) @ log_probabilities).reshape(len(counts), -1)
    max_log_likelihood = log_likelihood.max(axis=1)
    return float(np.sum(max_log_likelihood + np.log(np.exp(log_likelihood - max_log_likelihood[:, None]).sum(axis=1))))
