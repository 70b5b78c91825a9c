"""Refit the ranking in the background as records are judged."""

import time
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, Signal

from core.analysis.retrieval.ranker import rank_records
from core.common.progress import ProgressCallback
from core.retrieval.records import Record
from core.retrieval.retrieval_project import RetrievalProject
from gui.state.result_controller import ResultController
lazy from core.retrieval.screening.ranking import Ranking

_MAX_BLOCKING_RECORD_COUNT = 5_000  # this many records are vectorised in one or two seconds
PAINT_DELAY_SECONDS = 0.03
"""Delay before a job triggered by a key press, so that the next record is painted first."""


def _get_training_inputs(retrieval: RetrievalProject) -> tuple[object, ...]:
    return retrieval.collection.log, retrieval.grades, retrieval.screening.seed_query


def _compute_ranking(
    retrieval: RetrievalProject, progress: ProgressCallback
) -> Iterator[tuple[RetrievalProject, Ranking | None]]:
    time.sleep(PAINT_DELAY_SECONDS)
    yield retrieval, rank_records(retrieval, progress)


class RankingUpdater(QObject):
    """Keep the ranking current. A new judgement does not cancel a running fit, or fast input would starve it."""

    ranking_ready = Signal()
    """Emitted when a pending ranking arrives."""
    progressed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.ranking: Ranking | None = None
        self.is_pending = False
        """Whether the last ranking is invalid and its replacement has not yet arrived."""
        self.progress_fraction = 0.0
        self._vectorised_records: tuple[Record, ...] = ()
        self._latest_retrieval: RetrievalProject | None = None
        self._needs_refit = False
        self.controller = ResultController(self, self._on_result, on_error=lambda error: self.failed.emit(str(error)))
        self.controller.progressed.connect(self._on_progress)
        self.controller.finished.connect(self._start_pending_fit)

    def discard_ranking(self) -> None:
        """Cancel any running fit and release the ranking. Call when the records are replaced."""
        self.controller.cancel_job()
        self.ranking, self._latest_retrieval, self._vectorised_records = None, None, ()
        self.is_pending, self.progress_fraction = False, 0.0

    def update_ranking(self, retrieval: RetrievalProject) -> None:
        """Schedule a refit if the training inputs of `retrieval` have changed."""
        previous_retrieval, self._latest_retrieval = self._latest_retrieval, retrieval
        if previous_retrieval is None or _is_ranking_invalidated(previous_retrieval, retrieval):
            self.ranking = None
            self.is_pending = bool(retrieval.screening.seed_query) or bool((retrieval.collection.own_grades > 0).any())
        elif _get_training_inputs(previous_retrieval) == _get_training_inputs(retrieval):
            return
        self._needs_refit = True
        self._start_pending_fit()

    @property
    def is_ready_soon(self) -> bool:
        """Whether a pending ranking is fast enough to wait for. The first fit of a large collection is not."""
        records = self._latest_retrieval.collection.records if self._latest_retrieval else ()
        return self.is_pending and (records is self._vectorised_records or len(records) <= _MAX_BLOCKING_RECORD_COUNT)

    def _start_pending_fit(self) -> None:
        if self._needs_refit and self._latest_retrieval and not self.controller.is_busy:
            self._needs_refit = False
            self.controller.start_job(partial(_compute_ranking, self._latest_retrieval))

    def _on_result(self, ranking_result: tuple[RetrievalProject, Ranking | None]) -> None:
        retrieval, ranking = ranking_result
        self._vectorised_records = retrieval.collection.records
        if self._latest_retrieval is None or _is_ranking_invalidated(retrieval, self._latest_retrieval):
            return
        was_pending, self.is_pending, self.ranking = self.is_pending, False, ranking
        if was_pending:
            self.ranking_ready.emit()

    def _on_progress(self, fraction: float) -> None:
        self.progress_fraction = fraction
        self.progressed.emit()


def _is_ranking_invalidated(previous_retrieval: RetrievalProject, retrieval: RetrievalProject) -> bool:
    old_collection, new_collection = previous_retrieval.collection, retrieval.collection
    is_cleared = len(old_collection.log) > 1 and not new_collection.log
    return (
        new_collection.records is not old_collection.records
        or retrieval.screening.seed_query != previous_retrieval.screening.seed_query
        or is_cleared
        or [label_set.stop for label_set in new_collection.label_sets]
        != [label_set.stop for label_set in old_collection.label_sets]
    )
