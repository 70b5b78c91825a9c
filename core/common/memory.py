"""Estimate the memory that objects hold, for the size limit of the cache."""

import gc
import sys
from collections.abc import Iterable
from itertools import islice
from types import FunctionType, ModuleType

import numpy as np

_MAX_TRAVERSED_LENGTH = 256  # A longer container is estimated from a sample of its items.
_SAMPLE_SIZE = 16
_GLOBAL_TYPES = (type, ModuleType, FunctionType)
_CONTAINER_TYPES = (tuple, list, dict, set, frozenset)
_MIN_BLOCK_BYTES = 4_096  # Sharing of smaller objects is not worth tracking.

type MemoryBlocks = dict[int, tuple[object, int]]
"""Large objects and their sizes in bytes, by `id`. The reference keeps the id unique."""


def estimate_memory(roots: Iterable[object]) -> tuple[int, MemoryBlocks]:
    """Return the total bytes of the small objects reachable from `roots`, and the large objects separately."""
    small_bytes = 0
    blocks: MemoryBlocks = {}
    visited_ids: set[int] = set()
    stack = list(roots)
    while stack:
        current_object = stack.pop()
        if id(current_object) in visited_ids or isinstance(current_object, _GLOBAL_TYPES):
            continue
        visited_ids.add(id(current_object))
        byte_count = sys.getsizeof(current_object)  # includes the data of an array that owns them
        if isinstance(current_object, np.ndarray):
            stack.append(current_object.base)
        elif isinstance(current_object, _CONTAINER_TYPES) and len(current_object) > _MAX_TRAVERSED_LENGTH:
            # A copy, since another thread may be filling a mutable container.
            items = current_object if isinstance(current_object, tuple) else list(current_object)
            sample = list(islice(items, 0, None, len(items) // _SAMPLE_SIZE))
            mapped_values = [current_object.get(key) for key in sample] if isinstance(current_object, dict) else []
            sample_bytes, sample_blocks = estimate_memory([*sample, *mapped_values])
            sample_bytes += sum(size for _, size in sample_blocks.values())
            byte_count += sample_bytes * len(items) // len(sample)
        else:
            stack += gc.get_referents(current_object)
        if byte_count >= _MIN_BLOCK_BYTES:
            blocks[id(current_object)] = current_object, byte_count
        else:
            small_bytes += byte_count
    return small_bytes, blocks
