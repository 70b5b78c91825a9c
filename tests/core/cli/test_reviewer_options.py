"""`screen` with several reviewers."""

import csv
import io

import pytest

from core.io.project import project_file
from tests.simulated_reviews import copy_review, create_record, create_review, judge_records, wrap_project

# The table of both, first only, second only and neither is 20, 5, 10, 15: pₒ = 0.7, pₑ = 0.5, so κ = 0.4.
FIRST_REVIEWER_LABELS, SECOND_REVIEWER_LABELS = [1] * 25 + [0] * 25, [1] * 20 + [0] * 5 + [1] * 10 + [0] * 15
CONFLICTS = list(range(21, 36))


def format_csv(columns, numbers=range(50)):
    output = io.StringIO()
    rows = (
        [create_record(number).title, *(column_values[number] for column_values in columns.values())]
        for number in numbers
    )
    csv.writer(output).writerows([["title", *columns], *rows])
    return output.getvalue()


@pytest.fixture
def first_path(file_writer):
    return file_writer(format_csv({"included": FIRST_REVIEWER_LABELS}), "first.csv")


@pytest.fixture
def second_path(file_writer):
    text = format_csv({"included": SECOND_REVIEWER_LABELS}, range(49, -1, -1))
    return file_writer(text.replace("number 22 of", "number 22Â of"), "second.csv")


def assert_agreement(output, first, second):
    (agreement,) = output["agreement"]
    assert (agreement["first"], agreement["second"], agreement["records"]) == (first, second, 50)
    assert agreement["kappa"]["estimate"] == pytest.approx(0.4)
    assert agreement["kappa"]["lower"] < 0.4 < agreement["kappa"]["upper"]
    assert (output["records"], output["relevant"], output["conflicts"]) == (50, 35, CONFLICTS)


def test_a_reordered_and_garbled_export_matches_one_to_one(batch, first_path, second_path, tmp_path):
    saved_path = tmp_path / "review.kakushin"
    assert_agreement(batch("screen", first_path, "--reviewer", second_path, "--save", saved_path), "first", "second")
    assert_agreement(batch("screen", saved_path, "--reviewer", second_path), "first", "second")


def test_each_label_column_is_a_reviewer(batch, file_writer):
    path = file_writer(format_csv({"Ann": FIRST_REVIEWER_LABELS, "Bob": SECOND_REVIEWER_LABELS}))
    assert_agreement(batch("screen", path, "--label", "Ann", "--label", "Bob"), "Ann", "Bob")
    assert "Cy" in batch.run_failing("screen", path, "--label", "Ann", "--label", "Cy")


def test_rayyan_names_its_reviewers(batch, file_writer, tmp_path):
    words = "Excluded", "Included"
    notes = [
        f'RAYYAN-INCLUSION: {{"Kakushin"=>"Maybe", "Ann"=>"{words[first]}", "Bob"=>"{words[second]}"}} '
        '| USER-NOTES: {"Bob"=>["Too small"]}'
        for first, second in zip(FIRST_REVIEWER_LABELS, SECOND_REVIEWER_LABELS, strict=True)
    ]
    paths = file_writer(format_csv({})), file_writer(format_csv({"notes": notes}), "rayyan.csv")
    assert_agreement(batch("screen", paths[0], "--reviewer", paths[1], "--save", tmp_path / "a.kakushin"), "Ann", "Bob")
    decisions = project_file.load_project(tmp_path / "a.kakushin").retrieval.collection.get_decisions("screening")
    assert [reviewer.get_judgement(0).note for reviewer in decisions.reviewers[1:]] == ["", "Too small"]


def test_files_of_one_name_are_different_reviewers(batch, file_writer, first_path, tmp_path):
    (tmp_path / "other").mkdir()
    other_path = file_writer(format_csv({"included": SECOND_REVIEWER_LABELS}), "other/first.csv")
    assert_agreement(batch("screen", first_path, "--reviewer", other_path), "first", "first (2)")


def test_a_colleagues_project_reaches_every_export(batch, tmp_path):
    review = create_review(50)
    for name, retrieval, grades in [
        ("ann", review, FIRST_REVIEWER_LABELS[:49]),
        ("bob", copy_review(review), SECOND_REVIEWER_LABELS),
    ]:
        retrieval = judge_records(retrieval, dict(enumerate(grades)))
        project_file.save_project(tmp_path / f"{name}.kakushin", wrap_project(retrieval))
    outputs = "--report", tmp_path / "a.html", "--judgements", tmp_path / "a.ris"
    output = batch("screen", tmp_path / "ann.kakushin", "--reviewer", tmp_path / "bob.kakushin", *outputs)
    assert (output["judged"], output["next"], output["conflicts"]) == (50, [50], CONFLICTS)
    report = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "Ann (49 records) and Bob (50 records)" in report
    assert "Positive agreement" in report and "No record was left unread" in report
    assert batch("screen", tmp_path / "a.ris")["judged"] == 50


def test_wrong_files_get_a_clear_message(batch, file_writer, first_path, tmp_path):
    other_path = file_writer(format_csv({"included": [0] * 100}, range(45, 95)), "other.csv")
    assert "other records: only 5 of its 50" in batch.run_failing("screen", first_path, "--reviewer", other_path)
    assert "no judgements" in batch.run_failing("screen", first_path, "--reviewer", file_writer(format_csv({})))
    assert "--label" in batch.run_failing(
        "screen", first_path, "--reviewer", file_writer(format_csv({"Bob": SECOND_REVIEWER_LABELS}))
    )
    assert "overwritten" in batch.run_failing("screen", first_path, "--reviewer", other_path, "--export", other_path)
    project_file.save_project(tmp_path / "project.txt", wrap_project(create_review(3)))
    assert "is a Kakushin project" in batch.run_failing("screen", tmp_path / "project.txt")


def count_identified(path):
    return sum(source.record_count for source in project_file.load_project(path).retrieval.collection.sources)


def test_a_colleagues_file_is_no_second_database(batch, first_path, second_path, tmp_path):
    assert_agreement(batch("screen", first_path, second_path, "--save", tmp_path / "a.kakushin"), "first", "second")
    assert count_identified(tmp_path / "a.kakushin") == 50


def test_further_own_labels_add_only_the_new_records(batch, file_writer, tmp_path):
    paths = (
        file_writer(format_csv({"included": [1] * 5 + [""] * 45}), "start.csv"),
        file_writer(format_csv({"included": [""] + [1] * 9 + [0] * 41}, range(51)), "continued.csv"),
    )
    output = batch("screen", *paths, "--save", tmp_path / "a.kakushin")
    assert (output["records"], output["judged"], output["relevant"], output["agreement"]) == (51, 51, 10, [])
    assert count_identified(tmp_path / "a.kakushin") == 51


def test_labels_that_asreview_took_over_from_the_owner_are_not_the_colleagues(batch, file_writer, first_path):
    columns = {"kakushin_grade": ["1 of 1"] * 10 + ["- of 1"] * 40, "asreview_label": SECOND_REVIEWER_LABELS}
    (agreement,) = batch("screen", first_path, "--reviewer", file_writer(format_csv(columns)))["agreement"]
    assert agreement["records"] == 40
