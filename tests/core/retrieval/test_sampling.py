"""The random sample, and performance estimates that judgements outside the sample cannot bias."""

import sys
from copy import replace

import numpy as np
import pytest
from scipy.stats import beta

from core.analysis.retrieval import label_check
from core.analysis.retrieval.decision import compute_decision, suggest_additional_terms
from core.project.retrieval import editing
from core.reporting.retrieval import tables
from core.reporting.retrieval.label_check import describe_label_check
from core.reporting.retrieval.methods import describe_retrieval_methods
from core.reporting.retrieval.notices import iter_notices
from core.retrieval.judgement_log import Judgement, JudgementLog
from core.retrieval.screening.rates import estimate_sample_rates
from core.retrieval.screening.sampling import generate_random_order, get_random_sample
from tests import simulated
from tests.paths import REGRESSION_DIRECTORY

RECORDS, RELEVANT_MASK = simulated.simulate_records(1_000)
UNJUDGED_RETRIEVAL = simulated.make_judged_retrieval(
    RECORDS, RELEVANT_MASK, 0, terms=("nudge", "reminder", "default", "prompt"), cost=0.2
)
UNJUDGED_RETRIEVAL = editing.update_collection(UNJUDGED_RETRIEVAL, label_sets=())
BIASED_CSV_PATH = REGRESSION_DIRECTORY / "biased.csv"


def judge_records(retrieval, record_indices, origin="imported", **settings):
    judgements = (Judgement(int(record), int(RELEVANT_MASK[record]), origin) for record in record_indices)
    return editing.import_judgements(retrieval, judgements, "", **settings)


def get_sample_indices(retrieval):
    return set(np.flatnonzero(get_random_sample(retrieval.collection).grades >= 0).tolist())


def test_sample_is_judged_prefix_of_random_order_regardless_of_origin():
    order = generate_random_order(1, 1_000).tolist()
    retrieval = judge_records(
        judge_records(UNJUDGED_RETRIEVAL, order[:40:2], "ranked"), order[1:40:2] + order[41:90], "picked"
    )
    assert get_sample_indices(retrieval) == set(order[:40])
    assert get_sample_indices(editing.judge_record(retrieval, order[40], 0, "random")) == set(order[:90])
    assert get_sample_indices(editing.judge_record(retrieval, order[7], -1, "picked")) == set(order[:7])


def test_seed_records_do_not_affect_performance_but_are_exported():
    order = generate_random_order(1, 1_000)
    sampled_retrieval = judge_records(UNJUDGED_RETRIEVAL, order[:200], "random")
    seed_indices = [record for record in order[300:] if RELEVANT_MASK[record]]
    baseline_decision, seeded_decision = (
        compute_decision(variant)
        for variant in (sampled_retrieval, judge_records(sampled_retrieval, seed_indices, "seed"))
    )
    assert seeded_decision.performance == baseline_decision.performance
    assert set(seed_indices) - set(seeded_decision.retrieved_records) and set(seed_indices) <= set(
        seeded_decision.exported_records
    )


def test_seed_records_enter_imported_random_sample_at_the_base_rate():
    rng, proportions = np.random.default_rng(0), []
    for seed in range(60):
        seed_indices = rng.choice(np.flatnonzero(RELEVANT_MASK), 50, replace=False)
        retrieval = judge_records(
            UNJUDGED_RETRIEVAL,
            np.union1d(rng.choice(1_000, 200, replace=False), seed_indices),
            selection_method="random",
        )
        sample = get_random_sample(
            editing.update_collection(judge_records(retrieval, seed_indices, "seed"), seed=seed).collection
        )
        proportions.append(sample.relevant_count / sample.size)
    assert np.mean(proportions) == pytest.approx(RELEVANT_MASK.mean(), abs=0.008)


def test_added_records_require_sampling_and_existing_judgements_are_reused():
    initial_retrieval = editing.update_collection(UNJUDGED_RETRIEVAL, records=RECORDS[:500])
    retrieval = editing.update_collection(
        judge_records(initial_retrieval, range(0, 500, 5), selection_method="random"), records=RECORDS
    )
    assert not get_random_sample(retrieval.collection).is_usable
    retrieval = judge_records(
        retrieval, [record for record in generate_random_order(1, 1_000)[:300] if record >= 500], "random"
    )
    assert set(range(0, 500, 5)) <= get_sample_indices(retrieval) and len(
        get_sample_indices(retrieval)
    ) == pytest.approx(200, abs=30)


