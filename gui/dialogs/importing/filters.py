"""Editors for the row filters of a table import."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from core.common.messages import format_excerpt, tr
from core.common.naming import get_natural_sort_key
from core.common.numbers import format_exact, parse_number
from core.common.preparation import FilterOperator, RowFilter
from core.io.tables.data_table import DataTable
from core.io.tables.row_steps import normalise_value
from gui.dialogs.importing.preview import format_column_title
from gui.widgets.controls import OptionComboBox, TextField
from gui.widgets.layout import (
    SPACING_LARGE,
    SPACING_SMALL,
    build_column,
    build_label,
    build_row,
    build_tool_button,
    escape_mnemonics,
    set_name_and_tooltip,
    wrap_layout,
)

_MAX_LISTED_VALUES = 200


class ValueMenu(QPushButton):
    """Button with a menu for checking any number of a column's values."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__(autoDefault=False)
        set_name_and_tooltip(self, tr("Values"), tr("Tick one value or several."))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._menu = QMenu(self)
        self._menu.triggered.connect(self._on_value_toggled)
        self.setMenu(self._menu)

    @property
    def values(self) -> tuple[str, ...]:
        """The checked values."""
        return tuple(action.data() for action in self._menu.actions() if action.isChecked())

    def set_options(self, option_values: Iterable[str], checked_values: Iterable[str]) -> None:
        """List `option_values` and check `checked_values`, which are listed even if `option_values` lacks them."""
        checked_by_key = {normalise_value(value): value for value in checked_values}
        options_by_key = {normalise_value(value): value for value in option_values} | checked_by_key
        self._menu.clear()
        for value in sorted(options_by_key.values(), key=get_natural_sort_key):
            action = self._menu.addAction(_format_menu_text(value))
            action.setData(value)
            action.setCheckable(True)
            action.setChecked(normalise_value(value) in checked_by_key)
        self._show_values()

    def _on_value_toggled(self) -> None:
        self._show_values()
        self.changed.emit()

    def _show_values(self) -> None:
        self.setText(format_excerpt(", ".join(map(_format_menu_text, self.values)), 22) or tr("Choose…"))


def _format_menu_text(value: str) -> str:
    return escape_mnemonics(format_excerpt(value)) or tr("(blank)")


