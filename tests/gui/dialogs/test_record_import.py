from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.widgets import appearance
from tests import simulated
from tests.gui.driver import (
    choose_option,
    click_button,
    get_cell_data,
    handle_dialogs,
    patch_file_dialog,
    trigger_action,
    wait_until_idle,
)

TITLE = "Hunting by tawny owls at dusk"


def accept_dialog(dialog):
    wait_until_idle(dialog)
    click_button(dialog.import_button)


def import_records(window, paths, *handlers):
    with patch_file_dialog(*paths), handle_dialogs(*handlers):
        trigger_action(window, "import-records")
    return window.document.project.retrieval.collection


def test_duplicates_across_files_are_reported(window, tmp_path):
    path = simulated.write_records(
        tmp_path / "a.csv", simulated.make_judged_retrieval(*simulated.simulate_records(20), 0)
    )

    def check_dialog(dialog):
        assert [get_cell_data(dialog.files, row, 4) for row in (0, 1)] == ["0", "20"]
        assert "Duplicates merged: 20." in dialog.notes_pane.toPlainText()
        accept_dialog(dialog)

    assert len(import_records(window, [path, path], check_dialog).records) == 20


def test_file_row_and_file_combo_box_share_one_selection(window, tmp_path):
    paths = [tmp_path / f"{name}.ris" for name in "abc"]
    for path in paths:
        path.write_text(f"TY  - JOUR\nTI  - {TITLE}\nER  - \n")

    def fill_dialog(dialog):
        files, strategy_field = dialog.files, dialog.search_form.strategy
        QTest.keyClicks(strategy_field, "first")
        position = files.visualRect(files.model().index(1, 0)).center()
        QTest.mouseClick(files.viewport(), Qt.MouseButton.LeftButton, pos=position)
        assert dialog.file.value == 1
        QTest.keyClicks(strategy_field, "second")
        choose_option(dialog.file, 2)
        assert [index.row() for index in files.selectionModel().selectedRows()] == [2]
        QTest.keyClicks(strategy_field, "third")
        dialog.review_check_box.setChecked(False)
        accept_dialog(dialog)

    sources = import_records(window, paths, fill_dialog).sources
    assert [source.search.strategy for source in sources] == ["first", "second", "third"]


def test_detected_encoding_is_displayed_and_can_be_overridden(window, tmp_path):
    path = tmp_path / "a.ris"
    path.write_bytes(
        "TY  - JOUR\nTI  - Étude of naïve owls\nER  - \n".encode() + b"TY  - JOUR\nTI  - Bat\x92s\nER  - \n"
    )

    def set_encoding(dialog):
        assert "Windows-1252" in dialog.warning_bar.notices[0].text and "naïve" not in get_cell_data(
            dialog.sample, 0, 1
        )
        choose_option(dialog.encoding, "utf-8")
        wait_until_idle(dialog)
        assert (
            get_cell_data(dialog.sample, 0, 1) == "Étude of naïve owls"
            and "record 2" in dialog.notes_pane.toPlainText()
        )
        accept_dialog(dialog)

    assert import_records(window, [path], set_encoding).records[0].title == "Étude of naïve owls"


def test_unrecognised_columns_can_be_mapped_to_fields(window, tmp_path):
    rows = [
        (f"Summary number {index} of what the owls did all night", f"{TITLE}, part {index}", index % 2)
        for index in range(4)
    ]
    path = simulated.write_csv(tmp_path / "a.csv", [("Inhalt", "Titel", "Urteil"), *rows])

    def map_columns(dialog):
        for combo_box, name in [(dialog.columns["title"], "Titel"), (dialog.columns["abstract"], "Inhalt")]:
            choose_option(combo_box, name)
            wait_until_idle(dialog)
        choose_option(dialog.label, "Urteil")
        accept_dialog(dialog)

    collection = import_records(window, [path], map_columns)
    assert (collection.records[1].abstract, collection.records[1].title) == rows[1][:2]
    assert collection.grades.tolist() == [0, 1, 0, 1]


def test_duplicates_within_a_file_are_merged_only_on_request(window, tmp_path):
    rows = [(TITLE, 2020, ""), ("Bats", 2020, ""), (TITLE.upper(), 2020, 1), (TITLE, 2021, ""), ("Moths", 2020, 0)]
    path = simulated.write_csv(tmp_path / "a.csv", [("title", "year", "label"), *rows])
    assert len(import_records(window, [path], accept_dialog, lambda dialog: dialog.reject()).records) == 5

    def merge_duplicates(dialog):
        check_states = [
            dialog.pair_list.item(index).checkState() == Qt.CheckState.Checked
            for index in range(dialog.pair_list.count())
        ]
        assert check_states == [False, True]
        assert [dialog.comparison.item(1, column).text() for column in (0, 1)] == ["2020", "2021"]
        assert dialog.comparison.verticalHeaderItem(1).text() == "Year ≠"
        assert dialog.pair_list.palette().highlight().color() == appearance.get_tint("retrieved")
        dialog.pair_list.setCurrentRow(1)  # Only one record of this pair is judged, which is not a conflict.
        names = [dialog.comparison.verticalHeaderItem(row).text() for row in range(dialog.comparison.rowCount())]
        assert names == ["Title", "Year", "Judgement"]
        click_button(dialog.apply_button)

    with handle_dialogs(merge_duplicates):
        trigger_action(window, "find-duplicates")
    assert window.document.project.retrieval.collection.grades.tolist() == [1, -1, -1, 0]
    trigger_action(window, "undo")
    assert len(window.document.project.retrieval.collection.records) == 5
