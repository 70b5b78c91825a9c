"""The retrieval decision: which categories to retrieve, and the resulting performance."""

from copy import replace
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from core.analysis.retrieval.label_check import NonRandomReason, check_label_randomness
from core.common import limits
from core.common.cache import cached_large
from core.common.messages import tr
from core.common.numbers import BoolArray, FloatArray, IntArray, is_valid_count, to_float_array
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.retrieval.records import Record
from core.retrieval.retrieval_project import CategoryTable, Collection, Estimator, RetrievalProject
from core.retrieval.screening.rates import Rates, estimate_sample_rates
from core.retrieval.screening.sampling import Sample, get_imported_label_sets, get_random_sample
from core.retrieval.strategy.overfitting import correct_categories
from core.retrieval.strategy.pruning import widen_lower_bound
from core.retrieval.strategy.schema import Strategy
from core.retrieval.table import performance, recall_target
from core.retrieval.table.classification import ParsedTerm, assign_categories, count_by_category, parse_terms
from core.retrieval.table.cross_validation import CrossValidation, cross_validate
from core.retrieval.table.estimates import CategoryData, CategoryEstimates, estimate_categories, should_retrieve
from core.retrieval.terms import SuggestionSet
from core.retrieval.text.index import SearchIndex
lazy from core.retrieval.table.full_text import FullTextModel, fit_full_text_model
lazy from core.retrieval.table.suggestion import suggest_terms


@dataclass(frozen=True)
class TableAnalysis:
    """The results that do not depend on the cost."""

    estimates: CategoryEstimates
    invalid_cells: list[tuple[int, int]] = field(default_factory=list)
    terms: list[ParsedTerm] = field(default_factory=list)
    collection: Collection | None = None
    categories: IntArray | None = None
    """Each record's category."""
    validation: CrossValidation | None = None
    sample: Sample | None = None
    judged_counts: FloatArray | None = None
    """Counts of all judgements, with shape (category, grade). Not a random sample, so not valid for rates."""
    non_random_reasons: dict[int, NonRandomReason | None] = field(default_factory=dict)
    """For each imported label set of undeclared selection method, why it is not a random sample, or None."""
    index: SearchIndex | None = None
    held_out_categories: IntArray | None = None
    """`categories`, with the judged records that a classifier was fitted to moved outside that classifier."""

    @property
    def term_results(self) -> dict[str, int | str]:
        """Each term's hit count or error message. Not stored, since a cached result holds no translated text."""
        return parse_terms(self.collection, self.index)[1] if self.collection and self.index else {}

    @property
    def has_rates(self) -> bool:
        """Whether recall and precision can be estimated."""
        return self.sample is None or self.sample.is_usable

    def evaluate_at_cost(self, cost: float) -> performance.Performance:
        """Return the performance at `cost`, cross-validated if terms were suggested."""
        if self.validation:
            metrics = self.validation.evaluate_at_cost(self.estimates, cost)
        else:
            metrics = performance.evaluate_performance(
                self.estimates, should_retrieve(self.estimates.ratio, cost), cost
            )
        seed_fraction = self.sample.seed_fraction if self.sample else 0.0
        recall, precision = performance.adjust_for_seeds(metrics.recall, metrics.precision, seed_fraction)
        if uncorrected_rates := self._get_uncorrected_rates(cost):
            recall = replace(widen_lower_bound(recall), upper=max(recall.upper, uncorrected_rates.recall.upper))
            precision = replace(precision, upper=max(precision.upper, uncorrected_rates.precision.upper))
        return replace(metrics, recall=recall, precision=precision)

    def _get_uncorrected_rates(self, cost: float) -> Rates | None:
        """Return the sample's plain rates if records were moved for fitting. The correction errs on the low side."""
        if self.sample is None or self.categories is None or self.held_out_categories is None:
            return None
        if np.array_equal(self.held_out_categories, self.categories):
            return None
        return estimate_sample_rates(self.sample, should_retrieve(self.estimates.ratio, cost)[self.categories])

    @cached_property
    def precision_recall_curve(self) -> performance.PrecisionRecallCurve:
        """Recall and precision at every cost threshold."""
        estimates = self.estimates
        costs = performance.compute_cost_thresholds(estimates)
        if self.validation:
            return performance.build_precision_recall_curve(
                costs, self.validation.compute_confusion_tables(estimates, costs)
            )
        return performance.build_precision_recall_curve(
            costs, performance.sum_by_threshold(costs, estimates.ratio, estimates.expected_fractions)
        )


@dataclass(frozen=True)
class Decision:
    """The categories to retrieve at one cost, and the resulting performance."""

    retrieval: RetrievalProject
    """The input, with `cost` set to the c that was used, which a recall target may have chosen."""
    analysis: TableAnalysis
    retrieve_mask: BoolArray
    exceedance_probability: FloatArray
    performance: performance.Performance

    @property
    def retrieved_records(self) -> IntArray:
        """The indices of the records in retrieved categories."""
        categories = self.analysis.categories
        return np.empty(0, int) if categories is None else np.flatnonzero(self.retrieve_mask[categories])

    @property
    def exported_records(self) -> IntArray:
        """The indices of the records that are retrieved or judged relevant."""
        return np.union1d(self.retrieved_records, np.flatnonzero(self.retrieval.collection.grades > 0))

    @property
    def workload_forecast(self) -> recall_target.WorkloadForecast | None:
        """The forecast for a larger sample, or None without a recall target or a clear gain."""
        target_recall, analysis = self.retrieval.recall_target, self.analysis
        if target_recall is None:
            return None
        return recall_target.predict_workload(
            analysis.estimates, analysis.precision_recall_curve, target_recall, self.performance.retrieved_fraction
        )


