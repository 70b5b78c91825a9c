"""Evaluate a strategy on the records: per line, per block and overall."""

from copy import replace
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.common import limits
from core.common.messages import InputError
from core.common.numbers import BoolArray, FloatArray, IntArray
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.screening.rates import Rates, estimate_sample_rates
from core.retrieval.screening.sampling import Sample, get_random_sample
from core.retrieval.strategy.blocks import Block, BlockStructure, extract_block_structure
from core.retrieval.strategy.lines import ParsedStrategy, StrategyLine, parse_strategy
from core.retrieval.strategy.overfitting import (
    compute_fingerprint,
    correct_categories,
    correct_retrieved_mask,
    find_pruned_records,
    get_block_ids,
)
from core.retrieval.strategy.pruning import widen_lower_bound
from core.retrieval.strategy.schema import HeldOutRecord
from core.retrieval.table.classification import ParsedTerm, assign_categories, count_by_category
from core.retrieval.table.estimates import estimate_categories
from core.retrieval.table.performance import Rate
from core.retrieval.table.pooling import build_membership_matrix
from core.retrieval.text.caveats import Caveat
from core.retrieval.text.expression import Expression, Group, Not, Reference, iter_leaves
from core.retrieval.text.index import SearchIndex


@dataclass(frozen=True)
class LineResult:
    """The hit counts, error and notes of one line."""

    line: StrategyLine
    hit_count: int | None = None
    relevant_hit_count: int | None = None
    """The hits among all records judged relevant, whatever their origin."""
    error: str = ""
    caveats: tuple[Caveat, ...] = ()
    invalid_reference: int | None = None
    """The number of the first line that it refers to and that cannot be evaluated."""
    is_unused: bool = False
    """Whether the last line does not depend on it."""


@dataclass(frozen=True)
class BlockResult:
    """The matches of one block, and the effect of dropping it."""

    block: Block
    match_mask: BoolArray
    retrieved_if_dropped: BoolArray | None
    """The mask of the records that the strategy would retrieve without it. None for the only block."""
    reduces_loss: bool | None
    """Whether the expected loss is lower with it. None where the judgements cannot tell."""


@dataclass(frozen=True)
class StrategyEvaluation:
    """The results of running a strategy on the collection."""

    retrieval: RetrievalProject
    index: SearchIndex
    parsed_strategy: ParsedStrategy
    lines: list[LineResult]
    retrieved_mask: BoolArray | None
    """None if a line that the result depends on is invalid."""
    sample: Sample

    @cached_property
    def relevant_mask(self) -> BoolArray:
        """Whether each record is judged relevant."""
        return self.retrieval.collection.grades > 0

    @cached_property
    def structure(self) -> BlockStructure | None:
        """The block structure, or None if the strategy is invalid."""
        return None if self.retrieved_mask is None else extract_block_structure(self.parsed_strategy)

    @cached_property
    def missed_indices(self) -> IntArray:
        """The indices of the relevant records that are not retrieved."""
        return (
            np.empty(0, int)
            if self.retrieved_mask is None
            else np.flatnonzero(self.relevant_mask & ~self.retrieved_mask)
        )

    @cached_property
    def pruned(self) -> BoolArray:
        """The sampled relevant records that count as missed because terms were deleted."""
        if self.structure is None or self.retrieved_mask is None:
            return np.zeros_like(self.relevant_mask)
        matches = np.array([self.index.match_expression(block.resolved_expression) for block in self.structure.blocks])
        overfitted_by_block = find_pruned_records(self.retrieval.collection, self.structure, self.index, self.sample)
        for block_matches, positions in zip(matches, overfitted_by_block, strict=True):
            block_matches[positions] = False
        return self.retrieved_mask & ~evaluate_formula(self.structure.formula, matches)

    def _correct_for_fitting(self, retrieved_mask: BoolArray) -> BoolArray:
        return correct_retrieved_mask(self.retrieval.collection, retrieved_mask) & ~self.pruned

    @cached_property
    def overfitted_count(self) -> int:
        """The number of relevant sampled records that are retrieved only because of fitting to them."""
        if self.retrieved_mask is None:
            return 0
        corrected_mask = self._correct_for_fitting(self.retrieved_mask)
        return int((self.retrieved_mask & ~corrected_mask & (self.sample.usable_grades > 0)).sum())

    def estimate_rates(self, retrieved_mask: BoolArray) -> Rates | None:
        """Estimate recall and precision of `retrieved_mask`, from the strategy or a translation of it.

        The estimates are corrected for overfitting, and the intervals extend to the uncorrected upper bounds.
        """
        corrected_rates, apparent_rates = (
            estimate_sample_rates(self.sample, self._correct_for_fitting(retrieved_mask)),
            estimate_sample_rates(self.sample, retrieved_mask),
        )
        if corrected_rates is None or apparent_rates is None:
            return None
        recall = widen_lower_bound(corrected_rates.recall) if self.pruned.any() else corrected_rates.recall
        return Rates(
            _extend_upper_bound(recall, apparent_rates.recall),
            _extend_upper_bound(corrected_rates.precision, apparent_rates.precision),
        )

    @cached_property
    def rates(self) -> Rates | None:
        """The strategy's recall and precision, or None if they cannot be estimated."""
        return None if self.retrieved_mask is None else self.estimate_rates(self.retrieved_mask)

    @cached_property
    def blocks(self) -> list[BlockResult]:
        """The result of each block."""
        if self.structure is None:
            return []
        block_matches = np.array(
            [self.index.match_expression(block.resolved_expression) for block in self.structure.blocks]
        )
        gains, block_results = self._compute_category_gains(self.structure), []
        for block_index, block in enumerate(self.structure.blocks):
            reduced_structure, retrieved_if_dropped, reduces_loss = self.structure.remove_block(block_index), None, None
            if reduced_structure:
                retrieved_if_dropped = evaluate_formula(reduced_structure.formula, block_matches)
                if gains:
                    category_matches = build_membership_matrix(len(block_matches)).T
                    match_difference = evaluate_formula(self.structure.formula, category_matches).astype(
                        int
                    ) - evaluate_formula(reduced_structure.formula, category_matches)
                    outcomes = {bool(gain @ match_difference >= 0) for gain in gains}
                    reduces_loss = outcomes.pop() if len(outcomes) == 1 else None
            block_results.append(BlockResult(block, block_matches[block_index], retrieved_if_dropped, reduces_loss))
        return block_results

    def _compute_category_gains(self, structure: BlockStructure) -> list[FloatArray]:
        """Compute Σ v_k θ_ik − c θ_i0 for each category of the table whose classifiers are the blocks.

        Returns one array without and one with the correction for held-out records.
        """
        if not self.sample.is_usable or len(structure.blocks) > limits.MAX_CLASSIFIERS:
            return []
        retrieval, terms = (
            self.retrieval,
            [ParsedTerm(block.text, block.resolved_expression) for block in structure.blocks],
        )
        grade_values, categories = (
            np.array([grade.value for grade in retrieval.grades]),
            assign_categories(terms, self.index),
        )
        corrected_categories = correct_categories(retrieval.collection, terms, categories, self.index, self.sample)
        datasets = (
            count_by_category(terms, categories, self.sample.usable_grades, grade_values, assignment)
            for assignment in (categories, corrected_categories)
        )
        thetas = (
            estimate_categories(category_data, retrieval.estimator, retrieval.alpha).theta for category_data in datasets
        )
        return [theta @ grade_values - retrieval.cost * theta[:, 0] for theta in thetas]

    def find_failing_blocks(self, record_index: int) -> tuple[int, ...]:
        """Return the indices of the blocks that reject the record at `record_index`."""
        return tuple(
            block_index
            for block_index, block_result in enumerate(self.blocks)
            if block_result.match_mask[record_index] == block_result.block.is_exclusion
        )

    @cached_property
    def records_to_hold_out(self) -> tuple[HeldOutRecord, ...]:
        """The missed relevant records, to be held out if the strategy is edited after they are displayed."""
        collection = self.retrieval.collection
        block_ids = get_block_ids(collection.strategy, self.structure) if self.structure else []
        return tuple(
            HeldOutRecord(
                compute_fingerprint(collection.records[record_index]),
                tuple(block_ids[index] for index in self.find_failing_blocks(record_index)),
            )
            for record_index in self.missed_indices.tolist()
        )


