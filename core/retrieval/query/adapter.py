"""Rewrite an expression as the closest one that an engine supports.

The result is an expression too, so its matches can be counted. Each change adds a note.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from copy import replace
from itertools import combinations, product
from typing import NamedTuple

from core.retrieval.query.engines import ENGINES
from core.retrieval.query.notes import NoteKind, QueryNote
from core.retrieval.query.wildcard_expansion import expand_unsupported_wildcards
from core.retrieval.text.expression import (
    FIELDS,
    Column,
    Expression,
    Fields,
    Group,
    Leaf,
    Near,
    Not,
    Restriction,
    Subject,
    Syntax,
    Words,
    get_operands,
    iter_leaves,
    iter_words,
    join_operands,
    map_leaves,
    replace_fields,
    split_patterns,
)
from core.retrieval.text.field_tags import TEXT_FIELDS
from core.retrieval.text.index import SearchIndex

_MAX_DISTRIBUTED_PAIRS = 12
_MAX_UNFILTERED_PAIRS = 100  # above this, only the word pairs that occur in the records are written
_MAX_PAIRS = 2_000
MATCH_ALL = Group("AND", ())


class NegationContext(NamedTuple):
    """The position of a leaf relative to the enclosing NOT operators."""

    is_under_not: bool = False
    is_negative: bool = False
    """It is under an odd number of NOTs."""


def map_in_context(
    expression: Expression, transform: Callable[[Leaf, NegationContext], Expression], context: NegationContext
) -> Expression:
    """Apply `transform` to every leaf and its negation context, removing duplicate operands."""
    if isinstance(expression, Not):
        return Not(map_in_context(expression.operand, transform, NegationContext(True, not context.is_negative)))
    if isinstance(expression, Group):
        mapped_expression = join_operands(
            expression.operator, [map_in_context(operand, transform, context) for operand in expression.operands]
        )
        return join_operands(
            expression.operator, list(dict.fromkeys(get_operands(mapped_expression, expression.operator)))
        )
    return transform(expression, context)


class QueryAdapter:
    """Rewrite expressions for one engine, and collect notes on the changes."""

    def __init__(self, syntax: Syntax, index: SearchIndex) -> None:
        self._syntax, self._engine, self._index = syntax, ENGINES[syntax], index
        self._notes: dict[QueryNote, dict[str, None]] = {}
        self._words_to_expand: set[Words] = set()
        self.has_changed_wildcards = False
        """Whether a wildcard has had to be changed."""

    @property
    def notes(self) -> list[QueryNote]:
        """One note per kind of change, with the terms affected."""
        return [replace(note, terms=tuple(terms)) for note, terms in self._notes.items()]

    def _add_note(self, kind: NoteKind, *terms: str, name: str = "", limit: int | None = None) -> None:
        self._notes.setdefault(QueryNote(kind, self._engine.name, name, limit), {}).update(dict.fromkeys(terms))

    def adapt_expression(self, expression: Expression, context: NegationContext | None = None) -> Expression:
        """Rewrite each leaf of `expression` in a form that the engine supports."""
        return (
            expression
            if self._syntax == "plain"
            else map_in_context(expression, self._adapt_leaf, context or NegationContext())
        )

    def adapt_query(self, expression: Expression) -> Expression:
        """Adapt a complete query, and meet the engine's wildcard limit by expanding the stems with fewest forms."""
        adapted_expression, max_wildcards = self.adapt_expression(expression), self._engine.max_wildcards
        if self._engine.max_terms and len(list(iter_leaves(adapted_expression))) > self._engine.max_terms:
            self._add_note(NoteKind.TERM_LIMIT, limit=self._engine.max_terms)
        occurrence_counts = Counter(words for words in iter_words(adapted_expression) if "*" in words.text)
        excess_count = sum(words.text.count("*") * count for words, count in occurrence_counts.items()) - (
            max_wildcards or 0
        )
        if max_wildcards is None or excess_count <= 0:
            return adapted_expression
        for words in sorted(
            occurrence_counts, key=lambda words: len(self._index.expand_wildcards(words)) or float("inf")
        ):
            if excess_count > 0:
                self._words_to_expand.add(words)
                self._add_note(NoteKind.WILDCARD_LIMIT, words.text, limit=max_wildcards)
                excess_count -= words.text.count("*") * occurrence_counts[words]
        return self.adapt_expression(expression)

    def _adapt_leaf(self, leaf: Leaf, context: NegationContext) -> Expression:
        if isinstance(leaf, Words):
            return join_operands(
                "OR", [form for fields in self._select_field_tags(leaf) for form in self._adapt_words(leaf, fields)]
            )
        if isinstance(leaf, Near):
            return self._adapt_proximity(leaf)
        if isinstance(leaf, Column):
            self._add_note(NoteKind.COLUMN, name=leaf.name)
            return self._adapt_leaf(Words(leaf.name.translate(dict.fromkeys(map(ord, "*?#"), " "))), context)
        if isinstance(leaf, Subject | Restriction) and not self._can_write(leaf):
            return self._replace_unsupported_leaf(leaf, context)
        if isinstance(leaf, Subject) and len(leaf.qualifiers) > 1:
            return join_operands("OR", [replace(leaf, qualifiers=(qualifier,)) for qualifier in leaf.qualifiers])
        if isinstance(leaf, Subject) and leaf.major and not leaf.exploded and self._syntax == "pubmed":
            # Syntax checkers do not know [majr:noexp].
            return join_operands("AND", [replace(leaf, exploded=True), replace(leaf, major=False)])
        return leaf

    def _can_write(self, leaf: Subject | Restriction) -> bool:
        if isinstance(leaf, Restriction) and leaf.kind in ("subset", "command"):
            return leaf.kind == "subset" and self._syntax == "pubmed"
        is_simple = isinstance(leaf, Restriction) and leaf.kind in ("years", "language")
        return self._syntax in ("pubmed", "ovid") or (is_simple and self._syntax in ("scopus", "wos"))

    def _replace_unsupported_leaf(self, leaf: Subject | Restriction, context: NegationContext) -> Expression:
        """Drop an unsupported leaf in the way that loses no record, or else search for it as words."""
        text = leaf.name if isinstance(leaf, Subject) else leaf.value
        if isinstance(leaf, Restriction) and leaf.kind not in ("type", "qualifier"):
            self._add_note(
                NoteKind.LIMIT_OMITTED,
                text,
            )
            return Group("OR", ()) if context.is_negative else MATCH_ALL
        if context.is_under_not:
            self._add_note(NoteKind.NEGATED_HEADING_OMITTED, text)
            return Group("OR", ()) if context.is_negative else MATCH_ALL
        self._add_note(NoteKind.HEADING_AS_WORDS, text)
        has_field = self._syntax == "scopus" or (self._syntax == "lucene" and self._index.metadata.has_headings)
        if isinstance(leaf, Subject) and has_field:
            return self._adapt_leaf(Words(text, ("headings",)), context)
        # No author writes an inverted heading such as "Dermatitis, Contact".
        return join_operands(
            "AND",
            [self._adapt_leaf(Words(phrase.strip()), context) for phrase in text.split(", ") if split_patterns(phrase)],
        )

    def _select_field_tags(self, leaf: Words | Near) -> tuple[Fields, ...]:
        """Return the fewest engine tags that cover the leaf's fields, with as few extra fields as possible."""
        tags, has_headings = self._engine.tags, self._index.metadata.has_headings
        if leaf.fields in (None, FIELDS) and not has_headings:
            return (
                TEXT_FIELDS if TEXT_FIELDS in tags and not (leaf.fields and FIELDS in tags) else max(tags, key=len),
            )
        required_fields = set(leaf.fields or FIELDS)
        if (
            self._syntax == "wos" and "headings" in required_fields
        ):  # it has none, so their words are sought in the text
            required_fields = set(TEXT_FIELDS)
        tag_combinations = [
            tag_combination
            for tag_count in (1, 2, 3)
            for tag_combination in combinations(tags, tag_count)
            if required_fields <= _merge_fields(tag_combination)
        ]
        best_combination = min(tag_combinations, key=lambda tag_combination: len(_merge_fields(tag_combination)))
        if _merge_fields(best_combination) != set(leaf.fields or FIELDS):
            self._add_note(NoteKind.NEAREST_FIELD_TAG, next(iter_words(leaf)).text)
        return best_combination

    def _adapt_words(self, words: Words, fields: Fields | None, allow_wildcards: bool = True) -> list[Words]:
        if not split_patterns(words.text):
            self._add_note(NoteKind.NO_SEARCHABLE_WORD, name=words.text)
        forms = expand_unsupported_wildcards(
            replace(words, fields=fields), self._engine if allow_wildcards else None, self._index
        )
        self.has_changed_wildcards |= forms[0].text != words.text or not self._words_to_expand.isdisjoint(forms)
        if len(forms) == 1 and forms[0].text != words.text and re.search(r"\*\w", forms[0].text):
            self._add_note(
                NoteKind.WILDCARD_WIDENED,
                words.text,
            )
        elif forms[0].text != words.text:
            is_known = self._index.expand_wildcards(words) or len(forms) > 1
            self._add_note(NoteKind.WILDCARD_EXPANDED if is_known else NoteKind.WILDCARD_WITHOUT_FORMS, words.text)
        return [
            expanded_form
            for form in forms
            for expanded_form in (
                expand_unsupported_wildcards(form, None, self._index) if form in self._words_to_expand else [form]
            )
        ]

    def _adapt_proximity(self, near: Near) -> Expression:
        if self._engine.proximity == "any":
            adapted_near = self._adapt_nested_proximity(near)
            alternative_pairs = list(
                product(get_operands(adapted_near.left, "OR"), get_operands(adapted_near.right, "OR"))
            )
            # Syntax checkers take no OR beside NEAR, so it is multiplied out while that stays readable.
            operand_pairs = (
                alternative_pairs
                if self._syntax == "wos" and len(alternative_pairs) <= _MAX_DISTRIBUTED_PAIRS
                else [(adapted_near.left, adapted_near.right)]
            )
            forms = product(self._select_field_tags(near), operand_pairs)
            return join_operands(
                "OR", [replace(adapted_near, left=left, right=right, fields=fields) for fields, (left, right) in forms]
            )
        pair_expression = self._expand_word_pairs(near) if self._engine.proximity == "pairs" else None
        if pair_expression is None:
            self._add_note(NoteKind.PROXIMITY_AS_AND, next(iter_words(near)).text)
            return self.adapt_expression(replace_fields(join_operands("AND", [near.left, near.right]), near.fields))
        return pair_expression

    def _adapt_nested_proximity(self, near: Near) -> Near:
        def adapt_operand(leaf: Leaf) -> Expression:
            assert isinstance(leaf, Words | Near)
            return (
                self._adapt_nested_proximity(leaf)
                if isinstance(leaf, Near)
                else join_operands("OR", self._adapt_words(leaf, None))
            )

        if self._syntax == "scopus":
            self._add_note(NoteKind.PROXIMITY_VARIANTS)
        keeps_order = self._syntax == "scopus" or (self._syntax == "ovid" and not near.max_gap)
        if near.ordered and not keeps_order:
            self._add_order_note(near)
        is_ordered = near.ordered and keeps_order
        if near.max_gap > self._engine.max_proximity_gap:
            self._add_note(NoteKind.PROXIMITY_GAP_LIMIT, limit=self._engine.max_proximity_gap)
        max_gap = min(near.max_gap, self._engine.max_proximity_gap)
        return Near(map_leaves(near.left, adapt_operand), map_leaves(near.right, adapt_operand), max_gap, is_ordered)

    def _add_order_note(self, near: Near) -> None:
        self._add_note(NoteKind.PROXIMITY_UNORDERED, next(iter_words(near)).text)

    def _expand_word_pairs(self, near: Near) -> Expression | None:
        operand_groups = [
            [operand for operand in get_operands(operand_group, "OR") if isinstance(operand, Words)]
            for operand_group in (near.left, near.right)
        ]
        if sum(map(len, operand_groups)) < len(list(iter_leaves(Group("OR", (near.left, near.right))))):
            return None
        if near.ordered and not near.max_gap:
            phrases = [Words(f"{left.text} {right.text}", near.fields) for left, right in product(*operand_groups)]
            return self.adapt_expression(join_operands("OR", phrases))
        if any(len(split_patterns(words.text)) > 1 for operand_group in operand_groups for words in operand_group):
            return None
        forms = [
            [form for words in operand_group for form in self._adapt_words(words, None, allow_wildcards=False)]
            for operand_group in operand_groups
        ]
        if len(forms[0]) * len(forms[1]) > _MAX_PAIRS:
            return None
        word_pairs = [Near(left, right, near.max_gap) for left, right in product(*forms)]
        if len(word_pairs) > _MAX_UNFILTERED_PAIRS:
            self._add_note(NoteKind.PROXIMITY_PAIRS_FILTERED, operand_groups[0][0].text)
            word_pairs = [
                word_pair for word_pair in word_pairs if self._index.match_expression(word_pair).any()
            ] or word_pairs[:1]
        # Lucene's ~n lets the words swap within two of its moves.
        if near.ordered and (self._syntax == "pubmed" or near.max_gap > 1):
            self._add_order_note(near)
        is_ordered = near.ordered and self._syntax == "lucene" and near.max_gap <= 1
        tags = self._select_field_tags(near)
        if self._syntax == "pubmed" and tags not in ((("title",),), (TEXT_FIELDS,)):
            self._add_note(NoteKind.PROXIMITY_FIELDS, operand_groups[0][0].text)
            tags = (TEXT_FIELDS,)
        return join_operands(
            "OR", [replace(word_pair, ordered=is_ordered, fields=fields) for fields in tags for word_pair in word_pairs]
        )


def _merge_fields(field_sets: Iterable[Fields]) -> set[str]:
    return {field for fields in field_sets for field in fields}
