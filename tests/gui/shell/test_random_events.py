"""Fuzz the active window with random key and mouse events. pytest-qt fails the test on any exception."""

import random
from unittest import mock

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QScrollArea,
    QTabBar,
    QWidget,
)

from core.common.progress import Cancelled
from gui.dialogs import prompts
from tests import simulated
from tests.gui.driver import Key, trigger_action, wait_until, wait_until_idle

CONTROL, SHIFT, NO_MODIFIER = (getattr(Qt.KeyboardModifier, name + "Modifier") for name in ("Control", "Shift", "No"))
KEYS = [
    *(
        (getattr(Key, f"Key_{name}"), NO_MODIFIER)
        for name in "Return Return Escape Tab Delete Backspace Space F2".split()
    ),
    *((getattr(Key, f"Key_{name}"), NO_MODIFIER) for name in "Up Down Left Right Home End PageDown".split()),
    *((getattr(Key, f"Key_{letter}"), CONTROL) for letter in "AAACVXZ"),
    (Key.Key_Down, SHIFT),
]
TYPED_TEXTS = ["0", "1", "2", "-1", "0.5", "1/3", "95", "1e400", "x", "a OR", "queue*", "<b>", "(", "s"]
CLIPBOARD_TEXTS = ["1\t2\t3\n4\t5\t6", "a OR b\nc OR d", "", "x,y\n1,2", "\n\n"]
CONTROL_TYPES = QAbstractButton | QAbstractScrollArea | QAbstractSlider | QComboBox | QLineEdit | QTabBar
MAX_DIALOG_EVENTS = 25  # Events sent to one dialog before it is closed.


class EventFuzzer:
    """Send seeded random input events to `window` and to the dialogs that it opens."""

    def __init__(self, window, seed, directory):
        self.window, self.rng, self.directory = window, random.Random(seed), directory
        self.remaining_event_count = self.nesting_depth = self.dialog_event_count = 0
        self.dialog_class_names = set()
        rows = [
            (participant, side, x, 3 * x + 1, 12 - 3 * x) for participant in "abc" for side in "LR" for x in range(4)
        ]
        retrieval = simulated.make_judged_retrieval(*simulated.simulate_records(60), 30)
        self.input_paths = [
            simulated.write_csv(directory / "counts.csv", [("subject", "side", "level", "greater", "less"), *rows]),
            simulated.write_csv(
                directory / "table.csv", [("A", "relevance", "count"), (0, 0, 9), (1, 0, 3), (1, 1, 5)]
            ),
            simulated.write_records(directory / "records.csv", retrieval),
        ]

    def choose_files(self, dialog):
        """Replace the native file dialog: return a random input file, or cancel a save or directory dialog.

        The native dialog is not under test. Writing files is slow and is tested separately.
        """
        dialog.deleteLater()
        is_open_dialog = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptOpen
        if not is_open_dialog or dialog.fileMode() == QFileDialog.FileMode.Directory:
            raise Cancelled
        return [self.rng.choice(self.input_paths)]

    def run_events(self, event_count):
        self.remaining_event_count = event_count
        with mock.patch.object(prompts, "_run_file_dialog", self.choose_files):
            self.run_step()
            wait_until(
                lambda: (
                    self.remaining_event_count < 0
                    and not self.nesting_depth
                    and self.get_active_window() is self.window
                )
            )

    def get_active_window(self):
        return QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.window

    def run_step(self):
        active_window = self.get_active_window()
        self.remaining_event_count -= 1
        if self.remaining_event_count >= 0 or self.nesting_depth or active_window is not self.window:
            QTimer.singleShot(1, self.run_step)  # An event that opens a dialog blocks until the dialog closes.
        self.dialog_event_count = 0 if active_window is self.window else self.dialog_event_count + 1
        self.dialog_class_names.add(type(active_window).__name__)
        if self.dialog_event_count > MAX_DIALOG_EVENTS or (self.remaining_event_count < 0 and self.dialog_event_count):
            QTest.keyClick(active_window, Key.Key_Escape)
        elif (
            self.remaining_event_count >= 0
            and active_window.objectName() != "progress"
            and not (self.nesting_depth and not self.dialog_event_count)
        ):
            self.nesting_depth += 1
            try:
                self.send_random_event(active_window)
            finally:
                self.nesting_depth -= 1

    def send_random_event(self, active_window):
        rng, focused_widget = self.rng, QApplication.focusWidget()
        target = focused_widget if focused_widget and focused_widget.window() is active_window else active_window
        event_type = rng.choices(["click", "key", "text", "action"], [10, 8, 4, active_window is self.window])[0]
        if event_type == "click":
            self.click_random_control(active_window)
        elif event_type == "key":
            QApplication.clipboard().setText(rng.choice(CLIPBOARD_TEXTS))
            QTest.keyClick(target, *rng.choice(KEYS))
        elif event_type == "text":
            QTest.keyClicks(target, rng.choice(TYPED_TEXTS))
        else:
            actions = self.window.menus.actions
            names = [name for name in actions if name not in ("quit", "new") and not name.startswith("example")]
            actions[rng.choice(names)].trigger()

    def click_random_control(self, active_window):
        controls = [
            widget
            for widget in active_window.findChildren(QWidget)
            if isinstance(widget, CONTROL_TYPES) and not isinstance(widget, QScrollArea)
            if widget.isVisible() and widget.window() is active_window and widget.objectName() != "analyses"
        ]
        control = self.rng.choice(controls or [active_window])
        if not active_window.isActiveWindow() and active_window is not QApplication.activePopupWidget():
            active_window.activateWindow()
        control.setFocus()
        target_widget = control.viewport() if isinstance(control, QAbstractScrollArea | QHeaderView) else control
        point = QPoint(
            self.rng.randint(1, max(target_widget.width(), 1)),
            self.rng.randint(1, max(min(target_widget.height(), 120), 1)),
        )
        if isinstance(control, QAbstractScrollArea) and self.rng.random() < 0.3:
            QTest.mouseDClick(target_widget, Qt.MouseButton.LeftButton, NO_MODIFIER, point)
        else:
            QTest.mouseClick(target_widget, Qt.MouseButton.LeftButton, NO_MODIFIER, point)


@pytest.mark.parametrize(("example", "seed"), [("textbook", 1), ("library", 2), ("screening", 3), ("conditions", 4)])
def test_random_keys_and_clicks_raise_no_exception(window, tmp_path, example, seed):
    trigger_action(window, f"example-{example}")
    fuzzer = EventFuzzer(window, seed, tmp_path)
    fuzzer.run_events(500)
    wait_until_idle(window)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert window.document.undo_stack.count() > 0 and len(fuzzer.dialog_class_names) > 2
