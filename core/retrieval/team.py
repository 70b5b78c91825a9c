"""The reviewers of a collection, their judgements at each stage, and the decisions that follow from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from msgspec import Struct

from core.common.numbers import BoolArray, IntArray
from core.retrieval.judgement_log import UNJUDGED, Judgement, JudgementLog, compute_current_judgements

Stage = Literal["screening", "full-text"]
STAGES: tuple[Stage, ...] = ("screening", "full-text")

EXCLUDED, INCLUDED, NOT_RETRIEVED = 0, 1, -2
"""The grades of the full-text stage, beside `UNJUDGED`."""
OWNER = ""
"""The `Review.reviewer` of the person whose project this is, and of the resolutions."""
_UNJUDGED_RANK = NOT_RETRIEVED - 1  # any outcome outranks no outcome


class Review(Struct, frozen=True, forbid_unknown_fields=True):
    """One reviewer's judgements at one stage. Each entry's `record_index` is a record id, which merges preserve."""

    reviewer: str
    stage: Stage
    log: JudgementLog


class Team(Struct, frozen=True, omit_defaults=True, cache_hash=True, forbid_unknown_fields=True):
    """The reviewers, and every judgement but the owner's screening, which is `Collection.log`."""

    owner: str = ""
    """The name of the person who judges in this project. A single reviewer needs none."""
    colleagues: tuple[str, ...] = ()
    reviews: tuple[Review, ...] = ()
    resolutions: tuple[Review, ...] = ()
    assigned_stage: Stage | None = None
    """In a copy for a colleague, the stage that it was sent for."""
    sender_ids: tuple[int, ...] = ()
    """In a copy for a colleague, the id that each record has in the sender's project."""

    def get_log(self, reviewer: str, stage: Stage) -> JudgementLog:
        """Return the log of `reviewer` at `stage`, which may be empty."""
        return _find_log(self.reviews, reviewer, stage)

    def get_resolutions(self, stage: Stage) -> JudgementLog:
        """Return the log of resolutions at `stage`, which may be empty."""
        return _find_log(self.resolutions, OWNER, stage)


def _find_log(reviews: Sequence[Review], reviewer: str, stage: Stage) -> JudgementLog:
    logs = (review.log for review in reviews if (review.reviewer, review.stage) == (reviewer, stage))
    return next(logs, JudgementLog())


@dataclass(frozen=True)
class ReviewerJudgements:
    """One reviewer's current judgement of each record, by record index."""

    name: str
    log: JudgementLog
    grades: IntArray
    entry_indices: IntArray
    """The log index of each record's current entry, or −1."""

    def get_judgement(self, record_index: int) -> Judgement | None:
        """Return the record's current entry, or None."""
        entry_index = int(self.entry_indices[record_index])
        return None if entry_index < 0 else self.log[entry_index]


def _rank_grades(grades: IntArray) -> IntArray:
    return np.where(grades == UNJUDGED, _UNJUDGED_RANK, grades)


def index_judgements(name: str, log: JudgementLog, indices_by_id: IntArray, record_count: int) -> ReviewerJudgements:
    """Reduce a `log` of record ids to one entry per record. Of merged duplicates, the highest grade counts."""
    by_id = compute_current_judgements(log, len(indices_by_id))
    record_ids = np.flatnonzero((by_id.last_entry_indices >= 0) & (indices_by_id >= 0))
    entry_indices = np.full(record_count, -1)
    # Each key orders by grade and then by time, and its remainder is the entry's index.
    keys = (_rank_grades(by_id.grades[record_ids]) - _UNJUDGED_RANK) * len(log) + by_id.last_entry_indices[record_ids]
    np.maximum.at(entry_indices, indices_by_id[record_ids], keys)
    entry_indices[entry_indices >= 0] %= max(len(log), 1)
    return ReviewerJudgements(name, log, np.append(log.grades, UNJUDGED)[entry_indices], entry_indices)


@dataclass(frozen=True)
class Decisions:
    """The decision on each record at one stage: its resolution, or else the reviewers' highest grade."""

    reviewers: tuple[ReviewerJudgements, ...]
    """The owner, and then the colleagues."""
    resolutions: ReviewerJudgements
    grades: IntArray
    is_disputed: BoolArray
    """Whether the reviewers disagree, resolved or not."""

    @property
    def owner(self) -> ReviewerJudgements:
        """The judgements of the person whose project this is."""
        return self.reviewers[0]

    @property
    def is_resolved(self) -> BoolArray:
        """Whether each record has a resolution."""
        is_resolved: BoolArray = self.resolutions.grades != UNJUDGED
        return is_resolved

    @property
    def is_conflict(self) -> BoolArray:
        """Whether each record is an open conflict."""
        return self.is_disputed & ~self.is_resolved

    @property
    def queue(self) -> IntArray:
        """The indices of the conflicts, open and resolved."""
        return np.flatnonzero(self.is_disputed | self.is_resolved)

    def get_judgement(self, record_index: int) -> Judgement | None:
        """Return the entry that decides the record, preferring one with a reason, or None."""
        judgements = [
            judgement
            for reviewer in (self.resolutions, *self.reviewers)
            if (judgement := reviewer.get_judgement(record_index)) and judgement.grade == self.grades[record_index]
        ]
        return min(judgements, key=lambda judgement: not judgement.reason, default=None)


def compute_decisions(
    reviewers: Sequence[ReviewerJudgements], resolutions: ReviewerJudgements, sought_mask: BoolArray | None = None
) -> Decisions:
    """Combine the judgements of `reviewers`. The full-text stage passes `sought_mask`, and decides only those records.

    A report that one reviewer could not retrieve takes the others' grade. A flow diagram needs one reason for each
    excluded report, so different reasons are a conflict at that stage.
    """
    grade_matrix = np.array([reviewer.grades for reviewer in reviewers])
    highest_ranks = _rank_grades(grade_matrix).max(axis=0)
    is_disputed = ((grade_matrix >= 0) & (grade_matrix < highest_ranks)).any(axis=0)
    grades = np.where(highest_ranks == _UNJUDGED_RANK, UNJUDGED, highest_ranks)
    grades = np.where(resolutions.grades == UNJUDGED, grades, resolutions.grades)
    if sought_mask is not None:
        for record_index in np.flatnonzero((grade_matrix == EXCLUDED).sum(axis=0) > 1).tolist():
            judgements = filter(None, (reviewer.get_judgement(record_index) for reviewer in reviewers))
            reasons = {judgement.reason.casefold() for judgement in judgements if judgement.grade == EXCLUDED}
            is_disputed[record_index] |= len(reasons - {""}) > 1
        grades[~sought_mask] = UNJUDGED
        is_disputed &= sought_mask
    grades.flags.writeable = False
    return Decisions(tuple(reviewers), resolutions, grades, is_disputed)
