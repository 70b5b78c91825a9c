"""Posterior contrasts between two conditions. Their posteriors are independent, so draws are paired at random."""

from dataclasses import dataclass

import numpy as np

from core.common.messages import InputError, tr
from core.common.numbers import FloatArray
from core.psychometric.curve.draws import DRAW_COUNT
from core.psychometric.curve.estimate import Estimate, estimate_from_draws
from core.psychometric.curve.quantities import to_stimulus_units
from core.psychometric.curve.summary import Summary
from core.psychometric.detection.summary import ConditionSummary, DetectionSummary

_PERMUTATION_COUNT = 4


@dataclass(frozen=True)
class Contrast:
    """The posterior of a difference or ratio between two conditions."""

    draws: FloatArray
    estimate: Estimate
    probability_greater: float
    """The probability that the second condition's value is the larger."""


@dataclass(frozen=True)
class Comparison:
    """Contrasts of the second condition against the first. A contrast is None if either value is unidentified."""

    first_name: str
    second_name: str
    contrasts: dict[str, Contrast | None]
    """`threshold_ratio` on a log axis, `threshold_difference`, `jnd_ratio` and, with a criterion, `window_ratio`.

    Signal detection has `d_prime_difference` and `bias_difference` instead.
    """
    is_window_centre: bool
    """Whether the threshold equals the centre of the criterion window."""


def compare_curves(
    first_named_summary: tuple[str, ConditionSummary],
    second_named_summary: tuple[str, ConditionSummary],
    interval: float,
) -> Comparison:
    """Compute the contrasts between two (name, summary) pairs of one task, at the credible level `interval`."""
    (first_name, first_summary), (second_name, second_summary) = first_named_summary, second_named_summary
    rng = np.random.default_rng(0)
    first_indices = np.tile(np.arange(DRAW_COUNT), _PERMUTATION_COUNT)
    second_indices = np.concatenate([rng.permutation(DRAW_COUNT) for _ in range(_PERMUTATION_COUNT)])
    contrasts: dict[str, Contrast | None] = {}
    second_draws_by_key = _collect_compared_draws(second_summary)
    for key, first_draws in _collect_compared_draws(first_summary).items():
        contrasts[key] = None
        if first_draws is not None and (second_draws := second_draws_by_key[key]) is not None:
            contrasts[key] = _build_contrast(
                first_draws[first_indices], second_draws[second_indices], key.endswith("_ratio"), interval
            )
    if not any(contrasts.values()):
        raise InputError(tr("These two cannot be compared, because the data of one do not determine its curve."))
    is_window_centre = (
        isinstance(first_summary, Summary)
        and first_summary.posterior.model.has_criterion
        and first_summary.threshold.is_midpoint
    )
    return Comparison(first_name, second_name, contrasts, is_window_centre)


def _collect_compared_draws(summary: ConditionSummary) -> dict[str, FloatArray | None]:
    """Return the draws behind each contrast, or None where the quantity is unidentified."""
    if isinstance(summary, DetectionSummary):
        return {
            f"{parameter_name}_difference": summary.sample_marginal(parameter_name)
            for parameter_name in summary.posterior.marginals
        }
    model, draws = summary.posterior.model, summary.posterior.draws
    thresholds = to_stimulus_units(summary.threshold.level, model)
    draw_sources = [
        *([("threshold_ratio", "threshold", thresholds)] if model.has_log_axis else []),
        ("threshold_difference", "threshold", thresholds),
        ("jnd_ratio", "sigma", draws.sigma),
        *([("window_ratio", "criterion", draws.criterion)] if model.has_criterion else []),
    ]
    # An unreached threshold is infinite on the model's axis, but may be 0 in stimulus units.
    reached_masks = {"threshold": np.isfinite(summary.threshold.level)}
    return {
        key: np.where(reached_masks.get(estimate_name, True), parameter_draws, np.nan)
        if summary.estimates[estimate_name].is_identified
        else None
        for key, estimate_name, parameter_draws in draw_sources
    }


def _build_contrast(first_draws: FloatArray, second_draws: FloatArray, is_ratio: bool, interval: float) -> Contrast:
    draws = second_draws / first_draws if is_ratio else second_draws - first_draws
    draws = draws[~np.isnan(draws)]
    probability_greater = (np.sum(draws > is_ratio) + 0.5) / (len(draws) + 1)  # A finite sample cannot give 0 or 1.
    return Contrast(draws, estimate_from_draws(draws, interval, has_mean=not is_ratio), float(probability_greater))
