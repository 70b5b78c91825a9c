"""Example data are kept separate from user data."""

from copy import replace

import pytest

from core.io.project import project_file
from core.project.project import describe_provenance, remove_example_data
from core.project.psychometric import editing as study_editing
from core.project.retrieval import editing as search_editing
from resources import RESOURCES_DIRECTORY


def load_example(name):
    return project_file.load_project(RESOURCES_DIRECTORY / "examples" / f"{name}.kakushin")


def test_removing_example_clears_records_and_judgements_after_cost_change():
    project = load_example("screening")
    project = remove_example_data(replace(project, retrieval=replace(project.retrieval, cost=0.7)), "search")
    collection = project.retrieval.collection
    assert not (collection.records or collection.log or collection.terms or describe_provenance(project, "search"))
    assert (
        project.retrieval.cost == 0.7 and remove_example_data(load_example("screening"), "search").retrieval.cost == 1
    )


def test_overwriting_all_example_rows_removes_simulated_label():
    project = load_example("textbook")
    for row_count, is_labelled in ((6, True), (7, False)):
        study = study_editing.set_cells(project.study, 0, {(row, 1): 50.0 for row in range(row_count)})
        assert bool(describe_provenance(replace(project, study=study), "study")) == is_labelled


def test_removing_example_study_keeps_retrieval_labelled_as_example():
    project = remove_example_data(load_example("textbook"), "study")
    assert not project.study.curves[0].counts.rows and describe_provenance(project, "study") == ""
    assert "simulated" in describe_provenance(project, "search")


@pytest.mark.parametrize(("edited_count", "expected_count"), [(1, 1), (5, 7)])
def test_removing_example_preserves_edited_rows(edited_count, expected_count):
    project = load_example("textbook")
    study = study_editing.set_cells(project.study, 0, {(row, 1): 50.0 for row in range(edited_count)})
    rows = remove_example_data(replace(project, study=study), "study").study.curves[0].counts.rows
    assert len(rows) == expected_count and [row.greater for row in rows[:edited_count]] == [50] * edited_count


def test_removing_example_preserves_edited_category_table():
    project = load_example("textbook")
    retrieval = search_editing.set_cells(project.retrieval, {(0, 0): 3.0})
    assert remove_example_data(replace(project, retrieval=retrieval), "search").retrieval == retrieval
