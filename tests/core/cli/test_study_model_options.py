"""The options of `fit` for one observer's conditions, covariates, sharing, equivalence and laws."""

import numpy as np
import pytest
from python_calamine import CalamineWorkbook

from core.analysis.psychometric.fitter import fit_study
from core.analysis.psychometric.group import fit_group
from core.io.project.project_file import load_project
from core.plotting.description import Line, Points
from core.psychometric.group.summary import GroupSummary
from core.reporting.figures.covariates import build_covariate_figure
from core.reporting.figures.laws import build_law_figure
from tests.simulated_covariates import AGES, format_age_csv, format_size_csv

OPTIONS = ("--task", "comparison", "--no-checks")


@pytest.fixture
def size_arguments(file_writer):
    return "fit", file_writer(format_size_csv()), *OPTIONS, "--log"


def test_power_law_is_recovered_and_its_misfit_is_reported(batch, size_arguments, tmp_path):
    project, workbook, report = (tmp_path / name for name in ("a.kakushin", "a.xlsx", "a.html"))
    group = batch(*size_arguments, "--law", "Size", "power", "--save", project)["group"]
    exact_law, curved_law = (law for law in group["laws"] if law["measure"] == "pse")
    assert (exact_law["factor"], exact_law["at"], exact_law["kind"]) == ("size", {"task": "A"}, "power")
    assert exact_law["parameters"]["exponent"]["median"] == pytest.approx(-1, abs=0.01)
    assert exact_law["parameters"]["coefficient"]["median"] == pytest.approx(8, rel=0.02)
    assert (exact_law["misses"], curved_law["misses"]) == (False, True)
    assert any("misses" in note and "task B" in note and "task A" not in note for note in group["notes"])
    text = batch.run_text("fit", project, "--no-checks", "--export", workbook, "--report", report)
    assert "The law misses the estimates by up to 2" in text  # √1.5 = 1.22
    rows = CalamineWorkbook.from_path(workbook).get_sheet_by_name("Laws", load_merged_cells=False).to_python()
    assert rows[2][5:7] == ["exponent b", pytest.approx(-1, abs=0.01)]
    assert all(fragment in report.read_text("utf-8") for fragment in ("Fitted law", "a·xᵇ", "Mahalanobis"))


def test_one_observer_has_a_group_only_on_request(batch, size_arguments):
    assert "group" not in batch(*size_arguments)
    group = batch(*size_arguments, "--contrasts", "--equivalence", "sigma", "1.5")["group"]
    evidence = {(*entry["term"], entry["parameter"]): entry["log_bayes_factor"] for entry in group["evidence"]}
    assert group["participants"] == 1 and evidence["size", "mu"] > np.log(100) and evidence["size", "sigma"] < 0
    assert group["contrasts"][0]["jnd_ratio"]["p_equivalent"] > 0.99
    assert group["contrasts"][0]["pse_ratio"]["p_equivalent"] is None


def test_shared_parameter_has_no_law_and_no_evidence(batch, size_arguments):
    group = batch(*size_arguments, "--share", "sigma", "size", "--law", "size", "log")["group"]
    assert {law["measure"] for law in group["laws"]} == {"pse"}
    assert [entry["term"] for entry in group["evidence"] if entry["parameter"] == "sigma"] == [["task"]]


def test_comparison_on_a_log_axis_has_the_ratio_of_thresholds(batch, size_arguments):
    ratio = batch(*size_arguments, "--compare", "A 1", "A 4")["comparison"]["threshold_ratio"]
    assert ratio["median"] == pytest.approx(0.25, rel=0.01) and ratio["lower"] < 0.25 < ratio["upper"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (
            ("--law", "task", "power"),
            "--law: “task” is not among the numeric factors with three or more levels: “size”",
        ),
        (("--law", "size", "cubic"), "--law: “cubic” is not among the laws"),
        (("--share", "slope", "size"), "--share: “slope” is not among the parameters: “mu”, “sigma”."),
        (("--equivalence", "mu", "0"), "above 0"),
        (("--covariate", "size"), "needs a column of participants"),
    ],
)
def test_invalid_option_names_the_cause(batch, size_arguments, options, expected):
    assert expected in batch.run_failing(*size_arguments, *options)


def test_age_is_a_covariate_from_the_trials_or_from_a_table(batch, file_writer):
    group = batch("fit", file_writer(format_age_csv()), *OPTIONS)["group"]
    assert [factor["name"] for factor in group["factors"]] == ["cue"]
    level, effect = group["covariates"]
    assert (level["factor"], effect["factor"], effect["first"], effect["second"]) == (None, "cue", "off", "on")
    assert level["pse_difference"]["median"] == pytest.approx(0.02, abs=0.005)
    assert effect["mu_difference"]["median"] == pytest.approx(0.03, abs=0.008)
    rows = [f"sub-{number:02}\t{age}\t{number % 3}" for number, age in enumerate(AGES, 1)]
    arguments = "fit", file_writer(format_age_csv(has_age=False)), *OPTIONS, "--covariate", "age", "--covariates"
    table = file_writer("\n".join(["participant_id\tage\tscore", *rows[::-1]]), "participants.tsv")
    assert batch(*arguments, table)["group"]["covariates"] == group["covariates"]
    table = file_writer("\n".join(["participant_id\tage\tscore", *rows[1:]]), "participants.tsv")
    assert "participants.tsv: The table has no row for “01”." in batch.run_failing(*arguments, table)


def test_covariates_may_come_from_the_trials_and_a_table_together(batch, file_writer):
    table = file_writer("\n".join(["id,score,rank", *(f"{i},{i % 4},{i}" for i in range(1, 11))]), "people.csv")
    options = "--covariate", "Age", "--covariate", "score", "--covariates", table
    group = batch("fit", file_writer(format_age_csv()), *OPTIONS, *options)["group"]
    assert {entry["covariate"] for entry in group["covariates"]} == {"age", "score"}


def test_scatter_plot_has_each_participants_effect_and_the_models_line(study_importer, file_writer):
    study = study_importer(file_writer(format_age_csv()))[0]
    figure = build_covariate_figure(GroupSummary(study, fit_group(study)), fit_study(study))
    assert [panel.title for panel in figure.panels] == ["Mean of the conditions", "cue: on vs off"] * 2
    points, line = ([mark for mark in figure.panels[1].marks if type(mark) is kind][-1] for kind in (Points, Line))
    assert points.x.tolist() == AGES and points.y == pytest.approx(0.03 * (points.x - 45), abs=0.4)
    assert line.y == pytest.approx(np.polyval(np.polyfit(points.x, points.y, 1), line.x), abs=0.05)


def test_law_figure_has_points_at_their_levels_and_exponents_in_the_legend(batch, size_arguments, tmp_path):
    project = tmp_path / "a.kakushin"
    batch(*size_arguments, "--law", "size", "power", "--save", project)
    study = load_project(project).study
    panel = build_law_figure(GroupSummary(study, fit_group(study))).panels[0]
    exact_law, curved_law = (mark for mark in panel.marks if isinstance(mark, Points))
    assert [*10**exact_law.x, *10**curved_law.x] == pytest.approx([1, 2, 4, 8] * 2)
    assert "task A: b = −" in exact_law.name and "misfit" not in exact_law.name and "misfit p" in curved_law.name
    assert panel.title == "y = a·sizeᵇ"
