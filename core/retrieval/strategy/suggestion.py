"""Suggest a strategy from the judgements, and cross-validate the suggestion."""

import numpy as np

from core.common.messages import InputError, tr
from core.common.numbers import BoolArray
from core.common.progress import ProgressCallback, ignore_progress
from core.retrieval.query.clauses import DONT_CARE, factor_clauses
from core.retrieval.query.writer import format_plain_query
from core.retrieval.retrieval_project import Collection
from core.retrieval.strategy.block_selection import BlockPlan, evaluate_dnf, find_best_plan
from core.retrieval.strategy.blocks import extract_block_structure
from core.retrieval.strategy.lines import parse_strategy
from core.retrieval.strategy.overfitting import compute_fingerprint, extract_strategy_words
from core.retrieval.strategy.schema import HeldOutRecord, Strategy
from core.retrieval.table.full_text import FOLD_COUNT, FullTextModel
from core.retrieval.text.expression import Reference
from core.retrieval.text.features import Features

_NAME_WORD_COUNT = 2


def suggest_strategy(
    collection: Collection, model: FullTextModel, cost: float, progress: ProgressCallback = ignore_progress
) -> Strategy:
    """Suggest the strategy with the highest expected gain at `cost`, with out-of-fold corrections for rates."""
    features = model.features
    plan = find_best_plan(features, model.predict_probabilities(), cost)
    if plan is None:
        raise InputError(tr("No word in these records tells the relevant ones from the others."))
    block_matches = _match_blocks(plan, features)[:, : len(model.folds)]
    is_retrieved, is_retrieved_out_of_fold = evaluate_dnf(plan.formula, block_matches), np.zeros(len(model.folds), bool)
    for fold in range(FOLD_COUNT):
        progress((fold + 1) / (FOLD_COUNT + 1))
        if fold_plan := find_best_plan(features, model.predict_probabilities(fold), cost):
            held_out_indices = np.flatnonzero(model.folds == fold)
            is_retrieved_out_of_fold[held_out_indices] = evaluate_dnf(
                fold_plan.formula, _match_blocks(fold_plan, features)[:, held_out_indices]
            )
    text = _format_plan(plan, features)
    structure = extract_block_structure(parse_strategy(Strategy(text)))
    assert structure
    block_indices = {block.line.number - 1: block_index for block_index, block in enumerate(structure.blocks)}
    fingerprints = [
        compute_fingerprint(collection.records[record_index])
        for record_index in model.record_indices[: len(is_retrieved)].tolist()
    ]
    held_out_records = tuple(
        HeldOutRecord(
            fingerprints[record_index],
            tuple(
                block_indices[block]
                for block in _find_blocks_to_withhold(plan, block_matches, record_index)
                if block in block_indices
            ),
        )
        for record_index in np.flatnonzero(is_retrieved & ~is_retrieved_out_of_fold).tolist()
    )
    credited_fingerprints = tuple(
        fingerprints[record_index] for record_index in np.flatnonzero(is_retrieved_out_of_fold & ~is_retrieved).tolist()
    )
    return Strategy(
        text,
        None,
        collection.strategy.rejected_candidates,
        held_out_records,
        credited_fingerprints,
        extract_strategy_words(text),
        is_suggested=True,
    )


def _match_blocks(plan: BlockPlan, features: Features) -> BoolArray:
    """Return a match mask of shape (block, record)."""
    return np.array([features.presence[block].sum(axis=0) > 0 for block in plan.blocks])


def _find_blocks_to_withhold(plan: BlockPlan, block_matches: BoolArray, record_index: int) -> list[int]:
    """Return the narrowest blocks whose matches must be removed for the record to be missed."""
    record_matches, block_indices = block_matches[:, record_index].copy(), []
    for block_index in np.argsort(block_matches.sum(axis=1), kind="stable").tolist():
        if record_matches[block_index] and evaluate_dnf(plan.formula, record_matches):
            record_matches[block_index] = False
            block_indices.append(block_index)
    return block_indices


def _format_plan(plan: BlockPlan, features: Features) -> str:
    rows, block_count = [], len(plan.blocks)
    for line_number, words in enumerate(plan.blocks, 1):
        block_name = ", ".join(features.names[word] for word in words[:_NAME_WORD_COUNT])
        rows += [
            f"# {block_name[0].upper()}{block_name[1:]}",
            f"{line_number}. " + " OR ".join(features.candidates[word] for word in words),
        ]
    clauses = [
        tuple(1 if block_index in clause else DONT_CARE for block_index in range(block_count))
        for clause in plan.formula
    ]
    combination = factor_clauses(clauses, [Reference(block_index + 1) for block_index in range(block_count)])
    return "\n".join([*rows, "", f"{block_count + 1}. {format_plain_query(combination)}"])
