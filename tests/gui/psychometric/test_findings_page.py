"""The findings on the study's page: rows, contrasts, settings, and the plot that each row selects."""

from copy import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.project.figure_kinds import FigureKind
from core.psychometric.study import Covariate
from tests.gui.driver import choose_option, click_button, fill_field, trigger_action, wait_until_idle
from tests.gui.psychometric.test_group_page import is_page_visible, open_study_page
from tests.simulated_studies import simulate_study


def copy_sentences(page):
    click_button(page.copy_button)
    return QApplication.clipboard().text().splitlines()


def get_evidence_texts(page):
    return [row.text(2).splitlines()[0] for row in page.findings_view.rows]


def test_one_observer_has_a_row_for_each_measure_that_expands_to_its_contrasts(window):
    tab = open_study_page(window, simulate_study(1, 1, (3,), effect=(2, 0), trial_count=60), "group")
    page = tab.group_page
    assert is_page_visible(tab, "group") and tab.study_title.text() == "One observer, 3 curves"
    assert [row.key for row in page.findings_view.rows] == [(("A",), "pse"), (("A",), "jnd")]
    assert page.findings_view.rows[0].text(2) == "Effect (strong)\nBF₁₀ > 1,000"
    assert page.views.chooser.value == "trend" and len(copy_sentences(page)) == 2
    QTest.keyClick(page.findings_view, Qt.Key.Key_Right)
    QTest.keyClick(page.findings_view, Qt.Key.Key_Down)
    assert page.sentence_view.toPlainText().startswith("Changing A from 0 to 1 raises the PSE of this observer by")
    assert len(copy_sentences(page)) == 2 + 3
    choose_option(page.views.law_chooser.combo_boxes["A"], "line")
    wait_until_idle(window)
    assert page.views.figures[FigureKind.LAW].isVisible() and page.views.tables["laws"].isVisible()
    assert page.findings_view.rows[0].isExpanded() and len(copy_sentences(page)) == 2 + 3 + 2


def test_curve_editor_is_hidden_beside_the_study_pages_and_the_tabs_do_not_move(window):
    tab = open_study_page(window, simulate_study(1, 1, (2,)), "posterior")
    positions = set()
    for page_name, has_editor in (("group", False), ("curves", True), ("labels", False), ("posterior", True)):
        tab.show_page(page_name)
        wait_until_idle(window)
        assert tab.counts_panel.isVisible() == has_editor
        positions.add(tab.pages.tabBar().mapTo(window, QPoint()).toTuple())
    assert len(positions) == 1


def test_settings_change_the_evidence_and_can_be_undone(window):
    tab = open_study_page(
        window, simulate_study(1, 1, (2,), effect=(0, 0.5), effect_sd=(0, 0), trial_count=400), "group"
    )
    page, settings = tab.group_page, tab.group_page.settings
    click_button(settings.toggle_button)
    assert get_evidence_texts(page)[1] == "Effect (strong)"
    fill_field(settings.scale_fields["sigma"], "0.0001")
    fill_field(settings.bound_fields["sigma"], "3")
    wait_until_idle(window)
    assert get_evidence_texts(page)[1] == "Inconclusive" and page.findings_view.rows[1].text(3).strip() == ">99%"
    click_button(settings.sharing_boxes["sigma", "A"])
    wait_until_idle(window)
    assert get_evidence_texts(page)[1] == "Shared" and "assumed to be the same" in copy_sentences(page)[1]
    trigger_action(window, "undo")
    assert not settings.sharing_boxes["sigma", "A"].isChecked() and get_evidence_texts(page)[1] == "Inconclusive"
    fill_field(settings.scale_fields["mu"], "-1")
    assert tab.error_bar.isVisible() and tab.error_bar.notices[0].text.startswith("Prior scale s (μ):")


def test_covariate_row_shows_the_scatter_plot_and_constant_covariate_gives_the_cause(window):
    ages = Covariate("age", tuple((f"P{index + 1}", 20.0 + 5 * index) for index in range(6)))
    tab = open_study_page(window, replace(simulate_study(1, 6), covariates=(ages,)), "group")
    page = tab.group_page
    QTest.keyClick(page.findings_view, Qt.Key.Key_Down)
    assert page.findings_view.selected_row.key == (("age",), "pse")
    assert page.views.figures[FigureKind.COVARIATES].isVisible() and page.views.figures[FigureKind.COVARIATES].figure
    constant_ages = replace(ages, values=tuple((name, 30.0) for name, _ in ages.values))
    tab.part.apply_edit("", lambda study: replace(study, covariates=(constant_ages,)))
    wait_until_idle(window)
    assert not page.findings_view.rows and "same for every participant" in page.error_bar.notices[0].text
