"""Sessions whose curves differ are kept apart as repeats."""

import numpy as np
import pytest
from scipy.special import ndtr
from scipy.stats import chi2_contingency

from core.io.counts import study_import
from core.io.tables.sources import read_sources
from core.psychometric.grid.observations import Observations
from core.psychometric.group.design import build_design
from core.psychometric.session_heterogeneity import ScoreTest, compute_score_test, select_heterogeneous
from tests.paths import REGRESSION_DIRECTORY
from tests.simulated_observers import simulate_sessions

DRIFT_CSV_PATH = REGRESSION_DIRECTORY / "drift.csv"


def format_trials(shifts, header="session,level,response", prefix="", trial_count=30):
    """Return trials with σ = 1 and exactly the expected counts, for a session at each of `shifts`."""
    rows = [
        f"{prefix}{session},{level},{int(trial < round(trial_count * ndtr(level - shift)))}"
        for session, shift in enumerate(shifts, 1)
        for level in range(-3, 4)
        for trial in range(trial_count)
    ]
    return "\n".join([header, *rows]) + "\n"


def get_titles(study):
    return [curve.title for curve in study.curves]


def test_drifting_sessions_each_have_the_true_sigma(batch):
    output = batch("fit", DRIFT_CSV_PATH, "--no-checks")
    sigmas = [condition["sigma"] for condition in output["conditions"]]
    assert len(sigmas) == 4 and all(sigma["lower"] < 1 < sigma["upper"] for sigma in sigmas)
    assert "kept apart as repeats" in output["notes"][0]


def test_pool_sessions_adds_them_and_is_stored_with_the_steps(batch, study_importer, tmp_path):
    output = batch("fit", DRIFT_CSV_PATH, "--pool-sessions", "--no-checks", "--save", tmp_path / "a.kakushin")
    assert [condition["trials"] for condition in output["conditions"]] == [len(DRIFT_CSV_PATH.read_text().split()) - 1]
    assert len(study_importer(DRIFT_CSV_PATH, "--steps-from", tmp_path / "a.kakushin")[0].curves) == 1


def test_repeats_survive_saving_and_exporting(batch, study_importer, tmp_path):
    project, workbook, report = (tmp_path / name for name in ("a.kakushin", "a.xlsx", "a.html"))
    batch("fit", DRIFT_CSV_PATH, "--no-checks", "--save", project, "--export", workbook, "--report", report)
    expected = [f"session {number}" for number in range(1, 5)]
    assert [condition["name"] for condition in batch("fit", project, "--no-checks")["conditions"]] == expected
    assert get_titles(study_importer(workbook)[0]) == expected
    assert "fitted separately, as repeats" in report.read_text("utf-8")


@pytest.mark.parametrize("column", ["session", "Run", "day", "block_no", "セッション"])
def test_only_sessions_that_differ_are_split(study_importer, file_writer, column):
    header = f"{column},level,response"
    assert get_titles(study_importer(file_writer(format_trials([-1, 1], header)))[0]) == [f"{column} 1", f"{column} 2"]
    assert get_titles(study_importer(file_writer(format_trials([1, 1], header)))[0]) == ["data"]


def test_one_participants_drift_does_not_split_the_others(study_importer, file_writer):
    text = format_trials([-1, 1], "subject,session,level,response", "ai,") + format_trials([0, 0], "", "ken,")
    study, _ = study_importer(file_writer(text))
    assert get_titles(study) == ["ai, session 1", "ai, session 2", "ken"]
    design = build_design(study.curves, {})
    assert design.participant_indices.tolist() == [0, 0, 1] and design.terms[-1].is_per_curve


def test_files_of_one_participant_are_sessions(study_importer, file_writer):
    shifts = {"ai_run1": -1, "ai_run2": 1, "ken_run1": 0, "ken_run2": 0}
    paths = [file_writer(format_trials([shift]) + "\n" * len(name), f"{name}.csv") for name, shift in shifts.items()]
    paths[-1].write_text(format_trials([0], trial_count=20))
    assert get_titles(study_importer(*paths)[0]) == ["ai, ai_run1", "ai, ai_run2", "ken"]


@pytest.mark.parametrize(
    ("options", "shift", "expected"),
    [([], 2, ["ai", "ken", "ai, ai_day2"]), ([], 0.05, ["ai", "ken"]), (["--pool-sessions"], 2, ["ai", "ken"])],
)
def test_a_later_file_is_compared_with_the_earlier_curve(study_importer, file_writer, options, shift, expected):
    study, _ = study_importer(
        file_writer(format_trials([0]), "ai_day1.csv"), file_writer(format_trials([1]), "ken_day1.csv"), *options
    )
    sources = read_sources([file_writer(format_trials([shift]) + "\n", "ai_day2.csv")])
    import_result = study_import.import_with_preparation(study.import_history[-1], sources)
    study = study_import.apply_import(study, import_result, sources, append=True)
    assert get_titles(study) == expected
    assert sum(row.greater + row.less for curve in study.curves for row in curve.counts.rows) == 3 * 210


def test_blocks_of_one_level_are_not_curves(row_importer, file_writer):
    rows = [f"{level},{level},{int(trial < 5 * level)}" for level in range(7) for trial in range(30)]
    assert list(row_importer(file_writer("\n".join(["block,level,response", *rows])))) == ["data"]


def test_with_two_levels_the_statistic_is_pearsons():
    successes = np.array([[300, 350, 280], [700, 640, 720]])
    observations = Observations(np.repeat([0.0, 1.0], 3), np.array([successes.ravel(), 1000 - successes.ravel()]))
    expected = sum(chi2_contingency([row, 1000 - row]).statistic for row in successes)
    score_test = compute_score_test(observations, np.tile(np.arange(3), 2))
    assert (score_test.statistic, score_test.degrees_of_freedom) == (pytest.approx(expected, rel=1e-3), 4)


def test_staircases_that_share_no_level_differ():
    observations, sessions = simulate_sessions(np.random.default_rng(0), "staircase", [-3, 3], 60)
    assert compute_score_test(observations, sessions).p_value < 0.001


def test_a_small_drift_in_every_curve_is_detected_jointly():
    assert not select_heterogeneous([ScoreTest(5, 2)]).any()
    assert select_heterogeneous([*[ScoreTest(5, 2)] * 20, ScoreTest()]).tolist() == [True] * 20 + [False]


def test_drift_in_one_condition_is_not_an_effect_on_the_jnd(batch, file_writer):
    text = "subject,condition,session,level,response"
    for index in range(5):
        for condition, drift in (("steady", 0), ("drifting", 1)):
            text += format_trials([0.1 * index - drift, 0.1 * index + drift], "", f"s{index},{condition},")
    ratios = [
        batch("fit", file_writer(text), "--no-checks", *options)["group"]["contrasts"][0]["jnd_ratio"]
        for options in ([], ["--pool-sessions"])
    ]
    assert [ratio["lower"] < 1 < ratio["upper"] for ratio in ratios] == [True, False]
