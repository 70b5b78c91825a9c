"""Parse delimited text and workbooks into grids of text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import replace
from itertools import chain, islice, tee
from typing import Any, BinaryIO

from core.common import limits
from core.common.messages import InputError, tr
from core.common.numbers import is_numeric
from core.common.progress import ProgressCallback, ignore_progress
from core.io import file_io
from core.io.tables import experiment_logs
from core.io.tables.grid import Sheet, build_sheet, is_value
from core.io.tables.text_size import MAX_CELL_BYTES, require_text_size
from core.io.tables.workbook import is_workbook, read_workbook_sheets, require_workbook_size

_SAMPLE_LINE_COUNT = 200
_END_SENTINEL = "\ufdd0"  # a noncharacter; it ends up inside a cell only if a quotation mark is unclosed
_ESCAPED_FORMULA_PATTERN = re.compile(r"'(?='*[=+\-@＝＋－＠])")
_QUOTED_CELL_PATTERN = re.compile(r'(?<![^\t\r\n])(?:"(?P<enclosed>(?:[^"]|"")*+)"(?![^\t\r\n])| *"[^\t\r\n]*)')
"""A pasted cell that starts with a quotation mark."""
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?(?=[\r\n])')  # a first line that Excel obeys

csv.field_size_limit(MAX_CELL_BYTES)


def require_table_size(file: BinaryIO, max_rows: int = limits.MAX_ROWS, row_noun: str = "") -> None:
    """Raise InputError if the table exceeds a size limit, before loading it. `row_noun` names rows in the message."""
    if not file.seekable():
        return
    signature = file.read(8)
    file.seek(0)
    if is_workbook(signature):
        require_workbook_size(file)
    else:
        require_text_size(file, max_rows, row_noun or tr("rows"))
    file.seek(0)


def parse_sheets(
    file_bytes: bytes, encoding: str | None = None, progress: ProgressCallback = ignore_progress
) -> list[Sheet]:
    """Parse `file_bytes` as a workbook, an experiment log or delimited text."""
    if is_workbook(file_bytes):
        return read_workbook_sheets(file_bytes, progress)
    decoded_text = file_io.decode_text(file_bytes, encoding)
    sheet = experiment_logs.parse_log_sheet(decoded_text.text, progress) or parse_text_sheet(
        decoded_text.chunks, progress
    )
    return [replace(sheet, encoding="" if encoding else decoded_text.encoding)]


def select_sheets(sheets: list[Sheet], sheet_name: str | None) -> list[Sheet]:
    """Return the sheet called `sheet_name`, or if None all sheets: hidden ones last, and tables before cover notes."""
    if sheet_name is None:
        return sorted(sheets, key=lambda sheet: (sheet.is_hidden, len(sheet.lines) < 2 or len(sheet.columns) < 2))
    if matches := [sheet for sheet in sheets if sheet.name.casefold() == sheet_name.casefold()]:
        return matches
    sheet_names = ", ".join(sheet.name for sheet in sheets)
    raise InputError(tr("There is no sheet “{name}”. The sheets are: {names}.", name=sheet_name, names=sheet_names))


def parse_text_sheet(
    text: str | Sequence[str],
    progress: ProgressCallback = ignore_progress,
    delimiter: str | None = None,
    max_rows: int | None = None,
) -> Sheet:
    """Parse delimited `text` (a string or its chunks), stopping after `max_rows` non-blank rows if given."""
    chunks = list(file_io.align_chunks_to_lines([text] if isinstance(text, str) else text))
    chunks[0] = chunks[0].lstrip("\ufeff")
    chunks[-1] = chunks[-1].rstrip("\x1a")
    if separator_match := _SEPARATOR_HINT.match(chunks[0]):
        chunks[0], delimiter = chunks[0][separator_match.end() :], separator_match[1]
    line_count = sum(chunk.count("\n") or chunk.count("\r") for chunk in chunks)
    limits.check_limit(line_count / 2 - 500, limits.MAX_ROWS, tr("rows"))  # every other line may be blank
    dialect = (
        {"delimiter": delimiter}
        if delimiter
        else _detect_dialect(list(islice(_iter_lines(*chunks), _SAMPLE_LINE_COUNT)))
    )
    rows = _iter_numbered_rows(_iter_lines(*chunks), dialect)
    if max_rows:
        rows = islice((numbered_row for numbered_row in rows if any(numbered_row[1])), max_rows)
    sheet = build_sheet("", rows, line_count + 1, progress)
    for column in sheet.columns:
        column.values[:] = map(_unescape_formula, column.values)
    return sheet


def _unescape_formula(text: str) -> str:
    """Remove the apostrophe that exports put before text that a spreadsheet would evaluate as a formula."""
    return text[1:] if text[:1] == "'" and _ESCAPED_FORMULA_PATTERN.match(text) else text


def _iter_lines(*chunks: str) -> Iterator[str]:
    return chain.from_iterable(io.StringIO(chunk, newline="") for chunk in chunks)


def _create_csv_reader(lines: Iterable[str], dialect: dict[str, Any]) -> Any:
    if dialect["delimiter"] == " ":
        lines = (" ".join(line.split()) + "\n" for line in lines)
    return csv.reader(lines, skipinitialspace=True, **dialect)


def _iter_numbered_rows(lines: Iterable[str], dialect: dict[str, Any]) -> Iterator[tuple[int, list[str]]]:
    parser_lines, raw_lines = tee(chain(lines, [_END_SENTINEL]))
    reader, line = _create_csv_reader(parser_lines, dialect), 1
    try:
        for row in reader:
            if row == [_END_SENTINEL]:
                return
            next_line = reader.line_num + 1
            if next_line == line + 1:
                next(raw_lines)
            elif _END_SENTINEL in row[-1] or _has_unclosed_quote(list(islice(raw_lines, next_line - line)), dialect):
                raise InputError(tr("Line {line}: a quotation mark is never closed.", line=line))
            yield line, row
            line = next_line
    except csv.Error as error:
        raise InputError(tr("Line {line}: {problem}", line=line, problem=error)) from error


def _has_unclosed_quote(lines: list[str], dialect: dict[str, Any]) -> bool:
    """Return whether a multi-line quoted cell starts at a stray quote that another, as in 5", happens to close."""
    separator = re.escape(dialect["delimiter"])
    widths = {len(re.findall(separator + r"(?! )", line)) + 1 for line in lines}
    if len(widths) == 1 and widths.pop() > 2 and all(line.count('"') <= 1 for line in lines):
        return True
    stripped_lines = (re.sub(rf'" +(?={separator}|\s*$)', '"', line) for line in lines)
    try:
        list(_create_csv_reader(stripped_lines, dialect | {"strict": True}))
    except csv.Error:
        # Quoted text with unescaped inner quotes still ends with a quote and a delimiter.
        return not re.search(rf'" *(?:{separator}|\s*$)', lines[-1])
    return False


