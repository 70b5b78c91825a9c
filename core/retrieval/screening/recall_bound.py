"""An anytime-valid upper confidence bound on the number of relevant records that are still unread.

The null hypothesis is that a stratum holds K relevant records, and that each draw is at least as likely to be relevant
as a uniform draw from the unread records, whose probability is p = (K - found) / unread. For a bet size λ, the factor
(1 - λ·relevant) / (1 - λ·p) then has an expectation of at most 1. A product of such factors starts at the first draw
and after each relevant record. The e-value is a weighted mean of these products, so a nonnegative supermartingale. By
Ville's inequality, the probability that it ever reaches 1/α for the true K is at most α, however often it is inspected.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.common.numbers import BoolArray, FloatArray

ERROR_RATE = 0.04
"""α. It is below the reported 5%, because Ville's bound is nearly attained in random order and leaves no margin."""

_FOCUS_DIVISOR = 20  # power is highest where 1/20 of K is unread, which is the default recall target of 95%
_FOCUS_DECAY = 4  # exponent of the weights' decay with more unread; a steeper decay would make rejection non-monotone
_HIGH_RECALL_WEIGHT = 0.1  # share of the focused weights that serves recalls above 95%
_FOCUSED_BET = 0.95  # λ for a good ranking, which ends in a long run of irrelevant records
_DIFFUSE_BET = 0.5  # λ for lower recalls and weak rankings, where relevant records keep coming
_DIFFUSE_WEIGHT = 0.1  # share of the e-value that uses _DIFFUSE_BET
_MAX_LOG_PRODUCT = 100  # far beyond any threshold; prevents overflow in exp


@dataclass(frozen=True)
class Stratum:
    """The reading history of records that entered the collection together."""

    relevant: BoolArray
    """Whether each record that was read is relevant, in reading order."""
    is_drawn: BoolArray
    """Whether each came from a ranking or a random draw. The others change the counts, but are no evidence."""
    unread_count: int


@lru_cache(maxsize=64)  # successive key presses bisect over the same totals
def _compute_start_weights(total_relevant_count: int) -> tuple[FloatArray, FloatArray]:
    """Return the focused and the diffuse weights of the products that start with n, ..., 1 relevant records unread.

    Here n is `total_relevant_count`.
    """
    remaining_relevant_counts, focus_count = (
        np.arange(total_relevant_count, 0, -1),
        total_relevant_count // _FOCUS_DIVISOR + 1,
    )
    focused_weights = np.where(
        remaining_relevant_counts >= focus_count, (focus_count / remaining_relevant_counts) ** _FOCUS_DECAY, 0
    )
    focused_weights *= (1 - _HIGH_RECALL_WEIGHT) / focused_weights.sum()
    focused_weights[remaining_relevant_counts < focus_count] = _HIGH_RECALL_WEIGHT / max(focus_count - 1, 1)
    diffuse_weights = 1 / remaining_relevant_counts
    return (
        1 - _DIFFUSE_WEIGHT
    ) * focused_weights / focused_weights.sum(), _DIFFUSE_WEIGHT * diffuse_weights / diffuse_weights.sum()


def compute_e_value(stratum: Stratum, missed_count: int) -> float:
    """Compute the e-value against `missed_count` (at least 1) relevant records being among the unread ones."""
    if missed_count > stratum.unread_count:
        return np.inf
    is_relevant = stratum.relevant
    remaining_relevant_counts = missed_count + np.cumsum(is_relevant[::-1])[::-1]
    null_probability = remaining_relevant_counts / (stratum.unread_count + np.arange(len(is_relevant), 0, -1))
    start_indices = np.r_[0, np.flatnonzero(is_relevant) + 1]
    # A window with more finds than a random order would give is no evidence, even if it began with a long gap. Such
    # clusters contradict the null's assumption, and capping their products only lowers the e-value.
    window_relevant_counts, window_sizes = np.arange(len(start_indices))[::-1], len(is_relevant) - start_indices
    is_sparse = window_relevant_counts * stratum.unread_count < missed_count * window_sizes
    max_logs = np.where(is_sparse, _MAX_LOG_PRODUCT, 0)
    e_value = 0.0
    all_weights = _compute_start_weights(len(start_indices) - 1 + missed_count)
    for bet_size, weights in zip((_FOCUSED_BET, _DIFFUSE_BET), all_weights, strict=True):
        log_factors = np.log((1 - bet_size * is_relevant) / (1 - bet_size * null_probability)) * stratum.is_drawn
        cumulative_log_factors = np.r_[0, np.cumsum(log_factors)]
        log_products: FloatArray = cumulative_log_factors[-1] - cumulative_log_factors[start_indices]
        log_products = np.minimum(log_products, max_logs)
        products = np.exp(log_products)
        e_value += (
            weights[: len(start_indices)] @ products + weights[len(start_indices) :].sum()
        )  # unstarted products equal 1
    return float(e_value)


def compute_missed_bound(strata: Sequence[Stratum], limit: int) -> int | None:
    """Compute the upper bound on the unread relevant records of all `strata`, or None if it exceeds `limit`.

    The bound is the sum of the strata's bounds. ERROR_RATE is divided among those that have unread records.
    """
    open_strata = [stratum for stratum in strata if stratum.unread_count]
    threshold, bound = len(open_strata) / ERROR_RATE, 0
    for stratum in open_strata:

        def is_rejected(missed_count: int, stratum: Stratum = stratum) -> bool:
            return compute_e_value(stratum, missed_count) >= threshold

        max_count = min(limit - bound, stratum.unread_count)
        if not is_rejected(max_count + 1):
            return None
        bound += bisect_left(range(1, max_count + 1), True, key=is_rejected)
    return bound


def count_allowed_misses(found_count: int, recall: float) -> int:
    """Return the largest number of missed records with which `found_count` found ones still reach `recall`."""
    return int(found_count / recall + 1e-9) - found_count  # 19 / 0.95 must give 20 despite rounding
