"""Infer which columns and file name parts identify participants and conditions."""

from collections.abc import Mapping

import numpy as np

from core.common.numbers import parse_cell, to_float_array
from core.common.preparation import ColumnRole
from core.common.synonyms import build_key_set, normalise_key
from core.io.counts import column_checks as facts
from core.io.counts.grouping import compute_group_indices
from core.io.tables import file_names, headers
from core.io.tables.data_table import DataTable, normalise_response

_NON_CONDITION_HEADERS = build_key_set("block note notes comment comments memo 備考 ブロック") | (
    headers.PROPORTION | headers.TRIALS | headers.GREATER | headers.LESS | headers.EQUAL
)
_RESPONSE_RELATED_HEADERS = build_key_set(
    "key keys keypress correctresponse correctanswer correctkey responsecorrect corrans confidence"
) | (headers.RESPONSE | headers.ACCURACY)
_POSSIBLE_PARTICIPANT_HEADERS = build_key_set("id name initials who n code no 名前")
_MAX_FACTOR_LEVELS = 12
_MAX_COUNT_TABLE_ROWS = 100_000
_MIN_ROWS_PER_CURVE = 4
_MIN_AGREEMENT = 0.7  # well above the chance agreement of 0.5
_MAX_SESSIONS = 4
_SAMPLE_SIZE = 300  # The standard error of an agreement is then under 0.03.


def _count_groups(table: DataTable, column_names: list[str]) -> int:
    rows = np.arange(len(table.lines))
    return int(compute_group_indices([table.columns[column_name] for column_name in column_names], rows).max()) + 1


def _get_columns_with_role(roles: Mapping[str, ColumnRole], *target_roles: ColumnRole) -> list[str]:
    return [column_name for column_name, role in roles.items() if role in target_roles]


def _get_unassigned_columns(table: DataTable, roles: Mapping[str, ColumnRole]) -> list[str]:
    return [
        column_name
        for column_name in table.columns
        if column_name not in roles and not file_names.is_file_name_column(column_name)
    ]


def _is_grouping_column(table: DataTable, column_name: str, roles: Mapping[str, ColumnRole]) -> bool:
    label_columns = _get_columns_with_role(roles, "participant", "condition")
    return (
        _count_groups(table, label_columns)
        < _count_groups(table, [*label_columns, column_name])
        <= len(table.lines) / _MIN_ROWS_PER_CURVE
    )


def _is_crossed_with_levels(table: DataTable, column_name: str, roles: Mapping[str, ColumnRole]) -> bool:
    """Return whether `column_name` is crossed with the level; one determined by it would only split a curve."""
    if not (level_columns := _get_columns_with_role(roles, "level")):
        return True
    column = table.columns[level_columns[0]]
    numbers = to_float_array(map(parse_cell, column.values))
    order = np.argsort(numbers[column.codes] if np.isfinite(numbers).any() else column.codes, kind="stable")
    sorted_codes = table.columns[column_name].codes[order]
    return int(np.count_nonzero(np.diff(sorted_codes))) >= len(np.unique(sorted_codes)) + 2


def _has_contiguous_values(table: DataTable, column_name: str) -> bool:
    """Return whether each value occupies one contiguous run of rows, as in concatenated participant files."""
    codes = table.columns[column_name].codes
    return int(np.count_nonzero(np.diff(codes))) + 1 == len(np.unique(codes)) > 1


def is_condition_candidate(trials: DataTable, column_name: str, roles: Mapping[str, ColumnRole]) -> bool:
    """Return whether `column_name` of a table of trials could be a condition."""
    column = trials.columns[column_name]
    if not 2 <= len(column.values) - 1 <= _MAX_FACTOR_LEVELS or facts.is_time_or_sequence_column(trials, column_name):
        return False
    if headers.normalise_header(trials.headers[column_name]) in _NON_CONDITION_HEADERS | _RESPONSE_RELATED_HEADERS:
        return False
    return _is_grouping_column(trials, column_name, roles) and _is_crossed_with_levels(trials, column_name, roles)


