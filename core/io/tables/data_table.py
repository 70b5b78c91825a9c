"""A table of named columns built from a sheet, with a record of its excluded rows."""

import re
from collections.abc import Callable, Iterable
from copy import replace
from dataclasses import dataclass, field
from typing import override

import numpy as np

from core.common.messages import InputError, format_excerpt, join_truncated, tr
from core.common.numbers import BoolArray, IntArray, is_numeric, parse_cell
from core.common.synonyms import fold_text, normalise_key
from core.io.tables import headers
from core.io.tables.grid import CodedColumn, Sheet, is_value
from core.io.tables.header_rows import guess_header_block, guess_header_line, is_unit_row, parse_multirow_header

PATH_SEPARATOR = " / "
_SAMPLE_SIZE = 300
_MAX_LISTED_LINES, _MAX_QUOTED_NAMES = 5, 12  # longer lists would obscure the rest of a message


def quote_names(names: Iterable[str], max_count: int = _MAX_QUOTED_NAMES) -> str:
    """Join the first `_MAX_QUOTED_NAMES` of `names`, each truncated and in quotation marks."""
    return join_truncated((f"“{format_excerpt(name)}”" for name in names), max_count)


def normalise_response(text: str) -> str:
    """Normalise `text` so that values differing only in case, width or a trailing .0 compare equal."""
    return re.sub(r"^(-?\d+)(?:[.,]0+)?(?:e\+0+)?$", r"\1", fold_text(text).strip().replace("−", "-"))


@dataclass(frozen=True)
class ExcludedRows:
    """Rows excluded for one reason. `is_error` marks invalid data, which stops a batch run."""

    source: str
    """The first file that has such rows. `lines` refers to this file."""
    reason: str
    lines: IntArray
    is_error: bool
    row_count: int
    file_count: int = 1

    @override
    def __str__(self) -> str:
        lines = join_truncated(map(str, self.lines), _MAX_LISTED_LINES)
        if self.file_count > 1 and not self.is_error:
            format_arguments = {"count": f"{self.row_count:,}", "files": self.file_count}
            return tr("{count} rows in {files} files: {problem}", problem=self.reason, **format_arguments)
        if len(self.lines) == 1:
            return tr("Line {line}: {problem}", line=lines, problem=self.reason)
        return tr("Lines {lines} ({count} rows): {problem}", lines=lines, count=len(self.lines), problem=self.reason)

    def format_with_source(self, has_multiple_files: bool) -> str:
        """Format the exclusion, prefixed with its file name if one of several files must be identified."""
        return f"{self.source}: {self}" if has_multiple_files and (self.file_count == 1 or self.is_error) else str(self)


