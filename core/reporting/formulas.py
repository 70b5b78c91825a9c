"""Mathematical notation as plain data.

Markup is a string in which `_[…]` is a subscript and `^[…]` is a superscript. Prose holds markup between dollar signs.
User text never goes into either.
"""

import math
import re
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from typing import NamedTuple, override

_SIGNIFICANT_DIGITS = 7  # enough for a calculator to reproduce each line from the previous one
_MAX_EXACT_LOG = 1e8  # above this magnitude, a float64 logarithm no longer determines the significant digits
_DECIMAL_CONTEXT = Context(prec=_SIGNIFICANT_DIGITS, Emin=MIN_EMIN, Emax=MAX_EMAX)


class Markup(str):
    """Mark a table cell or header as markup. Any other string in a table is literal text."""

    __slots__ = ()


class Fraction(NamedTuple):
    """Stack the markup `numerator` over `denominator`."""

    numerator: str
    denominator: str


class LargeOperator(NamedTuple):
    """Set a sum, product or union sign between its limits."""

    symbol: str
    lower: str
    upper: str = ""


type Term = str | Fraction | LargeOperator


class Equation:
    """Hold one displayed line: its `terms`, a prose `remark` after them, and the textbook's equation `number`."""

    def __init__(self, *terms: Term, remark: str = "", number: str = "") -> None:
        self.terms, self.remark, self.number = terms, remark, number

    @override
    def __str__(self) -> str:
        fragments = [
            *map(_linearize_term, self.terms),
            linearize_prose(self.remark),
            self.number and f"({self.number})",
        ]
        return " ".join(filter(None, fragments))


def linearize_markup(markup: str) -> str:
    """Convert `markup` to plain text, with TeX's braces around scripts of several characters."""
    count = 1
    while count:
        markup, count = re.subn(r"([_^])\[([^][]*)]", r"\1{\2}", markup)
    return re.sub(r"([_^])\{(.)}", r"\1\2", markup)


def linearize_prose(prose: str) -> str:
    """Convert `prose` to plain text."""
    return linearize_markup(prose.replace("$", ""))


def _linearize_term(term: Term) -> str:
    match term:
        case Fraction():
            return " / ".join(linearize_markup(f"({operand})" if " " in operand else operand) for operand in term)
        case LargeOperator(symbol, lower, upper):
            return linearize_markup(f"{symbol}_[{lower}]" + (upper and f"^[{upper}]"))
    return linearize_markup(term)


def format_number(value: float | Decimal) -> str:
    """Format `value` as markup with seven significant digits. NaN is a dash."""
    if math.isnan(value):
        return "–"
    mantissa, _, exponent = f"{value:.{_SIGNIFICANT_DIGITS}g}".partition("e")
    mantissa = mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa  # Decimal keeps trailing zeros
    text = f"{mantissa} × 10^[{int(exponent)}]" if exponent else mantissa
    return text.replace("-", "−").replace("inf", "∞")


def format_exp(log_value: float) -> str:
    """Format exp(`log_value`) as markup, including values that underflow or overflow a float."""
    if abs(log_value) < -math.log(1e-300) or not math.isfinite(log_value):
        return format_number(math.exp(log_value))
    if abs(log_value) > _MAX_EXACT_LOG:
        return f"exp({format_number(log_value)})"
    return format_number(_DECIMAL_CONTEXT.exp(Decimal(log_value)))
