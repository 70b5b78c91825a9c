"""Parse a table's values and record the rows that are excluded."""

import math
import re
from collections.abc import Callable, Iterable
from itertools import chain

import numpy as np

from core.common.messages import InputError, tr
from core.common.numbers import (
    AmbiguousNumberError,
    BoolArray,
    DecimalMark,
    FloatArray,
    IntArray,
    get_count_error,
    infer_decimal_mark,
    parse_number,
)
from core.common.progress import ProgressCallback, ignore_progress
from core.common.synonyms import normalise_key
from core.io.tables import file_names, headers
from core.io.tables.data_table import DataTable
from core.io.tables.grid import CodeArray, CodedColumn, is_value

_CHUNK_SIZE = 5_000
_MAX_REASONS = 20
_THOUSANDS_PATTERN = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")
_INTEGER_PATTERN = re.compile(r"[+-]?\d+")
_MAX_LABEL_COUNT = 10_000  # a column with more different values holds measurements, and is slow to search for “Total”


class RowReader:
    """Parse a table's columns and record every excluded row with its reason."""

    def __init__(
        self,
        table: DataTable,
        decimal_separator: DecimalMark | None,
        numeric_columns: Iterable[str],
        progress: ProgressCallback = ignore_progress,
    ) -> None:
        self.table, self._progress = table, progress
        self.used_mask = np.ones(len(table.lines), bool)
        self.exclusions = list(table.exclusions)
        self.notes = list(table.notes)
        texts = chain.from_iterable(table.columns[column_name].values[:_CHUNK_SIZE] for column_name in numeric_columns)
        self._decimal_mark = decimal_separator or infer_decimal_mark(texts)
        self.exclude_rows(
            table.overflow_mask,
            tr("There are more cells than headers. Is a comma also the decimal mark?"),
            is_error=True,
        )

    def exclude_rows(self, row_mask: BoolArray, reason: str, is_error: bool = False) -> None:
        """Exclude the rows in `row_mask` that are still in use, recording `reason`."""
        if (row_mask := row_mask & self.used_mask).any():
            self.exclusions.append(self.table.build_exclusion(row_mask, reason, is_error))
            self.used_mask &= ~row_mask

    def exclude_blank_rows(self, row_mask: BoolArray, column_name: str, is_error: bool = False) -> None:
        """Exclude the rows in `row_mask` because `column_name` is blank."""
        self.exclude_rows(row_mask, tr("“{name}” is blank.", name=column_name), is_error)

    def reject_spreadsheet_errors(self, column_names: Iterable[str]) -> None:
        """Exclude, as errors, the rows with a spreadsheet error value in any of `column_names`."""
        for column_name in column_names:
            coded_values = enumerate(self.table.columns[column_name].values)
            errors = {code: text for code, text in coded_values if headers.is_spreadsheet_error(text)}
            self.reject_values(
                column_name, {code: tr("The cell holds the error {text}.", text=errors[code]) for code in errors}
            )

    def require_valid_majority(self) -> None:
        """Raise InputError if no row is usable or invalid rows outnumber valid ones, which implies wrong roles."""
        error_exclusions = [exclusion for exclusion in self.exclusions if exclusion.is_error]
        if self.used_mask.any() and sum(exclusion.row_count for exclusion in error_exclusions) <= self.used_mask.sum():
            return
        causes = error_exclusions[:1] or self.exclusions[-1:]
        summary = tr("Most rows do not fit these roles.") if self.used_mask.any() else tr("No row can be used.")
        has_multiple_files = len(self.table.files.values) > 2
        raise InputError(
            " ".join([summary, *(exclusion.format_with_source(has_multiple_files) for exclusion in causes)])
        )

    def reject_values(self, column_name: str, errors: dict[int, str]) -> None:
        """Exclude, as errors, the rows whose code in `column_name` is in `errors` (a map of code to message)."""
        codes = self.table.columns[column_name].codes
        while errors and len(invalid_indices := np.flatnonzero(np.isin(codes, list(errors)) & self.used_mask)):
            code = int(codes[invalid_indices[0]])
            # After _MAX_REASONS exclusions, the remaining rows share one reason.
            row_mask = codes == code if len(self.exclusions) < _MAX_REASONS else np.isin(codes, list(errors))
            self.exclude_rows(
                row_mask, tr("Column “{name}”: {problem}", name=column_name, problem=errors[code]), is_error=True
            )

    def read_numbers(
        self, column_name: str, validator: Callable[[float], str | None] | None = None, suffix: str = ""
    ) -> FloatArray:
        """Parse `column_name` as floats, with NaN for blank or invalid cells, and exclude the invalid rows.

        `validator` returns an error message or None. Trailing characters in `suffix` are stripped first.
        """
        column, errors = self.table.columns[column_name], {}
        number_by_code: FloatArray = np.full(len(column.values), math.nan)
        is_strict = _can_have_thousands_separator(column, is_count_column=validator is get_count_error)
        for code, text in enumerate(column.values):
            if code % _CHUNK_SIZE == 0:
                self._progress(code / len(number_by_code))
            try:
                value = parse_number(text.rstrip(suffix), self._decimal_mark, is_strict)
            except AmbiguousNumberError as error:
                if len(row_indices := np.flatnonzero((column.codes == code) & self.used_mask)):
                    message = tr("Column “{name}”: {problem}", name=column_name, problem=error)
                    located_message = tr(
                        "Line {line}: {problem}", line=self.table.lines[row_indices[0]], problem=message
                    )
                    file_prefix = (
                        self.table.files[int(row_indices[0])] + ": " if len(self.table.files.values) > 2 else ""
                    )
                    raise AmbiguousNumberError(
                        file_prefix + located_message + " " + tr("Choose the decimal mark.")
                    ) from error
            except InputError as error:
                if not headers.is_missing(text):
                    errors[code] = str(error)
            else:
                if validator and (validation_error := validator(value)):
                    errors[code] = validation_error
                else:
                    number_by_code[code] = value
        self.reject_values(column_name, errors)
        return number_by_code[column.codes]

    def exclude_comments_and_totals(self, key_column: str) -> None:
        """Exclude rows of totals and rows that hold only a comment, without marking them as errors."""
        columns = [
            column
            for column_name, column in self.table.columns.items()
            if not file_names.is_file_name_column(column_name)
        ]
        for column in {id(candidate): candidate for candidate in (columns[0], self.table.columns[key_column])}.values():
            if len(column.values) < _MAX_LABEL_COUNT:
                total_mask = column.compute_mask(lambda text: normalise_key(text) in headers.TOTAL) & (
                    np.arange(len(self.used_mask)) > 0
                )
                # Several rows with levels under such a name are a condition.
                if (
                    column is self.table.columns[key_column]
                    or (total_mask & self.table.columns[key_column].filled_mask).sum() < 2
                ):
                    self.exclude_rows(total_mask, tr("It holds totals."))
        if len(columns) > 2 or len(self.used_mask) > 2:
            comment_mask = (np.sum([column.filled_mask for column in columns], axis=0) == 1) & columns[0].filled_mask
            for row in np.flatnonzero(comment_mask).tolist():
                comment_mask[row] = not is_value(columns[0][row]) and not re.match(r"[-+]?\d\S*$", columns[0][row])
            self.exclude_rows(comment_mask, tr("It is a remark."))


def _can_have_thousands_separator(column: CodedColumn, is_count_column: bool) -> bool:
    """Return whether 1.250 could mean 1250 in `column`, as among counts or levels such as 500 and 750."""
    texts = column.values[1:_CHUNK_SIZE]
    integers = [text for text in texts if _INTEGER_PATTERN.fullmatch(text)]
    if is_count_column:
        return bool(integers)
    has_three_digit_values = any(len(text.lstrip("+-")) == 3 for text in integers)
    return has_three_digit_values and all(
        _INTEGER_PATTERN.fullmatch(text) or _THOUSANDS_PATTERN.fullmatch(text) for text in texts
    )


def fill_forward(codes: CodeArray, blank_mask: BoolArray) -> CodeArray:
    """Replace `codes` in the rows of `blank_mask` with the preceding code, as for merged cells."""
    source_rows: IntArray = np.where(blank_mask, 0, np.arange(len(codes)))
    source_rows = np.maximum.accumulate(source_rows)
    return codes[source_rows]
