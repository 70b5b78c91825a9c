from copy import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from core.plotting.description import Points
from core.plotting.layout.axis import to_axis_fraction
from core.plotting.layout.shapes import Raster, Text
from tests import reference, simulated
from tests.gui.driver import (
    Key,
    choose_option,
    click_button,
    fill_field,
    get_cell_data,
    get_displayed_rows,
    get_notice_keys,
    get_painted_shapes,
    get_plotted_values,
    handle_dialogs,
    open_file,
    paste_text,
    save_file,
    trigger_action,
    type_in_cell,
    wait_until,
    wait_until_idle,
)
from tests.simulated import GREATER_COUNTS, LEVELS


@pytest.fixture
def tab(window):
    return window.psychometric_tab


def get_count_rows(tab, curve_index=0):
    return [(row.level, row.greater, row.less) for row in tab.part.value.curves[curve_index].counts.rows]


def assert_displays_posterior(tab, x, greater_counts, less_counts):
    """Assert that the table, interval labels, mean marker, heatmap and data points match the given counts."""
    wait_until_idle(tab)
    span = np.ptp(x)
    expected = reference.compute_probit_posterior(
        x, greater_counts, less_counts, (min(x) - span / 2, max(x) + span / 2), (0, span), 150
    )
    page = tab.posterior_page
    heatmap, *marginals, _ = page.joint_view.canvas.panels
    for (name, title), plot, mean in zip(
        (("mu", "PSE μ"), ("sigma", "σ")), marginals, get_plotted_values(heatmap, Points)[0], strict=True
    ):
        displayed_cells, expected_summary = get_displayed_rows(page.estimates)[title], expected[name]
        numbers = [float(text.replace("−", "-")) for text in (displayed_cells[0], *displayed_cells[2:])]
        assert [*numbers, mean[0]] == pytest.approx(
            [expected_summary[key] for key in ("mean", "lower", "upper", "mean")], abs=0.1 * expected_summary["sd"]
        )
        assert [label.text for label in get_painted_shapes(plot, Text)] == displayed_cells[2:]
    mu_marginal = get_painted_shapes(heatmap, Raster)[0].values.sum(axis=0)
    centre = np.interp(
        np.average((np.arange(len(mu_marginal)) + 0.5) / len(mu_marginal), weights=mu_marginal),
        (0, 1),
        heatmap.panel.x.range,
    )
    assert centre == pytest.approx(expected["mu"]["mean"], abs=0.1 * expected["mu"]["sd"])
    assert get_plotted_values(page.curve.canvas.panels[0], Points)[0] == pytest.approx(
        np.array([x, np.divide(greater_counts, np.add(greater_counts, less_counts))])
    )


def test_startup_displays_textbook_example(tab):
    assert_displays_posterior(tab, LEVELS, GREATER_COUNTS, 20 - GREATER_COUNTS)


