"""Import bibliographic records from any export format, detected by content."""

import re
from collections.abc import Mapping, Sequence
from copy import replace
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import msgspec

from core.common import limits
from core.common.messages import InputError, tr
from core.common.preparation import PreprocessingSteps, ReadOptions
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.io import file_io
from core.io.records import bibtex, endnote_xml, label_formats, record_table, tagged
from core.io.records.citation import RecordEntries, RecordEntry
from core.io.records.judgements import UNJUDGED_CODE, ExtraColumns, ImportedJudgements
from core.io.records.record_count import check_record_count
from core.io.records.record_steps import apply_steps_to_entries
from core.io.records.search_guess import infer_search
from core.io.tables import sheets, workbook
from core.io.tables.data_table import DataTable, build_data_table, quote_names
from core.io.tables.row_steps import apply_steps
from core.retrieval.records import Record
from core.retrieval.searches import Search

_ROW_MARGIN = 10_000  # for titles and repeated headers, so that a table cut short there is still over the limit
_PROJECT_PATTERN = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"format":\s*"kakushin"')
_REPLACEMENT_BYTES = file_io.REPLACEMENT_CHARACTER.encode()
_encode_msgpack = msgspec.msgpack.Encoder().encode  # the fastest way to scan every field


class NotRecordsError(InputError):
    """The file is in no known record format, and has no title or abstract column."""

    def __init__(self, message: str, prose_columns: Sequence[str]) -> None:
        super().__init__(message)
        self.prose_columns = prose_columns
        """The columns of sentences, one of which may be a title under an unusual name."""


class InvalidLabelsError(InputError):
    """The label column cannot be parsed as judgements."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
        """The message, without the file's name."""


@dataclass(frozen=True)
class RecordImportOptions:
    """Options that override automatic detection."""

    read_options: ReadOptions = field(default_factory=ReadOptions)
    steps: PreprocessingSteps = field(default_factory=PreprocessingSteps)
    columns: Mapping[str, str] = field(default_factory=dict)
    """A table's column for a field."""


DEFAULT_OPTIONS = RecordImportOptions()


@dataclass(frozen=True)
class RecordFileFormat:
    """The detected format, encoding and columns of a record file."""

    name: str
    encoding: str = ""
    roles: record_table.ColumnRoles = field(default_factory=dict)
    columns: Sequence[str] = ()
    unused_prose_columns: Sequence[str] = ()
    """Columns of sentences that are not searched, in a table that has no abstracts."""
    label_columns: Sequence[str] = ()
    notes: Sequence[str] = ()
    """Which rows were excluded, and why."""
    is_title_inferred: bool = False
    """Whether the title column was inferred from its contents, because no header names one."""


@dataclass(frozen=True)
class RecordFile:
    """The records and judgements read from one file."""

    name: str
    records: tuple[Record, ...]
    judgements: ImportedJudgements
    file_format: RecordFileFormat = RecordFileFormat("")
    errors: list[str] = field(default_factory=list)
    excluded_count: int = 0
    search: Search = field(default_factory=Search)


def read_records(
    path: Path,
    label_column: str | None = None,
    progress: ProgressCallback = ignore_progress,
    options: RecordImportOptions = DEFAULT_OPTIONS,
) -> RecordFile:
    """Read the records and judgements in `path`.

    `label_column` names the column of judgements: None detects it, and "" reads none.
    """
    with file_io.open_for_reading(path) as file:
        check_record_count(file)
        file_format, table, entry_iterator = _parse_content(file_io.read_bytes(file), options, progress)
        entries = _collect_entries(entry_iterator) if table is None else []
        total_count = len(entries) if table is None else len(table.lines)
        if not total_count:
            raise InputError(tr("There is no data."))
        if table is not None:
            table = apply_steps(table, options.steps)
            entries = _collect_entries(
                record_table.parse_record_table(table, file_format.roles, scale_progress(progress, 1, 2))
            )
            if label_column and not table.columns[label_column := table.find_column(label_column)].filled_mask.any():
                label_column = ""
        elif options.steps.filters or options.steps.recodes:
            table, entries = apply_steps_to_entries(entries, options.steps, path.name)
        records = [record for _, record, _ in entries]
        errors = [
            _format_record_error(error, path.name, record_number, line_number)
            for record_number, (line_number, record, parse_error) in enumerate(entries, 1)
            if (error := parse_error or _get_record_error(record, file_format))
        ]
        columns = ExtraColumns(records)
        judgements = _read_judgements(columns, label_column if records else "", options.steps.missing_values)
    file_format = replace(
        file_format,
        label_columns=label_formats.list_label_columns(columns),
        notes=_describe_exclusions(table, file_format) if table else (),
    )
    cleaned_records = tuple(map(label_formats.drop_kakushin_columns, records))
    search = infer_search(records, file_format.name)
    return RecordFile(path.name, cleaned_records, judgements, file_format, errors, total_count - len(records), search)


