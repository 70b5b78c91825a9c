"""Convert a table of counts, proportions or single trials to curves."""

from collections import Counter
from copy import replace
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.common import limits
from core.common.messages import InputError, tr
from core.common.numbers import BoolArray, FloatArray, IntArray
from core.common.preparation import OUTCOME_ROLES, ColumnRole, ImportRowCounts, ImportSettings
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.common.synonyms import normalise_key, parse_boolean
from core.io.counts import count_notes, derived_columns, detection_trials, grouping, sessions, task_question
from core.io.counts.covariate_columns import read_covariates
from core.io.counts.curve_rows import CurveRows, concatenate_rows
from core.io.counts.grouping import CurveLabels
from core.io.counts.import_description import describe_derived_columns, describe_exclusions
from core.io.counts.non_trials import find_non_trial_rows
from core.io.counts.series import CountSeries, SeriesReader, are_levels_in_headers
from core.io.file_io import prefix_errors
from core.io.tables import headers
from core.io.tables.data_table import DataTable, ExcludedRows
from core.io.tables.row_reader import RowReader
from core.io.tables.row_steps import apply_steps, describe_exclusion_reason, require_rows
from core.psychometric.study import Counts, Covariate, Curve, Row

_CHUNK_ROW_COUNT = 20_000
_LABEL_ROLES: tuple[ColumnRole, ...] = ("participant", "condition", "covariate", "name", "excluded")


@dataclass(frozen=True)
class ImportedCounts:
    """The curves imported from a table, with the settings used, the excluded rows and the import notes."""

    curves: list[Curve]
    stimulus: str
    preparation: ImportSettings
    """The import settings, completed with the values inferred during the import."""
    is_same_different: bool
    is_accuracy: bool
    has_comparative: bool
    """Whether the answers' headers or values are comparatives, such as "longer"."""
    used_row_ids: IntArray
    """The ids of the rows that were used."""
    exclusions: list[ExcludedRows]
    notes: list[str]
    covariates: list[Covariate]

    @property
    def is_signal_detection(self) -> bool:
        """Whether the rows were read as signal and noise."""
        return bool(self.preparation.signal or self.preparation.get_columns(*OUTCOME_ROLES))

    @cached_property
    def may_be_forced_choice(self) -> bool:
        """Whether neither the names of the answers nor their counts rule out a forced choice."""
        if self.has_comparative and not self.is_accuracy:
            return False
        return task_question.is_forced_choice_plausible(self.curves, self.is_accuracy)


