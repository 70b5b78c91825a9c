"""View of the category table, with sorting and filtering controls."""

from typing import override

from PySide6.QtCore import QModelIndex, QRect, Signal
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from core.analysis.retrieval.decision import Decision
from core.common.messages import Notice, tr
from core.reporting.retrieval import tables
from core.reporting.retrieval.labels import describe_uncertain_retrievals
from core.retrieval.retrieval_project import RetrievalProject
from gui.retrieval.category_model import CategoryModel
from gui.state.document import ProjectPart
from gui.widgets.controls import OptionComboBox
from gui.widgets.layout import build_button, build_column, build_label, build_row, set_name_and_tooltip
from gui.widgets.notice_bar import NoticeBar
from gui.widgets.pending_edits import wait_until_current
from gui.widgets.spreadsheet import Spreadsheet
from gui.widgets.table_view import add_context_action, copy_table


class _GroupedSheet(Spreadsheet):
    """Spreadsheet with lines between categories, in place of Table 5.2's braces, and outlined input cells."""

    focus_lost = Signal()

    def __init__(self, model: CategoryModel) -> None:
        super().__init__(tr("Categories"), model)
        self._model = model
        self.setShowGrid(False)

    @override
    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.isVisible() and not self.indexWidget(self.currentIndex()):
            self.focus_lost.emit()

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        painter, model, row_height = QPainter(self.viewport()), self._model, self.rowHeight(0)
        painter.setPen(self.palette().mid().color())
        first_row, input_column = max(self.rowAt(0), 0), model.input_column
        for row_index in range(
            first_row, min(model.rowCount(), first_row + self.viewport().height() // max(row_height, 1) + 2)
        ):
            top = self.rowViewportPosition(row_index) - 1
            if row_index % model.rows_per_category == 0:
                painter.drawLine(0, top, self.viewport().width(), top)
            if input_column is not None and model.get_category_and_grade(row_index):
                painter.drawRect(
                    QRect(
                        self.columnViewportPosition(input_column), top, self.columnWidth(input_column) - 1, row_height
                    )
                )
        painter.end()

    def fit_columns(self) -> None:
        """Size the columns to representative texts, and distribute any extra width evenly."""
        model, measure_width = self._model, self.fontMetrics().horizontalAdvance
        is_compact = "cell" not in model.columns and model.term_labels is None
        sample_texts = {
            "category": "S₀₀₀₀" if "cell" not in model.columns else "S₀₀₀",
            "cell": "S₀₀₀,₀",
            "theta": "0.0000",
            "count": "0,000",
            "relevant": tr("{part} of {whole}", part="000", whole="0,000"),
        }
        sample_texts |= {
            "ratio": "<0.0001",
            "sample": "0.0000",
            "decision": max("✓ " + tr("Retrieve") + "*", tr("No evidence"), key=measure_width),
        }
        sample_texts["grade"] = max((grade.name[:16] for grade in model.retrieval.grades), key=measure_width)
        widths = [
            min(measure_width(title), 36 if is_compact else 90) + (6 if is_compact else 12)
            if isinstance(name, int)
            else max(measure_width(title), measure_width(sample_texts.get(name, ""))) + 8
            for name, title in zip(model.columns, model.headers, strict=True)
        ]
        if "has" in model.columns:
            column_index = model.columns.index("has")
            widths[column_index] = max(
                self.viewport().width() - sum(widths) + widths[column_index], measure_width(tr("None of the terms"))
            )
        extra_width = max(0, self.viewport().width() - sum(max(width, 16) for width in widths)) // max(len(widths), 1)
        for column_index, width in enumerate(widths):
            self.setColumnWidth(column_index, max(width, 16) + extra_width)

    @override
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_columns()


class CategoryTable(QWidget):
    """Category spreadsheet with controls to sort it and hide empty categories."""

    category_selected = Signal(int)
    action_requested = Signal(str)

    def __init__(self, project_part: ProjectPart[RetrievalProject]) -> None:
        super().__init__()
        self.model = CategoryModel(project_part)
        self.sheet = _GroupedSheet(self.model)
        self.sheet.error_reported.connect(project_part.error_reported)
        self.sheet.clicked.connect(self._on_cell_selected)
        self.sheet.selectionModel().selectionChanged.connect(lambda: self._on_cell_selected(self.sheet.currentIndex()))
        add_context_action(self.sheet, tr("Copy table"), self._copy_table)
        sort_options = {"category": tr("Category"), "ratio": tr("Ratio"), "certainty": "P(≥ c)", "size": tr("Size")}
        sort_options["decision"] = tr("Decision")
        self.sort_by = OptionComboBox(tr("Sort by"), options=sort_options)
        self.sort_by.fit_to_options()
        self.hide_empty = QCheckBox(tr("Hide empty categories"))
        set_name_and_tooltip(self.hide_empty, self.hide_empty.text(), tr("Hide categories that have no documents."))
        self.sort_by.activated.connect(self._reorder_rows)
        self.hide_empty.clicked.connect(self._reorder_rows)
        self.sheet.focus_lost.connect(self._reorder_rows)
        self._import_button = build_button(
            tr("Import…"),
            lambda: self.action_requested.emit("import-categories"),
            tr("Read a category table from a file."),
        )
        toolbar_row = build_row(build_label(tr("Sort by")), self.sort_by, self.hide_empty, None, self._import_button)
        self.footnote = build_label(word_wrap=True, is_muted=True)
        self.merge_notice = NoticeBar()
        self.merge_notice.fix_requested.connect(lambda: self.action_requested.emit("undo"))
        # Any later edit, on either tab, becomes the one that Undo reverts.
        project_part.document.undo_stack.indexChanged.connect(self._clear_merge_notice)
        self.setLayout(build_column(toolbar_row, (self.sheet, 1), self.footnote, self.merge_notice))
        self._source, self._is_reloading = "", False
        self._part = project_part
        project_part.changed.connect(self.update_table)
        self.update_table()

    def show_decision(self, decision: Decision) -> None:
        """Display the estimates and decisions of `decision`."""
        self.model.decision = decision
        self.update_table()

    def show_merge_notice(self, text: str) -> None:
        """Show `text` with an Undo button until the next edit. Empty `text` shows nothing."""
        self.merge_notice.show_notices([Notice("merged", text, tr("Undo"))] if text else [])

    def _clear_merge_notice(self) -> None:
        self.merge_notice.show_text("")

    def mark_stale(self, is_stale: bool) -> None:
        """Blank the computed cells while `is_stale` is true."""
        if is_stale != self.model.is_stale:
            self.model.is_stale = is_stale
            self.sheet.viewport().update()

    def _reorder_rows(self) -> None:
        self.model.last_edited_table = None
        self.update_table()

    def update_table(self) -> None:
        """Reload the table, moving the current cell with its category. Rows do not move while an editor is open."""
        model, sheet, source = self.model, self.sheet, self._part.value.source
        if (source == "records") != (self._source == "records"):
            self.hide_empty.setChecked(source == "records")
            self.sort_by.select_value("decision" if source == "records" else "category")
        self._source = source
        self._import_button.setVisible(source != "records")
        model.sort_by, model.hide_empty = self.sort_by.value, self.hide_empty.isChecked()
        current_index = sheet.currentIndex()
        position, shape = model.get_category_and_grade(current_index.row()), (model.headers, model.retrieval.grades)
        model.is_order_frozen = sheet.indexWidget(current_index) is not None
        self._is_reloading = True
        model.reload_data()
        self.footnote.setText(describe_uncertain_retrievals(model.decision) if model.decision else "")
        self.footnote.setVisible(bool(self.footnote.text()))
        if shape != (model.headers, model.retrieval.grades) or source == "records":
            sheet.fit_columns()
        new_row = model.find_row(*position) if position else None
        if new_row is not None and new_row != current_index.row() and shape[0] == model.headers:
            sheet.setCurrentIndex(model.index(new_row, current_index.column()))
        self._is_reloading = False

    def _on_cell_selected(self, index: QModelIndex) -> None:
        if not self._is_reloading and (position := self.model.get_category_and_grade(index.row())):
            self.category_selected.emit(position[0])

    def _copy_table(self) -> None:
        if wait_until_current(self) and self.model.decision and not self.model.is_stale:
            copy_table(tables.build_categories_table(self.model.decision))
