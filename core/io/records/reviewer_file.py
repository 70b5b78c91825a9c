"""Read the judgements in a colleague's project, or in an export from another screening tool."""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from copy import replace
from dataclasses import dataclass
from pathlib import Path

from core.common.messages import InputError, tr
from core.common.progress import ProgressCallback, ignore_progress
from core.io.project import project_file
from core.io.records import label_formats
from core.io.records.judgements import ExtraColumns, ImportedJudgements
from core.io.records.record_import import DEFAULT_OPTIONS, RecordFile, RecordImportOptions, read_records
from core.project.retrieval.defaults import create_default_grades
from core.project.retrieval.duplicate_editing import get_entry_ids
from core.project.retrieval.editing import rescale_ranks
from core.project.retrieval.team_editing import assign_times
from core.retrieval.judgement_log import UNJUDGED, Judgement
from core.retrieval.records import Record
from core.retrieval.retrieval_project import Collection, Grade, RetrievalProject
from core.retrieval.team import EXCLUDED, INCLUDED, OWNER, STAGES, Stage

type StageEntries = Mapping[Stage, Sequence[Judgement]]
"""Timed entries, whose `record_index` is an index into `ReviewerFile.records`."""


@dataclass(frozen=True)
class FileReviewer:
    """One person's judgements in a file."""

    name: str
    entries: StageEntries
    is_named: bool = True
    """Whether the file states the name. If not, `name` is the file's."""
    is_detected: bool = True
    """False for a column that could hold judgements, and is merged only on request."""

    @property
    def judged_count(self) -> int:
        """The number of records that have a grade, summed over the stages."""
        current_grades = ({entry.record_index: entry.grade for entry in entries} for entries in self.entries.values())
        return sum(grade != UNJUDGED for grades in current_grades for grade in grades.values())


@dataclass(frozen=True)
class ReviewerFile:
    """The records of a colleague's file, and each reviewer's judgements of them."""

    name: str
    records: Sequence[Record]
    grades: Sequence[Grade]
    reviewers: Sequence[FileReviewer]
    resolutions: StageEntries
    expected_ids: Sequence[int] = ()
    """The id that each record had in the project that it came from, if that is known."""
    is_project: bool = False


def list_original_records(collection: Collection) -> list[Record]:
    """Return the record of each id as it was imported. It is blank for a duplicate that format 2 discarded."""
    records = dict(zip(collection.record_ids.tolist(), collection.records, strict=True))
    records |= {original.record_id: original.record for record in collection.records for original in record.originals}
    return [records.get(record_id, Record()) for record_id in range(len(collection.indices_by_id))]


def _list_own_entries(collection: Collection, saved_time: int) -> list[Judgement]:
    """Return the owner's screening entries, timed, each under the id of the original that it was made on."""
    derived_entries, entry_ids = set(collection.merge_history.derived_entries), get_entry_ids(collection).tolist()
    entries = [replace(entry, record_index=entry_ids[index]) for index, entry in enumerate(collection.log)]
    entries = assign_times([entry for index, entry in enumerate(entries) if index not in derived_entries], saved_time)
    latest_entries, indices = {entry.record_index: entry for entry in entries}, collection.indices_by_id
    survivor_ids, grades = collection.record_ids, collection.own_grades
    # A lower grade that was given to a merged record overrides those of its duplicates.
    return entries + [
        replace(latest_entries[survivor_id], record_index=record_id)
        for record_id, entry in latest_entries.items()
        if entry.grade > grades[indices[record_id]]
        and (survivor_id := int(survivor_ids[indices[record_id]])) in latest_entries
    ]


def _get_modification_time(path: Path) -> int:
    return path.stat().st_mtime_ns // 1000


def read_reviewer_file(
    path: Path,
    progress: ProgressCallback = ignore_progress,
    columns: Sequence[str] = (),
    options: RecordImportOptions = DEFAULT_OPTIONS,
) -> ReviewerFile:
    """Read a colleague's project or export. `columns` names the label columns to use, if an export has any of them.

    An export does not say when each judgement was made, so all take the file's modification time.
    """
    if project_file.is_project(path):
        retrieval = project_file.load_project(path, progress).retrieval
        return convert_project(retrieval, path.name, _get_modification_time(path))
    record_file = read_records(path, "" if columns else None, progress, options)
    if columns and not any(map(ExtraColumns(record_file.records).find_column, columns)):
        record_file, columns = read_records(path, None, progress, options), ()
    return convert_record_file(record_file, _get_modification_time(path), columns)


