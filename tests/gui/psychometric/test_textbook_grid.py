"""Choosing the textbook grid: its task, and the typed ranges."""

import pytest

from core.project.psychometric import editing
from core.psychometric.study import Study
from tests import simulated
from tests.gui.driver import choose_option, fill_field, wait_until_idle


@pytest.fixture
def tab(window):
    tab = window.psychometric_tab
    curves = simulated.make_study(simulated.simulate_observer(0, 20)).curves
    tab.part.apply_edit("", lambda _: editing.replace_curves(Study(), curves, ""))
    tab.settings.grid_section.toggle_button.click()
    wait_until_idle(tab)
    return tab


def test_choosing_textbook_keeps_typed_ranges(tab):
    for index, text in enumerate(("-2", "3")):
        fill_field(tab.settings.mu_range, text, index)
    choose_option(tab.settings.grid_mode, True)
    for index, text in enumerate(("0.25", "4")):
        fill_field(tab.settings.sigma_range, text, index)
    tab.settings.grid_mode.activated.emit(tab.settings.grid_mode.currentIndex())
    model = tab.part.value.model
    assert model.steps and (model.mu_range, model.sigma_range) == ((-2, 3), (0.25, 4))


def test_the_grid_sets_the_task_until_one_is_chosen(tab):
    choose_option(tab.settings.grid_mode, True)
    assert tab.settings.task.value == "comparison"
    choose_option(tab.settings.grid_mode, False)
    assert tab.settings.task.value == "comparison-lapse"
    choose_option(tab.settings.task, "comparison")
    choose_option(tab.settings.task, "comparison-lapse")
    choose_option(tab.settings.grid_mode, True)
    assert tab.settings.task.value == "comparison-lapse"


def test_typed_grid_returns_after_automatic_mode(tab):
    choose_option(tab.settings.grid_mode, True)
    typed_grid = {"mu_range": (-1.0, 1.0), "sigma_range": (0.5, 2.5), "steps": (50, 50)}
    tab.part.apply_edit("", lambda study: editing.update_model(study, **typed_grid))
    choose_option(tab.settings.grid_mode, False)
    assert tab.part.value.model.mu_range is None
    choose_option(tab.settings.grid_mode, True)
    assert {name: getattr(tab.part.value.model, name) for name in typed_grid} == typed_grid
