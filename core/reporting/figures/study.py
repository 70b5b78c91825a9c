"""The figure of a study: data and fitted curves, in panels and colours that follow its design."""

import numpy as np

from core.analysis.psychometric.fitter import FitResult
from core.common.messages import tr
from core.plotting.description import SERIES_COLOUR_COUNT, Area, Colour, Figure, Label, Line, Mark, Panel, Points, Scale
from core.plotting.segments import join_with_nan
from core.project.saved_figures import CurveSelection
from core.psychometric.curve.summary import Summary
from core.psychometric.detection.summary import DetectionSummary
from core.psychometric.study import Study
from core.reporting.figures.curves import build_curve_marks, build_level_scale, build_proportion_scale
from core.reporting.figures.detection import build_roc_marks, build_roc_panel
from core.reporting.figures.grouping import CurveGrouping, build_grouping
from core.reporting.figures.marks import crop_to_chance_level, widen_occluded_lines

_MAX_CURVES_WITH_BANDS = 4  # Per panel; more overlapping bands are illegible.
_DENSE_WIDTH_FACTOR = 0.55  # The maximum relative line width in a panel with many curves.
_DENSE_WIDTH_SCALE = 3.0  # Divided by √(curve count) to give the relative width, which limits overplotting.
_LEGEND_SERIES_INDEX = (
    SERIES_COLOUR_COUNT - 1
)  # The grey series, whose dashed line has the same dotted pattern as any curve's.
_Z_ORDERS = {Area: 0, Line: 1, Points: 2, Label: 3}
_DEFAULT_SELECTION = CurveSelection()
type _StyledPanels[SummaryType] = list[tuple[str, list[tuple[SummaryType, Colour, str]]]]


def build_study_figure(
    study: Study, results: list[FitResult], selection: CurveSelection = _DEFAULT_SELECTION
) -> Figure | None:
    """Build the faceted figure of data and fitted curves. `results` covers all curves of the study."""
    curve_grouping = build_grouping(study, selection)
    if study.model.is_signal_detection:
        facets = _build_roc_facets(_group_summaries(curve_grouping, results, DetectionSummary))
    else:
        facets = _build_curve_facets(study, _group_summaries(curve_grouping, results, Summary))
    if not facets:
        return None
    return Figure(
        facets,
        is_faceted=True,
        facet_group_size=curve_grouping.facet_group_size,
        legend_title=curve_grouping.legend_title,
    )


def _group_summaries[SummaryType](
    curve_grouping: CurveGrouping, results: list[FitResult], summary_type: type[SummaryType]
) -> _StyledPanels[SummaryType]:
    """Return each panel's title and its fitted curves with their styles, or no panels if none is fitted."""
    series = curve_grouping.assign_series()
    summaries = {
        curve.id: fit_result.summary
        for curve, fit_result in zip(curve_grouping.study.curves, results, strict=True)
        if isinstance(fit_result.summary, summary_type)
    }
    panels: _StyledPanels[SummaryType] = [
        (title, [(summaries[curve.id], *series[curve.id]) for curve in curves if curve.id in summaries])
        for title, curves in curve_grouping.list_panels()
    ]
    return panels if any(curves for _, curves in panels) else []


def _build_roc_facets(panels: _StyledPanels[DetectionSummary]) -> list[Panel]:
    max_count = max((len(conditions) for _, conditions in panels), default=0)
    show_region, show_curve = max_count <= _MAX_CURVES_WITH_BANDS, max_count <= SERIES_COLOUR_COUNT
    facets = []
    for title, conditions in panels:
        marks = [mark for condition in conditions for mark in build_roc_marks(*condition, show_region, show_curve)]
        facets.append(build_roc_panel(sorted(marks, key=lambda mark: _Z_ORDERS[type(mark)]), title))
    return facets


def _build_curve_facets(study: Study, panels: _StyledPanels[Summary]) -> list[Panel]:
    if not panels:
        return []
    plotted_summaries = [summary for _, curves in panels for summary, _, _ in curves]
    x, y = build_level_scale(study, plotted_summaries), build_proportion_scale(study)
    corner = (0, 1) if sum(summary.posterior.sign for summary in plotted_summaries) >= 0 else (1, 1)
    max_curve_count = max(len(curves) for _, curves in panels)
    facets = [
        Panel(x, y, _build_panel_marks(curves, x, max_curve_count), legend_corner=corner, title=title)
        for title, curves in panels
    ]
    return crop_to_chance_level(facets, study.model.fixed_guess) if study.model.task == "forced-choice" else facets


def _build_panel_marks(curves: list[tuple[Summary, Colour, str]], scale: Scale, max_curve_count: int) -> list[Mark]:
    """Build one panel's marks, with the level of detail set by `max_curve_count`, and bands behind all data."""
    marks = [
        mark
        for summary, colour, name in curves
        for mark in build_curve_marks(
            summary,
            scale,
            colour,
            name,
            show_band=max_curve_count <= _MAX_CURVES_WITH_BANDS,
            show_data=max_curve_count <= SERIES_COLOUR_COUNT,
        )
    ]
    if any(summary.bands and not summary.is_identified for summary, _, _ in curves):
        marks.append(Line(np.empty(0), np.empty(0), _LEGEND_SERIES_INDEX, dashed=True, name=tr("Not determined")))
    if max_curve_count <= SERIES_COLOUR_COUNT:
        return sorted(widen_occluded_lines(marks), key=lambda mark: _Z_ORDERS[type(mark)])
    lines_by_style: dict[tuple[Colour, float, bool, str], list[Line]] = {}
    for line in (mark for mark in marks if isinstance(mark, Line)):
        lines_by_style.setdefault(
            (
                line.colour,
                line.width * min(_DENSE_WIDTH_FACTOR, _DENSE_WIDTH_SCALE / max_curve_count**0.5),
                line.dashed,
                line.name,
            ),
            [],
        ).append(line)
    step = 1 + max_curve_count // 250
    return [
        Line(
            join_with_nan(line.x[::step] for line in lines),
            join_with_nan(line.y[::step] for line in lines),
            *line_style,
        )
        for line_style, lines in lines_by_style.items()
    ]
