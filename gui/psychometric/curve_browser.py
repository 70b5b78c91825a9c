"""Widget for selecting, adding, renaming and removing curves."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.common.messages import tr
from core.project.psychometric import editing
from core.psychometric.labels import has_group, sort_curves_by_design
from core.psychometric.study import Curve, Study
from core.reporting.psychometric.label_columns import format_level
from gui.dialogs import prompts
from gui.psychometric.selection import CurveSelectionModel
from gui.state.document import ProjectPart
from gui.widgets.controls import OptionComboBox
from gui.widgets.layout import (
    build_column,
    build_heading,
    build_row,
    build_tool_button,
    set_name_and_tooltip,
    wrap_layout,
)


def _format_condition_title(curve: Curve) -> str:
    labels = [*(f"{factor}: {level}" for factor, level in curve.factors if level), curve.session]
    return curve.name or ", ".join(filter(None, labels)) or curve.title


class CurveBrowser(QWidget):
    """Curve selector. With several participants, one combo box selects the participant and another the curve."""

    curve_added = Signal()

    def __init__(self, project_part: ProjectPart[Study], selection: CurveSelectionModel) -> None:
        super().__init__()
        self._part, self._selection, self._heading = project_part, selection, build_heading(tr("Condition"))
        self._curves: list[Curve] = []
        self.participant_combo = OptionComboBox(
            tr("Participant"), tr("The participant whose counts and posterior are shown.")
        )
        self.participant_combo.activated.connect(self._on_participant_selected)
        self.curve_combo = OptionComboBox(tr("Condition"), tr("The condition whose counts and posterior are shown."))
        self.curve_combo.activated.connect(lambda: selection.select_curve(self.curve_combo.value))
        self.previous_button = build_tool_button(
            "up", tr("Previous curve"), lambda: self._select_adjacent_curve(-1), with_text=False
        )
        self.next_button = build_tool_button(
            "down", tr("Next curve"), lambda: self._select_adjacent_curve(1), with_text=False
        )
        self.add_button = build_tool_button("add", tr("Add"), self._add_curve, tr("Add a condition"))
        self.rename_button = build_tool_button("edit", tr("Rename"), self._rename_curve, tr("Rename this condition"))
        self.remove_button = build_tool_button("remove", tr("Remove"), self._remove_curve)
        self._participant_row = wrap_layout(build_row(build_heading(tr("Participant")), (self.participant_combo, 1)))
        selector_row = build_row(self._heading, (self.curve_combo, 1), self.previous_button, self.next_button)
        self.setLayout(
            build_column(
                self._participant_row,
                selector_row,
                build_row(self.add_button, self.rename_button, self.remove_button, None),
            )
        )
        project_part.changed.connect(self._update_controls)
        selection.changed.connect(self._update_controls)
        self._update_controls()

    def _update_controls(self) -> None:
        study, current_curve = self._part.value, self._selection.curve
        self._curves = listed_curves = sort_curves_by_design(study)
        is_grouped, has_multiple_curves, excluded_participants = (
            has_group(study),
            len(study.curves) > 1,
            dict(study.excluded_participants),
        )
        titles = [curve.title for curve in listed_curves]
        if is_grouped:
            participant_labels = {curve.participant: format_level(curve.participant) for curve in listed_curves}
            participant_labels |= {
                name: tr("{participant} (excluded)", participant=name)
                for name in excluded_participants
                if name in participant_labels
            }
            self.participant_combo.set_options(participant_labels)
            self.participant_combo.select_value(current_curve.participant)
            listed_curves = [curve for curve in listed_curves if curve.participant == current_curve.participant]
            titles = list(map(_format_condition_title, listed_curves))
        self.curve_combo.set_options({curve.id: title for curve, title in zip(listed_curves, titles, strict=True)})
        self.curve_combo.select_value(current_curve.id)
        self._heading.setVisible(not is_grouped)
        self._participant_row.setVisible(is_grouped)
        self.previous_button.setVisible(has_multiple_curves)
        self.next_button.setVisible(has_multiple_curves)
        self.remove_button.setEnabled(has_multiple_curves)
        remove_tooltip = (
            tr("Remove this condition") if has_multiple_curves else tr("A project needs at least one condition.")
        )
        set_name_and_tooltip(self.remove_button, tr("Remove"), remove_tooltip)

    def _on_participant_selected(self) -> None:
        """Select the participant's curve that shares the most factor levels with the current curve."""
        participant_curves = [curve for curve in self._curves if curve.participant == self.participant_combo.value]
        levels = set(self._selection.curve.factors)
        self._selection.select_curve(max(participant_curves, key=lambda curve: len(levels & set(curve.factors))).id)

    def _select_adjacent_curve(self, step: int) -> None:
        ids = [curve.id for curve in self._curves]
        self._selection.select_curve(ids[(ids.index(self._selection.curve_id) + step) % len(ids)])

    def _add_curve(self) -> None:
        name = tr("Condition {number}", number=len(self._curves) + 1)
        if self._part.apply_edit(tr("Add a condition"), lambda study: editing.add_curves(study, [Curve(name)])):
            self.curve_added.emit()

    def _remove_curve(self) -> None:
        self._part.apply_edit(
            tr("Remove this condition"), lambda study: editing.remove_curve(study, self._selection.index)
        )

    def _rename_curve(self) -> None:
        name = prompts.prompt_for_text(self, tr("Name of the condition"), self._selection.curve.title)
        if name is not None:
            index = self._selection.index
            self._part.apply_edit(tr("Rename this condition"), lambda study: editing.rename_curve(study, index, name))
