import re
import string
from xml.etree import ElementTree

from PySide6.QtCore import QLocale, QSettings, Qt, QTranslator
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QSplitter,
    QTabBar,
    QTextEdit,
    QWidget,
)

from gui.widgets import appearance
from resources import TRANSLATION_CONTEXT, translate
from tests.gui.driver import (
    close_window,
    get_displayed_rows,
    open_window,
    trigger_action,
    type_in_cell,
    wait_until,
    wait_until_idle,
)


def switch_appearance(window, action_name):
    """Trigger the language or theme action `action_name` and wait until the window is rebuilt."""
    old_tabs = window.tabs
    window.findChild(QAction, action_name).trigger()
    wait_until(lambda: window.tabs is not old_tabs)
    wait_until_idle(window)


def test_every_text_is_translated_with_its_placeholders(application):
    translator = QTranslator()
    assert translator.load(str(translate.CATALOGUE_PATH.with_suffix(".qm")))
    translations = {
        message.findtext("source"): message.findtext("translation")
        for message in ElementTree.parse(translate.CATALOGUE_PATH).iter("message")
    }
    assert set(translations) == set(translate.extract_source_texts()), "run: python -m resources.translate"
    for source, translation in translations.items():
        assert not translation.isascii() and translator.translate(TRANSLATION_CONTEXT, source) == translation, source
        assert (
            len(
                {
                    frozenset(field for _, field, *_ in string.Formatter().parse(template) if field)
                    for template in (source, translation)
                }
            )
            == 1
        ), source


def test_japanese_window_has_no_untranslated_text(window):
    switch_appearance(window, "language-ja")
    trigger_action(window, "new")
    trigger_action(window, "retrieval")
    texts = [action.text() for action in window.findChildren(QAction) if action.associatedObjects()]
    for widget in window.findChildren(QWidget):
        texts += [widget.accessibleName(), re.sub("<.*?>|&quot;", "", widget.toolTip())]
        texts += [widget.text()] if isinstance(widget, QLabel | QAbstractButton) else []
        texts += map(widget.itemText, range(widget.count())) if isinstance(widget, QComboBox) else []
    allowed_words = {
        "Kakushin",
        "PubMed",
        "Scopus",
        "Web",
        "Science",
        "Ovid",
        "Lucene",
        "Excel",
        "English",
        "Language",
        "Backspace",
        "Enter",
        "Delete",
        "Rayyan",
        "Review",  # of ASReview
        "CiNii",
        "log",  # the function, in the formula of a law
        "Scroll",
        "Left",
        "Right",
    }
    assert set(re.findall("[A-Z][a-z][A-Za-z]+|[a-z]{3,}", " ".join(texts))) <= allowed_words


def test_switching_language_and_theme_preserves_pending_edit(window):
    type_in_cell(window.psychometric_tab.counts_panel.sheet, 0, 1, "x", commit_key=None)
    switch_appearance(window, "language-ja")
    switch_appearance(window, "theme-dark")
    tab = window.psychometric_tab
    assert list(get_displayed_rows(tab.posterior_page.estimates))[::2] == ["主観的等価点 μ", "丁度可知差異", "傾き"]
    assert "「x」は数値ではありません" in tab.notice_bar.notices[0].text
    assert tab.posterior_page.joint_view.canvas.grab().toImage().pixelColor(3, 3).lightness() < 60
    trigger_action(window, "undo")
    assert not window.isWindowModified()


def test_language_defaults_to_system_locale(profile, monkeypatch):
    QSettings().remove("language")
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("ja_JP"))
    appearance.apply_settings()
    assert QApplication.translate(TRANSLATION_CONTEXT, "Psychometric function") == "精神測定関数"


def test_every_control_has_accessible_name_and_tab_focus(window):
    trigger_action(window, "example-screening")
    control_types = (
        QAbstractButton | QAbstractItemView | QAbstractSlider | QComboBox | QLineEdit | QPlainTextEdit | QTextEdit
    )
    controls = [
        widget
        for widget in window.tabs.findChildren(QWidget)
        if isinstance(widget, control_types) and not isinstance(widget, QHeaderView | QScrollBar)
        if widget.window() is window
        and not isinstance(widget.parent(), QTabBar | QAbstractItemView)
        and not widget.isHidden()
    ]
    assert len(controls) > 50
    for control in controls:
        assert control.accessibleName() or control.text(), control
        assert control.focusPolicy() & Qt.FocusPolicy.TabFocus, control.accessibleName()


def test_the_window_fits_1280_by_720_in_both_languages(window):
    for language in ("en", "ja"):
        switch_appearance(window, f"language-{language}")
        for example in ("conditions", "library", "screening"):
            trigger_action(window, f"example-{example}")
            assert window.minimumSizeHint().width() <= 1280 and window.minimumSizeHint().height() <= 660


def test_window_layout_persists_across_sessions(profile):
    window = open_window()
    window.findChild(QSplitter, "psychometric").setSizes([420, 850])
    width = window.findChild(QSplitter, "psychometric").sizes()[0]
    trigger_action(window, "retrieval")
    close_window(window)
    window = open_window()
    window.resize(1280, 720)
    assert window.tabs.currentIndex() == 1
    trigger_action(window, "psychometric")
    assert abs(window.findChild(QSplitter, "psychometric").sizes()[0] - width) < 10
    close_window(window)


def test_actions_are_enabled_only_when_applicable(window):
    def get_disabled_actions():
        return {name for name, action in window.menus.actions.items() if not action.isEnabled()}

    reimport_actions = {"import-as-before", "import-folder-as-before"}
    record_actions = {
        "export-records",
        "export-judgements",
        "export-strategy-records",
        "import-seeds",
        "find-duplicates",
        "import-update",
        "export-studies",
        "export-search-log",
        "merge-reviewer",
        "send-copy",
    }
    assert get_disabled_actions() == {"undo", "redo"} | reimport_actions | record_actions
    type_in_cell(window.psychometric_tab.counts_panel.sheet, 0, 1, "2")
    assert get_disabled_actions() == {"redo"} | reimport_actions | record_actions
    trigger_action(window, "undo")
    trigger_action(window, "example-screening")
    assert get_disabled_actions() == {"undo", "redo", "export-posterior"} | reimport_actions
