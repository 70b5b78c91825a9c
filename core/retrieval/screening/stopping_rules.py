"""Stopping rules for screening: the cost rule and the hypergeometric recall test."""

from bisect import bisect_left
from functools import cache

import numpy as np
from scipy.special import expit, softmax

from core.common import limits
from core.common.numbers import BoolArray, FloatArray
from core.retrieval.screening.recall_bound import Stratum, compute_missed_bound, count_allowed_misses

MIN_RANKED_COUNT = 10
"""With fewer ranked records, the prior dominates the predicted odds."""
MIN_RECALL_BOUND = 0.5
"""A lower bound on recall below this is not useful, and is the slowest to compute."""

_PEAK_RATE_GRID = np.geomspace(0.03, 0.97, 10)  # a: from a ranking that barely works to a perfect one
_SLOPE_GRID = np.geomspace(0.7, 6, 8)  # b: from gradual to abrupt decay
_MIDPOINT_GRID = np.geomspace(30, limits.MAX_RECORDS, 48)  # exp(m): before 30 records, the ranker is undertrained
_POSITION_GRID = np.unique(np.geomspace(1, limits.MAX_RECORDS + 1, 250).round())  # the rate hardly moves within 5% of t


@cache
def _compute_rate_curves() -> tuple[FloatArray, FloatArray]:
    """Return the grid's rates, with shape (position, curve), and log(rate) stacked on log(1 − rate)."""
    t, peak, slope, midpoint = np.ix_(_POSITION_GRID, _PEAK_RATE_GRID, _SLOPE_GRID, _MIDPOINT_GRID)
    rates = (peak * expit(-slope * np.log(t / midpoint))).reshape(len(_POSITION_GRID), -1)
    return rates, np.vstack([np.log(rates), np.log1p(-rates)])


def predict_next_relevance(is_relevant: BoolArray) -> float:
    """Predict the probability that the next ranked record is relevant, from `is_relevant` in reading order.

    The record at position t is relevant with probability a·logistic(−b(ln t − m)). The result is the posterior mean of
    that rate at the next position, under a uniform prior on the grid of a, b and m. No such curve fits both the start
    and the tail of a screening, so the record at t has weight t/T in the likelihood when T have been read.
    """
    rates, log_rates = _compute_rate_curves()
    *read_bins, next_bin = np.searchsorted(_POSITION_GRID, np.arange(1, len(is_relevant) + 2), "right") - 1
    counts = [np.bincount(read_bins, outcome, len(_POSITION_GRID)) for outcome in (is_relevant, ~is_relevant)]
    recency_weights = _POSITION_GRID / max(len(is_relevant), 1)
    return float(rates[next_bin] @ softmax((np.array(counts) * recency_weights).ravel() @ log_rates))


def exceeds_cost_ratio(probability: float, value: float, cost: float) -> bool:
    """Apply rule 5.2.7 to one record: return whether value·probability ≥ cost·(1 − probability)."""
    return value * probability >= cost * (1 - probability)


def find_cost_stop(grade_values: FloatArray, unranked_count: int, cost: float) -> int:
    """Return how many records of a complete screening are read when the cost rule first stops it.

    `grade_values` has each record's value in reading order. The first `unranked_count` did not come from the ranking.
    """
    is_relevant = grade_values > 0
    mean_values = np.cumsum(grade_values) / np.maximum(np.cumsum(is_relevant), 1)
    for read_count in range(unranked_count + MIN_RANKED_COUNT, len(grade_values)):
        if mean_values[read_count - 1] and not exceeds_cost_ratio(
            predict_next_relevance(is_relevant[unranked_count:read_count]), mean_values[read_count - 1], cost
        ):
            return read_count
    return len(grade_values)


def find_recall_stop(is_relevant: BoolArray, target_recall: float, unranked_count: int = 0) -> int:
    """Return how many records of a complete screening are read when `target_recall` is first assured.

    The first `unranked_count` records did not come from the ranking.
    """
    is_drawn = np.arange(len(is_relevant)) >= unranked_count

    def is_target_reached(read_count: int) -> bool:
        stratum = Stratum(is_relevant[:read_count], is_drawn[:read_count], len(is_relevant) - read_count)
        return (
            compute_missed_bound([stratum], count_allowed_misses(int(stratum.relevant.sum()), target_recall))
            is not None
        )

    # The e-value only rises between two relevant records, so each such run is bisected.
    hit_indices = np.flatnonzero(is_relevant).tolist()
    for hit_index, segment_end in zip(hit_indices, [*hit_indices[1:], len(is_relevant)], strict=False):
        if is_target_reached(segment_end):
            return hit_index + 1 + bisect_left(range(hit_index + 1, segment_end), True, key=is_target_reached)
    return len(is_relevant)
