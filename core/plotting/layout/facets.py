"""Lay out panels that share both axes, in the grid that best fits the available area."""

import math

from core.plotting.description import Figure
from core.plotting.layout.axis import layout_axis
from core.plotting.layout.grid import MAX_LABEL_FRACTION
from core.plotting.layout.plot import compute_mark_scale, layout_plot
from core.plotting.layout.shapes import DrawnShape, Plot, Rect
from core.plotting.layout.style import RenderStyle
from core.plotting.layout.text import TextLayouter

_FACET_ASPECT_RATIO = 0.85
# In ems.
_AXIS_THICKNESS, _GAP, _TITLE_HEIGHT = 3.6, 0.7, 1.9
_ROW_GAP, _MIN_HEIGHT = 0.7, 15.0
_PREFERRED_WIDTH, _MIN_WIDTH = 8.5, 5.0
_MAX_PANEL_HEIGHT, _PAGE_HEIGHT = 20.0, 72.0  # a page is about 200 mm at 8 points
_LAYOUT_PASSES = 3


def _list_column_counts(figure: Figure, width: float) -> list[int]:
    """Return the column counts that do not split a facet group, for `width` in ems."""
    group_size = figure.facet_group_size if figure.facet_group_size * _MIN_WIDTH <= width - _AXIS_THICKNESS else 1
    return list(range(group_size, len(figure.panels) + 1, group_size))


def compute_facet_height(figure: Figure, width: float, em: float) -> float:
    """Return the height that gives the panels their preferred size, reduced to fit one page if possible."""
    panel_count, inner_width = len(figure.panels), max(width / em - _AXIS_THICKNESS, _MIN_WIDTH)
    min_columns_by_rows = {
        math.ceil(panel_count / column_count): column_count
        for column_count in reversed(_list_column_counts(figure, width / em))
    }
    column_counts = sorted(min_columns_by_rows.values())  # for each number of rows

    def compute_height(column_count: int) -> float:
        panel_height = min(_FACET_ASPECT_RATIO * (inner_width / column_count - _GAP), _MAX_PANEL_HEIGHT)
        return math.ceil(panel_count / column_count) * (panel_height + _TITLE_HEIGHT) + _AXIS_THICKNESS

    preferred_column_count = max(
        (column_count for column_count in column_counts if inner_width / column_count >= _PREFERRED_WIDTH),
        default=column_counts[0],
    )
    candidates = [
        preferred_column_count,
        *(
            column_count
            for column_count in column_counts
            if column_count > preferred_column_count and inner_width / column_count >= _MIN_WIDTH
        ),
    ]
    column_count = next(
        (candidate for candidate in candidates if compute_height(candidate) <= _PAGE_HEIGHT), candidates[-1]
    )
    return max(compute_height(column_count), _MIN_HEIGHT) * em


def _choose_column_count(figure: Figure, bounds: Rect, em: float) -> int:
    """Return the column count that maximises the panel size."""
    panel_count = len(figure.panels)

    def compute_panel_size(column_count: int) -> float:
        width = (bounds.width / em - _AXIS_THICKNESS) / column_count - _GAP
        height = (bounds.height / em - _AXIS_THICKNESS) / math.ceil(panel_count / column_count) - _TITLE_HEIGHT
        return min(width, height / _FACET_ASPECT_RATIO)

    return max(_list_column_counts(figure, bounds.width / em), key=compute_panel_size)


def layout_facets(figure: Figure, bounds: Rect, style: RenderStyle) -> tuple[list[Plot], list[DrawnShape]]:
    """Return the plots and the surrounding shapes. Only outer panels have tick labels, and axis titles are shared."""
    panels, em = figure.panels, style.em
    column_count = _choose_column_count(figure, bounds, em)
    row_count = math.ceil(len(panels) / column_count)
    is_ragged = row_count > 1 and len(panels) % column_count > 0
    left_margin = bottom_margin = right_margin = top_margin = 0.0
    gap = _GAP * em
    for iteration in range(_LAYOUT_PASSES + 1):
        grid_rect = Rect(
            bounds.left + left_margin,
            bounds.top + top_margin,
            bounds.width - left_margin - right_margin,
            bounds.height - top_margin - bottom_margin,
        )
        width = max((grid_rect.width + gap) / column_count - gap, 1.0)
        height = max((grid_rect.height + top_margin + _ROW_GAP * em) / row_count - top_margin - _ROW_GAP * em, 1.0)
        if iteration == _LAYOUT_PASSES:
            break
        x_axis = layout_axis(
            panels[0].x, "bottom", width, MAX_LABEL_FRACTION * bounds.height / row_count, style, grid_rect.width
        )
        y_axis = layout_axis(panels[0].y, "left", height, MAX_LABEL_FRACTION * bounds.width, style, grid_rect.height)
        max_lines = 2 if height > 4 * em else 1
        titles = TextLayouter(style, style.small_font_size).wrap_distinct_names(
            [panel.title for panel in panels], width, max_lines
        )
        overhangs = x_axis.compute_overhang(width)
        left_margin, bottom_margin, right_margin = (
            max(left_margin, y_axis.thickness, overhangs[0]),
            max(bottom_margin, x_axis.thickness),
            max(right_margin, overhangs[1] + 0.1 * em),
        )
        top_margin = max(top_margin, y_axis.compute_overhang(height)[1], *(title.height + 0.1 * em for title in titles))
        # The labels under a column that ends early must clear its neighbours' ticks.
        gap = max(gap, sum(overhangs) + 1.2 * em * (sum(overhangs) > 0), overhangs[0] + 0.6 * em * is_ragged)
    plots, shapes = (
        [],
        x_axis.build_title_shapes(grid_rect, x_axis.thickness) + y_axis.build_title_shapes(grid_rect, y_axis.thickness),
    )
    mark_scale = compute_mark_scale(min(width, height / _FACET_ASPECT_RATIO), style)
    for index, (panel, title) in enumerate(zip(panels, titles, strict=True)):
        row, column = divmod(index, column_count)
        area = Rect(
            grid_rect.left + column * (width + gap),
            grid_rect.top + row * (height + top_margin + _ROW_GAP * em),
            width,
            height,
        )
        shapes += x_axis.build_shapes(area, index + column_count >= len(panels)) + y_axis.build_shapes(
            area, column == 0
        )
        shapes += title.build_shapes(
            Rect(area.left, area.top - title.height - 0.1 * em, width, title.height), style.resolve_colour("ink")
        )
        plots.append(layout_plot(panel, area, style, mark_scale))
    return plots, shapes
