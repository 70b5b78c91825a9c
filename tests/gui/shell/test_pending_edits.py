"""Tests of copying, typing and rebuilding while an edit or a computation is pending."""

import threading

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.state.worker import run_modal_task
from tests.gui.driver import Key, focus_widget, paste_text, trigger_action, wait_until, wait_until_idle


def type_without_commit(control, text):
    field = control.fields[0] if hasattr(control, "fields") else control
    focus_widget(field)
    field.selectAll()
    QTest.keyClicks(field, text)


def test_copy_query_commits_pending_cost(window):
    trigger_action(window, "example-library")
    tab = window.retrieval_tab
    original_query = tab.query_panel.text.toPlainText()
    type_without_commit(tab.cost_panel.cost, "8")
    tab.query_panel.copy_button.click()
    clipboard_text = QApplication.clipboard().text()
    wait_until_idle(window)
    assert tab.part.value.cost == 8 and clipboard_text == tab.query_panel.text.toPlainText() != original_query


def test_copy_table_commits_pending_credible_level(window):
    page = window.psychometric_tab.posterior_page
    type_without_commit(page.reporting_settings.interval, "80")
    page.estimates.copy()
    assert "10%\t90%" in QApplication.clipboard().text()


def test_queued_key_events_reach_next_cell(window):
    sheet = window.psychometric_tab.counts_panel.sheet
    focus_widget(sheet)
    sheet.setCurrentIndex(sheet.model().index(0, 1))
    # No events are processed in between, as on a busy machine.
    for key, text in ((Key.Key_4, "4"), (Key.Key_Return, "\r"), (Key.Key_6, "6"), (Key.Key_Return, "\r")):
        event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text)
        QCoreApplication.sendEvent(QApplication.focusWidget(), event)
    assert [row.greater for row in window.document.project.study.curves[0].counts.rows[:2]] == [4, 6]


def test_theme_change_is_deferred_during_progress_dialog(window):
    old_tabs, release_event = window.tabs, threading.Event()

    def switch_theme_and_release_worker():
        if QApplication.activeModalWidget() is None:
            QTimer.singleShot(10, switch_theme_and_release_worker)
            return
        QGuiApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        release_event.set()

    switch_theme_and_release_worker()
    assert run_modal_task(window.psychometric_tab, "", lambda progress: release_event.wait(60))
    assert window.tabs is old_tabs
    wait_until(lambda: window.tabs is not old_tabs)


def test_removing_all_grades_shows_error(window):
    trigger_action(window, "example-library")
    grades = window.retrieval_tab.input_panel.grades
    grades.sheet.selectAll()
    grades.remove_button.click()
    assert "2 to 10 grades" in window.retrieval_tab.error_bar.notices[0].text


def test_pasted_classifier_lines_are_not_split(window):
    trigger_action(window, "example-library")
    paste_text(window.retrieval_tab.input_panel.classifiers.sheet, 0, 0, "a OR b\nc OR d\ne OR f")
    assert window.document.project.retrieval.classifiers[:3] == ("a OR b", "c OR d", "e OR f")
