import os
import subprocess
import sys
import threading
from unittest import mock

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtGui import QDesktopServices

from core.common import messages
from gui.shell import recovery
from gui.shell.application import configure_application
from tests.gui.driver import close_window, open_window
from tests.paths import ROOT


@pytest.fixture(scope="session")
def application(qapp):
    configure_application(qapp)
    return qapp


@pytest.fixture
def profile(application, qtbot, tmp_path, monkeypatch):
    """Redirect QSettings and recovery files to `tmp_path`, and check for leaked threads at teardown."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path))
    QSettings().setValue("language", "en")
    monkeypatch.setattr(recovery, "get_recovery_directory", lambda: tmp_path / "recovery")
    yield
    messages.set_translator(str)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("kakushin")]


@pytest.fixture
def window(profile):
    window = open_window()
    yield window
    close_window(window)


@pytest.fixture
def launcher(tmp_path):
    """Return a function that starts the application in a subprocess and runs `script` with `window` bound."""
    processes = []

    def start_process(script, *arguments):
        command = [sys.executable, "-m", "tests.gui.script_runner", tmp_path, script, *arguments]
        environment = os.environ | {"PYTHONUTF8": "1"}
        processes.append(subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True))
        return processes[-1]

    yield start_process
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture(autouse=True)
def open_url():
    """A mock of the system's opener, so that no test starts a browser or a viewer."""
    with mock.patch.object(QDesktopServices, "openUrl", return_value=True) as opener:
        yield opener
