"""Collision detection between a rectangle and drawn shapes."""

from collections.abc import Iterable

import numpy as np

from core.common.numbers import FloatArray
from core.plotting.layout.shapes import DrawnShape, Fill, Markers, Raster, Rect, Stroke, Text


def has_collision(box: Rect, shapes: Iterable[DrawnShape]) -> bool:
    """Return whether `box` intersects any of `shapes`."""
    return any(_is_shape_hit(box, shape) for shape in shapes)


def _is_shape_hit(box: Rect, shape: DrawnShape) -> bool:
    match shape:
        case Stroke():
            return _is_polyline_hit(box, shape.x, shape.y)
        case Fill():
            return _is_polygon_hit(box, shape)
        case Markers():
            x_overlap_mask = np.abs(shape.x - box.left - box.width / 2) < (box.width + shape.size) / 2
            y_overlap_mask = np.abs(shape.y - box.top - box.height / 2) < (box.height + shape.size) / 2
            return bool((x_overlap_mask & y_overlap_mask).any())
        case Raster():
            return box.has_overlap(shape.area)
        case Text():
            return box.has_overlap(shape.box)


def _is_polyline_hit(box: Rect, x: FloatArray, y: FloatArray) -> bool:
    """Test for a segment whose bounding box overlaps `box` and whose line has corners of `box` on both sides."""
    x0, x1, y0, y1 = x[:-1], x[1:], y[:-1], y[1:]
    candidate_mask = (np.maximum(x0, x1) >= box.left) & (np.minimum(x0, x1) <= box.right)
    candidate_mask &= (np.maximum(y0, y1) >= box.top) & (np.minimum(y0, y1) <= box.bottom)
    if not candidate_mask.any():
        return False
    x0, y0, dx, dy = x0[candidate_mask], y0[candidate_mask], (x1 - x0)[candidate_mask], (y1 - y0)[candidate_mask]
    cross_product = dx * (box.top + box.height / 2 - y0) - dy * (box.left + box.width / 2 - x0)
    return bool((2 * np.abs(cross_product) <= np.abs(dx) * box.height + np.abs(dy) * box.width).any())


def _is_polygon_hit(box: Rect, fill: Fill) -> bool:
    """Test whether a polygon edge crosses `box`, or the polygon contains a corner of `box` (even–odd ray casting)."""
    for corners in fill.split_polygons():
        x, y = np.vstack([corners, corners[:1]]).T
        edge_indices = np.flatnonzero((y[:-1] > box.top) != (y[1:] > box.top))
        crossing_x = x[edge_indices] + (box.top - y[edge_indices]) * np.diff(x)[edge_indices] / np.diff(y)[edge_indices]
        if _is_polyline_hit(box, x, y) or np.count_nonzero(crossing_x > box.left) % 2:
            return True
    return False
