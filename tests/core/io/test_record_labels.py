"""Labels imported from other screening tools, and judgement data preserved by export."""

from copy import replace

import pytest

from core.common.messages import InputError
from core.io.export.record_export import export_records
from core.io.records.record_import import read_records
from core.io.records.record_merge import import_label_column, merge_record_files
from core.project.retrieval import editing
from core.project.retrieval.defaults import create_blank_retrieval
from core.retrieval.judgement_log import Judgement
from tests.paths import REGRESSION_DIRECTORY


def import_retrieval(path, label_column=None):
    return merge_record_files(create_blank_retrieval(), [read_records(path, label_column)]).retrieval


def build_ris(*notes):
    return "".join(
        f"TY  - JOUR\nTI  - Owl {index}\n" + "".join(f"N1  - {note}\n" for note in record_notes) + "ER  - \n\n"
        for index, record_notes in enumerate(notes)
    )


@pytest.mark.parametrize(
    ("name", "label_column", "grade_codes", "tool"),
    [
        ("two-label-columns.csv", None, "1100100010", "ASReview"),
        ("two-label-columns.csv", "included", "1100------", ""),
        ("abstrackr.csv", "Reviewer", "220011", "Abstrackr"),
        ("abstrackr.csv", None, "220011", "Abstrackr"),
        ("eppi.csv", None, "10", "EPPI-Reviewer"),
        ("endnote-label.txt", None, "--", ""),
    ],
)
def test_labels_are_parsed_by_tool_convention(name, label_column, grade_codes, tool):
    judgements = read_records(REGRESSION_DIRECTORY / name, label_column).judgements
    assert (judgements.grade_codes, judgements.tool) == (grade_codes, tool)


@pytest.mark.parametrize(
    "content",
    [
        "title,asreview_label,asreview_time,asreview_note\nOwl 0,1,2026-01-01 10:00:09,Good\nOwl 1,,,\n"
        "Owl 2,0,2026-01-01 10:00:02,\n",
        build_ris(
            ["ASReview_relevant", 'asreview_time: "2026-01-01 10:00:09"', 'asreview_note: "Good"'],
            ["ASReview_not_seen"],
            ["ASReview_irrelevant", 'asreview_time: "2026-01-01 10:00:02"'],
        ),
    ],
    ids=["CSV", "RIS"],
)
def test_asreview_import_preserves_order_and_notes(file_writer, content):
    collection = import_retrieval(file_writer(content)).collection
    assert list(collection.log) == [Judgement(2, 0, "imported"), Judgement(0, 1, "imported", "Good")]
    assert [(label_set.tool, label_set.in_reading_order) for label_set in collection.label_sets] == [("ASReview", True)]


def test_rayyan_import_preserves_maybe_reasons_and_notes(file_writer):
    retrieval = import_retrieval(
        file_writer(
            build_ris(
                ['RAYYAN-INCLUSION: {"A"=>"Excluded"} | RAYYAN-LABELS: birds | RAYYAN-EXCLUSION-REASONS: wrong design'],
                ['Cited by 3 | RAYYAN-INCLUSION: {"A"=>"Included", "B"=>"Excluded"} | USER-NOTES: {"A"=>["Ask | B"]}'],
                ['RAYYAN-INCLUSION: {"A"=>true}'],
                [],
            )
        )
    )
    assert list(retrieval.collection.log) == [
        Judgement(0, 0, "imported", "", "wrong design"),
        Judgement(1, 1, "imported", "Ask | B"),
        Judgement(2, 2, "imported"),
    ]
    assert (retrieval.grades[1].name, retrieval.collection.label_sets[0].tool) == ("Maybe", "Rayyan")
    assert dict(retrieval.collection.records[1].other)["N1"] == "Cited by 3"


def test_abstrackr_consensus_takes_precedence_and_disagreement_is_maybe(file_writer):
    text = "(internal) id,title,consensus,ann,bo\n11,Owls,-1,1,-1\n12,Bats,x,1,-1\n13,Moths,o,o,1\n14,Newts,o,o,o\n"
    assert read_records(file_writer(text)).judgements.grade_codes == "012-"
    assert import_label_column(import_retrieval(file_writer(text)), "bo").collection.grades.tolist() == [0, 0, 2, -1]


def test_invalid_abstrackr_label_is_reported(file_writer):
    with pytest.raises(InputError, match=r"Record 2.*ann.*yes"):
        read_records(file_writer("title,consensus,ann\nOwls,o,1\nBats,o,yes\nMoths,o,-1\n"))


def test_minus_one_in_generic_column_is_unjudged_with_note(file_writer):
    judgements = read_records(file_writer("title,label\nOwls,1\nBats,-1\nMoths,0\n")).judgements
    assert judgements.grade_codes == "1-0" and "−1" in judgements.warning


def test_default_eppi_flags_are_not_judgements(file_writer):
    assert read_records(file_writer("Included,Title\nI,Owls\nI,Bats\n")).judgements.grade_codes == "--"


@pytest.mark.parametrize("suffix", ["ris", "csv"])
def test_an_export_keeps_origin_order_note_and_reason(file_writer, tmp_path, suffix):
    retrieval = editing.add_grade(import_retrieval(file_writer(build_ris([], [], [], []))), "Maybe")
    for record, grade, origin in [(2, 0, "ranked"), (0, 2, "seed"), (3, 1, "random")]:
        retrieval = editing.judge_record(retrieval, record, grade, origin)
    retrieval = editing.annotate_record(retrieval, 2, note="Line one\nLine = two", reason="Wrong species")
    retrieval = editing.annotate_record(retrieval, 1, note="Ask for the paper")
    export_records(output_path := tmp_path / f"all.{suffix}", retrieval, range(4))
    original_collection, reimported_collection = retrieval.collection, import_retrieval(output_path).collection
    assert (
        reimported_collection.reading_order.tolist() == [2, 0, 3]
        and reimported_collection.records == original_collection.records
    )
    for record in range(4):
        assert replace(reimported_collection.get_judgement(record), origin="seed") == replace(
            original_collection.get_judgement(record), origin="seed"
        )
        assert reimported_collection.get_origin(record) == original_collection.get_origin(record)


def test_external_judgements_after_export_take_precedence(file_writer, tmp_path):
    export_records(output_path := tmp_path / "out.ris", import_retrieval(file_writer(build_ris([], []))), range(2))
    screened_text = output_path.read_text().replace("ER  - ", "N1  - ASReview_relevant\nER  - ", 1)
    assert read_records(file_writer(screened_text)).judgements.grade_codes == "1-"
