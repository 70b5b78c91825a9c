"""Table models for editing curve labels, participants, covariates and factor levels."""

from typing import Any, override

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView

from core.common.elision import abbreviate_names
from core.common.messages import InputError, tr
from core.common.naming import get_natural_sort_key
from core.common.numbers import Cell, format_exact, get_number_error, is_numeric
from core.io.file_io import prefix_errors
from core.io.tables.headers import is_missing as is_missing_value
from core.io.tables.participant_table import match_participants
from core.project.psychometric import covariate_editing, label_editing
from core.project.psychometric.label_editing import NAME_COLUMN, PARTICIPANT_COLUMN, LabelColumn, get_label
from core.psychometric.labels import get_factor_levels, list_participants, sort_curves_by_design
from core.psychometric.study import Curve, Study
from gui.state.document import ProjectPart
from gui.widgets import appearance, table_view
from gui.widgets.layout import format_tooltip
from gui.widgets.spreadsheet import Spreadsheet
from gui.widgets.table_view import DISPLAY_ROLE, EDIT_ROLE, ModelIndex, TableModel

CellTexts = dict[tuple[int, int], str]
_MAX_LABEL_LENGTH = 18  # characters that fit a column with two factors in a window 1280 points wide


def build_spreadsheet(name: str, model: TableModel, project_part: ProjectPart[Study]) -> Spreadsheet:
    """Build a spreadsheet of `model` whose columns fill its width, and whose errors `project_part` reports."""
    sheet = Spreadsheet(name, model)
    sheet.error_reported.connect(project_part.error_reported)
    sheet.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    return sheet


class _TextTableModel(TableModel):
    """Base model of text rows that subclasses read from and write to the study."""

    def __init__(self, project_part: ProjectPart[Study]) -> None:
        super().__init__()
        self._part = project_part
        self.texts: list[list[str]] = []

    @override
    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        return table_view.EDITABLE

    @override
    def data(self, index: ModelIndex, role: int = DISPLAY_ROLE) -> Any:
        if role not in (DISPLAY_ROLE, EDIT_ROLE) or index.row() >= len(self.texts):
            return None
        row = self.texts[index.row()]
        return row[index.column()] if index.column() < len(row) else None

    @override
    def paste_block(self, top_row: int, left_column: int, block: list[list[str]]) -> None:
        if top_row + len(block) > len(self.texts) or left_column + max(map(len, block)) > len(self.headers):
            raise InputError(tr("The pasted block does not fit here."))
        super().paste_block(top_row, left_column, block)


class LabelsModel(_TextTableModel):
    """Table model with one row per curve. Sorting is applied once, so rows do not move during editing."""

    def __init__(self, project_part: ProjectPart[Study]) -> None:
        super().__init__(project_part)
        self.curve_ids: list[int] = []
        self._label_columns: list[LabelColumn] = []
        self._abbreviated_columns: list[list[str]] = []

    def reload_data(self) -> None:
        """Reload the labels from the study, preserving the row order."""
        study = self._part.value
        curves, factors = {curve.id: curve for curve in sort_curves_by_design(study)}, list(get_factor_levels(study))
        self.curve_ids = list(
            dict.fromkeys([*(curve_id for curve_id in self.curve_ids if curve_id in curves), *curves])
        )
        self._label_columns = [PARTICIPANT_COLUMN, *factors, NAME_COLUMN]
        self.texts = [
            [get_label(curves[curve_id], label) for label in self._label_columns] for curve_id in self.curve_ids
        ]
        self._abbreviated_columns = [
            abbreviate_names(column, _MAX_LABEL_LENGTH) for column in zip(*self.texts, strict=True)
        ]
        self.set_shape(len(self.curve_ids), [tr("Participant"), *factors, tr("Name (optional)")])

    @override
    def data(self, index: ModelIndex, role: int = DISPLAY_ROLE) -> Any:
        text = super().data(index, EDIT_ROLE)
        if text and role == table_view.TOOLTIP_ROLE:
            return format_tooltip(text)
        return (
            self._abbreviated_columns[index.column()][index.row()]
            if text and role == DISPLAY_ROLE
            else super().data(index, role)
        )

    @override
    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        study = self._part.value
        curves = sort_curves_by_design(study)
        if 0 <= column < len(self._label_columns):
            label = self._label_columns[column]
            levels = get_factor_levels(study)[label] if isinstance(label, str) else ()
            ranks = {level: rank for rank, level in enumerate(levels)}

            def get_sort_key(curve: Curve) -> tuple[object, ...]:
                text = get_label(curve, label)
                return ranks.get(text, len(ranks)), get_natural_sort_key(text)

            curves.sort(key=get_sort_key, reverse=order == Qt.SortOrder.DescendingOrder)
        self.curve_ids = [curve.id for curve in curves]
        self.reload_data()

    @override
    def set_texts(self, texts: CellTexts) -> None:
        labels = {(self.curve_ids[row], self._label_columns[column]): text for (row, column), text in texts.items()}
        self._part.apply_edit(tr("Edit labels"), lambda study: label_editing.set_labels(study, labels))


