"""Keeping a strategy that was fitted to judged records from being flattered by them.

A relevant record that was shown as missed, and that a later edit then found, still counts as missed in every rate.
A suggested strategy is credited with what the strategy suggested without each record's judgement would have found.
Deleted terms are allowed for by leave-one-out; see `pruning`.
"""

import contextlib
import zlib
from collections.abc import Sequence
from copy import replace

import numpy as np

from core.common.messages import InputError
from core.common.numbers import BoolArray, IntArray
from core.retrieval.records import Record
from core.retrieval.retrieval_project import Collection
from core.retrieval.screening.sampling import Sample
from core.retrieval.strategy.block_identity import assign_block_ids, find_successors
from core.retrieval.strategy.blocks import BlockStructure, extract_block_structure
from core.retrieval.strategy.deleted_terms import find_overfitted_by_block, match_deleted_terms
from core.retrieval.strategy.lines import parse_strategy
from core.retrieval.strategy.pruning import find_overfitted_records
from core.retrieval.strategy.schema import HeldOutRecord, Strategy
from core.retrieval.table.classification import ParsedTerm
from core.retrieval.text.index import SearchIndex
from core.retrieval.text.tokenizer import tokenize_text

_SYNTAX_WORDS = frozenset("and or not exp ti ab kf tw mp tiab mesh mh title abstract terms".split())


def compute_fingerprint(record: Record) -> int:
    """Return the CRC-32 of the record's title, or of its abstract if it has no title."""
    return zlib.crc32((record.title or record.abstract).encode(errors="replace"))


def _compute_judged_fingerprints(collection: Collection) -> tuple[IntArray, IntArray]:
    judged_indices = np.flatnonzero(collection.grades >= 0)
    return judged_indices, np.array(
        [compute_fingerprint(collection.records[position]) for position in judged_indices.tolist()], np.int64
    )


def extract_strategy_words(text: str) -> tuple[str, ...]:
    """Return the sorted distinct words of `text`, without numbers, operators and field tags."""
    return tuple(sorted({word for word in tokenize_text(text) if not word.isdigit()} - _SYNTAX_WORDS))


def is_fitted(strategy: Strategy) -> bool:
    """Return whether `strategy` descends from the one that was fitted.

    It does if it retains half of the fitted words or of one fitted block's, or if half of its words are fitted ones.
    """
    if not strategy.fitted_words:
        return False
    words = set(extract_strategy_words(strategy.text))
    retained_words = words.intersection(strategy.fitted_words)
    groups = (strategy.fitted_words, words, *strategy.block_words)
    return bool(retained_words) and any(2 * len(retained_words.intersection(group)) >= len(group) for group in groups)


def correct_retrieved_mask(collection: Collection, retrieved_mask: BoolArray) -> BoolArray:
    """Return `retrieved_mask` with credited records set and held-out records cleared, for estimating rates."""
    strategy = collection.strategy
    if not is_fitted(strategy):
        return retrieved_mask
    judged_indices, fingerprints = _compute_judged_fingerprints(collection)
    corrected_mask = retrieved_mask.copy()
    corrected_mask[judged_indices[np.isin(fingerprints, strategy.credited_fingerprints)]] = True
    corrected_mask[
        judged_indices[
            np.isin(fingerprints, [held_out_record.fingerprint for held_out_record in strategy.held_out_records])
        ]
    ] = False
    return corrected_mask


def _get_block_words(structure: BlockStructure) -> list[tuple[str, ...]]:
    return [extract_strategy_words(block.text) or (block.text,) for block in structure.blocks]


def get_block_ids(strategy: Strategy, structure: BlockStructure) -> list[int]:
    """Return the id of each block of `structure`, which is the parsed form of `strategy`."""
    return assign_block_ids(strategy.block_words if is_fitted(strategy) else (), _get_block_words(structure))


