"""Start the main window with a temporary profile and time actions in it."""

import gc
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, QSettings, QTimer
from PySide6.QtWidgets import QApplication

from gui.shell import recovery
from gui.shell.application import configure_application
from gui.state.worker import Worker
from tests.gui import driver


def set_profile_directory(profile_directory):
    """Redirect QSettings and recovery files to `profile_directory`."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(profile_directory))
    recovery.get_recovery_directory = lambda: Path(profile_directory) / "recovery"


def start_window():
    """Create the QApplication and return an English main window with a temporary profile."""
    profile_directory = tempfile.TemporaryDirectory()
    set_profile_directory(profile_directory.name)
    configure_application(QApplication([]))
    QSettings().setValue("language", "en")
    window = driver.open_window()
    window.profile = profile_directory
    gc.freeze()
    return window


class ActionTimer(QObject):
    """Time an action in a real event loop, until `view` repaints or, without `view`, all workers are idle."""

    def __init__(self, window, view=None):
        super().__init__()
        self._window, self._view = window, view
        self._poll_timer = QTimer(self, interval=2)
        self._poll_timer.timeout.connect(self._on_poll)
        if view:
            view.canvas.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and self._poll_timer.isActive() and self._view.figure is not self._figure:
            self._figure = self._view.figure
            # Deferred until the whole window has been repainted.
            QTimer.singleShot(0, self, lambda: self._paint_times.append(time.perf_counter()))
        return False

    def _on_poll(self):
        current_time = time.perf_counter()
        self._max_stall, self._last_poll_time = max(self._max_stall, current_time - self._last_poll_time), current_time
        if self._is_action_finished and not any(worker.is_busy for worker in self._workers):
            self._idle_start_time = self._idle_start_time or current_time
            if current_time - self._idle_start_time > 0.02:
                self._loop.quit()
        else:
            self._idle_start_time = None

    def __call__(self, action):
        """Run `action`; return the elapsed seconds and the longest event loop stall in seconds."""
        self._figure, self._paint_times = self._view and self._view.figure, []
        self._loop, self._is_action_finished = QEventLoop(), False
        self._idle_start_time, self._max_stall, errors = None, 0.0, []

        def run_action():
            try:
                action()
            except Exception as error:
                errors.append(error)
            self._workers = self._window.tabs.findChildren(Worker)
            self._is_action_finished = True

        start = self._last_poll_time = time.perf_counter()
        self._poll_timer.start()
        QTimer.singleShot(0, self, run_action)
        self._loop.exec()
        self._poll_timer.stop()
        if errors:
            raise errors[0]
        return (self._paint_times[0] if self._view else self._idle_start_time) - start, self._max_stall