class ParticipantsModel(_TextTableModel):
    """Table model of participants, with an inclusion check box, their covariates and an exclusion reason."""

    table_pasted = Signal()
    """Emitted in place of a paste if the block is a table of participants with headers."""

    def reload_data(self) -> None:
        """Reload the participants, their covariates and their exclusion reasons from the study."""
        study = self._part.value
        self._exclusion_reasons = dict(study.excluded_participants)
        self._covariates = dict(enumerate(study.covariates, start=1))
        columns = [dict(covariate.values) for covariate in study.covariates]
        self.texts = [
            [name, *(format_exact(column.get(name, "")) for column in columns), self._exclusion_reasons.get(name, "")]
            for name in list_participants(study)
        ]
        names = [covariate.name for covariate in study.covariates]
        self.set_shape(len(self.texts), [tr("Include"), *names, tr("Reason for exclusion")])

    @override
    def paste_block(self, top_row: int, left_column: int, block: list[list[str]]) -> None:
        participants = list_participants(self._part.value)
        has_header = len(block) > 1 and len(block[0]) > 1 and not any(map(is_numeric, block[0]))
        if has_header and not match_participants(block[0], participants):
            cells = [text for row in block[1:] for text in row]
            if any(map(is_numeric, cells)) and match_participants(cells, participants):
                self.table_pasted.emit()
                return
        super().paste_block(top_row, left_column, block)

    @override
    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        return table_view.EDITABLE | (Qt.ItemFlag.NoItemFlags if index.column() else Qt.ItemFlag.ItemIsUserCheckable)

    @override
    def data(self, index: ModelIndex, role: int = DISPLAY_ROLE) -> Any:
        if index.row() >= len(self.texts):
            return None
        is_excluded = self.texts[index.row()][0] in self._exclusion_reasons
        if covariate := self._covariates.get(index.column()):
            text = self.texts[index.row()][index.column()]
            is_missing = not (text or is_excluded)
            message = tr("Enter a value, or exclude the participant.") if is_missing else None
            if role == table_view.BACKGROUND_ROLE and is_missing and not covariate.is_included:
                return appearance.get_tint("notice")  # It is an error only once the covariate is in the model.
            if role == table_view.ALIGNMENT_ROLE:
                return table_view.ALIGN_RIGHT
            return table_view.get_input_cell_data(text, message, role)
        if index.column():
            return super().data(index, role)
        if role == table_view.CHECK_STATE_ROLE:
            return Qt.CheckState.Unchecked if is_excluded else Qt.CheckState.Checked
        if role == table_view.FOREGROUND_ROLE and is_excluded:
            return appearance.get_muted_colour()
        if role == table_view.TOOLTIP_ROLE:
            return format_tooltip(
                tr("Clear the tick to exclude this participant from the group analysis. Their curves are kept.")
            )
        return super().data(index, role)

    @override
    def setData(self, index: ModelIndex, value: Any, role: int = EDIT_ROLE) -> bool:
        if role != table_view.CHECK_STATE_ROLE:
            return super().setData(index, value, role)
        name = self.texts[index.row()][0]
        if Qt.CheckState(value) == Qt.CheckState.Checked:
            return self._part.apply_edit(
                tr("Include a participant"), lambda study: label_editing.include_participant(study, name)
            )
        return self._part.apply_edit(
            tr("Exclude a participant"), lambda study: label_editing.exclude_participant(study, name)
        )

    @override
    def set_texts(self, texts: CellTexts) -> None:
        """Rename participants, or set their covariates or exclusion reasons. A reason excludes the participant."""
        cells = table_view.parse_cells({key: text for key, text in texts.items() if key[1] in self._covariates})

        def apply_texts(study: Study) -> Study:
            for (row, column), text in texts.items():
                name = list_participants(study)[row]
                if not column:
                    study = label_editing.rename_participant(study, name, text)
                elif covariate := self._covariates.get(column):
                    with prefix_errors(f"{name}, {covariate.name}"):
                        value = _parse_covariate_cell(cells[row, column])
                    study = covariate_editing.set_covariate_values(study, covariate.name, {name: value})
                elif text.strip() or name in dict(study.excluded_participants):
                    study = label_editing.exclude_participant(study, name, text)
            return study

        self._part.apply_edit(tr("Edit participants"), apply_texts)


