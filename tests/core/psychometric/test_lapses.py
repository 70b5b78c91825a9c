"""The default task allows for lapses, and a study learns the priors of λ and η."""

import json
from copy import replace
from itertools import product

import numpy as np
import pytest
from scipy import stats

from core.analysis.psychometric.group import fit_group
from core.io.project import project_file
from core.project.project import create_empty_project
from core.project.psychometric import editing
from core.psychometric.grid.observations import build_observations
from core.psychometric.group import rate_learning
from core.psychometric.group.summary import GroupSummary
from core.psychometric.group.tabulation import tabulate_likelihood
from core.psychometric.model.settings import Model
from core.psychometric.study import Study
from tests.paths import SAMPLE_DIRECTORY
from tests.simulated import make_study, simulate_observations, write_csv
from tests.simulated_lapses import GROUP_LAPSES_PATH, simulate_lapse_study

TWO_PERCENT_PATH = GROUP_LAPSES_PATH.with_name("lapse_2_percent.csv")


def test_sigma_interval_covers_the_truth_at_2_percent_lapses(batch):
    (default,) = batch("fit", TWO_PERCENT_PATH)["conditions"]
    (textbook,) = batch("fit", TWO_PERCENT_PATH, "--task", "comparison")["conditions"]
    assert default["sigma"]["lower"] < 1 < default["sigma"]["upper"]
    assert textbook["sigma"]["lower"] > 1


@pytest.mark.parametrize("task", ["three-answers", "four-answers", "simultaneity"])
def test_tasks_with_a_criterion_allow_for_lapses(batch, tmp_path, task):
    truth = {"mu": 0, "sigma": 1, "criterion": 1, "lapse": 0.02}
    observations = simulate_observations(np.random.default_rng(0), Model(task), np.linspace(-6, 6, 13), 60, truth)
    project_file.save_project(
        tmp_path / "a.kakushin", replace(create_empty_project(), study=make_study(observations, task=task))
    )
    (curve,) = batch("fit", tmp_path / "a.kakushin", "--no-checks")["conditions"]
    assert curve["sigma"]["lower"] < 1 < curve["sigma"]["upper"]


@pytest.mark.parametrize(
    ("options", "expected_task"),
    [
        ([], "comparison-lapse"),
        (["--grid", "20", "20"], "comparison"),
        (["--grid", "20", "20", "--task", "comparison-lapse"], "comparison-lapse"),
    ],
)
def test_textbook_grid_sets_the_task_unless_one_is_given(batch, tmp_path, options, expected_task):
    path = write_csv(tmp_path / "a.csv", [("level", "greater", "less"), (-1, 2, 18), (0, 9, 11), (1, 17, 3)])
    assert batch("fit", path, "--no-checks", *options)["conditions"][0]["task"] == expected_task


def test_leaving_the_textbook_grid_restores_only_a_default_task():
    for study, expected_task in (
        (Study(), "comparison-lapse"),
        (editing.update_model(Study(), task="comparison"), "comparison"),
    ):
        textbook_grid_study = editing.update_model(study, steps=(10, 10))
        assert editing.update_model(textbook_grid_study, steps=None).model.task == expected_task
        assert editing.replace_curves(textbook_grid_study, textbook_grid_study.curves, "").model.task == expected_task


@pytest.mark.parametrize("name", ["version-1-conditions", "version-2-study"])
@pytest.mark.parametrize("stored_model", [{}, {"task": "three-answers"}, {"task": "four-answers", "lapse": None}])
def test_older_formats_keep_their_omitted_defaults(tmp_path, name, stored_model):
    first_line, *record_lines = (SAMPLE_DIRECTORY / f"{name}.kakushin").read_bytes().splitlines()
    file_header = json.loads(first_line)
    file_header["project"]["study"]["model"] = stored_model
    (tmp_path / "a.kakushin").write_bytes(b"\n".join([json.dumps(file_header).encode(), *record_lines]))
    model = project_file.load_project(tmp_path / "a.kakushin").study.model
    assert (model.task, model.fixed_lapse, model.fixed_eta) == (stored_model.get("task", "comparison"), 0, 0)


def test_a_difference_in_lapses_is_no_effect_on_the_jnd(batch):
    group = batch("fit", GROUP_LAPSES_PATH, "--no-checks")["group"]
    ratio, lapse = group["contrasts"][0]["jnd_ratio"], group["rate_priors"]["lapse"]
    assert [ratio["median"], ratio["lower"], ratio["upper"]] == pytest.approx([1.05, 0.88, 1.25], abs=0.08)
    assert lapse["p_cells_differ"] > 0.95 and lapse["cell_means"][0] < lapse["cell_means"][1]
    assert "Each function's prior for λ and η was estimated" in group["methods"]


def test_contrasts_are_hardly_wider_when_nobody_lapses():
    widths = []
    for task in ("comparison-lapse", "comparison"):
        study = editing.update_model(simulate_lapse_study(0, (0, 0)), task=task)
        difference, ratio = (
            effect_estimate.estimate for effect_estimate in GroupSummary(study, fit_group(study)).effect_estimates
        )
        widths.append([difference.upper - difference.lower, np.log(ratio.upper / ratio.lower)])
    assert np.divide(*widths).max() <= 1.15


def test_reweighted_table_equals_the_likelihood_summed_under_the_new_prior():
    model = Model(eta=0)
    observations = build_observations(simulate_lapse_study(0, (0.03,)).curves[0].counts, model)[0]
    likelihood = tabulate_likelihood(observations, model, 1, 0, 6)
    lapses = likelihood.rate_likelihood.axes["lapse"].nodes[:, None, None, None]
    prior_mass = np.geomspace(1, 0.001, len(lapses))
    mu, log_sigma = likelihood.mesh.nodes[:, 16:25]
    psi = lapses + (1 - 2 * lapses) * stats.norm.cdf(observations.x, mu[:, None, None], np.exp(log_sigma)[:, None])
    expected = np.log(
        np.tensordot(prior_mass, stats.binom.pmf(observations.greater, observations.trials, psi).prod(axis=-1), 1)
    )
    actual = likelihood.build_table({"lapse": prior_mass}).log_likelihood[16:25, 16:25]
    assert np.std(actual - expected) < 0.05


def test_cell_posteriors_equal_an_enumeration():
    evidence = np.random.default_rng(0).lognormal(0, 2, (3, 4))
    expected, differing_mass = np.zeros_like(evidence), 0
    for (deviation, prior), shared_index in product([(0, 0.5), (0.5, 0.25), (1, 0.25)], range(4)):
        for candidates in map(np.array, product(range(4), repeat=3)):
            transition = (1 - deviation) * (candidates == shared_index) + deviation / 4
            mass = prior * np.prod(transition * evidence[range(3), candidates])
            expected[range(3), candidates] += mass
            differing_mass += mass * (deviation > 0)
    log_posterior, p_cells_differ = rate_learning._compute_cell_posteriors(np.log(evidence))
    assert np.exp(log_posterior) == pytest.approx(expected / expected[0].sum())
    assert p_cells_differ == pytest.approx(differing_mass / expected[0].sum())