def get_index(collection: Collection) -> SearchIndex:
    """Return the search index of the records of `collection`."""
    return _build_index(collection.records)


@cached_large
def _build_index(records: tuple[Record, ...]) -> SearchIndex:
    return SearchIndex(records)


def get_full_text_model(collection: Collection, progress: ProgressCallback = ignore_progress) -> FullTextModel:
    """Return the full-text model of `collection`, which does not depend on its terms or strategy."""
    return _fit_model(replace(collection, terms=(), suggestions=None, strategy=Strategy()), progress)


@cached_large
def _fit_model(collection: Collection, progress: ProgressCallback) -> FullTextModel:
    return fit_full_text_model(collection, progress)


def compute_decision(retrieval: RetrievalProject, progress: ProgressCallback = ignore_progress) -> Decision:
    """Decide which categories to retrieve, choosing c from the recall target if there is one."""
    grade_values = tuple(grade.value for grade in retrieval.grades)
    if retrieval.source == "records":
        analysis = _analyse_records(retrieval.collection, grade_values, retrieval.estimator, retrieval.alpha, progress)
    else:
        is_theta_known = retrieval.source == "known"
        analysis = _analyse_table(retrieval.table, is_theta_known, grade_values, retrieval.estimator, retrieval.alpha)
    estimates = analysis.estimates
    if retrieval.recall_target is not None and estimates.weights.any():
        cost = recall_target.find_cost_for_recall(
            analysis.precision_recall_curve, analysis.evaluate_at_cost, retrieval.recall_target
        )
        retrieval = replace(retrieval, cost=cost)
    retrieve_mask, exceedance_probability = (
        should_retrieve(estimates.ratio, retrieval.cost),
        estimates.compute_exceedance_probability(retrieval.cost),
    )
    return Decision(
        retrieval, analysis, retrieve_mask, exceedance_probability, analysis.evaluate_at_cost(retrieval.cost)
    )


def suggest_additional_terms(
    retrieval: RetrievalProject, max_term_count: int, progress: ProgressCallback = ignore_progress
) -> tuple[list[str], SuggestionSet]:
    """Return the user's own terms, and up to `max_term_count` suggestions that complement them."""
    index = get_index(retrieval.collection)
    terms, _ = parse_terms(retrieval.collection, index)
    suggested_texts = {term.text for term in terms if term.weight is not None}
    user_texts = [text for text in retrieval.collection.term_texts if text not in suggested_texts]
    limits.check_limit(len(user_texts) + 1, limits.MAX_CLASSIFIERS, tr("classifiers"))
    user_terms = [term for term in terms if term.weight is None]
    max_term_count = min(max_term_count, limits.MAX_CLASSIFIERS - len(user_texts))
    suggestions = suggest_terms(
        index,
        get_full_text_model(retrieval.collection, scale_progress(progress, 0, 3)),
        user_terms,
        max_term_count,
        scale_progress(progress, 0.5, 1.5),
    )
    return user_texts, replace(suggestions, training_entry_count=len(retrieval.collection.log))


def _check_label_sets(collection: Collection, progress: ProgressCallback) -> dict[int, NonRandomReason | None]:
    return {
        index: check_label_randomness(collection, label_set, progress)
        for index, label_set in get_imported_label_sets(collection)
        if label_set.selection_method == "unknown"
    }


@cached_large
def _analyse_records(
    collection: Collection,
    grade_value_tuple: tuple[float, ...],
    estimator: Estimator,
    alpha: float,
    progress: ProgressCallback,
) -> TableAnalysis:
    grade_values = np.array(grade_value_tuple, float)
    index, sample = get_index(collection), get_random_sample(collection)
    grades = sample.usable_grades
    terms, _ = parse_terms(collection, index)
    categories = assign_categories(terms, index)
    # Without a sample, the other estimators would report the prior as an estimate.
    table_estimator = estimator if sample.is_usable else "proportions"
    held_out_categories = correct_categories(collection, terms, categories, index, sample)
    estimates = estimate_categories(
        count_by_category(terms, categories, grades, grade_values, held_out_categories),
        table_estimator,
        alpha,
    )
    non_random_reasons = {} if sample.is_census else _check_label_sets(collection, progress)
    validation = cross_validate(collection.suggestions, terms, index, grades, grade_values, estimator, alpha)
    judged_counts = count_by_category(terms, categories, collection.grades, grade_values).cells
    return TableAnalysis(
        estimates,
        [],
        terms,
        collection,
        categories,
        validation,
        sample,
        judged_counts,
        non_random_reasons,
        index,
        held_out_categories,
    )


@cached_large
def _analyse_table(
    table: CategoryTable, is_theta_known: bool, grade_value_tuple: tuple[float, ...], estimator: Estimator, alpha: float
) -> TableAnalysis:
    grade_values = np.array(grade_value_tuple, float)
    input_cells = table.theta if is_theta_known else table.counts
    cells = to_float_array((cell for row in input_cells for cell in row), blank_value=0).reshape(len(input_cells), -1)
    is_valid = (cells >= 0) & (cells <= limits.MAX_MAGNITUDE) if is_theta_known else is_valid_count(cells)
    category_data = CategoryData(table.classifiers, np.where(is_valid, cells, 0), grade_values, is_theta_known)
    invalid_cells = [(category, grade) for category, grade in np.argwhere(~is_valid).tolist()]
    return TableAnalysis(estimate_categories(category_data, estimator, alpha), invalid_cells)
