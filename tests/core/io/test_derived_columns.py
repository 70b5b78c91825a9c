"""Derived columns: the previous trial, bins, the part of the session, and the adjustment for drift."""

from copy import replace
from itertools import product

import numpy as np
import pytest

from core.analysis.psychometric.context import StudyContext
from core.common.messages import InputError
from core.common.preparation import DerivedColumn, ImportSettings, PreprocessingSteps, RowFilter
from core.common.progress import ignore_progress
from core.io.counts import derived_columns, study_import
from core.io.counts.count_import import import_counts
from core.io.counts.drift_matching import match_trials
from core.io.export.preparation import PreparationExportProvider
from core.io.project.project_file import load_project
from core.io.tables.sources import combine_sources, read_sources
from core.psychometric.labels import get_factor_levels
from core.psychometric.study import Study
from tests.simulated_history import format_history_csv

ROLES = ("subject", "participant"), ("level", "level"), ("response", "response")
TRIALS_CSV = """subject,block,screen,level,response,rt,key
a,1,trial,1,1,0.1,j
b,1,trial,2,0,0.2,f
a,1,fixation,,,,
a,1,trial,2,0,9,f
a,1,trial,3,timeout,,
a,1,trial,1,1,0.3,j
a,2,trial,2,1,0.4,j
a,2,trial,3,0,0.5,f
b,1,trial,3,1,0.6,j
"""
RT_FILTER = RowFilter("rt", "range", high=1)


def read_table(*paths):
    return combine_sources(read_sources(paths), ImportSettings().read_options)


def build_settings(*columns, filters=(), factors=()):
    roles = (*ROLES, *((name, "condition") for name in factors))
    return ImportSettings(roles, PreprocessingSteps(filters, derived_columns=columns))


def derive_values(table, *columns, filters=()):
    derived_table = derived_columns.derive_columns(table, build_settings(*columns, filters=filters))
    return list(derived_table.table.columns[columns[-1].name]), derived_table.columns[-1]


@pytest.fixture
def table(file_writer):
    return read_table(file_writer(TRIALS_CSV))


def test_previous_trial_is_in_the_same_participant_and_block_and_precedes_exclusion(table):
    column_values, definition = derive_values(
        table, derived_columns.define_previous_column("level"), filters=(RT_FILTER,)
    )
    assert (column_values, definition.is_answer) == (["", "", "", "1", "2", "3", "", "2", "2"], False)


@pytest.mark.parametrize(("name", "greater", "less"), [("response", "1", "0"), ("key", "j", "f")])
def test_a_timeout_is_no_previous_answer(table, name, greater, less):
    column_values, definition = derive_values(table, derived_columns.define_previous_column(name))
    assert (column_values, definition.is_answer) == (["", "", "", greater, less, "", "", greater, less], True)


def test_the_key_pressed_is_an_answer_if_responses_are_scores_of_two_stimuli(file_writer):
    rows = "".join(f"a,{level},{int(key == level)},{key},{cue}\n" for level, key, cue in product((0, 1), repeat=3))
    table = read_table(file_writer("subject,level,response,key,cue\n" + rows))
    flags = [derive_values(table, derived_columns.define_previous_column(name))[1].is_answer for name in table.columns]
    assert flags == [False, False, True, True, False]


def test_a_file_starts_without_a_previous_trial(tmp_path):
    for name in ("run1.csv", "run2.csv"):
        (tmp_path / name).write_text("subject,level,response\na,1,0\na,2,1\n")
    assert derive_values(read_table(tmp_path), derived_columns.define_previous_column("level"))[0] == ["", "1"] * 2


def test_bins_and_parts_divide_the_included_trials_equally(table):
    column_values, definition = derive_values(
        table, derived_columns.define_binned_column("rt", 3), filters=(RT_FILTER,)
    )
    low_label, middle_label, high_label = "≤ 0.2", "(0.2, 0.4]", "> 0.4"
    assert (column_values, definition.cut_points) == (
        [low_label, low_label, "", high_label, "", middle_label, middle_label, high_label, high_label],
        (0.2, 0.4),
    )
    part_labels = derive_values(table, derived_columns.define_part_column(), filters=(RT_FILTER,))[0]
    assert [part_labels[row] for row in (0, 5, 6, 7, 1, 8)] == ["1", "1", "2", "2", "1", "2"]


def test_further_files_get_the_same_bins_in_their_order(table, tmp_path):
    settings = build_settings(derived_columns.define_binned_column("rt", 3), filters=(RT_FILTER,), factors=["rt bin"])
    study = study_import.apply_import(Study(), import_counts(table, settings), [], append=False)
    (tmp_path / "c.csv").write_text("subject,level,response,rt\nc,1,0,0.45\nc,2,1,0.9\n")
    import_result = study_import.import_with_preparation(study.import_history[-1], read_sources([tmp_path / "c.csv"]))
    assert [curve.factors for curve in import_result.curves] == [(("rt bin", "> 0.4"),)]
    assert get_factor_levels(study) == {"rt bin": ("≤ 0.2", "(0.2, 0.4]", "> 0.4")}


