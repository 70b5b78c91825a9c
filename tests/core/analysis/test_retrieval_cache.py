"""Cached retrieval results equal those that an empty cache gives."""

from copy import replace

import numpy as np
import pytest

from core.analysis.retrieval.advisor import compute_evaluation, propose_strategy
from core.analysis.retrieval.decision import compute_decision, get_full_text_model, get_index
from core.analysis.retrieval.label_check import NonRandomReason
from core.analysis.retrieval.ranker import rank_records
from core.analysis.retrieval.record_filter import RecordListQuery, select_positions
from core.common.cache import use_empty_cache
from core.common.progress import ignore_progress
from core.project.retrieval import editing, strategy_editing
from core.retrieval.judgement_log import Judgement
from tests import simulated

RECORDS, RELEVANT_MASK = simulated.simulate_records(300)


def import_labels(record_indices):
    retrieval = simulated.make_judged_retrieval(RECORDS, RELEVANT_MASK, 0, terms=("nudge", "reminder"), cost=0.2)
    judgements = (Judgement(int(index), int(RELEVANT_MASK[index]), "imported") for index in record_indices)
    return editing.import_judgements(editing.update_collection(retrieval, label_sets=()), judgements, "")


def test_strategy_model_is_refitted_after_labels_are_declared_random():
    retrieval = import_labels(np.r_[np.flatnonzero(RELEVANT_MASK)[:12], np.flatnonzero(~RELEVANT_MASK)[:28]])
    # Without a sample, unjudged records pad the training set as negatives.
    assert len(get_full_text_model(retrieval.collection).is_relevant) > 40
    propose_strategy(retrieval.collection, 0.2)
    collection = editing.set_selection_method(retrieval, 0, "random").collection
    assert len(get_full_text_model(collection).is_relevant) == 40
    with use_empty_cache():
        expected = propose_strategy(collection, 0.2)
    assert propose_strategy(collection, 0.2) == expected


def test_label_check_is_repeated_after_regrading():
    record_indices = np.flatnonzero(RELEVANT_MASK)[:10].tolist()
    retrieval = import_labels(record_indices)
    assert compute_decision(retrieval).analysis.non_random_reasons == {0: NonRandomReason.MOSTLY_RELEVANT}
    for index in record_indices[:7]:
        retrieval = editing.judge_record(retrieval, index, 0, "picked")
    assert compute_decision(retrieval).analysis.non_random_reasons[0] is not NonRandomReason.MOSTLY_RELEVANT


def test_cost_and_judgements_reuse_unaffected_results():
    retrieval = import_labels(range(100))
    assert compute_decision(retrieval).analysis is compute_decision(replace(retrieval, cost=0.7)).analysis
    judged_retrieval = editing.judge_record(retrieval, 200, 1, "ranked")
    assert get_index(judged_retrieval.collection) is get_index(retrieval.collection)
    assert rank_records(judged_retrieval).features is rank_records(retrieval).features


def summarise_results(retrieval):
    decision, evaluation = compute_decision(retrieval), compute_evaluation(retrieval)
    return {
        "ratio": decision.analysis.estimates.ratio,
        "performance": repr(decision.performance),
        "hits": decision.analysis.term_results,
        "reasons": decision.analysis.non_random_reasons,
        "retrieved": evaluation.retrieved_mask,
        "probabilities": get_full_text_model(retrieval.collection).predict_probabilities(),
        "order": rank_records(retrieval).order,
        "positions": select_positions(retrieval, RecordListQuery("nudge", "retrieved"), ignore_progress),
    }


EDITS = [
    lambda retrieval, rng: editing.judge_record(retrieval, int(rng.integers(150)), int(rng.integers(2)), "picked"),
    lambda retrieval, rng: editing.annotate_record(retrieval, int(rng.integers(300)), note="nudge"),
    lambda retrieval, rng: editing.set_selection_method(retrieval, 0, str(rng.choice(["random", "picked"]))),
    lambda retrieval, rng: editing.rename_classifier(retrieval, 0, str(rng.choice(["default", "prompt"]))),
    lambda retrieval, rng: editing.update_grade(retrieval, 1, "Relevant", rng.uniform(0.5, 2)),
    lambda retrieval, rng: editing.update_collection(retrieval, seed=int(rng.integers(2, 99))),
    lambda retrieval, rng: editing.update_collection(
        retrieval, records=retrieval.collection.records + tuple(RECORDS[:5])
    ),
    lambda retrieval, rng: strategy_editing.set_text(retrieval, str(rng.choice(["nudge", "remind* OR prompt"]))),
    lambda retrieval, rng: replace(retrieval, cost=rng.uniform(0.05, 1)),
    lambda retrieval, rng: replace(retrieval, estimator="dirichlet"),
    lambda retrieval, rng: replace(retrieval, alpha=rng.uniform(0.5, 2)),
]


@pytest.mark.parametrize("seed", range(2))
def test_warm_cache_equals_empty_cache_after_random_edits(seed):
    rng, retrieval = np.random.default_rng(seed), import_labels(range(100))
    summarise_results(retrieval)
    for edit_index in rng.permutation(len(EDITS)):
        retrieval = EDITS[edit_index](retrieval, rng)
        with use_empty_cache():
            expected = summarise_results(retrieval)
        np.testing.assert_equal(summarise_results(retrieval), expected)