def convert_project(retrieval: RetrievalProject, file_name: str, saved_time: int) -> ReviewerFile:
    """Extract the judgements of a project, and nothing else. `saved_time` dates those of an unnamed owner."""
    collection, team = retrieval.collection, retrieval.collection.team
    if not collection.records:
        raise InputError(tr("{name} has no records.", name=file_name))
    own_entries = _list_own_entries(collection, 0 if team.owner else saved_time)
    owner = FileReviewer(
        team.owner or Path(file_name).stem,
        {"screening": own_entries, "full-text": list(team.get_log(OWNER, "full-text"))},
        is_named=bool(team.owner),
    )
    colleagues = [
        FileReviewer(colleague_name, {stage: list(team.get_log(colleague_name, stage)) for stage in STAGES})
        for colleague_name in team.colleagues
    ]
    resolutions = {stage: list(team.get_resolutions(stage)) for stage in STAGES}
    records = list_original_records(collection)
    expected_ids = team.sender_ids or range(len(records))
    return ReviewerFile(file_name, records, retrieval.grades, [owner, *colleagues], resolutions, expected_ids, True)


def convert_record_file(file: RecordFile, saved_time: int, columns: Sequence[str] = ()) -> ReviewerFile:
    """Split the labels of `file` by reviewer: one for each of `columns`, or else as its tool wrote them."""
    extra_columns = ExtraColumns(file.records)
    column_names = [name for column in columns if (name := extra_columns.find_column(column))]
    detected_judgements = {name: label_formats.read_label_column(extra_columns, name) for name in column_names}
    is_named = len(detected_judgements) > 1
    if not is_named:
        labels = next(iter(detected_judgements.values()), file.judgements)
        detected_judgements, is_named = dict(labels.by_reviewer) or {labels.column: labels}, bool(labels.by_reviewer)
    detected_judgements = {
        name: judgements for name, judgements in detected_judgements.items() if judgements.judged_count
    }
    optional_judgements: dict[str, ImportedJudgements] = {}
    for name in file.file_format.label_columns:
        with contextlib.suppress(InputError):  # such as a column of digits that are no grades
            if (
                name not in detected_judgements
                and (labels := label_formats.read_label_column(extra_columns, name)).judged_count
            ):
                optional_judgements[name] = labels
    if not (detected_judgements or optional_judgements):
        message = tr("{name} has no judgements.", name=file.name)
        raise InputError(f"{message} {file.judgements.warning}".rstrip())
    grade_count = max(judgements.grade_count for judgements in (detected_judgements or optional_judgements).values())
    grades = list(create_default_grades(grade_count))
    if grade_count == 3 and any(
        judgements.has_maybe for judgements in (detected_judgements or optional_judgements).values()
    ):
        grades[1] = replace(grades[1], name=tr("Maybe"))

    def convert_labels(judgements: ImportedJudgements) -> StageEntries:
        new_grades = dict(enumerate(rescale_ranks(judgements.grade_count, grade_count))) | {UNJUDGED: UNJUDGED}
        entries = judgements.iter_entries(judgements.grade_count)
        return {
            "screening": [
                replace(entry, grade=new_grades[entry.grade], time=saved_time)
                for entry in entries
                if entry.record_index not in judgements.inherited_indices
            ]
        }

    reviewers = [
        FileReviewer(name if is_named else Path(file.name).stem, convert_labels(judgements), is_named)
        for name, judgements in detected_judgements.items()
    ]
    reviewers += [
        FileReviewer(name, convert_labels(labels), is_detected=False) for name, labels in optional_judgements.items()
    ]
    return ReviewerFile(file.name, file.records, grades, reviewers, {})


def move_to_full_text(file: ReviewerFile) -> ReviewerFile:
    """Reinterpret the labels of an export as full-text outcomes. A middle grade, such as Maybe, is no outcome."""
    outcomes = {0: EXCLUDED, len(file.grades) - 1: INCLUDED}

    def convert_entries(entries: Iterable[Judgement]) -> StageEntries:
        return {"full-text": [replace(entry, grade=outcomes.get(entry.grade, UNJUDGED)) for entry in entries]}

    reviewers = [
        replace(reviewer, entries=convert_entries(reviewer.entries["screening"])) for reviewer in file.reviewers
    ]
    return replace(file, grades=create_default_grades(2), reviewers=reviewers)
