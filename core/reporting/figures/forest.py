"""Forest and by-factor plots of each curve's threshold and JND, grouped and coloured like the study figure."""

import dataclasses
from copy import replace
from dataclasses import dataclass

import numpy as np

from core.analysis.psychometric.fitter import FitResult
from core.common.messages import tr
from core.common.numbers import FloatArray
from core.plotting.description import Colour, Figure, Line, Panel, Points, Scale
from core.plotting.segments import build_segments
from core.project.saved_figures import GROUP_BY_FACTOR_PREFIX, CurveSelection
from core.psychometric.curve.quantities import get_threshold_percent
from core.psychometric.labels import get_level, parse_numeric_levels
from core.psychometric.study import Curve, Study
from core.reporting.figures.grouping import MAX_FACETS, CurveGrouping, build_grouping, get_variable_names
from core.reporting.figures.marks import compute_padded_range, extend_interval, is_geometric_spacing
from core.reporting.figures.titles import format_quantity_title
from core.reporting.psychometric import display_names

_CATEGORY_WIDTH = 0.6  # The fraction of the category spacing that one category's curves occupy.
_NUMERIC_DODGE = 0.02  # The offset between curves at one level, as a fraction of the axis, so that bars do not overlap.
_LINES_PER_BAR = 0.6  # the height of one of a category's bars, in lines of text
_RANKED_LINE_WIDTH, _RANKED_POINT_SIZE = 0.35, 3.0
_DENSE_CURVE_COUNT = 40  # More curves are drawn with smaller marks.
_DEFAULT_SELECTION = CurveSelection()


@dataclass(frozen=True)
class _ForestEntry:
    curve: Curve
    category: int
    offset: float
    """From −0.5 to 0.5 within its category."""
    colour: Colour
    name: str


def _get_plotted_quantities(study: Study) -> list[str]:
    if study.model.is_signal_detection:
        return ["d_prime", "bias"]
    return ["threshold", "jnd", "window"] if study.model.has_criterion else ["threshold", "jnd"]


def _build_entries(curve_grouping: CurveGrouping) -> tuple[list[str], list[_ForestEntry]]:
    """Return the category titles and entries: a category per panel, or per curve if colours are ambiguous."""
    series, panels = curve_grouping.assign_series(), curve_grouping.list_panels()
    has_distinct_colours = len(panels) > 1 and all(
        len({series[curve.id] for curve in curves}) == len(curves) for _, curves in panels
    )
    if not has_distinct_colours:
        sorted_curves = [curve for _, curves in panels for curve in sorted(curves, key=lambda curve: series[curve.id])]
        forest_entries = [
            _ForestEntry(curve, index, 0.0, series[curve.id][0], "") for index, curve in enumerate(sorted_curves)
        ]
        return [curve.title for curve in sorted_curves], forest_entries
    visible_series = sorted({series[curve.id] for _, curves in panels for curve in curves})
    return [title for title, _ in panels], [
        _ForestEntry(
            curve, index, (visible_series.index(series[curve.id]) + 0.5) / len(visible_series) - 0.5, *series[curve.id]
        )
        for index, (_, curves) in enumerate(panels)
        for curve in curves
    ]


def _collect_estimates(
    study: Study, results: list[FitResult], forest_entries: list[_ForestEntry], quantity: str
) -> tuple[Scale, FloatArray]:
    """Return the scale, and an array [(value, lower, upper), entry] with NaN for unidentified values."""
    summaries = {curve.id: fit_result.summary for curve, fit_result in zip(study.curves, results, strict=True)}
    estimate_array = np.full((3, len(forest_entries)), np.nan)
    for index, entry in enumerate(forest_entries):
        if summary := summaries[entry.curve.id]:
            estimate = summary.estimates[quantity]
            estimate_array[:, index] = estimate.value, estimate.lower, estimate.upper
    is_log = study.model.has_log_axis and quantity == "threshold"
    with np.errstate(divide="ignore"):
        estimate_array = np.log10(estimate_array) if is_log else estimate_array
    percent = get_threshold_percent(study.model, study.reporting)
    label = display_names.get_quantity_names(study.model, percent, study.reporting.jnd_percent)[quantity]
    return Scale(
        compute_padded_range(estimate_array.ravel(), 0.08), format_quantity_title(study, label, is_log), is_log
    ), estimate_array


