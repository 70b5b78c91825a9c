"""Editors that map a column's values to responses or to replacement values."""

from collections.abc import Iterable, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from core.common.messages import format_excerpt, tr
from core.common.naming import get_natural_sort_key
from core.common.preparation import Recode, ResponseCode
from core.io.counts.import_description import get_meaning_labels
from core.io.tables.data_table import DataTable
from core.psychometric.model.settings import Task
from gui.dialogs.importing.preview import format_column_title
from gui.widgets.controls import OptionComboBox, TextField
from gui.widgets.layout import build_column, build_form, build_heading, build_label

_MAX_RECODE_VALUES = 60
_MAX_LABEL_LENGTH = 16


def _populate_form(form_layout: QFormLayout, fields: Mapping[str, QWidget]) -> None:
    while form_layout.rowCount():
        form_layout.removeRow(0)
    for value, field in fields.items():
        form_layout.addRow(build_label(format_excerpt(value, _MAX_LABEL_LENGTH) + " →"), field)


class ResponseCodeEditor(QWidget):
    """Form that maps each value of the response column to a response category."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.user_codes: dict[str, ResponseCode] = {}
        self.combo_boxes: dict[str, OptionComboBox] = {}
        self._options: dict[ResponseCode | None, str] = {}
        self.set_task("comparison")
        self._form = build_form()
        self.setLayout(build_column(build_heading(tr("Response coding")), self._form))
        self.hide()

    def set_task(self, task: Task) -> None:
        """Label the response options for `task`."""
        self._options = {None: tr("Choose…")}
        self._options.update(get_meaning_labels(task).items())
        for combo_box in self.combo_boxes.values():
            combo_box.set_options(self._options)

    def show_response_codes(self, response_codes: Mapping[str, ResponseCode | None]) -> None:
        """Display one combo box for each value in `response_codes`."""
        if set(response_codes) != set(self.combo_boxes):
            self.combo_boxes = {
                value: OptionComboBox(value, options=self._options)
                for value in sorted(response_codes, key=get_natural_sort_key)
            }
            _populate_form(self._form, self.combo_boxes)
            for value, combo_box in self.combo_boxes.items():
                combo_box.activated.connect(partial(self._on_response_selected, value))
        for value, combo_box in self.combo_boxes.items():
            combo_box.select_value(response_codes[value])
        self.setVisible(bool(response_codes))

    def _on_response_selected(self, value: str, position: int) -> None:
        response = self.combo_boxes[value].value
        if sum(combo_box.value != "none" for combo_box in self.combo_boxes.values()) <= 2 and response != "none":
            # With two responses, the other value's mapping is inferred.
            self.user_codes = {
                other_value: other_response
                for other_value, other_response in self.user_codes.items()
                if other_response != response
            }
        self.user_codes.pop(value, None)
        if response:
            self.user_codes[value] = response
        self.changed.emit()


class RecodeEditor(QWidget):
    """Form that replaces the values of a column before they are parsed."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.column = OptionComboBox(
            tr("Recode"), tr("Replace a column's values before they are read, such as + by 1.")
        )
        self.column.activated.connect(self._show_fields)
        self.fields: dict[str, TextField] = {}
        self._table: DataTable | None = None
        self._replacements: dict[tuple[str, str], str] = {}
        self._form = build_form()
        self.setLayout(build_column(build_heading(tr("Recode")), self.column, self._form))

    @property
    def recodes(self) -> tuple[Recode, ...]:
        """The non-empty replacements, as recode steps."""
        return tuple(Recode(*key, new_value) for key, new_value in self._replacements.items() if new_value)

    def show_recodes(self, table: DataTable, recodes: Iterable[Recode]) -> None:
        """Display `recodes` and list the columns of `table` that can be recoded."""
        self._table = table
        self._replacements = {(recode.column, recode.old_value): recode.new_value for recode in recodes}
        names = [name for name, cells in table.columns.items() if 1 < len(cells.values) <= _MAX_RECODE_VALUES + 1]
        self.column.set_options({None: tr("Choose a column…"), **{name: format_column_title(name) for name in names}})
        self.column.select_value(next((name for name, _ in self._replacements), None))
        self._show_fields()

    def focus_column(self, name: str) -> None:
        """Select the column `name` and focus its first replacement field."""
        if self.column.value != name:
            self.column.select_value(name)
            self._show_fields()
            if self.fields:
                next(iter(self.fields.values())).setFocus()

    def _show_fields(self) -> None:
        name = self.column.value
        column_values = self._table.columns[name].values[1:] if self._table and name else []
        self.fields = {
            value: TextField(value, "", lambda: True) for value in sorted(column_values, key=get_natural_sort_key)
        }
        _populate_form(self._form, self.fields)
        previous_widget: QWidget = self.column
        for value, field in self.fields.items():
            field.setPlaceholderText(tr("unchanged"))
            field.setText(self._replacements.get((name, value), ""))
            field.textEdited.connect(partial(self._set_replacement, name, value))
            self.setTabOrder(previous_widget, field)
            previous_widget = field

    def _set_replacement(self, name: str, old_value: str, new_value: str) -> None:
        self._replacements[name, old_value] = new_value.strip()
        self.changed.emit()
