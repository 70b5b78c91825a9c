"""Ranking, stopping rules, PRISMA reporting and the judgement journal."""

from copy import replace

import numpy as np
import pytest

from core.analysis.retrieval.ranker import rank_records
from core.io.project import journal, project_file
from core.plotting.description import DiagramBox
from core.project.project import create_empty_project
from core.project.retrieval import editing
from core.reporting.figures.prisma import build_prisma_figure
from core.reporting.retrieval.methods import describe_screening_methods
from core.reporting.retrieval.prisma import build_flow_table
from core.reporting.retrieval.screening_status import describe_cost_rule, describe_recall_rule
from core.retrieval.judgement_log import Judgement
from core.retrieval.records import Record
from core.retrieval.retrieval_project import RecordSource
from core.retrieval.screening import prisma, queue, stopping_rules
from core.retrieval.screening.status import compute_status
from core.retrieval.searches import Search, assign_source
from tests import simulated

RECORDS, RELEVANT_MASK = simulated.simulate_records(400)
UNJUDGED_RETRIEVAL = simulated.make_judged_retrieval(RECORDS, RELEVANT_MASK, 0)


def judge_in_order(retrieval, grades, origin="ranked", start_index=0, **settings):
    judgements = (Judgement(record, int(grade), origin) for record, grade in enumerate(grades, start_index))
    return editing.import_judgements(retrieval, judgements, "", **settings)


def simulate_decaying_relevance(record_count, seed):
    return np.random.default_rng(seed).random(record_count) < 0.7 / (1 + (np.arange(record_count) / 60) ** 2.5)


def test_cost_rule_stops_near_where_true_odds_fall_below_cost():
    expected_stop = 60 * (0.7 * 1.05 / 0.05 - 1) ** (1 / 2.5)
    stop_counts = [
        stopping_rules.find_cost_stop(simulate_decaying_relevance(1_000, seed).astype(float), 0, 0.05)
        for seed in range(9)
    ]
    assert np.median(stop_counts) == pytest.approx(expected_stop, rel=0.25)
    assert stopping_rules.find_cost_stop(np.arange(200) % 3 / 2, 0, 0.05) == 200


def test_recall_bound_uses_only_records_screened_in_ranked_order():
    grades = [1] * 25 + [0] * 345
    assert compute_status(judge_in_order(UNJUDGED_RETRIEVAL, grades)).is_recall_reached
    assert compute_status(
        judge_in_order(UNJUDGED_RETRIEVAL, grades, "imported", tool="ASReview", in_reading_order=True)
    ).is_recall_reached
    for origin in ("picked", "imported"):
        status = compute_status(judge_in_order(UNJUDGED_RETRIEVAL, grades, origin))
        assert (status.is_recall_reached, status.recall_lower_bound, status.exceeds_cost_ratio) == (False, None, None)
        assert describe_cost_rule(status)[0] == "Too early to say."


def test_skipped_records_come_last_and_count_as_missed():
    retrieval = judge_in_order(UNJUDGED_RETRIEVAL, [1] * 25 + [0] * 345)
    for record in (371, 370):
        retrieval = editing.judge_record(retrieval, record, -1, "ranked")
    assert queue.get_pending_records(retrieval.collection, np.arange(400)).tolist() == [*range(372, 400), 371, 370]
    status = compute_status(retrieval)
    assert status.recall_lower_bound <= 25 / 27 and "not yet assured" in describe_recall_rule(status)[0]


def test_ranking_requires_seed_query_or_seed_record():
    assert (
        rank_records(UNJUDGED_RETRIEVAL) is None
        and rank_records(editing.update_screening(UNJUDGED_RETRIEVAL, seed_query="zzz")) is None
    )
    ranking = rank_records(editing.update_screening(UNJUDGED_RETRIEVAL, seed_query="Nudges, reminders and a PROMPT"))
    assert RELEVANT_MASK[ranking.order[:20]].mean() > 0.6
    text = RECORDS[ranking.order[0]].title
    assert {text[start:end] for start, end, is_positive in ranking.get_highlight_spans(text) if is_positive} & {
        "nudge",
        "reminder",
    }
    seed_indices = np.flatnonzero(RELEVANT_MASK)[:6]
    seeded_retrieval = editing.import_judgements(
        UNJUDGED_RETRIEVAL, [Judgement(int(index), 1, "seed") for index in seed_indices], ""
    )
    assert (
        RELEVANT_MASK[
            queue.get_pending_records(seeded_retrieval.collection, rank_records(seeded_retrieval).order)[:20]
        ].mean()
        > 0.35
    )


