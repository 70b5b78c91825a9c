"""Base class of the analysis tabs, which recompute their results after every edit."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from core.analysis.psychometric.context import StudyContext
from core.analysis.retrieval.context import RetrievalContext
from core.common.messages import CommandFix, EditFix, Notice, tr
from core.project.project import PartName
from gui.state.document import Document, ProjectPart
from gui.state.result_controller import ResultController
from gui.state.worker import Job
from gui.widgets.controls import ControlBinder
from gui.widgets.layout import build_button, build_row, wrap_layout
from gui.widgets.notice_bar import NoticeBar
from gui.widgets.page_tabs import PageTabWidget


class AnalysisTab[T, Stage](QWidget):
    """Base analysis tab. Subclasses implement `create_job` and `show_stage`, and set the controller's outputs."""

    action_requested = Signal(str)
    """Emitted with the name of a menu action for the window to trigger."""

    def __init__(self, document: Document, name: PartName) -> None:
        super().__init__()
        self.part: ProjectPart[T] = ProjectPart(document, name, self)
        self.binder = ControlBinder(self.part)
        self.notice_bar, self.error_bar = NoticeBar(), NoticeBar("mistake")
        self.controller: ResultController[Stage] = ResultController(self, self.show_stage, error_bar=self.error_bar)
        self.commands: dict[str, Callable[[], object]] = {"resume": self.controller.recompute_results}
        self.pages = PageTabWidget()
        self.pages.setAccessibleName(tr("Results"))
        progress_bar = QProgressBar(textVisible=False)
        progress_bar.setMaximumSize(160, 12)
        progress_bar.setAccessibleName(tr("Progress"))
        self.progress_widget = wrap_layout(build_row(progress_bar, build_button(tr("Cancel"), self.cancel_computation)))
        self.controller.set_progress_bar(progress_bar, self.progress_widget)
        self.part.error_reported.connect(self.error_bar.show_text)
        self.notice_bar.fix_requested.connect(self._apply_fix)

    def start_analysis(self, view: QWidget | None = None) -> None:
        """Start recomputing on every edit, only while `view` is visible if given. Call once the widgets are built."""
        self.controller.set_job_factory(self.create_job, view)
        self.part.changed.connect(self.controller.recompute_results)
        self.controller.recompute_results()

    def close_workers(self) -> None:
        """Stop all background jobs of the tab before it is deleted."""
        self.part.blockSignals(True)
        for controller in self.findChildren(ResultController):
            controller.close_worker()
        self.progress_widget.deleteLater()

    def create_job(self) -> Job[Stage]:
        """Return the job that computes this tab's result stages."""
        raise NotImplementedError

    def show_stage(self, stage: Stage) -> None:
        """Display one result `stage` yielded by the job."""
        raise NotImplementedError

    def create_context(self) -> StudyContext | RetrievalContext:
        """Return the context from which exports are computed."""
        raise NotImplementedError

    def cancel_computation(self) -> None:
        """Cancel the running job and show a notice with a Resume button."""
        self.controller.cancel_job()
        self.notice_bar.show_notices(
            [Notice("stopped", tr("Stopped. Faded results are out of date."), tr("Resume"), CommandFix("resume"))]
        )

    def _apply_fix(self, notice: Notice[T]) -> None:
        if isinstance(notice.fix, EditFix):
            self.part.apply_edit(notice.action, notice.fix.transform)
        elif notice.fix and notice.fix.name in self.commands:
            self.commands[notice.fix.name]()
        elif notice.fix:
            self.action_requested.emit(notice.fix.name)

    def show_page(self, name: str) -> None:
        """Switch to the page whose object name is `name`."""
        self.pages.setCurrentWidget(self.get_page(name))

    def get_page(self, name: str) -> QWidget:
        """Return the page whose object name is `name`."""
        pages = (self.pages.widget(index) for index in range(self.pages.count()))
        return {page.objectName(): page for page in pages if page}[name]