def test_type_undo_redo_save_and_reopen(window, tab, tmp_path):
    edited_counts = np.where(LEVELS == 0, 30, GREATER_COUNTS)
    type_in_cell(tab.counts_panel.sheet, 3, 1, "30")
    assert_displays_posterior(tab, LEVELS, edited_counts, 20 - GREATER_COUNTS)
    assert window.isWindowModified()
    QTest.keyClick(tab.counts_panel.sheet, Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert_displays_posterior(tab, LEVELS, GREATER_COUNTS, 20 - GREATER_COUNTS)
    assert not window.isWindowModified()
    trigger_action(window, "redo")
    save_file(window, "save", tmp_path / "a.kakushin")
    trigger_action(window, "new")
    assert tab.posterior_page.joint_view.canvas.panels == []
    open_file(window, tmp_path / "a.kakushin")
    assert_displays_posterior(tab, LEVELS, edited_counts, 20 - GREATER_COUNTS)


def test_tab_and_enter_navigate_cells_while_typing(window, tab):
    trigger_action(window, "new")
    type_in_cell(tab.counts_panel.sheet, 0, 0, "", commit_key=None)
    for character in "1\t2\t8\r2\t5\t5\r-3\t0\t9\r":
        key = {"\t": Key.Key_Tab, "\r": Key.Key_Return}.get(character, character)
        QTest.keyClick(QApplication.focusWidget(), key)
        QApplication.processEvents()
    assert get_count_rows(tab) == [(1, 2, 8), (2, 5, 5), (-3, 0, 9)]


def test_spreadsheet_paste_is_single_undo_step(window, tab):
    trigger_action(window, "new")
    choose_option(tab.settings.task, "comparison")
    paste_text(tab.counts_panel.sheet, 0, 0, "Level\tG\tL\r\n0,5\t2\t28\r\n１\t9\t21\r\n1,5\t22\t8\r\n2\t29\t1\r\n")
    assert_displays_posterior(tab, [0.5, 1, 1.5, 2], [2, 9, 22, 29], [28, 21, 8, 1])
    trigger_action(window, "undo")
    assert get_count_rows(tab) == []


@pytest.mark.parametrize(("text", "reason"), [("-1", "negative"), ("2.5", "whole"), ("<b>x", "not a number")])
def test_invalid_count_is_flagged_and_its_row_is_preserved(tab, text, reason):
    sheet = tab.counts_panel.sheet
    type_in_cell(sheet, 2, 1, text)
    assert (get_cell_data(sheet, 2, 0), get_cell_data(sheet, 2, 1), get_cell_data(sheet, 2, 2)) == (
        "-1",
        "⚠ " + text,
        "16",
    )
    assert reason in get_cell_data(sheet, 2, 1, Qt.ItemDataRole.ToolTipRole) and "<b>" not in get_cell_data(
        sheet, 2, 1, Qt.ItemDataRole.ToolTipRole
    )
    included_mask = LEVELS != -1
    assert_displays_posterior(
        tab, LEVELS[included_mask], GREATER_COUNTS[included_mask], 20 - GREATER_COUNTS[included_mask]
    )
    assert reason in tab.notice_bar.notices[0].text


def test_rows_are_excluded_inserted_and_deleted(tab):
    sheet = tab.counts_panel.sheet
    cell_rect = sheet.visualRect(sheet.model().index(3, 3))
    QTest.mouseClick(
        sheet.viewport(), Qt.MouseButton.LeftButton, pos=cell_rect.adjusted(0, 0, 18 - cell_rect.width(), 0).center()
    )
    included_mask = LEVELS != 0
    assert_displays_posterior(
        tab, LEVELS[included_mask], GREATER_COUNTS[included_mask], 20 - GREATER_COUNTS[included_mask]
    )
    sheet.setCurrentIndex(sheet.model().index(3, 0))
    tab.counts_panel.insert_row_action.trigger()
    assert get_count_rows(tab)[3:5] == [("", "", ""), (0, 9, 11)]
    tab.counts_panel.delete_rows_action.trigger()
    assert len(get_count_rows(tab)) == 7


def test_an_input_method_types_in_cells_and_fields(tab):
    type_in_cell(tab.counts_panel.sheet, 0, 0, "ー３．５")
    fill_field(tab.posterior_page.reporting_settings.interval, "８０")
    tab.settings.advanced_section.toggle_button.click()
    fill_field(tab.settings.stimulus, "輝度")
    wait_until_idle(tab)
    assert (get_count_rows(tab)[0][0], tab.posterior_page.estimates.table.headers[-2:]) == (-3.5, ["10%", "90%"])
    assert "輝度" in [text.text for text in get_painted_shapes(tab.posterior_page.curve.canvas.drawing, Text)]


def test_invalid_setting_shows_error_and_retains_text(tab):
    fill_field(tab.posterior_page.reporting_settings.interval, "120")
    assert "between 1% and 99.99%" in tab.error_bar.notices[0].text
    assert (tab.posterior_page.reporting_settings.interval.fields[0].text(), tab.part.value.reporting.interval) == (
        "120",
        0.95,
    )


def test_custom_grid_estimates_and_truncation_fix(tab):
    settings = tab.settings
    settings.grid_section.toggle_button.click()
    choose_option(settings.grid_mode, True)
    for control, texts in ((settings.mu_range, ("-1", "1")), (settings.sigma_range, ("0.5", "2.5"))):
        for field_index, text in enumerate(texts):
            fill_field(control, text, field_index)
    wait_until_idle(tab)
    assert get_displayed_rows(tab.posterior_page.estimates)["PSE μ"][2:] == ["−0.33067", "0.40110"]
    assert get_painted_shapes(tab.posterior_page.joint_view.canvas.panels[0], Raster)[0].values.shape == (101, 101)
    fill_field(settings.mu_range, "0")
    wait_until_idle(tab)
    assert get_notice_keys(tab) == ["cut-off"]
    click_button(tab.notice_bar.findChild(QPushButton))
    wait_until_idle(tab)
    assert get_notice_keys(tab) == [] and tab.part.value.model.steps


def test_fix_switches_to_forced_choice_task(window, tab):
    study = simulated.make_study(simulated.simulate_observer(0, 100, np.linspace(-5, 3, 9), guess=0.5))
    tab.part.apply_edit("", lambda _: study)
    wait_until_idle(tab)
    click_button(tab.notice_bar.findChild(QPushButton))
    wait_until_idle(tab)
    assert tab.counts_panel.model.headers[1:3] == ["Correct", "Wrong"]
    assert get_notice_keys(tab) == [] and len(tab.posterior_page.nuisance_view.canvas.panels) == 2


def test_zoom_syncs_marginals_and_readout_tracks_pointer(tab):
    view = tab.posterior_page.joint_view
    unzoomed_plot = view.canvas.panels[0]
    point = QPointF(unzoomed_plot.area.left + 40, unzoomed_plot.area.top + 40)
    wheel_arguments = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(
        view.canvas.viewport(),
        QWheelEvent(point, view.canvas.mapToGlobal(point), QPoint(), QPoint(0, 120), *wheel_arguments),
    )
    heatmap, top_marginal, side_marginal, _ = view.canvas.panels
    assert 0.5 < np.ptp(heatmap.panel.x.range) / np.ptp(unzoomed_plot.panel.x.range) < 0.9
    assert (top_marginal.panel.x.range, side_marginal.panel.y.range) == (heatmap.panel.x.range, heatmap.panel.y.range)
    assert heatmap.to_data_coordinates(point.x(), point.y()) == pytest.approx(
        unzoomed_plot.to_data_coordinates(point.x(), point.y()), abs=0.02
    )
    view.canvas.reset_zoom()
    area, x, y = (
        unzoomed_plot.area,
        to_axis_fraction(unzoomed_plot.panel.x, 0.044),
        to_axis_fraction(unzoomed_plot.panel.y, 1.18),
    )
    view.update_readout(QPointF(area.left + x * area.width, area.bottom - y * area.height))
    assert view.readout.text().startswith("μ = 0.044,  σ = 1.180") and view.readout.text().endswith("99% of the peak")


def test_conditions_are_added_renamed_compared_and_removed(window, tab):
    click_button(tab.browser.add_button)
    paste_text(
        tab.counts_panel.sheet,
        0,
        0,
        "".join(
            f"{x + 1}\t{greater_count}\t{20 - greater_count}\n"
            for x, greater_count in zip(LEVELS, GREATER_COUNTS, strict=True)
        ),
    )
    with handle_dialogs(lambda dialog: (dialog.setTextValue("<b>右"), dialog.accept())):
        click_button(tab.browser.rename_button)
    tab.pages.setCurrentWidget(tab.curves_page)
    wait_until_idle(tab)
    assert list(get_displayed_rows(tab.curves_page.table)) == ["A", "<b>右"]
    contrasts = get_displayed_rows(tab.curves_page.contrasts)
    assert (contrasts["Difference in threshold: <b>右 − A"][0], contrasts["Ratio of JNDs: <b>右 / A"][3]) == (
        "1.00",
        "50%",
    )
    forest_points = get_plotted_values(tab.curves_page.forest.canvas.panels[0], Points)
    assert [points[0, 0] for points in forest_points] == pytest.approx([0.045, 1.045], abs=0.002)
    click_button(tab.browser.remove_button)
    assert [curve.name for curve in tab.part.value.curves] == ["A"]


def test_many_conditions_show_progress_and_can_be_cancelled(tab):
    study = simulated.make_study(*(simulated.simulate_observer(seed, 30) for seed in range(400)), task="yes-no")
    tab.part.apply_edit("", lambda _: study)
    wait_until(tab.progress_widget.isVisible)
    click_button(tab.progress_widget.findChild(QPushButton))
    assert get_notice_keys(tab) == ["stopped"] and not tab.curves_page.table.isEnabled()


def test_latest_edit_supersedes_running_fit(tab):
    original_study = tab.part.value
    tab.part.apply_edit(
        "",
        lambda study: replace(
            simulated.make_study(simulated.simulate_observer(0, 5_000)), model=replace(study.model, task="yes-no")
        ),
    )
    QApplication.processEvents()
    tab.part.apply_edit("", lambda _: original_study)
    assert_displays_posterior(tab, LEVELS, GREATER_COUNTS, 20 - GREATER_COUNTS)
