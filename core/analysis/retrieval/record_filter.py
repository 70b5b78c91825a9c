"""Searching, filtering and sorting the list of records."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.analysis.retrieval.decision import compute_decision
from core.common.cache import cached_large
from core.common.numbers import BoolArray, IntArray
from core.common.progress import ProgressCallback
from core.common.synonyms import fold_text
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.provenance import get_source_mask, get_update_numbers
from core.retrieval.records import Record
from core.retrieval.retrieval_project import Collection, RetrievalProject
from core.retrieval.screening.queue import get_skipped_mask
from core.retrieval.screening.sampling import get_random_sample

Subset = Literal[
    "all", "unjudged", "judged", "relevant", "grade", "skipped", "noted", "sample", "retrieved", "missed", "category",
    "source", "update",
]  # fmt: skip
SortKey = Literal["position", "grade", "order", "origin", "year", "title"]


@dataclass(frozen=True)
class RecordListQuery:
    """The text filter, subset and sort order of the record list."""

    text: str = ""
    """Every word of it must occur somewhere in a record or its note."""
    subset: Subset = "all"
    subset_index: int = 0
    """The grade, category, source or update, if `subset` is one of those."""
    sort_key: SortKey = "position"
    is_descending: bool = False


def get_reading_ranks(collection: Collection) -> IntArray:
    """Return each record's 1-based position in the reading order, or 0 if it is unjudged."""
    order = collection.reading_order
    ranks = np.zeros(len(collection.records), np.intp)
    ranks[order] = np.arange(1, len(order) + 1)
    return ranks


def select_positions(retrieval: RetrievalProject, list_query: RecordListQuery, progress: ProgressCallback) -> IntArray:
    """Return the positions of the records that satisfy `list_query`, in its sort order."""
    collection = retrieval.collection
    visible_mask = _get_subset_mask(retrieval, list_query, progress)
    if words := fold_text(list_query.text).split():
        match_mask = _match_text(collection.records, list_query.text, progress).copy()
        for record_index, annotation in _get_annotations(collection).items():
            match_mask[record_index] |= all(word in fold_text(annotation) for word in words)
        visible_mask = visible_mask & match_mask
    positions = np.flatnonzero(visible_mask)
    keys, is_blank = _compute_sort_keys(collection, positions, list_query.sort_key)
    return positions[np.lexsort((-keys if list_query.is_descending else keys, is_blank))]


@cached_large
def _match_text(records: tuple[Record, ...], text: str, progress: ProgressCallback) -> BoolArray:
    words, match_mask = fold_text(text).split(), np.zeros(len(records), bool)
    for position, record in enumerate(records):
        progress(position / len(records))
        fields = record.title, record.abstract, record.journal, record.year, record.doi, record.pmid
        record_text = fold_text(" ".join([*fields, *record.authors, *record.keywords]))
        match_mask[position] = all(word in record_text for word in words)
    return match_mask


def _get_subset_mask(retrieval: RetrievalProject, list_query: RecordListQuery, progress: ProgressCallback) -> BoolArray:
    collection, grades = retrieval.collection, retrieval.collection.grades
    if list_query.subset in ("retrieved", "missed", "category"):
        decision = compute_decision(retrieval, progress)
        categories = decision.analysis.categories
        assert categories is not None
        if list_query.subset == "category":
            return categories == list_query.subset_index
        retrieved_mask = decision.retrieve_mask[categories]
        return retrieved_mask if list_query.subset == "retrieved" else ~retrieved_mask & (grades > 0)
    mask_builders: dict[Subset, Callable[[], BoolArray]] = {
        "all": lambda: np.ones(len(grades), bool),
        "unjudged": lambda: grades == UNJUDGED,
        "judged": lambda: grades != UNJUDGED,
        "relevant": lambda: grades > 0,
        "grade": lambda: grades == list_query.subset_index,
        "source": lambda: get_source_mask(collection, [list_query.subset_index]),
        "update": lambda: get_update_numbers(collection) == list_query.subset_index,
        "skipped": lambda: get_skipped_mask(collection),
        "noted": lambda: np.isin(np.arange(len(grades)), list(_get_annotations(collection))),
        "sample": lambda: get_random_sample(collection).grades != UNJUDGED,
    }
    return mask_builders[list_query.subset]()


def _get_annotations(collection: Collection) -> dict[int, str]:
    current_entries = {entry.record_index: entry for entry in collection.log}
    return {
        record_index: f"{judgement.note} {judgement.reason}"
        for record_index, judgement in current_entries.items()
        if judgement.note or judgement.reason
    }


def _compute_sort_keys(collection: Collection, positions: IntArray, key: SortKey) -> tuple[IntArray, BoolArray]:
    """Return each record's rank by `key`, and a mask of blank values, which sort last."""
    if key == "position":
        return positions, np.zeros(len(positions), bool)
    is_unjudged = collection.grades[positions] == UNJUDGED
    if key in ("grade", "order"):
        return (collection.grades if key == "grade" else get_reading_ranks(collection))[positions], is_unjudged
    if key == "origin":
        texts = [str(collection.get_origin(position) or "") for position in positions.tolist()]
    else:
        texts = [fold_text(getattr(collection.records[position], key)) for position in positions.tolist()]
    rank_by_text = {text: rank for rank, text in enumerate(sorted(set(texts)))}
    return np.array([rank_by_text[text] for text in texts], np.intp), np.array([not text for text in texts], bool)
