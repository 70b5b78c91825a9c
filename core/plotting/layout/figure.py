"""Lay out one figure and its legend in a given rectangle."""

from core.plotting.description import Figure
from core.plotting.layout import legend
from core.plotting.layout.facets import layout_facets
from core.plotting.layout.grid import layout_grid
from core.plotting.layout.shapes import Drawing, Rect
from core.plotting.layout.style import RenderStyle

_LEGEND_GAP = 0.5  # ems
_MAX_LEGEND_FRACTION = 0.6  # Of the figure height; a taller legend is omitted.


def layout_outer_legend(figure: Figure, width: float, style: RenderStyle) -> tuple[legend.LegendLayout, float]:
    """Return the legend laid out across the figure's `width`, and its height including the gap."""
    legend_layout = legend.layout_legend(
        legend.collect_legend_entries(figure.panels), figure.legend_title, width, style, is_horizontal=True
    )
    return legend_layout, legend_layout.height and legend_layout.height + _LEGEND_GAP * style.em


def has_outer_legend(figure: Figure) -> bool:
    """Return whether the legend of `figure` is placed outside its panels."""
    is_legend_shared = figure.has_shared_legend or (figure.is_faceted and len(figure.panels) > 1)
    return figure.legend_position in ("above", "below") or (figure.legend_position == "auto" and is_legend_shared)


def draw_figure(drawing: Drawing, figure: Figure, bounds: Rect, style: RenderStyle) -> None:
    """Append `figure` to `drawing` within `bounds`. A legend that would cover data is placed above the panels."""
    if not figure.panels:
        return
    layout_panels = layout_facets if figure.is_faceted else layout_grid
    legends: list[tuple[legend.LegendLayout, Rect] | None] = [None]
    if not has_outer_legend(figure):
        plots, shapes = layout_panels(figure, bounds, style)
        legend_plots = [
            plot for plot in plots if figure.legend_position != "none" and legend.collect_legend_entries([plot.panel])
        ]
        legend_plots = legend_plots[:1] if figure.is_faceted or figure.has_shared_legend else legend_plots
        legends = [
            legend.find_inner_position(plot, figure.legend_title, style, figure.legend_position == "corner")
            for plot in legend_plots
        ]
    if None in legends:
        legend_layout, legend_height = layout_outer_legend(figure, bounds.width, style)
        legend_height *= legend_height <= _MAX_LEGEND_FRACTION * bounds.height
        is_below = figure.legend_position == "below"
        plots, shapes = layout_panels(
            figure,
            bounds._replace(height=bounds.height - legend_height) if is_below else bounds.trim_top(legend_height),
            style,
        )
        x_centre = (min(plot.area.left for plot in plots) + max(plot.area.right for plot in plots)) / 2
        box = bounds.align_rect(legend_layout.width, legend_layout.height, 0, is_below)
        box = box._replace(
            left=max(bounds.left, min(x_centre - legend_layout.width / 2, bounds.right - legend_layout.width))
        )
        legends = [(legend_layout, box)] if legend_height else []
    drawing.figure_rects.append(bounds)
    drawing.plots += plots
    drawing.shapes += [shape for plot in plots for shape in plot.shapes] + shapes
    for legend_layout, box in filter(None, legends):
        drawing.legend_rects.append(box)
        drawing.shapes += legend_layout.build_shapes(box)
