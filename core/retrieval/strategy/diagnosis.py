"""Find the lines that exclude each known relevant record, and each term's unique contribution."""

from dataclasses import dataclass

import numpy as np

from core.common.numbers import BoolArray
from core.retrieval.strategy.evaluation import StrategyEvaluation
from core.retrieval.strategy.lines import StrategyLine
from core.retrieval.text.expression import Expression, Group, Leaf, Not, Reference, get_operands


@dataclass(frozen=True)
class TermResult:
    """The hit count and unique contribution of one term."""

    line_number: int
    term: Leaf
    hit_count: int
    unique_count: int
    """The number of records that the result would lose, or after NOT regain, without this term."""
    unique_relevant_count: int


def find_excluding_lines(evaluation: StrategyEvaluation) -> list[list[int]]:
    """For each missed record, return the numbers of the lines joined by AND that it fails or that exclude it."""
    parsed_strategy, missed_indices = evaluation.parsed_strategy, evaluation.missed_indices
    excluding_lines: list[list[int]] = [[] for _ in missed_indices]

    def visit_line(line: StrategyLine) -> None:
        assert line.expression is not None
        for operand in get_operands(line.expression, "AND"):
            if isinstance(operand, Reference):
                if operand.number not in visited_numbers:
                    visited_numbers.add(operand.number)
                    visit_line(parsed_strategy.lines_by_number[operand.number])
                continue
            negated_operand = operand.operand if isinstance(operand, Not) else None
            line_number = negated_operand.number if isinstance(negated_operand, Reference) else line.number
            for missed_index in np.flatnonzero(
                ~evaluation.index.match_expression(parsed_strategy.resolve_references(operand))[missed_indices]
            ).tolist():
                excluding_lines[missed_index].append(line_number)

    visited_numbers: set[int] = set()
    if parsed_strategy.final_line and len(missed_indices):
        visit_line(parsed_strategy.final_line)
    return [sorted(set(line_numbers)) for line_numbers in excluding_lines]


def evaluate_terms(evaluation: StrategyEvaluation) -> list[TermResult]:
    """Evaluate each term that is one of several joined by OR.

    A node is pivotal for a record if its value alone determines whether the record is retrieved.
    """
    parsed_strategy, index = evaluation.parsed_strategy, evaluation.index
    if evaluation.retrieved_mask is None or parsed_strategy.final_line is None:
        return []
    record_count = len(evaluation.retrieved_mask)
    pivotal_by_line: dict[int, tuple[BoolArray, bool]] = {
        parsed_strategy.final_line.number: (np.ones(record_count, bool), False)
    }
    term_results = []

    def visit_node(node: Expression, pivotal_mask: BoolArray, is_alternative: bool, line_number: int) -> None:
        if isinstance(node, Reference):
            previous_mask, was_alternative = pivotal_by_line.get(node.number, (pivotal_mask, True))
            pivotal_by_line[node.number] = previous_mask | pivotal_mask, is_alternative and was_alternative
        elif isinstance(node, Not):
            visit_node(node.operand, pivotal_mask, False, line_number)
        elif isinstance(node, Group):
            is_or = node.operator == "OR"
            # An operand is decisive for an OR if it matches, and for an AND if it does not.
            decisive_masks = [
                index.match_expression(parsed_strategy.resolve_references(child)) == is_or for child in node.operands
            ]
            decisive_counts = sum(decisive_masks, np.zeros(record_count, np.int16))
            for operand, decisive_mask in zip(node.operands, decisive_masks, strict=True):
                visit_node(operand, pivotal_mask & (decisive_counts == decisive_mask), is_or, line_number)
        elif is_alternative:
            hit_mask = index.match_expression(node)
            unique_mask = hit_mask & pivotal_mask
            counts = (
                int(np.count_nonzero(mask)) for mask in (hit_mask, unique_mask, unique_mask & evaluation.relevant_mask)
            )
            term_results.append(TermResult(line_number, node, *counts))

    for line_number in sorted(parsed_strategy.lines_by_number, reverse=True):
        if line_number in pivotal_by_line and (expression := parsed_strategy.lines_by_number[line_number].expression):
            visit_node(expression, *pivotal_by_line[line_number], line_number)
    return sorted(term_results, key=lambda term_result: (term_result.unique_count > 0, term_result.line_number))
