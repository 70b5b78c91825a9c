from copy import replace

import numpy as np
import pytest

from core.analysis.retrieval.decision import compute_decision, suggest_additional_terms
from core.common.messages import InputError
from core.project.retrieval import editing
from core.reporting.retrieval.notices import iter_notices
from core.retrieval.records import Record
from core.retrieval.screening import queue
from core.retrieval.screening.sampling import compute_sample_order
from core.retrieval.text.highlights import find_term_spans
from core.retrieval.text.index import SearchIndex
from core.retrieval.text.parser import parse_term
from tests import simulated

RECORDS = (
    Record("The Reading-Room of a LIBRARY", "Queues form.", other=(("Trial", "yes"),)),
    Record("Librarians reading", "Room to grow", keywords=("ＡＩ", "open access")),
    Record("大学図書館の閲覧サービス", "ｵﾍﾟﾚｰｼｮﾝｽﾞ・リサーチとOR手法", other=(("Trial", "×"),)),
    Record("Maintain the chair", "図面と書類"),
)


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("library", [0]),
        ("librar*", [0, 1]),
        ('"reading room"', [0]),
        ("“Reading roo*”", [0]),
        ("ai", [1]),
        ("図書館", [2]),
        ("オペレーションズ", [2]),
        ('"or"', [2]),
        ("librar* NOT queue*", [1]),
        ("chair OR librar* AND access", [1, 3]),
        ("（chair ＯＲ librar*） and the", [0, 3]),
        ("NOT the", [1, 2]),
        ("[trial]", [0]),
        ("absent", []),
    ],
)
def test_term_matches_expected_records(term, expected):
    assert np.flatnonzero(SearchIndex(RECORDS).match_expression(parse_term(term))).tolist() == expected


@pytest.mark.parametrize(
    ("term", "expected_text"),
    [
        ("a AND", "a AND▶"),
        ("(a OR b", "▶(a"),
        ("a) OR b", "a▶)"),
        ('a OR "b', '▶"b'),
        ("a OR b ~2", "▶~2"),
        ("(" * 99 + "a", "nest"),
    ],
)
def test_syntax_error_marks_position(term, expected_text):
    with pytest.raises(InputError) as exception_info:
        parse_term(term)
    assert expected_text in str(exception_info.value)


def test_highlights_are_spans_of_the_original_text():
    text = "Straße: Librarians, ｵﾍﾟﾚｰｼｮﾝｽﾞ."
    spans = find_term_spans(text, [parse_term("librar* OR オペレーションズ OR ra")])
    assert [text[start:end] for start, end in spans] == ["Librarians", "ｵﾍﾟﾚｰｼｮﾝｽﾞ"]


def test_table_cells_count_judged_records_and_sizes_count_all_records():
    retrieval = simulated.make_judged_retrieval(RECORDS, [0] * 4, 0, terms=("librar*", "the"))
    category_data = compute_decision(
        editing.update_collection(retrieval, log=simulated.make_judgement_log("1000"))
    ).analysis.estimates.data
    assert category_data.sizes.tolist() == [1, 1, 1, 1]
    assert category_data.cells.tolist() == [[1, 0], [1, 0], [1, 0], [0, 1]]


def test_positive_only_labels_give_no_sample_notice():
    retrieval = editing.update_collection(
        simulated.make_judged_retrieval(RECORDS, [0] * 4, 0), log=simulated.make_judgement_log("1-1-")
    )
    assert "no-sample" in [notice.key for notice in iter_notices(compute_decision(retrieval))]


def test_sample_order_is_seeded_and_limited_to_sample_size():
    def judge_sample(seed):
        retrieval = simulated.make_judged_retrieval(*simulated.simulate_records(50), 0)
        retrieval, order = editing.update_collection(retrieval, seed=seed, sample_size=10), []
        while len(
            pending_records := queue.get_pending_records(
                retrieval.collection, compute_sample_order(retrieval.collection)[: retrieval.collection.sample_size]
            )
        ):
            record = int(pending_records[0])
            order.append(record)
            retrieval = editing.judge_record(retrieval, record, 0, "random")
        return order

    assert judge_sample(1) == np.argsort(np.random.RandomState(1).random_sample(50))[:10].tolist() != judge_sample(2)


def decide_with_suggestions(records, relevant_mask, term_count=6, **settings):
    retrieval = simulated.make_judged_retrieval(records, relevant_mask, 300, **settings)
    return compute_decision(editing.apply_suggestions(retrieval, *suggest_additional_terms(retrieval, term_count)))


def test_suggestions_recover_topic_words_and_interval_covers_true_recall():
    records, relevant_mask = simulated.simulate_records(2_000)
    decision = decide_with_suggestions(records, relevant_mask, cost=0.2, terms=("nudge",))
    assert decision.retrieval.classifiers[0] == "nudge"
    assert sum(word in " ".join(decision.retrieval.classifiers) for word in simulated.TOPIC_WORDS) >= 5
    recall = relevant_mask[decision.retrieved_records].sum() / relevant_mask.sum()
    assert decision.performance.recall.lower <= recall <= decision.performance.recall.upper


def test_suggestions_for_random_labels_have_no_optimistic_bias():
    records, _ = simulated.simulate_records(1_000)
    decision = decide_with_suggestions(records, np.random.default_rng(5).random(1_000) < 0.3, 12, cost=0.4)
    assert decision.analysis.validation
    assert decision.performance.precision.lower < 0.33


def test_a_fully_judged_collection_still_has_intervals():
    retrieval = simulated.make_judged_retrieval(
        *simulated.simulate_records(400), 400, terms=("nudge OR prompt",), cost=0.2
    )
    recall = compute_decision(retrieval).performance.recall
    assert recall.upper - recall.lower > 0.1


def test_terms_no_better_than_reading_all_records_give_notice():
    retrieval = simulated.make_judged_retrieval(*simulated.simulate_records(400), 400, terms=("absent",), cost=0.01)
    assert "reading everything" in [notice.text for notice in iter_notices(compute_decision(retrieval))][-1]


def test_japanese_words_are_suggested():
    rng = np.random.default_rng(0)
    relevant_mask = rng.random(400) < 0.2
    topics = ["経済政策", "河川工学", "ロボット", "気象観測"]
    records = tuple(
        Record(f"{'図書館' if is_relevant else rng.choice(topics)}の{rng.choice(topics)}について")
        for is_relevant in relevant_mask
    )
    assert "図書館" in decide_with_suggestions(records, relevant_mask, 2).retrieval.classifiers[0]


def test_suggestions_require_relevant_and_irrelevant_judgements():
    retrieval = replace(simulated.make_judged_retrieval(*simulated.simulate_records(50), 0), cost=0.1)
    with pytest.raises(InputError, match="at least 2 relevant"):
        suggest_additional_terms(retrieval, 3)
