"""Editable table of the selected curve's counts."""

from typing import Any, override

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QWidget

from core.common.messages import InputError, tr
from core.common.numbers import format_exact, is_numeric
from core.io.tables import headers
from core.project.psychometric import editing
from core.project.psychometric.detection_editing import arrange_rows
from core.psychometric.study import Row, Study
from core.reporting.psychometric.display_names import get_outcome_names, get_response_names
from core.reporting.psychometric.row_errors import get_cell_error
from gui.psychometric.selection import CurveSelectionModel
from gui.state.document import ProjectPart
from gui.widgets import appearance, table_view
from gui.widgets.layout import (
    SPACING_LARGE,
    build_column,
    build_label,
    build_row,
    build_tool_button,
    format_tooltip,
    wrap_layout,
)
from gui.widgets.spreadsheet import Spreadsheet
from gui.widgets.table_view import ModelIndex, TableModel, add_context_action, parse_cells

_FOUR_RESPONSE_SYMBOLS = [">", "> ?", "< ?", "<"]  # the full names are too wide, and appear in a legend below the table
_CHECKABLE = table_view.READ_ONLY | Qt.ItemFlag.ItemIsUserCheckable


class CountsModel(TableModel):
    """Table model of one curve's count rows, followed by a blank row for input.

    Counts of signal detection are a fixed table instead: signal and noise by "yes" and "no".
    """

    import_requested = Signal()

    def __init__(self, project_part: ProjectPart[Study], selection: CurveSelectionModel) -> None:
        super().__init__()
        self._part, self._selection = project_part, selection
        self._rows: tuple[Row, ...] = ()
        self._fields: tuple[str, ...] = ()
        self._column_names: list[str] = []
        self.is_outcome_table = False

    def reload_data(self) -> None:
        """Reload the rows and headers from the selected curve."""
        study = self._part.value
        self._rows = self._selection.curve.counts.rows
        self._fields = editing.get_column_fields(study.model)
        outcome_rows = arrange_rows(self._selection.curve.counts) if study.model.is_signal_detection else None
        self.is_outcome_table = outcome_rows is not None
        if outcome_rows:
            self._rows, self._fields = outcome_rows, self._fields[1:]
            self._column_names = get_response_names(study.model.task)
            self.set_shape(len(outcome_rows), self._column_names)
            return
        self._column_names = [tr("Level"), *get_response_names(study.model.task), tr("Include")]
        titles = (
            [tr("Level"), *_FOUR_RESPONSE_SYMBOLS, tr("Include")]
            if study.model.task == "four-answers"
            else self._column_names
        )
        self.set_shape(len(self._rows) + 1, titles)

    @property
    def include_column_index(self) -> int:
        """Index of the check box column that includes or excludes a row."""
        return len(self._fields)

    @override
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = table_view.DISPLAY_ROLE) -> Any:
        if (
            role == table_view.TOOLTIP_ROLE
            and orientation == Qt.Orientation.Horizontal
            and section < len(self._column_names)
        ):
            return format_tooltip(self._column_names[section])
        if self.is_outcome_table and role == table_view.DISPLAY_ROLE and orientation == Qt.Orientation.Vertical:
            return tr("Noise") if section else tr("Signal")
        return super().headerData(section, orientation, role)

    @override
    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        return _CHECKABLE if index.column() == self.include_column_index else table_view.EDITABLE

    @override
    def data(self, index: ModelIndex, role: int = table_view.DISPLAY_ROLE) -> Any:
        row_index, column = index.row(), index.column()
        if row_index >= len(self._rows):
            return "" if role == table_view.EDIT_ROLE else None
        entry = self._rows[row_index]
        if column >= self.include_column_index:
            if role == table_view.CHECK_STATE_ROLE:
                return Qt.CheckState.Checked if entry.included else Qt.CheckState.Unchecked
            return (
                format_tooltip(tr("Clear this to exclude the row without deleting it."))
                if role == table_view.TOOLTIP_ROLE
                else None
            )
        if role == table_view.ALIGNMENT_ROLE:
            return table_view.ALIGN_RIGHT
        if self.is_outcome_table and not get_cell_error(entry, self._fields[column], self._part.value.model):
            outcome_name = list(get_outcome_names().values())[len(self._fields) * row_index + column]
            if role == table_view.TOOLTIP_ROLE:
                return format_tooltip(outcome_name)
            is_blank = getattr(entry, self._fields[column]) == ""
            if is_blank and role in (table_view.DISPLAY_ROLE, table_view.FOREGROUND_ROLE):
                return outcome_name if role == table_view.DISPLAY_ROLE else appearance.get_muted_colour()
        if role == table_view.FOREGROUND_ROLE:
            return None if entry.included else appearance.get_muted_colour()
        if role in (table_view.DISPLAY_ROLE, table_view.EDIT_ROLE, table_view.BACKGROUND_ROLE, table_view.TOOLTIP_ROLE):
            field = self._fields[column]
            error_message = get_cell_error(entry, field, self._part.value.model)
            return table_view.get_input_cell_data(format_exact(getattr(entry, field)), error_message, role)
        return None

    @override
    def setData(self, index: ModelIndex, value: Any, role: int = table_view.EDIT_ROLE) -> bool:
        if role != table_view.CHECK_STATE_ROLE:
            return super().setData(index, value, role)
        is_included = Qt.CheckState(value) == Qt.CheckState.Checked
        label = tr("Include row") if is_included else tr("Exclude row")
        return self._part.apply_edit(
            label, lambda study: editing.set_row_included(study, self._selection.index, index.row(), is_included)
        )

    @override
    def set_texts(self, texts: dict[tuple[int, int], str]) -> None:
        set_cells = editing.set_outcome_cells if self.is_outcome_table else editing.set_cells
        self._part.apply_edit(
            tr("Edit counts"), lambda study: set_cells(study, self._selection.index, parse_cells(texts))
        )

    @override
    def paste_block(self, top_row: int, left_column: int, block: list[list[str]]) -> None:
        """Paste `block`, dropping a matching header row. Emit `import_requested` if it needs the import dialog."""
        if len(block) > 1 and any(block[0]) and not any(map(is_numeric, block[0])):
            if not all(self._is_header(text, column) for column, text in enumerate(block[0], left_column)):
                self.import_requested.emit()
                return
            block = block[1:]
        if self.is_outcome_table and (top_row, left_column) == (0, 0) and list(map(len, block)) == [4]:
            block = [block[0][:2], block[0][2:]]  # the four outcomes in one row
        max_row_count = len(self._rows) - top_row if self.is_outcome_table else 20_000
        if left_column + len(block[0]) <= self.include_column_index and len(block) <= max_row_count:
            super().paste_block(top_row, left_column, block)
        elif len(block) > 1 and not left_column:
            self.import_requested.emit()
        else:
            raise InputError(tr("The pasted block does not fit here."))

    def _is_header(self, text: str, column: int) -> bool:
        if column >= self.include_column_index:
            return False
        if headers.normalise_header(text) in headers.ACCURACY and self._part.value.model.task.startswith("comparison"):
            return False  # the import dialog asks for the number of alternatives
        synonyms = {"level": headers.LEVEL, "greater": headers.GREATER, "less": headers.LESS}.get(
            self._fields[column], ()
        )
        column_titles = self._column_names[column].casefold(), self.headers[column].casefold()
        return headers.normalise_header(text) in synonyms or text.strip().casefold() in column_titles


