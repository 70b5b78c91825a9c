"""Tests of the toolbar, workflow bar, table sorting, number entry and worked steps."""

from copy import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from core.project.project import remove_example_data
from core.reporting.results import ResultTable, make_number_entry
from gui.shell.project_files import load_example
from gui.widgets.result_view import ResultView
from tests import simulated
from tests.gui.driver import (
    choose_option,
    click_button,
    fill_field,
    get_cell_data,
    handle_dialogs,
    trigger_action,
    type_in_cell,
    wait_until_idle,
)
from tests.gui.shell.test_appearance import switch_appearance


def test_toolbar_buttons_have_icons_and_mirror_menu_actions(window):
    buttons = {button.text(): button for button in window.toolbar.findChildren(QToolButton) if button.isVisible()}
    assert {"Open", "Save", "Undo", "Import", "Figure", "Export"} <= set(buttons)
    assert not any(button.icon().isNull() for button in buttons.values()) and not buttons["Undo"].isEnabled()
    type_in_cell(window.psychometric_tab.counts_panel.sheet, 0, 1, "2")
    click_button(buttons["Undo"])
    assert not window.isWindowModified()


def test_workflow_bar_shows_next_step_and_explains_disabled_step(window):
    workflow_bar = window.workflow_bar
    assert workflow_bar.next_step.action == "import-counts"
    assert not workflow_bar.buttons[2].isEnabled() and "two or more participants" in workflow_bar.buttons[2].toolTip()
    click_button(workflow_bar.buttons[1])
    assert window.psychometric_tab.pages.currentWidget().objectName() == "curves"
    assert workflow_bar.next_step.action == "export-figure"


def test_a_table_sorts_by_its_headers(profile, qtbot):
    view = ResultView("", fit_height=False)
    qtbot.addWidget(view)
    view.show_table(
        ResultTable("", ["Who", "PSE"], [["P10", make_number_entry(9)], ["P2", "–"], ["P1", make_number_entry(10)]])
    )
    view.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    assert [get_cell_data(view, row, 0) for row in range(3)] == ["P1", "P2", "P10"]
    view.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    assert [view.map_to_table_row(row) for row in range(3)] == [2, 0, 1]


def test_guess_rate_and_theta_accept_fractions_and_percentages(window):
    guess_control = window.psychometric_tab.settings.fixed_value_fields["guess"]
    window.psychometric_tab.settings.advanced_section.toggle_button.click()
    fill_field(guess_control, "25%")
    assert window.document.project.study.model.guess == 0.25
    fill_field(guess_control, "1/3")
    assert window.document.project.study.model.guess == 1 / 3 and guess_control.fields[0].text() == "1/3"
    trigger_action(window, "retrieval")
    table = window.retrieval_tab.table
    choose_option(window.retrieval_tab.input_panel.source, "known")
    wait_until_idle(window)
    for row, text in enumerate(["1/6", "7%"]):
        type_in_cell(table.sheet, row, table.model.input_column, text)
    assert window.document.project.retrieval.table.theta[0][:2] == (1 / 6, 0.07)
    assert get_cell_data(table.sheet, 0, table.model.input_column) == "1/6"


def test_escape_reverts_uncommitted_field_text(window):
    field = window.psychometric_tab.posterior_page.reporting_settings.interval.fields[0]
    QTest.keyClicks(field, "7")
    QTest.keyClick(field, Qt.Key.Key_Escape)
    window.commit_edits()
    assert field.text() == "95" and not window.isWindowModified()


def test_worked_steps_dialog_opens_on_both_tabs(window):
    texts = []

    def read_dialog_text(dialog):
        texts.append(dialog.text_browser.toPlainText())
        dialog.reject()

    for tab in ("psychometric", "retrieval"):
        trigger_action(window, tab)
        with handle_dialogs(read_dialog_text):
            trigger_action(window, "working")
    assert "= 0.025 − " in texts[0] and "≥ 0.5" in texts[1]


def test_table_5_2_example_is_localised(window):
    switch_appearance(window, "language-ja")
    trigger_action(window, "example-library")
    assert window.document.project.retrieval.classifiers == ("閲覧", "OR", "図書館", "閲覧・OR")


def test_project_opens_on_tab_with_user_data_not_example_data(window):
    project = remove_example_data(load_example("textbook"), "search")
    window.document.reset_project(
        replace(project, retrieval=simulated.make_judged_retrieval(*simulated.simulate_records(30), 5)), None
    )
    assert window.current_part == "search" and window.windowTitle().startswith("Untitled")
    window.retrieval_tab.show_page("screening")
    assert window.workflow_bar.next_step is None and window.workflow_bar.buttons[1].property("current")
