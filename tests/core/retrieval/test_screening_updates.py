"""The stopping rules and the PRISMA counts after later imports and with other tools' labels."""

import json
from copy import replace
from datetime import datetime, timedelta

import numpy as np
import pytest

from core.io.export.record_export import export_judgements
from core.io.project import journal, project_file
from core.io.records.record_import import read_records
from core.io.records.record_merge import merge_record_files
from core.io.records.seeds import import_seeds
from core.project.project import create_empty_project
from core.project.retrieval import editing
from core.project.retrieval.defaults import create_blank_retrieval
from core.project.retrieval.duplicate_editing import merge_pairs
from core.reporting.retrieval.methods import describe_screening_methods
from core.reporting.retrieval.prisma import build_flow_table
from core.reporting.retrieval.screening_status import describe_cost_rule, describe_recall_rule
from core.retrieval.duplicates.search import DuplicatePair
from core.retrieval.judgement_log import UNJUDGED, Judgement, LaterImport
from core.retrieval.screening import prisma
from core.retrieval.screening.status import compute_status
from tests.paths import SAMPLE_DIRECTORY

LABELS = [1] * 100 + [0] * 800
FORMAT_2_SAMPLE = SAMPLE_DIRECTORY / "version-2-study.kakushin"


def get_title(index):
    return " ".join(f"w{number}" for number in np.random.default_rng(index).integers(10**6, size=6))


def judge_all(search, start, grades, origin="ranked"):
    judgements = (Judgement(record, grade, origin) for record, grade in enumerate(grades, start))
    return editing.update_collection(search, log=search.collection.log.concatenate_entries(judgements))


def import_file(search, path):
    return merge_record_files(search, [read_records(path)]).retrieval


def count_unscreened(search):
    counts_by_name = {
        name: count.value for _, name, count, _ in build_flow_table(prisma.compute_prisma_flow(search)).rows
    }
    return counts_by_name.get("Records marked as ineligible by automation tools", 0), counts_by_name.get(
        "Not yet screened", 0
    )


def save_project(path, search):
    project_file.save_project(path, replace(create_empty_project(), retrieval=search))
    return path


def save_as_format_2(path, search):
    """Put the log, the sources and the records of `search` into an empty project that format 2 wrote."""
    header_line, *records = save_project(path, search).read_text("utf-8").splitlines()
    collection = json.loads(header_line)["project"]["search"]["collection"]
    for labels in collection["label_sets"]:
        labels.pop("first_record", None)
    format_2_header = json.loads(FORMAT_2_SAMPLE.read_text("utf-8").splitlines()[0])
    format_2_header["records"] = len(records)
    old_search = format_2_header["project"]["search"]
    old_search["collection"] = {key: collection[key] for key in ("log", "sources", "label_sets")}
    old_search["source"] = "records"
    old_search.pop("screening", None)
    path.write_text("\n".join([json.dumps(format_2_header), *records]), "utf-8")
    return path


@pytest.fixture
def write_titles(file_writer):
    return lambda start, stop: file_writer(
        "\n".join(["title", *map(get_title, range(start, stop))]), f"from{start}.csv"
    )


@pytest.fixture
def write_asreview(file_writer):
    def write_export(gap_seconds, start=0, prior_count=0):
        """Write 1,000 records, of which the first 900 have LABELS, `gap_seconds` apart."""
        times = datetime(2026, 1, 1) + np.cumsum(np.broadcast_to(gap_seconds, 900)) * timedelta(seconds=1)
        rows = [
            f"{get_title(start + index)},{label if index < prior_count else ''},{label},{time:%Y-%m-%d %H:%M:%S}"
            for index, (label, time) in enumerate(zip(LABELS, times, strict=True))
        ]
        rows += [f"{get_title(start + index)},,," for index in range(900, 1000)]
        return file_writer("\n".join(["title,included,asreview_label,asreview_time", *rows]), "asreview.csv")

    return write_export


