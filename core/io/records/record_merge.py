"""Merge record files into a project. A certain duplicate of an existing record is merged into it."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from copy import replace
from dataclasses import dataclass

import numpy as np

from core.common import limits
from core.common.messages import format_excerpt, tr
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.io.records import label_formats
from core.io.records.judgements import ExtraColumns, ImportedJudgements
from core.io.records.record_import import RecordFile
from core.project.retrieval import editing
from core.project.retrieval.defaults import create_default_grades
from core.project.retrieval.duplicate_editing import get_current_judgements, log_combined_judgements
from core.retrieval.duplicates.citation import Citation
from core.retrieval.duplicates.combination import combine_records
from core.retrieval.duplicates.rules import Match
from core.retrieval.duplicates.search import PROGRESS_INTERVAL, DuplicateIndex
from core.retrieval.judgement_log import UNJUDGED, LaterImport
from core.retrieval.records import OriginalRecord, Record
from core.retrieval.retrieval_project import RecordSource, RetrievalProject
from core.retrieval.searches import assign_source


@dataclass(frozen=True)
class MergeResult:
    """The project after merging, and notes on the duplicates."""

    retrieval: RetrievalProject
    duplicate_notes: list[str]
    """A sentence for each record that was merged."""


def merge_record_files(
    retrieval: RetrievalProject, files: Sequence[RecordFile], progress: ProgressCallback = ignore_progress
) -> MergeResult:
    """Add the records and judgements of `files`, merging duplicates of existing records.

    Records within one file are never merged, so that positions in it stay valid.
    """
    retrieval = ensure_grade_count(retrieval, [file.judgements for file in files])
    if retrieval.collection.records and not retrieval.collection.sources:
        earlier_source = RecordSource(tr("Earlier records"), len(retrieval.collection.records))
        retrieval = editing.update_collection(retrieval, sources=(earlier_source,))
    duplicate_index, indexed_count = DuplicateIndex(), 0
    duplicate_notes: list[str] = []
    for file_index, file in enumerate(files):
        collection = retrieval.collection
        for position in range(indexed_count, len(collection.records)):
            if position % PROGRESS_INTERVAL == 0:
                progress(file_index / len(files))
            duplicate_index.add_record(collection.records[position], position)
        indexed_count = len(collection.records)
        file_progress = scale_progress(progress, file_index, len(files))
        duplicates = _find_duplicates(duplicate_index, file.records, file_progress) if indexed_count else {}
        retrieval, record_ids = add_records(retrieval, file, duplicates)
        matched_positions = {position for position, _ in duplicates.values()}
        unjudged_indices = np.flatnonzero(collection.grades == UNJUDGED)
        first_record = 0 if matched_positions.issuperset(unjudged_indices.tolist()) else indexed_count
        retrieval, conflicts = add_judgements(retrieval, file.judgements, record_ids, file.name, first_record)
        for record_index, (position, _) in duplicates.items():
            note = _format_merge_note(file.name, record_index, position, file.records[record_index])
            if record_index in conflicts:
                note += " " + tr("Their judgements differ, and the higher one is kept.")
            duplicate_notes.append(note)
    return MergeResult(replace(retrieval, source="records"), duplicate_notes)


def _find_duplicates(
    duplicate_index: DuplicateIndex, records: Sequence[Record], progress: ProgressCallback
) -> dict[int, tuple[int, Match]]:
    """Map the index of each of `records` that has a certain duplicate to that duplicate's position and match."""
    duplicates, matched_positions = {}, set[int]()
    for record_index, record in enumerate(records):
        if record_index % PROGRESS_INTERVAL == 0:
            progress(record_index / len(records))
        citation = Citation(record)
        if duplicate := duplicate_index.find_duplicate(citation, matched_positions):
            duplicates[record_index] = duplicate
            matched_positions.add(duplicate[0])
            duplicate_index.add_citation(citation, duplicate[0])
    return duplicates


def add_records(
    retrieval: RetrievalProject, file: RecordFile, duplicates: Mapping[int, tuple[int, Match]]
) -> tuple[RetrievalProject, range]:
    """Append the file's records, merging its `duplicates`. Also return the ids that its records were given."""
    collection = retrieval.collection
    records, first_id = list(collection.records), len(collection.indices_by_id)
    record_ids = range(first_id, first_id + len(file.records))
    limits.check_limit(len(records) + len(file.records) - len(duplicates), limits.MAX_RECORDS, tr("records"))
    limits.check_limit(record_ids.stop, limits.MAX_IMPORTED_RECORDS, tr("records"))
    groups: dict[int, list[OriginalRecord]] = {}
    survivor_ids = collection.get_survivor_ids()
    for record_index, record in enumerate(assign_source(file.records, len(collection.sources))):
        if record_index in duplicates:
            position, match = duplicates[record_index]
            group = groups.setdefault(position, list(collection.get_originals(position)))
            group.append(OriginalRecord(record_ids[record_index], record, match.reason, is_certain=True))
            survivor_ids[record_ids[record_index]] = group[0].record_id
        else:
            records.append(record)
    for position, group in groups.items():
        records[position] = combine_records(group)
    row_count = len(file.records) + file.excluded_count
    source = RecordSource(file.name, row_count, len(duplicates), file.excluded_count, search=file.search)
    retrieval = editing.update_collection(
        retrieval,
        records=tuple(records),
        sources=(*collection.sources, source),
        merged_positions=tuple(survivor_ids),
        survivor_ids=tuple(survivor_ids.values()),
    )
    return retrieval, record_ids


