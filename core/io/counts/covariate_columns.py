"""Find and read the columns of a table of trials or counts that hold one number for each participant."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from core.common.messages import InputError, tr
from core.common.numbers import IntArray, is_numeric
from core.common.preparation import ColumnRole, ImportSettings
from core.common.synonyms import build_key_set, normalise_key
from core.io.counts.column_checks import is_time_or_sequence_column
from core.io.counts.grouping import CurveLabels, compute_group_indices
from core.io.tables import file_names, headers
from core.io.tables.data_table import DataTable, quote_names
from core.io.tables.participant_table import ImportedCovariates, read_covariate_columns

_MIN_VALUE_COUNT = 3
_MAX_GROUP_COUNT = 6  # A designed between-participant factor seldom has more levels, or a level with one participant.
_AGE_HEADERS = build_key_set("age ageyears agemonths 年齢 月齢")
_BOOKKEEPING_PATTERN = re.compile(
    r"^(id|no|n|os|list|run.*|exp.*start)$|(subject|participant|worker|session|study|user|run)(id|no|n[ru].*)$"
    r"|seed|frame|refresh|fps|date|stamp|version|screen|window|monitor|browser|counterbal|order|番号|日付|日時"
    r"|trials|^total$|thresh|accura|correct|^pse$|^jnd$|試行|閾値|正答"
)
"""Matches the numbers that experiment programs log once for each run, and summaries of the responses themselves."""


def is_participant_variable(table: DataTable, column_name: str, roles: Mapping[str, ColumnRole]) -> bool:
    """Return whether `column_name` is numeric, constant within participants, and has too many values for a factor."""
    participant_columns = [table.columns[column] for column, role in roles.items() if role == "participant"]
    column, header = table.columns[column_name], headers.normalise_header(table.headers[column_name])
    if not participant_columns or header in headers.CONDITION | headers.GROUPING:
        return False
    if file_names.is_file_name_column(column_name) or table.compute_match_fraction(column_name, is_numeric) < 0.5:
        return False
    rows = np.flatnonzero(table.get_non_missing_mask(column_name))
    participant_indices, codes = compute_group_indices(participant_columns, rows), column.codes[rows]
    participant_codes = codes[np.unique(participant_indices, return_index=True)[1]]
    if not np.array_equal(participant_codes[participant_indices], codes):
        return False
    group_sizes = Counter(participant_codes.tolist()).values()
    if header in _AGE_HEADERS:
        return len(group_sizes) >= _MIN_VALUE_COUNT
    return len(group_sizes) > _MAX_GROUP_COUNT or (len(group_sizes) >= _MIN_VALUE_COUNT and min(group_sizes) == 1)


def guess_covariates(table: DataTable, roles: Mapping[str, ColumnRole]) -> list[str]:
    """Return the columns without a role that are participant variables, except times and bookkeeping."""
    return [
        column_name
        for column_name, header in table.headers.items()
        if column_name not in roles
        and header
        and not (headers.is_participant_header(header) or _BOOKKEEPING_PATTERN.search(normalise_key(header)))
        and not is_time_or_sequence_column(table, column_name)
        and is_participant_variable(table, column_name, roles)
    ]


def read_covariates(
    table: DataTable, preparation: ImportSettings, groups: Sequence[tuple[CurveLabels, IntArray]]
) -> ImportedCovariates:
    """Read the columns with the role of a covariate. `groups` holds each curve's labels and row indices."""
    covariate_columns, roles = preparation.get_columns("covariate"), dict(preparation.roles)
    row_chunks_by_participant: dict[str, list[IntArray]] = {}
    for labels, rows in groups:
        row_chunks_by_participant.setdefault(labels.participant, []).append(rows)
    if covariate_columns and not any(row_chunks_by_participant):
        raise InputError(tr("The covariate “{name}” needs a column of participants.", name=covariate_columns[0]))
    rows_by_participant = {
        participant: np.concatenate(rows)
        for participant, rows in row_chunks_by_participant.items()
        if participant and covariate_columns
    }
    imported_covariates = read_covariate_columns(
        table, covariate_columns, rows_by_participant, preparation.decimal_mark
    )
    factors = [
        column_name
        for column_name in preparation.get_columns("condition")
        if is_participant_variable(table, column_name, roles)
    ]
    if candidate_columns := factors + ([] if preparation.pool else guess_covariates(table, roles)):
        imported_covariates.notes.append(
            tr(
                "One number for each participant, which could be a covariate: {names}.",
                names=quote_names(candidate_columns),
            )
        )
    return imported_covariates
