"""Regenerate the screenshots in docs/images from the examples: python -m resources.start screenshots"""

import os
import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest

from tests.benchmarks.window_timing import start_window
from tests.gui.driver import (
    choose_option,
    close_window,
    handle_dialogs,
    patch_file_dialog,
    trigger_action,
    wait_until_idle,
)
from tests.paths import ROOT
from tests.simulated_files import LEVEL_CODES, write_jspsych_directory

IMAGE_DIRECTORY = ROOT / "docs" / "images"


def save_screenshot(widget, name):
    """Save a screenshot of `widget` as `name`.png in IMAGE_DIRECTORY."""
    wait_until_idle(widget)
    assert widget.grab().save(str(IMAGE_DIRECTORY / f"{name}.png"))


def capture_import_dialog(dialog):
    wait_until_idle(dialog)
    for code, field in dialog.recode_editor.fields.items():
        QTest.keyClicks(field, str(LEVEL_CODES[code]))
    choose_option(dialog.preview.role_combos["cue"], "condition")
    choose_option(dialog.curve_settings.task, 2)
    save_screenshot(dialog, "import")
    dialog.reject()


def capture_tutorial_screenshots(window, suffix):
    """Save the screenshots that the tutorials use in both languages, with `suffix` added to each name."""

    def capture_worked_steps(dialog):
        dialog.resize(820, 460)
        wait_until_idle(dialog)
        scroll_bar = dialog.text_browser.verticalScrollBar()
        scroll_bar.setValue(scroll_bar.maximum())
        save_screenshot(dialog, "working" + suffix)
        dialog.reject()

    trigger_action(window, "example-textbook")
    window.psychometric_tab.show_page("posterior")
    save_screenshot(window, "psychometric" + suffix)
    with handle_dialogs(capture_worked_steps):
        trigger_action(window, "working")
    trigger_action(window, "example-study")
    window.psychometric_tab.show_page("group")
    save_screenshot(window, "group" + suffix)
    trigger_action(window, "example-detection")
    window.psychometric_tab.show_page("posterior")
    save_screenshot(window, "detection" + suffix)
    trigger_action(window, "example-screening")
    for page, name in (("screening", "judging"), ("strategy", "strategy")):
        window.retrieval_tab.show_page(page)
        save_screenshot(window, name + suffix)


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    window = start_window()
    trigger_action(window, "retrieval")
    save_screenshot(window, "retrieval")

    trigger_action(window, "example-conditions")
    tab = window.psychometric_tab
    tab.pages.setCurrentWidget(tab.curves_page)
    tab.curves_page.result_tabs.setCurrentIndex(1)
    save_screenshot(window, "conditions")

    with tempfile.TemporaryDirectory() as directory:
        write_jspsych_directory(Path(directory))
        with patch_file_dialog(directory), handle_dialogs(capture_import_dialog):
            trigger_action(window, "import-folder")

    trigger_action(window, "example-study")
    with handle_dialogs(
        lambda editor: (editor.resize(1180, 660), save_screenshot(editor, "figure-editor"), editor.reject())
    ):
        trigger_action(window, "export-figure")

    capture_tutorial_screenshots(window, "")
    QSettings().setValue("language", "ja")
    window.rebuild_widgets()
    capture_tutorial_screenshots(window, ".ja")
    close_window(window)


if __name__ == "__main__":
    main()
