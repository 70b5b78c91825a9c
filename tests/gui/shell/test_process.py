"""Tests that run the application in a subprocess."""

import os
import subprocess
import sys

import pytest

from core.io.project import project_file
from gui.shell import recovery
from tests.gui.conftest import ROOT
from tests.gui.driver import handle_dialogs

EDIT_SCRIPT = "type_in_cell(window.psychometric_tab.counts_panel.sheet, 0, 1, '{}')\n"
WAIT_FOR_BACKUP_SCRIPT = "QTest.qWait(1200); wait_until_idle(window); print('ready', flush=True)\n"


def get_first_count(project):
    return project.study.curves[0].counts.rows[0].greater


def test_ctrl_q_exits_with_code_0(launcher):
    script = (
        "trigger_action(window, 'retrieval'); QTest.keyClick(window, Key.Key_Q, Qt.KeyboardModifier.ControlModifier)"
    )
    assert launcher(script).wait(60) == 0


def test_a_project_named_on_the_command_line_opens(launcher):
    process = launcher(
        "print(window.psychometric_tab.part.value.stimulus); window.close()",
        ROOT / "tests/core/projects/version-1.kakushin",
    )
    assert (process.stdout.read(), process.wait(60)) == ("Contrast\n", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("display_variables", [{}, {"DISPLAY": "/no/such/display"}])
def test_missing_display_exits_with_instructions(display_variables):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
    completed_process = subprocess.run(
        [sys.executable, "-m", "gui.main"],
        cwd=ROOT,
        env=environment | display_variables,
        capture_output=True,
        text=True,
    )
    assert completed_process.returncode == 1 and (
        "kakushin-batch" in completed_process.stderr or "apt-get install" in completed_process.stderr
    )


def test_recovery_restores_killed_process_and_ignores_running_process(launcher, window):
    processes = [launcher(EDIT_SCRIPT.format(count) + WAIT_FOR_BACKUP_SCRIPT) for count in (11, 12)]
    assert [process.stdout.readline() for process in processes] == ["ready\n"] * 2
    assert recovery.find_orphaned_backups() == []
    processes[1].kill()
    processes[1].wait()
    with handle_dialogs("Restore"):
        window.project_files.open_at_startup([])
    assert get_first_count(window.document.project) == 12 and window.isWindowModified()
    processes[0].kill()
    processes[0].wait()
    with handle_dialogs("Restore"):
        window.project_files.open_at_startup([])
    assert get_first_count(window.document.project) == 11


def test_kill_during_save_leaves_file_intact_and_edits_recoverable(launcher, window, tmp_path):
    path = tmp_path / "a.kakushin"
    path.write_bytes(original_bytes := (ROOT / "resources/examples/screening.kakushin").read_bytes())
    script = """
fill_field(window.retrieval_tab.cost_panel.cost, '0.37'); QTest.qWait(1200); wait_until_idle(window)
from core.io.project import project_file
def write_partial_records(file, records, progress, write=project_file.write_records):
    write(file, records[:100]); file.flush(); print('saving', flush=True); time.sleep(60)
project_file.write_records = write_partial_records
trigger_action(window, 'save')
"""
    process = launcher(script, path)
    assert process.stdout.readline() == "saving\n"
    process.kill()
    process.wait()
    assert path.read_bytes() == original_bytes
    with handle_dialogs("Restore"):
        window.project_files.open_at_startup([])
    assert window.document.project.retrieval.cost == 0.37 and window.document.path == path
    assert window.document.project.retrieval.collection == project_file.load_project(path).retrieval.collection
