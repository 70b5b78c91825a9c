import csv
import sys

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from core.io.project import project_file
from gui.shell.application import report_exception
from gui.shell.project_files import get_recent_files
from tests.core.io.test_category_import import CANONICAL_CSV as CATEGORIES
from tests.core.io.test_count_import import CANONICAL_CSV, INPUT_VARIANTS, ROWS
from tests.core.io.test_project_file import FULL_PROJECT, SAMPLE_DIRECTORY
from tests.gui.driver import (
    accept_import,
    choose_option,
    click_button,
    fill_field,
    handle_dialogs,
    import_counts,
    open_file,
    paste_text,
    patch_file_dialog,
    save_file,
    trigger_action,
    type_in_cell,
    wait_until,
    wait_until_idle,
)


def get_count_rows(project):
    return [(row.level, row.greater, row.less) for row in project.study.curves[0].counts.rows]


@pytest.fixture
def csv_factory(tmp_path):
    def write_text(text):
        (tmp_path / "a.csv").write_text(text, "utf-8")
        return tmp_path / "a.csv"

    return write_text


@pytest.fixture
def saved_project_path(window, tmp_path):
    """Path of a saved project that has one unsaved edit."""
    save_file(window, "save", tmp_path / "a.kakushin")
    type_in_cell(window.psychometric_tab.counts_panel.sheet, 0, 1, "5")
    return tmp_path / "a.kakushin"


def test_version_1_project_round_trips(window, tmp_path):
    open_file(window, SAMPLE_DIRECTORY / "version-1.kakushin")
    trigger_action(window, "retrieval")
    save_file(window, "save-as", tmp_path / "b.kakushin")
    assert project_file.load_project(tmp_path / "b.kakushin") == FULL_PROJECT
    assert get_recent_files() == [tmp_path / "b.kakushin", SAMPLE_DIRECTORY / "version-1.kakushin"]


def test_unsaved_changes_prompt_before_new_and_quit(window, saved_project_path):
    with handle_dialogs("Cancel", "Cancel"):
        trigger_action(window, "new")
        trigger_action(window, "quit")
    assert window.isVisible() and get_count_rows(window.document.project)[0][1] == 5
    with handle_dialogs("Save"):
        trigger_action(window, "new")
    assert (
        get_count_rows(project_file.load_project(saved_project_path))[0][1] == 5
        and get_count_rows(window.document.project) == []
    )


def test_save_commits_open_cell_editor(window, saved_project_path):
    type_in_cell(window.psychometric_tab.counts_panel.sheet, 1, 1, "7", commit_key=None)
    trigger_action(window, "save")
    assert get_count_rows(project_file.load_project(saved_project_path))[1][1] == 7 and not window.isWindowModified()


def test_save_prompts_before_overwriting_externally_modified_file(window, saved_project_path):
    saved_project_path.write_text("theirs")
    with handle_dialogs("Cancel") as message_texts:
        trigger_action(window, "save")
    assert "changed on disk" in message_texts[0] and saved_project_path.read_text() == "theirs"


def test_a_failed_save_is_reported(window, saved_project_path, tmp_path):
    assert "was not saved" in save_file(window, "save-as", tmp_path / "missing" / "a.kakushin", "OK")[0]
    assert window.isWindowModified() and window.document.path == saved_project_path


def test_corrupt_file_leaves_open_project_unchanged(window, saved_project_path, tmp_path):
    (tmp_path / "b.kakushin").write_bytes(saved_project_path.read_bytes()[:200])
    original_project = window.document.project
    assert "damaged" in open_file(window, tmp_path / "b.kakushin", "Don't save", "OK")[1]
    assert window.document.project is original_project and window.document.path == saved_project_path


def test_exception_dialog_copies_traceback(window):
    try:
        raise KeyError("odd")
    except KeyError:
        with handle_dialogs("Copy details"):
            report_exception(*sys.exc_info())
    assert "KeyError: 'odd'" in QApplication.clipboard().text() and window.isVisible()


def test_dropped_category_table_opens_retrieval_tab(window, csv_factory):
    mime_data = QMimeData()
    mime_data.setUrls([QUrl.fromLocalFile(csv_factory(CATEGORIES))])
    with handle_dialogs(accept_import):
        window.dropEvent(
            QDropEvent(
                QPoint(), Qt.DropAction.CopyAction, mime_data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
            )
        )
        wait_until(window.isWindowModified)
    assert window.tabs.currentIndex() == 1 and window.document.project.retrieval.table.counts[3] == (1, 2, 12)


