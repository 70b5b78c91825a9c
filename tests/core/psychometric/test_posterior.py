import numpy as np
import pytest
from scipy import stats

from core.psychometric.curve.posterior import fit_posterior
from core.psychometric.curve.summary import summarise_posterior
from core.psychometric.grid import lattice
from core.psychometric.grid.observations import Observations
from core.psychometric.model.settings import Model, ReportingSettings
from core.psychometric.model.shapes import SHAPES
from tests import reference
from tests.simulated import GREATER_COUNTS, LEVELS, estimate_prior_coverage, make_observations, simulate_observer

TEXTBOOK_DATA = make_observations(LEVELS, GREATER_COUNTS, 20)
# Bliss (1935), Annals of Applied Biology 22: beetles killed at each log dose.
BLISS_DATA = make_observations(
    [1.6907, 1.7242, 1.7552, 1.7842, 1.8113, 1.8369, 1.8610, 1.8839],
    [6, 13, 18, 28, 52, 53, 61, 60],
    np.array([59, 60, 62, 56, 63, 59, 62, 60]),
)


def fit_estimates(observations, **model_options):
    return summarise_posterior(
        fit_posterior(observations, Model(**{"task": "comparison"} | model_options)), ReportingSettings()
    ).estimates


def get_mean_and_interval(estimate):
    return [estimate.mean, estimate.lower, estimate.upper]


@pytest.mark.parametrize(
    ("data", "ranges", "mu", "sigma"),
    [
        (
            TEXTBOOK_DATA,
            [(-1, 1), (0.5, 2.5)],
            [0.044862427, -0.330671367, 0.401096798],
            [1.225891621, 0.908077005, 1.622660351],
        ),
        (
            BLISS_DATA,
            [(1.75, 1.79), (0.035, 0.075)],
            [1.770675625, 1.762839799, 1.777905219],
            [0.051583994, 0.044276193, 0.059818959],
        ),
    ],
)
def test_textbook_grid_gives_the_reference_values(data, ranges, mu, sigma):
    posterior_estimates = fit_estimates(data, mu_range=ranges[0], sigma_range=ranges[1], steps=(100, 100))
    assert get_mean_and_interval(posterior_estimates["mu"]) == pytest.approx(mu, abs=1e-8)
    assert get_mean_and_interval(posterior_estimates["sigma"]) == pytest.approx(sigma, abs=1e-8)
    assert posterior_estimates["jnd"].mean == pytest.approx(0.67449 * sigma[0], abs=1e-8)


def test_automatic_grid_gives_the_reference_values():
    posterior_estimates = fit_estimates(BLISS_DATA)
    assert get_mean_and_interval(posterior_estimates["mu"]) == pytest.approx([1.77067, 1.76304, 1.77811], abs=2e-5)
    assert get_mean_and_interval(posterior_estimates["sigma"]) == pytest.approx([0.05158, 0.04448, 0.06003], abs=2e-5)


def test_custom_grid_endpoint_in_first_cell_equals_grid_bound():
    assert fit_estimates(TEXTBOOK_DATA, mu_range=(0.8, 3), sigma_range=(0.5, 2.5), steps=(10, 10))["mu"].lower == 0.8


def test_a_sigma_of_zero_is_the_step_function():
    model = Model("comparison", mu_range=(-0.5, 0.5), sigma_range=(0, 1), steps=(2, 1))
    mass = fit_posterior(make_observations([-1, 0, 1], [0, 1, 2], 2), model).joint.mass
    probit_likelihoods = [
        np.prod(stats.binom.pmf([0, 1, 2], 2, stats.norm.cdf([-1, 0, 1], mu))) for mu in (-0.5, 0, 0.5)
    ]
    expected = np.column_stack([[0, 0.5, 0], probit_likelihoods])
    assert mass == pytest.approx(expected / expected.sum(), abs=1e-12)


