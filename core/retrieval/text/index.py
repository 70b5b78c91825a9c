"""Evaluate Boolean expressions against records with a positional index."""

from collections.abc import Sequence
from functools import cached_property, lru_cache, reduce
from typing import NamedTuple

import numpy as np

from core.common.numbers import BoolArray, IntArray
from core.retrieval.records import Record
from core.retrieval.text.corpus import Corpus
from core.retrieval.text.expression import FIELDS, Expression, Group, Leaf, Near, Not, Reference, Words, split_patterns
from core.retrieval.text.metadata_index import MetadataIndex

_MAX_CACHE_SIZE = 2_000


class _Spans(NamedTuple):
    """The first and last token positions of matches, sorted by `first`."""

    first: IntArray
    last: IntArray


class SearchIndex:
    """A full-text index that caches each leaf's matches, so an edited query evaluates only new leaves."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records
        self.metadata = MetadataIndex(records)
        # The records are immutable, so these entries are never stale. They are evicted with the index.
        self._match_leaf = lru_cache(_MAX_CACHE_SIZE)(self._compute_leaf_mask)
        self._get_phrase_spans = lru_cache(_MAX_CACHE_SIZE)(self._find_phrase_spans)
        self._get_expansions = lru_cache(_MAX_CACHE_SIZE)(self._compute_expansions)

    @cached_property
    def _corpus(self) -> Corpus:
        return Corpus(self.records)

    def match_expression(self, expression: Expression) -> BoolArray:
        """Return a mask of shape (record_count,) of the records that match `expression`."""
        if isinstance(expression, Not):
            return ~self.match_expression(expression.operand)
        if isinstance(expression, Group):
            is_and = expression.operator == "AND"
            initial_mask = np.full(len(self.records), is_and)
            return reduce(
                np.logical_and if is_and else np.logical_or,
                map(self.match_expression, expression.operands),
                initial_mask,
            )
        return self._match_leaf(expression)

    def expand_wildcards(self, words: Words) -> list[tuple[str, ...]]:
        """Return the sorted token sequences in the records that `words` matches, in any field."""
        return self._get_expansions(split_patterns(words.text))

    def _compute_leaf_mask(self, leaf: Leaf) -> BoolArray:
        assert not isinstance(leaf, Reference), "a strategy resolves its own references"
        return self._match_text(leaf) if isinstance(leaf, Words | Near) else self.metadata.match_leaf(leaf)

    def _compute_expansions(self, token_patterns: tuple[str, ...]) -> list[tuple[str, ...]]:
        start_positions = self._get_phrase_spans(token_patterns).first
        columns = [self._corpus.get_tokens(start_positions + offset) for offset in range(len(token_patterns))]
        return sorted(set(zip(*columns, strict=True)))

    def _match_text(self, leaf: Words | Near) -> BoolArray:
        corpus = self._corpus
        passage_indices = corpus.get_passage_indices(self._find_spans(leaf).first)
        field_mask = np.array([field in (leaf.fields or FIELDS) for field in FIELDS])
        match_mask = np.zeros(len(self.records), bool)
        match_mask[corpus.passage_records[passage_indices[field_mask[corpus.passage_fields[passage_indices]]]]] = True
        return match_mask

    def _find_spans(self, expression: Expression) -> _Spans:
        if isinstance(expression, Words):
            return self._get_phrase_spans(split_patterns(expression.text))
        if isinstance(expression, Near):
            left, right = self._find_spans(expression.left), self._find_spans(expression.right)
            orders = [(left, right)] if expression.ordered else [(left, right), (right, left)]
            return _merge_spans([self._join_spans(*order, expression.max_gap) for order in orders])
        assert isinstance(expression, Group)
        return _merge_spans([self._find_spans(operand) for operand in expression.operands])

    def _get_passage_ends(self, positions: IntArray) -> IntArray:
        return self._corpus.passage_ends[self._corpus.get_passage_indices(positions)]

    def _find_phrase_spans(self, token_patterns: Sequence[str]) -> _Spans:
        if not token_patterns:
            return _merge_spans([])
        start_positions = self._corpus.find_positions(token_patterns[0])
        if len(token_patterns) == 1:
            return _Spans(start_positions, start_positions)
        start_positions = start_positions[
            start_positions + len(token_patterns) <= self._get_passage_ends(start_positions)
        ]
        for offset, pattern in enumerate(token_patterns[1:], 1):
            start_positions = start_positions[self._corpus.match_positions(pattern, start_positions + offset)]
        return _Spans(start_positions, start_positions + len(token_patterns) - 1)

    def _join_spans(self, left_spans: _Spans, right_spans: _Spans, max_gap: int) -> _Spans:
        """Join each left span with every right span that starts within `max_gap` tokens after it."""
        lower_indices = np.searchsorted(right_spans.first, left_spans.last + 1)
        upper_indices = np.searchsorted(
            right_spans.first, np.minimum(left_spans.last + 2 + max_gap, self._get_passage_ends(left_spans.last))
        )
        pair_counts = upper_indices - lower_indices
        right_indices = np.repeat(lower_indices - (np.cumsum(pair_counts) - pair_counts), pair_counts) + np.arange(
            pair_counts.sum()
        )
        return _Spans(np.repeat(left_spans.first, pair_counts), right_spans.last[right_indices])


def _merge_spans(span_sets: Sequence[_Spans]) -> _Spans:
    keys = np.sort(np.concatenate([np.empty(0, np.int64), *(spans.first << 32 | spans.last for spans in span_sets)]))
    keys = keys[np.diff(keys, prepend=-1) > 0]
    return _Spans(keys >> 32, keys & 0xFFFFFFFF)
