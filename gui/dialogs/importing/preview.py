"""Preview of a table's first rows, with a role combo box above each column."""

from collections.abc import Mapping, Sequence
from typing import override

import numpy as np
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QTableWidget, QTableWidgetItem

from core.common.messages import format_excerpt, tr
from core.common.numbers import IntArray
from core.common.preparation import ColumnRole, Recode, RowFilter
from core.io.tables import file_names
from core.io.tables.data_table import DataTable
from core.io.tables.row_steps import normalise_value
from gui.widgets import appearance
from gui.widgets.controls import OptionComboBox
from gui.widgets.layout import SPACING_LARGE, SPACING_MEDIUM, escape_mnemonics

_MAX_ROW_COUNT = 60
_MAX_CELL_COUNT = 4_000
_VISIBLE_COLUMN_COUNT = 6
_MAX_GROUPING_VALUES = 12
_MAX_TITLE_LENGTH = 30
_SINGLE_COLUMN_ROLES: tuple[ColumnRole, ...] = ("level", "grade", "response", "sign")
_RESPONSE_ROLE_GROUPS: tuple[set[ColumnRole], ...] = (
    {"response"},
    {"greater", "less", "equal", "probably_greater", "probably_less"},
    {"proportion", "proportion_less"},
)


def format_column_title(name: str) -> str:
    """Return the display title of the column `name`."""
    if name == file_names.FILE_NAME_COLUMN:
        return tr("File name")
    if file_names.is_file_name_column(name):
        return tr("File name, part {number}", number=name.strip("(file )"))
    return format_excerpt(name, _MAX_TITLE_LENGTH)


