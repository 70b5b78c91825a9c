"""Infer the level and response columns from their headers."""

import numpy as np

from core.common.messages import tr
from core.common.preparation import ColumnRole
from core.common.synonyms import build_key_set, normalise_key
from core.io.counts import column_checks as facts
from core.io.counts import detection_columns, position_guess
from core.io.counts.responses import get_default_meaning
from core.io.counts.role_draft import RESPONSE_ROLES, RoleDraft
from core.io.tables import headers
from core.io.tables.data_table import DataTable, quote_names

_MAX_RESPONSE_VALUES = 6
_LESS_HEADERS = headers.LESS | headers.DIFFERENT
_MAX_EXCESS_FRACTION = 0.2  # a count exceeds its total only through a typo, so in at most this fraction of rows


def guess_roles(table: DataTable, explicit_roles: dict[str, ColumnRole], is_accuracy_task: bool) -> RoleDraft:
    """Return a draft that extends `explicit_roles` with the guessed level and response columns.

    If `is_accuracy_task`, an accuracy column takes precedence over the key pressed.
    """
    draft = RoleDraft(table, explicit_roles)
    if detection_columns.guess_outcome_columns(draft):
        return draft
    if table.header_paths and not draft.has_responses:
        position_guess.guess_multirow_header_roles(draft)
        return draft
    _filter_rows_with_responses(draft)
    _guess_level(draft)
    if draft.has_role("level"):
        _filter_rows_with_levels(draft)
    if not draft.has_responses and not draft.match_headers(build_key_set("greater"), draft.numeric_columns):
        _guess_response(draft, is_accuracy_task)
    if not draft.has_role("response"):
        _guess_count_columns(draft)
    else:
        draft.assign_first_candidate("level", detection_columns.find_stimulus_columns(draft))
    if not draft.has_responses:
        position_guess.guess_responses_by_position(draft)
    elif not draft.has_role("level"):
        position_guess.guess_level_by_values(draft)
    return draft


def _filter_rows_with_responses(draft: RoleDraft) -> None:
    """Drop rows without a response: instructions and fixations make columns vary that are constant in trials."""
    table = draft.table
    for column_name in draft.get_columns("response") or draft.match_headers(headers.RESPONSE, draft.candidate_columns):
        response_mask = table.get_non_missing_mask(column_name)
        if facts.is_response_column(table, column_name) and not response_mask.all():
            draft.table = table.take_rows(np.flatnonzero(response_mask))
            return


def _guess_level(draft: RoleDraft) -> None:
    """Assign the level role by header, to a constant column only if there is no other candidate."""
    varying_columns = [
        column_name
        for column_name in draft.numeric_columns
        if facts.count_distinct_values(draft.table, column_name) > 1
    ]
    draft.assign_first_candidate(
        "level",
        draft.match_headers(build_key_set("level"), varying_columns)
        or draft.match_headers(headers.LEVEL, varying_columns),
    )
    if not draft.find_level_candidates():
        draft.assign_first_candidate("level", draft.match_headers(headers.LEVEL, draft.numeric_columns))
    code_columns = [
        column_name for column_name in draft.candidate_columns if facts.can_hold_level_codes(draft.table, column_name)
    ]
    draft.assign_first_candidate(
        "level",
        draft.match_headers(build_key_set("level"), code_columns)
        or draft.match_headers(headers.LEVEL - build_key_set("phase"), code_columns),
    )


def _filter_rows_with_levels(draft: RoleDraft) -> None:
    first_column = next(iter(draft.table.columns))
    if first_column in draft.numeric_columns and facts.is_row_number(
        draft.table, first_column
    ):  # "No." and "n" also head row numbers
        draft.numeric_columns.remove(first_column)
    level_mask = draft.table.get_non_missing_mask(draft.get_columns("level")[0])
    if level_mask.any() and not level_mask.all():
        draft.table = draft.table.take_rows(np.flatnonzero(level_mask))


def _guess_response(draft: RoleDraft, is_accuracy_task: bool) -> None:
    table = draft.table
    binary_columns = [
        column_name
        for column_name in draft.filter_unassigned(draft.candidate_columns)
        if facts.is_response_column(table, column_name)
    ]
    categorical_columns = [
        column_name
        for column_name in draft.candidate_columns
        if column_name in binary_columns or 1 < facts.count_distinct_values(table, column_name) <= _MAX_RESPONSE_VALUES
    ]
    paired_columns = draft.match_headers(_LESS_HEADERS | headers.TRIALS, draft.numeric_columns)
    accuracy_columns = draft.match_headers(headers.ACCURACY, binary_columns)
    if response_columns := draft.match_headers(
        headers.RESPONSE, binary_columns if paired_columns else categorical_columns
    ):
        # Keys such as f and j are uninterpretable without the stimulus, which accuracy accounts for.
        interpretable_columns = [
            column_name
            for column_name in response_columns
            if column_name not in accuracy_columns
            and table.compute_match_fraction(column_name, _has_default_meaning) > 0.5
        ]
        candidates = list(dict.fromkeys(response_columns + accuracy_columns))
        if detection_columns.find_stimulus_columns(draft):  # With two stimuli, accuracy only restates the answer.
            candidates = interpretable_columns or candidates
        draft.assign_first_candidate(
            "response",
            accuracy_columns if accuracy_columns and (is_accuracy_task or not interpretable_columns) else candidates,
        )
    elif not draft.has_role("trials"):
        error_columns = [
            column_name for column_name in binary_columns if headers.is_error_header(table.headers[column_name])
        ]
        for column_name in (
            draft.match_headers(headers.GREATER | headers.SAME | headers.ACCURACY, binary_columns) + error_columns
        ):
            if not any(
                _is_paired_count_column(table, paired_column, column_name)
                for paired_column in paired_columns
                if paired_column != column_name
            ):
                draft.assign_first_candidate("response", [column_name])


