"""Assign each row and each response column to a participant and a condition."""

from copy import replace
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np

from core.common import limits
from core.common.messages import tr
from core.common.numbers import IntArray
from core.common.preparation import ImportSettings
from core.common.synonyms import build_key_set, normalise_key
from core.io.counts import wide_format
from core.io.tables import file_names
from core.io.tables.data_table import DataTable, normalise_response
from core.io.tables.grid import CodedColumn
from core.io.tables.row_reader import RowReader, fill_forward

_BLANK_LABEL = "–"
_BETWEEN_PARTICIPANT_HEADERS = build_key_set("group 群")


@dataclass(frozen=True)
class CurveLabels:
    """The participant, factor levels and name that identify a curve."""

    participant: str = ""
    factors: tuple[tuple[str, str], ...] = ()
    name: str = ""

    def __add__(self, other: CurveLabels) -> CurveLabels:
        participant = " ".join(filter(None, [self.participant, other.participant]))
        return CurveLabels(participant, self.factors + other.factors, self.name or other.name)


def compute_group_indices(columns: list[CodedColumn], rows: IntArray) -> IntArray:
    """Return a group index for each of `rows`; rows with equal values in all `columns` share an index."""
    group_indices = np.zeros(len(rows), int)
    for column in columns:
        group_indices = np.unique(group_indices * len(column.values) + column.codes[rows], return_inverse=True)[1]
    return group_indices


def group_rows(
    reader: RowReader, preparation: ImportSettings, forward_fill: bool
) -> list[tuple[CurveLabels, IntArray]]:
    """Return the labels and row indices of each curve, in order of first appearance.

    `forward_fill` fills blank labels from the row above, for merged cells.
    """
    rows = np.flatnonzero(reader.used_mask)
    is_native_table = bool(
        preparation.get_columns("excluded")
    )  # in Kakushin's own table, a blank label means that there is none
    participant_columns = [] if preparation.pool else preparation.get_columns("participant")
    conditions, name_columns = preparation.get_columns("condition"), preparation.get_columns("name")
    columns = {
        column_name: reader.table.columns[column_name]
        if is_native_table
        else _normalise_label_column(reader, column_name, forward_fill)
        for column_name in [*participant_columns, *conditions, *name_columns]
    }
    group_indices = compute_group_indices(list(columns.values()), rows)
    limits.check_limit(int(group_indices.max()) + 1, limits.MAX_CONDITIONS, tr("conditions"))
    rows_by_group = np.split(rows[np.argsort(group_indices, kind="stable")], np.cumsum(np.bincount(group_indices))[:-1])
    factors = _assign_factor_names(conditions)
    blank_label = "" if is_native_table else _BLANK_LABEL
    labelled_groups = []
    for row_indices in sorted(rows_by_group, key=lambda row_indices: row_indices[0]):
        value_by_column = {column_name: column[row_indices[0]] for column_name, column in columns.items()}
        participant = "_".join(
            filter(None, (value_by_column[column_name] for column_name in participant_columns))
        ) or blank_label * bool(participant_columns)
        levels = tuple(
            (factors[column_name], value_by_column[column_name] or blank_label)
            for column_name in conditions
            if value_by_column[column_name] or blank_label
        )
        labelled_groups.append(
            (
                CurveLabels(
                    participant, levels, " ".join(value_by_column[column_name] for column_name in name_columns)
                ),
                row_indices,
            )
        )
    for factor in conditions:
        if (
            participant_columns
            and not is_native_table
            and normalise_key(factor) in _BETWEEN_PARTICIPANT_HEADERS
            and _has_participant_in_multiple_levels(factor, labelled_groups)
        ):
            reader.notes.append(
                tr("The same participant in another “{name}” is taken to be another person.", name=factor)
            )
            labelled_groups = [(_prefix_participant(factor, labels), rows) for labels, rows in labelled_groups]
    return labelled_groups


def _has_participant_in_multiple_levels(factor: str, groups: list[tuple[CurveLabels, IntArray]]) -> bool:
    """Return whether a participant occurs at several levels of `factor`, as when each group numbers from 1."""
    participant_levels = {(labels.participant, dict(labels.factors)[factor]) for labels, _ in groups}
    return len(participant_levels) > len(dict(participant_levels))


def _prefix_participant(factor: str, labels: CurveLabels) -> CurveLabels:
    return replace(labels, participant=f"{dict(labels.factors)[factor]}_{labels.participant}")


