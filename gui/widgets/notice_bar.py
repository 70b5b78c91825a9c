"""Inline notices, displayed next to the widgets they refer to."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QWidget

from core.common.messages import Notice
from gui.widgets import appearance
from gui.widgets.layout import build_button, build_column, build_label, build_row, wrap_layout

type AnyNotice = Notice[Any]  # the bar only displays a notice, so the target of its fix is irrelevant


class NoticeBar(QWidget):
    """Vertical list of notices with optional fix buttons. Hidden when empty."""

    fix_requested = Signal(object)
    """Emitted with the notice whose button was clicked."""

    def __init__(self, tint: str = "notice") -> None:
        super().__init__()
        self.notices: list[AnyNotice] = []
        self._tint, self._row_layout = tint, build_column()
        self._row_layout.setSpacing(3)
        self.setLayout(self._row_layout)
        self.hide()

    def show_text(self, text: str) -> None:
        """Show `text` as the only notice, or clear the bar if it is empty."""
        self.show_notices([Notice("text", text)] if text else [])

    def show_notices(self, notices: Sequence[AnyNotice]) -> None:
        """Replace the displayed notices with `notices`."""
        if list(notices) == self.notices:
            return
        self.notices = list(notices)
        while (item := self._row_layout.takeAt(0)) and (old_widget := item.widget()):
            old_widget.hide()
            old_widget.deleteLater()
        for notice in notices:
            self._row_layout.addWidget(self._build_notice_row(notice))
        self.setVisible(bool(notices))

    def _build_notice_row(self, notice: AnyNotice) -> QWidget:
        label = build_label(notice.text, word_wrap=True)
        label.setMinimumWidth(80)
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = build_row((label, 1), margin=5)
        if notice.action:
            layout.addWidget(build_button(notice.action, lambda: self.fix_requested.emit(notice)))
        row_widget, palette = wrap_layout(layout), QPalette()
        palette.setColor(QPalette.ColorRole.Window, appearance.get_tint(self._tint))
        row_widget.setPalette(palette)
        row_widget.setAutoFillBackground(True)
        return row_widget
