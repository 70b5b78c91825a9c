"""Serialise an adapted expression in a search engine's syntax.

Engines differ in precedence and some misparse a leading NOT, so every group is parenthesised and NOT always has a left
operand.
"""

import re

from core.retrieval.query.engines import ENGINES
from core.retrieval.text import field_tags
from core.retrieval.text.expression import (
    FIELDS,
    WILDCARD_PATTERN,
    Column,
    Expression,
    Fields,
    Group,
    Near,
    Not,
    Reference,
    Restriction,
    Subject,
    Syntax,
    Words,
    get_operands,
    join_operands,
    split_patterns,
)
from core.retrieval.text.highlights import find_term_spans
from core.retrieval.text.index import SearchIndex
from core.retrieval.text.leaf_parser import MAX_YEAR, MIN_YEAR

_RESERVED_WORD_PATTERN = re.compile(r"(?i)and|or|not|near|next|same|pre|w|use|to|exp|limit|adj\d*|[nw]\d+|[#?*]*\d+")
_UNQUOTED_WORD_PATTERN = re.compile(r"(?:[^\W_]|[*?#$・])+")
_QUALIFIER_CODES = {name: code for code, name in field_tags.QUALIFIERS.items()}
_FILTER_TEMPLATES = {
    "pubmed": {"type": '"{}"[pt]', "qualifier": '"{}"[sh]', "language": '"{}"[la]'},
    "ovid": {"type": '"{}".pt.', "qualifier": '"{}".fs.', "language": '"{}".lg.'},
}
MATCH_NONE = Group("OR", ())
_MAX_QUERY_YEAR = 2099
_MAX_SCANNED_RECORDS = 300  # to find the hyphenated forms of a phrase


def normalise_negation(expression: Expression) -> tuple[Expression, bool]:
    """Rewrite `expression` so that NOT only ends an AND. Also return whether the original is its negation."""
    if isinstance(expression, Not):
        inner_expression, is_negated = normalise_negation(expression.operand)
        return inner_expression, not is_negated
    if not isinstance(expression, Group):
        return expression, False
    # De Morgan: an OR is the negation of the AND of the negations.
    is_or = expression.operator == "OR"
    normalised_operands = [normalise_negation(operand) for operand in expression.operands]
    included_terms = [term for term, is_negated in normalised_operands if is_negated == is_or]
    excluded_terms = [term for term, is_negated in normalised_operands if is_negated != is_or and term != MATCH_NONE]
    if MATCH_NONE in included_terms:
        return MATCH_NONE, is_or
    if not included_terms:
        return join_operands("OR", excluded_terms), not is_or
    conjunction = join_operands(
        "AND", [Group("OR", (term,)) if _has_trailing_not(term) else term for term in included_terms]
    )
    return (
        Group("AND", (conjunction, Not(join_operands("OR", excluded_terms)))) if excluded_terms else conjunction
    ), is_or


def _has_trailing_not(expression: Expression) -> bool:
    return isinstance(get_operands(expression, "AND")[-1], Not)


