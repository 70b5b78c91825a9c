"""Derive columns from a table's rows: the previous trial's value, a number's bin, and the part of the session."""

from collections.abc import Iterable, Sequence
from copy import replace
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core.common.messages import InputError, tr
from core.common.numbers import BoolArray, FloatArray, IntArray, format_exact
from core.common.preparation import DerivedColumn, ImportSettings
from core.common.synonyms import normalise_key
from core.io.counts.column_checks import MIN_MATCH_FRACTION
from core.io.counts.drift_matching import match_trials
from core.io.counts.grouping import compute_group_indices, fill_participants
from core.io.counts.non_trials import find_non_trial_rows
from core.io.counts.responses import count_response_values, get_explicit_meanings, infer_meanings
from core.io.counts.sessions import is_block_header, is_session_header, is_trial_counter_header
from core.io.tables import headers
from core.io.tables.data_table import DataTable, normalise_response
from core.io.tables.grid import CodedColumn
from core.io.tables.row_steps import compute_filter_mask, parse_column_numbers, recode_table

_MAX_RESPONSE_COUNT = 12  # A response column with more values holds no categories that could be matched.


@dataclass(frozen=True)
class DerivedTable:
    """A table with its derived columns."""

    table: DataTable
    columns: tuple[DerivedColumn, ...] = ()
    """The definitions, with their cut points and `is_answer` filled in."""
    exclusions: tuple[tuple[BoolArray, str], ...] = ()
    """(mask, reason) pairs for the rows that a derived factor cannot use."""
    group_ranks: IntArray | None = None
    """Each row's sort key, which orders the curves as they would be without `exclusions`."""


def define_previous_column(column: str) -> DerivedColumn:
    """Define the value of `column` in the previous trial."""
    return DerivedColumn("previous", tr("previous {name}", name=column), column)


def define_binned_column(column: str, count: int = 2) -> DerivedColumn:
    """Define `count` bins of `column`, with equally many rows in each."""
    return DerivedColumn("bins", tr("{name} bin", name=column), column, count)


def define_part_column(count: int = 2) -> DerivedColumn:
    """Define `count` consecutive parts of each session."""
    return DerivedColumn("part", tr("part of session"), count=count)


def define_history_columns(table: DataTable, preparation: ImportSettings) -> list[DerivedColumn]:
    """Define the previous answer and the previous stimulus, which are confounded.

    A stimulus with more than two values is also divided into two bins, since few trials follow an error at an easy one.
    """
    definitions = [define_previous_column(column_name) for column_name in preparation.get_columns("response")[:1]]
    for column_name in (preparation.get_columns("sign") or preparation.get_columns("level"))[:1]:
        definitions.append(define_previous_column(column_name))
        if len(set(table.sample_values(column_name))) > 2:
            definitions.append(define_binned_column(definitions[-1].name))
    return definitions


def list_bin_labels(cut_points: Sequence[float]) -> list[str]:
    """Return the label of each bin, lowest first. A bin includes its upper limit."""
    limits = list(map(format_exact, cut_points))
    return [f"≤ {limits[0]}", *(f"({low}, {high}]" for low, high in pairwise(limits)), f"> {limits[-1]}"]


def get_underived_reason() -> str:
    """Return the reason reported for the rows in which a derived factor is blank."""
    return tr("A derived factor has no value, as in a block's first trial.")


def get_unmatched_reason() -> str:
    """Return the reason reported for the rows that the adjustment for drift excludes."""
    return tr("Not matched in the adjustment for drift.")


def remove_derived_steps(preparation: ImportSettings) -> ImportSettings:
    """Return `preparation` without its derived columns, and without the roles, filters and recodes that use them."""
    steps = preparation.steps
    keys = {normalise_key(column.name) for column in steps.derived_columns}
    steps = replace(
        steps,
        filters=tuple(rule for rule in steps.filters if normalise_key(rule.column) not in keys),
        recodes=tuple(recode for recode in steps.recodes if normalise_key(recode.column) not in keys),
        derived_columns=(),
    )
    roles = tuple(
        (column_name, role) for column_name, role in preparation.roles if normalise_key(column_name) not in keys
    )
    return replace(preparation, roles=roles, steps=steps)


def add_blank_columns(table: DataTable, columns: Sequence[DerivedColumn]) -> DataTable:
    """Return `table` with a blank column for each of `columns`, so that their names can be resolved."""
    blank_column = CodedColumn([""], np.zeros(len(table.lines), np.int32))
    return _add_columns(table, {column.name: blank_column for column in columns})


def _add_columns(table: DataTable, columns: dict[str, CodedColumn]) -> DataTable:
    return replace(
        table,
        columns=table.columns | columns,
        headers=table.headers | {column_name: column_name for column_name in columns},
    )


