"""Build and validate the leaves of an expression from a query's words and field tags."""

import re
from copy import replace
from functools import reduce
from typing import Literal

from core.common.messages import InputError, tr
from core.retrieval.text import field_tags
from core.retrieval.text.expression import (
    WILDCARD_PATTERN,
    Expression,
    Group,
    Leaf,
    Near,
    Reference,
    Restriction,
    Subject,
    Syntax,
    Words,
    get_operands,
    iter_leaves,
    join_operands,
    map_leaves,
    replace_fields,
    split_patterns,
)
from core.retrieval.text.tokenizer import UNSPACED_CHARACTERS

_MAX_WILDCARDS = 5  # in one word; the time to match grows as a power of their number
_MAX_PROXIMITY_GAP = 255  # Scopus's limit, the highest that any engine documents
_LANGUAGES = {"jpn": "japanese", "eng": "english", "ger": "german", "fre": "french", "spa": "spanish", "chi": "chinese"}
_CHECK_TAGS = {"human": "Humans", "animal": "Animals", "female": "Female", "male": "Male"}
MIN_YEAR, MAX_YEAR = 1000, 3000


def parse_words(text: str, syntax: Syntax) -> Words:
    """Build a `Words` leaf, translating the wildcards of `syntax` to the internal ones."""
    text = " ".join(re.sub("[\u2010-\u2013]", "-", text).split())
    if syntax in ("scopus", "wos", "lucene"):
        text = text.replace("#", " ").replace("?", "#").replace("$", "?" if syntax == "wos" else " ")
    else:
        text = re.sub(r"[$*](\d)\b", lambda match: "?" * int(match[1]), text).replace("$", "*")
        if syntax == "ovid":
            text = re.sub(r"(?<=\w):(?=\s|$)", "*", text)
    text = re.sub(
        f"(?<=[{UNSPACED_CHARACTERS}])[*]|[*](?=[{UNSPACED_CHARACTERS}])", "", text
    )  # unspaced scripts match as substrings
    if not split_patterns(text):
        raise InputError(tr("There is no letter or digit to search for."))
    if len(WILDCARD_PATTERN.findall(text)) != len(WILDCARD_PATTERN.findall("".join(split_patterns(text)))):
        raise InputError(tr("A wildcard must be part of a word in Latin letters."))
    if any(len(re.findall(r"[*?#]+", pattern)) > _MAX_WILDCARDS for pattern in split_patterns(text)):
        raise InputError(tr("A word can have at most {limit} wildcards.", limit=_MAX_WILDCARDS))
    return Words(text)


def _convert_reference_to_words(leaf: Leaf) -> Leaf:
    """Treat a line reference as a literal number, as under a field tag or beside a proximity operator."""
    return Words(str(leaf.number)) if isinstance(leaf, Reference) else leaf


def require_words(expression: Expression) -> None:
    """Raise InputError if `expression` consists only of line references."""
    if all(isinstance(leaf, Reference) for leaf in iter_leaves(expression)):
        raise InputError(tr("A field or proximity cannot be applied to other lines here. Write out their words."))


def build_proximity(left: Expression, right: Expression, max_gap: int, ordered: bool) -> Near:
    """Build a `Near` leaf that allows at most `max_gap` words between `left` and `right`."""
    require_words(Group("OR", (left, right)))
    left, right = map_leaves(left, _convert_reference_to_words), map_leaves(right, _convert_reference_to_words)
    operands = [operand for side in (left, right) for operand in get_operands(side, "OR")]
    text_operands = [operand for operand in operands if isinstance(operand, Words | Near)]
    if len(text_operands) < len(operands):
        raise InputError(tr("Each side of a proximity operator must be words, or words joined by OR."))
    fields = {operand.fields for operand in text_operands if operand.fields}
    if len(fields) > 1:
        raise InputError(tr("Both sides of a proximity operator must be in the same fields."))
    if max_gap > _MAX_PROXIMITY_GAP:
        raise InputError(tr("At most {limit} words can come between.", limit=_MAX_PROXIMITY_GAP))
    return Near(
        replace_fields(left, None), replace_fields(right, None), max_gap, ordered, fields.pop() if fields else None
    )


def _split_phrase(phrase: Expression) -> list[Expression]:
    if not isinstance(phrase, Words) or len(phrase.text.split()) < 2:
        raise InputError(tr("Proximity needs two or more words in quotation marks."))
    return [Words(word) for word in phrase.text.split()]


def build_unordered_proximity(phrase: Expression, max_gap: int) -> Expression:
    """Build the expression for PubMed's "a b"[tiab:~n], where n is `max_gap`."""
    return reduce(lambda left, right: build_proximity(left, right, max_gap, False), _split_phrase(phrase))


def build_sloppy_phrase(phrase: Expression, slop: int) -> Expression:
    """Build the expression for Lucene's "a b"~n, where n is `slop` and swapping the words costs 2."""
    first, second, *extra_words = _split_phrase(phrase)
    if extra_words:
        raise InputError(tr("Only two words can stand before a ~."))
    reversed_forms = [build_proximity(second, first, slop - 2, True)] if slop >= 2 else []
    return join_operands("OR", [build_proximity(first, second, slop, True), *reversed_forms])


