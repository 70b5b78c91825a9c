"""Importing and editing covariates on the page of participants, and choosing a law."""

from PySide6.QtCore import Qt

from gui.psychometric.law_chooser import LawChooser
from gui.state.document import ProjectPart
from tests.gui.driver import (
    choose_option,
    click_button,
    import_counts,
    paste_text,
    patch_file_dialog,
    type_in_cell,
    wait_until_idle,
)
from tests.simulated_covariates import AGES, format_age_csv, format_size_csv


def import_text(window, path, text):
    path.write_text(text)
    import_counts(window, path)
    window.psychometric_tab.show_page("labels")
    wait_until_idle(window)
    return window.psychometric_tab.get_page("labels").participant_editor


def test_import_dialog_proposes_age_and_its_values_can_be_edited(window, tmp_path):
    editor = import_text(window, tmp_path / "data.csv", format_age_csv())
    assert [row[1] for row in editor.participants.model().texts] == list(map(str, AGES))
    type_in_cell(editor.participants, 0, 1, "２２.5")
    type_in_cell(editor.participants, 1, 1, "old")
    type_in_cell(editor.covariates, 0, 0, "years")
    model = editor.covariates.model()
    model.setData(model.index(0, 0), Qt.CheckState.Unchecked.value, Qt.ItemDataRole.CheckStateRole)
    (covariate,) = window.document.project.study.covariates
    assert (covariate.name, covariate.values[:2], covariate.is_included) == ("years", (("01", 22.5), ("02", 64)), False)
    click_button(editor.remove_button)
    assert not window.document.project.study.covariates
    window.document.undo_stack.undo()
    assert window.document.project.study.covariates == (covariate,)


def test_table_of_participants_is_pasted_or_imported_by_name(window, tmp_path):
    editor = import_text(window, tmp_path / "data.csv", format_age_csv(has_age=False))
    rows = [f"{number}\t{age}" for number, age in enumerate(AGES, 1)]
    paste_text(editor.participants, 0, 0, "\n".join(["id\tage", *rows[:0:-1]]))
    assert [row[:2] for row in editor.participants.model().texts[:2]] == [["01", ""], ["02", "64"]]
    assert "no row for “01”" in editor.notice_bar.notices[0].text
    (tmp_path / "people.tsv").write_text("\n".join(["id\tscore", *rows]))
    with patch_file_dialog(tmp_path / "people.tsv"):
        click_button(editor.import_button)
    covariates = window.document.project.study.covariates
    assert [(covariate.name, covariate.is_included) for covariate in covariates] == [("age", False), ("score", True)]
    assert not editor.notice_bar.notices


def test_law_chooser_edits_and_follows_the_study(window, tmp_path, qtbot):
    chooser = LawChooser(ProjectPart(window.document, "study", window))
    qtbot.addWidget(chooser)
    assert not chooser.combo_boxes
    import_text(window, tmp_path / "data.csv", format_size_csv())
    chooser.show()
    with qtbot.waitSignal(chooser.law_chosen):
        choose_option(chooser.combo_boxes["size"], "power")
    assert window.document.project.study.laws == (("size", "power"),)
    window.document.undo_stack.undo()
    assert chooser.combo_boxes["size"].value == ""
