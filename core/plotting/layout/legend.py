"""Lay out legends, either in an empty part of a panel or in a separate strip."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.plotting.description import Area, Line, Panel, Points
from core.plotting.layout.collision import has_collision
from core.plotting.layout.shapes import DrawnShape, Plot, Rect
from core.plotting.layout.style import RenderStyle
from core.plotting.layout.text import Paragraph, TextLayouter

LegendMark = Line | Area | Points
# In ems. A line's handle is long enough to show its dash pattern.
_LINE_HANDLE_WIDTH, _HANDLE_WIDTH, _HANDLE_GAP, _ENTRY_GAP, _INSET = 2.4, 0.9, 0.35, 1.0, 0.4
_MAX_MARKER_SIZE = 7.0
_MAX_INNER_ENTRIES = 8
_CANDIDATE_ANCHORS = ((0, 0), (1, 0), (1, 1), (0, 1), (1, 0.5), (0, 0.5), (0.5, 0), (0.5, 1))


def collect_legend_entries(panels: Iterable[Panel]) -> dict[str, list[LegendMark]]:
    """Return one mark of each type for each name, sorted by series index regardless of panel order."""
    marks_by_name: dict[str, dict[type, LegendMark]] = {}
    for panel in panels:
        for mark in panel.marks:
            if isinstance(mark, LegendMark) and mark.name:
                marks = marks_by_name.setdefault(mark.name, {})
                if type(mark) not in marks or getattr(marks[type(mark)], "dashed", False):  # Prefer a solid line.
                    marks[type(mark)] = mark
    legend_entries = [(name, list(marks.values())) for name, marks in marks_by_name.items()]
    return dict(
        sorted(legend_entries, key=lambda entry: colour if isinstance(colour := entry[1][0].colour, int) else math.inf)
    )


@dataclass(frozen=True)
class LegendLayout:
    """The positioned title and entries of a legend."""

    style: RenderStyle
    handle_width: float
    cells: list[tuple[Rect, Paragraph, list[LegendMark]]]
    """(rectangle, text, marks), relative to the legend's top left. The title has no marks."""

    @property
    def width(self) -> float:
        """The width of the bounding box."""
        return max((cell.right for cell, _, _ in self.cells), default=0.0)

    @property
    def height(self) -> float:
        """The height of the bounding box."""
        return max((cell.bottom for cell, _, _ in self.cells), default=0.0)

    def build_shapes(self, box: Rect) -> list[DrawnShape]:
        """Build the handles and labels, positioned in `box`."""
        shapes: list[DrawnShape] = []
        for cell, name, marks in self.cells:
            cell = cell._replace(left=cell.left + box.left, top=cell.top + box.top)
            for mark in marks:
                shapes.append(self._build_handle(mark, cell.left, cell.top + self.style.small_line_height / 2))
            shapes += name.build_shapes(
                cell.align_rect(name.width, name.height, 1, 0), self.style.resolve_colour("ink"), 0
            )
        return shapes

    def _build_handle(self, mark: LegendMark, left: float, y_centre: float) -> DrawnShape:
        style, x_centre = self.style, left + self.handle_width / 2
        if isinstance(mark, Line):
            return style.make_stroke(mark, np.array([left, left + self.handle_width]), np.full(2, y_centre))
        if isinstance(mark, Points):
            size = min(_MAX_MARKER_SIZE, max(5.0, float(np.max(mark.size, initial=0))))
            return style.make_markers(mark, np.array([x_centre]), np.array([y_centre]), np.array([size]))
        x = x_centre + self.handle_width / 2 * np.array([-1, 1, 1, -1])
        y = y_centre + 0.35 * style.em * np.array([-1, -1, 1, 1])
        return style.make_fill(mark, x, y)


def layout_legend(
    marks_by_name: dict[str, list[LegendMark]], title: str, width: float, style: RenderStyle, is_horizontal: bool
) -> LegendLayout:
    """Lay out the entries in one column, or if `is_horizontal` in as few rows as `width` allows."""
    em, layouter = style.em, TextLayouter(style, style.small_font_size)
    has_lines = any(isinstance(mark, Line) for marks in marks_by_name.values() for mark in marks)
    handle_width = em * (_LINE_HANDLE_WIDTH if has_lines else _HANDLE_WIDTH)
    label_offset = handle_width + _HANDLE_GAP * em
    names = layouter.wrap_distinct_names(list(marks_by_name), max(width - label_offset, em), 2)
    items = [
        (name, marks, label_offset + name.width) for name, marks in zip(names, marks_by_name.values(), strict=True)
    ]
    heading = TextLayouter(style, style.small_font_size, bold=True).wrap_text(title if marks_by_name else "", width, 2)
    cells: list[tuple[Rect, Paragraph, list[LegendMark]]] = []
    left = top = 0.0
    if heading.lines:
        cells.append((Rect(0, 0, heading.width, heading.height), heading, []))
        fits_one_row = heading.width + sum(item_width + _ENTRY_GAP * em for _, _, item_width in items) <= width
        left, top = (heading.width + _ENTRY_GAP * em, 0.0) if is_horizontal and fits_one_row else (0.0, heading.height)
    column_widths = _compute_column_widths(
        [item_width + _ENTRY_GAP * em for _, _, item_width in items], width + _ENTRY_GAP * em if is_horizontal else 0
    )
    for start in range(0, len(items), len(column_widths)):
        row = items[start : start + len(column_widths)]
        for column, (name, marks, item_width) in enumerate(row):
            cells.append((Rect(left + sum(column_widths[:column]), top, item_width, name.height), name, marks))
        top += max(style.small_line_height, *(name.height for name, _, _ in row))
    return LegendLayout(style, handle_width, cells)


def _compute_column_widths(widths: list[float], available_width: float) -> list[float]:
    """Return the column widths for the smallest number of evenly filled rows that fits `available_width`."""
    for row_count in range(1, len(widths) + 1):
        column_count = -(-len(widths) // row_count)
        column_widths = [max(widths[column::column_count]) for column in range(column_count)]
        if sum(column_widths) <= available_width:
            return column_widths
    return [0.0]


def find_inner_position(
    plot: Plot, title: str, style: RenderStyle, force_corner: bool
) -> tuple[LegendLayout, Rect] | None:
    """Return the legend and the first rectangle in `plot` where it covers no data, or None.

    The panel's preferred corner is tried first, and is used regardless of collisions if `force_corner` is true.
    """
    marks_by_name, inner_rect = collect_legend_entries([plot.panel]), plot.area.expand_by(-_INSET * style.em)
    legend_layout = layout_legend(marks_by_name, title, inner_rect.width, style, is_horizontal=False)
    if (
        legend_layout.height > inner_rect.height
        or legend_layout.width > inner_rect.width
        or (len(marks_by_name) > _MAX_INNER_ENTRIES and not force_corner)
    ):
        return None
    for x_anchor, y_anchor in ((plot.panel.legend_corner[0], 1 - plot.panel.legend_corner[1]), *_CANDIDATE_ANCHORS):
        box = inner_rect.align_rect(legend_layout.width, legend_layout.height, x_anchor, y_anchor)
        if force_corner or not has_collision(box.expand_by(0.2 * style.em), plot.shapes):
            return legend_layout, box
    return None
