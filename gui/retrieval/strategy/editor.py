"""Text editor for a search strategy, with each line's hit counts in the margin."""

from collections.abc import Sequence
from typing import Any, override

from PySide6.QtCore import QEvent, QRect, Qt, QTimer, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QToolTip, QWidget

from core.common.messages import tr
from core.reporting.retrieval.line_notes import describe_line_notes
from core.retrieval.strategy.evaluation import LineResult
from gui.widgets import appearance
from gui.widgets.layout import SPACING_LARGE, SPACING_MEDIUM, format_tooltip
from gui.widgets.pending_edits import Editor

_DEBOUNCE_MS = 50  # imperceptible, but longer than the key repeat interval
_ALIGN_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def format_line_messages(line_result: LineResult) -> str:
    """Join the error message and the notes of `line_result`."""
    return " ".join([line_result.error, *describe_line_notes(line_result)]).strip()


class _Margin(QWidget):
    """Widget stacked below the editor's viewport and visible in the viewport margins."""

    def __init__(self, editor: StrategyEditor) -> None:
        super().__init__(editor)
        self.lower()

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        editor = self.parent()
        assert isinstance(editor, StrategyEditor)
        painter = QPainter(self)
        editor.paint_margins(painter)
        painter.end()

    @override
    def event(self, event: QEvent) -> bool:
        editor = self.parent()
        if isinstance(event, QHelpEvent) and isinstance(editor, StrategyEditor):
            viewport_position = editor.viewport().mapFromGlobal(event.globalPos())
            line_result = editor.find_line_result(editor.cursorForPosition(viewport_position).blockNumber())
            header_tooltip = tr(
                "Hits: the records that the line finds. Relevant: those of them that were judged relevant."
            )
            QToolTip.showText(
                event.globalPos(),
                format_tooltip(
                    header_tooltip
                    if viewport_position.y() < 0
                    else format_line_messages(line_result)
                    if line_result
                    else ""
                ),
            )
            return True
        return super().event(event)


