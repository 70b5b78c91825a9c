"""Page for assigning participants and factor levels to curves."""

from collections.abc import Callable
from typing import override

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QWidget

from core.common.messages import tr
from core.project.psychometric import label_editing
from core.psychometric.labels import get_factor_levels, list_participants
from core.psychometric.study import Study
from gui.dialogs import prompts
from gui.psychometric.curve_pages import HORIZONTAL
from gui.psychometric.label_tables import LabelsModel, LevelsModel, build_spreadsheet
from gui.psychometric.participant_editor import ParticipantEditor
from gui.psychometric.selection import CurveSelectionModel
from gui.state.document import ProjectPart
from gui.widgets.controls import OptionComboBox
from gui.widgets.layout import (
    SPACING_MEDIUM,
    build_button,
    build_column,
    build_heading,
    build_label,
    build_row,
    build_splitter,
    build_tool_button,
    set_name_and_tooltip,
    wrap_layout,
)


class FactorEditor(QWidget):
    """Widget for adding, renaming and removing factors and ordering their levels."""

    def __init__(self, project_part: ProjectPart[Study]) -> None:
        super().__init__()
        self._part, self._levels_model = project_part, LevelsModel(project_part)
        self.factor_combo = OptionComboBox(tr("Factor"), tr("The factor to edit."))
        self.factor_combo.activated.connect(self.update_controls)
        self.levels_sheet = build_spreadsheet(tr("Level order"), self._levels_model, project_part)
        self.add_button = build_tool_button(
            "add", tr("Add"), self._add_factor, tr("Add a factor, and then type each curve's level.")
        )
        self.rename_button = build_tool_button("edit", tr("Rename"), self._rename_factor)
        self.remove_button = build_tool_button("remove", tr("Remove"), self._remove_factor)
        self.participant_button = build_button(tr("Use as participant ID"), self._use_factor_as_participant)
        self.covariate_button = build_button(
            tr("Use as covariate"),
            lambda: self._edit_factor(tr("Use as covariate"), label_editing.convert_factor_to_covariate),
            tr("Fit a slope to this number, in place of comparing each of its values with the others."),
        )
        self.up_button = build_tool_button("up", tr("Move the level up"), lambda: self._move_level(-1), with_text=False)
        self.down_button = build_tool_button(
            "down", tr("Move the level down"), lambda: self._move_level(1), with_text=False
        )
        order_hint = tr("Contrasts are later levels against earlier ones.")
        self._tooltips = {
            self.rename_button: tr("Rename this factor"),
            self.remove_button: tr("Remove this factor. Its curves are kept."),
            self.participant_button: tr("Treat this factor's levels as the participants."),
            self.up_button: f"{self.up_button.text()}\n{order_hint}",
            self.down_button: f"{self.down_button.text()}\n{order_hint}",
        }
        self.setLayout(
            build_column(
                build_row(build_heading(tr("Factors")), None, self.add_button, self.rename_button, self.remove_button),
                build_row((self.factor_combo, 1), self.covariate_button, self.participant_button),
                (build_row((self.levels_sheet, 1), build_column(self.up_button, self.down_button, None)), 1),
            )
        )

    def update_controls(self) -> None:
        """Update the factor list, the level table and the buttons from the study."""
        factors, index = list(get_factor_levels(self._part.value)), self.factor_combo.currentIndex()
        is_renamed = self.factor_combo.value not in factors and self.factor_combo.count() == len(factors)
        self.factor_combo.set_options({factor: factor for factor in factors})
        if is_renamed:
            self.factor_combo.setCurrentIndex(index)
        self._levels_model.factor = self.factor_combo.value or ""
        self._levels_model.reload_data()
        self.covariate_button.setVisible(
            label_editing.can_convert_to_covariate(self._part.value, self._levels_model.factor)
        )
        for control, tooltip in self._tooltips.items():
            control.setEnabled(bool(factors))
            set_name_and_tooltip(control, control.text(), tooltip if factors else tr("Add a factor first."))

    def _edit_factor(self, label: str, transform: Callable[[Study, str], Study]) -> bool:
        return self._part.apply_edit(label, lambda study: transform(study, self._levels_model.factor))

    def _add_factor(self) -> None:
        name = prompts.prompt_for_text(self, tr("Name of the factor"), "")
        if name is not None and self._part.apply_edit(
            tr("Add a factor"), lambda study: label_editing.add_factor(study, name)
        ):
            self.factor_combo.setCurrentIndex(self.factor_combo.count() - 1)
            self.update_controls()

    def _rename_factor(self) -> None:
        name = prompts.prompt_for_text(self, tr("Name of the factor"), self._levels_model.factor)
        if name is not None:
            self._edit_factor(
                tr("Rename this factor"), lambda study, factor: label_editing.rename_factor(study, factor, name)
            )

    def _remove_factor(self) -> None:
        self._edit_factor(tr("Remove a factor"), label_editing.remove_factor)

    def _use_factor_as_participant(self) -> None:
        self._edit_factor(tr("Set the participant ID"), label_editing.convert_factor_to_participants)

    def _move_level(self, step: int) -> None:
        self.levels_sheet.commit_edit()
        levels, index = [level for (level,) in self._levels_model.texts], max(self.levels_sheet.currentIndex().row(), 0)
        if 0 <= index + step < len(levels):
            levels.insert(index + step, levels.pop(index))
            self._edit_factor(
                tr("Order levels"), lambda study, factor: label_editing.set_level_order(study, factor, levels)
            )
            self.levels_sheet.setCurrentIndex(self._levels_model.index(index + step, 0))


