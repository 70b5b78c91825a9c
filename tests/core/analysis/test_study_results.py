from copy import replace
from unittest import mock

import numpy as np
import pytest
from scipy import special, stats

from core.analysis.psychometric import custom_grid, fitter
from core.analysis.psychometric.fitter import compare_selected_curves, fit_curve, fit_study
from core.common.cache import clear_cache
from core.project.psychometric import editing
from core.psychometric.curve.estimate import Estimate
from core.psychometric.model.settings import ReportingSettings
from core.reporting.psychometric.curve.notices import iter_notices
from tests import reference
from tests.core.psychometric.test_posterior import BLISS_DATA, TEXTBOOK_DATA
from tests.simulated import LEVELS, make_observations, make_study, simulate_observer


def fit_first_curve(study):
    """Fit the first curve of `study`, with model checks, and return its FitResult."""
    return fit_curve(study, 0, with_diagnostics=True)


def get_notices_by_key(study):
    """Fit the first curve of `study` and return its notices by key."""
    return {notice.key: notice for notice in iter_notices(fit_first_curve(study), study.model)}


def assert_matches_draws(estimate, draws):
    """Assert that the median and interval of `estimate` match those of `draws`, and return the tolerance.

    The tolerance is 3% of the interval width, because a heavy tail can make the SD larger than the value itself.
    """
    expected = reference.summarise_draws(draws)
    tolerance = 0.03 * (expected["upper"] - expected["lower"])
    for key in ("median", "lower", "upper"):
        assert getattr(estimate, key) == pytest.approx(expected[key], abs=tolerance)
    return tolerance


def test_threshold_and_slope_are_in_stimulus_units_on_a_log_axis():
    log_data = simulate_observer(4, 200, np.linspace(0, 2, 8), 1, 0.3, guess=0.5, lapse=0.01)
    study = make_study(make_observations(10**log_data.x, log_data.greater, 200), task="forced-choice", log=True)
    summary = fit_first_curve(replace(study, reporting=ReportingSettings(0.95, 80))).summary
    draws = reference.create_sampler(summary.posterior).run_mcmc(1_200)
    z = stats.norm.ppf(0.3 / (0.5 - draws["lapse"].clip(0, 0.19)))
    level = 10 ** (draws["mu"] + draws["sigma"] * z)
    assert_matches_draws(summary.estimates["threshold"], level)
    assert_matches_draws(summary.estimates["pse"], 10 ** draws["mu"])
    slope = (0.5 - draws["lapse"]) * stats.norm.pdf(z) / (draws["sigma"] * level * np.log(10))
    assert assert_matches_draws(summary.estimates["slope"], slope) < 0.1 * summary.estimates["slope"].value


def test_a_percentage_below_the_guess_rate_is_unreachable():
    study = replace(
        make_study(simulate_observer(0, 40, guess=0.5), task="forced-choice"), reporting=ReportingSettings(0.95, 40)
    )
    assert "unreachable" in get_notices_by_key(study)
    assert not fit_first_curve(study).summary.estimates["threshold"].is_identified


def test_a_zero_level_on_a_log_axis_informs_only_the_guess_rate():
    def estimate_guess_rate(false_alarm_count):
        study = make_study(
            make_observations([0, 1, 2, 4, 8, 16], [false_alarm_count, 12, 14, 25, 37, 40], 40), task="yes-no", log=True
        )
        return fit_first_curve(study).summary.estimates["guess"].mean

    assert estimate_guess_rate(0) < 0.1 and 0.2 < estimate_guess_rate(12) < 0.33


def test_deviance_matches_published_value():
    fit_result = fit_first_curve(make_study(BLISS_DATA))
    goodness_of_fit = fit_result.goodness
    assert (goodness_of_fit.deviance, goodness_of_fit.degrees_of_freedom) == (pytest.approx(10.12, abs=0.01), 6)
    assert np.sum(goodness_of_fit.residuals**2) == pytest.approx(goodness_of_fit.deviance)
    # Bliss's table is the standard example of data that the complementary log-log link fits best.
    assert fit_result.shape_ranking[0][0] in ("gumbel", "weibull")


def test_shapes_are_ranked_by_marginal_likelihood():
    fit_result = fit_first_curve(make_study(TEXTBOOK_DATA))
    mu, sigma = np.meshgrid(np.linspace(-6, 6, 400), np.linspace(0.01, 6, 300))

    def compute_log_evidence(shape):
        p = reference.compute_psi(LEVELS, mu[..., None], sigma[..., None], shape=shape)
        return special.logsumexp(stats.binom.logpmf(TEXTBOOK_DATA.greater, 20, p).sum(axis=-1))

    max_log_evidence = compute_log_evidence(fit_result.shape_ranking[0][0])
    for shape, log_bayes_factor, _ in fit_result.shape_ranking:
        assert log_bayes_factor == pytest.approx(compute_log_evidence(shape) - max_log_evidence, abs=0.03)


