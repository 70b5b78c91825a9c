"""Convert the marks of one panel to shapes."""

import math
from copy import replace

import numpy as np

from core.common.numbers import FloatArray
from core.plotting.description import Area, Arrow, DiagramBox, Image, Label, Line, Panel, Points
from core.plotting.layout.axis import to_axis_fraction
from core.plotting.layout.collision import has_collision
from core.plotting.layout.shapes import DrawnShape, Fill, Markers, Plot, Raster, Rect
from core.plotting.layout.style import RenderStyle
from core.plotting.layout.text import Paragraph, TextLayouter

_MAX_COORDINATE = 2_000  # In panel widths; rendering backends fail on much larger coordinates.
_BOX_PADDING = 0.4  # ems
_FULL_SCALE_WIDTH, _MIN_MARK_SCALE = 20.0, 0.5  # ems; of a mark's usual size
_BOX_OPACITY = 0.12
_LABEL_GAP = 0.2  # ems
_LABEL_OFFSETS = (0, -1, 1, -2, 2, -3, 3)  # Vertical offsets, in label heights, tried to avoid another label.
_MIN_BOX_FONT_SCALE = 0.3  # of the usual size; smaller text could not be read
_SHRINK_FACTOR = 0.94  # small steps, so that text ends barely smaller than it must be


def _to_page_coordinates(panel: Panel, area: Rect, x: object, y: object) -> tuple[FloatArray, FloatArray]:
    x_fraction = to_axis_fraction(panel.x, np.asarray(x, float)).clip(-_MAX_COORDINATE, _MAX_COORDINATE)
    y_fraction = to_axis_fraction(panel.y, np.asarray(y, float)).clip(-_MAX_COORDINATE, _MAX_COORDINATE)
    return area.left + x_fraction * area.width, area.bottom - y_fraction * area.height


def _to_page_rect(panel: Panel, area: Rect, mark: Image | DiagramBox) -> Rect:
    x, y = _to_page_coordinates(panel, area, mark.x, mark.y)
    return Rect(float(x.min()), float(y.min()), float(np.ptp(x)), float(np.ptp(y)))


def _is_inside(area: Rect, x: FloatArray, y: FloatArray) -> np.ndarray:
    area = area.expand_by(0.01)
    return (x >= area.left) & (x <= area.right) & (y >= area.top) & (y <= area.bottom)


def compute_mark_scale(width: float, style: RenderStyle) -> float:
    """Return the scale factor for marks in a plot of `width`, which is below 1 for small plots."""
    return min(1.0, max(_MIN_MARK_SCALE, math.sqrt(width / style.em / _FULL_SCALE_WIDTH)))


def layout_plot(panel: Panel, area: Rect, style: RenderStyle, mark_scale: float) -> Plot:
    """Convert the marks of `panel` to shapes in `area`. Markers scale by `mark_scale`, and lines by its square root."""
    shapes: list[DrawnShape] = []
    box_layouter = _choose_box_layouter(panel, area, style)
    for mark in panel.marks:
        match mark:
            case Line():
                line = replace(mark, width=mark.width * math.sqrt(mark_scale))
                shapes.append(style.make_stroke(line, *_to_page_coordinates(panel, area, mark.x, mark.y), area))
            case Area():
                shapes.append(style.make_fill(mark, *_to_page_coordinates(panel, area, mark.x, mark.y), area))
            case Points():
                # Markers outside the panel are omitted rather than clipped.
                x, y = _to_page_coordinates(panel, area, mark.x, mark.y)
                visible_mask, size = _is_inside(area, x, y), np.broadcast_to(mark.size, x.shape) * mark_scale
                shapes.append(style.make_markers(mark, x[visible_mask], y[visible_mask], size[visible_mask]))
            case Image():
                shapes.append(Raster(mark.values.T[::-1], _to_page_rect(panel, area, mark), area, style.greyscale))
            case DiagramBox():
                shapes += _build_box_shapes(mark, _to_page_rect(panel, area, mark), box_layouter)
            case Arrow():
                x, y = _to_page_coordinates(panel, area, *zip(mark.start, mark.end, strict=True))
                shapes += _build_arrow_shapes(mark, x, y, style)
    return Plot(panel, area, shapes + _layout_labels(panel, area, style, shapes))