@pytest.fixture
def finished(write_titles):
    return judge_all(import_file(create_blank_retrieval(), write_titles(0, 1000)), 0, LABELS)


@pytest.fixture
def updated(finished, write_titles):
    return import_file(finished, write_titles(1000, 1040))


def test_an_import_withdraws_the_assurance_and_restarts_the_cost_rule(finished, updated):
    status_before, status_after = compute_status(finished), compute_status(updated)
    assert (
        status_before.is_recall_reached
        and status_before.exceeds_cost_ratio is False
        and count_unscreened(finished) == (100, 0)
    )
    assert not status_after.can_stop and status_after.next_probability is None and count_unscreened(updated) == (0, 140)
    assert 0.69 < status_after.recall_lower_bound <= 100 / 140
    assert (
        describe_cost_rule(status_after)[1]
        == "The estimate starts again after an import. Screen 10 more records in priority order."
    )
    assert "later imports: 40" in describe_recall_rule(status_after)[1] and "in 2 strata" in describe_screening_methods(
        updated
    )
    assert compute_status(judge_all(updated, 1000, [1] * 10)).exceeds_cost_ratio


def test_reading_all_new_records_restores_the_assurance(finished, updated):
    status = compute_status(judge_all(updated, 1000, [0] * 40))
    assert (
        status.recall_lower_bound == compute_status(finished).recall_lower_bound and status.exceeds_cost_ratio is False
    )


def test_files_imported_before_any_draw_share_a_stratum(finished, write_titles):
    search = judge_all(import_file(create_blank_retrieval(), write_titles(0, 500)), 0, [1], "picked")
    search = judge_all(import_file(search, write_titles(500, 1000)), 1, LABELS[1:])
    assert compute_status(search).recall_lower_bound == compute_status(finished).recall_lower_bound


def test_known_papers_restart_neither_rule(finished, write_titles):
    status = compute_status(import_seeds(finished, write_titles(1000, 1003)).retrieval)
    assert status.is_recall_reached and status.next_probability == compute_status(finished).next_probability


def test_prisma_does_not_call_unranked_records_ranked_low(finished, write_titles):
    search = import_file(finished, write_titles(1000, 1002))
    assert compute_status(search).is_recall_reached and count_unscreened(search) == (100, 2)
    assert count_unscreened(judge_all(finished, 900, [0] * 20, "random")) == (0, 80)


def test_prisma_does_not_call_records_ranked_low_by_the_cost_rule_alone(write_titles):
    search = judge_all(import_file(create_blank_retrieval(), write_titles(0, 1000)), 0, [1] * 10 + [0] * 290)
    assert compute_status(search).exceeds_cost_ratio is False and count_unscreened(search) == (0, 700)


def test_skipped_records_that_are_judged_late_are_no_run_of_irrelevant_draws(write_titles):
    search = judge_all(import_file(create_blank_retrieval(), write_titles(0, 1000)), 0, [UNJUDGED] * 800 + [1] * 100)
    assert not compute_status(judge_all(search, 0, [0] * 800)).is_recall_reached


def test_merging_duplicates_shifts_the_import_and_clearing_the_log_removes_it(updated):
    merged_retrieval = merge_pairs(updated, [DuplicatePair(950, 951, True), DuplicatePair(952, 1000, True)])
    assert (
        merged_retrieval.collection.later_imports == (LaterImport(999, 900),)
        and compute_status(merged_retrieval).late_unread_count == 39
    )
    assert editing.clear_judgements(updated).collection.later_imports == ()


def test_the_import_survives_saving_and_the_recovery_journal(updated, tmp_path):
    saved_project = project_file.load_project(save_project(tmp_path / "a.kakushin", updated))
    assert saved_project.retrieval == updated
    with (path := tmp_path / "a.head").open("wb") as file:
        project_file.write_header(file, saved_project)
    edited_project = replace(saved_project, retrieval=editing.judge_record(saved_project.retrieval, 1000, 1, "ranked"))
    journal.append_judgement(path, journal.find_added_judgement(saved_project, edited_project))
    assert journal.replay_journal(path, saved_project).retrieval.collection.later_imports == (LaterImport(1000, 900),)


