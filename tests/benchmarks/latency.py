"""Start-up time, and latency from an edit to the repainted plots."""

import statistics
import subprocess
import sys
import tempfile
import time
from copy import replace

import numpy as np

from core.common.cache import clear_cache
from core.psychometric.model.settings import Model
from core.psychometric.study import Curve, Study
from tests import simulated
from tests.benchmarks.measurement import format_duration, format_markdown_table, mark_if_missed, run_in_subprocess
from tests.paths import ROOT
from tests.simulated_detection import build_detection_counts
lazy from tests.benchmarks.window_timing import ActionTimer, start_window
lazy from tests.gui.driver import Key, QApplication, QTest, close_window, fill_field, type_in_cell, wait_until_idle

_START_COUNT, _EDIT_COUNT, _RECORD_COUNT = 9, 21, 50_000
_IMPORT_SCRIPT = "import PySide6.QtWidgets, pyqtgraph, scipy.special; print(flush=True)"
_FIRST_PLOT_SCRIPT = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QSettings, QTimer
from gui.plots import canvas
from gui import main
from gui.shell import recovery
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, directory := sys.argv.pop())
recovery.get_recovery_directory = lambda: Path(directory)
def on_paint(widget, *_):
    if widget.panels:
        QTimer.singleShot(0, lambda: (print(flush=True), os._exit(0)))
canvas.Canvas.drawForeground = on_paint
main.main()
"""


def time_first_output(script):
    with tempfile.TemporaryDirectory() as profile_directory:
        start = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-c", script, profile_directory], cwd=ROOT, stdout=subprocess.PIPE
        ) as process:
            assert process.stdout.readline()
            return time.perf_counter() - start


def measure_edit_latencies():
    window, rows = start_window(), []

    def record_median_latency(
        title,
        target_seconds,
        view,
        prepare,
        action=lambda step: QTest.keyClick(QApplication.focusWidget(), Key.Key_Return),
    ):
        timer, times = ActionTimer(window, view), []
        for step in range(_EDIT_COUNT):
            prepare(step)
            wait_until_idle(window)
            times.append(timer(lambda step=step: action(step))[0])
        rows.append([title, statistics.median(times), target_seconds])

    def load_project(**project_fields):
        window.document.reset_project(replace(window.document.project, **project_fields), None)
        wait_until_idle(window)

    def make_cell_edit(sheet, column):
        return lambda step: type_in_cell(sheet, 2 + step % 3, column, str(8 + step), commit_key=None)

    tab = window.psychometric_tab
    view, type_count = tab.posterior_page.joint_view, make_cell_edit(tab.counts_panel.sheet, 1)
    for title, target_seconds, model_options, guess in (
        ("textbook model", 0.05, {}, 0),
        ("textbook grid, 101 × 101", 0.05, {"mu_range": (-2, 2), "sigma_range": (0.3, 4), "steps": (100, 100)}, 0),
        ("2AFC", 0.12, {"task": "forced-choice"}, 0.5),
        ("yes/no", 0.12, {"task": "yes-no"}, 0.03),
    ):
        load_project(
            study=simulated.make_study(simulated.simulate_observer(31, 40, guess=guess, lapse=0.01), **model_options)
        )
        record_median_latency(f"A count, {title}", target_seconds, view, type_count)
    record_median_latency(
        "Undo, yes/no, with an empty cache",
        0.12,
        view,
        lambda _: clear_cache(),
        lambda _: window.document.undo_stack.undo(),
    )
    for task in ("three-answers", "four-answers", "simultaneity"):
        true_parameters = {"mu": 0.3, "sigma": 1.1, "criterion": 1.2, "lapse": 0.01 * (task == "simultaneity")}
        observations = simulated.simulate_observations(
            np.random.default_rng(31), Model(task), simulated.LEVELS, 40, true_parameters
        )
        load_project(study=simulated.make_study(observations, task=task))
        record_median_latency(f"A count, {task}", 0.12, view, type_count)
    load_project(study=Study((Curve("A", build_detection_counts(70, 30, 50, 50)),), Model("signal-detection")))
    record_median_latency(
        "A count, signal detection",
        0.05,
        view,
        lambda step: type_in_cell(tab.counts_panel.sheet, step % 2, 0, str(8 + step), commit_key=None),
    )
    load_project(study=simulated.make_study(simulated.simulate_observer(31, 40)))
    record_median_latency(
        "The credible level",
        0.05,
        view,
        lambda _: None,
        lambda step: fill_field(tab.posterior_page.reporting_settings.interval, str(60 + step)),
    )

    window.tabs.setCurrentIndex(1)
    tab = window.retrieval_tab
    for classifier_count, grade_count, target_seconds in ((4, 3, 0.05), (12, 2, 0.15), (12, 3, 0.15)):
        load_project(
            retrieval=simulated.make_table_retrieval(
                simulated.simulate_category_counts(classifier_count, grade_count, 5_000, seed=31), cost=0.3
            )
        )
        size_label = f"{classifier_count} classifiers, {grade_count} grades"
        record_median_latency(
            f"A count, {size_label}",
            target_seconds,
            tab.ratios,
            make_cell_edit(tab.table.sheet, tab.table.model.input_column),
        )
        record_median_latency(
            f"The c slider, {size_label}",
            target_seconds,
            tab.ratios,
            lambda _: None,
            lambda step: tab.cost_panel.slider.setValue(-50 + 2 * step),
        )

    records, relevant_mask = simulated.simulate_records(_RECORD_COUNT, 31, 200, 40_000)
    words = iter(dict.fromkeys(" ".join(record.abstract for record in records[:9]).split()))
    load_project(retrieval=simulated.make_judged_retrieval(records, relevant_mask, 300, cost=0.1))
    tab.input_panel.suggest_button.click()
    wait_until_idle(window)
    tab.part.apply_edit(
        "", lambda retrieval: replace(retrieval, collection=replace(retrieval.collection, sample_size=400))
    )
    sheet = tab.input_panel.classifiers.sheet
    record_median_latency(
        f"A new term, {_RECORD_COUNT:,} records, 12 terms",
        0.3,
        tab.ratios,
        lambda _: type_in_cell(sheet, 11, 0, f"{next(words)}* OR {next(words)}", None),
    )
    close_window(window)
    return rows


def run_section(data_directory):
    times = [(time_first_output(_IMPORT_SCRIPT), time_first_output(_FIRST_PLOT_SCRIPT)) for _ in range(_START_COUNT)]
    import_seconds, startup_seconds = np.median(times, axis=0)
    ratio_text = mark_if_missed(f"{startup_seconds / import_seconds:.2f} times", startup_seconds <= 2 * import_seconds)
    yield "## Start-up and edits (`latency`)"
    yield (
        f"From launch to the first painted plot: {format_duration(startup_seconds)}. That is {ratio_text} the "
        f"{format_duration(import_seconds)} of importing PySide6, pyqtgraph and scipy.special (target 2; medians of "
        f"{_START_COUNT})."
    )
    rows, _ = run_in_subprocess(measure_edit_latencies)
    yield f"From the key press to the repainted plots, as the median of {_EDIT_COUNT} edits:"
    yield format_markdown_table(
        ["Edit", "Time", "Target"],
        [
            [
                title,
                mark_if_missed(format_duration(elapsed_seconds), elapsed_seconds <= target_seconds),
                format_duration(target_seconds),
            ]
            for title, elapsed_seconds, target_seconds in rows
        ],
    )
