"""Tests of the curve browser, the Labels page and the Group page."""

from copy import replace
from unittest import mock

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

from core.plotting.description import Points
from core.plotting.layout.shapes import Markers
from core.project.figure_kinds import FigureKind
from core.psychometric.labels import get_factor_levels
from core.psychometric.model.settings import Model
from gui.dialogs import prompts
from tests.core.reporting.test_group_outputs import POOLED_CSV_PATH
from tests.gui.driver import (
    choose_option,
    click_button,
    get_cell_data,
    get_painted_shapes,
    import_counts,
    paste_text,
    trigger_action,
    type_in_cell,
    wait_until_idle,
)
from tests.simulated_studies import simulate_study


def open_study_page(window, study, page_name):
    window.document.reset_project(replace(window.document.project, study=study), None)
    window.psychometric_tab.show_page(page_name)
    wait_until_idle(window)
    return window.psychometric_tab


def is_page_visible(tab, page_name):
    return tab.pages.isTabVisible(tab.pages.indexOf(tab.get_page(page_name)))


def test_import_with_participants_shows_group_contrast_and_selects_no_pair(window):
    tab = window.psychometric_tab
    assert not is_page_visible(tab, "group") and not is_page_visible(tab, "labels")
    import_counts(window, POOLED_CSV_PATH)
    assert is_page_visible(tab, "group") and [
        combo_box.currentIndex() for combo_box in tab.curves_page.comparison_combos
    ] == [-1, -1]
    assert tab.curves_page.comparison.figure is None
    tab.show_page("group")
    click_button(tab.group_page.copy_button)
    assert "from A to B has no clear effect on the PSE: a difference of 0.5 [" in QApplication.clipboard().text()
    views = tab.group_page.views
    dot_plot = views.figures[FigureKind.GROUP_DOTS]
    point_values = [mark.y for mark in dot_plot.figure.panels[0].marks if isinstance(mark, Points)]
    assert [len(series_values) for series_values in point_values] == [6, 1, 6, 1] and np.ptp(
        point_values[2] - point_values[0]
    ) == pytest.approx(3, abs=0.5)
    plot = dot_plot.canvas.panels[0]
    shifted_markers = get_painted_shapes(plot, Markers)[2]
    dot_plot.update_readout(QPointF(shifted_markers.x[0], shifted_markers.y[0]))
    assert dot_plot.readout.text().startswith("1,")
    assert "hierarchical" in views.methods_view.toPlainText()

    assert [entry.text for entry in views.tables["prevalence"].table.rows[0][2:]] == ["6", "1", "0", "0"]

    notice = tab.group_page.notice_bar.notices[0]
    tab.group_page.notice_bar.fix_requested.emit(notice)
    assert not tab.group_page.findings_view.isEnabled()
    wait_until_idle(window)
    assert tab.study_title.text() == "5 of 6 participants included" and len(tab.part.value.curves) == 12
    trigger_action(window, "undo")
    assert tab.study_title.text().startswith("6 participants")


def test_group_fit_is_deferred_while_hidden_and_stale_results_are_disabled(window):
    tab = open_study_page(window, simulate_study(1, 4, (2,)), "group")
    cells_view = tab.group_page.views.tables["cells"]
    original_table = cells_view.table
    tab.show_page("posterior")
    type_in_cell(tab.counts_panel.sheet, 3, 1, "200")
    assert not tab.group_page.controller.is_busy and not cells_view.isEnabled()
    tab.show_page("group")
    wait_until_idle(window)
    assert cells_view.isEnabled() and cells_view.table != original_table


def test_group_page_warns_of_poor_fits(window):
    study = simulate_study(1, 5, task="forced-choice", trial_count=400)
    tab = open_study_page(window, replace(study, model=Model("comparison")), "group")
    assert tab.group_page.notice_bar.notices[0].key == "poor-fits"


def test_browser_tracks_selected_curve_by_id(window):
    tab = open_study_page(window, simulate_study(1, 3, (2,)), "curves")
    click_button(tab.browser.next_button)
    choose_option(tab.browser.participant_combo, "P3")
    assert tab.selection.curve.title == "P3, A 1"
    tab.part.apply_edit("", lambda study: replace(study, curves=study.curves[2:]))
    wait_until_idle(window)
    assert tab.selection.curve.title == "P3, A 1"
    tab.curves_page.table.sortByColumn(0, Qt.SortOrder.DescendingOrder)
    tab.curves_page.table.activated.emit(tab.curves_page.table.model().index(3, 0))
    assert tab.selection.curve.participant == "P2"


def test_labels_page_assigns_participants_and_factors_to_named_curves(window):
    study = simulate_study(1, 2, (2,))
    named_curves = tuple(replace(curve, name=f"C{curve.id}", participant="", factors=()) for curve in study.curves)
    tab = open_study_page(window, replace(study, curves=named_curves), "labels")
    page = tab.labels_page
    assert not is_page_visible(tab, "group") and not page.factor_editor.rename_button.isEnabled()
    with mock.patch.object(prompts, "prompt_for_text", return_value="cue"):
        click_button(page.factor_editor.add_button)
    page.curves.sortByColumn(2, Qt.SortOrder.DescendingOrder)
    paste_text(page.curves, 0, 0, "Ann\ton\nAnn\toff\nBo\ton\nBo\toff")
    assert tab.part.value.curves[3].participant == "Ann" and is_page_visible(tab, "group")
    click_button(page.factor_editor.down_button)
    assert get_factor_levels(tab.part.value) == {"cue": ("on", "off")}
    type_in_cell(page.participants, 0, 1, "dozed")
    assert tab.part.value.excluded_participants == (("Bo", "dozed"),)
    assert get_cell_data(page.participants, 0, 0, Qt.ItemDataRole.CheckStateRole) == Qt.CheckState.Unchecked
    tab.show_page("group")
    wait_until_idle(window)
    assert (
        "at least two participants" in tab.group_page.error_bar.notices[0].text
        and tab.group_page.views.figures[FigureKind.GROUP_DOTS].figure is None
    )