def derive_columns(table: DataTable, preparation: ImportSettings) -> DerivedTable:
    """Add the derived columns of `preparation` to `table`, whose rows are in the order of the trials."""
    if not preparation.steps.derived_columns:
        return DerivedTable(table)
    deriver = _ColumnDeriver(table, remove_derived_steps(preparation))
    definitions = [deriver.add_column(definition) for definition in preparation.steps.derived_columns]
    columns = {definition.name: deriver.table.columns[definition.name] for definition in definitions}
    factor_names = {deriver.table.find_column(column_name) for column_name in preparation.get_columns("condition")}
    filled_mask, matched_mask = np.ones((2, len(table.lines)), bool)
    history_names: set[str] = set()
    for definition in definitions:
        if definition.kind == "previous" or definition.column in history_names:
            history_names.add(definition.name)
    for definition in definitions:
        if definition.name in factor_names:
            filled_mask &= columns[definition.name].filled_mask
            if definition.is_answer and definition.is_drift_adjusted:
                other_names = sorted(history_names & factor_names - {definition.name})
                matched_mask &= deriver.match_answers(definition.name, other_names)
    exclusions = (~filled_mask, get_underived_reason()), (~matched_mask, get_unmatched_reason())
    return DerivedTable(_add_columns(table, columns), tuple(definitions), exclusions, deriver.compute_group_ranks())


