"""The inclusion criteria of a review, and what is stored about each full-text report."""

from msgspec import Struct

MAX_CRITERIA = 30


class Criterion(Struct, frozen=True, forbid_unknown_fields=True):
    """An inclusion criterion, and the exclusion reason of a record that does not meet it."""

    text: str
    reason: str


class ReportDetails(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The study and the linked PDF file of one record."""

    record_id: int
    study: str = ""
    """Reports with the same name here describe one study. A report without one is a study of its own."""
    pdf_path: str = ""
