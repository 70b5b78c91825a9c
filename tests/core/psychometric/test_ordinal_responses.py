"""Tasks with three or four response categories, and simultaneity judgements."""

from copy import replace

import numpy as np
import pytest
from scipy import stats

from core.analysis.psychometric.fitter import compare_selected_curves, fit_curve, fit_study
from core.common.messages import InputError
from core.project.psychometric import editing
from core.psychometric.curve.posterior import fit_posterior
from core.psychometric.curve.summary import summarise_posterior
from core.psychometric.grid.observations import Observations
from core.psychometric.model.settings import Model, ReportingSettings
from core.psychometric.study import Study
from core.reporting.psychometric.curve import tables
from core.reporting.psychometric.curve.notices import iter_notices
from tests import reference
from tests.core.psychometric.test_default_prior import assert_interval
from tests.simulated import LEVELS, make_observations, make_study, simulate_observations

THREE_CATEGORY_DATA = Observations(
    LEVELS, np.array([[0, 1, 2, 4, 8, 14, 18], [2, 5, 10, 12, 10, 5, 2], [18, 14, 8, 4, 2, 1, 0.0]])
)
SIMULTANEITY_DATA = make_observations(np.arange(-300, 401, 100), [3, 10, 30, 38, 36, 27, 11, 2], 40)


def simulate_task(task, seed=0, trial_count=40, criterion=1.0):
    true_parameters = {"mu": 0.3, "sigma": 1.0, "criterion": criterion}
    return simulate_observations(np.random.default_rng(seed), Model(task), LEVELS, trial_count, true_parameters)


@pytest.mark.parametrize(
    ("data", "task", "expected"),
    [
        (THREE_CATEGORY_DATA, "three-answers", [[0, -0.354, 0.354], [1.655, 1.340, 2.127], [1.210, 0.934, 1.546]]),
        (SIMULTANEITY_DATA, "simultaneity", [[44.4, 26.7, 62.0], [81.2, 54.0, 107.1], [196.4, 179.2, 213.8]]),
    ],
)
def test_estimates_match_reference_values(data, task, expected):
    estimates = summarise_posterior(
        fit_posterior(data, Model(task, lapse=None if task == "simultaneity" else 0)), ReportingSettings()
    ).estimates
    for name, expected_values in zip(("mu", "sigma", "criterion"), expected, strict=True):
        assert_interval(estimates[name], expected_values, tolerance_fraction=0.005)


def test_decreasing_four_category_model_with_lapses_matches_monte_carlo():
    increasing_data = simulate_task("four-answers")
    posterior = fit_posterior(
        Observations(LEVELS, increasing_data.counts[::-1]), Model("four-answers", shape="gumbel", lapse_max=0.1)
    )
    assert posterior.sign == -1
    assert reference.compute_error_against_sampler(posterior, step_count=600) < 0.1


def test_custom_grid_marginalizes_criterion():
    model = Model("three-answers", mu_range=(-1, 1), sigma_range=(0.8, 3.5), steps=(20, 20))
    joint_posterior = fit_posterior(THREE_CATEGORY_DATA, model).joint
    mu, sigma, criterion = (
        coordinates[..., None]
        for coordinates in np.meshgrid(joint_posterior.x, joint_posterior.y, np.arange(0.4, 3, 0.03), indexing="ij")
    )
    probabilities = reference.compute_ordinal_probabilities("three-answers", LEVELS, mu, sigma, criterion)
    mass = np.exp(np.einsum("aijkr,ar->ijk", np.log(probabilities + 1e-300), THREE_CATEGORY_DATA.counts)).sum(axis=2)
    assert joint_posterior.mass == pytest.approx(mass / mass.sum(), abs=2e-5)


