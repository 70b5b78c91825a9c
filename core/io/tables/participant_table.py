"""Read a table with a row for each participant, such as BIDS' participants.tsv, as covariates."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.common.messages import InputError, format_excerpt, tr
from core.common.numbers import DecimalMark, IntArray, get_number_error, infer_decimal_mark, is_numeric, parse_cell
from core.common.preparation import ReadOptions
from core.common.synonyms import fold_text, normalise_key
from core.io.file_io import prefix_errors
from core.io.tables import headers
from core.io.tables.data_table import DataTable, normalise_response, quote_names
from core.io.tables.sources import Source, combine_sources
from core.psychometric.study import Covariate

_MIN_NUMERIC_FRACTION = 0.5  # of a column's values; the rest are reported as mistakes
_IDENTIFIER_HEADERS = frozenset(["id", "no", "番号"])


@dataclass(frozen=True)
class ImportedCovariates:
    """The covariates of a table, with notes on the rows, columns and cells that were not used."""

    covariates: list[Covariate]
    notes: list[str]


def read_participant_table(
    source: Source, participants: Sequence[str], column_names: Sequence[str] = (), factors: Collection[str] = ()
) -> ImportedCovariates:
    """Read covariates of `participants` from `column_names`, or else from every numeric column not in `factors`."""
    if not participants:
        raise InputError(tr("A covariate is a number for each participant, so name the participants first."))
    with prefix_errors(source.name):
        read_options = _locate_table(source, participants)
    table = combine_sources([source], read_options)
    with prefix_errors(table.source):
        if table.overflow_mask.any():
            reason = tr("There are more cells than headers.")
            raise InputError(str(table.build_exclusion(table.overflow_mask, reason)))
        id_column, participant_by_label = _find_participant_column(table, participants)
        other_columns = [column_name for column_name in table.columns if column_name != id_column]
        covariate_columns = [*dict.fromkeys(map(table.find_column, column_names))] or [
            column_name
            for column_name in other_columns
            if column_name not in factors and _is_numeric_variable(table, column_name)
        ]
        if not covariate_columns:
            raise InputError(tr("There is no column of numbers beside the participants in “{name}”.", name=id_column))
        labels = table.columns[id_column]
        rows: dict[str, list[int]] = {}
        for row in range(len(table.lines)):
            if participant := participant_by_label.get(labels[row]):
                rows.setdefault(participant, []).append(row)
        imported_covariates = read_covariate_columns(
            table, covariate_columns, {participant: np.array(indices) for participant, indices in rows.items()}
        )
    notes = list(table.notes)
    if missing_names := [participant for participant in participants if participant not in rows]:
        notes.append(tr("The table has no row for {names}.", names=quote_names(missing_names)))
    if unknown_labels := [label for label in labels.values if label and label not in participant_by_label]:
        notes.append(tr("The study has no participant {names}.", names=quote_names(unknown_labels)))
    if not column_names and (
        unused_columns := [column_name for column_name in other_columns if column_name not in covariate_columns]
    ):
        notes.append(tr("Columns that are not read as covariates: {names}.", names=quote_names(unused_columns)))
    return ImportedCovariates(imported_covariates.covariates, notes + imported_covariates.notes)


def read_covariate_columns(
    table: DataTable,
    column_names: Sequence[str],
    rows_by_participant: Mapping[str, IntArray],
    decimal_mark: DecimalMark | None = None,
) -> ImportedCovariates:
    """Read `column_names` as covariates. Raise InputError if a participant's rows hold different numbers."""
    decimal_mark = decimal_mark or infer_decimal_mark(
        text for column_name in column_names for text in table.columns[column_name].values
    )
    covariates, notes = [], []
    for column_name in column_names:
        value_by_participant, error_messages = {}, []
        for participant, rows in rows_by_participant.items():
            value, participant_errors = _read_participant_value(table, column_name, participant, rows, decimal_mark)
            error_messages += participant_errors
            if value is not None:
                value_by_participant[participant] = value
        notes += error_messages[:1]
        if missing_names := [
            participant for participant in rows_by_participant if participant not in value_by_participant
        ]:
            notes.append(tr("“{name}” has no value for {names}.", name=column_name, names=quote_names(missing_names)))
        covariates.append(Covariate(column_name, tuple(value_by_participant.items())))
    return ImportedCovariates(covariates, notes)


