"""Options that control how tables are read, and the summary of an import."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, field

from core.cli.common import Options, parse_non_negative_int, parse_number_argument
from core.common.messages import InputError
from core.common.numbers import DecimalMark
from core.common.preparation import ImportSettings, PreprocessingSteps, ReadOptions, Recode, RowFilter
from core.io import file_io
from core.io.categories import category_import, category_layout
from core.io.tables.data_table import DataTable, ExcludedRows, quote_names
from core.io.tables.roles import PreparationGuess
from core.io.tables.sources import combine_sources, read_sources
from core.retrieval.retrieval_project import RetrievalProject

TABLE_OPTIONS = (
    "sheet",
    "header_line",
    "header_rows",
    "decimal",
    "encoding",
    "keep",
    "drop",
    "range",
    "recode",
    "missing",
)
_CATEGORY_HINT = "A category table has a column for each classifier, then relevance, then count or probability."
_DECIMAL_MARKS: dict[str, DecimalMark] = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class ImportSummary:
    """The notes and column roles of an import."""

    notes: list[str] = field(default_factory=list)
    column_roles: dict[str, str] = field(default_factory=dict)
    """The role assigned to each column."""
    needs_task: bool = False
    """Whether no task was given for answers that may be those of a forced choice."""

    @property
    def lines(self) -> list[str]:
        """The column roles and the notes as lines of text."""
        columns_by_role: dict[str, list[str]] = {}
        for column_name, role in self.column_roles.items():
            columns_by_role.setdefault(role, []).append(column_name)
        roles = "; ".join(f"{role} {quote_names(column_names)}" for role, column_names in columns_by_role.items())
        return [f"Columns: {roles}.", *self.notes] if roles else list(self.notes)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options for reading tables and for filtering and recoding rows to `parser`."""
    add_argument = parser.add_argument_group("reading tables").add_argument
    add_argument("--sheet", help="the workbook's sheet, or * for all (default: the first with data)")
    add_argument(
        "--header-line", type=parse_non_negative_int, metavar="N", help="the (last) line of the headers; 0 for none"
    )
    add_argument("--header-rows", type=parse_non_negative_int, metavar="N", help="how many rows the headers take")
    add_argument("--decimal", choices=list(_DECIMAL_MARKS), help="the decimal mark, where 1,234 is ambiguous")
    add_argument("--encoding", metavar="NAME", help="such as utf-8, shift-jis, euc-jp or cp1252 (default: guessed)")
    add_argument = parser.add_argument_group("preparing rows; each can be repeated").add_argument
    add_argument(
        "--keep", metavar="C[=VALUE]", action="append", help="keep the rows where this column has this value, or any"
    )
    add_argument(
        "--drop", metavar="C=VALUE", action="append", help="leave out the rows where this column has this value"
    )
    add_argument(
        "--range", metavar=("C", "LOW", "HIGH"), nargs=3, action="append", help="keep the rows within these limits"
    )
    add_argument(
        "--recode", metavar=("C", "FROM", "TO"), nargs=3, action="append", help="replace a value before it is read"
    )
    add_argument("--missing", metavar="VALUE", action="append", help="an answer or label that means none")


def build_steps(options: Options) -> PreprocessingSteps:
    """Build the filters, recodes and missing values from --keep, --drop, --range, --recode and --missing."""
    filters = [
        RowFilter(column_name, "is", tuple(values)) if all(values) else RowFilter(column_name, "filled")
        for column_name, values in _group_values_by_column(options.keep).items()
    ]
    filters += [
        RowFilter(column_name, "is-not", tuple(values))
        for column_name, values in _group_values_by_column(options.drop).items()
    ]
    for column_name, *bounds in options.range or ():
        try:
            low, high = (None if text.lstrip("+-") in ("", "inf") else parse_number_argument(text) for text in bounds)
        except argparse.ArgumentTypeError as error:
            raise InputError(f"--range: {error}") from error
        filters.append(RowFilter(column_name, "range", low=low, high=high))
    if invalid_arguments := [argument for argument in options.drop or () if "=" not in argument]:
        raise InputError(f"--drop: give a column and a value, as in {invalid_arguments[0]}=VALUE.")
    recodes = tuple(Recode(*arguments) for arguments in options.recode or ())
    return PreprocessingSteps(tuple(filters), recodes, tuple(options.missing or ()))


def _group_values_by_column(assignments: Sequence[str] | None) -> dict[str, list[str]]:
    values_by_column: dict[str, list[str]] = {}
    spellings: dict[str, str] = {}
    for assignment in assignments or ():
        column_name, _, value = assignment.partition("=")
        values_by_column.setdefault(spellings.setdefault(column_name.casefold(), column_name), []).append(value)
    return values_by_column


def build_preparation(options: Options) -> ImportSettings:
    """Build the import settings, without column roles, from `options`."""
    read_options = ReadOptions(options.encoding, options.sheet, options.header_line, options.header_rows or None)
    return ImportSettings(
        steps=build_steps(options), read_options=read_options, decimal_mark=_DECIMAL_MARKS.get(options.decimal)
    )


def require_unambiguous_guess(guess: PreparationGuess, table: DataTable, suggested_fix: str) -> ImportSettings:
    """Return the guessed settings, or raise InputError with `suggested_fix` if the guess has a warning."""
    if guess.warning:
        raise InputError(f"{guess.warning} {suggested_fix} The columns are {quote_names(table.columns)}.")
    return guess.preparation


def format_import_notes(
    exclusions: Sequence[ExcludedRows], notes: Sequence[str], has_multiple_files: bool = False
) -> list[str]:
    """Return `notes` preceded by a line for each exclusion; raise InputError if any row is invalid."""
    if errors := [exclusion for exclusion in exclusions if exclusion.is_error]:
        first_error = min(errors, key=lambda exclusion: exclusion.lines[0])
        raise InputError(f"{first_error.source}: {first_error}")
    return [f"Left out. {exclusion.format_with_source(has_multiple_files)}" for exclusion in exclusions] + list(notes)


def import_category_files(options: Options, retrieval: RetrievalProject) -> tuple[RetrievalProject, ImportSummary]:
    """Import `options.files` as the category table of `retrieval`, and return it with the import summary."""
    initial_preparation = build_preparation(options)
    table = combine_sources(read_sources(options.files, options.encoding), initial_preparation.read_options)
    with file_io.prefix_errors(table.source):
        preparation = require_unambiguous_guess(
            category_layout.guess_preparation(table, initial_preparation), table, _CATEGORY_HINT
        )
    imported = category_import.import_categories(table, preparation)
    return imported.apply_to_project(retrieval), ImportSummary(
        format_import_notes(imported.exclusions, imported.notes), dict(preparation.roles)
    )
