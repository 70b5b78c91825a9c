"""How often the assured recall is true in simulated screenings that inspect it after every record."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from core.project.retrieval import editing
from core.project.retrieval.defaults import create_blank_retrieval
from core.retrieval.judgement_log import Judgement
from core.retrieval.records import Record
from core.retrieval.screening.recall_bound import (
    ERROR_RATE,
    Stratum,
    compute_e_value,
    compute_missed_bound,
    count_allowed_misses,
)
from core.retrieval.screening.status import compute_status
from core.retrieval.screening.stopping_rules import MIN_RECALL_BOUND
from tests.benchmarks.measurement import format_markdown_table, mark_if_missed

RUN_COUNT, RECALL, SEED = 300, 0.95, 2027
READ_FRACTION_BEFORE_IMPORT = 0.8
SEPARATIONS = {"random": 0, "weak": 0.5, "good": 2}
"""The mean score of relevant records, in SDs above that of irrelevant ones."""


@dataclass(frozen=True)
class Scenario:
    order: str
    files: tuple[tuple[int, int], ...]
    """The relevant count and the record count of each import."""


SCENARIOS = [
    *(Scenario(order, (first,)) for order in ("random", "weak") for first in ((20, 1000), (150, 1000), (400, 2000))),
    *(
        Scenario(order, ((100, 1000), *[later] * import_count))
        for order, import_count, later in product(
            ("random", "good"), (1, 2), ((1, 50), (15, 50), (20, 1000), (300, 1000))
        )
    ),
]


def simulate_screening(scenario, rng):
    """Return each record's label and file, the reading order, and the number of reads before each file's import."""
    labels = np.concatenate([np.arange(size) < relevant_count for relevant_count, size in scenario.files])
    files = np.repeat(np.arange(len(scenario.files)), [size for _, size in scenario.files])
    ranking = np.argsort(-(SEPARATIONS[scenario.order] * labels + rng.normal(size=len(labels))))
    order, import_times = np.empty(0, int), []
    for index in range(len(scenario.files)):
        import_times.append(len(order))
        unread_indices = ranking[(files[ranking] <= index) & ~np.isin(ranking, order)]
        read_fraction = READ_FRACTION_BEFORE_IMPORT if index + 1 < len(scenario.files) else 1
        order = np.r_[order, unread_indices[: int(read_fraction * len(unread_indices))]]
    return labels, files, order, np.array(import_times)


def replay_screening(labels, files, order, import_times, read_count):
    """Build the project as it stands after `read_count` reads, before any import at that time."""
    retrieval, stops = create_blank_retrieval(), [*import_times[1:], len(order)]
    for index in np.flatnonzero(import_times < read_count):
        retrieval = editing.update_collection(retrieval, records=(Record(),) * int((files <= index).sum()))
        read_indices = order[import_times[index] : min(stops[index], read_count)].tolist()
        judgements = (Judgement(record, int(labels[record]), "ranked") for record in read_indices)
        retrieval = editing.update_collection(retrieval, log=retrieval.collection.log.concatenate_entries(judgements))
    return retrieval


def measure_screening(labels, files, order, import_times):
    """Return whether every assurance of RECALL was true, and whether every displayed bound was.

    The bound only tightens until the next relevant record or import, so it is inspected just before each of those.
    """
    read_labels, read_files, sizes = labels[order], files[order], np.bincount(files)
    totals = np.bincount(files[labels])
    is_stop_true = is_bound_true = True
    for read_count in np.union1d(np.flatnonzero(read_labels), import_times[1:]):
        file_count, found_count = (import_times < read_count).sum(), int(read_labels[:read_count].sum())
        missed_count = int(labels[files < file_count].sum()) - found_count
        if not (found_count and missed_count):
            continue
        labels_by_file = [read_labels[:read_count][read_files[:read_count] == index] for index in range(file_count)]
        strata = [
            Stratum(stratum_labels, np.ones(len(stratum_labels), bool), size - len(stratum_labels))
            for size, stratum_labels in zip(sizes, labels_by_file, strict=False)
        ]
        # A sum of bounds can be too low only if some stratum rejects its true count, which is far quicker to check.
        true_counts = [
            total - stratum_labels.sum() for total, stratum_labels in zip(totals, labels_by_file, strict=False)
        ]
        strata_with_true_counts = zip(strata, true_counts, strict=True)
        if not any(
            count and compute_e_value(stratum, count) >= 1 / ERROR_RATE for stratum, count in strata_with_true_counts
        ):
            continue
        bound = compute_missed_bound(strata, min(missed_count - 1, count_allowed_misses(found_count, MIN_RECALL_BOUND)))
        if bound is not None:
            status = compute_status(replay_screening(labels, files, order, import_times, read_count))
            assert status.recall_lower_bound == found_count / (found_count + bound)
            is_bound_true = False
            is_stop_true &= not status.is_recall_reached or found_count / (found_count + missed_count) >= RECALL
    return is_stop_true, is_bound_true


def run_section(data_directory):
    rows = []
    for index, scenario in enumerate(SCENARIOS):
        rng = np.random.default_rng([SEED, index])
        success_rates = np.mean(
            [measure_screening(*simulate_screening(scenario, rng)) for _ in range(RUN_COUNT)], axis=0
        )
        files = " + ".join(f"{relevant_count} of {size:,}" for relevant_count, size in scenario.files)
        rows.append(
            [
                files,
                scenario.order,
                *(mark_if_missed(f"{success_rate:.1%}", success_rate >= 0.95) for success_rate in success_rates),
            ]
        )
    yield "## Validity of the assured recall (`recall_assurance`)"
    yield (
        f"{RUN_COUNT} simulated screenings of each kind, read to the end. Relevant records score {SEPARATIONS['weak']} "
        f"SD higher in a weak ranking and {SEPARATIONS['good']} SD higher in a good one. Each later file comes when "
        f"{READ_FRACTION_BEFORE_IMPORT:.0%} of the unread records have been read. A screening fails if the "
        "statement is "
        "false after any one record. The target is 95% in both columns."
    )
    yield format_markdown_table(
        ["Relevant in each import", "Order", f"“{RECALL:.0%} is assured” always true", "Bound always true"], rows
    )
