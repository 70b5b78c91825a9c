"""Tests of the task, prior and diagnostic controls for a single curve."""

import numpy as np
import pytest
from PySide6.QtWidgets import QPushButton

from core.plotting.description import Line
from tests.gui.driver import (
    choose_option,
    click_button,
    fill_field,
    get_displayed_rows,
    get_notice_keys,
    paste_text,
    trigger_action,
    type_in_cell,
    wait_until_idle,
)


def get_line_names(view, panel_index=0):
    return [mark.name for mark in view.figure.panels[panel_index].marks if isinstance(mark, Line) and mark.name]


def click_fix_button(tab):
    (button,) = (candidate for candidate in tab.notice_bar.findChildren(QPushButton) if candidate.isVisible())
    click_button(button)
    wait_until_idle(tab)


def test_three_response_counts_are_preserved_across_task_change(window):
    tab = window.psychometric_tab
    choose_option(tab.settings.task, "three-answers")
    tab.settings.advanced_section.toggle_button.click()
    fill_field(tab.settings.fixed_value_fields["lapse"], "0")
    rows = zip(range(-3, 4), [0, 1, 2, 4, 8, 14, 18], [2, 5, 10, 0, 10, 5, 2], [18, 14, 8, 4, 2, 1, 0], strict=True)
    paste_text(
        tab.counts_panel.sheet,
        0,
        0,
        "\n".join("\t".join(map(str, row)) for row in [("x", "greater", "equal", "less"), *rows]),
    )
    type_in_cell(tab.counts_panel.sheet, 3, 2, "12")
    wait_until_idle(tab)
    assert get_displayed_rows(tab.posterior_page.estimates)["Criterion C"][1:] == ["1.21", "0.93", "1.55"]
    assert get_line_names(tab.posterior_page.curve) == ["Greater", "Equal", "Less"]
    assert tab.posterior_page.nuisance_view.figure.panels[0].x.label == "Criterion C"

    choose_option(tab.settings.task, "comparison")
    wait_until_idle(tab)
    assert "unused" in get_notice_keys(tab)
    click_fix_button(tab)
    assert tab.part.value.model.task == "three-answers" and not get_notice_keys(tab)


def test_fix_switches_bell_shaped_counts_to_simultaneity_task(window):
    tab = window.psychometric_tab
    same_counts = np.array([3, 10, 30, 38, 36, 27, 11, 2])
    paste_text(
        tab.counts_panel.sheet,
        0,
        0,
        "\n".join(map("{}\t{}\t{}".format, range(-300, 401, 100), same_counts, 40 - same_counts, strict=True)),
    )
    wait_until_idle(tab)
    click_fix_button(tab)
    assert get_displayed_rows(tab.posterior_page.estimates)["Window 2C"][1:] == ["393", "358", "428"]
    trigger_action(window, "undo")
    assert tab.part.value.model.task == "comparison"


def test_custom_prior_is_plotted_and_weber_fraction_is_reported(window):
    tab = window.psychometric_tab
    click_button(tab.settings.grid_section.toggle_button)
    fill_field(tab.settings.mu_prior, "0.2")
    fill_field(tab.settings.mu_prior, "0.187", 1)
    click_button(tab.posterior_page.reporting_settings.advanced_section.toggle_button)
    fill_field(tab.posterior_page.reporting_settings.standard, "10")
    wait_until_idle(tab)
    displayed_rows = get_displayed_rows(tab.posterior_page.estimates)
    assert get_line_names(tab.posterior_page.joint_view, 1) == ["Prior"]
    assert float(displayed_rows["PSE μ"][-1].rstrip("%")) == pytest.approx(50, abs=2)
    assert float(displayed_rows["Weber fraction"][1]) == pytest.approx(0.67449 * 1.209 / 10, abs=0.002)


def test_paste_clears_hidden_counts_of_overwritten_rows(window):
    tab = window.psychometric_tab
    choose_option(tab.settings.task, "three-answers")
    paste_text(tab.counts_panel.sheet, 0, 0, "1\t2\t3\t4\n2\t4\t3\t2")
    choose_option(tab.settings.task, "comparison")
    type_in_cell(tab.counts_panel.sheet, 0, 0, "0")
    paste_text(tab.counts_panel.sheet, 1, 0, "9\t8\t7")
    assert [row.equal for row in tab.part.value.curves[0].counts.rows[:2]] == [3, ""]
