"""The engine-independent syntax tree of a search query."""

import dataclasses
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from core.common.messages import InputError, tr
from core.retrieval.text.tokenizer import LETTER_PATTERN, UNSPACED_CHARACTERS, normalise_for_search

Syntax = Literal["plain", "pubmed", "ovid", "scopus", "wos", "lucene", "cinii"]
SearchField = Literal["title", "abstract", "keywords", "headings"]
Fields = tuple[SearchField, ...]
FIELDS: Fields = ("title", "abstract", "keywords", "headings")
WILDCARD_PATTERN = re.compile(r"[*?#]")
"""Matches a wildcard: * is any number of letters, ? is zero or one, and # is exactly one."""
_TOKEN_PATTERN = re.compile(f"[*?#]*{LETTER_PATTERN}(?:{LETTER_PATTERN}|[*?#])*|[{UNSPACED_CHARACTERS}]")


@dataclass(frozen=True)
class Words:
    """Consecutive words, which may hold wildcards."""

    text: str
    fields: Fields | None = None
    """In the order of `FIELDS`. None is no tag, which searches them all."""


@dataclass(frozen=True)
class Near:
    """A proximity match of two operands in one field, with at most `max_gap` words between them.

    Each operand is `Words`, an OR of `Words`, or another `Near`.
    """

    left: Expression
    right: Expression
    max_gap: int
    ordered: bool = False
    fields: Fields | None = None


@dataclass(frozen=True)
class Subject:
    """A whole subject heading, with any one of the qualifiers if some are given."""

    name: str
    qualifiers: tuple[str, ...] = ()
    major: bool = False
    exploded: bool = False


@dataclass(frozen=True)
class Restriction:
    """A publication type, a qualifier on any heading, a language, years as "1990-2000", or a limit such as humans.

    A PubMed subset or any other Ovid limit command cannot be evaluated locally, and is only passed through.
    """

    kind: Literal["type", "qualifier", "language", "years", "limit", "subset", "command"]
    value: str
    untestable_result: bool = True
    """The match result if it cannot be evaluated: False after NOT or under OR, so that it is neutral there."""


@dataclass(frozen=True)
class Column:
    """A yes/no column of the imported records."""

    name: str


@dataclass(frozen=True)
class Reference:
    """A reference to an earlier line of a strategy."""

    number: int


@dataclass(frozen=True)
class Not:
    """The negation of `operand`."""

    operand: Expression


@dataclass(frozen=True)
class Group:
    """An AND or OR of operands. An empty AND is true, and an empty OR is false."""

    operator: Literal["AND", "OR"]
    operands: tuple[Expression, ...]


Leaf = Words | Near | Subject | Restriction | Column | Reference
Expression = Leaf | Not | Group


class ExpressionError(InputError):
    """A syntax error whose message shows the term with a pointer at `position`."""

    def __init__(self, cause: str, term: str, position: int) -> None:
        context = term[max(0, position - 30) : position] + "▶" + term[position : position + 30]
        location = tr("At character {position}: {context}", position=position + 1, context=" ".join(context.split()))
        super().__init__(f"{cause} {location}")
        self.position = position


@lru_cache(maxsize=20_000)
def split_patterns(text: str) -> tuple[str, ...]:
    """Split the text of a `Words` leaf into normalised tokens, each with its wildcards."""
    return tuple(_TOKEN_PATTERN.findall(normalise_for_search(text)))


def convert_to_regex(pattern: str) -> str:
    """Convert a token with wildcards to a regular expression."""

    def build_quantifier(match: re.Match[str]) -> str:
        return f"{LETTER_PATTERN}{{{match[0].count('#')},{'' if '*' in match[0] else len(match[0])}}}"

    return re.sub(r"[*?#]+", build_quantifier, pattern)


def join_operands(operator: Literal["AND", "OR"], operands: Sequence[Expression]) -> Expression:
    """Join `operands` with `operator`, flattening nested groups. A single operand is returned unwrapped."""
    flattened_operands: list[Expression] = []
    for operand in operands:
        flattened_operands += (
            operand.operands if isinstance(operand, Group) and operand.operator == operator else [operand]
        )
    return flattened_operands[0] if len(flattened_operands) == 1 else Group(operator, tuple(flattened_operands))


def get_operands(expression: Expression, operator: Literal["AND", "OR"]) -> tuple[Expression, ...]:
    """Return the operands of `expression` if it is a group of `operator`, otherwise (expression,)."""
    return expression.operands if isinstance(expression, Group) and expression.operator == operator else (expression,)


def iter_leaves(expression: Expression) -> Iterator[Leaf]:
    """Yield the leaves of `expression` from left to right."""
    if isinstance(expression, Not):
        yield from iter_leaves(expression.operand)
    elif isinstance(expression, Group):
        for operand in expression.operands:
            yield from iter_leaves(operand)
    else:
        yield expression


def iter_words(expression: Expression) -> Iterator[Words]:
    """Yield every `Words` leaf, including the operands of proximity operators."""
    for leaf in iter_leaves(expression):
        if isinstance(leaf, Near):
            yield from iter_words(leaf.left)
            yield from iter_words(leaf.right)
        elif isinstance(leaf, Words):
            yield leaf


def map_leaves(expression: Expression, transform: Callable[[Leaf], Expression]) -> Expression:
    """Apply `transform` to every leaf, flattening groups and removing duplicate operands."""
    if isinstance(expression, Not):
        return Not(map_leaves(expression.operand, transform))
    if isinstance(expression, Group):
        mapped_expression = join_operands(
            expression.operator, [map_leaves(operand, transform) for operand in expression.operands]
        )
        return join_operands(
            expression.operator, list(dict.fromkeys(get_operands(mapped_expression, expression.operator)))
        )
    return transform(expression)


def replace_fields(expression: Expression, fields: Fields | None) -> Expression:
    """Return `expression` with the fields of every `Words` and `Near` leaf set to `fields`."""
    return map_leaves(
        expression, lambda leaf: dataclasses.replace(leaf, fields=fields) if isinstance(leaf, Words | Near) else leaf
    )


def get_alternatives(expression: Expression) -> list[Words]:
    """Return the operands of an expression that is only an OR of words, otherwise an empty list."""
    operands = get_operands(expression, "OR")
    words = [operand for operand in operands if isinstance(operand, Words)]
    return words if len(words) == len(operands) else []
