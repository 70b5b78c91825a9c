"""The open project and its undo stack. All edits go through `Document.apply_edit`."""

from collections.abc import Callable
from pathlib import Path
from typing import override

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from core.common.cache import clear_cache
from core.common.messages import InputError
from core.project.project import PartName, Project, get_part, remap_figure_curves, replace_part

UNDO_LIMIT = 2_000


class _EditCommand(QUndoCommand):
    """Undo command that switches between two project snapshots."""

    def __init__(self, document: Document, label: str, new_project: Project, merge_key: object) -> None:
        super().__init__(label)
        self._document, self._old_project, self.new_project, self.merge_key = (
            document,
            document.project,
            new_project,
            merge_key,
        )

    @override
    def id(self) -> int:
        return -1 if self.merge_key is None else 1

    @override
    def mergeWith(self, other: QUndoCommand) -> bool:
        if not (isinstance(other, _EditCommand) and other.merge_key is self.merge_key):
            return False
        self.new_project = other.new_project
        return True

    @override
    def redo(self) -> None:
        self._document.set_project(self.new_project)

    @override
    def undo(self) -> None:
        self._document.set_project(self._old_project)


class Document(QObject):
    """Hold the open project, its file path and its undo stack."""

    changed = Signal()
    replaced = Signal()
    """Emitted when a different project is opened."""

    def __init__(self, project: Project, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.project = project
        self.saved_project: Project | None = project
        self.path: Path | None = None
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(UNDO_LIMIT)

    @property
    def is_modified(self) -> bool:
        """Whether the project differs from the last saved state."""
        return self.project is not self.saved_project and self.project != self.saved_project

    def apply_edit(self, label: str, project: Project, merge_key: object = None) -> None:
        """Push an undoable edit that replaces the project with `project`.

        Consecutive edits with the same `merge_key`, such as one slider drag, merge into one undo step.
        """
        if project != self.project:
            self.undo_stack.push(_EditCommand(self, label, remap_figure_curves(self.project, project), merge_key))

    def set_project(self, project: Project) -> None:
        """Set the current project and emit `changed`, without recording an undo step."""
        self.project = project
        self.changed.emit()

    def reset_project(self, project: Project, path: Path | None, is_saved: bool = True) -> None:
        """Replace the project and its `path`, and clear the undo stack and the cache of derived results."""
        self.undo_stack.clear()
        self.project, self.path, self.saved_project = project, path, project if is_saved else None
        clear_cache()
        self.replaced.emit()
        self.changed.emit()

    def mark_saved(self, project: Project, path: Path) -> None:
        """Record that `project` has been saved to `path`."""
        self.saved_project, self.path = project, path
        self.changed.emit()


class ProjectPart[T](QObject):
    """Observable view of the project field that one analysis tab edits."""

    changed = Signal()
    error_reported = Signal(str)

    def __init__(self, document: Document, name: PartName, parent: QObject) -> None:
        super().__init__(parent)
        self.document, self._name = document, name
        self.value: T = get_part(document.project, name)
        document.changed.connect(self.refresh_value)

    def refresh_value(self) -> None:
        """Read the part from the document, and emit `changed` if it is another object."""
        value = get_part(self.document.project, self._name)
        if value is not self.value:
            self.value = value
            self.changed.emit()

    def apply_edit(self, label: str, transform: Callable[[T], T], merge_key: object = None) -> bool:
        """Apply `transform` to the value as an undoable edit, and return whether it succeeded.

        Emits `error_reported` with the message of an InputError, or with an empty string on success.
        """
        try:
            value = transform(self.value)
        except InputError as error:
            self.error_reported.emit(str(error))
            return False
        self.error_reported.emit("")
        self.document.apply_edit(label, replace_part(self.document.project, self._name, value), merge_key)
        return True
