"""Figure editor dialog: saved figures, their settings, a live preview and export."""

from copy import replace
from functools import partial
from pathlib import Path
from typing import override

from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtGui import QImage, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QCheckBox, QDialog, QDialogButtonBox, QTabWidget, QWidget

from core.common.messages import InputError, format_excerpt, tr
from core.common.naming import validate_new_name
from core.common.numbers import parse_number
from core.common.progress import ProgressCallback
from core.io.export.exporter import PER_CURVE_DEFAULT_KINDS, Exporter, is_single_curve_figure
from core.io.export.figure_export import export_figure, render_figure
from core.plotting.description import Figure
from core.plotting.export_format import BITMAP_FORMATS, FILE_FORMATS, POINTS_PER_MM, ExportFormat, get_file_format
from core.project.saved_figures import SavedFigure
from gui.dialogs import prompts
from gui.figure_editor.curves_page import CurveOptionsPage
from gui.figure_editor.draft import FigureDraft
from gui.figure_editor.panels_page import PanelsPage
from gui.figure_editor.preview import FigurePreview, PanelsStage, PreviewImage, render_preview
from gui.figure_editor.style_page import StylePage
from gui.state.document import Document
from gui.state.result_controller import ResultController
from gui.state.worker import run_modal_task
from gui.widgets.controls import ControlBinder, OptionComboBox, TextField
from gui.widgets.layout import (
    SPACING_LARGE,
    build_button,
    build_button_box,
    build_column,
    build_label,
    build_row,
    build_tool_button,
    set_name_and_tooltip,
    wrap_layout,
)
from gui.widgets.notice_bar import NoticeBar
from gui.widgets.pending_edits import commit_edits, wait_until_current

_DEFAULT_SIZE = QSize(1180, 660)


def _render_image(exporter: Exporter, figure: SavedFigure, page: ExportFormat, progress: ProgressCallback) -> QImage:
    return QImage.fromData(
        render_figure(exporter.build_composite_figure(figure, progress), replace(page, file_format="png"))
    )


def _write_figure(
    exporter: Exporter, figure: SavedFigure, path: Path, page: ExportFormat, progress: ProgressCallback
) -> None:
    export_figure(
        path, exporter.build_composite_figure(figure, progress), replace(page, file_format=get_file_format(path))
    )


def copy_figure(parent: QWidget, exporter: Exporter, figure: SavedFigure, page: ExportFormat) -> None:
    """Render `figure` as a PNG image with the settings of `page`, and copy it to the clipboard."""
    QApplication.clipboard().setImage(
        run_modal_task(parent, tr("Exporting…"), partial(_render_image, exporter, figure, page))
    )