class LabelsPage(QWidget):
    """Page with the curve label table, the factor editor and the participant table."""

    def __init__(self, project_part: ProjectPart[Study], selection: CurveSelectionModel) -> None:
        super().__init__()
        self._selection, self._labels_model = selection, LabelsModel(project_part)
        self.curves = build_spreadsheet(tr("Curve labels"), self._labels_model, project_part)
        self.curves.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.curves.horizontalHeader().setSortIndicatorClearable(True)
        self.curves.setSortingEnabled(True)
        self.curves.selectionModel().currentRowChanged.connect(self._select_curve)
        self.participant_editor, self.factor_editor = ParticipantEditor(project_part), FactorEditor(project_part)
        self.participants = self.participant_editor.participants
        self._part, self.hint_label = project_part, build_label("", word_wrap=True, is_muted=True)
        self.error_layout = build_column()
        left_layout = build_column(
            build_heading(tr("Curve labels")),
            (self.curves, 1),
            self.error_layout,
            self.hint_label,
        )
        right_layout = build_column((self.factor_editor, 2), (self.participant_editor, 5))
        self.setLayout(
            build_column(
                build_splitter(
                    "labels", HORIZONTAL, (wrap_layout(left_layout), 540, 3), (wrap_layout(right_layout), 420, 2)
                ),
                margin=SPACING_MEDIUM,
            )
        )
        project_part.changed.connect(self._reload_tables)

    @override
    def showEvent(self, event: object) -> None:
        self._reload_tables()

    def _reload_tables(self) -> None:
        if self.isVisible():
            self.hint_label.setText(
                tr("Type or paste each curve's participant and levels.")
                if len(list_participants(self._part.value)) > 1
                else tr(
                    "Type or paste each curve's participant and levels. With two participants, the Group page appears."
                )
            )
            self._labels_model.reload_data()
            self.participant_editor.update_controls()
            self.factor_editor.update_controls()

    def _select_curve(self, index: QModelIndex) -> None:
        if self.curves.hasFocus() and 0 <= index.row() < len(self._labels_model.curve_ids):
            self._selection.select_curve(self._labels_model.curve_ids[index.row()])
