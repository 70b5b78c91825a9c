"""Panel for reading one record and grading it by keyboard, with a note and an exclusion reason."""

from collections.abc import Callable
from functools import partial
from typing import Unpack, override

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from core.common import limits
from core.common.messages import format_excerpt, tr
from core.common.synonyms import fold_text
from core.project.retrieval import editing
from core.reporting.retrieval.full_texts import list_offered_reasons
from core.reporting.retrieval.search_log import format_record_sources
from core.retrieval.judgement_log import UNJUDGED, Judgement, Origin
from core.retrieval.retrieval_project import RetrievalProject
from gui.retrieval.reading_pane import Highlighter, ReadingPane
from gui.retrieval.reason_menu import populate_reason_menu
from gui.state.document import ProjectPart
from gui.widgets.controls import TextField
from gui.widgets.layout import (
    build_button,
    build_column,
    build_row,
    build_tool_button,
    escape_mnemonics,
    set_name_and_tooltip,
)

_TOTAL_GRADE_NAME_LENGTH = 44  # characters, divided among the grade buttons


def _get_letter_shortcuts(grade_count: int) -> dict[int, str]:
    """Map grades to E, I and M (exclude, include, maybe), as in other tools.

    Unlike the digit shortcuts, these do not change when a grade is added.
    """
    return {0: "E", grade_count - 1: "I"} | ({1: "M"} if grade_count == 3 else {})


