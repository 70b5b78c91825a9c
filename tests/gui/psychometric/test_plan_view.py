"""Planning a study on the study's page."""

from PySide6.QtWidgets import QApplication

from core.plotting.description import Line
from core.psychometric.study import PlanSettings, PlanTarget
from tests.gui.driver import choose_option, click_button, fill_field, trigger_action, wait_until_idle
from tests.gui.psychometric.test_group_page import open_study_page
from tests.simulated_studies import simulate_study


def test_a_plan_follows_its_settings_and_can_be_undone(window):
    views = open_study_page(window, simulate_study(1, 6, (2,), effect=(0.4, 0.2)), "group").group_page.views
    choose_option(views.chooser, "plan")
    wait_until_idle(window)
    view, target = views.plan_view, PlanTarget("jnd", "A", ("0", "1"))
    assert view.figure_view.figure is None and "smallest effect" in view.figure_view.canvas.placeholder_text
    fill_field(view.participant_count, "10")
    wait_until_idle(window)
    assert "posterior of the effect" in view.sentence_view.toPlainText()
    fill_field(view.participant_count, "")
    choose_option(view.target, target)
    fill_field(view.effect_size, "-1")
    wait_until_idle(window)
    assert view.figure_view.figure is None and "ratio" in view.figure_view.canvas.placeholder_text
    for field, text in ((view.effect_size, "1.3"), (view.trial_count, "40"), (view.participant_count, "12")):
        fill_field(field, text)
    wait_until_idle(window)
    assert window.document.project.study.plan == PlanSettings(target, 1.3, 12, 40)
    marks = view.figure_view.figure.panels[0].marks
    assert [mark.name for mark in marks if isinstance(mark, Line) and mark.name] == ["20", "40", "80", "160"]
    click_button(view.copy_button)
    text = QApplication.clipboard().text()
    assert text.startswith("With 12 participants and 40 trials") and "true ratio of 1.3" in text
    trigger_action(window, "undo")
    wait_until_idle(window)
    assert f"With {view.participant_count.fields[0].placeholderText()} participants" in view.sentence_view.toPlainText()
    assert not view.participant_count.fields[0].text()
