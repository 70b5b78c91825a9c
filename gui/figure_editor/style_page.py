"""Figure editor page for size, font and colour settings."""

from collections.abc import Sequence
from copy import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from core.common.messages import tr
from core.project.saved_figures import ONE_COLUMN_MM, TWO_COLUMNS_MM, FigureStyle, SavedFigure
from gui.figure_editor.draft import FigureDraft
from gui.widgets.controls import ControlBinder, require_number
from gui.widgets.layout import SPACING_MEDIUM, build_button, build_column, build_labelled_form, build_row, wrap_layout

_MAX_COLUMN_COUNT = 4


def _replace_style(figure: SavedFigure, **field_updates: Any) -> SavedFigure:
    return replace(figure, style=replace(figure.style, **field_updates))


class StylePage(QWidget):
    """Page that edits a figure's `FigureStyle`."""

    def __init__(self, draft: FigureDraft, binder: ControlBinder[SavedFigure]) -> None:
        super().__init__()
        self._draft = draft
        tooltip = tr("Most journals use 85 mm for one column and 170 mm for two.")
        self.one_column_button = build_button(tr("One column"), lambda: self._set_width(ONE_COLUMN_MM), tooltip)
        self.two_column_button = build_button(tr("Two columns"), lambda: self._set_width(TWO_COLUMNS_MM), tooltip)
        binder.add_observer(self._show_width)
        self.width_mm = binder.create_number_field(
            tr("Width (mm)"),
            tooltip,
            lambda figure: figure.style.width_mm,
            lambda figure, width: _replace_style(figure, width_mm=require_number(width)),
        )
        self.height_mm = binder.create_number_field(
            tr("Height (mm)"),
            tr("Leave it blank for the height that the panels need."),
            lambda figure: figure.style.height_mm,
            lambda figure, height: _replace_style(figure, height_mm=height),
        )
        self.height_mm.fields[0].setPlaceholderText(tr("Automatic"))
        self.column_count = binder.create_combo_box(
            tr("Panels per row"),
            "",
            {0: tr("Automatic")}
            | {column_count: str(column_count) for column_count in range(1, _MAX_COLUMN_COUNT + 1)},
            lambda figure: figure.style.column_count,
            lambda figure, column_count: _replace_style(figure, column_count=column_count),
        )
        self.font_family = binder.create_combo_box(
            tr("Font"),
            tr("Automatic is Arial, or the nearest that is installed. Japanese is always supplied."),
            {"": tr("Automatic")},
            lambda figure: figure.style.font,
            lambda figure, font: _replace_style(figure, font=font),
        )
        self.font_size = binder.create_number_field(
            tr("Font size (pt)"),
            "",
            lambda figure: figure.style.font_size,
            lambda figure, size: _replace_style(figure, font_size=FigureStyle().font_size if size is None else size),
        )
        self.greyscale = binder.create_check_box(
            tr("Greyscale"),
            tr("Markers and dashes tell the curves apart."),
            lambda figure: figure.style.greyscale,
            lambda figure, is_greyscale: _replace_style(figure, greyscale=is_greyscale),
        )
        self.panel_letters = binder.create_combo_box(
            tr("Panel labels"),
            "",
            {"upper": "A, B, C", "lower": "a, b, c", "none": tr("Nothing")},
            lambda figure: figure.style.letter_case,
            lambda figure, letters: _replace_style(figure, letter_case=letters),
        )
        fields = [
            self.width_mm,
            self.height_mm,
            self.column_count,
            self.font_family,
            self.font_size,
            self.panel_letters,
        ]
        form_layout = build_labelled_form(*fields)
        width_buttons = wrap_layout(build_row(self.one_column_button, self.two_column_button))
        self.setLayout(build_column(width_buttons, form_layout, self.greyscale, None, margin=SPACING_MEDIUM))

    def set_font_options(self, installed_fonts: Sequence[str]) -> None:
        """List `installed_fonts`, plus the figure's font if it is not installed, so that the setting is preserved."""
        font = self._draft.value.style.font
        missing_font_option = (
            {font: tr("{font} (not installed)", font=font)} if font and font not in installed_fonts else {}
        )
        self.font_family.set_options(
            {"": tr("Automatic")} | missing_font_option | {name: name for name in installed_fonts}
        )
        self.font_family.select_value(font)

    def _show_width(self, figure: SavedFigure) -> None:
        for width_button, width in ((self.one_column_button, ONE_COLUMN_MM), (self.two_column_button, TWO_COLUMNS_MM)):
            width_button.setCheckable(True)
            width_button.setChecked(figure.style.width_mm == width)

    def _set_width(self, width: float) -> None:
        self._draft.apply_edit(tr("Width (mm)"), lambda figure: _replace_style(figure, width_mm=width))
        self._show_width(self._draft.value)
