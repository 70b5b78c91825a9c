"""Leave-one-out correction of recall for terms that were deleted with the sample in view.

Deleting the terms that find no known relevant record loses nothing in the sample, and much outside it. So each sampled
relevant record is tested against the terms that would have been kept had its own judgement been hidden.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from copy import replace
from functools import reduce
from operator import and_, or_

import numpy as np
from scipy.special import expit, logit, pdtr

from core.common.numbers import BoolArray, IntArray
from core.retrieval.screening.sampling import Sample
from core.retrieval.table.performance import Rate
from core.retrieval.text.expression import Expression, Group, Not
from core.retrieval.text.index import SearchIndex

_PRUNING_SIGNIFICANCE = 0.05  # a false positive only lowers the estimate, and leaves the interval's upper end
_ERROR_INFLATION = math.sqrt(2)
"""A Good–Turing estimate's error variance is about f₁ + 2f₂ where a plain count's is f₁; this takes 2f₂ as f₁."""


def iter_terms(expression: Expression) -> Iterator[Expression]:
    """Yield the leaves of `expression` that are not negated. Deleting one of those from an OR narrows the search."""
    if isinstance(expression, Group):
        for operand in expression.operands:
            yield from iter_terms(operand)
    elif not isinstance(expression, Not):
        yield expression


def find_overfitted_records(
    expression: Expression,
    index: SearchIndex,
    sample: Sample,
    relevant_mask: BoolArray,
    lost_mask: BoolArray,
    deleted_matches: Sequence[BoolArray],
) -> IntArray:
    """Return the sampled relevant records that `expression` matches only because their judgements kept a term in it.

    `relevant_mask` marks the known relevant records that the search retrieves, `deleted_matches` has the matches of
    each term that is known to have been deleted, and `lost_mask` marks the records that the search would also retrieve
    with those terms.

    A record counts if only terms with no other relevant hit match it. Users may also delete redundant terms, whose
    relevant hits other terms match too. Of the further records that this would lose, the fraction that counts is the
    fraction of redundant terms that were deleted. The total is at most as large a fraction of the sample as `lost_mask`
    is of the other records.
    """
    positions = np.flatnonzero(relevant_mask & index.match_expression(expression))
    if not (sample.is_usable and len(positions)) or sample.is_census:
        return positions[:0]
    matches_by_term = {term: index.match_expression(term) for term in iter_terms(expression)}
    hit_counts = {term: int(matches[positions].sum()) for term, matches in matches_by_term.items() if matches.any()}
    is_unsampled = sample.grades < 0
    max_lost_count = math.ceil((lost_mask & is_unsampled).sum() * sample.size / is_unsampled.sum())
    if is_zero_truncated(list(hit_counts.values())):
        max_lost_count = len(positions)
    if not max_lost_count:
        return positions[:0]
    terms = sorted((term for term, count in hit_counts.items() if count), key=hit_counts.__getitem__)
    evaluator, sampled_bits = (
        _MaskEvaluator(expression, index, positions),
        np.flatnonzero(~is_unsampled[positions]).tolist(),
    )
    singleton_terms = [term for term in terms if hit_counts[term] == 1]
    overfitted_bits = [bit for bit in sampled_bits if evaluator.is_lost_when_hidden(bit, singleton_terms)]
    additional_bits = [
        bit for bit in sampled_bits if bit not in overfitted_bits and evaluator.is_lost_when_hidden(bit, terms)
    ]
    retained_count = sum(map(evaluator.is_redundant, terms))
    deleted_count = sum(bool(matches[positions].any()) for matches in deleted_matches)
    deleted_fraction = deleted_count / (deleted_count + retained_count) if retained_count else 1
    return positions[overfitted_bits + additional_bits[: math.ceil(deleted_fraction * len(additional_bits))]][
        :max_lost_count
    ]


def is_zero_truncated(hit_counts: Sequence[int]) -> bool:
    """Test whether too few terms have no relevant hit, as in a list that was pruned before Kakushin saw it.

    With fₖ terms of k relevant hits, Chao's bias-corrected lower bound on the expected f₀ is f₁(f₁ − 1) / (2(f₂ + 1)).
    It is unstable when f₂ is small, so it is capped at f₁/2. The observed f₀ is compared with a Poisson distribution
    of that mean.
    """
    zero_count, singleton_count, doubleton_count = map(hit_counts.count, range(3))
    expected_zero_count = singleton_count / 2 * min((singleton_count - 1) / (doubleton_count + 1), 1)
    return bool(pdtr(zero_count, expected_zero_count) < _PRUNING_SIGNIFICANCE)


def widen_lower_bound(recall: Rate) -> Rate:
    """Widen the lower half of a leave-one-out recall interval by `_ERROR_INFLATION`, on the log-odds scale."""
    if not 0 < recall.lower < recall.mean < 1:
        return recall
    centre = logit(recall.mean)
    return replace(recall, lower=float(expit(centre - _ERROR_INFLATION * (centre - logit(recall.lower)))))


type _Node = int | tuple[Callable[[int, int], int], list[_Node]]


class _MaskEvaluator:
    """Evaluates an expression with terms deleted, on records that all match it. Bit i stands for `positions[i]`.

    Sets of records are integer bit masks, since the expression is evaluated for each record and term.
    """

    def __init__(self, expression: Expression, index: SearchIndex, positions: IntArray) -> None:
        self._slots: dict[Expression, int] = {}
        self._tree, self._all_records = self._compile_tree(expression), (1 << len(positions)) - 1
        packed_masks = (np.packbits(index.match_expression(node)[positions], bitorder="little") for node in self._slots)
        self._masks = [int.from_bytes(packed_mask.tobytes(), "little") for packed_mask in packed_masks]

    def _compile_tree(self, node: Expression) -> _Node:
        if isinstance(node, Group):
            return (or_ if node.operator == "OR" else and_), [self._compile_tree(operand) for operand in node.operands]
        return self._slots.setdefault(node, len(self._slots))

    def _evaluate_tree(self, node: _Node, deleted_slots: set[int]) -> int:
        if isinstance(node, int):
            return 0 if node in deleted_slots else self._masks[node]
        operator, operands = node
        masks = (self._evaluate_tree(operand, deleted_slots) for operand in operands)
        return reduce(operator, masks, self._all_records if operator is and_ else 0)

    def is_redundant(self, term: Expression) -> bool:
        """Return whether every record still matches without `term`."""
        return self._evaluate_tree(self._tree, {self._slots[term]}) == self._all_records

    def is_lost_when_hidden(self, bit: int, terms: Sequence[Expression]) -> bool:
        """Return whether record `bit` is lost by deleting, in order, its `terms` that no other record needs."""
        record_bit, deleted_slots = 1 << bit, set[int]()
        for slot in (slot for slot in map(self._slots.__getitem__, terms) if self._masks[slot] & record_bit):
            match_mask = self._evaluate_tree(self._tree, deleted_slots | {slot})
            if match_mask | record_bit == self._all_records:
                if not match_mask & record_bit:
                    return True
                deleted_slots.add(slot)
        return False
