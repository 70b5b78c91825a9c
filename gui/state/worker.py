"""Run `core` computations off the GUI thread. Jobs receive data, never widgets."""

import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from core.common.messages import tr
from core.common.progress import Cancelled, ProgressCallback
from gui.widgets.layout import build_button_box, build_column, build_label

type Job[Result] = Callable[[ProgressCallback], Iterable[Result]]
_PROGRESS_INTERVAL_SECONDS = 0.1  # more frequent reports would only keep the GUI thread busy
_PAINT_SLICE_COUNT, _SLICE_SECONDS = 6, 0.01  # a few frames in all, and cancelled within one slice
_DIALOG_DELAY_MS = 300  # a progress dialog for a shorter wait would only flicker
_awaited_workers: list[Worker] = []


class Worker(QObject):
    """Run one job at a time in a background thread. A new job cancels the previous one and drops its results."""

    result = Signal(object)
    failed = Signal(object)
    progressed = Signal(float)
    finished = Signal()
    _message_received = Signal(object, str, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._executor = ThreadPoolExecutor(1, "kakushin")
        self._cancel_event: threading.Event | None = None
        self._is_closed = False
        self._message_received.connect(self._dispatch_message, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        """Whether a job is running and has not been cancelled."""
        return self._cancel_event is not None

    def start_job(self, job: Job[object]) -> None:
        """Cancel any running job and start `job`. Each value that it yields is emitted through `result`."""
        self.cancel_job()
        if self._is_closed:  # a field that loses focus as its dialog closes still emits its edit
            return
        self._cancel_event = threading.Event()
        self._executor.submit(_run_job, job, self._cancel_event, self._message_received.emit)

    def cancel_job(self) -> None:
        """Request cancellation of the running job and ignore its further results."""
        if self._cancel_event:
            self._cancel_event.set()
        self._cancel_event = None

    def close_executor(self) -> None:
        """Cancel the running job, wait for the thread to exit and reject further jobs."""
        self.cancel_job()
        self._is_closed = True
        self._executor.shutdown(cancel_futures=True)

    def _dispatch_message(self, cancel_event: threading.Event, signal_name: str, value: object) -> None:
        if cancel_event is not self._cancel_event:
            return
        if signal_name in ("result", "progressed"):
            getattr(self, signal_name).emit(value)
            return
        self._cancel_event = None
        if signal_name == "failed":
            self.failed.emit(value)
        self.finished.emit()


def _run_job(
    job: Job[object], cancel_event: threading.Event, send_message: Callable[[object, str, object], None]
) -> None:
    last_report_time = time.monotonic()

    def report_progress(fraction: float) -> None:
        nonlocal last_report_time
        if cancel_event.is_set():
            raise Cancelled
        if time.monotonic() - last_report_time > _PROGRESS_INTERVAL_SECONDS:
            last_report_time = time.monotonic()
            send_message(cancel_event, "progressed", fraction)

    try:
        report_progress(0)
        for value in job(report_progress):
            send_message(cancel_event, "result", value)
            if cancel_event.is_set():
                return
    except Cancelled:
        return
    except Exception as error:
        send_message(cancel_event, "failed", error)
    else:
        send_message(cancel_event, "finished", None)


def wait_for_repaint(progress: ProgressCallback) -> None:
    """Pause a job so that the GUI thread can paint its last result without contending for the GIL."""
    for _ in range(_PAINT_SLICE_COUNT):
        time.sleep(_SLICE_SECONDS)
        progress(0)


def make_single_result_job[Result](task: Callable[[ProgressCallback], Result]) -> Job[Result]:
    """Wrap `task` in a job that yields its return value."""
    return partial(_yield_result, task)


def _yield_result[Result](task: Callable[[ProgressCallback], Result], progress: ProgressCallback) -> Iterable[Result]:
    yield task(progress)


def is_waiting() -> bool:
    """Return whether a call to `wait_until_idle` is in progress."""
    return bool(_awaited_workers)


def wait_until_idle(parent: QWidget, label: str, worker: Worker) -> None:
    """Run the event loop, blocking user input, until `worker` finishes or the user cancels the wait."""
    dialog, event_loop = QDialog(parent), QEventLoop()
    _awaited_workers.append(worker)
    worker.finished.connect(event_loop.quit)
    QTimer.singleShot(_DIALOG_DELAY_MS, event_loop, event_loop.quit)
    event_loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    if worker.is_busy:
        dialog.setWindowTitle("Kakushin")
        dialog.setObjectName("progress")
        progress_bar = QProgressBar(textVisible=False)
        progress_bar.setMinimumWidth(320)
        dialog.setLayout(
            build_column(build_label(label), progress_bar, build_button_box(dialog, tr("Cancel")), margin=16)
        )
        progress_connection = worker.progressed.connect(lambda fraction: progress_bar.setValue(round(100 * fraction)))
        worker.finished.connect(dialog.accept)
        dialog.exec()
        QObject.disconnect(progress_connection)
    _awaited_workers.remove(worker)
    dialog.deleteLater()


def run_modal_task[T](parent: QWidget, label: str, task: Callable[[ProgressCallback], T]) -> T:
    """Run `task` in a worker while `parent` is blocked, and return its result.

    Re-raises any exception from `task`. Raises `Cancelled` if the user cancels.
    """
    worker = Worker(parent)
    results: list[T] = []
    errors: list[Exception] = []
    worker.result.connect(results.append)
    worker.failed.connect(errors.append)
    worker.start_job(make_single_result_job(task))
    wait_until_idle(parent, label, worker)
    worker.close_executor()
    worker.deleteLater()
    if errors:
        raise errors[0]
    if not results:
        raise Cancelled
    return results[0]
