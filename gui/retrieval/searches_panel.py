"""The search log: a table of the imports, and a form for the selected one."""

from copy import replace

from PySide6.QtCore import QModelIndex, QSignalBlocker, Signal
from PySide6.QtWidgets import QTableView, QWidget

from core.common.messages import tr
from core.project.retrieval.review_editing import set_searches
from core.reporting.results import ResultTable
from core.reporting.retrieval.search_log import build_search_table
from core.retrieval.provenance import get_last_update_number
from core.retrieval.retrieval_project import RecordSource, RetrievalProject
from core.retrieval.searches import Search
from gui.state.document import ProjectPart
from gui.widgets.layout import SPACING_MEDIUM, build_button, build_column, build_row
from gui.widgets.pending_edits import commit_edits
from gui.widgets.result_view import ResultView
from gui.widgets.search_form import SearchForm

_VISIBLE_COLUMNS = (0, 3, 4, 5, 6)  # of the search log: source, date, round, records and file
_VISIBLE_ROW_COUNT = 8  # a fixed height keeps the form still when a notice appears


class SearchesPanel(QWidget):
    """Panel for recording the database, platform, date and strategy of each import."""

    action_requested = Signal(str)

    def __init__(self, project_part: ProjectPart[RetrievalProject]) -> None:
        super().__init__()
        self._part, self._source_index = project_part, 0
        self._sources: tuple[RecordSource, ...] | None = None
        self.view, self.form = ResultView(tr("Search log"), fit_height=False), SearchForm(self._set_search)
        self.view.setSortingEnabled(False)
        self.view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.view.elides_text = True
        self.view.setFixedHeight(self.view.compute_height(_VISIBLE_ROW_COUNT))
        update_button = build_button(
            tr("Import an update…"),
            lambda: self.action_requested.emit("import-update"),
            tr("Add the exports of a later search. Its new records get their own queue."),
        )
        export_button = build_button(
            tr("Export search log…"),
            lambda: self.action_requested.emit("export-search-log"),
            tr("Every search with its strategy, as the appendix that PRISMA-S asks for."),
        )
        button_row = build_row(update_button, None, export_button)
        self.setLayout(build_column(self.view, (self.form, 1), button_row, margin=SPACING_MEDIUM))
        self.view.selectionModel().currentRowChanged.connect(self._on_current_row_changed)
        project_part.changed.connect(self._show_sources)
        self._show_sources()

    def _show_sources(self) -> None:
        collection = self._part.value.collection
        if collection.sources is self._sources:
            return
        self._sources, table = collection.sources, build_search_table(collection)
        self._source_index = max(0, min(self._source_index, len(collection.sources) - 1))
        rows = [[row[index] for index in _VISIBLE_COLUMNS] for row in table.rows]
        with QSignalBlocker(self.view.selectionModel()):
            self.view.show_table(ResultTable(table.title, [table.headers[i] for i in _VISIBLE_COLUMNS], rows))
            self.view.selectRow(self._source_index)
        self._show_search(force=False)

    def _show_search(self, force: bool) -> None:
        collection = self._part.value.collection
        self.form.setEnabled(bool(collection.sources))
        source = collection.sources[self._source_index] if collection.sources else RecordSource("", 0)
        self.form.show_search(replace(source.search, kind=source.kind), get_last_update_number(collection), force)

    def _on_current_row_changed(self, index: QModelIndex) -> None:
        row_index = index.row()
        if index.isValid() and row_index != self._source_index:
            commit_edits(self.form)
            self._source_index = row_index
            self.view.selectRow(row_index)
            self._show_search(force=True)

    def _set_search(self, search: Search) -> None:
        self._part.apply_edit(tr("Search log"), lambda retrieval: set_searches(retrieval, {self._source_index: search}))
