"""Decompose cell means into the main effects and interactions of a factorial design, which may have missing cells."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from scipy.linalg import helmert, khatri_rao

from core.common.numbers import FloatArray

_RANK_TOLERANCE = 1e-8  # Contrast codes are of order 1, so a smaller singular value is rounding error.


def iter_terms(factor_count: int) -> Iterator[tuple[int, ...]]:
    """Yield the factor indices of each main effect and interaction, lowest order first."""
    for order in range(1, factor_count + 1):
        yield from combinations(range(factor_count), order)


def build_contrast_codes(cells: Sequence[tuple[str, ...]], term: tuple[int, ...]) -> FloatArray:
    """Build the orthonormal Helmert codes [cell, contrast] of `term`. A cell with an empty level has zeros."""
    codes = np.ones((1, len(cells)))
    for factor_index in term:
        cell_levels = [cell[factor_index] for cell in cells]
        levels = [level for level in dict.fromkeys(cell_levels) if level]
        if len(levels) < 2:
            return np.zeros((len(cells), 0))
        codes = khatri_rao(codes, helmert(len(levels)) @ np.equal.outer(levels, cell_levels))
    return codes.T


def compute_term_contrasts(cells: Sequence[tuple[str, ...]]) -> dict[tuple[int, ...], FloatArray]:
    """Return, for each estimable term, the matrix [contrast, cell] that maps cell means to its Helmert coefficients.

    A term keeps only the contrasts that no other term of the same or a lower order can explain.
    """
    all_terms = list(iter_terms(len(cells[0])))
    columns = _find_column_space(np.column_stack([np.ones(len(cells)), np.array(cells, str) == ""]))
    column_ranges: dict[tuple[int, ...], slice] = {}
    for order in range(1, len(cells[0]) + 1):
        if columns.shape[1] == len(cells):
            break
        codes = {term: build_contrast_codes(cells, term) for term in all_terms if len(term) == order}
        lower_columns = columns
        for term, term_codes in codes.items():
            other_columns = np.hstack(
                [lower_columns, *(codes[other_term] for other_term in codes if other_term != term)]
            )
            estimable_codes = term_codes @ _find_column_space(_project_out(term_codes, other_columns).T)
            if estimable_codes.size:
                column_ranges[term] = slice(columns.shape[1], columns.shape[1] + estimable_codes.shape[1])
                columns = np.hstack([columns, estimable_codes])
        confounded_columns = _find_column_space(_project_out(np.hstack(list(codes.values())), columns))
        columns = np.hstack([columns, confounded_columns])
    pseudoinverse = np.linalg.pinv(columns)
    return {term: pseudoinverse[column_range] for term, column_range in column_ranges.items()}


def _find_column_space(matrix: FloatArray) -> FloatArray:
    vectors, singular_values, _ = np.linalg.svd(matrix, full_matrices=False)
    return vectors[:, singular_values > _RANK_TOLERANCE]


def _project_out(matrix: FloatArray, columns: FloatArray) -> FloatArray:
    basis = _find_column_space(columns)
    residuals: FloatArray = matrix - basis @ (basis.T @ matrix)
    return residuals
