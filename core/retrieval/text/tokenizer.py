"""Text normalisation and tokenisation for searching."""

import re
import unicodedata
from functools import cache

from core.common.synonyms import fold_text

JAPANESE_CHARACTERS = (
    "\u3005\u3006\u3041-\u3096\u309d\u309e\u30a1-\u30fa\u30fc-\u30fe\u3400-\u9fff\U00020000-\U0003134f"
)
UNSPACED_CHARACTERS = JAPANESE_CHARACTERS + "\uac00-\ud7af"
"""Scripts written without spaces. Each character is a token, so a word is matched as a phrase."""
LETTER_PATTERN = f"[^\\W_{UNSPACED_CHARACTERS}]"
TOKEN_PATTERN = re.compile(f"{LETTER_PATTERN}+|[{UNSPACED_CHARACTERS}]")

_ACCENTED_OR_GREEK_PATTERN = re.compile("[\u00c0-\u024f\u0300-\u03ff\u1e00-\u1fff]")
_GREEK_LETTER_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau upsilon phi "
    "chi psi omega"
)
# Unicode has no decomposition for these letters.
_TRANSLITERATIONS = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", _GREEK_LETTER_NAMES.split(), strict=True)) | {
    "æ": "ae",
    "œ": "oe",
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ð": "d",
    "þ": "th",
    "ı": "i",
}


@cache
def _convert_to_ascii(character: str) -> str:
    code_points = unicodedata.normalize("NFD", character)
    return "".join(
        _TRANSLITERATIONS.get(code_point, code_point)
        for code_point in code_points
        if not unicodedata.combining(code_point)
    )


def normalise_for_search(text: str) -> str:
    """Fold case, width and accents, and transliterate Greek letters, as PubMed's index does."""
    if text.isascii():
        return text.lower()
    return _ACCENTED_OR_GREEK_PATTERN.sub(lambda match: _convert_to_ascii(match[0]), fold_text(text))


def tokenize_text(text: str) -> list[str]:
    """Normalise `text` and split it into search tokens."""
    return TOKEN_PATTERN.findall(normalise_for_search(text))