class FilterRow(QWidget):
    """Editor for one filter: a column, an operator and its operands."""

    changed = Signal()
    removed = Signal()

    def __init__(self, table: DataTable, row_filter: RowFilter) -> None:
        super().__init__()
        self._table = table
        self.column = OptionComboBox(tr("Column"))
        self._list_columns(row_filter.column)
        operator_names: dict[FilterOperator, str] = {
            "is": tr("is one of"),
            "is-not": tr("is not"),
            "range": tr("is between"),
            "lacks": tr("does not contain"),
            "filled": tr("is not blank"),
        }
        self.operator = OptionComboBox(tr("Kind of filter"), options=operator_names)
        self.operator.fit_to_options()
        self.values = ValueMenu()
        self.text = TextField(tr("Values"), tr("Separate several with semicolons."), lambda: True)
        self.low, self.high = (
            TextField(name, tr("Leave blank for no limit."), lambda: True) for name in (tr("Minimum"), tr("Maximum"))
        )
        self._range_editor = wrap_layout(build_row(self.low, build_label("–"), self.high))
        self.remove_button = build_tool_button("remove", tr("Remove"), self.removed.emit)
        self._spacer = QWidget()
        editors = ((editor, 1) for editor in (self.values, self.text, self._range_editor, self._spacer))
        layout = build_column(build_row((self.column, 1), self.remove_button), build_row(self.operator, *editors))
        layout.setSpacing(SPACING_SMALL)
        self.setLayout(layout)

        self.column.select_value(row_filter.column)
        self.operator.select_value(row_filter.operator)
        self.text.setText("; ".join(row_filter.values))
        for field, limit in ((self.low, row_filter.low), (self.high, row_filter.high)):
            field.setText("" if limit is None else format_exact(limit))
        self._update_value_options(row_filter.values)
        self.column.activated.connect(self._on_column_selected)
        self.operator.activated.connect(self._show_editor)
        for signal in (
            self.operator.activated,
            self.values.changed,
            self.text.textEdited,
            self.low.textEdited,
            self.high.textEdited,
        ):
            signal.connect(self.changed)

    def set_table(self, table: DataTable) -> None:
        """List the columns and values of `table`, and keep the filter."""
        old_values, self._table = self._column_values, table
        self._list_columns(self.column.value)
        if self._column_values != old_values:
            self._update_value_options(self.values.values)

    def _list_columns(self, selected_name: str) -> None:
        self.column.set_options({name: format_column_title(name) for name in [*self._table.columns, selected_name]})

    @property
    def _column_values(self) -> list[str]:
        cells = self._table.columns.get(self.column.value)
        return [] if cells is None else cells.values[int(cells.filled_mask.all()) :]

    @property
    def _uses_value_menu(self) -> bool:
        return self.operator.value in ("is", "is-not") and len(self._column_values) <= _MAX_LISTED_VALUES

    def build_filter(self) -> RowFilter | None:
        """Return the filter, or None if its operands are incomplete."""
        name, operator = self.column.value, self.operator.value
        if operator == "filled":
            return RowFilter(name, operator)
        if operator == "range":
            low, high = (
                parse_number(field.text()) if field.text().strip() else None for field in (self.low, self.high)
            )
            return None if low is None and high is None else RowFilter(name, operator, low=low, high=high)
        entered_values = tuple(filter(None, map(str.strip, self.text.text().replace("；", ";").split(";"))))
        filter_values = self.values.values if self._uses_value_menu else entered_values
        return RowFilter(name, operator, filter_values) if filter_values else None

    def _on_column_selected(self) -> None:
        self.text.clear()
        if len(self._column_values) > _MAX_LISTED_VALUES:
            self.operator.select_value("range")
        self._update_value_options(())
        self.changed.emit()

    def _update_value_options(self, checked_values: Iterable[str]) -> None:
        self.values.set_options(self._column_values[:_MAX_LISTED_VALUES], checked_values)
        self._show_editor()

    def _show_editor(self) -> None:
        operator = self.operator.value
        self.values.setVisible(self._uses_value_menu)
        self.text.setVisible(not self._uses_value_menu and operator not in ("range", "filled"))
        self._range_editor.setVisible(operator == "range")
        self._spacer.setVisible(operator == "filled")


class FilterList(QWidget):
    """Vertical list of filter editors."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[FilterRow] = []
        self.handled_columns: set[str] = set()
        """Columns that have or had a filter, so that a removed filter is not proposed again."""
        self._table: DataTable | None = None
        self._row_layout = build_column()
        self._row_layout.setSpacing(SPACING_LARGE)
        self.setLayout(self._row_layout)

    def build_filters(self) -> tuple[RowFilter, ...]:
        """Return the filters of all complete rows."""
        return tuple(filter(None, (filter_row.build_filter() for filter_row in self.rows)))

    def show_filters(self, table: DataTable, filters: Iterable[RowFilter]) -> None:
        """Replace the rows with editors for `filters` on `table`."""
        self._table, self.handled_columns = table, set()
        for filter_row in list(self.rows):
            self._delete_row(filter_row)
        for row_filter in filters:
            self.add_filter(row_filter)

    def set_table(self, table: DataTable) -> None:
        """Apply a change in the derived columns of `table`, and remove the filters on columns that it lacks."""
        removed_names = self._table.columns.keys() - table.columns.keys() if self._table else set()
        self._table = table
        for filter_row in list(self.rows):
            if filter_row.column.value in removed_names:
                self._delete_row(filter_row)
            else:
                filter_row.set_table(table)

    def add_filter(self, row_filter: RowFilter) -> None:
        """Append an editor for `row_filter`."""
        assert self._table
        filter_row = FilterRow(self._table, row_filter)
        filter_row.changed.connect(self.changed)
        filter_row.removed.connect(lambda: self._on_row_removed(filter_row))
        self.rows.append(filter_row)
        self.handled_columns.add(row_filter.column)
        self._row_layout.addWidget(filter_row)

    def _on_row_removed(self, filter_row: FilterRow) -> None:
        self._delete_row(filter_row)
        self.changed.emit()

    def _delete_row(self, filter_row: FilterRow) -> None:
        self.rows.remove(filter_row)
        filter_row.hide()
        filter_row.deleteLater()
