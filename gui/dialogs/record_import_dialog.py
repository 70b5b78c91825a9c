"""Dialog that previews parsed record files and lets the user override the detected settings."""

from collections.abc import Sequence
from copy import replace
from functools import partial
from typing import Any, override

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QWidget

from core.common.messages import Notice, format_excerpt, tr
from core.io import file_io
from core.io.records import import_notes
from core.io.records.preview import RecordPreview, RecordRequest, preview_record_import
from core.io.records.record_import import RecordFile
from core.reporting.results import ResultTable
from core.retrieval.provenance import get_last_update_number
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.searches import Search
from gui.state.result_controller import ResultController
from gui.state.worker import make_single_result_job
from gui.widgets.controls import OptionComboBox
from gui.widgets.layout import (
    SPACING_LARGE,
    build_button_box,
    build_column,
    build_heading,
    build_labelled_form,
    build_row,
    build_text_pane,
)
from gui.widgets.notice_bar import NoticeBar
from gui.widgets.pending_edits import commit_edits
from gui.widgets.result_view import ResultView
from gui.widgets.search_form import SearchForm

_MAX_PREVIEW_RECORDS = 5
_MAX_VISIBLE_FILES = 4
_MAX_VISIBLE_WARNINGS = 2
_MAX_LISTED_NOTES = 2_000
_STRATEGY_LINE_COUNT = 3


def _build_sample_table(file: RecordFile) -> ResultTable:
    """Tabulate sample records of `file`, preferring non-ASCII titles because they reveal a wrong encoding."""
    record_indices = sorted(
        range(min(len(file.records), 2_000)), key=lambda record_index: file.records[record_index].title.isascii()
    )
    rows = [
        [str(record_index + 1), format_excerpt(record.title, 70), format_excerpt(record.abstract, 50), record.year]
        for record_index in sorted(record_indices[:_MAX_PREVIEW_RECORDS])
        for record in [file.records[record_index]]
    ]
    return ResultTable("", [tr("Record"), tr("Title"), tr("Abstract"), tr("Year")], rows)


