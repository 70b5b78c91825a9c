"""Operator-precedence parser for one query, or one strategy line, in any engine's syntax."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from core.common import limits
from core.common.messages import InputError, format_excerpt, tr
from core.retrieval.text import field_tags, leaf_parser
from core.retrieval.text.expression import (
    Column,
    Expression,
    ExpressionError,
    Not,
    Reference,
    Syntax,
    Words,
    join_operands,
)
from core.retrieval.text.lexer import Lexeme, convert_to_half_width, detect_syntax, tokenize_query
from core.retrieval.text.tokenizer import JAPANESE_CHARACTERS

_DEFAULT_PRECEDENCE = {"OR": 1, "AND": 2, "NOT": 2, "near": 3}
_LEFT_TO_RIGHT_PRECEDENCE = {"OR": 1, "AND": 1, "NOT": 1, "near": 3}
_PRECEDENCE_BY_SYNTAX: dict[Syntax, dict[str, int]] = {
    "pubmed": _LEFT_TO_RIGHT_PRECEDENCE,
    "ovid": _LEFT_TO_RIGHT_PRECEDENCE,
    "scopus": {"NOT": 1, "AND": 2, "near": 3, "OR": 4},
}
_NESTING_OPERATOR_PAIRS = ({"OR", "AND"}, {"OR", "NOT"})
_IMPLICIT_AND_SYNTAXES = ("pubmed", "scopus", "wos", "cinii")
_DEFAULT_NEAR_DISTANCE = 15  # Web of Science's NEAR with no number
_OPERAND_START_KINDS = ("word", "phrase", "exact", "(", "prefix")
_UNSUPPORTED_SYMBOL_PATTERN = re.compile(r"[~^=<>|;!\\@]|^[-+]\D|:(?!$)|^NEXT/|/(?:exp|mj|de)$")
_EBSCO_OPERATOR_PATTERN = re.compile(r"[NW]\d+|SAME|TI|AB|TX|MH|SU")  # rejected when followed by other words
_JAPANESE_PATTERN = re.compile(f"[{JAPANESE_CHARACTERS}]")
_LIMIT_COMMAND_PATTERN = re.compile(r"(?is)\s*limit\s+#?(\d{1,9})\s+to\s+(.+)")
_DEDUPLICATE_COMMAND_PATTERN = re.compile(r"(?i)\s*remove duplicates from\s+(\d{1,9})\s*")
_DATE_RANGE_PATTERN = re.compile(r'(?i)"?(\d{4})[\d/]*"?(?:\[[a-z -]+\])?\s*:\s*"?(\d{4})[\d/]*"?(?=\s?\[)')
_PUBYEAR_PATTERN = re.compile(r"(?i)\bPUBYEAR\s*(<|>|=|AFT|BEF|IS)\s*(\d{4})\b")


@dataclass(frozen=True)
class ParseResult:
    """A parsed expression and the parser's warnings."""

    expression: Expression
    notes: tuple[str, ...] = ()
    """Warnings where the interpretation may differ from the engine's, or from the user's intent."""


@lru_cache(maxsize=512)
def parse_term(term: str) -> Expression:
    """Parse a standalone query, detecting its syntax from its tags."""
    return parse_query(term, detect_syntax(term)).expression


def parse_query(text: str, syntax: Syntax, in_strategy: bool = False) -> ParseResult:
    """Parse `text` in the given `syntax`. If `in_strategy`, a bare number is a reference to another line."""
    limits.check_limit(len(text), limits.MAX_TERM_LENGTH, tr("characters in a term"))
    if in_strategy and (command := _DEDUPLICATE_COMMAND_PATTERN.fullmatch(convert_to_half_width(text))):
        return ParseResult(Reference(int(command[1])))
    parser = _Parser(text, syntax, in_strategy)
    if in_strategy and (command := _LIMIT_COMMAND_PATTERN.fullmatch(convert_to_half_width(text))):
        with parser.locate_errors(command.start(2)):
            return ParseResult(join_operands("AND", [Reference(int(command[1])), leaf_parser.parse_limits(command[2])]))
    return parser.parse_text()