@pytest.mark.parametrize(
    ("data", "task"),
    [
        (simulate_observer(0, 100, np.linspace(-5, 3, 9), guess=0.5), "forced-choice"),
        (make_observations(np.arange(-4, 5), [3, 2, 3, 6, 50, 94, 97, 98, 97], 100), "comparison-lapse"),
    ],
)
def test_misfit_notice_suggests_better_fitting_task(data, task):
    study = make_study(data)
    fix = get_notices_by_key(study)["misfit"].fix
    assert dict(fix.comparison_key)["task"] == task
    assert "misfit" not in get_notices_by_key(fix.transform(study))


def test_data_that_fit_get_no_notice():
    assert get_notices_by_key(make_study(TEXTBOOK_DATA)) == {}


@pytest.mark.parametrize(
    ("grid_settings", "notice_key"),
    [
        ({"mu_range": (0, 1), "sigma_range": (0.5, 2.5), "steps": (100, 100)}, "cut-off"),
        ({"mu_range": (-30, 30), "sigma_range": (0.1, 30), "steps": (100, 100)}, "coarse"),
    ],
)
def test_unsuitable_custom_grid_is_reported_and_fixed(grid_settings, notice_key):
    study = make_study(TEXTBOOK_DATA, **grid_settings)
    assert notice_key in get_notices_by_key(study)
    fixed_study = replace(study, model=custom_grid.propose_grid(study))
    assert fixed_study.model.steps and get_notices_by_key(fixed_study) == {}


def test_comparison_matches_independent_draws():
    study = make_study(simulate_observer(1, 60), simulate_observer(2, 60, mu=0.5, sigma=1.4))
    results = fit_study(study)
    first_draws, second_draws = (
        reference.create_sampler(fit_result.summary.posterior).run_mcmc(600, seed=index)
        for index, fit_result in enumerate(results)
    )
    comparison = compare_selected_curves(study, results)
    assert_matches_draws(comparison.contrasts["threshold_difference"].estimate, second_draws["mu"] - first_draws["mu"])
    ratio = comparison.contrasts["jnd_ratio"].estimate
    log_ratio = Estimate(median=np.log(ratio.median), lower=np.log(ratio.lower), upper=np.log(ratio.upper))
    assert_matches_draws(log_ratio, np.log(second_draws["sigma"] / first_draws["sigma"]))
    assert comparison.contrasts["threshold_difference"].probability_greater == pytest.approx(
        np.mean(second_draws["mu"] > first_draws["mu"]), abs=0.015
    )


def test_next_trial_is_near_the_most_informative_level():
    summary = fit_first_curve(make_study(TEXTBOOK_DATA)).summary
    mu, sigma = (coordinates.ravel() for coordinates in np.meshgrid(np.linspace(-1, 1, 60), np.linspace(0.5, 3, 60)))
    probabilities = stats.norm.cdf(LEVELS, mu[:, None], sigma[:, None])
    mass = special.softmax(stats.binom.logpmf(TEXTBOOK_DATA.greater, 20, probabilities).sum(axis=1))

    def compute_information_gain(x):
        p = stats.norm.cdf(x, mu, sigma)
        return stats.bernoulli.entropy(mass @ p) - mass @ (special.entr(p) + special.entr(1 - p))

    assert compute_information_gain(summary.next_level) > 0.95 * max(
        map(compute_information_gain, np.linspace(-3, 3, 61))
    )


def test_only_a_changed_condition_is_refitted():
    clear_cache()
    study = make_study(simulate_observer(1, 20), simulate_observer(2, 20), simulate_observer(3, 20))
    fit_study(study)
    study = editing.rename_curve(editing.set_cells(study, 1, {(0, 1): 2.0}), 0, "New")
    with mock.patch.object(fitter, "fit_posterior", wraps=fitter.fit_posterior) as spy:
        fit_study(replace(study, reporting=ReportingSettings(0.9)))
    assert [call.args[0].greater[0] for call in spy.call_args_list] == [2]


def test_invalid_and_excluded_rows_are_not_fitted():
    study = editing.set_row_included(
        editing.set_cells(make_study(TEXTBOOK_DATA), 0, {(1, 1): -1.0, (2, 2): "x"}), 0, 3, False
    )
    assert fit_first_curve(study).summary.posterior.data.x.tolist() == [-3, 1, 2, 3]
    assert "Row 2" in get_notices_by_key(study)["rows"].text
