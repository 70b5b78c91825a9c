"""Test whether imported labels could be a random sample. Passing is not proof: a few seed papers go undetected."""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np
lazy from scipy import sparse

from core.common.cache import cached
from core.common.numbers import BoolArray, FloatArray, IntArray
from core.common.progress import ProgressCallback, ignore_progress
from core.project.retrieval import editing
from core.retrieval.judgement_log import UNJUDGED, LabelSet, SelectionMethod
from core.retrieval.records import Record
from core.retrieval.retrieval_project import Collection, RetrievalProject
from core.retrieval.screening.sampling import get_imported_label_sets, get_label_pool
lazy from core.retrieval.screening.vectors import TfIdfFeatures

_MAX_RELEVANT_FRACTION = 0.9
_MAX_GROUP_SIZE = 2_000  # of the labelled records and of the others: more would only take longer
_PERMUTATION_COUNT = 200
_MAX_SIMILARITY_Z, _MAX_ENRICHMENT_Z = 3.5, 3.5  # both nulls are right-skewed; about 1 in 200 is falsely rejected


class NonRandomReason(Enum):
    """The evidence that a label set is not a random sample."""

    SCREENING_TOOL = auto()
    RANKED_OR_PICKED = auto()
    MOSTLY_RELEVANT = auto()
    DISTINCT_TEXT = auto()


class LabelCheck(NamedTuple):
    """The result of the randomness check of one label set. `reason` is None if it is presumed random."""

    label_set: LabelSet
    reason: NonRandomReason | None


def check_label_randomness(
    collection: Collection, label_set: LabelSet, progress: ProgressCallback = ignore_progress
) -> NonRandomReason | None:
    """Return why `label_set` cannot be a random sample, or None if it could be."""
    pool_mask, labelled_mask = get_label_pool(collection, label_set)
    labelled_indices, unlabelled_indices = (
        np.flatnonzero(pool_mask & labelled_mask),
        np.flatnonzero(pool_mask & ~labelled_mask),
    )
    if not (len(labelled_indices) and len(unlabelled_indices)):
        return None
    if label_set.tool and label_set.tool != "Kakushin":
        return NonRandomReason.SCREENING_TOOL
    log = collection.log
    if (log.match_origin("ranked") | log.match_origin("picked"))[label_set.start : label_set.stop].any():
        return NonRandomReason.RANKED_OR_PICKED
    if np.mean(collection.grades[labelled_indices] > 0) >= _MAX_RELEVANT_FRACTION:
        return NonRandomReason.MOSTLY_RELEVANT
    rng = np.random.default_rng(0)
    labelled_indices, unlabelled_indices = (
        rng.permutation(labelled_indices)[:_MAX_GROUP_SIZE],
        rng.permutation(unlabelled_indices)[:_MAX_GROUP_SIZE],
    )
    compared_indices = np.r_[labelled_indices, unlabelled_indices]
    compared_records = tuple(collection.records[position] for position in compared_indices.tolist())
    is_relevant = tuple((collection.grades[labelled_indices] > 0).tolist())
    return NonRandomReason.DISTINCT_TEXT if _has_distinct_text(compared_records, is_relevant, progress) else None


@cached
def _has_distinct_text(records: tuple[Record, ...], is_relevant: tuple[bool, ...], progress: ProgressCallback) -> bool:
    """Test the text of the labelled records, which are the first `len(is_relevant)`, against the other `records`."""
    labelled_mask = np.arange(len(records)) < len(is_relevant)
    relevant_mask = np.pad(is_relevant, (0, len(records) - len(is_relevant)))
    return is_non_random(TfIdfFeatures(records, progress).tf_idf, labelled_mask, relevant_mask)


def is_non_random(tf_idf: sparse.csr_array, labelled_mask: BoolArray, relevant_mask: BoolArray) -> bool:
    """Return whether the labelled rows of `tf_idf` are significantly similar to each other or the relevant rows."""
    return (
        _compute_similarity_z(tf_idf, labelled_mask) > _MAX_SIMILARITY_Z
        or _compute_enrichment_z(tf_idf, labelled_mask, relevant_mask) > _MAX_ENRICHMENT_Z
    )


def _compute_centroid(tf_idf: sparse.csr_array) -> tuple[FloatArray, FloatArray]:
    """Return the mean vector, and each record's squared distance from it."""
    mean = tf_idf.mean(axis=0)
    return mean, tf_idf.power(2).sum(axis=1) - 2 * (tf_idf @ mean) + mean @ mean


def _compute_similarity_z(tf_idf: sparse.csr_array, labelled_mask: BoolArray) -> float:
    """Return the z-score of the summed similarity among the labelled records against random subsets.

    Similarity is the dot product of centred vectors, so features common to all records do not contribute.
    """
    rng, (mean, squared_distances) = np.random.default_rng(0), _compute_centroid(tf_idf)
    # A subset departs from the mean just as the rest does, and the smaller is quicker.
    rows = min(np.flatnonzero(labelled_mask), np.flatnonzero(~labelled_mask), key=len)

    def sum_similarities(subset_indices: IntArray) -> float:
        centred_sum = tf_idf[subset_indices].T @ np.ones(len(subset_indices), np.float32) - len(subset_indices) * mean
        return float(centred_sum @ centred_sum - squared_distances[subset_indices].sum())

    null_statistics = [
        sum_similarities(rng.permutation(len(labelled_mask))[: len(rows)]) for _ in range(_PERMUTATION_COUNT)
    ]
    return (sum_similarities(rows) - float(np.mean(null_statistics))) / max(float(np.std(null_statistics)), 1e-3)


def _compute_enrichment_z(tf_idf: sparse.csr_array, labelled_mask: BoolArray, relevant_mask: BoolArray) -> float:
    """Return the z-score of the labelled records' similarity to the relevant ones against a random subset.

    This is the more sensitive test for seed papers added to a sample. No record is compared with itself.
    """
    relevant_count = relevant_mask.sum()
    if relevant_count < 2:
        return 0.0
    mean, squared_distances = _compute_centroid(tf_idf)
    direction = tf_idf.T @ relevant_mask.astype(np.float32) - relevant_count * mean
    scores = (tf_idf @ direction - mean @ direction - relevant_mask * squared_distances) / (
        relevant_count - relevant_mask
    )
    standard_error = scores.std() * np.sqrt(1 / labelled_mask.sum() + 1 / (~labelled_mask).sum())
    return float((scores[labelled_mask].mean() - scores[~labelled_mask].mean()) / max(standard_error, 1e-6))


def resolve_label_selection(
    retrieval: RetrievalProject, selection_method: SelectionMethod, progress: ProgressCallback = ignore_progress
) -> tuple[RetrievalProject, list[LabelCheck]]:
    """Set `selection_method` on all imported label sets, and return the checks. "unknown" runs the randomness check."""
    label_checks = []
    for index, label_set in get_imported_label_sets(retrieval.collection):
        if selection_method != "unknown":
            retrieval = editing.set_selection_method(retrieval, index, selection_method)
        elif label_set.selection_method == "unknown":
            reason = check_label_randomness(retrieval.collection, label_set, progress)
            retrieval = editing.set_selection_method(retrieval, index, "picked" if reason else "presumed")
            if reason or (retrieval.collection.grades == UNJUDGED).any():
                label_checks.append(LabelCheck(label_set, reason))
    return retrieval, label_checks
