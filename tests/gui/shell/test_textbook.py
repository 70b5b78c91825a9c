from copy import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QPushButton

from core.project.retrieval import editing
from tests.gui.driver import click_button, handle_dialogs, trigger_action, wait_until_idle


def test_user_text_stays_literal_in_the_working_and_its_copy(window):
    name = "<b>a</b> $x_[1]$ &amp; {y}"
    trigger_action(window, "example-library")
    window.retrieval_tab.part.apply_edit("", lambda search: editing.rename_classifier(search, 0, name))
    window.retrieval_tab.part.apply_edit("", lambda search: editing.update_grade(search, 1, name, 0.5))
    texts = []

    def read_dialog(dialog):
        click_button(next(button for button in dialog.findChildren(QPushButton) if button.text() == "Copy"))
        texts.extend([dialog.text_browser.toPlainText(), QApplication.clipboard().text()])
        dialog.reject()

    with handle_dialogs(read_dialog):
        trigger_action(window, "working")
    assert [text.count(name) for text in texts] == [2 + 16] * 2
    assert "P(S_i) = ∑_{k=0}^q θ_{ik} (5.2.2)" in texts[1]


def test_classifiers_are_numbered_as_in_the_textbook(window):
    trigger_action(window, "example-library")
    model = window.retrieval_tab.input_panel.classifier_model
    assert [model.headerData(row, Qt.Orientation.Vertical) for row in range(4)] == ["I₁", "I₂", "I₃", "I₄"]


@pytest.mark.parametrize(
    ("list_name", "row", "expected_text"),
    [
        ("grades", 1, "“Partly” were merged into “Relevant”"),
        ("grades", 2, "“Relevant” were merged into “Partly”"),
        ("grades", 0, "“Partly” is now the lowest grade"),
        ("classifiers", 1, "differed only in “queues” were merged"),
    ],
)
def test_a_removal_reports_what_it_merged_and_offers_undo(window, list_name, row, expected_text):
    trigger_action(window, "example-library")
    tab = window.retrieval_tab
    original_search, editor, notice_bar = tab.part.value, getattr(tab.input_panel, list_name), tab.table.merge_notice
    editor.sheet.selectRow(row)
    click_button(editor.remove_button)
    wait_until_idle(window)
    assert notice_bar.isVisible() and expected_text in notice_bar.notices[0].text
    click_button(notice_bar.findChild(QPushButton))
    wait_until_idle(window)
    assert tab.part.value == original_search and not notice_bar.isVisible()


def test_the_merge_notice_is_cleared_by_the_next_edit_and_absent_for_an_empty_grade(window):
    trigger_action(window, "example-library")
    tab = window.retrieval_tab
    click_button(tab.input_panel.grades.remove_button)
    tab.part.apply_edit("", lambda search: editing.add_grade(replace(search, cost=2.0), "Unused"))
    assert not tab.table.merge_notice.notices
    tab.input_panel.grades.sheet.selectRow(1)
    click_button(tab.input_panel.grades.remove_button)
    assert len(tab.part.value.grades) == 2 and not tab.table.merge_notice.notices
