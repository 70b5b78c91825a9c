"""Plots of participants' estimates with the group's, by cell and against a numeric factor."""

from collections.abc import Iterator

import numpy as np

from core.analysis.psychometric.fitter import FitResult
from core.common.messages import tr
from core.common.numbers import BoolArray, FloatArray
from core.plotting.description import Colour, Figure, Line, Mark, Panel, Points, Scale
from core.plotting.segments import build_segments, join_with_nan
from core.project.saved_figures import CurveSelection
from core.psychometric.group.measures import Measure
from core.psychometric.group.summary import GroupSummary
from core.psychometric.labels import parse_numeric_levels
from core.psychometric.study import Study
from core.reporting.figures.group_cells import (
    get_cell_series,
    get_colour_factor,
    get_only_other_factor,
    group_cells_by_stratum,
    to_plot_coordinates,
)
from core.reporting.figures.marks import compute_padded_range, is_geometric_spacing
from core.reporting.figures.titles import format_quantity_title
from core.reporting.psychometric.display_names import get_measure_label
from core.reporting.psychometric.group.tables import get_unpooled_estimate, index_results_by_id
from core.reporting.psychometric.label_columns import format_level

_GROUP_OFFSET = 0.24  # The offset of the group estimate from its participants, in cell spacings.
_JITTER_WIDTH = 0.14  # The horizontal spread of participants, so that equal values do not overlap.
_STRATUM_GAP = 0.5  # between strata
_DODGE = 0.02  # of a numeric factor's span: between the lines of strata
_DENSE_PARTICIPANT_COUNT = 30  # More participants are drawn with smaller points.


def get_individual_estimates(
    summary: GroupSummary, results: list[FitResult], measure: Measure
) -> tuple[FloatArray, BoolArray]:
    """Return each curve's unpooled estimate, or its shrunk one if that is unidentified, and a mask of the latter."""
    result_by_id = index_results_by_id(summary.study, results)
    curves = summary.posterior.curves
    unpooled_estimates = [get_unpooled_estimate(result_by_id[curve.id], measure) for curve in curves]
    plotted_estimates = [
        estimate if estimate.is_identified else summary.shrunk_estimates[curve.id][measure.key]
        for curve, estimate in zip(curves, unpooled_estimates, strict=True)
    ]
    return np.array([to_plot_coordinates(estimate, measure)[0] for estimate in plotted_estimates]), np.array(
        [not estimate.is_identified for estimate in unpooled_estimates]
    )


def _build_participant_lines(summary: GroupSummary, cells: list[int], x: FloatArray, y: FloatArray) -> Line:
    """A thin line through each participant's curves in these cells."""
    design = summary.design
    curve_indices = np.flatnonzero(np.isin(design.cell_indices, cells))
    curve_indices = curve_indices[np.argsort(x[curve_indices], kind="stable")]
    indices_by_participant = [
        curve_indices[design.participant_indices[curve_indices] == participant_index]
        for participant_index in range(len(design.participants))
    ]
    width = 0.7 if len(indices_by_participant) <= _DENSE_PARTICIPANT_COUNT else 0.3
    return Line(
        join_with_nan(x[indices] for indices in indices_by_participant),
        join_with_nan(y[indices] for indices in indices_by_participant),
        "muted",
        width,
    )


def _iter_interval_marks(x: FloatArray, estimates: FloatArray, colour: Colour, name: str) -> Iterator[Mark]:
    point_estimates, lower, upper = estimates.T
    yield Line(build_segments(x, x), build_segments(lower, upper), colour, 2.6, name=name)
    yield Points(x, point_estimates, colour, size=10, name=name)


def _get_cell_estimates(summary: GroupSummary, measure: Measure) -> FloatArray:
    return np.array([to_plot_coordinates(cell[measure.key], measure) for cell in summary.cell_estimates])


def _build_measure_panels(
    study: Study,
    x: Scale,
    panel_specs: list[tuple[Measure, FloatArray, list[Mark]]],
    legend_title: str,
) -> Figure | None:
    """Build a figure with a panel for each measure that has finite values."""
    panel_specs = [panel_spec for panel_spec in panel_specs if np.isfinite(panel_spec[1]).any()]
    panels = [
        Panel(
            x,
            Scale(
                compute_padded_range(y_values.ravel()),
                format_quantity_title(study, get_measure_label(measure), measure.is_ratio),
                is_log=measure.is_ratio,
            ),
            marks,
            0,
            column,
        )
        for column, (measure, y_values, marks) in enumerate(panel_specs)
    ]
    if not panels:
        return None
    return Figure(panels, [1] * len(panels), aspect=0.5, has_shared_legend=True, legend_title=legend_title)


def _build_cell_scale(summary: GroupSummary, factor: str, cell_positions: FloatArray, per_stratum: bool) -> Scale:
    """Build the cell axis. Ticks name the levels that colour does not encode, once per stratum if `per_stratum`."""
    cells_by_stratum, label = group_cells_by_stratum(summary, factor), get_only_other_factor(summary, factor)
    if len(cells_by_stratum) == 1:
        label, ticks = (
            factor,
            [
                (position, format_level(get_cell_series(summary, factor, cell)[1]))
                for cell, position in enumerate(cell_positions)
            ],
        )
        ticks *= bool(factor)
    else:
        ticks = [
            (position, format_level(get_cell_series(summary, label, cells[0])[1]) if label else name)
            for name, cells in cells_by_stratum.items()
            for position in ([cell_positions[cells].mean()] if per_stratum else cell_positions[cells])
        ]
    return Scale(
        (-0.6, float(cell_positions.max()) + 0.6),
        label,
        ticks=sorted((float(position), name) for position, name in ticks),
    )