class QueryWriter:
    """Serialise expressions in one engine's syntax."""

    def __init__(self, syntax: Syntax, index: SearchIndex) -> None:
        self._syntax, self._engine, self._index = syntax, ENGINES[syntax], index

    def format_operator(self, name: str) -> str:
        """Return the engine's spelling of the Boolean operator `name`."""
        name = self._engine.not_operator if name == "NOT" else name
        return name.lower() if self._syntax == "ovid" else name

    def write_expression(self, expression: Expression, parenthesise: bool = True, separator: str = " ") -> str:
        """Serialise a result of `normalise_negation`, with `separator` before each outermost operator."""
        if not isinstance(expression, Group):
            return self._format_leaf_group([expression], True)
        if len(expression.operands) == 1:
            return self.write_expression(expression.operands[0], parenthesise, separator)
        last_operand = expression.operands[-1]
        if isinstance(last_operand, Not):
            operand_texts, operator = (
                [self.write_expression(expression.operands[0]), self.write_expression(last_operand.operand)],
                "NOT",
            )
        elif expression.operator == "AND":
            operand_texts, operator = [self.write_expression(operand) for operand in expression.operands], "AND"
        else:
            operand_texts, operator = self._format_alternatives(expression.operands), "OR"
        text = f"{separator}{self.format_operator(operator)} ".join(operand_texts)
        return f"({text})" if parenthesise and len(operand_texts) > 1 else text

    def _format_alternatives(self, operands: tuple[Expression, ...]) -> list[str]:
        """Format OR operands, grouping words in the same fields under one tag if the engine allows it."""
        leaf_groups: dict[object, list[Expression]] = {}
        for operand_index, operand in enumerate(operands):
            can_share_tag = (
                isinstance(operand, Words | Near)
                and self._syntax != "pubmed"
                and self._get_tag_template(operand.fields) != "{}"
            )
            leaf_groups.setdefault(operand.fields if can_share_tag else operand_index, []).append(operand)  # type: ignore[union-attr]
        return [
            self.write_expression(leaf_group[0])
            if isinstance(leaf_group[0], Group)
            else self._format_leaf_group(leaf_group, False)
            for leaf_group in leaf_groups.values()
        ]

    def _get_tag_template(self, fields: Fields | None) -> str:
        return self._engine.tags[fields or FIELDS]

    def _format_leaf_group(self, leaf_group: list[Expression], is_standalone: bool) -> str:
        first_leaf = leaf_group[0]
        if isinstance(first_leaf, Near) and self._syntax == "pubmed":
            return (
                self._get_tag_template(first_leaf.fields)
                .replace("]", f":~{first_leaf.max_gap}]")
                .format(_format_word_pair(first_leaf))
            )
        if not isinstance(first_leaf, Words | Near):
            return self._format_metadata_leaf(first_leaf)
        texts = [text for leaf in leaf_group for text in self._format_untagged(leaf)]
        text, tag = f" {self.format_operator('OR')} ".join(texts), self._get_tag_template(first_leaf.fields)
        if "(" in tag:
            return tag.format(text[1:-1] if len(texts) == 1 and isinstance(first_leaf, Near) else text)
        return tag.format(f"({text})" if len(texts) > 1 and (is_standalone or tag != "{}") else text)

    def _format_untagged(self, leaf: Expression) -> list[str]:
        if isinstance(leaf, Words):
            return self._format_exact_forms(leaf) if self._syntax == "scopus" else [self._format_words(leaf)]
        assert isinstance(leaf, Near)
        if self._syntax == "lucene":
            reversed_forms = [] if leaf.ordered else [Near(leaf.right, leaf.left, leaf.max_gap)]
            return [f"{_format_word_pair(form)}~{leaf.max_gap}" for form in (leaf, *reversed_forms)]
        return [
            f"({self._format_proximity_operand(leaf.left)} {self._format_proximity_operator(leaf)} "
            f"{self._format_proximity_operand(leaf.right)})"
        ]

    def _format_proximity_operand(self, side: Expression) -> str:
        operand_texts = [
            self._format_words(operand) if isinstance(operand, Words) else self._format_untagged(operand)[0]
            for operand in get_operands(side, "OR")
        ]
        return (
            operand_texts[0]
            if len(operand_texts) == 1
            else "(" + f" {self.format_operator('OR')} ".join(operand_texts) + ")"
        )

    def _format_proximity_operator(self, near: Near) -> str:
        if self._syntax == "wos":
            return f"NEAR/{near.max_gap}"
        if self._syntax == "scopus" or (near.ordered and near.max_gap):
            return f"{'PRE' if near.ordered else 'W'}/{near.max_gap}"
        return "adj" if near.ordered else f"adj{near.max_gap + 1}"

    def _format_words(self, words: Words) -> str:
        text = WILDCARD_PATTERN.sub(
            lambda match: self._engine.wildcards[match[0]], _strip_special_characters(words.text)
        )
        has_wildcard = bool(WILDCARD_PATTERN.search(words.text))
        is_lemmatised = self._syntax == "wos" and not has_wildcard  # it lemmatises unquoted words
        is_single_token = len(split_patterns(words.text)) == 1 or self._syntax in ("plain", "cinii")
        if (
            _UNQUOTED_WORD_PATTERN.fullmatch(text)
            and is_single_token
            and not _RESERVED_WORD_PATTERN.fullmatch(text)
            and not is_lemmatised
        ):
            return text
        return f'"{text}"'

    def _format_exact_forms(self, words: Words) -> list[str]:
        """Format each hyphenation of `words` in braces, where Scopus adds no plurals and a hyphen is not a space."""
        if WILDCARD_PATTERN.search(words.text):
            return [self._format_words(words)]
        forms = {_strip_special_characters(words.text).lower(): _strip_special_characters(words.text)}
        if len(split_patterns(words.text)) > 1:
            for position in self._index.match_expression(words).nonzero()[0][:_MAX_SCANNED_RECORDS].tolist():
                record = self._index.records[position]
                for text in (record.title, record.abstract, *record.keywords):
                    for variant in (text[start:end].lower() for start, end in find_term_spans(text, [words])):
                        if re.fullmatch(r"\w+(?:[ -]\w+)+", variant):
                            forms.setdefault(variant, variant)
        return [f"{{{form}}}" for form in forms.values()]

    def _format_metadata_leaf(self, leaf: Expression) -> str:
        if isinstance(leaf, Reference):
            return self._engine.reference_template.format(leaf.number)
        if isinstance(leaf, Column):
            return f"[{leaf.name}]"
        if isinstance(leaf, Subject):
            return self._format_subject(leaf)
        assert isinstance(leaf, Restriction)
        if leaf.kind == "limit":
            return f"{leaf.value}/" if self._syntax == "ovid" else f"{leaf.value.lower()}[filter]"
        if leaf.kind in ("subset", "command"):
            return (
                f'"{_strip_special_characters(leaf.value)}"[sb]'
                if " " in leaf.value or not leaf.value.isalnum()
                else f"{leaf.value}[sb]"
            )
        if leaf.kind == "language" and self._syntax in ("scopus", "wos"):
            return ("LANGUAGE({})" if self._syntax == "scopus" else "LA=({})").format(
                self._format_words(Words(leaf.value))
            )
        if leaf.kind != "years":
            return _FILTER_TEMPLATES["pubmed" if self._syntax == "pubmed" else "ovid"][leaf.kind].format(
                _strip_special_characters(leaf.value)
            )
        first_year, last_year = leaf.value.split("-")
        if self._syntax == "ovid":
            return _format_ovid_years(int(first_year), int(last_year))
        if self._syntax == "scopus":
            lower_condition, upper_condition = f"PUBYEAR > {int(first_year) - 1:04}", f"PUBYEAR < {int(last_year) + 1}"
            return (
                lower_condition
                if int(last_year) == MAX_YEAR
                else upper_condition
                if int(first_year) == MIN_YEAR
                else f"({lower_condition} AND {upper_condition})"
            )
        if self._syntax == "wos":
            return f"PY=({first_year}-{min(int(last_year), _MAX_QUERY_YEAR)})"
        return f"{first_year}:{last_year}[dp]"

    def _format_subject(self, subject: Subject) -> str:
        heading_name = re.sub(r'["“”/\[\]]', " ", subject.name)
        if self._syntax == "pubmed" or not set(subject.qualifiers) <= set(_QUALIFIER_CODES):
            tag = ("majr" if subject.major else "mh") + ("" if subject.exploded else ":noexp")
            qualifiers = ",".join(subject.qualifiers).replace("&", "and")
            return f'"{heading_name}/{qualifiers}"[{tag}]' if qualifiers else f'"{heading_name}"[{tag}]'
        if not re.fullmatch(r"[\w ,-]+", heading_name) or any(
            _RESERVED_WORD_PATTERN.fullmatch(word) for word in heading_name.split()
        ):
            heading_name = f'"{heading_name}"'
        explode_prefix = "exp " if subject.exploded else ""
        major_prefix = "*" if subject.major else ""
        return f"{explode_prefix}{major_prefix}{heading_name}/" + ",".join(
            _QUALIFIER_CODES[qualifier] for qualifier in subject.qualifiers
        )


