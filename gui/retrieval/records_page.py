"""The Records page: the record list, the judging panel and the search log."""

from functools import partial
from typing import override

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTabWidget

from core.common.messages import InputError, tr
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.text.expression import Expression
from core.retrieval.text.highlights import find_term_spans
from core.retrieval.text.parser import parse_term
from gui.retrieval.judging_panel import JudgingPanel
from gui.retrieval.record_list import RecordList
from gui.retrieval.record_page import RecordPage
from gui.retrieval.searches_panel import SearchesPanel
from gui.state.document import ProjectPart
from gui.widgets.layout import SPACING_MEDIUM, build_button, build_column, build_row, build_splitter, wrap_layout


def _find_term_spans(terms: tuple[str, ...], text: str) -> list[tuple[int, int, bool]]:
    expressions: list[Expression] = []
    for term in terms:
        try:
            expressions.append(parse_term(term))
        except InputError:
            continue  # the classifier list reports this error
    return [(start, end, True) for start, end in find_term_spans(text, expressions)]


class RecordsPage(RecordPage):
    """Page for browsing and grading any record."""

    def __init__(self, project_part: ProjectPart[RetrievalProject]) -> None:
        super().__init__()
        self._part, self._records = project_part, project_part.value.collection.records
        self.record_list = RecordList(project_part)
        self.judging_panel = JudgingPanel(project_part, tr("Next"), tr("The next record of the list (→)."))
        self.searches_panel = SearchesPanel(project_part)
        self.searches_panel.action_requested.connect(self.action_requested)
        self.detail_tabs = QTabWidget(documentMode=True)
        self.detail_tabs.setAccessibleName(tr("Record"))
        self.detail_tabs.addTab(wrap_layout(build_column(self.judging_panel, margin=SPACING_MEDIUM)), tr("Record"))
        self.detail_tabs.addTab(self.searches_panel, tr("Searches"))
        export_buttons = [
            build_button(text, partial(self.action_requested.emit, action))
            for action, text in (
                ("export-records", tr("Export retrieved…")),
                ("export-judgements", tr("Export judgements…")),
            )
        ]
        list_pane = wrap_layout(
            build_column((self.record_list, 1), build_row((self.record_list.caption, 1), *export_buttons))
        )
        main_splitter = build_splitter(
            "records", Qt.Orientation.Horizontal, (list_pane, 680, 1), (self.detail_tabs, 580, 1)
        )
        self.setLayout(build_column(main_splitter, margin=SPACING_MEDIUM))
        self.record_list.record_selected.connect(self._show_record)
        self.record_list.view.activated.connect(lambda: self.detail_tabs.setCurrentIndex(0))
        self.judging_panel.record_judged.connect(lambda: self.record_list.move_selection(1))
        self.judging_panel.next_requested.connect(partial(self.record_list.move_selection, 1))
        self.judging_panel.previous_requested.connect(partial(self.record_list.move_selection, -1))
        project_part.changed.connect(self._on_retrieval_changed)
        self._show_record(None)

    def open_record(self, record_index: int) -> None:
        """Select record `record_index` and focus the judging panel."""
        self.detail_tabs.setCurrentIndex(0)
        self.record_list.select_record(record_index)
        self.judging_panel.setFocus()

    def _show_record(self, record_index: int | None) -> None:
        self.judging_panel.commit_annotations()
        if record_index is None:
            self.judging_panel.show_message(tr("Choose a record from the list to read and grade it."))
        else:
            self.judging_panel.show_record(
                record_index, "picked", partial(_find_term_spans, self._part.value.collection.term_texts)
            )

    def _on_retrieval_changed(self) -> None:
        if self._part.value.collection.records is not self._records:
            self._records = self._part.value.collection.records
            self.judging_panel.show_message("")
            self.record_list.select_record(None)
        if self.isVisible():
            self.judging_panel.update_controls()

    @override
    def showEvent(self, event: object) -> None:
        self._show_record(self.judging_panel.record_index)

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (
            self.judging_panel.isVisible()
            and self.record_list.view.hasFocus()
            and self.judging_panel.handle_shortcut(event)
        ):
            super().keyPressEvent(event)
