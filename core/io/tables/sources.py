"""Read files, directories and pasted text into one table."""

import os
import re
import zlib
from collections.abc import Iterable, Sequence
from copy import replace
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from core.common import limits
from core.common.messages import InputError, tr
from core.common.preparation import FileFingerprint, ReadOptions
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.common.synonyms import normalise_key
from core.io import file_io
from core.io.tables import file_names, headers, sheets
from core.io.tables.concatenation import add_file_name_columns, concatenate_tables
from core.io.tables.data_table import DataTable, build_data_table, quote_names
from core.io.tables.grid import HEADER_ROW_ALLOWANCE, Sheet

SUFFIXES = (".csv", ".tsv", ".txt", ".dat", ".json", ".xlsx", ".xls", ".ods")
ALL_SHEETS = "*"
"""Selects all sheets. It is not a valid sheet name."""


@dataclass(frozen=True)
class Source:
    """The sheets of one input file or pasted text, with its name and checksum."""

    stamp: FileFingerprint
    sheets: list[Sheet]
    is_optional: bool = False
    """Whether the file was found by scanning a directory, so that having no data is not an error."""
    error_message: str = ""
    """Why an optional file could not be read."""

    @property
    def name(self) -> str:
        """The file name, with any directories needed to distinguish it."""
        return self.stamp.name


def parse_pasted_source(text: str, progress: ProgressCallback = ignore_progress) -> Source:
    """Parse pasted `text` as a Source."""
    fingerprint = FileFingerprint(tr("Pasted"), zlib.crc32(text.encode(errors="replace")))
    return Source(fingerprint, [sheets.parse_text_sheet(text, progress)])


def read_sources(
    paths: Sequence[Path], encoding: str | None = None, progress: ProgressCallback = ignore_progress
) -> list[Source]:
    """Read each of `paths`, searching directories recursively for table files."""
    files = {file: path.is_dir() for path in paths for file in (_find_table_files(path) if path.is_dir() else [path])}
    limits.check_limit(len(files), limits.MAX_FILES, tr("files"))
    file_io.require_size(
        sum(file.stat().st_size for file in files if len(files) > 1 and file.exists()), limits.MAX_FILE_BYTES
    )
    sources, row_count = [], 0
    for index, (source_name, (file, is_optional)) in enumerate(
        zip(_build_source_names(list(files)), files.items(), strict=True)
    ):
        try:
            sources.append(
                replace(
                    _read_source(file, source_name, encoding, scale_progress(progress, index, len(files))),
                    is_optional=is_optional,
                )
            )
        except InputError as error:
            if not is_optional:
                raise
            sources.append(Source(FileFingerprint(source_name, 0), [], is_optional, str(error)))
        row_count += max((len(sheet.lines) - 1 for sheet in sources[-1].sheets), default=0)
        limits.check_limit(row_count - HEADER_ROW_ALLOWANCE, limits.MAX_ROWS, tr("rows"))
    return sources


def _read_source(path: Path, source_name: str, encoding: str | None, progress: ProgressCallback) -> Source:
    with file_io.open_for_reading(path) as file:
        sheets.require_table_size(file)
        file_bytes = file_io.read_bytes(file)
        return Source(
            FileFingerprint(source_name, zlib.crc32(file_bytes)), sheets.parse_sheets(file_bytes, encoding, progress)
        )


def _find_table_files(directory: Path) -> list[Path]:
    """List the table files under `directory` in natural sort order, without hidden files and Excel lock files."""
    files = []
    for file in directory.rglob("*"):
        is_hidden = any(path_component.startswith((".", "~$")) for path_component in file.relative_to(directory).parts)
        if file.suffix.lower() in SUFFIXES and not is_hidden and file.is_file():
            files.append(file)
            limits.check_limit(len(files), limits.MAX_FILES, tr("files"))
    if not files:
        raise InputError(tr("The folder {name} holds no tables.", name=directory.name))
    return sorted(files, key=lambda file: re.sub(r"\d+", lambda match: match[0].zfill(20), file.as_posix()))


def _build_source_names(files: list[Path]) -> list[str]:
    """Return each file's path relative to the common parent directory, as in s01/data.csv."""
    directories = [Path(os.path.normpath(file.absolute())).parent.parts for file in files]
    difference_flags = [len(set(directory_names)) > 1 for directory_names in zip(*directories, strict=False)]
    common_depth = [*difference_flags, True].index(True)
    return [
        "/".join([*directory[common_depth:], file.name]) for directory, file in zip(directories, files, strict=True)
    ]


