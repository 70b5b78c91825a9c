import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.io.records.record_import import read_records
from core.plotting.description import Points
from tests import simulated
from tests.gui.driver import (
    Key,
    choose_option,
    click_button,
    fill_field,
    get_cell_data,
    get_displayed_rows,
    get_notice_keys,
    get_plotted_values,
    open_file,
    paste_text,
    patch_file_dialog,
    save_file,
    trigger_action,
    type_in_cell,
    wait_until_idle,
)


@pytest.fixture
def tab(window):
    """Two classifiers with the counts (60, 3), (20, 4), (10, 12) and (2, 16), and the textbook's estimator."""
    trigger_action(window, "new")
    trigger_action(window, "retrieval")
    tab = window.retrieval_tab
    choose_option(tab.input_panel.estimator, "proportions")
    paste_text(tab.table.sheet, 0, tab.table.model.input_column, "60\t3\n20\t4\n10\t12\n2\t16\n")
    wait_until_idle(tab)
    return tab


def get_column_texts(tab, name):
    wait_until_idle(tab)
    model = tab.table.model
    return [
        text
        for row in range(model.rowCount())
        if (text := get_cell_data(tab.table.sheet, row, model.columns.index(name)))
    ]


def test_the_table_the_summary_the_plots_and_the_query_agree(tab):
    assert get_column_texts(tab, "category") == ["S₀", "S₁", "S₂", "S₃", "S"]
    assert "".join(get_column_texts(tab, 0)) == "××××○○○○"
    assert get_column_texts(tab, "ratio") == ["0.05", "0.2", "1.2", "8"]
    assert get_column_texts(tab, "decision") == ["Skip", "Skip", "✓ Retrieve", "✓ Retrieve"]
    assert (get_column_texts(tab, "count")[-1], get_column_texts(tab, "theta")[0]) == ("127", f"{60 / 127:.4f}")
    assert [get_displayed_rows(tab.summary)[name][0] for name in ("Recall", "Precision")] == ["80%", "70%"]
    retrieved_points, skipped_points = get_plotted_values(tab.ratios.canvas.panels[0], Points)
    assert 10 ** np.r_[retrieved_points[1], skipped_points[1]] == pytest.approx([8, 1.2, 0.2, 0.05])
    assert get_plotted_values(tab.trade_off.canvas.panels[0], Points)[-1].ravel() == pytest.approx([0.8, 0.7])
    click_button(tab.query_panel.copy_button)
    assert QApplication.clipboard().text() == "A"


def test_type_undo_save_and_reopen(window, tab, tmp_path):
    type_in_cell(tab.table.sheet, 3, tab.table.model.input_column, "２０")
    assert get_column_texts(tab, "decision")[1] == "✓ Retrieve"
    trigger_action(window, "undo")
    assert get_column_texts(tab, "ratio")[1] == "0.2"
    trigger_action(window, "redo")
    save_file(window, "save", tmp_path / "a.kakushin")
    trigger_action(window, "new")
    trigger_action(window, "psychometric")
    open_file(window, tmp_path / "a.kakushin")
    assert window.current_tab is tab
    assert (get_column_texts(tab, "ratio")[1], tab.query_panel.text.toPlainText()) == ("1", "(A OR B)")


def test_invalid_count_is_flagged_in_its_cell(tab):
    column_index = tab.table.model.input_column
    type_in_cell(tab.table.sheet, 2, column_index, "2.5")
    assert get_column_texts(tab, "count")[:4] == ["60", "3", "⚠ 2.5", "4"]
    assert "whole number" in get_cell_data(tab.table.sheet, 2, column_index, Qt.ItemDataRole.ToolTipRole)
    assert get_notice_keys(tab) == ["cells"]


def test_known_probabilities_are_stored_separately_from_counts(tab):
    choose_option(tab.input_panel.source, "known")
    paste_text(tab.table.sheet, 0, tab.table.model.input_column, "0.1\n0.01\n0.5\n0.04")
    fill_field(tab.cost_panel.cost, "0.1")
    assert get_column_texts(tab, "decision") == ["✓ Retrieve", "Skip", "No evidence", "No evidence"]
    assert "sum" in get_notice_keys(tab)
    choose_option(tab.input_panel.source, "sample")
    assert get_column_texts(tab, "count")[-1] == "127"


def test_cost_is_set_by_field_slider_and_recall_target(window, tab):
    fill_field(tab.cost_panel.reads_per_miss, "5")
    assert tab.cost_panel.cost.fields[0].text() == "0.2" and get_column_texts(tab, "decision")[1] == "✓ Retrieve"
    for _ in range(20):
        QTest.keyClick(tab.cost_panel.slider, Key.Key_Right)
    assert tab.part.value.cost == 2
    trigger_action(window, "undo")
    assert tab.part.value.cost == 0.2
    fill_field(tab.cost_panel.recall_target, "75")
    wait_until_idle(window)
    assert "keeps the target with 90% probability" in tab.cost_panel.target_summary_label.text()
    assert (tab.cost_panel.recall_target.fields[0].text(), tab.part.value.recall_target) == ("75", 0.75)


