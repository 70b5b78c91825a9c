"""Counted nouns and lists of names for the sentences of a review's methods paragraph."""

from collections.abc import Sequence

from core.common.messages import tr


def join_names(names: Sequence[str]) -> str:
    """Join `names` with commas and a final “and”."""
    if len(names) < 2:
        return "".join(names)
    return tr("{items} and {last_item}", items=", ".join(names[:-1]), last_item=names[-1])


def format_record_count(count: int) -> str:
    """Return `count` with “record” or “records”."""
    return tr("{number} record", number=count) if count == 1 else tr("{number} records", number=f"{count:,}")


def format_report_count(count: int) -> str:
    """Return `count` with “report” or “reports”."""
    return tr("{number} report", number=count) if count == 1 else tr("{number} reports", number=f"{count:,}")


def format_study_count(count: int) -> str:
    """Return `count` with “study” or “studies”."""
    return tr("{number} study", number=count) if count == 1 else tr("{number} studies", number=f"{count:,}")


def format_duplicate_count(count: int) -> str:
    """Return `count` with “duplicate” or “duplicates”."""
    return tr("{number} duplicate", number=count) if count == 1 else tr("{number} duplicates", number=f"{count:,}")


def format_conflict_count(count: int) -> str:
    """Return `count` with “conflict” or “conflicts”."""
    return tr("{number} conflict", number=count) if count == 1 else tr("{number} conflicts", number=f"{count:,}")
