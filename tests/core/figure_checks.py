"""Layout checks for exported figures, based on matplotlib's text bounding boxes."""

from itertools import combinations

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from core.plotting import render
from core.plotting.layout.axis import layout_axis
from core.plotting.layout.shapes import Fill, Markers, Stroke

_DPI = 288
_PIXELS_PER_POINT = _DPI / 72
_TEXT_BOX_INSET = 0.25  # points; a text bounding box includes the space above the tallest glyph


def _iter_text_boxes(drawing, font):
    canvas, renderer = render.build_canvas(drawing, font, _DPI), RendererAgg(1, 1, _DPI)
    for text in (artist for artist in canvas.artists if isinstance(artist, Text)):
        (left, bottom), (right, top) = text.get_window_extent(renderer).get_points() / _PIXELS_PER_POINT
        yield text, Bbox([[left, drawing.height - top], [right, drawing.height - bottom]]).padded(-_TEXT_BOX_INSET)


def _iter_data_overlaps(box, plot):
    for shape in plot.shapes:
        if isinstance(shape, Markers):
            yield from (
                1
                for x, y, size in zip(shape.x, shape.y, shape.size, strict=True)
                if box.padded(size / 2).contains(x, y)
            )
        elif isinstance(shape, Stroke | Fill):
            vertices = np.column_stack([shape.x, shape.y])
            for segment in np.split(vertices, np.flatnonzero(np.isnan(vertices).any(axis=1))):
                segment = segment[~np.isnan(segment).any(axis=1)]
                if len(segment) > 1 and Path(segment).intersects_bbox(box, filled=isinstance(shape, Fill)):
                    yield 1


def find_layout_defects(composite):
    """Return a message for each layout defect of `composite`.

    Defects are clipped, undersized or overlapping text, a legend that covers data, fewer than 3 tick labels, and
    missing or duplicate category labels.
    """
    drawing, defects = render.compute_layout(composite), []
    style = render.build_render_style(composite.style)
    texts = list(_iter_text_boxes(drawing, composite.style.font))
    for text, box in texts:
        if not (box.x0 >= 0 and box.y0 >= 0 and box.x1 <= drawing.width and box.y1 <= drawing.height):
            defects.append(f"clipped: {text.get_text()}")
        if text.get_fontsize() < 0.69 * composite.style.font_size:
            defects.append(f"tiny: {text.get_text()}")
    for (first_text, first_box), (second_text, second_box) in combinations(texts, 2):
        if first_box.overlaps(second_box):
            defects.append(f"overlap: {first_text.get_text()} / {second_text.get_text()}")
    for legend in drawing.legend_rects:
        box = Bbox.from_bounds(*legend)
        for plot in drawing.plots:
            if legend.has_overlap(plot.area) and any(_iter_data_overlaps(box, plot)):
                defects.append("a legend covers data")
    for plot in drawing.plots:
        area = plot.area
        for scale, side, length in ((plot.panel.x, "bottom", area.width), (plot.panel.y, "left", area.height)):
            labels = {tuple(label.lines) for _, label in layout_axis(scale, side, length, 60, style).labels}
            if scale.ticks is None and scale.has_tick_labels and len(labels) < 3:
                defects.append(f"too few ticks: {scale.label}")
            if scale.ticks and scale.has_tick_labels and len(labels) < len({name for _, name in scale.ticks}):
                defects.append(f"categories left out or alike: {scale.label or scale.ticks[0]}")
    return defects
