"""Ranking and stopping rules on public screening tasks, compared with ASReview and buscarpy."""

import os
from bisect import bisect_left
from pathlib import Path

import numpy as np
lazy from buscarpy import calculate_h0

from core.io.records.record_import import read_records
from core.io.records.record_merge import merge_record_files
from core.project.retrieval import editing
from core.project.retrieval.defaults import create_blank_retrieval
from core.retrieval.screening import stopping_rules
from core.retrieval.screening.ranking import simulate_screening
from core.retrieval.screening.vectors import RecordFeatures
from tests.benchmarks.measurement import format_markdown_table, mark_if_missed
from tests.benchmarks.peer_environment import run_peer_script
from tests.benchmarks.strategies import TASKS, compute_relative_loss

START_COUNT = 5
HELD_OUT_TASKS = [
    ("Cohen_2006_ADHD", "label_abstract_screening"),
    ("Cohen_2006_ADHD", "label_included"),
    ("friends", "label_included"),
    ("suicide", "label_included"),
]
"""No setting may be chosen on these files."""
TASK_GROUPS = {"All held-out tasks": HELD_OUT_TASKS, "All tuning tasks": [(name, label) for name, label, _ in TASKS]}
MAX_STOP_DELAY = 0.07  # share of the collection that validity may cost, relative to buscarpy's stop
COST, RECALL_TARGET, IRRELEVANT_RUN_LENGTH = 0.02, 0.95, 50


def load_screening_task(data_directory, dataset_name, label_column):
    """Return a RetrievalProject with no judgements, and the relevance mask of its records."""
    retrieval = merge_record_files(
        create_blank_retrieval(), [read_records(data_directory / "records" / f"{dataset_name}.csv", label_column)]
    ).retrieval
    return editing.clear_judgements(retrieval), retrieval.collection.grades > 0


def sample_initial_pairs(relevant_mask, pair_count):
    """Return `pair_count` random [relevant index, irrelevant index] pairs."""
    rng = np.random.default_rng(0)
    return [
        [int(rng.choice(np.flatnonzero(relevant_mask == label))) for label in (True, False)] for _ in range(pair_count)
    ]


def get_asreview_orders(cache_key, records, relevant_mask, initial_pairs):
    """Return ASReview's reading order from each initial pair. Orders are cached in KAKUSHIN_PEER_CACHE, if set."""
    directory = os.environ.get("KAKUSHIN_PEER_CACHE")
    paths = [Path(directory, f"{cache_key}-{index}.npy") for index in range(len(initial_pairs))] if directory else []
    if paths and all(path.exists() for path in paths):
        return [np.load(path) for path in paths]
    orders = run_peer_script(
        "asreview_peer.py",
        titles=[record.title for record in records],
        abstracts=[record.abstract for record in records],
        labels=relevant_mask,
        initial_pairs=initial_pairs,
    )
    for path, order in zip(paths, orders, strict=False):
        np.save(path, order)
    return orders


def compute_ranking_loss(labels):
    """Compute ASReview's loss: the area above the recall curve, from 0 (perfect order) to 1 (worst)."""
    relevant_count, record_count = labels.sum(), len(labels)
    return (relevant_count * (record_count - (relevant_count - 1) / 2) - np.cumsum(labels).sum()) / (
        relevant_count * (record_count - relevant_count)
    )


def compute_loss_at_stop(labels, stop_index):
    return compute_relative_loss(np.arange(len(labels)) < stop_index, labels, COST)


def find_irrelevant_run_stop(labels):
    irrelevant_window_mask = np.convolve(labels, np.ones(IRRELEVANT_RUN_LENGTH), "valid") == 0
    return (
        int(np.argmax(irrelevant_window_mask)) + IRRELEVANT_RUN_LENGTH if irrelevant_window_mask.any() else len(labels)
    )


def find_buscarpy_stop(labels):
    """Return the first read count with p < 0.05. p only falls between relevant records, so each run is bisected."""

    def is_rejected(read_count):
        # buscarpy returns NaN once too few records are unread for the null hypothesis to be possible.
        return read_count > 1 and not calculate_h0(labels[:read_count].astype(int), len(labels), RECALL_TARGET) >= 0.05

    relevant_indices = np.flatnonzero(labels).tolist()
    for start_index, end_index in zip(relevant_indices, [*relevant_indices[1:], len(labels)], strict=True):
        if is_rejected(end_index):
            return start_index + 1 + bisect_left(range(start_index + 1, end_index), True, key=is_rejected)
    return len(labels)