def test_each_response_category_has_curve_and_residuals():
    summary = summarise_posterior(
        fit_posterior(THREE_CATEGORY_DATA, Model("three-answers", lapse=0)), ReportingSettings()
    )
    assert sum(curve.mean for curve in summary.bands) == pytest.approx(1, abs=1e-5)
    goodness_of_fit = summary.goodness_of_fit
    assert (goodness_of_fit.degrees_of_freedom, goodness_of_fit.residuals.shape) == (11, (3, 7))
    fitted_probabilities = reference.compute_ordinal_probabilities("three-answers", LEVELS, 0, 1.61, 1.19)
    deviance = stats.power_divergence(
        THREE_CATEGORY_DATA.counts + 1e-9, 20 * fitted_probabilities, axis=None, lambda_=0
    ).statistic
    assert goodness_of_fit.deviance == pytest.approx(deviance, abs=0.15) and goodness_of_fit.p_value > 0.3


def test_three_category_lapses_suggest_free_lapse_rate():
    counts = simulate_task("three-answers", trial_count=100).counts + np.array([[9], [0], [9]])
    study = make_study(Observations(LEVELS, counts), task="three-answers", lapse=0)
    (notice,) = iter_notices(fit_curve(study, 0, with_diagnostics=True), study.model)
    assert notice.fix.transform(study).model.fixed_lapse is None


@pytest.mark.parametrize(
    ("data", "task", "cause", "identifiable_names"),
    [
        (make_observations(LEVELS, [0, 1, 4, 10, 17, 19, 20], 20), "simultaneity", "one-sided", ["sigma"]),
        (make_observations(LEVELS, [9, 11, 10, 9, 12, 10, 11], 20), "simultaneity", "flat", []),
        (make_observations(LEVELS, [20] * 7, 20), "simultaneity", "alike", []),
        (make_observations(LEVELS, [0, 0, 20, 20, 20, 0, 0], 20), "simultaneity", "step", ["mu", "criterion"]),
        (
            Observations(LEVELS, THREE_CATEGORY_DATA.counts * [[1], [0], [1]]),
            "three-answers",
            "no-middle",
            ["mu", "sigma"],
        ),
        (Observations(LEVELS, THREE_CATEGORY_DATA.counts * [[0], [1], [1]]), "three-answers", "one-sided", ["sigma"]),
    ],
)
def test_non_identifiable_parameters_are_not_reported(data, task, cause, identifiable_names):
    summary = summarise_posterior(fit_posterior(data, Model(task)), ReportingSettings())
    assert summary.posterior.identifiability.cause == cause
    assert [
        name for name in ("mu", "sigma", "criterion") if summary.estimates[name].is_identified
    ] == identifiable_names


def test_windows_are_compared_and_exported():
    narrow_data, wide_data = (simulate_task("simultaneity", 1, 200, criterion) for criterion in (1.0, 2.0))
    study = make_study(narrow_data, wide_data, task="simultaneity")
    results = fit_study(study)
    ratio = compare_selected_curves(study, results).contrasts["window_ratio"].estimate
    assert 1.5 < ratio.lower < 2 < ratio.upper < 2.7
    table = tables.build_conditions_table(study, results, is_export=True)
    row = dict(zip(table.headers, table.rows[1], strict=True))
    assert [row[name].value for name in ("Window 2C", "Window from", "Window to")] == pytest.approx(
        [4, -1.7, 2.3], abs=0.25
    )


def test_task_is_inferred_from_response_categories_of_new_data():
    four_category_curves, binary_curves = (
        make_study(simulate_task("four-answers")).curves,
        make_study(SIMULTANEITY_DATA).curves,
    )
    study = editing.replace_curves(Study(model=Model("forced-choice", lapse=0.3)), four_category_curves, "")
    assert study.model == Model("four-answers")
    assert editing.replace_curves(study, binary_curves, "").model.task == "comparison-lapse"
    assert editing.replace_curves(Study(model=Model("simultaneity")), binary_curves, "").model.task == "simultaneity"


def test_counts_excluded_by_task_are_reported_and_exported():
    study = make_study(THREE_CATEGORY_DATA)
    notice = next(iter_notices(fit_curve(study, 0), study.model))
    assert "46" in notice.text and notice.fix.transform(study).model.task == "three-answers"
    assert "Equal" in tables.build_data_table(study).headers


def test_lapse_rate_is_bounded_by_response_category_count():
    with pytest.raises(InputError, match="1/4"):
        replace(Model(lapse=0.3), task="four-answers")
