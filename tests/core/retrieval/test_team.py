"""Decisions, conflicts, agreement and the blinded copy."""

from copy import replace

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, f1_score

from core.analysis.retrieval.ranker import rank_records
from core.io.project import project_file
from core.project.retrieval import editing
from core.project.retrieval.reviewer_copy import create_reviewer_copy, select_reviewer_subset
from core.project.retrieval.team_editing import judge_full_text, remove_colleague, resolve_conflict
from core.retrieval.agreement import compute_agreements, estimate_kappa
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.record_matching import match_records
from core.retrieval.records import Record
from core.retrieval.screening.status import compute_status
from core.retrieval.team import EXCLUDED, INCLUDED, NOT_RETRIEVED
from tests.simulated_reviews import copy_review, create_review, judge_records, merge_review, wrap_project


def screen_twice(first_grades, second_grades):
    review = create_review(len(first_grades))
    if max(*first_grades, *second_grades) > 1:
        review = editing.add_grade(review, "Maybe")
    copy = judge_records(copy_review(review), dict(enumerate(second_grades)))
    return merge_review(judge_records(review, dict(enumerate(first_grades))), copy)


def test_the_decision_is_the_resolution_or_else_the_highest_grade():
    review = screen_twice([0, 1, 0, 1, -1, -1], [0, 1, 1, 0, 0, -1])
    assert review.collection.grades.tolist() == [0, 1, 1, 1, 0, -1]
    decisions = resolve_conflict(review, "screening", 3, 0, "Adults").collection.get_decisions("screening")
    assert decisions.grades.tolist() == [0, 1, 1, 0, 0, -1] and decisions.get_judgement(3).reason == "Adults"
    assert np.flatnonzero(decisions.is_conflict).tolist() == [2]
    assert [reviewer.grades[3] for reviewer in decisions.reviewers] == [1, 0]
    assert remove_colleague(review, "Bob").collection.grades.tolist() == [0, 1, 0, 1, -1, -1]


def test_full_texts_conflict_on_outcomes_and_reasons_but_not_on_retrieval():
    review = judge_records(create_review(6), {0: 0, 1: 1, 2: 1, 3: 1, 4: 1, 5: 1})
    copy = copy_review(review, stage="full-text")
    assert copy.collection.sought_mask.tolist() == [True] * 5
    own_outcomes = [(INCLUDED,), (EXCLUDED, "Adults"), (EXCLUDED, "Adults"), (NOT_RETRIEVED,), (NOT_RETRIEVED,)]
    other_outcomes = [(EXCLUDED, "Adults"), (EXCLUDED, "Design"), (EXCLUDED, "adults"), (EXCLUDED,), (NOT_RETRIEVED,)]
    for index, (own_outcome, other_outcome) in enumerate(zip(own_outcomes, other_outcomes, strict=True)):
        review, copy = judge_full_text(review, index + 1, *own_outcome), judge_full_text(copy, index, *other_outcome)
    decisions = merge_review(review, copy).collection.get_decisions("full-text")
    assert decisions.grades.tolist() == [UNJUDGED, INCLUDED, EXCLUDED, EXCLUDED, EXCLUDED, NOT_RETRIEVED]
    assert np.flatnonzero(decisions.is_conflict).tolist() == [1, 2]
    assert compute_agreements(decisions)[0].record_count == 3


@pytest.mark.parametrize("grade_count", [2, 3])
def test_agreement_equals_scikit_learn(grade_count):
    rng = np.random.default_rng(1)
    first_grades = rng.integers(grade_count, size=80)
    second_grades = np.where(rng.random(80) < 0.7, first_grades, rng.integers(grade_count, size=80))
    (agreement,) = compute_agreements(
        screen_twice(first_grades.tolist(), second_grades.tolist()).collection.get_decisions("screening")
    )
    assert agreement.kappa.estimate == pytest.approx(cohen_kappa_score(first_grades, second_grades))
    assert agreement.positive_agreement == pytest.approx(f1_score(first_grades > 0, second_grades > 0))


