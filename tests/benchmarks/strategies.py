"""Retrieval loss and interval coverage on public screening tasks."""

from collections import defaultdict
from copy import replace

import numpy as np

from core.analysis.retrieval.decision import compute_decision, get_index
from core.analysis.retrieval.decision_query import build_exact_query, build_short_query
from core.common.progress import ignore_progress
from core.io.records.record_import import read_records
from core.project.retrieval import editing, strategy_editing
from core.retrieval.screening.rates import estimate_sample_rates
from core.retrieval.strategy.candidates import find_candidates
from core.retrieval.strategy.evaluation import evaluate_strategy
from core.retrieval.strategy.suggestion import suggest_strategy
from core.retrieval.table.full_text import fit_full_text_model
from core.retrieval.table.suggestion import suggest_terms
from core.retrieval.terms import Term
from core.retrieval.text.expression import iter_words
from core.retrieval.text.features import extract_features
from tests.benchmarks.measurement import format_markdown_table, mark_if_missed
from tests.simulated import make_judged_retrieval

# The fixed terms were derived from each review's topic only.
_NUDGING_TERMS = (
    "nudg*",
    "remind*",
    "default*",
    "physician* OR clinician*",
    "prescri*",
    "electronic OR computer*",
    "feedback",
    "random*",
)
TASKS = [
    (
        "Bannach-Brown_2019",
        "label_included",
        (
            "depress*",
            "rat OR rats OR mice OR mouse",
            "antidepress*",
            "stress*",
            "swim*",
            "behavio*",
            "patient*",
            "model*",
        ),
    ),
    (
        "Kitchenham_2010",
        "label_included",
        (
            "systematic",
            "review*",
            "literature",
            "survey*",
            '"software engineering"',
            "empirical",
            "evidence",
            "studies",
        ),
    ),
    ("Nagtegaal_2019", "label_abstract_screening", _NUDGING_TERMS),
    ("Nagtegaal_2019", "label_included", _NUDGING_TERMS),
]
COSTS = (0.02, 0.05, 0.1, 1.0)
SEEDS = range(20)
JUDGED_COUNT = 300
MAX_ACCEPTED_CANDIDATES = 5
LOSS_TARGETS = {("suggested", cost): 0.68 if cost == 0.1 else 0.92 for cost in COSTS} | {
    ("strategy", 0.02): 0.86,
    ("strategy", 0.1): 0.66,
}


def compute_relative_loss(read_mask, relevant_mask, cost):
    """Return the loss of reading `read_mask`, relative to the better of reading all records and none."""
    loss = np.sum(relevant_mask & ~read_mask) + cost * np.sum(~relevant_mask & read_mask)
    return loss / min(relevant_mask.sum(), cost * np.sum(~relevant_mask))


def predict_full_text_relevance(model):
    probabilities = np.zeros(len(model.record_indices))
    probabilities[model.record_indices] = model.predict_probabilities()
    return probabilities


def record_recall_estimate(recall_estimates, name, estimate, read_mask, held_out_relevance):
    if estimate is not None and held_out_relevance.any():
        actual_recall = read_mask[held_out_relevance].mean()
        recall_estimates[name].append((estimate.mean, actual_recall, estimate.lower <= actual_recall <= estimate.upper))


def tune_strategy(retrieval, index, model):
    """Repeatedly accept the candidate term that adds the most known relevant records per record retrieved."""
    for _ in range(MAX_ACCEPTED_CANDIDATES):
        evaluation = evaluate_strategy(retrieval, index)
        eligible_candidates = [
            candidate for candidate in find_candidates(evaluation, model) if candidate.known_relevant_count
        ]
        if not eligible_candidates:
            break
        best_candidate = max(
            eligible_candidates, key=lambda candidate: candidate.known_relevant_count / candidate.added_count
        )
        text = strategy_editing.add_term_to_block(
            retrieval.collection.strategy, best_candidate.block_index, best_candidate.term, index
        )
        retrieval = strategy_editing.set_text(retrieval, text, evaluation.records_to_hold_out)
    return retrieval


