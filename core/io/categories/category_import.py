"""Import a category table in long format (as in Table 5.2) or with a column for each grade."""

from collections import Counter
from collections.abc import Sequence
from copy import replace
from dataclasses import dataclass

import numpy as np

from core.common import limits
from core.common.messages import InputError, format_excerpt, tr
from core.common.numbers import Cell, FloatArray, IntArray, get_count_error, get_probability_error, is_numeric
from core.common.preparation import ImportSettings
from core.common.synonyms import normalise_key, parse_boolean, parse_relevance
from core.io.categories.category_layout import parse_grade_header
from core.io.file_io import prefix_errors
from core.io.tables import headers
from core.io.tables.data_table import DataTable, ExcludedRows, normalise_response, quote_names
from core.io.tables.roles import get_single_column
from core.io.tables.row_reader import RowReader, fill_forward
from core.io.tables.row_steps import apply_steps, require_rows
from core.project.retrieval import editing
from core.project.retrieval.defaults import create_default_grades
from core.retrieval.retrieval_project import CategoryTable, Cells, Grade, RetrievalProject, require_grade_count


@dataclass(frozen=True)
class ImportedCategories:
    """An imported category table with its grades, excluded rows and import notes."""

    table: CategoryTable
    grades: tuple[Grade, ...]
    has_known_probabilities: bool
    used_row_ids: IntArray
    """The ids of the rows that were used."""
    exclusions: list[ExcludedRows]
    notes: list[str]

    def apply_to_project(self, retrieval: RetrievalProject) -> RetrievalProject:
        """Return `retrieval` with the imported table and grades."""
        retrieval = editing.replace_grades(retrieval, self.grades)
        return replace(retrieval, table=self.table, source="known" if self.has_known_probabilities else "sample")


def read_grades(texts: Sequence[str]) -> tuple[dict[str, int], tuple[Grade, ...]]:
    """Return the grade index of each of `texts` (numbers or names), and the grades.

    Unrecognised names are ranked in order of first appearance.
    """
    distinct_texts = list(dict.fromkeys(texts))
    if all(normalise_response(text).isdecimal() and len(text) < 9 for text in distinct_texts):
        number_by_text = {text: int(normalise_response(text)) for text in distinct_texts}
        return number_by_text, create_default_grades(max([1, *number_by_text.values()]) + 1)
    known_ranks = {text: parse_relevance(text) for text in distinct_texts}
    if None not in known_ranks.values():
        grade_count = 3 if 1 in known_ranks.values() else 2
        rank_by_text = {text: min(rank or 0, grade_count - 1) for text, rank in known_ranks.items()}
    else:
        order, frequencies = list(dict.fromkeys(map(normalise_key, distinct_texts))), Counter(map(normalise_key, texts))
        unknown_names = [text for text, rank in known_ranks.items() if rank is None]
        rare_names = [
            text
            for text in unknown_names
            if frequencies[normalise_key(text)] * 2 < max(frequencies.values())
            or frequencies[normalise_key(text)] == 1 < max(frequencies.values())
        ]
        if known_ranks[distinct_texts[0]] != 0 or rare_names:
            raise UnknownGradeError((rare_names or unknown_names)[0])
        grade_count, rank_by_text = len(order), {text: order.index(normalise_key(text)) for text in distinct_texts}
        require_grade_count(grade_count)
    name_by_rank = {rank: text for text, rank in reversed(rank_by_text.items()) if not is_numeric(text)}
    return rank_by_text, tuple(
        Grade(name_by_rank.get(k, grade.name), grade.value)
        for k, grade in enumerate(create_default_grades(grade_count))
    )


class UnknownGradeError(InputError):
    """A value cannot be interpreted as a relevance grade."""

    def __init__(self, text: str) -> None:
        super().__init__(
            tr("“{text}” is not a grade. Number the grades from 0, for irrelevant.", text=format_excerpt(text))
        )
        self.text = text


def import_categories(table: DataTable, preparation: ImportSettings) -> ImportedCategories:
    """Convert `table` to a category table using the column roles and steps in `preparation`."""
    with prefix_errors(table.source):
        table = apply_steps(table, preparation.steps, preparation.decimal_mark)
        require_rows(table)
        return _build_categories(table, preparation)