def _extend_upper_bound(corrected_rate: Rate, apparent_rate: Rate) -> Rate:
    return replace(corrected_rate, upper=max(corrected_rate.upper, apparent_rate.upper))


def evaluate_formula(formula: Expression, block_matches: BoolArray) -> BoolArray:
    """Evaluate `formula` per record, given `block_matches` of shape (block, record)."""
    if isinstance(formula, Not):
        return ~evaluate_formula(formula.operand, block_matches)
    if isinstance(formula, Group):
        reduce_masks = np.all if formula.operator == "AND" else np.any
        return np.asarray(
            reduce_masks([evaluate_formula(operand, block_matches) for operand in formula.operands], axis=0)
        )
    assert isinstance(formula, Reference)
    match_mask: BoolArray = block_matches[formula.number]
    return match_mask


def evaluate_strategy(retrieval: RetrievalProject, index: SearchIndex) -> StrategyEvaluation:
    """Evaluate the strategy of `retrieval`, whose `cost` must be the c in use."""
    parsed_strategy, relevant_mask = parse_strategy(retrieval.collection.strategy), retrieval.collection.grades > 0
    used_numbers, results_by_row = parsed_strategy.get_used_line_numbers(), {}
    results_by_number: dict[int, LineResult] = {}
    for line in sorted(parsed_strategy.lines, key=lambda line: line.number):
        line_result = results_by_row[line.source.row] = _evaluate_line(line, results_by_number, index, relevant_mask)
        if parsed_strategy.lines_by_number[line.number] is line:
            results_by_number[line.number] = line_result
    retrieved_mask = None
    if (
        parsed_strategy.final_line
        and parsed_strategy.final_expression
        and results_by_number[parsed_strategy.final_line.number].hit_count is not None
    ):
        retrieved_mask = index.match_expression(parsed_strategy.final_expression)
        for row, line_result in results_by_row.items():
            if line_result.line.number not in used_numbers:
                results_by_row[row] = replace(line_result, is_unused=True)
    lines = [results_by_row[line.source.row] for line in parsed_strategy.lines]
    return StrategyEvaluation(
        retrieval, index, parsed_strategy, lines, retrieved_mask, get_random_sample(retrieval.collection)
    )


def _evaluate_line(
    line: StrategyLine, results_by_number: dict[int, LineResult], index: SearchIndex, relevant_mask: BoolArray
) -> LineResult:
    if line.error:
        return LineResult(line, error=line.error)
    if invalid_references := [
        line_number for line_number in line.references if results_by_number[line_number].hit_count is None
    ]:
        return LineResult(line, invalid_reference=invalid_references[0])
    assert line.resolved_expression is not None and line.expression is not None
    try:
        match_mask = index.match_expression(line.resolved_expression)
    except InputError as error:
        return LineResult(line, error=str(error))
    caveats = filter(None, map(index.metadata.get_caveat, iter_leaves(line.expression)))
    return LineResult(
        line,
        int(match_mask.sum()),
        int((match_mask & relevant_mask).sum()),
        caveats=tuple(dict.fromkeys(caveats)),
    )
