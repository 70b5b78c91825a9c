"""Detail panels of the Strategy page: blocks, missed records, terms and the query to publish."""

from copy import replace
from typing import override

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from core.common.messages import tr
from core.project.figure_kinds import FigureKind
from core.retrieval.retrieval_project import RetrievalProject
from gui.plots.figure_view import FigureView
from gui.retrieval.query_panel import create_engine_controls
from gui.retrieval.strategy.stages import DetailStage
from gui.widgets.controls import ControlBinder, OptionComboBox, require_number
from gui.widgets.layout import (
    SPACING_MEDIUM,
    build_button,
    build_column,
    build_label,
    build_labelled_form,
    build_row,
    build_text_pane,
)
from gui.widgets.pending_edits import wait_until_current
from gui.widgets.result_view import ResultView


class DetailPanel(QWidget):
    """Base class of panels that display a `DetailStage`."""

    def __init__(self) -> None:
        super().__init__()
        self.detail: DetailStage | None = None
        self.output_widgets: list[QWidget] = []

    def show_detail(self, detail_stage: DetailStage) -> None:
        """Store and display `detail_stage`."""
        self.detail = detail_stage

    def mark_stale(self, is_stale: bool) -> None:
        """Disable the output widgets if `is_stale`, otherwise enable them."""
        for widget in self.output_widgets:
            widget.setEnabled(not is_stale)


class TablePanel(DetailPanel):
    """Detail panel with an explanation and one table."""

    def __init__(self, name: str, explanation: str) -> None:
        super().__init__()
        self.view = ResultView(name, fit_height=False)
        self.output_widgets = [self.view]
        self.setLayout(
            build_column(build_label(explanation, word_wrap=True, is_muted=True), (self.view, 1), margin=SPACING_MEDIUM)
        )

    @override
    def show_detail(self, detail_stage: DetailStage) -> None:
        super().show_detail(detail_stage)
        self.view.show_table(detail_stage.table)


class BlocksPanel(DetailPanel):
    """Detail panel with the table and the figure of the strategy's blocks."""

    combinations_requested = Signal()

    def __init__(self, binder: ControlBinder[RetrievalProject]) -> None:
        super().__init__()
        self.view = ResultView(tr("Blocks"), fit_height=False)
        self.figure = FigureView(FigureKind.STRATEGY, tr("The plot appears once the last line can be read."))
        self.cost = binder.create_number_field(
            tr("Cost c"),
            tr(
                "The cost of screening one irrelevant record, where missing a relevant record costs 1. Reviews take "
                "0.02 to 0.1."
            ),
            lambda retrieval: retrieval.cost if retrieval.recall_target is None else None,
            lambda retrieval, cost: replace(retrieval, cost=require_number(cost), recall_target=None),
        )
        self.combinations_button = build_button(
            tr("Use blocks as classifiers"),
            self.combinations_requested.emit,
            tr("Make the blocks the classifiers, and show which of their combinations are worth reading."),
        )
        self.output_widgets = [self.view, self.figure]
        explanation = tr(
            "A block is worth keeping if the reading that it saves outweighs the relevant records that it loses."
        )
        self.setLayout(
            build_column(
                build_label(explanation, word_wrap=True, is_muted=True),
                build_row(build_labelled_form(self.cost), None, self.combinations_button),
                (self.view, 2),
                (self.figure, 3),
                margin=SPACING_MEDIUM,
            )
        )

    @override
    def show_detail(self, detail_stage: DetailStage) -> None:
        super().show_detail(detail_stage)
        self.view.show_table(detail_stage.table)
        self.figure.show_figure(detail_stage.figure)
        self.cost.set_placeholder_values([detail_stage.appraisal.retrieval.cost])


class PublishPanel(DetailPanel):
    """Detail panel with the strategy translated into the selected query syntax."""

    export_requested = Signal()

    def __init__(self, binder: ControlBinder[RetrievalProject]) -> None:
        super().__init__()
        self.syntax, self.base_query_field = create_engine_controls(binder)
        self.line_format_combo = OptionComboBox(
            tr("Format"), options={True: tr("Line by line"), False: tr("On one line")}
        )
        self.text = build_text_pane(tr("Query"))
        self.notes_pane = build_text_pane(tr("Notes"))
        self.notes_pane.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.notes_pane.viewport().setAutoFillBackground(False)
        self.copy_button = build_button(tr("Copy"), self._copy_query)
        self.copy_button.setDefault(True)
        self.export_button = build_button(
            tr("Export records…"),
            self.export_requested.emit,
            tr("Save the records that the strategy finds, and any others that were judged relevant."),
        )
        self.output_widgets = [self.text, self.notes_pane]
        self.setLayout(
            build_column(
                build_row((build_labelled_form(self.syntax), 1), (build_labelled_form(self.line_format_combo), 1)),
                build_labelled_form(self.base_query_field),
                (self.text, 5),
                (self.notes_pane, 2),
                build_row(None, self.export_button, self.copy_button),
                margin=SPACING_MEDIUM,
            )
        )

    @override
    def show_detail(self, detail_stage: DetailStage) -> None:
        super().show_detail(detail_stage)
        self.text.setPlainText(detail_stage.query)
        self.text.setPlaceholderText(
            "" if detail_stage.notes else tr("The query appears once the last line can be read.")
        )
        self.notes_pane.setPlainText("\n".join(detail_stage.notes))

    def _copy_query(self) -> None:
        if wait_until_current(self.text) and self.detail and self.detail.query:
            QApplication.clipboard().setText(self.detail.query)
