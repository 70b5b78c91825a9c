"""Result stages for the table import dialog."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.common.messages import InputError, tr
from core.common.numbers import IntArray
from core.common.preparation import DerivedColumn, ImportSettings, ResponseCode, RowFilter
from core.common.progress import ProgressCallback, scale_progress
from core.io.categories import category_layout
from core.io.categories.category_import import ImportedCategories, import_categories
from core.io.counts import count_layout, study_import, task_conflict
from core.io.counts.count_import import ImportedCounts, import_counts
from core.io.counts.derived_columns import derive_columns
from core.io.counts.signal_value import SignalProposal, resolve_signal
from core.io.file_io import prefix_errors
from core.io.tables.data_table import DataTable
from core.io.tables.roles import PreparationGuess
from core.io.tables.row_steps import apply_steps
from core.io.tables.sources import Source, combine_sources, read_sources
from core.psychometric.model.settings import Task
from core.psychometric.study import Study


@dataclass(frozen=True)
class ParsedTable:
    """A parsed table, with its sources and its inferred preparation."""

    sources: Sequence[Source]
    table: DataTable
    guess: PreparationGuess


@dataclass(frozen=True)
class DerivedStage:
    """The table with the values of its derived columns, and their completed definitions."""

    table: DataTable
    columns: tuple[DerivedColumn, ...]


@dataclass(frozen=True)
class ProposalStage:
    """Filters and response mapping inferred from the current column roles."""

    filters: list[RowFilter]
    response_codes: dict[str, ResponseCode | None]
    data_row_ids: IntArray
    """IDs of the rows that appear to contain data."""
    signal: SignalProposal


@dataclass(frozen=True)
class ImportTarget:
    """The study that curves from `sources` are added to, or whose curves they replace."""

    study: Study
    sources: Sequence[Source]
    adding: bool
    chosen_task: Task | None


@dataclass(frozen=True)
class CheckedCounts:
    """An import's curves, and whether the user has to name their task."""

    imported: ImportedCounts
    needs_task: bool


ImportStage = ParsedTable | DerivedStage | ProposalStage | CheckedCounts | ImportedCategories


@dataclass(frozen=True)
class TableRequest:
    """Sources to import. `paths` is empty for pasted text."""

    sources: Sequence[Source]
    paths: Sequence[Path]
    is_category_table: bool


def parse_table(
    request: TableRequest, initial_preparation: ImportSettings, is_forced_choice: bool, progress: ProgressCallback
) -> Iterator[ImportStage]:
    """Parse `request` and yield a `ParsedTable`. Roles are inferred unless `initial_preparation` has some."""
    sources = request.sources
    if initial_preparation.read_options.encoding and request.paths:
        source_names = {source.name for source in sources}
        reloaded_sources = read_sources(
            request.paths, initial_preparation.read_options.encoding, scale_progress(progress, 0, 2)
        )
        sources = [source for source in reloaded_sources if source.name in source_names]
    table = combine_sources(
        sources,
        initial_preparation.read_options,
        study_import.get_referenced_columns(initial_preparation),
        scale_progress(progress, 1, 2),
    )
    with prefix_errors(table.source):
        if request.is_category_table:
            inferred_preparation = category_layout.guess_preparation(table, initial_preparation)
        elif initial_preparation.roles:
            inferred_preparation = _adapt_preparation(table, initial_preparation, is_forced_choice)
        else:
            inferred_preparation = count_layout.guess_preparation(table, initial_preparation, is_forced_choice)
    yield ParsedTable(sources, table, inferred_preparation)


def _adapt_preparation(table: DataTable, last_preparation: ImportSettings, is_forced_choice: bool) -> PreparationGuess:
    """Adapt `last_preparation` to `table`, or infer a new preparation if it does not apply."""
    try:
        preparation = study_import.adapt_preparation(table, last_preparation)
        apply_steps(derive_columns(table, preparation).table, preparation.steps)
    except InputError as error:
        inferred_preparation = count_layout.guess_preparation(
            table, ImportSettings(read_options=last_preparation.read_options), is_forced_choice
        )
        return PreparationGuess(
            inferred_preparation.preparation,
            tr("The last import's settings do not fit these files. {problem}", problem=error),
        )
    return PreparationGuess(preparation)


def convert_categories(
    table: DataTable, preparation: ImportSettings, progress: ProgressCallback
) -> Iterator[ImportStage]:
    """Yield the category table imported from `table` with `preparation`."""
    yield import_categories(table, preparation)


def convert_counts(
    table: DataTable,
    preparation: ImportSettings,
    response_count: int,
    handled_columns: frozenset[str] | None,
    target: ImportTarget,
    progress: ProgressCallback,
) -> Iterator[ImportStage]:
    """Yield a `DerivedStage`, a `ProposalStage`, and then the imported counts.

    Filters are proposed for columns not in `handled_columns`, or for none if it is None.
    """
    with prefix_errors(table.source):
        derived_table = derive_columns(table, preparation)
        yield DerivedStage(derived_table.table, derived_table.columns)
        filters = []
        if handled_columns is not None:
            ignored_columns = handled_columns | {column.name for column in derived_table.columns}
            filters = count_layout.suggest_filters(derived_table.table, preparation, ignored_columns)
        task = target.chosen_task or study_import.get_implied_task(target.study, target.adding)
        signal = resolve_signal(derived_table.table, count_layout.append_filters(preparation, filters), task)
        preparation = signal.preparation
        response_codes = count_layout.get_response_meanings(derived_table.table, preparation, response_count)
        yield ProposalStage(
            filters, response_codes, count_layout.find_candidate_row_ids(derived_table.table, preparation), signal
        )
    if target.adding:
        task_conflict.check_table_task(target.study, derived_table.table, signal, target.chosen_task)
    if signal.error_message:
        with prefix_errors(table.source):
            raise InputError(signal.error_message)
    import_result = import_counts(table, preparation, response_count, progress)
    if target.adding:
        task_conflict.check_curve_task(target.study, import_result)
        import_result = study_import.mark_later_sessions(target.study, import_result, target.sources)
    yield CheckedCounts(import_result, study_import.needs_task_in_study(import_result, target.study, target.adding))
