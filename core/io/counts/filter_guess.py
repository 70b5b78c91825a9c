"""Infer filters for non-data rows of raw files: practice trials, pilot runs and timeouts."""

import re
from collections.abc import Iterator, Mapping, Set

import numpy as np

from core.common.preparation import ColumnRole, RowFilter
from core.common.synonyms import build_key_set, normalise_key, parse_boolean
from core.io.counts.responses import is_no_response
from core.io.tables import file_names, headers
from core.io.tables.data_table import DataTable, normalise_response

_PRACTICE_PATTERN = re.compile(r"(is)?(practi[cs]e|prac|warmup|練習)(trials?|block|phase|loop|試行)?\d*")
_PILOT_PATTERN = re.compile(r"pilot|予備実験|パイロット")
_TEST_PARTICIPANT_NAMES = build_key_set("test debug demo テスト")
_KEY_PRESS_HEADERS = build_key_set("response resp keys key keypress 反応 回答")
_MAX_DISTINCT_VALUES = 50
_MAX_TIMEOUT_FRACTION = 0.25  # above this fraction, withholding a response is probably part of the task


def guess_filters(trials: DataTable, roles: Mapping[str, ColumnRole], ignored_columns: Set[str]) -> list[RowFilter]:
    """Return filters for practice, pilot and timed-out trials, except on `ignored_columns`.

    `trials` holds the rows that have a level and a response.
    """
    filters = [*_iter_practice_filters(trials), *_iter_pilot_filters(trials), *_iter_timeout_filters(trials, roles)]
    return [rule for rule in filters if rule.column not in ignored_columns]


def _iter_practice_filters(trials: DataTable) -> Iterator[RowFilter]:
    covered_mask = np.zeros(len(trials.lines), bool)
    for column_name, column in trials.columns.items():
        header = trials.headers[column_name]
        loop, _, field = header.partition(".")
        if field == "thisN" and _PRACTICE_PATTERN.fullmatch(
            normalise_key(loop)
        ):  # PsychoPy counts each loop's trials in its own column
            rule, row_mask = RowFilter(column_name, "is", ("",)), column.filled_mask
        elif len(column.values) <= _MAX_DISTINCT_VALUES and column_name != file_names.FILE_NAME_COLUMN:
            practice_markers = tuple(text for text in column.values if _is_practice_marker(header, text))
            rule, row_mask = (
                RowFilter(column_name, "is-not", practice_markers),
                column.compute_mask(practice_markers.__contains__),
            )
        else:
            continue
        if (row_mask & ~covered_mask).any() and not row_mask.all():
            covered_mask |= row_mask
            yield rule


def _is_practice_marker(header: str, text: str) -> bool:
    if _PRACTICE_PATTERN.fullmatch(normalise_key(header)) or normalise_key(header) in ("pilot", "ispilot"):
        return bool(parse_boolean(text))
    if headers.is_participant_header(header):
        return normalise_key(text) in _TEST_PARTICIPANT_NAMES
    return bool(_PRACTICE_PATTERN.fullmatch(normalise_key(text))) or (
        normalise_key(text) == "pilot" and not file_names.is_file_name_column(header)
    )


def _iter_pilot_filters(trials: DataTable) -> Iterator[RowFilter]:
    covered_mask = np.zeros(len(trials.lines), bool)
    for column_name, column in trials.columns.items():
        if column_name == file_names.FILE_NAME_COLUMN or headers.is_participant_header(trials.headers[column_name]):
            words = {word for text in column.values for word in _PILOT_PATTERN.findall(normalise_response(text))}
            row_mask = column.compute_mask(lambda text: bool(_PILOT_PATTERN.search(normalise_response(text))))
            if (row_mask & ~covered_mask).any() and not row_mask.all():
                covered_mask |= row_mask
                yield RowFilter(column_name, "lacks", tuple(sorted(words)))


def _iter_timeout_filters(trials: DataTable, roles: Mapping[str, ColumnRole]) -> Iterator[RowFilter]:
    """Yield a filter for trials without a key press, which jsPsych and PsychoPy score as incorrect."""
    response_columns = [column_name for column_name, role in roles.items() if role == "response"]
    if len(response_columns) != 1:
        return
    header_suffixes = {
        column_name: normalise_key(trials.headers[column_name].rpartition(".")[2])
        for column_name in trials.columns
        if column_name not in roles
    }
    key_press_columns = [column_name for column_name, suffix in header_suffixes.items() if suffix in _KEY_PRESS_HEADERS]
    for column_name in key_press_columns + [
        column_name for column_name, suffix in header_suffixes.items() if suffix == "rt"
    ]:
        column = trials.columns[column_name]
        no_response_values = [
            text for text in column.values if len(text) < 20 and is_no_response(normalise_response(text))
        ]
        no_response_mask = column.compute_mask(set(no_response_values).__contains__)
        timeout_scores = trials.columns[response_columns[0]].take_rows(np.flatnonzero(no_response_mask)).values[1:]
        if (
            0 < no_response_mask.mean() <= _MAX_TIMEOUT_FRACTION
            and len(timeout_scores) == 1
            and not parse_boolean(timeout_scores[0])
        ):
            are_all_missing = all(map(headers.is_missing, no_response_values))
            yield (
                RowFilter(column_name, "filled")
                if are_all_missing
                else RowFilter(column_name, "is-not", tuple(no_response_values))
            )
            return
