"""Edits of a collection's team: colleagues' judgements, full-text judgements and resolutions."""

from collections.abc import Iterable, Sequence
from copy import replace

import numpy as np

from core.common.naming import validate_new_name
from core.project.retrieval.editing import create_timestamp, update_collection
from core.retrieval.judgement_log import UNJUDGED, Judgement, JudgementLog
from core.retrieval.retrieval_project import Collection, RetrievalProject
from core.retrieval.team import EXCLUDED, OWNER, Review, ReviewerJudgements, Stage


def _replace_review(reviews: tuple[Review, ...], review: Review) -> tuple[Review, ...]:
    """Return `reviews` with `review` replacing that of its reviewer and stage, in a canonical order."""
    reviews_by_key = {
        (stored_review.reviewer, stored_review.stage): stored_review for stored_review in (*reviews, review)
    }
    return tuple(stored_review for _, stored_review in sorted(reviews_by_key.items()) if stored_review.log)


def _merge_logs(log: JudgementLog, entries: Iterable[Judgement]) -> JudgementLog:
    """Return each record's earliest and latest entry in the union of `log` and `entries`, ordered by time.

    The operation is idempotent, commutative and associative, so files can be merged repeatedly and in any order.
    """
    merged_entries = sorted(
        {*log, *entries},
        key=lambda entry: (entry.time, entry.record_index, entry.grade, entry.origin, entry.note, entry.reason),
    )
    earliest_entries = {entry.record_index: entry for entry in reversed(merged_entries)}
    latest_entries = {entry.record_index: entry for entry in merged_entries}
    return JudgementLog(
        entry
        for entry in merged_entries
        if entry is earliest_entries[entry.record_index] or entry is latest_entries[entry.record_index]
    )


def add_colleague(retrieval: RetrievalProject, colleague_name: str) -> RetrievalProject:
    """Add the colleague `colleague_name`, unless the team has them already."""
    team = retrieval.collection.team
    return update_collection(
        retrieval, team=replace(team, colleagues=tuple(sorted({*team.colleagues, colleague_name})))
    )


def add_review(
    retrieval: RetrievalProject, reviewer: str, stage: Stage, entries: Iterable[Judgement]
) -> RetrievalProject:
    """Merge `entries`, which name records by id, into the log of `reviewer` at `stage`."""
    team = (retrieval if reviewer == OWNER else add_colleague(retrieval, reviewer)).collection.team
    review = Review(reviewer, stage, _merge_logs(team.get_log(reviewer, stage), entries))
    return update_collection(retrieval, team=replace(team, reviews=_replace_review(team.reviews, review)))


def add_resolutions(retrieval: RetrievalProject, stage: Stage, entries: Iterable[Judgement]) -> RetrievalProject:
    """Merge `entries`, which name records by id, into the resolutions at `stage`."""
    team = retrieval.collection.team
    review = Review(OWNER, stage, _merge_logs(team.get_resolutions(stage), entries))
    return update_collection(retrieval, team=replace(team, resolutions=_replace_review(team.resolutions, review)))


def _append_entry(
    collection: Collection,
    reviewer_judgements: ReviewerJudgements,
    record_index: int,
    grade: int,
    reason: str,
    note: str | None,
) -> JudgementLog:
    """Return the log of `reviewer_judgements` with a new entry for the record and each judged duplicate of it."""
    log, previous_judgement = (
        reviewer_judgements.log,
        reviewer_judgements.get_judgement(record_index) or Judgement(record_index, UNJUDGED, "picked"),
    )
    note, reason = previous_judgement.note if note is None else note, reason if grade in (EXCLUDED, UNJUDGED) else ""
    if (grade, note, reason) == (previous_judgement.grade, previous_judgement.note, previous_judgement.reason):
        return log
    judged_ids = log.record_indices[collection.indices_by_id[log.record_indices] == record_index]
    return log.concatenate_entries(
        Judgement(record_id, grade, "picked", note, reason, create_timestamp(log))
        for record_id in np.union1d(judged_ids, collection.record_ids[[record_index]]).tolist()
    )


def judge_full_text(
    retrieval: RetrievalProject, record_index: int, outcome: int, reason: str = "", note: str | None = None
) -> RetrievalProject:
    """Log the owner's full-text `outcome` for a record. A `note` of None keeps the current note."""
    collection, team = retrieval.collection, retrieval.collection.team
    log = _append_entry(collection, collection.get_decisions("full-text").owner, record_index, outcome, reason, note)
    reviews = _replace_review(team.reviews, Review(OWNER, "full-text", log))
    return update_collection(retrieval, team=replace(team, reviews=reviews))


def resolve_conflict(
    retrieval: RetrievalProject, stage: Stage, record_index: int, grade: int, reason: str = "", note: str | None = None
) -> RetrievalProject:
    """Log a resolution, which changes no reviewer's judgement. `UNJUDGED` reopens the conflict."""
    collection, team = retrieval.collection, retrieval.collection.team
    log = _append_entry(collection, collection.get_decisions(stage).resolutions, record_index, grade, reason, note)
    resolutions = _replace_review(team.resolutions, Review(OWNER, stage, log))
    return update_collection(retrieval, team=replace(team, resolutions=resolutions))


def assign_times(log: Sequence[Judgement], end_time: int) -> list[Judgement]:
    """Return the entries of `log` with increasing times for each record. Leading untimed entries end by `end_time`."""
    entries, time = [], 0 if log and log[0].time else max(end_time - len(log), 0)
    record_times: dict[int, int] = {}
    for entry in log:
        time = max(entry.time, time + 1)
        entry_time = max(entry.time or time, record_times.get(entry.record_index, 0) + 1)
        record_times[entry.record_index] = entry_time
        entries.append(entry if entry.time == entry_time else replace(entry, time=entry_time))
    return entries


def set_owner_name(retrieval: RetrievalProject, name: str) -> RetrievalProject:
    """Give an unnamed owner the `name`, and date their judgements so far, which later ones then supersede."""
    collection = retrieval.collection
    if collection.team.owner:
        return retrieval
    team = replace(collection.team, owner=validate_new_name(name, collection.team.colleagues))
    log = JudgementLog(assign_times(list(collection.log), create_timestamp(collection.log)))
    return update_collection(retrieval, log=log, team=team)


def remove_colleague(retrieval: RetrievalProject, colleague_name: str) -> RetrievalProject:
    """Remove the colleague `colleague_name` with their judgements. The resolutions go with the last colleague."""
    team = retrieval.collection.team
    colleagues = tuple(colleague for colleague in team.colleagues if colleague != colleague_name)
    reviews = tuple(review for review in team.reviews if review.reviewer != colleague_name)
    team = replace(team, colleagues=colleagues, reviews=reviews, resolutions=team.resolutions if colleagues else ())
    return update_collection(retrieval, team=team)
