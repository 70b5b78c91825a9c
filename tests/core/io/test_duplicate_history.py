"""Merges keep their originals, and can be refused and undone."""

import csv
from copy import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.common.messages import InputError
from core.io.project import project_file
from core.io.records.record_import import read_records
from core.io.records.record_merge import merge_record_files
from core.project.project import create_empty_project
from core.project.retrieval import editing
from core.project.retrieval.defaults import create_blank_retrieval
from core.project.retrieval.duplicate_editing import choose_survivors, merge_pairs, separate_records
from core.reporting.retrieval.methods import describe_screening_methods
from core.retrieval.duplicates.listing import list_pairs
from core.retrieval.duplicates.search import DuplicatePair, find_duplicate_pairs
from core.retrieval.screening.prisma import compute_prisma_flow
from tests.paths import REGRESSION_DIRECTORY

TITLE = "Hunting by tawny owls at dusk"
CONFERENCE_PATHS = [REGRESSION_DIRECTORY / name for name in ("conference_abstracts.csv", "journal_articles.csv")]


def import_paths(*paths):
    return merge_record_files(create_blank_retrieval(), [read_records(path) for path in paths]).retrieval


@pytest.fixture
def paths(file_writer):
    return (
        file_writer(f"title,year,doi,label\n{TITLE},2020,,1\nMoths,2020,,\n", "a.csv"),
        file_writer(f"title,year,doi,label\nBats,2020,,0\n{TITLE.upper()},2020,10.5555/a,0\nVoles,2020,,\n", "b.csv"),
    )


def test_conference_abstracts_and_editorials_stay_apart(batch):
    assert batch("screen", *CONFERENCE_PATHS, "--merge-duplicates")["records"] == 4


def test_a_confirmed_merge_keeps_one_citation_whole():
    retrieval = import_paths(*CONFERENCE_PATHS)
    abstract, _, article, _ = retrieval.collection.records
    merged_retrieval = merge_pairs(retrieval, [DuplicatePair(0, 2, False)])
    assert replace(merged_retrieval.collection.records[0], originals=(), source_indices=(0,)) == abstract
    updated_collection = choose_survivors(merged_retrieval, [2]).collection
    assert replace(updated_collection.records[1], originals=(), source_indices=(1,)) == article
    assert updated_collection.indices_by_id.tolist() == [1, 0, 1, 2]


def test_a_merge_between_files_is_undone_after_saving(paths, tmp_path):
    retrieval = import_paths(*paths)
    assert (retrieval.collection.records[0].doi, retrieval.collection.grades.tolist()) == ("10.5555/a", [1, -1, 0, -1])
    assert "journal, volume and pages." in describe_screening_methods(retrieval)
    project_file.save_project(tmp_path / "a.kakushin", replace(create_empty_project(), retrieval=retrieval))
    retrieval = separate_records(project_file.load_project(tmp_path / "a.kakushin").retrieval, [(0, 3)])
    collection = retrieval.collection
    assert [record.title for record in collection.records] == [TITLE, "Moths", "Bats", TITLE.upper(), "Voles"]
    assert (collection.records[0].doi, collection.grades.tolist()) == ("", [1, -1, 0, 0, -1])
    assert compute_prisma_flow(retrieval).databases.duplicate_count == 0
    assert find_duplicate_pairs(collection) == []
    assert [pair.status for pair in list_pairs(collection)] == ["distinct"]


def test_a_judgement_of_the_merged_record_stays_with_the_citation_that_was_shown(paths):
    retrieval = choose_survivors(import_paths(*paths), [3])
    retrieval = editing.annotate_record(editing.judge_record(retrieval, 2, 0, "picked"), 2, note="Read in full")
    collection = separate_records(retrieval, [(3, 0)]).collection
    assert [(collection.grades[index], collection.get_judgement(index).note) for index in (0, 3)] == [
        (1, ""),
        (0, "Read in full"),
    ]


def test_a_damaged_merge_is_refused(paths, tmp_path):
    path = tmp_path / "a.kakushin"
    project_file.save_project(path, replace(create_empty_project(), retrieval=import_paths(*paths)))
    path.write_bytes(path.read_bytes().replace(b'{"id":3,', b'{"id":99,'))
    with pytest.raises(InputError, match="a merge of duplicates"):
        project_file.load_project(path)


def test_duplicates_option_lists_merges_and_open_pairs(batch, paths, file_writer, tmp_path):
    later_path = file_writer(f"title,year\n{TITLE},2021\n", "c.csv")
    batch("screen", *paths, later_path, "--duplicates", tmp_path / "out.csv", "--save", tmp_path / "a.kakushin")
    batch("screen", tmp_path / "a.kakushin", "--duplicates", tmp_path / "again.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [
            [row[name] for name in ("Status", "Record 1", "Record 2", "Source 2", "Year 2")]
            for row in csv.DictReader(file)
        ]
    assert rows == [["To check", "1", "5", "c.csv", "2021"], ["Merged", "1", "1", "b.csv", "2020"]]
    assert (tmp_path / "again.csv").read_bytes() == (tmp_path / "out.csv").read_bytes()


NUMBERS = st.integers(0, 50)
OPERATIONS = st.one_of(
    st.tuples(st.just("import"), st.lists(st.tuples(st.integers(0, 3), st.integers(-1, 1)), min_size=1, max_size=4)),
    st.tuples(st.sampled_from(["merge", "separate", "choose", "judge"]), st.tuples(NUMBERS, NUMBERS)),
)


@settings(max_examples=100, deadline=None)
@given(st.lists(OPERATIONS, max_size=12))
def test_separating_everything_restores_every_record_and_judgement(tmp_path_factory, operations):
    retrieval, titles, grades = create_blank_retrieval(), [], []
    path = tmp_path_factory.getbasetemp() / "rows.csv"
    for name, arguments in [("import", [(0, -1)]), *operations]:
        collection = retrieval.collection
        if name == "import":
            titles += [f"{TITLE} {number}" for number, _ in arguments]
            grades += [grade for _, grade in arguments]
            rows = (f"{TITLE} {number},{grade if grade >= 0 else ''}\n" for number, grade in arguments)
            path.write_text("title,label\n" + "".join(rows))
            retrieval = merge_record_files(retrieval, [read_records(path)]).retrieval
            continue
        first, second = (number % len(collection.records) for number in arguments)
        record_ids = [original.record_id for original in collection.get_originals(first)]
        if name == "merge":
            retrieval = merge_pairs(retrieval, [DuplicatePair(first, second, False)])
            merged_grade = retrieval.collection.grades[retrieval.collection.indices_by_id[record_ids[0]]]
            assert merged_grade == max(collection.grades[[first, second]])
        elif name == "choose":
            retrieval = choose_survivors(retrieval, record_ids[-1:])
        elif name == "judge":
            grades[record_ids[0]] = arguments[1] % 2
            retrieval = editing.judge_record(retrieval, first, arguments[1] % 2, "picked")
        elif len(record_ids) > 1:
            retrieval = separate_records(retrieval, [(record_ids[0], record_ids[-1])])
        assert compute_prisma_flow(retrieval).databases.duplicate_count == len(titles) - len(
            retrieval.collection.records
        )
    merged_pairs = [pair for pair in list_pairs(retrieval.collection) if pair.status == "merged"]
    id_pairs = [(pair.first.record_id, pair.second.record_id) for pair in merged_pairs]
    collection = separate_records(retrieval, id_pairs).collection
    assert [record.title for record in collection.records] == titles
    assert collection.grades.tolist() == grades
