"""Results under the default prior for weakly informative and unbalanced data, and how they are reported."""

import json

import numpy as np
import pytest

from core.cli import main
from core.psychometric.curve.estimate import Estimate
from core.psychometric.curve.posterior import fit_posterior
from core.psychometric.curve.summary import summarise_posterior
from core.psychometric.model.priors import build_priors
from core.psychometric.model.settings import Model, ReportingSettings
from tests.paths import REGRESSION_DIRECTORY
from tests.simulated import GREATER_COUNTS, LEVELS, make_observations, simulate_observer

TWO_AFC_MODEL = Model("forced-choice")
FIVE_LEVELS = [1, 2, 3, 4, 5]


def assert_interval(estimate, expected, tolerance_fraction=0.015):
    """Assert that the median, lower and upper bounds of `estimate` match `expected`.

    The reference values have 2 or 3 significant digits, so the tolerance is `tolerance_fraction` of the interval width.
    """
    actual = estimate if isinstance(estimate, dict) else estimate.as_dict()
    tolerance = tolerance_fraction * (expected[2] - expected[1])
    assert [actual[key] for key in ("median", "lower", "upper")] == pytest.approx(expected, abs=tolerance)


@pytest.fixture
def fit_runner(capsys):
    def run_fit(file_name, *options):
        assert main(["fit", str(REGRESSION_DIRECTORY / file_name), *options, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run_fit


@pytest.mark.parametrize(
    ("x", "greater", "trial_count", "model", "mu", "sigma"),
    [
        (LEVELS, GREATER_COUNTS, 20, Model("comparison"), [0.045, -0.320, 0.411], [1.209, 0.919, 1.632]),
        (LEVELS[1:-1], [4, 6, 7, 9, 13], 30, Model("comparison"), [3.00, 1.73, 6.79], [4.40, 2.83, 9.95]),
        (LEVELS[1:-1], [4, 6, 7, 9, 14], 30, Model("comparison"), [2.79, 1.61, 5.94], [4.21, 2.72, 8.89]),
        (
            [*FIVE_LEVELS, 3000],
            [1, 4, 10, 16, 19, 20],
            20,
            Model("comparison"),
            [3.000, 2.598, 3.402],
            [1.291, 0.946, 1.914],
        ),
        ([*FIVE_LEVELS, 100], [20, 23, 30, 36, 39, 40], 40, TWO_AFC_MODEL, [2.98, 2.07, 3.66], [1.18, 0.49, 4.0]),
        (FIVE_LEVELS, [9, 14, 16, 15, 19], 20, TWO_AFC_MODEL, [2.70, -0.33, 4.71], [2.34, 0.45, 6.78]),
    ],
)
def test_the_default_prior_gives_the_reference_values(x, greater, trial_count, model, mu, sigma):
    estimates = summarise_posterior(
        fit_posterior(make_observations(x, greater, trial_count), model), ReportingSettings()
    ).estimates
    assert_interval(estimates["mu"], mu)
    assert_interval(estimates["sigma"], sigma)
    assert estimates["threshold"].is_identified


@pytest.mark.parametrize(
    "model",
    [Model("three-answers"), Model("yes-no", mu_prior=(1, 2), sigma_prior=(1, 2), mu_range=(2, 9), lapse_max=0.05)],
)
def test_every_prior_integrates_to_one(model):
    for prior in build_priors(LEVELS, model).by_parameter.values():
        low, high = prior.limits
        edges = np.interp(np.linspace(-1, 1, 200_001) ** 5, [-1, 0, 1], [low, np.clip(0, low, high), min(high, 1e4)])
        mass = np.exp(prior.compute_log_density((edges[1:] + edges[:-1]) / 2)) * np.diff(edges)
        assert mass.sum() == pytest.approx(1, abs=1e-4)
        if not getattr(prior, "truncation", None):
            assert mass[edges[1:] <= prior.compute_quantile(0.9)].sum() == pytest.approx(0.9, abs=1e-3)


def test_one_extra_response_changes_shallow_fit_only_slightly(fit_runner):
    curves = fit_runner("capped.csv", "--task", "comparison")["conditions"]
    assert_interval(curves[1]["pse"], [3.00, 1.73, 6.79])
    assert_interval(curves[2]["pse"], [2.79, 1.61, 5.94])
    assert 3 < curves[0]["pse"]["median"] < 4.5


def test_flat_data_give_no_estimate_and_no_misfit(fit_runner):
    (curve,) = fit_runner("flat.csv", "--task", "comparison")["conditions"]
    assert (curve["direction"], curve["pse"]["median"], curve["fit"]["better_task"]) == (None, None, None)
    assert curve["fit"]["deviance"] < 0.5 and curve["fit"]["p"] > 0.2
    assert curve["sigma"]["lower"] > 30 and len(curve["notes"]) == 1


def test_extreme_level_has_little_effect_on_estimates(fit_runner):
    (far_level_curve,) = fit_runner("far-level.csv", "--task", "comparison")["conditions"]
    assert_interval(far_level_curve["mu"], [3.00, 2.60, 3.40])
    (easy_level_curve,) = fit_runner("easy-level.csv", "--task", "2afc")["conditions"]
    assert_interval(easy_level_curve["mu"], [2.98, 2.07, 3.66])
    assert far_level_curve["notes"] == easy_level_curve["notes"] == []


def test_typical_2afc_data_give_thresholds_and_comparison(fit_runner):
    (curve,) = fit_runner("ordinary-2afc.csv", "--task", "2afc")["conditions"]
    assert 0.5 < curve["threshold"]["lower"] < curve["threshold"]["median"] < curve["threshold"]["upper"] < 7
    difference = fit_runner("two-conditions.csv", "--task", "2afc")["comparison"]["threshold_difference"]
    assert difference["median"] == pytest.approx(10, abs=0.5) and difference["p_larger"] > 0.99


def test_decreasing_weibull_recovers_alpha_and_beta(fit_runner):
    """The file contains exp(−x²), for which α = 1, β = 2 and the midpoint is √ln 2."""
    (curve,) = fit_runner("falling-weibull.csv", "--task", "comparison", "--shape", "weibull")["conditions"]
    medians = [curve[name]["median"] for name in ("pse", "threshold", "weibull_alpha", "weibull_beta")]
    assert medians == pytest.approx([0.8326, 0.8326, 1, 2], abs=0.003)
    assert curve["slope"]["median"] == pytest.approx(-np.sqrt(np.log(2)), abs=0.003)


def test_equal_responses_select_three_category_task_or_are_reported_as_excluded(fit_runner):
    (curve,) = fit_runner("equal-counts.csv", "--lapse", "0")["conditions"]
    assert (curve["task"], curve["trials"]) == ("three-answers", 140)
    assert_interval(curve["window"], [2.420, 1.868, 3.092])
    (curve,) = fit_runner("equal-counts.csv", "--task", "comparison")["conditions"]
    assert curve["trials"] == 94 and "46 trials are excluded" in curve["notes"][0]


def test_decreasing_direction_needs_more_evidence_in_detection_than_comparison():
    observations = make_observations(FIVE_LEVELS, [15, 12, 11, 10, 8], 20)
    comparison, detection = (
        fit_posterior(observations, Model("comparison")),
        fit_posterior(observations, Model("yes-no")),
    )
    assert (comparison.sign, comparison.is_direction_known) == (-1, True)
    assert not detection.is_direction_known and not detection.identifiability.has_curve
    assert fit_posterior(make_observations(FIVE_LEVELS, [19, 16, 10, 4, 1], 20), Model("yes-no")).sign == -1


@pytest.mark.parametrize("interval", [0.5, 0.95])
@pytest.mark.parametrize("model", [Model("forced-choice", shape="weibull"), Model("yes-no"), Model("comparison")])
def test_no_estimate_lies_outside_its_interval(model, interval):
    for seed in range(4):
        observations = simulate_observer(seed, 10, np.arange(1.0, 6), 3, 0.3 + seed / 2, guess=model.fixed_guess or 0)
        for estimate in summarise_posterior(
            fit_posterior(observations, model), ReportingSettings(interval)
        ).all_estimates.values():
            fields = estimate.as_dict()
            if estimate.is_identified:
                assert estimate.lower <= estimate.value <= estimate.upper
                assert np.isnan(fields["mean"]) or estimate.lower <= fields["mean"] <= estimate.upper


def test_undefined_mean_is_not_replaced_by_the_median():
    statistics = Estimate(lower=1.0, upper=9.0, median=2.0).as_dict()
    assert np.isnan(statistics["mean"]) and statistics["median"] == 2.0
