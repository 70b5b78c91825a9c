"""Reject a file with too many records before loading it into memory."""

from functools import partial
from typing import BinaryIO

from core.common import limits
from core.common.messages import tr
from core.io.records.record_table import has_text_header
from core.io.tables import sheets, workbook

_DETECTION_BYTES = 100_000
_CHUNK_BYTES = 2**22
_RECORD_MARKERS = (
    b"\nER  -", b"\nPMID- ", b"\nPT J", b"\nVN  - Ovid", b"\n%0 ", b"\nRT Journal", b"</record>", b"\n@article",
    b"\n@ARTICLE",
)  # fmt: skip
"""Byte strings that occur once per typical record. The parsers count exactly, later."""


def check_record_count(file: BinaryIO) -> None:
    """Raise InputError if a streaming count of `file` exceeds the limit on records or table size."""
    if not file.seekable():
        return
    raw_prefix = file.read(_DETECTION_BYTES)
    prefix = raw_prefix.replace(b"\0", b"")  # UTF-16 puts one beside each ASCII character
    file.seek(0)
    if workbook.is_workbook(raw_prefix):
        sheets.require_table_size(file)
    elif has_text_header(prefix.decode(errors="replace")):
        sheets.require_table_size(file, limits.MAX_RECORDS, tr("records"))
    elif marker := next((candidate for candidate in _RECORD_MARKERS if candidate in prefix), None):
        record_count = 0
        for chunk in iter(partial(file.read, _CHUNK_BYTES), b""):
            record_count += chunk.replace(b"\0", b"").count(marker)
            limits.check_limit(record_count, limits.MAX_RECORDS, tr("records"))
        file.seek(0)
    else:
        sheets.require_table_size(file)
