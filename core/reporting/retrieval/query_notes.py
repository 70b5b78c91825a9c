"""Sentences for the notes on a query."""

from collections.abc import Iterable

from core.common.messages import format_excerpt, join_truncated, tr
from core.retrieval.query.notes import NoteKind, QueryNote

_MAX_LISTED_TERMS = 3


def describe_query_notes(notes: Iterable[QueryNote]) -> list[str]:
    """Return the text of each note, followed by its parser error or the first few terms affected."""
    texts = []
    for note in notes:
        terms = join_truncated(map(format_excerpt, note.terms), _MAX_LISTED_TERMS)
        texts.append(" ".join(filter(None, [_describe_kind(note), note.error, f"({terms})" if note.terms else ""])))
    return texts


def _describe_kind(note: QueryNote) -> str:
    match note.kind:
        case NoteKind.TERM_LIMIT:
            return tr("{engine} takes at most {limit} terms by default.", engine=note.engine_name, limit=note.limit)
        case NoteKind.WILDCARD_LIMIT:
            return (
                tr("{engine} takes at most {limit} wildcards.", engine=note.engine_name, limit=note.limit)
                + " "
                + tr("Some are spelled out with the forms in these records.")
            )
        case NoteKind.COLUMN:
            return tr(
                "“{name}” is a column of your file. Replace it with a filter of {engine}.",
                name=note.name,
                engine=note.engine_name,
            )
        case NoteKind.LIMIT_OMITTED:
            return tr(
                "Set these limits with the filters of {engine}; the query leaves them out.", engine=note.engine_name
            )
        case NoteKind.NEGATED_HEADING_OMITTED:
            return tr("Headings and types after NOT are left out, since as words they would exclude too much.")
        case NoteKind.HEADING_AS_WORDS:
            return tr("{engine} has no such headings or types, so they are searched as words.", engine=note.engine_name)
        case NoteKind.NEAREST_FIELD_TAG:
            return tr("{engine} has no tag for just these fields, so the nearest is used.", engine=note.engine_name)
        case NoteKind.NO_SEARCHABLE_WORD:
            return tr("“{name}” has no word that {engine} can search for.", name=note.name, engine=note.engine_name)
        case NoteKind.WILDCARD_WIDENED:
            return tr("{engine} gets a * in place of these wildcards, which may find more.", engine=note.engine_name)
        case NoteKind.WILDCARD_EXPANDED:
            return (
                tr("{engine} cannot take these wildcards here.", engine=note.engine_name)
                + " "
                + tr("They are spelled out with the forms in these records.")
            )
        case NoteKind.WILDCARD_WITHOUT_FORMS:
            return (
                tr("{engine} cannot take these wildcards here.", engine=note.engine_name)
                + " "
                + tr("No record here shows their forms, so add those yourself.")
            )
        case NoteKind.PROXIMITY_AS_AND:
            return tr("{engine} cannot search this by proximity, so AND is used.", engine=note.engine_name)
        case NoteKind.PROXIMITY_VARIANTS:
            return tr("Beside W/n and PRE/n, Scopus adds plurals and other spellings, so it may find more.")
        case NoteKind.PROXIMITY_GAP_LIMIT:
            return tr("At most {limit} words can come between.", limit=note.limit)
        case NoteKind.PROXIMITY_UNORDERED:
            return tr("{engine} finds these words in either order.", engine=note.engine_name)
        case NoteKind.PROXIMITY_PAIRS_FILTERED:
            return tr("Only the pairs of words that these records have are written out.")
        case NoteKind.PROXIMITY_FIELDS:
            return tr("PubMed searches by proximity only in [ti] and [tiab].")
        case NoteKind.MATCH_DIFFERENCE:
            return tr(
                "As written for {engine}, it adds {added} of these records and loses {lost}.",
                engine=note.engine_name,
                added=f"{note.added_count:,}",
                lost=f"{note.lost_count:,}",
            )
        case NoteKind.NOTHING_RETRIEVED:
            return tr("Nothing is retrieved.")
        case NoteKind.NO_CATEGORY_RETRIEVED:
            return tr("No category is retrieved at this cost.")
        case NoteKind.NOT_MINIMAL:
            return tr("This query is exact, but a slightly shorter one may exist.")
        case NoteKind.REWORDED:
            return tr("This is reworded. Line by line keeps your own wording and tags.")
        case NoteKind.NEGATION_NEEDS_BASE_QUERY:
            return tr("Documents that match no term are retrieved too. Enter the base query that found them all.")
        case NoteKind.SUGGESTIONS_NEED_BASE_QUERY:
            return tr(
                "Suggested words only sort these records. In a whole database they would find far more, so enter the "
                "base query that found the records."
            )
        case NoteKind.BASE_QUERY_UNREADABLE:
            return tr("The base query is left as typed, because it cannot be read.")
        case NoteKind.BASE_QUERY_MISSES:
            return tr("The base query, as translated, misses {count} of these records.", count=f"{note.lost_count:,}")
