"""Edits of the strategy. Its blocks remain the classifiers unless the user has entered other terms."""

from collections.abc import Sequence
from copy import replace
from functools import partial

from core.common import limits
from core.common.messages import InputError, tr
from core.project.retrieval.defaults import create_blank_retrieval
from core.project.retrieval.editing import update_collection
from core.retrieval.query.adapter import QueryAdapter
from core.retrieval.query.writer import MATCH_NONE, QueryWriter, normalise_negation
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.strategy.blocks import Block, extract_block_structure
from core.retrieval.strategy.deleted_terms import update_tested_terms
from core.retrieval.strategy.lines import ParsedStrategy, StrategyLine, parse_strategy
from core.retrieval.strategy.overfitting import withhold_records
from core.retrieval.strategy.schema import HeldOutRecord, Strategy
from core.retrieval.terms import Term
from core.retrieval.text.expression import (
    Expression,
    Group,
    Not,
    Reference,
    Subject,
    Words,
    get_operands,
    iter_leaves,
    join_operands,
    replace_fields,
)
from core.retrieval.text.index import SearchIndex
from core.retrieval.text.parser import parse_query


def get_block_terms(strategy: Strategy) -> tuple[Term, ...] | None:
    """Return the blocks as terms, or None if the strategy is invalid or has more than `limits.MAX_CLASSIFIERS`."""
    structure = extract_block_structure(parse_strategy(strategy))
    if structure is None or len(structure.blocks) > limits.MAX_CLASSIFIERS:
        return None if strategy.text.strip() else ()
    return tuple(Term(text) for text in dict.fromkeys(block.text for block in structure.blocks))


def get_strategy_cost(retrieval: RetrievalProject) -> float:
    """Return the cost c for a new strategy: the cost of screening, unless `search.cost` is not the default."""
    return retrieval.screening.cost if retrieval.cost == create_blank_retrieval().cost else retrieval.cost


def set_strategy(retrieval: RetrievalProject, strategy: Strategy) -> RetrievalProject:
    """Replace the strategy. The first one changes the textbook's c = 1 to the cost of screening."""
    collection = retrieval.collection
    if strategy.text.strip() and not collection.strategy.text.strip():
        retrieval = replace(retrieval, cost=get_strategy_cost(retrieval))
    terms_track_blocks = not collection.terms or collection.term_texts == collection.strategy.classifiers
    retrieval = update_collection(retrieval, strategy=replace(strategy, classifiers=collection.strategy.classifiers))
    return use_blocks_as_terms(retrieval) if terms_track_blocks and get_block_terms(strategy) is not None else retrieval


def sync_output_syntax(retrieval: RetrievalProject, previous_retrieval: RetrievalProject) -> RetrievalProject:
    """Set the output syntax to the strategy's newly detected syntax, unless another was selected."""
    previous_syntax, current_syntax = (
        parse_strategy(version.collection.strategy).syntax for version in (previous_retrieval, retrieval)
    )
    return replace(retrieval, syntax=current_syntax) if previous_syntax == retrieval.syntax == "plain" else retrieval


def use_blocks_as_terms(retrieval: RetrievalProject) -> RetrievalProject:
    """Replace the collection's terms with the strategy's blocks."""
    terms = get_block_terms(retrieval.collection.strategy)
    if terms is None:
        raise InputError(
            tr("That needs a strategy that can be read, of at most {limit} blocks.", limit=limits.MAX_CLASSIFIERS)
        )
    strategy = replace(retrieval.collection.strategy, classifiers=tuple(term.text for term in terms))
    return update_collection(retrieval, terms=terms, suggestions=None, strategy=strategy)


def set_text(
    retrieval: RetrievalProject, text: str, displayed_misses: Sequence[HeldOutRecord] = ()
) -> RetrievalProject:
    """Set the strategy's text. If its result changes, `displayed_misses` are held out from rate estimates."""
    old_strategy = retrieval.collection.strategy
    new_strategy = replace(old_strategy, text=text)
    if parse_strategy(new_strategy).final_expression != parse_strategy(old_strategy).final_expression:
        new_strategy = replace(withhold_records(old_strategy, displayed_misses), text=text, credited_fingerprints=())
        # Each keystroke is an edit, so the prefixes of a word that is being typed must not count as deleted terms.
        if not _is_subsequence(old_strategy.text, text) and (retrieval.collection.grades > 0).any():
            new_strategy = replace(new_strategy, tested_terms=update_tested_terms(old_strategy))
    return set_strategy(retrieval, new_strategy)


def _is_subsequence(subsequence: str, sequence: str) -> bool:
    character_iterator = iter(sequence)
    return all(character in character_iterator for character in subsequence)


