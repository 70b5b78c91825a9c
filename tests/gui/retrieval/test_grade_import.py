"""Importing a category table reports the record judgements that it merges."""

from copy import replace

import pytest
from PySide6.QtWidgets import QPushButton

from core.project.retrieval import editing
from core.project.retrieval.defaults import create_blank_retrieval
from core.retrieval.records import Record
from tests.gui.driver import (
    accept_import,
    click_button,
    handle_dialogs,
    patch_file_dialog,
    trigger_action,
    wait_until_idle,
)


def import_table(window, tmp_path, judged_grades, grade_count):
    """Import `grade_count` grades into a search with three. Return the search before the import."""
    search = replace(editing.add_grade(create_blank_retrieval(), "Partly"), source="records")
    search = editing.update_collection(search, records=tuple(Record(f"Title {index}") for index in range(3)))
    for index, grade in enumerate(judged_grades):
        search = editing.judge_record(search, index, grade, "picked")
    window.retrieval_tab.part.apply_edit("", lambda _: search)
    path = tmp_path / "categories.csv"
    rows = (f"{mark},{grade},5\n" for mark in (0, 1) for grade in range(grade_count))
    path.write_text("A,relevance,count\n" + "".join(rows))
    with patch_file_dialog(path), handle_dialogs(accept_import):
        trigger_action(window, "import-categories")
    wait_until_idle(window)
    return search


def test_fewer_grades_report_the_merge_and_offer_undo(window, tmp_path):
    original_search = import_table(window, tmp_path, [0, 1, 2], 2)
    tab = window.retrieval_tab
    notice_bar = tab.table.merge_notice
    assert tab.part.value.collection.grades.tolist() == [0, 1, 1]
    assert notice_bar.isVisible() and "“Partly”, “Relevant” were merged into “Relevant”" in notice_bar.notices[0].text
    click_button(notice_bar.findChild(QPushButton))
    wait_until_idle(window)
    assert tab.part.value == original_search


@pytest.mark.parametrize(("judged_grades", "grade_count"), [([0, 0], 2), ([0, 1, 2], 3), ([0, 1, 2], 4)])
def test_no_notice_appears_if_no_judgement_is_merged(window, tmp_path, judged_grades, grade_count):
    import_table(window, tmp_path, judged_grades, grade_count)
    assert not window.retrieval_tab.table.merge_notice.isVisible()
