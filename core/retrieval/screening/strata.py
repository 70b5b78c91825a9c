"""Derive from the judgement log which reads are evidence about which unread records."""

from dataclasses import dataclass

import numpy as np

from core.common.numbers import BoolArray, IntArray
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.retrieval_project import Collection
from core.retrieval.screening.queue import get_skipped_mask
from core.retrieval.screening.recall_bound import Stratum


@dataclass(frozen=True)
class ReadingHistory:
    """The judged and the skipped records, in the order in which they were first presented."""

    records: IntArray
    entries: IntArray
    """The log index of each record's first presentation."""
    is_ranked: BoolArray
    is_drawn: BoolArray
    """Ranked or drawn at random, as opposed to picked by hand or imported without an order."""
    unread: BoolArray
    """For every record of the collection, whether it is neither judged nor skipped."""
    ranked_since: IntArray
    """For every record of the collection, the log index from which each ranking included it."""


def get_reading_history(collection: Collection) -> ReadingHistory:
    """Build the reading history. A skipped record keeps its first position, even if it is judged later."""
    log = collection.log
    is_ranked, is_random = log.match_origin("ranked"), log.match_origin("random")
    ranked_since = collection.import_entries
    for labels in collection.label_sets:
        label_slice = slice(labels.start, labels.stop)
        # Kakushin's own exports state each record's origin, so their order alone implies no ranking.
        if labels.in_reading_order and labels.selection_method != "random" and labels.tool != "Kakushin":
            is_ranked[label_slice] |= log.grades[label_slice] != UNJUDGED
        is_covered = log.record_indices[label_slice] >= labels.first_record
        is_ranked[label_slice] &= is_covered
        is_random[label_slice] &= is_covered
        if is_ranked[label_slice].any():
            uncovered_ranked_since = ranked_since[: labels.first_record]
            np.maximum(uncovered_ranked_since, labels.stop, out=uncovered_ranked_since)
    is_drawn = is_ranked | is_random
    first_entry, drawn_entries = collection.current_judgements.first_entry_indices.copy(), np.flatnonzero(is_drawn)
    np.minimum.at(first_entry, log.record_indices[drawn_entries], drawn_entries)
    is_unread = (collection.own_grades == UNJUDGED) & ~get_skipped_mask(collection)
    entry_indices = np.sort(np.minimum(first_entry, collection.current_judgements.last_entry_indices)[~is_unread])
    return ReadingHistory(
        log.record_indices[entry_indices],
        entry_indices,
        is_ranked[entry_indices],
        is_drawn[entry_indices],
        is_unread,
        ranked_since,
    )


def count_earlier_reads(collection: Collection) -> IntArray:
    """For each record, count the judgements in `collection.reading_order` that are no evidence about it."""
    first_entries = collection.current_judgements.first_entry_indices[collection.reading_order]
    return np.searchsorted(first_entries, get_reading_history(collection).ranked_since)


def split_strata(collection: Collection, history: ReadingHistory) -> list[Stratum]:
    """Split the collection wherever some draws could reach the records on one side only.

    A skipped record counts as relevant, because its label is unknown.
    """
    drawn_entries, record_count = history.entries[history.is_drawn], len(collection.records)
    stratum_keys = np.searchsorted(
        drawn_entries, collection.import_entries
    )  # the number of draws before each record's import
    for labels in collection.label_sets:
        if ((labels.start <= drawn_entries) & (drawn_entries < labels.stop)).any():
            stratum_keys[labels.first_record :] += (
                record_count + 1
            )  # exceeds any number of draws, so keys stay distinct
    is_skipped = collection.own_grades[history.records] == UNJUDGED
    is_relevant, read_keys = is_skipped | (collection.grades[history.records] > 0), stratum_keys[history.records]
    return [
        Stratum(
            is_relevant[read_keys == key],
            history.is_drawn[read_keys == key],
            int(history.unread[stratum_keys == key].sum()),
        )
        for key in np.unique(stratum_keys)
    ]


def is_separate_stratum(collection: Collection, mask: BoolArray) -> bool:
    """Return whether no unread record outside `mask` shares a stratum with it.

    Only then may draws that are restricted to `mask` count as evidence for the stopping rules.
    """
    history = get_reading_history(collection)
    stratum_keys = np.searchsorted(history.entries[history.is_drawn], collection.import_entries)
    return not np.isin(stratum_keys[history.unread & ~mask], stratum_keys[mask]).any()
