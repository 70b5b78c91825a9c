"""A sheet as a column-oriented grid of text."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count, islice, zip_longest

import numpy as np
from numpy.typing import NDArray

from core.common import limits
from core.common.messages import tr
from core.common.numbers import BoolArray, IntArray, is_numeric
from core.common.progress import ProgressCallback
from core.common.synonyms import parse_boolean

type CodeArray = NDArray[np.int32 | np.intp]
"""Indices into the distinct values of a column. Sheets are read as 32-bit codes to save memory."""

_CHUNK_ROW_COUNT = 2_000
HEADER_ROW_ALLOWANCE = 100
"""The number of rows allowed for titles and headers beyond the row limit."""


@dataclass(frozen=True)
class CodedColumn:
    """A dictionary-encoded text column, so that each distinct value is parsed only once.

    `values` holds the distinct strings, with "" first; `codes` holds each row's index into `values`.
    """

    values: list[str]
    codes: CodeArray

    def __getitem__(self, row: int) -> str:
        return self.values[int(self.codes[row])]

    @property
    def filled_mask(self) -> BoolArray:
        """A mask of the non-blank rows."""
        return self.codes > 0

    def take_rows(self, row_indices: IntArray) -> CodedColumn:
        """Return a column of the rows at `row_indices`, dropping unused values."""
        codes = self.codes[row_indices]
        used_mask = np.bincount(codes, minlength=1) > 0
        used_mask[0] = True
        return CodedColumn(
            [self.values[code] for code in np.flatnonzero(used_mask).tolist()], (np.cumsum(used_mask) - 1)[codes]
        )

    def compute_mask(self, predicate: Callable[[str], bool]) -> BoolArray:
        """Return a mask of the rows whose value satisfies `predicate`."""
        value_mask: BoolArray = np.array([predicate(value) for value in self.values], bool)
        return value_mask[self.codes]

    def map_values(self, transform: Callable[[str], str]) -> CodedColumn:
        """Return a column with `transform` applied to each value, merging equal results."""
        codes_by_value = {"": 0}
        codes = [codes_by_value.setdefault(transform(value), len(codes_by_value)) for value in self.values]
        return CodedColumn(list(codes_by_value), np.array(codes, np.int32)[self.codes])


@dataclass(frozen=True)
class Sheet:
    """The non-blank rows of a worksheet or text file, as dictionary-encoded columns."""

    name: str
    columns: list[CodedColumn]
    lines: IntArray
    """Where each row starts in its file, from 1."""
    encoding: str = ""
    """The encoding of its text, if that was guessed."""
    is_hidden: bool = False

    def get_row(self, index: int) -> list[str]:
        """Return the cells of the row at `index`."""
        return [column[index] for column in self.columns]


def is_value(text: str) -> bool:
    """Return whether `text` is a number or a Boolean symbol such as ○, and therefore not a header."""
    return is_numeric(text) or (parse_boolean(text) is not None and len(text) == 1 and not text.isalpha())


def build_sheet(
    sheet_name: str, rows: Iterable[tuple[int, Sequence[str]]], expected_row_count: int, progress: ProgressCallback
) -> Sheet:
    """Build a Sheet from (line number, cells) pairs, skipping blank rows. `expected_row_count` scales progress."""
    code_maps: list[dict[str, int]] = []
    chunks: list[list[CodeArray]] = []
    lines: list[int] = []
    rows = iter(rows)
    while chunk := list(islice(rows, _CHUNK_ROW_COUNT)):
        progress(min(chunk[0][0] / expected_row_count, 1))
        chunk = [numbered_row for numbered_row in chunk if any(numbered_row[1])]
        column_count = max([len(code_maps), *(len(row) for _, row in chunk)])
        limits.check_limit(column_count, limits.MAX_COLUMNS, tr("columns"))
        limits.check_limit(len(lines) + len(chunk) - HEADER_ROW_ALLOWANCE, limits.MAX_ROWS, tr("rows"))
        limits.check_limit(column_count * (len(lines) + len(chunk)), limits.MAX_CELLS, tr("cells"))
        while len(code_maps) < column_count:
            code_maps.append(defaultdict(count(1).__next__, {"": 0}))
            chunks.append([np.zeros(len(lines), np.int32)])
        columns = zip_longest(*(row for _, row in chunk), fillvalue="")
        for code_map, codes, cells in zip_longest(code_maps, chunks, columns, fillvalue=None):
            assert code_map is not None and codes is not None
            codes.append(np.fromiter(map(code_map.__getitem__, map(str.strip, cells or [""] * len(chunk))), np.int32))
        lines += [line for line, _ in chunk]
    distinct_values = map(list, code_maps)
    return Sheet(
        sheet_name,
        [
            CodedColumn(*values_and_codes)
            for values_and_codes in zip(distinct_values, map(np.concatenate, chunks), strict=True)
        ],
        np.array(lines, int),
    )
