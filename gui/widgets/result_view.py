"""Read-only view of a result table."""

from collections.abc import Sequence
from copy import replace
from typing import Any, override

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QTableView

from core.common.elision import abbreviate_names
from core.common.messages import tr
from core.common.naming import get_natural_sort_key
from core.reporting.results import ResultTable, TableEntry, get_display_text
from gui.widgets.layout import SPACING_LARGE, format_tooltip
from gui.widgets.pending_edits import wait_until_current
from gui.widgets.table_view import (
    ALIGN_LEFT,
    ALIGN_RIGHT,
    ALIGNMENT_ROLE,
    DISPLAY_ROLE,
    TOOLTIP_ROLE,
    ModelIndex,
    TableModel,
    TableView,
    add_context_action,
    copy_table,
)

_EMPTY_TABLE = ResultTable("", [], [])
_MAX_NAME_LENGTH = 40
_MIN_TEXT_COLUMN_WIDTH = 120  # points; text columns shrink to this width before the table scrolls
_MEASURED_TEXT_COUNT = 5  # how many of a column's longest texts are measured


def _is_text_column(entries: Sequence[TableEntry]) -> bool:
    """Return whether `entries` are text. Bounds such as "> 3" and intervals are aligned as numbers."""
    return all(isinstance(entry, str) for entry in entries) and any(
        get_display_text(entry)[:1].isalpha() for entry in entries
    )


class _ResultModel(TableModel):
    def __init__(self) -> None:
        super().__init__()
        self.table, self.row_order = _EMPTY_TABLE, list[int]()
        self.texts: list[list[str]] = []
        self.alignments: list[int] = []

    def show_table(self, table: ResultTable, shorten_names: bool) -> None:
        self.table, self.row_order = table, list(range(len(table.rows)))
        columns = [[row[column_index] for row in table.rows] for column_index in range(len(table.headers))]
        self.texts = [list(map(get_display_text, entries)) for entries in columns]
        self.alignments = [
            ALIGN_LEFT if column_index == 0 or _is_text_column(column_entries) else ALIGN_RIGHT
            for column_index, column_entries in enumerate(columns)
        ]
        if shorten_names and columns:
            self.texts[0] = abbreviate_names(self.texts[0], _MAX_NAME_LENGTH)
        self.set_shape(len(table.rows), [table.window_headers.get(*pair) for pair in enumerate(table.headers)])

    @override
    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """Sort by `column`. Numbers precede text and blanks come last, in either `order`."""
        self.row_order = list(range(len(self.table.rows)))
        if 0 <= column < len(self.headers):
            entries = [row[column] for row in self.table.rows]
            numbers = {row: entry.value for row, entry in enumerate(entries) if not isinstance(entry, str)}
            text_keys = {
                row: get_natural_sort_key(entry)
                for row, entry in enumerate(entries)
                if isinstance(entry, str) and entry
            }
            is_descending = order == Qt.SortOrder.DescendingOrder
            self.row_order = sorted(numbers, key=numbers.__getitem__, reverse=is_descending)
            self.row_order += sorted(text_keys, key=text_keys.__getitem__, reverse=is_descending)
            self.row_order += [row for row, entry in enumerate(entries) if entry == ""]
        self.repaint_needed.emit()

    @override
    def data(self, index: ModelIndex, role: int = DISPLAY_ROLE) -> Any:
        if (
            role not in (DISPLAY_ROLE, ALIGNMENT_ROLE, TOOLTIP_ROLE)
            or index.row() >= len(self.row_order)
            or index.column() >= len(self.texts)
        ):
            return None
        if role == DISPLAY_ROLE:
            return self.texts[index.column()][self.row_order[index.row()]]
        if role == ALIGNMENT_ROLE:
            return self.alignments[index.column()]
        entry = self.table.rows[self.row_order[index.row()]][index.column()]
        return format_tooltip(entry if isinstance(entry, str) else f"{entry.value:.10g}")

    @override
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY_ROLE) -> Any:
        if role == ALIGNMENT_ROLE:
            return self.alignments[section] if section < len(self.alignments) else None
        return super().headerData(section, orientation, role)


class ResultView(TableView):
    """Table of results. Copy places the entire table on the clipboard, formatted for Word or Excel.

    With `fit_height`, the view is as tall as its rows. Otherwise it scrolls and sorts by its headers.
    """

    row_activated = Signal(int)
    """Emitted with the row's index in `table`, regardless of the sort order."""

    def __init__(self, name: str, fit_height: bool = True) -> None:
        model = _ResultModel()
        super().__init__(name, model)
        self._result_model = model
        self._fit_height = fit_height
        self.elides_text = False
        """Whether text columns shrink before the table scrolls horizontally. Implied by `fit_height`."""
        self._column_widths: list[int] = []
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.horizontalHeader().setSortIndicatorClearable(True)
        self.setSortingEnabled(not fit_height)
        self.activated.connect(lambda index: self.row_activated.emit(self.map_to_table_row(index.row())))
        add_context_action(self, tr("Copy table"), self.copy)

    @property
    def table(self) -> ResultTable:
        """The displayed result table."""
        return self._result_model.table

    def map_to_table_row(self, view_row: int) -> int:
        """Map `view_row` of the sorted view to its row index in `table`."""
        return self._result_model.row_order[view_row]

    def show_table(self, table: ResultTable | None) -> None:
        """Display `table`, or clear the view if it is None."""
        model, header = self._result_model, self.horizontalHeader()
        self._column_widths = []  # Resetting the model can resize the view, which would apply the old table's widths.
        model.show_table(table or _EMPTY_TABLE, shorten_names=not self._fit_height)
        model.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        measure_width = self.fontMetrics().horizontalAdvance
        sort_arrow_width = 0 if self._fit_height else SPACING_LARGE
        self._column_widths = [
            max(
                [
                    measure_width(title) + sort_arrow_width,
                    *map(measure_width, sorted(texts, key=len)[-_MEASURED_TEXT_COUNT:]),
                ]
            )
            + SPACING_LARGE
            for title, texts in zip(model.headers, model.texts, strict=True)
        ]
        self._fit_columns()

    def _fit_columns(self) -> None:
        """Distribute extra width evenly. If width is short, shrink only text columns, never numeric ones."""
        widths = list(self._column_widths)
        extra_width = self.viewport().width() - sum(widths)
        shrinkable_widths = {
            column_index: width - _MIN_TEXT_COLUMN_WIDTH
            for column_index, width in enumerate(widths)
            if self._result_model.alignments[column_index] == ALIGN_LEFT and width > _MIN_TEXT_COLUMN_WIDTH
        }
        if (self._fit_height or self.elides_text) and 0 < -extra_width <= sum(shrinkable_widths.values()):
            for column_index, shrinkable_width in shrinkable_widths.items():
                widths[column_index] += extra_width * shrinkable_width // sum(shrinkable_widths.values())
            extra_width = 0
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width + max(extra_width, 0) // len(widths))
        if self._fit_height:
            scroll_bar_height = self.horizontalScrollBar().sizeHint().height() if extra_width < 0 else 0
            self.setFixedHeight(self.compute_height(len(self.table.rows)) + scroll_bar_height)

    @override
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def copy(self) -> None:
        """Copy the entire table to the clipboard in display order, once results are current."""
        if wait_until_current(self):
            copy_table(replace(self.table, rows=[self.table.rows[row] for row in self._result_model.row_order]))
