"""List widget with buttons for reordering its rows."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QToolButton

from core.common.messages import sanitize_text, tr
from gui.widgets.layout import build_tool_button


def move_items[T](items: Sequence[T], selected_rows: Sequence[int], step: int) -> tuple[T, ...]:
    """Return `items` with those at `selected_rows` moved by `step` (-1 or 1)."""
    reordered_items = list(items)
    for row_index in sorted(selected_rows, reverse=step > 0):
        reordered_items[row_index], reordered_items[row_index + step] = (
            reordered_items[row_index + step],
            reordered_items[row_index],
        )
    return tuple(reordered_items)


class OrderedList(QListWidget):
    """List widget whose move buttons call `on_reorder` with the selected rows and the step."""

    def __init__(self, name: str, on_reorder: Callable[[list[int], int], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._on_reorder = on_reorder
        self.up_button: QToolButton = build_tool_button(
            "up", tr("Move up"), lambda: self._move_selection(-1), with_text=False
        )
        self.down_button: QToolButton = build_tool_button(
            "down", tr("Move down"), lambda: self._move_selection(1), with_text=False
        )

    @property
    def selected_rows(self) -> list[int]:
        """Indices of the selected rows, in ascending order."""
        return sorted(index.row() for index in self.selectedIndexes())

    def show_texts(self, texts: Sequence[str]) -> None:
        """Display `texts`, reusing existing items to preserve the selection and scroll position."""
        while self.count() > len(texts):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(texts) - self.count()))
        for row_index, text in enumerate(texts):
            self.item(row_index).setText(sanitize_text(text))

    def _move_selection(self, step: int) -> None:
        selected_rows = self.selected_rows
        if selected_rows and all(0 <= row_index + step < self.count() for row_index in selected_rows):
            self._on_reorder(selected_rows, step)
            self.setCurrentRow(selected_rows[0] + step)
            for row_index in range(self.count()):
                self.item(row_index).setSelected(row_index - step in selected_rows)
