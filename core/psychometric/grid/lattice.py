"""Linear binning of thousands of levels onto a uniform lattice."""

from dataclasses import dataclass
from typing import Any

import numpy as np
lazy from scipy.sparse import csr_array

from core.common.numbers import FloatArray
from core.psychometric.grid.observations import Observations

_MAX_EXACT_ROWS = 500
# Times σ/(Σn²)^¼, for rows of n trials. A spacing h adds h²/6 to σ² and to the scatter between rows; this keeps
# the shift in σ and η to a few hundredths of their posterior SDs.
_SPACING_FACTOR = 0.7
_MAX_POINTS = 1e6


@dataclass(frozen=True)
class Lattice:
    """The lattice points `x`, and the linear binning weights of the rows."""

    x: FloatArray
    weights: Any
    """A sparse matrix [point, row] of the fraction of each row assigned to each point."""


def build_lattice(data: Observations, sigma: FloatArray) -> Lattice | None:
    """Build a lattice fine enough for curves with spread near `sigma`, or return None if it would not save time."""
    if len(data.x) <= _MAX_EXACT_ROWS or not np.isfinite(data.x).any() or data.is_single_level:
        return None
    low, high = data.level_range
    spacing = max(_SPACING_FACTOR * np.median(sigma) * (data.trials @ data.trials) ** -0.25, (high - low) / _MAX_POINTS)
    # Catch trials are assigned to a separate point before the first.
    lower_indices, fraction = np.divmod(np.where(np.isinf(data.x), -1, (data.x - low) / spacing), 1)
    used_indices, point_indices = np.unique(np.concatenate([lower_indices, lower_indices + 1]), return_inverse=True)
    if len(used_indices) >= len(data.x):
        return None
    weights = csr_array((np.concatenate([1 - fraction, fraction]), (point_indices, np.tile(np.arange(len(data.x)), 2))))
    return Lattice(np.where(used_indices < 0, -np.inf, low + spacing * used_indices), weights)
