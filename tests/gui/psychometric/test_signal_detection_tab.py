"""Signal detection in the window: typed counts, the example, and the import dialog."""

import pytest

from tests.gui import driver


def get_median(tab, row):
    return tab.posterior_page.estimates.table.rows[row][2].value


def get_cell_texts(sheet):
    model = sheet.model()
    return [
        [driver.get_cell_data(sheet, row, column) for column in range(model.columnCount())]
        for row in range(model.rowCount())
    ]


def choose_task(window, task):
    driver.choose_option(window.psychometric_tab.settings.task, task)
    driver.wait_until_idle(window)


def test_choosing_the_task_keeps_the_opening_example_live_and_is_reversible(window):
    tab = window.psychometric_tab
    counts = tab.selection.curve.counts
    choose_task(window, "signal-detection")
    assert get_cell_texts(tab.counts_panel.sheet) == [["16", "4"], ["4", "16"]]
    assert tab.selection.curve.is_example
    assert tab.posterior_page.joint_view.heading.text() == "Posterior of d′ and c"
    assert tab.posterior_page.distributions_view.isVisible()
    assert not tab.settings.shape.isVisible()
    choose_task(window, "comparison")
    assert tab.selection.curve.counts == counts
    assert not tab.posterior_page.distributions_view.isVisible()


def test_typed_and_pasted_counts_give_the_estimates_or_the_reason(window):
    tab = window.psychometric_tab
    sheet = tab.counts_panel.sheet
    choose_task(window, "signal-detection")
    driver.click_button(tab.browser.add_button)
    assert get_cell_texts(sheet) == [["Hit", "Miss"], ["False alarm", "Correct rejection"]]
    driver.type_in_cell(sheet, 0, 0, "70")
    driver.type_in_cell(sheet, 0, 1, "30")
    driver.wait_until_idle(window)
    assert "no noise trials" in tab.notice_bar.notices[0].text
    driver.paste_text(sheet, 1, 0, "50\t50")
    driver.wait_until_idle(window)
    assert [get_median(tab, 0), get_median(tab, 1)] == pytest.approx([0.517, -0.259], abs=0.01)
    driver.paste_text(sheet, 0, 0, "20\t0\t0\t20")
    driver.wait_until_idle(window)
    assert get_median(tab, 0) == pytest.approx(3.734, abs=0.01)
    driver.trigger_action(window, "undo")
    assert get_median(tab, 0) == pytest.approx(0.517, abs=0.01)


def test_import_asks_which_stimulus_is_the_signal(window, tmp_path):
    path = tmp_path / "trials.csv"
    rows = ["face,yes"] * 40 + ["face,no", "house,yes"] * 10 + ["house,no"] * 40
    path.write_text("\n".join(["stimulus,response", *rows]), encoding="utf-8")

    def choose_signal(dialog):
        driver.wait_until_idle(dialog)
        assert not dialog.import_button.isEnabled()
        driver.choose_option(dialog.curve_settings.signal, "face")
        driver.accept_import(dialog)

    driver.import_counts(window, path, handler=choose_signal)
    tab = window.psychometric_tab
    assert get_cell_texts(tab.counts_panel.sheet) == [["40", "10"], ["10", "40"]]
    assert get_median(tab, 0) == pytest.approx(1.630, abs=0.01)
