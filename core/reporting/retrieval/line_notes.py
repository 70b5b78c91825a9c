"""Sentences for the notes on a line of a strategy."""

from core.common.messages import format_excerpt, tr
from core.retrieval.strategy.evaluation import LineResult
from core.retrieval.text.caveats import Caveat, CaveatKind


def describe_line_notes(line_result: LineResult) -> list[str]:
    """Return the notes on a line: whether it is unused or blocked, the parser's notes and the caveats."""
    notes = [tr("The last line does not use this one.")] if line_result.is_unused else []
    if line_result.invalid_reference is not None:
        notes.append(tr("Waits for line {number}.", number=line_result.invalid_reference))
    if line_result.hit_count is not None:
        notes += line_result.line.notes
    return notes + [_describe_caveat(caveat) for caveat in line_result.caveats]


def _describe_caveat(caveat: Caveat) -> str:
    match caveat.kind:
        case CaveatKind.NO_HEADINGS:
            return tr("These records have no subject headings, so a heading finds none of them.")
        case CaveatKind.NARROWER_HEADINGS_UNKNOWN:
            return tr("Narrower headings are not known here, so the database may find more.")
        case CaveatKind.KEYWORDS_AS_HEADINGS:
            return tr("These records have no subject headings, so their keywords stand in.")
        case CaveatKind.MISSING_FIELD_MATCHES_NONE:
            return tr("These records do not have this field, so it finds none of them.")
        case CaveatKind.MISSING_YEAR_MATCHES:
            return tr("Records with no year pass this limit.")
        case CaveatKind.MISSING_FIELD_MATCHES_ALL:
            return tr("These records do not have this field, so all of them pass.")
        case CaveatKind.UNTESTABLE_LIMIT:
            return tr(
                "“{limit}” cannot be tested here, so the counts leave it out.", limit=format_excerpt(caveat.limit)
            )
