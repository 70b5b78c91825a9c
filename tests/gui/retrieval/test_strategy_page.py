import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.retrieval.text.parser import parse_term
from tests import simulated
from tests.gui.driver import (
    Key,
    choose_option,
    click_button,
    focus_widget,
    get_cell_data,
    save_file,
    trigger_action,
    wait_until,
)


@pytest.fixture
def page(window):
    tab = window.retrieval_tab
    tab.part.apply_edit(
        "Records", lambda _: simulated.make_judged_retrieval(*simulated.simulate_records(500), 300, cost=0.2)
    )
    window.tabs.setCurrentIndex(1)
    tab.show_page("strategy")
    return tab.strategy_page


def wait_for_hit_counts(page):
    page.editor.commit_edit()
    wait_until(lambda: not page.controller.is_busy)
    return [(line_result.hit_count, line_result.relevant_hit_count) for line_result in page.editor.results]


def type_lines(page, *lines):
    focus_widget(page.editor)
    for line in lines:
        QTest.keyClicks(page.editor, line)
        QTest.keyClick(page.editor, Key.Key_Return)


def count_matching_records(window, *words):
    collection = window.document.project.retrieval.collection
    match_mask = [bool(set(words) & set(f"{record.title} {record.abstract}".split())) for record in collection.records]
    return sum(match_mask), int((collection.grades[match_mask] > 0).sum())


def test_hit_counts_update_on_typing_and_undo(window, page):
    type_lines(page, "1 nudge.ti,ab.", "2 remind$.tw.", "3 or/1-2")
    assert wait_for_hit_counts(page) == [
        count_matching_records(window, "nudge"),
        count_matching_records(window, "reminder"),
        count_matching_records(window, "nudge", "reminder"),
    ]
    assert page.syntax.currentText() == "Automatic (Ovid)"
    assert get_cell_data(page.summary, 0, 1) == f"{count_matching_records(window, 'nudge', 'reminder')[0]} of 500"
    type_lines(page, "4 3 and (x")
    assert wait_for_hit_counts(page)[-1] == (None, None) and "Line 4" in page.notice_bar.notices[0].text
    assert get_cell_data(page.summary, 2, 1) == "–"
    while page.editor.toPlainText():
        trigger_action(window, "undo")
    assert wait_for_hit_counts(page) == [] and window.document.project.retrieval.classifiers == ()


def test_copy_query_commits_pending_edits(page):
    page.tabs.setCurrentWidget(page.publish_panel)
    choose_option(page.publish_panel.syntax, "pubmed")
    choose_option(page.publish_panel.line_format_combo, False)
    type_lines(page, "nudge")
    wait_for_hit_counts(page)
    type_lines(page, "1 or prompt")
    focus_widget(page.publish_panel.base_query_field)
    QTest.keyClicks(page.publish_panel.base_query_field, "default.ti.")
    page.publish_panel.copy_button.click()
    assert QApplication.clipboard().text() == "(default[ti]) AND (nudge[tiab] OR prompt[tiab])"


def test_candidates_are_accepted_or_rejected_by_key_with_overfitting_notice(window, page):
    type_lines(page, "nudge")
    missed_count = (
        int((window.document.project.retrieval.collection.grades > 0).sum()) - wait_for_hit_counts(page)[0][1]
    )
    page.tabs.setCurrentWidget(page.missed_panel)
    wait_for_hit_counts(page)
    assert len(page.missed_panel.view.table.rows) == missed_count
    page.tabs.setCurrentWidget(page.improve_panel)
    wait_for_hit_counts(page)
    rejected_label, accepted_label = (candidate.label for candidate in page.improve_panel.detail.candidates[:2])
    focus_widget(page.improve_panel.view)
    QTest.keyClicks(page.improve_panel.view, "ra")
    assert wait_for_hit_counts(page) == [count_matching_records(window, "nudge", accepted_label)]
    assert parse_term(page.editor.toPlainText()) == parse_term(f"nudge OR {accepted_label}")
    assert rejected_label not in [candidate.label for candidate in page.improve_panel.detail.candidates]
    assert [notice.key for notice in page.notice_bar.notices] == ["strategy-fitted"]


def test_a_suggested_strategy_names_the_categories_and_exports_its_records(window, page, tmp_path):
    page.suggest_strategy(0.1)
    hit_count = wait_for_hit_counts(page)[-1][0]
    block_names = [row[0] for row in page.blocks_panel.view.table.rows]
    assert len(block_names) >= 2 and page.blocks_panel.figure.figure
    save_file(window, "export-strategy-records", tmp_path / "found.ris")
    missed_count = len(page.blocks_panel.detail.appraisal.missed_indices)
    assert (tmp_path / "found.ris").read_text("utf-8").count("ER  -") == hit_count + missed_count
    click_button(page.blocks_panel.combinations_button)
    tab = window.retrieval_tab
    wait_until(lambda: not tab.controller.is_busy)
    assert tab.pages.currentWidget().objectName() == "categories" and tab.table.model.term_labels == block_names