class RecordImportDialog(QDialog):
    """Dialog for setting each record file's encoding, label column, text columns and search details before import."""

    def __init__(
        self,
        parent: QWidget,
        retrieval: RetrievalProject,
        requests: Sequence[RecordRequest],
        initial_preview: RecordPreview,
        searches: Sequence[Search],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Import records"))
        self._retrieval, self._requests = retrieval, list(requests)
        self._parsed_files = dict(enumerate(initial_preview.files))
        self.preview, self.searches, self._search_index = initial_preview, list(searches), -1
        self.search_form = SearchForm(self._set_search)
        self.search_form.strategy.setMaximumHeight(_STRATEGY_LINE_COUNT * self.fontMetrics().lineSpacing())

        self.files = ResultView(tr("Files"), fit_height=len(requests) <= _MAX_VISIBLE_FILES)
        self.files.setSelectionMode(ResultView.SelectionMode.SingleSelection)
        self.files.horizontalHeader().setSectionsClickable(False)  # no sorting, so a row index is a file index
        self.files.selectionModel().currentRowChanged.connect(self._on_current_row_changed)
        self.file = OptionComboBox(tr("File"), options=dict(enumerate(request.path.name for request in requests)))
        self.encoding = OptionComboBox(tr("Encoding"), tr("Change it if letters in the titles below look wrong."))
        self.label = OptionComboBox(tr("Judgements"), tr("The column that says which records are relevant."))
        self.columns = {"title": OptionComboBox(tr("Title")), "abstract": OptionComboBox(tr("Abstract"))}
        self.file.activated.connect(self._show_file)
        self.encoding.activated.connect(self._on_encoding_selected)
        self.label.activated.connect(lambda: self._reload_file(label_column=self.label.value))
        for combo_box in self.columns.values():
            combo_box.activated.connect(self._on_columns_selected)
        self.sample = ResultView(tr("Preview"))
        self.sample.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.warning_bar, self.error_bar = NoticeBar(), NoticeBar("mistake")
        self.notes_pane = build_text_pane(tr("Notes"))
        self.controller = ResultController(
            self, self._show_preview, error_bar=self.error_bar, on_error=lambda _: self.sample.show_table(None)
        )
        self.controller.set_outputs(RecordPreview, self.files, self.sample, self.warning_bar, self.notes_pane)
        self.finished.connect(self.controller.close_worker)
        self.review_check_box = QCheckBox()
        self.review_check_box.setChecked(bool(initial_preview.duplicate_pairs))
        buttons = build_button_box(self, tr("Cancel"))
        self.import_button = buttons.addButton(tr("Import"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.import_button.setDefault(True)
        buttons.accepted.connect(self.accept)

        file_form = build_labelled_form(self.file)
        file_form.setRowVisible(self.file, len(requests) > 1)
        settings = build_row(
            (build_labelled_form(self.encoding, self.label), 1), (build_labelled_form(*self.columns.values()), 1)
        )
        settings.setSpacing(SPACING_LARGE)
        layout_items = (
            self.files,
            build_heading(tr("Import log")),
            file_form,
            self.search_form,
            settings,
            self.sample,
            self.error_bar,
            self.warning_bar,
        )
        self.setLayout(
            build_column(
                *layout_items,
                (self.notes_pane, 1),
                build_row(self.review_check_box, None, buttons),
                margin=SPACING_LARGE,
            )
        )
        self.resize(900, 660)
        warning_indices = (
            index for index, file in self._parsed_files.items() if import_notes.collect_import_warnings([file])
        )
        self.file.select_value(next(warning_indices, 0))
        self._show_preview(initial_preview)

    def _show_preview(self, record_preview: RecordPreview) -> None:
        self.preview, self._parsed_files = record_preview, dict(enumerate(record_preview.files))
        self.import_button.setEnabled(True)
        self.files.show_table(record_preview.build_table())
        self.warning_bar.show_notices(
            [Notice("doubt", text) for text in record_preview.warnings[:_MAX_VISIBLE_WARNINGS]]
        )
        lines = [
            *record_preview.warnings[_MAX_VISIBLE_WARNINGS:],
            *import_notes.describe_label_sources(record_preview.files),
        ]
        if record_preview.errors:
            lines.append(tr("Records that were kept despite a problem: {count}.", count=len(record_preview.errors)))
            lines += record_preview.errors[:_MAX_LISTED_NOTES]
        if duplicates := record_preview.merge_result.duplicate_notes:
            lines += [tr("Duplicates merged: {count}.", count=len(duplicates)), *duplicates[:_MAX_LISTED_NOTES]]
        if record_preview.duplicate_pairs:
            lines.append(import_notes.describe_unmerged_pairs(record_preview.duplicate_pairs))
        self.notes_pane.setPlainText("\n".join(lines))
        pair_count = len(record_preview.duplicate_pairs) + len(duplicates)
        self.review_check_box.setText(tr("Then review the duplicates ({count})", count=f"{pair_count:,}"))
        self.review_check_box.setVisible(bool(pair_count))
        self._show_file()

    def _set_search(self, search: Search) -> None:
        self.searches[self._search_index] = search

    @override
    def accept(self) -> None:
        """Commit any typed text, and stay open if the date is invalid."""
        commit_edits(self.search_form)
        if not self.search_form.error_bar.notices:
            super().accept()

    def _on_current_row_changed(self, index: QModelIndex) -> None:
        if index.isValid() and index.row() != self.file.value:
            self.file.select_value(index.row())
            self._show_file()

    def _show_file(self) -> None:
        self.files.setCurrentIndex(self.files.model().index(self.file.value, 0))
        if self._search_index != self.file.value:
            commit_edits(self.search_form)
            self._search_index, last_number = self.file.value, get_last_update_number(self._retrieval.collection)
            self.search_form.show_search(self.searches[self._search_index], last_number, force=True)
        file, request = self.preview.files[self.file.value], self._requests[self.file.value]
        file_format, none_option = file.file_format, {"": tr("None")}
        encoding = file_format.encoding.removesuffix("-sig")
        self.encoding.set_options({encoding: encoding.upper()} | file_io.ENCODINGS if encoding else {"": "–"})
        self.encoding.select_value(encoding)
        self.encoding.setEnabled(bool(encoding))
        detected_source = file.judgements.tool or file.judgements.column if request.label_column is None else ""
        automatic_label = tr("Automatic: {name}", name=detected_source) if detected_source else tr("Automatic")
        self.label.set_options(
            {None: automatic_label} | {name: name for name in file_format.label_columns} | none_option
        )
        self.label.select_value(request.label_column)
        for field, combo_box in self.columns.items():
            combo_box.set_options(
                none_option | {name: name for name in file_format.columns}
                if file_format.columns
                else {"": file_format.name}
            )
            combo_box.select_value(file_format.roles.get(field, [""])[0])
            combo_box.setEnabled(bool(file_format.columns))
            combo_box.setToolTip("" if file_format.columns else tr("This format names its own fields."))
        self.sample.show_table(_build_sample_table(file))

    def _on_encoding_selected(self) -> None:
        options = self._requests[self.file.value].options
        read_options = replace(options.read_options, encoding=self.encoding.value)
        self._reload_file(options=replace(options, read_options=read_options))

    def _on_columns_selected(self) -> None:
        columns = {field: combo_box.value for field, combo_box in self.columns.items()}
        self._reload_file(options=replace(self._requests[self.file.value].options, columns=columns))

    def _reload_file(self, **field_updates: Any) -> None:
        index = self.file.value
        self._requests[index] = replace(self._requests[index], **field_updates)
        self._parsed_files.pop(index, None)
        self.import_button.setEnabled(False)
        self.controller.start_job(
            make_single_result_job(
                partial(preview_record_import, self._retrieval, list(self._requests), dict(self._parsed_files), True)
            )
        )
