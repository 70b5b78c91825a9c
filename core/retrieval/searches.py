"""The literature search that produced an import, with the details that PRISMA-S asks for."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from core.common.messages import InputError, format_excerpt, tr
from core.retrieval.records import Record

SearchKind = Literal["database", "register", "website", "organisation", "citation", "other"]
"""The kinds of information source in the PRISMA 2020 flow diagram. The last four are its "other methods"."""

MAX_UPDATE_NUMBER = 999


class Search(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Where, when and how a search was run. An empty text means that the detail is not recorded."""

    database: str = ""
    platform: str = ""
    date: str = ""
    """In ISO 8601 format."""
    strategy: str = ""
    limits: str = ""
    kind: SearchKind = "database"
    update_number: int = 0
    """0 for the original search, 1 for its first update, and so on."""

    def __post_init__(self) -> None:
        if self.date != parse_search_date(self.date):
            raise InputError(tr("“{text}” is not a date such as 2026-03-31.", text=format_excerpt(self.date)))
        if not 0 <= self.update_number <= MAX_UPDATE_NUMBER:
            raise InputError(tr("Enter a count from 0 to {limit}.", limit=MAX_UPDATE_NUMBER))


def parse_search_date(text: str) -> str:
    """Convert a year, month and day such as 2026/3/31 or 2026年3月31日 to ISO 8601. An empty `text` gives ""."""
    normalised_text = unicodedata.normalize("NFKC", text).strip()
    if not normalised_text:
        return ""
    try:
        return datetime.date.strptime(re.sub("[/.年月]", "-", normalised_text).rstrip("日"), "%Y-%m-%d").isoformat()
    except ValueError as error:
        raise InputError(tr("“{text}” is not a date such as 2026-03-31.", text=format_excerpt(text))) from error


def assign_source(records: Iterable[Record], source_index: int) -> tuple[Record, ...]:
    """Return `records` marked as coming from the source at `source_index` alone."""
    indices = (source_index,)
    return tuple(
        record if record.source_indices == indices else replace(record, source_indices=indices) for record in records
    )
