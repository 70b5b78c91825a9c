"""A covariate that one participant lacks, on the Group page and in the table of participants."""

from copy import replace

from PySide6.QtWidgets import QPushButton

from core.psychometric.study import Covariate
from gui.widgets.table_view import BACKGROUND_ROLE
from tests.gui.driver import click_button, trigger_action, wait_until_idle
from tests.gui.psychometric.test_covariates_and_laws import import_text
from tests.gui.psychometric.test_group_page import open_study_page
from tests.simulated_covariates import AGES, format_age_csv


def test_missing_value_is_marked_and_its_participant_can_be_excluded(window, tmp_path):
    editor = import_text(window, tmp_path / "data.csv", format_age_csv(has_age=False))
    covariate = Covariate("age", tuple((f"{number:02}", age) for number, age in enumerate(AGES, 1))[1:])
    study = window.document.project.study
    tab = open_study_page(window, replace(study, covariates=(replace(covariate, is_included=False),)), "labels")
    model = editor.participants.model()
    assert [model.index(row, 1).data(BACKGROUND_ROLE) is not None for row in (0, 1)] == [True, False]
    assert "Group page appears" not in tab.get_page("labels").hint_label.text()
    page = open_study_page(
        window, replace(study, covariates=(replace(covariate, is_included=True),)), "group"
    ).group_page
    assert page.error_bar.isVisible() and not page.findings_view.isVisible()
    button = page.error_bar.findChild(QPushButton)
    assert button.text() == "Exclude 01"
    click_button(button)
    wait_until_idle(window)
    assert tab.part.value.excluded_participants == (("01", "no value of age"),)
    assert page.findings_view.isVisible() and not page.error_bar.isVisible()
    trigger_action(window, "undo")
    assert not tab.part.value.excluded_participants
