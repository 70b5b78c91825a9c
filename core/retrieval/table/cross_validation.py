"""Cross-validated performance of suggested terms.

Terms selected on the judged records overfit them, so each judged record is ranked by the terms that were suggested with
its fold held out.
"""

from collections.abc import Callable
from copy import replace
from dataclasses import dataclass

import numpy as np

from core.common.numbers import BoolArray, FloatArray, IntArray
from core.retrieval.retrieval_project import Estimator
from core.retrieval.screening.sampling import assign_folds
from core.retrieval.table.classification import ParsedTerm, assign_categories, count_by_category, parse_suggestion
from core.retrieval.table.estimates import CategoryEstimates, estimate_categories
from core.retrieval.table.performance import (
    DRAW_COUNT,
    JEFFREYS_PRIOR,
    Performance,
    sum_by_decision,
    sum_by_threshold,
    summarise_performance,
)
from core.retrieval.terms import SuggestionSet
from core.retrieval.text.expression import Expression, Words, get_alternatives, join_operands
from core.retrieval.text.index import SearchIndex


@dataclass(frozen=True)
class CrossValidation:
    """Out-of-fold ranks of the judged records.

    For each judged record, `percentile_ranks` is the fraction of the collection that its fold ranks below it, and
    `grades` is its one-hot grade.
    """

    percentile_ranks: FloatArray
    grades: FloatArray
    folds: list[tuple[CategoryEstimates, IntArray, BoolArray]]
    """Per fold: its estimates, the judged records' categories under its terms, and the held-out mask."""

    def compute_confusion_tables(self, estimates: CategoryEstimates, costs: FloatArray) -> FloatArray:
        """Return counts of shape (cost, skipped or retrieved, grade).

        Each fold is thresholded to retrieve the same fraction as the decision. Each side gets Jeffreys' prior counts,
        scaled down if fewer than one judged record is expected in it.
        """
        fractions = _compute_retrieved_fractions(estimates, costs)
        return sum_by_threshold(fractions[:, 0], self.percentile_ranks, self.grades) + self._compute_prior_counts(
            fractions
        )

    def _compute_prior_counts(self, fractions: FloatArray) -> FloatArray:
        grade_count = self.grades.shape[1]
        prior = JEFFREYS_PRIOR * np.r_[1, np.full(grade_count - 1, 1 / (grade_count - 1))]
        return prior * np.minimum(fractions * len(self.percentile_ranks), 1)[..., None]

    def evaluate_at_cost(self, estimates: CategoryEstimates, cost: float) -> Performance:
        """Return the cross-validated performance of the decision rule at `cost`."""
        costs = np.array([cost])
        return self._summarise_table(
            self.compute_confusion_tables(estimates, costs)[0],
            _compute_retrieved_fractions(estimates, costs)[0],
            estimates,
            cost,
        )

    def evaluate_selector(
        self,
        select_categories: Callable[[CategoryEstimates], BoolArray],
        estimates: CategoryEstimates,
        retrieve_mask: BoolArray,
    ) -> Performance:
        """Cross-validate `select_categories`, which gave `retrieve_mask` on all data, by rerunning it per fold."""
        is_retrieved = np.zeros(len(self.grades), bool)
        for fold_estimates, categories, held_out_mask in self.folds:
            is_retrieved[held_out_mask] = select_categories(fold_estimates)[categories[held_out_mask]]
        fractions = sum_by_decision(estimates.masses, retrieve_mask) / estimates.masses.sum()
        return self._summarise_table(
            sum_by_decision(self.grades, is_retrieved) + self._compute_prior_counts(fractions), fractions, estimates, 0
        )

    def _summarise_table(
        self, table: FloatArray, fractions: FloatArray, estimates: CategoryEstimates, cost: float
    ) -> Performance:
        record_count = estimates.masses.sum()
        # The collection is a finite sample too, so its sampling variance adds to that of the judged records.
        shape = table * record_count / (record_count + len(self.percentile_ranks))
        draws = np.random.default_rng(0).standard_gamma(shape, (DRAW_COUNT, *shape.shape))
        metrics = summarise_performance(table, draws, estimates.data.grade_values, cost)
        # The interval reaches 1 if no miss was seen, and 0 if no hit was; the prior's counts are below one.
        has_misses, has_hits = table[:, 1:].sum(axis=1) >= 1
        recall = metrics.recall
        recall = replace(
            recall,
            lower=recall.lower if has_hits else 0.0,
            upper=recall.upper if has_misses or not fractions[1] else 1.0,
        )
        return replace(metrics, recall=recall, retrieved_fraction=float(fractions[1]))


def _compute_retrieved_fractions(estimates: CategoryEstimates, costs: FloatArray) -> FloatArray:
    """Return fractions of the collection, with shape (cost, skipped or retrieved)."""
    return sum_by_threshold(costs, estimates.ratio, estimates.masses[:, None])[:, :, 0] / estimates.masses.sum()


def cross_validate(
    suggestions: SuggestionSet | None,
    terms: list[ParsedTerm],
    index: SearchIndex,
    grades: IntArray,
    grade_values: FloatArray,
    estimator: Estimator,
    alpha: float,
) -> CrossValidation | None:
    """Cross-validate the suggested terms. Return None if none is in use or no record is judged relevant."""
    if suggestions is None or all(term.weight is None for term in terms) or not (grades > 0).any():
        return None
    folds = assign_folds(len(grades), len(suggestions.folds))
    percentile_ranks, is_judged, fold_results = np.zeros(len(grades)), grades >= 0, []
    for fold in range(len(suggestions.folds)):
        fold_terms = _build_fold_terms(suggestions, fold, terms)
        categories = assign_categories(fold_terms, index)
        category_data = count_by_category(fold_terms, categories, np.where(folds == fold, -1, grades), grade_values)
        assert category_data.sizes is not None
        estimates = estimate_categories(category_data, estimator, alpha)
        fold_results.append((estimates, categories[is_judged], folds[is_judged] == fold))
        ratio = np.nan_to_num(estimates.ratio, nan=-1, posinf=np.inf)
        ratio_ranks = np.unique(ratio, return_inverse=True)[1]
        sizes = np.bincount(ratio_ranks, category_data.sizes)
        percentile_ranks[folds == fold] = ((np.cumsum(sizes) - sizes / 2) / len(grades))[
            ratio_ranks[categories[folds == fold]]
        ]
    return CrossValidation(percentile_ranks[is_judged], np.eye(len(grade_values))[grades[is_judged]], fold_results)


def _build_fold_terms(suggestions: SuggestionSet, fold: int, terms: list[ParsedTerm]) -> list[ParsedTerm]:
    """Return the user's terms plus as many of the fold's suggestions as were retained, without removed words."""
    retained_terms = [term for term in terms if term.weight is not None]
    removed_words: set[Words] = {
        words for suggestion in suggestions.terms for words in get_alternatives(parse_suggestion(suggestion).expression)
    }
    removed_words -= {words for term in retained_terms for words in get_alternatives(term.expression)}
    replacements = []
    for term in map(parse_suggestion, suggestions.folds[fold]):
        remaining_words: list[Expression] = [
            words for words in get_alternatives(term.expression) if words not in removed_words
        ]
        if remaining_words:
            replacements.append(ParsedTerm(term.text, join_operands("OR", remaining_words), term.weight))
    return [term for term in terms if term.weight is None] + replacements[: len(retained_terms)]
