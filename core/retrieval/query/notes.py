"""Typed notes on how a query was built and translated."""

from dataclasses import dataclass
from enum import Enum, auto


class NoteKind(Enum):
    """The kinds of change or limitation that a `QueryNote` reports."""

    TERM_LIMIT = auto()
    WILDCARD_LIMIT = auto()
    COLUMN = auto()
    LIMIT_OMITTED = auto()
    NEGATED_HEADING_OMITTED = auto()
    HEADING_AS_WORDS = auto()
    NEAREST_FIELD_TAG = auto()
    NO_SEARCHABLE_WORD = auto()
    WILDCARD_WIDENED = auto()
    WILDCARD_EXPANDED = auto()
    WILDCARD_WITHOUT_FORMS = auto()
    PROXIMITY_AS_AND = auto()
    PROXIMITY_VARIANTS = auto()
    PROXIMITY_GAP_LIMIT = auto()
    PROXIMITY_UNORDERED = auto()
    PROXIMITY_PAIRS_FILTERED = auto()
    PROXIMITY_FIELDS = auto()
    MATCH_DIFFERENCE = auto()
    NOTHING_RETRIEVED = auto()
    NO_CATEGORY_RETRIEVED = auto()
    NOT_MINIMAL = auto()
    REWORDED = auto()
    NEGATION_NEEDS_BASE_QUERY = auto()
    SUGGESTIONS_NEED_BASE_QUERY = auto()
    BASE_QUERY_UNREADABLE = auto()
    BASE_QUERY_MISSES = auto()


@dataclass(frozen=True)
class QueryNote:
    """A change to a query or a limitation of it. Only the fields that apply to `kind` are set."""

    kind: NoteKind
    engine_name: str = ""
    name: str = ""
    """The column or phrase concerned."""
    limit: int | None = None
    """The engine's limit that the query exceeds."""
    added_count: int = 0
    lost_count: int = 0
    """The numbers of records that the translation adds and loses."""
    error: str = ""
    """The parser's error message."""
    terms: tuple[str, ...] = ()
    """The terms affected."""
