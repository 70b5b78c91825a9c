"""The main window: the workspace, with its menus, files and appearance."""

from functools import partial
from pathlib import Path
from typing import Any, override

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication, QSizePolicy, QTabWidget

from core.common.messages import tr
from core.project.project import EXAMPLE_DESCRIPTION
from gui.dialogs import prompts
from gui.plots.figure_view import FigureView
from gui.shell.actions import build_menu_definitions, create_export_actions
from gui.shell.menus import Menus
from gui.shell.project_files import ProjectFiles, load_example
from gui.shell.recovery import RecoveryManager
from gui.shell.toolbar import Toolbar
from gui.shell.workflow_bar import WorkflowBar, WorkflowStep
from gui.shell.workspace import Workspace
from gui.state.worker import is_waiting
from gui.widgets import appearance
from gui.widgets.analysis_tab import AnalysisTab
from gui.widgets.layout import build_label

_RETRY_DELAY_MS = 100


class MainWindow(Workspace):
    """Workspace with menus, a toolbar, a status bar, file handling and crash recovery."""

    def __init__(self) -> None:
        super().__init__(load_example("textbook"))
        self.recovery = RecoveryManager(self.document)
        self.project_files = ProjectFiles(self, self.recovery)
        self._description_label = build_label(is_muted=True)
        self._description_label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.statusBar().addWidget(self._description_label, 1)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(4, 0, 8, 0)
        self.setAcceptDrops(True)
        self._is_closed = False
        self.tab_built.connect(self._connect_tab)
        self._build_widgets()
        self.resize(1280, 720)
        if geometry := QSettings().value("geometry"):
            self.restoreGeometry(geometry)
        self.recovery.failed.connect(self.statusBar().showMessage)
        for signal in (self.tab_changed, self.document.changed, self.document.undo_stack.indexChanged):
            signal.connect(self._update_window_state)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.rebuild_widgets)

    def _build_widgets(self) -> None:
        appearance.apply_settings()
        self.setStyleSheet(appearance.build_style_sheet())
        self.build_tabs()
        self.menus = Menus(self, build_menu_definitions(self, self.project_files, self.set_appearance_setting))
        self.toolbar, self.workflow_bar = Toolbar(self, self.menus), WorkflowBar()
        self.addToolBar(self.toolbar)
        self.statusBar().addPermanentWidget(self.workflow_bar)
        self.workflow_bar.step_selected.connect(self._run_workflow_step)
        self._update_window_state()

    def _connect_tab(self, tab: AnalysisTab[Any, Any]) -> None:
        tab.action_requested.connect(lambda name: self.menus.actions[name].trigger())
        tab.pages.currentChanged.connect(self._update_window_state)
        for view in tab.findChildren(FigureView):
            view.export_requested.connect(
                lambda figure_kind: self.run_action(lambda: create_export_actions(self).open_figure_editor(figure_kind))
            )
            view.copy_requested.connect(
                lambda figure_kind: self.run_action(lambda: create_export_actions(self).copy_figure(figure_kind))
            )

    def _update_window_state(self) -> None:
        if self._is_closed:
            return
        page = self.current_tab.pages.currentWidget()
        self.workflow_bar.show_steps(self.document.project, self.current_part, page.objectName())
        is_example = self.document.project.description == EXAMPLE_DESCRIPTION and not self.document.path
        name = tr("Example") if is_example else self.project_name
        self.setWindowTitle(name.replace("[*]", "[*][*]") + "[*] — Kakushin")
        self.setWindowModified(self.document.is_modified)
        self._description_label.setText(self.description[:100])
        self.menus.update_actions()
        self.toolbar.update_buttons()

    def _run_workflow_step(self, step: WorkflowStep) -> None:
        if step.page:
            self.current_tab.show_page(step.page)
        else:
            self.menus.actions[step.action].trigger()

    def set_appearance_setting(self, setting: str, value: str) -> None:
        """Store `value` for `setting` ("language" or "theme") and schedule a rebuild of the widgets."""
        QSettings().setValue(setting, value)
        QTimer.singleShot(0, self, self.rebuild_widgets)  # the menu that asked for this is about to be replaced

    def rebuild_widgets(self) -> None:
        """Recreate all widgets in the current language and theme."""
        if self._is_closed:
            return
        # Code blocked on a dialog, menu or worker still references the current widgets.
        if is_waiting() or QApplication.activeModalWidget() or QApplication.activePopupWidget():
            QTimer.singleShot(_RETRY_DELAY_MS, self, self.rebuild_widgets)
            return
        self.commit_edits()
        page_indices = [tab_widget.currentIndex() for tab_widget in self.current_tab.findChildren(QTabWidget)]
        self._save_state_and_close_tabs()
        self.menus.remove_menus()
        self.removeToolBar(self.toolbar)
        self.statusBar().removeWidget(self.workflow_bar)
        self.toolbar.deleteLater()
        self.workflow_bar.deleteLater()
        self._build_widgets()
        for tab_widget, page_index in zip(self.current_tab.findChildren(QTabWidget), page_indices, strict=True):
            tab_widget.setCurrentIndex(page_index)

    def _save_state_and_close_tabs(self) -> None:
        QSettings().setValue("geometry", self.saveGeometry())
        self.close_tabs()

    @override
    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._is_closed)
        if not self._is_closed:
            with prompts.report_input_errors(self):
                self.project_files.prompt_to_save()
                self._is_closed = True
                self._save_state_and_close_tabs()
                self.recovery.stop_and_discard()
                event.accept()

    @override
    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    @override
    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        # A dialog opened during the drop event would block the source application.
        QTimer.singleShot(0, self, lambda: self.run_action(partial(self.project_files.open_paths, paths)))
