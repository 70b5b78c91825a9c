"""Figure editor page for selecting, ordering, faceting and colouring curves."""

from copy import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QWidget

from core.common.elision import abbreviate_names
from core.common.messages import format_excerpt, tr
from core.project.saved_figures import GROUP_BY_AUTO, GROUP_BY_NONE, SavedFigure
from core.psychometric.study import Study
from core.reporting.figures.grouping import get_variable_names, sort_curves
from gui.figure_editor.draft import FigureDraft
from gui.figure_editor.ordered_list import OrderedList, move_items
from gui.widgets.controls import ControlBinder
from gui.widgets.layout import SPACING_MEDIUM, build_button, build_column, build_label, build_labelled_form, build_row


def _replace_curve_options(figure: SavedFigure, **field_updates: Any) -> SavedFigure:
    return replace(figure, curve_selection=replace(figure.curve_selection, **field_updates))


_MAX_TITLE_LENGTH = 56  # characters that fit the list at its default width


class CurveOptionsPage(QWidget):
    """Page that sets the visibility, order, faceting and colouring of a figure's curves."""

    def __init__(self, draft: FigureDraft, binder: ControlBinder[SavedFigure], study: Study) -> None:
        super().__init__()
        self._draft, self._study = draft, study
        self._curve_ids: list[int] = []
        grouping_options = {GROUP_BY_AUTO: tr("Automatic"), GROUP_BY_NONE: tr("Nothing")}
        grouping_options |= {grouping: format_excerpt(name) for grouping, name in get_variable_names(study).items()}
        self.split_by = binder.create_combo_box(
            tr("Facet by"),
            tr("Each gets a small panel of its own."),
            grouping_options,
            lambda figure: (
                figure.curve_selection.split_by
                if figure.curve_selection.split_by in grouping_options
                else GROUP_BY_AUTO
            ),
            lambda figure, grouping: _replace_curve_options(figure, split_by=grouping),
        )
        self.colour_by = binder.create_combo_box(
            tr("Colour by"),
            tr("Each gets a colour and a marker, the same in every panel."),
            grouping_options,
            lambda figure: (
                figure.curve_selection.colour_by
                if figure.curve_selection.colour_by in grouping_options
                else GROUP_BY_AUTO
            ),
            lambda figure, grouping: _replace_curve_options(figure, colour_by=grouping),
        )
        self.curve_list = OrderedList(tr("Curves"), self._move_curves)
        self.curve_list.setSelectionMode(OrderedList.SelectionMode.ExtendedSelection)
        self.curve_list.itemChanged.connect(self._on_item_toggled)
        self.show_all_button = build_button(tr("Show all"), lambda: self._set_hidden_curves(frozenset()))
        self.hide_all_button = build_button(tr("Hide all"), lambda: self._set_hidden_curves(frozenset(self._curve_ids)))
        button_row = build_row(
            self.show_all_button, self.hide_all_button, None, self.curve_list.up_button, self.curve_list.down_button
        )
        note = build_label(tr("Hiding a curve here changes no result."), word_wrap=True, is_muted=True)
        self.setLayout(
            build_column(
                build_labelled_form(self.split_by, self.colour_by),
                (self.curve_list, 1),
                button_row,
                note,
                margin=SPACING_MEDIUM,
            )
        )
        binder.add_observer(self._update_curve_list)

    def _update_curve_list(self, figure: SavedFigure) -> None:
        curves = sort_curves(self._study, figure.curve_selection)
        self._curve_ids = [curve.id for curve in curves]
        self.curve_list.blockSignals(True)
        self.curve_list.show_texts(abbreviate_names([curve.title for curve in curves], _MAX_TITLE_LENGTH))
        for row_index, curve_id in enumerate(self._curve_ids):
            is_hidden = curve_id in figure.curve_selection.hidden_ids
            self.curve_list.item(row_index).setCheckState(
                Qt.CheckState.Unchecked if is_hidden else Qt.CheckState.Checked
            )
        self.curve_list.blockSignals(False)

    def _on_item_toggled(self, item: QListWidgetItem) -> None:
        """Apply the check state of `item` to all selected rows, or to its own row if it is not selected."""
        curve_ids = {
            self._curve_ids[row_index]
            for row_index in (self.curve_list.selected_rows if item.isSelected() else [self.curve_list.row(item)])
        }
        hidden_ids = self._draft.value.curve_selection.hidden_ids
        self._set_hidden_curves(
            hidden_ids - curve_ids if item.checkState() == Qt.CheckState.Checked else hidden_ids | curve_ids
        )

    def _set_hidden_curves(self, hidden_ids: frozenset[int]) -> None:
        self._draft.apply_edit(tr("Curves"), lambda figure: _replace_curve_options(figure, hidden_ids=hidden_ids))

    def _move_curves(self, selected_rows: list[int], step: int) -> None:
        self._draft.apply_edit(
            tr("Curves"),
            lambda figure: _replace_curve_options(figure, order=move_items(self._curve_ids, selected_rows, step)),
        )
