"""Infer column roles from column order and values where the headers do not identify them."""

from core.common.messages import tr
from core.common.numbers import is_numeric
from core.common.preparation import ColumnRole
from core.common.synonyms import build_key_set, normalise_key
from core.io.counts import column_checks as facts
from core.io.counts.responses import get_default_meaning
from core.io.counts.role_draft import RoleDraft
from core.io.counts.wide_format import get_keyword_role, split_condition_header
from core.io.tables import headers
from core.io.tables.data_table import DataTable, quote_names

_SUMMARY_HEADERS = build_key_set("mean average avg sd se sem median 平均 標準偏差")
_MIN_TRIALS_PER_LEVEL = 4


def guess_level_by_values(draft: RoleDraft) -> None:
    """Assign the level role to a numeric column, or else to a column of codes such as L1 to L7."""
    table, numeric_columns = draft.table, draft.find_level_candidates()
    code_columns = [
        column_name
        for column_name in draft.filter_unassigned(draft.candidate_columns)
        if facts.can_hold_level_codes(table, column_name)
    ]
    level_like_columns = [
        column_name
        for column_name in dict.fromkeys(numeric_columns + code_columns)
        if headers.contains_level_keyword(table.headers[column_name])
    ]
    digit_code_columns = [
        column_name
        for column_name in code_columns
        if table.compute_match_fraction(column_name, lambda text: any(map(str.isdigit, text)))
        > facts.MIN_MATCH_FRACTION
    ]
    stimulus_columns = [
        column_name for column_name in code_columns if normalise_key(column_name).startswith(("stim", "刺激"))
    ]
    columns_by_cardinality = sorted(
        code_columns, key=lambda column_name: -facts.count_distinct_values(table, column_name)
    )
    candidates = (
        level_like_columns
        or numeric_columns
        or stimulus_columns
        or digit_code_columns
        or columns_by_cardinality
        or _get_unassigned_numeric_columns(draft)
    )
    draft.assign_first_candidate("level", candidates[:1])
    if len(candidates) != 1:
        draft.warn_ambiguous_headers()


def _get_unassigned_numeric_columns(draft: RoleDraft) -> list[str]:
    return [
        column_name
        for column_name in draft.filter_unassigned(draft.numeric_columns)
        if not facts.is_time_or_sequence_column(draft.table, column_name)
    ]


def guess_responses_by_position(draft: RoleDraft) -> None:
    """Assign response roles by column order.

    The level comes first, followed by a wide sheet's counts, a trial's response, or a count with its total or
    complement.
    """
    table, has_level, remaining_columns = draft.table, draft.has_role("level"), _get_unassigned_numeric_columns(draft)
    if not has_level and len(remaining_columns) > 2 and all(map(is_numeric, remaining_columns)):
        _assign_response_roles(draft, remaining_columns)  # the headers are the levels
        return
    draft.assign_first_candidate("level", remaining_columns[:1])
    remaining_columns = [
        column_name
        for column_name in draft.filter_unassigned(remaining_columns)
        if facts.can_hold_response_counts(table, column_name) and normalise_key(column_name) not in _SUMMARY_HEADERS
    ]
    header_roles = {
        column_name: role for column_name in remaining_columns if (role := split_condition_header(column_name)[1])
    }
    binary_columns = [
        column_name
        for column_name in draft.filter_unassigned(draft.candidate_columns)
        if _is_response_candidate(table, column_name)
    ]
    if len(header_roles) == len(remaining_columns) > 1 and not _has_proportion_column(table, remaining_columns):
        draft.roles |= header_roles
    elif binary_columns and not draft.has_role("trials") and (len(remaining_columns) < 2 or _has_trial_rows(draft)):
        draft.assign_role("response", binary_columns[:1])
        if len(binary_columns) > 1 or not has_level:
            draft.warn_ambiguous_headers()
    elif remaining_columns and (draft.has_role("trials") or (has_level and len(remaining_columns) > 2)):
        _assign_response_roles(draft, remaining_columns)
    else:
        draft.warn_ambiguous_headers()
        if len(remaining_columns) >= 2:
            _assign_pair_roles(draft, remaining_columns)


