"""Application start-up, exception reporting and shutdown."""

import gc
import signal
import sys
from pathlib import Path
from types import TracebackType
from typing import override

from PySide6.QtCore import QEvent, QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from core.common import error_log
from core.common.messages import tr
from gui.dialogs.prompts import build_message_box
from gui.shell import display_check
from gui.shell.window import MainWindow
from resources import RESOURCES_DIRECTORY


def configure_application(application: QApplication) -> None:
    """Set the application's name, icon, style, settings format, thread switching and garbage collection."""
    application.setOrganizationName("Kakushin")
    application.setApplicationName("Kakushin")
    application.setWindowIcon(QIcon(str(RESOURCES_DIRECTORY / "icon.svg")))
    application.setStyle("Fusion")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    # Painting calls into Python hundreds of times, and each call waits this long for the GIL.
    sys.setswitchinterval(1e-4)
    _install_gui_thread_collector(application)


def _install_gui_thread_collector(application: QApplication) -> None:
    """Run garbage collection only on the GUI thread, because freeing a widget on a worker thread hangs Qt."""

    def collect_garbage() -> None:
        due_generations = [
            generation for generation in range(3) if gc.get_count()[generation] > gc.get_threshold()[generation]
        ]
        if due_generations:
            gc.collect(max(due_generations))

    gc.disable()
    gc.set_threshold(700, 2, 30)  # frequent small collections cause no perceptible pause
    timer = QTimer(application, interval=100)
    timer.timeout.connect(collect_garbage)
    timer.start()


def report_exception(
    exception_type: type[BaseException], error: BaseException, traceback: TracebackType | None
) -> None:
    """Log an unhandled `error` and show it in a message box. Installed as `sys.excepthook`."""
    details = error_log.log_exception(error)
    if any(widget.objectName() == "exception" and widget.isVisible() for widget in QApplication.topLevelWidgets()):
        return  # a paint error would otherwise open message boxes indefinitely
    text = tr("Something went wrong inside Kakushin. Your project is still open, and you can save it.")
    text += "\n\n" + tr("The details were written to {path}", path=error_log.get_log_path())
    box = build_message_box(QApplication.activeWindow(), QMessageBox.Icon.Critical, text, details)
    box.setObjectName("exception")
    box.addButton(QMessageBox.StandardButton.Close)
    copy_button = box.addButton(tr("Copy details"), QMessageBox.ButtonRole.ActionRole)
    box.exec()
    if box.clickedButton() is copy_button:
        QApplication.clipboard().setText(details)


class _Application(QApplication):
    file_requested = Signal(object)

    @override
    def event(self, event: QEvent) -> bool:
        """Emit `file_requested` for a QFileOpenEvent, which macOS sends instead of a command-line argument."""
        if isinstance(event, QFileOpenEvent):
            self.file_requested.emit(Path(event.file()))
        return super().event(event)


def run_application(paths: list[Path]) -> int:
    """Open the main window with `paths`, run the event loop and return the exit code."""
    gc.disable()
    with display_check.report_fatal_qt_errors():
        application = _Application(sys.argv[:1])
    configure_application(application)
    sys.excepthook = report_exception
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = MainWindow()
    window.show()
    gc.freeze()  # later collections then skip the libraries' objects, and are too short to notice
    QTimer.singleShot(0, window, lambda: window.project_files.open_at_startup(paths))

    def open_file(path: Path) -> None:
        window.run_action(lambda: window.project_files.open_paths([path]))

    application.file_requested.connect(open_file, Qt.ConnectionType.QueuedConnection)
    exit_code = application.exec()
    # Plot items that outlive the application crash the interpreter at shutdown.
    window.deleteLater()
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return exit_code