def test_a_filter_on_the_previous_answer_is_not_adjusted(table):
    rule = RowFilter("previous response", "is", ("1",))
    import_result = import_counts(
        table, build_settings(derived_columns.define_previous_column("response"), filters=(rule,))
    )
    assert (import_result.used_row_ids & 0xFFFF).tolist() == [5, 9]


def test_invalid_definitions_name_their_cause(table):
    previous_level = derived_columns.define_previous_column("level")
    with pytest.raises(InputError, match="one trial in each row"):
        import_counts(table, replace(build_settings(previous_level), roles=(("level", "level"), ("rt", "proportion"))))
    with pytest.raises(InputError, match="two different numbers: “key”"):
        derive_values(table, derived_columns.define_binned_column("key"))
    with pytest.raises(InputError, match="already a column “rt”"):
        derive_values(table, replace(previous_level, name="rt"))
    with pytest.raises(InputError, match="increasing order"):
        DerivedColumn("bins", "x", "rt", cut_points=(2, 1))


@pytest.mark.parametrize("probabilities", [(0.8, 0.2), (0.6, 0.3, 0.1)])
def test_matching_makes_answers_equally_frequent_whatever_the_bias(probabilities):
    answers = 1 + np.random.default_rng(0).choice(len(probabilities), 200_000, p=probabilities)
    counts = np.bincount(answers[match_trials(answers, np.zeros_like(answers))])[1:]
    assert counts == pytest.approx(counts.mean(), rel=0.03)
    if len(probabilities) == 2:
        expected = sum(
            0.8 ** sum(window_responses)
            * 0.2 ** (4 - sum(window_responses))
            * min(sum(window_responses), 4 - sum(window_responses))
            / 4
            for window_responses in product((0, 1), repeat=4)
        )
        assert counts[0] / len(answers) == pytest.approx(expected, rel=0.03)


def test_batch_separates_a_pull_from_drift(batch, file_writer, tmp_path):
    def fit_difference(history_bias, *options):
        path = file_writer(format_history_csv(1, history_bias, 0.5, participant_count=4, trial_count=6_000))
        output = batch("fit", path, "--task", "comparison", "--no-checks", "--previous", "RESPONSE", *options)
        (contrast,) = output["group"]["contrasts"]
        assert (contrast["factor"], contrast["first"], contrast["second"]) == ("previous response", "0", "1")
        return contrast["pse_difference"]["median"], " ".join(output["notes"])

    difference, notes = fit_difference(0, "--no-drift-adjustment")
    assert difference < -0.2 and "not adjusted" in notes
    assert fit_difference(0, "--by", "Previous Response")[0] == pytest.approx(0, abs=0.07)
    difference, notes = fit_difference(0.4, "--save", tmp_path / "a.kakushin")
    assert difference == pytest.approx(-0.4, abs=0.07) and "first trial (4," in notes
    study = load_project(tmp_path / "a.kakushin").study
    assert "adjusted for slow drift" in PreparationExportProvider(StudyContext(study)).describe_methods(ignore_progress)
    path = file_writer(format_history_csv(2, participant_count=2))
    output = batch("fit", path, "--steps-from", tmp_path / "a.kakushin", "--task", "comparison", "--no-checks")
    assert output["group"]["factors"][0]["name"] == "previous response"


@pytest.mark.parametrize(
    ("counters", "expected_lines"),
    [([*range(1, 7)] * 2, [0, 6]), ([1, 1, 2, 3, 2, 4, 3, 4, 5, 6, 5, 6], [0])],
    ids=["restarted", "interleaved"],
)
def test_a_restart_of_the_trial_counter_begins_a_block(file_writer, counters, expected_lines):
    rows = (f"a,{counter},{index % 3},{index % 2}\n" for index, counter in enumerate(counters))
    table = read_table(file_writer("subject,trial,level,response\n" + "".join(rows)))
    derived_table = derived_columns.derive_columns(
        table, build_settings(derived_columns.define_previous_column("level"))
    )
    assert np.flatnonzero(~derived_table.table.columns["previous level"].filled_mask).tolist() == expected_lines


def test_excluding_the_first_trial_preserves_the_order_of_levels(file_writer):
    rows = (f"a,{('dim', 'bright')[index % 2]},{index % 3},{index // 2 % 2}\n" for index in range(12))
    table = read_table(file_writer("subject,light,level,response\n" + "".join(rows)))
    settings = build_settings(derived_columns.define_previous_column("level"), factors=("light", "previous level"))
    study = study_import.apply_import(Study(), import_counts(table, settings), [], append=False)
    assert get_factor_levels(study)["light"] == ("dim", "bright")
