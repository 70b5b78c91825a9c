"""Recode a table's values and filter its rows."""

import math
from collections.abc import Iterable
from copy import replace

import numpy as np

from core.common.messages import InputError, tr
from core.common.numbers import (
    BoolArray,
    DecimalMark,
    FloatArray,
    format_exact,
    infer_decimal_mark,
    parse_cell,
    to_float_array,
)
from core.common.preparation import PreprocessingSteps, Recode, RowFilter
from core.io.tables.data_table import DataTable, normalise_response, quote_names
from core.io.tables.grid import CodedColumn

_DECIMAL_SAMPLE_SIZE = 5_000


def apply_steps(
    table: DataTable,
    steps: PreprocessingSteps,
    decimal_mark: DecimalMark | None = None,
    non_trial_rows: BoolArray | None = None,
    additional_exclusions: Iterable[tuple[BoolArray, str]] = (),
) -> DataTable:
    """Return the rows that pass every filter, with their values recoded. `exclusions` gains the rows that each filter
    drops.

    The rows flagged in `non_trial_rows` are dropped first, so that no filter counts them. The (mask, reason) pairs of
    `additional_exclusions` apply to the rows that the filters leave.
    """
    recoded_table = recode_table(table, steps.recodes)
    included_mask = np.ones(len(table.lines), bool)
    exclusions, notes = list(table.exclusions), list(recoded_table.notes)
    if non_trial_rows is not None and non_trial_rows.any():
        exclusions.append(
            table.build_exclusion(non_trial_rows, tr("Not trials, but instructions, fixations or the like."))
        )
        included_mask &= ~non_trial_rows
    for rule in steps.filters:
        column_name = table.find_column(rule.column)
        rejected_mask = included_mask & ~_evaluate_filter(rule, table.columns[column_name], recoded_table, decimal_mark)
        if rejected_mask.any():
            exclusions.append(table.build_exclusion(rejected_mask, describe_exclusion_reason(rule)))
            included_mask &= ~rejected_mask
        if absent_values := _find_absent_values(
            filter(None, rule.values) if rule.operator != "lacks" else (),
            table.columns[column_name],
            recoded_table.columns[column_name],
        ):
            notes.append(tr("No row has {values} in “{name}”.", values=quote_names(absent_values), name=column_name))
    for row_mask, reason in additional_exclusions:
        if (rejected_mask := included_mask & row_mask).any():
            exclusions.append(table.build_exclusion(rejected_mask, reason))
            included_mask &= ~rejected_mask
    filtered_table = recoded_table if included_mask.all() else recoded_table.take_rows(np.flatnonzero(included_mask))
    return replace(filtered_table, exclusions=tuple(exclusions), notes=tuple(notes))


def compute_filter_mask(table: DataTable, steps: PreprocessingSteps, decimal_mark: DecimalMark | None) -> BoolArray:
    """Flag the rows that pass every filter of `steps`."""
    recoded_table, mask = recode_table(table, steps.recodes), np.ones(len(table.lines), bool)
    for rule in steps.filters:
        mask &= _evaluate_filter(rule, table.columns[table.find_column(rule.column)], recoded_table, decimal_mark)
    return mask


def require_rows(table: DataTable) -> None:
    """Raise InputError if the filters have left `table` empty."""
    if not len(table.lines):
        raise InputError(" ".join([tr("The filters leave no row."), *table.notes[-1:], str(table.exclusions[-1])]))


def recode_table(table: DataTable, recodes: Iterable[Recode]) -> DataTable:
    """Apply `recodes`. All of a column's replacements happen at once, so that two values can be swapped."""
    replacements: dict[str, dict[str, str]] = {}
    notes = list(table.notes)
    for recode in recodes:
        column_name = table.find_column(recode.column)
        replacements.setdefault(column_name, {})[normalise_value(recode.old_value)] = recode.new_value.strip()
        if _find_absent_values([recode.old_value], table.columns[column_name]):
            notes.append(
                tr("No row has {values} in “{name}”.", values=quote_names([recode.old_value]), name=column_name)
            )
    recoded_columns = {
        column_name: _replace_values(table.columns[column_name], value_map)
        for column_name, value_map in replacements.items()
    }
    return replace(table, columns=table.columns | recoded_columns, notes=tuple(notes))


