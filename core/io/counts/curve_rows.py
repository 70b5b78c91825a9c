"""The rows of one curve during an import, as parallel arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.common.numbers import BoolArray, FloatArray, IntArray


@dataclass(frozen=True)
class CurveRows:
    """The levels and response counts of a curve, with one array element per row."""

    levels: FloatArray
    counts: dict[str, FloatArray]
    """The counts by response name, which is also a field name of `Row`."""
    included_mask: BoolArray
    table_rows: IntArray
    """The index of each row in the imported table."""

    def select_rows(self, indices: IntArray) -> CurveRows:
        """Return the rows at `indices`."""
        counts = {response: response_counts[indices] for response, response_counts in self.counts.items()}
        return CurveRows(self.levels[indices], counts, self.included_mask[indices], self.table_rows[indices])

    def aggregate_by_level(self) -> CurveRows:
        """Sum the counts at each level, separately for included and excluded rows.

        Each sum takes the table row of its first term.
        """
        level_indices: IntArray = np.unique(self.levels, return_inverse=True)[1]
        group_keys: IntArray = 2 * level_indices + self.included_mask
        _, first_indices, group_indices = np.unique(group_keys, return_index=True, return_inverse=True)
        sums = {
            response: np.asarray(np.bincount(group_indices, response_counts), np.float64)
            for response, response_counts in self.counts.items()
        }
        first_rows = self.select_rows(first_indices)
        return CurveRows(first_rows.levels, sums, first_rows.included_mask, first_rows.table_rows)


def concatenate_rows(chunks: Sequence[CurveRows]) -> CurveRows:
    """Concatenate `chunks`, which must all have the same responses."""
    return CurveRows(
        np.concatenate([chunk.levels for chunk in chunks]),
        {response: np.concatenate([chunk.counts[response] for chunk in chunks]) for response in chunks[0].counts},
        np.concatenate([chunk.included_mask for chunk in chunks]),
        np.concatenate([chunk.table_rows for chunk in chunks]),
    )
