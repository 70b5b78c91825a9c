"""The history of terms that were deleted after relevant records were known, and the records that this loses."""

import contextlib
from collections.abc import Iterable
from typing import cast

import numpy as np

from core.common.messages import InputError
from core.common.numbers import BoolArray, IntArray
from core.retrieval.query.writer import format_plain_query
from core.retrieval.retrieval_project import Collection
from core.retrieval.screening.sampling import Sample
from core.retrieval.strategy.block_identity import find_most_similar
from core.retrieval.strategy.blocks import BlockStructure, extract_block_structure
from core.retrieval.strategy.lines import parse_strategy
from core.retrieval.strategy.pruning import find_overfitted_records, iter_terms
from core.retrieval.strategy.schema import Strategy
from core.retrieval.text.expression import Expression, Group, Reference, map_leaves
from core.retrieval.text.index import SearchIndex
from core.retrieval.text.parser import parse_term


def _list_term_texts(expression: Expression) -> list[str]:
    return [format_plain_query(term) for term in iter_terms(expression)]


def update_tested_terms(strategy: Strategy) -> tuple[tuple[str, ...], ...]:
    """Return `strategy.tested_terms` with the current terms of each block added to the most similar group.

    A group that shares no term with any line belongs to an earlier strategy, and is dropped.
    """
    parsed_strategy = parse_strategy(strategy)
    structure = extract_block_structure(parsed_strategy)
    if structure is None:
        return strategy.tested_terms
    expressions = (line.expression for line in parsed_strategy.lines if line.expression is not None)
    current_terms = {
        format_plain_query(term)
        for expression in expressions
        for term in iter_terms(expression)
        if not isinstance(term, Reference)
    }
    groups = [set(group) for group in strategy.tested_terms if current_terms.intersection(group)]
    for block in structure.blocks:
        texts = [] if block.is_exclusion else _list_term_texts(block.resolved_expression)
        if (group_index := find_most_similar(texts, groups)) is not None:
            groups[group_index].update(texts)
        elif texts:
            groups.append(set(texts))
    return tuple(tuple(sorted(group)) for group in groups)


def match_deleted_terms(
    texts: Iterable[str], current_expression: Expression, index: SearchIndex
) -> tuple[BoolArray, list[BoolArray]]:
    """Return the records that match any of `texts`, and the matches of each term not in `current_expression`.

    A text that is invalid for these records matches none.
    """
    any_matches, current_terms = np.zeros(len(index.records), bool), set(iter_terms(current_expression))
    term_matches: dict[Expression, BoolArray] = {}
    for text in texts:
        with contextlib.suppress(InputError):
            expression = parse_term(text)
            any_matches |= index.match_expression(expression)
            term_matches |= {
                term: index.match_expression(term) for term in iter_terms(expression) if term not in current_terms
            }
    return any_matches, list(term_matches.values())


def find_overfitted_by_block(
    collection: Collection, structure: BlockStructure, index: SearchIndex, sample: Sample, is_cross_validated: bool
) -> list[IntArray]:
    """Apply `find_overfitted_records` to each block of `structure`, with the terms deleted from that block."""

    def match_strategy(always_true_index: int | None = None) -> BoolArray:
        operands = [
            Group("AND", ()) if operand_index == always_true_index else operand_block.resolved_expression
            for operand_index, operand_block in enumerate(structure.blocks)
        ]
        return index.match_expression(
            map_leaves(structure.formula, lambda leaf: operands[cast(Reference, leaf).number])
        )

    block_terms = [_list_term_texts(block.resolved_expression) for block in structure.blocks]
    current_terms = {text for texts in block_terms for text in texts}
    deleted_terms_by_block: list[set[str]] = [set() for _ in block_terms]
    for group in collection.strategy.tested_terms:
        if (block_index := find_most_similar(group, block_terms)) is not None:
            deleted_terms_by_block[block_index].update(set(group) - current_terms)
    retrieved_mask, overfitted_by_block = match_strategy(), []
    relevant_mask = retrieved_mask & (collection.grades > 0)
    for block_index, block in enumerate(structure.blocks):
        lost_mask, deleted_matches = match_deleted_terms(
            deleted_terms_by_block[block_index], block.resolved_expression, index
        )
        if lost_mask.any():
            lost_mask &= match_strategy(always_true_index=block_index) & ~retrieved_mask
        if block.is_exclusion or (is_cross_validated and not lost_mask.any()):
            overfitted_by_block.append(np.empty(0, int))
        else:
            overfitted_by_block.append(
                find_overfitted_records(
                    block.resolved_expression, index, sample, relevant_mask, lost_mask, deleted_matches
                )
            )
    return overfitted_by_block
