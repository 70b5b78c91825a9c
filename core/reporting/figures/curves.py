"""Figures of data with fitted curves, of residuals, and of contrasts between conditions."""

from copy import replace

import numpy as np

from core.common.elision import abbreviate_names
from core.common.messages import tr
from core.common.numbers import FloatArray, format_rounded
from core.plotting.description import Area, Colour, Figure, Label, Line, Mark, Panel, Points, Scale
from core.plotting.segments import build_segments
from core.psychometric.curve.comparison import Comparison
from core.psychometric.curve.estimate import estimate_density
from core.psychometric.curve.goodness_of_fit import GoodnessOfFit
from core.psychometric.curve.summary import Summary
from core.psychometric.detection.summary import ConditionSummary, DetectionSummary
from core.psychometric.model.settings import Model
from core.psychometric.study import Study
from core.reporting.figures.detection import build_roc_figure
from core.reporting.figures.marks import (
    DENSITY_RANGE,
    build_density_marks,
    compute_padded_range,
    make_horizontal_line,
    make_vertical_line,
)
from core.reporting.figures.titles import format_proportion_title
from core.reporting.psychometric import display_names
from core.reporting.psychometric.display_names import get_contrast_labels

_PROPORTION_RANGE = (-0.05, 1.05)
_EDGE_MARGIN = 0.16  # of the axis, for points that lie beyond it
_NEXT_TRIAL_HEIGHT = 0.025
_MAX_POINT_SIZE = 8.0
_MIN_POINT_SIZE_RATIO = 0.45
_DODGE = 0.012  # As a fraction of the axis; separates the residuals of one level's responses.
_MAX_NAME_LENGTH = 22  # characters; two names share one line of an axis title


def build_level_scale(study: Study, summaries: list[Summary]) -> Scale:
    """Build the stimulus axis, with a margin for catch trials and outlying levels, which are drawn at the edge."""
    low, high = compute_padded_range(
        [endpoint for summary in summaries for endpoint in summary.plot_levels[[0, -1]]], 1e-9
    )
    x, margin = np.concatenate([summary.posterior.data.x for summary in summaries]), _EDGE_MARGIN * (high - low)
    axis_range = low - margin * bool(x.min() < low), high + margin * bool(x.max() > high)
    return Scale(axis_range, study.stimulus or tr("Stimulus level"), is_log=study.model.has_log_axis)


def build_proportion_scale(study: Study) -> Scale:
    """Build the response proportion axis."""
    return Scale(_PROPORTION_RANGE, format_proportion_title(study))


def _clip_to_axis(x: FloatArray, scale: Scale) -> FloatArray:
    return np.clip(x, *compute_padded_range(scale.range, -_EDGE_MARGIN / 4))


def _build_edge_labels(x: FloatArray, y: FloatArray, scale: Scale) -> list[Mark]:
    """Label the points that are clipped to an axis edge with their levels."""
    labels: list[Mark] = []
    for side, outside_mask in enumerate((x < scale.range[0], x > scale.range[1])):
        if outside_mask.any():
            levels = np.unique(10 ** x[outside_mask] if scale.is_log else x[outside_mask])
            text = (
                f"x = {format_rounded(levels[0])}"
                if len(levels) == 1
                else f"x {'≤≥'[side]} {format_rounded(levels[side - 1])}"
            )
            first_index = np.flatnonzero(outside_mask)[0]
            anchor = 0.1 + 0.8 * side, -1.0 if y[first_index] < 0.5 else 2.0
            labels.append(Label(float(_clip_to_axis(x, scale)[first_index]), y[first_index], text, anchor))
    return labels


