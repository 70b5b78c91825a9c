"""Duplicate detection on labelled searches beside BibDedupe, and its speed on a large simulated one."""

import csv
import time
from copy import replace

import numpy as np

from core.io.records.record_import import read_records
from core.io.records.record_merge import merge_record_files
from core.project.retrieval.defaults import create_blank_retrieval
from core.project.retrieval.duplicate_editing import merge_pairs
from core.retrieval.duplicates.search import find_duplicate_pairs
from core.retrieval.retrieval_project import Collection
from tests import simulated
from tests.benchmarks.measurement import format_duration, format_markdown_table, mark_if_missed
from tests.benchmarks.peer_environment import run_peer_script

DATASETS = {"haematology": "development", "respiratory": "development", "stroke": "held out"}
MAX_OFFERED_COUNT, MIN_CHECKED_RECALL, MIN_SPEED_RATIO = 150, 0.98, 5
LARGE_WORK_COUNT, LARGE_DUPLICATE_COUNT, MAX_LARGE_SECONDS = 75_000, 25_000, 20


def read_works(path):
    """Map each ID that has a duplicate to the name of its work."""
    with path.open(encoding="utf-8", newline="") as file:
        return {key: row["merged_ids"] for row in csv.DictReader(file) for key in row["merged_ids"].split(";")}


def score_clusters(clusters, work_by_id):
    """Return the number of true duplicates that merging `clusters` of IDs removes, and of different works lost."""
    work_counts = [len({work_by_id.get(key, key) for key in cluster}) for cluster in clusters]
    return sum(map(len, clusters)) - sum(work_counts), sum(work_counts) - len(clusters)


def get_clusters(retrieval):
    return [
        [dict(original.record.other)["ID"] for original in record.originals]
        for record in retrieval.collection.records
        if record.originals
    ]


def measure_dataset(path, work_by_id):
    """Return the duplicates merged, works lost, pairs offered, duplicates merged after checking, and CPU seconds."""
    start = time.process_time()
    retrieval = merge_record_files(create_blank_retrieval(), [read_records(path)]).retrieval
    duplicate_pairs = find_duplicate_pairs(retrieval.collection)
    merged_retrieval = merge_pairs(retrieval, [pair for pair in duplicate_pairs if pair.is_certain])
    seconds = time.process_time() - start
    labels = [work_by_id.get(key, key) for key in (dict(record.other)["ID"] for record in retrieval.collection.records)]
    accepted_pairs = [
        pair
        for pair in duplicate_pairs
        if pair.is_certain or labels[pair.first_position] == labels[pair.second_position]
    ]
    checked_count, _ = score_clusters(get_clusters(merge_pairs(retrieval, accepted_pairs)), work_by_id)
    offered_count = sum(not pair.is_certain for pair in duplicate_pairs)
    return *score_clusters(get_clusters(merged_retrieval), work_by_id), offered_count, checked_count, seconds


def simulate_search():
    """Return records with Zipf-distributed surnames and journals, followed by reformatted copies of some."""
    rng = np.random.default_rng(0)
    texts, _ = simulated.simulate_records(LARGE_WORK_COUNT, word_count=150)
    names = sorted({word for record in texts[:2_000] for word in record.abstract.split()})
    name_indices = ((rng.zipf(1.2, (LARGE_WORK_COUNT, 7)) - 1) % len(names)).tolist()
    numbers = rng.integers([1995, 1, 1, 1, 0], [2026, 60, 13, 1500, 12], (LARGE_WORK_COUNT, 5)).tolist()
    records = [
        replace(
            text,
            authors=tuple(f"{names[index]}, A. B." for index in indices[1:]),
            journal=f"Journal of {names[indices[0]]}",
            year=str(year),
            volume=str(volume),
            issue=str(issue),
            pages=f"{page}-{page + length}",
        )
        for text, indices, (year, volume, issue, page, length) in zip(texts, name_indices, numbers, strict=True)
    ]
    copies = [
        replace(record, title=f"[{record.title.title()}]. [Review]", journal=record.journal.replace("ournal of", ""))
        for record in records[:LARGE_DUPLICATE_COUNT]
    ]
    return tuple(records + copies)


def describe_large_search():
    retrieval = replace(create_blank_retrieval(), collection=Collection(simulate_search()))
    start = time.process_time()
    merged_retrieval = merge_pairs(
        retrieval, [pair for pair in find_duplicate_pairs(retrieval.collection) if pair.is_certain]
    )
    seconds = time.process_time() - start
    return (
        f"Finding and merging the duplicates of {LARGE_WORK_COUNT + LARGE_DUPLICATE_COUNT:,} simulated records of "
        f"{LARGE_WORK_COUNT:,} works leaves {len(merged_retrieval.collection.records):,}, and takes "
        f"{mark_if_missed(format_duration(seconds), seconds < MAX_LARGE_SECONDS)} of CPU time "
        f"(target: under {MAX_LARGE_SECONDS} s)."
    )


def run_section(data_directory):
    paths = [data_directory / "duplicates" / f"{name}.csv" for name in DATASETS]
    version, peer_results = run_peer_script("bib_dedupe_peer.py", paths=list(map(str, paths)))
    yield "## Duplicates, beside BibDedupe (`duplicates`)"
    yield (
        "Three searches whose duplicates were labelled by hand. The rules were written with two in view, and none "
        "was tuned to the third. **Merged** counts the true duplicates that `--merge-duplicates` removes, and "
        "**lost** the different works that it removes. **After checking** adds the offered pairs that the labels "
        f"confirm. Times are CPU time from the file to the groups, with BibDedupe {version} on one core. The targets "
        f"are no work lost, as many merged as BibDedupe, {MIN_CHECKED_RECALL:.0%} after checking at most "
        f"{MAX_OFFERED_COUNT} pairs, and {MIN_SPEED_RATIO} times its speed."
    )
    results = []
    for path, (peer_clusters, peer_seconds) in zip(paths, peer_results, strict=True):
        work_by_id = read_works(path.with_stem(f"{path.stem}-groups"))
        duplicate_count = len(work_by_id) - len(set(work_by_id.values()))
        results.append(
            [
                duplicate_count,
                *measure_dataset(path, work_by_id),
                *score_clusters(peer_clusters, work_by_id),
                peer_seconds,
            ]
        )
    totals = [sum(column) for column in zip(*results, strict=True)]
    duplicate_count, merged_count, lost_count, offered_count, checked_count, seconds, peer_count, _, peer_seconds = (
        totals
    )
    targets = [
        True,
        merged_count >= peer_count,
        lost_count == 0,
        offered_count <= MAX_OFFERED_COUNT,
        checked_count >= MIN_CHECKED_RECALL * duplicate_count,
        MIN_SPEED_RATIO * seconds <= peer_seconds,
        *[True] * 3,
    ]
    *rows, total_row = (
        [format_duration(value) if isinstance(value, float) else str(value) for value in row]
        for row in (*results, totals)
    )
    yield format_markdown_table(
        [
            "Search",
            "Duplicates",
            "Merged",
            "Lost",
            "Offered",
            "After checking",
            "Time",
            "BibDedupe: merged",
            "Lost",
            "Time",
        ],
        [
            *([f"{name} ({role})", *row] for (name, role), row in zip(DATASETS.items(), rows, strict=True)),
            ["All", *map(mark_if_missed, total_row, targets, strict=True)],
        ],
    )
    yield describe_large_search()
