"""The progress of a screening, and the results of the two stopping rules."""

from dataclasses import dataclass

import numpy as np

from core.common.numbers import BoolArray
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.retrieval_project import RetrievalProject, ScreeningSettings
from core.retrieval.screening import stopping_rules
from core.retrieval.screening.recall_bound import compute_missed_bound, count_allowed_misses
from core.retrieval.screening.strata import ReadingHistory, get_reading_history, split_strata


@dataclass(frozen=True)
class ScreeningStatus:
    """The counts and stopping-rule results of a screening."""

    settings: ScreeningSettings
    record_count: int
    is_relevant: BoolArray
    """Whether each judged record is relevant, in reading order."""
    ranked_count: int
    """The number of judged records that the ranking presented."""
    skipped_count: int
    next_probability: float | None
    """The probability that the next ranked record is relevant; None if too few have been ranked."""
    exceeds_cost_ratio: bool | None
    recall_lower_bound: float | None
    is_recall_reached: bool
    counts_by_grade: dict[str, int]
    recent_ranked_count: int
    """How many ranked reads the cost rule rests on: those since the last import that still has unread records."""
    open_stratum_count: int
    """How many strata have unread records."""
    late_unread_count: int
    """How many unread records are outside the first stratum."""
    is_ranked_low: BoolArray
    """For every record, whether a ranking left it unread in a screening whose recall is assured."""

    @property
    def read_count(self) -> int:
        """The number of judged records."""
        return len(self.is_relevant)

    @property
    def relevant_count(self) -> int:
        """The number of records judged relevant."""
        return int(self.is_relevant.sum())

    @property
    def can_stop(self) -> bool:
        """Whether either stopping rule is met."""
        return self.is_recall_reached or self.exceeds_cost_ratio is False

    @property
    def is_complete(self) -> bool:
        """Whether every record is judged."""
        return self.read_count == self.record_count


def _find_ranked_low(history: ReadingHistory) -> BoolArray:
    """Flag the unread records that the ranking placed below each of the latest `MIN_RANKED_COUNT` draws."""
    latest_draw_indices = np.flatnonzero(history.is_drawn)[-stopping_rules.MIN_RANKED_COUNT :]
    if history.is_ranked[latest_draw_indices].sum() < stopping_rules.MIN_RANKED_COUNT:
        return np.zeros_like(history.unread)
    is_ranked_low: BoolArray = history.unread & (history.ranked_since <= history.entries[latest_draw_indices[0]])
    return is_ranked_low


def compute_status(retrieval: RetrievalProject) -> ScreeningStatus:
    """Evaluate both stopping rules on the owner's reading order, with the team's decisions as labels."""
    collection, settings = retrieval.collection, retrieval.screening
    history, is_unjudged = get_reading_history(collection), collection.own_grades == UNJUDGED
    grades = collection.grades[collection.reading_order]
    is_relevant = grades > 0
    relevant_count, skipped_count = int(is_relevant.sum()), int((is_unjudged & ~history.unread).sum())

    is_ranked = history.is_ranked & ~is_unjudged[history.records]
    is_recent = is_ranked & (history.entries >= history.ranked_since[is_unjudged].max(initial=0))
    next_probability = should_continue = None
    if is_unjudged.any() and is_recent.sum() >= stopping_rules.MIN_RANKED_COUNT:
        next_probability = stopping_rules.predict_next_relevance(collection.grades[history.records[is_recent]] > 0)
        grade_values = np.array([grade.value for grade in retrieval.grades])
        mean_value = grade_values[grades[is_relevant]].mean() if relevant_count else grade_values.max()
        should_continue = stopping_rules.exceeds_cost_ratio(next_probability, float(mean_value), settings.cost)

    strata = split_strata(collection, history)
    max_missed_count = count_allowed_misses(relevant_count, min(settings.recall, stopping_rules.MIN_RECALL_BOUND))
    unread_bound = compute_missed_bound(strata, max_missed_count) if relevant_count else None

    def is_assured(recall: float) -> bool:
        return unread_bound is not None and unread_bound + skipped_count <= count_allowed_misses(relevant_count, recall)

    assured_recall = None
    if unread_bound is not None and is_assured(stopping_rules.MIN_RECALL_BOUND):
        assured_recall = relevant_count / (relevant_count + unread_bound + skipped_count)
    return ScreeningStatus(
        settings,
        len(collection.records),
        is_relevant,
        int(is_ranked.sum()),
        skipped_count,
        next_probability,
        should_continue,
        assured_recall,
        is_recall_reached=not is_unjudged.any() or is_assured(settings.recall),
        counts_by_grade={grade.name: int((grades == k).sum()) for k, grade in enumerate(retrieval.grades) if k},
        recent_ranked_count=int(is_recent.sum()),
        open_stratum_count=sum(stratum.unread_count > 0 for stratum in strata),
        late_unread_count=sum(stratum.unread_count for stratum in strata[1:]),
        is_ranked_low=_find_ranked_low(history) & (collection.grades == UNJUDGED) & is_assured(settings.recall),
    )