@pytest.mark.parametrize("trial_count", [5, 40, 1_000, 1_000_000])
@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1, 0), (1, 1e6), (1e9, -3e9)])
def test_automatic_grid_matches_brute_force_in_any_units(trial_count, scale, shift):
    unscaled_data = simulate_observer(trial_count, trial_count)
    posterior = fit_posterior(Observations(unscaled_data.x * scale + shift, unscaled_data.counts), Model("comparison"))
    expected = reference.compute_probit_posterior(
        unscaled_data.x, unscaled_data.greater, unscaled_data.less, (-6, 6), (0, 6), grid_size=250
    )
    for name, offset in (("mu", shift), ("sigma", 0)):
        expected[name] = {key: value * scale + offset * (key != "sd") for key, value in expected[name].items()}
    assert reference.compute_max_error(posterior, expected) < 0.1


@pytest.mark.parametrize(
    ("model_options", "true_parameters", "trial_count"),
    [
        ({"task": "yes-no"}, {"guess": 0.05, "lapse": 0.03}, 40),
        ({"task": "forced-choice", "alternatives": 4, "shape": "gumbel"}, {"guess": 0.25, "lapse": 0.02}, 60),
        ({"task": "comparison-lapse", "shape": "logistic"}, {"guess": 0.04, "lapse": 0.04, "sign": -1}, 5),
        ({"task": "forced-choice", "shape": "reversed-gumbel", "eta": 0.1}, {"guess": 0.5, "lapse": 0.02}, 5_000),
        ({"shape": "gumbel", "mu_prior": (1, 0.3), "sigma_prior": (2, 1.5), "lapse_max": 0.06}, {"sign": -1}, 10),
    ],
)
def test_full_model_matches_monte_carlo(model_options, true_parameters, trial_count):
    posterior = fit_posterior(
        simulate_observer(1, trial_count, np.linspace(-4, 4, 9), **true_parameters),
        Model(**{"task": "comparison"} | model_options),
    )
    assert reference.compute_error_against_sampler(posterior, step_count=2_000) < 0.1


def test_single_trials_at_hundreds_of_levels_are_fitted_unbinned():
    observations = simulate_observer(2, 1, np.random.default_rng(2).normal(0.3, 1.5, 300))
    posterior = fit_posterior(observations, Model("comparison"))
    expected = reference.compute_probit_posterior(
        observations.x,
        observations.greater,
        observations.less,
        posterior.flat_region.mu,
        posterior.flat_region.sigma,
        90,
    )
    assert reference.compute_max_error(posterior, expected) < 0.1
    assert len(observations.bin_rows().x) == 12


@pytest.mark.parametrize("trial_count", [1, 5, 50])
def test_lattice_approximation_matches_exact_likelihood(trial_count, monkeypatch):
    x = np.r_[-np.inf, np.random.default_rng(2).uniform(-3, 3, 700)]
    observations, model = (
        simulate_observer(2, trial_count, x, guess=0.5, lapse=0.02),
        Model("forced-choice", lapse=0.02),
    )
    assert lattice.build_lattice(observations, np.ones(1))
    lattice_posterior = fit_posterior(observations, model)
    monkeypatch.setattr(lattice, "_MAX_EXACT_ROWS", len(x))
    for name, exact_marginal in fit_posterior(observations, model).marginals.items():
        for p in (0.025, 0.5, 0.975):
            assert lattice_posterior.marginals[name].compute_quantile(p) == pytest.approx(
                exact_marginal.compute_quantile(p), abs=0.1 * exact_marginal.sd
            )


@pytest.mark.parametrize("task", ["comparison", "comparison-lapse", "forced-choice", "three-answers"])
def test_intervals_have_nominal_coverage_under_the_prior(task):
    # Fewer than 53 of 60 has probability 0.01 at a true rate of 95%.
    assert (estimate_prior_coverage(task, 60, seed=1) >= 53 / 60).all()


@pytest.mark.parametrize("name", SHAPES)
def test_sigmoids_have_median_zero_and_normal_interquartile_range(name):
    shape, z = SHAPES[name], np.linspace(-4, 4, 17)
    assert shape.cdf(z) == pytest.approx(reference.compute_psi(z, 0, 1, shape=name))
    assert shape.quantile(0.5) == pytest.approx(0, abs=1e-12)
    assert shape.quantile(0.75) - shape.quantile(0.25) == pytest.approx(2 * 0.67449, abs=1e-5)