def import_counts(
    table: DataTable, preparation: ImportSettings, response_count: int = 2, progress: ProgressCallback = ignore_progress
) -> ImportedCounts:
    """Convert `table` to curves using the column roles and steps in `preparation`.

    `response_count` is the task's number of response categories, which determines what codes such as 1, 2 and 3 mean.
    """
    with prefix_errors(table.source):
        derived_table = derived_columns.derive_columns(table, preparation)
        table, steps = derived_table.table, replace(preparation.steps, derived_columns=derived_table.columns)
        roles = tuple((table.find_column(column_name), role) for column_name, role in preparation.roles)
        preparation = replace(preparation, roles=roles, steps=steps)
        table = grouping.fill_participants(table, preparation)
        non_trial_mask = find_non_trial_rows(table, derived_columns.remove_derived_steps(preparation))
        table = apply_steps(table, steps, preparation.decimal_mark, non_trial_mask, derived_table.exclusions)
        require_rows(table)
        numeric_columns = [
            column_name for column_name, role in preparation.roles if role not in (*_LABEL_ROLES, "response")
        ]
        row_reader = RowReader(table, preparation.decimal_mark, numeric_columns, scale_progress(progress, 0, 2))
        _exclude_non_data_files(row_reader, preparation)
        series_reader = SeriesReader(row_reader, preparation, response_count)
        series = series_reader.read_series()
        row_reader.require_valid_majority()
        is_accuracy = task_question.has_accuracy_word(
            [*_list_response_words(table, preparation), *series_reader.meanings]
        )
        if preparation.signal:
            row_reader.notes.append(detection_trials.describe_signal(preparation, is_accuracy))
            if is_accuracy:
                series = [detection_trials.convert_scores_to_responses(scores, preparation) for scores in series]
        groups = grouping.group_rows(row_reader, preparation, forward_fill=series_reader.role != "response")
        if derived_table.group_ranks is not None:
            ranks = derived_table.group_ranks[np.isin(derived_table.table.row_ids, table.row_ids)]
            groups.sort(key=lambda group: int(ranks[group[1][0]]))
        curves = _build_curves(table, preparation, series, groups, scale_progress(progress, 1, 2))
        imported_covariates = read_covariates(table, preparation, groups)
    if preparation.signal:
        curves = detection_trials.add_missing_stimuli(curves, preparation)
    meanings = tuple(value_meaning for value_meaning in series_reader.meanings.items() if value_meaning[0])
    preparation = replace(
        preparation,
        response_codes=meanings,
        row_counts=_count_import_rows(row_reader, preparation, series_reader.missing_response_count),
    )
    repeats = [curve.title for curve in curves if curve.session]
    notes = sessions.describe_repeats(repeats) + row_reader.notes + imported_covariates.notes
    notes += count_notes.build_import_notes(row_reader, preparation, series, groups, has_repeats=bool(repeats))
    notes += describe_derived_columns([preparation])
    if series_reader.role == "response" and (exclusions := describe_exclusions([preparation])):
        notes.append(exclusions)
    is_same_different = _is_same_different_data(table, preparation)
    return ImportedCounts(
        curves,
        _get_stimulus_name(table, preparation),
        preparation,
        is_same_different,
        is_accuracy,
        task_question.has_comparative(_list_response_words(table, preparation)),
        table.row_ids[row_reader.used_mask],
        row_reader.exclusions,
        notes,
        imported_covariates.covariates,
    )


def _count_import_rows(
    row_reader: RowReader, preparation: ImportSettings, missing_response_count: int
) -> ImportRowCounts:
    counts_by_reason = Counter[str]()
    for exclusion in row_reader.table.exclusions:
        counts_by_reason[exclusion.reason] += exclusion.row_count
    files = row_reader.table.files
    return ImportRowCounts(
        used_count=int(row_reader.used_mask.sum()),
        filtered_counts=tuple(
            counts_by_reason.pop(describe_exclusion_reason(rule), 0) for rule in preparation.steps.filters
        ),
        missing_response_count=missing_response_count,
        invalid_count=sum(exclusion.row_count for exclusion in row_reader.exclusions if exclusion.is_error),
        underived_count=counts_by_reason[derived_columns.get_underived_reason()],
        unmatched_count=counts_by_reason[derived_columns.get_unmatched_reason()],
        empty_file_count=len(files.values) - 1 - len(np.unique(files.codes[row_reader.used_mask])),
    )


def _exclude_non_data_files(row_reader: RowReader, preparation: ImportSettings) -> None:
    """Exclude files that lack a required column, such as a participant list or a session with no trials."""
    table, files = row_reader.table, row_reader.table.files
    if len(files.values) <= 2:
        return
    optional_mask = files.compute_mask(table.optional_files.__contains__)
    for role in ("level", "response", "greater", "proportion", "hits"):
        if column_names := preparation.get_columns(role):
            filled_mask = np.any([table.columns[column_name].filled_mask for column_name in column_names], axis=0)
            no_data_mask = ~np.isin(files.codes, files.codes[filled_mask])
            reason = tr("The file has nothing in the column “{name}”.", name=column_names[0])
            row_reader.exclude_rows(no_data_mask & optional_mask, reason)
            row_reader.exclude_rows(no_data_mask, reason, is_error=True)