def _parse_covariate_cell(cell: Cell) -> float | None:
    if isinstance(cell, str) and is_missing_value(cell):
        return None
    if error_message := get_number_error(cell):
        raise InputError(error_message)
    return float(cell)


class CovariatesModel(_TextTableModel):
    """Table model of the covariates' names, each with a check box that puts it into the model."""

    def reload_data(self) -> None:
        """Reload the covariates from the study."""
        self._covariates = self._part.value.covariates
        self.texts = [[covariate.name] for covariate in self._covariates]
        self.set_shape(len(self.texts), [tr("In the model")])

    @override
    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        return table_view.EDITABLE | Qt.ItemFlag.ItemIsUserCheckable

    @override
    def data(self, index: ModelIndex, role: int = DISPLAY_ROLE) -> Any:
        if role == table_view.CHECK_STATE_ROLE and index.row() < len(self.texts):
            return Qt.CheckState.Checked if self._covariates[index.row()].is_included else Qt.CheckState.Unchecked
        if role == table_view.TOOLTIP_ROLE:
            return format_tooltip(tr("Tick a covariate to see how the level and each effect depend on it."))
        return super().data(index, role)

    @override
    def setData(self, index: ModelIndex, value: Any, role: int = EDIT_ROLE) -> bool:
        if role != table_view.CHECK_STATE_ROLE:
            return super().setData(index, value, role)
        name, is_included = self.texts[index.row()][0], Qt.CheckState(value) == Qt.CheckState.Checked
        return self._part.apply_edit(
            tr("Edit covariates"), lambda study: covariate_editing.set_covariate_included(study, name, is_included)
        )

    @override
    def set_texts(self, texts: CellTexts) -> None:
        def apply_texts(study: Study) -> Study:
            for (row, _), text in texts.items():
                study = covariate_editing.rename_covariate(study, self.texts[row][0], text)
            return study

        self._part.apply_edit(tr("Edit covariates"), apply_texts)


class LevelsModel(_TextTableModel):
    """Table model of the ordered levels of `factor`."""

    factor = ""

    def reload_data(self) -> None:
        """Reload the levels of `factor` from the study."""
        self.texts = [[level] for level in get_factor_levels(self._part.value).get(self.factor, ())]
        self.set_shape(len(self.texts), [tr("Level order")])

    @override
    def set_texts(self, texts: CellTexts) -> None:
        def apply_texts(study: Study) -> Study:
            for (row, _), text in texts.items():
                study = label_editing.rename_level(study, self.factor, self.texts[row][0], text)
            return study

        self._part.apply_edit(tr("Rename a level"), apply_texts)
