"""Figures of a retrieval decision."""

from collections.abc import Sequence
from copy import replace

import numpy as np

from core.analysis.retrieval.decision import Decision
from core.common.messages import tr
from core.common.numbers import IntArray, format_rounded
from core.plotting.description import Colour, Figure, Label, Line, Mark, Panel, Points, Scale
from core.plotting.segments import build_segments
from core.reporting.figures.marks import compute_padded_range, extend_interval, make_horizontal_line
from core.reporting.retrieval.labels import build_term_labels, needs_labels
from core.reporting.retrieval.notices import format_cell_name
from core.retrieval.table.estimates import CategoryEstimates
from core.retrieval.table.pooling import build_membership_matrix

_MAX_CATEGORIES = 24  # More are illegible at single-column width.
_MAX_LABELLED_CATEGORIES = 16
_MAX_CATEGORIES_WITH_EMPTY = 16
_RATE_RANGE = (-0.03, 1.05)
_PLOT_ROWS = 13  # The height of the ratio panel, in rows of the classifier panel.
_CURVE_POINTS = 200  # enough for the trade-off to look smooth
_MAX_MARKERS = 40  # More markers would overlap.


def _select_categories(estimates: CategoryEstimates) -> tuple[IntArray, str]:
    """Return the indices of the categories to plot, by descending ratio, and the axis title."""
    include_empty = len(estimates.ratio) <= _MAX_CATEGORIES_WITH_EMPTY
    category_indices, label = (
        np.flatnonzero(~np.isnan(estimates.ratio) & (estimates.is_nonempty | include_empty)),
        tr("Category"),
    )
    if len(category_indices) > _MAX_CATEGORIES:
        category_indices = category_indices[
            np.argsort(-estimates.masses[category_indices], kind="stable")[:_MAX_CATEGORIES]
        ]
        label = tr("The {count} largest categories", count=_MAX_CATEGORIES)
    return category_indices[np.argsort(-estimates.ratio[category_indices], kind="stable")], label


def _build_ratio_panel(decision: Decision, category_indices: IntArray, x_scale: Scale) -> Panel:
    """Build the panel of category ratios. Ratios of 0 and ∞ are clipped to the edges."""
    estimates, cost = decision.analysis.estimates, decision.retrieval.cost
    with np.errstate(divide="ignore"):
        ratio, lower, upper = np.log10(
            [estimates.ratio[category_indices], *estimates.compute_ratio_intervals(category_indices)]
        )
        log_cost = float(np.log10(cost))
    point_range = compute_padded_range(np.r_[ratio, log_cost], 0.01)
    y_range = compute_padded_range(
        np.clip(np.r_[ratio, lower, upper, log_cost], point_range[0] - 1, point_range[1] + 1), 0.08
    )
    clip_range, x = compute_padded_range(y_range, -0.05), np.arange(len(category_indices), dtype=float)
    y = ratio.clip(*clip_range)
    lower, upper = extend_interval(y, lower.clip(*y_range), upper.clip(*y_range))
    marks: list[Mark] = []
    series_styles: list[tuple[bool, Colour, str]] = [(True, "accent", tr("Retrieve")), (False, "muted", tr("Skip"))]
    for is_retrieved, colour, name in series_styles:
        mask = decision.retrieve_mask[category_indices] == is_retrieved
        marks.append(Line(build_segments(x[mask], x[mask]), build_segments(lower[mask], upper[mask]), colour, 1))
        marks.append(Points(x[mask], y[mask], colour, is_filled=is_retrieved, name=name * bool(mask.any())))
    cost_line = make_horizontal_line(float(np.clip(log_cost, *clip_range)), x_scale.range, "contrast")
    marks.append(replace(cost_line, name=f"c = {format_rounded(cost)}"))
    for index in np.flatnonzero(np.isinf(ratio)).tolist():
        marks.append(Label(x[index], y[index], "∞" if ratio[index] > 0 else "0", (-0.3, 0.5)))
    return Panel(x_scale, Scale(y_range, tr("Ratio"), is_log=True), marks, legend_corner=(1, 1))


