"""Export result tables as CSV, xlsx, HTML and tab-separated text, escaping text against formula injection."""

import codecs
import csv
import io
import math
import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from typing import BinaryIO

lazy from xlsxwriter import Workbook

from core.common.messages import InputError, tr
from core.common.numbers import format_exact
from core.common.progress import ProgressCallback, ignore_progress
from core.common.templating import load_template
from core.io import file_io
from core.reporting.results import ResultTable, TableEntry, get_display_text

_CLIPBOARD_TEMPLATE_PATH = Path(__file__).parent / "templates" / "clipboard.html.jinja"
_FORMULA_PATTERN = re.compile(r"\s*'*[=+\-@＝＋－＠]")
_MAX_SHEET_ROWS = 1_048_576
_MAX_CELL_LENGTH = 32_767
_MAX_SHEET_NAME_LENGTH = 31


def escape_formula(text: str) -> str:
    """Prefix `text` with an apostrophe if a spreadsheet would read it as a formula. Importing removes it."""
    return "'" + text if _FORMULA_PATTERN.match(text) and not re.fullmatch(r"-[0-9.]+", text) else text


def _format_full_precision(entry: TableEntry) -> str:
    if isinstance(entry, str):
        return escape_formula(entry)
    return format_exact(entry.value) if math.isfinite(entry.value) else entry.text


def _format_displayed(entry: TableEntry) -> str:
    """Format `entry` as displayed, with an ASCII minus sign that a spreadsheet can parse."""
    return escape_formula(entry) if isinstance(entry, str) else entry.text.replace("−", "-")


def write_rows(file: BinaryIO, rows: Iterable[Sequence[TableEntry]], bom: bool = False) -> None:
    """Write `rows` as UTF-8 CSV. Without `bom` at the start, Excel assumes the system's legacy encoding."""
    file.write(codecs.BOM_UTF8 * bom)
    csv.writer(codecs.getwriter("utf-8")(file)).writerows(map(_format_full_precision, row) for row in rows)


def export_tables(path: Path, tables: Sequence[ResultTable], progress: ProgressCallback = ignore_progress) -> None:
    """Write `tables` to `path`: one sheet each in an .xlsx workbook, otherwise one block each in a CSV file."""
    with file_io.open_atomic_write(path) as file:
        if path.suffix.lower() == ".xlsx":
            _write_workbook(file, tables, progress)
            return
        for index, table in enumerate(tables):
            write_rows(file, [[], [table.title], table.headers] if index else [table.headers], bom=not index)
            for start in range(0, len(table.rows), 2_000):
                progress((index + start / len(table.rows)) / len(tables))
                write_rows(file, table.rows[start : start + 2_000])


def _get_number_format(text: str) -> str:
    """Return the Excel number format that displays a full-precision value with the digits of `text`."""
    decimals = re.fullmatch(r"−?\d+\.(\d+)", text)
    return "0." + "0" * len(decimals[1]) if decimals else "0.0%" if text.endswith("%") else "General"


def _make_sheet_name(title: str, existing_names: Iterable[str]) -> str:
    """Return a valid Excel sheet name: short, without forbidden characters, and case-insensitively unique."""
    stem = re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", title).strip()[:_MAX_SHEET_NAME_LENGTH] or "Sheet"
    candidate_names = (
        f"{stem[: _MAX_SHEET_NAME_LENGTH - 4]} {copy_number}" if copy_number > 1 else stem for copy_number in count(1)
    )
    return next(
        candidate_name
        for candidate_name in candidate_names
        if candidate_name.lower() not in map(str.lower, existing_names)
    )


def _write_workbook(file: BinaryIO, tables: Sequence[ResultTable], progress: ProgressCallback) -> None:
    buffer = io.BytesIO()
    workbook = Workbook(buffer, {"in_memory": True})  # no temporary files, so only our own write can fail
    get_format = cache(lambda pattern: workbook.add_format({"num_format": pattern}))
    header_format = workbook.add_format({"bold": True, "bottom": 1})
    for index, table in enumerate(tables):
        if len(table.rows) >= _MAX_SHEET_ROWS:
            raise InputError(tr("“{title}” has more rows than a sheet can hold. Export it as CSV.", title=table.title))
        sheet = workbook.add_worksheet(_make_sheet_name(table.title, workbook.sheetnames))
        sheet.freeze_panes(1, 0)
        for column_index, header in enumerate(table.headers):
            texts = [header, *(row[column_index] for row in table.rows[:100])]
            max_width = max(
                len(text.encode("utf-8")) * 2 // 3 + len(text) // 3 if isinstance(text, str) else 10 for text in texts
            )
            sheet.set_column(column_index, column_index, min(60, max_width + 3))
            sheet.write_string(0, column_index, header, header_format)
        for row_number, row in enumerate(table.rows, 1):
            progress((index + row_number / len(table.rows)) / len(tables))
            overflow_column = len(row)
            for column_index, entry in enumerate(row):
                if not isinstance(entry, str) and math.isfinite(entry.value):
                    sheet.write_number(
                        row_number, column_index, entry.value, get_format(_get_number_format(entry.text))
                    )
                elif text := get_display_text(entry):
                    sheet.write_string(row_number, column_index, text[:_MAX_CELL_LENGTH])
                    # Text over the cell limit continues in the cells to the right.
                    for start in range(_MAX_CELL_LENGTH, len(text), _MAX_CELL_LENGTH):
                        sheet.write_string(row_number, overflow_column, text[start : start + _MAX_CELL_LENGTH])
                        overflow_column += 1
    workbook.close()
    file.write(buffer.getbuffer())


def format_tsv(table: ResultTable) -> str:
    """Format `table` as tab-separated text."""
    buffer = io.StringIO()
    csv.writer(buffer, delimiter="\t", lineterminator="\n").writerows(
        map(_format_displayed, row) for row in [table.headers, *table.rows]
    )
    return buffer.getvalue()


def format_clipboard_html(table: ResultTable) -> str:
    """Format `table` as an HTML document that Word and Excel can paste."""
    return load_template(_CLIPBOARD_TEMPLATE_PATH).render(table=table)
