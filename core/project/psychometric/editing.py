"""Edit operations on a study. Each returns a new study."""

from collections.abc import Collection, Mapping, Sequence
from copy import replace

from msgspec import structs

from core.common.naming import validate_new_name
from core.common.numbers import Cell
from core.project.psychometric.analysis_settings import clear_axis_settings, drop_unused_settings
from core.project.psychometric.detection_editing import adapt_example_curves, arrange_rows
from core.project.psychometric.response_counts import adapt_model
from core.psychometric.labels import has_group
from core.psychometric.model.responses import get_responses
from core.psychometric.model.settings import DEFAULT_TASK, Model
from core.psychometric.study import Counts, Curve, Row, Study


def get_column_fields(model: Model) -> tuple[str, ...]:
    """Return the `Row` fields displayed as columns of the count table."""
    return "level", *get_responses(model.task)


def set_rows(study: Study, curve_index: int, rows: Sequence[Row]) -> Study:
    """Replace the rows of the curve at `curve_index`, dropping trailing blank rows."""
    rows = list(rows)
    while rows and rows[-1] == Row():
        rows.pop()
    return _set_curve(study, curve_index, replace(study.curves[curve_index], counts=Counts(tuple(rows))))


def set_cells(study: Study, curve_index: int, cells: Mapping[tuple[int, int], Cell]) -> Study:
    """Set cells by (row, column), adding rows as needed."""
    rows = list(study.curves[curve_index].counts.rows)
    rows += [Row()] * (max((row + 1 for row, _ in cells), default=0) - len(rows))
    columns = get_column_fields(study.model)
    for (row, column), cell in cells.items():
        rows[row] = structs.replace(rows[row], **{columns[column]: cell})
    for row in {row for row, _ in cells}:
        visible_cells = {field: getattr(rows[row], field) for field in columns}
        # Discard the counts that the task hides when a row is cleared or fully overwritten.
        if all(cell == "" for cell in visible_cells.values()) or all(
            (row, column) in cells for column in range(len(columns))
        ):
            rows[row] = Row(**visible_cells, included=rows[row].included)
    return set_rows(study, curve_index, rows)


def set_outcome_cells(study: Study, curve_index: int, cells: Mapping[tuple[int, int], Cell]) -> Study:
    """Set cells of the 2 × 2 table of signal detection, by (row, column). See `arrange_rows`."""
    rows = arrange_rows(study.curves[curve_index].counts)
    assert rows
    count_cells = {(row, column + 1): cell for (row, column), cell in cells.items()}
    return set_cells(set_rows(study, curve_index, rows), curve_index, count_cells)


def set_row_included(study: Study, curve_index: int, row_index: int, is_included: bool) -> Study:
    """Include a row in the fit, or exclude it."""
    rows = list(study.curves[curve_index].counts.rows)
    rows[row_index] = replace(rows[row_index], included=is_included)
    return set_rows(study, curve_index, rows)


def insert_row(study: Study, curve_index: int, row_index: int) -> Study:
    """Insert a blank row before `row_index`."""
    rows = study.curves[curve_index].counts.rows
    return set_rows(study, curve_index, (*rows[:row_index], Row(), *rows[row_index:]))


def delete_rows(study: Study, curve_index: int, row_indices: Collection[int]) -> Study:
    """Delete the rows at `row_indices`."""
    rows = study.curves[curve_index].counts.rows
    return set_rows(study, curve_index, [row for row_index, row in enumerate(rows) if row_index not in row_indices])


def swap_responses(study: Study, curve_ids: Collection[int]) -> Study:
    """Reverse the response categories of the curves in `curve_ids`, to correct a reversed key mapping."""

    def swap_row_counts(row: Row) -> Row:
        row = replace(row, probably_greater=row.probably_less, probably_less=row.probably_greater)
        return replace(row, greater=row.less, less=row.greater)

    curves = (
        replace(curve, counts=Counts(tuple(map(swap_row_counts, curve.counts.rows))))
        if curve.id in curve_ids
        else curve
        for curve in study.curves
    )
    return replace(study, curves=tuple(curves))