def parse_subject(heading_name: str, qualifiers: str, major: bool, exploded: bool) -> Subject:
    """Build a `Subject` leaf from `heading_name` and comma-separated `qualifiers`."""
    if not split_patterns(heading_name) or WILDCARD_PATTERN.search(heading_name):
        raise InputError(tr("A subject heading must be written out in full, with no wildcard."))
    qualifier_names = tuple(
        field_tags.normalise_qualifier(qualifier) for qualifier in qualifiers.split(",") if qualifier.strip()
    )
    return Subject(" ".join(heading_name.split()), qualifier_names, major, exploded)


def parse_years(text: str) -> Restriction:
    """Parse a year, a year range or a truncated year such as 199* into a restriction."""
    if stem := re.fullmatch(r"([0-9]{2,3})\*", text):
        return Restriction("years", f"{stem[1]:0<4}-{stem[1]:9<4}")
    years = re.findall(r"(?i)(?<!\d)\d{4}(?!\d)|current", text)
    if not 1 <= len(years) <= 2 or not years[0].isdigit():
        raise InputError(tr("Give a year, or a first and a last year."))
    return Restriction("years", f"{years[0]}-{years[-1] if years[-1].isdigit() else MAX_YEAR}")


def parse_language(text: str) -> Restriction:
    """Parse a language name or three-letter code into a restriction."""
    language_name = text.lower().removesuffix(" language")
    return Restriction("language", _LANGUAGES.get(language_name, language_name))


def apply_field_tag(expression: Expression, target: field_tags.TagTarget) -> Expression:
    """Apply the field tag `target` to every leaf of `expression` that has no tag yet."""

    def apply_to_leaf(leaf: Leaf) -> Expression:
        leaf = _convert_reference_to_words(leaf)
        if not isinstance(leaf, Words | Near) or leaf.fields:
            return leaf
        if isinstance(target, tuple):
            return replace_fields(leaf, target)
        if isinstance(leaf, Near):
            raise InputError(tr("This field cannot be searched by proximity."))
        return _parse_special_field(leaf.text, target)

    return map_leaves(expression, apply_to_leaf)


def _parse_special_field(text: str, target: field_tags.SpecialTag) -> Expression:
    if target == "years":
        return parse_years(text)
    if target == "limit":
        return _parse_limit(text.lower(), "subset")
    if target == "language":
        return parse_language(text)
    if target == "qualifier":
        return Restriction("qualifier", field_tags.normalise_qualifier(text))
    if target == "type":
        return Restriction("type", text.lower())
    heading_name, _, qualifier = text.partition("/")
    return parse_subject(
        heading_name, qualifier, major=target.startswith("major"), exploded=target.endswith("exploded")
    )


def parse_limits(conditions: str) -> Expression:
    """Parse the conditions that follow Ovid's "limit 5 to"."""
    tokens = re.split(r"(?i)\s+(and|or)\s+", conditions.strip("(). "))
    operators = {operator.upper() for operator in tokens[1::2]}
    if len(operators) > 1:
        raise InputError(tr("Put limits that mix AND and OR on lines of their own."))
    return join_operands(
        "OR" if "OR" in operators else "AND",
        [_parse_limit(condition.strip('"“”() ').lower()) for condition in tokens[::2]],
    )


def _parse_limit(text: str, fallback_kind: Literal["subset", "command"] = "command") -> Restriction:
    if re.match(r"yr\s?=", text):
        return parse_years(text)
    if text.removesuffix("s") in _CHECK_TAGS:
        return Restriction("limit", _CHECK_TAGS[text.removesuffix("s")])
    if text.endswith(" language") or text in _LANGUAGES.values():
        return parse_language(text)
    if not split_patterns(text):
        raise InputError(tr("A word is missing."))
    return Restriction(fallback_kind, text)


def set_untestable_false(expression: Expression) -> Expression:
    """Make an untestable restriction match nothing, so that it is neutral under OR or after NOT."""
    if isinstance(expression, Restriction) and expression.kind in ("subset", "command"):
        return replace(expression, untestable_result=False)
    return expression


def has_untagged_words(expression: Expression) -> bool:
    """Return whether `expression` has words with no field tag."""
    return any(isinstance(leaf, Words) and not leaf.fields for leaf in iter_leaves(expression))


def parse_line_range(text: str, max_line_count: int) -> Expression:
    """Parse Ovid's or/1-4,7 into line references. Each range spans at most `max_line_count` lines."""
    operator, _, ranges_text = text.partition("/")
    line_numbers: list[int] = []
    for range_text in ranges_text.split(","):
        bounds = [int(bound[:9]) for bound in re.findall(r"\d+", range_text)]
        if len(bounds) > 2 or not bounds[0] <= bounds[-1] < bounds[0] + max_line_count:
            raise InputError(tr("This is not a range of lines."))
        line_numbers += range(bounds[0], bounds[-1] + 1)
    references = tuple(map(Reference, line_numbers))
    return references[0] if len(line_numbers) == 1 else Group("OR" if operator.upper() == "OR" else "AND", references)
