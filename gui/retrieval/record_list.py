"""Searchable, filterable and sortable list of records."""

from collections.abc import Iterator
from functools import partial
from typing import Any, get_args, override

import numpy as np
from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTableView, QWidget

from core.analysis.retrieval.record_filter import RecordListQuery, SortKey, Subset, get_reading_ranks, select_positions
from core.common.messages import InputError, format_excerpt, tr
from core.common.numbers import IntArray
from core.common.progress import ProgressCallback
from core.reporting.retrieval.display_names import get_origin_names
from core.reporting.retrieval.notices import format_cell_name
from core.reporting.retrieval.search_log import format_update_name
from core.retrieval.retrieval_project import RetrievalProject
from gui.state.document import ProjectPart
from gui.state.result_controller import ResultController
from gui.state.worker import Job
from gui.widgets import table_view
from gui.widgets.controls import OptionComboBox
from gui.widgets.layout import SPACING_LARGE, build_column, build_label, build_row, format_tooltip, set_name_and_tooltip
from gui.widgets.table_view import ModelIndex, TableModel, TableView

_SORT_KEYS: tuple[SortKey, ...] = get_args(SortKey)
RecordListing = tuple[RetrievalProject, IntArray, IntArray]
"""The retrieval project, the indices of the records to display, and every record's reading order."""


def _compute_listing(
    retrieval: RetrievalProject, view: RecordListQuery, progress: ProgressCallback
) -> Iterator[RecordListing]:
    yield retrieval, select_positions(retrieval, view, progress), get_reading_ranks(retrieval.collection)


class _RecordModel(TableModel):
    retrieval: RetrievalProject
    record_indices = reading_order = np.zeros(0, int)

    @override
    def data(self, index: ModelIndex, role: int = table_view.DISPLAY_ROLE) -> Any:
        if role not in (table_view.DISPLAY_ROLE, table_view.TOOLTIP_ROLE) or index.row() >= len(self.record_indices):
            return None
        record_index, collection = int(self.record_indices[index.row()]), self.retrieval.collection
        record, key = collection.records[record_index], _SORT_KEYS[index.column()]
        if role == table_view.TOOLTIP_ROLE:
            return format_tooltip(format_excerpt(record.title, 400))
        if key in ("position", "year", "title"):
            title = format_excerpt(record.title or record.abstract, 300)
            return {"position": str(record_index + 1), "year": record.year, "title": title}[key]
        origin = collection.get_origin(record_index)
        if key == "grade" and (grade := collection.grades[record_index]) >= 0:
            is_conflict = collection.get_decisions("screening").is_conflict[record_index]
            return tr("Conflict") if is_conflict else self.retrieval.grades[grade].name
        if origin is None:
            return ""
        return str(self.reading_order[record_index]) if key == "order" else get_origin_names()[origin]


