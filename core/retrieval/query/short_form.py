"""Approximate a decision by a short query of the conventional form (A OR B) AND (C OR D) NOT E.

A clause is four bit masks over the classifiers: three blocks that must each have a match, and one that must have none.
An empty block is no constraint. Rules such as "any two of these" need dozens of plain products, but few such clauses.
"""

from collections.abc import Sequence

import numpy as np

from core.common.numbers import BoolArray, FloatArray, IntArray
from core.common.progress import ProgressCallback, ignore_progress
from core.retrieval.text.expression import Expression, Not, join_operands

_BLOCK_COUNT = 4
_TERM_PENALTY = 0.003  # as a fraction of the total positive gain
_ITERATION_COUNT = 2
_MIN_IMPROVEMENT = 0.01  # convergence tolerance, relative to the term penalty


def match_clauses(clauses: IntArray, categories: IntArray) -> BoolArray:
    """Return a mask of shape (clause, category) of the categories that each clause matches."""
    masks, categories = clauses.astype(np.int16), categories.astype(np.int16)
    match_mask = (masks[:, -1:] & categories) == 0
    for block in masks.T[:-1, :, None]:
        match_mask &= ((block & categories) != 0) | (block == 0)
    return match_mask


def optimize_clauses(gain: FloatArray, max_clause_count: int, progress: ProgressCallback = ignore_progress) -> IntArray:
    """Find at most `max_clause_count` clauses with high total gain, given each category's retrieval `gain`.

    Each clause in turn is refitted to the categories that the others do not match.
    """
    classifier_count, categories = len(gain).bit_length() - 1, np.flatnonzero(gain)
    term_penalty = _TERM_PENALTY * gain[gain > 0].sum() + 1e-15
    clauses: dict[int, IntArray] = {}
    for iteration in range(_ITERATION_COUNT * max_clause_count):
        progress(iteration / (_ITERATION_COUNT * max_clause_count))
        previous_clauses = (
            [clauses.pop(iteration % max_clause_count)] if iteration % max_clause_count in clauses else []
        )
        if previous_clauses or iteration % max_clause_count <= len(
            clauses
        ):  # after one empty slot, the next would be empty too
            uncovered_categories = categories[~match_clauses(_stack_clauses(clauses), categories).any(axis=0)]
            optimiser = _HillClimber(
                uncovered_categories,
                gain[uncovered_categories],
                classifier_count,
                term_penalty,
                requires_term=gain[0] <= 0,
            )
            score, clause = max(
                map(optimiser.optimize_clause, previous_clauses + optimiser.build_initial_clauses()),
                key=lambda scored_clause: scored_clause[0],
            )
            if score > 0:
                clauses[iteration % max_clause_count] = clause
    return _stack_clauses(clauses)


def _stack_clauses(clauses: dict[int, IntArray]) -> IntArray:
    return np.array(list(clauses.values()), int).reshape(-1, _BLOCK_COUNT)


class _HillClimber:
    """Improves a clause by moving one classifier at a time into, out of or between its blocks."""

    def __init__(
        self, categories: IntArray, gain: FloatArray, classifier_count: int, term_penalty: float, requires_term: bool
    ) -> None:
        self._categories, self._gain = categories, gain.astype(np.float32)
        self._bits, self._term_penalty, self._requires_term = (
            1 << np.arange(classifier_count),
            term_penalty,
            requires_term,
        )
        self._block_assignments = self._bits[:, None, None] * np.eye(_BLOCK_COUNT + 1, _BLOCK_COUNT, dtype=int)

    def build_initial_clauses(self) -> list[IntArray]:
        """Return the positive classifiers split into one, two and three blocks, and the best single category."""
        membership = (self._categories & self._bits[:, None]) > 0
        association = membership @ self._gain / (membership @ np.abs(self._gain) + 1e-30) - self._gain.sum() / (
            np.abs(self._gain).sum() + 1e-30
        )
        positive_bits = self._bits[np.argsort(-association, kind="stable")][: max(1, int((association > 0).sum()))]
        best_category_bits = self._bits[membership[:, self._gain.argmax()]] if len(self._gain) else positive_bits
        partitions = [(positive_bits, 1), (positive_bits, 2), (positive_bits, 3), (best_category_bits, 3)]
        return [
            np.array(
                [
                    bits[block_index::block_count].sum() * (block_index < block_count)
                    for block_index in range(_BLOCK_COUNT)
                ]
            )
            for bits, block_count in partitions
        ]

    def _score_clauses(self, clauses: IntArray) -> FloatArray:
        scores = match_clauses(clauses, self._categories) @ self._gain - self._term_penalty * np.bitwise_count(
            clauses
        ).sum(axis=1)
        valid_scores: FloatArray = np.where(self._requires_term & ~clauses[:, :-1].any(axis=1), -np.inf, scores)
        return valid_scores

    def optimize_clause(self, clause: IntArray) -> tuple[float, IntArray]:
        """Hill-climb from `clause`, and return the score and clause of the local optimum."""
        score = float(self._score_clauses(clause[None])[0])
        while True:
            neighbours = ((clause & ~self._bits[:, None, None]) | self._block_assignments).reshape(-1, _BLOCK_COUNT)
            scores = self._score_clauses(neighbours)
            if scores.max() <= score + _MIN_IMPROVEMENT * self._term_penalty:
                return score, clause
            score, clause = float(scores.max()), neighbours[scores.argmax()]


def build_expression(clauses: IntArray, classifiers: Sequence[Expression]) -> Expression:
    """Convert bit-mask `clauses` to an expression over `classifiers`."""

    def build_block(mask: int) -> Expression:
        return join_operands(
            "OR",
            [classifier for index, classifier in enumerate(classifiers) if mask >> len(classifiers) - 1 - index & 1],
        )

    if not clauses.any(axis=1).all():
        return join_operands("AND", [])
    conjunctions = []
    for *required_masks, excluded_mask in clauses.tolist():
        blocks = [build_block(mask) for mask in sorted(required_masks, reverse=True) if mask]
        conjunctions.append(
            join_operands("AND", [*blocks, Not(build_block(excluded_mask))] if excluded_mask else blocks)
        )
    return join_operands("OR", conjunctions)
