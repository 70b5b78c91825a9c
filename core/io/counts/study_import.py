"""Add imported curves to a study, and reuse earlier import settings for further files."""

from collections.abc import Hashable, Sequence
from copy import replace

import numpy as np
from msgspec import structs

from core.common.messages import InputError, tr
from core.common.numbers import Cell
from core.common.preparation import ImportSettings, RowFilter
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.common.synonyms import normalise_key
from core.io.counts.count_import import ImportedCounts, import_counts
from core.io.counts.derived_columns import add_blank_columns, list_bin_labels
from core.io.counts.sessions import describe_repeats
from core.io.counts.task_conflict import has_imported_columns
from core.io.counts.wide_format import map_roles_by_last_label
from core.io.tables import file_names
from core.io.tables.data_table import DataTable
from core.io.tables.sources import Source, combine_sources
from core.project.psychometric import editing
from core.project.psychometric.covariate_editing import merge_covariates
from core.project.psychometric.response_counts import adapt_model
from core.psychometric.detection.outcomes import list_levels
from core.psychometric.grid.observations import Observations, build_observations
from core.psychometric.model.responses import ALL_RESPONSES
from core.psychometric.model.settings import DEFAULT_TASK, Model, Task
from core.psychometric.session_heterogeneity import ScoreTest, compute_score_test, select_heterogeneous
from core.psychometric.study import Curve, Row, Study


def apply_import(
    study: Study, imported_counts: ImportedCounts, sources: Sequence[Source], append: bool, model: Model | None = None
) -> Study:
    """Return `study` with the imported curves appended (if `append`) or replacing its curves.

    If `model` is None, appended curves use the study's model, and replacing curves get a task that suits them.
    """
    preparation = replace(imported_counts.preparation, files=tuple(source.stamp for source in sources))
    if append:
        study = _append_curves(study, imported_counts, sources)
    else:
        study = replace(study, model=infer_model(imported_counts, get_initial_model(study)))
        study = editing.replace_curves(study, imported_counts.curves, imported_counts.stimulus)
    study = merge_covariates(study, imported_counts.covariates)
    if model:
        study = replace(study, model=set_model_task(study.model, model.task, model.alternatives), is_task_chosen=True)
    bin_orders = {
        column.name: tuple(list_bin_labels(column.cut_points))
        for column in preparation.steps.derived_columns
        if column.cut_points and column.name in preparation.get_columns("condition")
    }
    level_orders = tuple((bin_orders | dict(study.level_orders)).items())
    return replace(study, level_orders=level_orders, import_history=(*study.import_history, preparation))


def get_initial_model(study: Study) -> Model:
    """Return the model that an import starts from when it replaces the curves of `study`.

    A task that describes the replaced counts says nothing about the new ones, so it is reset.
    """
    has_counts = any(curve.counts.rows for curve in study.curves)
    return set_model_task(study.model, DEFAULT_TASK) if has_counts else study.model


def get_implied_task(study: Study, is_append: bool) -> Task | None:
    """Return the task that an import into `study` has unless the user chooses one, or None if the data decide."""
    return study.model.task if is_append or get_initial_model(study).is_signal_detection else None


def infer_model(imported_counts: ImportedCounts, model: Model) -> Model:
    """Return `model` with a task that suits the imported responses."""
    if model.is_signal_detection and any(len(list_levels(curve.counts)) > 2 for curve in imported_counts.curves):
        model = set_model_task(model, DEFAULT_TASK)
    if imported_counts.is_signal_detection:
        model = set_model_task(model, "signal-detection")
    elif imported_counts.is_same_different:
        model = set_model_task(model, "simultaneity")
    return adapt_model(imported_counts.curves, model)


def set_model_task(model: Model, task: Task, alternatives: int | None = None) -> Model:
    """Return a copy of `model` with `task` and `alternatives`; a new task resets guess, lapse and eta."""
    if task != model.task:
        model = replace(model, task=task, guess=None, lapse=None, eta=None)
    return replace(model, alternatives=alternatives or model.alternatives)


def needs_task(imported_counts: ImportedCounts, model: Model) -> bool:
    """Whether `model` would fit as a comparison answers that may be those of a forced choice."""
    has_guess_rate_or_grid = model.guess is not None or model.steps is not None
    is_comparison = infer_model(imported_counts, model).task.startswith("comparison")
    return is_comparison and not has_guess_rate_or_grid and imported_counts.may_be_forced_choice


