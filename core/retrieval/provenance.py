"""Which searches found each record."""

import numpy as np

from core.common.cache import cached
from core.common.numbers import BoolArray, IntArray
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.records import Record
from core.retrieval.retrieval_project import Collection
from core.retrieval.searches import MAX_UPDATE_NUMBER


@cached
def _list_record_source_pairs(records: tuple[Record, ...]) -> tuple[IntArray, IntArray]:
    counts = [len(record.source_indices) for record in records]
    source_indices = np.array([index for record in records for index in record.source_indices], np.intp)
    return np.repeat(np.arange(len(records)), counts), source_indices


def get_source_mask(collection: Collection, source_indices: list[int]) -> BoolArray:
    """Return a mask of the records that any of the sources at `source_indices` found."""
    record_indices, pair_sources = _list_record_source_pairs(collection.records)
    mask = np.zeros(len(collection.records), bool)
    mask[record_indices[np.isin(pair_sources, source_indices)]] = True
    return mask


def get_last_update_number(collection: Collection) -> int:
    """Return the number of the latest update, or 0 if the search has none."""
    return max((source.search.update_number for source in collection.sources), default=0)


def get_update_numbers(collection: Collection) -> IntArray:
    """Return the number of the earliest update that found each record, which is 0 for the original search."""
    update_numbers = np.zeros(len(collection.records), np.intp)
    source_numbers = np.array([source.search.update_number for source in collection.sources], np.intp)
    for number in np.unique(source_numbers)[::-1]:
        update_numbers[get_source_mask(collection, np.flatnonzero(source_numbers == number).tolist())] = number
    return update_numbers


def get_latest_update_mask(collection: Collection) -> BoolArray:
    """Return a mask of the records that no search before the latest update found."""
    mask: BoolArray = get_update_numbers(collection) == get_last_update_number(collection)
    return mask


def choose_update_number(collection: Collection) -> int:
    """Return the number for an update that is being imported: the latest, if none of its new records is judged yet."""
    last_number = get_last_update_number(collection)
    is_started = (collection.grades[get_latest_update_mask(collection)] != UNJUDGED).any()
    return min(last_number + 1, MAX_UPDATE_NUMBER) if is_started or not last_number else last_number
