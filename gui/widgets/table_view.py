"""Base model, base view and clipboard support for all tables."""

from collections.abc import Callable
from typing import Any, override

from PySide6.QtCore import QAbstractTableModel, QMimeData, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QTableView,
    QWidget,
)

from core.common.numbers import Cell, DecimalMark, infer_decimal_mark, parse_cell
from core.io.export.table_export import format_clipboard_html, format_tsv
from core.reporting.results import ResultTable
from gui.widgets import appearance
from gui.widgets.layout import format_tooltip

ModelIndex = QModelIndex | QPersistentModelIndex
ROOT_INDEX = QModelIndex()
# Qt queries each role for every painted cell, and plain integers compare fastest.
DISPLAY_ROLE, EDIT_ROLE, TOOLTIP_ROLE, ALIGNMENT_ROLE, BACKGROUND_ROLE, FOREGROUND_ROLE, CHECK_STATE_ROLE = (
    int(getattr(Qt.ItemDataRole, name + "Role"))
    for name in ("Display", "Edit", "ToolTip", "TextAlignment", "Background", "Foreground", "CheckState")
)
ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT = (
    int(alignment | Qt.AlignmentFlag.AlignVCenter)
    for alignment in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight)
)
READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
EDITABLE = READ_ONLY | Qt.ItemFlag.ItemIsEditable
HORIZONTAL = Qt.Orientation.Horizontal


class TableModel(QAbstractTableModel):
    """Base table model. Subclasses implement `data` and call `set_shape` after every change."""

    repaint_needed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._row_count = 0
        self.headers: list[str] = []

    def set_shape(self, row_count: int, headers: list[str]) -> None:
        """Set `row_count` and `headers`, and request a repaint.

        Rows are inserted or removed at the end, which preserves the selection and any open editor.
        """
        if len(headers) != len(self.headers):
            self.beginResetModel()
            self._row_count, self.headers = row_count, headers
            self.endResetModel()
            return
        if row_count > self._row_count:
            self.beginInsertRows(ROOT_INDEX, self._row_count, row_count - 1)
            self._row_count = row_count
            self.endInsertRows()
        elif row_count < self._row_count:
            self.beginRemoveRows(ROOT_INDEX, row_count, self._row_count - 1)
            self._row_count = row_count
            self.endRemoveRows()
        if headers != self.headers:
            self.headers = headers
            self.headerDataChanged.emit(HORIZONTAL, 0, len(headers) - 1)
        self.repaint_needed.emit()

    @override
    def rowCount(self, parent: ModelIndex = ROOT_INDEX) -> int:
        return self._row_count

    @override
    def columnCount(self, parent: ModelIndex = ROOT_INDEX) -> int:
        return len(self.headers)

    @override
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY_ROLE) -> Any:
        if role == DISPLAY_ROLE:
            return self.headers[section] if orientation == HORIZONTAL else section + 1
        return None

    @override
    def setData(self, index: ModelIndex, value: Any, role: int = EDIT_ROLE) -> bool:
        self.set_texts({(index.row(), index.column()): str(value)})
        return True

    def set_texts(self, texts: dict[tuple[int, int], str]) -> None:
        """Apply typed or pasted `texts`, keyed by (row, column), as one edit."""

    def paste_block(self, top_row: int, left_column: int, block: list[list[str]]) -> None:
        """Write `block` with its first cell at (`top_row`, `left_column`)."""
        self.set_texts(
            {
                (top_row + row, left_column + column): text
                for row, texts in enumerate(block)
                for column, text in enumerate(texts)
            }
        )


def parse_cells(texts: dict[tuple[int, int], str], fractions: bool = False) -> dict[tuple[int, int], Cell]:
    """Parse `texts` with one decimal mark, as for a file: 0,5 in one cell disambiguates 1,234 in another."""
    detected_mark: DecimalMark | None = infer_decimal_mark(list(texts.values())[:5_000])
    return {position: parse_cell(text, detected_mark, fractions) for position, text in texts.items()}


def get_input_cell_data(text: str, error_message: str | None, role: int) -> Any:
    """Return an input cell's data for `role`, with a warning sign, tint and tooltip if it has an error."""
    if role == EDIT_ROLE or (role == DISPLAY_ROLE and not error_message):
        return text
    if not error_message:
        return None
    return {
        DISPLAY_ROLE: "⚠ " + text,
        BACKGROUND_ROLE: appearance.get_tint("mistake"),
        TOOLTIP_ROLE: format_tooltip(error_message),
    }.get(role)


def add_context_action(widget: QWidget, text: str, callback: Callable[[], object], shortcut: Any = None) -> QAction:
    """Add an action that calls `callback` to the context menu of `widget`, and return it."""
    menu_action = QAction(text, widget, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
    if shortcut:
        menu_action.setShortcut(QKeySequence(shortcut))
    menu_action.triggered.connect(lambda: callback())
    widget.addAction(menu_action)
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    return menu_action


def copy_table(table: ResultTable, with_headers: bool = True) -> None:
    """Copy `table` to the clipboard as text, and also as HTML if `with_headers` is true."""
    mime_data = QMimeData()
    mime_data.setText(format_tsv(table) if with_headers else format_tsv(table).partition("\n")[2])
    if with_headers:
        mime_data.setHtml(format_clipboard_html(table))
    QApplication.clipboard().setMimeData(mime_data)


class TableView(QTableView):
    """Table view with the application's default appearance."""

    def __init__(self, name: str, model: TableModel) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.table_model = model
        model.setParent(self)
        self.setModel(model)
        model.repaint_needed.connect(self.viewport().update)
        self.setWordWrap(False)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(10)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.horizontalHeader().setFixedHeight(self.verticalHeader().defaultSectionSize())
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setMinimumSectionSize(16)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)

    def compute_height(self, row_count: int) -> int:
        """Return the view height that shows the header and `row_count` rows."""
        return (
            self.horizontalHeader().height() * self.horizontalHeader().isVisibleTo(self)
            + row_count * self.verticalHeader().defaultSectionSize()
            + 2
        )

    def get_selected_ranges(self) -> tuple[range, range]:
        """Return the row range and the column range that the selection spans."""
        spans = list(self.selectionModel().selection())  # type: ignore[call-overload]
        if not spans:
            current_index = self.currentIndex()
            return range(max(current_index.row(), 0), current_index.row() + 1), range(
                max(current_index.column(), 0), current_index.column() + 1
            )
        rows = range(min(span.top() for span in spans), max(span.bottom() for span in spans) + 1)
        return rows, range(min(span.left() for span in spans), max(span.right() for span in spans) + 1)
