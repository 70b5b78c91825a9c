"""Figure canvas with per-panel zoom."""

from copy import replace

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QSizePolicy

from core.plotting.description import Figure, Panel, Scale
from core.plotting.layout.figure import draw_figure
from core.plotting.layout.shapes import Drawing, Plot, Rect
from gui.plots.painter import build_screen_style, paint_drawing
from gui.widgets import appearance
from gui.widgets.layout import SPACING_LARGE, SPACING_MEDIUM

_FULL_RANGE = (0.0, 1.0)
_MIN_ZOOM_FRACTION = 1e-3  # fraction of the axis range


def _get_axis_ranges(figure: Figure | None) -> list[object]:
    return [(panel.x.range, panel.y.range) for panel in figure.panels] if figure else []


class Canvas(pg.GraphicsView):
    """Paint a figure and zoom its panels with one invisible view box that moves to the panel under the pointer.

    The view box uses normalised coordinates in [0, 1], because Qt's transforms fail for data in units of 1e-9 or 1e9.
    """

    def __init__(self) -> None:
        self._figure: Figure | None = None
        self._drawing: Drawing | None = None
        super().__init__()
        self.placeholder_text = ""
        self._zoom_ranges: dict[object, tuple[float, float]] = {}
        self._active_panel_index: int | None = None
        self.view_box = pg.ViewBox(enableMenu=False, defaultPadding=0)
        self.view_box.setLimits(
            xMin=0, xMax=1, yMin=0, yMax=1, minXRange=_MIN_ZOOM_FRACTION, minYRange=_MIN_ZOOM_FRACTION
        )
        self.view_box.sigRangeChangedManually.connect(self._on_range_changed)
        self.scene().addItem(self.view_box)
        self.setBackground(QApplication.palette().base().color())
        self.setMinimumSize(120, 70)
        self.setAcceptDrops(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_figure(self, figure: Figure | None) -> None:
        """Display `figure`, resetting the zoom if its axis ranges have changed."""
        if _get_axis_ranges(figure) != _get_axis_ranges(self._figure):
            self._zoom_ranges, self._active_panel_index = {}, None
        self._figure = figure
        self._invalidate_drawing()

    @property
    def drawing(self) -> Drawing:
        """The laid-out figure, computed lazily so that hidden figures are never laid out."""
        if self._drawing is None or (self._drawing.width, self._drawing.height) != (self.width(), self.height()):
            self._drawing = Drawing(self.width(), self.height())
            if self._figure:
                panels = [self._apply_zoom(index, panel) for index, panel in enumerate(self._figure.panels)]
                available_area = Rect(0, 0, self.width(), self.height()).expand_by(-SPACING_MEDIUM)
                draw_figure(self._drawing, replace(self._figure, panels=panels), available_area, build_screen_style())
        return self._drawing

    @property
    def panels(self) -> list[Plot]:
        """The laid-out plots of the figure."""
        return self.drawing.plots

    def find_plot_at(self, position: QPointF) -> Plot | None:
        """Return the plot that contains `position`, or None."""
        return next((plot for plot in self.panels if QRectF(*plot.area).contains(position)), None)

    def reset_zoom(self) -> None:
        """Restore the full range of every axis."""
        self._zoom_ranges, self._active_panel_index = {}, None
        self._invalidate_drawing()

    def _invalidate_drawing(self) -> None:
        self._drawing = None
        self.resetCachedContent()
        self.viewport().update()

    def _get_zoom_key(self, index: int, axis: str) -> object:
        """Return the zoom key of `axis` in panel `index`. Axes with equal keys zoom together."""
        assert self._figure
        return axis, self._figure.is_faceted or getattr(self._figure.panels[index], axis).link_id or str(index)

    def _apply_zoom(self, index: int, panel: Panel) -> Panel:
        def zoom_scale(scale: Scale, axis: str) -> Scale:
            if (zoom := self._zoom_ranges.get(self._get_zoom_key(index, axis), _FULL_RANGE)) == _FULL_RANGE:
                return scale
            low, span = scale.range[0], scale.range[1] - scale.range[0]
            return replace(scale, range=(low + zoom[0] * span, low + zoom[1] * span))

        return replace(panel, x=zoom_scale(panel.x, "x"), y=zoom_scale(panel.y, "y")) if self._zoom_ranges else panel

    def _move_view_box(self, position: QPointF) -> None:
        plot = self.find_plot_at(position)
        self.view_box.setVisible(plot is not None)
        if plot:
            self._active_panel_index = index = next(
                panel_index for panel_index, candidate in enumerate(self.panels) if candidate is plot
            )
            self.view_box.setGeometry(QRectF(*plot.area))
            self.view_box.setMouseEnabled(
                plot.panel.x.ticks != (), plot.panel.y.ticks != () and not plot.panel.y_on_right
            )
            x, y = (self._zoom_ranges.get(self._get_zoom_key(index, axis), _FULL_RANGE) for axis in "xy")
            self.view_box.setRange(xRange=x, yRange=y, padding=0)
            self.view_box.updateMatrix()  # it would otherwise wait for the next paint, and zoom about the wrong point

    def _on_range_changed(self) -> None:
        if self._active_panel_index is not None:
            for axis, (low, high) in zip("xy", self.view_box.viewRange(), strict=True):
                self._zoom_ranges[self._get_zoom_key(self._active_panel_index, axis)] = (float(low), float(high))
            self._invalidate_drawing()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Zoom the panel under the pointer."""
        self._move_view_box(event.position())
        super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Activate the panel under the pointer."""
        self._move_view_box(event.position())
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Reset the zoom."""
        self.reset_zoom()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Discard the cached background."""
        super().resizeEvent(event)
        self.resetCachedContent()

    def drawBackground(self, painter: QPainter, rectangle: QRectF) -> None:
        """Paint the drawing."""
        super().drawBackground(painter, rectangle)
        paint_drawing(painter, self.drawing)

    def drawForeground(self, painter: QPainter, rectangle: QRectF) -> None:
        """Dim the drawing while the widget is disabled."""
        if not self.isEnabled():
            overlay_colour = QApplication.palette().base().color()
            overlay_colour.setAlphaF(0.75)
            painter.fillRect(rectangle, overlay_colour)
        if not self.panels:
            painter.setPen(appearance.get_muted_colour())
            text_area = QRectF(self.rect()).adjusted(SPACING_LARGE, 0, -SPACING_LARGE, 0)
            painter.drawText(text_area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.placeholder_text)
