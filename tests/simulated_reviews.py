"""Small simulated reviews, and shortcuts for the steps of a review with several reviewers."""

from copy import replace

import numpy as np

from core.io.records.judgements import UNJUDGED_CODE, ImportedJudgements
from core.io.records.record_import import RecordFile
from core.io.records.record_merge import merge_record_files
from core.io.records.reviewer_file import convert_project
from core.io.records.reviewer_merge import match_record_ids, merge_reviewer_file, suggest_names
from core.project.project import create_empty_project
from core.project.retrieval import editing, team_editing
from core.project.retrieval.defaults import create_blank_retrieval
from core.project.retrieval.reviewer_copy import create_reviewer_copy
from core.retrieval.records import Record


def create_record(number):
    """Return the simulated record `number`, which duplicates no other."""
    return Record(f"Simulated trial number {number} of a library service", year="2020", doi=f"10.1000/sim{number}")


def import_numbers(retrieval, numbers):
    """Import the records `numbers` as one file without judgements."""
    records = tuple(map(create_record, numbers))
    file = RecordFile("search.ris", records, ImportedJudgements(UNJUDGED_CODE * len(records)))
    return merge_record_files(retrieval, [file]).retrieval


def create_review(record_count, owner="Ann"):
    """Return a project of `record_count` unjudged records that belongs to `owner`."""
    return team_editing.set_owner_name(import_numbers(create_blank_retrieval(), range(record_count)), owner)


def judge_records(retrieval, grades):
    """Log the owner's `grades`, a mapping from record index to grade."""
    for record_index, grade in grades.items():
        retrieval = editing.judge_record(retrieval, record_index, grade, "picked")
    return retrieval


def copy_review(retrieval, colleague="Bob", stage="screening"):
    """Return the copy for `colleague` of every record of `stage`."""
    collection = retrieval.collection
    mask = np.ones(len(collection.records), bool) if stage == "screening" else collection.sought_mask
    return create_reviewer_copy(retrieval, colleague, stage, mask)


def merge_review(retrieval, colleague_retrieval):
    """Merge `colleague_retrieval` into `retrieval`, under the suggested names."""
    file = convert_project(colleague_retrieval, "other.kakushin", 0)
    names = suggest_names(retrieval.collection.team, file)
    return merge_reviewer_file(retrieval, match_record_ids(retrieval.collection, file), names)


def wrap_project(retrieval):
    """Return a project that holds only `retrieval`."""
    return replace(create_empty_project(), retrieval=retrieval)
