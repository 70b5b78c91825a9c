"""Infer which columns of a table hold classifiers, grades, counts and probabilities."""

import re
from copy import replace
from itertools import pairwise

from core.common.messages import tr
from core.common.numbers import is_numeric
from core.common.preparation import ColumnRole, ImportSettings
from core.common.synonyms import normalise_key, parse_boolean, parse_relevance
from core.io.tables import headers
from core.io.tables.data_table import DataTable, normalise_response
from core.io.tables.roles import PreparationGuess
from core.io.tables.row_steps import apply_steps, require_rows

_GRADE_HEADER_PATTERN = re.compile(
    r"(?i)(?:(r|count|n|件数)|(θ|theta|p|probability|確率)|grade|relevance|関連性)(?:[\s_:]+|(?=\d))(.+)"
)


def parse_grade_header(header: str) -> str:
    """Return the grade part of a header such as "count 1", or else `header` itself."""
    match = _GRADE_HEADER_PATTERN.fullmatch(header)
    return match[3] if match else header


def guess_preparation(table: DataTable, initial_preparation: ImportSettings) -> PreparationGuess:
    """Complete `initial_preparation` with the column roles of a category table.

    A classifier may have any name, such as N, count or p53, so Boolean columns are not assigned by header alone.
    """
    table = apply_steps(table, initial_preparation.steps, initial_preparation.decimal_mark)
    require_rows(table)
    column_names = list(table.columns)
    numeric_columns = [
        column_name
        for column_name in column_names
        if table.compute_match_fraction(column_name, is_numeric) >= 0.5 or not table.sample_values(column_name)
    ]
    normalised_headers = {
        column_name: headers.normalise_header(header) for column_name, header in table.headers.items()
    }
    boolean_fractions = {
        column_name: table.compute_match_fraction(column_name, lambda text: parse_boolean(text) is not None)
        for column_name in column_names
    }
    grade_candidates = [
        column_name for column_name in column_names if normalised_headers[column_name] in headers.GRADE
    ] or [
        column_name
        for column_name, next_name in pairwise(column_names)
        if normalise_key(column_name) in headers.LABELS.split()
        and boolean_fractions[column_name] == 1
        and normalised_headers[next_name] in headers.COUNT | headers.PROBABILITY
    ]
    grade_column = grade_candidates[-1] if grade_candidates else None
    roles: dict[str, ColumnRole] = (
        {grade_column: "grade"} if grade_column else _guess_grade_columns(table, numeric_columns, boolean_fractions)
    )
    if grade_column:
        columns_after_grade = [
            column_name
            for column_name in numeric_columns
            if column_names.index(column_name) > column_names.index(grade_column)
        ]
        headers_by_role: dict[ColumnRole, frozenset[str]] = {"count": headers.COUNT, "probability": headers.PROBABILITY}
        for role, role_headers in headers_by_role.items():
            candidate_columns = [
                column_name
                for column_name in columns_after_grade + numeric_columns
                if normalised_headers[column_name] in role_headers
                and (column_name in columns_after_grade or boolean_fractions[column_name] < 1)
            ]
            roles |= dict.fromkeys(candidate_columns[:1], role)
    for column_name in column_names:
        may_be_label = normalised_headers[column_name] in headers.CATEGORY or not table.headers[column_name]
        if column_name not in roles and boolean_fractions[column_name] > (0.9 if may_be_label else 0.5):
            roles[column_name] = "classifier"
    unassigned_columns = [
        column_name
        for column_name in numeric_columns
        if column_name not in roles and normalised_headers[column_name] not in headers.CATEGORY
    ]
    has_values = {"count", "probability"} & {*roles.values()}
    warning = (
        ""
        if has_values or (grade_column and not unassigned_columns)
        else tr("The headers do not say what the columns hold.")
    )
    return PreparationGuess(
        replace(
            initial_preparation,
            roles=tuple((column_name, roles[column_name]) for column_name in table.columns if column_name in roles),
        ),
        warning,
    )


def _guess_grade_columns(
    table: DataTable, numeric_columns: list[str], boolean_fractions: dict[str, float]
) -> dict[str, ColumnRole]:
    """Return the roles of the columns of a wide table that are named after a grade."""
    grade_columns = [
        column_name
        for column_name in numeric_columns
        if _GRADE_HEADER_PATTERN.fullmatch(column_name)
        or column_name.isdigit()
        or (parse_relevance(column_name) is not None and len(normalise_key(column_name)) > 1)
    ]
    while (
        len(grade_columns) > 2
        and boolean_fractions[grade_columns[0]] == 1
        and any(parse_relevance(parse_grade_header(column_name)) == 0 for column_name in grade_columns[1:])
    ):
        del grade_columns[0]
    has_fractions = any(
        not normalise_response(text).isdigit()
        for column_name in grade_columns
        for text in table.sample_values(column_name)
    )
    roles: dict[str, ColumnRole] = {}
    for column_name in grade_columns:
        match = _GRADE_HEADER_PATTERN.fullmatch(column_name)
        is_theta = bool(match[2]) if match and (match[1] or match[2]) else has_fractions
        roles[column_name] = "probability" if is_theta else "count"
    return roles
