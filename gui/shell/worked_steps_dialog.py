"""Dialog that shows the textbook's calculation steps with the user's data."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QTextBrowser

from core.common.messages import tr
from core.common.progress import ProgressCallback
from core.reporting.psychometric.curve import calculation_steps as curve_working
from core.reporting.results import CalculationStep
from core.reporting.retrieval import worked_steps as table_working
from gui.shell.typesetting import render_html, render_plain_text
from gui.shell.workspace import Workspace
from gui.state.worker import run_modal_task
from gui.widgets.layout import SPACING_LARGE, build_button, build_button_box, build_column


class WorkedStepsDialog(QDialog):
    """Dialog that displays worked calculation steps as copyable rich text."""

    def __init__(self, window: Workspace, steps: Sequence[CalculationStep]) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Worked calculation"))
        self._steps = steps
        self.text_browser = QTextBrowser()
        self.text_browser.setAccessibleName(self.windowTitle())
        self.text_browser.document().setDocumentMargin(2 * SPACING_LARGE)
        self.text_browser.setHtml(render_html(steps))
        buttons = build_button_box(self, tr("Close"))
        buttons.addButton(build_button(tr("Copy"), self._copy_steps), QDialogButtonBox.ButtonRole.ActionRole)
        self.setLayout(build_column(self.text_browser, buttons, margin=SPACING_LARGE))
        self.resize(880, 640)

    def _copy_steps(self) -> None:
        mime_data = QMimeData()
        mime_data.setText(render_plain_text(self._steps))
        mime_data.setHtml(self.text_browser.toHtml())
        QApplication.clipboard().setMimeData(mime_data)


def show_worked_steps(window: Workspace) -> None:
    """Compute the worked steps for the current tab and show them in a modal dialog."""
    project = window.document.project
    task: Callable[[ProgressCallback], list[CalculationStep]] = partial(
        table_working.build_worked_steps, project.retrieval
    )
    if window.current_part == "study":
        task = partial(curve_working.build_calculation_steps, project.study, window.psychometric_tab.selection.index)
    dialog = WorkedStepsDialog(window, run_modal_task(window, tr("Fitting…"), task))
    dialog.exec()
    dialog.deleteLater()
