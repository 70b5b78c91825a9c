"""The stored form of a search strategy."""

from msgspec import Struct, field

from core.common import limits
from core.common.messages import tr
from core.retrieval.text.expression import Syntax


class HeldOutRecord(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """A record that the strategy missed before being fitted to it."""

    fingerprint: int
    """The record's fingerprint, which survives merging and importing again."""
    block_indices: tuple[int, ...] = ()
    """The ids of the blocks that missed it; see `Strategy.block_words`."""


class Strategy(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The text of a search strategy, and the state that corrects its rates for overfitting."""

    text: str = ""
    syntax: Syntax | None = None
    """None to detect it from the text."""
    rejected_candidates: tuple[str, ...] = field(default=(), name="rejected")
    """Candidates that the user does not want to be offered again."""
    held_out_records: tuple[HeldOutRecord, ...] = field(default=(), name="withheld")
    """Records that count as missed in rate estimates."""
    credited_fingerprints: tuple[int, ...] = field(default=(), name="credited")
    """Records that count as retrieved in rate estimates, because their out-of-fold strategy retrieved them."""
    fitted_words: tuple[str, ...] = ()
    """Its words when it was last fitted. Nothing is withheld from another strategy; see `is_fitted`."""
    is_suggested: bool = field(default=False, name="suggested")
    """Whether its words were selected to discriminate within these records, not as a standalone search."""
    classifiers: tuple[str, ...] = ()
    """The terms last derived from its blocks. While the collection's terms equal these, edits update them."""
    block_words: tuple[tuple[str, ...], ...] = ()
    """Each block's words when it was last fitted, indexed by block id. While empty, a block's id is its position."""
    tested_terms: tuple[tuple[str, ...], ...] = ()
    """For each block, the terms that it had before each deletion made with relevant records known."""

    def __post_init__(self) -> None:
        limits.check_limit(len(self.text), limits.MAX_STRATEGY_LENGTH, tr("characters in a strategy"))
        limits.check_limit(self.text.count("\n"), 2 * limits.MAX_STRATEGY_LINES, tr("lines in a strategy"))