def _is_response_candidate(table: DataTable, column_name: str) -> bool:
    is_varying = facts.count_distinct_values(table, column_name) > 1
    return (
        is_varying
        and facts.is_response_column(table, column_name)
        and not facts.is_time_or_sequence_column(table, column_name)
    )


def _has_trial_rows(draft: RoleDraft) -> bool:
    table = draft.table
    max_level_count = len(table.lines) / _MIN_TRIALS_PER_LEVEL
    return table.header_line > 0 and any(
        facts.count_distinct_values(table, column_name) < max_level_count for column_name in draft.get_columns("level")
    )


def _has_proportion_column(table: DataTable, column_names: list[str]) -> bool:
    return any(facts.is_proportion_column(table, column_name) for column_name in column_names)


def _is_upper_bound(table: DataTable, total_column: str, count_column: str) -> bool:
    return not (facts.parse_sample_numbers(table, total_column) < facts.parse_sample_numbers(table, count_column)).any()


def _assign_pair_roles(draft: RoleDraft, column_names: list[str]) -> None:
    first_column, second_column, *other_columns = column_names
    are_proportions = _has_proportion_column(draft.table, column_names)
    draft.roles[first_column] = "proportion" if are_proportions else "greater"
    draft.roles[second_column] = (
        "trials" if are_proportions or _is_upper_bound(draft.table, second_column, first_column) else "less"
    )
    if other_columns and not draft.table.header_line:
        draft.warnings.append(
            tr("Without headers, the columns {names} have no role.", names=quote_names(other_columns))
        )


def _assign_response_roles(draft: RoleDraft, column_names: list[str]) -> None:
    are_proportions = _has_proportion_column(draft.table, column_names)
    if all(map(headers.is_error_header, column_names)):
        draft.assign_role("proportion_less" if are_proportions else "less", column_names)
    else:
        draft.assign_role("proportion" if are_proportions else "greater", column_names)


def guess_multirow_header_roles(draft: RoleDraft) -> None:
    """Assign roles from the lowest header row that holds only role words such as "correct" and "total"."""
    table = draft.table
    multirow_columns = [
        column_name
        for column_name in draft.numeric_columns
        if len(table.header_paths.get(column_name, ())) == len(table.row_titles)
    ]
    column_names = [
        column_name
        for column_name in multirow_columns
        if _SUMMARY_HEADERS.isdisjoint(map(normalise_key, table.header_paths[column_name]))
    ]
    if not draft.has_role("level"):
        draft.assign_role("level", draft.match_headers(headers.LEVEL, column_names) or column_names[:1])
    draft.assign_role("trials", draft.match_headers(headers.TRIALS, column_names))
    column_names = draft.filter_unassigned(column_names)
    for depth in reversed(range(len(table.row_titles))):
        label_roles = {
            column_name: role
            for column_name in column_names
            if (role := _get_label_role(table.header_paths[column_name][depth]))
        }
        if len(label_roles) == len(column_names):
            if "greater" in label_roles.values():  # percentages beside counts only repeat them
                label_roles = {column_name: role for column_name, role in label_roles.items() if role != "proportion"}
            else:  # "same" without "greater" is the first of two response categories
                label_roles = {
                    column_name: "greater" if role == "equal" else role for column_name, role in label_roles.items()
                }
            draft.roles |= label_roles
            return
    count_columns = [
        column_name for column_name in column_names if _get_label_role(table.headers[column_name]) == "greater"
    ]
    other_columns = [column_name for column_name in column_names if column_name not in count_columns]
    is_paired = len(count_columns) == len(other_columns) > 1 and not draft.has_role("trials")
    if is_paired and all(
        _is_upper_bound(table, *column_pair) for column_pair in zip(other_columns, count_columns, strict=True)
    ):
        draft.assign_role("greater", count_columns)
        draft.assign_role("trials", other_columns)
    else:
        _assign_response_roles(draft, column_names)


def _get_label_role(label: str) -> ColumnRole | None:
    if is_numeric(label):
        return None
    if headers.is_percent_header(label) or headers.normalise_header(label) in headers.PROPORTION:
        return "proportion_less" if headers.is_error_header(label) else "proportion"
    return get_keyword_role(label) or get_default_meaning(label)
