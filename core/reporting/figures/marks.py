"""Helpers that build ranges and marks for several figures."""

from collections.abc import Iterable, Sequence
from copy import replace

import numpy as np

from core.common.numbers import FloatArray, format_rounded
from core.plotting.description import Area, Colour, Label, Line, Mark, Panel, Points, Scale
from core.plotting.segments import build_segments
from core.psychometric.curve.estimate import Estimate

_OVERLAP_TOLERANCE = 0.01  # In units of proportion; about one line width.


def compute_padded_range(values: Iterable[float] | FloatArray, margin: float = 0.06) -> tuple[float, float]:
    """Return the range of the finite `values`, extended on each side by the fraction `margin`."""
    finite_values = np.asarray([*values], float)
    finite_values = finite_values[np.isfinite(finite_values)]
    low, high = (float(finite_values.min()), float(finite_values.max())) if len(finite_values) else (0.0, 1.0)
    padding = (high - low) * margin or abs(low) * 0.5 or 1.0
    return low - padding, high + padding


def is_geometric_spacing(values: FloatArray) -> bool:
    """Return whether ascending `values`, such as 1, 2, 4 and 8, are more evenly spaced on a log axis."""
    if values[0] <= 0:
        return False
    linear_irregularity, log_irregularity = (
        np.std(np.diff(positions)) / np.ptp(positions) for positions in (values, np.log(values))
    )
    return bool(log_irregularity < linear_irregularity / 2)


def crop_to_chance_level(panels: Sequence[Panel], chance_level: float | None) -> list[Panel]:
    """Start the y axis at the multiple of 0.1 below `chance_level` and all data, and add a line at chance."""
    y_values = [mark.y for panel in panels for mark in panel.marks if isinstance(mark, Line | Area | Points)]
    y_min = np.floor(10 * np.nanmin(np.concatenate([[chance_level or 0.5], *y_values]))) / 10
    y = replace(panels[0].y, range=compute_padded_range([y_min, 1], 0.05))
    chance_lines = [make_horizontal_line(chance_level, panels[0].x.range)] if chance_level else []
    return [replace(panel, y=y, marks=[*chance_lines, *panel.marks]) for panel in panels]


def widen_occluded_lines(marks: Sequence[Mark]) -> list[Mark]:
    """Widen each curve that later curves would cover, so that it remains visible on both sides of them."""
    curves = [mark for mark in marks if isinstance(mark, Line) and isinstance(mark.colour, int) and len(mark.x) > 2]
    occlusion_counts = {
        id(curve): sum(
            np.abs(np.interp(curve.x, later_curve.x, later_curve.y) - curve.y).max() < _OVERLAP_TOLERANCE
            for later_curve in curves[index + 1 :]
        )
        for index, curve in enumerate(curves)
    }
    return [
        replace(mark, width=mark.width * (1 + 1.2 * occlusion_counts.get(id(mark), 0)))
        if isinstance(mark, Line)
        else mark
        for mark in marks
    ]


def extend_interval(
    value: float | FloatArray, lower: float | FloatArray, upper: float | FloatArray
) -> tuple[FloatArray, FloatArray]:
    """Extend (`lower`, `upper`) to include `value`, which can lie outside the interval of a very skewed posterior."""
    return np.where(value < lower, value, lower), np.where(value > upper, value, upper)


def make_vertical_line(x: float, y: tuple[float, float], colour: Colour = "muted") -> Line:
    """Return a dashed vertical reference line at `x` over the range `y`."""
    return Line(np.array([x, x]), np.array(y), colour, 1.0, dashed=True)


def make_horizontal_line(y: float, x: tuple[float, float], colour: Colour = "muted") -> Line:
    """Return a dashed horizontal reference line at `y` over the range `x`."""
    return Line(np.array(x), np.array([y, y]), colour, 1.0, dashed=True)


def find_density_threshold(mass: FloatArray, probability: float) -> float:
    """Find the value of `mass`, on an even grid, that bounds the highest-density region holding `probability`."""
    sorted_mass = np.sort(mass, axis=None)[::-1]
    return float(sorted_mass[min(int(np.searchsorted(np.cumsum(sorted_mass), probability)), mass.size - 1)])


DENSITY_RANGE = (0.0, 1.42)


def build_density_marks(
    grid_points: FloatArray, density: FloatArray, scale: Scale, estimate: Estimate, is_transposed: bool = False
) -> list[Mark]:
    """Build a density curve with maximum 1, shaded over its credible interval, with labelled endpoints.

    A NaN endpoint leaves that side of the interval open.
    """
    density, axis_range = density / density.max(), scale.range
    lower, upper = np.log10([estimate.lower, estimate.upper]) if scale.is_log else (estimate.lower, estimate.upper)
    endpoints = [(endpoint, side) for endpoint, side in ((lower, 1), (upper, 0)) if np.isfinite(endpoint)]
    low, high = (
        endpoint if np.isfinite(endpoint) else edge
        for endpoint, edge in ((lower, grid_points[0]), (upper, grid_points[-1]))
    )
    interval_values = np.r_[low, grid_points[(grid_points > low) & (grid_points < high)], high]

    def swap_if_transposed(
        value_coordinates: FloatArray, density_coordinates: FloatArray
    ) -> tuple[FloatArray, FloatArray]:
        return (density_coordinates, value_coordinates) if is_transposed else (value_coordinates, density_coordinates)

    marks: list[Mark] = [Line(*swap_if_transposed(grid_points, density))]
    if endpoints:
        marks.append(
            Area(
                *swap_if_transposed(
                    np.r_[low, interval_values, high], np.r_[0, np.interp(interval_values, grid_points, density), 0]
                )
            )
        )
        positions = np.array([endpoint for endpoint, _ in endpoints])
        heights = build_segments(np.zeros(len(endpoints)), np.full(len(endpoints), DENSITY_RANGE[1]))
        marks.append(
            Line(*swap_if_transposed(build_segments(positions, positions), heights), "contrast", 1.0, dashed=True)
        )
    for endpoint, side in endpoints:
        # A label points away from the interval, unless that would push it off the panel.
        axis_fraction = (endpoint - axis_range[0]) / (axis_range[1] - axis_range[0])
        margin = 0.06 if is_transposed else 0.12
        side = 0 if axis_fraction < margin else 1 if axis_fraction > 1 - margin else side
        text = format_rounded(10**endpoint if scale.is_log else endpoint, estimate.uncertainty)
        if is_transposed:
            marks.append(Label(DENSITY_RANGE[1], endpoint, text, (1, side), "contrast"))
        else:
            marks.append(Label(endpoint, DENSITY_RANGE[1], text, (side, 1), "contrast"))
    return marks
