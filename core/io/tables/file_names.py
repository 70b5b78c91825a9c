"""Split file names into parts, such as s01, dim and run2, which become columns of a multi-file table."""

import re
import unicodedata
from pathlib import PurePosixPath

from core.io.tables import headers

FILE_NAME_COLUMN = "(file)"
"""Projects refer to these columns, so their names are the same in every language."""

_SESSION_WORDS = "session|sess|ses|run|block|blk|day|part|visit|rep|セッション|ブロック"
_DATE_PATTERN = (
    r"(?:19|20)\d\d[-_.]?(?:[01]\d|[A-Z][a-z]{2})[-_.]?[0-3]\d(?:[-_ T]\d\d[-_.:h]?\d\d(?:[-_.:]?\d\d)?(?:\.\d+)?)?"
)
_LABELLED_PART_PATTERN = rf"(?:{'|'.join(sorted(headers.PARTICIPANT))}|{_SESSION_WORDS})[-_ ][^-_ /]+"
_PART_PATTERN = re.compile(rf"{_DATE_PATTERN}(?![^-_ /])|(?i:{_LABELLED_PART_PATTERN})|(?<![^_/])-\d[\d.]*|[^-_ /]+")
_SESSION_PATTERN = re.compile(
    rf"(?i)(?:{_SESSION_WORDS})(?:[-_ ].+|\d+|[a-z])|\d+(?:回目|日目)|first|second|third|am|pm"
)
_COPY_PATTERN = re.compile(r"(?i)\(\d+\)|\bcopy\b|コピー")


def format_part_column_name(index: int) -> str:
    """Return the name of the column for the file name part at the 0-based `index`."""
    return f"(file {index + 1})"


def is_file_name_column(column_name: str) -> bool:
    """Return whether `column_name` is derived from the file names."""
    return bool(re.fullmatch(r"\(file(?: \d+)?\)", column_name))


def strip_extension(file_name: str) -> str:
    """Return `file_name` without its extension, keeping any directories."""
    return file_name.removesuffix(PurePosixPath(file_name).suffix)


def split_file_name(file_name: str) -> list[str]:
    """Split `file_name` into parts, keeping dates and labelled parts such as sub-01 intact."""
    return _PART_PATTERN.findall(_COPY_PATTERN.sub("", unicodedata.normalize("NFKC", strip_extension(file_name))))


def is_session(name_part: str) -> bool:
    """Return whether `name_part` denotes a session, such as run2."""
    return bool(_SESSION_PATTERN.fullmatch(name_part))


def is_date(name_part: str) -> bool:
    """Return whether `name_part` is a date, with an optional time."""
    return bool(re.fullmatch(_DATE_PATTERN, name_part))


def is_copy(file_name: str) -> bool:
    """Return whether `file_name` has the marker that a file manager or browser adds to a duplicate file."""
    return bool(_COPY_PATTERN.search(file_name))
