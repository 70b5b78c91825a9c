"""Answers that may be those of a forced choice are not fitted until the task is known."""

import numpy as np
import pytest
from scipy.stats import binom, gumbel_l, norm

from core.analysis.psychometric.fitter import fit_study
from core.psychometric.forced_choice import compute_forced_choice_evidence
from core.psychometric.grid.observations import Observations
from core.psychometric.study import Study
from tests.paths import REGRESSION_DIRECTORY
from tests.simulated_files import load_curves

HITS_CSV = (REGRESSION_DIRECTORY / "2afc_hits.csv").read_text()
FULL_RANGE_CSV = "x,r,n\n-3,0,20\n-2,1,20\n-1,4,20\n0,9,20\n1,16,20\n2,19,20\n3,20,20\n"


@pytest.mark.parametrize("checks", [[], ["--no-checks"]])
@pytest.mark.parametrize("name", ["2afc_hits", "2afc_correct", "8afc_correct", "staircase_2afc"])
def test_forced_choices_are_refused_without_a_task(batch, tmp_path, name, checks):
    message = batch.run_failing("fit", REGRESSION_DIRECTORY / f"{name}.csv", *checks, "--save", tmp_path / "a.kakushin")
    assert all(text in message for text in (f"{name}.csv", "--task 2afc", "--task comparison-lapse"))
    assert not (tmp_path / "a.kakushin").exists()


@pytest.mark.parametrize(
    ("name", "task"), [("2afc_hits", "2afc"), ("8afc_correct", "8afc"), ("staircase_2afc", "2afc")]
)
def test_the_named_task_recovers_the_true_midpoint(batch, name, task):
    mu = batch("fit", REGRESSION_DIRECTORY / f"{name}.csv", "--task", task, "--no-checks")["conditions"][0]["mu"]
    assert mu["lower"] < 4 < mu["upper"]


@pytest.mark.parametrize("options", ["--task comparison", "--guess 0.5", "--grid 20 20"])
def test_options_that_settle_the_guess_rate_answer_the_question(batch, file_writer, options):
    assert batch("fit", file_writer(HITS_CSV), *options.split(), "--no-checks")["conditions"][0]["trials"] == 280


@pytest.mark.parametrize(
    "text", [FULL_RANGE_CSV, HITS_CSV.replace("hits", "longer"), HITS_CSV.replace("hits", "大きい")]
)
def test_comparisons_are_fitted_unasked(batch, file_writer, text):
    assert batch("fit", file_writer(text), "--no-checks")["conditions"][0]["task"] == "comparison-lapse"


def test_a_falling_forced_choice_and_a_huge_one_are_refused(batch, file_writer):
    for levels, scale in (([6, 5, 4, 3, 2], 1), ([1, 2, 4, 8, 16], 10_000)):
        rows = [
            f"{x},{correct_count * scale},{40 * scale}"
            for x, correct_count in zip(levels, [20, 24, 30, 37, 39], strict=True)
        ]
        assert "--task" in batch.run_failing("fit", file_writer("\n".join(["x,r,n", *rows])))


def test_the_bayes_factor_matches_monte_carlo_integration():
    levels, successes = np.linspace(0, 1, 7), np.array([9, 11, 12, 15, 17, 20, 19])
    rng, size = np.random.default_rng(0), (100_000, 1)
    z = (levels - rng.uniform(-0.25, 1.25, size)) / np.exp(rng.uniform(np.log(0.03), 0, size))
    z *= rng.choice([-1, 1], size)
    gumbel_sigmoid = gumbel_l.cdf(np.minimum(1.1657 * z + np.log(np.log(2)), 30))
    sigmoid, lapse = np.where(rng.random(size) < 0.5, norm.cdf(z), gumbel_sigmoid), rng.choice([0.005, 0.03, 0.1], size)
    forced_choice_likelihood, comparison_likelihood = (
        binom.pmf(successes, 20, guess_rate + (1 - guess_rate - lapse) * sigmoid).prod(axis=1).mean()
        for guess_rate in (0.5, lapse)
    )
    evidence = compute_forced_choice_evidence([Observations(levels, np.array([successes, 20 - successes]))], 2)
    assert evidence.log_bayes_factor == pytest.approx(np.log(forced_choice_likelihood / comparison_likelihood), abs=0.3)


@pytest.mark.parametrize("name", ["2afc_hits", "2afc_correct"])
def test_typed_counts_of_a_forced_choice_get_the_offer_of_that_task(name):
    study = Study(tuple(load_curves(REGRESSION_DIRECTORY / f"{name}.csv")))
    suggested_model = fit_study(study, with_diagnostics=True)[0].recommendation.alternative.model
    assert (suggested_model.task, suggested_model.alternatives) == ("forced-choice", 2)