def test_japanese_titles_alone_are_ranked_with_three_grades():
    rng = np.random.default_rng(0)
    topics = rng.choice(
        ["大学図書館の貸出", "河川工学の実験", "ロボットの制御", "気象観測の誤差", "公共図書館の閲覧"], 150
    )
    title_suffixes = rng.choice(["について", "に関する研究", "の事例報告", "を考える"], 150)
    records = tuple(Record(topic + title_suffix) for topic, title_suffix in zip(topics, title_suffixes, strict=True))
    relevant_mask = np.char.find(topics, "図書館") >= 0
    retrieval = editing.add_grade(simulated.make_judged_retrieval(records, relevant_mask, 0), "Maybe")
    for topic, grade in (("大学図書館の貸出", 2), ("公共図書館の閲覧", 1), ("河川工学の実験", 0)):
        retrieval = editing.judge_record(retrieval, int(np.argmax(topics == topic)), grade, "picked")
    assert relevant_mask[rank_records(retrieval).order[: relevant_mask.sum()]].mean() > 0.9


@pytest.mark.parametrize("titles", [("a",), ("", ""), ("one", "two", "three"), ("same", "same")])
def test_very_small_collections_are_ranked_without_error(titles):
    retrieval = editing.judge_record(
        simulated.make_judged_retrieval(tuple(map(Record, titles)), [0] * len(titles), 0), 0, 1, "picked"
    )
    ranking = rank_records(editing.update_screening(retrieval, seed_query="same"))
    assert ranking is None if len(titles) == 1 else sorted(ranking.order) == list(range(len(titles)))


def test_batch_simulates_screening_and_ranks_unjudged_records(batch, tmp_path):
    labelled_path = simulated.write_records(
        tmp_path / "a.csv", simulated.make_judged_retrieval(RECORDS, RELEVANT_MASK, 400)
    )
    seed_numbers = np.argmax(RELEVANT_MASK) + 1, np.argmin(RELEVANT_MASK) + 1
    simulation = batch(
        "screen", labelled_path, "--truth", "label", "--start", *seed_numbers, "--cost", "0.1", "--recall", "0.8"
    )
    labels = RELEVANT_MASK[np.array(simulation["order"]) - 1]
    assert sorted(simulation["order"]) == list(range(1, 401)) and simulation["order"][:2] == list(seed_numbers)
    assert (
        labels[:100].sum() > 0.7 * labels.sum() and labels[: simulation["stop_at_recall"]].sum() >= 0.8 * labels.sum()
    )
    assert 30 < simulation["stop_at_cost"] < 200
    partial_path = simulated.write_records(tmp_path / "b.csv", judge_in_order(UNJUDGED_RETRIEVAL, RELEVANT_MASK[:200]))
    ranking_output = batch("screen", partial_path, "--judgements", tmp_path / "c.csv")
    assert (
        sorted(ranking_output["next"]) == list(range(201, 401))
        and RELEVANT_MASK[np.array(ranking_output["next"][:10]) - 1].mean() > 0.6
    )
    assert (
        not ranking_output["stop_by_recall"] and batch("screen", tmp_path / "c.csv")["next"] == ranking_output["next"]
    )