def _is_expected_response_column(trials: DataTable, column_name: str, roles: Mapping[str, ColumnRole]) -> bool:
    """Return whether `column_name` holds the correct response, which some programs call the condition."""
    column_names = column_name, _get_columns_with_role(roles, "response")[0]
    complete_mask = trials.get_non_missing_mask(column_names[0]) & trials.get_non_missing_mask(column_names[1])
    rows = np.flatnonzero(complete_mask)[:_SAMPLE_SIZE].tolist()
    column_values, responses = (
        [normalise_response(trials.columns[column][row]) for row in rows] for column in column_names
    )
    if not column_values or set(column_values) != set(responses):
        return False
    agreement_count = sum(map(str.__eq__, column_values, responses, strict=True))
    return agreement_count > _MIN_AGREEMENT * len(column_values) or not _is_crossed_with_levels(
        trials, column_name, roles
    )


def guess_participants(table: DataTable, roles: Mapping[str, ColumnRole]) -> list[str]:
    """Return the participant column as a list of at most one name.

    A participant header is preferred; otherwise a column such as "id" whose values each span several levels.
    """
    unassigned_columns = [
        column_name
        for column_name in _get_unassigned_columns(table, roles)
        if table.columns[column_name].filled_mask.any()
    ]
    participant_columns = [
        column_name for column_name in unassigned_columns if headers.is_participant_header(table.headers[column_name])
    ]
    if participant_columns:
        return [max(participant_columns, key=lambda column_name: len(table.columns[column_name].values))]
    for column_name in unassigned_columns:
        has_participant_codes = (
            table.compute_match_fraction(column_name, headers.is_participant_code) == 1
            and headers.normalise_header(column_name) not in headers.KNOWN_HEADERS
        )
        is_candidate = has_participant_codes or (
            normalise_key(column_name) in _POSSIBLE_PARTICIPANT_HEADERS
            and not facts.is_trial_number(table, column_name)
        )
        is_total = normalise_key(column_name) == "n" and not _get_columns_with_role(roles, "response")
        if (
            is_candidate
            and not is_total
            and _is_grouping_column(table, column_name, {})
            and _is_crossed_with_levels(table, column_name, roles)
        ):
            return [column_name]
    return []


def guess_conditions(table: DataTable, roles: Mapping[str, ColumnRole], by_header_only: bool) -> list[str]:
    """Return columns with a condition header and, unless `by_header_only`, others that group rows into curves."""
    response_columns = _get_columns_with_role(roles, "response")
    unassigned_columns = [
        column_name
        for column_name in _get_unassigned_columns(table, roles)
        if not (response_columns and _is_expected_response_column(table, column_name, roles))
    ]
    normalised_headers = {
        column_name: headers.normalise_header(table.headers[column_name]) for column_name in unassigned_columns
    }
    conditions = [
        column_name
        for column_name in unassigned_columns
        if normalised_headers[column_name] in headers.CONDITION and table.sample_values(column_name)
    ]
    if by_header_only:
        return conditions
    varying_columns = [
        column_name
        for column_name in unassigned_columns
        if column_name not in conditions and len(table.columns[column_name].values) > 2
    ]
    conditions += [
        column_name for column_name in varying_columns if normalised_headers[column_name] in headers.GROUPING
    ]
    if not response_columns and len(table.lines) > _MAX_COUNT_TABLE_ROWS:
        return conditions
    for column_name in sorted(varying_columns, key=lambda column_name: len(table.columns[column_name].values)):
        current_roles: dict[str, ColumnRole] = {**roles, **dict.fromkeys(conditions, "condition")}
        if column_name in conditions or normalised_headers[column_name] in _NON_CONDITION_HEADERS:
            continue
        if response_columns:
            is_condition = _has_contiguous_values(table, column_name) and is_condition_candidate(
                table, column_name, current_roles
            )
        else:
            is_condition = _is_grouping_column(table, column_name, current_roles) and _is_crossed_with_levels(
                table, column_name, roles
            )
        if is_condition:
            conditions.append(column_name)
    return conditions


