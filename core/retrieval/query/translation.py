"""Translate a query for an engine, prefix the base query, and find the records that the result matches."""

from dataclasses import dataclass

from core.common.messages import InputError
from core.common.numbers import BoolArray
from core.retrieval.query.adapter import QueryAdapter
from core.retrieval.query.engines import ENGINES
from core.retrieval.query.notes import NoteKind, QueryNote
from core.retrieval.query.writer import MATCH_NONE, QueryWriter, normalise_negation
from core.retrieval.text.expression import Expression, Syntax
from core.retrieval.text.index import SearchIndex
from core.retrieval.text.lexer import detect_syntax
from core.retrieval.text.parser import parse_term


@dataclass(frozen=True)
class TranslatedQuery:
    """A query in an engine's syntax, the records that it matches, and notes on the changes."""

    text: str | None
    """None where there is nothing to paste; `notes` says why."""
    match_mask: BoolArray
    notes: list[QueryNote]


def translate_query(
    expression: Expression, syntax: Syntax, base_query: str, index: SearchIndex, multiline: bool = False
) -> TranslatedQuery:
    """Translate `expression` to `syntax`, after `base_query`. `multiline` breaks at each outermost operator."""
    adapter, writer = QueryAdapter(syntax, index), QueryWriter(syntax, index)
    adapted_expression = adapter.adapt_query(expression)
    match_mask, notes = index.match_expression(adapted_expression), adapter.notes
    notes += _compare_matches(index.match_expression(expression), match_mask, syntax)
    positive_expression, is_negated = normalise_negation(adapted_expression)
    base_query, base_notes = translate_base_query(base_query, syntax, index)
    if positive_expression == MATCH_NONE and not is_negated:
        return TranslatedQuery(None, match_mask, [QueryNote(NoteKind.NOTHING_RETRIEVED)])
    if is_negated and not base_query:
        note = QueryNote(NoteKind.NEGATION_NEEDS_BASE_QUERY)
        return TranslatedQuery(None, match_mask, [note])
    query_parts = [f"({base_query})"] if base_query else []
    query_parts += (
        []
        if positive_expression == MATCH_NONE
        else [
            writer.write_expression(
                positive_expression,
                parenthesise=bool(base_query) or not multiline,
                separator="\n" if multiline else " ",
            )
        ]
    )
    return TranslatedQuery(
        f" {writer.format_operator('NOT' if is_negated else 'AND')} ".join(query_parts), match_mask, notes + base_notes
    )


def _compare_matches(original_mask: BoolArray, match_mask: BoolArray, syntax: Syntax) -> list[QueryNote]:
    """Return a note on the records that translation adds and loses, or an empty list."""
    added_count, lost_count = int((match_mask & ~original_mask).sum()), int((original_mask & ~match_mask).sum())
    if not (added_count or lost_count):
        return []
    return [QueryNote(NoteKind.MATCH_DIFFERENCE, ENGINES[syntax].name, added_count=added_count, lost_count=lost_count)]


def translate_base_query(base_query: str, syntax: Syntax, index: SearchIndex) -> tuple[str, list[QueryNote]]:
    """Return `base_query` in `syntax`, with notes.

    A query already in that syntax is unchanged, since it may use features that Kakushin cannot parse.
    """
    base_query = base_query.replace("\n", " ").strip()
    if not base_query or detect_syntax(base_query) == syntax:
        return base_query, []
    adapter = QueryAdapter(syntax, index)
    try:
        adapted_expression = adapter.adapt_query(parse_term(base_query))
        missed_count = int((~index.match_expression(adapted_expression)).sum())
    except InputError as error:
        return base_query, [QueryNote(NoteKind.BASE_QUERY_UNREADABLE, error=str(error))]
    positive_expression, is_negated = normalise_negation(adapted_expression)
    if is_negated or positive_expression == MATCH_NONE:
        return base_query, [QueryNote(NoteKind.BASE_QUERY_UNREADABLE)]
    notes = adapter.notes
    if missed_count:
        notes.append(QueryNote(NoteKind.BASE_QUERY_MISSES, lost_count=missed_count))
    return QueryWriter(syntax, index).write_expression(positive_expression, parenthesise=False), notes
