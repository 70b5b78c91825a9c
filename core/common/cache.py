"""The one cache of derived results. `@cached` memoises a pure function by its arguments.

Hashable arguments are compared by value, and others, such as arrays, by identity. A long tuple that is passed again
is recognised by identity in constant time, so pass the tuple of records itself rather than a struct that contains it.
Callers must not mutate arguments or results. Results must not contain translated text.
"""

import inspect
import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import update_wrapper
from typing import cast, override

from core.common.memory import MemoryBlocks, estimate_memory
from core.common.progress import ProgressCallback, ignore_progress

MAX_CACHE_BYTES = 2 * 2**30  # holds the fits (0.5 MB each) and likelihood tables (0.4 MB each) of 2,000 curves
_MAX_LARGE_RESULTS = 3  # of one function: the current result, and those that one or two undo steps return to
_MAX_HASHED_ITEMS = 64  # of a tuple
_POLL_INTERVAL_SECONDS = 0.05  # how soon a waiting thread notices its cancellation


@dataclass(frozen=True, eq=False)
class _IdentityKey:
    """The key of an unhashable argument. The strong reference keeps its id unique."""

    value: object

    @override
    def __hash__(self) -> int:
        return id(self.value)

    @override
    def __eq__(self, other: object) -> bool:
        return isinstance(other, _IdentityKey) and self.value is other.value


@dataclass(frozen=True, eq=False)
class _LongTupleKey:
    """The key of a long tuple, hashed by a sample of its items."""

    items: tuple[object, ...]

    @override
    def __hash__(self) -> int:
        return hash((len(self.items), self.items[:: max(1, len(self.items) // _MAX_HASHED_ITEMS)]))

    @override
    def __eq__(self, other: object) -> bool:
        return isinstance(other, _LongTupleKey) and (self.items is other.items or self.items == other.items)


def _build_key(value: object) -> Hashable:
    if isinstance(value, (list, dict, set)):
        raise TypeError(f"An argument of a cached function must be immutable, not a {type(value).__name__}.")
    if isinstance(value, tuple) and len(value) <= _MAX_HASHED_ITEMS:
        return tuple(map(_build_key, value))
    key = _LongTupleKey(value) if isinstance(value, tuple) else value
    try:
        hash(key)
    except TypeError:
        return tuple(map(_build_key, value)) if isinstance(value, tuple) else _IdentityKey(value)
    return key


type _CallKey = tuple[Hashable, ...]
"""A function, then the keys of its arguments."""


@dataclass(frozen=True)
class _Entry:
    key: _CallKey
    result: object
    small_bytes: int
    blocks: MemoryBlocks


class CacheStore:
    """A thread-safe store that evicts the least recently used results beyond `max_bytes`, except the newest."""

    def __init__(self, max_bytes: int = MAX_CACHE_BYTES) -> None:
        self.max_bytes = max_bytes
        self.byte_count = 0
        """The estimated size of all arguments and results. A large object that entries share counts once."""
        self._entries: OrderedDict[_CallKey, _Entry] = OrderedDict()
        self._block_reference_counts: Counter[int] = Counter()
        self._block_sizes: dict[int, int] = {}
        self._pending: dict[Hashable, threading.Event] = {}
        self._generation = 0
        self._lock = threading.Lock()

    def get_or_compute(self, key: _CallKey, compute: Callable[[], object], progress: ProgressCallback) -> object:
        """Return the result for `key`. While another thread computes it, poll `progress`, which may cancel the wait."""
        while True:
            with self._lock:
                if entry := self._entries.get(key):
                    self._entries.move_to_end(entry.key)
                    return entry.result
                completion_event = self._pending.get(key)
                if completion_event is None:
                    self._pending[key] = threading.Event()
                    generation = self._generation
                    break
            while not completion_event.wait(_POLL_INTERVAL_SECONDS):
                progress(0)
        try:
            result = compute()
            self._add_entry(_Entry(key, result, *estimate_memory([key, result])), generation)
            return result
        finally:
            with self._lock:
                self._pending.pop(key).set()

    def clear(self) -> None:
        """Remove all stored results, and do not store those of computations that are already running."""
        with self._lock:
            self._generation += 1
            for key in list(self._entries):
                self._evict_entry(key)

    def trim_results(self, function: Hashable, max_count: int) -> None:
        """Evict all but the `max_count` most recently used results of `function`."""
        with self._lock:
            for entry in [entry for entry in self._entries.values() if entry.key[0] is function][:-max_count]:
                self._evict_entry(entry.key)

    def _add_entry(self, entry: _Entry, generation: int) -> None:
        with self._lock:
            if generation != self._generation:
                return
            self._entries[entry.key] = entry
            self.byte_count += entry.small_bytes
            for block_id, (_, size) in entry.blocks.items():
                self._block_reference_counts[block_id] += 1
                if block_id not in self._block_sizes:
                    self._block_sizes[block_id] = size
                    self.byte_count += size
            while self.byte_count > self.max_bytes and len(self._entries) > 1:
                self._evict_entry(next(iter(self._entries)))

    def _evict_entry(self, key: _CallKey) -> None:
        entry = self._entries.pop(key)
        self.byte_count -= entry.small_bytes
        for block_id in entry.blocks:
            self._block_reference_counts[block_id] -= 1
            if not self._block_reference_counts[block_id]:
                del self._block_reference_counts[block_id]
                self.byte_count -= self._block_sizes.pop(block_id)


_store = CacheStore()


class CachedFunction[**P, R]:
    """A pure function whose results are cached by all of its arguments except `progress`."""

    def __init__(self, function: Callable[P, R], max_result_count: int | None = None) -> None:
        self._function, self._max_result_count = function, max_result_count
        self._signature = inspect.signature(function)
        update_wrapper(self, function)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """Return the cached result, or compute it. Nothing is stored if the function raises an exception."""
        return self._get_or_compute(lambda: self._function(*args, **kwargs), self._signature.bind(*args, **kwargs))

    def store_result(self, result: R, /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Cache a `result` that another process computed for these arguments, unless one is already stored."""
        self._get_or_compute(lambda: result, self._signature.bind(*args, **kwargs))

    def _get_or_compute(self, compute: Callable[[], R], bound_arguments: inspect.BoundArguments) -> R:
        bound_arguments.apply_defaults()
        progress = bound_arguments.arguments.pop("progress", ignore_progress)
        key = self._function, *map(_build_key, bound_arguments.arguments.values())
        result = cast(R, _store.get_or_compute(key, compute, progress))
        if self._max_result_count:
            _store.trim_results(self._function, self._max_result_count)
        return result


def cached[**P, R](function: Callable[P, R]) -> CachedFunction[P, R]:
    """Cache the results of a pure module-level `function` in the process-wide store."""
    return CachedFunction(function)


def cached_large[**P, R](function: Callable[P, R]) -> CachedFunction[P, R]:
    """Like `cached`, for results that describe a whole project, of which only the most recent few are retained."""
    return CachedFunction(function, _MAX_LARGE_RESULTS)


def clear_cache() -> None:
    """Remove all results from the process-wide store."""
    _store.clear()


@contextmanager
def use_empty_cache(max_bytes: int = MAX_CACHE_BYTES) -> Iterator[CacheStore]:
    """Replace the process-wide store with an empty one, for all threads, and restore it on exit."""
    global _store
    previous_store, _store = _store, CacheStore(max_bytes)
    try:
        yield _store
    finally:
        _store = previous_store