class _Parser:
    def __init__(self, text: str, syntax: Syntax, in_strategy: bool) -> None:
        self._text, self._syntax, self._in_strategy = text, syntax, in_strategy
        self._precedence = _PRECEDENCE_BY_SYNTAX.get(syntax, _DEFAULT_PRECEDENCE)
        self._lexemes = tokenize_query(_normalise_year_ranges(text))
        self._lexeme_index = 0
        self._notes: list[str] = []

    @contextmanager
    def locate_errors(self, position: int) -> Iterator[None]:
        """Convert any InputError raised in the block to an ExpressionError at character `position`."""
        try:
            yield
        except ExpressionError:
            raise
        except InputError as error:
            raise ExpressionError(str(error), self._text, position) from None

    @property
    def _lookahead(self) -> Lexeme:
        return self._lexemes[self._lexeme_index]

    def _accept_lexeme(self, *kinds: str) -> Lexeme | None:
        if self._lookahead.kind not in kinds:
            return None
        self._lexeme_index += 1
        return self._lexemes[self._lexeme_index - 1]

    def _make_error(self, cause: str) -> ExpressionError:
        return ExpressionError(cause, self._text, self._lookahead.start)

    def parse_text(self) -> ParseResult:
        """Parse the entire text, and raise ExpressionError if any input remains."""
        expression = self._parse_sequence(0)
        if self._lookahead.kind == ")":
            raise self._make_error(tr("This parenthesis closes nothing."))
        if not self._accept_lexeme("end"):
            raise self._make_error(tr("AND, OR or NOT is missing."))
        if self._syntax == "pubmed" and leaf_parser.has_untagged_words(expression):
            self._notes.append(tr("PubMed adds synonyms and headings to words with no tag. Here they stand as typed."))
        elif leaf_parser.has_untagged_words(expression) and re.search(r"(?i)\w (?:and|or) [\w ,-]+/", self._text):
            self._notes.append(tr("If this “and” or “or” is part of a heading, put the heading in quotes."))
        return ParseResult(expression, tuple(dict.fromkeys(self._notes)))

    def _parse_sequence(self, depth: int) -> Expression:
        operands, operators = [self._parse_operand(depth)], list[Lexeme]()
        operator_kinds, previous_kind = set(), ""
        while operator := self._parse_operator():
            # A chain of proximity operators, or of operators taken from left to right, nests with no parenthesis.
            depth += previous_kind == operator.kind == "near" or (
                self._precedence is _LEFT_TO_RIGHT_PRECEDENCE
                and {previous_kind, operator.kind} in _NESTING_OPERATOR_PAIRS
            )
            previous_kind = operator.kind
            while operators and self._precedence[operators[-1].kind] >= self._precedence[operator.kind]:
                self._apply_operator(operands, operators.pop())
            operators.append(operator)
            operands.append(self._parse_operand(depth))
            operator_kinds.add(operator.kind)
        while operators:
            self._apply_operator(operands, operators.pop())
        if "OR" in operator_kinds and len(operator_kinds) > 1 and self._in_strategy:
            self._notes.append(tr("OR is mixed with other operators. Engines order them differently: add parentheses."))
        return operands[0]

    def _parse_operator(self) -> Lexeme | None:
        if operator := self._accept_lexeme("AND", "OR", "NOT", "near"):
            return (operator.kind == "AND" and self._accept_lexeme("NOT")) or operator
        previous_lexeme, lookahead = self._lexemes[self._lexeme_index - 1], self._lookahead
        if lookahead.kind in _OPERAND_START_KINDS and (
            self._syntax in _IMPLICIT_AND_SYNTAXES or self._is_implicit_and(previous_lexeme, lookahead)
        ):
            return lookahead._replace(kind="AND")
        return None

    def _is_implicit_and(self, left_lexeme: Lexeme, right_lexeme: Lexeme) -> bool:
        """Return whether the lexemes are separated by a full-width space (as in CiNii) or are both Japanese."""
        both_japanese = _JAPANESE_PATTERN.match(left_lexeme.text[-1:]) and _JAPANESE_PATTERN.match(right_lexeme.text)
        return bool(both_japanese) or "\u3000" in self._text[left_lexeme.end : right_lexeme.start]

    def _apply_operator(self, operands: list[Expression], operator: Lexeme) -> None:
        right, left = operands.pop(), operands.pop()
        if operator.kind == "near":
            with self.locate_errors(operator.start):
                operands.append(leaf_parser.build_proximity(left, right, *_parse_proximity(operator.text.lower())))
        else:
            left = leaf_parser.set_untestable_false(left) if operator.kind == "OR" else left
            right = right if operator.kind == "AND" else leaf_parser.set_untestable_false(right)
            right_operand = Not(right) if operator.kind == "NOT" else right
            operands.append(join_operands("OR" if operator.kind == "OR" else "AND", [left, right_operand]))

    def _parse_operand(self, depth: int) -> Expression:
        if depth > limits.MAX_NESTING_DEPTH:
            raise self._make_error(tr("A term can nest at most {limit} levels deep.", limit=limits.MAX_NESTING_DEPTH))
        first_lexeme = self._lookahead
        with self.locate_errors(first_lexeme.start):
            if self._accept_lexeme("NOT"):
                return Not(self._parse_operand(depth + 1))
            if self._accept_lexeme("prefix"):
                tag_table = {"=": field_tags.WOS_TAGS, ":": field_tags.LUCENE_TAGS}.get(
                    first_lexeme.text[-1], field_tags.SCOPUS_TAGS
                )
                target = _lookup_tag(tag_table, first_lexeme.text.rstrip("=: "))
                return leaf_parser.apply_field_tag(self._parse_operand(depth + 1), target)
            if self._accept_lexeme("tag"):
                return Column(first_lexeme.text.strip())
            if self._in_strategy and self._accept_lexeme("range"):
                return leaf_parser.parse_line_range(first_lexeme.text, limits.MAX_STRATEGY_LINES)
            expression = self._parse_group(depth) if self._accept_lexeme("(") else self._parse_text_operand()
        while tag := self._accept_lexeme("slop", "tag", "suffix"):
            with self.locate_errors(tag.start):
                expression = self._apply_tag(expression, tag)
        return expression

    def _parse_group(self, depth: int) -> Expression:
        open_parenthesis = self._lexemes[self._lexeme_index - 1]
        expression = self._parse_sequence(depth + 1)
        if self._accept_lexeme(")"):
            return expression
        if self._lookahead.kind != "end":
            raise self._make_error(tr("AND, OR or NOT is missing."))
        raise ExpressionError(tr("This parenthesis is never closed."), self._text, open_parenthesis.start)

    def _parse_text_operand(self) -> Expression:
        """Parse words, a phrase, a line number, or Ovid's exp *Heading/."""
        start = end = self._lexeme_index
        while self._lexemes[end].kind in ("word", "phrase", "exact"):
            end += 1
        lexemes = self._lexemes[start:end]
        if not lexemes:
            raise self._make_error(tr("A word is missing."))
        if self._lexemes[end].kind == "slash":
            self._lexeme_index = end + 1
            operand_text = " ".join(lexeme.text for lexeme in lexemes)
            explode_prefix, major_prefix, operand_text = re.fullmatch(
                r"(?is)(exp\s+)?(\*\s*)?(.*)", operand_text
            ).groups()  # type: ignore[union-attr]
            return leaf_parser.parse_subject(
                operand_text, self._lexemes[end].text, bool(major_prefix), bool(explode_prefix)
            )
        if lexemes[0].kind == "word" and lexemes[0].text.lower() == "exp" and len(lexemes) > 1:
            raise self._make_error(tr("A subject heading ends with /, or with / and MeSH's two-letter qualifiers."))
        is_tagged = self._lexemes[end].kind in ("tag", "suffix")
        lexeme_count = 1
        if self._syntax not in _IMPLICIT_AND_SYNTAXES or is_tagged:
            for left_lexeme, right_lexeme in pairwise(lexemes):
                if not left_lexeme.kind == right_lexeme.kind == "word" or self._is_implicit_and(
                    left_lexeme, right_lexeme
                ):
                    break
                lexeme_count += 1
        self._lexeme_index += lexeme_count
        return self._parse_words(lexemes[:lexeme_count], is_tagged)

    def _parse_words(self, lexemes: list[Lexeme], is_tagged: bool) -> Expression:
        text = " ".join(lexeme.text for lexeme in lexemes)
        if lexemes[0].kind == "exact":
            text = re.sub(r"[*?#$]", " ", text)
        elif lexemes[0].kind == "word":
            if (
                re.fullmatch(r"#\d{1,9}" if self._lookahead.kind == "tag" else r"#\d{1,9}|\d{1,3}", text)
                and self._in_strategy
            ):
                return Reference(int(text.lstrip("#")))
            if re.fullmatch(r"#\d+", text):
                raise InputError(tr("Lines can be referred to only in a strategy."))
            for word in lexemes:
                has_list_separator = word.text.endswith((",", "、")) and not is_tagged
                has_list_separator |= word.text.endswith(":") and self._syntax != "ovid"  # where it is a wildcard
                if (
                    has_list_separator
                    or _UNSUPPORTED_SYMBOL_PATTERN.search(word.text)
                    or (_EBSCO_OPERATOR_PATTERN.fullmatch(word.text) and word in lexemes[:-1] and not is_tagged)
                ):
                    cause = tr("This is no operator that can be tested here. To search for it, put it in quotes.")
                    raise ExpressionError(cause, self._text, word.start)
        if self._syntax == "pubmed" and re.search(r"\w[?#$]", text):
            self._notes.append(tr("PubMed has no wildcard but *. The others are read here as Ovid's."))
        return leaf_parser.parse_words(text, self._syntax)

    def _apply_tag(self, expression: Expression, tag: Lexeme) -> Expression:
        if tag.kind == "slop":
            return leaf_parser.build_sloppy_phrase(expression, int(tag.text[:9]))
        if tag.kind == "suffix":
            leaf_parser.require_words(expression)
            return self._apply_ovid_fields(expression, re.findall(r"\w\w", tag.text.lower()))
        tag_name, _, max_gap = re.sub(r"\s*:\s*", ":", convert_to_half_width(tag.text)).strip().partition(":~")
        if max_gap:
            if not max_gap.isdecimal():
                raise InputError(tr("Enter a whole number."))
            if isinstance(expression, Words) and len(expression.text.split()) > 2:
                self._notes.append(tr("Proximity of three or more words is only approximated here."))
            expression = leaf_parser.build_unordered_proximity(expression, int(max_gap[:9]))
        return leaf_parser.apply_field_tag(expression, _lookup_tag(field_tags.PUBMED_TAGS, tag_name))

    def _apply_ovid_fields(self, expression: Expression, codes: list[str]) -> Expression:
        targets = [
            _lookup_tag(field_tags.OVID_TAGS, code)
            for code in [code for code in codes if code in field_tags.OVID_TAGS] or codes
        ]
        if unknown_codes := [code for code in codes if code not in field_tags.OVID_TAGS]:
            self._notes.append(
                tr("The field “{field}” cannot be tested here, and is left out.", field=unknown_codes[0])
            )
        fields = [field for target in targets if isinstance(target, tuple) for field in target]
        special_tags: list[field_tags.TagTarget] = [target for target in targets if isinstance(target, str)]
        if fields and "heading" in special_tags:  # the words may have wildcards, which a whole heading cannot
            fields.append("headings")
            special_tags.remove("heading")
        targets = [field_tags.sort_fields(fields), *special_tags] if fields else special_tags
        return join_operands("OR", [leaf_parser.apply_field_tag(expression, target) for target in targets])


