"""Coverage of a strategy's recall interval when simulated users delete terms with the sample in view."""

from collections import Counter
from functools import partial
from itertools import chain, compress

import numpy as np

from core.io.records.record_import import read_records
from core.project.retrieval.strategy_editing import set_text
from core.retrieval.records import Record
from core.retrieval.screening.rates import estimate_sample_rates
from core.retrieval.strategy.evaluation import evaluate_strategy
from core.retrieval.text.index import SearchIndex
from core.retrieval.text.tokenizer import tokenize_text
from tests import simulated
from tests.benchmarks.measurement import format_markdown_table, mark_if_missed

RECORD_COUNT, SAMPLE_SIZE, TERM_COUNT, PREVALENCE = 3_000, 300, 60, 0.1
COLLECTION_COUNT, SAMPLES_PER_COLLECTION, TARGET = 10, 20, 0.92
TERMS = np.array([f"term{number}z" for number in range(TERM_COUNT)])
COLLECTIONS = {
    "Equally rare terms, one a record": None,
    "Zipf frequencies, 3 terms a record": 3.0,
}
REVIEWS = ("Bannach-Brown_2019", "Nagtegaal_2019")
MIN_WORD_RECORDS, MIN_ENRICHMENT = 5, 3


def simulate_collection(terms_per_record, rng):
    """Return presence of shape (record, term), and each record's relevance."""
    relevant_mask = rng.random(RECORD_COUNT) < PREVALENCE
    if terms_per_record is None:
        has_term = rng.random(RECORD_COUNT) < np.where(relevant_mask, 0.97, 0.4)
        presence = np.eye(TERM_COUNT, dtype=bool)[rng.integers(TERM_COUNT, size=RECORD_COUNT)]
        return presence & has_term[:, None], relevant_mask
    weights = 1 / np.arange(2, TERM_COUNT + 2)
    probabilities = np.outer(np.where(relevant_mask, 1, 0.15), terms_per_record * weights / weights.sum())
    return rng.random(probabilities.shape) < probabilities, relevant_mask


def delete_nothing(hits, rng):
    return np.ones(TERM_COUNT, bool)


def delete_without_hits(hits, rng):
    return hits.any(axis=0)


def delete_half_without_hits(hits, rng):
    return hits.any(axis=0) | (rng.random(TERM_COUNT) < 0.5)


def delete_redundant(hits, rng):
    retained_mask = np.ones(TERM_COUNT, bool)
    for term in rng.permutation(TERM_COUNT):
        retained_mask[term] = (hits[:, term] & (hits[:, retained_mask].sum(axis=1) == 1)).any()
    return retained_mask


def delete_half_redundant(hits, rng):
    return delete_redundant(hits, rng) | (rng.random(TERM_COUNT) < 0.5)


PRUNING_POLICIES = {
    "Nothing": (delete_nothing, True),
    "Terms with no relevant hit": (delete_without_hits, True),
    "Half of the terms with none": (delete_half_without_hits, True),
    "Terms that add no relevant record": (delete_redundant, True),
    "Half of the terms that add none": (delete_half_redundant, True),
    "Terms with no relevant hit, outside Kakushin": (delete_without_hits, False),
}


def sample_review_terms(words, relevant_mask, rng):
    """Return presence of shape (record, term) for random words enriched in a review's relevant records."""
    counts, relevant_counts = Counter(chain(*words)), Counter(chain(*compress(words, relevant_mask)))
    enriched_words = sorted(
        word
        for word, count in counts.items()
        if count >= MIN_WORD_RECORDS and relevant_counts[word] / count >= MIN_ENRICHMENT * relevant_mask.mean()
    )
    terms = rng.choice(enriched_words, TERM_COUNT, replace=False).tolist()
    return np.array([[word in record_words for word in terms] for record_words in words]), relevant_mask


def load_review(path):
    """Return each record's set of words, and its relevance."""
    file = read_records(path)
    words = [set(tokenize_text(f"{record.title} {record.abstract}")) for record in file.records]
    return words, np.array(list(file.judgements.grade_codes)) == "1"


def simulate_users(make_collection, seed):
    """Return, for each user, rows of the true recall, the estimate, and whether each interval contains the truth."""
    rng, outcomes = np.random.default_rng(seed), {name: [] for name in PRUNING_POLICIES}
    for _ in range(COLLECTION_COUNT):
        presence, relevant_mask = make_collection(rng)
        records = tuple(Record(f"study {number} {' '.join(TERMS[row])}") for number, row in enumerate(presence))
        index = SearchIndex(records)
        for _ in range(SAMPLES_PER_COLLECTION):
            initial_retrieval = simulated.make_judged_retrieval(
                records, relevant_mask, SAMPLE_SIZE, seed=rng.integers(2**32)
            )
            unpruned_retrieval = set_text(initial_retrieval, " OR ".join(TERMS))
            for name, (select_terms, has_history) in PRUNING_POLICIES.items():
                retained_mask = select_terms(presence[initial_retrieval.collection.grades > 0], rng)
                evaluation = evaluate_strategy(
                    set_text(
                        unpruned_retrieval if has_history else initial_retrieval, " OR ".join(TERMS[retained_mask])
                    ),
                    index,
                )
                true_recall = evaluation.retrieved_mask[relevant_mask].mean()
                recalls = (
                    evaluation.rates.recall,
                    estimate_sample_rates(evaluation.sample, evaluation.retrieved_mask).recall,
                )
                outcomes[name].append(
                    [true_recall, recalls[0].mean, *(recall.lower <= true_recall <= recall.upper for recall in recalls)]
                )
    return outcomes


def run_section(data_directory, seed=100):
    yield "## Recall after deleting terms (`pruning`)"
    yield (
        f"Each row is {COLLECTION_COUNT * SAMPLES_PER_COLLECTION} random samples of {SAMPLE_SIZE}, from "
        f"{COLLECTION_COUNT} simulated collections of {RECORD_COUNT:,} records, {PREVALENCE:.0%} relevant, or from a "
        f"real review with {COLLECTION_COUNT} random lists of words that are {MIN_ENRICHMENT} times as frequent in its "
        "relevant records as in all. A simulated "
        f"user deletes some of a strategy's {TERM_COUNT} terms after seeing the sample. Coverage is how often the 95% "
        f"interval contains the collection's true recall; the target is {TARGET:.0%}."
    )
    rows = []
    factories = {name: partial(simulate_collection, rate) for name, rate in COLLECTIONS.items()}
    for name in REVIEWS:
        factories[name] = partial(sample_review_terms, *load_review(data_directory / "records" / f"{name}.csv"))
    for offset, (collection, make_collection) in enumerate(factories.items()):
        for name, outcomes in simulate_users(make_collection, seed + offset).items():
            true_recall, estimate, coverage, uncorrected_estimate = np.mean(outcomes, axis=0)
            coverage_text = mark_if_missed(f"{coverage:.1%}", coverage >= TARGET)
            rows.append(
                [
                    collection,
                    name,
                    f"{true_recall:.0%}",
                    f"{estimate:.0%}",
                    coverage_text,
                    f"{uncorrected_estimate:.1%}",
                ]
            )
    yield format_markdown_table(
        ["Collection", "Deleted", "True recall", "Estimate", "Coverage", "Without the correction"], rows
    )
