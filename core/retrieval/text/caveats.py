"""The reasons why a term's hits in the collection may differ from its hits in a database."""

from enum import Enum, auto
from typing import NamedTuple


class CaveatKind(Enum):
    """The metadata that the collection lacks, and the effect on matching."""

    NO_HEADINGS = auto()
    NARROWER_HEADINGS_UNKNOWN = auto()
    KEYWORDS_AS_HEADINGS = auto()
    MISSING_FIELD_MATCHES_NONE = auto()
    MISSING_YEAR_MATCHES = auto()
    MISSING_FIELD_MATCHES_ALL = auto()
    UNTESTABLE_LIMIT = auto()


class Caveat(NamedTuple):
    """A caveat on one term. `limit` is the text of an untestable limit."""

    kind: CaveatKind
    limit: str = ""
