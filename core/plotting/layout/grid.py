"""Lay out panels in a fixed grid. Axes get the margins that they need, and plots share the remaining space."""

from dataclasses import dataclass

import numpy as np

from core.common.numbers import FloatArray
from core.plotting.description import Figure, Panel
from core.plotting.layout.axis import AxisLayout, layout_axis
from core.plotting.layout.plot import compute_mark_scale, layout_plot
from core.plotting.layout.shapes import DrawnShape, Plot, Rect
from core.plotting.layout.style import RenderStyle
from core.plotting.layout.text import Paragraph, TextLayouter

MAX_LABEL_FRACTION = 0.4  # The maximum fraction of a figure's width or height for tick labels.
_GAP, _JOINED_GAP, _TITLE_GAP = 1.2, 0.3, 0.2  # ems
_MAX_PASSES = 4


@dataclass(frozen=True)
class _PanelFrame:
    panel: Panel
    area: Rect
    x_axis: AxisLayout
    y_axis: AxisLayout
    title: Paragraph


def _allocate_lengths(
    weights: FloatArray, margins: FloatArray, start: float, length: float
) -> tuple[FloatArray, FloatArray]:
    """Return the start and length of each row or column. `margins` has shape (count, 2): leading and trailing."""
    lengths = weights / weights.sum() * max(length - margins.sum(), 0.05 * length, 1.0)
    return start + np.cumsum(lengths + margins.sum(axis=1)) - lengths - margins[:, 1], lengths


def _build_frames(
    figure: Figure, bounds: Rect, column_margins: FloatArray, row_margins: FloatArray, style: RenderStyle
) -> list[_PanelFrame]:
    lefts, widths = _allocate_lengths(np.array(figure.width_ratios, float), column_margins, bounds.left, bounds.width)
    tops, heights = _allocate_lengths(np.array(figure.height_ratios, float), row_margins, bounds.top, bounds.height)
    frames = []
    for panel in figure.panels:
        area = Rect(*map(float, (lefts[panel.column], tops[panel.row], widths[panel.column], heights[panel.row])))
        x_axis = layout_axis(panel.x, "bottom", area.width, MAX_LABEL_FRACTION * bounds.height / len(heights), style)
        y_axis = layout_axis(
            panel.y, "right" if panel.y_on_right else "left", area.height, MAX_LABEL_FRACTION * bounds.width, style
        )
        frames.append(
            _PanelFrame(
                panel,
                area,
                x_axis,
                y_axis,
                TextLayouter(style, style.em, bold=True).wrap_text(panel.title, area.width, 2),
            )
        )
    return frames


def _compute_margins(figure: Figure, frames: list[_PanelFrame], style: RenderStyle) -> tuple[FloatArray, FloatArray]:
    column_margins, row_margins = np.zeros((len(figure.width_ratios), 2)), np.zeros((len(figure.height_ratios), 2))
    for frame in frames:
        left, right = frame.x_axis.compute_overhang(frame.area.width)
        bottom_margin, top_margin = frame.y_axis.compute_overhang(frame.area.height)
        side_margins = (
            (left, max(right, frame.y_axis.thickness))
            if frame.panel.y_on_right
            else (max(left, frame.y_axis.thickness), right)
        )
        top_margin = max(top_margin, frame.title.height and frame.title.height + _TITLE_GAP * style.em)
        column_margins[frame.panel.column] = np.maximum(column_margins[frame.panel.column], side_margins)
        row_margins[frame.panel.row] = np.maximum(
            row_margins[frame.panel.row], (top_margin, max(bottom_margin, frame.x_axis.thickness))
        )
    # A panel that shares its neighbour's tick labels gets a smaller gap.
    is_stacked = len(row_margins) > 1 and any(not panel.x.has_tick_labels for panel in figure.panels)
    has_marginal_panel = is_stacked and any(panel.x.ticks == () for panel in figure.panels)
    column_margins[1:, 0] += style.em * (_JOINED_GAP if has_marginal_panel else _GAP)
    row_margins[1:, 0] += style.em * (_JOINED_GAP if is_stacked else _GAP)
    return column_margins, row_margins


def layout_grid(figure: Figure, bounds: Rect, style: RenderStyle) -> tuple[list[Plot], list[DrawnShape]]:
    """Return the plots and the surrounding shapes. Margins and axis lengths are interdependent, so this iterates."""
    column_margins, row_margins = np.zeros((len(figure.width_ratios), 2)), np.zeros((len(figure.height_ratios), 2))
    for iteration in range(_MAX_PASSES + 1):
        frames = _build_frames(figure, bounds, column_margins, row_margins, style)
        required_margins = _compute_margins(figure, frames, style)
        if iteration == _MAX_PASSES or (
            (required_margins[0] <= column_margins).all() and (required_margins[1] <= row_margins).all()
        ):
            break
        # The extra 0.1 allows for the larger label overhang of a shorter axis.
        column_margins, row_margins = (
            np.maximum(current_margin, np.ceil(required_margin + 0.1))
            for current_margin, required_margin in zip((column_margins, row_margins), required_margins, strict=True)
        )
    shapes: list[DrawnShape] = []
    mark_scale = compute_mark_scale(max(frame.area.width for frame in frames), style)
    for frame in frames:
        area, panel = frame.area, frame.panel
        x_thickness = max(other_frame.x_axis.thickness for other_frame in frames if other_frame.panel.row == panel.row)
        titled_frames = (
            other_frame
            for other_frame in frames
            if other_frame.panel.column == panel.column and other_frame.y_axis.title.lines
        )
        y_thickness = max((other_frame.y_axis.thickness for other_frame in titled_frames), default=0.0)
        shapes += frame.x_axis.build_shapes(area) + frame.y_axis.build_shapes(area)
        shapes += frame.x_axis.build_title_shapes(area, x_thickness) + frame.y_axis.build_title_shapes(
            area, y_thickness
        )
        title_rect = Rect(
            area.left, area.top - frame.title.height - _TITLE_GAP * style.em, area.width, frame.title.height
        )
        shapes += frame.title.build_shapes(title_rect, style.resolve_colour("ink"))
    return [layout_plot(frame.panel, frame.area, style, mark_scale) for frame in frames], shapes
