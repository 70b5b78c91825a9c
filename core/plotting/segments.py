"""Pack line segments into NaN-separated coordinate arrays."""

from collections.abc import Iterable, Sequence

import numpy as np

from core.common.numbers import FloatArray


def join_with_nan(segments: Iterable[FloatArray | Sequence[float]]) -> FloatArray:
    """Concatenate coordinate sequences with NaN separators, since one polyline draws much faster than many."""
    return np.concatenate([np.empty(0), *(np.append(segment, np.nan) for segment in segments)])


def build_segments(start: FloatArray, end: FloatArray) -> FloatArray:
    """Interleave `start` and `end` coordinates as NaN-separated line segments."""
    return np.column_stack([start, end, np.full(len(start), np.nan)]).ravel()
