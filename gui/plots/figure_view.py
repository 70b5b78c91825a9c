"""Figure widget with a title and a readout of the data coordinates under the pointer."""

from typing import override

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from core.common.messages import sanitize_text, tr
from core.common.numbers import format_percent, format_rounded
from core.plotting.description import Figure, Image, Points, Scale
from core.plotting.layout.shapes import Plot
from core.project.figure_kinds import FigureKind
from core.psychometric.study import Study
from core.reporting.figures.registry import get_figure_title
from gui.plots.canvas import Canvas
from gui.widgets.layout import build_column, build_heading, build_label, build_row
from gui.widgets.table_view import add_context_action

_HIT_RADIUS = 10  # points; maximum distance from the pointer to a marker's centre


class FigureView(QFrame):
    """Display a figure with its title, a pointer readout and a context menu for export."""

    export_requested = Signal(FigureKind)
    copy_requested = Signal(FigureKind)

    def __init__(self, kind: FigureKind, placeholder_text: str = "", show_title: bool = True) -> None:
        super().__init__()
        self.figure: Figure | None = None
        self.kind, title = kind, get_figure_title(kind)
        self.canvas, self.readout = Canvas(), build_label(is_muted=True)
        self.canvas.placeholder_text = placeholder_text
        self.canvas.setAccessibleName(title)
        self.readout.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.readout.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.heading = build_heading(title) if show_title else None
        self.setLayout(
            build_column(*([build_row(self.heading, (self.readout, 1))] if self.heading else []), (self.canvas, 1))
        )
        self.canvas.scene().sigMouseMoved.connect(self.update_readout)
        add_context_action(self.canvas, tr("Export figure…"), lambda: self.export_requested.emit(kind))
        add_context_action(self.canvas, tr("Copy figure"), lambda: self.copy_requested.emit(kind))
        add_context_action(self.canvas, tr("Reset zoom"), self.canvas.reset_zoom)

    def update_title(self, study: Study) -> None:
        """Show the title that the figure has in the task of `study`."""
        title = get_figure_title(self.kind, study)
        self.canvas.setAccessibleName(title)
        if self.heading:
            self.heading.setText(title)

    def show_figure(self, figure: Figure | None) -> None:
        """Display `figure`, or the placeholder text if it is None."""
        self.figure = figure
        self.readout.clear()
        self.canvas.show_figure(figure)

    @override
    def leaveEvent(self, event: QEvent) -> None:
        self.readout.clear()

    def update_readout(self, position: QPointF) -> None:
        """Show the data coordinates at `position` in the readout."""
        plot = self.canvas.find_plot_at(position)
        self.readout.setText(_format_readout(plot, position) if plot else "")


def _format_axis_value(scale: Scale, number: float) -> str:
    step = (scale.range[1] - scale.range[0]) / 30
    text = format_rounded(10**number) if scale.is_log and abs(number) < 300 else format_rounded(number, step)
    return f"{scale.label} = {text}" if len(scale.label) < 12 else text


def _find_nearest_point_label(plot: Plot, data_coordinates: tuple[float, float]) -> str:
    panel = plot.panel
    x_scale, y_scale = plot.area.width / np.ptp(panel.x.range), plot.area.height / np.ptp(panel.y.range)
    hits = [
        (distance, point_label)
        for mark in panel.marks
        if isinstance(mark, Points) and mark.point_labels
        for distance, point_label in zip(
            np.hypot((mark.x - data_coordinates[0]) * x_scale, (mark.y - data_coordinates[1]) * y_scale),
            mark.point_labels,
            strict=True,
        )
        if distance < _HIT_RADIUS
    ]
    return min(hits, default=(0, ""))[1]


def _format_readout(plot: Plot, position: QPointF) -> str:
    """Format the readout at `position`, with full names because the plot may abbreviate them."""
    panel, data_coordinates = plot.panel, plot.to_data_coordinates(position.x(), position.y())
    readout_fragments = list(filter(None, [_find_nearest_point_label(plot, data_coordinates), panel.title]))
    for scale, number in zip((panel.x, panel.y), data_coordinates, strict=True):
        if scale.ticks is None and scale.label:
            readout_fragments.append(_format_axis_value(scale, number))
        elif scale.ticks and not panel.y_on_right:
            readout_fragments.append(min((abs(tick_position - number), name) for tick_position, name in scale.ticks)[1])
    for image in (mark for mark in panel.marks if isinstance(mark, Image) and readout_fragments):
        fractions = [
            (number - low) / (high - low)
            for number, (low, high) in zip(data_coordinates, (image.x, image.y), strict=True)
        ]
        cell = np.clip((np.array(fractions) * image.values.shape).astype(int), 0, np.array(image.values.shape) - 1)
        readout_fragments.append(tr("{share} of the peak", share=format_percent(float(image.values[tuple(cell)]))))
    return sanitize_text(",  ".join(readout_fragments))
