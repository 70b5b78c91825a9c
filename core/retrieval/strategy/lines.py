"""Parse a strategy's lines. An invalid line carries its error, and blocks only the lines that depend on it."""

from copy import replace
from dataclasses import dataclass
from functools import lru_cache

from core.common import limits
from core.common.messages import InputError, tr
from core.retrieval.strategy.line_splitter import SourceLine, split_source_lines
from core.retrieval.strategy.schema import Strategy
from core.retrieval.text.expression import (
    Expression,
    Group,
    Not,
    Reference,
    Syntax,
    get_operands,
    iter_leaves,
    join_operands,
)
from core.retrieval.text.leaf_parser import set_untestable_false
from core.retrieval.text.lexer import detect_syntax
from core.retrieval.text.parser import parse_query

_MAX_TERM_COUNT = 20_000  # lines that use earlier ones twice can double in size at each step
_MAX_DEPTH = 3 * limits.MAX_NESTING_DEPTH


@dataclass(frozen=True)
class StrategyLine:
    """A parsed line of a strategy."""

    source: SourceLine
    expression: Expression | None = None
    """As typed, with its references."""
    resolved_expression: Expression | None = None
    """The expression with references substituted. None if this line or a referenced one has an error."""
    error: str = ""
    notes: tuple[str, ...] = ()

    @property
    def number(self) -> int:
        """The line number."""
        return self.source.number

    @property
    def references(self) -> list[int]:
        """The numbers of the lines that this line refers to."""
        return (
            [leaf.number for leaf in iter_leaves(self.expression) if isinstance(leaf, Reference)]
            if self.expression
            else []
        )


@dataclass(frozen=True)
class ParsedStrategy:
    """The parsed lines of a strategy."""

    syntax: Syntax
    lines: list[StrategyLine]
    """In the order of the text."""
    lines_by_number: dict[int, StrategyLine]

    @property
    def final_line(self) -> StrategyLine | None:
        """The line with the highest number, which is the strategy's result."""
        return self.lines_by_number[max(self.lines_by_number)] if self.lines_by_number else None

    @property
    def final_expression(self) -> Expression | None:
        """The resolved expression of the final line, or None if there is none."""
        return self.final_line.resolved_expression if self.final_line else None

    def resolve_references(self, expression: Expression) -> Expression:
        """Replace each line reference in `expression` with that line's resolved expression."""
        if isinstance(expression, Not):
            return Not(set_untestable_false(self.resolve_references(expression.operand)))
        if isinstance(expression, Group):
            operator, operands = (
                expression.operator,
                [self.resolve_references(operand) for operand in expression.operands],
            )
            joined_expression = join_operands(
                operator, list(map(set_untestable_false, operands)) if operator == "OR" else operands
            )
            return join_operands(operator, list(dict.fromkeys(get_operands(joined_expression, operator))))
        resolved_expression = (
            self.lines_by_number[expression.number].resolved_expression
            if isinstance(expression, Reference)
            else expression
        )
        assert resolved_expression is not None
        return resolved_expression

    def get_used_line_numbers(self) -> set[int]:
        """Return the numbers of the lines that the result depends on."""
        used_numbers = {self.final_line.number} if self.final_line else set()
        for line_number in sorted(self.lines_by_number, reverse=True):
            if line_number in used_numbers:
                used_numbers.update(self.lines_by_number[line_number].references)
        return used_numbers


def parse_strategy(strategy: Strategy) -> ParsedStrategy:
    """Parse the text of `strategy`. The result is cached."""
    return _parse_strategy_text(strategy.text, strategy.syntax, tr("Plain"))


@lru_cache(maxsize=8)
def _parse_strategy_text(text: str, syntax: Syntax | None, language: str) -> ParsedStrategy:
    """Parse `text`. `language` is only a cache key, because the error messages are translated."""
    parsed_strategy = ParsedStrategy(syntax or detect_syntax(text), [], {})
    source_lines = split_source_lines(text)
    for source_line in sorted(source_lines, key=lambda source_line: (source_line.number, not source_line.has_label)):
        if source_line.number not in parsed_strategy.lines_by_number:
            line = parsed_strategy.lines_by_number[source_line.number] = _parse_line(source_line, parsed_strategy)
        elif source_line.has_label:
            line = StrategyLine(source_line, error=tr("An earlier line has this number."))
        else:
            line = StrategyLine(source_line, error=tr("This line has no number. Start it with # if it is a title."))
        parsed_strategy.lines.append(line)
    parsed_strategy.lines.sort(key=lambda line: line.source.row)
    return parsed_strategy


def _parse_line(source_line: SourceLine, parsed_strategy: ParsedStrategy) -> StrategyLine:
    try:
        parse_result = parse_query(source_line.text, parsed_strategy.syntax, in_strategy=True)
    except InputError as error:
        return StrategyLine(source_line, error=str(error))
    line = StrategyLine(source_line, parse_result.expression, notes=parse_result.notes)
    for line_number in line.references:
        if line_number not in parsed_strategy.lines_by_number:
            text = tr(
                "There is no line {number} before this one. To search for a number, put it in quotes.",
                number=line_number,
            )
            return replace(line, error=text)
    if any(parsed_strategy.lines_by_number[line_number].resolved_expression is None for line_number in line.references):
        return line
    resolved_expression = parsed_strategy.resolve_references(parse_result.expression)
    term_count, depth = _measure_expression(resolved_expression)
    if term_count > _MAX_TERM_COUNT or depth > _MAX_DEPTH:
        return replace(line, error=tr("With the lines that it uses filled in, this line is too large."))
    return replace(line, resolved_expression=resolved_expression)


def _measure_expression(expression: Expression) -> tuple[int, int]:
    """Return the number of terms and the nesting depth."""
    if not isinstance(expression, Group | Not):
        return 1, 0
    operand_sizes = [
        _measure_expression(operand)
        for operand in (expression.operands if isinstance(expression, Group) else [expression.operand])
    ]
    return sum(term_count for term_count, _ in operand_sizes), 1 + max(depth for _, depth in operand_sizes)
