"""Result tables as plain data, shared by the GUI, the clipboard and all exports."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from core.common.numbers import format_percent, format_rounded
from core.reporting.formulas import Equation, Markup, format_number

_ALIGNMENT_ROW_COUNT = 50  # enough to tell the type of a column without scanning a long table


class FormattedNumber(NamedTuple):
    """A full-precision value for spreadsheets, and its display text."""

    value: float
    text: str


TableEntry = str | FormattedNumber


@dataclass(frozen=True)
class ResultTable:
    """A titled table of results."""

    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[TableEntry]]
    window_headers: Mapping[int, str] = frozendict()
    """By column index, the window's title for a column whose exported name must not change."""

    def get_alignments(self) -> list[Literal["left", "right"]]:
        """Return the alignment of each column: right if its leading rows contain a number."""
        leading_rows = self.rows[:_ALIGNMENT_ROW_COUNT]
        return [
            "left" if all(isinstance(row[column_index], str) for row in leading_rows) else "right"
            for column_index in range(len(self.headers))
        ]


def make_number_entry(value: float | None, uncertainty: float | None = None) -> TableEntry:
    """Return an entry rounded according to `uncertainty`, or a blank one if `value` is None or NaN."""
    if value is None or math.isnan(value):
        return ""
    return FormattedNumber(float(value), format_rounded(value, uncertainty))


def make_integer_entry(value: float) -> FormattedNumber:
    """Return an entry displayed as an integer with thousands separators."""
    return FormattedNumber(float(value), f"{value:,.0f}")


def make_percent_entry(value: float | None) -> TableEntry:
    """Return an entry displayed as a percentage, or a blank one if `value` is None or NaN."""
    return "" if value is None or math.isnan(value) else FormattedNumber(float(value), format_percent(value))


def get_display_text(entry: TableEntry) -> str:
    """Return the display text of `entry`."""
    return entry if isinstance(entry, str) else entry.text


@dataclass(frozen=True)
class CalculationStep:
    """One step of a calculation, for a reader to check by hand.

    It is displayed as `title`, `text`, the general `formulas`, `table`, the `equations` with the user's numbers, and
    `note`. The three strings are prose as defined in `core.reporting.formulas`.
    """

    title: str
    text: str
    table: ResultTable | None = None
    equations: Sequence[Equation] = ()
    formulas: Sequence[Equation] = ()
    note: str = ""
    highlighted_rows: Collection[int] = ()
    rows_per_group: int | None = None
    """The number of table rows between horizontal rules, if there are any."""


def make_precise_entry(value: float) -> FormattedNumber:
    """Pair `value` with markup that has enough digits to reproduce the next line on a calculator."""
    return FormattedNumber(float(value), Markup(format_number(value)))
