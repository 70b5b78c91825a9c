"""Progress callbacks for long computations. A callback may raise `Cancelled` to abort the computation."""

from collections.abc import Callable

ProgressCallback = Callable[[float], None]


class Cancelled(Exception):
    """Raised by a progress callback to abort the computation."""


def ignore_progress(fraction: float) -> None:
    """Discard a progress report. This is the default callback."""


def scale_progress(progress: ProgressCallback, step_index: float, step_count: float) -> ProgressCallback:
    """Return a callback that maps [0, 1] to step `step_index` of `step_count` equal steps of `progress`."""
    return lambda fraction: progress((step_index + fraction) / step_count)