def guess_file_name_roles(table: DataTable, roles: Mapping[str, ColumnRole]) -> dict[str, ColumnRole]:
    """Assign participant and condition roles to file name parts. Session parts get none, so sessions merge."""
    columns = [
        column_name
        for column_name in table.columns
        if file_names.is_file_name_column(column_name) and column_name != file_names.FILE_NAME_COLUMN
    ]
    values_by_column = {
        column_name: table.columns[column_name].values[1:] for column_name in columns if column_name not in roles
    }
    varying_columns = [column_name for column_name in values_by_column if _count_groups(table, [column_name]) > 1]
    session_columns = [
        column_name for column_name in varying_columns if all(map(file_names.is_session, values_by_column[column_name]))
    ]
    date_columns = [
        column_name for column_name in varying_columns if all(map(file_names.is_date, values_by_column[column_name]))
    ]
    informative_columns = [
        column_name for column_name in varying_columns if column_name not in session_columns + date_columns
    ]
    new_roles: dict[str, ColumnRole] = {}
    has_participant_column = any(
        not file_names.is_file_name_column(column_name) for column_name in _get_columns_with_role(roles, "participant")
    )
    if not _get_columns_with_role(roles, "participant"):
        if not informative_columns:
            is_single_participant = session_columns and len(file_names.split_file_name(table.files.values[1])) > len(
                varying_columns
            )
            has_multiple_files = (
                file_names.FILE_NAME_COLUMN in table.columns and _count_groups(table, [file_names.FILE_NAME_COLUMN]) > 1
            )
            return (
                {file_names.FILE_NAME_COLUMN: "participant"} if has_multiple_files and not is_single_participant else {}
            )
        new_roles[
            _select_participant_part(
                {column_name: values_by_column[column_name] for column_name in informative_columns}
            )
        ] = "participant"
    for column_name in informative_columns:
        current_roles = {**roles, **new_roles}
        label_columns = _get_columns_with_role(current_roles, "participant", "condition")
        if column_name in new_roles or _count_groups(table, [*label_columns, column_name]) == _count_groups(
            table, label_columns
        ):
            continue
        if _is_consecutive_numbering(values_by_column[column_name]):
            continue
        participant_columns = _get_columns_with_role(current_roles, "participant")
        is_within_participant = (
            _count_groups(table, [column_name]) < _count_groups(table, [*participant_columns, column_name])
            and table.columns[column_name].filled_mask.all()
        )
        if has_participant_column:
            are_words = all(len(value) > 1 and value.isalpha() for value in values_by_column[column_name])
            if are_words and (is_within_participant or _count_groups(table, participant_columns) == 1):
                new_roles[column_name] = "condition"
        else:
            new_roles[column_name] = "condition" if is_within_participant else "participant"
    return new_roles


def _select_participant_part(values_by_column: dict[str, list[str]]) -> str:
    """Return the part with codes such as s01, else the first, unless another has too many values for sessions."""
    for column_name, column_values in values_by_column.items():
        if all(map(headers.is_participant_code, column_values)):
            return column_name
    first_column, most_varied_column = (
        next(iter(values_by_column)),
        max(values_by_column, key=lambda column_name: len(values_by_column[column_name])),
    )
    return (
        most_varied_column
        if len(values_by_column[most_varied_column]) > max(_MAX_SESSIONS, len(values_by_column[first_column]))
        else first_column
    )


def _is_consecutive_numbering(values: list[str]) -> bool:
    numbers = {int(value) for value in values if value.isdecimal() and len(value) < 4}
    return len(numbers) == len(values) and numbers in ({*range(1, len(values) + 1)}, {*range(2, len(values) + 2)})
