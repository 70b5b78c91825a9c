"""The valid rows of a curve as arrays, and model-free statistics of them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import attrgetter

import numpy as np

from core.common import limits
from core.common.numbers import BoolArray, FloatArray, is_valid_count, to_float_array
from core.psychometric.model.responses import get_responses
from core.psychometric.model.settings import Model, Range, is_resolvable_range
from core.psychometric.study import Counts, Row

_MAX_UNBINNED_ROWS = 15
_DISPLAY_BINS = 12
_MAX_MERGED_ROWS = 160
_MAX_BLOCKS, _MIN_BLOCK_TRIALS = 200, 4  # Limits for plotting each multi-trial row as a separate point.
_MAX_PLOTTED_LEVELS = 30  # more levels come from an adaptive run, with too few trials at each


@dataclass(frozen=True)
class Observations:
    """Rows with at least one trial. `x` is on the model's axis: log10 on a log axis, where level 0 is −∞."""

    x: FloatArray
    counts: FloatArray
    """Shape (response, row), in the order of `get_responses`."""

    @property
    def greater(self) -> FloatArray:
        """The count of the first response in each row."""
        counts: FloatArray = self.counts[0]
        return counts

    @property
    def less(self) -> FloatArray:
        """The count of the last response in each row."""
        counts: FloatArray = self.counts[-1]
        return counts

    @cached_property
    def trials(self) -> FloatArray:
        """The number of trials in each row."""
        return self.counts.sum(axis=0)

    def select_rows(self, mask: BoolArray) -> Observations:
        """Return the rows where `mask` is true."""
        return Observations(self.x[mask], self.counts[:, mask])

    def pool_levels(self) -> Observations:
        """Return one row per distinct level, in ascending order, with summed counts."""
        if self._is_strictly_increasing:
            return self
        levels, group_indices = np.unique(self.x, return_inverse=True)
        return Observations(levels, self._sum_counts(group_indices))

    @cached_property
    def _is_strictly_increasing(self) -> bool:
        """Whether the levels are strictly increasing, as in most tables."""
        return bool((self.x[1:] > self.x[:-1]).all())

    @cached_property
    def level_range(self) -> Range:
        """The minimum and maximum finite level."""
        levels = self.x[np.isfinite(self.x)]
        return float(levels.min()), float(levels.max())

    @property
    def is_single_level(self) -> bool:
        """Whether all finite levels are numerically equal."""
        return not is_resolvable_range(*self.level_range)

    @cached_property
    def has_constant_response(self) -> bool:
        """Whether all trials have the same response."""
        return bool(self.counts.any(axis=1).sum() < 2)

    @cached_property
    def trend_z(self) -> float:
        """The Cochran–Armitage trend statistic z of the ordered responses against level; positive for rising data.

        Levels are ranked, so that an outlying level or log spacing does not mask the trend.
        """
        levels, rank = np.unique(self.x, return_inverse=True)
        if self.has_constant_response or len(levels) < 2:
            return 0.0
        x = rank.astype(float)
        x -= x @ self.trials / self.trials.sum()
        proportions, scores = self.counts.sum(axis=1) / self.trials.sum(), -np.arange(len(self.counts))
        variance = proportions @ (scores - proportions @ scores) ** 2
        return round(float(scores @ self.counts @ x / np.sqrt(variance * (x * x @ self.trials))), 9)

    def compute_flank_trends(self, peak: float) -> tuple[float, float]:
        """Compute the trend z of the first response's rise to the level nearest `peak`, and of its fall after it."""
        peak_level = self.x[np.abs(self.x - peak).argmin()]
        return self.select_rows(self.x <= peak_level).trend_z, -self.select_rows(self.x >= peak_level).trend_z

    def is_step(self, sign: int) -> bool:
        """Return whether the responses are separated by level, in order, overlapping only at the cutpoints."""
        levels = [sign * self.x[observed_mask] for observed_mask in self.counts > 0 if observed_mask.any()]
        return len(levels) > 1 and all(lower.max() <= higher.min() for higher, lower in pairwise(levels))

    @property
    def is_boxcar(self) -> bool:
        """Whether only the first response occurs between the lowest and highest levels at which it occurs."""
        if self.has_constant_response:
            return False
        window_levels = self.x[self.greater > 0]
        return not self.less[(self.x > window_levels.min()) & (self.x < window_levels.max())].any()

    @cached_property
    def bin_indices(self) -> np.ndarray:
        """The plotted point of each row. Rows are binned if they are numerous or have few trials."""
        row_count = len(self.x)
        if row_count <= _MAX_UNBINNED_ROWS or (
            row_count <= _MAX_BLOCKS and np.median(self.trials) >= _MIN_BLOCK_TRIALS
        ):
            return np.arange(row_count)
        levels, group_indices = np.unique(self.x, return_inverse=True)
        if len(levels) <= _MAX_PLOTTED_LEVELS:
            return group_indices
        trials = np.bincount(group_indices, self.trials)
        bins = np.floor((np.cumsum(trials) - trials / 2) / trials.sum() * _DISPLAY_BINS)
        bins[np.isinf(levels)] = -1
        return np.unique(bins, return_inverse=True)[1][group_indices]

    def bin_rows(self) -> Observations:
        """Return the observations aggregated by `bin_indices`, for plots and goodness-of-fit checks."""
        return self if len(self.x) <= _MAX_UNBINNED_ROWS else self._aggregate_groups(self.bin_indices)

    @cached_property
    def merged_rows(self) -> Observations:
        """The observations for model comparison, with similar levels merged above `_MAX_MERGED_ROWS` rows."""
        if len(self.x) <= _MAX_MERGED_ROWS:
            return Observations(self.x, self.counts)  # caching `self` would make a reference cycle
        low, high = self.level_range
        rank = np.searchsorted(np.sort(self.x), self.x) / len(self.x)
        relative_position = np.maximum((self.x - low) / ((high - low) or 1), -1)
        return self._aggregate_groups(
            np.unique(np.floor((rank + relative_position) * _MAX_MERGED_ROWS / 2), return_inverse=True)[1]
        )

    def _aggregate_groups(self, group_indices: np.ndarray) -> Observations:
        levels = np.bincount(group_indices, self.x * self.trials) / np.bincount(group_indices, self.trials)
        return Observations(levels, self._sum_counts(group_indices))

    def _sum_counts(self, group_indices: np.ndarray) -> FloatArray:
        return np.array([np.bincount(group_indices, response_counts) for response_counts in self.counts], float)


def build_observations(counts: Counts, model: Model) -> tuple[Observations, list[int]]:
    """Return the rows to fit, and the indices of the included rows that are incomplete or invalid."""
    rows = counts.rows
    level = to_float_array(row.level for row in rows)
    response_counts = np.array(
        [to_float_array(map(attrgetter(response), rows)) for response in get_responses(model.task)]
    )
    included_mask = np.array([row.included for row in rows], bool)
    valid_mask = (np.abs(level) <= limits.MAX_MAGNITUDE) & is_valid_count(response_counts).all(axis=0)
    if model.has_log_axis:
        valid_mask &= level >= 0
        with np.errstate(divide="ignore", invalid="ignore"):
            level = np.log10(level)
    invalid_row_indices = [int(index) for index in np.flatnonzero(included_mask & ~valid_mask) if rows[index] != Row()]
    return Observations(level, response_counts).select_rows(
        included_mask & valid_mask & (response_counts.sum(axis=0) > 0)
    ), invalid_row_indices