class RecordTableView(TableView):
    """Table of records with one selected row, which leaves the judging keys to its page."""

    def __init__(self, name: str, model: TableModel) -> None:
        super().__init__(name, model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag(table_view.ALIGN_LEFT))

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Pass letters, digits and Delete to the parent as grading shortcuts, instead of keyboard search."""
        if event.text().isalnum() or event.key() == Qt.Key.Key_Delete:
            event.ignore()
        else:
            super().keyPressEvent(event)


class RecordList(QWidget):
    """Record table with a search field and a subset filter."""

    record_selected = Signal(object)

    def __init__(self, project_part: ProjectPart[RetrievalProject]) -> None:
        super().__init__()
        self._part = project_part
        self._selected_index: int | None = None
        self._category: tuple[tuple[str, ...], int] | None = None
        self.search_field = QLineEdit(
            clearButtonEnabled=True, placeholderText=tr("Search titles, abstracts, authors and notes")
        )
        set_name_and_tooltip(
            self.search_field, tr("Search"), tr("Shows the records in which all of these words occur.")
        )
        self.subset_combo = OptionComboBox(tr("Show"), tr("Which records to list."))
        self.subset_combo.fit_to_options()
        self.model, self.caption = _RecordModel(), build_label(is_muted=True)
        self.view = RecordTableView(tr("Records"), self.model)
        self._configure_columns()
        self.setLayout(build_column(build_row((self.search_field, 1), self.subset_combo), (self.view, 1)))
        self.controller = ResultController(self, self._show_listing, on_error=self._show_error)
        self.controller.set_job_factory(self._create_job, self)
        self.controller.set_outputs(tuple, self.caption)  # disabling the table would take the focus while grading
        self.view.selectionModel().currentRowChanged.connect(self._on_current_row_changed)
        for signal in (self.search_field.textChanged, self.subset_combo.activated, project_part.changed):
            signal.connect(lambda *_: self._reload_records())
        self.view.horizontalHeader().sortIndicatorChanged.connect(lambda *_: self._reload_records())

    def _configure_columns(self) -> None:
        titles = ["#", tr("Grade"), tr("Screening order"), tr("Selected by"), tr("Year"), tr("Title")]
        self.model.set_shape(0, titles)
        header = self.view.horizontalHeader()
        header.setSectionResizeMode(len(titles) - 1, QHeaderView.ResizeMode.Stretch)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        sample_texts = ["00000", tr("Irrelevant"), "00000", tr("Random"), "0000"]
        for column_index, text in enumerate(sample_texts):
            text_width = max(map(self.fontMetrics().horizontalAdvance, (text, titles[column_index])))
            self.view.setColumnWidth(column_index, text_width + 2 * SPACING_LARGE)

    def set_category_option(self, category: int) -> None:
        """Make `category` available in the subset filter."""
        self._category = self._part.value.classifiers, category
        self._update_subset_options()

    def show_category(self, category: int) -> None:
        """Filter the list to the records of `category`, and select the first."""
        self.set_category_option(category)
        self.subset_combo.select_value(("category", category))
        self.search_field.clear()
        self.select_record(None)
        self._reload_records()

    def select_record(self, record_index: int | None) -> None:
        """Select `record_index`, which need not be in the filtered list, and emit `record_selected`."""
        self._selected_index = record_index
        self._sync_current_row()
        self.record_selected.emit(record_index)

    def move_selection(self, offset: int) -> None:
        """Move the selection by `offset` rows, if that row exists."""
        current_row = self.view.currentIndex().row()
        if current_row >= 0 and 0 <= current_row + offset < len(self.model.record_indices):
            self.select_record(int(self.model.record_indices[current_row + offset]))

    def _update_subset_options(self) -> None:
        retrieval = self._part.value
        subsets: dict[tuple[Subset, int], str] = {
            ("all", 0): tr("All records"),
            ("unjudged", 0): tr("Unjudged"),
            ("judged", 0): tr("Judged"),
            **({("relevant", 0): tr("Any relevant grade")} if len(retrieval.grades) > 2 else {}),
            **{
                ("grade", grade_index): format_excerpt(grade.name, 24)
                for grade_index, grade in enumerate(retrieval.grades)
            },
            ("skipped", 0): tr("Skipped"),
            ("noted", 0): tr("With a note or reason"),
            ("sample", 0): tr("In the random sample"),
            ("retrieved", 0): tr("Retrieved"),
            ("missed", 0): tr("Relevant, not retrieved"),
        }
        sources = retrieval.collection.sources
        if len(update_numbers := sorted({source.search.update_number for source in sources})) > 1:
            for number in update_numbers:
                name = format_update_name(number)
                subsets["update", number] = tr("New in {update}", update=name) if number else name
        for index, source in enumerate(sources if len(sources) > 1 else ()):
            subsets["source", index] = tr("From {file}", file=format_excerpt(source.name, 24))
        if self._category and self._category[0] == retrieval.classifiers:
            subsets["category", self._category[1]] = tr("Category {name}", name=format_cell_name(self._category[1]))
        self.subset_combo.set_options(subsets)

    def _reload_records(self) -> None:
        retrieval = self._part.value
        if (
            len(self.model.record_indices)
            and self.model.retrieval.collection.records is not retrieval.collection.records
        ):
            self._clear_listing()
        self.controller.recompute_results()

    def _create_job(self) -> Job[RecordListing]:
        retrieval = self._part.value
        self._update_subset_options()
        header = self.view.horizontalHeader()
        is_descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        subset, subset_index = self.subset_combo.value
        view = RecordListQuery(
            self.search_field.text(), subset, subset_index, _SORT_KEYS[header.sortIndicatorSection()], is_descending
        )
        return partial(_compute_listing, retrieval, view)

    def _show_error(self, error: InputError) -> None:
        self._clear_listing()
        self.caption.setText(str(error))

    def _clear_listing(self) -> None:
        self._show_listing((self._part.value, np.zeros(0, int), np.zeros(0, int)))

    def _show_listing(self, listing: RecordListing) -> None:
        self.model.retrieval, self.model.record_indices, self.model.reading_order = listing
        with QSignalBlocker(self.view.selectionModel()):
            self.model.set_shape(len(self.model.record_indices), self.model.headers)
        visible_count_text, total_count_text = (
            f"{len(self.model.record_indices):,}",
            f"{len(self.model.reading_order):,}",
        )
        self.caption.setText(tr("{shown} of {total} records", shown=visible_count_text, total=total_count_text))
        if self._selected_index is None and len(self.model.record_indices):
            self.select_record(int(self.model.record_indices[0]))
        self._sync_current_row()

    def _sync_current_row(self) -> None:
        rows = np.flatnonzero(self.model.record_indices == self._selected_index).tolist()
        self.view.setCurrentIndex(self.model.index(rows[0], 0) if rows else QModelIndex())

    def _on_current_row_changed(self, index: QModelIndex) -> None:
        if index.isValid() and self.model.record_indices[index.row()] != self._selected_index:
            self.select_record(int(self.model.record_indices[index.row()]))
