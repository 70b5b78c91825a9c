"""Parse and format numbers for cells, fields, the clipboard, files and command-line arguments."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from core.common import limits
from core.common.messages import InputError, format_excerpt, tr

FloatArray = NDArray[np.float64]
IntArray = NDArray[np.intp]
BoolArray = NDArray[np.bool_]

DecimalMark = Literal[".", ","]
Cell = float | str
"""A table cell's value: a number, or the entered text if it is not numeric ("" when blank)."""

# Not NFKC, which would turn 10² into 102. An IME types ー for the minus key and 。 for the point.
_TO_ASCII = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, "−–—‐‑‒―ーｰ"), ord("-"))
    | dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000'’"), ord(" "))
    | {ord("。"): ord("."), ord("、"): ord(",")}
    | dict.fromkeys(map(ord, "\u200b\u200e\u200f\ufeff"))
)
_NUMBER_PATTERN = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_GROUPED_NUMBER_PATTERNS = {
    ".": re.compile(r"[+-]?[1-9][0-9]{0,2}(?:[, ][0-9]{3})+(?:\.[0-9]*)?"),
    ",": re.compile(r"[+-]?[1-9][0-9]{0,2}(?:[. ][0-9]{3})+(?:,[0-9]*)?"),
}
_MAX_DECIMAL_LENGTH = 14  # A longer decimal is assumed to be computed rather than entered.
_MAX_DENOMINATOR = 10_000


class AmbiguousNumberError(InputError):
    """A number such as 1,234, whose value depends on the decimal mark."""


def _parse_with_mark(text: str, decimal_mark: DecimalMark) -> float | None:
    group_separator = "," if decimal_mark == "." else "."
    if _GROUPED_NUMBER_PATTERNS[decimal_mark].fullmatch(text):
        text = text.replace(group_separator, "").replace(" ", "")
    if group_separator in text:
        return None
    text = text.replace(",", ".")
    return float(text) if _NUMBER_PATTERN.fullmatch(text) else None


def _parse_with_both_marks(text: str) -> tuple[float | None, float | None]:
    """Parse `text` with a decimal point and with a decimal comma. A value is None if that parse fails."""
    text = text.translate(_TO_ASCII).strip()
    return _parse_with_mark(text, "."), _parse_with_mark(text, ",")


def is_numeric(text: str) -> bool:
    """Return whether `text` parses as a number or percentage with either decimal mark."""
    return _parse_with_both_marks(text.rstrip("%％")) != (None, None)


def infer_decimal_mark(texts: Iterable[str]) -> DecimalMark | None:
    """Infer the decimal mark from unambiguous numbers such as 0,5. Return None if neither or both occur."""
    detected_marks: set[DecimalMark] = set()
    for text in texts:
        point_value, comma_value = _parse_with_both_marks(text.rstrip("%％"))
        if (point_value is None) != (comma_value is None):
            detected_marks.add("," if point_value is None else ".")
    return detected_marks.pop() if len(detected_marks) == 1 else None


def parse_number(text: str, decimal_mark: DecimalMark | None = None, strict: bool = False) -> float:
    """Parse a finite number. `decimal_mark` disambiguates 1,234 and 1.234, and is otherwise not needed.

    If `decimal_mark` is None, 1.234 is parsed with a decimal point, unless `strict` is true.
    """
    is_simple_decimal = decimal_mark != "," and not strict and _NUMBER_PATTERN.fullmatch(text)
    value = float(text) if is_simple_decimal else _resolve_number(text, decimal_mark, strict)
    if abs(value) > limits.MAX_MAGNITUDE:
        raise InputError(tr("“{text}” is too large.", text=format_excerpt(text)))
    return value + 0.0  # Adding 0.0 converts −0 to 0.


def _resolve_number(text: str, decimal_mark: DecimalMark | None, strict: bool) -> float:
    point_value, comma_value = _parse_with_both_marks(text)
    if point_value is None:
        if comma_value is None:
            raise InputError(tr("“{text}” is not a number.", text=format_excerpt(text)))
        return comma_value
    if comma_value is None or comma_value == point_value:
        return point_value
    if decimal_mark is None and (strict or "," in text.translate(_TO_ASCII)):
        larger_value, smaller_value = sorted((point_value, comma_value), key=abs, reverse=True)
        message = tr(
            "“{text}” could mean {large} or {small}.",
            text=format_excerpt(text),
            large=format_exact(larger_value),
            small=format_exact(smaller_value),
        )
        raise AmbiguousNumberError(message)
    return comma_value if decimal_mark == "," else point_value