@pytest.mark.parametrize("suffix", [".csv", ".ris"])
def test_the_import_survives_an_export_of_judgements(updated, tmp_path, suffix):
    export_judgements(updated, path := tmp_path / f"export{suffix}")
    for search in (create_blank_retrieval(), updated):
        status = compute_status(import_file(search, path))
        assert status.recall_lower_bound == compute_status(updated).recall_lower_bound and not status.can_stop


def test_an_export_does_not_turn_unordered_labels_into_draws(write_titles, tmp_path):
    search = judge_all(import_file(create_blank_retrieval(), write_titles(0, 1000)), 0, LABELS, "imported")
    export_judgements(search, path := tmp_path / "export.csv")
    assert not compute_status(import_file(create_blank_retrieval(), path)).can_stop


def test_format_2_assumes_the_latest_possible_import(updated, tmp_path, batch):
    output = batch("screen", save_as_format_2(tmp_path / "a.kakushin", updated))
    assert not output["stop_by_recall"] and not output["stop_by_cost"] and output["assured_recall"] <= 100 / 140
    continued_retrieval = judge_all(judge_all(updated, 900, [0] * 5), 1000, [1])
    collection = project_file.load_project(
        save_as_format_2(tmp_path / "b.kakushin", continued_retrieval)
    ).retrieval.collection
    assert collection.later_imports == (LaterImport(1000, 905),)


@pytest.mark.parametrize(
    ("gap_seconds", "prior_count", "expected"),
    [(20, 0, True), (0.02, 0, False), (1, 900, False), (np.where(np.arange(900) < 50, 0.02, 20), 50, True)],
    ids=["read", "burst", "slowly written priors", "priors then read"],
)
def test_asreview_labels_are_an_order_only_if_read_one_at_a_time(
    write_asreview, batch, gap_seconds, prior_count, expected
):
    output = batch("screen", write_asreview(gap_seconds, prior_count=prior_count))
    assert (output["judged"], output["stop_by_recall"], output["stop_by_cost"]) == (900, expected, expected)


@pytest.mark.parametrize(("gap_seconds", "expected"), [(20, True), (0.02, False)])
def test_format_2_drops_the_order_of_asreview_priors(write_asreview, tmp_path, batch, gap_seconds, expected):
    search = import_file(create_blank_retrieval(), write_asreview(gap_seconds))
    label_sets = (replace(search.collection.label_sets[0], in_reading_order=True),)
    path = save_as_format_2(tmp_path / "a.kakushin", editing.update_collection(search, label_sets=label_sets))
    assert batch("screen", path)["stop_by_recall"] == expected


def test_an_asreview_order_is_evidence_only_about_the_records_of_its_file(write_asreview, write_titles, tmp_path):
    search = import_file(import_file(create_blank_retrieval(), write_titles(1000, 1040)), write_asreview(20))
    migrated_retrieval = project_file.load_project(save_as_format_2(tmp_path / "a.kakushin", search)).retrieval
    for status in map(compute_status, (search, migrated_retrieval)):
        assert not status.can_stop and status.recall_lower_bound <= 100 / 140
    overlapping_retrieval = import_file(
        import_file(create_blank_retrieval(), write_titles(0, 1000)), write_asreview(20)
    )
    assert compute_status(overlapping_retrieval).is_recall_reached


def test_cost_rule_asks_for_no_more_records_than_are_unread(write_titles):
    retrieval = import_file(create_blank_retrieval(), write_titles(0, 5))
    assert describe_cost_rule(compute_status(retrieval))[1] == "Screen 5 more records in priority order."
