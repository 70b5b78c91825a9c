"""Derived columns in the import dialog."""

from PySide6.QtTest import QTest

from core.common.preparation import RowFilter
from core.psychometric.labels import get_factor_levels
from tests.gui.driver import accept_import, choose_option, click_button, import_counts, wait_until_idle
from tests.simulated_history import format_history_csv


def add_column(dialog, *titles):
    wait_until_idle(dialog)
    click_button(dialog.derived_list.add_button)
    menu = dialog.derived_list.menu
    for title in titles:
        action = next(action for action in menu.actions() if action.text() == title)
        menu = action.menu()
    action.trigger()
    dialog.derived_list.menu.close()
    wait_until_idle(dialog)


def test_history_factors_are_added_together_and_reused(window, tmp_path):
    paths = tmp_path / "first.csv", tmp_path / "second.csv"
    paths[0].write_text(format_history_csv(0, participant_count=2))
    paths[1].write_text(format_history_csv(1, participant_count=2).replace("\np", "\nq"))

    def add_history(dialog):
        add_column(dialog, "Previous answer and stimulus")
        choose_option(dialog.curve_settings.task, "comparison")
        answer_row, level_row, bin_row = dialog.derived_list.rows
        assert answer_row.drift_check_box.isVisible() and not level_row.drift_check_box.isVisible()
        QTest.keyClicks(bin_row.cut_points, "0")
        wait_until_idle(dialog)
        assert "adjusted for slow drift" in dialog.summary_pane.toPlainText()
        accept_import(dialog)

    def reuse_settings(dialog):
        wait_until_idle(dialog)
        click_button(dialog.reuse_preparation_button)
        accept_import(dialog)

    import_counts(window, paths[0], handler=add_history)
    import_counts(window, paths[1], handler=reuse_settings)
    study = window.document.project.study
    assert get_factor_levels(study) == {"previous response": ("0", "1"), "previous level bin": ("≤ 0", "> 0")}
    assert len(study.curves) == 16


def test_a_derived_column_can_be_filtered_and_removed_with_its_filter(window, tmp_path):
    path = tmp_path / "trials.csv"
    path.write_text(format_history_csv(0, participant_count=2))

    def edit_parts(dialog):
        add_column(dialog, "Part of the session")
        choose_option(dialog.derived_list.rows[0].count, 4)
        dialog.preview.filter_requested.emit(RowFilter("part of session", "is-not", ("1",)))
        wait_until_idle(dialog)
        assert "part of session: 2, 3, 4. Rows included: 600 of 800" in dialog.summary_pane.toPlainText()
        click_button(dialog.derived_list.rows[0].remove_button)
        add_column(dialog, "Bins of", "level")
        assert not dialog.filter_list.rows and "800 of 800" in dialog.summary_pane.toPlainText()
        dialog.reject()

    import_counts(window, path, handler=edit_parts)
