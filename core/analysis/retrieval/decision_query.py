"""The exact and the short Boolean query for a decision, each with its recall, precision and record count."""

import contextlib
import re
from dataclasses import dataclass

import numpy as np

from core.analysis.retrieval.decision import Decision
from core.common.messages import InputError
from core.common.numbers import BoolArray
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.retrieval.query import clauses, short_form
from core.retrieval.query.notes import NoteKind, QueryNote
from core.retrieval.query.translation import translate_query
from core.retrieval.screening.rates import Rates, estimate_sample_rates
from core.retrieval.table.estimates import CategoryEstimates
from core.retrieval.table.performance import evaluate_performance
from core.retrieval.text.expression import WILDCARD_PATTERN, Expression, Near, Subject, Words, iter_leaves
from core.retrieval.text.index import SearchIndex
from core.retrieval.text.parser import parse_term


@dataclass(frozen=True)
class Query:
    """A Boolean query for a decision, and its results."""

    text: str | None
    """None where there is nothing to paste; `notes` says why."""
    clause_count: int
    retrieve_mask: BoolArray
    notes: list[QueryNote]
    rates: Rates | None = None
    record_count: int | None = None
    """The number of records that the translated query matches. None for a typed table."""


def build_exact_query(decision: Decision, progress: ProgressCallback = ignore_progress) -> Query:
    """Build the minimal query that retrieves exactly the decision's categories."""
    query_clauses, is_optimal = clauses.find_minimal_cover(decision.retrieve_mask, progress)
    rates = Rates(decision.performance.recall, decision.performance.precision)
    query = _build_query(
        decision,
        len(query_clauses),
        clauses.factor_clauses(query_clauses, _get_classifier_expressions(decision)),
        decision.retrieve_mask,
        rates,
    )
    if not is_optimal:
        query.notes.append(QueryNote(NoteKind.NOT_MINIMAL))
    return query


def build_short_query(
    decision: Decision, exact_query: Query, progress: ProgressCallback = ignore_progress
) -> Query | None:
    """Build a query of at most `max_clause_count` clauses with low expected loss, if `exact_query` has more."""
    retrieval, estimates, validation = decision.retrieval, decision.analysis.estimates, decision.analysis.validation
    if exact_query.clause_count <= retrieval.max_clause_count or not estimates.theta.any():
        return None

    def fit_clauses(
        estimates: CategoryEstimates, progress: ProgressCallback = ignore_progress
    ) -> tuple[np.ndarray, BoolArray]:
        gain = estimates.theta @ estimates.data.grade_values - retrieval.cost * estimates.theta[:, 0]
        query_clauses = short_form.optimize_clauses(gain, retrieval.max_clause_count, progress)
        return query_clauses, np.asarray(short_form.match_clauses(query_clauses, np.arange(len(gain))).any(axis=0))

    query_clauses, retrieve_mask = fit_clauses(estimates, scale_progress(progress, 0, 2))
    if validation:
        metrics = validation.evaluate_selector(
            lambda fold: fit_clauses(fold, scale_progress(progress, 1, 2))[1], estimates, retrieve_mask
        )
    else:
        metrics = evaluate_performance(estimates, retrieve_mask, retrieval.cost)
    expression = short_form.build_expression(query_clauses, _get_classifier_expressions(decision))
    return _build_query(
        decision, len(query_clauses), expression, retrieve_mask, Rates(metrics.recall, metrics.precision)
    )


def _get_classifier_expressions(decision: Decision) -> list[Expression]:
    if decision.retrieval.source == "records":
        return [term.expression for term in decision.analysis.terms]
    return [_parse_classifier_name(classifier_name) for classifier_name in decision.retrieval.classifiers]


def _parse_classifier_name(classifier_name: str) -> Expression:
    """Parse a typed table's classifier as a term if it has operators or quotes, else as words that may end in *."""
    if re.search(r'\S\s+(?:AND|OR|NOT)\s+\S|^["“].*["”]$', classifier_name):
        with contextlib.suppress(InputError):
            if all(isinstance(leaf, Words | Near | Subject) for leaf in iter_leaves(parse_term(classifier_name))):
                return parse_term(classifier_name)
    is_stem = classifier_name.endswith("*") and classifier_name[-2:-1].isalnum()
    return Words(" ".join(WILDCARD_PATTERN.sub(" ", classifier_name).split()) + ("*" if is_stem else ""))


def _build_query(
    decision: Decision, clause_count: int, expression: Expression, retrieve_mask: BoolArray, rates: Rates | None
) -> Query:
    retrieval, analysis = decision.retrieval, decision.analysis
    if not clause_count:
        return Query(
            None,
            0,
            retrieve_mask,
            [QueryNote(NoteKind.NO_CATEGORY_RETRIEVED)] if analysis.estimates.data.cells.any() else [],
        )
    translation = translate_query(expression, retrieval.syntax, retrieval.base_query, analysis.index or SearchIndex(()))
    if translation.text and not retrieval.base_query and retrieval.syntax != "plain" and analysis.validation:
        translation.notes.insert(0, QueryNote(NoteKind.SUGGESTIONS_NEED_BASE_QUERY))
    if analysis.categories is None or analysis.sample is None:
        return Query(translation.text, clause_count, retrieve_mask, translation.notes, rates)
    if (translation.match_mask != retrieve_mask[analysis.categories]).any():
        # Cross-validation does not cover the translated query, and the sample is biased for suggested terms.
        overfitted_mask = retrieve_mask[analysis.categories] & ~retrieve_mask[analysis.held_out_categories]
        rates = (
            None
            if analysis.validation
            else estimate_sample_rates(analysis.sample, translation.match_mask & ~overfitted_mask)
        )
    record_count = int(translation.match_mask.sum())
    return Query(
        translation.text,
        clause_count,
        retrieve_mask,
        translation.notes,
        rates if analysis.has_rates else None,
        record_count,
    )
