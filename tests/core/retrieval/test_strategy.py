"""Parsing, evaluating and refining a search strategy, on record sets small enough to count manually."""

import json

import numpy as np
import pytest

from core.analysis.retrieval.advisor import compute_evaluation, propose_strategy, suggest_candidates
from core.analysis.retrieval.decision import compute_decision
from core.cli import main
from core.project.retrieval import editing as search_editing
from core.project.retrieval import strategy_editing
from core.reporting.retrieval import strategy_tables
from core.reporting.retrieval.labels import build_term_labels, find_uncertain_retrievals, format_category_label
from core.reporting.retrieval.line_notes import describe_line_notes
from core.retrieval.records import Heading, Record
from core.retrieval.strategy.diagnosis import evaluate_terms, find_excluding_lines
from core.retrieval.strategy.lines import parse_strategy
from core.retrieval.strategy.schema import Strategy
from core.retrieval.text.expression import Subject, Words, iter_words
from core.retrieval.text.index import SearchIndex
from core.retrieval.text.stop_words import is_generic_word
from tests import simulated
from tests.paths import REGRESSION_DIRECTORY

TITLES = [
    "Reminders for nurses",
    "Alerts for doctors",
    "Prompts for nurses",
    "Reminders for pilots",
    "Reminders for nurses who keep rats",
    "Soil",
    "Reminders and alerts for doctors",
    "Nurses at night",
]
RELEVANCE_LABELS = [1, 1, 1, 1, 1, 0, 0, 0]
OVID_STRATEGY = """# Nudges
1     remind$.ti,ab. (1234)
2     (alert$ or reminders or
      beeper$).ti,ab. (56)
3     or/1-2 (1290)
4     (nurs* or doctor?).mp. [mp=title, abstract, heading word] (99)
5     3 and 4 (12)
6     rats.ti.\t7
7     5 not 6"""


def evaluate_strategy_text(text, titles=TITLES, relevant_mask=RELEVANCE_LABELS, **settings):
    retrieval = simulated.make_judged_retrieval(tuple(map(Record, titles)), relevant_mask, len(titles), **settings)
    return compute_evaluation(strategy_editing.set_text(retrieval, text))


def test_evaluation_reports_hits_per_line_and_overall_rates():
    evaluation = evaluate_strategy_text(OVID_STRATEGY)
    counts = [
        (line_result.line.number, line_result.hit_count, line_result.relevant_hit_count)
        for line_result in evaluation.lines
    ]
    assert counts == [(1, 4, 3), (2, 5, 4), (3, 5, 4), (4, 6, 4), (5, 4, 3), (6, 1, 1), (7, 3, 2)]
    assert (evaluation.rates.recall.mean, evaluation.rates.precision.mean) == (2 / 5, 2 / 3)
    assert (evaluation.missed_indices.tolist(), find_excluding_lines(evaluation)) == ([2, 3, 4], [[3], [4], [6]])
    redundant_terms = {
        (term_result.term.text, term_result.hit_count)
        for term_result in evaluate_terms(evaluation)
        if not term_result.unique_count
    }
    assert redundant_terms == {("remind*", 4), ("reminders", 4), ("beeper*", 0)}


@pytest.mark.parametrize(
    "text",
    [
        "#1 remind*[tiab] OR alert*[tiab]\n#2 nurs*[tiab] OR doctor*[tiab]\n#3 (#1 AND #2) NOT rats[ti]",
        "#3 #1 AND #2 NOT rats[ti]\n#2 nurs*[tw] OR doctor*[tw]\n#1 remind*[ti] OR alert*[ti]",
        "#1 Search remind*[ti] OR alert*[ti] 12\n#2 Search: #1 NOT rats[ti] NOT pilots[ti] Sort by: Most Recent",
        "Database: Ovid\n-----\n1 (remind* or alert*).ti. 1,200\n2 (rats or pilots).ti. 34\n3 1 not 2 56\n*****",
        "remind* or alert*\nnurs* or doctor*\n\n1 and 2\n3 not rats",
        "１．remind*　ＯＲ　alert*\n２．nurs* OR doctor*\n３．1　2 NOT rats",
        "(remind* OR alert*)\nAND (nurs* OR doctor*)\nNOT rats",
        "TS=(remind* OR alert*) AND TS=(nurs* OR doctor$) NOT TI=rats",
        "Cue:\n1) remind*\n2) alert*\n3) or/1,2\n4) 3 and (nurs* or doctor*)\n5) remove duplicates from 4\n5 not rats",
    ],
)
def test_equivalent_strategy_notations_match_the_same_records(text):
    assert np.flatnonzero(evaluate_strategy_text(text).retrieved_mask).tolist() == [0, 1, 6]