def build_dots_figure(summary: GroupSummary, results: list[FitResult], selection: CurveSelection) -> Figure | None:
    """Plot each participant's estimates beside the group's, by cell. `results` covers all curves of the study."""
    design, factor = summary.design, get_colour_factor(summary, selection)
    # A participant's curves stand side by side, so that a line can join them.
    axis_factor = factor if factor in design.within_factors else next(iter(design.within_factors), factor)
    cells_by_stratum = group_cells_by_stratum(summary, axis_factor)
    cell_positions, offset_signs, start = np.zeros(len(design.cells)), np.ones(len(design.cells)), 0.0
    for cells in cells_by_stratum.values():
        cell_positions[cells] = start + np.arange(len(cells))
        offset_signs[cells[0]] = -1  # so that the lines to the next cell do not cross the interval
        start += len(cells) + _STRATUM_GAP
    participant_names = np.array([curve.participant for curve in summary.posterior.curves])
    x = cell_positions[design.cell_indices] + _JITTER_WIDTH * (
        design.participant_indices / max(len(design.participants) - 1, 1) - 0.5
    )
    # One observer's curve is its cell's estimate, unless the cell has repeats.
    shows_curves = not design.is_single_observer or design.has_repeats
    size = 4.5 if len(design.participants) <= _DENSE_PARTICIPANT_COUNT else 2.5
    panel_specs = []
    for measure in summary.primary_measures:
        (y, shrunk_mask), estimates = (
            get_individual_estimates(summary, results, measure),
            _get_cell_estimates(summary, measure),
        )
        if not shows_curves:
            y = np.full_like(y, np.nan)
        marks: list[Mark] = [
            _build_participant_lines(summary, cells, x, y)
            for cells in cells_by_stratum.values()
            if axis_factor in design.within_factors and not design.is_single_observer
        ]
        for cell in range(len(design.cells)):
            colour, level = get_cell_series(summary, factor, cell)
            cell_mask, name = (
                (design.cell_indices == cell) & ~shrunk_mask,
                format_level(level) * (len(cells_by_stratum) > 1),
            )
            marks.append(
                Points(
                    x[cell_mask], y[cell_mask], colour, size=size, point_labels=participant_names[cell_mask].tolist()
                )
            )
            marks += _iter_interval_marks(
                cell_positions[[cell]] + _GROUP_OFFSET * offset_signs[cell] * shows_curves,
                estimates[[cell]],
                colour,
                name,
            )
        if (shrunk_mask & np.isfinite(y)).any():
            name, shrunk_participants = tr("Partially pooled"), participant_names[shrunk_mask].tolist()
            marks.append(
                Points(
                    x[shrunk_mask],
                    y[shrunk_mask],
                    "muted",
                    size=size,
                    is_filled=False,
                    name=name,
                    point_labels=shrunk_participants,
                )
            )
        panel_specs.append((measure, np.r_[y, estimates.ravel()], marks))
    scale = _build_cell_scale(summary, factor, cell_positions, per_stratum=axis_factor == factor)
    return _build_measure_panels(summary.study, scale, panel_specs, factor * (len(cells_by_stratum) > 1))


def get_trend_factor(summary: GroupSummary) -> str:
    """Return the numeric factor with the most levels, or "" if there is none."""
    numeric_factors = [effect.factor for effect in summary.effects if effect.kind == "trend"]
    return max(numeric_factors, key=lambda factor: len(summary.design.factors[factor]), default="")


def build_trend_figure(summary: GroupSummary) -> Figure | None:
    """Plot each cell's estimate against the numeric factor, with a line for each stratum."""
    if not (factor := get_trend_factor(summary)):
        return None
    levels = [summary.design.get_cell_levels(cell)[factor] for cell in summary.design.cells]
    numeric_levels = np.array([(parse_numeric_levels([level]) or [np.nan])[0] for level in levels])
    unique_values = np.unique(numeric_levels[np.isfinite(numeric_levels)])
    is_log = is_geometric_spacing(unique_values)
    positions, unique_positions = (
        (np.log10(numeric_levels), np.log10(unique_values)) if is_log else (numeric_levels, unique_values)
    )
    cells_by_stratum, other_factor = group_cells_by_stratum(summary, factor), get_only_other_factor(summary, factor)
    panel_specs = []
    for measure in summary.primary_measures:
        estimates, marks = _get_cell_estimates(summary, measure), list[Mark]()
        for series_index, (name, cells) in enumerate(cells_by_stratum.items()):
            cells = sorted((cell for cell in cells if levels[cell]), key=positions.__getitem__)
            x = positions[cells] + _DODGE * np.ptp(unique_positions) * (series_index - (len(cells_by_stratum) - 1) / 2)
            colour: Colour = series_index if len(cells_by_stratum) > 1 else "accent"
            name = format_level(get_cell_series(summary, other_factor, cells[0])[1]) if other_factor and cells else name
            marks += [
                Line(x, estimates[cells, 0], colour, name=name),
                *_iter_interval_marks(x, estimates[cells], colour, name),
            ]
        panel_specs.append((measure, estimates, marks))
    return _build_measure_panels(
        summary.study,
        Scale(compute_padded_range(unique_positions, 0.1), factor, is_log),
        panel_specs,
        other_factor,
    )