def withhold_records(strategy: Strategy, missed_records: Sequence[HeldOutRecord]) -> Strategy:
    """Add `missed_records` to the held-out records, and save the blocks' words so that their ids survive an edit."""
    if not is_fitted(strategy):
        if not missed_records:
            return strategy
        strategy = replace(strategy, held_out_records=(), block_words=(), is_suggested=False)
    elif strategy.block_words and not missed_records:
        return strategy
    structure = extract_block_structure(parse_strategy(strategy))
    current_block_words = _get_block_words(structure) if structure else []
    current_block_ids, successors = (
        assign_block_ids(strategy.block_words, current_block_words),
        find_successors(strategy.block_words, current_block_words),
    )
    block_ids_by_fingerprint: dict[int, set[int]] = {}
    for held_out_record in (*strategy.held_out_records, *missed_records):
        inherited_block_ids = (
            current_block_ids[index]
            for block_id in held_out_record.block_indices
            for index in successors.get(block_id, range(len(current_block_ids)))
        )
        block_ids_by_fingerprint.setdefault(held_out_record.fingerprint, set()).update(
            held_out_record.block_indices, inherited_block_ids
        )
    return replace(
        strategy,
        held_out_records=tuple(
            HeldOutRecord(fingerprint, tuple(sorted(block_ids)))
            for fingerprint, block_ids in block_ids_by_fingerprint.items()
        ),
        block_words=tuple(
            (
                dict(enumerate(strategy.block_words)) | dict(zip(current_block_ids, current_block_words, strict=True))
            ).values()
        ),
        fitted_words=extract_strategy_words(strategy.text) if missed_records else strategy.fitted_words,
    )


def find_pruned_records(
    collection: Collection, structure: BlockStructure, index: SearchIndex, sample: Sample
) -> list[IntArray]:
    """Return, for each block, the sampled relevant records that count as missed because terms were deleted."""
    is_cross_validated = collection.strategy.is_suggested and is_fitted(collection.strategy)
    return find_overfitted_by_block(collection, structure, index, sample, is_cross_validated)


def _find_withheld_records(collection: Collection, structure: BlockStructure) -> list[IntArray]:
    """Return, for each block, the positions of the held-out records that it or a predecessor missed."""
    strategy = collection.strategy
    fingerprints_by_block: list[list[int]] = [[] for _ in structure.blocks]
    successors = find_successors(strategy.block_words, _get_block_words(structure))
    for held_out_record in strategy.held_out_records if is_fitted(strategy) else ():
        for block_id in held_out_record.block_indices:
            # Format 2 saved positions, which a later deletion may have put out of range. Any block may be that one.
            for block_index in successors.get(block_id, range(len(fingerprints_by_block))):
                fingerprints_by_block[block_index].append(held_out_record.fingerprint)
    if not any(fingerprints_by_block):
        return [np.empty(0, int) for _ in fingerprints_by_block]
    judged_indices, fingerprints = _compute_judged_fingerprints(collection)
    return [judged_indices[np.isin(fingerprints, block_fingerprints)] for block_fingerprints in fingerprints_by_block]


def correct_categories(
    collection: Collection, terms: Sequence[ParsedTerm], categories: IntArray, index: SearchIndex, sample: Sample
) -> IntArray:
    """Return `categories` with each held-out or overfitted record moved outside the classifier that was fitted to it.

    Suggested terms are left alone, since they are cross-validated.
    """
    corrected_categories = categories.copy()
    bit_by_term = {term.text: 1 << position for position, term in enumerate(reversed(terms)) if term.weight is None}
    structure = extract_block_structure(parse_strategy(collection.strategy))
    if structure and any(block.text in bit_by_term for block in structure.blocks):
        held_out_by_block = _find_withheld_records(collection, structure)
        with contextlib.suppress(InputError):  # another block names a missing column, which its line reports
            pruned_by_block = find_pruned_records(collection, structure, index, sample)
            held_out_by_block = list(map(np.union1d, held_out_by_block, pruned_by_block, strict=True))
        for block, positions in zip(structure.blocks, held_out_by_block, strict=True):
            bit = bit_by_term.pop(block.text, 0)
            corrected_categories[positions] = (
                corrected_categories[positions] | bit if block.is_exclusion else corrected_categories[positions] & ~bit
            )
    former_texts = {term.text: term.former_texts for term in collection.terms}
    for term in (term for term in terms if term.text in bit_by_term):
        former_matches, deleted_matches = match_deleted_terms(former_texts.get(term.text, ()), term.expression, index)
        lost_mask = former_matches & ~index.match_expression(term.expression)
        overfitted_positions = find_overfitted_records(
            term.expression, index, sample, collection.grades > 0, lost_mask, deleted_matches
        )
        corrected_categories[overfitted_positions] &= ~bit_by_term[term.text]
    return corrected_categories
