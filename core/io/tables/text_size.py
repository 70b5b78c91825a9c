"""Measure delimited text in chunks, so that an oversized file is rejected without being loaded."""

from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from core.common import limits
from core.common.messages import InputError, tr
from core.io.tables.grid import HEADER_ROW_ALLOWANCE

MAX_CELL_BYTES = 2**24
_CHUNK_BYTES = 2**18  # small enough to stay in the processor's cache
_SEPARATORS = b",\t;"
_QUOTE, _NEWLINE, _CARRIAGE_RETURN = b'"\n\r'


def _iter_chunks(file: BinaryIO) -> Iterator[NDArray[np.uint8]]:
    for chunk in iter(partial(file.read, _CHUNK_BYTES), b""):
        if b"\0" in chunk:  # UTF-16 puts one beside each ASCII character
            chunk = chunk.replace(b"\0", b"")
        yield np.frombuffer(chunk, np.uint8)


def require_text_size(file: BinaryIO, row_limit: int, row_noun: str) -> None:
    """Raise InputError if `file` has too many rows or cells, or too long a line.

    Line ends and separators outside quotation marks give an estimate; the parser checks the exact sizes later.
    """
    row_count = quote_count = line_length = 0
    separator_counts = np.zeros(len(_SEPARATORS), int)
    for chunk in _iter_chunks(file):
        line_break_mask = (chunk == _NEWLINE) | (chunk == _CARRIAGE_RETURN)
        line_length = 0 if line_break_mask.any() else line_length + len(chunk)
        line_break_mask[1:] &= ~line_break_mask[:-1]  # a blank line is no row
        special_bytes = chunk[
            np.logical_or.reduce([line_break_mask, *(chunk == byte for byte in (_QUOTE, *_SEPARATORS))])
        ]
        is_quote = special_bytes == _QUOTE
        unquoted_bytes = special_bytes[np.logical_xor.accumulate(is_quote) == bool(quote_count % 2)]
        quote_count += int(np.count_nonzero(is_quote))
        row_count += int(np.count_nonzero((unquoted_bytes == _NEWLINE) | (unquoted_bytes == _CARRIAGE_RETURN)))
        separator_counts += [np.count_nonzero(unquoted_bytes == separator) for separator in _SEPARATORS]
        limits.check_limit(row_count - HEADER_ROW_ALLOWANCE, row_limit, row_noun)
        limits.check_limit(separator_counts.max() + row_count, limits.MAX_CELLS, tr("cells"))
        if line_length > 4 * MAX_CELL_BYTES:
            raise InputError(tr("A line is too long: the limit is {limit} MB.", limit=4 * MAX_CELL_BYTES // 2**20))
