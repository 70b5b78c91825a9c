"""Typed and suggested search terms, which classify records into categories."""

from msgspec import Struct, field

from core.common import limits
from core.common.messages import InputError, tr


class Term(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A search term used as a classifier."""

    text: str
    is_suggested: bool = field(default=False, name="suggested")
    """Whether it was selected using the judgements, which then overestimate its performance."""
    former_texts: tuple[str, ...] = ()
    """Its wording before each edit that was made with relevant records known."""


class TermSuggestion(Struct, frozen=True, forbid_unknown_fields=True):
    """A term that joins words with OR, and its log-odds of relevance according to the full-text model."""

    words: tuple[str, ...]
    weight: float

    def __post_init__(self) -> None:
        if not self.words or not abs(self.weight) < 100:
            raise InputError(tr("A suggested term is damaged."))


class SuggestionSet(Struct, frozen=True, forbid_unknown_fields=True):
    """The terms suggested from all judgements, and those suggested with each fold held out."""

    terms: tuple[TermSuggestion, ...]
    folds: tuple[tuple[TermSuggestion, ...], ...]
    training_entry_count: int = field(default=0, name="learned_from")
    """The number of leading judgement log entries that the suggestions were trained on."""

    def __post_init__(self) -> None:
        limits.check_limit(max(map(len, (self.terms, *self.folds))), limits.MAX_CLASSIFIERS, tr("classifiers"))
        if not 2 <= len(self.folds) <= 20:
            raise InputError(tr("A suggested term is damaged."))
