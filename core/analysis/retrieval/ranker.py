"""Repeated ranking with cached features. The matrix libraries are imported lazily, to keep start-up fast."""

from core.common.cache import cached_large
from core.common.progress import ProgressCallback, ignore_progress
from core.retrieval.records import Record
from core.retrieval.retrieval_project import RetrievalProject
lazy from core.retrieval.screening.ranking import Ranking, fit_ranker
lazy from core.retrieval.screening.vectors import RecordFeatures


def rank_records(retrieval: RetrievalProject, progress: ProgressCallback = ignore_progress) -> Ranking | None:
    """Fit a ranking to the owner's judgements, or return None if there is nothing to train on."""
    features = _compute_features(retrieval.collection.records, progress)
    return fit_ranker(features, retrieval, retrieval.collection.own_grades)


@cached_large
def _compute_features(records: tuple[Record, ...], progress: ProgressCallback) -> RecordFeatures:
    return RecordFeatures(records, progress)
