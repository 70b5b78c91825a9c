"""Read the level and the count of each response category from every row."""

from dataclasses import dataclass

import numpy as np

from core.common.messages import InputError, format_excerpt, tr
from core.common.numbers import (
    BoolArray,
    FloatArray,
    get_count_error,
    get_probability_error,
    is_numeric,
    parse_cell,
    parse_number,
)
from core.common.preparation import OUTCOME_ROLES, ColumnRole, ImportSettings, ResponseCategory, ResponseCode
from core.io.counts import responses
from core.io.counts.wide_format import match_paired_columns
from core.io.tables import headers
from core.io.tables.data_table import normalise_response, quote_names
from core.io.tables.grid import CodedColumn
from core.io.tables.roles import get_single_column
from core.io.tables.row_reader import RowReader
from core.psychometric.detection.outcomes import NOISE_LEVEL, SIGNAL_LEVEL

_PERCENT_SIGNS = "%％ "
_INTERMEDIATE_RESPONSES: tuple[ResponseCategory, ...] = ("equal", "probably_greater", "probably_less")
_ROUNDING_TOLERANCE = 0.051  # in counts: the rounding error of a percentage to one decimal in 100 trials


class NonNumericLevelsError(InputError):
    """The level column holds names, which the user must recode as numbers."""

    def __init__(self, column: str, level_texts: list[str]) -> None:
        suggested_fix = tr("Recode them as numbers, or choose another column as the level.")
        super().__init__(
            tr("Column “{name}” holds {values}.", name=column, values=quote_names(level_texts)) + " " + suggested_fix
        )
        self.column = column


@dataclass(frozen=True)
class CountSeries:
    """The levels and counts read from one response column. Rows without a response hold NaN."""

    column: str
    level: FloatArray
    counts: dict[ResponseCategory, FloatArray]


def get_primary_role(preparation: ImportSettings) -> ColumnRole:
    """Return the response role whose columns each produce a series; raise InputError unless there is one."""
    if outcome_roles := {role for _, role in preparation.roles if role in OUTCOME_ROLES}:
        if len(outcome_roles) < len(OUTCOME_ROLES) or preparation.get_columns("level"):
            raise InputError(
                tr("Choose one column each of hits, misses, false alarms and correct rejections, and none of levels.")
            )
        return "hits"
    roles: list[ColumnRole] = ["greater", "proportion", "proportion_less", "response"]
    roles = [role for role in roles if preparation.get_columns(role)]
    if not roles and preparation.get_columns("less"):
        roles = ["less"]
    if len(roles) != 1 or not (
        preparation.get_columns("level") or are_levels_in_headers(preparation.get_columns(roles[0]), preparation)
    ):
        raise InputError(tr("Choose a column of levels, and one kind of answer: counts, proportions or responses."))
    return roles[0]


def get_signal_level(preparation: ImportSettings) -> float:
    """Return the level that codes `preparation.signal`: its own number, if it is one."""
    level = parse_cell(normalise_response(preparation.signal))
    return SIGNAL_LEVEL if isinstance(level, str) else level


def are_levels_in_headers(response_columns: list[str], preparation: ImportSettings) -> bool:
    """Return whether there is no level column and the headers of `response_columns` are the levels."""
    return not preparation.get_columns("level") and len(response_columns) > 1 and all(map(is_numeric, response_columns))