def parse_number_or_fraction(text: str, decimal_mark: DecimalMark | None = None) -> float:
    """Parse a number, a fraction (1/3) or a percentage (25%)."""
    ascii_text = text.translate(_TO_ASCII).strip()
    numerator_text, slash, denominator_text = ascii_text.partition("/")
    if not slash and ascii_text.endswith("%"):
        numerator_text, denominator_text = ascii_text[:-1], "100"
    if not (is_numeric(numerator_text) and is_numeric(denominator_text)):
        return parse_number(text, decimal_mark)
    # Exact rational arithmetic makes 7% the same float as 0.07.
    numerator, denominator = (
        Fraction(repr(parse_number(operand_text, decimal_mark))) for operand_text in (numerator_text, denominator_text)
    )
    if abs(numerator) >= limits.MAX_MAGNITUDE * abs(denominator):
        raise InputError(tr("“{text}” is not a number.", text=format_excerpt(text)))
    return float(numerator / denominator)


def parse_cell(text: str, decimal_mark: DecimalMark | None = None, allow_fractions: bool = False) -> Cell:
    """Parse `text` as a number, or return it stripped if it is not one."""
    try:
        return parse_number_or_fraction(text, decimal_mark) if allow_fractions else parse_number(text, decimal_mark)
    except InputError:
        return text.strip()


def get_number_error(cell: Cell) -> str | None:
    """Return an error message if `cell` is neither blank nor a valid number, otherwise None."""
    if cell == "" or (not isinstance(cell, str) and abs(cell) <= limits.MAX_MAGNITUDE):
        return None
    try:
        parse_number(str(cell))
    except InputError as error:
        return str(error)
    return tr("“{text}” is stored as text. Type it again.", text=cell)


def get_count_error(cell: Cell) -> str | None:
    """Return an error message if `cell` is neither blank nor a valid count, otherwise None."""
    if isinstance(cell, str):
        return get_number_error(cell)
    if cell < 0:
        return tr("A count cannot be negative ({value}).", value=format_exact(cell))
    if cell > limits.MAX_COUNT:
        return tr("A count can be at most {limit}.", limit=f"{limits.MAX_COUNT:,}")
    if cell != int(cell):
        return tr("A count must be a whole number ({value}).", value=format_exact(cell))
    return None


def get_probability_error(cell: Cell) -> str | None:
    """Return an error message if `cell` is neither blank nor a non-negative number, otherwise None."""
    if not isinstance(cell, str) and cell < 0:
        return tr("A probability cannot be negative ({value}).", value=format_exact(cell))
    return get_number_error(cell)


def to_float_array(cells: Iterable[Cell], blank_value: float = math.nan) -> FloatArray:
    """Convert `cells` to an array, with NaN for text and `blank_value` for blank cells."""
    return np.array([(math.nan if cell else blank_value) if isinstance(cell, str) else cell for cell in cells], float)


def is_valid_count(values: FloatArray) -> BoolArray:
    """Return a mask of the `values` that are integers from 0 to `limits.MAX_COUNT`."""
    return (values >= 0) & (values <= limits.MAX_COUNT) & (values == np.floor(values))


def format_exact(cell: Cell) -> str:
    """Return the shortest text that parses back to `cell`."""
    return cell if isinstance(cell, str) else repr(float(cell)).removesuffix(".0")


def format_for_editing(cell: Cell) -> str:
    """Format `cell` like `format_exact`, but write a long decimal as a fraction (1/3) if that is exact."""
    if isinstance(cell, str) or len(format_exact(cell)) <= _MAX_DECIMAL_LENGTH:
        return format_exact(cell)
    fraction = Fraction(cell).limit_denominator(_MAX_DENOMINATOR)
    return str(fraction) if abs(cell) < _MAX_DENOMINATOR and float(fraction) == cell else format_exact(cell)


def format_rounded(value: float, uncertainty: float | None = None) -> str:
    """Format `value` to the second significant digit of `uncertainty`, or to three significant digits."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if uncertainty and math.isfinite(uncertainty):
        text = _format_to_precision(value, math.floor(math.log10(uncertainty)) - 1)
    else:
        text = f"{value:.0f}" if 1e3 <= abs(value) < 1e6 else f"{value:.3g}"
    return text.replace("-", "−")


def _format_to_precision(value: float, exponent: int) -> str:
    """Format `value` rounded to 10**exponent, in scientific notation if it has a long run of zeros."""
    value = round(value, -exponent) + 0.0
    if value == 0:
        return f"{value:.{max(0, -exponent)}f}" if exponent > -9 else "0"
    has_trailing_zeros, has_leading_zeros = exponent > 3, exponent < -6 and abs(value) < 1e-3
    if has_trailing_zeros or has_leading_zeros:
        decimal_count = math.floor(math.log10(abs(value))) - exponent
        return f"{value:.{min(max(decimal_count, 0), 16)}e}"
    return f"{value:.{max(0, -exponent)}f}"


def format_percent(fraction: float) -> str:
    """Format `fraction` as an integer percentage. Only exactly 0 and 1 give 0% and 100%."""
    if math.isnan(fraction):
        return "–"
    if 0 < fraction < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= fraction < 1 else f"{fraction:.0%}"
