"""The controller through which every view obtains results from a background thread."""

from collections.abc import Callable
from typing import override

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from core.common.messages import InputError
from gui.state.worker import Job, Worker
from gui.widgets.notice_bar import NoticeBar

_STALE_DELAY_MS = 250  # delay before stale results are disabled, so that fast jobs cause no flicker

type Output = QWidget | Callable[[bool], object]
"""A widget to disable while its result is stale, or a function to call with `is_stale`."""


class ResultController[Result](QObject):
    """Compute a view's results in the background, and manage their visibility, cancellation, staleness and errors.

    A job yields one result for each stage, and a stage is identified by its result's type. A new job cancels the
    previous one, whose remaining results and errors are dropped.
    """

    progressed = Signal(float)
    finished = Signal()
    """Emitted when a job completes or fails, but not when it is cancelled."""

    def __init__(
        self,
        parent: QObject,
        show_result: Callable[[Result], object],
        *,
        error_bar: NoticeBar | None = None,
        on_error: Callable[[InputError], object] | None = None,
        stale_delay_ms: int = _STALE_DELAY_MS,
    ) -> None:
        """Create a controller that passes each result to `show_result`.

        An InputError from a job is passed to `on_error`, and shown in `error_bar` until the input changes. Any other
        exception is re-raised on the GUI thread. Outputs are disabled once their result is `stale_delay_ms` late.
        """
        super().__init__(parent)
        self._show_result, self._error_bar, self._on_error = show_result, error_bar, on_error
        self._outputs: dict[type[Result], tuple[Output, ...]] = {}
        self._pending_stages: set[type[Result]] = set()
        self._create_job: Callable[[], Job[Result]] | None = None
        self._view: QWidget | None = None
        self._is_deferred = False
        self._progress_bar: QProgressBar | None = None
        self._progress_widget: QWidget | None = None
        self._stale_timer = QTimer(self, singleShot=True, interval=stale_delay_ms)
        self._stale_timer.timeout.connect(self._mark_pending_stale)
        self.worker = Worker(self)
        self.worker.result.connect(self._on_result)
        self.worker.failed.connect(self._on_failed)
        self.worker.progressed.connect(self.progressed)
        self.worker.finished.connect(self._mark_pending_stale)
        self.worker.finished.connect(self.finished)

    @property
    def is_busy(self) -> bool:
        """Whether a job is running and has not been cancelled."""
        return self.worker.is_busy

    def set_job_factory(self, create_job: Callable[[], Job[Result]], view: QWidget | None = None) -> None:
        """Set the source of jobs for `recompute_results`. With a `view`, jobs run only while it is visible."""
        self._create_job, self._view, self._is_deferred = create_job, view, True
        if view:
            view.installEventFilter(self)

    def set_outputs(self, stage: type[Result], *outputs: Output) -> None:
        """Set the `outputs` that display results of type `stage`."""
        self._outputs[stage] = outputs

    def set_progress_bar(self, progress_bar: QProgressBar, container: QWidget | None = None) -> None:
        """Report progress in `progress_bar`, and show it (or its `container`) only during a slow job."""
        self._progress_bar, self._progress_widget = progress_bar, container or progress_bar
        self._progress_widget.hide()
        self.progressed.connect(lambda fraction: progress_bar.setValue(round(100 * fraction)))

    def recompute_results(self) -> None:
        """Invalidate the results and start a job for the current input, or defer it until the view is shown."""
        assert self._create_job, "set_job_factory must be called first"
        self._is_deferred = self._view is not None and not self._view.isVisible()
        if self._is_deferred:
            self._invalidate_results()
            self.cancel_job()
        else:
            self.start_job(self._create_job())

    def start_job(self, job: Job[Result]) -> None:
        """Invalidate the results and replace any running job with `job`."""
        self._invalidate_results()
        self.worker.start_job(job)
        if self._stale_timer.interval():
            self._stale_timer.start()
        else:
            self._mark_pending_stale()
        if self._progress_bar:
            self._progress_bar.reset()

    def cancel_job(self) -> None:
        """Cancel the running job, and mark the stages that it has not delivered as stale."""
        self.worker.cancel_job()
        self._mark_pending_stale()

    def close_worker(self) -> None:
        """Cancel the running job, wait for its thread to exit and reject further jobs."""
        if self._view:
            self._view.removeEventFilter(self)
        self._stale_timer.stop()
        self._progress_bar = self._progress_widget = None
        self.worker.close_executor()

    def mark_current(self, stage: type[Result]) -> None:
        """Enable the outputs of `stage`, which now match the input."""
        self._pending_stages.discard(stage)
        self._set_stale(stage, False)

    @override
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and self._is_deferred:
            self.recompute_results()
        elif event.type() == QEvent.Type.Hide and self.is_busy and not event.spontaneous():  # minimising is spontaneous
            self._is_deferred = True
            self.cancel_job()
        return False

    def _invalidate_results(self) -> None:
        self._pending_stages = set(self._outputs)
        if self._error_bar:
            self._error_bar.show_text("")

    def _set_stale(self, stage: type[Result], is_stale: bool) -> None:
        for output in self._outputs.get(stage, ()):
            if isinstance(output, QWidget):
                output.setEnabled(not is_stale)
            else:
                output(is_stale)

    def _mark_pending_stale(self) -> None:
        self._stale_timer.stop()
        if self._progress_widget:
            self._progress_widget.setVisible(self.is_busy)
        for stage in tuple(self._pending_stages):
            self._set_stale(stage, True)

    def _on_result(self, result: Result) -> None:
        self.mark_current(type(result))
        self._show_result(result)

    def _on_failed(self, error: Exception) -> None:
        if not isinstance(error, InputError) or not (self._error_bar or self._on_error):
            raise error
        if self._error_bar:
            self._error_bar.show_text(str(error))
        if self._on_error:
            self._on_error(error)