def test_import_dialog_overrides_inferred_roles_and_lists_skipped_rows(window, csv_factory):
    def correct_roles(dialog):
        wait_until_idle(dialog)
        assert dialog.warning_bar.notices
        for name, role in (("a", "less"), ("b", "level"), ("c", "greater")):
            choose_option(dialog.preview.role_combos[name], role)
        wait_until_idle(dialog)
        assert (
            "Rows included: 4 of 5." in dialog.summary_pane.toPlainText()
            and "Line 6" in dialog.summary_pane.toPlainText()
        )
        accept_import(dialog)

    import_counts(
        window,
        csv_factory(
            "a,b,c\n"
            + "".join(f"{less_count},{x},{greater_count}\n" for x, greater_count, less_count in ROWS)
            + "1,9,x\n"
        ),
        handler=correct_roles,
    )
    assert get_count_rows(window.document.project) == ROWS and window.description == ""
    trigger_action(window, "undo")
    assert "simulated data" in window.description


def test_import_preserves_edited_example_curve(window, saved_project_path, csv_factory):
    import_counts(window, csv_factory(CANONICAL_CSV))
    assert [curve.title for curve in window.document.project.study.curves] == ["A", "a"]
    assert get_count_rows(window.document.project)[0][1] == 5


def test_import_dialog_resolves_ambiguous_decimal_separator(window, csv_factory):
    def choose_comma(dialog):
        wait_until_idle(dialog)
        assert "1234 or 1.234" in dialog.error_bar.notices[0].text and not dialog.import_button.isEnabled()
        choose_option(dialog.read_settings.decimal_mark, ",")
        accept_import(dialog)

    import_counts(window, csv_factory("level;greater;less\n1,234;2;8\n"), handler=choose_comma)
    assert get_count_rows(window.document.project) == [(1.234, 2, 8)]


def test_pasting_different_layout_opens_import_dialog(window):
    text = INPUT_VARIANTS["count and total"].replace("correct", "greater").replace(",", "\t")
    with handle_dialogs(accept_import):
        paste_text(window.psychometric_tab.counts_panel.sheet, 0, 0, text)
    assert get_count_rows(window.document.project) == ROWS


def test_export_includes_pending_edit(window, csv_factory, tmp_path):
    import_counts(window, csv_factory(CANONICAL_CSV))
    type_in_cell(window.psychometric_tab.counts_panel.sheet, 0, 1, "102", commit_key=None)
    save_file(window, "export-results", tmp_path / "out.csv")
    assert next(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))["Trials"] == "180"


@pytest.mark.parametrize("tab", ["psychometric", "retrieval"])
def test_a_figure_is_previewed_saved_and_copied(window, tmp_path, tab):
    def save_figure(dialog):
        fill_field(dialog.style_page.width_mm.fields[0], "127")
        fill_field(dialog.dpi, "100")
        wait_until_idle(dialog)
        assert not dialog.preview.label.pixmap().isNull() and dialog.save_button.isDefault()
        click_button(dialog.save_button)

    trigger_action(window, tab)
    save_file(window, "export-figure", tmp_path / "a.tiff", save_figure)
    with Image.open(tmp_path / "a.tiff") as image:
        assert image.width == 500
    trigger_action(window, "copy-figure")
    assert QApplication.clipboard().image().width() == 1500
    save_file(window, "export-report", tmp_path / "a.html")
    assert "simulated data" in (tmp_path / "a.html").read_text("utf-8")


def test_export_saves_one_figure_per_condition(window, tmp_path):
    def save_figures(dialog):
        fill_field(dialog.dpi, "50")
        click_button(dialog.per_curve_check_box)
        click_button(dialog.save_button)

    trigger_action(window, "example-conditions")
    with patch_file_dialog(tmp_path / "figures"), handle_dialogs(save_figures):
        trigger_action(window, "export-figure")
    assert len(list((tmp_path / "figures").iterdir())) == 3


def test_result_table_is_copied_as_tsv_and_html(window):
    window.psychometric_tab.posterior_page.estimates.copy()
    mime_data = QApplication.clipboard().mimeData()
    assert mime_data.text().splitlines()[1] == "PSE μ\t0.04\t0.04\t-0.32\t0.41" and mime_data.html().count("<tr>") == 6
