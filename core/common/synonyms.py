"""Normalise text, and parse synonyms of yes, no and relevance grades."""

import re
import unicodedata


def fold_text(text: str) -> str:
    """Apply NFKC normalisation and case folding to `text`."""
    return unicodedata.normalize("NFKC", text).casefold()


def normalise_key(text: str) -> str:
    """Normalise a header or label for matching, ignoring case, character width, whitespace and punctuation."""
    return re.sub(r"[\s_.\-/:#'’()\[\]]+", "", fold_text(text))


def build_key_set(words: str) -> frozenset[str]:
    """Return the normalised keys of the whitespace-separated `words`."""
    return frozenset(map(normalise_key, words.split()))


_TRUE_KEYS = build_key_set("1 yes y true t ○ ◯ 〇 ● ◎ o ✓ ✔ はい あり 有 有り 該当 真")
_FALSE_KEYS = build_key_set("0 no n false f × ✕ ✖ ✗ ☓ x いいえ なし 無 無し 非該当 偽")
_RELEVANT_KEYS = build_key_set("relevant include included ASReview_relevant high 関連あり 関連 適合 採用")
_PARTLY_RELEVANT_KEYS = build_key_set(
    "maybe partly partlyrelevant partial partially partiallyrelevant somewhat somewhatrelevant medium "
    "ややあり △ やや関連あり 部分適合 保留"
)
_IRRELEVANT_KEYS = build_key_set(
    "irrelevant notrelevant nonrelevant exclude excluded ASReview_irrelevant none 関連なし 不適合 除外"
)


def parse_boolean(text: str) -> bool | None:
    """Return True for yes, ○ or 1, False for no, × or 0, and otherwise None."""
    folded_text = re.sub(r"^([01])(?:[.,]0+)?(?:e[+-]?0+)?$", r"\1", fold_text(text).strip())
    if folded_text in _TRUE_KEYS:
        return True
    return False if folded_text in _FALSE_KEYS else None


def parse_relevance(text: str) -> int | None:
    """Return 0 for an irrelevant label, 1 for a partly relevant one, 2 for a relevant one, otherwise None."""
    key, boolean_value = normalise_key(text), parse_boolean(text)
    if boolean_value is False or key in _IRRELEVANT_KEYS:
        return 0
    if boolean_value or key in _RELEVANT_KEYS:
        return 2
    return 1 if key in _PARTLY_RELEVANT_KEYS else None