@dataclass(frozen=True)
class DataTable:
    """Dictionary-encoded columns by name, with the source file and line number of each row."""

    source: str
    columns: dict[str, CodedColumn]
    lines: IntArray
    headers: dict[str, str]
    """Each column's header as written. Names differ from headers only where those are blank or repeat."""
    header_line: int
    """The last line of the headers, or 0 where there are none."""
    overflow_mask: BoolArray
    """Rows with a number beyond the last header, as when a comma is both separator and decimal mark."""
    files: CodedColumn
    """The file that each row is from."""
    header_paths: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For multi-row headers, each column's labels from top to bottom."""
    row_titles: tuple[str, ...] = ("",)
    """The title of each header row, or "" if it has none."""
    exclusions: tuple[ExcludedRows, ...] = ()
    notes: tuple[str, ...] = ()
    optional_files: frozenset[str] = frozenset()
    """Files that were found by scanning a directory, and need not hold data."""

    def find_column(self, column_name: str) -> str:
        """Resolve `column_name` (in any case or width, or a 1-based column number) to a column name, or raise
        InputError.
        """
        if column_name in self.columns:
            return column_name
        for normalise in (str, fold_text, normalise_key):
            for candidate in self.columns:
                if normalise(candidate) == normalise(column_name.strip()):
                    return candidate
        if column_name.isascii() and column_name.isdigit() and 1 <= int(column_name) <= len(self.columns):
            return list(self.columns)[int(column_name) - 1]
        raise InputError(
            tr(
                "There is no column “{name}”. The columns are {names}.",
                name=format_excerpt(column_name),
                names=quote_names(self.columns),
            )
        )

    def sample_values(self, column_name: str) -> list[str]:
        """Return the non-missing values among the first `_SAMPLE_SIZE` non-blank cells of `column_name`."""
        column = self.columns[column_name]
        values = (column.values[code] for code in column.codes[column.filled_mask][:_SAMPLE_SIZE].tolist())
        return [value for value in values if not headers.is_missing(value)]

    def compute_match_fraction(self, column_name: str, predicate: Callable[[str], bool]) -> float:
        """Return the fraction of the sampled values of `column_name` that satisfy `predicate`."""
        sample = self.sample_values(column_name)
        return sum(map(predicate, sample)) / len(sample) if sample else 0.0

    @property
    def row_ids(self) -> IntArray:
        """An id for each row that is stable under filtering."""
        return self.files.codes.astype(np.int64) << 32 | self.lines

    def get_non_missing_mask(self, column_name: str) -> BoolArray:
        """Return a mask of the rows in which `column_name` is not missing."""
        return ~self.columns[column_name].compute_mask(headers.is_missing)

    def build_exclusion(self, row_mask: BoolArray, reason: str, is_error: bool = False) -> ExcludedRows:
        """Build the record that the rows in `row_mask` are excluded for `reason`."""
        file_codes = self.files.codes[row_mask]
        is_first_file: BoolArray = file_codes == int(file_codes[0])
        lines = self.lines[row_mask][is_first_file]
        return ExcludedRows(
            self.files.values[file_codes[0]], reason, lines, is_error, len(file_codes), len(np.unique(file_codes))
        )

    def take_rows(self, row_indices: IntArray) -> DataTable:
        """Return a table of the rows at `row_indices`."""
        return replace(
            self,
            columns={column_name: column.take_rows(row_indices) for column_name, column in self.columns.items()},
            lines=self.lines[row_indices],
            overflow_mask=self.overflow_mask[row_indices],
            files=CodedColumn(self.files.values, self.files.codes[row_indices]),
        )


def build_data_table(
    sheet: Sheet, source: str = "", header_line: int | None = None, header_row_count: int | None = None
) -> DataTable:
    """Build a DataTable from `sheet`, guessing `header_line` and `header_row_count` if they are None."""
    if not len(sheet.lines):
        raise InputError(tr("There is no data."))
    header_line, header_row_count = _locate_header(sheet, header_line, header_row_count)
    filled_counts = np.sum([column.filled_mask for column in sheet.columns], axis=0)
    data_mask = (sheet.lines > header_line) & (filled_counts > 0)
    paths: list[tuple[str, ...]] = [("",)] * len(sheet.columns)
    row_titles: tuple[str, ...] = ("",)
    if header_line in sheet.lines:
        index = int(np.searchsorted(sheet.lines, header_line))
        paths = [(" ".join(text.split()),) for text in sheet.get_row(index)]
        # Concatenated files repeat the header, and a row of units is part of the header.
        is_header = np.all([column.codes == column.codes[index] for column in sheet.columns], axis=0)
        data_mask &= ~is_header
        if data_mask[index + 1 :].sum() > 1 and is_unit_row(sheet.get_row(index + 1)):
            data_mask[index + 1] = False
        title_indices = np.flatnonzero(is_header) - 1
        if header_row_count > 1:
            multirow_header = parse_multirow_header(
                [sheet.get_row(row_index) for row_index in range(max(0, index + 1 - header_row_count), index + 1)]
            )
            paths, row_titles = multirow_header.paths, multirow_header.row_titles
        elif len(title_indices) > 1 and title_indices[0] >= 0 and (filled_counts[title_indices] == 1).all():
            # Blocks that each have a title over the header are conditions.
            data_mask[title_indices] = False
            titles = CodedColumn(
                ["", *("".join(sheet.get_row(row_index)) for row_index in title_indices.tolist())], np.cumsum(is_header)
            )
            sheet, paths = replace(sheet, columns=[titles, *sheet.columns]), [("condition",), *paths]
    elif not header_line:
        # Titles above headerless data have one cell and no number.
        for index in range(int(np.argmin(filled_counts == 1))):
            data_mask[index] &= is_value("".join(sheet.get_row(index)))
    if not data_mask.any():
        raise InputError(tr("There is no data below the header in line {line}.", line=header_line))
    table = _build_named_columns(sheet, np.flatnonzero(data_mask), paths, source, header_line)
    return _drop_total_row(replace(table, row_titles=row_titles))