def measure_strategies(blank_retrieval, index, model, relevant_mask, terms, outcomes):
    losses, recall_estimates, word_counts = outcomes
    held_out_mask = blank_retrieval.collection.grades < 0
    initial_retrieval = strategy_editing.set_text(
        blank_retrieval, f"{terms[0]} OR {terms[1]}\n{' OR '.join(terms[2:6])}\n1 AND 2"
    )
    retrievals = [("written", initial_retrieval), ("tuned", tune_strategy(initial_retrieval, index, model))]
    for cost in COSTS:
        strategy = suggest_strategy(blank_retrieval.collection, model, cost)
        # The cost is set last, because the first strategy replaces c = 1 with the cost of screening.
        retrievals.append(("strategy", replace(strategy_editing.set_strategy(blank_retrieval, strategy), cost=cost)))
    for name, retrieval in retrievals:
        evaluation = evaluate_strategy(retrieval, index)
        read_mask, held_out_relevance = evaluation.retrieved_mask[held_out_mask], relevant_mask[held_out_mask]
        record_recall_estimate(recall_estimates, name, evaluation.rates.recall, read_mask, held_out_relevance)
        record_recall_estimate(
            recall_estimates,
            f"{name}, unguarded",
            estimate_sample_rates(evaluation.sample, evaluation.retrieved_mask).recall,
            read_mask,
            held_out_relevance,
        )
        if name == "strategy":
            losses[name, retrieval.cost].append(compute_relative_loss(read_mask, held_out_relevance, retrieval.cost))
            word_counts.append(
                sum(len(list(iter_words(block_result.block.resolved_expression))) for block_result in evaluation.blocks)
            )


def measure_task(records, relevant_mask, terms, coverage_flags, outcomes):
    losses, recall_estimates, _ = outcomes
    features = extract_features(records, ignore_progress)
    for seed in SEEDS:
        blank_retrieval = make_judged_retrieval(records, relevant_mask, JUDGED_COUNT, seed, base_query="all")
        held_out_mask = blank_retrieval.collection.grades < 0
        index, model = (
            get_index(blank_retrieval.collection),
            fit_full_text_model(blank_retrieval.collection, ignore_progress, features),
        )
        term_suggestions = replace(
            suggest_terms(index, model, [], 12), training_entry_count=len(blank_retrieval.collection.log)
        )
        suggested_retrieval, probabilities = (
            editing.apply_suggestions(blank_retrieval, [], term_suggestions),
            predict_full_text_relevance(model),
        )
        measure_strategies(blank_retrieval, index, model, relevant_mask, terms, outcomes)
        retrievals = {
            "suggested": suggested_retrieval,
            "proportions": replace(suggested_retrieval, estimator="proportions"),
            "fixed": editing.update_collection(blank_retrieval, terms=tuple(map(Term, terms))),
        }
        for name, retrieval in retrievals.items():
            for cost in COSTS:
                decision = compute_decision(replace(retrieval, cost=cost))
                read_masks = {name: decision.retrieve_mask[decision.analysis.categories]}
                if name == "suggested":
                    full_query = build_exact_query(decision)
                    reduced_query = build_short_query(decision, full_query) or full_query
                    read_masks["shorter"] = reduced_query.retrieve_mask[decision.analysis.categories]
                    for method, query in (("suggested", full_query), ("shorter", reduced_query)):
                        record_recall_estimate(
                            recall_estimates,
                            method,
                            query.rates and query.rates.recall,
                            read_masks[method][held_out_mask],
                            relevant_mask[held_out_mask],
                        )
                    read_masks["full text"] = probabilities >= cost * (1 - probabilities)
                for method, read_mask in read_masks.items():
                    losses[method, cost].append(
                        compute_relative_loss(read_mask[held_out_mask], relevant_mask[held_out_mask], cost)
                    )
                read_mask, held_out_relevance = read_masks[name][held_out_mask], relevant_mask[held_out_mask]
                for rate_name, total in (("recall", held_out_relevance.sum()), ("precision", read_mask.sum())):
                    interval = getattr(decision.performance, rate_name)
                    if read_mask.any() and not read_mask.all():  # Otherwise recall is exactly 0 or 1.
                        coverage_flags[name, rate_name].append(
                            interval.lower <= np.sum(read_mask & held_out_relevance) / total <= interval.upper
                        )


