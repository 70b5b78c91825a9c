"""Lexer for search queries, and detection of their engine syntax."""

import re
import unicodedata
from typing import NamedTuple

from core.common.messages import tr
from core.retrieval.text import field_tags
from core.retrieval.text.expression import ExpressionError, Syntax

_END_LOOKAHEAD = r"(?=[\s)\[]|$)"
_FIELD_SUFFIX_PATTERN = rf"\.(?P<suffix>[a-z]{{2}}(?:\s?[,.]\s?[a-z]{{2}})*?)(?:\.{_END_LOOKAHEAD}|(?=\s(?!,)|[)\[]|$))"
_QUALIFIER_CODE_PATTERN = "(?:" + "|".join(field_tags.QUALIFIERS) + ")"
_HEADING_SLASH_PATTERN = (
    rf"/(?P<slash>(?:{_QUALIFIER_CODE_PATTERN}(?:,\s?{_QUALIFIER_CODE_PATTERN})*)?){_END_LOOKAHEAD}"
)
_WORD_END_PATTERN = re.sub(r"P<[a-z]+>", ":", _FIELD_SUFFIX_PATTERN + "|" + _HEADING_SLASH_PATTERN)
_LEXEME_PATTERN = re.compile(
    rf"""(?P<bracket>[()])
      | ["“”„「『](?P<phrase>[^"“”„」』]*)["“”」』]
      | \{{(?P<exact>[^{{}}]*)\}}
      | \[(?P<tag>[^\[\]]*)\]
      | (?P<range>(?:or|and)/\s?\d+(?:\s?[-–,]\s?\d+)*){_END_LOOKAHEAD}
      | (?P<near>adj\d*|(?:near|w|pre)/\d+)(?=[\s("“]|$)
      | (?<=["”])~(?P<slop>\d+)
      | (?P<prefix>(?-i:[A-Z]{{3,}}(?:-[A-Z]+)*)(?<!AND)(?<!NOT)(?=\()|(?:{"|".join(field_tags.SCOPUS_TAGS)})(?=\s*\()
          | [a-z]{{2,3}}\s?= | (?:{"|".join(field_tags.LUCENE_TAGS)}):)
      | {_FIELD_SUFFIX_PATTERN}
      | {_HEADING_SLASH_PATTERN}
      | (?P<word>(?:(?!{_WORD_END_PATTERN})[^\s()"“”„「」『』\[\]{{}}])+)
      | (?P<stray>\S)""",
    re.VERBOSE | re.IGNORECASE,
)
_OPERATORS = {"AND": "AND", "OR": "OR", "NOT": "NOT", "&": "AND", "&&": "AND", "|": "OR", "||": "OR"}
_FULL_WIDTH_TO_ASCII = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFF01, 0xFF5F)}


class Lexeme(NamedTuple):
    """A lexical unit of a query, with its kind and character span."""

    kind: str
    text: str
    start: int
    end: int


def convert_to_half_width(text: str) -> str:
    """Convert full-width letters, digits and symbols to ASCII, preserving character offsets."""
    return text.translate(_FULL_WIDTH_TO_ASCII)


def tokenize_query(text: str) -> list[Lexeme]:
    """Split `text` into lexemes, ending with one of kind "end"."""
    lexemes = []
    for match in _LEXEME_PATTERN.finditer(convert_to_half_width(text)):
        kind = str(match.lastgroup)
        lexeme_text = match[kind]
        if kind == "stray":
            raise ExpressionError(tr("This quotation mark or bracket has no partner."), text, match.start())
        if kind == "bracket":
            kind = lexeme_text
        elif kind == "word" and lexeme_text.upper() in _OPERATORS:
            kind = _OPERATORS[lexeme_text.upper()]
        elif kind == "word" and lexeme_text in ("NEAR", "NEXT"):
            kind = "near"
        elif kind == "tag":
            lexeme_text = text[match.start() + 1 : match.end() - 1]  # a column's name may be in full width
        lexemes.append(Lexeme(kind, lexeme_text, *match.span()))
    return [*lexemes, Lexeme("end", "", len(text), len(text))]


_SYNTAX_PATTERNS: dict[Syntax, re.Pattern[str]] = {
    "ovid": re.compile(
        rf"(?im)\.(?:{'|'.join(field_tags.OVID_TAGS)})\b[.,]|\badj\d*\s|\bexp\s|\b(?:or|and)/\d|[\w\"]/\s*$"
    ),
    "pubmed": re.compile(rf"(?i)[\w\"”*)]\s?\[(?:{'|'.join(field_tags.PUBMED_TAGS)})(?::\s?~\d+)?\]"),
    "scopus": re.compile(rf"\b(?:{'|'.join(field_tags.SCOPUS_TAGS).upper()})\s?\("),
    "wos": re.compile(rf"\b(?:{'|'.join(field_tags.WOS_TAGS).upper()})\s?="),
    "lucene": re.compile(rf"\b(?:{'|'.join(field_tags.LUCENE_TAGS)}):\S|\"~\d"),
}


def detect_syntax(text: str) -> Syntax:
    """Return the syntax whose tags and operators occur most often in `text`, or "plain" if none occurs."""
    match_counts = {
        syntax: len(pattern.findall(convert_to_half_width(text))) for syntax, pattern in _SYNTAX_PATTERNS.items()
    }
    return max(match_counts, key=match_counts.__getitem__) if any(match_counts.values()) else "plain"