def combine_sources(
    sources: Sequence[Source],
    read_options: ReadOptions,
    required_columns: Iterable[str] = (),
    progress: ProgressCallback = ignore_progress,
) -> DataTable:
    """Concatenate `sources` into one table, adding the file name parts that vary or are in `required_columns`."""
    tables, notes = [], []
    originals = {source.stamp.checksum: source.name for source in sources if not file_names.is_copy(source.name)}
    for index, source in enumerate(sources):
        progress(index / len(sources))
        if file_names.is_copy(source.name) and (original := originals.get(source.stamp.checksum)):
            notes.append(tr("{name} is a copy of {original}, and is not used.", name=source.name, original=original))
            continue
        try:
            if source.error_message:
                raise InputError(source.error_message)
            with file_io.prefix_errors(source.name):
                source_tables = _build_tables(source, read_options, is_only_source=len(sources) == 1)
            tables += [
                replace(source_table, optional_files=frozenset([source_table.source]))
                if source.is_optional
                else source_table
                for source_table in source_tables
            ]
        except InputError as error:
            if not source.is_optional:
                raise
            notes.append(tr("A file is not used. {problem}", problem=error))
    if not tables:
        raise InputError(notes[0])
    table = add_file_name_columns(concatenate_tables(tables), required_columns)
    return replace(table, notes=(*table.notes, *notes, *_build_encoding_notes(sources)))


def _build_tables(source: Source, read_options: ReadOptions, is_only_source: bool) -> list[DataTable]:
    visible_sheets = [
        sheet for sheet in source.sheets if not sheet.is_hidden and len(sheet.lines) > 1 and len(sheet.columns) > 1
    ]
    if read_options.sheet == ALL_SHEETS and len(visible_sheets) > 1:
        prefix = "" if is_only_source else file_names.strip_extension(source.name) + "/"
        return [_build_table(sheet, f"{prefix}{sheet.name}.sheet", read_options) for sheet in visible_sheets]
    is_workbook = bool(source.sheets[0].name)
    sheet_name = read_options.sheet if read_options.sheet != ALL_SHEETS and (is_workbook or is_only_source) else None
    candidates = sheets.select_sheets(source.sheets, sheet_name)
    sheet = next(filter(_is_native_sheet, candidates), candidates[0])
    table = _build_table(sheet, source.name, read_options)
    if sheet_name is None and len(visible_sheets) > 1 and not _is_native_sheet(sheet):
        other_names = quote_names(other_sheet.name for other_sheet in visible_sheets if other_sheet is not sheet)
        note = tr("The sheet “{name}” was read, and not {others}.", name=sheet.name, others=other_names)
        table = replace(table, notes=(*table.notes, note))
    return [table]


def _is_native_sheet(sheet: Sheet) -> bool:
    """Return whether `sheet` is the sheet of counts in a workbook exported by Kakushin."""
    return len(sheet.columns) > 3 and normalise_key(sheet.columns[-1][0]) in headers.EXCLUDED and not sheet.is_hidden


def _build_table(sheet: Sheet, source_name: str, read_options: ReadOptions) -> DataTable:
    table = build_data_table(sheet, source_name, read_options.header_line, read_options.header_row_count)
    undecodable_columns = [
        column for column in table.columns.values() if file_io.REPLACEMENT_CHARACTER in "".join(column.values)
    ]
    if not undecodable_columns:
        return table
    row_mask = np.any(
        [column.compute_mask(lambda text: file_io.REPLACEMENT_CHARACTER in text) for column in undecodable_columns],
        axis=0,
    )
    return replace(
        table,
        notes=(
            f"{source_name}: {table.build_exclusion(row_mask, tr('Some letters cannot be read in this encoding.'))}",
        ),
    )


def _build_encoding_notes(sources: Sequence[Source]) -> list[str]:
    files_by_note: dict[str, list[str]] = {}
    for source in sources:
        if source.sheets and (note := file_io.describe_encoding(source.sheets[0].encoding)):
            files_by_note.setdefault(note, []).append(source.name)
    return [
        note if len(files) == len(sources) else f"{quote_names(files)}: {note}" for note, files in files_by_note.items()
    ]
