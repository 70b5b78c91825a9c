"""Read the sheets of xlsx, xls and ods files."""

import io
import re
import zipfile
from collections.abc import Iterator
from copy import replace
from pathlib import PurePosixPath
from typing import Any, BinaryIO
from xml.etree import ElementTree

lazy from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from core.common import limits
from core.common.messages import InputError, format_excerpt, tr
from core.common.numbers import format_exact
from core.common.progress import ProgressCallback, ignore_progress
from core.io import file_io
from core.io.tables.grid import Sheet, build_sheet

_DIMENSION_PATTERN = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
_ERROR_CELL_PATTERN = re.compile(
    rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>]* t="e"[^>]*(?<!/)>.*?<(?:\w+:)?v>([^<]*)<', re.DOTALL
)
_CellErrors = dict[int, dict[int, str]]
"""Texts such as #DIV/0!, by line and then by column, both from 1."""


def is_workbook(file_bytes: bytes) -> bool:
    """Return whether `file_bytes` starts with a ZIP or OLE2 file signature."""
    return file_bytes.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def require_workbook_size(file: BinaryIO) -> None:
    """Raise InputError if a workbook's uncompressed size or cell range exceeds the limits.

    The reader allocates a sheet's entire bounding rectangle, which a single distant cell can make very large.
    """
    try:
        with zipfile.ZipFile(file) as archive:
            file_io.require_size(sum(member.file_size for member in archive.infolist()), limits.MAX_WORKBOOK_BYTES)
            for member_name in archive.namelist():
                if member_name.startswith("xl/worksheets/") and member_name.endswith(".xml"):
                    with archive.open(member_name) as member:
                        dimension_match = _DIMENSION_PATTERN.search(member.read(4096))
                    if dimension_match:
                        limits.check_limit(
                            _parse_column_letters(dimension_match[1]) * int(dimension_match[2]),
                            limits.MAX_CELLS,
                            tr("cells"),
                        )
    except zipfile.BadZipFile, NotImplementedError, RuntimeError:
        return  # an xls file, or a corrupt file that the reader will report


def read_workbook_sheets(file_bytes: bytes, progress: ProgressCallback = ignore_progress) -> list[Sheet]:
    """Read the non-empty worksheets of the workbook in `file_bytes`."""
    require_workbook_size(io.BytesIO(file_bytes))
    sheets = []
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file_bytes))
        errors = _find_error_cells(file_bytes)
        for metadata in workbook.sheets_metadata:
            if metadata.typ != SheetTypeEnum.WorkSheet:
                continue
            cells = workbook.get_sheet_by_name(metadata.name, load_merged_cells=False)
            if cells.height:
                sheet = build_sheet(
                    metadata.name, _iter_rows(cells, errors.get(metadata.name, {})), cells.height, progress
                )
                sheets.append(replace(sheet, is_hidden=metadata.visible != SheetVisibleEnum.Visible))
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, ElementTree.ParseError, KeyError) as error:
        raise InputError(
            tr("The spreadsheet cannot be read: {cause}", cause=format_excerpt(str(error), 100))
        ) from error
    return sheets or [build_sheet("", [], 1, progress)]


def _iter_rows(cells: Any, errors: _CellErrors) -> Iterator[tuple[int, list[str]]]:
    column_offset = cells.start[1]  # the reader pads the rows above a table, but not the columns before it
    for line, row in enumerate(cells.iter_rows(), 1):
        texts = [_format_cell(cell) for cell in row]
        for column, error in errors.get(line, {}).items():
            texts[column - 1 - column_offset] = error
        yield line, texts


def _find_error_cells(file_bytes: bytes) -> dict[str, _CellErrors]:
    """Return each xlsx sheet's error cells, which the reader returns as blanks."""
    if not zipfile.is_zipfile(io.BytesIO(file_bytes)):
        return {}
    errors_by_sheet: dict[str, _CellErrors] = {}
    with zipfile.ZipFile(io.BytesIO(file_bytes)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return {}
        relationships = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        targets = {relationship.attrib["Id"]: relationship.attrib["Target"] for relationship in relationships}
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
            relationship = next(
                (value for attribute_name, value in sheet.attrib.items() if attribute_name.endswith("}id")), ""
            )
            if relationship not in targets:
                continue
            xml = archive.read(str(PurePosixPath("/xl", targets[relationship])).lstrip("/"))
            errors = errors_by_sheet[sheet.attrib["name"]] = {}
            for letters, line, error in _ERROR_CELL_PATTERN.findall(xml) if b' t="e"' in xml else ():
                errors.setdefault(int(line), {})[_parse_column_letters(letters)] = error.decode(errors="replace")
    return errors_by_sheet


def _parse_column_letters(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**exponent for exponent, letter in enumerate(reversed(letters)))


def _format_cell(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    text = format_exact(float(f"{cell:.15g}"))  # the digits that a spreadsheet shows
    return text + "0" if text[-4:-3] == "." and "e" not in text and abs(cell) >= 1 else text  # 1.2340 is unambiguous