def test_prisma_counts_are_consistent_and_reported_in_methods():
    retrieval = editing.update_collection(
        UNJUDGED_RETRIEVAL, sources=(RecordSource("a.ris", 300), RecordSource("b.ris", 130, 25, 5))
    )
    retrieval = judge_in_order(judge_in_order(retrieval, [1, 1], "seed"), [1] * 20 + [0] * 100, start_index=2)
    for record, reason in ((30, "Animals"), (31, "Animals"), (32, "Too old"), (33, "Too old")):
        retrieval = editing.annotate_record(retrieval, record, reason=reason)
    retrieval = editing.judge_record(retrieval, 33, 1, "picked")
    flow = prisma.compute_prisma_flow(editing.update_screening(retrieval, reports_not_retrieved=3, reports_excluded=8))
    column = flow.databases
    assert (
        column.identified_count,
        column.duplicate_count,
        column.filtered_count,
        column.unread_count,
        column.screened_count,
    ) == (430, 25, 5, 278, 122)
    assert column.reasons == [("Animals", 2), ("Too old", 1), (None, 96)] and column.sought_count == 23
    boxes = [mark.text for mark in build_prisma_figure(flow).panels[0].marks if isinstance(mark, DiagramBox)]
    assert "Reports of included studies (n = 12)" in boxes and "Reports assessed for eligibility (n = 20)" in boxes
    assert prisma.compute_prisma_flow(editing.update_screening(retrieval, reports_excluded=24)).included is None
    reasons = prisma.parse_reasons("Type 2 diabetes: 3；対照群なし２; ")
    flow = prisma.compute_prisma_flow(
        editing.update_screening(retrieval, reports_excluded=6, report_reasons=reasons, studies=9)
    )
    assert flow.typed_totals.reasons == [("Type 2 diabetes", 3), ("対照群なし", 2), (None, 1)]
    assert (flow.included.report_count, flow.included.study_count) == (17, 9)
    methods_text = describe_screening_methods(retrieval)
    for fragment in (
        "identified 430 records",
        "After removing 25 duplicates, we screened 122 records and excluded 99.",
        "2 records already known",
        "We read 120 records",
        "We left 278 records unread.",
    ):
        assert fragment in methods_text


def test_prisma_distinguishes_skipped_unscreened_and_seed_records():
    sources = RecordSource("a.ris", 398, search=Search("MEDLINE")), RecordSource("known.ris", 2, is_seed_source=True)
    records = UNJUDGED_RETRIEVAL.collection.records
    records = records[:398] + assign_source(records[398:], 1)
    retrieval = judge_in_order(
        editing.update_collection(UNJUDGED_RETRIEVAL, records=records, sources=sources), [1, 1], "seed", 398
    )
    retrieval = editing.judge_record(judge_in_order(retrieval, [1, 0] * 20), 40, -1, "ranked")

    def get_flow_counts(variant):
        return {
            name: count.value
            for _, name, count, _ in build_flow_table(prisma.compute_prisma_flow(variant)).rows
            if name
        }

    assert get_flow_counts(retrieval) == {
        "MEDLINE": 398,
        "Duplicate records removed": 0,
        "Records marked as ineligible by automation tools": 0,
        "Records removed for other reasons": 0,
        "Not yet screened": 357,
        "Skipped, not yet judged": 1,
        "known.ris": 2,
    }
    assert "unfinished" in describe_screening_methods(retrieval) and "Duplicates" not in describe_screening_methods(
        retrieval
    )
    assert (
        get_flow_counts(judge_in_order(retrieval, [0] * 300, start_index=41))["Not yet screened"] == 57
    )  # only the cost rule is met


def test_journal_replays_complete_entries_and_ignores_truncated_entry(tmp_path):
    old_project, path = replace(create_empty_project(), retrieval=UNJUDGED_RETRIEVAL), tmp_path / "a.head"
    with path.open("wb") as file:
        project_file.write_header(file, old_project)
    new_project = replace(old_project, retrieval=editing.judge_record(UNJUDGED_RETRIEVAL, 7, 0, "ranked", "対象外\n"))
    assert journal.find_added_judgement(old_project, replace(new_project, description="changed")) is None
    journal.append_judgement(path, journal.find_added_judgement(old_project, new_project))
    path.write_bytes(path.read_bytes() + b'[8,1,"ran')
    assert journal.replay_journal(path, old_project) == new_project