def run_section(data_directory):
    losses, coverage_flags, recall_estimates, word_counts = defaultdict(list), defaultdict(list), defaultdict(list), []
    for name, label, terms in TASKS:
        record_file = read_records(data_directory / "records" / f"{name}.csv", label)
        measure_task(
            record_file.records,
            np.array(list(record_file.judgements.grade_codes)) == "1",
            terms,
            coverage_flags,
            (losses, recall_estimates, word_counts),
        )
    yield "## Retrieval on real screening tasks (`strategies`)"
    yield (
        f"Four tasks, {len(SEEDS)} random samples of {JUDGED_COUNT} judged records each. The loss is on the records "
        "that were not judged, relative to the better of reading all and reading none; below 1 is useful. "
        "The targets for the default are 0.68 at c = 0.1 and 0.92 elsewhere, "
        "and for a suggested strategy 0.86 at c = 0.02 and 0.66 at c = 0.1. "
        f"Suggested strategies had {np.mean(word_counts):.0f} words or phrases on average and at most "
        f"{max(word_counts)}. The model's few settings were chosen on these same tasks."
    )
    titles = {
        "suggested": "12 suggested terms, pooled (default)",
        "shorter": "The same, as the shorter query",
        "strategy": "A suggested strategy of 2 to 4 blocks",
        "proportions": "The same terms, textbook proportions",
        "fixed": "8 terms fixed in advance, pooled",
        "full text": "Full-text linear model (no query)",
    }
    means = {key: np.mean(loss_values) for key, loss_values in losses.items()}
    rows = [
        [
            title,
            *(
                mark_if_missed(
                    f"{means[name, cost_ratio]:.2f}",
                    means[name, cost_ratio] <= LOSS_TARGETS.get((name, cost_ratio), np.inf),
                )
                for cost_ratio in COSTS
            ),
        ]
        for name, title in titles.items()
    ]
    yield format_markdown_table(["Method", *(f"c = {cost:g}" for cost in COSTS)], rows)
    yield (
        "How often the 95% intervals hold the held-out value, over the same runs, where some but not all records "
        "are read:"
    )
    rows = [
        [
            title,
            *(
                mark_if_missed(
                    f"{np.mean(coverage_flags[name, rate]):.0%}", np.mean(coverage_flags[name, rate]) >= min_coverage
                )
                for rate in ("recall", "precision")
            ),
            f"{min_coverage:.0%}",
        ]
        for name, title, min_coverage in (("fixed", "Fixed in advance", 0.9), ("suggested", "Suggested", 0.85))
    ]
    yield format_markdown_table(["Terms", "Recall", "Precision", "Target"], rows)
    yield (
        "The recall that is stated, against the recall on the records that were not judged. The unguarded rows are "
        "what the sample would say if the fitting were ignored; Kakushin does not show them. The target is a stated "
        "recall at most 2 points too high on average."
    )
    titles = {
        "suggested": "Exact query of suggested terms",
        "shorter": "Shorter query of suggested terms",
        "written": "Strategy written in advance",
        "tuned": f"The same after accepting up to {MAX_ACCEPTED_CANDIDATES} candidates",
        "tuned, unguarded": "The same, unguarded",
        "strategy": "Suggested strategy",
        "strategy, unguarded": "The same, unguarded",
    }
    rows = []
    for name, title in titles.items():
        estimated_recall, actual_recall, coverage = np.mean(recall_estimates[name], axis=0)
        rows.append(
            [
                title,
                mark_if_missed(
                    f"{estimated_recall:.1%}", "unguarded" in name or estimated_recall <= actual_recall + 0.02
                ),
                f"{actual_recall:.1%}",
                f"{coverage:.0%}",
            ]
        )
    yield format_markdown_table(["Query", "Stated", "True", "Interval holds it"], rows)