@pytest.mark.parametrize("estimator", ["pooled", "dirichlet", "proportions"])
def test_without_a_sample_there_are_counts_and_no_rates(estimator):
    decision = compute_decision(judge_records(replace(UNJUDGED_RETRIEVAL, estimator=estimator), range(100), "ranked"))
    assert np.isnan([decision.performance.recall.mean, decision.performance.precision.upper]).all()
    assert [row[1].value for row in tables.build_summary_table(decision).rows][:3] == [
        1_000,
        100,
        RELEVANT_MASK[:100].sum(),
    ]
    assert "no-sample" in [notice.key for notice in iter_notices(decision)]
    assert estimate_sample_rates(decision.analysis.sample, RELEVANT_MASK) is None
    assert "neither recall nor precision" in describe_retrieval_methods(decision)


def test_imported_labels_give_rates_only_after_confirmation_as_random():
    retrieval = judge_records(UNJUDGED_RETRIEVAL, range(200))
    selection_notice = next(
        notice for notice in iter_notices(compute_decision(retrieval)) if notice.key == "how-chosen"
    )
    assert not get_sample_indices(retrieval) - set(range(200)) and not get_random_sample(retrieval.collection).is_usable
    assert get_sample_indices(selection_notice.fix.transform(retrieval)) == set(range(200))


@pytest.mark.parametrize(
    ("record_indices", "settings", "expected_text"),
    [
        (range(200), {"tool": "ASReview"}, "ASReview"),
        (np.flatnonzero(RELEVANT_MASK)[:30], {}, "Nearly all"),
        ([index for index, record in enumerate(RECORDS) if "nudge" in record.title], {}, "text differs"),
        (np.union1d(range(150), np.flatnonzero(RELEVANT_MASK)[-70:]), {}, "text differs"),
    ],
)
def test_non_random_labels_are_rejected_as_sample(record_indices, settings, expected_text):
    retrieval, checks = label_check.resolve_label_selection(
        judge_records(UNJUDGED_RETRIEVAL, record_indices, **settings), "unknown"
    )
    assert expected_text in describe_label_check(*checks[0]) and not get_random_sample(retrieval.collection).is_usable


def test_batch_omits_recall_for_biased_labels_unless_declared_random(batch):
    output = batch("decide", BIASED_CSV_PATH, "--term", "reminder")
    assert (output["recall"], output["precision"], output["judged"], output["hits"]) == (None, None, 60, [30])
    assert output["sample"] < 5 and any("not a random sample" in note for note in output["notes"])
    assert batch("decide", BIASED_CSV_PATH, "--term", "reminder", "--labels", "random")["sample"] == 60


def test_unconfirmed_labels_widen_intervals_for_unmarked_seeds():
    retrieval = judge_records(UNJUDGED_RETRIEVAL, np.union1d(range(200), np.flatnonzero(RELEVANT_MASK)[-8:]))
    unconfirmed_decision, confirmed_decision = (
        compute_decision(label_check.resolve_label_selection(retrieval, selection_method)[0])
        for selection_method in ("unknown", "random")
    )
    unconfirmed_rates, confirmed_rates = unconfirmed_decision.performance, confirmed_decision.performance
    assert (
        unconfirmed_rates.precision.lower < confirmed_rates.precision.lower
        and unconfirmed_rates.precision.mean == confirmed_rates.precision.mean
    )
    assert (
        unconfirmed_rates.recall.lower
        < confirmed_rates.recall.lower
        < confirmed_rates.recall.upper
        < unconfirmed_rates.recall.upper
    )
    match_mask = np.array(["nudge" in record.title for record in RECORDS])
    unconfirmed_rates, confirmed_rates = (
        estimate_sample_rates(decision.analysis.sample, match_mask)
        for decision in (unconfirmed_decision, confirmed_decision)
    )
    assert unconfirmed_rates.precision.lower < confirmed_rates.precision.lower


def test_seeds_from_a_file_are_matched_or_added(batch, tmp_path):
    records_path = simulated.write_records(tmp_path / "a.csv", judge_records(UNJUDGED_RETRIEVAL, range(200)))
    seed_rows = [(record.title, record.abstract) for record in np.array(RECORDS, object)[RELEVANT_MASK][-20:]]
    seeds_path = simulated.write_csv(
        tmp_path / "b.csv", [("title", "abstract"), *seed_rows, ("A paper that was missed", "")]
    )
    output = batch("decide", records_path, "--term", "nudge", "--seeds", seeds_path)
    assert (output["records"], output["judged"]) == (1_001, 221) and 200 <= output["sample"] < 212
    assert 1_001 in output["exported"] and batch("decide", records_path, "--labels", "picked")["recall"] is None


