"""The random sample: the longest fully judged prefix of one seeded permutation of all the records.

Membership does not depend on why a record was judged, so seed papers and ranked judgements cause no bias.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.common.numbers import BoolArray, IntArray
from core.retrieval.judgement_log import UNJUDGED, LabelSet
from core.retrieval.retrieval_project import Collection

MIN_SAMPLE_SIZE = 20
"""A shorter judged prefix can arise by chance, and would give uninformative intervals."""
_UNMARKED_SEED_RATE = 0.025  # per presumed label: half of what passes the check; the interval covers the rest
_MAX_SEED_FRACTION = 0.5  # of the relevant records


@dataclass(frozen=True)
class Sample:
    """The random sample of judged records."""

    grades: IntArray
    """Each record's grade if it is in the sample, and otherwise `UNJUDGED`."""
    size: int
    relevant_count: int
    seed_fraction: float = 0.0
    """The fraction of its relevant records that may be unmarked seed papers."""

    @property
    def is_census(self) -> bool:
        """Whether the sample is the whole collection."""
        return self.size == len(self.grades) > 0

    @property
    def is_usable(self) -> bool:
        """Whether the sample is sufficient to estimate rates."""
        return self.is_census or (self.size >= MIN_SAMPLE_SIZE and self.relevant_count > 0)

    @property
    def usable_grades(self) -> IntArray:
        """`grades` if the sample is usable, otherwise all `UNJUDGED`. Estimate rates only from these."""
        return self.grades if self.is_usable else np.full_like(self.grades, UNJUDGED)


@lru_cache(maxsize=4)
def generate_random_order(seed: int, record_count: int, merged_positions: tuple[int, ...] = ()) -> IntArray:
    """Permute the records by a random key each, so that adding records preserves the existing relative order."""
    # RandomState's stream is frozen, so a saved project draws the same sample under any later numpy.
    random_keys = np.random.RandomState(seed).random_sample(record_count + len(merged_positions))
    return np.argsort(
        random_keys[~np.isin(np.arange(len(random_keys)), merged_positions)][:record_count], kind="stable"
    )


def compute_sample_order(collection: Collection) -> IntArray:
    """Return the random order, with each randomly drawn label set moved ahead of the rest of its pool.

    Such a set is as valid a prefix as the seeded one. Seed papers, earlier judgements and later records keep their
    positions, so they enter the sample at the same rate as any other record.
    """
    order = generate_random_order(collection.seed, len(collection.records), collection.merged_positions).copy()
    for label_set in collection.label_sets:
        if label_set.selection_method in ("random", "presumed"):
            pool_mask, labelled_mask = get_label_pool(collection, label_set)
            order_indices = np.flatnonzero(pool_mask[order])
            pool_records = order[order_indices]
            order[order_indices] = np.r_[
                pool_records[labelled_mask[pool_records]], pool_records[~labelled_mask[pool_records]]
            ]
    return order


def get_label_pool(collection: Collection, label_set: LabelSet) -> tuple[BoolArray, BoolArray]:
    """Return masks of the records that `label_set` could have been drawn from, and of those that it grades."""
    log, first_entry = collection.log, collection.current_judgements.first_entry_indices
    pool_mask = (np.arange(len(first_entry)) < label_set.population_size) & (first_entry >= label_set.start)
    pool_mask[log.record_indices[log.match_origin("seed")]] = False
    return pool_mask, pool_mask & (first_entry < label_set.stop)


def get_imported_label_sets(collection: Collection) -> list[tuple[int, LabelSet]]:
    """Return (index, label set) for the imported sets, whose selection method only the user knows."""
    is_imported = collection.log.match_origin("imported")
    indexed_sets = enumerate(collection.label_sets)
    return [
        (index, label_set) for index, label_set in indexed_sets if is_imported[label_set.start : label_set.stop].any()
    ]


def get_random_sample(collection: Collection) -> Sample:
    """Return the longest fully judged prefix of the sample order."""
    order = compute_sample_order(collection)
    sample_size = int(np.argmax(np.append(collection.grades[order], UNJUDGED) == UNJUDGED))
    grades = np.full(len(order), UNJUDGED)
    grades[order[:sample_size]] = collection.grades[order[:sample_size]]
    relevant_count = int((grades > 0).sum())
    presumed_count = sum(
        label_set.stop - label_set.start
        for label_set in collection.label_sets
        if label_set.selection_method == "presumed"
    )
    seed_fraction = (
        min(_UNMARKED_SEED_RATE * presumed_count / max(relevant_count, 1), _MAX_SEED_FRACTION)
        if sample_size < len(order)
        else 0.0
    )
    return Sample(grades, sample_size, relevant_count, seed_fraction)


def count_judged_records(collection: Collection) -> int:
    """Return the number of records that have a grade."""
    return int((collection.grades != UNJUDGED).sum())


def assign_folds(record_count: int, fold_count: int) -> IntArray:
    """Return each record's cross-validation fold, which depends only on its position and so is stable."""
    return np.random.RandomState(0).randint(fold_count, size=record_count)
