"""Match trials on their recent answers, so that slow drift does not look like an effect of the previous answer."""

import numpy as np

from core.common.numbers import BoolArray, IntArray

WINDOW_PER_ANSWER = 2
"""The window has this many trials for each possible answer. A longer one keeps more trials, but misses faster drift."""

_MIN_RESPONSE_FRACTION = (
    0.02  # A rarer answer, such as a wrong key, would leave almost no window that has every answer.
)
_GOLDEN_RATIO = (1 + 5**0.5) / 2  # Its multiples are spread evenly modulo 1, whatever the period of a design.


def match_trials(responses: IntArray, strata: IntArray) -> BoolArray:
    """Select trials so that each previous response is equally likely, whatever the mix of responses in the recent
    window.

    `responses` holds each trial's previous response as a code, with 0 for none. Trials are in chronological order, and
    a window holds only trials with the same value of `strata`. While the criterion is steady, a window's responses are
    exchangeable, so only their mix carries information about the criterion. A trial whose previous response occurs n
    times in the window, in which the rarest occurs m times, is therefore selected at the rate m/n.
    """
    selected_mask = np.zeros(len(responses), bool)
    response_counts = np.bincount(responses, minlength=1)[1:]
    common_responses = 1 + np.flatnonzero(response_counts > _MIN_RESPONSE_FRACTION * response_counts.sum())
    rows = np.flatnonzero(np.isin(responses, common_responses))
    rows = rows[np.argsort(strata[rows], kind="stable")]
    indices, stratum_starts = np.arange(len(rows)), np.searchsorted(strata[rows], strata[rows])
    window_starts = np.maximum(indices + 1 - WINDOW_PER_ANSWER * len(common_responses), stratum_starts)
    own_counts, min_counts = np.zeros(len(rows), int), np.full(len(rows), len(rows))
    for response in common_responses:
        response_mask = responses[rows] == response
        cumulative_counts = np.concatenate([[0], np.cumsum(response_mask)])
        counts = cumulative_counts[1:] - cumulative_counts[window_starts]
        own_counts, min_counts = np.where(response_mask, counts, own_counts), np.minimum(min_counts, counts)
    selected_mask[rows] = (indices - stratum_starts) * _GOLDEN_RATIO % 1 * own_counts < min_counts
    return selected_mask
