"""Text fields, combo boxes and check boxes bound to values in the project."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, override

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from core.common.elision import abbreviate_names
from core.common.messages import InputError, tr
from core.common.numbers import format_for_editing, parse_number_or_fraction
from gui.state.document import ProjectPart
from gui.widgets.layout import build_label, build_row, set_name_and_tooltip
from gui.widgets.pending_edits import Editor

_MAX_OPTION_LENGTH = 48


class TextField(QLineEdit, Editor):
    """Line edit that commits when editing ends. Invalid text is retained and highlighted for correction."""

    def __init__(self, name: str, tooltip: str, on_commit: Callable[[], bool]) -> None:
        super().__init__()
        set_name_and_tooltip(self, name, tooltip)
        self.setMinimumWidth(44)
        self.setMaxLength(2**24)
        self._on_commit, self._model_text = on_commit, ""
        self.editingFinished.connect(self.commit_edit)

    @override
    def event(self, event: QEvent) -> bool:
        """Pass Undo and Redo shortcuts to the project's undo stack unless the field has uncommitted text."""
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and self.text() == self._model_text
        ):
            keys = QKeySequence.StandardKey
            if event.matches(keys.Undo) or event.matches(keys.Redo):
                return False
        return super().event(event)

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Revert uncommitted text on Esc, except in a dialog, where Esc closes the dialog."""
        if event.key() == Qt.Key.Key_Escape and not isinstance(self.window(), QDialog):
            self.show_value(self._model_text, force=True)
        else:
            super().keyPressEvent(event)

    @override
    def commit_edit(self) -> None:
        if self.isModified():
            self.setModified(False)
            self.set_invalid(not self._on_commit())

    def show_value(self, text: str, force: bool = False) -> None:
        """Display `text` if it differs from the last model value, or if `force` is true."""
        if text != self._model_text or force:
            self._model_text = text
            self.setText(text)
            self.setCursorPosition(0)
            self.set_invalid(False)

    def set_invalid(self, is_invalid: bool) -> None:
        """Set or clear the highlight for invalid input."""
        if is_invalid != bool(self.property("mistaken")):
            self.setProperty("mistaken", is_invalid)  # the style sheet tints it
            self.style().polish(self)
            self.update()


class OptionComboBox(QComboBox):
    """Combo box whose options map values to display labels."""

    def __init__(self, name: str, tooltip: str = "", options: Mapping[Any, str] | None = None) -> None:
        super().__init__()
        set_name_and_tooltip(self, name, tooltip)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setItemDelegate(QStyledItemDelegate(self))  # the default delegate ignores the style sheet
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._options: dict[Any, str] = {}
        self.set_options(options or {})

    def set_options(self, options: Mapping[Any, str]) -> None:
        """Replace the options with a mapping from value to label, preserving the selection if possible."""
        if list(options.items()) != list(self._options.items()):
            value, self._options = self.value, dict(options)
            self.clear()
            self.addItems(abbreviate_names(list(options.values()), _MAX_OPTION_LENGTH))
            self.select_value(value)

    @property
    def value(self) -> Any:
        """The selected option's value, or None if there is no selection."""
        return list(self._options)[self.currentIndex()] if self.currentIndex() >= 0 else None

    def select_value(self, value: Any) -> None:
        """Select the option `value`, if it exists."""
        if value in self._options:
            self.setCurrentIndex(list(self._options).index(value))

    def fit_to_options(self) -> None:
        """Size the combo box to its longest label."""
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)

    @override
    def paintEvent(self, event: QPaintEvent) -> None:
        """Abbreviate a long label, because Qt would clip its end, often the only part that distinguishes it."""
        painter, option = QStylePainter(self), QStyleOptionComboBox()
        self.initStyleOption(option)
        text_rect = self.style().subControlRect(
            QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        text = self.currentText()
        if (text_width := self.fontMetrics().horizontalAdvance(text)) > text_rect.width():
            max_length = max(len(text) * text_rect.width() // text_width - 2, 3)  # an ellipsis is wider than a letter
            option.currentText = abbreviate_names(list(self._options.values()), max_length)[self.currentIndex()]
        painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
        painter.end()

    @override
    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(600, self.view().sizeHintForColumn(0) + 40))
        super().showPopup()

    @override
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Ignore wheel events without focus, so that scrolling a panel does not change the value."""
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class NumberFields(QWidget):
    """One or two numeric fields committed together, such as a range. A blank field uses its placeholder value."""

    def __init__(
        self, name: str, tooltip: str, field_count: int, on_commit: Callable[[], bool], separator: str
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.fields = [
            TextField(name if field_count == 1 else f"{name} {index + 1}", tooltip, on_commit)
            for index in range(field_count)
        ]
        self.setLayout(
            build_row(self.fields[0], *([build_label(separator), self.fields[1]] if field_count > 1 else []))
        )
        self.setFocusProxy(self.fields[0])
        self._placeholder_values: Sequence[float] = ()

    def set_placeholder_values(self, placeholder_values: Sequence[float]) -> None:
        """Set the values that blank fields display as placeholders and default to."""
        self._placeholder_values = placeholder_values
        for index, field in enumerate(self.fields):
            field.setPlaceholderText(f"{placeholder_values[index]:.5g}" if placeholder_values else "")

    def parse_values(self) -> tuple[float, ...] | None:
        """Parse the fields, or return None if all are blank. Raises InputError for invalid or missing input."""
        texts = [field.text().strip() for field in self.fields]
        if not any(texts):
            return None
        if not (all(texts) or self._placeholder_values):
            raise InputError(tr("Enter both numbers."))
        if {"%", "％"} & set(self.accessibleName()):  # the field is in per cent already
            texts = [text.rstrip("%％") for text in texts]
        return tuple(
            parse_number_or_fraction(text) if text else self._placeholder_values[index]
            for index, text in enumerate(texts)
        )


def require_number(value: float | None) -> float:
    """Return `value`, or raise InputError if it is None."""
    if value is None:
        raise InputError(tr("Enter a number."))
    return value


def require_integer(value: float | None) -> int:
    """Return `value` as an int, or raise InputError if it is None or not an integer."""
    if require_number(value) != int(require_number(value)):
        raise InputError(tr("Enter a whole number."))
    return int(require_number(value))


class ControlBinder[T](QObject):
    """Create controls bound to a project part through a getter and a pure setter, and keep them in sync."""

    def __init__(self, project_part: ProjectPart[T]) -> None:
        super().__init__(project_part)
        self._part = project_part
        self._observers: list[Callable[[T], object]] = []
        project_part.changed.connect(self.notify_observers)

    def add_observer(self, observer: Callable[[T], object]) -> None:
        """Call `observer` with the part's value now and after every change."""
        self._observers.append(observer)
        observer(self._part.value)

    def notify_observers(self) -> None:
        """Call every observer with the part's current value."""
        for observer in self._observers:
            observer(self._part.value)

    def _apply_edit(self, name: str, transform: Callable[[T], T]) -> bool:
        def apply_with_error_prefix(value: T) -> T:
            try:
                return transform(value)
            except InputError as error:
                raise InputError(f"{name}: {error}") from error

        return self._part.apply_edit(name, apply_with_error_prefix)

    def create_combo_box(
        self,
        name: str,
        tooltip: str,
        options: Mapping[Any, str],
        getter: Callable[[T], Any],
        setter: Callable[[T, Any], T],
    ) -> OptionComboBox:
        """Create a combo box of `options` bound through `getter` and `setter`."""
        widget = OptionComboBox(name, tooltip, options)

        def on_activated() -> None:
            self._apply_edit(name, lambda value: setter(value, widget.value))
            widget.select_value(getter(self._part.value))

        widget.activated.connect(on_activated)
        self.add_observer(lambda value: widget.select_value(getter(value)))
        return widget

    def create_check_box(
        self, name: str, tooltip: str, getter: Callable[[T], bool], setter: Callable[[T, bool], T]
    ) -> QCheckBox:
        """Create a check box bound through `getter` and `setter`."""
        widget = QCheckBox(name)
        set_name_and_tooltip(widget, name, tooltip)
        widget.clicked.connect(lambda is_checked: self._apply_edit(name, lambda value: setter(value, is_checked)))
        self.add_observer(lambda value: widget.setChecked(getter(value)))
        return widget

    def create_text_field(
        self, name: str, tooltip: str, getter: Callable[[T], str], setter: Callable[[T, str], T]
    ) -> TextField:
        """Create a text field bound through `getter` and `setter`."""
        field: TextField = TextField(
            name, tooltip, lambda: self._apply_edit(name, lambda value: setter(value, field.text().strip()))
        )
        self.add_observer(lambda value: field.show_value(getter(value)))
        return field

    def create_number_fields(
        self,
        name: str,
        tooltip: str,
        getter: Callable[[T], Sequence[float] | None],
        setter: Callable[[T, Any], T],
        separator: str = "–",
        field_count: int = 2,
    ) -> NumberFields:
        """Create `field_count` numeric fields (1 or 2) bound through `getter` and `setter`."""

        def show_values(value: T, force: bool = False) -> None:
            numbers = getter(value)
            for index, field in enumerate(widget.fields):
                field.show_value(format_for_editing(numbers[index]) if numbers else "", force)

        def commit_values() -> bool:
            if is_accepted := self._apply_edit(name, lambda value: setter(value, widget.parse_values())):
                show_values(self._part.value, force=True)
            return is_accepted

        widget = NumberFields(name, tooltip, field_count, commit_values, separator)
        self.add_observer(show_values)
        return widget

    def create_number_field(
        self, name: str, tooltip: str, getter: Callable[[T], float | None], setter: Callable[[T, float | None], T]
    ) -> NumberFields:
        """Create one numeric field bound through `getter` and `setter`. Blank text maps to None."""

        def get_as_list(value: T) -> list[float] | None:
            number = getter(value)
            return None if number is None else [number]

        return self.create_number_fields(
            name,
            tooltip,
            get_as_list,
            lambda value, numbers: setter(value, numbers[0] if numbers else None),
            field_count=1,
        )