def _format_merge_note(file_name: str, record_index: int, duplicate_position: int, record: Record) -> str:
    return tr(
        "{file}, record {number} is merged with record {twin}: {title}",
        file=file_name,
        number=record_index + 1,
        twin=duplicate_position + 1,
        title=format_excerpt(record.title, 80),
    )


def ensure_grade_count(retrieval: RetrievalProject, judgement_sets: Sequence[ImportedJudgements]) -> RetrievalProject:
    """Give `retrieval` as many grades as the finest of `judgement_sets` has."""
    grade_count = max(judgements.grade_count for judgements in judgement_sets)
    if grade_count <= len(retrieval.grades):
        return retrieval
    grades = list(create_default_grades(grade_count))
    if grade_count == 3 and any(judgements.has_maybe for judgements in judgement_sets):
        grades[1] = replace(grades[1], name=tr("Maybe"))
    return editing.replace_grades(retrieval, grades)


def add_judgements(
    retrieval: RetrievalProject,
    judgements: ImportedJudgements,
    record_ids: Sequence[int],
    source_name: str,
    first_record: int,
) -> tuple[RetrievalProject, set[int]]:
    """Log `judgements` of the records with `record_ids`. Also return the rows whose duplicates have another grade."""
    collection = retrieval.collection
    positions, survivor_ids = collection.indices_by_id[record_ids].tolist(), collection.record_ids.tolist()
    row_entries = {entry.record_index: entry for entry in judgements.iter_entries(len(retrieval.grades))}
    duplicate_rows = [row for row in row_entries if record_ids[row] != survivor_ids[positions[row]]]
    combined_judgements = get_current_judgements(collection, {positions[row] for row in duplicate_rows})
    combined_judgements |= {record_ids[row]: row_entries[row] for row in duplicate_rows}
    grades = collection.own_grades
    conflicting_rows = {
        row for row in duplicate_rows if UNJUDGED != row_entries[row].grade != grades[positions[row]] != UNJUDGED
    }
    # ASReview's labels without a rank came with its data set, and form a separate, unordered label set.
    ordered_rows = (
        judgements.reading_ranks if judgements.tool == "ASReview" or not judgements.reading_ranks else row_entries
    )
    entry_ids = list(collection.merge_history.entry_ids)
    for is_ordered in (False, True):
        rows = [row for row in row_entries if (row in ordered_rows) == is_ordered]
        entry_ids += [
            (entry_index, record_ids[row])
            for entry_index, row in enumerate(rows, len(retrieval.collection.log))
            if record_ids[row] != survivor_ids[positions[row]]
        ]
        entries = [
            row_entries[row] if row == positions[row] else replace(row_entries[row], record_index=positions[row])
            for row in rows
        ]
        retrieval = editing.import_judgements(
            retrieval, entries, source_name, judgements.tool, in_reading_order=is_ordered, first_record=first_record
        )
    if judgements.imported_after:
        entry_ranks = [judgements.reading_ranks.get(row, 0) for row in row_entries if row in ordered_rows]
        last_ranks = {positions[record_index]: rank for record_index, rank in judgements.imported_after.items()}
        retrieval = _restore_later_imports(retrieval, entry_ranks, last_ranks)
    history = replace(collection.merge_history, entry_ids=tuple(entry_ids))
    retrieval = editing.update_collection(retrieval, merge_history=history)
    return log_combined_judgements(retrieval, combined_judgements), conflicting_rows


def _restore_later_imports(
    retrieval: RetrievalProject, entry_ranks: Sequence[float], last_ranks: Mapping[int, float]
) -> RetrievalProject:
    """Restore the import times in one of Kakushin's exports.

    `entry_ranks` holds the ascending ranks of the log's last entries. `last_ranks` maps a record's index to the last
    rank before its import.
    """
    entry_indices, offset = retrieval.collection.import_entries, len(retrieval.collection.log) - len(entry_ranks)
    for record_index, rank in last_ranks.items():
        if earlier_count := bisect_right(entry_ranks, rank):
            entry_indices[record_index] = offset + earlier_count
    change_indices = np.flatnonzero(np.diff(entry_indices, prepend=0)).tolist()
    return editing.update_collection(
        retrieval, later_imports=tuple(LaterImport(i, int(entry_indices[i])) for i in change_indices)
    )


def import_label_column(retrieval: RetrievalProject, column: str) -> RetrievalProject:
    """Replace the judgements by those in one of the records' columns."""
    records = retrieval.collection.records
    judgements = label_formats.read_label_column(ExtraColumns(records), column)
    retrieval = ensure_grade_count(editing.clear_judgements(retrieval), [judgements])
    # A column does not say which of several files its reading order covered, so it is then no evidence.
    first_record = len(records) if len(retrieval.collection.sources) > 1 else 0
    return add_judgements(retrieval, judgements, retrieval.collection.record_ids.tolist(), column, first_record)[0]
