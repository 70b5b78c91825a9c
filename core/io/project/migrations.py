"""Migrate older project files to the current format.

A migration works on plain JSON data and never on the current types, which may have changed since it was written.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import msgspec

from core.common.messages import InputError, tr
from core.io.project import format_1, format_2

JsonObject = dict[str, Any]


@dataclass(frozen=True)
class Migration:
    """In-place functions that upgrade a file's header and each of its records by one format version."""

    migrate_header: Callable[[JsonObject, list[JsonObject]], None]
    migrate_record: Callable[[JsonObject], None]


MIGRATIONS = {
    1: Migration(format_1.migrate_header, format_1.migrate_record),
    2: Migration(format_2.migrate_header, format_2.migrate_record),
}
"""The migrations by source version."""


def migrate_lines(version: int, header_line: bytes, record_lines: Iterable[bytes]) -> tuple[bytes, list[bytes]]:
    """Return the header and record lines upgraded from `version` to the current format, not yet validated."""
    header = msgspec.json.decode(header_line)
    records = []
    for line_number, line in enumerate(filter(bytes.strip, record_lines), 2):
        try:
            records.append(msgspec.json.decode(line, type=dict))
        except msgspec.DecodeError as error:
            raise InputError(
                tr("The project is damaged in line {line}: {cause}", line=line_number, cause=error)
            ) from error
    try:
        for source_version in range(version, max(MIGRATIONS) + 1):
            MIGRATIONS[source_version].migrate_header(header, records)
            for record in records:
                MIGRATIONS[source_version].migrate_record(record)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise InputError(tr("The project is damaged in line {line}: {cause}", line=1, cause=repr(error))) from error
    return msgspec.json.encode(header), [msgspec.json.encode(record) for record in records]