def add_curves(study: Study, new_curves: Sequence[Curve]) -> Study:
    """Append `new_curves` with new ids, adding a numeric suffix to any duplicate title."""
    curves, used_titles = list(study.curves), {curve.title for curve in study.curves}
    for curve_id, curve in enumerate(new_curves, max(curve.id for curve in curves) + 1):
        title, copy_number = curve.title, 1
        while title in used_titles:
            copy_number += 1
            title = f"{curve.title} ({copy_number})"
        used_titles.add(title)
        curves.append(replace(curve, id=curve_id, name=title if copy_number > 1 else curve.name))
    extended_study = replace(study, curves=tuple(curves))
    keeps_comparison = study.compared_ids and has_group(extended_study) == has_group(
        study
    )  # a group does not inherit a default pair
    return extended_study if keeps_comparison else replace(extended_study, compared_ids=_get_default_pair(curves))


def replace_curves(study: Study, curves: Sequence[Curve], stimulus: str) -> Study:
    """Replace all curves. Retain the model if it matches their responses, but reset custom ranges and priors."""
    model = adapt_model(curves, study.model.reset_custom_priors())
    renumbered_curves = tuple(replace(curve, id=curve_id) for curve_id, curve in enumerate(curves))
    is_task_chosen = study.is_task_chosen and model.task == study.model.task
    return _apply_default_task(
        Study(
            renumbered_curves,
            model,
            study.reporting,
            stimulus,
            _get_default_pair(renumbered_curves),
            is_task_chosen=is_task_chosen,
        )
    )


def rename_curve(study: Study, curve_index: int, new_name: str) -> Study:
    """Rename the curve at `curve_index`."""
    new_name = validate_new_name(
        new_name, [curve.title for index, curve in enumerate(study.curves) if index != curve_index]
    )
    return _set_curve(study, curve_index, replace(study.curves[curve_index], name=new_name))


def remove_curve(study: Study, curve_index: int) -> Study:
    """Remove the curve at `curve_index`."""
    return select_curves(study, study.curves[:curve_index] + study.curves[curve_index + 1 :])


def select_curves(study: Study, curves: Sequence[Curve]) -> Study:
    """Retain only `curves`, and reset the compared pair if one of its curves is removed."""
    keeps_comparison = study.compared_ids and {curve.id for curve in curves}.issuperset(study.compared_ids)
    compared_ids = study.compared_ids if keeps_comparison else _get_default_pair(curves)
    return drop_unused_settings(replace(study, curves=tuple(curves), compared_ids=compared_ids))


def update_model(study: Study, **field_values: object) -> Study:
    """Set fields of the model. A `task` among `field_values` is recorded as the user's choice.

    Typed ranges and priors are in the axis's units, so they are cleared when the axis changes between linear and log.
    """
    model = structs.replace(study.model, **field_values)
    if model.has_log_axis != study.model.has_log_axis and model.is_signal_detection == study.model.is_signal_detection:
        model, study = model.reset_custom_priors(), clear_axis_settings(study)
    updated_study = replace(study, model=model, is_task_chosen=study.is_task_chosen or "task" in field_values)
    if model.is_signal_detection != study.model.is_signal_detection:
        updated_study = adapt_example_curves(updated_study)
    return updated_study if (model.steps is None) == (study.model.steps is None) else _apply_default_task(updated_study)


def has_same_axis(first_study: Study, second_study: Study) -> bool:
    """Return whether ranges that were typed for `first_study` are in the units of `second_study`."""
    return (
        first_study.model.has_log_axis == second_study.model.has_log_axis
        and first_study.import_history == second_study.import_history
    )


def restore_grid(previous_model: Model, study: Study) -> Study:
    """Return `study` with the textbook grid of `previous_model`. A range that has been typed since is retained."""
    return update_model(
        study,
        mu_range=study.model.mu_range or previous_model.mu_range,
        sigma_range=study.model.sigma_range or previous_model.sigma_range,
        steps=previous_model.steps,
    )


def _apply_default_task(study: Study) -> Study:
    """Give a comparison that the user did not choose the default task of its grid mode."""
    if study.is_task_chosen or study.model.task not in ("comparison", DEFAULT_TASK):
        return study
    return replace(study, model=replace(study.model, task="comparison" if study.model.steps else DEFAULT_TASK))


def _set_curve(study: Study, curve_index: int, curve: Curve) -> Study:
    return replace(study, curves=(*study.curves[:curve_index], curve, *study.curves[curve_index + 1 :]))


def _get_default_pair(curves: Sequence[Curve]) -> tuple[int, int] | None:
    """Return the first two curve ids, or None with several participants, where any pair would be arbitrary."""
    is_single_participant = len({curve.participant for curve in curves} - {""}) < 2
    return (curves[0].id, curves[1].id) if len(curves) > 1 and is_single_participant else None