def _build_curves(
    table: DataTable,
    preparation: ImportSettings,
    series: list[CountSeries],
    groups: list[tuple[CurveLabels, IntArray]],
    progress: ProgressCallback,
) -> list[Curve]:
    response_columns = [column_series.column for column_series in series]
    if are_levels_in_headers(response_columns, preparation) or preparation.get_columns(*OUTCOME_ROLES):
        labels_by_column = [CurveLabels()] * len(series)
    else:
        labels_by_column = grouping.build_column_labels(table, response_columns, preparation)
    included_mask = np.ones(len(table.lines), bool)
    for column_name in preparation.get_columns("excluded"):
        included_mask &= table.columns[column_name].compute_mask(lambda text: not text or parse_boolean(text) is False)
    chunks_by_labels: dict[CurveLabels, list[CurveRows]] = {}
    for row_labels, rows in groups:
        for column_labels, column_series in zip(labels_by_column, series, strict=True):
            if len(valid_rows := rows[~np.isnan(column_series.counts["greater"][rows])]):
                chunk = CurveRows(
                    column_series.level[valid_rows],
                    {response: counts[valid_rows] for response, counts in column_series.counts.items()},
                    included_mask[valid_rows],
                    valid_rows,
                )
                chunks_by_labels.setdefault(row_labels + column_labels, []).append(chunk)
        limits.check_limit(len(chunks_by_labels), limits.MAX_CONDITIONS, tr("conditions"))
    should_aggregate = preparation.pool or bool(
        preparation.signal or preparation.get_columns("response", *OUTCOME_ROLES)
    )
    rows_by_curve = [concatenate_rows(chunks) for chunks in chunks_by_labels.values()]
    repeats = sessions.split_sessions(table, sessions.find_session_columns(table, preparation), rows_by_curve)
    if sum(map(len, repeats)) > limits.MAX_CONDITIONS:
        message = tr(
            "Sessions differ, and keeping them apart would make more than {limit} curves. "
            "Import fewer participants, or add the sessions together.",
            limit=f"{limits.MAX_CONDITIONS:,}",
        )
        raise InputError(message)
    curves = []
    for index, (labels, curve_rows, curve_repeats) in enumerate(
        zip(chunks_by_labels, rows_by_curve, repeats, strict=True)
    ):
        for repeat in curve_repeats:
            repeat_rows = curve_rows.select_rows(repeat.indices)
            counts = _build_counts(
                repeat_rows.aggregate_by_level() if should_aggregate else repeat_rows,
                scale_progress(progress, index, len(chunks_by_labels)),
            )
            column_name = (
                grouping.get_common_stem(table) if labels == CurveLabels() and not repeat.session else labels.name
            )
            curves.append(Curve(column_name, counts, labels.participant, labels.factors, session=repeat.session))
    return curves


def _build_counts(curve_rows: CurveRows, progress: ProgressCallback) -> Counts:
    row_count = len(curve_rows.levels)
    arrays: dict[str, FloatArray | BoolArray] = {
        "level": curve_rows.levels,
        "included": curve_rows.included_mask,
        **curve_rows.counts,
    }
    columns = [arrays.get(field, np.full(row_count, "")) for field in Row.__struct_fields__]
    rows: list[Row] = []
    for start in range(0, row_count, _CHUNK_ROW_COUNT):
        progress(start / row_count)
        rows += map(Row, *(column[start : start + _CHUNK_ROW_COUNT].tolist() for column in columns), strict=True)
    return Counts(tuple(rows))


def _get_stimulus_name(table: DataTable, preparation: ImportSettings) -> str:
    """Return `preparation.stimulus`, or else the level column's header unless it is generic, such as "level"."""
    header = next((table.headers[column_name] for column_name in preparation.get_columns("level")), "")
    return preparation.stimulus or ("" if normalise_key(header) in ("level", "x", "刺激値") else header)


def _list_response_words(table: DataTable, preparation: ImportSettings) -> list[str]:
    column_names = preparation.get_columns("greater", "less", "proportion", "proportion_less", "response")
    return [table.headers[column_name] for column_name in column_names] + [
        value for value, _ in preparation.response_codes
    ]


def _is_same_different_data(table: DataTable, preparation: ImportSettings) -> bool:
    words = [table.headers[column_name] for column_name in preparation.get_columns("greater", "proportion", "response")]
    words += [value for value, meaning in preparation.response_codes if meaning == "greater"]
    return any(headers.normalise_header(word) in headers.SAME for word in words)
