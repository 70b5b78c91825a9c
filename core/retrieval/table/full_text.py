"""A full-text model of each record's probability of relevance, which suggested terms and strategies approximate."""

from dataclasses import dataclass

import numpy as np

from core.common.messages import InputError, tr
from core.common.numbers import BoolArray, FloatArray, IntArray
from core.common.progress import ProgressCallback, scale_progress
from core.retrieval.retrieval_project import Collection
from core.retrieval.screening.sampling import assign_folds, get_random_sample
from core.retrieval.table import pooling
from core.retrieval.text.features import Features, extract_features
from core.retrieval.text.vectorization import iter_batches, normalise_vectors

FOLD_COUNT = 5
MIN_CLASS_COUNT = 2
_MAX_JUDGED_RECORDS = 2_000
_MAX_UNJUDGED_RECORDS = 4_000
_RIDGE_PENALTY = 4.0
_TOPIC_COUNT = 20  # with a few hundred judgements, more components only add noise
_TOPIC_WEIGHT = 0.5
_MIN_CALIBRATION_SLOPE = 0.2  # a higher score must never lower the probability
_DEFAULT_PREVALENCE = 0.1  # of relevant records, assumed if there is no random sample


@dataclass(frozen=True)
class FullTextModel:
    """A kernel ridge relevance model on TF-IDF and latent semantic features."""

    record_indices: IntArray
    """The indices of the records that the model covers, training records first."""
    is_relevant: BoolArray
    folds: IntArray
    features: Features
    kernel: FloatArray

    def predict_probabilities(self, held_out_fold: int | None = None) -> FloatArray:
        """Predict each covered record's probability of relevance, training without `held_out_fold`.

        Kernel ridge scores are calibrated on their leave-one-out values, which also replace the scores of the training
        records.
        """
        train_indices = np.flatnonzero(self.folds != held_out_fold)
        is_relevant, tf_idf, topics = (
            self.is_relevant[train_indices],
            self.features.tf_idf,
            _scale_topics(self.features),
        )
        if len(set(is_relevant.tolist())) < 2:
            return np.full(len(self.record_indices), 0.5)
        # The constant lets the model fit an intercept.
        inverse_kernel = np.linalg.inv(
            self.kernel[np.ix_(train_indices, train_indices)] + 1 + _RIDGE_PENALTY * np.eye(len(train_indices))
        )
        dual_coefficients = inverse_kernel @ is_relevant
        scores = (
            tf_idf @ (tf_idf[train_indices].T @ dual_coefficients)
            + topics @ (topics[train_indices].T @ dual_coefficients)
            + dual_coefficients.sum()
        )
        # Leaving a record out also moves the mean away from it, which the last term undoes.
        scores[train_indices] = (
            is_relevant
            - dual_coefficients / np.diag(inverse_kernel)
            + (is_relevant - is_relevant.mean()) / (len(train_indices) - 1)
        )
        design = pooling.add_intercept((scores - scores[train_indices].mean()) / (scores[train_indices].std() or 1))
        outcomes = np.column_stack([~is_relevant, is_relevant]).astype(float)
        calibration = pooling.fit_logistic_regression(design[train_indices], outcomes, 1.0, 1.0)
        if calibration.coefficients[1, 0] < _MIN_CALIBRATION_SLOPE:
            calibration = pooling.fit_logistic_regression(design[train_indices], outcomes, _MIN_CALIBRATION_SLOPE, 1e-3)
        # Averaging over the calibration's posterior (MacKay's approximation) prevents overconfident low scores.
        variance = np.einsum("ij,ij->i", design @ calibration.covariance, design)
        moderated_design = design / np.sqrt(1 + np.pi * variance / 8)[:, None]
        return pooling.predict_probabilities(moderated_design, calibration.coefficients)[:, 1]


def _scale_topics(features: Features) -> FloatArray:
    return normalise_vectors(features.topics[:, :_TOPIC_COUNT].astype(float), _TOPIC_WEIGHT**0.5)


def fit_full_text_model(
    collection: Collection, progress: ProgressCallback, features: Features | None = None
) -> FullTextModel:
    """Build the full-text model from the judgements in `collection`.

    Without a random sample, random unjudged records serve as negatives, so seed papers are sufficient. `features` may
    be precomputed features of all the records.
    """
    grades = collection.grades
    permutation = np.random.default_rng(0).permutation(len(grades))
    judged_indices, unjudged_indices = permutation[grades[permutation] >= 0], permutation[grades[permutation] < 0]
    record_indices = np.r_[
        judged_indices[:_MAX_JUDGED_RECORDS],
        np.r_[unjudged_indices, judged_indices[_MAX_JUDGED_RECORDS:]][:_MAX_UNJUDGED_RECORDS],
    ]
    train_count = len(judged_indices[:_MAX_JUDGED_RECORDS])
    relevant_count = int((grades[record_indices[:train_count]] > 0).sum())
    if not get_random_sample(collection).is_usable:
        train_count += int(
            np.clip(
                relevant_count / _DEFAULT_PREVALENCE - train_count,
                0,
                min(len(unjudged_indices) // 2, _MAX_JUDGED_RECORDS - train_count),
            )
        )
    if min(relevant_count, train_count - relevant_count) < MIN_CLASS_COUNT:
        text = tr(
            "Suggestions need at least {count} relevant and {count} irrelevant judged records.", count=MIN_CLASS_COUNT
        )
        raise InputError(text)
    features = (
        features.select_records(record_indices)
        if features
        else extract_features(
            [collection.records[record_index] for record_index in record_indices], scale_progress(progress, 0, 1.25)
        )
    )
    tf_idf, topics = features.tf_idf[:train_count], _scale_topics(features)[:train_count]
    transposed_tf_idf = tf_idf.T.tocsr()
    kernel = np.vstack(
        [
            (tf_idf[batch] @ transposed_tf_idf).toarray()
            for batch in iter_batches(train_count, scale_progress(progress, 4, 5))
        ]
    )
    folds = assign_folds(len(grades), FOLD_COUNT)[record_indices[:train_count]]
    return FullTextModel(
        record_indices, grades[record_indices[:train_count]] > 0, folds, features, kernel + topics @ topics.T
    )
