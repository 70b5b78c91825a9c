"""Merge a colleague's judgements into a project. The records, sources and settings stay as they are."""

from collections.abc import Mapping, Sequence
from copy import replace
from dataclasses import dataclass

import numpy as np

from core.common.messages import InputError, format_excerpt, join_truncated, tr
from core.common.naming import make_unique_name
from core.io.records.reviewer_file import FileReviewer, ReviewerFile, StageEntries, list_original_records
from core.project.retrieval import editing, team_editing
from core.retrieval.judgement_log import UNJUDGED, Judgement
from core.retrieval.record_matching import match_records
from core.retrieval.retrieval_project import Collection, RetrievalProject
from core.retrieval.team import OWNER, STAGES, Team

_MIN_MATCHED_FRACTION = 0.5  # of the shorter list; related reviews share records, but rarely most of them
_MAX_LISTED_TITLES = 3


@dataclass(frozen=True)
class FileMatch:
    """A colleague's file, with the project's record id for each index of its records that has a counterpart."""

    file: ReviewerFile
    record_ids: Mapping[int, int]


def match_record_ids(collection: Collection, file: ReviewerFile) -> FileMatch:
    """Match the records of `file` one to one with those of `collection`, including merged duplicates.

    Raises InputError if the file is about other records.
    """
    record_ids = match_records(file.records, list_original_records(collection), file.expected_ids)
    if len(record_ids) <= _MIN_MATCHED_FRACTION * min(len(file.records), len(collection.records)):
        raise InputError(
            tr(
                "{name} is about other records: only {matched} of its {count} are in this project. To add them as a "
                "search, import them as records.",
                name=file.name,
                matched=f"{len(record_ids):,}",
                count=f"{len(file.records):,}",
            )
        )
    return FileMatch(file, record_ids)


def describe_match(match: FileMatch) -> str:
    """Say how many records matched, and name the judged ones that did not."""
    file = match.file
    text = tr(
        "{name}: {matched} of {count} records matched.",
        name=file.name,
        matched=f"{len(match.record_ids):,}",
        count=f"{len(file.records):,}",
    )
    logs = (entries for reviewer in file.reviewers if reviewer.is_detected for entries in reviewer.entries.values())
    judged_indices = {entry.record_index for entries in logs for entry in entries if entry.grade != UNJUDGED}
    if missing_indices := sorted(judged_indices - match.record_ids.keys()):
        titles = [f"“{format_excerpt(file.records[index].title, 50)}”" for index in missing_indices]
        text += " " + tr(
            "Judged records that this project lacks: {count} ({titles}). Import them, and merge the file again.",
            count=f"{len(titles):,}",
            titles=join_truncated(titles, _MAX_LISTED_TITLES),
        )
    return text


def suggest_names(team: Team, file: ReviewerFile, used_names: Sequence[str] = ()) -> list[str | None]:
    """Return the team's name for each reviewer of `file`: `OWNER` for the owner, and None for one not to merge.

    A reviewer who is only called after the file is neither the owner nor one of `used_names`.
    """
    known_names = {colleague_name.casefold(): colleague_name for colleague_name in team.colleagues} | {
        team.owner.casefold(): OWNER
    }

    def suggest_name(reviewer: FileReviewer) -> str | None:
        reviewer_name = (
            reviewer.name if reviewer.is_named else make_unique_name(reviewer.name, [team.owner, *used_names])
        )
        return known_names.get(reviewer_name.casefold(), reviewer_name if reviewer.is_detected else None)

    return list(map(suggest_name, file.reviewers))


def merge_reviewer_file(
    retrieval: RetrievalProject, match: FileMatch, reviewer_names: Sequence[str | None]
) -> RetrievalProject:
    """Merge the judgements of each reviewer of the file as those of its entry in `reviewer_names`; see `suggest_names`.

    Of one reviewer's judgements of a record, the latest counts, whichever file was merged last.
    """
    file = match.file
    if len(file.grades) > len(retrieval.grades):
        retrieval = editing.replace_grades(retrieval, file.grades)
    new_grades = dict(enumerate(editing.rescale_ranks(len(file.grades), len(retrieval.grades)))) | {UNJUDGED: UNJUDGED}

    def convert_entries(entries: StageEntries) -> StageEntries:
        return {
            stage: [
                replace(
                    entry,
                    record_index=match.record_ids[entry.record_index],
                    grade=new_grades[entry.grade] if stage == "screening" else entry.grade,
                )
                for entry in entries.get(stage, ())
                if entry.record_index in match.record_ids
            ]
            for stage in STAGES
        }

    for reviewer, reviewer_name in zip(file.reviewers, reviewer_names, strict=True):
        for stage, entries in convert_entries(reviewer.entries).items():
            if (reviewer_name, stage) == (OWNER, "screening"):
                retrieval = _merge_own_screening(retrieval, entries, file)
            elif reviewer_name is not None:
                retrieval = team_editing.add_review(retrieval, reviewer_name, stage, entries)
    for stage, entries in convert_entries(file.resolutions).items():
        retrieval = team_editing.add_resolutions(retrieval, stage, entries)
    return retrieval


def _merge_own_screening(
    retrieval: RetrievalProject, entries: Sequence[Judgement], file: ReviewerFile
) -> RetrievalProject:
    """Append those of the owner's `entries` from `file` that are newer than the project's own."""
    collection = retrieval.collection
    imported_count = sum(labels.stop - labels.start for labels in collection.label_sets if labels.name == file.name)
    if imported_count == len(collection.log) and not file.is_project:
        # The log is this file's consensus or first column, which the owner's own labels now replace.
        retrieval = editing.clear_judgements(retrieval)
        collection = retrieval.collection
    own_times = np.full(len(collection.records), -1)
    np.maximum.at(own_times, collection.log.record_indices, [entry.time for entry in collection.log] or 0)
    new_entries: dict[int, Judgement] = {}
    for entry in sorted(entries, key=lambda entry: (entry.time, entry.grade)):
        record_index = int(collection.indices_by_id[entry.record_index])
        if record_index >= 0 and entry.time > own_times[record_index]:
            new_entries[record_index] = replace(entry, record_index=record_index, origin="imported")
    return editing.import_judgements(retrieval, new_entries.values(), file.name, selection_method="picked")
