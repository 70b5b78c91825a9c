"""Recognise the columns of signal detection: the four outcome counts, or a stimulus with two values."""

import re
from collections.abc import Mapping
from itertools import takewhile

import numpy as np

from core.common.preparation import OUTCOME_ROLES, ColumnRole
from core.common.synonyms import build_key_set, normalise_key
from core.io.counts import column_checks as facts
from core.io.counts.grouping import compute_group_indices
from core.io.counts.role_draft import RoleDraft
from core.io.tables import file_names, headers
from core.io.tables.data_table import DataTable

SIGNAL_HEADERS = build_key_set("signal issignal signalpresent 信号")
_STIMULUS_HEADERS = SIGNAL_HEADERS | build_key_set(
    "stimulus stimuli stim stimulustype stimtype stimid stimuluspresent stimpresent target istarget targetpresent "
    "targetpresence present presence old isold oldnew itemtype trialtype 刺激 刺激の有無 標的 ターゲット"
)
_OUTCOME_WORDS: dict[ColumnRole, frozenset[str]] = {
    "hits": build_key_set("hit hits h tp truepositive truepositives ヒット"),
    "misses": build_key_set("miss misses m fn falsenegative falsenegatives ミス 見逃し"),
    "false_alarms": build_key_set(
        "falsealarm falsealarms fa fas f fp falsepositive falsepositives "
        "フォールスアラーム フォルスアラーム 誤警報 虚報"
    ),
    "correct_rejections": build_key_set(
        "correctrejection correctrejections correctreject correctrejects cr crs tn truenegative truenegatives "
        "コレクトリジェクション 正棄却"
    ),
}
_RATING_PATTERN = re.compile("conf|rating|certain|visib|確信|自信")
_IDENTIFIER_HEADERS = build_key_set("id name initials 名前")
_NOTE_HEADERS = build_key_set("note notes comment comments memo 備考")
_MAX_FACTOR_LEVELS = 12


def get_outcome_role(word: str) -> ColumnRole | None:
    """Return the outcome that a header or value such as "n_hits" or "FA" names, or None."""
    key = normalise_key(word)
    keys = {key, re.sub("^(numberof|num|n)|(count|数)$", "", key)}
    return next((role for role, words in _OUTCOME_WORDS.items() if keys & words), None)


def guess_outcome_columns(draft: RoleDraft) -> bool:
    """Assign the four outcome roles by header, and return whether the table holds counts of outcomes."""
    if draft.has_responses or draft.has_role("level"):
        return False
    columns_by_role = {
        role: [
            column_name
            for column_name in draft.filter_unassigned(draft.numeric_columns)
            if get_outcome_role(column_name) == role
        ]
        for role in OUTCOME_ROLES
    }
    if not (draft.has_role(*OUTCOME_ROLES) or all(columns_by_role.values())):
        return False
    for role, column_names in columns_by_role.items():
        draft.assign_first_candidate(role, column_names)
    return True


def _has_graded_column(draft: RoleDraft) -> bool:
    """Return whether a column other than ratings could hold levels: numbers, or codes under a header for levels."""
    table = draft.table
    code_columns = [
        column_name
        for column_name in draft.filter_unassigned(draft.candidate_columns)
        if headers.contains_level_keyword(table.headers[column_name]) and facts.can_hold_level_codes(table, column_name)
    ]
    return any(
        not _RATING_PATTERN.search(normalise_key(column_name))
        for column_name in draft.find_level_candidates() + code_columns
    )


def find_stimulus_columns(draft: RoleDraft) -> list[str]:
    """Return the level column if it has two values, or else such stimulus columns if no other could hold levels."""
    column_names = draft.get_columns("level")
    if not (column_names or _has_graded_column(draft)):
        column_names = draft.match_headers(_STIMULUS_HEADERS, draft.candidate_columns)
    return [column_name for column_name in column_names if facts.count_distinct_values(draft.table, column_name) == 2]


def follows_outcomes(table: DataTable, column_name: str, roles: Mapping[str, ColumnRole]) -> bool:
    """Return whether column `name` comes after a count of outcomes, where numbers are usually results such as d′."""
    return any(
        roles.get(earlier_name) in OUTCOME_ROLES for earlier_name in takewhile(column_name.__ne__, table.columns)
    )


def guess_outcome_labels(table: DataTable, roles: Mapping[str, ColumnRole]) -> dict[str, ColumnRole]:
    """Guess further participant and condition columns of a table of outcomes, where one row is a whole condition."""
    rows = np.arange(len(table.lines))

    def count_groups(column_names: list[str]) -> int:
        return int(compute_group_indices([table.columns[column_name] for column_name in column_names], rows).max()) + 1

    label_roles: dict[str, ColumnRole] = {
        column_name: role for column_name, role in roles.items() if role in ("participant", "condition")
    }
    column_names = [column_name for column_name in table.columns if not file_names.is_file_name_column(column_name)]
    for column_name in column_names:
        key = normalise_key(column_name)
        if column_name in roles or key in _NOTE_HEADERS or facts.is_time_or_sequence_column(table, column_name):
            continue
        if count_groups([*label_roles, column_name]) == count_groups([*label_roles]):
            continue
        is_identifier = (
            key in _IDENTIFIER_HEADERS or table.compute_match_fraction(column_name, headers.is_participant_code) == 1
        )
        if is_identifier and "participant" not in label_roles.values():
            label_roles[column_name] = "participant"
        elif not facts.is_numeric_column(table, column_name) or (
            not follows_outcomes(table, column_name, roles) and count_groups([column_name]) <= _MAX_FACTOR_LEVELS
        ):
            label_roles[column_name] = "condition"
    return label_roles