def test_invalid_line_is_reported_and_blocks_only_dependent_lines():
    evaluation = evaluate_strategy_text(
        "1 remind$.ti.\n2 smith.au.\n3 1 or 2\n4 limit 1 to ?\n5 1 and 9\n5 soil\n6 3 or 1"
    )
    assert [line_result.hit_count for line_result in evaluation.lines] == [4, *[None] * 6]
    assert [line_result.line.number for line_result in evaluation.lines if line_result.error] == [2, 4, 5, 5]
    assert evaluation.retrieved_mask is None and evaluation.rates is None
    assert next(strategy_tables.iter_notices(evaluation)).text.startswith("Line 2: The field “au”")


@pytest.mark.parametrize("line", ["1 adj3 2", "2.ti.", "(1 or 2).ti."])
def test_a_line_number_is_never_silently_searched_as_a_word(line):
    assert "other lines" in evaluate_strategy_text(f"1. alerts.ti.\n2. nurses.ti.\n3. {line}").lines[2].error


def test_search_terms_are_not_stripped_as_search_history_metadata():
    texts = ["Search strateg*[tiab]", "1 or 2", "cov* 2", "or/ 1"]
    lines = parse_strategy(
        Strategy("\n".join(f"{index}. {text}" for index, text in enumerate([*texts, "Hand/ 12"], 1)))
    ).lines
    assert [line.source.text for line in lines] == [*texts, "Hand/"]


def test_exponentially_expanding_line_references_are_rejected():
    rows = ["a", "b"] + [f"({index - 1} or x) and ({index - 1} or {index - 2})" for index in range(3, 60)]
    assert any("too large" in line.error for line in parse_strategy(Strategy("\n".join(rows))).lines)


def test_exploded_heading_notes_that_narrower_headings_are_unknown():
    records = (Record("a", headings=(Heading("Hand"),)), Record("b", headings=(Heading("Fingers"),)))
    retrieval = strategy_editing.set_text(
        simulated.make_judged_retrieval(records, [1, 0], 2), "exp Hand/\nHand/\n1 or 2"
    )
    lines = compute_evaluation(retrieval).lines
    assert [bool(describe_line_notes(line_result)) for line_result in lines] == [
        True,
        False,
        False,
    ] and "Narrower" in describe_line_notes(lines[0])[0]


def test_blocks_become_classifiers_unless_user_terms_exist():
    retrieval = evaluate_strategy_text(OVID_STRATEGY).retrieval
    decision = compute_decision(retrieval)
    assert list(decision.analysis.term_results.values()) == [5, 6, 1]
    assert format_category_label(build_term_labels(decision), 0b110) == "Nudges + nurs*…"
    assert strategy_editing.set_text(
        strategy_editing.set_text(retrieval, "soil AND ("), "soil AND night"
    ).classifiers == ("soil", "night")
    assert evaluate_strategy_text(OVID_STRATEGY, terms=("soil",)).retrieval.classifiers == ("soil",)


def test_block_with_negative_net_benefit_is_marked_drop():
    titles = ["cue nurse"] * 30 + ["cue pilot"] * 30 + ["soil nurse"] * 100
    evaluation = evaluate_strategy_text("cue AND nurse", titles, [1, 1, 0] * 20 + [0] * 100, cost=0.2)
    assert [
        [str(row[0]), row[3].value, row[4].value, row[1]] for row in strategy_tables.build_blocks_table(evaluation).rows
    ] == [
        ["cue", 100, 0, "Keep"],
        ["nurse", 30, 20, "Drop"],
    ]