def test_sample_rates_match_beta_posterior_and_are_uncertain_for_small_samples():
    sample = get_random_sample(judge_records(UNJUDGED_RETRIEVAL, range(60), selection_method="random").collection)
    match_mask = np.array(["nudge" in record.title for record in RECORDS])
    true_positive_count, false_positive_count = (
        (match_mask & RELEVANT_MASK)[:60].sum(),
        (match_mask & ~RELEVANT_MASK)[:60].sum(),
    )
    precision = estimate_sample_rates(sample, match_mask).precision
    assert precision.lower == pytest.approx(
        beta.ppf(0.025, true_positive_count + 0.5, false_positive_count + 0.5), abs=0.02
    )
    perfect_rates = estimate_sample_rates(sample, RELEVANT_MASK)
    assert perfect_rates.recall.lower < 0.8 < perfect_rates.recall.mean < 0.97 and perfect_rates.recall.upper == 1


def test_recall_target_is_met_in_about_90_percent_of_samples():
    successes = []
    for seed in range(30):
        retrieval = judge_records(
            replace(UNJUDGED_RETRIEVAL, recall_target=0.7),
            generate_random_order(seed, 1_000)[:120],
            selection_method="random",
        )
        successes.append(
            RELEVANT_MASK[compute_decision(retrieval).retrieved_records].sum() >= 0.7 * RELEVANT_MASK.sum()
        )
    assert np.mean(successes) >= 0.85


def test_recall_target_reports_extra_judgements_needed_to_reduce_workload():
    retrieval = editing.add_classifier(editing.add_classifier(UNJUDGED_RETRIEVAL, "feedback"), "incentive")
    decision = compute_decision(
        judge_records(replace(retrieval, recall_target=0.9), range(70), selection_method="random")
    )
    assert decision.workload_forecast.retrieved_fraction < 0.9 * decision.performance.retrieved_fraction
    assert f"About {decision.workload_forecast.judgement_count} more" in tables.describe_recall_target(decision)
    assert "random sample of 70 of the 1,000 records" in describe_retrieval_methods(decision)
    assert "recall of 90% with 90% probability" in describe_retrieval_methods(decision)


def test_changed_judgements_reset_suggested_weights_but_keep_cross_validation():
    retrieval = judge_records(
        editing.update_collection(UNJUDGED_RETRIEVAL, terms=()), range(300), selection_method="random"
    )
    retrieval = editing.apply_suggestions(retrieval, *suggest_additional_terms(retrieval, 3))
    relevant_index = int(np.argmax(RELEVANT_MASK))

    def get_weights(variant):
        suggestion_set = variant.collection.suggestions
        return [term.weight for terms in (suggestion_set.terms, *suggestion_set.folds) for term in terms]

    for unaffected_retrieval in (
        editing.judge_record(retrieval, 900, 1, "ranked"),
        editing.annotate_record(retrieval, relevant_index, note="x"),
        editing.add_grade(retrieval, "x"),
    ):
        assert get_weights(unaffected_retrieval) == get_weights(retrieval) and all(get_weights(unaffected_retrieval))
    corrected_retrieval = editing.judge_record(retrieval, relevant_index, 0, "picked")
    changed_retrievals = (
        corrected_retrieval,
        editing.judge_record(retrieval, relevant_index, -1, "picked"),
        editing.clear_judgements(retrieval),
    )
    overridden_retrieval = editing.import_judgements(retrieval, [Judgement(relevant_index, 0, "imported")], "")
    for changed_retrieval in (*changed_retrievals, overridden_retrieval, editing.arrange_grades(retrieval, [1, 0])):
        assert not any(get_weights(changed_retrieval))
    assert "cross-validation" in describe_retrieval_methods(compute_decision(corrected_retrieval))
    assert editing.remove_records(retrieval).collection.suggestions is None


def test_log_behaves_as_list_with_structural_sharing():
    judgements = [Judgement(index, index % 2, "ranked") for index in range(20_000)]
    log = JudgementLog(judgements[:700]).concatenate_entries(judgements[700:-1])
    extended_log = log.concatenate_entries(judgements[-1:])
    assert list(extended_log) == judgements and (extended_log[-1], extended_log[300]) == (
        judgements[-1],
        judgements[300],
    )
    assert (
        extended_log == JudgementLog(judgements) != log
        and extended_log.has_prefix(log)
        and not log.has_prefix(extended_log)
    )
    assert not extended_log.has_prefix(JudgementLog(judgements[1:5]))
    unshared_pages = [
        page for page in extended_log._pages if not any(page is original_page for original_page in log._pages)
    ]
    assert sum(sys.getsizeof(page.entries) + page.array.nbytes for page in unshared_pages) < 6_000