def needs_task_in_study(imported_counts: ImportedCounts, study: Study, is_append: bool) -> bool:
    """Apply `needs_task` to an import into `study`. Adding files with the columns of earlier ones keeps their task."""
    if not is_append:
        return needs_task(imported_counts, get_initial_model(study).reset_custom_priors())
    has_same_columns = has_imported_columns(study, imported_counts.preparation)
    return (
        not has_same_columns and study.model.task.startswith("comparison") and needs_task(imported_counts, study.model)
    )


def mark_later_sessions(study: Study, imported_counts: ImportedCounts, sources: Sequence[Source]) -> ImportedCounts:
    """Give a `session` to each imported curve that must not be added to its participant's curve in `study`.

    That is one that differs from it by more than chance, or whose participant already has repeats in that condition.
    """
    preparation = imported_counts.preparation
    if preparation.pool_sessions or _is_already_imported(study, sources):
        return imported_counts
    curves_by_key: dict[Hashable, list[Curve]] = {}
    for curve in study.curves:
        curves_by_key.setdefault(_get_curve_key(curve), []).append(curve)
    matches = [
        curves_by_key.get(_get_curve_key(curve), []) if curve.participant else [] for curve in imported_counts.curves
    ]
    tests = [
        _compare_sessions(matching_curves[0], curve, study.model)
        if len(matching_curves) == 1 and not curve.session
        else ScoreTest()
        for curve, matching_curves in zip(imported_counts.curves, matches, strict=True)
    ]
    label = file_names.strip_extension(sources[0].name)
    if len(sources) > 1:
        label = tr("Import {number}", number=len(study.import_history) + 1)
    curves, titles = list(imported_counts.curves), []
    for index, is_heterogeneous in enumerate(select_heterogeneous(tests)):
        if not curves[index].session and (is_heterogeneous or any(match.session for match in matches[index])):
            curves[index] = replace(curves[index], session=label)
            titles.append(curves[index].title)
    return replace(imported_counts, curves=curves, notes=describe_repeats(titles) + imported_counts.notes)


def _compare_sessions(first_curve: Curve, second_curve: Curve, model: Model) -> ScoreTest:
    session_observations = [
        build_observations(curve.counts, Model(model.task))[0] for curve in (first_curve, second_curve)
    ]
    pooled_observations = Observations(
        np.concatenate([observations.x for observations in session_observations]),
        np.hstack([observations.counts for observations in session_observations]),
    )
    return compute_score_test(
        pooled_observations, np.repeat([0, 1], [len(observations.x) for observations in session_observations])
    )


def _is_already_imported(study: Study, sources: Sequence[Source]) -> bool:
    imported_files = [fingerprint for settings in study.import_history for fingerprint in settings.files]
    imported_names, checksums = (
        {fingerprint.name for fingerprint in imported_files},
        {fingerprint.checksum for fingerprint in imported_files},
    )
    return any(source.stamp.name in imported_names or source.stamp.checksum in checksums for source in sources)


def _append_curves(study: Study, imported_counts: ImportedCounts, sources: Sequence[Source]) -> Study:
    """Add a participant's later session to their curve, unless it differs. A file never counts twice in one curve."""
    preparation = imported_counts.preparation
    if _is_already_imported(study, sources):
        return editing.add_curves(study, imported_counts.curves)
    if file_names.FILE_NAME_COLUMN in preparation.get_columns("participant"):
        study = _label_first_participant(study)
    indices = {_get_curve_key(curve): index for index, curve in enumerate(study.curves) if curve.participant}
    new_curves = []
    for curve in mark_later_sessions(study, imported_counts, sources).curves:
        if curve.session or (index := indices.get(_get_curve_key(curve))) is None:
            new_curves.append(curve)
        else:
            rows = study.curves[index].counts.rows + curve.counts.rows
            study = editing.set_rows(
                study,
                index,
                _aggregate_by_level(rows)
                if preparation.get_columns("response") or imported_counts.is_signal_detection
                else rows,
            )
    return editing.add_curves(study, new_curves)


def _label_first_participant(study: Study) -> Study:
    """Use the file's stem as the participant of a study imported from one file, to match further files."""
    files = [fingerprint for preparation in study.import_history for fingerprint in preparation.files]
    if len(files) != 1 or any(curve.participant for curve in study.curves):
        return study
    participant = file_names.strip_extension(files[0].name)
    curves = [
        replace(curve, participant=participant, name="") if curve.name in ("", participant) else curve
        for curve in study.curves
    ]
    return replace(study, curves=tuple(curves))


