"""Language and theme settings, from the View menu or the system defaults."""

from functools import cache
from string import Template

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QSettings, Qt, QTranslator
from PySide6.QtGui import QColor, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QToolTip

from core.common import messages
from core.plotting.description import get_hex_colour
from core.plotting.fonts import get_japanese_font_path
from resources import RESOURCES_DIRECTORY, TRANSLATION_CONTEXT

_Role = QPalette.ColorRole
# Each pair is (light theme, dark theme).
_PALETTE = {
    _Role.Window: ("#f3f4f6", "#2a2d32"),
    _Role.Base: ("#ffffff", "#1d2024"),
    _Role.AlternateBase: ("#f5f7f9", "#25292e"),
    _Role.Button: ("#f8f9fa", "#383c43"),
    _Role.Mid: ("#dde1e5", "#41464e"),
    _Role.Highlight: ("#1668b0", "#2f76b8"),
    _Role.Link: ("#1668b0", "#62b0f0"),
    _Role.HighlightedText: ("#ffffff", "#ffffff"),
    _Role.PlaceholderText: ("#626a73", "#98a1ab"),
    _Role.ToolTipBase: ("#ffffff", "#383c43"),
}
_BORDER_COLOURS, _HOVER_COLOURS, _DISABLED_COLOURS = (
    ("#bcc2c9", "#5a606a"),
    ("#e9edf1", "#353a41"),
    ("#a3a9b0", "#757c85"),
)
_TINTS = {
    "mistake": ("#fde3e1", "#5c2624"),
    "notice": ("#fdf3dd", "#4a3d1c"),
    "retrieved": ("#e4f0fb", "#1f3347"),
    "match": ("#ffe9a0", "#66551a"),
}


def get_setting(name: str) -> str:
    """Return the stored value of the setting `name`, or "system" if it is unset."""
    return str(QSettings().value(name, "system"))


def is_japanese() -> bool:
    """Return whether the interface language is Japanese."""
    language = get_setting("language")
    return (QLocale.system().uiLanguages()[0][:2] if language == "system" else language) == "ja"


def is_dark() -> bool:
    """Return whether the application palette is dark."""
    return QApplication.palette().color(_Role.Base).lightness() < 128


def get_tint(name: str) -> QColor:
    """Return the background colour `name` for the current theme."""
    return QColor(_TINTS[name][is_dark()])


def get_muted_colour() -> QColor:
    """Return the colour of secondary text."""
    return QApplication.palette().color(_Role.PlaceholderText)


def apply_settings() -> None:
    """Apply the stored language and theme to the application."""
    _ensure_japanese_font()
    _apply_language()
    _apply_theme(get_setting("theme"))


@cache
def _ensure_japanese_font() -> None:
    if not QFontDatabase.families(QFontDatabase.WritingSystem.Japanese):
        QFontDatabase.addApplicationFont(str(get_japanese_font_path()))


def _apply_language() -> None:
    application = QCoreApplication.instance()
    assert application
    for old_translator in application.findChildren(QTranslator):
        application.removeTranslator(old_translator)
        old_translator.setParent(None)
    if not is_japanese():
        messages.set_translator(str)
        return
    for name, directory in (
        ("qtbase_ja", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
        ("ja", RESOURCES_DIRECTORY / "translations"),
    ):
        translator = QTranslator(application)
        translator.load(name, str(directory))
        application.installTranslator(translator)
    messages.set_translator(cache(lambda source: QCoreApplication.translate(TRANSLATION_CONTEXT, source)))


def _apply_theme(theme: str) -> None:
    use_dark = (
        QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark if theme == "system" else theme == "dark"
    )
    palette = QPalette(QColor(_PALETTE[_Role.Button][use_dark]), QColor(_PALETTE[_Role.Window][use_dark]))
    for role, colours in _PALETTE.items():
        palette.setColor(role, QColor(colours[use_dark]))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText):
        palette.setColor(role, QColor(get_hex_colour("ink", use_dark)))
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_DISABLED_COLOURS[use_dark]))
    for role in (_Role.Link, _Role.PlaceholderText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(_DISABLED_COLOURS[use_dark]))
    QApplication.setPalette(palette)
    QToolTip.setPalette(palette)


def build_style_sheet() -> str:
    """Build the style sheet of the main window, which its dialogs inherit."""
    use_dark = is_dark()
    colours = {
        "base": _PALETTE[_Role.Base],
        "line": _PALETTE[_Role.Mid],
        "muted": _PALETTE[_Role.PlaceholderText],
        "accent": _PALETTE[_Role.Link],
        "highlight": _PALETTE[_Role.Highlight],
        "edge": _BORDER_COLOURS,
        "hover": _HOVER_COLOURS,
        "disabled": _DISABLED_COLOURS,
        "mistake": _TINTS["mistake"],
        "current": _TINTS["retrieved"],
    }
    theme_colours = {name: pair[use_dark] for name, pair in colours.items()}
    template = Template((RESOURCES_DIRECTORY / "window.qss").read_text("utf-8").partition("*/")[2])
    image_paths = {name: (RESOURCES_DIRECTORY / f"{name}.svg").as_posix() for name in ("chevron", "tick")}
    return template.substitute(theme_colours | image_paths, ink=get_hex_colour("ink", use_dark))
