"""Interval coverage when judgements are not a random sample, and attainment of recall targets."""

from collections import defaultdict
from contextlib import suppress
from copy import replace

import numpy as np

from core.analysis.retrieval import label_check
from core.analysis.retrieval.decision import compute_decision, suggest_additional_terms
from core.common.messages import InputError
from core.project.retrieval import editing
from core.retrieval.judgement_log import Judgement
from core.retrieval.screening.ranking import fit_ranker
from core.retrieval.screening.vectors import RecordFeatures
from core.retrieval.terms import Term
from tests.benchmarks.measurement import format_markdown_table, mark_if_missed
from tests.benchmarks.screening import START_COUNT, load_screening_task
from tests.benchmarks.strategies import TASKS

SAMPLE_SIZE, RANKED_COUNT, SEED_RECORD_COUNT, COST = 300, 100, 15, 0.1
RANDOM_SAMPLE_COUNT = 100


def import_true_labels(retrieval, relevant_mask, *index_arrays, origin="imported"):
    record_indices = np.unique(np.concatenate(index_arrays)).tolist()
    return editing.import_judgements(
        retrieval,
        (Judgement(record_index, int(relevant_mask[record_index]), origin) for record_index in record_indices),
        "",
    )


def simulate_ranked_screening(retrieval, features, relevant_mask, initial_indices):
    """Return the first RANKED_COUNT record indices of a screening that refits after every ten records."""
    grades, read_indices = np.full(len(relevant_mask), -1), list(initial_indices)
    while len(read_indices) < RANKED_COUNT:
        grades[read_indices] = relevant_mask[read_indices]
        order = fit_ranker(features, retrieval, grades).order
        read_indices += order[grades[order] < 0][:10].tolist()
    return np.array(read_indices[:RANKED_COUNT])


def build_judgement_mixtures(retrieval, features, relevant_mask, rng):
    sample_indices = rng.choice(len(relevant_mask), SAMPLE_SIZE, replace=False)
    seed_indices = rng.choice(np.flatnonzero(relevant_mask), SEED_RECORD_COUNT, replace=False)
    ranked_indices = simulate_ranked_screening(retrieval, features, relevant_mask, seed_indices[:1])
    sampled_retrieval = import_true_labels(retrieval, relevant_mask, sample_indices)
    return {
        f"{SAMPLE_SIZE} random": sampled_retrieval,
        f"{RANKED_COUNT} ranked": import_true_labels(retrieval, relevant_mask, ranked_indices),
        f"{SEED_RECORD_COUNT} seeds": import_true_labels(retrieval, relevant_mask, seed_indices),
        f"{SAMPLE_SIZE} random and {RANKED_COUNT} ranked in one column": import_true_labels(
            retrieval, relevant_mask, sample_indices, ranked_indices
        ),
        f"{SAMPLE_SIZE} random, then {RANKED_COUNT} ranked in Kakushin": import_true_labels(
            sampled_retrieval, relevant_mask, ranked_indices, origin="ranked"
        ),
        f"{SAMPLE_SIZE} random and {SEED_RECORD_COUNT} seeds in one column, with `--seeds`": import_true_labels(
            import_true_labels(retrieval, relevant_mask, sample_indices, seed_indices),
            relevant_mask,
            seed_indices,
            origin="seed",
        ),
        f"{SAMPLE_SIZE} random and {SEED_RECORD_COUNT} seeds in one column, unmarked": import_true_labels(
            retrieval, relevant_mask, sample_indices, seed_indices
        ),
    }


def check_coverage(decision, relevant_mask):
    """Return whether the recall and precision intervals contain the collection's values; NaN if unreported."""
    retrieved_relevance, performance = relevant_mask[decision.retrieved_records], decision.performance
    estimates_with_counts = (performance.recall, relevant_mask.sum()), (performance.precision, len(retrieved_relevance))
    return [
        rate.lower <= retrieved_relevance.sum() / total <= rate.upper if not np.isnan(rate.lower) else np.nan
        for rate, total in estimates_with_counts
    ]