def test_the_interval_approaches_the_large_sample_one():
    """With equal marginals of ½, κ = 2pₒ − 1 and its standard error is 2√(pₒ(1 − pₒ)/n)."""
    kappa, margin = estimate_kappa(((4000, 1000), (1000, 4000))), 1.96 * 2 * np.sqrt(0.8 * 0.2 / 10_000)
    assert [kappa.lower, kappa.upper] == pytest.approx([0.6 - margin, 0.6 + margin], abs=5e-4)
    assert estimate_kappa(((20, 0), (0, 3))).lower < 0.9


def test_kappa_is_undefined_if_both_exclude_everything():
    (agreement,) = compute_agreements(screen_twice([0, 0], [0, 0]).collection.get_decisions("screening"))
    assert (agreement.kappa, agreement.positive_agreement) == (None, None)


def test_a_copy_holds_nothing_that_reveals_a_judgement(tmp_path):
    review = editing.annotate_record(judge_records(create_review(4), {0: 1, 1: 0}), 0, note="secret note")
    records = tuple(replace(record, other=(("secret", "1"),)) for record in review.collection.records)
    review = editing.add_classifier(editing.update_collection(review, records=records), "secret")
    review = resolve_conflict(judge_full_text(review, 0, EXCLUDED, "secret reason"), "screening", 1, 0, "secret")
    copy = copy_review(review)
    project_file.save_project(tmp_path / "copy.kakushin", wrap_project(copy))
    assert b"secret" not in (tmp_path / "copy.kakushin").read_bytes()
    assert (copy.collection.grades == UNJUDGED).all() and rank_records(copy) is None


def test_a_colleague_neither_trains_the_ranking_nor_shortens_the_queue():
    review = screen_twice([-1] * 5, [1, 0, 1, 0, 0])
    assert rank_records(review) is None and compute_status(review).read_count == 0


def test_the_recall_test_takes_the_decisions_as_labels():
    assert compute_status(screen_twice([0, 0, 1, -1], [1, 0, 1, 1])).is_relevant.tolist() == [True, False, True]


def test_a_share_returns_to_the_right_one_of_identical_records():
    review = editing.update_collection(create_review(50), records=(Record("Editorial"),) * 50)
    mask = select_reviewer_subset(review.collection, np.ones(50, bool), 0.14)
    copy = judge_records(create_reviewer_copy(review, "Bob", "screening", mask), dict.fromkeys(range(7), 1))
    assert mask.sum() == 7 and (merge_review(review, copy).collection.grades == 1).tolist() == mask.tolist()


def test_a_grade_added_on_either_side_keeps_the_meaning_of_the_others():
    review = judge_records(create_review(3), {0: 1})
    three_grade_retrieval = judge_records(editing.add_grade(copy_review(review), "Maybe"), {0: 2, 1: 1})
    two_grade_retrieval = judge_records(copy_review(review, "Cy"), {0: 1, 2: 1})
    first, second = (
        merge_review(merge_review(review, own_retrieval), colleague_retrieval)
        for own_retrieval, colleague_retrieval in [
            (three_grade_retrieval, two_grade_retrieval),
            (two_grade_retrieval, three_grade_retrieval),
        ]
    )
    assert first == second and first.collection.grades.tolist() == [2, 1, 2]
    assert not first.collection.get_decisions("screening").is_conflict.any()


def test_matching_survives_garbling_but_pairs_no_different_works():
    local_records = [
        Record("Ménière's disease in the older adult"),
        Record("Hearing loss in older men"),
        Record("Chapter one", doi="10.1/book"),
        Record("Chapter two", doi="10.1/book"),
        Record("Annual report of the society", year="2019"),
        Record("図書館におけるレファレンス"),
        Record("A long title: and its subtitle", doi="10.1/a"),
        Record("Über Hörverlust"),
    ]
    colleague_records = [
        Record("Uber Horverlust."),
        Record("A long title", doi="10.1/A"),
        Record("図書館におけるﾚﾌｧﾚﾝｽ"),
        Record("Annual report of the society", year="2020"),
        Record("Chapter three", doi="10.1/book"),
        Record("Hearing loss in older women"),
        Record("MÃ©niÃ¨re's disease in the older adult"),
    ]
    assert match_records(colleague_records, local_records) == {0: 7, 1: 6, 2: 5, 6: 0}
