"""Lay out several figures on one page: their rows, row heights and panel letters."""

from collections.abc import Sequence
from copy import replace
from itertools import pairwise

from core.plotting.description import CompositeFigure, DiagramBox, Figure, Line, Panel
from core.plotting.layout.axis import MAX_LABEL_LINES, AxisLayout, layout_axis
from core.plotting.layout.facets import compute_facet_height
from core.plotting.layout.figure import draw_figure, has_outer_legend, layout_outer_legend
from core.plotting.layout.grid import MAX_LABEL_FRACTION
from core.plotting.layout.legend import collect_legend_entries
from core.plotting.layout.plot import compute_box_overflow
from core.plotting.layout.shapes import LINE_HEIGHT, Drawing, Rect
from core.plotting.layout.style import RenderStyle, is_error_bars
from core.plotting.layout.text import TextLayouter

# In ems. At 8 points, a column of 85 mm is 30 ems wide.
_MARGIN, _GAP, _LETTER_SIZE = 0.4, 1.4, 1.25
_AXIS_WIDTH, _PLOT_WIDTH, _MAX_LABEL_WIDTH = 8.0, 15.0, 12.0
_AXIS_HEIGHT, _MIN_PLOT_HEIGHT, _MAX_ROW_HEIGHT = 4.4, 4.5, 24.0
_NUMERIC_AXIS_HEIGHT = 8.0
_MAX_STRETCH = 1.35  # of a figure beside a taller one
_MAX_LABEL_DEPTH = 12.0
_MAX_LABELS = 400  # more rows than this would make a figure metres long
_MAX_WRAPPED_LABELS = 30


def _is_diagram(figure: Figure) -> bool:
    return any(isinstance(mark, DiagramBox) for panel in figure.panels for mark in panel.marks)


def _compute_min_width(figure: Figure, style: RenderStyle) -> float:
    plot_count = len(figure.panels) if figure.is_faceted else sum(figure.width_ratios) / max(figure.width_ratios)
    label_widths = [style.measure_text(name, False) for panel in figure.panels for _, name in panel.y.ticks or ()]
    return style.em * (
        _AXIS_WIDTH
        + _PLOT_WIDTH * (plot_count + 0.5 * _is_diagram(figure))
        + min(_MAX_LABEL_WIDTH, max([0, *label_widths]))
    )


def _compute_panel_height(panel: Panel, width: float, is_main: bool, style: RenderStyle) -> float:
    """Return the height that the panel's y labels or diagram boxes require."""
    layouter, ticks = TextLayouter(style, style.small_font_size), sorted(panel.y.ticks or ())
    required_height = _MIN_PLOT_HEIGHT * style.em if is_main else style.em
    if is_main and panel.y.ticks is None:
        title_length = TextLayouter(style, style.em).wrap_text(panel.y.label).width + style.em / 2
        required_height = min(max(title_length, _NUMERIC_AXIS_HEIGHT * style.em), 1.5 * _NUMERIC_AXIS_HEIGHT * style.em)
    required_height = max(
        required_height, is_main * (TextLayouter(style, style.em).measure_longest_word(panel.y.label) + style.em)
    )
    if 1 < len(ticks) <= _MAX_LABELS and not panel.y_on_right:
        wrapped_ticks = ticks if len(ticks) <= _MAX_WRAPPED_LABELS else []
        line_count = max(
            (
                len(layouter.wrap_text(name, MAX_LABEL_FRACTION * width, MAX_LABEL_LINES).lines)
                for _, name in wrapped_ticks
            ),
            default=1,
        )
        min_spacing = min(
            next_position - previous_position for (previous_position, _), (next_position, _) in pairwise(ticks)
        )
        row_count = min(abs(panel.y.range[1] - panel.y.range[0]) / (min_spacing or 1), 2 * len(ticks) + 2)
        required_height = max(
            required_height, row_count * (max(line_count, panel.y.lines_per_tick) + 0.2) * style.small_line_height
        )
    return max(
        required_height,
        required_height * compute_box_overflow(panel, Rect(0, 0, width, required_height), layouter) * 1.1,
    )


def _estimate_bottom_axis(figure: Figure, panel: Panel, width: float, style: RenderStyle) -> AxisLayout:
    """Return an approximate layout of the panel's x axis, with unabbreviated labels."""
    length = width * figure.width_ratios[panel.column] / sum(figure.width_ratios) - _AXIS_HEIGHT * style.em
    return layout_axis(panel.x, "bottom", max(length, style.em), _MAX_LABEL_DEPTH * style.em, style)


