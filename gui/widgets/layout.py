"""Factory functions for common widgets and layouts."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSplitter,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gui.widgets.icons import IconName, build_icon

# Spacing in points: within a group of controls, between controls, and around a dialog.
SPACING_SMALL, SPACING_MEDIUM, SPACING_LARGE = 3, 6, 12
ICON_SIZE = 16

LayoutItem = QWidget | QLayout | None
"""None denotes a stretchable spacer."""


def _populate_layout[BoxLayout: QBoxLayout](
    layout: BoxLayout, items: tuple[LayoutItem | tuple[LayoutItem, int], ...], margin: int
) -> BoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(SPACING_MEDIUM)
    for entry in items:
        item, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def build_row(*items: LayoutItem | tuple[LayoutItem, int], margin: int = 0) -> QHBoxLayout:
    """Build a horizontal layout from `items`, each a layout item or an (item, stretch) pair."""
    return _populate_layout(QHBoxLayout(), items, margin)


def build_column(*items: LayoutItem | tuple[LayoutItem, int], margin: int = 0) -> QVBoxLayout:
    """Build a vertical layout from `items`, each a layout item or an (item, stretch) pair."""
    return _populate_layout(QVBoxLayout(), items, margin)


def wrap_layout(layout: QLayout) -> QWidget:
    """Return a container widget that has `layout`."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def build_form(*rows: tuple[str, QWidget]) -> QFormLayout:
    """Build a form layout from (label, field) pairs."""
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(SPACING_MEDIUM)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for label, field in rows:
        layout.addRow(label, field)
        field.setAccessibleName(field.accessibleName() or label)
    return layout


def build_labelled_form(*fields: QWidget) -> QFormLayout:
    """Build a form layout that labels each field with its accessible name."""
    return build_form(*((field.accessibleName(), field) for field in fields))


def build_splitter(name: str, orientation: Qt.Orientation, *panes: tuple[QWidget, int, int]) -> QSplitter:
    """Build a splitter from (widget, initial size, stretch) `panes`. Its state is saved under `name`."""
    widget = QSplitter(orientation, childrenCollapsible=False, handleWidth=SPACING_MEDIUM)
    widget.setObjectName(name)
    for index, (pane, _, stretch) in enumerate(panes):
        widget.addWidget(pane)
        widget.setStretchFactor(index, stretch)
    widget.setSizes([size for _, size, _ in panes])
    return widget


def build_scroll_area(layout: QLayout) -> QScrollArea:
    """Wrap `layout` in a vertical scroll area that is never narrower than its contents."""
    scroll_area = QScrollArea(widgetResizable=True)
    scroll_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    scroll_area.setFrameShape(QFrame.Shape.NoFrame)
    scroll_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    scroll_area.setWidget(wrap_layout(layout))
    scroll_area.setMinimumWidth(layout.minimumSize().width() + 16)
    return scroll_area


def build_label(text: str = "", word_wrap: bool = False, is_muted: bool = False) -> QLabel:
    """Build a label that never interprets `text` as HTML."""
    label = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=word_wrap)
    label.setText(text)
    if is_muted:
        label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return label


def build_text_pane(name: str) -> QPlainTextEdit:
    """Build a read-only, scrollable plain-text view with the accessible name `name`."""
    pane = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    pane.setAccessibleName(name)
    return pane


def build_heading(text: str) -> QLabel:
    """Build a bold plain-text label."""
    label = build_label(text)
    font = label.font()
    font.setBold(True)
    label.setFont(font)
    return label


def format_tooltip(text: str) -> str:
    """Escape `text` as an HTML paragraph, because Qt word-wraps only rich-text tooltips."""
    return f"<p style='white-space:pre-wrap'>{escape(text)}</p>" if text else ""


def escape_mnemonics(text: str) -> str:
    """Escape ampersands in `text`, which Qt treats as mnemonic markers in menus and buttons."""
    return text.replace("&", "&&")


def set_name_and_tooltip(widget: QWidget, name: str, tooltip: str = "") -> None:
    """Set the accessible name and the tooltip of `widget`."""
    widget.setAccessibleName(name)
    widget.setToolTip(format_tooltip(tooltip))


def build_button(text: str, callback: Callable[[], object], tooltip: str = "") -> QPushButton:
    """Build a push button that calls `callback` when clicked."""
    widget = QPushButton(text, autoDefault=False)
    set_name_and_tooltip(widget, text, tooltip)
    widget.clicked.connect(lambda: callback())
    return widget


def build_tool_button(
    icon_name: IconName, text: str, callback: Callable[[], object], tooltip: str = "", with_text: bool = True
) -> QToolButton:
    """Build a flat icon button that calls `callback`. Use `with_text=False` only for arrow icons."""
    widget = QToolButton()
    widget.setIcon(build_icon(icon_name))
    widget.setIconSize(QSize(ICON_SIZE, ICON_SIZE))
    widget.setText(text)
    if with_text:
        widget.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    set_name_and_tooltip(widget, text, tooltip or ("" if with_text else text))
    widget.clicked.connect(lambda: callback())
    return widget


def build_button_box(dialog: QDialog, text: str) -> QDialogButtonBox:
    """Build a button box with one button, labelled `text`, that rejects `dialog`."""
    buttons = QDialogButtonBox()
    buttons.addButton(text, QDialogButtonBox.ButtonRole.RejectRole)
    buttons.rejected.connect(dialog.reject)
    return buttons


class CollapsibleSection(QWidget):
    """Container whose content is collapsed until its title is clicked."""

    def __init__(self, title: str, content: QLayout) -> None:
        super().__init__()
        self._content = wrap_layout(content)
        self._content.hide()
        self.toggle_button = QToolButton(autoRaise=True, arrowType=Qt.ArrowType.RightArrow)
        self.toggle_button.setText(title)
        self.toggle_button.setCheckable(True)
        self.toggle_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggle_button.setAccessibleName(title)
        self.toggle_button.toggled.connect(self._set_expanded)
        self.setLayout(build_column(self.toggle_button, self._content))

    def _set_expanded(self, is_expanded: bool) -> None:
        self._content.setVisible(is_expanded)
        self.toggle_button.setArrowType(Qt.ArrowType.DownArrow if is_expanded else Qt.ArrowType.RightArrow)