def _detect_dialect(sample: list[str]) -> dict[str, Any]:
    """Return the dialect that gives the most rows of equal width and the most numeric cells.

    csv.Sniffer is misled by title rows and decimal commas.
    """

    def score_dialect(dialect: dict[str, Any]) -> float:
        try:
            rows = [row for row in _create_csv_reader(sample, dialect) if any(row)]
        except csv.Error:
            return 0
        widths = Counter(len(row) for row in rows if len(row) > 1)
        cells = [cell for row in rows[:50] for cell in row[:50] if cell.strip()]
        if not widths or not cells:
            return 0
        numeric_fraction = sum(len(cell) < 40 and is_numeric(cell.strip()) for cell in cells) / len(cells)
        width, modal_row_count = widths.most_common(1)[0]
        # Spaces also occur inside cells, so they weigh less, especially if the first row's width differs.
        weight = 1 if dialect["delimiter"] != " " else 0.7 if len(rows[0]) == width else 0.45
        return modal_row_count / len(rows) * (1 + numeric_fraction) * weight

    dialects: list[dict[str, Any]] = [{"delimiter": delimiter} for delimiter in ",\t;|， "]
    dialects.append({"delimiter": "\t", "quoting": csv.QUOTE_NONE})
    return max(dialects, key=score_dialect)


def parse_pasted_text(text: str) -> list[list[str]]:
    """Parse clipboard `text` into rows of equal width, including blank rows.

    Tabs separate cells. Other delimiters do so only between numbers and Boolean symbols: 0,5 and `a OR b` are not
    split.
    """
    lines = [line.strip() for line in _iter_lines(text) if line.strip()]
    may_be_delimited = "\t" not in text and len(lines) > 1 and not all(map(is_numeric, lines))
    if may_be_delimited and _is_table_of_values(lines[:_SAMPLE_LINE_COUNT]):
        dialect = _detect_dialect(lines[:_SAMPLE_LINE_COUNT])
    else:
        text, dialect = _QUOTED_CELL_PATTERN.sub(_escape_cell_quotes, text), {"delimiter": "\t"}
    limits.check_limit(len(lines), limits.MAX_ROWS, tr("rows"))
    rows = [
        [_unescape_formula(cell.strip()) for cell in row]
        for _, row in _iter_numbered_rows(_iter_lines(text.lstrip("\ufeff")), dialect)
    ]
    while rows and not any(rows[-1]):
        rows.pop()
    width = max(map(len, rows), default=0)
    limits.check_limit(width, limits.MAX_COLUMNS, tr("columns"))
    limits.check_limit(width * len(rows), limits.MAX_CELLS, tr("cells"))
    return [row + [""] * (width - len(row)) for row in rows]


def _is_table_of_values(lines: list[str]) -> bool:
    """Return whether `lines` after the first have several columns of mostly numbers or Boolean symbols."""
    rows = list(_create_csv_reader(lines[1:], _detect_dialect(lines)))
    cells = [cell.strip() for row in rows for cell in row if cell.strip()]
    return max(map(len, rows)) > 1 and sum(map(is_value, cells)) > len(cells) / 2


def _escape_cell_quotes(cell: re.Match[str]) -> str:
    """Escape literal quotes, as in "hand hygiene", but keep a spreadsheet's quoting of a multi-line cell."""
    if cell["enclosed"] and re.search(r'[\r\n\t]|""', cell["enclosed"]):
        return cell[0]
    return '"' + cell[0].replace('"', '""') + '"'