def _normalise_year_ranges(text: str) -> str:
    """Rewrite each PubMed or Scopus year range as one word, padded so that character offsets are preserved."""

    def format_year_range(match: re.Match[str]) -> str:
        year_number, comparator = int(match[2]), match[1].upper()
        first_year = (
            year_number + 1
            if comparator in (">", "AFT")
            else leaf_parser.MIN_YEAR
            if comparator in ("<", "BEF")
            else year_number
        )
        last_year = (
            year_number - 1
            if comparator in ("<", "BEF")
            else leaf_parser.MAX_YEAR
            if comparator in (">", "AFT")
            else year_number
        )
        return f"PY={first_year:04}-{last_year:04}".ljust(len(match[0]))

    return _PUBYEAR_PATTERN.sub(
        format_year_range, _DATE_RANGE_PATTERN.sub(lambda match: f"{match[1]}-{match[2]}".ljust(len(match[0])), text)
    )


def _lookup_tag(tag_table: dict[str, field_tags.TagTarget], tag_name: str) -> field_tags.TagTarget:
    if tag_name.lower() not in tag_table:
        raise InputError(tr("The field “{field}” cannot be tested here.", field=format_excerpt(tag_name)))
    return tag_table[tag_name.lower()]


def _parse_proximity(operator: str) -> tuple[int, bool]:
    """Return the maximum number of intervening words, and whether the order is fixed.

    Ovid's adj3 counts the second word too.
    """
    digits = re.sub(r"\D", "", operator)[:9]
    if not digits:
        return (_DEFAULT_NEAR_DISTANCE, False) if operator == "near" else (0, True)
    return max(0, int(digits) - operator.startswith("adj")), operator.startswith("pre")
