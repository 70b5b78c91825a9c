"""Latency from a key press in a long strategy to the repainted hit counts."""

import statistics
import time
from copy import replace

from core.project.retrieval.strategy_editing import set_text
from core.retrieval.text.tokenizer import tokenize_text
from tests import simulated
from tests.benchmarks.measurement import format_duration, format_markdown_table, mark_if_missed, run_in_subprocess
lazy from tests.benchmarks.window_timing import start_window
lazy from tests.gui.driver import QApplication, QTest, close_window, wait_until

RECORD_COUNT, LINE_COUNT, EDIT_COUNT, TARGET_SECONDS = 50_000, 60, 11, 0.3


def build_strategy_text(records):
    """Build four blocks of 13 lines in Ovid syntax, with truncation, inner wildcards, phrases and proximity."""
    words = iter(dict.fromkeys(word for record in records[:40] for word in tokenize_text(record.abstract)))
    templates = ["({}$ or {}$ or {} or {}).ti,ab.", "(({}* or {}) adj3 ({}* or {})).tw.", '("{} {}" or {}? or {}).mp.']
    lines = []
    for block_index in range(4):
        lines += [templates[line_index % 3].format(*(next(words) for _ in range(4))) for line_index in range(13)]
        lines.append(f"or/{14 * block_index + 1}-{14 * block_index + 13}")
    lines += ["14 and 28", "57 and 42", "58 and 56", "59 not nudge.ti."]
    assert len(lines) == LINE_COUNT
    return "\n".join(f"{line_number}. {line}" for line_number, line in enumerate(lines, 1))


def measure_edit_latencies():
    window, (records, relevant_mask) = start_window(), simulated.simulate_records(RECORD_COUNT, 41, 200, 40_000)
    tab, text = window.retrieval_tab, build_strategy_text(records)
    page = tab.strategy_page
    window.document.reset_project(
        replace(window.document.project, retrieval=simulated.make_judged_retrieval(records, relevant_mask, 300)), None
    )
    window.tabs.setCurrentIndex(1)
    tab.show_page("strategy")

    def time_until_repaint(action):
        wait_until(lambda: not (page.controller.is_busy or tab.controller.is_busy))
        previous_results, start = page.editor.results, time.perf_counter()
        action()
        while page.editor.results is previous_results:
            QApplication.processEvents()
            time.sleep(0.001)
        page.editor.repaint()
        seconds = time.perf_counter() - start
        assert all(line_result.hit_count is not None for line_result in page.editor.results)
        return seconds

    paste_seconds = time_until_repaint(
        lambda: tab.part.apply_edit("Paste", lambda retrieval: set_text(retrieval, text))
    )
    times = []
    for step in range(EDIT_COUNT):
        cursor = page.editor.document().find(f"{1 + 14 * (step % 4) + 3 * (step // 4)}. (")
        cursor.clearSelection()
        page.editor.setTextCursor(cursor)
        times.append(time_until_repaint(lambda: QTest.keyClick(page.editor, "b")))
    close_window(window)
    return paste_seconds, statistics.median(times)


def run_section(data_directory):
    (paste_seconds, edit_seconds), _ = run_in_subprocess(measure_edit_latencies)
    yield "## Editing a strategy (`strategy_edits`)"
    yield (
        f"A strategy of {LINE_COUNT} lines on {RECORD_COUNT:,} simulated records of 200 words. An edit is timed from "
        f"the key press to the repainted counts of every line, as the median of {EDIT_COUNT} edits that each make "
        "a new word."
    )
    rows = [
        ["Pasting it, before any word has been searched", format_duration(paste_seconds), ""],
        [
            "An edit",
            mark_if_missed(format_duration(edit_seconds), edit_seconds <= TARGET_SECONDS),
            format_duration(TARGET_SECONDS),
        ],
    ]
    yield format_markdown_table(["Step", "Time", "Target"], rows)
