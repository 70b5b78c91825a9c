"""Fonts and glyph widths for exported figures. This module imports matplotlib."""

import logging
from functools import cache, lru_cache

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font, LoadFlags

from core.plotting.fonts import get_japanese_font_path

# Journals ask for Arial or Helvetica. Liberation Sans and Arimo have Arial's widths, and matplotlib brings DejaVu.
_DEFAULT_FAMILIES = ("Arial", "Helvetica", "Liberation Sans", "Arimo", "DejaVu Sans")
_EXCLUDED_FAMILY_PREFIXES = (
    "cm",
    "STIXSize",
    "STIXNonUnicode",
    "Last Resort",
    "DejaVu Math",
    "DejaVu Sans Display",
    "DejaVu Serif Display",
)

logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # it warns that the Japanese font has no bold


@cache
def _register_japanese_font() -> str:
    font_manager.fontManager.addfont(get_japanese_font_path())
    return FontProperties(fname=get_japanese_font_path()).get_name()


@cache
def list_font_families() -> list[str]:
    """Return the installed TrueType families, since only those can be embedded in a PDF as text."""
    _register_japanese_font()
    names = {font.name for font in font_manager.fontManager.ttflist if font.fname.lower().endswith(".ttf")}
    return sorted(name for name in names if not name.startswith(_EXCLUDED_FAMILY_PREFIXES))


class Typeface:
    """A font family, with fallback families for symbols and Japanese."""

    def __init__(self, family: str) -> None:
        self.family = next(name for name in (family, *_DEFAULT_FAMILIES) if name in list_font_families())
        self._families = list(dict.fromkeys([self.family, _DEFAULT_FAMILIES[-1], _register_japanese_font()]))
        self._get_advance = cache(self._compute_advance)
        self._get_fonts = cache(self._load_fonts)
        self.measure_text = lru_cache(4_096)(self._measure_text)
        self.get_properties = lru_cache(64)(self._build_properties)

    def _build_properties(self, size: float, is_bold: bool) -> FontProperties:
        return FontProperties(family=self._families, weight="bold" if is_bold else "normal", size=size)

    def _load_fonts(self, is_bold: bool) -> list[FT2Font]:
        weight = "bold" if is_bold else "normal"
        return [
            font_manager.get_font(font_manager.findfont(FontProperties(family=[name], weight=weight)))
            for name in self._families
        ]

    def _compute_advance(self, character: str, is_bold: bool) -> float:
        for font in self._get_fonts(is_bold):
            if font.get_char_index(ord(character)):
                font.set_size(100, 72)
                return font.load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance / 65_536 / 100
        return 1.15  # The width of the missing-glyph box.

    def _measure_text(self, line: str, is_bold: bool) -> float:
        return sum(self._get_advance(character, is_bold) for character in line)


get_typeface = cache(Typeface)
