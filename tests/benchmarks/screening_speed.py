"""Latency from a key press to the next record, and the age of the ranking that selected it."""

import time
from copy import replace

import numpy as np
lazy from PySide6.QtCore import QEventLoop, QTimer

from tests import simulated
from tests.benchmarks.measurement import format_duration, format_markdown_table, mark_if_missed, run_in_subprocess
lazy from tests.benchmarks.window_timing import start_window
lazy from tests.gui.driver import QApplication, QTest, close_window, wait_until_idle

_RECORD_COUNT, _KEY_PRESS_COUNT, _PAUSE_MS = 50_000, 40, 300
_JUDGED_COUNTS = 300, 10_000


def measure_key_latencies():
    window, rows = start_window(), []
    records, relevant_mask = simulated.simulate_records(_RECORD_COUNT, 31, 200, 40_000)
    page = window.retrieval_tab.screening_page
    training_set_sizes = [0]
    page.ranking_updater.controller.worker.result.connect(
        lambda outcome: training_set_sizes.append(len(outcome[0].collection.log))
    )
    window.show_tab("search")
    for judged_count in _JUDGED_COUNTS:
        retrieval = simulated.make_judged_retrieval(records, relevant_mask, judged_count, terms=simulated.TOPIC_WORDS)
        start = time.perf_counter()
        window.document.reset_project(replace(window.document.project, retrieval=retrieval), None)
        window.retrieval_tab.show_page("screening")
        wait_until_idle(page)
        first_ranking_seconds, latencies, press_times, ranking_ages = time.perf_counter() - start, [], [], []
        run_event_loop(1_100)  # Wait for the recovery file to be written.
        wait_until_idle(window)
        for _ in range(_KEY_PRESS_COUNT):
            record_index = page.judging_panel.record_index
            press_times.append(time.perf_counter())
            QTest.keyClick(page.judging_panel.reading_pane, str(int(relevant_mask[record_index])))
            QApplication.processEvents()
            latencies.append(time.perf_counter() - press_times[-1])
            assert page.judging_panel.record_index not in (record_index, None)
            ranking_ages.append(time.perf_counter() - press_times[training_set_sizes[-1] - judged_count])
            run_event_loop(_PAUSE_MS)
        rows.append([judged_count, first_ranking_seconds, np.median(latencies), max(latencies), max(ranking_ages)])
    close_window(window)
    return rows


def run_event_loop(milliseconds):
    """Run an event loop for `milliseconds`. QTest.qWait would hold the GIL and block the workers."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def run_section(data_directory):
    rows, memory = run_in_subprocess(measure_key_latencies)
    yield "## Screening in the window (`screening_speed`)"
    yield (
        f"{_RECORD_COUNT:,} simulated records of 200 words, and {_KEY_PRESS_COUNT} keys {_PAUSE_MS} ms apart. "
        "The next record is to be painted within 50 ms. A ranking's age is that of the oldest judgement that it has "
        "not learned, and is to be at most 2 s. Each first ranking includes reading the collection's text. "
        f"Peak memory was {memory:.0f} MB."
    )
    cells = [
        [
            f"{judged_count:,}",
            format_duration(first_ranking_seconds),
            mark_if_missed(format_duration(median_latency), median_latency <= 0.05),
            mark_if_missed(format_duration(max_latency), max_latency <= 0.05),
            mark_if_missed(format_duration(max_ranking_age), max_ranking_age <= 2),
        ]
        for judged_count, first_ranking_seconds, median_latency, max_latency, max_ranking_age in rows
    ]
    yield format_markdown_table(
        ["Judged before", "First ranking", "Key, median", "Key, longest", "Oldest ranking"], cells
    )
