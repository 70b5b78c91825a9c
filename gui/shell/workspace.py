"""Base window with the two analysis tabs over one document, as used by open, import and export actions."""

from collections.abc import Callable
from typing import Any, cast, get_args

from PySide6.QtCore import QSettings, Signal
from PySide6.QtWidgets import QMainWindow, QSplitter, QTabWidget

from core.common.messages import tr
from core.project.project import PartName, Project, describe_provenance, get_part, has_data, is_example_data
from gui.dialogs import prompts
from gui.psychometric.tab import PsychometricTab
from gui.state.document import Document
from gui.widgets.analysis_tab import AnalysisTab
from gui.widgets.layout import build_column, wrap_layout
from gui.widgets.pending_edits import commit_edits
lazy from gui.retrieval.tab import RetrievalTab

PART_NAMES: tuple[PartName, ...] = get_args(PartName)
_STATUS_TIMEOUT_MS = 10_000


class Workspace(QMainWindow):
    """Window that holds the document and builds each analysis tab lazily, to shorten start-up."""

    tab_built = Signal(object)
    tab_changed = Signal()

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.document = Document(project, self)
        self.document.replaced.connect(self._show_tab_with_data)
        self._built_tabs: dict[PartName, AnalysisTab[Any, Any]] = {}

    def build_tabs(self) -> None:
        """Create the tab widget with an empty container for each part, and select the last used tab."""
        self._built_tabs = {}
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName(tr("Analyses"))
        titles = {"study": tr("Psychometric function"), "search": tr("Retrieval decisions")}
        self._tab_layouts = {part_name: build_column() for part_name in PART_NAMES}
        for part_name, layout in self._tab_layouts.items():
            self.tabs.addTab(wrap_layout(layout), titles[part_name])
        self.show_tab("search" if QSettings().value("tab") == "search" else "study")
        self.tabs.currentChanged.connect(self.tab_changed)
        self.setCentralWidget(self.tabs)

    def close_tabs(self) -> None:
        """Stop the workers of the built tabs, and save the current tab and the splitter states."""
        settings = QSettings()
        settings.setValue("tab", self.current_part)
        for tab in self._built_tabs.values():
            tab.close_workers()
            for splitter in tab.findChildren(QSplitter):
                if any(splitter.sizes()):  # a splitter that was never shown has zero sizes
                    settings.setValue(f"splitters/{splitter.objectName()}", splitter.saveState())

    def get_tab(self, part_name: PartName) -> AnalysisTab[Any, Any]:
        """Return the analysis tab for `part_name`, building it on first use."""
        if part_name not in self._built_tabs:
            tab = self._built_tabs[part_name] = self._create_tab(part_name)
            for splitter in tab.findChildren(QSplitter):
                if splitter_state := QSettings().value(f"splitters/{splitter.objectName()}"):
                    splitter.restoreState(splitter_state)
            self._tab_layouts[part_name].addWidget(tab)
            self.statusBar().insertPermanentWidget(1, tab.progress_widget)
            tab.progress_widget.hide()
            self.tab_built.emit(tab)
        return self._built_tabs[part_name]

    def _create_tab(self, part_name: PartName) -> AnalysisTab[Any, Any]:
        if part_name == "study":
            return PsychometricTab(self.document)
        return RetrievalTab(self.document)

    @property
    def psychometric_tab(self) -> PsychometricTab:
        """The psychometric function tab."""
        return cast(PsychometricTab, self.get_tab("study"))

    @property
    def retrieval_tab(self) -> RetrievalTab:
        """The retrieval decisions tab."""
        return cast("RetrievalTab", self.get_tab("search"))

    @property
    def current_part(self) -> PartName:
        """Name of the project part whose tab is selected."""
        return PART_NAMES[self.tabs.currentIndex()]

    @property
    def current_tab(self) -> AnalysisTab[Any, Any]:
        """The selected analysis tab."""
        return self.get_tab(self.current_part)

    def show_tab(self, part_name: PartName) -> None:
        """Select the tab for `part_name`."""
        self.tabs.setCurrentIndex(PART_NAMES.index(part_name))

    def _show_tab_with_data(self) -> None:
        """Select the only tab that has data, preferring user data to example data."""
        parts_with_data = [part_name for part_name in PART_NAMES if has_data(self.document.project, part_name)]
        parts_with_user_data = [
            part_name for part_name in parts_with_data if not is_example_data(self.document.project, part_name)
        ]
        if len(parts_with_user_data or parts_with_data) == 1:
            self.show_tab((parts_with_user_data or parts_with_data)[0])

    @property
    def project_name(self) -> str:
        """Stem of the project's file name, or the translation of "Untitled"."""
        return self.document.path.stem if self.document.path else tr("Untitled")

    @property
    def description(self) -> str:
        """Description of the current project part."""
        return describe_provenance(self.document.project, self.current_part)

    def show_status_message(self, text: str) -> None:
        """Show `text` temporarily in the status bar."""
        self.statusBar().showMessage(text, _STATUS_TIMEOUT_MS)

    def commit_edits(self) -> None:
        """Commit pending text in all editors of both tabs."""
        commit_edits(self.tabs)

    def run_action(self, action: Callable[[], object]) -> None:
        """Commit pending edits and call `action`, showing any InputError in a message box."""
        self.commit_edits()
        with prompts.report_input_errors(self):
            action()

    def run_undo_or_redo(self, undo_or_redo: Callable[[], None]) -> None:
        """Call `undo_or_redo`, and select the affected tab if exactly one part changed."""
        previous_project = self.document.project
        undo_or_redo()
        changed_parts = [
            part_name
            for part_name in PART_NAMES
            if get_part(previous_project, part_name) is not get_part(self.document.project, part_name)
        ]
        if len(changed_parts) == 1:
            self.show_tab(changed_parts[0])
