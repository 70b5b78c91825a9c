"""Translate a strategy to an engine's syntax, line by line or as one query."""

from copy import replace
from typing import NamedTuple

from core.reporting.retrieval.query_notes import describe_query_notes
from core.reporting.retrieval.query_tables import describe_query_results
from core.retrieval.query.adapter import MATCH_ALL, NegationContext, QueryAdapter, map_in_context
from core.retrieval.query.engines import ENGINES
from core.retrieval.query.notes import NoteKind, QueryNote
from core.retrieval.query.translation import TranslatedQuery, translate_base_query, translate_query
from core.retrieval.query.writer import MATCH_NONE, QueryWriter, normalise_negation
from core.retrieval.strategy.evaluation import StrategyEvaluation
from core.retrieval.strategy.overfitting import is_fitted
from core.retrieval.text.expression import (
    Column,
    Expression,
    Group,
    Leaf,
    Reference,
    Restriction,
    Syntax,
    get_operands,
    iter_leaves,
    map_leaves,
)
from core.retrieval.text.leaf_parser import MAX_YEAR
from core.retrieval.text.lexer import convert_to_half_width, detect_syntax


class _Row(NamedTuple):
    """A translated line. Its references are row indices."""

    source_line_number: int
    expression: Expression


def translate_strategy(evaluation: StrategyEvaluation, by_line: bool) -> TranslatedQuery | None:
    """Translate the strategy to the selected engine's syntax. Return None if it cannot be evaluated."""
    retrieval, strategy_expression, index = (
        evaluation.retrieval,
        evaluation.parsed_strategy.final_expression,
        evaluation.index,
    )
    if evaluation.retrieved_mask is None or strategy_expression is None:
        return None
    has_history, original_lines = bool(ENGINES[retrieval.syntax].reference_template), _get_original_lines(evaluation)
    base_query, base_notes = translate_base_query(retrieval.base_query, retrieval.syntax, index)
    if by_line and original_lines:
        query = TranslatedQuery(
            _format_numbered_lines(original_lines, base_query, evaluation), evaluation.retrieved_mask, base_notes
        )
    else:
        query = translate_query(
            strategy_expression, retrieval.syntax, retrieval.base_query, index, multiline=by_line and not has_history
        )
        if by_line and has_history and query.text and (rows := _translate_lines(evaluation, strategy_expression)):
            query = replace(query, text=_format_numbered_lines(rows, base_query, evaluation))
        if original_lines and retrieval.syntax != "plain":
            query.notes.append(QueryNote(NoteKind.REWORDED))
    if retrieval.collection.strategy.is_suggested and is_fitted(retrieval.collection.strategy) and not base_query:
        query.notes.insert(0, QueryNote(NoteKind.SUGGESTIONS_NEED_BASE_QUERY))
    return query


def describe_translation(query: TranslatedQuery, evaluation: StrategyEvaluation) -> list[str]:
    """Return sentences on what `query` retrieves and what was changed for the engine."""
    summary = describe_query_results(int(query.match_mask.sum()), evaluation.estimate_rates(query.match_mask))
    notes = describe_query_notes(query.notes)
    return [summary, *notes] if query.text else notes


def _get_original_lines(evaluation: StrategyEvaluation) -> list[str] | None:
    """Return the user's lines, or None unless they are in the target syntax and the engine supports them all."""
    parsed_strategy, syntax = evaluation.parsed_strategy, evaluation.retrieval.syntax
    lines = sorted(parsed_strategy.lines, key=lambda line: line.number)
    if syntax != parsed_strategy.syntax or not ENGINES[syntax].reference_template:
        return None
    if any(line.number != line_number or line.resolved_expression is None for line_number, line in enumerate(lines, 1)):
        return None
    adapter, writer, rows = QueryAdapter(syntax, evaluation.index), QueryWriter(syntax, evaluation.index), []
    for line in lines:
        assert line.expression is not None
        leaf_types, text = (
            set(map(type, iter_leaves(line.expression))),
            " ".join(convert_to_half_width(line.source.text).split()),
        )
        needs_rewriting = "\u3000" in line.source.text or Column in leaf_types or normalise_negation(line.expression)[1]
        if needs_rewriting or detect_syntax(text) not in (syntax, "plain"):
            return None
        if syntax not in ("plain", "ovid") and Reference in leaf_types and text.count("#") < len(line.references):
            text = writer.write_expression(
                normalise_negation(adapter.adapt_expression(line.expression))[0], parenthesise=False
            )
        rows.append(text.replace("“", '"').replace("”", '"') + _format_block_comment(line.number, text, evaluation))
    if syntax == "pubmed":  # which would ignore a wildcard that it cannot take
        assert parsed_strategy.final_expression is not None
        adapter.adapt_query(parsed_strategy.final_expression)
        if adapter.has_changed_wildcards:
            return None
    return rows


