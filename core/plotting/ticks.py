"""Choose round tick positions and format their labels. An axis always has at least three ticks."""

import math
from collections.abc import Iterator
from copy import replace

import numpy as np

from core.common.numbers import FloatArray
from core.plotting.description import Scale

Ticks = list[tuple[float, str]]
_MIN_TICKS, _MAX_TICKS = 3, 8
_MAX_DECADES_WITH_MINOR_TICKS = 5
_MAX_EXPONENT = 300
_USUAL_TICK_COUNT = 6  # what fits the axis of a small panel
_EXTENSION_STEP, _MAX_EXTENSION_STEPS = 0.025, 24  # Each end of an axis grows by at most 60% of its length.


def iter_tick_candidates(scale: Scale) -> Iterator[Ticks]:
    """Yield candidate lists of (position, label) for `scale`, from the most ticks to the fewest."""
    low, high = sorted(scale.range)
    if not (math.isfinite(high - low) and high > low):
        return
    candidates = _iter_log_candidates(low, high) if scale.is_log else _iter_linear_candidates(low, high)
    yield from (ticks for ticks in candidates if _MIN_TICKS <= len(ticks) <= _MAX_TICKS)


def extend_range_to_ticks(scale: Scale, values: FloatArray) -> Scale:
    """Widen the range of `scale` until its automatic ticks enclose the coordinates `values`, if a small change does."""
    low, high = scale.range
    step = _EXTENSION_STEP * (high - low)
    for _ in range(_MAX_EXTENSION_STEPS):
        extended_scale = replace(scale, range=(low, high))
        candidates = list(iter_tick_candidates(extended_scale))
        candidates = candidates[:1] + [ticks for ticks in candidates if len(ticks) <= _USUAL_TICK_COUNT][:1]
        is_low_enclosed = all(ticks[0][0] <= values.min() + 1e-9 for ticks in candidates)
        is_high_enclosed = all(ticks[-1][0] >= values.max() - 1e-9 for ticks in candidates)
        if is_low_enclosed and is_high_enclosed:
            return extended_scale
        low, high = low - step * (not is_low_enclosed), high + step * (not is_high_enclosed)
    return scale


def compute_minor_ticks(scale: Scale) -> FloatArray:
    """Return the positions of the integer multiples in each decade of a log axis, or none for other axes."""
    low, high = sorted(scale.range)
    if not (scale.is_log and scale.ticks is None and high - low <= _MAX_DECADES_WITH_MINOR_TICKS):
        return np.empty(0)
    positions = (
        np.arange(math.floor(low), math.ceil(high), dtype=np.float64)[:, None] + np.log10(np.arange(1, 10))
    ).ravel()
    return positions[(positions >= low) & (positions <= high)]


def format_tick(value: float) -> str:
    """Format a single tick value, for a log axis or a user-defined tick."""
    text = f"{value + 0.0:.6g}" if abs(value) < 1e6 else f"{value:.5e}".replace(".00000", "")
    return _normalise_notation(text)


def _normalise_notation(text: str) -> str:
    return text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def _iter_linear_candidates(low: float, high: float) -> Iterator[Ticks]:
    min_exponent = math.floor(math.log10((high - low) / _MAX_TICKS))
    for exponent in (min_exponent, min_exponent + 1):
        ticks_by_five = _build_linear_ticks(low, high, 5, exponent)
        yield _build_linear_ticks(low, high, 1, exponent)
        yield _build_linear_ticks(low, high, 2, exponent)
        if len(ticks_by_five) >= _MIN_TICKS:
            yield ticks_by_five
        else:  # less round steps, for an axis too short for steps of 2
            yield from (
                _build_linear_ticks(low, high, 25, exponent - 1),
                _build_linear_ticks(low, high, 3, exponent),
                _build_linear_ticks(low, high, 4, exponent),
            )


def _build_linear_ticks(low: float, high: float, multiple: int, exponent: int) -> Ticks:
    """Build ticks at steps of `multiple` × 10^`exponent`."""
    step = multiple * 10.0**exponent
    first_index, last_index = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    if last_index - first_index >= _MAX_TICKS:
        return []
    tick_values = [index * step for index in range(first_index, last_index + 1)]
    magnitude = math.floor(math.log10(max(abs(low), abs(high))))
    if magnitude < -4 or (magnitude > 5 and exponent > 2):
        texts = [f"{value:.{min(15, max(0, magnitude - exponent))}e}" if value else "0" for value in tick_values]
    else:
        texts = [f"{value + 0.0:.{max(0, -exponent)}f}" for value in tick_values]
    return list(dict(zip(tick_values, map(_normalise_notation, texts), strict=True)).items())


def _list_sub_decade_candidates(low: float, high: float) -> list[Ticks]:
    """List the candidates for a log axis under a decade long, preferring those with a tick at the null ratio 1."""
    candidates = [
        [(math.log10(value), text) for value, text in ticks if value > 0]
        for ticks in _iter_linear_candidates(10**low, 10**high)
    ]
    unity_candidates: list[Ticks] = []
    for ticks in candidates:
        for index in (index for index, (position, _) in enumerate(ticks) if abs(position) < 1e-12):
            unity_candidates += [ticks[index % stride :: stride] for stride in (1, 2, 3)]
    rounded_limits = math.ceil(10 ** (low + 1)) / 10, math.floor(10 ** (high + 1)) / 10
    if rounded_limits[0] < 1 < rounded_limits[1]:  # for an axis too short for any even steps
        unity_candidates.append(
            [(math.log10(value), f"{value:.1f}") for value in (rounded_limits[0], 1, rounded_limits[1])]
        )
    unity_candidates = [ticks for ticks in unity_candidates if _MIN_TICKS <= len(ticks) <= _MAX_TICKS]
    return sorted(unity_candidates, key=len, reverse=True) or candidates


def _iter_log_candidates(low: float, high: float) -> Iterator[Ticks]:
    low, high = max(low, -_MAX_EXPONENT), min(high, _MAX_EXPONENT)
    if high <= low:
        return
    decades = np.arange(math.floor(low), math.ceil(high) + 1)
    candidates = [(decades[:, None] + np.log10(mantissas)).ravel() for mantissas in ([1, 2, 5], [1, 3])]
    candidates += [decades[decades % stride == 0].astype(float) for stride in (1, 2, 3, 5, 10, 20, 50, 100)]
    visible_candidates = [
        positions[(positions >= low - 1e-9) & (positions <= high + 1e-9)].tolist() for positions in candidates
    ]
    if len(visible_candidates[0]) < _MIN_TICKS:  # within a decade, even steps read best
        yield from _list_sub_decade_candidates(low, high)
    for positions in visible_candidates:
        yield [(position, format_tick(10**position)) for position in positions]