def _compute_row_heights(figure: Figure, width: float, style: RenderStyle) -> tuple[Figure, float]:
    """Return `figure` with each row sized for its panels, and its total height."""
    legend_height = layout_outer_legend(figure, width, style)[1] * has_outer_legend(figure)
    if figure.is_faceted and len(figure.panels) > 1:
        return figure, legend_height + compute_facet_height(figure, width, style.em)
    max_height = max(figure.height_ratios)
    main_row_count = figure.height_ratios.count(max_height)
    axes_height = 0 if _is_diagram(figure) else _AXIS_HEIGHT * main_row_count
    axes_height = style.em * (axes_height + LINE_HEIGHT * any(panel.title for panel in figure.panels))
    default_height = min(figure.aspect * width, _MAX_ROW_HEIGHT * style.em * main_row_count) - axes_height
    heights = [max(default_height * weight / sum(figure.height_ratios), style.em) for weight in figure.height_ratios]
    for panel in figure.panels:
        required_height = _compute_panel_height(panel, width, figure.height_ratios[panel.row] == max_height, style)
        heights[panel.row] = max(heights[panel.row], required_height)
    bottom_axes = [_estimate_bottom_axis(figure, panel, width, style) for panel in figure.panels]
    extra_height = max([0, *(axis.thickness - _AXIS_HEIGHT * style.em for axis in bottom_axes)])
    label_depth = max([0, *(axis.tick_thickness for axis in bottom_axes if axis.scale.ticks)])
    total_height = max(axes_height + sum(heights) + extra_height, label_depth * len(heights) / MAX_LABEL_FRACTION)
    return replace(figure, height_ratios=heights), legend_height + total_height


def _arrange_rows(composite: CompositeFigure, width: float, style: RenderStyle) -> list[list[Figure]]:
    rows: list[list[Figure]] = []
    for figure in composite.figures:
        if composite.style.column_count:
            fits_row = bool(rows) and len(rows[-1]) < composite.style.column_count
        else:
            fits_row = (
                bool(rows) and sum(_compute_min_width(row_figure, style) for row_figure in [*rows[-1], figure]) <= width
            )
        if not fits_row:
            rows.append([])
        rows[-1].append(figure)
    return rows


def _allocate_widths(row: Sequence[Figure], width: float, style: RenderStyle) -> list[float]:
    min_widths = [min(_compute_min_width(figure, style), width) for figure in row]
    return [(width - _GAP * style.em * (len(row) - 1)) * min_width / sum(min_widths) for min_width in min_widths]


def _remove_duplicate_legends(figures: Sequence[Figure], style: RenderStyle) -> list[Figure]:
    """Hide an outer legend if earlier outer legends already contain all its colours, markers and dashes."""
    seen_keys: set[tuple[object, ...]] = set()
    updated_figures = []
    for figure in figures:
        keys = {
            (
                figure.legend_title,
                name,
                mark.colour,
                style.get_dash_pattern(mark) if isinstance(mark, Line) else type(mark),
            )
            for name, marks in collect_legend_entries(figure.panels).items()
            for mark in marks
            if not (isinstance(mark, Line) and is_error_bars(mark))
        }
        if has_outer_legend(figure):
            if figure.legend_position == "auto" and keys and keys <= seen_keys:
                figure = replace(figure, legend_position="none")
            seen_keys |= keys
        updated_figures.append(figure)
    return updated_figures


def draw_composite(composite: CompositeFigure, width: float, height: float | None, style: RenderStyle) -> Drawing:
    """Lay out `composite` on a page of `width`. If `height` is None, it is computed from the figures."""
    margin, gap, inner_width = _MARGIN * style.em, _GAP * style.em, width - 2 * _MARGIN * style.em
    rows = _arrange_rows(
        replace(composite, figures=_remove_duplicate_legends(composite.figures, style)), inner_width, style
    )
    alphabet = composite.style.get_panel_letters(len(composite.figures))
    letter_height = LINE_HEIGHT * _LETTER_SIZE * style.em * bool(alphabet)
    row_gap = gap / 3 if letter_height else gap
    fixed_height = 2 * margin + letter_height * len(rows) + row_gap * (len(rows) - 1)
    sizes = [
        [
            (figure_width, *_compute_row_heights(figure, figure_width, style))
            for figure, figure_width in zip(row, _allocate_widths(row, inner_width, style), strict=True)
        ]
        for row in rows
    ]
    natural_height = sum(max(required_height for _, _, required_height in row) for row in sizes)
    height_scale = max(height - fixed_height, 1.0) / natural_height if height else 1.0
    drawing, top, letters = Drawing(width, height or natural_height + fixed_height), margin, iter(alphabet)
    for row in sizes:
        left, max_height = margin, max(required_height for _, _, required_height in row)
        for figure_width, figure, required_height in row:
            if letter_height:
                text = TextLayouter(style, _LETTER_SIZE * style.em, bold=True).wrap_text(next(letters, ""))
                drawing.shapes += text.build_shapes(
                    Rect(left, top, figure_width, letter_height), style.resolve_colour("ink"), 0
                )
            bounds = Rect(
                left, top + letter_height, figure_width, height_scale * min(max_height, _MAX_STRETCH * required_height)
            )
            draw_figure(drawing, figure, bounds, style)
            left += figure_width + gap
        top += letter_height + height_scale * max_height + row_gap
    return drawing