def _build_marks(
    forest_entries: list[_ForestEntry],
    positions: FloatArray,
    scale: Scale,
    estimate_array: FloatArray,
    connect_points: bool = False,
) -> list[Line | Points]:
    """Build vertical interval marks. A one-sided bound is a dashed line to the axis edge."""
    value, (lower, upper) = estimate_array[0], extend_interval(*estimate_array)
    bound_mask = np.isnan(value) & ~(np.isnan(lower) & np.isnan(upper))
    lower = np.nan_to_num(lower, nan=scale.range[0]).clip(*scale.range)
    upper = np.nan_to_num(upper, nan=scale.range[1]).clip(*scale.range)
    width, size = (1.0, 4.0) if len(forest_entries) > _DENSE_CURVE_COUNT else (1.4, 6.5)
    marks: list[Line | Points] = []
    for colour, name in dict.fromkeys((entry.colour, entry.name) for entry in forest_entries):
        series_mask = np.array([(entry.colour, entry.name) == (colour, name) for entry in forest_entries])
        identified_mask, one_sided_mask = series_mask & ~np.isnan(value), series_mask & bound_mask
        if connect_points:
            marks.append(Line(positions[series_mask], value[series_mask], colour, 1.0, name=name))
        for mask, is_dashed in ((one_sided_mask, True), (identified_mask, False)):
            if mask.any():
                bars = build_segments(positions[mask], positions[mask]), build_segments(lower[mask], upper[mask])
                marks.append(Line(*bars, colour, width, is_dashed))
        marks.append(Points(positions[identified_mask], value[identified_mask], colour, size=size, name=name))
    return marks


def _build_ranked_figure(study: Study, results: list[FitResult], curve_grouping: CurveGrouping) -> Figure:
    """Build a caterpillar plot, sorted by estimate, for curves too numerous to label."""
    series = curve_grouping.assign_series()
    curves = [curve for _, panel_curves in curve_grouping.list_panels() for curve in panel_curves]
    forest_entries = [_ForestEntry(curve, 0, 0.0, *series[curve.id]) for curve in curves]
    panels = []
    for column, quantity in enumerate(_get_plotted_quantities(study)):
        scale, estimate_array = _collect_estimates(study, results, forest_entries, quantity)
        ranks = np.argsort(np.argsort(estimate_array[0], kind="stable")) + 1.0
        x_scale = Scale(compute_padded_range([0, len(forest_entries)], 0.02), tr("Curves, ranked"))
        marks = [
            replace(mark, colour="muted", width=_RANKED_LINE_WIDTH)
            if isinstance(mark, Line)
            else replace(mark, size=_RANKED_POINT_SIZE)
            for mark in sorted(
                _build_marks(forest_entries, ranks, scale, estimate_array), key=lambda mark: isinstance(mark, Points)
            )
        ]
        panels.append(Panel(x_scale, scale, marks, 0, column))
    return Figure(
        panels,
        [1] * len(panels),
        aspect=0.36,
        has_shared_legend=True,
        legend_title=curve_grouping.legend_title,
    )


def _transpose_mark(mark: Line | Points) -> Line | Points:
    return dataclasses.replace(mark, x=mark.y, y=mark.x)