def _format_block_comment(line_number: int, text: str, evaluation: StrategyEvaluation) -> str:
    names = [
        block_result.block.name
        for block_result in evaluation.blocks
        if block_result.block.is_named and block_result.block.line.number == line_number
    ]
    if not names or evaluation.retrieval.syntax not in ("plain", "ovid") or text[-1] not in "./0123456789":
        return ""
    return " [" + names[0].replace("[", "(").replace("]", ")") + "]"


def _translate_lines(evaluation: StrategyEvaluation, strategy_expression: Expression) -> list[str] | None:
    """Translate the lines in use, dropping any that become empty. Return None if one starts with NOT."""
    parsed_strategy, index, syntax = evaluation.parsed_strategy, evaluation.index, evaluation.retrieval.syntax
    adapter, writer = QueryAdapter(syntax, index), QueryWriter(syntax, index)
    adapter.adapt_query(strategy_expression)  # determines which wildcards to expand
    rows: list[_Row] = []
    cache: dict[tuple[int, NegationContext], Expression] = {}

    def adapt_leaf(leaf: Leaf, context: NegationContext) -> Expression:
        if not isinstance(leaf, Reference):
            return adapter.adapt_expression(leaf, context)
        if (leaf.number, context) not in cache:
            source_expression = parsed_strategy.lines_by_number[leaf.number].expression
            assert source_expression is not None
            expression, is_negated = normalise_negation(map_in_context(source_expression, adapt_leaf, context))
            if expression == MATCH_NONE:
                expression = MATCH_ALL if is_negated else MATCH_NONE
            elif is_negated:
                raise _LeadingNotError
            elif not isinstance(expression, Reference):
                row = _Row(leaf.number, expression)
                if row not in rows:
                    rows.append(row)
                expression = Reference(rows.index(row))
            cache[leaf.number, context] = expression
        return cache[leaf.number, context]

    try:
        for line_number in sorted(
            parsed_strategy.get_used_line_numbers()
        ):  # in order, so that a long chain of lines does not recurse
            final_expression = adapt_leaf(Reference(line_number), NegationContext())
    except _LeadingNotError:
        return None
    if not isinstance(final_expression, Reference):
        return None
    used_indices = {final_expression.number}
    for row_index in reversed(range(len(rows))):
        if row_index in used_indices:
            used_indices.update(
                leaf.number for leaf in iter_leaves(rows[row_index].expression) if isinstance(leaf, Reference)
            )
    line_numbers = {
        row_index: new_number
        for new_number, row_index in enumerate(
            sorted(used_indices, key=lambda row_index: rows[row_index].source_line_number), 1
        )
    }
    texts = []
    for row_index in line_numbers:
        expression = _remap_references(rows[row_index].expression, line_numbers)
        text = _format_ovid_shorthand(expression, syntax) or writer.write_expression(expression, parenthesise=False)
        texts.append(text + _format_block_comment(rows[row_index].source_line_number, text, evaluation))
    return texts


class _LeadingNotError(Exception):
    """A line starts with NOT, which no engine accepts."""


def _remap_references(expression: Expression, line_numbers: dict[int, int]) -> Expression:
    renumbered_expression = map_leaves(
        expression, lambda leaf: Reference(line_numbers[leaf.number]) if isinstance(leaf, Reference) else leaf
    )
    return normalise_negation(renumbered_expression)[0]


def _format_numbered_lines(rows: list[str], base_query: str, evaluation: StrategyEvaluation) -> str:
    syntax = evaluation.retrieval.syntax
    if base_query:
        conjunction = Group("AND", (Reference(len(rows)), Reference(len(rows) + 1)))
        rows = [
            *rows,
            base_query,
            QueryWriter(syntax, evaluation.index).write_expression(conjunction, parenthesise=False),
        ]
    label_format = "{}. " if syntax in ("plain", "ovid") else "#{} "
    return "\n".join(label_format.format(line_number) + row for line_number, row in enumerate(rows, 1))


def _format_ovid_shorthand(expression: Expression, syntax: Syntax) -> str | None:
    """Format `expression` as Ovid's or/1-4 or limit command, or return None."""
    if syntax not in ("plain", "ovid"):
        return None
    operands = get_operands(expression, "OR")
    if len(operands) > 2 and isinstance(operands[0], Reference):
        first_number, last_number = operands[0].number, operands[0].number + len(operands) - 1
        if operands == tuple(map(Reference, range(first_number, last_number + 1))):
            return f"or/{first_number}-{last_number}"
    match get_operands(expression, "AND"):
        case (Reference(number), Restriction("years", years)):
            return f'limit {number} to yr="{years.replace("-", " - ").replace(str(MAX_YEAR), "Current")}"'
        case (Reference(number), Restriction("language", language)):
            return f"limit {number} to {language}" + (" language" if language == "english" else "")
        case (Reference(number), Restriction("limit", name)):
            return f"limit {number} to {name.lower()}"
    return None