def _get_curve_key(curve: Curve) -> tuple[str, frozenset[tuple[str, str]]]:
    return curve.participant.casefold(), frozenset(curve.factors)


def _aggregate_by_level(rows: Sequence[Row]) -> tuple[Row, ...]:
    """Sum the rows at each level into one, as if the files had been imported together."""
    rows_by_level: dict[Cell, Row] = {}
    unmerged_rows = []
    for row in rows:
        cells = [row.level, *(getattr(row, response) for response in ALL_RESPONSES)]
        if not row.included or any(isinstance(cell, str) and cell for cell in cells) or row.level == "":
            unmerged_rows.append(row)
        elif (existing_row := rows_by_level.setdefault(row.level, row)) is not row:
            count_pairs = {
                response: (getattr(existing_row, response), getattr(row, response)) for response in ALL_RESPONSES
            }
            sums = {
                response: (existing_count or 0.0) + (added_count or 0.0)
                for response, (existing_count, added_count) in count_pairs.items()
                if (existing_count, added_count) != ("", "")
            }
            rows_by_level[row.level] = structs.replace(row, **sums)
    return (*(rows_by_level[level] for level in sorted(rows_by_level)), *unmerged_rows)


def get_referenced_columns(preparation: ImportSettings) -> list[str]:
    """Return the columns that `preparation` may need, including file name parts."""
    column_names = [*dict(preparation.roles), *(rule.column for rule in preparation.steps.filters)]
    column_names += [recode.column for recode in preparation.steps.recodes]
    column_names += [definition.column for definition in preparation.steps.derived_columns if definition.column]
    return [*column_names, file_names.FILE_NAME_COLUMN] if preparation.files else column_names


def adapt_preparation(table: DataTable, previous_preparation: ImportSettings) -> ImportSettings:
    """Adapt `previous_preparation` to `table`; without a participant role or pooling, each file is a participant."""
    table = add_blank_columns(table, previous_preparation.steps.derived_columns)
    column_keys = set(map(normalise_key, table.columns))
    filters = [
        rule
        for rule in previous_preparation.steps.filters
        if normalise_key(rule.column) in column_keys or not _is_satisfied_by_blanks(rule)
    ]
    recodes = [recode for recode in previous_preparation.steps.recodes if normalise_key(recode.column) in column_keys]
    steps = replace(previous_preparation.steps, filters=tuple(filters), recodes=tuple(recodes))
    if table.header_paths:
        return replace(
            previous_preparation,
            steps=steps,
            roles=tuple(map_roles_by_last_label(table, previous_preparation.roles).items()),
        )
    roles = tuple((table.find_column(column_name), role) for column_name, role in previous_preparation.roles)
    if not (previous_preparation.get_columns("participant") or previous_preparation.pool):
        roles = ((file_names.FILE_NAME_COLUMN, "participant"), *roles)
    return replace(previous_preparation, steps=steps, roles=roles)


def _is_satisfied_by_blanks(rule: RowFilter) -> bool:
    """Return whether blank cells pass `rule`, which then has no effect on files that lack its column."""
    return rule.operator == "lacks" or (
        rule.operator in ("is", "is-not") and (rule.operator == "is") == ("" in rule.values)
    )


def filter_new_sources(study: Study, sources: Sequence[Source]) -> list[Source]:
    """Return the `sources` not yet imported into `study`, so that a directory can be imported repeatedly."""
    imported_checksums = {
        fingerprint.checksum for preparation in study.import_history for fingerprint in preparation.files
    }
    if new_sources := [source for source in sources if source.stamp.checksum not in imported_checksums]:
        return new_sources
    raise InputError(tr("These files have all been imported already."))


def import_with_preparation(
    previous_preparation: ImportSettings, sources: Sequence[Source], progress: ProgressCallback = ignore_progress
) -> ImportedCounts:
    """Import `sources` with the settings of `previous_preparation`."""
    table = combine_sources(
        sources,
        previous_preparation.read_options,
        get_referenced_columns(previous_preparation),
        scale_progress(progress, 0, 2),
    )
    return import_counts(table, adapt_preparation(table, previous_preparation), progress=scale_progress(progress, 1, 2))
