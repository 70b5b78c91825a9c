"""Heuristic checks on a column's values, used to validate guessed column roles."""

import re
from collections import Counter

import numpy as np

from core.common.numbers import FloatArray, is_numeric, is_valid_count, parse_cell, to_float_array
from core.common.synonyms import build_key_set, normalise_key
from core.io.counts.responses import get_default_meaning, is_no_response
from core.io.tables import headers
from core.io.tables.data_table import DataTable, normalise_response

MAX_CODE_COUNT = 30
_MAX_CODE_LENGTH = 20
_SAMPLE_SIZE = 300
MIN_MATCH_FRACTION = 0.8  # of a column's values; the rest may be practice trials, typos or missing values
_MAX_MULTIDIGIT_FRACTION = 0.2  # above this fraction of multi-digit numbers, a column holds no responses
_MAX_LEVEL_RUN_LENGTH = 10  # levels may also go 1, 2, 3 …, but seldom for longer
_MAX_BINARY_COUNT_ROWS = 20  # in up to this many rows, real counts could all be 0 or 1
_FILE_OR_MARKUP = re.compile(r"(?i)\.[a-z][a-z0-9]{2,3}$|<[a-z]")
_SEQUENCE_HEADERS = build_key_set(
    "trial trialindex trialno trialnum trialnumber trialn thisn thistrialn thisrepn thisindex index order no row "
    "block blockno blocknum session run day rep repeat repetition 試行 試行番号 番号 ブロック セッション"
)


def is_numeric_column(table: DataTable, column_name: str) -> bool:
    """Return whether at least half of the sampled values of `column_name` are numbers."""
    return table.compute_match_fraction(column_name, is_numeric) >= 0.5


def parse_sample_numbers(table: DataTable, column_name: str) -> FloatArray:
    """Parse the first `_SAMPLE_SIZE` rows of `column_name` as floats, with NaN for non-numeric cells."""
    column = table.columns[column_name]
    return to_float_array(
        parse_cell(column[row].rstrip("%％"), ".") for row in range(min(len(table.lines), _SAMPLE_SIZE))
    )


def _parse_finite_numbers(table: DataTable, column_name: str) -> FloatArray:
    values = to_float_array(parse_cell(text.rstrip("%％"), ".") for text in table.sample_values(column_name))
    return values[np.isfinite(values)]


def count_distinct_values(table: DataTable, column_name: str) -> int:
    """Count the distinct non-missing values of `column_name`, up to `_SAMPLE_SIZE`."""
    return len(
        {
            normalise_response(text)
            for text in table.columns[column_name].values[:_SAMPLE_SIZE]
            if not headers.is_missing(text)
        }
    )


def is_count_column(table: DataTable, column_name: str) -> bool:
    """Return whether `column_name` is numeric and all its sampled numbers are valid counts."""
    return is_numeric_column(table, column_name) and bool(
        is_valid_count(_parse_finite_numbers(table, column_name)).all()
    )


def is_proportion_column(table: DataTable, column_name: str) -> bool:
    """Return whether `column_name` has non-integer values or per cent signs, which rule out counts."""
    has_percent_sign = any("%" in text.replace("％", "%") for text in [column_name, *table.sample_values(column_name)])
    return has_percent_sign or bool((_parse_finite_numbers(table, column_name) % 1 != 0).any())


def can_hold_response_counts(table: DataTable, column_name: str) -> bool:
    """Return whether most values of `column_name` could be counts, proportions or percentages."""
    values = _parse_finite_numbers(table, column_name)
    valid_mask = is_valid_count(values) | ((values >= 0) & (values <= 100))
    return not is_time_or_sequence_column(table, column_name) and int(valid_mask.sum()) >= MIN_MATCH_FRACTION * len(
        values
    )


def can_hold_level_codes(table: DataTable, column_name: str) -> bool:
    """Return whether `column_name` has a few short distinct strings that could encode stimulus levels."""
    if not 2 < count_distinct_values(table, column_name) <= MAX_CODE_COUNT or is_time_or_sequence_column(
        table, column_name
    ):
        return False
    return (
        table.compute_match_fraction(
            column_name, lambda text: len(text) <= _MAX_CODE_LENGTH and not _FILE_OR_MARKUP.search(text)
        )
        > MIN_MATCH_FRACTION
    )


def is_row_number(table: DataTable, column_name: str) -> bool:
    """Return whether `column_name` starts at 1 or less and increases by 1 in every sampled row."""
    values = parse_sample_numbers(table, column_name)
    return len(values) > 2 and values[0] <= 1 and bool((np.diff(values) == 1).all())


def is_trial_number(table: DataTable, column_name: str) -> bool:
    """Return whether a long column counts 1, 2, 3 …, possibly restarting for each participant."""
    differences = np.diff(parse_sample_numbers(table, column_name))
    return len(differences) > _MAX_LEVEL_RUN_LENGTH and bool(np.mean(differences == 1) > MIN_MATCH_FRACTION)


def is_time_or_sequence_column(table: DataTable, column_name: str) -> bool:
    """Return whether the header of `column_name` denotes times or the order of trials and blocks."""
    header = table.headers[column_name]
    return (
        headers.is_time_header(header)
        or headers.normalise_header(header) in _SEQUENCE_HEADERS
        or normalise_key(header.rpartition(".")[2]) in _SEQUENCE_HEADERS
    )


def is_response_column(table: DataTable, column_name: str) -> bool:
    """Return whether nearly all values of `column_name` are one of two responses, or known response words."""
    response_counts = Counter(
        response
        for response in map(normalise_response, table.sample_values(column_name))
        if not is_no_response(response)
    )
    total_count = response_counts.total()
    if (
        not total_count
        or sum(count for response, count in response_counts.items() if re.search(r"\d[\d.,]", response))
        > total_count * _MAX_MULTIDIGIT_FRACTION
    ):
        return False  # counts or proportions
    known_word_count = sum(
        count
        for response, count in response_counts.items()
        if get_default_meaning(response) and not is_numeric(response)
    )
    return (
        max(known_word_count, sum(count for _, count in response_counts.most_common(2)))
        >= MIN_MATCH_FRACTION * total_count
    )


def is_total_of(table: DataTable, total_column: str, count_column: str) -> bool:
    """Return whether `total_column` plausibly holds the trial totals for `count_column`.

    A count of 0 or 1 in every one of many rows is a single trial's response, even beside larger totals.
    """
    totals, counts = parse_sample_numbers(table, total_column), parse_sample_numbers(table, count_column)
    is_binary = len(counts) > _MAX_BINARY_COUNT_ROWS and np.nanmax(counts, initial=0) <= 1
    is_trial_level = is_binary and np.nanmax(_parse_distinct_numbers(table, total_column), initial=0) > 1
    return not is_trial_level and bool(np.mean(counts > totals) <= 0.5)


def _parse_distinct_numbers(table: DataTable, column_name: str) -> FloatArray:
    """Parse the first `_SAMPLE_SIZE` distinct values of `column_name` as floats."""
    return to_float_array(map(parse_cell, table.columns[column_name].values[:_SAMPLE_SIZE]))