@pytest.mark.parametrize("trial_count", [10_000, 1_000_000])
def test_grid_covers_narrow_correlated_posterior(trial_count):
    """Only the second level is informative, so the reference integrates over its z-score and σ."""
    x, rates = np.array([-2.74, 1.96, 2.61, 2.95]), np.array([1, 0.57133, 0.49929, 0.50202])
    observations = make_observations(x, np.round(rates * trial_count), trial_count)
    z, sigma = np.meshgrid(
        stats.norm.ppf(0.14266) + np.linspace(-30, 30, 201) / trial_count**0.5, np.linspace(1e-4, 1, 2_000)
    )
    mu = x[1] + z * sigma
    p = reference.compute_psi(x, mu[..., None], sigma[..., None], guess=0.5, sign=-1)
    log_likelihood = stats.binom.logpmf(observations.greater, trial_count, p).sum(axis=-1)
    mass = (sigma * np.exp(log_likelihood - log_likelihood.max())).ravel()
    expected = {
        "mu": reference.summarise_weighted_draws(mu.ravel(), mass),
        "sigma": reference.summarise_weighted_draws(sigma.ravel(), mass),
    }
    assert (
        reference.compute_max_error(fit_posterior(observations, Model("forced-choice", lapse=0, eta=0)), expected) < 0.1
    )


def test_very_wide_custom_range_resolves_posterior_mode():
    posterior_estimates = fit_estimates(TEXTBOOK_DATA, mu_range=(-1e6, 1e6), sigma_range=(0, 1e6))
    assert [posterior_estimates["mu"].lower, posterior_estimates["sigma"].upper] == pytest.approx(
        [-0.320, 1.633], abs=0.015
    )


def test_decreasing_data_mirror_increasing_data():
    posterior = fit_posterior(make_observations(-LEVELS, GREATER_COUNTS, 20), Model("comparison"))
    assert posterior.sign == -1
    assert [posterior.marginals[name].mean for name in ("mu", "sigma")] == pytest.approx([-0.04486, 1.2259], abs=1e-3)


def test_a_shallow_curve_with_many_trials_is_found_in_the_tails_of_the_prior():
    summary = summarise_posterior(
        fit_posterior(simulate_observer(3, 100_000, mu=12, sigma=20), Model("comparison")), ReportingSettings()
    )
    assert summary.is_identified
    assert summary.estimates["mu"].lower < 12 < summary.estimates["mu"].upper
    assert summary.estimates["sigma"].lower < 20 < summary.estimates["sigma"].upper


@pytest.mark.parametrize(
    ("x", "greater", "cause", "identifiable_names"),
    [
        ([1], [7], "one-level", []),
        (LEVELS, [20] * 7, "alike", []),
        (LEVELS, [10, 9, 11, 10, 11, 9, 10], "flat", []),
        (LEVELS, [0, 0, 0, 20, 20, 20, 20], "step", ["mu"]),
    ],
)
def test_non_identifiable_data_give_no_estimate(x, greater, cause, identifiable_names):
    summary = summarise_posterior(
        fit_posterior(make_observations(x, greater, 20), Model("comparison")), ReportingSettings()
    )
    assert summary.posterior.identifiability.cause == cause
    assert [name for name in ("mu", "sigma") if summary.estimates[name].is_identified] == identifiable_names
    if cause == "step":
        assert 0 < summary.estimates["sigma"].upper < 0.5
    assert bool(summary.bands) == (cause == "step")


@pytest.mark.parametrize(
    ("correct_counts", "bound_name", "sign"), [([20] * 5, "upper", -1), ([9, 11, 10, 9, 12], "lower", 1)]
)
def test_a_forced_choice_at_its_ceiling_or_floor_has_only_a_bound(correct_counts, bound_name, sign):
    posterior_estimates = fit_estimates(make_observations([-2, -1, 0, 1, 2], correct_counts, 20), task="forced-choice")
    for name in ("mu", "threshold"):
        assert not posterior_estimates[name].is_identified
        assert sign * getattr(posterior_estimates[name], bound_name) > 1