def evaluate_recall_targets(retrieval, relevant_mask, target_outcomes):
    retrievals = {"8 fixed": retrieval}
    blank_retrieval = editing.update_collection(retrieval, terms=())
    with suppress(InputError):  # fewer than two relevant records were drawn
        retrievals["12 suggested"] = editing.apply_suggestions(
            blank_retrieval, *suggest_additional_terms(blank_retrieval, 12)
        )
    for name, variant in retrievals.items():
        for target in (0.8, 0.95):
            retrieved_records = compute_decision(replace(variant, recall_target=target)).retrieved_records
            target_outcomes[name, target].append(
                [
                    relevant_mask[retrieved_records].sum() >= target * relevant_mask.sum(),
                    len(retrieved_records) / len(relevant_mask),
                ]
            )


def run_section(data_directory):
    coverage_flags, target_outcomes, rejection_flags = defaultdict(list), defaultdict(list), []
    for name, label, terms in TASKS:
        retrieval, relevant_mask = load_screening_task(data_directory, name, label)
        retrieval = replace(editing.update_collection(retrieval, terms=tuple(map(Term, terms))), cost=COST)
        features, rng = (
            RecordFeatures(retrieval.collection.records),
            np.random.default_rng(0),
        )
        for seed in range(START_COUNT):
            for title, mixed_retrieval in build_judgement_mixtures(
                editing.update_collection(retrieval, seed=seed), features, relevant_mask, rng
            ).items():
                mixed_retrieval = label_check.resolve_label_selection(mixed_retrieval, "unknown")[0]
                coverage_flags[title].append(check_coverage(compute_decision(mixed_retrieval), relevant_mask))
                if title == f"{SAMPLE_SIZE} random":
                    evaluate_recall_targets(
                        editing.set_selection_method(mixed_retrieval, 0, "random"),
                        relevant_mask,
                        target_outcomes,
                    )
        for sample_size in np.resize([50, 100, 300, 600], RANDOM_SAMPLE_COUNT):
            labelled_mask = rng.permutation(len(relevant_mask)) < sample_size
            rejection_flags.append(
                label_check.is_non_random(features.tf_idf, labelled_mask, relevant_mask & labelled_mask)
            )
    yield from format_report(coverage_flags, target_outcomes, rejection_flags)


def format_report(coverage_flags, target_outcomes, rejection_flags):
    def format_coverage(outcomes):
        reported_outcomes = outcomes[~np.isnan(outcomes)]
        return (
            mark_if_missed(f"{reported_outcomes.mean():.0%}", reported_outcomes.mean() >= 0.9)
            if len(reported_outcomes)
            else "–"
        )

    yield "## Judgements that are not a random sample (`samples`)"
    yield (
        f"The four screening tasks with 8 fixed terms at c = {COST}, {START_COUNT} draws each, with `--labels auto`. "
        "Intervals that are shown are to hold the collection's value in 90% of runs. Unmarked seeds often cannot be "
        "told from chance, so `auto` widens its intervals for them, and the window asks."
    )
    rows = [
        [
            title,
            f"{np.mean(~np.isnan(np.array(runs, float)[:, 0])):.0%}",
            *(format_coverage(column) for column in np.array(runs, float).T),
        ]
        for title, runs in coverage_flags.items()
    ]
    yield format_markdown_table(["Judgements", "Rates shown", "Recall covered", "Precision covered"], rows)
    rejection_rate = mark_if_missed(f"{np.mean(rejection_flags):.2%}", np.mean(rejection_flags) <= 0.01)
    yield (
        f"Of {len(rejection_flags)} truly random samples of 50 to 600 records, {rejection_rate} were refused "
        "(target 1%)."
    )
    yield f"Recall targets from {SAMPLE_SIZE} random judgements, which are to be kept in 85% of runs:"
    means = {key: np.mean(runs, axis=0) for key, runs in target_outcomes.items()}
    rows = [
        [
            name,
            f"{target:.0%}",
            mark_if_missed(f"{attainment_rate:.0%}", attainment_rate >= 0.85),
            f"{read_fraction:.0%}",
        ]
        for (name, target), (attainment_rate, read_fraction) in means.items()
    ]
    yield format_markdown_table(["Terms", "Target", "Kept", "Read"], rows)