def reject_candidate(retrieval: RetrievalProject, candidate: str) -> RetrievalProject:
    """Stop offering `candidate` as a term."""
    strategy = retrieval.collection.strategy
    return update_collection(
        retrieval, strategy=replace(strategy, rejected_candidates=(*strategy.rejected_candidates, candidate))
    )


def restore_rejected_candidates(retrieval: RetrievalProject) -> RetrievalProject:
    """Clear the list of rejected candidates."""
    return update_collection(retrieval, strategy=replace(retrieval.collection.strategy, rejected_candidates=()))


def add_term_to_block(strategy: Strategy, block_index: int, term: Words | Subject, index: SearchIndex) -> str:
    """Return the strategy's text with `term` joined by OR to block `block_index`, in the strategy's syntax."""
    parsed_strategy = parse_strategy(strategy)
    structure = extract_block_structure(parsed_strategy)
    if structure is None or block_index >= len(structure.blocks):
        return strategy.text
    line, node = _find_insertion_line(structure.blocks[block_index], parsed_strategy, term)
    assert line.expression is not None
    adapted_term, writer = (
        QueryAdapter(parsed_strategy.syntax, index).adapt_expression(term),
        QueryWriter(parsed_strategy.syntax, index),
    )
    term_text = writer.write_expression(adapted_term, parenthesise=False)
    expected_expression = _add_alternative(
        line.expression, node, parse_query(term_text, parsed_strategy.syntax, True).expression
    )
    allows_untagged = isinstance(term, Words) and parsed_strategy.syntax in ("plain", "ovid")
    untagged_texts = (
        [QueryWriter("plain", index).write_expression(replace_fields(term, None))] if allows_untagged else []
    )
    line_text, close_offsets = (
        line.source.text,
        [offset for offset, character in enumerate(line.source.text) if character == ")"],
    )
    # Preserve the user's text if an insertion into it parses to the expected expression.
    insertions = [(inserted_text, offset) for inserted_text in untagged_texts for offset in reversed(close_offsets)] + [
        (term_text, len(line_text))
    ]
    if parsed_strategy.syntax == "pubmed":  # other engines take no tag inside a tagged group
        insertions += [(term_text, offset) for offset in reversed(close_offsets)]
    candidate_texts = (
        f"{line_text[:offset]} {writer.format_operator('OR')} {inserted_text}{line_text[offset:]}"
        for inserted_text, offset in insertions
    )
    text = next(filter(partial(_is_parsed_as, expected_expression, parsed_strategy), candidate_texts), None)
    if text is None:
        expression, is_negated = normalise_negation(
            QueryAdapter(parsed_strategy.syntax, index).adapt_expression(expected_expression)
        )
        text = (
            line_text
            if expression == MATCH_NONE
            else ("NOT " if is_negated else "") + writer.write_expression(expression, parenthesise=is_negated)
        )
    rows, source_line = strategy.text.split("\n"), line.source
    rows[source_line.row : source_line.last_row + 1] = [
        rows[source_line.row][: source_line.start_column] + text + source_line.suffix
    ]
    return "\n".join(rows)


def _is_parsed_as(expected_expression: Expression, parsed_strategy: ParsedStrategy, text: str) -> bool:
    try:
        return parse_query(text, parsed_strategy.syntax, True).expression == expected_expression
    except InputError:
        return False


def _find_insertion_line(
    block: Block, parsed_strategy: ParsedStrategy, term: Words | Subject
) -> tuple[StrategyLine, Expression]:
    """Return the last line with terms of the same kind among those that only `block` joins by OR."""
    referenced_numbers = [number for line in parsed_strategy.lines_by_number.values() for number in line.references]
    targets = [(block.line, block.expression)]
    for _, node in targets:
        for operand in get_operands(node, "OR"):
            if isinstance(operand, Reference) and referenced_numbers.count(operand.number) == 1:
                line = parsed_strategy.lines_by_number[operand.number]
                assert line.expression is not None
                targets.append((line, line.expression))

    def score_target(target: tuple[StrategyLine, Expression]) -> tuple[bool, bool, bool, int]:
        leaf_kinds = {(type(leaf), getattr(leaf, "fields", None)) for leaf in iter_leaves(target[1])}
        is_list = not any(isinstance(operand, Group) for operand in get_operands(target[1], "OR"))
        return (
            (Reference, None) not in leaf_kinds,
            is_list,
            (type(term), getattr(term, "fields", None)) in leaf_kinds,
            target[0].number,
        )

    return max(targets, key=score_target)


def _add_alternative(expression: Expression, node: Expression, term: Expression) -> Expression:
    if expression == node:
        return join_operands("OR", [node, term])
    if isinstance(expression, Not):
        return Not(_add_alternative(expression.operand, node, term))
    if isinstance(expression, Group):
        return join_operands(
            expression.operator, [_add_alternative(operand, node, term) for operand in expression.operands]
        )
    return expression
