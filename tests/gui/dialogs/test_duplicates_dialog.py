from PySide6.QtCore import Qt

from tests import simulated
from tests.gui.dialogs.test_record_import import TITLE, accept_dialog, import_records
from tests.gui.driver import click_button, handle_dialogs, trigger_action


def review_duplicates(window, handler):
    with handle_dialogs(handler):
        trigger_action(window, "find-duplicates")
    return window.document.project.retrieval.collection


def write_files(directory):
    header = ("title", "year", "label")
    return [
        simulated.write_csv(directory / "a.csv", [header, (TITLE, 2020, 1), ("Bats", 2020, "")]),
        simulated.write_csv(directory / "b.csv", [header, (TITLE.upper(), 2020, 0)]),
    ]


def test_a_merge_between_files_is_refused_on_import_and_made_later(window, tmp_path):
    def request_review(dialog):
        dialog.review_check_box.setChecked(True)
        accept_dialog(dialog)

    def refuse_merge(dialog):
        assert dialog.pair_list.item(0).text() == f"Merged: {TITLE}"
        assert dialog.comparison.horizontalHeaderItem(1).text() == "Record 1 · b.csv"
        assert not dialog.apply_button.isEnabled()
        dialog.pair_list.item(0).setCheckState(Qt.CheckState.Unchecked)
        click_button(dialog.apply_button)

    def merge_again(dialog):
        assert [dialog.pair_list.count(), dialog.pair_list.item(0).text()] == [1, f"Different: {TITLE}"]
        click_button(dialog.same_button)
        click_button(dialog.apply_button)

    assert import_records(window, write_files(tmp_path), request_review, refuse_merge).grades.tolist() == [1, -1, 0]
    collection = review_duplicates(window, merge_again)
    assert (collection.grades.tolist(), collection.merge_history.distinct_pairs) == ([1, -1], ())


def test_the_survivor_can_be_chosen_and_undone(window, tmp_path):
    def keep_right_citation(dialog):
        dialog.survivor_buttons[1].click()
        click_button(dialog.apply_button)

    original_collection = import_records(window, write_files(tmp_path), accept_dialog)
    collection = review_duplicates(window, keep_right_citation)
    assert [record.title for record in collection.records] == ["Bats", TITLE.upper()]
    assert collection.grades.tolist() == [-1, 1]
    trigger_action(window, "undo")
    assert window.document.project.retrieval.collection == original_collection