class CountsPanel(QWidget):
    """Spreadsheet of counts with buttons to insert and delete rows."""

    action_requested = Signal(str)

    def __init__(self, project_part: ProjectPart[Study], selection: CurveSelectionModel) -> None:
        super().__init__()
        self._part, self._selection = project_part, selection
        self._data_column_count = 0
        self.model = CountsModel(project_part, selection)
        self.model.import_requested.connect(lambda: self.action_requested.emit("import-clipboard"))
        self.sheet = Spreadsheet(tr("Counts"), self.model)
        self.sheet.error_reported.connect(project_part.error_reported)
        self.sheet.verticalHeader().show()
        self.sheet.setMinimumHeight(self.sheet.compute_height(5))
        self.insert_row_action = add_context_action(self.sheet, tr("Insert row"), self._insert_row, "Ctrl++")
        self.delete_rows_action = add_context_action(self.sheet, tr("Delete rows"), self._delete_rows, "Ctrl+-")
        self._button_row = wrap_layout(
            build_row(
                build_tool_button("add", tr("Insert row"), self._insert_row, tr("Insert a row above the selected one")),
                build_tool_button("remove", tr("Delete rows"), self._delete_rows, tr("Delete the selected rows")),
                None,
            )
        )
        self.error_layout = build_column()
        legend_entries = map("{} {}".format, _FOUR_RESPONSE_SYMBOLS, get_response_names("four-answers"), strict=True)
        self._legend_label = build_label(
            ",  ".join(entry.replace(" ", "\N{NO-BREAK SPACE}") for entry in legend_entries),
            word_wrap=True,
            is_muted=True,
        )
        self._outcomes_label = build_label(
            tr("Signal: hits, then misses.\nNoise: false alarms, then correct rejections."),
            word_wrap=True,
            is_muted=True,
        )
        self.setLayout(
            build_column((self.sheet, 1), self._legend_label, self._outcomes_label, self.error_layout, self._button_row)
        )
        selection.about_to_change.connect(self.sheet.commit_edit)
        selection.changed.connect(self._update_table)
        project_part.changed.connect(self._update_table)
        self._update_table()

    def _update_table(self) -> None:
        """Reload the model and size the task's columns, fitting the last one to its title."""
        self.model.reload_data()
        header, last_column = self.sheet.horizontalHeader(), self.model.include_column_index
        if self._data_column_count != last_column:
            self._data_column_count = last_column
            self._legend_label.setVisible(self._part.value.model.task == "four-answers")
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            has_free_rows = not self.model.is_outcome_table
            self._outcomes_label.setVisible(not has_free_rows)
            self._button_row.setVisible(has_free_rows)
            for action in (self.insert_row_action, self.delete_rows_action):
                action.setVisible(has_free_rows)
                action.setEnabled(has_free_rows)
            if has_free_rows:
                header.setSectionResizeMode(last_column, QHeaderView.ResizeMode.Fixed)
                header.resizeSection(last_column, self.fontMetrics().horizontalAdvance(tr("Include")) + SPACING_LARGE)

    def _insert_row(self) -> None:
        self.sheet.commit_edit()
        row_index = self.sheet.get_selected_ranges()[0].start
        self._part.apply_edit(
            tr("Insert row"), lambda study: editing.insert_row(study, self._selection.index, row_index)
        )

    def _delete_rows(self) -> None:
        self.sheet.commit_edit()
        rows = self.sheet.get_selected_ranges()[0]
        self._part.apply_edit(tr("Delete rows"), lambda study: editing.delete_rows(study, self._selection.index, rows))
