"""Covariates: reading them from trials or from a table of participants, and carrying them through edits."""

from copy import replace

import pytest

from core.common.messages import InputError
from core.io.tables.participant_table import match_participants, read_participant_table
from core.io.tables.sources import parse_pasted_source
from core.project.psychometric import analysis_settings, covariate_editing, editing, label_editing
from core.psychometric.labels import get_factor_levels
from core.psychometric.study import Covariate, Curve, Study
from tests.simulated_covariates import AGES, format_age_csv


def read_table(text, participants=("P1", "P2", "P3")):
    participant_table = read_participant_table(parse_pasted_source(text), participants)
    return {covariate.name: dict(covariate.values) for covariate in participant_table.covariates}, " ".join(
        participant_table.notes
    )


def build_study():
    labels = [(name, size) for name in ("P1", "P2") for size in "124"]
    curves = tuple(
        Curve("", participant=name, factors=(("size", size),), id=i) for i, (name, size) in enumerate(labels)
    )
    study = Study(curves, covariates=(Covariate("age", (("P1", 20), ("P2", 30))),))
    return analysis_settings.set_parameter_shared(
        analysis_settings.set_law(study, "size", "power"), "sigma", "size", True
    )


def test_table_reports_missing_and_unknown_participants_and_bad_cells():
    covariate_values, notes = read_table("sex;name;age;score\nf;p01;21,5;n/a\nm;P2;89+;3\nf;P9;40;4")
    assert covariate_values == {"age": {"P1": 21.5}, "score": {"P2": 3}}
    for fragment in (
        "no row for “P3”",
        "no participant “P9”",
        "covariates: “sex”",
        "Line 3, “age”",
        "no value for “P1”",
    ):
        assert fragment in notes


def test_scores_that_equal_participant_numbers_are_not_taken_as_ids():
    assert read_table("id,rank\n1,3\n2,1\n4,2", ("1", "2", "3"))[0] == {"rank": {"1": 3, "2": 1}}


def test_ambiguous_labels_match_only_exactly():
    assert match_participants(["01", "001", "sub-02"], ["1", "01", "2"]) == {"01": "01", "sub-02": "2"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("id,age\nP1,20\nP2,30\nP1,21", "“age” differs for “P1” in lines 2 and 4"),
        ("id,age\nA,20\nB,30", "No column names the study's participants, who are “P1”"),
        ("P1,20\nP2,30", "The first row must name the columns"),
        ("id,sex\nP1,f\nP2,m", "no column of numbers"),
    ],
)
def test_unusable_table_names_the_cause(text, expected):
    with pytest.raises(InputError, match=expected):
        read_table(text)


def test_age_in_the_counts_is_a_covariate_and_a_frame_rate_is_not(study_importer, file_writer):
    study = study_importer(file_writer(format_age_csv()))[0]
    assert list(get_factor_levels(study)) == ["cue"]
    assert study.covariates == (Covariate("age", tuple((f"{i:02}", age) for i, age in enumerate(AGES, 1))),)
    study = study_importer(file_writer(format_age_csv().replace("age", "frameRate")))[0]
    assert not study.covariates and list(get_factor_levels(study)) == ["cue"]


def test_age_is_no_candidate_for_the_level(study_importer, file_writer):
    study = study_importer(file_writer(format_age_csv().replace("level", "gap")))[0]
    assert study.stimulus == "gap" and [covariate.name for covariate in study.covariates] == ["age"]


def test_age_as_a_factor_gets_a_note_and_converts(study_importer, file_writer):
    path = file_writer(format_age_csv())
    study, notes = study_importer(path, "--by", "cue", "--by", "age")
    assert "could be a covariate: “age”" in notes
    converted_study = label_editing.convert_factor_to_covariate(study, "age")
    expected = study_importer(path)[0]
    assert (converted_study.curves, converted_study.covariates) == (expected.curves, expected.covariates)


def test_covariate_with_missing_values_is_excluded(study_importer, file_writer):
    study, notes = study_importer(file_writer(format_age_csv().replace("off,21,", "off,,").replace("on,21,", "on,NA,")))
    assert not study.covariates[0].is_included and "“age” has no value for “01”" in notes


def test_correct_response_column_is_compared_row_by_row(study_importer, file_writer):
    sides = ["left", "right", "right", "left", "right", "left", "left"] * 20
    rows = [f"{index % 5},{'NA' if index == 0 else side},{side}" for index, side in enumerate(sides)]
    study = study_importer(file_writer("\n".join(["level,condition,response", *rows])), "--positive", "right")[0]
    assert not get_factor_levels(study)


def test_settings_follow_a_renamed_factor_and_go_with_a_removed_one():
    study = label_editing.rename_factor(build_study(), "size", "width")
    assert (study.laws, study.shared_parameters) == ((("width", "power"),), (("sigma", "width"),))
    study = label_editing.remove_factor(study, "width")
    assert (study.laws, study.shared_parameters) == ((), ())
    with pytest.raises(InputError, match="already in use"):
        label_editing.rename_factor(build_study(), "size", "age")


def test_values_follow_a_renamed_participant_and_go_with_a_removed_one():
    study = build_study()
    renamed_study = label_editing.rename_participant(study, "P1", "Q")
    assert renamed_study.covariates[0].values == (("Q", 20), ("P2", 30))
    for curve_id in range(3):
        study = label_editing.set_labels(study, {(curve_id, label_editing.PARTICIPANT_COLUMN): "Q"})
    assert study == renamed_study
    assert editing.select_curves(study, study.curves[3:]).covariates[0].values == (("P2", 30),)


def test_second_import_updates_values_and_keeps_the_users_choice():
    study = covariate_editing.merge_covariates(build_study(), [Covariate("age", (("P2", 31),))])
    assert study.covariates == (Covariate("age", (("P1", 20), ("P2", 31))),)


def test_change_of_axis_clears_only_the_settings_in_its_units():
    study = replace(build_study(), equivalence_bounds=(("mu", 0.2), ("sigma", 1.1)), effect_prior_scales=(("mu", 1),))
    study = editing.update_model(study, log=True)
    assert (study.equivalence_bounds, study.effect_prior_scales) == ((("sigma", 1.1),), ())
