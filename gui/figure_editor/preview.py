"""Preview of a figure as it will be exported."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import override

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPalette, QPixmap, QResizeEvent
from PySide6.QtWidgets import QScrollArea

from core.common.messages import InputError, tr
from core.common.progress import ProgressCallback
from core.io.export.exporter import Exporter, compose_figure
from core.plotting.description import Figure
from core.plotting.export_format import POINTS_PER_INCH, ExportFormat
from core.plotting.layout.shapes import Drawing
from core.project.saved_figures import SavedFigure
from gui.widgets.layout import SPACING_LARGE, build_label
lazy from core.plotting import render, typefaces

_MIN_FONT_PIXELS, _MAX_FONT_PIXELS = 7, 20  # the preview scrolls rather than shrink below the minimum


@dataclass(frozen=True)
class PanelsStage:
    """The figure description, or the error, of each panel."""

    panel_results: list[Figure | InputError]


@dataclass(frozen=True)
class PreviewImage:
    """A rendered preview, its layout and the names of the installed fonts."""

    image: QImage
    drawing: Drawing
    fonts: list[str]


def render_preview(
    exporter: Exporter, figure: SavedFigure, available_size: QSize, pixel_ratio: float, progress: ProgressCallback
) -> Iterator[PanelsStage | PreviewImage]:
    """Yield the panels of `figure`, then its rendered image.

    `available_size` is in screen points, each of `pixel_ratio` device pixels.
    """
    panel_results = exporter.build_panels(figure, progress)
    yield PanelsStage(panel_results)
    drawing, font_size = render.compute_layout(compose_figure(figure, panel_results)), figure.style.font_size
    progress(0.9)
    scale = min(
        available_size.width() / drawing.width,
        max(available_size.height() / drawing.height, _MIN_FONT_PIXELS / font_size),
        _MAX_FONT_PIXELS / font_size,
    )
    page = ExportFormat("png", max(10, scale * pixel_ratio * POINTS_PER_INCH))
    image = QImage.fromData(render.render_to_bytes(drawing, figure.style, page))
    image.setDevicePixelRatio(pixel_ratio)
    yield PreviewImage(image, drawing, typefaces.list_font_families())


class FigurePreview(QScrollArea):
    """Scrollable view of a `PreviewImage`."""

    resized = Signal()
    panel_clicked = Signal(int)
    """Emitted with the clicked panel's index among the drawn panels."""

    def __init__(self) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName(tr("Preview"))
        self.setBackgroundRole(QPalette.ColorRole.Mid)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.preview_image: PreviewImage | None = None
        self.label = build_label(tr("Drawing…"))
        self.setWidget(self.label)

    @property
    def available_size(self) -> QSize:
        """Size available for the image, excluding the margins and the scroll bar."""
        return self.size() - QSize(2 * SPACING_LARGE + self.verticalScrollBar().sizeHint().width(), 2 * SPACING_LARGE)

    def show_image(self, preview_image: PreviewImage | None) -> None:
        """Display `preview_image`, or clear the view if it is None."""
        self.preview_image = preview_image
        self.label.setPixmap(QPixmap.fromImage(preview_image.image) if preview_image else QPixmap())
        self.label.adjustSize()

    @override
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()

    @override
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.preview_image:
            drawing = self.preview_image.drawing
            point = self.label.mapFromParent(event.position()) * (drawing.width / self.label.width())
            for panel_index, area in enumerate(drawing.figure_rects):
                if area.left <= point.x() <= area.right and area.top <= point.y() <= area.bottom:
                    self.panel_clicked.emit(panel_index)