def build_forest_figure(
    study: Study, results: list[FitResult], selection: CurveSelection = _DEFAULT_SELECTION
) -> Figure | None:
    """Build the forest plot, or return None if nothing is fitted. `results` covers all curves of the study."""
    curve_grouping = build_grouping(study, selection)
    titles, forest_entries = _build_entries(curve_grouping)
    if not forest_entries or not any(fit_result.summary for fit_result in results):
        return None
    if len(titles) > MAX_FACETS:
        return _build_ranked_figure(study, results, curve_grouping)
    rows = -np.array([entry.category + _CATEGORY_WIDTH * entry.offset for entry in forest_entries])
    ticks = [(float(-index), title) for index, title in enumerate(titles)]
    lines_per_tick = _LINES_PER_BAR * len({entry.offset for entry in forest_entries})
    panels = []
    for column, quantity in enumerate(_get_plotted_quantities(study)):
        scale, estimate_array = _collect_estimates(study, results, forest_entries, quantity)
        marks = list(map(_transpose_mark, _build_marks(forest_entries, rows, scale, estimate_array)))
        y = Scale(
            (0.4 - len(titles), 0.6),
            ticks=ticks,
            has_tick_labels=not column,
            link_id="curve",
            lines_per_tick=lines_per_tick,
        )
        panels.append(Panel(scale, y, marks, 0, column))
    aspect = min(0.9, 0.12 + 0.022 * len(forest_entries))
    return Figure(
        panels,
        [1] * len(panels),
        aspect=aspect,
        has_shared_legend=True,
        legend_title=curve_grouping.legend_title,
    )


def get_axis_factor(study: Study, selection: CurveSelection = _DEFAULT_SELECTION) -> str | None:
    """Return the single factor that defines the study figure's panels, or else its colours; otherwise None."""
    curve_grouping = build_grouping(study, selection)
    variables = curve_grouping.panel_variables or curve_grouping.colour_variables
    if len(variables) != 1 or not variables[0].startswith(GROUP_BY_FACTOR_PREFIX):
        return None
    factor, (titles, _) = get_variable_names(study)[variables[0]], _build_entries(curve_grouping)
    levels = {get_level(curve, factor) for _, curves in curve_grouping.list_panels() for curve in curves}
    return factor if len(levels) == len(titles) > 1 else None


def build_by_factor_figure(
    study: Study, results: list[FitResult], selection: CurveSelection = _DEFAULT_SELECTION
) -> Figure | None:
    """Plot the estimates against a factor's levels, connected by lines if the levels are numeric."""
    curve_grouping, factor = build_grouping(study, selection), get_axis_factor(study, selection)
    if factor is None or not any(fit_result.summary for fit_result in results):
        return build_forest_figure(study, results, selection)
    _, forest_entries = _build_entries(curve_grouping)
    levels = list(dict.fromkeys(get_level(entry.curve, factor) for entry in forest_entries))
    categories, offsets = np.array([(entry.category, entry.offset) for entry in forest_entries]).T
    level_numbers = parse_numeric_levels(levels)
    has_numeric_levels = (
        level_numbers is not None and len(level_numbers) > 2 and bool((np.diff(level_numbers) > 0).all())
    )
    if level_numbers and has_numeric_levels:
        is_log = is_geometric_spacing(np.array(level_numbers))
        positions = np.log10(level_numbers) if is_log else np.array(level_numbers)
        x = Scale(
            compute_padded_range(positions, 0.1), factor, is_log, list(zip(positions.tolist(), levels, strict=True))
        )
        entry_positions = (
            positions[categories.astype(int)] + _NUMERIC_DODGE * np.ptp(positions) * len(set(offsets)) * offsets
        )
    else:
        x = Scale((-0.6, len(levels) - 0.4), factor, ticks=list(enumerate(levels)))
        entry_positions = categories + _CATEGORY_WIDTH * offsets
    panels = []
    for column, quantity in enumerate(_get_plotted_quantities(study)):
        scale, estimate_array = _collect_estimates(study, results, forest_entries, quantity)
        marks = _build_marks(
            forest_entries,
            entry_positions,
            scale,
            estimate_array,
            connect_points=has_numeric_levels and bool(curve_grouping.panel_variables),
        )
        if has_numeric_levels and not curve_grouping.panel_variables:
            marks.insert(0, Line(entry_positions, estimate_array[0], "muted", 1.0))
        panels.append(Panel(x, scale, marks, 0, column))
    return Figure(
        panels,
        [1] * len(panels),
        aspect=0.36,
        has_shared_legend=True,
        legend_title=curve_grouping.legend_title,
    )