class _AnnotationField(TextField):
    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Pass Esc to the panel, which returns focus to the record and retains the text."""
        if event.key() == Qt.Key.Key_Escape:
            event.ignore()
        else:
            super().keyPressEvent(event)


class JudgingPanel(QWidget):
    """Display one record with grading controls. The parent page selects the record and handles navigation."""

    record_judged = Signal(int)
    previous_requested = Signal()
    next_requested = Signal()

    def __init__(self, project_part: ProjectPart[RetrievalProject], next_text: str, next_tooltip: str) -> None:
        super().__init__()
        self._part = project_part
        self.record_index: int | None = None
        self._origin: Origin = "picked"
        self.reading_pane = ReadingPane()
        self.setFocusProxy(self.reading_pane)
        self.grade_buttons = [
            build_button(str(grade), partial(self.judge_record, grade)) for grade in range(limits.MAX_GRADES)
        ]
        for grade_button in self.grade_buttons:
            grade_button.setCheckable(True)
            grade_button.setMinimumWidth(grade_button.fontMetrics().height())
        self.back_button = build_tool_button(
            "undo", tr("Back"), self._request_previous, tr("The record before (← or Backspace).")
        )
        self.next_button = build_tool_button("next", next_text, self._request_next, next_tooltip)
        self.note = _AnnotationField(
            tr("Note"), tr("A note on this record (N)."), lambda: self._annotate_record(note=self.note.text().strip())
        )
        self.reason = _AnnotationField(
            tr("Reason for exclusion"),
            tr("Enter excludes the record. The PRISMA diagram counts the reasons."),
            lambda: self._annotate_record(reason=self.reason.text().strip()),
        )
        for field in (self.note, self.reason):
            field.setPlaceholderText(field.accessibleName())
        self.note.returnPressed.connect(self.reading_pane.setFocus)
        self.reason.returnPressed.connect(lambda: self._exclude_record(self.reason.text()))
        self.reason_menu = QMenu(self)
        self.reason_menu.aboutToShow.connect(self._populate_reason_menu)
        self.reason_button = QPushButton(tr("Exclude with reason"))
        set_name_and_tooltip(
            self.reason_button, tr("Exclude with reason"), tr("Exclude the record with a reason (R, then its number).")
        )
        self.reason_button.setMenu(self.reason_menu)
        button_row = build_row(
            self.back_button, *((grade_button, 1) for grade_button in self.grade_buttons), self.next_button
        )
        self.setLayout(
            build_column(
                (self.reading_pane, 1), button_row, build_row(self.reason_button, (self.reason, 2), (self.note, 3))
            )
        )

    def _get_grade_names(self) -> list[str]:
        """Return the name of each grade. A subclass overrides this and the next four methods to edit another log."""
        return [grade.name for grade in self._part.value.grades]

    def _get_judgement(self, record_index: int) -> Judgement | None:
        return self._part.value.collection.get_judgement(record_index)

    def _list_reasons(self) -> list[str]:
        """List the reasons in order of first use, so that their digit shortcuts are stable."""
        return list_offered_reasons(self._part.value, "screening")

    def _log_grade(self, record_index: int, grade: int, reason: str = "") -> None:
        label = tr("Clear a judgement") if grade == UNJUDGED else tr("Judge")
        origin: Origin = "picked" if grade == UNJUDGED else self._origin
        self._part.apply_edit(
            label, lambda retrieval: editing.judge_record(retrieval, record_index, grade, origin, reason)
        )

    def _log_annotation(self, record_index: int, **texts: Unpack[editing.AnnotationChanges]) -> bool:
        return self._part.apply_edit(
            tr("Note"), lambda retrieval: editing.annotate_record(retrieval, record_index, **texts)
        )

    def show_record(self, record_index: int, origin: Origin, highlighter: Highlighter) -> None:
        """Display record `record_index` with `highlighter`. Its judgement is logged with `origin`."""
        self.record_index, self._origin = record_index, origin
        collection = self._part.value.collection
        record = collection.records[record_index]
        self.reading_pane.show_record(record, highlighter, format_record_sources(collection, record))
        self.update_controls(force=True)

    def show_message(self, text: str) -> None:
        """Display `text` instead of a record, and disable grading."""
        self.record_index = None
        self.reading_pane.show_message(text)
        self.update_controls(force=True)

    def update_controls(self, force: bool = False) -> None:
        """Update the buttons and fields from the record's current judgement."""
        grade_names = self._get_grade_names()
        judgement = None if self.record_index is None else self._get_judgement(self.record_index)
        letter_shortcuts = _get_letter_shortcuts(len(grade_names))
        for grade, grade_button in enumerate(self.grade_buttons):
            grade_button.setVisible(grade < len(grade_names))
            if grade < len(grade_names):
                name, is_assigned = grade_names[grade], judgement is not None and judgement.grade == grade
                short_name = escape_mnemonics(format_excerpt(name, _TOTAL_GRADE_NAME_LENGTH // len(grade_names)))
                grade_button.setText(
                    f"{'✓' if is_assigned else grade}  {short_name}"
                    + (f" ({letter_shortcuts[grade]})" if grade in letter_shortcuts else "")
                )
                grade_button.setChecked(is_assigned)
                set_name_and_tooltip(
                    grade_button,
                    name,
                    tr("Press {key} for “{name}”. Delete clears the judgement.", key=grade, name=name),
                )
        for control in (*self.grade_buttons, self.next_button, self.note, self.reason, self.reason_button):
            control.setEnabled(self.record_index is not None)
        self.note.show_value(judgement.note if judgement else "", force)
        self.reason.show_value(judgement.reason if judgement else "", force)

    def commit_annotations(self) -> None:
        """Commit the note and the reason. Call before the displayed record changes."""
        self.note.commit_edit()
        self.reason.commit_edit()

    def judge_record(self, grade: int) -> None:
        """Assign `grade` to the displayed record and emit `record_judged`."""
        record_index = self.record_index
        if record_index is not None and grade < len(self._get_grade_names()):
            self.commit_annotations()
            self._log_grade(record_index, grade)
            self.reading_pane.setFocus()
            self.record_judged.emit(record_index)

    def _exclude_record(self, reason: str) -> None:
        record_index = self.record_index
        if record_index is not None and reason.strip():
            self.reason.setModified(False)
            self.commit_annotations()
            self._log_grade(record_index, 0, reason.strip())
            self.record_judged.emit(record_index)
        self.reading_pane.setFocus()

    def _clear_judgement(self) -> None:
        record_index = self.record_index
        if record_index is not None and (entry := self._get_judgement(record_index)) and entry.grade != UNJUDGED:
            self._log_grade(record_index, UNJUDGED)

    def _annotate_record(self, **texts: Unpack[editing.AnnotationChanges]) -> bool:
        return self.record_index is None or self._log_annotation(self.record_index, **texts)

    def _populate_reason_menu(self) -> None:
        reasons = list(dict.fromkeys(self._list_reasons()))
        populate_reason_menu(self.reason_menu, reasons, self._exclude_record, self.reason.setFocus)

    def _request_previous(self) -> None:
        self.commit_annotations()
        self.previous_requested.emit()
        self.reading_pane.setFocus()

    def _request_next(self) -> None:
        self.commit_annotations()
        self.next_requested.emit()
        self.reading_pane.setFocus()

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.reading_pane.setFocus()
        elif not self.handle_shortcut(event):
            super().keyPressEvent(event)

    def handle_shortcut(self, event: QKeyEvent) -> bool:
        """Run the judging action bound to `event`, and return whether it was handled."""
        grade_count = len(self._get_grade_names())
        grade_by_shortcut = {str(grade): grade for grade in range(grade_count)}
        grade_by_shortcut |= {letter.lower(): grade for grade, letter in _get_letter_shortcuts(grade_count).items()}
        grade_actions = {text: partial(self.judge_record, grade) for text, grade in grade_by_shortcut.items()}
        actions: dict[str, Callable[[], object]] = {
            "s": self._request_next,
            "o": self.reading_pane.open_first_link,
            "n": self.note.setFocus,
            "r": self.reason_button.click,
            **grade_actions,
        }
        key_actions = {
            Qt.Key.Key_Left: self._request_previous,
            Qt.Key.Key_Backspace: self._request_previous,
            Qt.Key.Key_Right: self._request_next,
            Qt.Key.Key_Delete: self._clear_judgement,
        }
        action = key_actions.get(Qt.Key(event.key())) or actions.get(fold_text(event.text()))
        has_modifier = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        if action is None or has_modifier or self.note.hasFocus() or self.reason.hasFocus():
            return False
        if not event.isAutoRepeat():  # a held key must not judge records unseen
            action()
        return True
