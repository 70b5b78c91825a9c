"""Render composite figures to files with matplotlib. It is slow to import, so import this module only to export."""

import io
import threading
import warnings
from copy import replace
from typing import Literal

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PathCollection
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure as Canvas
from matplotlib.image import BboxImage
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text as TextArtist
from matplotlib.transforms import Affine2D, Bbox, Transform, TransformedBbox
from PIL import Image as Bitmap

from core.plotting.description import COLOUR_MAP, CompositeFigure
from core.plotting.export_format import POINTS_PER_INCH, POINTS_PER_MM, ExportFormat
from core.plotting.layout.composite import draw_composite
from core.plotting.layout.shapes import Drawing, DrawnShape, Fill, Markers, Raster, Rect, Stroke, Text
from core.plotting.layout.style import RenderStyle
from core.plotting.typefaces import Typeface, get_typeface
from core.project.saved_figures import FigureStyle

_MARK_UNIT_EMS = 0.075  # One unit of mark width is 0.6 pt at the default font size of 8 pt.
_GREY_COLOUR_MAP = ListedColormap(
    np.linspace(1, 0.45, 256)[:, None].repeat(3, axis=1)
)  # black contours show on all of it
_MIN_RENDER_DPI = 100  # FreeType rejects text under one pixel high, so lower resolutions are downsampled.
_POINTS_PER_CHUNK = 1_000
_ALIGNMENTS: dict[float, Literal["left", "center", "right"]] = {0.0: "left", 0.5: "center", 1.0: "right"}
_RC_PARAMS = {"pdf.fonttype": 42, "svg.fonttype": "none", "svg.hashsalt": "kakushin", "text.hinting": "no_hinting"}
_METADATA = {"svg": {"Creator": "Kakushin", "Date": None}, "pdf": {"Creator": "Kakushin", "CreationDate": None}}
_MATPLOTLIB_LOCK = threading.RLock()  # matplotlib's settings and fonts are global


def build_render_style(style: FigureStyle) -> RenderStyle:
    """Build the render style for exporting with the figure style `style`."""
    return RenderStyle(
        style.font_size, _MARK_UNIT_EMS * style.font_size, get_typeface(style.font).measure_text, style.greyscale
    )


def compute_layout(composite: CompositeFigure) -> Drawing:
    """Lay out `composite` as a drawing in points, at the size that its style specifies."""
    style = composite.style
    with _MATPLOTLIB_LOCK:
        height = style.height_mm and style.height_mm * POINTS_PER_MM
        return draw_composite(composite, style.width_mm * POINTS_PER_MM, height, build_render_style(style))


def build_canvas(drawing: Drawing, font: str, dpi: float) -> Canvas:
    """Build a matplotlib figure with an artist for each shape of `drawing`."""
    canvas = Canvas((drawing.width / POINTS_PER_INCH, drawing.height / POINTS_PER_INCH), dpi, facecolor="white")
    transform = Affine2D().scale(1 / drawing.width, -1 / drawing.height).translate(0, 1) + canvas.transFigure
    font_face = get_typeface(font)
    for z_order, shape in enumerate(chunk for source_shape in drawing.shapes for chunk in _split_shape(source_shape)):
        artist = _make_artist(shape, transform, font_face)
        artist.set_zorder(z_order)
        if clip := getattr(shape, "clip", None):
            artist.set_clip_box(_make_bbox(clip, transform))
        canvas.add_artist(artist, clip=False)
    return canvas


def render_to_bytes(drawing: Drawing, style: FigureStyle, export_format: ExportFormat) -> bytes:
    """Render `drawing` in `export_format`, and return the file contents."""
    with _MATPLOTLIB_LOCK, matplotlib.rc_context(_RC_PARAMS), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.simplefilter("ignore", UserWarning)  # of glyphs that no font has
        output = io.BytesIO()
        if export_format.file_format in _METADATA:
            canvas = build_canvas(drawing, style.font, ExportFormat.dpi)  # for heatmaps
            canvas.savefig(output, format=export_format.file_format, metadata=_METADATA[export_format.file_format])
        else:
            size = export_format.compute_pixel_size(drawing.width, drawing.height)
            canvas = build_canvas(drawing, style.font, max(export_format.dpi, _MIN_RENDER_DPI))
            canvas.savefig(output, format="raw")
            rgba_image = Bitmap.frombuffer("RGBA", canvas.canvas.get_width_height(physical=True), output.getvalue())
            bitmap = rgba_image.convert("L" if style.greyscale else "RGB").resize(size)  # Journals reject transparency.
            output = io.BytesIO()
            bitmap.save(
                output,
                export_format.file_format,
                dpi=(export_format.dpi, export_format.dpi),
                compression="tiff_lzw",
                compress_level=3,
            )
        # Break the artists' reference cycles now, since one large garbage collection would block the GUI.
        for artist in canvas.findobj():
            vars(artist).clear()
    return output.getvalue()


def _split_shape(shape: DrawnShape) -> list[DrawnShape]:
    """Split a long polyline at its NaN breaks, since the GUI is blocked while one artist is painted."""
    if not isinstance(shape, Stroke) or len(shape.x) <= _POINTS_PER_CHUNK:
        return [shape]
    split_indices = np.flatnonzero(np.isnan(shape.x))
    split_indices = split_indices[np.unique(split_indices // _POINTS_PER_CHUNK, return_index=True)[1]]
    return [
        replace(shape, x=x, y=y)
        for x, y in zip(np.split(shape.x, split_indices), np.split(shape.y, split_indices), strict=True)
    ]


def _make_bbox(area: Rect, transform: Transform) -> TransformedBbox:
    return TransformedBbox(Bbox([[area.left, area.top], [area.right, area.bottom]]), transform)


def _make_polygon_path(corners: np.ndarray) -> Path:
    return Path(np.vstack([corners, corners[:1]]), closed=True)


def _make_artist(shape: DrawnShape, transform: Transform, font_face: Typeface) -> Artist:
    match shape:
        case Stroke():
            line = Line2D(shape.x, shape.y, linewidth=shape.width, color=shape.colour, transform=transform)
            line.set_dashes(shape.dashes)
            line.set_solid_capstyle("butt")
            return line
        case Fill():
            path = Path.make_compound_path(*map(_make_polygon_path, shape.split_polygons()))
            return PathPatch(path, facecolor=shape.colour, alpha=shape.opacity, linewidth=0, transform=transform)
        case Markers():
            outline = Path.circle(radius=0.5) if shape.outline is None else _make_polygon_path(shape.outline * [1, -1])
            return PathCollection(
                [outline],
                np.square(shape.size),
                offsets=np.column_stack([shape.x, shape.y]),
                offset_transform=transform,
                transform=Affine2D(),
                facecolors=shape.face_colour,
                edgecolors=shape.edge_colour,
                linewidths=shape.edge_width,
            )
        case Raster():
            colour_map = _GREY_COLOUR_MAP if shape.greyscale else matplotlib.colormaps[COLOUR_MAP]
            image = BboxImage(_make_bbox(shape.area, transform), interpolation="nearest", origin="upper")
            image.set_data(colour_map(shape.values, bytes=True))
            return image
        case Text():
            return TextArtist(
                *shape.get_baseline_point(shape.align),
                shape.text,
                color=shape.colour,
                fontproperties=font_face.get_properties(shape.size, shape.bold),
                horizontalalignment=_ALIGNMENTS[shape.align],
                rotation=90 * shape.is_vertical,
                rotation_mode="anchor",
                parse_math=False,
                usetex=False,
                transform=transform,
            )