def _has_default_meaning(text: str) -> bool:
    return get_default_meaning(text) is not None


def _is_paired_count_column(table: DataTable, paired_column: str, column_name: str) -> bool:
    """Return whether `paired_column` holds totals or complementary counts, so the 0s and 1s of `column_name` are
    counts.
    """
    if facts.is_trial_number(table, paired_column):
        return False
    is_total = headers.normalise_header(table.headers[paired_column]) in headers.TRIALS
    return not is_total or facts.is_total_of(table, paired_column, column_name)


def _guess_count_columns(draft: RoleDraft) -> None:
    table = draft.table
    percentage_columns = [
        column_name for column_name in draft.numeric_columns if headers.is_percent_header(column_name)
    ]  # "yes (%)" holds no counts
    count_columns = [column_name for column_name in draft.numeric_columns if column_name not in percentage_columns]
    for role in ("probably_greater", "probably_less"):
        draft.assign_first_candidate(
            role,
            [
                column_name
                for column_name in draft.filter_unassigned(count_columns)
                if get_default_meaning(table.headers[column_name]) == role
            ],
        )
    if not draft.has_role(*RESPONSE_ROLES):
        draft.assign_first_candidate(
            "greater",
            draft.match_headers(build_key_set("greater"), count_columns)
            or draft.match_headers(headers.GREATER, count_columns),
        )
    if not draft.has_role(*RESPONSE_ROLES) and not draft.match_headers(headers.LESS, count_columns):
        draft.assign_first_candidate("greater", draft.match_headers(headers.SAME, count_columns))
    if not draft.has_responses:
        proportion_columns = draft.match_headers(headers.PROPORTION, draft.numeric_columns) or draft.match_headers(
            headers.GREATER, percentage_columns
        )
        draft.assign_first_candidate(
            "proportion",
            [column_name for column_name in proportion_columns if facts.can_hold_response_counts(table, column_name)],
        )
    if len(draft.get_columns("greater")) == 1:
        _guess_remaining_counts(draft, draft.get_columns("greater")[0], count_columns)
    elif not draft.has_responses:
        _guess_error_column(draft, count_columns)
    if not (draft.has_role("greater") and draft.has_role("less")):
        draft.assign_first_candidate("trials", draft.match_headers(headers.TRIALS, count_columns))


def _guess_remaining_counts(draft: RoleDraft, greater_column: str, count_columns: list[str]) -> None:
    equal_columns = draft.match_headers(headers.EQUAL | headers.SAME, count_columns)
    draft.assign_first_candidate(
        "equal",
        [
            column_name
            for column_name in equal_columns
            if normalise_key(column_name) != "e" or normalise_key(greater_column) == "g"
        ],
    )
    if draft.has_role("less", "trials"):
        return
    less_columns, total_columns = (
        draft.match_headers(_LESS_HEADERS, count_columns),
        draft.match_headers(headers.TRIALS, count_columns),
    )
    if not less_columns and total_columns and _is_yes_no_pair(draft.table, greater_column, total_columns[0]):
        less_columns, total_columns = total_columns[:1], total_columns[1:]
    draft.assign_first_candidate("less", less_columns)
    component_columns = draft.get_columns("greater", "probably_greater", "equal", "probably_less", "less")
    if (
        less_columns
        and total_columns
        and not any(_matches_total(draft.table, component_columns, total_column) for total_column in total_columns)
    ):
        draft.warnings.append(
            tr(
                "The columns {names} do not add up to “{total}”.",
                names=quote_names(component_columns),
                total=total_columns[0],
            )
        )


def _guess_error_column(draft: RoleDraft, count_columns: list[str]) -> None:
    """Assign a role to a single column of error counts or rates. Several such columns indicate a wide sheet."""
    total_columns = draft.match_headers(headers.TRIALS, count_columns)
    other_columns = [
        column_name
        for column_name in draft.filter_unassigned(draft.numeric_columns)
        if column_name not in total_columns
    ]
    error_columns = [
        column_name for column_name in other_columns if headers.is_error_header(draft.table.headers[column_name])
    ]
    error_columns = error_columns or draft.match_headers(_LESS_HEADERS, count_columns)
    if len(error_columns) == 1 and (total_columns or draft.has_role("trials") or len(other_columns) == 1):
        is_proportion = facts.is_proportion_column(draft.table, error_columns[0]) or "rate" in normalise_key(
            error_columns[0]
        )
        draft.assign_role("proportion_less" if is_proportion else "less", error_columns)


def _is_yes_no_pair(table: DataTable, y_column: str, n_column: str) -> bool:
    """Return whether columns Y and N are yes and no counts, rather than a count and its total."""
    if (normalise_key(y_column), normalise_key(n_column)) != ("y", "n"):
        return False
    y_values, n_values = facts.parse_sample_numbers(table, y_column), facts.parse_sample_numbers(table, n_column)
    return bool(np.mean(y_values > n_values) > _MAX_EXCESS_FRACTION or np.ptp(y_values + n_values) < np.ptp(n_values))


def _matches_total(table: DataTable, component_columns: list[str], total_column: str) -> bool:
    """Return whether `component_columns` sum to `total_column`, which may include a few no-response trials."""
    differences = facts.parse_sample_numbers(table, total_column) - sum(
        facts.parse_sample_numbers(table, column_name) for column_name in component_columns
    )
    return not (differences < 0).any() and bool(np.mean(differences > 0) <= 0.5)
