"""The import dialog's question about the task, and its handling of sessions."""

from tests.gui.driver import (
    accept_import,
    choose_option,
    click_button,
    handle_dialogs,
    import_counts,
    paste_text,
    wait_until_idle,
)
from tests.paths import REGRESSION_DIRECTORY


def answer_two_alternatives(dialog):
    wait_until_idle(dialog)
    assert "Task" in dialog.error_bar.notices[0].text and not dialog.import_button.isEnabled()
    choose_option(dialog.curve_settings.task, 2)
    accept_import(dialog)


def test_import_is_disabled_until_the_task_is_chosen(window):
    import_counts(window, REGRESSION_DIRECTORY / "2afc_hits.csv", handler=answer_two_alternatives)
    assert window.document.project.study.model.task == "forced-choice"


def test_other_columns_added_to_a_comparison_raise_the_question(window):
    import_counts(window, REGRESSION_DIRECTORY / "drift.csv")
    import_counts(window, REGRESSION_DIRECTORY / "2afc_hits.csv", handler=answer_two_alternatives)
    assert len(window.document.project.study.curves) == 5


def test_sessions_can_be_added_together(window):
    def pool_sessions(dialog):
        wait_until_idle(dialog)
        assert len(dialog.import_result.curves) == 4 and "kept apart" in dialog.summary_pane.toPlainText()
        assert dialog.curve_settings.pool_sessions.isVisible()
        click_button(dialog.curve_settings.pool_sessions)
        accept_import(dialog)

    import_counts(window, REGRESSION_DIRECTORY / "drift.csv", handler=pool_sessions)
    study = window.document.project.study
    assert len(study.curves) == 1 and study.import_history[-1].pool_sessions


def test_pasted_counts_of_correct_answers_raise_the_question(window):
    with handle_dialogs(answer_two_alternatives):
        paste_text(
            window.psychometric_tab.counts_panel.sheet, 0, 0, "level\tcorrect\twrong\n1\t20\t20\n2\t29\t11\n3\t39\t1\n"
        )
    assert window.document.project.study.model.task == "forced-choice"


def test_replacing_import_does_not_inherit_the_task(window):
    def replace_curves(expects_question, dialog):
        wait_until_idle(dialog)
        if dialog.append_check_box.isChecked():
            click_button(dialog.append_check_box)
        wait_until_idle(dialog)
        assert dialog.import_button.isEnabled() != expects_question
        if expects_question:
            choose_option(dialog.curve_settings.task, 8)
        accept_import(dialog)

    import_counts(window, REGRESSION_DIRECTORY / "2afc_hits.csv", handler=answer_two_alternatives)
    import_counts(
        window, REGRESSION_DIRECTORY / "8afc_correct.csv", handler=lambda dialog: replace_curves(True, dialog)
    )
    assert window.document.project.study.model.alternatives == 8
    import_counts(window, REGRESSION_DIRECTORY / "drift.csv", handler=lambda dialog: replace_curves(False, dialog))
    assert window.document.project.study.model.task == "comparison-lapse"
