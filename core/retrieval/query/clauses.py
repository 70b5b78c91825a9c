"""The retrieved categories as a Boolean function, and its minimal sum of products.

A clause has one digit for each classifier: 0 for ×, 1 for ○ and 2 for don't care.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
lazy from scipy import optimize, sparse

from core.common.numbers import BoolArray
from core.common.progress import ProgressCallback, ignore_progress
from core.retrieval.text.expression import Expression, Group, Not, join_operands

Clause = tuple[int, ...]
DONT_CARE = 2
_SOLVER_TIMEOUT_SECONDS = 3.0
_MAX_SOLVER_CELLS = 1_000_000


def _find_implicants(retrieve_mask: BoolArray) -> BoolArray:
    """Return, for all 3^m clauses, whether every category that the clause covers is retrieved."""
    classifier_count = len(retrieve_mask).bit_length() - 1
    truth_values = retrieve_mask.reshape(-1, 1)
    for _ in range(classifier_count):
        absent_values, present_values = truth_values[0::2], truth_values[1::2]
        truth_values = np.concatenate([absent_values, present_values, absent_values & present_values], axis=1)
    return truth_values.reshape((3,) * classifier_count)


def compute_coverage(clauses: Sequence[Clause] | np.ndarray, classifier_count: int) -> BoolArray:
    """Return a mask of shape (clause, category) of the categories that each clause covers."""
    digits = np.reshape(clauses, (len(clauses), classifier_count))
    bit_values = 1 << np.arange(classifier_count)[::-1]
    care_masks, value_masks = (
        ((digits != DONT_CARE) @ bit_values).astype(np.int16),
        ((digits == 1) @ bit_values).astype(np.int16),
    )
    match_mask: BoolArray = (np.arange(2**classifier_count, dtype=np.int16) & care_masks[:, None]) == value_masks[
        :, None
    ]
    return match_mask


def find_minimal_cover(
    retrieve_mask: BoolArray, progress: ProgressCallback = ignore_progress
) -> tuple[list[Clause], bool]:
    """Return clauses with the fewest literals that cover exactly `retrieve_mask`, and whether that is proven."""
    classifier_count = len(retrieve_mask).bit_length() - 1
    if retrieve_mask.all() or not retrieve_mask.any():
        return [(DONT_CARE,) * classifier_count] if retrieve_mask.all() else [], True
    is_implicant = _find_implicants(retrieve_mask)
    is_prime = is_implicant.copy()
    for axis in range(classifier_count):
        axis_shape = (3**axis, 3, -1)
        is_prime.reshape(axis_shape)[:, :DONT_CARE] &= ~is_implicant.reshape(axis_shape)[:, DONT_CARE:]
    prime_implicants = np.argwhere(is_prime)
    coverage_matrix = compute_coverage(prime_implicants, classifier_count)[:, retrieve_mask]
    progress(0.3)
    is_selected = np.asarray(coverage_matrix[:, coverage_matrix.sum(axis=0) == 1].any(axis=1))
    coverage_matrix = coverage_matrix[:, ~coverage_matrix[is_selected].any(axis=0)]
    candidate_indices, is_optimal = np.flatnonzero(coverage_matrix.any(axis=1)), True
    if len(candidate_indices):
        selected_indices, is_optimal = _solve_set_cover(
            coverage_matrix[candidate_indices], (prime_implicants[candidate_indices] != DONT_CARE).sum(axis=1), progress
        )
        is_selected[candidate_indices[selected_indices]] = True
    return [tuple(clause) for clause in prime_implicants[is_selected].tolist()], is_optimal


def _solve_set_cover(
    coverage_matrix: BoolArray, literal_counts: np.ndarray, progress: ProgressCallback
) -> tuple[list[int], bool]:
    if coverage_matrix.size <= _MAX_SOLVER_CELLS:
        progress(0.5)
        solution = optimize.milp(
            literal_counts,
            integrality=1,
            bounds=(0, 1),
            constraints=optimize.LinearConstraint(sparse.csr_array(coverage_matrix.T.astype(float)), lb=1),
            options={"time_limit": _SOLVER_TIMEOUT_SECONDS},
        )
        if solution.success:
            return np.flatnonzero(solution.x > 0.5).tolist(), True
    selected_indices, is_uncovered, gains = [], np.ones(coverage_matrix.shape[1], bool), coverage_matrix.sum(axis=1)
    while is_uncovered.any():
        progress(1 - is_uncovered.mean() / 2)
        selected_indices.append(int((gains / literal_counts).argmax()))
        gains = gains - coverage_matrix[:, coverage_matrix[selected_indices[-1]] & is_uncovered].sum(axis=1)
        is_uncovered &= ~coverage_matrix[selected_indices[-1]]
    return selected_indices, False


def factor_clauses(clauses: Sequence[Clause], classifiers: Sequence[Expression]) -> Expression:
    """Return the OR of `clauses` with common literals factored out. An empty AND is true, an empty OR false."""
    literals = [
        frozenset((classifier_index, digit) for classifier_index, digit in enumerate(clause) if digit != DONT_CARE)
        for clause in clauses
    ]
    return _factor_literal_sets(literals, classifiers)


def _factor_literal_sets(clauses: list[frozenset[tuple[int, int]]], classifiers: Sequence[Expression]) -> Expression:
    if not all(clauses):
        return Group("AND", ())
    # Literals that lead to the same remainder share it: (A OR B) AND rest.
    branches: dict[Expression, list[Expression]] = {}
    while clauses:
        literal_counts = Counter(literal for clause in clauses for literal in clause)
        classifier_index, digit = common_literal = max(
            literal_counts, key=lambda literal: (literal_counts[literal], literal[1], -literal[0])
        )
        remainder = _factor_literal_sets(
            [clause - {common_literal} for clause in clauses if common_literal in clause], classifiers
        )
        branches.setdefault(remainder, []).append(
            classifiers[classifier_index] if digit else Not(classifiers[classifier_index])
        )
        clauses = [clause for clause in clauses if common_literal not in clause]
    return join_operands(
        "OR",
        [
            join_operands("AND", [join_operands("OR", leading_literals), remainder])
            for remainder, leading_literals in branches.items()
        ],
    )
