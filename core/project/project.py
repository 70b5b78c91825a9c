"""The immutable project value, which holds all user input, and its edit operations."""

from copy import replace
from itertools import count
from typing import Any, Literal

from msgspec import Struct, field

from core.common.messages import tr
from core.common.naming import validate_new_name
from core.project.psychometric.editing import select_curves
from core.project.retrieval.defaults import create_blank_retrieval
from core.project.saved_figures import SavedFigure, remap_curve_ids
from core.psychometric.study import Counts, Curve, Study
from core.retrieval.retrieval_project import Collection, RetrievalProject

PartName = Literal["study", "search"]
"""The two parts of a project. Each value is also the id of the tab that displays the part."""

EXAMPLE_DESCRIPTION = "Started from an example with simulated data"
"""The description of example projects, retained while any simulated data may remain."""


class Project(Struct, frozen=True, forbid_unknown_fields=True):
    """A psychometric study, a retrieval project and their saved figures."""

    study: Study
    retrieval: RetrievalProject = field(name="search")
    description: str = ""
    """The provenance of the data."""
    figures: tuple[SavedFigure, ...] = ()


def get_part(project: Project, part_name: PartName) -> Any:
    """Return the `Study` or the `RetrievalProject` that `part_name` names."""
    return project.study if part_name == "study" else project.retrieval


def replace_part(project: Project, part_name: PartName, new_part: Any) -> Project:
    """Return `project` with `new_part` as the part that `part_name` names."""
    return replace(project, study=new_part) if part_name == "study" else replace(project, retrieval=new_part)


def create_empty_project() -> Project:
    """Create a project with no data."""
    return Project(Study(), create_blank_retrieval())


def generate_figure_name(project: Project) -> str:
    """Return the first name of the form "Figure N" that `project` does not use."""
    candidate_names = (tr("Figure {number}", number=number) for number in count(1))
    return next(
        candidate_name
        for candidate_name in candidate_names
        if candidate_name not in {figure.name for figure in project.figures}
    )


def store_figure(project: Project, figure: SavedFigure, replaced_name: str | None = None) -> Project:
    """Replace the figure named `replaced_name` (by default `figure.name`), or append `figure` if there is none."""
    figure = replace(figure, name=figure.name or generate_figure_name(project))
    old_name = figure.name if replaced_name is None else replaced_name
    validate_new_name(
        figure.name, [saved_figure.name for saved_figure in project.figures if saved_figure.name != old_name]
    )
    figures = tuple(figure if saved_figure.name == old_name else saved_figure for saved_figure in project.figures)
    return replace(project, figures=figures if figure in figures else (*figures, figure))


def remove_figure(project: Project, figure_name: str) -> Project:
    """Return `project` without the saved figure called `figure_name`."""
    return replace(project, figures=tuple(figure for figure in project.figures if figure.name != figure_name))


def remap_figure_curves(old_project: Project, new_project: Project) -> Project:
    """Update the curve ids in saved figures after an edit, since an import assigns new ids."""
    if (
        old_project.study.curves is new_project.study.curves
        or not new_project.figures
        or new_project.figures is not old_project.figures
    ):
        return new_project
    ids_by_title = {curve.title: curve.id for curve in new_project.study.curves}
    counts_by_id = {curve.id: curve.counts for curve in new_project.study.curves}
    unchanged_ids = {
        curve.id: curve.id for curve in old_project.study.curves if counts_by_id.get(curve.id) == curve.counts
    }
    id_map = unchanged_ids | {
        curve.id: ids_by_title[curve.title] for curve in old_project.study.curves if curve.title in ids_by_title
    }
    return replace(new_project, figures=tuple(remap_curve_ids(figure, id_map) for figure in new_project.figures))


def has_data(project: Project, part_name: PartName) -> bool:
    """Return whether `part_name` of `project` contains any data."""
    if part_name == "study":
        return any(curve.counts.rows for curve in project.study.curves)
    return bool(project.retrieval.collection.records) or project.retrieval.table.has_numbers


def is_example_data(project: Project, part_name: PartName) -> bool:
    """Return whether `part_name` of `project` displays example data."""
    if part_name == "study":
        return any(curve.is_example for curve in project.study.curves)
    retrieval = project.retrieval
    return retrieval.collection.is_example if retrieval.source == "records" else retrieval.table.is_example


def describe_provenance(project: Project, part_name: PartName) -> str:
    """Return the data provenance note to report with the results of `part_name`."""
    count_pairs = [(curve.counts, curve.example_counts) for curve in project.study.curves if curve.example_counts]
    if (
        part_name == "study"
        and count_pairs
        and all(
            set(current_counts.rows).isdisjoint(example_counts.rows) for current_counts, example_counts in count_pairs
        )
    ):
        return ""  # Every simulated row has been overwritten.
    if is_example_data(project, part_name) or project.description == EXAMPLE_DESCRIPTION:
        return tr("Started from an example with simulated data")
    return project.description


def _remove_example_rows(curve: Curve) -> Curve | None:
    if not (curve.example_counts and curve.is_example):
        return curve
    rows = tuple(row for row in curve.counts.rows if replace(row, included=True) not in curve.example_counts.rows)
    return replace(curve, counts=Counts(rows), example_counts=None) if rows else None


def remove_example_data(project: Project, part_name: PartName) -> Project:
    """Remove the example's data and settings from `part_name`, and retain what the user entered."""
    if project.description == EXAMPLE_DESCRIPTION:
        project = replace(project, description="")
    if part_name == "study":
        user_curves = [user_curve for curve in project.study.curves if (user_curve := _remove_example_rows(curve))]
        return replace(project, study=select_curves(project.study, user_curves) if user_curves else Study())
    retrieval = project.retrieval
    has_user_table = retrieval.table.has_numbers and not retrieval.table.is_example
    has_user_records = bool(retrieval.collection.records) and not retrieval.collection.is_example
    if (retrieval.table.is_example or retrieval.collection.is_example) and not (has_user_table or has_user_records):
        empty_retrieval = create_blank_retrieval()
        retrieval = (
            empty_retrieval
            if retrieval.cost == retrieval.example_cost
            else replace(empty_retrieval, cost=retrieval.cost)
        )
    elif retrieval.collection.is_example:
        retrieval = replace(retrieval, collection=Collection())
    return replace(project, retrieval=retrieval)
