"""Infer the import settings (column roles, filters, response meanings) for a table of counts or trials."""

from collections.abc import Sequence, Set
from copy import replace

import numpy as np

from core.common.numbers import IntArray
from core.common.preparation import (
    OUTCOME_ROLES,
    ColumnRole,
    ImportSettings,
    PreprocessingSteps,
    ResponseCode,
    RowFilter,
)
from core.common.synonyms import normalise_key, parse_boolean
from core.io.counts import group_guess
from core.io.counts.covariate_columns import guess_covariates
from core.io.counts.derived_columns import remove_derived_steps
from core.io.counts.detection_columns import follows_outcomes, guess_outcome_labels
from core.io.counts.filter_guess import guess_filters
from core.io.counts.responses import (
    count_response_values,
    get_default_meaning,
    get_explicit_meanings,
    infer_meanings,
    is_no_response,
)
from core.io.counts.role_guess import guess_roles
from core.io.counts.sessions import is_session_header
from core.io.tables import file_names, headers
from core.io.tables.data_table import DataTable, normalise_response
from core.io.tables.roles import PreparationGuess
from core.io.tables.row_steps import apply_steps, require_rows

_MAX_RESPONSE_VALUES = 12


def guess_preparation(
    table: DataTable, initial_preparation: ImportSettings, is_accuracy_task: bool = False
) -> PreparationGuess:
    """Complete `initial_preparation` with column roles, filters and response meanings inferred from `table`.

    `is_accuracy_task` means that responses are scored as correct or incorrect, as in a forced-choice task.
    """
    if initial_preparation.steps.derived_columns:
        return _guess_without_derived_columns(table, initial_preparation, is_accuracy_task)
    explicit_roles = {table.find_column(column_name): role for column_name, role in initial_preparation.roles}
    filtered_columns = {table.find_column(rule.column) for rule in initial_preparation.steps.filters}
    table = apply_steps(table, initial_preparation.steps, initial_preparation.decimal_mark)
    require_rows(table)
    if native_roles := _detect_native_roles(table) if not explicit_roles else None:
        return PreparationGuess(replace(initial_preparation, roles=tuple(native_roles.items())))
    draft = guess_roles(table, explicit_roles, is_accuracy_task)
    roles = draft.roles
    data_rows = select_data_rows(table, roles)
    filters = guess_filters(data_rows, roles, filtered_columns | set(explicit_roles))
    if filters and len((filtered_table := apply_steps(data_rows, PreprocessingSteps(tuple(filters)))).lines):
        data_rows = filtered_table
    else:
        filters = []
    roles |= _guess_label_roles(table, data_rows, roles, explicit_roles)
    if draft.has_role(*OUTCOME_ROLES) and "condition" not in explicit_roles.values():
        roles |= guess_outcome_labels(data_rows, roles)
    if not initial_preparation.pool and set(explicit_roles.values()) <= {"participant"}:
        covariates = [
            column_name
            for column_name in guess_covariates(data_rows, roles)
            if not follows_outcomes(table, column_name, roles)
        ]
        roles |= dict.fromkeys(covariates, "covariate")
    if initial_preparation.pool_sessions:
        roles = {
            column_name: role
            for column_name, role in roles.items()
            if column_name in explicit_roles or not is_session_header(column_name)
        }
    column_order = [
        *(column_name for column_name, role in explicit_roles.items() if role == "condition"),
        *table.columns,
    ]
    preparation = replace(
        initial_preparation,
        roles=tuple({column_name: roles[column_name] for column_name in column_order if column_name in roles}.items()),
        response_codes=initial_preparation.response_codes or _infer_error_meanings(data_rows, roles),
    )
    return PreparationGuess(append_filters(preparation, filters), " ".join(draft.warnings))


def _guess_without_derived_columns(
    table: DataTable, initial_preparation: ImportSettings, is_accuracy_task: bool
) -> PreparationGuess:
    """Guess from the file's own columns, whose roles the derived columns depend on, and then restore their steps."""
    base_preparation = remove_derived_steps(initial_preparation)
    guess = guess_preparation(table, base_preparation, is_accuracy_task)
    derived_roles = (
        column_role for column_role in initial_preparation.roles if column_role not in base_preparation.roles
    )
    roles = (*guess.preparation.roles, *derived_roles)
    preparation = replace(guess.preparation, roles=roles, steps=initial_preparation.steps)
    guessed_filters = guess.preparation.steps.filters[len(base_preparation.steps.filters) :]
    return replace(guess, preparation=append_filters(preparation, guessed_filters))


def append_filters(preparation: ImportSettings, filters: Sequence[RowFilter]) -> ImportSettings:
    """Return a copy of `preparation` with `filters` appended to its steps."""
    return replace(preparation, steps=replace(preparation.steps, filters=(*preparation.steps.filters, *filters)))


def suggest_filters(table: DataTable, preparation: ImportSettings, ignored_columns: Set[str]) -> list[RowFilter]:
    """Return the filters that the column roles imply, except on `ignored_columns`."""
    table, roles = apply_steps(table, preparation.steps, preparation.decimal_mark), dict(preparation.roles)
    require_rows(table)
    return guess_filters(select_data_rows(table, roles), roles, ignored_columns)


