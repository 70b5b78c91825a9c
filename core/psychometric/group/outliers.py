"""Detect outlying and guessing participants."""

from itertools import compress

import numpy as np
from scipy.special import stdtrit

from core.common.numbers import FloatArray
from core.psychometric.group.design import Design
from core.psychometric.group.direction import STRONG_TREND_Z, compute_directed_trends
from core.psychometric.group.posterior import GroupPosterior

_FAMILYWISE_ERROR_RATE = 0.05  # The probability of flagging anyone if participants are normally distributed.
_MIN_PEER_COUNT = 3


def find_guessing_participants(posterior: GroupPosterior) -> list[str]:
    """Return the participants with no significant trend, although the median one would have it with as many trials."""
    design = posterior.design
    z = compute_directed_trends(posterior.data, design.participant_indices, posterior.curve_signs, posterior.model)
    trials = np.bincount(
        design.participant_indices,
        [0 if observations.is_single_level else observations.trials.sum() for observations in posterior.data],
    )
    expected_z = np.median(z / np.sqrt(np.maximum(trials, 1))) * np.sqrt(trials)
    guessing_mask = (np.abs(z) < STRONG_TREND_Z) & (expected_z > 2 * STRONG_TREND_Z)
    return list(compress(design.participants, guessing_mask))


def find_outlying_participants(posterior: GroupPosterior) -> list[tuple[str, int]]:
    """Return (participant, parameter index) where a curve, or its deviation from the participant's mean, is an outlier.

    Each is tested against the other participants by a leave-one-out Student's t test with Bonferroni correction.
    """
    design, theta = posterior.design, posterior.draws.curves
    degrees_of_freedom = design.between_participant_df - 1
    if degrees_of_freedom < _MIN_PEER_COUNT - 1:
        return []
    # Shrunk estimates suit imprecise curves, but shrinkage masks outliers, so test unpooled estimates too.
    shrunk_moments = theta.mean(axis=2), theta.var(axis=2)
    unpooled_moments = (
        np.array([table.mesh.centre for table in posterior.tables]),
        np.array([table.unpooled_sd**2 for table in posterior.tables]),
    )
    critical_t = stdtrit(degrees_of_freedom, 1 - _FAMILYWISE_ERROR_RATE / (2 * theta.shape[0] * theta.shape[1]))
    outliers = []
    for participant_index, participant in enumerate(design.participants):
        t_statistics = np.maximum(
            _compute_t_statistics(design, participant_index, *shrunk_moments),
            _compute_t_statistics(design, participant_index, *unpooled_moments),
        )
        if t_statistics.max() > critical_t:
            outliers.append((participant, int(t_statistics.argmax())))
    return outliers


def _compute_t_statistics(
    design: Design, participant_index: int, means: FloatArray, variances: FloatArray
) -> FloatArray:
    """Compute the largest |t| over one participant's curves, for each parameter."""
    participant_mask = design.participant_indices == participant_index
    peer_counts = np.bincount(design.cell_indices[~participant_mask], minlength=len(design.cells))
    peer_means = (
        _sum_by_unit(design.cell_indices, means * ~participant_mask[:, None]) / np.maximum(peer_counts, 1)[:, None]
    )
    residuals = means - peer_means[design.cell_indices]
    testable_mask = peer_counts[design.cell_indices] >= _MIN_PEER_COUNT
    if not (participant_mask & testable_mask).any():
        return np.zeros(means.shape[1])
    residuals *= testable_mask[:, None]
    curve_counts = np.maximum(np.bincount(design.participant_indices, testable_mask), 1)[:, None]
    within_deviations = (
        residuals - (_sum_by_unit(design.participant_indices, residuals) / curve_counts)[design.participant_indices]
    )
    min_peer_count = peer_counts[design.cell_indices[participant_mask & testable_mask]].min()
    max_statistics = []
    # A within-participant deviation has only part of its curve's error; the peers' variance includes theirs.
    for deviations, error_fraction in (
        (residuals, 1.0),
        (within_deviations, 1 - 1 / (participant_mask & testable_mask).sum()),
    ):
        peer_variance = (
            (deviations[~participant_mask & testable_mask] ** 2).mean(axis=0)
            * (min_peer_count + 1)
            / (min_peer_count - 1)
        )
        peer_error_variance, participant_error_variance = (
            error_fraction * variances[testable_mask & mask] for mask in (~participant_mask, participant_mask)
        )
        mean_error: FloatArray = peer_error_variance.mean(axis=0)
        excess_error: FloatArray = np.maximum(participant_error_variance - mean_error, 0)
        total_variance: FloatArray = np.maximum(peer_variance, mean_error) + excess_error
        max_statistics.append(
            (np.abs(deviations[participant_mask & testable_mask]) / np.sqrt(np.maximum(total_variance, 1e-300))).max(
                axis=0
            )
            * (error_fraction > 0)
        )
    overall_maximum: FloatArray = np.max(max_statistics, axis=0)
    return overall_maximum


def _sum_by_unit(units: np.ndarray, values: FloatArray) -> FloatArray:
    return np.column_stack([np.bincount(units, column) for column in values.T])