def test_uncertain_retrieval_is_flagged():
    retrieval = simulated.make_table_retrieval([[30, 0], [5, 20]], estimator="dirichlet", cost=0.03)
    decision = compute_decision(retrieval)
    assert decision.exceedance_probability[0] == pytest.approx(1.03**-31) and find_uncertain_retrievals(
        decision
    ).tolist() == [True, False]


@pytest.mark.parametrize(
    ("text", "term", "expected"),
    [
        (OVID_STRATEGY, Words("prompt*", ("title", "abstract")), "beeper$ or prompt*).ti,ab. (56)"),
        ("1 cue.mp.\n2 1 and b.ti.", Subject("Cues"), "1 cue.mp. or Cues/\n"),
        ("(a[ti] OR b[ti]) AND (c[ti] OR d[ti])", Words("prompt*", ("title",)), "(a[ti] OR b[ti] OR prompt*[ti]) AND"),
        ("a AND c", Words("hand hygiene"), '(a OR "hand hygiene") AND c'),
    ],
)
def test_accepted_term_is_added_to_block_in_source_syntax(text, term, expected):
    assert expected in strategy_editing.add_term_to_block(Strategy(text), 0, term, SearchIndex(()))


def test_terms_fitted_to_missed_records_do_not_inflate_recall():
    old_evaluation = evaluate_strategy_text(OVID_STRATEGY)
    overfitted_retrieval = strategy_editing.set_text(
        old_evaluation.retrieval, OVID_STRATEGY.replace("beeper$", "prompts"), old_evaluation.records_to_hold_out
    )
    new_evaluation = compute_evaluation(overfitted_retrieval)
    assert (
        new_evaluation.missed_indices.tolist(),
        new_evaluation.overfitted_count,
        new_evaluation.rates.recall.mean,
    ) == ([3, 4], 1, 2 / 5)
    assert compute_decision(overfitted_retrieval).analysis.estimates.data.cells[0b110].tolist() == [
        1,
        2,
    ]
    assert (
        compute_evaluation(strategy_editing.set_text(overfitted_retrieval, "prompts OR pilots")).rates.recall.mean
        == 2 / 5
    )


@pytest.fixture(scope="module")
def simulated_retrieval():
    records, relevant_mask = simulated.simulate_records(1_500)
    return (
        simulated.make_judged_retrieval(records, relevant_mask, 300, cost=0.2),
        relevant_mask,
    )


def test_candidates_report_gain_and_exclude_rejected_terms(simulated_retrieval):
    retrieval, relevant_mask = simulated_retrieval
    evaluation = compute_evaluation(strategy_editing.set_text(retrieval, "nudge OR reminder"))
    best_candidate = suggest_candidates(evaluation)[0]
    token_lists = [f"{record.title} {record.abstract}".split() for record in retrieval.collection.records]
    gained_mask = np.array(
        [best_candidate.label in tokens and not {"nudge", "reminder"} & set(tokens) for tokens in token_lists]
    )
    assert best_candidate.label in simulated.TOPIC_WORDS
    assert (best_candidate.added_count, best_candidate.known_relevant_count) == (
        gained_mask.sum(),
        (gained_mask & relevant_mask & (retrieval.collection.grades >= 0)).sum(),
    )
    remaining_candidates = suggest_candidates(
        compute_evaluation(strategy_editing.reject_candidate(evaluation.retrieval, best_candidate.label))
    )
    assert remaining_candidates and best_candidate.label not in [candidate.label for candidate in remaining_candidates]


def test_suggested_strategy_has_named_blocks_and_interval_covers_true_recall(simulated_retrieval):
    retrieval, relevant_mask = simulated_retrieval
    evaluation = compute_evaluation(
        strategy_editing.set_strategy(retrieval, propose_strategy(retrieval.collection, 0.2))
    )
    terms = {leaf.text for leaf in iter_words(evaluation.parsed_strategy.final_expression)}
    assert 2 <= len(evaluation.blocks) <= 4 and all(block_result.block.is_named for block_result in evaluation.blocks)
    assert (
        len(terms) <= 40
        and evaluation.retrieved_mask[relevant_mask].mean() > 0.75
        and evaluation.retrieved_mask[~relevant_mask].mean() < 0.2
    )
    assert (
        evaluation.rates.recall.lower
        <= evaluation.retrieved_mask[relevant_mask].mean()
        <= evaluation.rates.recall.upper
    )


