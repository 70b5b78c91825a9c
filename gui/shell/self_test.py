"""`kakushin --self-test`: verify an installation without modifying the user's settings or data."""

import importlib
import pkgutil
import sys
import tempfile
import time

from PySide6.QtCore import QEvent, QSettings, QStandardPaths
from PySide6.QtWidgets import QApplication

import core
import gui
from core.common import error_log
from core.common.messages import tr
from gui.shell import display_check
from gui.shell.application import configure_application
from gui.shell.window import MainWindow
from gui.shell.workspace import PART_NAMES
from gui.state.worker import Worker
from resources import RESOURCES_DIRECTORY

_TIMEOUT_SECONDS = 300


def _wait_for_workers(window: MainWindow) -> None:
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    QApplication.processEvents()
    while any(worker.is_busy for worker in window.findChildren(Worker)):
        if time.monotonic() > deadline:
            raise TimeoutError("A calculation did not end.")
        time.sleep(0.005)
        QApplication.processEvents()


def _show_every_page(window: MainWindow) -> None:
    for part_name in PART_NAMES:
        window.show_tab(part_name)
        _wait_for_workers(window)
        pages = window.current_tab.pages
        for index in filter(pages.isTabVisible, range(pages.count())):
            pages.setCurrentIndex(index)
            _wait_for_workers(window)
            window.grab()


def _run_checks(window: MainWindow) -> None:
    for package in (core, gui):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    example_paths = sorted((RESOURCES_DIRECTORY / "examples").glob("*.kakushin"))
    resource_checks = {
        "examples": bool(example_paths),
        "Japanese": not tr("Cancel").isascii(),
        "icon": not QApplication.windowIcon().pixmap(32).isNull(),
    }
    if missing_resources := [name for name, is_present in resource_checks.items() if not is_present]:
        raise FileNotFoundError(", ".join(missing_resources))
    for example_path in example_paths:
        window.project_files.open_example(example_path.stem, PART_NAMES[0])
        _show_every_page(window)


def run_self_test() -> int:
    """Import every module and open every page of every example. Return 1 if any error is logged, else 0."""
    errors: list[str] = []
    sys.excepthook = lambda exception_type, error, traceback: errors.append(error_log.log_exception(error))
    with display_check.report_fatal_qt_errors():
        application = QApplication(sys.argv[:1])
    QStandardPaths.setTestModeEnabled(True)
    with tempfile.TemporaryDirectory() as settings_directory:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings_directory)
        configure_application(application)
        QSettings().setValue("language", "ja")
        window = MainWindow()
        window.show()
        try:
            _run_checks(window)
        finally:
            window.close()
            window.deleteLater()
            application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    print(f"Errors: {len(errors)}. See {error_log.get_log_path()}" if errors else "Kakushin is whole.")
    return int(bool(errors))
