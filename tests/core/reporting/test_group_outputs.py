"""Study labels, and group results in the batch output and in exports."""

import csv
from copy import replace

import pytest
from python_calamine import CalamineWorkbook

from core.common.messages import InputError
from core.io.project import project_file
from core.project.project import create_empty_project
from core.project.psychometric import editing, label_editing
from core.project.psychometric.label_editing import PARTICIPANT_COLUMN
from core.psychometric.labels import get_factor_levels, list_participants, sort_curves_by_design
from core.psychometric.study import Counts, Curve, Study
from tests.paths import REGRESSION_DIRECTORY
from tests.simulated_studies import simulate_study

POOLED_CSV_PATH = REGRESSION_DIRECTORY / "pooled.csv"


def build_labelled_study(*labels):
    curves = [Curve("", Counts(), "", tuple(zip(("Factor 1", "Factor 2"), levels, strict=True))) for levels in labels]
    return editing.replace_curves(Study(), curves, "")


@pytest.fixture
def study_saver(tmp_path):
    def save_study(study):
        project_file.save_project(tmp_path / "study.kakushin", replace(create_empty_project(), study=study))
        return tmp_path / "study.kakushin"

    return save_study


def test_effect_in_one_of_six_participants_has_interval_including_zero(batch):
    output = batch("fit", POOLED_CSV_PATH, "--by", "cond", "--no-checks")
    group = output["group"]
    (contrast,) = group["contrasts"]
    assert (group["participants"], contrast["factor"], contrast["first"], contrast["second"]) == (6, "cond", "A", "B")
    shift = contrast["mu_difference"]
    expected = [0.495, -0.537, 1.577]  # from NUTS with the same random effects and the textbook's task
    assert [shift["mean"], shift["lower"], shift["upper"]] == pytest.approx(expected, abs=0.15 * shift["sd"])
    assert 0.75 < shift["p_larger"] < 0.9 and contrast["jnd_ratio"]["lower"] < 1 < contrast["jnd_ratio"]["upper"]
    assert {"factors", "mu", "sigma", "jnd", "threshold"} <= group["cells"][0].keys()
    assert (output["conditions"][0]["participant"], output["conditions"][0]["factors"]) == ("1", {"cond": "A"})
    assert "comparison" not in output and "Participant 1 is far" in group["notes"][0]
    assert "group" not in batch("fit", POOLED_CSV_PATH, "--by", "cond", "--pool", "--no-checks")


def test_exports_are_tidy_and_keep_labels_as_text(batch, study_saver, tmp_path):
    study = label_editing.rename_factor(simulate_study(1, 8, (2,), group_count=2), "A", "=<b>{x}")
    study = label_editing.exclude_participant(
        label_editing.set_level_order(study, "Group", ["G1", "G0"]), "P2", "<i>fell asleep"
    )
    options = "--no-checks", "--export", tmp_path / "a.xlsx", "--report", tmp_path / "a.html"
    group = batch("fit", study_saver(study), *options)["group"]
    assert (group["participants"], group["left_out"]) == (7, {"P2": "<i>fell asleep"})
    assert [(contrast["first"], contrast["second"]) for contrast in group["contrasts"]] == [("G1", "G0"), ("0", "1")]
    assert [factor["within"] for factor in group["factors"]] == [False, True] and len(group["interactions"]) == 1
    workbook = CalamineWorkbook.from_path(tmp_path / "a.xlsx")
    sheets = {
        name: workbook.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in workbook.sheet_names
    }
    assert "Comparison" not in sheets
    for name in ("Results", "Data", "Group cells", "Each participant"):
        assert {"Group", "=<b>{x}"} <= set(sheets[name][0])
    for name in ("Results", "Data"):
        assert all(("P2" in row) == ("fell asleep" in str(row)) for row in sheets[name][1:])
    assert sheets["Group cells"][2][1] == 0
    cell = dict(zip(*sheets["Group cells"][:2], strict=True))
    assert (cell["Group"], cell["Participants"], cell["Measure"]) == ("G1", 3, "PSE")
    assert cell["Estimate"] == pytest.approx(group["cells"][0]["mu"]["mean"])
    report = (tmp_path / "a.html").read_text("utf-8")
    assert "P2 was excluded (reason: “&lt;i&gt;fell asleep”)" in report and "<b>{x}" not in report
    batch("fit", study_saver(study), "--no-checks", "--export", tmp_path / "a.csv")
    assert next(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))["Participant"] == "P1"


def test_individual_results_are_output_when_group_is_too_small(batch, study_saver, tmp_path):
    study = label_editing.exclude_participant(simulate_study(1, 2, (2,)), "P1")
    output = batch("fit", study_saver(study), "--no-checks", "--report", tmp_path / "a.html")
    assert "group" not in output and len(output["conditions"]) == 4 and "at least two" in output["notes"][0]


def test_default_level_order_is_numeric_or_first_seen_until_overridden():
    study = build_labelled_study(("b", "10"), ("a", "2"), ("b", "2"))
    assert get_factor_levels(study) == {"Factor 1": ("b", "a"), "Factor 2": ("2", "10")}
    study = label_editing.set_level_order(study, "Factor 1", ["a", "b"])
    study = label_editing.rename_level(label_editing.rename_factor(study, "Factor 1", "cue"), "cue", "a", "z")
    assert get_factor_levels(study)["cue"] == ("z", "b") and [curve.id for curve in sort_curves_by_design(study)] == [
        1,
        2,
        0,
    ]
    with pytest.raises(InputError, match="already in use"):
        label_editing.rename_factor(study, "cue", "Factor 2")


def test_converting_factor_to_participants_clears_default_comparison():
    study = build_labelled_study(("MI", "0"), ("MI", "32"), ("NI", "0"))
    assert study.compared_ids == (0, 1)
    study = label_editing.convert_factor_to_participants(study, "Factor 1")
    assert (list_participants(study), list(get_factor_levels(study)), study.compared_ids) == (
        ["MI", "NI"],
        ["Factor 2"],
        None,
    )
    assert get_factor_levels(label_editing.convert_factor_to_participants(study, "Factor 2")) == {
        "Former participant": ("MI", "NI")
    }


def test_adding_second_participant_clears_default_comparison():
    first_curve, _, second_curve, _ = curves = simulate_study(1, 2, (2,)).curves
    study = editing.replace_curves(Study(), curves[:2], "")
    assert study.compared_ids and first_curve.participant != second_curve.participant
    assert editing.add_curves(study, [second_curve]).compared_ids is None


def test_exclusion_reason_is_renamed_and_removed_with_participant():
    study = label_editing.exclude_participant(simulate_study(1, 3), "P1", "ill")
    study = label_editing.rename_participant(study, "P1", "Q")
    assert study.excluded_participants == (("Q", "ill"),)
    unlabelled_study = label_editing.set_labels(study, {(0, PARTICIPANT_COLUMN): " "})
    assert unlabelled_study.excluded_participants == () and unlabelled_study.curves[0].title == "Q"