def _collect_entries(entry_iterator: RecordEntries) -> list[RecordEntry]:
    entries = [
        (line_number, label_formats.unpack_notes(record) if record.other else record, error)
        for line_number, record, error in islice(entry_iterator, limits.MAX_RECORDS + 1)
    ]
    limits.check_limit(len(entries), limits.MAX_RECORDS, tr("records"))
    return entries


def _describe_exclusions(table: DataTable, file_format: RecordFileFormat) -> list[str]:
    descriptions = (
        str(exclusion)
        if file_format.columns
        else tr("{count} records: {problem}", count=exclusion.row_count, problem=exclusion.reason)
        for exclusion in table.exclusions
    )
    return [tr("Left out. {reason}", reason=text) for text in descriptions] + list(table.notes)


def _read_judgements(
    columns: ExtraColumns, label_column: str | None, missing_labels: Sequence[str]
) -> ImportedJudgements:
    if label_column == "":
        return ImportedJudgements(UNJUDGED_CODE * columns.record_count)
    try:
        return (
            label_formats.read_label_column(columns, label_column, missing_labels)
            if label_column
            else label_formats.detect_judgements(columns, missing_labels)
        )
    except InputError as error:
        raise InvalidLabelsError(str(error)) from error


def _get_record_error(record: Record, file_format: RecordFileFormat) -> str:
    if not (record.title or record.abstract):
        return tr("It has no title or abstract.")
    if file_format.encoding and _REPLACEMENT_BYTES in _encode_msgpack(record):
        return tr("It has characters that could not be read, which are shown as �.")
    return ""


def _format_record_error(error: str, file_name: str, record_number: int, line_number: int) -> str:
    if not line_number:
        return tr("{file}, record {number}: {problem}", file=file_name, number=record_number, problem=error)
    return tr(
        "{file}, record {number} (line {line}): {problem}",
        file=file_name,
        number=record_number,
        line=line_number,
        problem=error,
    )


def _parse_content(
    file_bytes: bytes, options: RecordImportOptions, progress: ProgressCallback
) -> tuple[RecordFileFormat, DataTable | None, RecordEntries]:
    """Detect the format, and return the table, whose rows are yet to be filtered, or else the entries."""
    read_options = options.read_options
    if _PROJECT_PATTERN.match(file_bytes):
        raise InputError(
            tr("This is a Kakushin project, not a database's export. Open it, or merge it as a colleague's judgements.")
        )
    if workbook.is_workbook(file_bytes):
        encoding, candidate_sheets = (
            "",
            sheets.select_sheets(
                workbook.read_workbook_sheets(file_bytes, scale_progress(progress, 0, 2)), read_options.sheet
            ),
        )
    else:
        decoded_text = file_io.decode_text(file_bytes, read_options.encoding)
        del file_bytes
        prefix, encoding = "".join(decoded_text.chunks[:1]), decoded_text.encoding
        if endnote_xml.is_xml(prefix):
            return (
                RecordFileFormat("EndNote XML", encoding),
                None,
                endnote_xml.parse_endnote_xml(decoded_text.chunks, progress),
            )
        outside_cells = record_table.mask_table_cells(prefix)
        if dialect := tagged.detect_dialect(outside_cells):
            return (
                RecordFileFormat(dialect.name, encoding),
                None,
                tagged.parse_tagged_records(decoded_text.chunks, dialect, progress),
            )
        if bibtex.is_bibtex(outside_cells):
            return RecordFileFormat("BibTeX", encoding), None, bibtex.parse_bibtex(decoded_text.text, progress)
        delimiter = "\t" if record_table.is_list_of_titles(prefix) else None
        candidate_sheets = [
            sheets.parse_text_sheet(
                decoded_text.chunks,
                scale_progress(progress, 0, 2),
                delimiter,
                max_rows=limits.MAX_RECORDS + _ROW_MARGIN,
            )
        ]
        del decoded_text
    tables = [
        build_data_table(sheet, "", read_options.header_line, read_options.header_row_count or 1)
        for sheet in candidate_sheets
        if len(sheet.lines) > 1 or len(candidate_sheets) == 1
    ]
    for table in tables:
        roles = record_table.detect_column_roles(table, options.columns)
        if record_table.contains_records(table, roles):
            prose_columns = [] if "abstract" in roles else record_table.find_prose_columns(table, roles)
            file_format = RecordFileFormat(tr("Table"), encoding, roles, list(table.columns), prose_columns)
            return file_format, table, iter(())
    raise NotRecordsError(
        tr(
            "This is not a RIS, PubMed, Ovid, Web of Science, EndNote, RefWorks or BibTeX file, and none of its "
            "columns is a title or an abstract: {names}.",
            names=quote_names(tables[0].columns) if tables else "",
        ),
        record_table.find_prose_columns(tables[0], {}) if tables else [],
    )
