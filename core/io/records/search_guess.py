"""Infer the database and platform of a search from its export."""

import re
from collections import Counter
from collections.abc import Sequence

from core.common.messages import format_excerpt
from core.retrieval.records import Record
from core.retrieval.searches import Search

_SAMPLE_SIZE = 200
_MIN_AGREEMENT = 0.9  # A reference manager's export mixes databases, and then names none.
_DATABASE_BY_COLUMN = {"EID": "Scopus", "Embase Link": "Embase"}
_DATABASE_BY_FORMAT = {"PubMed": "PubMed", "Web of Science": "Web of Science"}
_SEGMENTED_DATABASE_PATTERN = re.compile("MEDLINE|Embase|PsycInfo", re.IGNORECASE)
"""Ovid names a segment of these, such as "Ovid MEDLINE(R) Epub Ahead of Print"."""
_PLATFORM_PATTERN = re.compile("Ovid|EBSCOhost|ProQuest|Wiley")
_REGISTER_PATTERN = re.compile(r"clinicaltrials\.gov|ICTRP|ISRCTN|UMIN|jRCT", re.IGNORECASE)


def _get_database(columns: dict[str, str]) -> str:
    if database_name := format_excerpt(columns.get("DB", "").partition("<")[0], 80):
        return match[0] if (match := _SEGMENTED_DATABASE_PATTERN.search(database_name)) else database_name
    return next((database for column, database in _DATABASE_BY_COLUMN.items() if column in columns), "")


def _get_platform(columns: dict[str, str]) -> str:
    match = _PLATFORM_PATTERN.search(" ".join(columns.get(tag, "") for tag in ("DP", "VN", "DB")))
    return match[0] if match else ""


def _get_common_value(values: list[str]) -> str:
    return next((value for value, count in Counter(values).items() if count >= _MIN_AGREEMENT * len(values)), "")


def infer_search(records: Sequence[Record], format_name: str) -> Search:
    """Return the database and platform that nearly all `records` name, or that the file format implies."""
    rows = [dict(record.other) for record in records[:: max(1, len(records) // _SAMPLE_SIZE)]]
    database = _get_common_value(list(map(_get_database, rows))) or _DATABASE_BY_FORMAT.get(format_name, "")
    platform = "Ovid" if format_name == "Ovid" else _get_common_value(list(map(_get_platform, rows)))
    return Search(database, platform, kind="register" if _REGISTER_PATTERN.search(database) else "database")