def _replace_values(column: CodedColumn, replacements: dict[str, str]) -> CodedColumn:
    return column.map_values(lambda text: replacements.get(normalise_value(text), text))


def normalise_value(text: str) -> str:
    """Normalise `text` as `normalise_response` does, and also treat 0.50 and 0.5 as equal."""
    cell = parse_cell(text) if "." in text or "," in text else text
    return normalise_response(format_exact(cell))


def _find_absent_values(values: Iterable[str], *columns: CodedColumn) -> list[str]:
    remaining_values = {normalise_value(value): value for value in values}
    for text in (text for column in columns for text in column.values):
        if not remaining_values:
            break
        remaining_values.pop(normalise_value(text), None)
    return list(remaining_values.values())


def _evaluate_filter(
    rule: RowFilter, original_column: CodedColumn, recoded_table: DataTable, decimal_separator: DecimalMark | None
) -> BoolArray:
    column_name = recoded_table.find_column(rule.column)
    column = recoded_table.columns[column_name]
    if rule.operator == "filled":
        return recoded_table.get_non_missing_mask(column_name)
    if rule.operator == "range":
        numbers = parse_column_numbers(column, decimal_separator)
        low, high = -math.inf if rule.low is None else rule.low, math.inf if rule.high is None else rule.high
        return (numbers >= low) & (numbers <= high)
    filter_values = set(map(normalise_value, rule.values))
    if rule.operator == "lacks":
        return ~original_column.compute_mask(
            lambda text: any(substring in normalise_response(text) for substring in filter_values)
        )
    match_mask = column.compute_mask(lambda text: normalise_value(text) in filter_values)
    # A value that was replaced by recoding still matches the rows that had it.
    if column is not original_column and (
        replaced_values := set(map(normalise_value, _find_absent_values(rule.values, column)))
    ):
        match_mask |= original_column.compute_mask(lambda text: normalise_value(text) in replaced_values)
    return match_mask if rule.operator == "is" else ~match_mask


def parse_column_numbers(column: CodedColumn, decimal_mark: DecimalMark | None) -> FloatArray:
    """Parse each row of `column` as a number, or NaN. A `decimal_mark` of None is inferred."""
    decimal_mark = decimal_mark or infer_decimal_mark(column.values[:_DECIMAL_SAMPLE_SIZE])
    return to_float_array(parse_cell(text.rstrip("%％"), decimal_mark) for text in column.values)[column.codes]


def format_range(rule: RowFilter) -> str:
    """Format the bounds of a range filter, with an ellipsis for an open end."""
    return " – ".join("…" if limit is None else format_exact(limit) for limit in (rule.low, rule.high))


def describe_exclusion_reason(rule: RowFilter) -> str:
    """Return the reason reported for the rows that `rule` excludes."""
    column_name, values = rule.column, quote_names(rule.values, len(rule.values))
    if rule.values == ("",):
        return (
            tr("“{name}” is not blank.", name=column_name)
            if rule.operator == "is"
            else tr("“{name}” is blank.", name=column_name)
        )
    reasons = {
        "is": tr("“{name}” is not {values}.", name=column_name, values=values),
        "is-not": tr("“{name}” is {values}.", name=column_name, values=values),
        "lacks": tr("“{name}” contains {values}.", name=column_name, values=values),
        "range": tr("“{name}” is not within {range}.", name=column_name, range=format_range(rule)),
        "filled": tr("“{name}” is blank.", name=column_name),
    }
    return reasons[rule.operator]