class TablePreview(QTableWidget):
    """Table widget that previews rows and assigns a role to each column."""

    roles_changed = Signal()
    filter_requested = Signal(RowFilter)

    def __init__(self, role_names: Mapping[ColumnRole, str]) -> None:
        super().__init__()
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setAccessibleName(tr("Preview"))
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + SPACING_MEDIUM)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_filter_menu)
        self.role_names: dict[ColumnRole | None, str] = {None: "–"}
        self.role_names.update(role_names.items())
        self.role_combos: dict[str, OptionComboBox] = {}
        self.applies_to_same_header = False
        """Whether a role is assigned to all columns with the same lowest header."""
        self._table: DataTable | None = None
        self._row_indices: list[int] = []

    @property
    def roles(self) -> tuple[tuple[str, ColumnRole], ...]:
        """The (column name, role) pairs of the columns that have a role."""
        names = self._table.columns if self._table else ()
        return tuple((name, self.role_combos[name].value) for name in names if self.role_combos[name].value)

    @property
    def selected_columns(self) -> list[str]:
        """Names of the selected columns."""
        ranges = [
            selection_range for selection_range in self.selectedRanges() if selection_range.bottomRow() > 0
        ]  # a role combo box selects its own cell
        column_indices = {
            column_index
            for selection_range in ranges
            for column_index in range(selection_range.leftColumn(), selection_range.rightColumn() + 1)
        }
        return [name for column_index, name in enumerate(self.role_combos) if column_index in column_indices]

    def show_table(self, table: DataTable | None, roles: Mapping[str, ColumnRole]) -> None:
        """Display `table` with the initial column `roles`, or clear the preview if it is None."""
        self._table, self.role_combos = table, {}
        self.setColumnCount(0)
        if table is None:
            self.setRowCount(0)
            return
        names = list(table.columns)
        if (
            len(names) > _VISIBLE_COLUMN_COUNT and not table.header_paths
        ):  # in a wide raw file, move the relevant columns first
            grouping_columns = {
                name for name, cells in table.columns.items() if 2 < len(cells.values) <= _MAX_GROUPING_VALUES
            }
            names.sort(key=lambda name: (name not in roles, name not in grouping_columns))
        self.setRowCount(1)
        self.setColumnCount(len(names))
        titles = ["\n".join(map(format_column_title, table.header_paths.get(name, (name,)))) for name in names]
        self.setHorizontalHeaderLabels(titles)
        for column_index, (name, title) in enumerate(zip(names, titles, strict=True)):
            combo_box = self.role_combos[name] = OptionComboBox(name, options=self.role_names)
            combo_box.setMaxVisibleItems(len(self.role_names))
            combo_box.select_value(roles.get(name))
            combo_box.activated.connect(lambda _, name=name: self.assign_role([name], self.role_combos[name].value))
            self.setCellWidget(0, column_index, combo_box)
            self._fit_column(column_index, [*title.splitlines(), combo_box.currentText(), tr("Participant")])
        self.setRowHeight(0, combo_box.sizeHint().height())
        self.show_rows(table.row_ids)

    def update_values(self, table: DataTable) -> None:
        """Use `table`, which has the same columns and rows, the next time that rows are shown."""
        self._table = table

    @override
    def scrollTo(
        self,
        index: QModelIndex | QPersistentModelIndex,
        hint: QTableWidget.ScrollHint = QTableWidget.ScrollHint.EnsureVisible,
    ) -> None:
        """Scroll to `index`, unless that would move a partly hidden role combo box while it is clicked."""
        if index.row() > 0 or not self.viewport().underMouse():
            super().scrollTo(index, hint)

    def _fit_column(self, column_index: int, texts: Sequence[str]) -> None:
        self.setColumnWidth(column_index, max(map(self.fontMetrics().horizontalAdvance, texts)) + 3 * SPACING_LARGE)

    def assign_role(self, names: Sequence[str], role: ColumnRole | None) -> None:
        """Assign `role` to the columns `names`, and clear conflicting roles from other columns."""
        assert self._table
        if self.applies_to_same_header:
            lowest_headers = {self._table.headers[name] for name in names}
            names = [name for name in self.role_combos if self._table.headers[name] in lowest_headers]
        conflicting_roles: set[ColumnRole | None] = (
            {role} if role in _SINGLE_COLUMN_ROLES and not self._table.header_paths else set()
        )
        if any(role in role_group for role_group in _RESPONSE_ROLE_GROUPS):
            conflicting_roles.update(*(role_group for role_group in _RESPONSE_ROLE_GROUPS if role not in role_group))
            if role == "response":
                conflicting_roles.add("trials")
        for column_index, (name, combo_box) in enumerate(self.role_combos.items()):
            if name in names:
                combo_box.select_value(role)
                self._fit_column(
                    column_index,
                    [format_column_title(self._table.headers[name]), combo_box.currentText(), tr("Participant")],
                )
            elif combo_box.value in conflicting_roles:
                combo_box.select_value(None)
        self.roles_changed.emit()

    def show_rows(
        self, visible_row_ids: IntArray, used_row_ids: IntArray | None = None, recodes: Sequence[Recode] = ()
    ) -> None:
        """Display the rows `visible_row_ids`, greying columns without a role and rows not in `used_row_ids`."""
        assert self._table
        table, row_ids = self._table, self._table.row_ids
        max_row_count = min(_MAX_ROW_COUNT, _MAX_CELL_COUNT // len(self.role_combos) + 3)
        self._row_indices = np.flatnonzero(np.isin(row_ids, visible_row_ids[:max_row_count]))[:max_row_count].tolist()
        is_used = np.isin(row_ids[self._row_indices], visible_row_ids if used_row_ids is None else used_row_ids)
        replacements = {(recode.column, normalise_value(recode.old_value)): recode.new_value for recode in recodes}
        self.setRowCount(len(self._row_indices) + 1)
        self.setVerticalHeaderLabels([tr("Role"), *map(str, table.lines[self._row_indices])])
        for column_index, (name, combo_box) in enumerate(self.role_combos.items()):
            for display_row, row in enumerate(self._row_indices):
                text = table.columns[name][row]
                replacement = replacements.get((name, normalise_value(text))) if replacements else None
                item = QTableWidgetItem(format_excerpt(text if replacement is None else f"{text} → {replacement}"))
                if not (is_used[display_row] and combo_box.value):
                    item.setForeground(appearance.get_muted_colour())
                self.setItem(display_row + 1, column_index, item)

    def _show_filter_menu(self, point: QPoint) -> None:
        index = self.indexAt(point)
        if self._table is None or index.row() < 1:
            return
        name = list(self.role_combos)[index.column()]
        value = self._table.columns[name][self._row_indices[index.row() - 1]]
        value_text = escape_mnemonics(format_excerpt(value))
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        keep_action = menu.addAction(tr("Include only rows with “{value}”", value=value_text))
        keep_action.triggered.connect(lambda: self.filter_requested.emit(RowFilter(name, "is", (value,))))
        exclude_action = menu.addAction(tr("Exclude rows with “{value}”", value=value_text))
        exclude_action.triggered.connect(lambda: self.filter_requested.emit(RowFilter(name, "is-not", (value,))))
        menu.popup(self.viewport().mapToGlobal(point))
