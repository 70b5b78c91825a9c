"""Recover the reading order from the timestamps of an ASReview export."""

import contextlib
from datetime import UTC, datetime

import numpy as np

from core.io.records.judgements import ExtraColumns, is_grade

_BURST_GAP_COUNT = 5
_BURST_SECONDS = 2  # six labels within this span were written by a program; timestamps have a resolution of 1 s


def get_reading_ranks(columns: ExtraColumns) -> dict[int, float]:
    """Map the index of each record that was read one at a time to its position in the reading order.

    ASReview also stamps the labels that came with a partly labelled data set. Those are in the column "included" and
    come in bursts. They are omitted, as are labels without an ISO 8601 timestamp.
    """
    seconds = {}
    for record, text in columns.get_values("asreview_time").items():
        with contextlib.suppress(ValueError):
            seconds[record] = datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()
    records = sorted(seconds, key=seconds.__getitem__)
    times = np.array([seconds[record] for record in records])
    is_burst = np.zeros(len(records), bool)
    burst_starts = np.flatnonzero(times[_BURST_GAP_COUNT:] - times[:-_BURST_GAP_COUNT] <= _BURST_SECONDS)
    is_burst[burst_starts[:, None] + np.arange(_BURST_GAP_COUNT + 1)] = True
    priors = {record for record, text in columns.get_values("included").items() if is_grade(text)}
    has_labels = bool(columns.get_values("asreview_label"))
    if len(priors) == columns.record_count or not has_labels:  # neither case gives ASReview any priors
        priors = set()
    return {record: rank for rank, record in enumerate(records, 1) if not (is_burst[rank - 1] or record in priors)}
