"""Editors for the derived columns of a table import."""

from collections.abc import Callable, Iterable, Sequence
from copy import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from core.common.messages import tr
from core.common.numbers import format_exact, parse_number
from core.common.preparation import MAX_BIN_COUNT, ColumnRole, DerivedColumn, ImportSettings
from core.io.counts.column_checks import is_numeric_column
from core.io.counts.derived_columns import (
    define_binned_column,
    define_history_columns,
    define_part_column,
    define_previous_column,
)
from core.io.tables.data_table import DataTable
from core.io.tables.file_names import is_file_name_column
from gui.dialogs.importing.preview import format_column_title
from gui.widgets.controls import OptionComboBox, TextField
from gui.widgets.layout import (
    SPACING_SMALL,
    build_column,
    build_heading,
    build_label,
    build_row,
    build_tool_button,
    escape_mnemonics,
    set_name_and_tooltip,
)


class DerivedColumnRow(QWidget):
    """Editor for one derived column: its number of bins or parts, its cut points, or its adjustment for drift."""

    changed = Signal()
    removed = Signal()

    def __init__(self, definition: DerivedColumn) -> None:
        super().__init__()
        self.definition = definition
        counts = range(2, MAX_BIN_COUNT + 1)
        self.count = OptionComboBox(
            tr("Number of bins or parts"),
            options={
                count: tr("{count} parts", count=count)
                if definition.kind == "part"
                else tr("{count} bins", count=count)
                for count in counts
            },
        )
        self.count.fit_to_options()
        self.count.select_value(definition.count)
        self.cut_points = TextField(
            tr("Cut points"), tr("Separate several with semicolons. Leave blank for bins of equal size."), lambda: True
        )
        self.cut_points.setText(_format_cut_points(definition))
        self.drift_check_box = QCheckBox(tr("Adjust for drift"))
        set_name_and_tooltip(
            self.drift_check_box,
            tr("Adjust for drift"),
            tr("A drifting criterion looks like repeating the last answer. Adjusting for it uses fewer trials."),
        )
        self.drift_check_box.setChecked(definition.is_drift_adjusted)
        self.remove_button = build_tool_button("remove", tr("Remove"), self.removed.emit)
        title_row = build_row(
            (build_label(format_column_title(definition.name), word_wrap=True), 1), self.remove_button
        )
        layout = build_column(title_row, build_row(self.count, (self.cut_points, 1), self.drift_check_box))
        layout.setSpacing(SPACING_SMALL)
        self.setLayout(layout)
        self.count.setVisible(definition.kind != "previous")
        self.cut_points.setVisible(definition.kind == "bins")
        self.show_result(definition)
        self.count.activated.connect(self.cut_points.clear)
        for signal in (self.count.activated, self.cut_points.textEdited, self.drift_check_box.clicked):
            signal.connect(self.changed)

    def build_definition(self) -> DerivedColumn:
        """Return the definition as edited. Raise InputError for invalid cut points."""
        texts = filter(str.strip, self.cut_points.text().replace("；", ";").split(";"))
        cut_points = tuple(map(parse_number, texts))
        return replace(
            self.definition,
            count=len(cut_points) + 1 if cut_points else self.count.value,
            cut_points=cut_points,
            is_drift_adjusted=self.drift_check_box.isChecked(),
        )

    def show_result(self, definition: DerivedColumn) -> None:
        """Show what the import filled in to `definition`."""
        self.count.select_value(definition.count)
        self.cut_points.setPlaceholderText(_format_cut_points(definition))
        self.drift_check_box.setVisible(definition.is_answer)


def _format_cut_points(definition: DerivedColumn) -> str:
    return "; ".join(map(format_exact, definition.cut_points))


