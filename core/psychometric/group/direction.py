"""Infer whether a study's curves rise or fall. All share one direction, except those with a strong opposite trend."""

from collections.abc import Sequence

import numpy as np

from core.common.numbers import BoolArray, FloatArray, IntArray
from core.psychometric.grid.observations import Observations
from core.psychometric.model.settings import Model

STRONG_TREND_Z = 3.0
"""A z-score that is exceeded by chance once in 700 times."""
MIN_TREND_Z = 2.0
"""The minimum z-score for concluding that responses depend on the level."""
_MIN_FALLING_RATIO = 2  # falling curves for each rising one


def combine_trends(
    curve_observations: Sequence[Observations], units: IntArray, signs: IntArray | int = 1
) -> FloatArray:
    """Combine the trend z-scores of the curves in each unit by Stouffer's method, with weights √trials."""
    trials = np.array([observations.trials.sum() for observations in curve_observations])
    return np.bincount(
        units, signs * np.sqrt(trials) * [observations.trend_z for observations in curve_observations]
    ) / np.sqrt(np.bincount(units, trials))


def compute_directed_trends(
    curve_observations: Sequence[Observations], units: IntArray, signs: IntArray, model: Model
) -> FloatArray:
    """Compute each unit's trend z-score in the direction that `model` and `signs` predict."""
    return (
        _compute_flank_trends(curve_observations, units)
        if model.task == "simultaneity"
        else combine_trends(curve_observations, units, signs)
    )


def _compute_flank_trends(curve_observations: Sequence[Observations], units: IntArray) -> FloatArray:
    """Compute, for simultaneity, the smaller of the z-scores of the rise to the mean "same" level and the fall after
    it.
    """
    rising_flanks, falling_flanks = list[Observations](), list[Observations]()
    for observations in curve_observations:
        finite_mask = np.isfinite(observations.x)
        centre = np.average(observations.x[finite_mask], weights=observations.greater[finite_mask] + 1e-9)
        flank_masks = observations.x <= centre, observations.x >= centre
        for flanks, flank_mask in zip((rising_flanks, falling_flanks), flank_masks, strict=True):
            flanks.append(observations.select_rows(flank_mask) if (flank_mask & finite_mask).any() else observations)
    return np.minimum(combine_trends(rising_flanks, units), -combine_trends(falling_flanks, units))


def infer_cell_signs(curve_observations: Sequence[Observations], cell_indices: IntArray, model: Model) -> IntArray:
    """Return 1 for each cell whose curves rise, and −1 for each whose curves fall."""
    cell_trends = combine_trends(curve_observations, cell_indices)
    if model.task == "simultaneity" or model.direction != "auto":
        return np.full(len(cell_trends), -1 if model.direction == "falling" and model.task != "simultaneity" else 1)
    curve_trends, single_unit = (
        np.array([observations.trend_z for observations in curve_observations]),
        np.zeros_like(cell_indices),
    )

    def is_falling(units: IntArray, min_z: float) -> BoolArray:
        """Return whether each unit falls. If many of its curves rise significantly, falling ones are treated as
        exceptions.
        """
        rising_counts, falling_counts = (np.bincount(units, sign * curve_trends > STRONG_TREND_Z) for sign in (1, -1))
        return (combine_trends(curve_observations, units) < -min_z) & (
            _MIN_FALLING_RATIO * rising_counts <= falling_counts
        )

    # Detection and forced choice are expected to rise, so falling requires a strong trend.
    if is_falling(single_unit, STRONG_TREND_Z if model.task in ("yes-no", "forced-choice") else 0)[0]:
        return np.where(cell_trends > STRONG_TREND_Z, 1, -1)
    return np.where(is_falling(cell_indices, STRONG_TREND_Z), -1, 1)


def find_reversed_curves(
    curve_observations: Sequence[Observations], signs: IntArray, participant_indices: IntArray, model: Model
) -> BoolArray:
    """Return a mask of the curves whose trend, or whose participant's combined trend, strongly opposes `signs`."""
    if model.task == "simultaneity":
        return np.zeros(len(curve_observations), bool)
    curve_trends = signs * np.array([observations.trend_z for observations in curve_observations])
    return (curve_trends < -STRONG_TREND_Z) | (
        (combine_trends(curve_observations, participant_indices, signs) < -STRONG_TREND_Z)[participant_indices]
        & (curve_trends < STRONG_TREND_Z)
    )
