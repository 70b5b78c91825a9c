"""A strategy's concept blocks, and the Boolean formula that combines them."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.common.messages import format_excerpt
from core.retrieval.query.writer import format_plain_query
from core.retrieval.strategy.lines import ParsedStrategy, StrategyLine
from core.retrieval.text.expression import (
    Expression,
    Group,
    Leaf,
    Near,
    Not,
    Reference,
    Restriction,
    Subject,
    Words,
    iter_leaves,
    iter_words,
    join_operands,
)

_NAME_WORD_COUNT = 2
_MAX_NAME_LENGTH = 28


@dataclass(frozen=True)
class Block:
    """A concept block of a strategy."""

    name: str
    line: StrategyLine
    """The line that is the block, or that contains it."""
    expression: Expression
    """The block's expression as it appears in that line."""
    resolved_expression: Expression
    is_exclusion: bool
    """Whether it follows NOT."""
    is_named: bool
    """Whether a title or a comment names it."""

    @property
    def text(self) -> str:
        """The block as the text of a classifier."""
        return format_plain_query(self.resolved_expression)


@dataclass(frozen=True)
class BlockStructure:
    """The blocks of a strategy and the formula that combines them."""

    blocks: list[Block]
    formula: Expression
    """An expression whose references are indices into `blocks`."""

    def remove_block(self, block_index: int) -> BlockStructure | None:
        """Return the structure without block `block_index`, or None if it is the only block."""
        formula = _prune_formula(self.formula, Reference(block_index))
        return None if formula is None else BlockStructure(self.blocks, formula)


def _prune_formula(formula: Expression, removed_reference: Reference) -> Expression | None:
    if isinstance(formula, Not):
        pruned_operand = _prune_formula(formula.operand, removed_reference)
        return None if pruned_operand is None else Not(pruned_operand)
    if isinstance(formula, Group):
        remaining_operands = [
            pruned_child
            for operand in formula.operands
            if (pruned_child := _prune_formula(operand, removed_reference)) is not None
        ]
        return join_operands(formula.operator, remaining_operands) if remaining_operands else None
    return None if formula == removed_reference else formula


def extract_block_structure(parsed_strategy: ParsedStrategy) -> BlockStructure | None:
    """Decompose the final line into blocks, or return None if it is invalid.

    The line is expanded through AND and NOT, and through an OR of titled lines or of such combinations.
    """
    if parsed_strategy.final_line is None or parsed_strategy.final_expression is None:
        return None
    blocks: list[Block] = []

    def expand_node(node: Expression, line: StrategyLine, is_exclusion: bool) -> Expression:
        if isinstance(node, Not):
            return Not(expand_node(node.operand, line, not is_exclusion))
        if isinstance(node, Reference):
            referenced_line = parsed_strategy.lines_by_number[node.number]
            assert referenced_line.expression is not None
            if not (is_exclusion or referenced_line.source.name):
                return expand_node(referenced_line.expression, referenced_line, is_exclusion)
            node, line = referenced_line.expression, referenced_line
        elif isinstance(node, Group) and not is_exclusion and _is_block_combination(node, parsed_strategy):
            return join_operands(node.operator, [expand_node(operand, line, is_exclusion) for operand in node.operands])
        resolved_expression = parsed_strategy.resolve_references(node)
        existing_expressions = [block.resolved_expression for block in blocks]
        if resolved_expression not in existing_expressions:
            block_name = _get_explicit_name(node, line, parsed_strategy)
            blocks.append(
                Block(
                    block_name or derive_block_name(resolved_expression),
                    line,
                    node,
                    resolved_expression,
                    is_exclusion,
                    bool(block_name),
                )
            )
        return Reference([*existing_expressions, resolved_expression].index(resolved_expression))

    assert parsed_strategy.final_line.expression is not None
    formula = expand_node(parsed_strategy.final_line.expression, parsed_strategy.final_line, False)
    return BlockStructure(blocks, formula)


def _is_block_combination(group: Group, parsed_strategy: ParsedStrategy) -> bool:
    if group.operator == "AND":
        return True
    lines = [parsed_strategy.lines_by_number[leaf.number] for leaf in iter_leaves(group) if isinstance(leaf, Reference)]
    line_names = {line.source.name or line.source.title for line in lines}
    return len(lines) == len(list(iter_leaves(group))) and len(line_names) > 1 and all(line_names)


def _get_explicit_name(node: Expression, line: StrategyLine, parsed_strategy: ParsedStrategy) -> str:
    """Return the block's comment, or its title if that names no other block, or else ""."""
    if node is not line.expression:
        return ""
    if line.source.name:
        return format_excerpt(line.source.name)
    dependency_numbers = {line.number}
    for line_number in sorted(parsed_strategy.lines_by_number, reverse=True):
        if line_number in dependency_numbers:
            dependency_numbers.update(parsed_strategy.lines_by_number[line_number].references)
    same_title_numbers = [
        other_line.number for other_line in parsed_strategy.lines if other_line.source.title == line.source.title
    ]
    return format_excerpt(line.source.title) if min(same_title_numbers) in dependency_numbers else ""


def _iter_labels(leaf: Leaf) -> Iterator[str]:
    if isinstance(leaf, Words | Near):
        yield from (words.text for words in iter_words(leaf))
    elif not isinstance(leaf, Reference):
        yield leaf.value if isinstance(leaf, Restriction) else leaf.name


def derive_block_name(expression: Expression, max_word_count: int = _NAME_WORD_COUNT) -> str:
    """Name an expression by its first `max_word_count` words, or by its leading heading."""
    leaf_nodes = list(iter_leaves(expression))
    labels = list(dict.fromkeys(label for leaf in leaf_nodes for label in _iter_labels(leaf)))
    visible_labels = labels[: 1 if isinstance(leaf_nodes[0], Subject | Restriction) else max_word_count]
    if len(", ".join(visible_labels)) >= _MAX_NAME_LENGTH:  # one whole term reads better than part of a second
        visible_labels = visible_labels[:1]
    return format_excerpt(
        ", ".join(visible_labels) + ("…" if len(labels) > len(visible_labels) else ""), _MAX_NAME_LENGTH
    )