class DerivedColumnList(QWidget):
    """Heading, menu and editors of the derived columns. `get_roles` returns the present roles of the columns."""

    changed = Signal()
    columns_changed = Signal(list)
    """Emitted when columns are added or removed, with the names of the new factors."""

    def __init__(self, get_roles: Callable[[], tuple[tuple[str, ColumnRole], ...]]) -> None:
        super().__init__()
        self.rows: list[DerivedColumnRow] = []
        self._get_roles = get_roles
        self._table: DataTable | None = None
        self.add_button = build_tool_button(
            "add",
            tr("Add a column"),
            self._show_menu,
            tr("The previous trial, a number in bins, or the part of the session, as a factor or for a filter."),
        )
        self.menu = QMenu(self)
        self._row_layout = build_column(build_row(build_heading(tr("Derived columns")), None, self.add_button))
        self.setLayout(self._row_layout)

    @property
    def definitions(self) -> list[DerivedColumn]:
        """The columns as they were added, without later edits."""
        return [row.definition for row in self.rows]

    def build_columns(self) -> tuple[DerivedColumn, ...]:
        """Return the definitions as edited. Raise InputError for invalid cut points."""
        return tuple(row.build_definition() for row in self.rows)

    def show_columns(self, table: DataTable, definitions: Iterable[DerivedColumn]) -> None:
        """Replace the rows with editors for `definitions` on `table`."""
        self._table = table
        for row in list(self.rows):
            self._delete_row(row)
        for definition in definitions:
            self._append_row(definition)

    def show_results(self, table: DataTable, definitions: Sequence[DerivedColumn]) -> None:
        """Show the completed `definitions`, and offer the columns of `table`, derived ones included, as sources."""
        self._table = table
        for row, definition in zip(self.rows, definitions, strict=True):
            row.show_result(definition)

    def _show_menu(self) -> None:
        assert self._table
        table, preparation = self._table, ImportSettings(self._get_roles())
        has_trials = bool(preparation.get_columns("response"))
        names = [name for name in table.columns if not is_file_name_column(name)]
        self.menu.clear()
        history_action = self.menu.addAction(tr("Previous answer and stimulus"))
        history_action.triggered.connect(lambda: self._add_columns(define_history_columns(table, preparation)))
        previous_menu = self._add_source_menu(tr("Previous trial's value of"), names, define_previous_column)
        numeric_names = [name for name in names if is_numeric_column(table, name)]
        self._add_source_menu(tr("Bins of"), numeric_names, define_binned_column)
        part_action = self.menu.addAction(tr("Part of the session"))
        part_action.triggered.connect(lambda: self._add_columns([define_part_column()]))
        for action in (history_action, previous_menu.menuAction(), part_action):
            action.setEnabled(has_trials)
        self.menu.popup(self.add_button.mapToGlobal(self.add_button.rect().bottomLeft()))

    def _add_source_menu(self, title: str, names: list[str], define_column: Callable[[str], DerivedColumn]) -> QMenu:
        menu = self.menu.addMenu(title)
        menu.setEnabled(bool(names))
        for name in names:
            menu.addAction(
                escape_mnemonics(format_column_title(name)), partial(self._add_columns, [define_column(name)])
            )
        return menu

    def _add_columns(self, definitions: Sequence[DerivedColumn]) -> None:
        """Add those of `definitions` that are new. Each becomes a factor, unless another is derived from it."""
        present_names = {definition.name for definition in self.definitions}
        for definition in definitions:
            if definition.name not in present_names:
                self._append_row(definition)
        source_names = {definition.column for definition in definitions}
        self.columns_changed.emit([column.name for column in definitions if column.name not in source_names])

    def _append_row(self, definition: DerivedColumn) -> None:
        row = DerivedColumnRow(definition)
        row.changed.connect(self.changed)
        row.removed.connect(lambda: self._on_row_removed(row))
        self.rows.append(row)
        self._row_layout.addWidget(row)

    def _on_row_removed(self, removed_row: DerivedColumnRow) -> None:
        removed_names = {removed_row.definition.name}
        for row in list(self.rows):
            if row is removed_row or row.definition.column in removed_names:
                removed_names.add(row.definition.name)
                self._delete_row(row)
        self.columns_changed.emit([])

    def _delete_row(self, row: DerivedColumnRow) -> None:
        self.rows.remove(row)
        row.hide()
        row.deleteLater()