def test_strategy_suggested_from_random_labels_has_no_optimistic_bias():
    records, labels = simulated.simulate_records(600)[0], np.random.default_rng(3).random(600) < 0.3
    retrieval = simulated.make_judged_retrieval(records, labels, 500)
    evaluation = compute_evaluation(
        strategy_editing.set_strategy(retrieval, propose_strategy(retrieval.collection, 0.4))
    )
    assert evaluation.rates.precision.lower < 0.3


def test_seed_records_alone_give_suggestions_but_no_rates(simulated_retrieval):
    retrieval, relevant_mask = simulated_retrieval
    retrieval = search_editing.clear_judgements(retrieval)
    for record in np.flatnonzero(relevant_mask)[:25].tolist():
        retrieval = search_editing.judge_record(retrieval, record, 1, "seed")
    evaluation = compute_evaluation(
        strategy_editing.set_strategy(retrieval, propose_strategy(retrieval.collection, 0.1))
    )
    assert (
        evaluation.rates is None
        and evaluation.retrieved_mask[relevant_mask].mean() > 2 * evaluation.retrieved_mask.mean()
    )


def test_generic_and_publisher_words_are_stop_words():
    assert all(map(is_generic_word, ["ieee", "total", "obtained", "evaluation", "studies", "significantly", "本研究"]))
    assert not any(map(is_generic_word, ["rats", "review", "randomized", "reminder", "stress", "図書館"]))


def run_decide(capsys, *arguments):
    assert main(["decide", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("name", "terms", "hit_counts"),
    [
        ("accents.csv", ["sjogren", '"tnf alpha"'], [2, 2]),
        (
            "hand.ris",
            ["remind$", "randomi?ed", "hand adj3 hygiene", "hygiene.ti,ab.", "exp Reminder Systems/"],
            [1, 2, 2, 2, 1],
        ),
    ],
)
def test_terms_in_engine_syntax_give_expected_hit_counts(capsys, name, terms, hit_counts):
    assert run_decide(capsys, REGRESSION_DIRECTORY / name, *(f"--term={term}" for term in terms))["hits"] == hit_counts


def test_the_pubmed_query_searches_the_headings_that_were_counted(capsys):
    output = run_decide(
        capsys,
        REGRESSION_DIRECTORY / "mesh.nbib",
        REGRESSION_DIRECTORY / "mesh-labels.csv",
        '--term="myocardial infarction"',
        "--syntax=pubmed",
    )
    assert (output["query"], output["hits"]) == ('"myocardial infarction"[tw]', [10])


def test_batch_evaluates_and_saves_strategy_file(tmp_path, capsys):
    records_path = simulated.write_records(tmp_path / "records.csv", evaluate_strategy_text("").retrieval)
    (path := tmp_path / "search.txt").write_bytes(OVID_STRATEGY.replace("\n", "\r\n").encode("utf-16"))
    output_options = ["--save", tmp_path / "p.kakushin", "--report", tmp_path / "r.html"]
    strategy = run_decide(capsys, records_path, "--strategy", path, "--syntax", "wos", *output_options)["strategy"]
    assert [(line["number"], line["hits"], line["relevant_hits"]) for line in strategy["lines"]][-1] == (7, 3, 2)
    assert (strategy["missed"], strategy["recall"]["mean"]) == ([3, 4, 5], 0.4) and 'NOT TI=("rats")' in strategy[
        "query"
    ]
    assert run_decide(capsys, tmp_path / "p.kakushin")["strategy"] == strategy
    assert "including 2 of the 5 known" in (tmp_path / "r.html").read_text("utf-8")
    path.write_text("1 a.au.\n2 b\n3 (c")
    assert main(["decide", str(records_path), "--strategy", str(path)]) != 0
    message = capsys.readouterr().err
    assert all(fragment in message for fragment in ("search.txt", "Line 1:", "Line 3:")) and "Line 2" not in message
