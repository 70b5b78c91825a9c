"""Staleness, errors and cancellation of background results, tested through the window's controls."""

import threading
import time
from copy import replace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.common.cache import cached, use_empty_cache
from core.common.messages import InputError
from core.common.progress import Cancelled
from core.project.project import create_empty_project
from gui.retrieval import prisma_page, ranking_updater, stopping_panel
from tests import simulated
from tests.gui.driver import fill_field, focus_widget, trigger_action, wait_until, wait_until_idle

RECORDS, RELEVANT_MASK = simulated.simulate_records(300)
TIMEOUT_SECONDS = 20


@pytest.fixture
def tab(window):
    retrieval = simulated.make_judged_retrieval(RECORDS, RELEVANT_MASK, 40)
    window.document.reset_project(replace(create_empty_project(), retrieval=retrieval), None)
    window.show_tab("search")
    wait_until_idle(window)
    return window.retrieval_tab


@pytest.fixture
def block_job(window, monkeypatch):
    """Return a function that makes the job `module.name` wait for the returned event before it starts."""
    release_event = threading.Event()

    def patch_job(module, name):
        job = getattr(module, name)

        def run_when_released(*arguments):
            assert release_event.wait(TIMEOUT_SECONDS)
            yield from job(*arguments)

        monkeypatch.setattr(module, name, run_when_released)
        return release_event

    yield patch_job
    release_event.set()


def open_screening_page(tab):
    tab.show_page("screening")
    wait_until_idle(tab)
    return tab.screening_page


def open_prisma_page(tab):
    tab.show_page("prisma")
    tab.prisma_page.totals_section.toggle_button.setChecked(True)
    wait_until_idle(tab)
    return tab.prisma_page


def judge_current_record(page):
    focus_widget(page.judging_panel)
    QTest.keyClick(QApplication.focusWidget(), "0")


def get_diagram_text(panel):
    return " ".join(getattr(mark, "text", "") for mark in panel.diagram.figure.panels[0].marks)


def test_stopping_panel_goes_stale_and_shows_only_the_newest_edit(tab, block_job):
    page = open_screening_page(tab)
    panel = page.stopping_panel
    outputs = [panel.counts_label, panel.plot, panel.cost_rule_box.conclusion_label]
    outputs.append(panel.recall_rule_box.conclusion_label)
    release_event = block_job(stopping_panel, "_compute_screening_progress")
    judge_current_record(page)
    wait_until(lambda: not any(output.isEnabled() for output in outputs), TIMEOUT_SECONDS)
    assert panel.counts_label.text().startswith("Screened 40 of 300")
    assert panel.cost.isEnabled() and panel.recall.isEnabled()
    judge_current_record(page)
    release_event.set()
    wait_until(panel.counts_label.isEnabled, TIMEOUT_SECONDS)
    assert panel.counts_label.text().startswith("Screened 42 of 300")
    assert all(output.isEnabled() for output in outputs)


def test_failed_stopping_rule_stays_stale_with_its_error_until_undo(window, tab, monkeypatch):
    def raise_input_error(*arguments):
        raise InputError("Simulated failure.")

    page = open_screening_page(tab)
    with monkeypatch.context() as patch:
        patch.setattr(stopping_panel, "_compute_screening_progress", raise_input_error)
        fill_field(page.stopping_panel.cost, "0.5")
        wait_until_idle(tab)
    assert [notice.text for notice in page.error_bar.notices] == ["Simulated failure."]
    assert not page.stopping_panel.plot.isEnabled()
    trigger_action(window, "undo")
    assert page.stopping_panel.plot.isEnabled() and not page.error_bar.notices


def test_prisma_diagram_goes_stale_and_recovers(tab, block_job):
    panel = open_prisma_page(tab)
    original_text = get_diagram_text(panel)
    release_event = block_job(prisma_page, "_compute_flow")
    fill_field(panel.excluded_field, "1")
    wait_until(lambda: not panel.diagram.isEnabled(), TIMEOUT_SECONDS)
    assert get_diagram_text(panel) == original_text and "Reports excluded" not in original_text
    release_event.set()
    wait_until_idle(tab)
    assert panel.diagram.isEnabled() and "Reports excluded" in get_diagram_text(panel)


@pytest.mark.parametrize("invalid_text", ["999", "1.5"], ids=["more than sought", "not an integer"])
def test_prisma_error_does_not_survive_undo(window, tab, invalid_text):
    panel = open_prisma_page(tab)
    fill_field(panel.excluded_field, "1")
    fill_field(panel.excluded_field, invalid_text)
    wait_until_idle(tab)
    assert panel.error_bar.isVisible()
    trigger_action(window, "undo")
    assert not panel.error_bar.isVisible() and panel.diagram.isEnabled()


def test_hiding_a_panel_cancels_its_job_and_showing_it_resumes(tab, block_job):
    panel = open_prisma_page(tab)
    release_event = block_job(prisma_page, "_compute_flow")
    fill_field(panel.excluded_field, "1")
    tab.show_page("categories")
    assert not panel.controller.is_busy and not panel.diagram.isEnabled()
    release_event.set()
    open_prisma_page(tab)
    assert panel.diagram.isEnabled() and "Reports excluded" in get_diagram_text(panel)


def test_new_project_cancels_the_ranking_and_releases_the_cache(window, tab, monkeypatch):
    started_event, cancelled_event = threading.Event(), threading.Event()

    def rank_until_cancelled(*arguments):
        started_event.set()
        try:
            for _ in range(100 * TIMEOUT_SECONDS):
                arguments[-1](0.5)
                time.sleep(0.01)
        except Cancelled:
            cancelled_event.set()
            raise

    with use_empty_cache() as store:
        page = open_screening_page(tab)
        megabyte_count = 50
        cached(lambda size: bytes(size))(megabyte_count * 2**20)
        assert store.byte_count >= megabyte_count * 2**20
        monkeypatch.setattr(ranking_updater, "_compute_ranking", rank_until_cancelled)
        judge_current_record(page)
        assert started_event.wait(TIMEOUT_SECONDS)
        window.document.saved_project = window.document.project
        window.menus.actions["new"].trigger()
        assert cancelled_event.wait(TIMEOUT_SECONDS / 4)
        wait_until_idle(window)
        assert page.ranking_updater.ranking is None
        assert store.byte_count < 2**20


def test_computation_that_outlives_the_project_is_not_cached():
    with use_empty_cache() as store:
        assert cached(lambda: store.clear() or "result")() == "result"
        assert store.byte_count == 0
