"""Commit pending edits and wait for results, so that copied output matches the current input."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from core.common.messages import tr
from gui.state.result_controller import ResultController
from gui.state.worker import wait_until_idle


class Editor:
    """Mixin for widgets that can hold text not yet committed to the project."""

    def commit_edit(self) -> None:
        """Commit any pending text to the project."""
        raise NotImplementedError


def commit_edits(root: QWidget) -> None:
    """Commit pending text in the input method and in every cell editor and field under `root`."""
    QGuiApplication.inputMethod().commit()
    for editor in [widget for widget in root.findChildren(QWidget) if isinstance(widget, Editor)]:
        editor.commit_edit()


def wait_until_current(view: QWidget) -> bool:
    """Commit pending edits and wait for the results shown in `view`. Return False if they are still stale.

    Waits on the controller of the nearest ancestor of `view` that has one. A stale view is disabled.
    """
    commit_edits(view.window())
    ancestor: QWidget | None = view
    controller = None
    while ancestor and not controller:
        controller = ancestor.findChild(ResultController, options=Qt.FindChildOption.FindDirectChildrenOnly)
        ancestor = ancestor.parentWidget()
    if controller and controller.is_busy:
        wait_until_idle(view.window(), tr("Updating…"), controller.worker)
    return view.isEnabled() and not (controller and controller.is_busy)
