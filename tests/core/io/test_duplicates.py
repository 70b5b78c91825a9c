from copy import replace

import numpy as np
import pytest

from core.io.records.record_import import read_records
from core.io.records.record_merge import merge_record_files
from core.project.retrieval import editing
from core.project.retrieval.defaults import create_blank_retrieval
from core.project.retrieval.duplicate_editing import merge_pairs
from core.retrieval.duplicates.search import DuplicatePair, find_duplicate_pairs
from core.retrieval.records import Record
from core.retrieval.retrieval_project import Collection, RecordSource
from core.retrieval.screening.sampling import compute_sample_order, get_random_sample
from tests import simulated
from tests.paths import REGRESSION_DIRECTORY

TITLE = "Hunting by naïve tawny owls at dusk"
BASE_RECORD = Record(TITLE, year="2020", doi="10.5555/a", volume="4", pages="1-9")


def test_doi_is_parsed_from_ebsco_field(batch):
    assert batch("decide", REGRESSION_DIRECTORY / "ebsco-a.ris", REGRESSION_DIRECTORY / "ebsco-b.ris")["records"] == 1


def test_chapters_with_the_same_doi_are_not_merged():
    files = [read_records(REGRESSION_DIRECTORY / name) for name in ("book-a.ris", "book-b.ris")]
    assert merge_record_files(create_blank_retrieval(), files).retrieval.collection.grades.tolist() == [0, 1, -1]


@pytest.mark.parametrize(
    ("second_record", "is_certain"),
    [
        (Record("HUNTING BY NAIVE TAWNY-OWLS AT DUSK. [Review]", year="2020"), True),
        (Record(TITLE, year="2021", doi="10.5555/A"), True),
        (Record(doi="10.5555/a"), True),
        (Record(TITLE, year="2021"), False),
        (Record(TITLE, year="2020", doi="10.5555/preprint"), False),
        (Record(TITLE, year="2020", volume="9", pages="S12"), False),
        (Record(TITLE + ": part II", doi="10.5555/a"), False),
        (Record("Roosting of bats at dawn", doi="10.5555/a"), None),
        (Record(TITLE, year="2009"), None),
    ],
)
def test_duplicate_pair_certainty(second_record, is_certain):
    duplicate_pairs = find_duplicate_pairs(Collection((BASE_RECORD, second_record)))
    assert [pair.is_certain for pair in duplicate_pairs] == ([] if is_certain is None else [is_certain])


def test_short_titles_and_voiced_kana_variants_are_not_duplicates():
    records = [
        Record("Editorial", "One"),
        Record("Editorial", "Two"),
        Record("カラスの生態と行動"),
        Record("ガラスの生態と行動"),
    ]
    assert find_duplicate_pairs(Collection(tuple(records))) == []


def test_record_and_duplicate_counts_are_tracked_per_source(file_writer):
    first_file = read_records(file_writer(f"title\n{TITLE}\nBats at dawn\n{TITLE}\n", "a.csv"))
    second_file = read_records(file_writer(f"title,label\n{TITLE},1\nMoths,0\nMoths,0\n{TITLE},0\n", "b.csv"))
    retrieval = merge_record_files(create_blank_retrieval(), [first_file, second_file]).retrieval
    assert retrieval.collection.sources == (RecordSource("a.csv", 3), RecordSource("b.csv", 4, 2))
    assert retrieval.collection.grades.tolist() == [1, -1, 0, 0, 0]
    collection = merge_pairs(retrieval, find_duplicate_pairs(retrieval.collection)).collection
    assert collection.sources == (RecordSource("a.csv", 3, 1), RecordSource("b.csv", 4, 3))
    assert (collection.grades.tolist(), collection.label_sets[0].population_size) == ([1, -1, 0], 3)


def test_merging_preserves_judgements_and_sample_order():
    originals, relevant_mask = simulated.simulate_records(200)
    original_indices = np.random.default_rng(1).permutation(np.r_[np.arange(200), np.arange(30), np.arange(10)])
    retrieval = replace(
        create_blank_retrieval(),
        collection=Collection(tuple(originals[index] for index in original_indices)),
        source="records",
    )
    judged_indices = compute_sample_order(retrieval.collection)[:80].tolist()
    for record in judged_indices:
        retrieval = editing.judge_record(retrieval, record, int(relevant_mask[original_indices[record]]), "random")
    first_occurrences = set(np.unique(original_indices, return_index=True)[1].tolist())
    expected_order = [
        originals[original_indices[index]]
        for index in compute_sample_order(retrieval.collection)
        if index in first_occurrences
    ]

    retrieval = merge_pairs(retrieval, find_duplicate_pairs(retrieval.collection)[::2])
    collection = merge_pairs(retrieval, find_duplicate_pairs(retrieval.collection)).collection
    records = [replace(record, originals=(), source_indices=(0,)) for record in collection.records]
    grades_by_record = {record: grade for record, grade in zip(records, collection.grades, strict=True) if grade >= 0}
    assert grades_by_record == {originals[index]: relevant_mask[index] for index in original_indices[judged_indices]}
    assert [records[index] for index in compute_sample_order(collection)] == expected_order
    assert get_random_sample(collection).size >= len(first_occurrences.intersection(judged_indices))
    assert collection.sources[0].duplicate_count == 40


def test_conflicting_duplicates_keep_higher_grade_and_both_notes():
    retrieval = replace(
        create_blank_retrieval(), collection=Collection((BASE_RECORD, replace(BASE_RECORD, abstract="Text")))
    )
    retrieval = editing.annotate_record(editing.judge_record(retrieval, 0, 1, "ranked"), 0, note="Good")
    retrieval = editing.annotate_record(
        editing.judge_record(retrieval, 1, 0, "ranked"), 1, note="Seen", reason="Duplicate"
    )
    collection = merge_pairs(retrieval, [DuplicatePair(0, 1, True)]).collection
    judgement = collection.get_judgement(0)
    assert (judgement.grade, judgement.note, judgement.reason, collection.records[0].abstract) == (
        1,
        "Good\nSeen",
        "",
        "Text",
    )
