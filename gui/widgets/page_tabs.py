"""Tab widget for the pages of an analysis tab."""

from typing import override

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QTabWidget, QWidget


class PageTabWidget(QTabWidget):
    """Tab widget that skips redundant layout passes, each of which makes Qt repaint the whole page."""

    def __init__(self) -> None:
        self._layout_key: object = None
        super().__init__(documentMode=True)

    def set_page_visible(self, page: QWidget, is_visible: bool) -> None:
        """Show or hide the tab of `page`."""
        if self.isTabVisible(self.indexOf(page)) != is_visible:
            self.setTabVisible(self.indexOf(page), is_visible)

    @override
    def event(self, event: QEvent) -> bool:
        """Drop layout requests that change no size hint. A label posts one whenever its text changes."""
        if event.type() == QEvent.Type.LayoutRequest:
            layout_key = self.minimumSizeHint(), self.tabBar().sizeHint(), self.tabBar().isHidden()
            if layout_key == self._layout_key:
                return True
            self._layout_key = layout_key
        return super().event(event)
