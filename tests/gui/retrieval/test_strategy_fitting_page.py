"""Recall on the Strategy page after edits made with the sample in view, and the page's default cost."""

from PySide6.QtTest import QTest

from tests.core.retrieval.test_strategy_fitting import FIRST_BLOCK, build_search, get_relevant_counts
from tests.gui.driver import Key, focus_widget, trigger_action, wait_until


def open_strategy_page(window, search):
    window.retrieval_tab.part.apply_edit("Records", lambda _: search)
    window.tabs.setCurrentIndex(1)
    window.retrieval_tab.show_page("strategy")
    focus_widget(window.retrieval_tab.strategy_page.editor)
    return window.retrieval_tab.strategy_page


def wait_for_results(page):
    page.editor.commit_edit()
    wait_until(lambda: not page.controller.is_busy)
    return [notice.key for notice in page.notice_bar.notices]


def replace_text(page, text):
    page.editor.selectAll()
    page.editor.insertPlainText(text)
    return wait_for_results(page)


def test_typing_a_term_is_no_deletion_and_erasing_one_is(window):
    search = build_search(["owl"] * 5 + ["wren"], ["soil"] * 30, ["crow"] * 20 + ["cro"] * 20)
    page = open_strategy_page(window, search)
    replace_text(page, "owl OR wren OR ")
    for character in "crow":
        QTest.keyClicks(page.editor, character)
        assert wait_for_results(page) == []
    for _ in " OR crow":
        QTest.keyClick(page.editor, Key.Key_Backspace)
        notice_keys = wait_for_results(page)
    assert notice_keys == ["strategy-pruned"] and page.blocks_panel.detail.appraisal.overfitted_count == 1
    trigger_action(window, "undo")
    assert wait_for_results(page) == []


def test_deleting_the_first_block_keeps_the_second_blocks_held_out_records(window):
    search = build_search(["study owl"] * 9 + ["study wren"] * 3 + ["study gull"], ["study soil"] * 30)
    page = open_strategy_page(window, search)
    replace_text(page, f"{FIRST_BLOCK} AND owl")
    for panel in (page.missed_panel, page.blocks_panel):
        page.tabs.setCurrentWidget(panel)
        wait_for_results(page)
    replace_text(page, f"{FIRST_BLOCK} AND (owl OR wren)")
    assert replace_text(page, "owl OR wren") == ["strategy-fitted"]
    assert get_relevant_counts(window.document.project.retrieval) == [4, 9]


def test_block_advice_uses_the_cost_of_screening(window):
    search = build_search(["cue nurse"] * 5 + ["cue pilot"] * 36, ["cue pilot"] * 200 + ["soil nurse"] * 1_000)
    page = open_strategy_page(window, search)
    replace_text(page, "cue AND nurse")
    table = page.blocks_panel.view.table
    assert (table.headers[1], [row[1] for row in table.rows]) == ("c = 0.02", ["Keep", "Drop"])
