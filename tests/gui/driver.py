"""Helpers that drive the main window with user input, shared by tests, benchmarks and screenshots."""

import contextlib
import time
from pathlib import Path
from unittest import mock

import numpy as np
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from core.plotting.description import Line, Points
from core.plotting.layout.shapes import Markers, Stroke
from core.reporting.results import get_display_text
from gui.dialogs import prompts
from gui.shell.window import MainWindow
from gui.state.worker import Worker

Key = Qt.Key


def wait_until(condition, timeout_seconds=120):
    """Process events until `condition()` is true; fail after `timeout_seconds`."""
    deadline = time.monotonic() + timeout_seconds
    while True:
        QApplication.processEvents()
        if condition():
            return
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.0005)


def wait_until_idle(widget):
    """Wait until no Worker under `widget` is busy, then process pending paint and delete events."""
    wait_until(lambda: not any(worker.is_busy for worker in widget.findChildren(Worker)))
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def open_window():
    """Create, show and focus a MainWindow, and return it once it is idle."""
    window = MainWindow()
    window.show()
    focus_widget(window)
    wait_until_idle(window)
    return window


def close_window(window):
    """Close and delete `window` without prompting to save."""
    window.commit_edits()
    window.document.saved_project = window.document.project
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def trigger_action(window, action_name):
    """Trigger the menu action `action_name`, which must be enabled, and wait until `window` is idle."""
    action = window.menus.actions[action_name]
    assert action.isEnabled(), action_name
    action.trigger()
    wait_until_idle(window)


def click_button(button):
    """Click `button`, which must be visible and enabled."""
    assert button.isVisible() and button.isEnabled()
    button.click()


def focus_widget(widget):
    """Activate the window of `widget` and give `widget` the keyboard focus."""
    if not widget.isActiveWindow():  # Without a window manager, focus is not restored after a dialog closes.
        widget.activateWindow()
        QTest.qWaitForWindowActive(widget.window(), 2000)
    widget.setFocus()


def send_input_method_text(widget, text):
    """Send `text` through input method events: first as pre-edit text, then as the commit string."""
    QApplication.sendEvent(widget, QInputMethodEvent(text, []))
    event = QInputMethodEvent()
    event.setCommitString(text)
    QApplication.sendEvent(QApplication.focusWidget() or widget, event)


def _type_text(widget, text):
    """Type `text` as key clicks if it is ASCII, otherwise through input method events."""
    if not text.isascii():
        send_input_method_text(widget, text)
    for character in text if text.isascii() else "":
        QTest.keyClick(QApplication.focusWidget() or widget, character)


def type_in_cell(sheet, row, column, text, commit_key=Key.Key_Return):
    """Type `text` in a cell of `sheet` and press `commit_key`; None leaves the cell editor open."""
    focus_widget(sheet)
    sheet.setCurrentIndex(sheet.model().index(row, column))
    _type_text(sheet, text)
    if commit_key:
        QTest.keyClick(QApplication.focusWidget(), commit_key)
        QApplication.sendPostedEvents(None, QEvent.Type.MetaCall)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def fill_field(control, text, field_index=0):
    """Replace the text of `control`, or of its field at `field_index`, and press Return."""
    field = control.fields[field_index] if hasattr(control, "fields") else control
    focus_widget(field)
    field.selectAll()
    QTest.keyClick(field, Key.Key_Delete)
    _type_text(field, text)
    QTest.keyClick(field, Key.Key_Return)


def choose_option(combo_box, value):
    """Select `value` in `combo_box` and emit `activated`, as a user's selection does."""
    combo_box.select_value(value)
    assert combo_box.value == value
    combo_box.activated.emit(combo_box.currentIndex())


def paste_text(sheet, row, column, text):
    """Put `text` on the clipboard and press Ctrl+V at (`row`, `column`) of `sheet`."""
    QApplication.clipboard().setText(text)
    focus_widget(sheet)
    sheet.setCurrentIndex(sheet.model().index(row, column))
    QTest.keyClick(sheet, Key.Key_V, Qt.KeyboardModifier.ControlModifier)