def test_classifiers_and_grades_are_added_renamed_moved_and_removed(window, tab):
    original_retrieval, classifiers, grades = tab.part.value, tab.input_panel.classifiers, tab.input_panel.grades
    type_in_cell(classifiers.sheet, 2, 0, "図書館")
    assert get_column_texts(tab, "ratio")[:4] == ["0.05", "–", "0.2", "–"]
    type_in_cell(classifiers.sheet, 0, 0, "Z")
    classifiers.sheet.setCurrentIndex(classifiers.model.index(2, 0))
    click_button(classifiers.up_button)
    assert tab.table.model.headers[2:5] == ["Z", "図書館", "B"]
    classifiers.sheet.setCurrentIndex(classifiers.model.index(0, 0))
    click_button(classifiers.remove_button)
    assert get_column_texts(tab, "count") == ["70", "15", "22", "20", "127"]
    click_button(grades.add_button)
    type_in_cell(grades.sheet, 2, 1, "2")
    assert get_column_texts(tab, "ratio")[1] == "1.82" and len(get_column_texts(tab, "grade")) == 13
    while tab.part.value != original_retrieval:
        trigger_action(window, "undo")
    assert get_column_texts(tab, "ratio") == ["0.05", "0.2", "1.2", "8"]


def test_edits_map_to_correct_category_when_sorted_and_filtered(tab):
    paste_text(tab.table.sheet, 2, tab.table.model.input_column, "0\n0")
    choose_option(tab.table.sort_by, "ratio")
    click_button(tab.table.hide_empty)
    assert get_column_texts(tab, "category") == ["S₃", "S₂", "S₀", "S"]
    type_in_cell(tab.table.sheet, 0, tab.table.model.input_column, "160")
    for digit in "12":
        wait_until_idle(tab)
        type_in_cell(tab.table.sheet, tab.table.sheet.currentIndex().row(), tab.table.model.input_column, digit)
    assert tab.part.value.table.counts[2:] == ((2, 12), (160, 1))
    tab.cost_panel.slider.setFocus()
    assert get_column_texts(tab, "category") == ["S₂", "S₀", "S₃", "S"]


def test_undo_reaches_document_after_field_undo_is_exhausted(tab):
    fill_field(tab.cost_panel.cost, "0.3")
    QTest.keyClick(QApplication.focusWidget(), "7")
    for _ in range(2):
        QTest.keyClick(QApplication.focusWidget(), Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert tab.part.value.cost == 1


def test_library_example_matches_table_5_2(window):
    trigger_action(window, "example-library")
    tab = window.retrieval_tab
    assert tab.table.model.headers[2:6] == ["reading", "queues", "library", "loans"]
    assert [get_cell_data(tab.table.sheet, 3, index) for index in range(7)] == ["S₁", "S₁₀", "×", "×", "×", "○", "None"]


def test_end_to_end_import_judging_and_query(window, tmp_path):
    records, relevant_mask = simulated.simulate_records(300)
    with patch_file_dialog(
        simulated.write_records(tmp_path / "a.csv", simulated.make_judged_retrieval(records, relevant_mask, 0))
    ):
        trigger_action(window, "import-records")
    tab = window.retrieval_tab
    assert tab.pages.currentWidget() is tab.records_page
    tab.show_page("categories")
    wait_until_idle(window)
    assert get_notice_keys(tab) == ["no-sample", "no-terms"]
    type_in_cell(tab.input_panel.classifiers.sheet, 0, 0, "nudge OR")
    wait_until_idle(tab)
    assert "OR▶" in tab.notice_bar.notices[0].text
    type_in_cell(tab.input_panel.classifiers.sheet, 0, 0, "nudge")
    wait_until_idle(tab)
    hit_indices = [index for index, record in enumerate(records) if "nudge" in record.title]
    assert get_cell_data(tab.input_panel.classifiers.sheet, 0, 1) == str(len(hit_indices))

    click_button(tab.input_panel.judge_button)
    for _ in range(120):
        QTest.keyClick(
            QApplication.focusWidget(), str(int(relevant_mask[tab.screening_page.judging_panel.record_index]))
        )
    tab.show_page("categories")
    wait_until_idle(tab)
    assert get_column_texts(tab, "count")[-1] == "120"

    tab.table.sheet.activated.emit(tab.table.model.index(2, 0))
    wait_until_idle(tab)
    record_list = tab.records_page.record_list
    assert [
        int(get_cell_data(record_list.view, row, 0)) - 1 for row in range(record_list.model.rowCount())
    ] == hit_indices
    assert "background-color" in tab.records_page.judging_panel.reading_pane.toHtml()
    tab.show_page("categories")

    click_button(tab.input_panel.suggest_button)
    wait_until_idle(tab)
    choose_option(tab.query_panel.syntax, "pubmed")
    wait_until_idle(tab)
    assert len(tab.part.value.classifiers) == 12 and "cross-validated" in tab.summary_title.text()
    assert "nudge[tiab]" in tab.query_panel.text.toPlainText()
    original_log = tab.part.value.collection.log
    tab.input_panel.label_menu.aboutToShow.emit()
    tab.input_panel.label_menu.actions()[0].trigger()
    assert set(tab.part.value.collection.grades) == {-1}
    trigger_action(window, "undo")
    assert tab.part.value.collection.log == original_log
    save_file(window, "export-records", tmp_path / "out.ris")
    wait_until_idle(tab)
    known_retrieved_count, known_count = map(int, get_displayed_rows(tab.summary)["Known found"][0].split("/"))
    retrieved_count = int(get_displayed_rows(tab.summary)["Records retrieved"][0])
    assert len(read_records(tmp_path / "out.ris").records) == retrieved_count + known_count - known_retrieved_count