def compute_metrics(kakushin_labels, asreview_labels):
    """Score the labels in Kakushin's reading order, and those in ASReview's unless `asreview_labels` is None."""
    cost_stop = stopping_rules.find_cost_stop(kakushin_labels.astype(float), 2, COST)
    recall_stop = stopping_rules.find_recall_stop(kakushin_labels, RECALL_TARGET, 2)
    peer_scores = {}
    if asreview_labels is not None:
        peer_scores = {
            "peer ranking": compute_ranking_loss(asreview_labels),
            "peer loss": compute_loss_at_stop(asreview_labels, find_irrelevant_run_stop(asreview_labels)),
        }
    return peer_scores | {
        "ranking": compute_ranking_loss(kakushin_labels),
        "loss": compute_loss_at_stop(kakushin_labels, cost_stop),
        "hindsight": min(
            compute_loss_at_stop(kakushin_labels, stop_index) for stop_index in np.flatnonzero(kakushin_labels) + 1
        ),
        "cost read": cost_stop / len(kakushin_labels),
        "cost recall": kakushin_labels[:cost_stop].sum() / kakushin_labels.sum(),
        "read": recall_stop / len(kakushin_labels),
        "reached": kakushin_labels[:recall_stop].sum() >= RECALL_TARGET * kakushin_labels.sum(),
        "peer read": find_buscarpy_stop(kakushin_labels) / len(kakushin_labels),
    }


def measure_task(data_directory, name, label):
    retrieval, relevant_mask = load_screening_task(data_directory, name, label)
    records, starts = retrieval.collection.records, sample_initial_pairs(relevant_mask, START_COUNT)
    vectors, peer_labels = RecordFeatures(records), [None] * START_COUNT
    if (name, label) in HELD_OUT_TASKS:  # a comparison on the tuning tasks would favour Kakushin
        peer_labels = relevant_mask[np.array(get_asreview_orders(f"{name}-{label}", records, relevant_mask, starts))]
    return [
        compute_metrics(
            relevant_mask[simulate_screening(retrieval, relevant_mask.astype(int), start, vectors)], asreview_labels
        )
        for start, asreview_labels in zip(starts, peer_labels, strict=True)
    ]


def run_section(data_directory):
    results = {}
    for group, tasks in TASK_GROUPS.items():
        results_by_task = {f"{name}, {label}": measure_task(data_directory, name, label) for name, label in tasks}
        results |= results_by_task | {group: [outcome for outcomes in results_by_task.values() for outcome in outcomes]}
    means = {
        title: {key: np.mean([metrics[key] for metrics in runs]) for key in runs[0]} for title, runs in results.items()
    }
    yield from format_report(means)


def format_report(means):
    def build_rows(format_cells):
        return [[title, *format_cells(mean, title not in TASK_GROUPS)] for title, mean in means.items()]

    def format_ranking_cells(mean, has_no_target):
        if "peer ranking" not in mean:
            return f"{mean['ranking']:.4f}", "", ""
        ratio = mean["ranking"] / mean["peer ranking"]
        return (
            f"{mean['ranking']:.4f}",
            f"{mean['peer ranking']:.4f}",
            mark_if_missed(f"{ratio:.3f}", has_no_target or ratio <= 0.87),
        )

    def format_cost_rule_cells(mean, has_no_target):
        loss, peer_cells = mean["loss"], ("", "")
        if "peer loss" in mean:
            ratio = loss / mean["peer loss"]
            peer_cells = f"{mean['peer loss']:.3f}", mark_if_missed(f"{ratio:.2f}", has_no_target or ratio < 0.5)
        return (
            mark_if_missed(f"{loss:.3f}", has_no_target or loss <= 0.55),
            f"{mean['hindsight']:.3f}",
            *peer_cells,
            f"{mean['cost read']:.0%}",
            f"{mean['cost recall']:.0%}",
        )

    def format_recall_rule_cells(mean, has_no_target):
        attainment_text = mark_if_missed(f"{mean['reached']:.0%}", has_no_target or mean["reached"] >= 0.95)
        delay = mean["read"] - mean["peer read"]
        delay_cell = mark_if_missed(f"{100 * delay:.1f}", has_no_target or delay <= MAX_STOP_DELAY)
        return attainment_text, f"{mean['read']:.0%}", f"{mean['peer read']:.0%}", delay_cell

    yield "## Screening, beside ASReview (`screening`)"
    yield (
        f"{START_COUNT} starts for each task, from one relevant and one irrelevant record. ASReview 3.0.8's default "
        "model has the same starts, reads titles and abstracts, and learns after every record. Kakushin also reads "
        "keywords. Its settings were chosen on the tuning tasks, so only the held-out ones are compared. The ranking "
        "loss is the area above the recall curve; the target is 0.87 of ASReview's."
    )
    yield format_markdown_table(["Task", "Kakushin", "ASReview", "Ratio"], build_rows(format_ranking_cells))
    yield (
        f"The first rule at c = {COST}. The loss is relative to the better of reading all and reading none. The "
        f"targets are 0.55, and half the loss of ASReview stopped after {IRRELEVANT_RUN_LENGTH} irrelevant records "
        "in a row."
    )
    yield format_markdown_table(
        ["Task", "Loss", "Best stop in hindsight", "ASReview", "Ratio", "Read", "Recall"],
        build_rows(format_cost_rule_cells),
    )
    yield (
        f"The second rule for a recall of {RECALL_TARGET:.0%}, which is to be reached in 95% of runs. It should stop "
        f"at most {100 * MAX_STOP_DELAY:.0f} points of the collection later than buscarpy's test on the same order of "
        "reading, which does not allow for being repeated after every record."
    )
    yield format_markdown_table(
        ["Task", "Reached", "Read", "buscarpy read", "Points later"], build_rows(format_recall_rule_cells)
    )
