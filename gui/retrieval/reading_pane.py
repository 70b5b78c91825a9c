"""Read-only view of one record with highlighted words."""

from collections.abc import Callable, Iterable
from typing import override

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QFont, QKeyEvent, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from core.common.messages import format_excerpt, tr
from core.retrieval.records import Record
from gui.dialogs import prompts
from gui.retrieval import link_opener
from gui.widgets import appearance
from gui.widgets.layout import SPACING_LARGE

Highlighter = Callable[[str], Iterable[tuple[int, int, bool]]]
"""Maps a text to (start, end, is_positive) spans, where `is_positive` marks evidence for relevance."""

_MAX_FIELD_LENGTH = 20_000
_MAX_AUTHOR_COUNT = 4
_TITLE_SCALE, BODY_SCALE = 1.45, 1.2  # relative to the window font; enlarged for prolonged reading
_LINE_HEIGHT_PERCENT = 125
_MAX_LINE_LENGTH = 120  # characters of the window font; longer lines are hard to read


def _build_highlight_format(char_format: QTextCharFormat, is_positive: bool) -> QTextCharFormat:
    highlight_format = QTextCharFormat(char_format)
    highlight_format.setBackground(appearance.get_tint("match" if is_positive else "mistake"))
    if not is_positive:  # do not rely on colour alone
        highlight_format.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
    return highlight_format


class ReadingPane(QTextBrowser):
    """Display a record's title, citation, abstract, keywords and sources, with links to its DOI and PMID."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setTabChangesFocus(True)
        self._record = Record()
        self.anchorClicked.connect(self._on_anchor_clicked)
        self.setAcceptDrops(False)
        self.setLineWrapMode(QTextEdit.LineWrapMode.FixedPixelWidth)
        self.setAccessibleName(tr("Record"))
        self.document().setDocumentMargin(2 * SPACING_LARGE)

    @override
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.setLineWrapColumnOrWidth(
            min(self.viewport().width(), _MAX_LINE_LENGTH * self.fontMetrics().averageCharWidth())
        )

    def show_message(self, text: str) -> None:
        """Display `text` instead of a record."""
        self._record = Record()
        self.clear()
        self.textCursor().insertText(text, self._build_char_format(BODY_SCALE, muted=True))

    def show_record(self, record: Record, highlighter: Highlighter, sources_text: str = "") -> None:
        """Display `record`, highlighting the spans that `highlighter` returns. `sources_text` names its searches."""
        self._record, link_names = record, link_opener.list_record_links(record)
        authors = "; ".join(record.authors[:_MAX_AUTHOR_COUNT])
        if len(record.authors) > _MAX_AUTHOR_COUNT:
            authors += " …"
        citation = " · ".join(
            filter(None, [authors, record.journal, record.year, "" if "doi" in link_names else record.doi])
        )
        keywords = "; ".join([*record.keywords, *(heading.name for heading in record.headings)])
        title_format, body_format, secondary_format = (
            self._build_char_format(_TITLE_SCALE),
            self._build_char_format(BODY_SCALE),
            self._build_char_format(1, muted=True),
        )
        title_format.setFontWeight(QFont.Weight.DemiBold)
        paragraphs = [(record.title, title_format, True), (citation, secondary_format, False)]
        paragraphs += [
            (record.abstract, body_format, True) if record.abstract else (tr("No abstract."), secondary_format, False)
        ]
        paragraphs.append((keywords, secondary_format, True))
        paragraphs.append(
            (tr("Found by: {sources}", sources=sources_text) if sources_text else "", secondary_format, False)
        )
        paragraphs = [
            (text[:_MAX_FIELD_LENGTH], char_format, is_highlightable)
            for text, char_format, is_highlightable in paragraphs
            if text
        ]
        # Highlight all fields in one call, so that their words are ranked together.
        spans = sorted(
            highlighter(
                "\n".join(text if is_highlightable else " " * len(text) for text, _, is_highlightable in paragraphs)
            )
        )
        self.clear()
        cursor, offset = self.textCursor(), 0
        block_format = cursor.blockFormat()
        block_format.setLineHeight(_LINE_HEIGHT_PERCENT, block_format.LineHeightTypes.ProportionalHeight.value)
        block_format.setBottomMargin(SPACING_LARGE)
        cursor.beginEditBlock()
        cursor.setBlockFormat(block_format)
        link_paragraph_index = max(bool(record.title) + bool(citation) - 1, 0)
        for paragraph_index, (text, char_format, _) in enumerate(paragraphs):
            written_length = 0
            if offset:
                cursor.insertBlock()
            for start, end, is_positive in spans:
                if written_length <= start - offset < len(text):
                    cursor.insertText(text[written_length : start - offset], char_format)
                    cursor.insertText(
                        text[start - offset : end - offset], _build_highlight_format(char_format, is_positive)
                    )
                    written_length = end - offset
            cursor.insertText(text[written_length:], char_format)
            offset += len(text) + 1
            if paragraph_index == link_paragraph_index:
                self._insert_links(cursor, link_names)
        cursor.endEditBlock()
        self.moveCursor(cursor.MoveOperation.Start)

    def _insert_links(self, cursor: QTextCursor, link_names: list[str]) -> None:
        """Insert a line of links. Each anchor holds only the identifier's name, never a URL from the record."""
        for index, name in enumerate(link_names):
            plain_format, link_format = self._build_char_format(1), self._build_char_format(1)
            link_format.setAnchor(True)
            link_format.setAnchorHref(name)
            link_format.setFontUnderline(True)
            link_format.setForeground(self.palette().link())
            link_format.setToolTip(tr("Open it in your browser (O)."))
            cursor.insertText("    " if index else "\N{LINE SEPARATOR}", plain_format)
            cursor.insertText(f"{name.upper()} {format_excerpt(getattr(self._record, name), 100)}", link_format)

    def _on_anchor_clicked(self, url: QUrl) -> None:
        with prompts.report_input_errors(self):
            link_opener.open_record_link(self._record, url.toString())

    def open_first_link(self) -> None:
        """Open the record's DOI, or else its PubMed page, if it has either."""
        for name in link_opener.list_record_links(self._record)[:1]:
            self._on_anchor_clicked(QUrl(name))

    def _build_char_format(self, scale: float, muted: bool = False) -> QTextCharFormat:
        char_format = QTextCharFormat()
        char_format.setFontPointSize(self.font().pointSizeF() * scale)
        if muted:
            char_format.setForeground(appearance.get_muted_colour())
        return char_format

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):  # these keys navigate between records
            event.ignore()
        else:
            super().keyPressEvent(event)
