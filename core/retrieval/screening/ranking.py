"""Rank records by predicted relevance with a linear support vector machine trained on all judgements."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
lazy from sklearn.svm import LinearSVC

from core.common.numbers import FloatArray, IntArray
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.screening.sampling import generate_random_order
from core.retrieval.screening.vectors import WORD_PATTERN, RecordFeatures
from core.retrieval.text.stop_words import FUNCTION_WORDS

_SVM_C = 0.3  # small, since there are far more features than judgements
_RELEVANT_WEIGHT = 9.8  # of all relevant records against all irrelevant ones, as in ASReview: recall matters most
_MIN_NEGATIVE_COUNT = 200  # padded with unread records, which are mostly irrelevant and typical
_PRESUMED_NEGATIVE_WEIGHT = 0.3  # relative to judged negatives, which are more informative
_MIN_TOTAL_WEIGHT = 300  # with less total sample weight, the SVM reduces to a difference of means
_MAX_CLASS_SIZE = 4_000  # training records per class, which keeps a fit within half a second
_MIN_GRADE_WEIGHT = 0.1  # a relevant grade of value 0 is still a positive example
_MAX_HIGHLIGHT_COUNTS = 8, 5  # positive and negative words; more would dilute the highlighting
_MIN_HIGHLIGHT_RATIO = 0.3  # relative to the largest absolute contribution
_REFIT_FRACTION = 0.01  # a simulation refits once the judgements have grown by this fraction


@dataclass(frozen=True)
class Ranking:
    """A fitted linear ranking of the records."""

    features: RecordFeatures
    weights: FloatArray
    """The SVM's coefficients for the TF-IDF features."""
    order: IntArray
    """The indices of all records, judged or not, by descending score."""

    def get_highlight_spans(self, text: str) -> Iterator[tuple[int, int, bool]]:
        """Yield (start, end, is_positive) for the words of `text` that contribute most to the score."""
        matches = list(WORD_PATTERN.finditer(text))
        contributions = self.features.compute_word_contributions([match[0] for match in matches], self.weights)
        # Numbers and function words are uninformative out of context.
        contributions[[match[0].isdigit() or match[0].lower() in FUNCTION_WORDS for match in matches]] = 0
        for signed_contributions, max_count, is_positive in zip(
            (contributions, -contributions), _MAX_HIGHLIGHT_COUNTS, (True, False), strict=True
        ):
            top_contributions = np.unique(
                signed_contributions[signed_contributions > _MIN_HIGHLIGHT_RATIO * np.abs(contributions).max(initial=0)]
            )[-max_count:]
            for word_index in np.flatnonzero(np.isin(signed_contributions, top_contributions)).tolist():
                yield *matches[word_index].span(), is_positive


def fit_ranker(features: RecordFeatures, retrieval: RetrievalProject, grades: IntArray) -> Ranking | None:
    """Fit a class-weighted linear SVM to the judged records and rank all records.

    `grades` has shape (record_count,), with UNJUDGED for unlabelled records. The seed query is one more positive
    example, and each relevant record is weighted by its grade's value. Returns None if there is no negative example, or
    neither a relevant record nor a seed query word that occurs in two records.
    """
    permutation = generate_random_order(0, len(grades))
    relevant_indices, irrelevant_indices, unread_indices = (
        permutation[np.sign(grades[permutation]) == sign] for sign in (1, 0, UNJUDGED)
    )
    relevant_indices, irrelevant_indices = relevant_indices[:_MAX_CLASS_SIZE], irrelevant_indices[:_MAX_CLASS_SIZE]
    presumed_indices = unread_indices[
        : max(min(_MIN_NEGATIVE_COUNT - len(irrelevant_indices), (len(unread_indices) + 1) // 2), 0)
    ]
    query_vector = features.vectorize_text(retrieval.screening.seed_query)
    query_vector = query_vector if query_vector.nnz else query_vector[:0]
    grade_values = np.array([grade.value for grade in retrieval.grades])
    positive_weights = np.maximum(grade_values / (grade_values.max() or 1), _MIN_GRADE_WEIGHT)[grades[relevant_indices]]
    positive_weights = np.r_[np.ones(query_vector.shape[0]), positive_weights]
    presumed_weight = min(
        _PRESUMED_NEGATIVE_WEIGHT * max(len(irrelevant_indices), 1) / max(len(presumed_indices), 1), 1
    )
    negative_weights = np.r_[np.ones(len(irrelevant_indices)), np.full(len(presumed_indices), presumed_weight)]
    if not (len(positive_weights) and len(negative_weights)):
        return None
    train_indices = np.r_[relevant_indices, irrelevant_indices, presumed_indices]
    tf_idf = sparse.vstack([query_vector, features.tf_idf[train_indices]], "csr")
    topics = sparse.csr_array(np.vstack([features.project_to_topics(query_vector), features.topics[train_indices]]))
    sample_weights = np.r_[
        positive_weights * _RELEVANT_WEIGHT / positive_weights.sum(), negative_weights / negative_weights.sum()
    ]
    sample_weights *= max(len(positive_weights) + negative_weights.sum(), _MIN_TOTAL_WEIGHT) / sample_weights.sum()
    is_relevant = np.arange(len(sample_weights)) < len(positive_weights)
    svm = LinearSVC(C=_SVM_C, dual=True, tol=0.01, random_state=0)
    svm.fit(sparse.hstack([tf_idf, topics], "csr"), is_relevant, sample_weights)
    word_weights, topic_weights = np.split(svm.coef_[0].astype(np.float32), [tf_idf.shape[1]])
    scores = features.tf_idf @ word_weights + features.topics @ topic_weights
    # Break ties at random, since the file's order may leak its labels.
    return Ranking(features, word_weights, permutation[np.argsort(-scores[permutation], kind="stable")])


def simulate_screening(
    retrieval: RetrievalProject,
    true_grades: IntArray,
    initial_indices: Sequence[int],
    features: RecordFeatures | None = None,
) -> IntArray:
    """Return the reading order of a simulated screening that reveals each of `true_grades` only when read."""
    features = features or RecordFeatures(retrieval.collection.records)
    order, grades = list(initial_indices), np.full(len(true_grades), UNJUDGED)
    while len(order) < len(true_grades):
        grades[order] = true_grades[order]
        ranking = fit_ranker(features, retrieval, grades)
        queue = ranking.order if ranking else generate_random_order(retrieval.collection.seed, len(true_grades))
        order += queue[grades[queue] == UNJUDGED][: 1 + int(_REFIT_FRACTION * len(order))].tolist()
    return np.array(order, int)
