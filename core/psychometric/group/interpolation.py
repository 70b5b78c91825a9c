"""Vectorised interpolation of all curves' likelihood tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from core.common.numbers import FloatArray, IntArray


@dataclass(frozen=True)
class Mesh:
    """Nodes at centre + scale·sinh(t) on each axis, with t uniform: dense near the centre and sparse in the tails."""

    centre: FloatArray
    scale: FloatArray
    half_width: FloatArray
    """The distance from the centre to the outermost nodes."""
    size: int

    @property
    def step(self) -> FloatArray:
        """The spacing of t on each axis."""
        return 2 * np.arcsinh(self.half_width / self.scale) / (self.size - 1)

    @property
    def nodes(self) -> FloatArray:
        """The node coordinates, with shape (parameter, node)."""
        warped_nodes = np.outer(self.step, np.arange(self.size) - (self.size - 1) / 2)
        nodes: FloatArray = self.centre[:, None] + self.scale[:, None] * np.sinh(warped_nodes)
        return nodes


class LikelihoodInterpolator:
    """Multilinear interpolation of log-likelihoods at points [parameter, ..., slot], constant outside each mesh.

    `table_indices` gives each slot's table, or −1 for a padding slot, whose log-likelihood is 0. Points are
    standardised by `origin` and `unit`.
    """

    def __init__(
        self,
        meshes: Sequence[Mesh],
        values: Sequence[FloatArray],
        table_indices: IntArray,
        origin: FloatArray,
        unit: FloatArray,
    ) -> None:
        def expand_to_slots(curve_values: list[FloatArray]) -> FloatArray:
            return np.ascontiguousarray(np.array(curve_values)[table_indices].T)

        self.centre = expand_to_slots([(mesh.centre - origin) / unit for mesh in meshes])
        self.scale = expand_to_slots([mesh.scale / unit for mesh in meshes])
        self._reciprocal_scale = (1 / self.scale).astype(np.float32)
        self._nodes_per_unit = expand_to_slots([1 / mesh.step for mesh in meshes]).astype(np.float32)
        self._values = np.concatenate([*(table.ravel() for table in values), np.zeros(values[0].size, np.float32)])
        self._size = meshes[0].size
        self._table_offsets = table_indices % (len(meshes) + 1) * values[0].size
        self._strides = [self._size**exponent for exponent in reversed(range(len(origin)))]

    def build_slice(self, points: Sequence[FloatArray], axis: int) -> Callable[[FloatArray], FloatArray]:
        """Return the log-likelihood as a function of parameter `axis`, with the others fixed at `points`."""
        corners: list[tuple[IntArray, FloatArray | float]] = [(self._table_offsets, 1.0)]
        for other_axis, stride in enumerate(self._strides):
            if other_axis != axis:
                offset, fraction = self._find_interval(points[other_axis], other_axis)
                corners = [
                    (index + corner_offset, weight * corner_weight)
                    for corner_offset, corner_weight in ((offset, 1 - fraction), (offset + stride, fraction))
                    for index, weight in corners
                ]
        upper_values = self._values[self._strides[axis] :]

        def interpolate_slice(coordinates: FloatArray) -> FloatArray:
            offset, fraction = self._find_interval(coordinates, axis)
            node_values = []
            for corner_index, weight in corners:
                index = corner_index + offset
                lower_values = self._values.take(index)
                node_values.append(weight * (lower_values + fraction * (upper_values.take(index) - lower_values)))
            return reduce(np.add, node_values)

        return interpolate_slice

    def find_nearest_nodes(self, points: Sequence[FloatArray]) -> IntArray:
        """Return the index of the nearest node in the concatenated tables of all curves."""
        nodes = self._table_offsets
        for axis, stride in enumerate(self._strides):
            offset, fraction = self._find_interval(points[axis], axis)
            nodes = nodes + offset + stride * (fraction > 0.5)
        return nodes

    def _find_interval(self, coordinates: FloatArray, axis: int) -> tuple[IntArray, FloatArray]:
        """Return the offset in a table of the node below `coordinates`, and the fraction of the way to the next."""
        distance = np.subtract(coordinates, self.centre[axis], out=np.empty(coordinates.shape, np.float32))
        distance *= self._reciprocal_scale[axis]
        # The logarithm is vectorised on more processors than arcsinh is.
        position = np.copysign(np.log(np.abs(distance) + np.sqrt(distance * distance + 1)), distance)
        position *= self._nodes_per_unit[axis]
        position += (self._size - 1) / 2
        position = np.minimum(np.maximum(position, 0), self._size - 1.001)
        node = np.floor(position)
        return node.astype(np.intp) * self._strides[axis], position - node
