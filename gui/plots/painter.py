"""Paint a laid-out figure with QPainter."""

from functools import cache, lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetricsF, QImage, QPainter, QPen
from PySide6.QtWidgets import QApplication

from core.plotting.description import COLOUR_MAP
from core.plotting.layout.shapes import Drawing, Fill, Markers, Raster, Stroke, Text
from core.plotting.layout.style import RenderStyle
from gui.widgets import appearance

_REFERENCE_FONT_SIZE = 100  # pixels; unhinted text scales linearly with font size
_MAX_ANTIALIASED_POINTS = 3_000  # points; a longer line is too slow to antialias


@cache
def _build_colour_table() -> list[int]:
    return [QColor(*rgb).rgb() for rgb in pg.colormap.get(COLOUR_MAP).getLookupTable(nPts=256, alpha=False).tolist()]


@cache
def _get_font(pixel_size: int, is_bold: bool) -> QFont:
    font = QFont(QApplication.font())
    font.setPixelSize(max(1, pixel_size))
    font.setBold(is_bold)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font


@lru_cache(8_192)
def _measure_text_width(line: str, is_bold: bool) -> float:
    return QFontMetricsF(_get_font(_REFERENCE_FONT_SIZE, is_bold)).horizontalAdvance(line) / _REFERENCE_FONT_SIZE


def build_screen_style() -> RenderStyle:
    """Build the layout style from the application's font and palette."""
    background_colour = QApplication.palette().base().color().name()
    return RenderStyle(
        QFontInfo(QApplication.font()).pixelSize(),
        1.0,
        _measure_text_width,
        is_dark=appearance.is_dark(),
        background_colour=background_colour,
    )


def paint_drawing(painter: QPainter, drawing: Drawing) -> None:
    """Paint every shape of `drawing` with `painter`."""
    for shape in drawing.shapes:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if clip := getattr(shape, "clip", None):
            painter.setClipRect(QRectF(*clip).toAlignedRect(), Qt.ClipOperation.IntersectClip)
        match shape:
            case Stroke():
                _paint_stroke(painter, shape)
            case Fill():
                _paint_fill(painter, shape)
            case Markers():
                _paint_markers(painter, shape)
            case Raster():
                _paint_raster(painter, shape)
            case Text():
                _paint_text(painter, shape)
        painter.restore()


def _paint_stroke(painter: QPainter, stroke: Stroke) -> None:
    pen = QPen(QColor(stroke.colour), max(stroke.width, 1.0), c=Qt.PenCapStyle.FlatCap)
    if stroke.dashes:
        pen.setDashPattern(stroke.dashes)
    is_hairline = stroke.clip is None and stroke.width < 1  # axes and frames are sharpest on whole pixels
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, not is_hairline and len(stroke.x) < _MAX_ANTIALIASED_POINTS)
    painter.strokePath(pg.arrayToQPath(stroke.x, stroke.y, connect="finite"), pen)


def _paint_fill(painter: QPainter, fill: Fill) -> None:
    colour = QColor(fill.colour)
    colour.setAlphaF(fill.opacity)
    painter.fillPath(pg.arrayToQPath(fill.x, fill.y, connect="finite"), colour)


def _paint_markers(painter: QPainter, markers: Markers) -> None:
    painter.setPen(QPen(QColor(markers.edge_colour), markers.edge_width) if markers.edge_width else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(markers.face_colour))
    vertices = [] if markers.outline is None else markers.outline.tolist()
    for x, y, size in zip(markers.x.tolist(), markers.y.tolist(), markers.size.tolist(), strict=True):
        if vertices:
            painter.drawPolygon([QPointF(x + size * dx, y + size * dy) for dx, dy in vertices])
        else:
            painter.drawEllipse(QPointF(x, y), size / 2, size / 2)


def _paint_raster(painter: QPainter, raster: Raster) -> None:
    levels = np.ascontiguousarray(np.clip(raster.values * 255, 0, 255), np.uint8)
    image = QImage(levels.data, levels.shape[1], levels.shape[0], levels.shape[1], QImage.Format.Format_Indexed8)
    image.setColorTable(_build_colour_table())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(QRectF(*raster.area), image)


def _paint_text(painter: QPainter, text: Text) -> None:
    font = _get_font(int(text.size + 0.25), text.bold)  # Qt needs an integer pixel size; rounding up could overlap
    painter.setFont(font)
    painter.setPen(QColor(text.colour))
    painter.translate(*map(round, text.get_baseline_point(text.align)))
    if text.is_vertical:
        painter.rotate(-90)
    painter.drawText(QPointF(-text.align * font.pixelSize() * _measure_text_width(text.text, text.bold), 0), text.text)
