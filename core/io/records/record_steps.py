"""Apply filters and recodes, by field or tag, to records from non-tabular formats."""

from collections.abc import Sequence
from copy import replace

import numpy as np

from core.common.preparation import PreprocessingSteps
from core.io.records.citation import RecordEntry
from core.io.tables.data_table import DataTable
from core.io.tables.grid import CodedColumn
from core.io.tables.row_steps import apply_steps
from core.retrieval.records import Record

_FIELDS = ("title", "abstract", "year", "journal", "kind", "volume", "issue", "pages", "issn", "doi", "pmid")


def _encode_column(texts: Sequence[str]) -> CodedColumn:
    code_by_text = {"": 0}
    codes = np.array([code_by_text.setdefault(text, len(code_by_text)) for text in texts], np.int32)
    return CodedColumn(list(code_by_text), codes)


def _build_data_table(records: Sequence[Record], source: str) -> DataTable:
    """Build a table of `records`, in which a row's line number is the record's 1-based number."""
    extra_columns = [dict(record.other) for record in records]
    columns = {field: _encode_column([getattr(record, field) for record in records]) for field in _FIELDS}
    for column_name in sorted(set().union(*extra_columns) - set(_FIELDS)):
        columns[column_name] = _encode_column([record_columns.get(column_name, "") for record_columns in extra_columns])
    line_numbers, files = np.arange(1, len(records) + 1), _encode_column([source] * len(records))
    return DataTable(
        source,
        columns,
        line_numbers,
        {column_name: column_name for column_name in columns},
        0,
        np.zeros(len(records), bool),
        files,
    )


def apply_steps_to_entries(
    entries: Sequence[RecordEntry], steps: PreprocessingSteps, source: str
) -> tuple[DataTable, list[RecordEntry]]:
    """Apply `steps`, and return the table, which lists the exclusions, and the remaining entries."""
    table = apply_steps(_build_data_table([record for _, record, _ in entries], source), steps)
    recoded_columns = {table.find_column(recode.column) for recode in steps.recodes}
    remaining_entries = []
    for row_index, record_number in enumerate(table.lines.tolist()):
        line_number, record, error = entries[record_number - 1]
        if recoded_values := {column_name: table.columns[column_name][row_index] for column_name in recoded_columns}:
            fields = {
                column_name: recoded_values.pop(column_name) for column_name in recoded_columns.intersection(_FIELDS)
            }
            extra_columns = sorted(
                column_item for column_item in (dict(record.other) | recoded_values).items() if column_item[1]
            )
            record = replace(record, other=tuple(extra_columns), **fields)
        remaining_entries.append((line_number, record, error))
    return table, remaining_entries
