"""Time and memory of each long-running GUI operation at two input sizes a factor of 10 apart."""

import tempfile
from copy import replace
from functools import partial
from pathlib import Path

lazy from PySide6.QtCore import QEventLoop

from core.project.retrieval.editing import set_selection_method
from tests.benchmarks import inputs
from tests.benchmarks.measurement import format_duration, format_markdown_table, mark_if_missed, run_in_subprocess
lazy from tests.benchmarks.window_timing import ActionTimer, start_window
lazy from tests.gui.driver import QTest, choose_option, close_window, handle_dialogs, patch_file_dialog, type_in_cell

TARGET_SECONDS = {
    ("conditions", "Export a report"): 15,
    ("trials", "Change to yes/no"): 2,
    ("records", "Import and decide"): 4,
    ("records", "Open and recompute"): 2,
}
"""Time limits at the larger input size, by (input kind, operation)."""
MAX_STALL_SECONDS = 0.1


def time_operations(input_kind, path):
    window, path = start_window(), Path(path)
    timer, timings = ActionTimer(window), {}

    def make_action(name, file_path=None, *handlers):
        def run_action():
            with patch_file_dialog(file_path), handle_dialogs(*handlers):
                window.menus.actions[name].trigger()

        return run_action

    def accept_when_ready(dialog):
        loop = QEventLoop()
        dialog.controller.finished.connect(loop.quit)
        while dialog.controller.is_busy:
            loop.exec()
        assert dialog.import_result, f"The import dialog cannot import {path.name} without further input."
        dialog.accept()

    def save_figure(dialog):
        dialog.save_button.click()
        dialog.reject()  # The dialog stays open if the export fails.

    def make_export_action(export_kind, suffix, *handlers):
        return make_action(f"export-{export_kind}", path.with_name(f"out.{suffix}"), *handlers)

    make_action("new")()
    if input_kind in ("conditions", "trials"):
        tab = window.psychometric_tab
        operations = {
            "Import and fit": make_action("import-counts", path, accept_when_ready),
            "Show all conditions": lambda: tab.show_page("curves"),
            "Show one condition": lambda: tab.show_page("posterior"),
            "Edit a count": lambda: type_in_cell(tab.counts_panel.sheet, 2, 1, "9"),
            "Undo": make_action("undo"),
            "Export results (xlsx)": make_export_action("results", "xlsx"),
            "Export the posterior": make_export_action("posterior", "csv"),
            "Export a figure": make_export_action("figure", "png", save_figure),
            "Export a report": make_export_action("report", "html"),
            "Change to yes/no": lambda: choose_option(tab.settings.task, "yes-no"),
        }
    else:
        window.tabs.setCurrentIndex(1)
        tab = window.retrieval_tab
        operations = {
            "Import and decide": make_action(
                f"import-{input_kind}", path, *[accept_when_ready] * (input_kind == "categories")
            )
        }
        if input_kind == "records":
            operations |= {
                "Show the categories": lambda: tab.show_page("categories"),
                "Take the labels as a sample": lambda: tab.part.apply_edit(
                    "", partial(set_selection_method, index=0, selection_method="random")
                ),
                "Add a term": lambda: type_in_cell(tab.input_panel.classifiers.sheet, 0, 0, "nudge OR remind*"),
                "Suggest terms": tab.input_panel.suggest_button.click,
            }
        operations |= {
            "Recall target, and the query": lambda: tab.part.apply_edit(
                "", lambda retrieval: replace(retrieval, recall_target=0.9)
            ),
            "Change the syntax": lambda: tab.part.apply_edit("", lambda retrieval: replace(retrieval, syntax="pubmed")),
            "Sort by ratio": lambda: choose_option(tab.table.sort_by, "ratio"),
            "Remove a classifier": tab.input_panel.classifiers.remove_button.click,
            "Undo": make_action("undo"),
            "Export results (xlsx)": make_export_action("results", "xlsx"),
            "Export a figure": make_export_action("figure", "png", save_figure),
            "Export a report": make_export_action("report", "html"),
        }
        if input_kind == "records":
            operations["Export records (RIS)"] = make_export_action("records", "ris")
    project_path = path.with_name("out.kakushin")
    operations |= {
        "Save": make_action("save", project_path),
        "New": make_action("new"),  # clears the cache, so that opening recomputes everything
        "Open and recompute": make_action("open", project_path),
    }
    QTest.qWait(300)
    for title, operation in operations.items():
        timings[title] = timer(operation)
    close_window(window)
    return timings


def get_time_limit(input_kind, title, small_input_seconds):
    return min(12 * small_input_seconds, TARGET_SECONDS.get((input_kind, title), float("inf")))


def run_section(data_directory):
    yield "## Large inputs in the window (`scaling`)"
    yield (
        "Each time runs from the click until all work has ended, background checks and queries included. The stall is "
        "the longest that the window went without answering, at the larger size. The targets are 12 times the time "
        "and memory for 10 times the input, and a stall of 100 ms. At the larger size, a report should take 15 s, "
        "yes/no on a million trials 2 s, importing records 4 s and opening them 2 s. Records have 200 words each."
    )
    with tempfile.TemporaryDirectory() as temporary_directory:
        for write_input, sizes in inputs.SIZES_BY_WRITER.items():
            input_kind = write_input.__name__.removeprefix("write_")
            (small_timings, small_memory), (large_timings, large_memory) = (
                run_in_subprocess(time_operations, input_kind, write_input(Path(temporary_directory), size))
                for size in sizes
            )
            rows = [
                [
                    title,
                    format_duration(small_timings[title][0]),
                    mark_if_missed(
                        format_duration(elapsed_seconds),
                        elapsed_seconds <= get_time_limit(input_kind, title, small_timings[title][0]),
                    ),
                    mark_if_missed(format_duration(stall_seconds), stall_seconds <= MAX_STALL_SECONDS),
                ]
                for title, (elapsed_seconds, stall_seconds) in large_timings.items()
            ]
            rows.append(
                [
                    "Peak memory",
                    f"{small_memory:.0f} MB",
                    mark_if_missed(f"{large_memory:.0f} MB", large_memory <= 12 * small_memory),
                    "",
                ]
            )
            yield format_markdown_table(
                [input_kind.capitalize(), *(f"{size:,}" for size in sizes), "Stall"],
                rows,
            )
