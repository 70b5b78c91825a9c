"""The chronological log of judgements."""

import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Literal, get_args, override

import numpy as np
from msgspec import Struct, field

from core.common.numbers import BoolArray, IntArray

Origin = Literal["random", "ranked", "picked", "imported", "seed"]
"""How a record came to be judged. A seed is a paper that was known to be relevant beforehand."""

SelectionMethod = Literal["unknown", "random", "presumed", "picked"]
"""How an imported label set's records were selected. "presumed" may be random, but is unconfirmed."""

UNJUDGED = -1
_ORIGIN_CODES = {origin: code for code, origin in enumerate(get_args(Origin))}
_PAGE_SIZE = 256  # near the square root of the longest log, which minimises copying on append


class Judgement(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False, forbid_unknown_fields=True):
    """A log entry: the grade, origin, note and exclusion reason of one record."""

    record_index: int
    """The record's index in the collection, or its id if the entry belongs to a `Review`."""
    grade: int
    """`UNJUDGED` withdraws an earlier judgement, or leaves a note on a record that has none."""
    origin: Origin
    note: str = ""
    reason: str = ""
    """Why the record was excluded."""
    time: int = 0
    """Microseconds since the epoch, which order one reviewer's entries across files. 0 if there was no team."""


class LabelSet(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The judgements that one import added: the entries of the log from `start` up to `stop`."""

    name: str
    start: int
    stop: int
    population_size: int = field(name="population")
    """How many records the collection had after the import."""
    tool: str = ""
    """The screening tool that the labels come from, if that is known."""
    selection_method: SelectionMethod = field(default="unknown", name="chosen")
    in_reading_order: bool = False
    """The tool ranked the records, and its file says in which order they were read."""
    first_record: int = 0
    """The file's reading order is evidence only about records from this index on, since it lacked earlier ones."""


class LaterImport(Struct, frozen=True, forbid_unknown_fields=True):
    """The records from index `first_record` on were added when the log had `first_entry` entries."""

    first_record: int
    first_entry: int


@dataclass(frozen=True)
class _Page:
    entries: tuple[Judgement, ...]
    array: IntArray = dataclasses.field(compare=False)


def _build_page(entries: tuple[Judgement, ...]) -> _Page:
    rows = [(entry.record_index, entry.grade, _ORIGIN_CODES[entry.origin]) for entry in entries]
    return _Page(entries, np.array(rows, np.int32))


class JudgementLog:
    """An immutable sequence, stored in pages that successive logs share, so that thousands of undo steps stay small."""

    __slots__ = ("_pages",)

    def __init__(self, entries: Iterable[Judgement] = ()) -> None:
        entry_tuple = tuple(entries)
        self._pages = tuple(
            _build_page(entry_tuple[start : start + _PAGE_SIZE]) for start in range(0, len(entry_tuple), _PAGE_SIZE)
        )

    def concatenate_entries(self, entries: Iterable[Judgement]) -> JudgementLog:
        """Return a new log with `entries` appended."""
        last_entries = self._pages[-1].entries if self._pages else ()
        extended_log = JudgementLog(chain(last_entries, entries))
        extended_log._pages = self._pages[:-1] + extended_log._pages
        return extended_log

    def has_prefix(self, other: JudgementLog) -> bool:
        """Return whether `other` is a prefix of this log."""
        if not other or len(other) > len(self):
            return not other
        *full_pages, last_page = other._pages
        return self._pages[: len(full_pages)] == tuple(full_pages) and (
            self._pages[len(full_pages)].entries[: len(last_page.entries)] == last_page.entries
        )

    def __len__(self) -> int:
        return (len(self._pages) - 1) * _PAGE_SIZE + len(self._pages[-1].entries) if self._pages else 0

    def __iter__(self) -> Iterator[Judgement]:
        return chain.from_iterable(page.entries for page in self._pages)

    def __getitem__(self, index: int) -> Judgement:
        page_index, offset = divmod(range(len(self))[index], _PAGE_SIZE)
        return self._pages[page_index].entries[offset]

    @override
    def __eq__(self, other: object) -> bool:
        return isinstance(other, JudgementLog) and self._pages == other._pages

    @override
    def __hash__(self) -> int:
        return len(self)

    @override
    def __repr__(self) -> str:
        return f"Log({list(self)})"

    @property
    def record_indices(self) -> IntArray:
        """Each entry's record index."""
        record_indices: IntArray = _get_columns(self)[0]
        return record_indices

    @property
    def grades(self) -> IntArray:
        """Each entry's grade."""
        grades: IntArray = _get_columns(self)[1]
        return grades

    def match_origin(self, origin: Origin) -> BoolArray:
        """Return a mask of the entries whose origin is `origin`."""
        match_mask: BoolArray = _get_columns(self)[2] == _ORIGIN_CODES[origin]
        return match_mask


@lru_cache(maxsize=4)
def _get_columns(log: JudgementLog) -> IntArray:
    return np.concatenate([np.empty((0, 3), np.int32), *(page.array for page in log._pages)]).T.astype(np.intp, "C")


@dataclass(frozen=True)
class CurrentJudgements:
    """The current state of each record according to a log."""

    grades: IntArray
    """The last grade, or `UNJUDGED`."""
    last_entry_indices: IntArray
    """The log index of each record's last entry, or −1."""
    first_entry_indices: IntArray
    """The log index of the entry that first graded each record, or the log's length."""


@lru_cache(maxsize=4)  # not kept with each log, since every undo step would then hold arrays as long as the collection
def compute_current_judgements(log: JudgementLog, record_count: int) -> CurrentJudgements:
    """Reduce `log` to the current grade and the first and last entry of each of `record_count` records."""
    last_entry_indices, first_entry_indices = np.full(record_count, -1), np.full(record_count, len(log))
    np.maximum.at(last_entry_indices, log.record_indices, np.arange(len(log)))
    graded_indices = np.flatnonzero(log.grades != UNJUDGED)
    np.minimum.at(first_entry_indices, log.record_indices[graded_indices], graded_indices)
    grades = np.append(log.grades, UNJUDGED)[last_entry_indices]
    grades.flags.writeable = False
    return CurrentJudgements(grades, last_entry_indices, first_entry_indices)