def _read_participant_value(
    table: DataTable, column_name: str, participant: str, rows: IntArray, decimal_mark: DecimalMark | None
) -> tuple[float | None, list[str]]:
    """Return the participant's number in `column_name`, if any, and a message for each text that is not a number."""
    column, error_messages = table.columns[column_name], []
    line_by_value: dict[float, int] = {}
    for row in np.sort(rows[np.unique(column.codes[rows], return_index=True)[1]]).tolist():
        if headers.is_missing(column[row]):
            continue
        cell, line = parse_cell(column[row], decimal_mark), int(table.lines[row])
        if error_message := get_number_error(cell):
            error_messages.append(
                tr("Line {line}, “{name}”: {problem}", line=line, name=column_name, problem=error_message)
            )
        elif not isinstance(cell, str):
            line_by_value.setdefault(cell, line)
        if len(line_by_value) > 1:
            raise InputError(
                tr(
                    "A covariate has one value for each participant, but “{name}” differs for “{participant}” in "
                    "lines {first} and {second}.",
                    name=column_name,
                    participant=format_excerpt(participant),
                    first=min(line_by_value.values()),
                    second=max(line_by_value.values()),
                )
            )
    return next(iter(line_by_value), None), error_messages


def match_participants(labels: Sequence[str], participants: Sequence[str]) -> dict[str, str]:
    """Map `labels` to `participants`: exactly, or else uniquely apart from case, leading zeros and BIDS' "sub-"."""
    exact_names = set(labels) & set(participants)
    other_labels, other_names = (
        [name for name in names if name and name not in exact_names] for names in (labels, participants)
    )
    key_counts = Counter(map(_normalise_participant, participants))
    name_by_key = {key: name for name in other_names if key_counts[key := _normalise_participant(name)] == 1}
    return {name: name for name in exact_names} | {
        label: name_by_key[key] for label in other_labels if (key := _normalise_participant(label)) in name_by_key
    }


def _normalise_participant(name: str) -> str:
    text = normalise_response(" ".join(fold_text(name).split())).removeprefix("sub-")
    return re.sub(r"(?<![\d.])0+(?=\d)", "", text)


def _locate_table(source: Source, participants: Sequence[str]) -> ReadOptions:
    """Find the sheet that names participants. Its header is the first of the fullest rows above the first of them."""
    visible_sheets = [sheet for sheet in source.sheets if len(sheet.lines) and not sheet.is_hidden]
    for sheet in sorted(visible_sheets, key=lambda sheet: not headers.is_participant_header(sheet.name)):
        masks = [
            column.compute_mask(match_participants(column.values, participants).__contains__)
            for column in sheet.columns
        ]
        if np.any(masks):
            first_row = int(np.any(masks, axis=0).argmax())
            if not first_row:
                raise InputError(tr("The first row must name the columns, such as “participant” and “age”."))
            filled_counts = np.sum([column.filled_mask[:first_row] for column in sheet.columns], axis=0)
            return ReadOptions(None, sheet.name or None, int(sheet.lines[filled_counts.argmax()]), header_row_count=1)
    raise _build_no_match_error(participants)


def _build_no_match_error(participants: Sequence[str]) -> InputError:
    return InputError(tr("No column names the study's participants, who are {names}.", names=quote_names(participants)))


def _find_participant_column(table: DataTable, participants: Sequence[str]) -> tuple[str, dict[str, str]]:
    """Return the column that names the participants, and the participant for each of its labels that has one."""
    matches = {
        column_name: match_participants(column.values, participants) for column_name, column in table.columns.items()
    }
    # Scores may equal participants' numbers by chance, so a numeric column must be the first or be headed as ids.
    candidates = [
        column_name
        for index, column_name in enumerate(table.columns)
        if not index
        or _is_identifier_header(table.headers[column_name])
        or not _is_numeric_variable(table, column_name)
    ]
    column_name = max(
        candidates,
        key=lambda column_name: (
            bool(matches[column_name]) and headers.is_participant_header(table.headers[column_name]),
            len(matches[column_name]),
        ),
    )
    if not matches[column_name]:
        raise _build_no_match_error(participants)
    return column_name, matches[column_name]


def _is_identifier_header(header: str) -> bool:
    return headers.is_participant_header(header) or normalise_key(header) in _IDENTIFIER_HEADERS


def _is_numeric_variable(table: DataTable, column_name: str) -> bool:
    is_number_column = table.compute_match_fraction(column_name, is_numeric) >= _MIN_NUMERIC_FRACTION
    return is_number_column and not _is_identifier_header(table.headers[column_name])