class _ColumnDeriver:
    """Compute derived columns in turn, each from the recoded table and the columns derived before it."""

    def __init__(self, table: DataTable, preparation: ImportSettings) -> None:
        roles = tuple((table.find_column(column_name), role) for column_name, role in preparation.roles)
        self._preparation = preparation = replace(preparation, roles=roles)
        table = fill_participants(table, preparation)
        self.table = recode_table(table, preparation.steps.recodes)
        trial_mask = ~find_non_trial_rows(table, preparation)
        if levels := preparation.get_columns("level"):
            trial_mask &= np.any([self.table.get_non_missing_mask(column_name) for column_name in levels], axis=0)
        self._trial_mask = trial_mask
        self._included_mask = trial_mask & compute_filter_mask(table, preparation.steps, preparation.decimal_mark)
        sequence_columns = [
            table.files,
            *(self.table.columns[column_name] for column_name in preparation.get_columns("participant")),
        ]
        rows = np.flatnonzero(trial_mask)
        sequence_indices = compute_group_indices(sequence_columns, rows)
        order = np.argsort(sequence_indices, kind="stable")
        self._rows: IntArray = rows[order]
        """The rows that are trials, with each participant's file contiguous."""
        self._session_start_mask = self._find_changes(filter(self._is_session_column, table.columns))
        self._session_start_mask |= np.diff(sequence_indices[order], prepend=-1) != 0
        block_names = (column_name for column_name, header in table.headers.items() if is_block_header(header))
        self._block_start_mask = self._session_start_mask | self._find_changes(block_names)
        for column_name, header in table.headers.items():
            if is_trial_counter_header(header):
                self._block_start_mask |= self._find_restarts(column_name)

    def _find_restarts(self, column_name: str) -> BoolArray:
        """Flag the trials at which column `name` decreases, provided that it mostly increments by 1."""
        numbers = parse_column_numbers(self.table.columns[column_name], ".")[self._rows]
        indices = np.flatnonzero(np.isfinite(numbers))
        differences = np.diff(numbers[indices])
        restart_mask = np.zeros(len(self._rows), bool)
        if np.count_nonzero(differences == 1) > MIN_MATCH_FRACTION * len(differences):
            restart_mask[indices[1:]] = differences < 0
        return restart_mask

    def compute_group_ranks(self) -> IntArray:
        """Return, for each row, the first included row that has its participant and its underived conditions."""
        rows = np.arange(len(self.table.lines))
        column_names = self._preparation.get_columns("participant", "condition")
        groups = compute_group_indices([self.table.columns[column_name] for column_name in column_names], rows)
        first_rows = np.full(len(rows), len(rows))
        np.minimum.at(first_rows, groups[self._included_mask], rows[self._included_mask])
        ranks: IntArray = first_rows[groups]
        return ranks

    def _is_session_column(self, column_name: str) -> bool:
        return is_session_header(self.table.headers[column_name])

    def _find_changes(self, column_names: Iterable[str]) -> BoolArray:
        change_mask = np.zeros(len(self._rows), bool)
        for column_name in column_names:
            change_mask |= np.diff(self.table.columns[column_name].codes[self._rows], prepend=-1) != 0
        return change_mask

    def add_column(self, definition: DerivedColumn) -> DerivedColumn:
        """Add the column to `table`, and return `definition` with its source resolved and its cut points set."""
        if definition.name in self.table.columns:
            raise InputError(tr("There is already a column “{name}”.", name=definition.name))
        if definition.kind != "bins" and not self._preparation.get_columns("response"):
            raise InputError(tr("“{name}” needs a table with one trial in each row.", name=definition.name))
        if definition.kind == "part":
            column = self._compute_parts(definition.count)
        else:
            definition = replace(definition, column=self.table.find_column(definition.column))
            if definition.kind == "previous":
                definition = replace(definition, is_answer=self._is_answer_column(definition.column))
                column = self._compute_previous(definition.column, definition.is_answer)
            else:
                definition, column = self._compute_bins(definition)
        self.table = _add_columns(self.table, {definition.name: column})
        return definition

    def _build_column(self, values: list[str], trial_codes: IntArray) -> CodedColumn:
        codes = np.zeros(len(self.table.lines), np.int32)
        codes[self._rows] = trial_codes
        return CodedColumn(values, codes).take_rows(np.arange(len(codes)))

    def _compute_previous(self, column_name: str, is_response: bool) -> CodedColumn:
        if is_response:
            column = self._normalise_answers(column_name)
        else:
            column = self.table.columns[column_name].map_values(lambda text: "" if headers.is_missing(text) else text)
        previous_codes = np.roll(column.codes[self._rows], 1).astype(int)
        return self._build_column(column.values, np.where(self._block_start_mask, 0, previous_codes))

    def _normalise_answers(self, column_name: str) -> CodedColumn:
        """Blank the values of `column_name` that are no response, and merge the spellings of the others."""
        column = self.table.columns[column_name]
        response_values = list(count_response_values(column, self._trial_mask))
        meanings = infer_meanings(response_values, get_explicit_meanings(self._preparation))
        valid_responses = {value for value in response_values if meanings.get(value) != "none"}
        return column.map_values(lambda text: value if (value := normalise_response(text)) in valid_responses else "")

    def _compute_parts(self, part_count: int) -> CodedColumn:
        """Number the parts of each session, so that each has equally many of the trials that pass the filters."""
        sessions, included_mask = np.cumsum(self._session_start_mask) - 1, self._included_mask[self._rows]
        earlier_counts = np.cumsum(included_mask) - included_mask
        ranks = earlier_counts - earlier_counts[self._session_start_mask][sessions]
        sizes = np.maximum(np.bincount(sessions, included_mask).astype(int), 1)[sessions]
        part_numbers = np.minimum(ranks * part_count // sizes, part_count - 1) + 1
        return self._build_column(["", *map(str, range(1, part_count + 1))], part_numbers)

    def _compute_bins(self, definition: DerivedColumn) -> tuple[DerivedColumn, CodedColumn]:
        numbers = parse_column_numbers(self.table.columns[definition.column], self._preparation.decimal_mark)
        cut_points = definition.cut_points or _find_quantile_cut_points(
            numbers[self._included_mask & np.isfinite(numbers)], definition
        )
        trial_numbers = numbers[self._rows]
        codes = np.where(np.isfinite(trial_numbers), np.searchsorted(cut_points, trial_numbers) + 1, 0)
        return replace(definition, cut_points=cut_points), self._build_column(["", *list_bin_labels(cut_points)], codes)

    def _is_answer_column(self, column_name: str) -> bool:
        """Return whether column `name` is a response column, or the same answers under other labels.

        With two stimuli the labels may depend on the stimulus, as the key pressed does if the responses are scores.
        """
        response_names = self._preparation.get_columns("response")
        if column_name in response_names or len(self.table.columns[column_name].values) > _MAX_RESPONSE_COUNT:
            return column_name in response_names
        column, response_column = self._normalise_answers(column_name), self._normalise_answers(response_names[0])
        rows = np.flatnonzero(self._included_mask & response_column.filled_mask)
        stimuli = [self.table.columns[level].take_rows(rows) for level in self._preparation.get_columns("level")[:1]]
        stimuli = [stimulus for stimulus in stimuli if len(stimulus.values) <= 3]  # "" and two values
        column, response_column = column.take_rows(rows), response_column.take_rows(rows)

        def count_groups(*columns: CodedColumn) -> int:
            return int(compute_group_indices([*stimuli, *columns], np.arange(len(rows))).max(initial=0))

        return (
            count_groups()
            < count_groups(column)
            == count_groups(response_column)
            == count_groups(column, response_column)
        )

    def match_answers(self, column_name: str, other_names: Sequence[str]) -> BoolArray:
        """Flag the rows selected by `match_trials`, in each block and each level of the columns `other_names`."""
        levels = compute_group_indices([self.table.columns[other_name] for other_name in other_names], self._rows)
        strata = np.cumsum(self._block_start_mask) * (levels.max(initial=0) + 1) + levels
        matched_mask = np.zeros(len(self.table.lines), bool)
        matched_mask[self._rows] = match_trials(self.table.columns[column_name].codes[self._rows].astype(int), strata)
        return matched_mask


def _find_quantile_cut_points(numbers: FloatArray, definition: DerivedColumn) -> tuple[float, ...]:
    """Return the values of `numbers` that come nearest to dividing them equally. Ties may leave fewer bins."""
    values, counts = np.unique(numbers, return_counts=True)
    if len(values) < 2:
        raise InputError(
            tr("Bins need a column with at least two different numbers: “{name}”.", name=definition.column)
        )
    fractions = np.cumsum(counts)[:-1] / len(numbers)
    indices = {int(np.argmin(np.abs(fractions - step / definition.count))) for step in range(1, definition.count)}
    return tuple(float(values[index]) for index in sorted(indices))