def _locate_header(sheet: Sheet, line: int | None, row_count: int | None) -> tuple[int, int]:
    block = guess_header_block(sheet) if row_count != 1 else None
    if block and line in (None, block[0]):
        return block[0], row_count or block[1]
    if line is None:
        line = guess_header_line(sheet)
        if row_count and np.searchsorted(sheet.lines, line) < row_count - 1 < len(sheet.lines):
            line = int(sheet.lines[row_count - 1])
    return line, row_count or 1


def _build_named_columns(
    sheet: Sheet, row_indices: IntArray, paths: list[tuple[str, ...]], source: str, header_line: int
) -> DataTable:
    columns: dict[str, CodedColumn] = {}
    named_paths: dict[str, tuple[str, ...]] = {}
    overflow_mask = np.zeros(len(row_indices), bool)
    last_header_index = max((column_index for column_index, path in enumerate(paths) if any(path)), default=len(paths))
    for column_index, (path, column) in enumerate(zip(paths, sheet.columns, strict=True)):
        column = column.take_rows(row_indices)
        if not path[-1] and len(column.values) == 1:
            continue
        column_name = base_name = PATH_SEPARATOR.join(filter(None, path)) or tr(
            "Column {number}", number=column_index + 1
        )
        duplicate_number = 1
        while column_name in columns:
            duplicate_number += 1
            column_name = f"{base_name} ({duplicate_number})"
        columns[column_name], named_paths[column_name] = column, path
        if column_index > last_header_index:
            overflow_mask |= column.compute_mask(is_numeric)
    original_headers = {
        column_name: next(filter(None, reversed(path)), "") for column_name, path in named_paths.items()
    }
    files = CodedColumn(["", source], np.ones(len(row_indices), np.int32))
    multirow_paths = {column_name: path for column_name, path in named_paths.items() if len(path) > 1}
    return DataTable(
        source, columns, sheet.lines[row_indices], original_headers, header_line, overflow_mask, files, multirow_paths
    )


def _drop_total_row(table: DataTable) -> DataTable:
    """Exclude a final row of totals, which is not a record, category or level."""
    last_index = len(table.lines) - 1
    cells = [column[last_index] for column in table.columns.values()]
    words = [text for text in cells if text and not is_numeric(text)]
    if last_index < 1 or not (
        len(words) == 1 and _is_unique_total_label(table, words[0]) if words else _is_unlabelled_total_row(table, cells)
    ):
        return table
    exclusion = table.build_exclusion(np.arange(last_index + 1) == last_index, tr("It holds totals."))
    return replace(table.take_rows(np.arange(last_index)), exclusions=(exclusion,))


def _is_unique_total_label(table: DataTable, label: str) -> bool:
    """Return whether `label` means "total" and occurs once; in several rows it names a condition."""
    column = next(column for column in table.columns.values() if column[-1] == label)
    return normalise_key(label) in headers.TOTAL_ROW_LABELS and np.count_nonzero(column.codes == column.codes[-1]) == 1


def _is_unlabelled_total_row(table: DataTable, cells: list[str]) -> bool:
    """Return whether the last row has no label and holds only the column sums."""
    if cells[0] or len(table.lines) < 4:
        return False
    for column, text in zip(table.columns.values(), cells, strict=True):
        if text:
            numbers = np.array([0.0 if isinstance(cell, str) else cell for cell in map(parse_cell, column.values)])
            *preceding_values, total = numbers[column.codes].tolist()
            if total <= max(preceding_values) or not np.isclose(sum(preceding_values), total):
                return False
    return True