def _normalise_label_column(reader: RowReader, column_name: str, forward_fill: bool) -> CodedColumn:
    """Map labels differing only in case, width, spacing or a final full stop to their first spelling."""
    column = reader.table.columns[column_name]
    limits.check_limit(len(np.unique(column.codes[reader.used_mask])) - 1, limits.MAX_CONDITIONS, tr("conditions"))
    if (
        forward_fill
        and not column.filled_mask[reader.used_mask].all()
        and not file_names.is_file_name_column(column_name)
    ):
        file_start_mask = np.diff(reader.table.files.codes, prepend=0) != 0
        column = CodedColumn(column.values, fill_forward(column.codes, ~column.filled_mask & ~file_start_mask))
        reader.notes.append(tr("Blank cells in “{name}” continue the value above them.", name=column_name))
    spellings: dict[str, str] = {}

    def get_first_spelling(text: str) -> str:
        text = " ".join(
            (file_names.strip_extension(text) if column_name == file_names.FILE_NAME_COLUMN else text).split()
        )
        return spellings.setdefault(normalise_response(text.rstrip(".。\0")), text)

    return column.map_values(get_first_spelling)


def fill_participants(table: DataTable, preparation: ImportSettings) -> DataTable:
    """Return `table` with blank participant cells filled in from each row's file, where possible."""
    participant_columns = preparation.get_columns("participant")
    if len(participant_columns) != 1 or preparation.get_columns("excluded"):
        return table
    return replace(
        table,
        columns=table.columns
        | {participant_columns[0]: _fill_by_file(table.columns[participant_columns[0]], table.files)},
    )


def _fill_by_file(column: CodedColumn, files: CodedColumn) -> CodedColumn:
    """Apply a file's only participant label to all its rows; label a file that has none with its stem."""
    if column.filled_mask.all():
        return column
    values, codes = list(column.values), column.codes.copy()
    for file_code in np.unique(files.codes[~column.filled_mask]).tolist():
        file_mask = files.codes == file_code
        participant_codes = np.unique(codes[file_mask & column.filled_mask])
        if len(participant_codes) == 1:
            codes[file_mask] = participant_codes[0]
        elif not len(participant_codes) and len(files.values) > 2:
            codes[file_mask] = len(values)
            values.append(file_names.strip_extension(files.values[file_code]))
    return CodedColumn(values, codes).map_values(str)


def _assign_factor_names(columns: list[str]) -> dict[str, str]:
    factor_by_column = {
        column_name: column_name for column_name in columns if not file_names.is_file_name_column(column_name)
    }
    for column_name in columns:
        if column_name not in factor_by_column:
            factor_by_column[column_name] = _generate_factor_name(list(factor_by_column.values()))
    return factor_by_column


def _generate_factor_name(used_names: list[str]) -> str:
    candidates = [tr("Condition"), *(f"{tr('Condition')} {number}" for number in range(2, len(used_names) + 2))]
    return next(
        candidate_name
        for candidate_name in candidates
        if candidate_name.casefold() not in map(str.casefold, used_names)
    )


def build_column_labels(
    table: DataTable, response_columns: list[str], preparation: ImportSettings
) -> list[CurveLabels]:
    """Return the labels that a wide sheet's headers give to each of `response_columns`."""
    label_rows = wide_format.get_label_rows(table, response_columns)
    participant_row = get_participant_row(table, response_columns, preparation)
    used_names = list(_assign_factor_names(preparation.get_columns("condition")).values())
    factors = {}
    for row_number in label_rows:
        if row_number != participant_row:
            title = wide_format.get_row_title(table, row_number)
            factors[row_number] = title if title and title not in used_names else _generate_factor_name(used_names)
            used_names.append(factors[row_number])
    return [
        CurveLabels(
            label_rows[participant_row][column_index] if participant_row in label_rows and not preparation.pool else "",
            tuple(
                (factor, label_rows[row_number][column_index] or _BLANK_LABEL) for row_number, factor in factors.items()
            ),
        )
        for column_index in range(len(response_columns))
    ]


def get_participant_row(table: DataTable, response_columns: list[str], preparation: ImportSettings) -> int:
    """Return the 1-based header row that holds the participants, as set or guessed, or 0 for none."""
    if preparation.participant_row is not None:
        return preparation.participant_row
    if any(not file_names.is_file_name_column(column_name) for column_name in preparation.get_columns("participant")):
        return 0
    return wide_format.guess_participant_row(table, wide_format.get_label_rows(table, response_columns))


def get_common_stem(table: DataTable) -> str:
    """Return the common parts of the file names, as the name of a curve that has no labels."""
    stems = [PurePosixPath(file_name).stem for file_name in table.files.values[1:]]
    common_parts = [
        name_part
        for name_part in file_names.split_file_name(stems[0])
        if all(name_part in file_names.split_file_name(stem) for stem in stems)
    ]
    return stems[0] if len(stems) == 1 else "_".join(common_parts) or tr("All files")