class FigureEditor(QDialog):
    """Dialog for editing, previewing and exporting saved figures."""

    def __init__(
        self, parent: QWidget, document: Document, exporter: Exporter, figure: SavedFigure, file_stem: str
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Figures"))
        self._exporter, self._file_stem = exporter, file_stem
        self._undo_stack, self._initial_undo_index = document.undo_stack, document.undo_stack.index()
        self._drawn_panel_indices: list[int] = []
        self._available_size = QSize()
        self.status_message = self._caption = ""
        self.draft = FigureDraft(document, figure, exporter.create_figure(), self)
        self.preview = FigurePreview()
        self.error_bar, self.panel_error_bar = NoticeBar("mistake"), NoticeBar()
        binder = ControlBinder(self.draft)

        self.panels_page, self.style_page = PanelsPage(self.draft, binder, exporter), StylePage(self.draft, binder)
        self.pages = QTabWidget(documentMode=True)
        self.pages.setAccessibleName(tr("Settings"))
        self.pages.addTab(self.style_page, tr("Size and font"))
        self.pages.addTab(self.panels_page, tr("Panels and axes"))
        self._has_multiple_curves = exporter.part_name == "study" and len(exporter.project.study.curves) > 1
        if self._has_multiple_curves:
            self.curves_page = CurveOptionsPage(self.draft, binder, exporter.project.study)
            self.pages.addTab(self.curves_page, tr("Curves"))
        preview_layout = build_column((self.preview, 1), self.error_bar, self.panel_error_bar)
        self.setLayout(
            build_column(
                self._build_figure_toolbar(),
                (build_row(self.pages, (preview_layout, 1)), 1),
                self._build_export_row(),
                margin=SPACING_LARGE,
            )
        )
        self.save_button.setDefault(True)
        self.resize(_DEFAULT_SIZE.boundedTo(self.screen().availableSize()))

        self.controller = ResultController(self, self._show_stage, on_error=self._show_error)
        self.controller.set_outputs(PanelsStage, self.caption_button)
        self.controller.set_outputs(PreviewImage, self.preview, self.size_label)
        self.draft.changed.connect(lambda: self.error_bar.show_text(""))
        self.draft.error_reported.connect(self.error_bar.show_text)
        self.draft.changed.connect(self._redraw_preview)
        self.preview.resized.connect(self._on_preview_resized)
        self.preview.panel_clicked.connect(self._select_panel)
        binder.add_observer(self._update_figure_controls)

    def _build_figure_toolbar(self) -> QWidget:
        self.figure_combo = OptionComboBox(
            tr("Figure"), tr("A figure is saved in the project as soon as you change it.")
        )
        self.figure_combo.setMinimumContentsLength(24)
        self.figure_combo.activated.connect(
            lambda: self.draft.open_figure(self.draft.saved_figures.get(self.figure_combo.value, self.draft.value))
        )
        self.new_button = build_tool_button(
            "add", tr("New figure"), lambda: self.draft.add_figure(self._exporter.create_figure())
        )
        self.duplicate_button = build_tool_button(
            "figure", tr("Duplicate"), lambda: self.draft.add_figure(self.draft.value)
        )
        self.rename_button = build_tool_button("edit", tr("Rename"), self._prompt_for_name)
        self.remove_button = build_tool_button("remove", tr("Remove"), self.draft.remove_figure)
        self.undo_button = build_tool_button("undo", tr("Undo"), self._undo_stack.undo)
        self.redo_button = build_tool_button("redo", tr("Redo"), self._undo_stack.redo)
        QShortcut(QKeySequence.StandardKey.Undo, self, self.undo_button.click)
        QShortcut(QKeySequence.StandardKey.Redo, self, self.redo_button.click)
        self._undo_stack.indexChanged.connect(self._update_undo_buttons)
        self.undo_button.setEnabled(False)
        self.redo_button.setEnabled(False)
        figure_controls = (
            self.figure_combo,
            self.new_button,
            self.duplicate_button,
            self.rename_button,
            self.remove_button,
        )
        return wrap_layout(build_row(*figure_controls, None, self.undo_button, self.redo_button))

    def _build_export_row(self) -> QWidget:
        self.format_combo = OptionComboBox(
            tr("Format"),
            tr("SVG and PDF keep text as text."),
            {file_format: file_format.upper() for file_format in FILE_FORMATS},
        )
        self.format_combo.select_value(QSettings().value("figure/kind", "pdf"))
        self.format_combo.activated.connect(lambda: self._show_size())
        self.dpi = TextField(tr("Resolution (dpi)"), tr("For PNG and TIFF, and for Copy."), self._show_size)
        self.dpi.setText(str(QSettings().value("figure/dpi", "300")))
        self.dpi.setMaximumWidth(self.format_combo.sizeHint().width())
        self.per_curve_check_box = QCheckBox(tr("One file for each curve"))
        set_name_and_tooltip(
            self.per_curve_check_box,
            self.per_curve_check_box.text(),
            tr("Export a figure of one curve for all the curves, into a folder."),
        )
        self.per_curve_check_box.clicked.connect(self._on_per_curve_toggled)
        self.size_label = build_label(is_muted=True)
        buttons = build_button_box(self, tr("Close"))
        self.save_button, self.copy_button = (
            build_button(tr("Export…"), self.export_to_file),
            build_button(tr("Copy"), self.copy_to_clipboard),
        )
        tooltip = tr("Copy sentences that say what the marks are, for the figure's caption.")
        self.caption_button = build_button(tr("Copy caption"), self._copy_caption, tooltip)
        for action_button in (self.caption_button, self.copy_button, self.save_button):
            buttons.addButton(action_button, QDialogButtonBox.ButtonRole.ActionRole)
        format_controls = build_label(tr("Format")), self.format_combo, build_label(tr("Resolution (dpi)")), self.dpi
        return wrap_layout(
            build_row(
                *format_controls,
                *([self.per_curve_check_box] if self._has_multiple_curves else []),
                (self.size_label, 1),
                buttons,
            )
        )

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # Enter applies a field
            super().keyPressEvent(event)

    @override
    def done(self, code: int) -> None:
        commit_edits(self)
        self.controller.close_worker()
        self.draft.blockSignals(True)
        super().done(code)

    def _update_undo_buttons(self, index: int) -> None:
        """Limit undo to edits made in this dialog, because the preview does not track changes to the data."""
        self.undo_button.setEnabled(index > self._initial_undo_index)
        self.redo_button.setEnabled(self._undo_stack.canRedo())

    def _update_figure_controls(self, figure: SavedFigure) -> None:
        names = {name: format_excerpt(name) for name in self.draft.saved_figures}
        self.figure_combo.set_options(names if figure.name else {"": tr("Default figure")} | names)
        self.figure_combo.select_value(figure.name)
        self.remove_button.setEnabled(bool(figure.name))
        set_name_and_tooltip(self.remove_button, tr("Remove"), tr("Remove a saved figure from the project."))
        self.per_curve_check_box.setChecked(self.per_curve_check_box.isChecked() and is_single_curve_figure(figure))

    def _on_per_curve_toggled(self, is_checked: bool) -> None:
        if is_checked and not is_single_curve_figure(self.draft.value):
            self.draft.open_figure(self._exporter.create_figure(*PER_CURVE_DEFAULT_KINDS))

    def _prompt_for_name(self) -> None:
        if (name := prompts.prompt_for_text(self, tr("Name"), self.draft.value.name)) is not None:
            self.rename_figure(name)

    def rename_figure(self, name: str) -> None:
        """Rename the current figure to `name`."""
        self.draft.apply_edit(tr("Rename"), lambda figure: replace(figure, name=validate_new_name(name, ())))

    def _select_panel(self, panel_index: int) -> None:
        self.pages.setCurrentWidget(self.panels_page)
        self.panels_page.panel_list.setCurrentRow(
            self._drawn_panel_indices[min(panel_index, len(self._drawn_panel_indices) - 1)]
        )

    def _on_preview_resized(self) -> None:
        if self.preview.available_size != self._available_size:
            self._redraw_preview()

    def _redraw_preview(self) -> None:
        self._available_size = self.preview.available_size
        self.controller.start_job(
            partial(render_preview, self._exporter, self.draft.value, self._available_size, self.devicePixelRatioF())
        )

    def _show_stage(self, stage: PanelsStage | PreviewImage) -> None:
        if isinstance(stage, PanelsStage):
            self._drawn_panel_indices = [
                panel_index
                for panel_index, panel_result in enumerate(stage.panel_results)
                if isinstance(panel_result, Figure)
            ]
            self._caption = self._exporter.build_caption(self.draft.value, stage.panel_results)
            self.panels_page.set_panel_results(stage.panel_results)
            self.panel_error_bar.show_text(
                "\n".join(
                    str(panel_result) for panel_result in stage.panel_results if isinstance(panel_result, InputError)
                )
            )
        else:
            self.preview.show_image(stage)
            self.style_page.set_font_options(stage.fonts)
            self._show_size()

    def _show_error(self, error: InputError) -> None:
        self.panel_error_bar.show_text(str(error))
        self.preview.show_image(None)
        self.size_label.clear()

    def _get_page_settings(self) -> ExportFormat:
        return ExportFormat(self.format_combo.value, parse_number(self.dpi.text()))

    def _show_size(self) -> bool:
        if self.preview.preview_image is None:
            return True
        width, height = self.preview.preview_image.drawing.width, self.preview.preview_image.drawing.height
        size_text = f"{width / POINTS_PER_MM:.0f} × {height / POINTS_PER_MM:.0f} mm"
        try:
            page = self._get_page_settings()
            pixel_text = (
                ", {} × {} px".format(*page.compute_pixel_size(width, height))
                if page.file_format in BITMAP_FORMATS
                else ""
            )
            self.size_label.setText(size_text + pixel_text)
        except InputError as error:
            self.size_label.setText(str(error))
            return False
        return True

    def _copy_caption(self) -> None:
        if wait_until_current(self.caption_button):
            QApplication.clipboard().setText(self._caption)

    def copy_to_clipboard(self) -> None:
        """Copy the figure to the clipboard and close the dialog."""
        commit_edits(self)
        with prompts.report_input_errors(self):
            copy_figure(self, self._exporter, self.draft.value, self._get_page_settings())
            self._finish_export(tr("The figure is on the clipboard."))

    def export_to_file(self) -> None:
        """Prompt for a destination, export the figure (or one per curve) and close the dialog."""
        commit_edits(self)
        with prompts.report_input_errors(self):
            figure, page, title = self.draft.value, self._get_page_settings(), tr("Export a figure")
            if self.per_curve_check_box.isChecked():
                task = partial(
                    self._exporter.write_curve_figures, prompts.prompt_for_directory(self, title), figure, page
                )
                self._finish_export(tr("Figures saved: {count}.", count=run_modal_task(self, tr("Exporting…"), task)))
            else:
                path = prompts.prompt_for_output_file(
                    self,
                    title,
                    self._file_stem,
                    {file_format: file_format.upper() for file_format in (page.file_format, *FILE_FORMATS)},
                )
                run_modal_task(self, tr("Exporting…"), partial(_write_figure, self._exporter, figure, path, page))
                self._finish_export(tr("Saved {name}.", name=path.name))

    def _finish_export(self, status_message: str) -> None:
        QSettings().setValue("figure/kind", self.format_combo.value)
        QSettings().setValue("figure/dpi", self.dpi.text())
        self.status_message = status_message
        self.accept()
