"""Wide-format sheets, whose headers identify the participant and condition of each column."""

import re
from collections.abc import Sequence

from core.common.messages import InputError, tr
from core.common.preparation import ColumnRole
from core.common.synonyms import normalise_key
from core.io.tables import headers
from core.io.tables.data_table import PATH_SEPARATOR, DataTable, quote_names

_HEADERS_BY_ROLE: dict[ColumnRole, frozenset[str]] = {
    "greater": headers.GREATER,
    "less": headers.LESS | headers.DIFFERENT,
    "equal": headers.EQUAL | headers.SAME,
    "trials": headers.TRIALS,
}
_MIN_PARTICIPANTS = 3


def get_keyword_role(word: str) -> ColumnRole | None:
    """Return the count role that the header keyword `word` denotes, or None."""
    return next(
        (role for role, role_headers in _HEADERS_BY_ROLE.items() if headers.normalise_header(word) in role_headers),
        None,
    )


def split_condition_header(header: str) -> tuple[str, ColumnRole | None]:
    """Split `header` into a condition and a role: "A greater" gives ("A", "greater")."""
    words = [word for word in re.split(r"[\s_.:/()（）]+", header) if word]
    for index in (-1, 0) if len(words) > 1 else ():
        for role, role_headers in _HEADERS_BY_ROLE.items():
            if normalise_key(words[index]) in role_headers:
                return " ".join(words[1:] if index == 0 else words[:-1]), role
    return header, None


def _get_header_labels(table: DataTable, column_name: str) -> tuple[str, ...]:
    """Return the labels of `column_name`, splitting a header such as P01_dim_correct like a multi-row header."""
    if column_name in table.header_paths:
        return table.header_paths[column_name]
    label = split_condition_header(column_name)[0]
    first_label, *remaining_labels = re.split(r"[\s_]+", label, maxsplit=1)
    return (first_label, *remaining_labels) if headers.is_participant_code(first_label) else (label,)


def match_paired_columns(
    table: DataTable, response_columns: Sequence[str], candidates: Sequence[str], allow_shared: bool
) -> list[str]:
    """Pair each of `response_columns` with one of `candidates`, by matching labels or else by order.

    With `allow_shared`, several response columns may share one column of totals or levels.
    """
    column_indices = {column_name: index for index, column_name in enumerate(table.columns)}
    labels = {column_name: _get_header_labels(table, column_name) for column_name in [*response_columns, *candidates]}
    paired_columns = []
    for index, column_name in enumerate(response_columns):
        matches = _find_best_matches(labels, column_name, candidates)
        if len(matches) > 1 and len(candidates) == len(response_columns):
            matches = [candidates[index]]
        elif len(matches) > 1 and column_indices[candidates[0]] < column_indices[response_columns[0]]:
            matches = [candidate for candidate in matches if column_indices[candidate] < column_indices[column_name]][
                -1:
            ]
        elif len(matches) > 1:
            matches = [candidate for candidate in matches if column_indices[candidate] > column_indices[column_name]][
                :1
            ]
        paired_columns += matches
    if (
        len(paired_columns) < len(response_columns)
        or set(paired_columns) != set(candidates)
        or not (allow_shared or len(candidates) == len(response_columns))
    ):
        raise InputError(
            tr(
                "The columns {names} do not pair up with {partners}.",
                names=quote_names(response_columns),
                partners=quote_names(candidates),
            )
        )
    return paired_columns


def _find_best_matches(labels: dict[str, tuple[str, ...]], column_name: str, candidates: Sequence[str]) -> list[str]:
    """Narrow `candidates`, header row by header row, to those that share the label of `column_name`, if any do."""
    matches = list(candidates)
    for depth in range(len(labels[column_name])):
        label = labels[column_name][depth : depth + 1]
        matches = [candidate for candidate in matches if labels[candidate][depth : depth + 1] == label] or matches
    return matches


def get_label_rows(table: DataTable, response_columns: Sequence[str]) -> dict[int, list[str]]:
    """Map each 1-based header row in which `response_columns` differ to the columns' labels."""
    paths = [_get_header_labels(table, column_name) for column_name in response_columns]
    if len({len(path) for path in paths}) > 1:
        paths = [(" ".join(path),) for path in paths]
    if len(set(paths)) < len(paths):
        paths = [(*path, str(paths[: index + 1].count(path))) for index, path in enumerate(paths)]
    rows = enumerate(zip(*paths, strict=True), 1)
    return {row_number: list(labels) for row_number, labels in rows if len(set(labels)) > 1}


def get_row_title(table: DataTable, row_number: int) -> str:
    """Return the title of the 1-based header row `row_number`, or "" if it has none."""
    return table.row_titles[row_number - 1] if table.header_paths and row_number <= len(table.row_titles) else ""


def guess_participant_row(table: DataTable, rows: dict[int, list[str]]) -> int:
    """Return the header row with a participant title, codes such as P01, or else the most labels; 0 for none."""
    for row_number in rows:
        if headers.is_participant_header(get_row_title(table, row_number)):
            return row_number
    for row_number, labels in rows.items():
        if all(map(headers.is_participant_code, labels)):
            return row_number
    untitled_label_counts = {
        row_number: len(set(labels)) for row_number, labels in rows.items() if not get_row_title(table, row_number)
    }
    if len(rows) > 1 and max(untitled_label_counts.values(), default=0) >= _MIN_PARTICIPANTS:
        return max(untitled_label_counts, key=untitled_label_counts.__getitem__)
    return 0


def map_roles_by_last_label(table: DataTable, roles: Sequence[tuple[str, ColumnRole]]) -> dict[str, ColumnRole]:
    """Transfer the `roles` of an earlier wide sheet to one with other participants, by last header label."""
    roles_by_label = {column_name.rpartition(PATH_SEPARATOR)[2]: role for column_name, role in roles}
    return {
        column_name: roles_by_label[table.headers[column_name]]
        for column_name in table.columns
        if table.headers[column_name] in roles_by_label
    }
