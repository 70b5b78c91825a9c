"""Tests of raw file preparation in the import dialog."""

from PySide6.QtCore import QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QTableWidgetSelectionRange

from core.io.export.table_export import export_tables
from core.psychometric.model.responses import get_responses
from core.psychometric.model.settings import Model
from core.psychometric.study import Counts, Curve, Row, Study
from core.reporting.psychometric.curve.tables import build_data_table
from gui.shell.imports import ImportActions
from tests.core.io.test_count_import import ROWS, build_counts_csv, build_trials_csv
from tests.core.io.test_import_inference import REGRESSION_DIRECTORY
from tests.gui.driver import (
    accept_import,
    choose_option,
    click_button,
    close_window,
    fill_field,
    focus_widget,
    handle_dialogs,
    import_counts,
    open_window,
    paste_text,
    patch_file_dialog,
    trigger_action,
    wait_until_idle,
)
from tests.simulated_files import (
    LEVEL_CODES,
    get_counts_by_curve,
    load_curves,
    write_jspsych_directory,
    write_wide_sheet,
)

EXPECTED_COUNTS = {x: [greater, less] for x, greater, less in ROWS}


def write_data_file(tmp_path, text, encoding="utf-8"):
    (tmp_path / "data.csv").write_bytes(text.encode(encoding))
    return tmp_path / "data.csv"


def get_project_counts(window):
    return get_counts_by_curve(window.document.project.study.curves)


def prepare_jspsych(dialog):
    """Complete the jsPsych import dialog. It displays the recode fields by default, so no click is needed."""
    wait_until_idle(dialog)
    assert "Recode" in dialog.error_bar.notices[0].text and not dialog.import_button.isEnabled()
    focus_widget(next(iter(dialog.recode_editor.fields.values())))
    for code in dialog.recode_editor.fields:
        QTest.keyClicks(QApplication.focusWidget(), str(LEVEL_CODES[code]))
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
    wait_until_idle(dialog)
    assert "differ in “cue”" in dialog.summary_pane.toPlainText()
    choose_option(dialog.preview.role_combos["cue"], "condition")
    assert " → " in dialog.preview.item(1, list(dialog.preview.role_combos).index("coherence")).text()
    QTest.keyClicks(dialog.curve_settings.stimulus, "Coherence (%)")
    wait_until_idle(dialog)
    assert "how many alternatives" in dialog.error_bar.notices[0].text and not dialog.import_button.isEnabled()
    choose_option(dialog.curve_settings.task, 3)
    accept_import(dialog)


def test_directory_import_and_reimport_with_added_files(window, tmp_path):
    directory = tmp_path / "raw"
    expected_counts = write_jspsych_directory(directory, [1], repeat_count=4)
    with patch_file_dialog(directory), handle_dialogs(prepare_jspsych):
        window.menus.actions["import-folder"].trigger()
    assert get_project_counts(window) == expected_counts and window.document.project.study.model == Model(
        "forced-choice", 3
    )
    updated_counts = write_jspsych_directory(directory, [1, 2], repeat_count=4)
    assert window.document.project.study.stimulus == "Coherence (%)"
    with patch_file_dialog(directory), handle_dialogs():
        window.menus.actions["import-folder-as-before"].trigger()
    assert get_project_counts(window) == updated_counts
    trigger_action(window, "undo")
    assert get_project_counts(window) == expected_counts


def test_wide_sheet_assigns_one_role_to_multiple_columns(window, tmp_path):
    expected_counts = write_wide_sheet(tmp_path / "wide.xlsx", [1, 2], ["dim", "lit"])

    def check_dialog(dialog):
        wait_until_idle(dialog)
        assert get_counts_by_curve(dialog.import_result.curves) == expected_counts
        choose_option(dialog.preview.role_combos["P01 / dim / yes"], "less")
        wait_until_idle(dialog)
        assert (
            get_counts_by_curve(dialog.import_result.curves)["P02", "lit"][3] == expected_counts["P02", "lit"][3][::-1]
        )
        click_button(dialog.same_header_check_box)
        dialog.preview.setRangeSelected(QTableWidgetSelectionRange(1, 5, 1, 8), True)
        choose_option(dialog.role_combo, None)
        wait_until_idle(dialog)
        assert [curve.title for curve in dialog.import_result.curves] == ["dim", "lit"]
        dialog.reject()

    import_counts(window, tmp_path / "wide.xlsx", handler=check_dialog)


def test_filters_are_added_changed_and_removed(window, tmp_path):
    def get_imported_levels(dialog):
        wait_until_idle(dialog)
        return [row.level for row in dialog.import_result.curves[0].counts.rows]

    def filter_rows(dialog):
        choose_option(dialog.curve_settings.task, "comparison")
        assert get_imported_levels(dialog) == [2, 3, 4] and dialog.preview.item(1, 0).text() == "2"
        click_button(dialog.used_rows_check_box)
        click_button(dialog.filter_list.rows[0].remove_button)
        choose_option(dialog.preview.role_combos["response"], "response")
        assert get_imported_levels(dialog) == [1, 2, 3, 4]
        click_button(dialog.add_filter_button)
        filter_row = dialog.filter_list.rows[0]
        choose_option(filter_row.column, "part")
        for action in filter_row.values.menu().actions()[:2]:
            action.trigger()
        assert get_imported_levels(dialog) == [2, 3]
        choose_option(filter_row.column, "rt")
        choose_option(filter_row.operator, "range")
        QTest.keyClicks(filter_row.low, "150")
        assert get_imported_levels(dialog) == [1, 3, 4]
        preview = dialog.preview
        preview.customContextMenuRequested.emit(preview.visualItemRect(preview.item(4, 2)).center())
        menu = preview.findChild(QMenu)
        menu.actions()[1].trigger()
        menu.close()
        accept_import(dialog)

    text = "level,response,part,rt\n1,1,practice,200\n2,0,a,100\n3,1,b,300\n4,1,c,400\n"
    import_counts(window, write_data_file(tmp_path, text), handler=filter_rows)
    assert get_project_counts(window) == {("",): {1: [1, 0], 3: [1, 0]}}