def _build_response_marks(
    summary: Summary, response_index: int, scale: Scale, colour: Colour, name: str
) -> tuple[Area | None, Line | None, Points]:
    """Return the credible band, mean curve and data points of one response."""
    points = summary.posterior.data.bin_rows()
    size = _MAX_POINT_SIZE * np.maximum(np.sqrt(points.trials / points.trials.max()), _MIN_POINT_SIZE_RATIO)
    point_marks = Points(
        _clip_to_axis(points.x, scale), points.counts[response_index] / points.trials, colour, size=size, name=name
    )
    if not summary.bands:
        return None, None, point_marks
    curve = summary.bands[response_index]
    band = Area(np.r_[curve.x, curve.x[::-1]], np.r_[curve.lower, curve.upper[::-1]], colour)
    return band, Line(curve.x, curve.mean, colour, 2, dashed=not summary.is_identified, name=name), point_marks


def _get_response_colour(response_index: int, response_count: int) -> int:
    """Return a response's series index. The first and last responses have the same colours in every task."""
    return 1 if response_index == response_count - 1 else response_index and response_index + 1


def _get_plotted_responses(model: Model) -> range:
    return range(model.response_count if model.response_count > 2 else 1)


def _build_level_labels(summary: Summary, scale: Scale) -> list[Mark]:
    points = summary.posterior.data.bin_rows()
    return _build_edge_labels(points.x, points.greater / points.trials, scale)


def build_curve_marks(
    summary: Summary, scale: Scale, colour: Colour, name: str = "", show_band: bool = True, show_data: bool = True
) -> list[Mark]:
    """Build the marks of one curve in a single colour. Intermediate responses have dashed lines and open points."""
    marks: list[Mark | None] = []
    model = summary.posterior.model
    for response_index in _get_plotted_responses(model):
        area, line, point_marks = _build_response_marks(
            summary, response_index, scale, colour, "" if response_index else name
        )
        if 0 < response_index < model.response_count - 1:
            line, point_marks = line and replace(line, dashed=True), replace(point_marks, is_filled=False)
        marks += [area if show_band else None, line, point_marks if show_data else None]
    return [mark for mark in marks if mark] + (_build_level_labels(summary, scale) if show_data else [])


def build_curve_figure(study: Study, summary: ConditionSummary, show_next_trial: bool = True) -> Figure:
    """Build the figure of one curve's data, fitted curve, credible band and threshold interval, or else its ROC."""
    if isinstance(summary, DetectionSummary):
        return build_roc_figure(summary)
    scale, model = build_level_scale(study, [summary]), study.model
    is_rising, response_indices = summary.posterior.sign > 0, _get_plotted_responses(model)
    if len(response_indices) > 1:
        titles = display_names.get_response_names(model.task)
        layers = [
            _build_response_marks(
                summary,
                response_index,
                scale,
                _get_response_colour(response_index, len(response_indices)),
                titles[response_index],
            )
            for response_index in response_indices
        ]
    else:
        area, line, point_marks = _build_response_marks(summary, 0, scale, "accent", "")
        name = tr("Not determined") if not summary.is_identified else "" if is_rising else tr("Falling curve")
        layers = [(area, line and replace(line, name=name), replace(point_marks, colour="ink"))]
    areas, lines, points = zip(*layers, strict=True)
    marks = [mark for mark in (*areas, *lines, *_build_interval_marks(summary, scale), *points) if mark]
    marks += _build_level_labels(summary, scale)
    y = build_proportion_scale(study)
    if model.task == "forced-choice" and summary.bands:  # Omit the range far below chance.
        y = replace(
            y, range=(min(model.fixed_guess or 0, points[0].y.min()) + 2 * _PROPORTION_RANGE[0], _PROPORTION_RANGE[1])
        )
    if show_next_trial and scale.range[0] <= summary.next_level <= scale.range[1]:
        position = np.array([[summary.next_level], [y.range[0] + _NEXT_TRIAL_HEIGHT]])
        marker = Points(position[0], position[1], "contrast", "triangle", 9, name=tr("Next trial"))
        marks.append(
            replace(marker, colour="ink", symbol="plus") if len(response_indices) > 1 else marker
        )  # Unlike any response.
    if not summary.bands:
        height = 0.3 if np.median(points[0].y) > 0.6 else 0.8
        marks.append(Label(float(np.mean(scale.range)), height, tr("Not determined"), colour="contrast"))
    panel = Panel(scale, y, marks, legend_corner=(0, 1) if is_rising else (1, 1))
    return Figure([panel], has_shared_legend=len(response_indices) > 1)


