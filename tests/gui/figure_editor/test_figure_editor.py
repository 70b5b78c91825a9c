import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.cli import main
from core.io.export.exporter import Exporter
from core.io.export.figure_export import render_figure
from core.plotting.export_format import ExportFormat
from core.plotting.layout.shapes import Text
from core.project.figure_kinds import FigureKind
from core.project.saved_figures import AxisSettings
from core.reporting.figures.registry import get_figure_title, list_available_kinds
from gui.figure_editor.panels_page import PanelsPage
from gui.plots.figure_view import FigureView
from tests.core.plotting.test_figures import build_factorial_labels, build_labelled_study, build_study_exporter
from tests.gui.driver import (
    choose_option,
    click_button,
    fill_field,
    get_painted_shapes,
    handle_dialogs,
    save_file,
    trigger_action,
    wait_until_idle,
)


@pytest.fixture
def study_window(window):
    window.document.reset_project(
        build_study_exporter(
            build_labelled_study(build_factorial_labels([""], eye=["left", "right"], size=["1", "2"]))
        ).project,
        None,
    )
    wait_until_idle(window)
    return window


def get_preview_texts(editor):
    wait_until_idle(editor)
    return [text.text for text in get_painted_shapes(editor.preview.preview_image.drawing, Text)]


def run_figure_editor(window, handler):
    with handle_dialogs(lambda editor: (wait_until_idle(editor), handler(editor), editor.reject())):
        trigger_action(window, "export-figure")


def test_edited_figure_is_previewed_saved_and_matches_batch_output(study_window, tmp_path):
    def handle_editor(editor):
        assert {"A", "B", "size 1", "left"} <= set(
            get_preview_texts(editor)
        ) and not study_window.document.project.figures
        click_button(editor.style_page.one_column_button)
        click_button(editor.style_page.greyscale)
        editor.pages.setCurrentWidget(editor.panels_page)
        fill_field(editor.panels_page.title, "速さ")
        fill_field(editor.panels_page.ticks, "-2, 0, 2")
        editor.pages.setCurrentWidget(editor.curves_page)
        choose_option(editor.curves_page.split_by, "factor:eye")
        assert {"速さ", "−2", "size"} <= set(get_preview_texts(editor)) and "size 1" not in get_preview_texts(editor)
        assert editor.preview.preview_image.image.allGray() and editor.size_label.text().startswith("85 × ")
        click_button(editor.save_button)

    save_file(study_window, "export-figure", tmp_path / "window.svg", handle_editor)
    save_file(study_window, "save", tmp_path / "a.kakushin")
    assert main(["fit", str(tmp_path / "a.kakushin"), "--no-checks", "--figure", str(tmp_path / "batch.svg")]) == 0
    assert (tmp_path / "window.svg").read_bytes() == (tmp_path / "batch.svg").read_bytes()
    (figure,) = study_window.document.project.figures
    assert (figure.name, figure.panels[0].axes) == ("Figure 1", (AxisSettings("x1", "速さ", None, (-2, 0, 2)),))
    for _ in range(5):
        trigger_action(study_window, "undo")
    assert study_window.document.project.figures == ()


def test_editor_selects_reorders_and_undoes_panels_and_curves(study_window):
    def handle_editor(editor):
        QTest.mouseClick(
            editor.preview.label,
            Qt.MouseButton.LeftButton,
            pos=editor.preview.label.rect().bottomLeft() + QPoint(80, -30),
        )
        assert editor.panels_page.isVisible() and editor.panels_page.panel_list.currentRow() == 1
        click_button(editor.panels_page.panel_list.up_button)
        editor.panels_page.add_button.menu().actions()[0].trigger()
        choose_option(editor.panels_page.curve, 3)
        assert [panel.kind for panel in editor.draft.value.panels] == ["by-factor", "study", "curve"]
        assert {"C", "right, size 2"} <= set(get_preview_texts(editor))
        editor.pages.setCurrentWidget(editor.curves_page)
        for index in (0, 1):
            editor.curves_page.curve_list.item(index).setCheckState(Qt.CheckState.Unchecked)
        assert "left" not in get_preview_texts(editor)
        while editor.undo_button.isEnabled():
            click_button(editor.undo_button)
        assert "left" in get_preview_texts(editor) and editor.figure_combo.currentText() == "Default figure"

    run_figure_editor(study_window, handle_editor)
    assert study_window.document.project.figures == ()


