"""Import notes about unused or merged files and unused columns."""

import numpy as np

from core.common.messages import join_truncated, tr
from core.common.numbers import IntArray
from core.common.preparation import ImportSettings
from core.common.synonyms import normalise_key
from core.io.counts.column_checks import is_count_column, is_row_number, parse_sample_numbers
from core.io.counts.group_guess import is_condition_candidate
from core.io.counts.grouping import CurveLabels
from core.io.counts.responses import get_default_meaning, is_no_response
from core.io.counts.series import CountSeries
from core.io.tables import file_names, headers
from core.io.tables.data_table import quote_names
from core.io.tables.row_reader import RowReader

_MAX_EXAMPLES = 3


def build_import_notes(
    row_reader: RowReader,
    preparation: ImportSettings,
    series: list[CountSeries],
    groups: list[tuple[CurveLabels, IntArray]],
    has_repeats: bool,
) -> list[str]:
    """Return notes on unused or merged files, pooling, unused columns and repeated levels."""
    notes = _build_file_notes(row_reader, preparation, [] if has_repeats else groups)
    if preparation.pool:
        notes.append(tr("The participants' trials are added together, so intervals ignore how people differ."))
    elif preparation.pool_sessions:
        notes.append(tr("Sessions are added together even if they differ, which can overstate σ."))
    if not preparation.get_columns("participant"):
        for column_name in filter(headers.is_participant_header, preparation.get_columns("condition")):
            notes.append(
                tr("“{name}” is read as a condition, so there are no results for the group.", name=column_name)
            )
    roles = dict(preparation.roles)
    unassigned_columns = [
        column_name
        for column_name in row_reader.table.columns
        if column_name not in roles and not file_names.is_file_name_column(column_name)
    ]
    if preparation.get_columns("response"):
        if candidate_conditions := _find_unused_conditions(row_reader, preparation, unassigned_columns):
            notes.append(
                tr("Trials that differ in {names} are fitted together.", names=quote_names(candidate_conditions))
            )
        return notes
    if preparation.get_columns("hits"):
        has_pooled_rows = any(len(rows) > 1 for _, rows in groups) and not has_repeats
        return notes + [tr("Rows with the same participant and condition are added together.")] * has_pooled_rows
    if unused_columns := [
        column_name for column_name in unassigned_columns if _is_unused_count(row_reader, column_name, series[0])
    ]:
        notes.append(tr("Columns of counts that are not used: {names}.", names=quote_names(unused_columns)))
    levels = series[0].level[groups[0][1]]
    if (
        unassigned_columns
        and not (preparation.pool or preparation.pool_sessions or has_repeats)
        and 1 < len(np.unique(levels)) <= len(levels) / 2
    ):
        notes.append(tr("Levels repeat, and all rows are fitted as one condition."))
    return notes


def _find_unused_conditions(
    row_reader: RowReader, preparation: ImportSettings, unassigned_columns: list[str]
) -> list[str]:
    handled_columns = {rule.column for rule in preparation.steps.filters}
    handled_columns |= {column.name for column in preparation.steps.derived_columns}
    trials = row_reader.table.take_rows(np.flatnonzero(row_reader.used_mask))
    return [
        column_name
        for column_name in unassigned_columns
        if column_name not in handled_columns and is_condition_candidate(trials, column_name, dict(preparation.roles))
    ]


def _build_file_notes(
    row_reader: RowReader, preparation: ImportSettings, groups: list[tuple[CurveLabels, IntArray]]
) -> list[str]:
    files, notes = row_reader.table.files, []
    used_file_codes = set(np.unique(files.codes[row_reader.used_mask]).tolist())
    if unused_files := [
        file_name for code, file_name in enumerate(files.values) if code and code not in used_file_codes
    ]:
        notes.append(tr("No row is used from {names}.", names=quote_names(unused_files, len(unused_files))))
    file_code_groups = {tuple(np.unique(files.codes[row_indices]).tolist()): None for _, row_indices in groups}
    merged_files = [[files.values[code] for code in codes] for codes in file_code_groups if len(codes) > 1]
    if merged_files and not preparation.pool:
        examples = join_truncated(map(quote_names, merged_files), _MAX_EXAMPLES, "; ")
        notes.append(tr("Files that are joined as one participant's: {names}.", names=examples))
    return notes


def _is_unused_count(row_reader: RowReader, column_name: str, first_series: CountSeries) -> bool:
    """Return whether `column_name` holds unused counts, other than a total that equals the summed counts."""
    table = row_reader.table
    if (
        not is_count_column(table, column_name)
        or is_row_number(table, column_name)
        or headers.is_time_header(table.headers[column_name])
    ):
        return False
    column_values = parse_sample_numbers(table, column_name)
    used_mask = row_reader.used_mask[: len(column_values)]
    total_counts = np.sum([counts[: len(column_values)] for counts in first_series.counts.values()], axis=0)
    equals_total = np.array_equal(column_values[used_mask], total_counts[used_mask])
    word = normalise_key(column_name).removesuffix("s")
    is_response_header = is_no_response(word) or get_default_meaning(word) is not None
    return not equals_total and (is_response_header or len(np.unique(column_values[used_mask])) > 1)
