"""Recognise a file that only labels records that are already there, and is therefore no further database."""

from collections.abc import Sequence
from copy import replace

import numpy as np

from core.io.records.judgements import UNJUDGED_CODE
from core.io.records.record_import import RecordFile
from core.io.records.record_merge import add_judgements, add_records, ensure_grade_count
from core.io.records.reviewer_file import list_original_records
from core.project.retrieval import editing
from core.retrieval.duplicates.combination import combine_judgements
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.record_matching import match_records
from core.retrieval.retrieval_project import Collection, RetrievalProject

_MIN_RECORD_COUNT = 10  # a smaller search can lie wholly within another by chance
_MIN_MATCHED_FRACTION = 0.95  # two databases overlap less; a tool can mangle a few titles beyond recognition


def find_label_files(collection: Collection, files: Sequence[RecordFile]) -> list[int]:
    """Return the indices of the `files` with judgements whose records are in `collection` or in an earlier file."""
    if not any(file.judgements.judged_count for file in files):
        return []
    known_records, file_indices = list_original_records(collection), []
    for file_index, file in enumerate(files):
        required_count = max(_MIN_MATCHED_FRACTION * len(file.records), _MIN_RECORD_COUNT)
        is_candidate = file.judgements.judged_count and len(known_records) >= required_count
        if is_candidate and len(match_records(file.records, known_records)) >= required_count:
            file_indices.append(file_index)
        else:
            known_records += file.records
    return file_indices


def has_disagreement(retrieval: RetrievalProject, file: RecordFile) -> bool:
    """Return whether `file` gives any record another grade than the owner did."""
    retrieval = ensure_grade_count(retrieval, [file.judgements])
    collection = retrieval.collection
    record_ids = match_records(file.records, list_original_records(collection))
    own_grades = collection.own_grades[collection.indices_by_id]
    return any(
        UNJUDGED != entry.grade != own_grades[record_ids[entry.record_index]] != UNJUDGED
        for entry in file.judgements.iter_entries(len(retrieval.grades))
        if entry.record_index in record_ids
    )


def import_own_labels(retrieval: RetrievalProject, file: RecordFile) -> RetrievalProject:
    """Log the labels of `file` as the owner's. Only records that the project lacks are added, and counted."""
    retrieval = ensure_grade_count(retrieval, [file.judgements])
    collection, judgements = retrieval.collection, file.judgements
    record_ids = match_records(file.records, list_original_records(collection))
    positions = {row: int(collection.indices_by_id[record_id]) for row, record_id in record_ids.items()}
    if new_rows := [row for row in range(len(file.records)) if row not in record_ids]:
        new_file = replace(file, records=tuple(file.records[row] for row in new_rows), excluded_count=0)
        retrieval, new_ids = add_records(retrieval, new_file, {})
        record_ids.update(zip(new_rows, new_ids, strict=True))

    # Records that the owner has judged keep their position in the reading order, and gain only what has changed.
    judged_rows = {row for row, position in positions.items() if collection.get_judgement(position)}
    updated_judgements = []
    for entry in judgements.iter_entries(len(retrieval.grades)):
        if entry.record_index in judged_rows and (
            previous_judgement := collection.get_judgement(positions[entry.record_index])
        ):
            grade = previous_judgement.grade if entry.grade == UNJUDGED else entry.grade
            combined_judgement = combine_judgements(
                replace(previous_judgement, grade=grade), replace(entry, grade=grade)
            )
            updated_judgements += (
                [replace(combined_judgement, time=0)] if combined_judgement != previous_judgement else []
            )
    retrieval = editing.update_collection(retrieval, log=collection.log.concatenate_entries(updated_judgements))
    new_judgements = replace(
        judgements,
        grade_codes="".join(
            UNJUDGED_CODE if row in judged_rows else code for row, code in enumerate(judgements.grade_codes)
        ),
        notes={row: note for row, note in judgements.notes.items() if row not in judged_rows},
        reasons={row: reason for row, reason in judgements.reasons.items() if row not in judged_rows},
    )
    # The file's reading order is evidence only if its tool could rank every unjudged record.
    is_complete = np.isin(np.flatnonzero(collection.own_grades == UNJUDGED), list(positions.values())).all()
    first_record = 0 if is_complete else len(collection.records)
    row_ids = [record_ids[row] for row in range(len(file.records))]
    return add_judgements(retrieval, new_judgements, row_ids, file.name, first_record)[0]
