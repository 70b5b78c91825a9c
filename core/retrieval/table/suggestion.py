"""Suggest search terms by distilling a full-text model.

A few hundred judgements are too few to select words directly. A full-text model trained on them predicts each record's
probability of relevance, and terms are selected to reproduce those probabilities over thousands of records.
"""

import numpy as np
from scipy import sparse

from core.common.messages import InputError, tr
from core.common.numbers import BoolArray, FloatArray
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.retrieval.table import pooling
from core.retrieval.table.classification import ParsedTerm
from core.retrieval.table.full_text import FOLD_COUNT, FullTextModel
from core.retrieval.terms import SuggestionSet, TermSuggestion
from core.retrieval.text.features import Features
from core.retrieval.text.index import SearchIndex

WORDS_PER_TERM = 4
_MIN_GAIN = 1e-4  # the log-likelihood gain required to add a word to a term


def suggest_terms(
    index: SearchIndex,
    model: FullTextModel,
    user_terms: list[ParsedTerm],
    max_term_count: int,
    progress: ProgressCallback = ignore_progress,
) -> SuggestionSet:
    """Suggest up to `max_term_count` terms that complement `user_terms`, on all data and for each fold."""
    user_term_matches = np.array(
        [index.match_expression(term.expression)[model.record_indices] for term in user_terms], bool
    ).reshape(-1, len(model.record_indices))
    selections = [
        _select_terms(
            model.features,
            model.predict_probabilities(held_out_fold),
            user_term_matches,
            max_term_count,
            scale_progress(progress, step, FOLD_COUNT + 1),
        )
        for step, held_out_fold in enumerate([None, *range(FOLD_COUNT)])
    ]
    if not selections[0]:
        raise InputError(tr("No word in these records tells the relevant ones from the others."))
    return SuggestionSet(selections[0], tuple(selections[1:]))


def _select_terms(
    features: Features,
    target_probabilities: FloatArray,
    user_term_matches: BoolArray,
    max_term_count: int,
    progress: ProgressCallback,
) -> tuple[TermSuggestion, ...]:
    """Select one word per term by the logistic score test, then greedily add words of similar effect."""
    presence = features.presence
    outcomes = np.column_stack([1 - target_probabilities, target_probabilities])
    design = pooling.add_intercept(user_term_matches.T)
    first_term_column = design.shape[1]
    terms: list[list[int]] = []
    is_unused = np.ones(presence.shape[0], bool)
    regression = pooling.fit_logistic_regression(design, outcomes)
    for step in range(max_term_count * WORDS_PER_TERM if len(is_unused) else 0):
        progress(step / (max_term_count * WORDS_PER_TERM))
        p = pooling.predict_probabilities(design, regression.coefficients)[:, 1]
        if len(terms) < max_term_count:
            gain = _compute_new_term_gain(presence, design, regression.covariance, target_probabilities, p)[:, None]
        else:
            open_terms = np.flatnonzero([len(words) < WORDS_PER_TERM for words in terms])
            columns = first_term_column + open_terms
            gain = np.zeros((len(is_unused), len(terms)))
            gain[:, open_terms] = _compute_extension_gain(
                presence, design[:, columns], regression.coefficients[columns, 0], target_probabilities, p
            )
        word_index, term_index = (
            int(index) for index in np.unravel_index((gain * is_unused[:, None]).argmax(), gain.shape)
        )
        if gain[word_index, term_index] * is_unused[word_index] < _MIN_GAIN:
            break
        matches: FloatArray = presence[[word_index]].toarray()[0]
        initial_coefficients = regression.coefficients
        if len(terms) < max_term_count:
            terms.append([word_index])
            design, initial_coefficients = np.column_stack([design, matches]), np.vstack([initial_coefficients, [0]])
        else:
            terms[term_index].append(word_index)
            term_matches: FloatArray = design[:, first_term_column + term_index]
            design[:, first_term_column + term_index] = np.maximum(term_matches, matches)
        is_unused[word_index] = False
        regression = pooling.fit_logistic_regression(design, outcomes, initial_coefficients=initial_coefficients)
    return tuple(
        TermSuggestion(tuple(features.candidates[word_index] for word_index in words), round(float(weight), 4))
        for words, weight in zip(terms, regression.coefficients[first_term_column:, 0], strict=True)
    )


def _compute_new_term_gain(
    presence: sparse.csr_array,
    design: FloatArray,
    covariance: FloatArray,
    target_probabilities: FloatArray,
    p: FloatArray,
) -> FloatArray:
    """Return the score test's estimate of each word's log-likelihood gain as a new term."""
    cross_information = presence @ (design * (p * (1 - p))[:, None])
    information = cross_information[:, 0] - np.einsum("ij,ij->i", cross_information @ covariance, cross_information)
    gain: FloatArray = (presence @ (target_probabilities - p)) ** 2 / (2 * (information + 1))
    return gain


def _compute_extension_gain(
    presence: sparse.csr_array,
    term_matches: FloatArray,
    weights: FloatArray,
    target_probabilities: FloatArray,
    p: FloatArray,
) -> FloatArray:
    """Return the log-likelihood gain (word, term) if the records that the word adds get the term's weight."""
    log_likelihood_change = target_probabilities[:, None] * weights - np.log1p(p[:, None] * np.expm1(weights))
    gain: FloatArray = presence @ (log_likelihood_change * (1 - term_matches))
    return gain
