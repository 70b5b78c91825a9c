"""Keyboard-driven tests of the Screening and Records pages."""

from copy import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.io.records.record_import import read_records
from core.project.project import create_empty_project
from core.retrieval.screening.sampling import generate_random_order
from tests import simulated
from tests.gui.driver import (
    Key,
    choose_option,
    click_button,
    fill_field,
    get_cell_data,
    get_notice_keys,
    handle_dialogs,
    patch_file_dialog,
    save_file,
    trigger_action,
    wait_until_idle,
)

RECORDS, RELEVANT_MASK = simulated.simulate_records(300)


@pytest.fixture
def tab(window):
    window.document.reset_project(
        replace(create_empty_project(), retrieval=simulated.make_judged_retrieval(RECORDS, RELEVANT_MASK, 0)), None
    )
    window.show_tab("search")
    window.retrieval_tab.show_page("screening")
    wait_until_idle(window)
    return window.retrieval_tab


def press_keys(*keys):
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), key)


def test_cold_start_uses_random_order_then_ranked_order(tab):
    page = tab.screening_page
    assert page.judging_panel.record_index == generate_random_order(1, 300)[0]
    for _ in range(60):
        press_keys(str(int(RELEVANT_MASK[page.judging_panel.record_index])))
        wait_until_idle(tab)
    log = tab.part.value.collection.log
    assert (log[0].origin, log[-1].origin, len(set(log.record_indices))) == ("random", "ranked", 60)
    assert log.grades.sum() > 2 * 60 * RELEVANT_MASK.mean()
    assert page.stopping_panel.counts_label.text() == f"Screened 60 of 300; {log.grades.sum()} relevant."
    assert page.stopping_panel.cost_rule_box.conclusion_label.text() == "The expected benefit still exceeds the cost."
    fill_field(page.stopping_panel.cost, "50")
    wait_until_idle(tab)
    assert (
        page.stopping_panel.cost_rule_box.conclusion_label.text() == "The expected benefit no longer exceeds the cost."
    )


def test_seed_query_initialises_ranking_and_is_highlighted(tab):
    fill_field(tab.screening_page.seed_query_field, "nudge")
    wait_until_idle(tab)
    assert "nudge" in RECORDS[tab.screening_page.judging_panel.record_index].title
    assert "background-color" in tab.screening_page.judging_panel.reading_pane.toHtml()


def test_skip_back_navigation_and_undo(window, tab):
    judging_panel, order = tab.screening_page.judging_panel, generate_random_order(1, 300).tolist()
    press_keys("0", "s", "e", Key.Key_Left, Key.Key_Left, Key.Key_Backspace, Key.Key_Left)
    assert judging_panel.record_index == order[0] and judging_panel.grade_buttons[0].isChecked()
    press_keys(Key.Key_Right)
    assert judging_panel.record_index == order[1]
    press_keys("0")
    assert judging_panel.record_index == order[3] and tab.part.value.collection.grades[order[:4]].tolist() == [
        0,
        0,
        0,
        -1,
    ]
    press_keys("0")
    trigger_action(window, "undo")
    assert judging_panel.record_index == order[3] and tab.part.value.collection.grades[order[3]] == -1


def test_skipped_records_can_be_judged_before_the_end(tab):
    page, order = tab.screening_page, generate_random_order(1, 300).tolist()
    press_keys("s", "0", "s")
    click_button(page.skipped_button)
    assert page.judging_panel.record_index == order[0]
    press_keys("0", "0")
    assert page.judging_panel.record_index == order[3] and not page.skipped_button.isVisible()