def _build_categories(table: DataTable, preparation: ImportSettings) -> ImportedCategories:
    classifiers, grade_column = preparation.get_columns("classifier"), get_single_column(preparation, "grade")
    value_columns = {role: preparation.get_columns(role) for role in ("count", "probability")}
    if not classifiers or (grade_column is None and max(map(len, value_columns.values())) < 2):
        raise InputError(
            tr("The table needs a column for each classifier, then a column of grades or a column for each grade.")
        )
    limits.check_limit(len(classifiers), limits.MAX_CLASSIFIERS, tr("classifiers"))
    row_reader = RowReader(
        table,
        preparation.decimal_mark,
        [column_name for column_names in value_columns.values() for column_name in column_names],
    )
    row_reader.reject_spreadsheet_errors(dict(preparation.roles))
    row_reader.exclude_comments_and_totals(classifiers[0])
    if grade_column:
        get_single_column(preparation, "count")
        get_single_column(preparation, "probability")
        unjudged_values = {"", *map(normalise_response, preparation.steps.missing_values)}
        row_reader.exclude_blank_rows(~table.columns[grade_column].filled_mask, grade_column, is_error=True)
        row_reader.exclude_rows(
            table.columns[grade_column].compute_mask(lambda text: normalise_response(text) in unjudged_values),
            tr("There is no grade."),
        )
    categories = _read_category_indices(row_reader, classifiers, is_long_format=grade_column is not None)
    values_by_role = {
        role: [_read_values(row_reader, column_name, role) for column_name in column_names]
        for role, column_names in value_columns.items()
    }
    if not any(value_columns.values()):
        values_by_role["count"] = [np.ones(len(categories))]
        row_reader.notes.append(tr("There is no column of counts, so each row counts as one document."))
    row_reader.require_valid_majority()
    rows = np.flatnonzero(row_reader.used_mask)
    texts = [table.columns[grade_column][row] for row in rows.tolist()] if grade_column else []
    try:
        ranks, grades = read_grades(
            texts
            or [
                parse_grade_header(column_name)
                for column_names in value_columns.values()
                for column_name in column_names
            ]
        )
    except UnknownGradeError as error:
        line = table.lines[rows[texts.index(error.text)]] if grade_column else table.header_line
        raise InputError(tr("Line {line}: {problem}", line=line, problem=error)) from error

    def build_cells(role: str) -> Cells:
        cell_rows: list[list[Cell]] = [[""] * len(grades) for _ in range(2 ** len(classifiers))]
        for column_index, column in enumerate(values_by_role[role]):
            for index, (category, value) in enumerate(
                zip(categories[rows].tolist(), column[rows].tolist(), strict=True)
            ):
                if not np.isnan(value):
                    k = ranks[texts[index] if grade_column else parse_grade_header(value_columns[role][column_index])]
                    cell_rows[category][k] = editing.add_cells(cell_rows[category][k], value)
        return tuple(map(tuple, cell_rows))

    if unused_columns := [
        column_name
        for column_name in table.columns
        if column_name not in dict(preparation.roles) and table.headers[column_name]
    ]:
        row_reader.notes.append(tr("Columns that are not used: {names}.", names=quote_names(unused_columns)))
    category_table = CategoryTable(tuple(classifiers), build_cells("count"), build_cells("probability"))
    has_known_probabilities = all(cell == "" for row in category_table.counts for cell in row) and bool(
        value_columns["probability"]
    )
    return ImportedCategories(
        category_table, grades, has_known_probabilities, table.row_ids[rows], row_reader.exclusions, row_reader.notes
    )


def _read_values(row_reader: RowReader, column_name: str, role: str) -> FloatArray:
    """Read counts or probabilities. A blank or a dash means 0, but a missing-value marker is an error."""
    column = row_reader.table.columns[column_name]
    errors = {
        code: tr("“{text}” is not a number.", text=text)
        for code, text in enumerate(column.values)
        if text.strip("-") and text.lower() in headers.MISSING
    }
    row_reader.reject_values(column_name, errors)
    if role == "count":
        return row_reader.read_numbers(column_name, get_count_error)
    percent_mask = column.compute_mask(lambda text: text.endswith(("%", "％")))
    values = row_reader.read_numbers(column_name, get_probability_error, "%％ ")
    return np.where(percent_mask, np.round(values / 100, 15), values)


def _read_category_indices(row_reader: RowReader, classifiers: list[str], is_long_format: bool) -> IntArray:
    """Return each row's category index. A blank is × if × is never written, or else continues a merged cell."""
    columns = [row_reader.table.columns[column_name] for column_name in classifiers]
    categories = np.zeros(len(row_reader.used_mask), int)
    has_explicit_false = any(parse_boolean(text) is False for column in columns for text in column.values)
    merged_mask = ~np.any([column.filled_mask for column in columns], axis=0) & has_explicit_false & is_long_format
    for column_name, column in zip(classifiers, columns, strict=True):
        flags = [parse_boolean(text) for text in column.values]
        errors = {
            code: tr("“{text}” is neither ○ nor ×.", text=format_excerpt(text))
            for code, (text, flag) in enumerate(zip(column.values, flags, strict=True))
            if text and flag is None
        }
        row_reader.reject_values(column_name, errors)
        codes = fill_forward(column.codes, merged_mask)
        if has_explicit_false:
            row_reader.exclude_blank_rows(codes == 0, column_name, is_error=True)
        categories = 2 * categories + np.array([bool(flag) for flag in flags])[codes]
    return categories