def get_cell_data(view, row, column, role=Qt.ItemDataRole.DisplayRole):
    """Return the model data of `view` at (`row`, `column`) for `role`."""
    return view.model().index(row, column).data(role)


def get_displayed_rows(view):
    """Return the displayed cells of a result table as {first cell: remaining cells}."""
    return {
        get_display_text(row[0]): [get_cell_data(view, row_index, column_index) for column_index in range(1, len(row))]
        for row_index, row in enumerate(view.table.rows)
    }


def get_painted_shapes(plot, shape_type):
    """Return the shapes of `plot` that are instances of `shape_type`."""
    return [shape for shape in plot.shapes if isinstance(shape, shape_type)]


def get_plotted_values(plot, mark_type):
    """Return the painted positions of each mark of `mark_type` in data units, with shape (2, point_count)."""
    return [
        np.array(plot.to_data_coordinates(shape.x, shape.y))
        for shape in get_painted_shapes(plot, {Points: Markers, Line: Stroke}[mark_type])
    ]


def get_notice_keys(tab):
    """Return the keys of the notices that `tab` displays."""
    return [notice.key for notice in tab.notice_bar.notices]


@contextlib.contextmanager
def handle_dialogs(*handlers):
    """Pass each modal dialog to the next of `handlers`: a callable, or the text of a message box button.

    Yields the list of message box texts. Progress dialogs are ignored.
    """
    pending_handlers, message_texts, errors, handled_dialogs = list(handlers), [], [], []

    def poll_dialog():
        dialog = QApplication.activeModalWidget()
        if (
            dialog is None
            or dialog.objectName() == "progress"
            or any(dialog is handled_dialog for handled_dialog in handled_dialogs)
        ):
            return
        handled_dialogs.append(dialog)
        QTimer.singleShot(
            0, lambda: handle_dialog(dialog)
        )  # Deferred: a handler may open another dialog, so polling must continue.

    def handle_dialog(dialog):
        try:
            if isinstance(dialog, QMessageBox):
                message_texts.append(dialog.text())
            assert pending_handlers, f"unexpected dialog: {message_texts[-1:] or dialog}"
            handler = pending_handlers.pop(0)
            if isinstance(handler, str):
                next(button for button in dialog.buttons() if button.text().replace("&", "") == handler).click()
            else:
                handler(dialog)
        except Exception as error:
            errors.append(error)
            dialog.reject()

    timer = QTimer(interval=5)
    timer.timeout.connect(poll_dialog)
    timer.start()
    try:
        yield message_texts
    finally:
        timer.stop()
    if errors:
        raise errors[0]
    assert not pending_handlers, "a dialog did not open"


def patch_file_dialog(*paths):
    """Return a patch that makes the native file dialog return `paths`."""
    return mock.patch.object(
        prompts, "_run_file_dialog", lambda dialog: (dialog.deleteLater(), list(map(Path, paths)))[1]
    )


def accept_import(dialog):
    """Wait for the preview of the import `dialog`, assert that it is valid, and click Import."""
    wait_until_idle(dialog)
    assert dialog.import_result, dialog.error_bar.notices
    click_button(dialog.import_button)


def import_counts(window, *paths, handler=accept_import):
    """Import counts from `paths`, passing the import dialog to `handler`."""
    with patch_file_dialog(*paths), handle_dialogs(handler):
        trigger_action(window, "import-counts")


def open_file(window, path, *handlers):
    """Open `path` through the Open action and return the texts of any message boxes."""
    with patch_file_dialog(path), handle_dialogs(*handlers) as message_texts:
        trigger_action(window, "open")
    return message_texts


def save_file(window, action_name, path, *handlers):
    """Trigger the save or export action `action_name` for `path` and return the texts of any message boxes."""
    with patch_file_dialog(path), handle_dialogs(*handlers) as message_texts:
        trigger_action(window, action_name)
    return message_texts
