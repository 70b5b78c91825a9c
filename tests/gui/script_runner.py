"""Run the application, then execute a script: python -m tests.gui.script_runner PROFILE SCRIPT [FILE]"""

import os
import sys
import traceback
from pathlib import Path

from PySide6.QtCore import QSettings, QTimer

from gui.main import main
from gui.shell import recovery
from gui.shell.project_files import ProjectFiles
from tests.gui import driver

profile_directory, script = sys.argv.pop(1), sys.argv.pop(1)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, profile_directory)
recovery.get_recovery_directory = lambda: Path(profile_directory) / "recovery"
original_startup = ProjectFiles.open_at_startup


def run_script(window):
    try:
        driver.wait_until_idle(window)
        exec(script, {**vars(driver), "window": window})
    except BaseException:
        traceback.print_exc()
        os._exit(3)


def start_and_run_script(project_files, paths):
    original_startup(project_files, paths)
    QTimer.singleShot(0, lambda: run_script(project_files._window))


ProjectFiles.open_at_startup = start_and_run_script
sys.exit(main())
