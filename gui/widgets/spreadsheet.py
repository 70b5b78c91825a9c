"""Table view with spreadsheet-style editing."""

from typing import Any, override

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QLineEdit,
    QStyledItemDelegate,
    QTableView,
    QWidget,
)

from core.common.messages import InputError, tr
from core.common.numbers import parse_cell
from core.io.tables.sheets import parse_pasted_text
from core.reporting.results import FormattedNumber, ResultTable, TableEntry
from gui.widgets.pending_edits import Editor, wait_until_current
from gui.widgets.table_view import (
    EDIT_ROLE,
    EDITABLE,
    READ_ONLY,
    ModelIndex,
    TableModel,
    TableView,
    add_context_action,
    copy_table,
)


class _TextDelegate(QStyledItemDelegate):
    @override
    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Commit immediately on Enter. Qt queues the commit, so a pending key would go to the same cell."""
        pressed_key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        if pressed_key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, QAbstractItemDelegate.EndEditHint.SubmitModelCache)
            return True
        return super().eventFilter(editor, event)

    @override
    def setEditorData(self, editor: QWidget, index: ModelIndex) -> None:
        """Update `editor` only if it is unmodified, so that a new result does not overwrite typed text."""
        if isinstance(editor, QLineEdit) and not editor.isModified():
            editor.setMaxLength(2**24)
            editor.setText(index.data(EDIT_ROLE))

    @override
    def setModelData(self, editor: QWidget, model: Any, index: ModelIndex) -> None:
        if isinstance(editor, QLineEdit) and editor.text() != index.data(EDIT_ROLE):
            model.setData(index, editor.text())


class Spreadsheet(TableView, Editor):
    """Editable table view: typing starts an edit, Enter moves down, and cell ranges can be copied and pasted."""

    error_reported = Signal(str)

    def __init__(self, name: str, model: TableModel) -> None:
        super().__init__(name, model)
        self.setItemDelegate(_TextDelegate(self))
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        triggers = QTableView.EditTrigger
        self.setEditTriggers(triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed)
        for text, action in ((tr("Cut"), self.cut), (tr("Copy"), self.copy), (tr("Paste"), self.paste)):
            add_context_action(self, text, action)
        self._tab_start_column: int | None = None

    @override
    def commit_edit(self) -> None:
        editor = self.indexWidget(self.currentIndex())
        if editor:
            self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    @override
    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        hint_enum = QAbstractItemDelegate.EndEditHint
        super().closeEditor(editor, hint_enum.NoHint)
        if hint == hint_enum.SubmitModelCache:
            self._move_to_next_row()
        elif hint in (hint_enum.EditNextItem, hint_enum.EditPreviousItem):
            self._move_to_adjacent_cell(1 if hint == hint_enum.EditNextItem else -1)

    def _move_to_next_row(self) -> None:
        """Move down one row, returning to the column where a sequence of Tab presses began."""
        current_index = self.currentIndex()
        column, self._tab_start_column = (
            current_index.column() if self._tab_start_column is None else self._tab_start_column,
            None,
        )
        self.setCurrentIndex(
            self.table_model.index(min(current_index.row() + 1, self.table_model.rowCount() - 1), column)
        )

    def _move_to_adjacent_cell(self, step: int) -> None:
        current_index, column_count = self.currentIndex(), self.table_model.columnCount()
        start_column = current_index.column() if self._tab_start_column is None else self._tab_start_column
        for distance in range(1, column_count + 1):
            index = self.table_model.index(
                *divmod(current_index.row() * column_count + current_index.column() + step * distance, column_count)
            )
            if index.isValid() and index.flags() & Qt.ItemFlag.ItemIsEditable:
                self.setCurrentIndex(index)
                self._tab_start_column = start_column if index.row() == current_index.row() else None
                return

    @override
    def currentChanged(self, current: ModelIndex, previous: ModelIndex) -> None:
        self._tab_start_column = None
        super().currentChanged(current, previous)

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = QKeySequence.StandardKey
        clipboard_actions = {keys.Cut: self.cut, keys.Copy: self.copy, keys.Paste: self.paste}
        if action := next((action for key, action in clipboard_actions.items() if event.matches(key)), None):
            action()
        elif self.state() == QTableView.State.EditingState:
            super().keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.clear_cells()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._move_to_next_row()
        else:
            super().keyPressEvent(event)

    def copy(self) -> None:
        """Copy the selected range to the clipboard, first waiting for any computed cells to be current."""
        rows, columns = self.get_selected_ranges()
        has_results = any(
            self.table_model.flags(self.table_model.index(rows.start, column)) == READ_ONLY for column in columns
        )
        if has_results and not wait_until_current(self):
            return

        def get_entry(row: int, column: int) -> TableEntry:
            text = self.table_model.data(self.table_model.index(row, column), EDIT_ROLE) or ""
            return text if isinstance(cell := parse_cell(text), str) else FormattedNumber(cell, text)

        copy_table(
            ResultTable("", [], [[get_entry(row, column) for column in columns] for row in rows]), with_headers=False
        )

    def cut(self) -> None:
        """Copy the selected range and clear its editable cells."""
        self.copy()
        self.clear_cells()

    def clear_cells(self) -> None:
        """Clear the editable cells in the selected range."""
        rows, columns = self.get_selected_ranges()
        editable_positions = (
            position
            for position in ((row, column) for row in rows for column in columns)
            if self.table_model.flags(self.table_model.index(*position)) == EDITABLE
        )
        self.table_model.set_texts(dict.fromkeys(editable_positions, ""))

    def paste(self) -> None:
        """Paste the clipboard at the selection's top-left cell, or emit `error_reported`."""
        rows, columns = self.get_selected_ranges()
        try:
            if block := parse_pasted_text(QApplication.clipboard().text()):
                self.table_model.paste_block(rows.start, columns.start, block)
        except InputError as error:
            self.error_reported.emit(str(error))