def test_single_measure_panel_with_lowercase_labels_and_markup(study_window):
    def handle_editor(editor):
        choose_option(editor.style_page.panel_letters, "lower")
        editor.pages.setCurrentWidget(editor.panels_page)
        fill_field(editor.panels_page.title, "cd/m^{2} c_{0} a_{b}")
        editor.panels_page.panel_list.setCurrentRow(1)
        assert "JND" in get_preview_texts(editor)
        choose_option(editor.panels_page.plot, 0)
        assert {"a", "b", "cd/m² c₀ a_{b}"} <= set(get_preview_texts(editor)) and "JND" not in get_preview_texts(editor)

    run_figure_editor(study_window, handle_editor)


def test_invalid_setting_shows_error_and_leaves_project_unchanged(study_window):
    def handle_editor(editor):
        fill_field(editor.style_page.width_mm.fields[0], "5")
        assert "40 to 1,000 mm" in editor.error_bar.notices[0].text
        editor.pages.setCurrentWidget(editor.panels_page)
        fill_field(editor.panels_page.limits.fields[0], "99")
        assert "lower limit" in editor.error_bar.notices[0].text

    run_figure_editor(study_window, handle_editor)
    assert study_window.document.project.figures == ()


def test_figures_are_added_renamed_and_removed(study_window):
    def handle_editor(editor):
        click_button(editor.duplicate_button)
        click_button(editor.new_button)
        editor.rename_figure("Figure 1")
        assert "already in use" in editor.error_bar.notices[0].text
        editor.rename_figure("Main")
        choose_option(editor.figure_combo, "Figure 1")
        click_button(editor.remove_button)
        assert editor.figure_combo.currentText() == "Main"

    run_figure_editor(study_window, handle_editor)
    assert [figure.name for figure in study_window.document.project.figures] == ["Main"]


def test_copy_on_a_plot_copies_that_plot(study_window):
    tab = study_window.psychometric_tab
    exporter = Exporter(study_window.document.project, tab.create_context())
    for view in tab.findChildren(FigureView):
        if view.kind in (FigureKind.FOREST, FigureKind.STUDY, FigureKind.RESIDUALS):
            view.copy_requested.emit(view.kind)
            clipboard_image = QApplication.clipboard().image()
            assert clipboard_image == clipboard_image.fromData(
                render_figure(exporter.build_composite_figure(exporter.create_figure(view.kind)), ExportFormat())
            )
            assert exporter.build_composite_figure(exporter.create_figure(view.kind)).title == get_figure_title(
                view.kind
            )


def test_labels_of_forty_panels_do_not_overlap(profile, qtbot):
    exporter = build_study_exporter(
        build_labelled_study(build_factorial_labels([f"Participant {index}" for index in range(40)], noise=["0", "32"]))
    )
    view = FigureView(FigureKind.STUDY)
    qtbot.addWidget(view)
    view.resize(960, 560)
    view.show()
    view.show_figure(exporter.build_composite_figure(exporter.create_figure(FigureKind.STUDY)).figures[0])
    drawing = view.canvas.drawing
    boxes = [text.box.expand_by(-0.1) for text in get_painted_shapes(drawing, Text)]
    assert len(drawing.plots) == 40 and min(plot.area.height for plot in drawing.plots) > 50
    assert not any(box.has_overlap(other_box) for index, box in enumerate(boxes) for other_box in boxes[:index])


def test_editor_and_plots_take_their_titles_from_the_registry(study_window):
    tab = study_window.psychometric_tab
    expected_titles = [get_figure_title(kind) for kind in list_available_kinds(tab.create_context())]
    menu_titles = []

    def handle_editor(editor):
        menu_titles.extend(action.text() for action in editor.findChild(PanelsPage).add_button.menu().actions())

    run_figure_editor(study_window, handle_editor)
    assert menu_titles == expected_titles
    assert {view.canvas.accessibleName() for view in tab.findChildren(FigureView) if view.figure} <= {*expected_titles}