class SeriesReader:
    """Read one CountSeries per response column, recording excluded rows in the row reader."""

    def __init__(self, row_reader: RowReader, preparation: ImportSettings, response_count: int) -> None:
        self._row_reader, self._table, self._preparation = row_reader, row_reader.table, preparation
        self._response_count = response_count
        self.role = get_primary_role(preparation)
        self._response_columns = preparation.get_columns(self.role)
        self.meanings: dict[str, ResponseCode] = {}
        self.missing_response_count = 0

    def read_series(self) -> list[CountSeries]:
        """Return the series of each response column."""
        row_reader, level_names = self._row_reader, self._get_paired_columns("level", allow_shared=True)
        row_reader.exclude_comments_and_totals((level_names or self._response_columns)[0])
        row_reader.reject_spreadsheet_errors(dict(self._preparation.roles))
        if self.role == "hits":
            return self._read_outcomes()
        if self.role == "response":
            # Raw files have rows for instructions and breaks.
            if level_names:
                level_mask = np.any(
                    [self._table.get_non_missing_mask(column_name) for column_name in set(level_names)], axis=0
                )
                row_reader.exclude_blank_rows(~level_mask, level_names[0])
            counts = self._read_responses()
        else:
            counts = self._read_counts()
        response_masks = [~np.isnan(column_counts["greater"]) for column_counts in counts]
        if level_names:
            levels_by_name = {column_name: self._read_levels(column_name) for column_name in dict.fromkeys(level_names)}
            levels = [levels_by_name[column_name] for column_name in level_names]
        else:
            levels = [
                np.full(len(row_reader.used_mask), parse_number(column_name.rstrip(_PERCENT_SIGNS)))
                for column_name in self._response_columns
            ]
        for column_name, level, response_mask in zip(level_names, levels, response_masks, strict=False):
            row_reader.exclude_blank_rows(np.isnan(level) & response_mask, column_name, is_error=True)
        row_reader.exclude_blank_rows(~np.any(response_masks, axis=0), self._response_columns[0], is_error=True)
        return list(map(CountSeries, self._response_columns, levels, counts, strict=True))

    def _get_paired_columns(self, role: ColumnRole, allow_shared: bool = False) -> list[str]:
        column_names = self._preparation.get_columns(role)
        if len(self._response_columns) == 1:
            get_single_column(self._preparation, role)
        return (
            match_paired_columns(self._table, self._response_columns, column_names, allow_shared)
            if column_names
            else []
        )

    def _read_outcomes(self) -> list[CountSeries]:
        """Return the series of signal trials and that of noise trials."""
        column_names = [get_single_column(self._preparation, role) or "" for role in OUTCOME_ROLES]
        columns = [self._row_reader.read_numbers(column_name, get_count_error) for column_name in column_names]
        for column_name, outcome_counts in zip(column_names, columns, strict=True):
            self._row_reader.exclude_blank_rows(np.isnan(outcome_counts), column_name, is_error=True)
        return [
            CountSeries(column_name, np.full(len(yes_counts), level), {"greater": yes_counts, "less": no_counts})
            for column_name, level, (yes_counts, no_counts) in zip(
                column_names[::2], (SIGNAL_LEVEL, NOISE_LEVEL), (columns[:2], columns[2:]), strict=True
            )
        ]

    def _read_levels(self, column_name: str) -> FloatArray:
        return self._read_stimuli(column_name) if self._preparation.signal else self._read_signed_levels(column_name)

    def _read_stimuli(self, column_name: str) -> FloatArray:
        """Code the signal and the one other value of `column_name` as levels. Reject any further value.

        Numbers are retained where the signal's is the higher, for a later change to another task.
        """
        column, signal = self._table.columns[column_name], normalise_response(self._preparation.signal)
        present_mask = self._table.get_non_missing_mask(column_name)
        stimulus_values = responses.count_response_values(column, present_mask & self._row_reader.used_mask)
        noise = next((value for value in stimulus_values if value != signal), signal)
        errors = {
            code: tr("“{text}” is a third kind of stimulus.", text=format_excerpt(text))
            for code, text in enumerate(column.values)
            if normalise_response(text) in stimulus_values.keys() - {signal, noise}
        }
        self._row_reader.reject_values(column_name, errors)
        signal_mask = column.compute_mask(lambda text: normalise_response(text) == signal)
        signal_level, noise_level = get_signal_level(self._preparation), parse_cell(noise)
        if isinstance(noise_level, str) or noise_level >= signal_level:
            noise_level = signal_level - 1
        return np.where(present_mask, np.where(signal_mask, signal_level, noise_level), np.nan)

    def _read_signed_levels(self, column_name: str) -> FloatArray:
        levels = self._read_numeric_column(column_name)
        if sign_column := get_single_column(self._preparation, "sign"):
            signs = self._read_numeric_column(sign_column)
            self._row_reader.exclude_blank_rows(np.isnan(signs) & (levels != 0), sign_column, is_error=True)
            levels = np.where(levels == 0, 0.0, levels * np.sign(signs))
        return levels

    def _read_numeric_column(self, column_name: str) -> FloatArray:
        column = self._table.columns[column_name]
        non_numeric_mask = (
            column.compute_mask(lambda text: not is_numeric(text) and text not in ("", "NA"))
            & self._row_reader.used_mask
        )
        if non_numeric_mask.sum() > self._row_reader.used_mask.sum() / 2:
            raise NonNumericLevelsError(column_name, column.take_rows(np.flatnonzero(non_numeric_mask)).values[1:])
        return self._row_reader.read_numbers(column_name, suffix=_PERCENT_SIGNS)

    def _read_responses(self) -> list[dict[ResponseCategory, FloatArray]]:
        explicit_meanings = responses.get_explicit_meanings(self._preparation)
        columns = [self._table.columns[column_name] for column_name in self._response_columns]
        for column_name, column in zip(self._response_columns, columns, strict=True):
            response_values = list(responses.count_response_values(column, self._row_reader.used_mask))
            meanings = responses.infer_meanings(
                response_values, explicit_meanings | self.meanings, self._response_count
            )
            responses.require_meanings(column_name, response_values, meanings, explicit_meanings)
            self.meanings |= meanings
        trial_count = int(self._row_reader.used_mask.sum())
        self._row_reader.exclude_blank_rows(
            ~np.any([column.filled_mask for column in columns], axis=0), self._response_columns[0]
        )
        no_response_mask = (
            np.all([self._match_meaning(column, "none") for column in columns], axis=0) & self._row_reader.used_mask
        )
        no_response_text = quote_names(columns[0].take_rows(np.flatnonzero(no_response_mask)).values[1:])
        self._row_reader.exclude_rows(no_response_mask, tr("There is no answer ({values}).", values=no_response_text))
        self.missing_response_count = trial_count - int(self._row_reader.used_mask.sum())
        return [self._convert_trials_to_counts(column_name) for column_name in self._response_columns]

    def _match_meaning(self, column: CodedColumn, meaning: ResponseCode) -> BoolArray:
        return column.compute_mask(lambda text: self.meanings.get(normalise_response(text)) == meaning)

    def _convert_trials_to_counts(self, column_name: str) -> dict[ResponseCategory, FloatArray]:
        column = self._table.columns[column_name]
        errors = {
            code: tr("“{text}” is a third kind of answer.", text=format_excerpt(text))
            for code, text in enumerate(column.values)
            if normalise_response(text) not in self.meanings
        }
        self._row_reader.reject_values(column_name, errors)
        categories: list[ResponseCategory] = ["greater", "less"]
        categories += [response for response in _INTERMEDIATE_RESPONSES if response in self.meanings.values()]
        no_response_mask = self._match_meaning(column, "none")
        return {
            response: np.where(no_response_mask, np.nan, self._match_meaning(column, response))
            for response in categories
        }

    def _read_counts(self) -> list[dict[ResponseCategory, FloatArray]]:
        has_counts = self.role in ("greater", "less")
        primary_response: ResponseCategory = "less" if self.role in ("less", "proportion_less") else "greater"
        opposite_response: ResponseCategory = "greater" if primary_response == "less" else "less"
        other_responses: list[ResponseCategory] = [opposite_response, *_INTERMEDIATE_RESPONSES] if has_counts else []
        paired_columns = {
            response: column_names
            for response in other_responses
            if (column_names := self._get_paired_columns(response))
        }
        totals = [] if opposite_response in paired_columns else self._read_totals()
        if has_counts:
            primary_counts = [
                self._row_reader.read_numbers(column_name, get_count_error) for column_name in self._response_columns
            ]
        else:
            primary_counts = self._convert_proportions_to_counts(totals)
        counts_by_column = []
        for index, (column_name, response_counts) in enumerate(
            zip(self._response_columns, primary_counts, strict=True)
        ):
            counts = {primary_response: response_counts}
            for response, column_names in paired_columns.items():
                counts[response] = self._row_reader.read_numbers(column_names[index], get_count_error)
                self._row_reader.exclude_blank_rows(
                    np.isnan(counts[response]) & ~np.isnan(response_counts), column_names[index], is_error=True
                )
                self._row_reader.exclude_blank_rows(
                    np.isnan(response_counts) & ~np.isnan(counts[response]), column_name, is_error=True
                )
            if totals:
                total_name, trial_counts = totals[index]
                self._row_reader.exclude_blank_rows(
                    np.isnan(trial_counts) & ~np.isnan(response_counts), total_name, is_error=True
                )
                counts[opposite_response] = trial_counts - sum(counts.values())
                self._row_reader.exclude_rows(
                    counts[opposite_response] < 0,
                    tr("“{name}” is more than the total.", name=column_name),
                    is_error=True,
                )
            counts_by_column.append(counts)
        return counts_by_column

    def _read_totals(self) -> list[tuple[str, FloatArray]]:
        """Return the name and the values of the totals for each response column."""
        if column_names := self._get_paired_columns("trials", allow_shared=True):
            totals_by_column = {
                column_name: self._row_reader.read_numbers(column_name, get_count_error)
                for column_name in dict.fromkeys(column_names)
            }
            return [(column_name, totals_by_column[column_name]) for column_name in column_names]
        if not self._preparation.trial_count:
            raise InputError(
                tr(
                    "“{name}” needs a second count or a total: choose its column, or give the number of trials.",
                    name=self._response_columns[0],
                )
            )
        return [("", np.full(len(self._row_reader.used_mask), self._preparation.trial_count))] * len(
            self._response_columns
        )

    def _convert_proportions_to_counts(self, totals: list[tuple[str, FloatArray]]) -> list[FloatArray]:
        row_reader = self._row_reader
        columns = [
            row_reader.read_numbers(column_name, get_probability_error, _PERCENT_SIGNS)
            for column_name in self._response_columns
        ]
        scale = self._detect_scale(np.concatenate(columns))
        counts_by_column, rounded_counts = [], {}
        for column_name, proportions, (_, trial_counts) in zip(self._response_columns, columns, totals, strict=True):
            row_reader.exclude_rows(
                proportions > scale, tr("“{name}” is more than the total.", name=column_name), is_error=True
            )
            unrounded_counts = proportions / scale * trial_counts
            counts_by_column.append(np.floor(unrounded_counts + 0.5))
            if rounded_row_count := int(
                (np.abs(counts_by_column[-1] - unrounded_counts) > _ROUNDING_TOLERANCE)[row_reader.used_mask].sum()
            ):
                rounded_counts[column_name] = rounded_row_count
        if rounded_counts:
            format_arguments = {"count": sum(rounded_counts.values()), "names": quote_names(rounded_counts)}
            row_reader.notes.append(
                tr("Proportions that are not whole counts were rounded: {count} in {names}.", **format_arguments)
            )
        return counts_by_column

    def _detect_scale(self, proportions: FloatArray) -> int:
        """Return 1 (proportions) or 100 (percentages) for all columns. A single value above 1 counts as a typo."""
        above_one_count = int((proportions > 1).sum())
        fraction_count = int(((proportions > 0) & (proportions < 1)).sum())
        has_percent_sign = any(
            text.endswith(("%", "％"))
            for column_name in self._response_columns
            for text in self._table.sample_values(column_name)
        )
        has_percent_header = headers.is_percent_header(self._table.headers[self._response_columns[0]])
        if has_percent_sign or above_one_count > min(1, fraction_count) or (has_percent_header and above_one_count):
            return 100
        if has_percent_header:
            column_name = self._response_columns[0]
            self._row_reader.notes.append(
                tr("No value of “{name}” is above 1, so they are read as proportions.", name=column_name)
            )
        return 1