def test_unrecognised_response_values_require_mapping(window, tmp_path):
    def map_responses(dialog):
        wait_until_idle(dialog)
        assert "Choose the one" in dialog.error_bar.notices[0].text
        choose_option(dialog.response_editor.combo_boxes["j"], "greater")
        wait_until_idle(dialog)
        choose_option(dialog.response_editor.combo_boxes["q"], "none")
        wait_until_idle(dialog)
        choose_option(dialog.response_editor.combo_boxes["f"], "greater")
        accept_import(dialog)

    import_counts(
        window,
        write_data_file(tmp_path, build_trials_csv("level,response", "{},{}", "f", "j") + "0,q\n"),
        handler=map_responses,
    )
    assert get_project_counts(window) == {("",): EXPECTED_COUNTS}


def test_response_labels_match_task(window, tmp_path):
    def check_dialog(dialog):
        wait_until_idle(dialog)
        assert [combo_box.currentText() for combo_box in dialog.response_editor.combo_boxes.values()] == [
            "Different",
            "Same",
        ]
        accept_import(dialog)

    import_counts(
        window, write_data_file(tmp_path, build_trials_csv("soa,simultaneous", "{},{}", 1, 0)), handler=check_dialog
    )
    assert window.document.project.study.model.task == "simultaneity"


def test_detected_encoding_is_displayed_and_can_be_overridden(window, tmp_path):
    def set_encoding(dialog):
        wait_until_idle(dialog)
        assert "Windows-1252" in dialog.summary_pane.toPlainText() and dialog.read_settings.encoding.isVisible()
        choose_option(dialog.read_settings.encoding, "cp932")
        accept_import(dialog)

    text = build_counts_csv("condition,level,greater,less", lambda *row: "5°,{},{},{}".format(*row))
    import_counts(window, write_data_file(tmp_path, text, "cp1252"), handler=set_encoding)
    assert get_project_counts(window) == {("", "5ｰ"): EXPECTED_COUNTS}


def test_escape_after_invalid_header_line_cancels_import(window, tmp_path):
    original_project = window.document.project

    def cancel_dialog(dialog):
        wait_until_idle(dialog)
        click_button(dialog.read_settings.advanced_section.toggle_button)
        fill_field(dialog.read_settings.header_line, "x")
        assert "Header line" in dialog.error_bar.notices[0].text
        QTest.keyClicks(dialog.read_settings.header_line, "\b2")
        QTest.keyClick(dialog.read_settings.header_line, Qt.Key.Key_Escape)

    import_counts(
        window, write_data_file(tmp_path, build_trials_csv("level,response", "{},{}", 1, 0)), handler=cancel_dialog
    )
    assert window.document.project is original_project


def test_dropped_logs_open_the_dialog(window, tmp_path):
    (tmp_path / "ai.json").write_text('[{"level":1,"correct":true,"stimulus":"a,\\"b"},\n{"level":2,"correct":false}]')
    for path, curve_count in ((tmp_path / "ai.json", 1), (REGRESSION_DIRECTORY / "eprime-log.txt", 2)):
        with handle_dialogs(
            lambda dialog: (
                wait_until_idle(dialog),
                choose_option(dialog.curve_settings.task, 2),
                accept_import(dialog),
            )
        ):
            ImportActions(window).import_paths([path])
        assert len(window.document.project.study.curves) == curve_count


def test_pasted_term_lines_are_not_split(window):
    with handle_dialogs():
        trigger_action(window, "example-screening")
    sheet = window.retrieval_tab.input_panel.classifiers.sheet
    paste_text(sheet, 0, 0, 'sleep OR nap\n"working memory" OR recall\nowl OR bat\n')
    terms = [term.text for term in window.document.project.retrieval.collection.terms[:3]]
    assert terms == ["sleep OR nap", '"working memory" OR recall', "owl OR bat"]


def test_japanese_data_table_round_trips(profile, tmp_path):
    QSettings().setValue("language", "ja")
    close_window(open_window())
    for task in ("yes-no", "forced-choice", "three-answers", "four-answers", "simultaneity"):
        counts = Counts(tuple(Row(x, included=x > 1, **dict.fromkeys(get_responses(task), x)) for x in (1, 2)))
        study = Study((Curve("別名", counts, "山田", (("眼", "左"),)),), Model(task))
        assert build_data_table(study).headers[0] == "参加者"
        export_tables(tmp_path / "data.csv", [build_data_table(study)])
        assert tuple(load_curves(tmp_path / "data.csv")) == study.curves