def test_note_and_reason_are_stored_per_record_and_exported(window, tab, tmp_path):
    judging_panel, order = tab.screening_page.judging_panel, generate_random_order(1, 300).tolist()
    press_keys("n")
    QTest.keyClicks(QApplication.focusWidget(), "1 is not a grade here")
    press_keys(Key.Key_Escape, "0")
    assert judging_panel.note.text() == ""
    fill_field(judging_panel.reason, "Animals")
    judging_panel.reason_menu.aboutToShow.emit()
    next(action for action in judging_panel.reason_menu.actions() if "Animals" in action.text()).trigger()
    click_button(tab.screening_page.maybe_button)
    press_keys("m")
    save_file(window, "export-judgements", tmp_path / "out.csv")
    exported_file = read_records(tmp_path / "out.csv")
    entries = [
        (judgement.record_index, judgement.grade, judgement.note, judgement.reason)
        for judgement in exported_file.judgements.iter_entries(3)
    ]
    expected = [(0, "1 is not a grade here", ""), (0, "", "Animals"), (0, "", "Animals"), (1, "", "")]
    assert len(exported_file.records) == 300 and entries == [
        (order[index], *entry) for index, entry in enumerate(expected)
    ]


def test_record_list_supports_search_filter_sort_and_grading(tab):
    record_list = tab.records_page.record_list
    tab.show_page("records")
    record_list.search_field.setText("NUDGE prompt")
    wait_until_idle(tab)
    hit_indices = [
        index for index, record in enumerate(RECORDS) if "nudge" in record.title and "prompt" in record.abstract
    ]
    assert record_list.model.record_indices.tolist() == hit_indices
    record_list.view.setFocus()
    record_list.view.selectRow(1)
    press_keys("1", "0")
    record_list.search_field.clear()
    choose_option(record_list.subset_combo, ("judged", 0))
    record_list.view.horizontalHeader().setSortIndicator(1, Qt.SortOrder.AscendingOrder)
    wait_until_idle(tab)
    assert [
        [get_cell_data(record_list.view, row, column) for column in range(4)]
        for row in range(record_list.model.rowCount())
    ] == [
        [str(hit_indices[2] + 1), "Irrelevant", "2", "Manual"],
        [str(hit_indices[1] + 1), "Relevant", "1", "Manual"],
    ]
    tab.show_page("prisma")
    wait_until_idle(tab)
    assert "Records screened (n = 2)" in [
        getattr(mark, "text", "") for mark in tab.prisma_page.diagram.figure.panels[0].marks
    ]


def test_seeds_give_no_recall_estimate_and_fix_starts_random_sample(window, tab, tmp_path):
    rows = [(record.title, record.abstract) for record in np.array(RECORDS, object)[RELEVANT_MASK][:9]]
    with patch_file_dialog(simulated.write_csv(tmp_path / "known.csv", [("title", "abstract"), *rows])):
        click_button(tab.screening_page.seeds_button)
    tab.show_page("categories")
    wait_until_idle(tab)
    assert tab.part.value.collection.log.match_origin("seed").sum() == 9 and get_notice_keys(tab)[0] == "no-sample"
    tab.notice_bar.fix_requested.emit(tab.notice_bar.notices[0])
    assert tab.screening_page.isVisible() and tab.screening_page.order_combo.value == "random"
    assert tab.screening_page.judging_panel.record_index == next(
        index for index in generate_random_order(1, 300) if tab.part.value.collection.grades[index] < 0
    )


def test_judgements_are_recovered_after_immediate_kill(launcher, window):
    script = """
trigger_action(window, 'example-screening'); window.retrieval_tab.show_page('screening'); wait_until_idle(window)
for key in '0100101': QTest.keyClick(window.retrieval_tab.screening_page.judging_panel.reading_pane, key)
print(window.document.project.retrieval.collection.log.record_indices.tolist(), flush=True); time.sleep(60)
"""
    process = launcher(script)
    judged_records_text = process.stdout.readline().strip()
    process.kill()
    process.wait()
    with handle_dialogs("Restore"):
        window.project_files.open_at_startup([])
    log = window.document.project.retrieval.collection.log
    assert str(log.record_indices.tolist()) == judged_records_text and log.grades[-7:].tolist() == [0, 1, 0, 0, 1, 0, 1]
