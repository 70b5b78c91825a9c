"""One parameter's grid, and its marginal distribution."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import asinh

import numpy as np

from core.common.numbers import FloatArray
from core.psychometric.model.settings import Range

_SUBDIVISIONS = 16  # Per cell; enough for accurate linear interpolation of the CDF.
_MAX_SMOOTHED_CELLS = 300  # A finer axis implies a thin ridge, whose marginal smoothing would distort.


@dataclass(frozen=True)
class GridAxis:
    """An axis with cells uniform in asinh((x − centre)/scale): narrow at the peak and wide in the tails.

    The transform is smooth, so the midpoint rule converges quickly, and few cells cover both a narrow peak and the long
    tails caused by overdispersion.
    """

    low: float
    high: float
    centre: float
    scale: float
    size: int

    @cached_property
    def _warped_start_and_step(self) -> Range:
        start = asinh((self.low - self.centre) / self.scale)
        return start, (asinh((self.high - self.centre) / self.scale) - start) / self.size

    @property
    def warped_length(self) -> float:
        """The length of the axis in the asinh-transformed coordinate."""
        return self._warped_start_and_step[1] * self.size

    def to_value(self, position: FloatArray) -> FloatArray:
        """Convert `position`, in cells from the lower limit, to a parameter value."""
        start, step = self._warped_start_and_step
        return self.centre + self.scale * np.sinh(start + step * position)

    def to_position(self, value: FloatArray) -> FloatArray:
        """Convert a parameter `value` to a position in cells from the lower limit."""
        start, step = self._warped_start_and_step
        return (np.arcsinh((value - self.centre) / self.scale) - start) / step

    def count_cells_between(self, lower: float, upper: float) -> float:
        """Return the fractional number of cells between the values `lower` and `upper`."""
        return (
            asinh((upper - self.centre) / self.scale) - asinh((lower - self.centre) / self.scale)
        ) / self._warped_start_and_step[1]

    @cached_property
    def nodes(self) -> FloatArray:
        """The parameter value at the midpoint of each cell."""
        return self.to_value(np.arange(self.size) + 0.5)

    @cached_property
    def widths(self) -> FloatArray:
        """The quadrature weight of each cell, in parameter units."""
        start, step = self._warped_start_and_step
        return self.scale * step * np.cosh(start + step * (np.arange(self.size) + 0.5))

    def with_size(self, size: int) -> GridAxis:
        """Return a copy with `size` cells."""
        return GridAxis(self.low, self.high, self.centre, self.scale, size)

    def build_interpolation_matrix(self, values: FloatArray) -> FloatArray:
        """Build the matrix that interpolates from the nodes to `values`, by the cubic through the 4 nearest nodes."""
        return _build_cubic_matrix(self.to_position(values) - 0.5, self.size)


def compute_cartesian_product(nodes: list[FloatArray]) -> FloatArray:
    """Return the Cartesian product of `nodes`, with shape (axis, combination). The last axis varies fastest."""
    points = np.empty((len(nodes), *map(len, nodes)))
    for axis_index, axis_nodes in enumerate(nodes):
        points[axis_index] = axis_nodes.reshape(-1, *[1] * (len(nodes) - 1 - axis_index))
    return points.reshape(len(nodes), -1)


def _build_cubic_matrix(position: FloatArray, size: int) -> FloatArray:
    first_index = np.clip(np.floor(position).astype(int) - 1, 0, size - 4)
    a, b, c, d = (position - first_index - offset for offset in range(4))
    matrix = np.zeros((len(position), size))
    weights = np.stack([-b * c * d / 6, a * c * d / 2, -a * b * d / 2, a * b * c / 6], axis=1)
    np.put_along_axis(matrix, first_index[:, None] + np.arange(4), weights, axis=1)
    return matrix


@lru_cache(maxsize=16)
def _build_subdivision_matrix(size: int) -> FloatArray:
    return _build_cubic_matrix((np.arange(size * _SUBDIVISIONS) + 0.5) / _SUBDIVISIONS - 0.5, size)


def interpolate_density(density: FloatArray, *interpolation_matrices: FloatArray) -> FloatArray:
    """Interpolate `density` along each axis through its fourth root, which is nearly polynomial and keeps it ≥ 0."""
    fourth_root = interpolation_matrices[0] @ np.sqrt(np.sqrt(density / density.max()))
    if len(interpolation_matrices) == 2:
        fourth_root = fourth_root @ interpolation_matrices[1].T
    interpolated_density: FloatArray = np.square(np.square(np.maximum(fourth_root, 0))) * density.max()
    return interpolated_density


@dataclass(frozen=True)
class Marginal:
    """A marginal distribution on `values`, with its CDF `cumulative` evaluated at `knots`."""

    values: FloatArray
    mass: FloatArray
    density: FloatArray
    knots: FloatArray
    cumulative: FloatArray

    @classmethod
    def from_uniform_grid(cls, values: FloatArray, mass: FloatArray) -> Marginal:
        """Build a discrete marginal from `mass` on the textbook's uniform grid `values`."""
        return cls(values, mass, mass / (values[1] - values[0]), values, np.cumsum(mass))

    @classmethod
    def from_axis(cls, axis: GridAxis, mass: FloatArray) -> Marginal:
        """Build a smoothed continuous marginal from the `mass` in the cells of `axis`."""
        fine_axis, density = axis, mass / axis.widths
        if axis.size <= _MAX_SMOOTHED_CELLS:
            fine_axis, density = (
                axis.with_size(axis.size * _SUBDIVISIONS),
                interpolate_density(density, _build_subdivision_matrix(axis.size)),
            )
        density /= density @ fine_axis.widths
        fine_mass = density * fine_axis.widths
        edges = np.clip(fine_axis.to_value(np.arange(fine_axis.size + 1.0)), axis.low, axis.high)
        return cls(fine_axis.nodes, fine_mass, density, edges, np.concatenate([[0], np.cumsum(fine_mass)]))

    @cached_property
    def mean(self) -> float:
        """The mean of the distribution."""
        return float(self.values[0] + self.mass @ (self.values - self.values[0]))

    @cached_property
    def sd(self) -> float:
        """The standard deviation of the distribution."""
        return float(np.sqrt(self.mass @ (self.values - self.mean) ** 2))

    def compute_quantile(self, p: float) -> float:
        """Compute the `p` quantile by linear interpolation of the CDF.

        It is (w2·x[h−1] + w1·x[h])/(w1 + w2), where h is the first index at which the CDF C reaches p, w1 = p − C[h−1]
        and w2 = C[h] − p.
        """
        upper_index = min(int(self.cumulative.searchsorted(p)), len(self.knots) - 1)
        if upper_index == 0:
            return float(self.knots[0])
        upper_weight, lower_weight = p - self.cumulative[upper_index - 1], self.cumulative[upper_index] - p
        return float(
            (lower_weight * self.knots[upper_index - 1] + upper_weight * self.knots[upper_index])
            / (upper_weight + lower_weight)
        )

    def get_boundary_densities(self, limits: Range) -> Range:
        """Return the density at each of `limits` relative to the maximum, or 0 where the grid does not reach it."""
        tolerance = 1e-6 * (self.knots[-1] - self.knots[0])
        low_density = self.density[0] if self.knots[0] <= limits[0] + tolerance else 0.0
        high_density = self.density[-1] if self.knots[-1] >= limits[1] - tolerance else 0.0
        return float(low_density / self.density.max()), float(high_density / self.density.max())