def _build_classifier_panel(classifiers: Sequence[str], category_indices: IntArray, x_scale: Scale) -> Panel:
    """Build the membership matrix panel, with a large dot where a category includes a classifier."""
    membership_matrix = build_membership_matrix(len(classifiers))[category_indices]
    marks: list[Mark] = []
    marker_styles: list[tuple[Colour, float]] = [("muted", 2), ("ink", 6)]
    for is_member, (colour, size) in enumerate(marker_styles):
        columns, rows = np.nonzero(membership_matrix == is_member)
        marks.append(Points(columns.astype(float), -rows.astype(float), colour, size=size))
    ticks = [(float(-row), name) for row, name in enumerate(classifiers)]
    return Panel(x_scale, Scale((0.4 - len(classifiers), 0.6), ticks=ticks), marks, row=1)


def build_ratio_figure(decision: Decision, with_classifiers: bool = True) -> Figure:
    """Plot each category's ratio against the cost c. `with_classifiers` adds a membership matrix below."""
    estimates = decision.analysis.estimates
    classifiers = build_term_labels(decision) if needs_labels(decision) else estimates.data.classifiers
    category_indices, label = _select_categories(estimates)
    ticks = [
        (float(position), format_cell_name(category)) for position, category in enumerate(category_indices.tolist())
    ]
    x_scale = Scale((-0.7, max(len(category_indices), 1) - 0.3), label, ticks=ticks, link_id="category")
    if not (with_classifiers and classifiers):
        return Figure([_build_ratio_panel(decision, category_indices, x_scale)])
    ratio_panel = _build_ratio_panel(decision, category_indices, replace(x_scale, label="", has_tick_labels=False))
    classifier_panel = _build_classifier_panel(
        classifiers,
        category_indices,
        replace(x_scale, has_tick_labels=len(category_indices) <= _MAX_LABELLED_CATEGORIES),
    )
    return Figure([ratio_panel, classifier_panel], height_ratios=(_PLOT_ROWS, len(classifiers)), aspect=0.85)


def build_precision_recall_figure(decision: Decision) -> Figure:
    """Build the precision–recall curve over all costs, with the chosen cost marked."""
    curve, performance = decision.analysis.precision_recall_curve, decision.performance
    step = max(1, len(curve.cost) // _CURVE_POINTS)
    point_indices = np.unique(np.r_[np.arange(0, len(curve.cost), step), np.arange(len(curve.cost))[-1:]])
    marks: list[Mark] = [
        Line(
            curve.recall[point_indices],
            curve.precision[point_indices],
            width=1.5 if len(point_indices) < _MAX_MARKERS else 1,
        )
    ]
    if len(point_indices) <= _MAX_MARKERS:
        valid_mask = ~np.isnan(curve.recall + curve.precision)
        marks.append(Points(curve.recall[valid_mask], curve.precision[valid_mask], "accent", size=4))
    recall, precision = performance.recall, performance.precision
    if not np.isnan(recall.mean + precision.mean):
        x = np.array([*extend_interval(recall.mean, recall.lower, recall.upper), np.nan, recall.mean, recall.mean])
        y = np.array(
            [precision.mean, precision.mean, np.nan, *extend_interval(precision.mean, precision.lower, precision.upper)]
        )
        name = f"c = {format_rounded(decision.retrieval.cost)}"
        marks += [Line(x, y, "contrast", 1), Points(x[3:4], y[:1], "contrast", "diamond", 11, name=name)]
    is_precision_low = np.nanmean(np.r_[curve.precision, 0.5]) < 0.45
    panel = Panel(
        Scale(_RATE_RANGE, tr("Recall")),
        Scale(_RATE_RANGE, tr("Precision")),
        marks,
        legend_corner=(1, 1) if is_precision_low else (0, 0),
    )
    return Figure([panel])