def get_response_meanings(
    table: DataTable, preparation: ImportSettings, response_count: int
) -> dict[str, ResponseCode | None]:
    """Map the most frequent response values to their meanings, or to None where unknown."""
    table = apply_steps(table, preparation.steps, preparation.decimal_mark)
    table = select_data_rows(table, dict.fromkeys(preparation.get_columns("level"), "level"))
    meanings_by_value: dict[str, ResponseCode | None] = {}
    for column_name in preparation.get_columns("response"):
        response_values = list(count_response_values(table.columns[column_name]))
        meanings = infer_meanings(response_values, get_explicit_meanings(preparation), response_count)
        meanings_by_value |= {value: meanings.get(value) for value in response_values[:_MAX_RESPONSE_VALUES] if value}
    return meanings_by_value


def find_candidate_row_ids(table: DataTable, preparation: ImportSettings) -> IntArray:
    """Return the ids of rows that pass the filters and have a level and a response, parseable or not."""
    table = apply_steps(table, preparation.steps, preparation.decimal_mark)
    return select_data_rows(table, dict(preparation.roles)).row_ids


def select_data_rows(table: DataTable, roles: dict[str, ColumnRole]) -> DataTable:
    """Return the rows that have a level and a response, or all of `table` if none has."""
    row_mask = np.ones(len(table.lines), bool)
    if level_columns := [column_name for column_name, role in roles.items() if role == "level"]:
        row_mask &= np.any([table.get_non_missing_mask(column_name) for column_name in level_columns], axis=0)
    if response_columns := [table.columns[column_name] for column_name, role in roles.items() if role == "response"]:
        no_response_mask = np.all(
            [column.compute_mask(lambda text: is_no_response(normalise_response(text))) for column in response_columns],
            axis=0,
        )
        row_mask &= ~no_response_mask
    return table.take_rows(np.flatnonzero(row_mask)) if row_mask.any() and not row_mask.all() else table


def _guess_label_roles(
    table: DataTable, data_rows: DataTable, roles: dict[str, ColumnRole], explicit_roles: dict[str, ColumnRole]
) -> dict[str, ColumnRole]:
    """Return `roles` extended with the guessed participant and condition columns."""
    all_roles = dict(roles)
    if "participant" not in all_roles.values():
        # jsPsych may have the participant only in a row of its own, which is no trial.
        unassigned_columns = [
            column_name
            for column_name in table.columns
            if column_name not in roles and table.columns[column_name].filled_mask.any()
        ]
        participant_columns = [
            column_name
            for column_name in unassigned_columns
            if headers.is_participant_header(table.headers[column_name])
        ]
        all_roles |= dict.fromkeys(
            group_guess.guess_participants(data_rows, all_roles) or participant_columns[:1], "participant"
        )
    if "condition" not in all_roles.values():
        by_header_only = any(role not in ("participant", "covariate") for role in explicit_roles.values())
        all_roles |= dict.fromkeys(group_guess.guess_conditions(data_rows, all_roles, by_header_only), "condition")
    has_participant_as_condition = any(
        headers.is_participant_header(column_name)
        for column_name, role in explicit_roles.items()
        if role == "condition"
    )
    return (
        all_roles
        if has_participant_as_condition
        else all_roles | group_guess.guess_file_name_roles(data_rows, all_roles)
    )


def _infer_error_meanings(table: DataTable, roles: dict[str, ColumnRole]) -> tuple[tuple[str, ResponseCode], ...]:
    """Return inverted meanings for a response column headed "error" or similar, where 1 means incorrect."""
    for column_name, role in roles.items():
        if role == "response" and headers.is_error_header(table.headers[column_name]):
            boolean_values = [
                value for value in count_response_values(table.columns[column_name]) if parse_boolean(value) is not None
            ]
            return tuple((value, "less" if parse_boolean(value) else "greater") for value in boolean_values)
    return ()


def _detect_native_roles(table: DataTable) -> dict[str, ColumnRole]:
    """Return the roles of a table exported by Kakushin, or an empty dict for any other table.

    Its columns are the labels, the level, the counts and the exclusion flag, in that order.
    """
    column_names = [column_name for column_name in table.columns if not file_names.is_file_name_column(column_name)]
    if normalise_key(column_names[-1]) not in headers.EXCLUDED or len(column_names) < 4:
        return {}
    roles: dict[str, ColumnRole] = {column_names.pop(): "excluded"}
    while column_names and "greater" not in roles.values():
        column_name = column_names.pop()
        header = table.headers[column_name]
        is_same = headers.normalise_header(header) in headers.SAME and normalise_key(header) not in headers.EQUAL
        response = "greater" if is_same else get_default_meaning(header)
        if response is None:
            return {}
        roles[column_name] = response
    if not column_names or "less" not in roles.values():
        return {}
    roles[column_names.pop()] = "level"
    roles |= dict.fromkeys(column_names, "condition")
    if column_names and headers.is_participant_header(column_names[0]):
        roles[column_names[0]] = "participant"
    if column_names and normalise_key(column_names[-1]) in headers.CURVE_NAME:
        roles[column_names[-1]] = "name"
    return {column_name: roles[column_name] for column_name in table.columns if column_name in roles}