def _build_interval_marks(summary: Summary, scale: Scale) -> list[Mark]:
    """Mark the threshold's credible interval, or with a criterion the centre and the window from μ − C to μ + C."""
    estimates, model = summary.estimates, summary.posterior.model
    if model.has_criterion:
        if not (estimates["mu"].is_identified and estimates["criterion"].is_identified):
            return []
        centre, half_width = estimates["mu"].value, estimates["criterion"].value
        marks: list[Mark] = [make_vertical_line(centre, (0, 1))]
        if model.task == "simultaneity":
            endpoints = np.clip([centre - half_width, centre + half_width], *scale.range)
            marks.append(Line(endpoints, np.full(2, 0.5), "contrast", 2, name=tr("Window 2C")))
        return marks
    if not estimates["threshold"].is_identified:
        return []
    endpoints = np.array([estimates["threshold"].lower, estimates["threshold"].upper])
    endpoints = np.clip(np.log10(endpoints) if scale.is_log else endpoints, *scale.range)
    return [Line(endpoints, np.full(2, summary.threshold_percent / 100), "contrast", 2)]


def build_residual_figure(study: Study, summary: Summary, goodness_of_fit: GoodnessOfFit) -> Figure:
    """Build the plot of deviance residuals against level."""
    scale, response_count = build_level_scale(study, [summary]), len(goodness_of_fit.residuals)
    y_limit = max(2.8, 1.15 * float(np.abs(goodness_of_fit.residuals).max()))
    marks: list[Mark] = [
        Area(np.array(scale.range)[[0, 1, 1, 0]], np.array([-2.0, -2, 2, 2]), "muted"),
        make_horizontal_line(0, scale.range),
    ]
    for response_index, residuals in enumerate(goodness_of_fit.residuals):
        x = _clip_to_axis(goodness_of_fit.x, scale) + (response_index - (response_count - 1) / 2) * _DODGE * np.ptp(
            scale.range
        )
        colour: Colour = _get_response_colour(response_index, response_count) if response_count > 1 else "accent"
        name = display_names.get_response_names(study.model.task)[response_index] if response_count > 1 else ""
        marks += [
            Line(build_segments(x, x), build_segments(0 * residuals, residuals), colour, 1),
            Points(x, residuals, colour, name=name),
        ]
    panel = Panel(scale, Scale((-y_limit, y_limit), tr("Deviance residual")), marks)
    return Figure([panel], has_shared_legend=response_count > 1)


def build_comparison_figure(comparison: Comparison) -> Figure:
    """Build the posterior density plot of each contrast between two conditions."""
    panels: list[Panel] = []
    first_name, second_name = abbreviate_names([comparison.first_name, comparison.second_name], _MAX_NAME_LENGTH)
    for key, contrast in comparison.contrasts.items():
        title, operator_symbol = get_contrast_labels(comparison)[key]
        label, is_log = f"{title}\n{second_name} {operator_symbol} {first_name}", operator_symbol == "/"
        is_superseded = key == "threshold_difference" and "threshold_ratio" in comparison.contrasts
        if contrast and not is_superseded:
            grid_points, density = estimate_density(np.log10(contrast.draws) if is_log else contrast.draws)
            x = Scale(compute_padded_range([grid_points[0], grid_points[-1], 0], 0.04), label, is_log)
            marks = [
                *build_density_marks(grid_points, density, x, contrast.estimate),
                make_vertical_line(0, (0, 1), "ink"),
            ]
            panels.append(Panel(x, Scale(DENSITY_RANGE, ticks=()), marks, 0, len(panels)))
    return Figure(panels, [1] * len(panels), aspect=0.3)