def _format_ovid_years(first_year: int, last_year: int) -> str:
    """Ovid has ranges only in its limit command, so whole centuries and decades are written as stems."""
    stems, year = [], first_year
    while year <= (_MAX_QUERY_YEAR if last_year == MAX_YEAR else last_year):
        digit_count = next(
            exponent for exponent in (2, 1, 0) if year % 10**exponent == 0 and year + 10**exponent - 1 <= last_year
        )
        stems.append(f"{year // 10**digit_count}*" if digit_count else f'"{year}"')
        year += 10**digit_count
    return "(" + " or ".join(stems or [f'"{first_year}"']) + ").yr."


def _format_word_pair(near: Near) -> str:
    assert isinstance(near.left, Words) and isinstance(near.right, Words)
    return f'"{_strip_special_characters(near.left.text)} {_strip_special_characters(near.right.text)}"'


def _strip_special_characters(text: str) -> str:
    """Remove characters that engines parse as tags, quotes or wildcards even in a phrase, and never index."""
    return " ".join(re.sub(r'["“”„「」『』$:\\{}\[\]()]', " ", text).split())


def format_plain_query(expression: Expression) -> str:
    """Format `expression` in the plain syntax of a classifier."""
    positive_expression, is_negated = normalise_negation(expression)
    return ("NOT " if is_negated else "") + QueryWriter("plain", SearchIndex(())).write_expression(
        positive_expression, parenthesise=is_negated
    )
