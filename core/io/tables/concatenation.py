"""Concatenate the tables of several files row-wise."""

import re
from collections.abc import Iterable, Sequence
from copy import replace
from itertools import zip_longest

import numpy as np

from core.common import limits
from core.common.messages import tr
from core.common.numbers import format_exact, infer_decimal_mark, parse_cell
from core.common.synonyms import normalise_key
from core.io.tables import file_names
from core.io.tables.data_table import DataTable
from core.io.tables.grid import CodedColumn

_DECIMAL_COMMA_PATTERN = re.compile(r"[-+−]?[\d.]*\d,\d+")
_DECIMAL_SAMPLE_SIZE = 100


def concatenate_tables(tables: Sequence[DataTable]) -> DataTable:
    """Concatenate `tables`, matching column names in any case or width and leaving absent columns blank."""
    if len(tables) == 1:
        return tables[0]
    column_chunks: dict[str, dict[int, CodedColumn]] = {}
    column_name_by_key: dict[str, str] = {}
    original_headers: dict[str, str] = {}
    header_paths: dict[str, tuple[str, ...]] = {}
    for index, table in enumerate(tables):
        for source_column_name, column in _normalise_decimal_marks(table).items():
            column_name = (
                source_column_name
                if source_column_name in column_chunks
                else column_name_by_key.setdefault(normalise_key(source_column_name), source_column_name)
            )
            if index in column_chunks.get(
                column_name, {}
            ):  # two of one file's headers differ only in case or punctuation
                column_name = source_column_name
            if column_name not in column_chunks:
                column_chunks[column_name], original_headers[column_name] = {}, table.headers[source_column_name]
                header_paths |= {column_name: table.header_paths[source_column_name]} if table.header_paths else {}
            column_chunks[column_name][index] = column
    row_counts = [len(table.lines) for table in tables]
    limits.check_limit(len(column_chunks), limits.MAX_COLUMNS, tr("columns"))
    limits.check_limit(len(column_chunks) * sum(row_counts), limits.MAX_CELLS, tr("cells"))
    largest_table = max(tables, key=lambda table: len(table.lines))
    return DataTable(
        source=tr("{count} files", count=len(tables)),
        columns={
            column_name: _concatenate_columns(columns, row_counts) for column_name, columns in column_chunks.items()
        },
        lines=np.concatenate([table.lines for table in tables]),
        headers=original_headers,
        header_line=largest_table.header_line,
        overflow_mask=np.concatenate([table.overflow_mask for table in tables]),
        files=CodedColumn(
            ["", *(table.source for table in tables)], np.repeat(np.arange(1, len(tables) + 1), row_counts)
        ),
        header_paths=header_paths,
        row_titles=largest_table.row_titles,
        exclusions=tuple(exclusion for table in tables for exclusion in table.exclusions),
        notes=tuple(dict.fromkeys(note for table in tables for note in table.notes)),
        optional_files=frozenset(file_name for table in tables for file_name in table.optional_files),
    )


def _normalise_decimal_marks(table: DataTable) -> dict[str, CodedColumn]:
    """Convert decimal commas to points. This is done per file, since files may come from different locales."""
    samples = {column_name: column.values[:_DECIMAL_SAMPLE_SIZE] for column_name, column in table.columns.items()}
    comma_columns = [
        column_name for column_name, texts in samples.items() if any(map(_DECIMAL_COMMA_PATTERN.fullmatch, texts))
    ]
    if infer_decimal_mark(text for column_name in comma_columns for text in samples[column_name]) != ",":
        return table.columns
    return table.columns | {
        column_name: table.columns[column_name].map_values(_convert_decimal_comma) for column_name in comma_columns
    }


def _convert_decimal_comma(text: str) -> str:
    return format_exact(parse_cell(text, ","))


def _concatenate_columns(columns: dict[int, CodedColumn], row_counts: list[int]) -> CodedColumn:
    codes_by_value = {"": 0}
    codes = []
    for index, row_count in enumerate(row_counts):
        if column := columns.get(index):
            code_mapping = np.array(
                [codes_by_value.setdefault(text, len(codes_by_value)) for text in column.values], np.int32
            )
            codes.append(code_mapping[column.codes])
        else:
            codes.append(np.zeros(row_count, np.int32))
    return CodedColumn(list(codes_by_value), np.concatenate(codes))


def add_file_name_columns(table: DataTable, required_columns: Iterable[str]) -> DataTable:
    """Add columns for the file name and its parts, where they vary or are in `required_columns`."""
    source_names, required_keys = (
        table.files.values[1:],
        set(map(normalise_key, required_columns)) - set(map(normalise_key, table.columns)),
    )
    has_multiple_files = len(source_names) > 1
    new_columns = (
        {file_names.FILE_NAME_COLUMN: table.files}
        if has_multiple_files or normalise_key(file_names.FILE_NAME_COLUMN) in required_keys
        else {}
    )
    for index, name_parts in enumerate(zip_longest(*map(file_names.split_file_name, source_names), fillvalue="")):
        column_name = file_names.format_part_column_name(index)
        if len(set(name_parts)) > 1 or normalise_key(column_name) in required_keys:
            new_columns[column_name] = CodedColumn(["", *name_parts], table.files.codes).map_values(str)
    return replace(
        table,
        columns=table.columns | new_columns,
        headers=table.headers | {column_name: column_name for column_name in new_columns},
    )
