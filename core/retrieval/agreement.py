"""Inter-rater agreement: Cohen's κ with an interval, and the positive agreement."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from core.common.cache import cached
from core.common.numbers import FloatArray, IntArray
from core.retrieval.team import Decisions

_DRAW_COUNT = 20_000  # the Monte Carlo error of a bound is then about 0.5% of the interval's width
_PRIOR_COUNT = 1.0  # spread evenly over the cells (Perks's prior), so that it does not grow with the number of grades


@dataclass(frozen=True)
class Kappa:
    """Cohen's κ, with a 95% credible interval."""

    estimate: float
    lower: float
    upper: float


@dataclass(frozen=True)
class Agreement:
    """The agreement of two reviewers over the records that both judged."""

    first: str
    second: str
    record_count: int
    disagreement_count: int
    kappa: Kappa | None
    """None if both gave one and the same grade to every record."""
    positive_agreement: float | None
    """2a / (2a + b + c), where both kept a records and only one kept b or c. None if neither kept any."""


def _compute_kappa(proportions: FloatArray) -> FloatArray:
    """Return κ = (pₒ − pₑ) / (1 − pₑ) (Cohen 1960) for tables of shape (..., grade_count, grade_count)."""
    observed_agreement = np.trace(proportions, axis1=-2, axis2=-1)
    expected_agreement = (proportions.sum(axis=-1) * proportions.sum(axis=-2)).sum(axis=-1)
    kappa: FloatArray = (observed_agreement - expected_agreement) / np.maximum(
        1 - expected_agreement, np.finfo(float).eps
    )
    return kappa


@cached
def estimate_kappa(counts: tuple[tuple[int, ...], ...]) -> Kappa:
    """Estimate κ from a square table of `counts`, with the central interval of a Dirichlet posterior on its cells.

    Relevant records are rare, and the usual ±1.96 SE then exceeds 1, or has no width at perfect agreement.
    """
    table = np.array(counts, float)
    estimate = float(_compute_kappa(table / table.sum()))
    draws = np.random.RandomState(0).dirichlet(table.ravel() + _PRIOR_COUNT / table.size, _DRAW_COUNT)
    lower, upper = np.quantile(_compute_kappa(draws.reshape(-1, *table.shape)), [0.025, 0.975]).tolist()
    return Kappa(estimate, min(lower, estimate), max(upper, estimate))


def _compare_grades(first_reviewer: str, second_reviewer: str, grade_pairs: IntArray) -> Agreement:
    """Compare two reviewers' `grade_pairs`, of shape (2, record_count)."""
    used_grades = np.flatnonzero(np.bincount(grade_pairs.ravel()))
    counts = np.zeros((len(used_grades), len(used_grades)), int)
    np.add.at(counts, tuple(np.searchsorted(used_grades, grade_pairs)), 1)
    is_included = grade_pairs > 0
    return Agreement(
        first_reviewer,
        second_reviewer,
        int(counts.sum()),
        int(counts.sum() - counts.trace()),
        estimate_kappa(tuple(map(tuple, counts.tolist()))) if len(used_grades) > 1 else None,
        float(2 * is_included.all(axis=0).sum() / is_included.sum()) if is_included.any() else None,
    )


def compute_agreements(decisions: Decisions) -> list[Agreement]:
    """Return the agreement, before any resolution, of each pair of reviewers who judged a record in common."""
    agreements = []
    for first_reviewer, second_reviewer in combinations(decisions.reviewers, 2):
        is_shared = (first_reviewer.grades >= 0) & (second_reviewer.grades >= 0) & (decisions.grades >= 0)
        if is_shared.any():
            grade_pairs = np.array([first_reviewer.grades[is_shared], second_reviewer.grades[is_shared]])
            agreements.append(_compare_grades(first_reviewer.name, second_reviewer.name, grade_pairs))
    return agreements
