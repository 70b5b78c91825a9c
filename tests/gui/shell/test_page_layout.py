"""Layout tests of every page, in both languages, at the minimum supported window size."""

import pytest
from PySide6.QtCore import QPoint, QSettings
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QSizePolicy,
    QSlider,
    QTabBar,
    QTabWidget,
    QWidget,
)

from core.common.messages import CommandFix, Notice
from gui.widgets.notice_bar import NoticeBar
from tests.gui.driver import trigger_action, wait_until_idle

EXAMPLES = ("textbook", "study", "library", "screening")
NOTICE = Notice("test", "Something that the reader must know. " * 5, "Repair", CommandFix("resume"))


def iter_tab_pages(window, tabs):
    """Show each visible page of `tabs`, recursing into nested tab widgets, and yield its title."""
    for index in range(tabs.count()):
        if tabs.isTabVisible(index):
            tabs.setCurrentIndex(index)
            wait_until_idle(window)
            yield tabs.tabText(index)
            for nested_tabs in tabs.currentWidget().findChildren(QTabWidget):
                if nested_tabs.isVisible():
                    yield from iter_tab_pages(window, nested_tabs)


def iter_example_pages(window):
    window.resize(1280, 720)
    for example in EXAMPLES:
        trigger_action(window, f"example-{example}")
        yield from (f"{example}: {page}" for page in iter_tab_pages(window, window.current_tab.pages))


def find_visible_widgets(window, widget_types):
    return [
        widget for widget in window.findChildren(QWidget) if isinstance(widget, widget_types) and widget.isVisible()
    ]


def is_clipped(widget):
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.heightForWidth(widget.width()) > widget.height()
    is_shrinkable = widget.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Ignored
    return not is_shrinkable and widget.sizeHint().width() > widget.width()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_no_label_button_or_header_is_clipped(window, language):
    QSettings().setValue("language", language)
    window.rebuild_widgets()
    clipped_texts, page_count = set(), 0
    for page in iter_example_pages(window):
        page_count += 1
        assert (window.width(), window.height()) == (1280, 720), page
        clipped_texts |= {
            widget.text()
            for widget in find_visible_widgets(window, QLabel | QAbstractButton)
            if widget.text() and is_clipped(widget)
        }
        clipped_texts |= {widget.tabText(0) for widget in find_visible_widgets(window, QTabBar) if is_clipped(widget)}
        for header in find_visible_widgets(window, QHeaderView):
            for section in range(header.count() if header.width() > header.height() else 0):
                title = str(header.model().headerData(section, header.orientation()))
                if 0 < header.sectionSize(section) < header.fontMetrics().horizontalAdvance(title):
                    clipped_texts.add(title)
    assert page_count > 25 and not clipped_texts


def test_no_control_moves_when_a_notice_appears(window):
    moved_controls = set()
    for page in iter_example_pages(window):
        controls = find_visible_widgets(window, QAbstractButton | QComboBox | QLineEdit | QSlider | QTabBar)
        for notice_bar in window.current_tab.findChildren(NoticeBar):
            if notice_bar.parentWidget().isVisible() and not notice_bar.notices:
                positions = {control: control.mapTo(window, QPoint()) for control in controls}
                notice_bar.show_notices([NOTICE])
                wait_until_idle(window)
                names = [
                    control.accessibleName() or type(control).__name__
                    for control in controls
                    if control.mapTo(window, QPoint()) != positions[control]
                ]
                moved_controls |= {f"{page}: {name}" for name in names}
                notice_bar.show_notices([])
                wait_until_idle(window)
    assert not moved_controls, "\n".join(sorted(moved_controls))