def _layout_labels(panel: Panel, area: Rect, style: RenderStyle, data_shapes: list[DrawnShape]) -> list[DrawnShape]:
    """Position each label inside the panel, avoiding earlier labels and, if possible, markers."""
    shapes: list[DrawnShape] = []
    occupied_rects: list[Rect] = []
    markers: list[DrawnShape] = [shape for shape in data_shapes if isinstance(shape, Markers)]
    for label in (mark for mark in panel.marks if isinstance(mark, Label)):
        x, y = _to_page_coordinates(panel, area, label.x, label.y)
        if not _is_inside(area, x, y):
            continue
        text, gap = (
            TextLayouter(style, style.small_font_size).wrap_text(label.text, area.width, 3),
            _LABEL_GAP * style.em,
        )
        x_anchor, y_anchor = label.anchor
        left = float(x) - x_anchor * text.width + gap * (1 - 2 * x_anchor)
        top = float(y) - (1 - y_anchor) * text.height - gap / 2 * (1 - 2 * y_anchor)
        left = max(area.left, min(left, area.right - text.width))
        tops = (max(area.top, min(top + offset * text.height, area.bottom - text.height)) for offset in _LABEL_OFFSETS)
        boxes = [Rect(left, box_top, text.width, text.height) for box_top in tops]
        free_boxes = [
            box
            for box in boxes
            if not any(box.expand_by(-0.01).has_overlap(occupied_rect) for occupied_rect in occupied_rects)
        ]
        if free_boxes and text.height <= area.height:
            box = next(
                (candidate for candidate in free_boxes[:3] if not has_collision(candidate.expand_by(-gap), markers)),
                free_boxes[0],
            )
            occupied_rects.append(Rect(box.left - gap, box.top, box.width + 2 * gap, box.height))
            shapes += text.build_shapes(
                box, style.resolve_colour(label.colour), min(1.0, max(0.0, round(2 * x_anchor) / 2))
            )
    return shapes


def _wrap_box_text(box: DiagramBox, area: Rect, layouter: TextLayouter) -> tuple[Paragraph, float]:
    """Return the wrapped text, and the ratio of its size to the size of the box."""
    length, depth = (area.height, area.width) if box.is_vertical else (area.width, area.height)
    padding = _BOX_PADDING * layouter.size
    available_length = max(length - 2 * padding, layouter.size)
    text = layouter.wrap_bulleted_text(
        box.text, math.inf if box.is_vertical else available_length
    )  # Vertical text is never wrapped.
    return text, max((text.height + padding) / max(depth, 1e-9), text.width / available_length)


def compute_box_overflow(panel: Panel, area: Rect, layouter: TextLayouter) -> float:
    """Return the largest ratio of required to available height over the panel's diagram boxes."""
    ratios = [0.0]
    for box in (mark for mark in panel.marks if isinstance(mark, DiagramBox)):
        rect = _to_page_rect(panel, area, box)
        text = _wrap_box_text(box, rect, layouter)[0]
        required_height = (
            text.width + 2 * _BOX_PADDING * layouter.size
            if box.is_vertical
            else text.height + _BOX_PADDING * layouter.size
        )
        ratios.append(required_height / max(rect.height, 1e-9))
    return max(ratios)


def _choose_box_layouter(panel: Panel, area: Rect, style: RenderStyle) -> TextLayouter:
    """Return a layouter whose font size fits all boxes of a diagram."""
    layouter = TextLayouter(style, style.small_font_size)
    while compute_box_overflow(panel, area, layouter) > 1 and layouter.size > _MIN_BOX_FONT_SCALE * style.em:
        layouter = TextLayouter(style, _SHRINK_FACTOR * layouter.size)
    return layouter


def _build_box_shapes(box: DiagramBox, area: Rect, layouter: TextLayouter) -> list[DrawnShape]:
    style = layouter.style
    while (text_and_ratio := _wrap_box_text(box, area, layouter))[
        1
    ] > 1 and layouter.size > _MIN_BOX_FONT_SCALE * style.em:
        layouter = TextLayouter(style, _SHRINK_FACTOR * layouter.size)
    x = np.array([area.left, area.right, area.right, area.left, area.left, area.right])
    y = np.array([area.top, area.top, area.bottom, area.bottom, area.top, area.top])
    fills: list[DrawnShape] = [Fill(x, y, style.resolve_colour(box.colour), _BOX_OPACITY)] if box.is_shaded else []
    text_area = area.expand_by(-_BOX_PADDING * layouter.size) if box.is_left_aligned else area
    align = 0.0 if box.is_left_aligned else 0.5
    return [
        *fills,
        style.make_thin_stroke(x, y, box.colour),
        *text_and_ratio[0].build_shapes(text_area, style.resolve_colour("ink"), align, box.is_vertical),
    ]


def _build_arrow_shapes(arrow: Arrow, x: FloatArray, y: FloatArray, style: RenderStyle) -> list[DrawnShape]:
    if not arrow.has_head:
        return [style.make_thin_stroke(x, y, arrow.colour)]
    length = math.hypot(x[1] - x[0], y[1] - y[0]) or 1.0
    head_length = min(0.55 * style.em, 0.7 * length)
    dx, dy = head_length * (x[1] - x[0]) / length, head_length * (y[1] - y[0]) / length
    axial_offsets, lateral_offsets = np.array([0, 1, 1]), np.array([0, 0.4, -0.4])
    arrowhead = Fill(
        x[1] - axial_offsets * dx + lateral_offsets * dy,
        y[1] - axial_offsets * dy - lateral_offsets * dx,
        style.resolve_colour(arrow.colour),
    )
    return [style.make_thin_stroke(x - [0, dx / 2], y - [0, dy / 2], arrow.colour), arrowhead]