class StrategyEditor(QPlainTextEdit, Editor):
    """Plain-text strategy editor that paints line numbers, hit counts and warnings in its margins."""

    edited = Signal(str)

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName(tr("Strategy"))
        self.setPlaceholderText(
            tr("Paste a strategy from PubMed, Ovid, Scopus or Web of Science, or type one, a search to a line:")
            + '\n\n1. remind* OR alert*\n2. (physician* adj3 prescri*) OR "decision support"\n3. 1 AND 2'
        )
        self.results: Sequence[LineResult] = ()
        self.is_stale = False
        self._committed_text, self._evaluated_row_count = "", 0
        self._margin = _Margin(self)
        self._debounce_timer = QTimer(self, singleShot=True, interval=_DEBOUNCE_MS)
        self._debounce_timer.timeout.connect(self.commit_edit)
        self.textChanged.connect(self._debounce_timer.start)
        self.updateRequest.connect(lambda *_: self._margin.update())
        self._fit_margins()

    @override
    def event(self, event: QEvent) -> bool:
        """Pass Undo and Redo shortcuts to the project's undo stack."""
        keys = QKeySequence.StandardKey
        is_shortcut_override = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if is_shortcut_override and (event.matches(keys.Undo) or event.matches(keys.Redo)):  # type: ignore[attr-defined]
            self.commit_edit()
            return False
        return super().event(event)

    @override
    def commit_edit(self) -> None:
        self._debounce_timer.stop()
        if self.toPlainText() != self._committed_text:
            self._committed_text = self.toPlainText()
            self.edited.emit(self._committed_text)

    def show_text(self, text: str) -> None:
        """Display `text`, preserving the cursor and scroll positions."""
        if text != self._committed_text:
            self._committed_text, scroll_position, cursor_position = (
                text,
                self.verticalScrollBar().value(),
                self.textCursor().position(),
            )
            self.setPlainText(text)
            self._committed_text = self.toPlainText()  # Qt normalises some characters, which is not a user edit
            cursor = self.textCursor()
            cursor.setPosition(min(cursor_position, self.document().characterCount() - 1))
            self.setTextCursor(cursor)
            self.verticalScrollBar().setValue(scroll_position)

    def show_results(self, results: Sequence[LineResult]) -> None:
        """Show the hit counts of `results` and highlight the lines that have errors."""
        self.results, self._evaluated_row_count = results, self._committed_text.count("\n") + 1
        error_selections = []
        for entry in (line_result.line.source for line_result in results if line_result.error):
            for row in range(entry.row, min(entry.last_row + 1, self.blockCount())):
                selection: Any = QTextEdit.ExtraSelection()
                selection.cursor = QTextCursor(self.document().findBlockByNumber(row))
                selection.cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
                selection.format.setBackground(appearance.get_tint("mistake"))
                selection.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
                error_selections.append(selection)
        self.setExtraSelections(error_selections)
        self._fit_margins()

    def mark_stale(self, is_stale: bool) -> None:
        """Hide the hit counts while `is_stale` is true."""
        self.is_stale = is_stale
        self._margin.update()

    def find_line_result(self, row: int) -> LineResult | None:
        """Return the result of the strategy line that spans text row `row`, or None."""
        return next(
            (
                line_result
                for line_result in self.results
                if line_result.line.source.row <= row <= line_result.line.source.last_row
            ),
            None,
        )

    def move_to_line(self, line_number: int) -> None:
        """Move the cursor to strategy line `line_number` and focus the editor."""
        for entry in (
            line_result.line.source for line_result in self.results if line_result.line.number == line_number
        ):
            self.setTextCursor(QTextCursor(self.document().findBlockByNumber(min(entry.row, self.blockCount() - 1))))
            self.setFocus()

    def _compute_column_widths(self) -> list[int]:
        """Return the widths of the hits, relevant hits and warning columns."""
        measure_width = self.fontMetrics().horizontalAdvance
        return [
            max(measure_width(tr("Hits")), measure_width("000,000")) + SPACING_MEDIUM,
            measure_width(tr("Relevant")) + SPACING_LARGE,
            measure_width("⚠") + SPACING_LARGE,
        ]

    def _fit_margins(self) -> None:
        line_number_width = self.fontMetrics().horizontalAdvance("000") + SPACING_MEDIUM
        has_unlabelled_lines = any(not line_result.line.source.has_label for line_result in self.results)
        self.setViewportMargins(
            line_number_width * has_unlabelled_lines,
            self.fontMetrics().height() + SPACING_MEDIUM,
            sum(self._compute_column_widths()),
            0,
        )
        self._margin.setGeometry(self.contentsRect())
        self._margin.update()

    @override
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._margin.setGeometry(self.contentsRect())

    def paint_margins(self, painter: QPainter) -> None:
        """Paint the column headers, line numbers, hit counts and warning signs with `painter`."""
        text_area = self.viewport().geometry().translated(-self._margin.pos())
        line_height, text_colour = self.fontMetrics().height(), self.palette().text().color()
        painter.fillRect(self._margin.rect(), self.palette().alternateBase())

        def draw_cells(top: int, *texts: str) -> None:
            left = text_area.right()
            for text, width in zip(texts, self._compute_column_widths(), strict=False):
                painter.drawText(QRect(left, top, width - SPACING_MEDIUM // 2, line_height), _ALIGN_RIGHT, text)
                left += width

        painter.setPen(appearance.get_muted_colour())
        draw_cells(SPACING_MEDIUM // 2, tr("Hits"), tr("Relevant"))
        painter.setClipRect(0, text_area.top(), self.width(), text_area.height())
        if self.is_stale or self._evaluated_row_count != self.blockCount():
            return
        for line_result in self.results:
            entry = line_result.line.source
            block = self.document().findBlockByNumber(entry.row)
            if block.blockNumber() < self.firstVisibleBlock().blockNumber():
                continue
            top = text_area.top() + round(self.blockBoundingGeometry(block).translated(self.contentOffset()).top())
            if top > text_area.bottom():
                break
            painter.setPen(text_colour)
            counts = (
                "" if count is None else f"{count:,}"
                for count in (line_result.hit_count, line_result.relevant_hit_count)
            )
            draw_cells(top, *counts, "⚠" if line_result.error else "※" if describe_line_notes(line_result) else "")
            if not entry.has_label:
                painter.setPen(appearance.get_muted_colour())
                painter.drawText(
                    QRect(0, top, text_area.left() - SPACING_MEDIUM // 2, line_height), _ALIGN_RIGHT, str(entry.number)
                )
