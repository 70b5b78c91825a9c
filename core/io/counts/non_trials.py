"""Find the rows of a log that are not trials, such as instructions, fixations and feedback."""

import re

import numpy as np

from core.common.numbers import BoolArray, is_numeric
from core.common.preparation import ImportSettings
from core.common.synonyms import normalise_key, parse_boolean
from core.io.counts.responses import get_explicit_meanings, is_no_response
from core.io.tables import file_names
from core.io.tables.data_table import DataTable, normalise_response
from core.io.tables.row_steps import compute_filter_mask, recode_table

_ROW_TYPE_HEADER = re.compile("task|type|event|phase|screen|zone|display|part$|sender|component|routine|種類|種別|画面")
_NON_TRIAL_VALUE = re.compile(
    "fixation|instruction|feedback|welcome|consent|debrief|continue|timelimitscreen|^content|"
    "^(fix|iti|isi|blank|break|rest|pause)$|注視|教示|休憩|フィードバック"
)
_MAX_ROW_TYPES = 50
_MIN_ROWS_PER_RESPONSE = 0.5  # a screen that accompanies trials is about as frequent as they are; timeouts are rarer


def find_non_trial_rows(table: DataTable, preparation: ImportSettings) -> BoolArray:
    """Flag the rows of a table of trials that must not count as excluded trials. No usable row is flagged.

    Such a row has no level, or has a row type that no usable row has and that is either named as a screen of another
    kind or never answered. Without filters, rows that lack a level are left for `SeriesReader` to report.
    """
    levels, responses = preparation.get_columns("level"), preparation.get_columns("response")
    if not responses or len(levels) != 1:
        return np.zeros(len(table.lines), bool)
    recoded_table = recode_table(table, preparation.steps.recodes)
    filter_mask = compute_filter_mask(table, preparation.steps, preparation.decimal_mark)
    has_level = recoded_table.get_non_missing_mask(levels[0])
    answered_mask = np.any(
        [_find_response_rows(recoded_table, column_name, preparation) for column_name in responses], axis=0
    )
    usable_mask = filter_mask & has_level & answered_mask
    non_trial_mask = np.zeros(len(table.lines), bool)
    if usable_mask.all() or not usable_mask.any():
        return non_trial_mask
    if preparation.steps.filters:
        non_trial_mask = ~has_level | (~filter_mask & ~recoded_table.columns[levels[0]].compute_mask(_is_level))
    for column_name in table.columns.keys() - dict(preparation.roles).keys():
        if not file_names.is_file_name_column(column_name) and len(table.columns[column_name].values) <= _MAX_ROW_TYPES:
            non_trial_mask |= _find_other_row_types(table, column_name, usable_mask, answered_mask) & has_level
    return non_trial_mask


def _is_level(text: str) -> bool:
    return is_numeric(text.rstrip("%％"))


def _find_response_rows(table: DataTable, column_name: str, preparation: ImportSettings) -> BoolArray:
    """Flag the rows that may hold an answer. “-” and “none” do unless `preparation` says otherwise."""
    meanings = {"-": "less", "none": "less"} | get_explicit_meanings(preparation)

    def is_response(value: str) -> bool:
        return meanings[value] != "none" if value in meanings else not is_no_response(value)

    return table.columns[column_name].compute_mask(lambda text: is_response(normalise_response(text)))


def _find_other_row_types(
    table: DataTable, column_name: str, usable_mask: BoolArray, answered_mask: BoolArray
) -> BoolArray:
    """Flag the rows whose value in `column_name` marks a screen other than a trial."""
    column, is_type_column = (
        table.columns[column_name],
        _ROW_TYPE_HEADER.search(normalise_key(table.headers[column_name])),
    )
    row_counts, usable_counts, answer_counts = (
        np.bincount(codes, minlength=len(column.values))
        for codes in (column.codes, column.codes[usable_mask], column.codes[answered_mask])
    )
    # A blank, a flag or a word such as "timeout" describes the response, not the row.
    is_label = np.array(
        [not is_no_response(normalise_response(text)) and parse_boolean(text) is None for text in column.values]
    )
    is_named = np.array(
        [bool(is_type_column and _NON_TRIAL_VALUE.search(normalise_key(text))) for text in column.values]
    )
    is_frequent = row_counts >= _MIN_ROWS_PER_RESPONSE * usable_mask.sum()
    is_unanswered = (answer_counts == 0) & (is_frequent | bool(is_type_column))
    is_non_trial: BoolArray = is_label & (usable_counts == 0) & (is_named | is_unanswered)
    return is_non_trial[column.codes]
