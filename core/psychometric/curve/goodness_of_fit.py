"""Goodness of fit: deviance, residuals and a posterior predictive p-value."""

from dataclasses import dataclass

import numpy as np

from core.common.numbers import FloatArray
from core.psychometric.curve.draws import PREDICTIVE_DRAW_COUNT
from core.psychometric.curve.posterior import Posterior
from core.psychometric.grid.overdispersion import compute_concentration, compute_saturated_log_likelihood

_SIGNIFICANCE_LEVEL = 0.05
_MAX_PREDICTIONS = 500_000  # rows times draws; more rows get fewer draws, to keep the check quick
_MIN_DRAWS = 200  # Enough to distinguish p = 0.05 from p = 0.1.
_MAX_ROW_GROUPS = 500  # With more rows, adjacent rows are averaged in groups.
_MIN_PROBABILITY = 1e-12  # keeps a deviance finite
_MIN_CONCENTRATION = 1e-6  # a beta distribution needs parameters above 0
_TIE_TOLERANCE = 1e-9  # A replicated deviance equal to the observed one counts as extreme.


@dataclass(frozen=True)
class GoodnessOfFit:
    """Goodness-of-fit statistics. The deviance and residuals are of the best-fitting draw at the plotted points."""

    deviance: float
    degrees_of_freedom: int
    p_value: float
    x: FloatArray
    residuals: FloatArray
    """Deviance residuals [response, point], one versus rest. With two responses, only the first is included."""


def is_poor_fit(p_value: float, curve_count: int) -> bool:
    """Return whether `p_value` is significant after a Bonferroni correction for `curve_count` curves."""
    return p_value < _SIGNIFICANCE_LEVEL / curve_count


def compute_goodness_of_fit(posterior: Posterior) -> GoodnessOfFit:
    """Run a posterior predictive check, with the deviance as the discrepancy statistic.

    The p-value is the fraction of draws whose replicated data have at least the deviance of the observed data.
    """
    points = posterior.data.bin_rows()
    draw_count = int(np.clip(_MAX_PREDICTIONS // len(posterior.data.x), _MIN_DRAWS, PREDICTIVE_DRAW_COUNT))
    expected_probabilities = _compute_expected_probabilities(posterior, draw_count)
    log_expected = np.log(expected_probabilities)
    observed_deviances = _compute_deviances(points.counts[:, :, None], log_expected).sum(axis=0)
    replicated_deviances = _compute_deviances(
        _simulate_counts(posterior, points.trials, expected_probabilities), log_expected
    ).sum(axis=0)
    best_index = observed_deviances.argmin()
    parameter_count = len(set(posterior.priors.by_parameter) - {"eta"})
    return GoodnessOfFit(
        float(observed_deviances[best_index]),
        max(0, len(points.x) * (len(points.counts) - 1) - parameter_count),
        float(np.mean(replicated_deviances >= observed_deviances - _TIE_TOLERANCE)),
        points.x,
        _compute_residuals(points.counts, expected_probabilities[:, :, best_index]),
    )


def _compute_expected_probabilities(posterior: Posterior, draw_count: int) -> FloatArray:
    """Compute the probabilities [response, plotted point, draw], averaged over the rows of each point."""
    data = posterior.data
    order = np.lexsort((data.x, data.bin_indices))
    bins, trials = data.bin_indices[order], data.trials[order]
    group_ids = bins * (_MAX_ROW_GROUPS + 1) + np.arange(len(order)) * _MAX_ROW_GROUPS // len(order)
    group_starts = np.flatnonzero(np.diff(group_ids, prepend=-1))
    group_trials = np.add.reduceat(trials, group_starts)
    weighted_x: FloatArray = data.x[order] * trials
    x = np.add.reduceat(weighted_x, group_starts) / group_trials
    bin_weights = (bins[group_starts] == np.arange(bins[-1] + 1)[:, None]) * group_trials
    bin_weights /= bin_weights.sum(axis=1, keepdims=True)
    probabilities: FloatArray = np.clip(
        bin_weights @ np.array(posterior.predict_probabilities(x, draw_count)), _MIN_PROBABILITY, 1 - _MIN_PROBABILITY
    )
    return probabilities


def _simulate_counts(posterior: Posterior, trials: FloatArray, expected_probabilities: FloatArray) -> FloatArray:
    """Simulate counts [response, point, draw] as a sequence of conditional binomials."""
    rng, data = np.random.default_rng(0), posterior.data
    if posterior.model.fixed_eta != 0:
        # Only trials in the same row are correlated, so a bin of several rows is less overdispersed.
        correlated_fraction = np.bincount(data.bin_indices, data.trials * (data.trials - 1)) / np.maximum(
            trials * (trials - 1), 1
        )
        eta = np.outer(np.sqrt(correlated_fraction), posterior.draws.eta[: expected_probabilities.shape[2]])
        rate = rng.beta(*(expected_probabilities * np.maximum(compute_concentration(eta), _MIN_CONCENTRATION)))
        expected_probabilities = np.array([rate, 1 - rate])
    remaining_trials, counts = np.round(trials).astype(np.int64)[:, None], []
    for response_index in range(len(expected_probabilities) - 1):
        counts.append(
            rng.binomial(
                remaining_trials,
                expected_probabilities[response_index] / expected_probabilities[response_index:].sum(axis=0),
            )
        )
        remaining_trials = remaining_trials - counts[-1]
    return np.array([*counts, remaining_trials], float)


def _compute_deviances(counts: FloatArray, log_expected: FloatArray) -> FloatArray:
    return np.maximum(2 * (compute_saturated_log_likelihood(counts) - (counts * log_expected).sum(axis=0)), 0)


def _compute_residuals(counts: FloatArray, expected_probabilities: FloatArray) -> FloatArray:
    trials = counts.sum(axis=0)
    deviances = _compute_deviances(
        np.array([counts, trials - counts]), np.log([expected_probabilities, 1 - expected_probabilities])
    )
    residuals = np.sign(counts / trials - expected_probabilities) * np.sqrt(deviances)
    return residuals[:1] if len(counts) == 2 else residuals
