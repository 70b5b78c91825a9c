"""Random slopes, group SDs, covariates, shared parameters, equivalence and one observer's conditions."""

from copy import replace

import numpy as np
import pytest
from scipy import stats
from scipy.special import ndtr

from core.analysis.psychometric.evidence import compute_evidence
from core.analysis.psychometric.fitter import fit_study
from core.analysis.psychometric.group import fit_group
from core.common.messages import InputError
from core.psychometric.group.design import build_design
from core.psychometric.group.structure import build_structure
from core.psychometric.labels import get_factor_levels
from core.psychometric.model.settings import Model
from core.psychometric.study import Counts, Covariate, Curve, Row, Study
from tests.core.psychometric.test_group import summarise_group
from tests.paths import DATA_DIRECTORY
from tests.public_studies import build_palamedes_study
from tests.simulated_studies import LEVELS, drop_factor, simulate_study

_TRIAL_COUNT = 5_000


def build_exact_study(midpoints, **fields):
    """Build a study with the expected counts for each μ in `midpoints`, keyed by (participant, *(factor, level))."""
    curves = []
    for (participant, *factors), mu in midpoints.items():
        counts = np.round(_TRIAL_COUNT * ndtr(LEVELS - mu)).tolist()
        rows = (Row(level, count, _TRIAL_COUNT - count) for level, count in zip(LEVELS.tolist(), counts, strict=True))
        curves.append(Curve("", Counts(tuple(rows)), participant, tuple(factors), len(curves)))
    return Study(tuple(curves), Model("comparison"), **fields)


def make_covariate(name, covariate_values):
    return Covariate(name, tuple((f"P{index + 1}", float(value)) for index, value in enumerate(covariate_values)))


def test_people_who_differ_in_a_slope_give_no_trend(batch):
    output = batch("fit", DATA_DIRECTORY / "faults" / "null_trend.csv", "--by", "adaptor", "--no-checks")
    midpoints = np.reshape([condition["mu"]["median"] for condition in output["conditions"]], (-1, 7))
    expected = stats.ttest_1samp(np.polyfit(np.arange(-3, 4), midpoints.T, 1)[0], 0).confidence_interval()
    (trend,) = (entry["mu_difference"] for entry in output["group"]["trends"])
    assert trend["lower"] < 0 < trend["upper"]
    assert [trend["lower"], trend["upper"]] == pytest.approx(expected, abs=0.3 * trend["sd"])


def test_each_group_has_its_own_sd():
    mus_by_group = {
        "small": 0.9 * stats.norm.ppf(np.arange(0.5, 6) / 6),
        "large": 0.3 * stats.norm.ppf(np.arange(0.5, 24) / 24),
    }
    midpoints = {
        (f"{name}{index}", ("Group", name)): mu for name, mus in mus_by_group.items() for index, mu in enumerate(mus)
    }
    summary = summarise_group(build_exact_study(midpoints))
    estimate, welch = summary.effect_estimates[0].estimate, stats.ttest_ind(*mus_by_group.values(), equal_var=False)
    assert estimate.upper - estimate.lower == pytest.approx(np.ptp(welch.confidence_interval()), rel=0.15)
    sds = {sd.term.group[0][1]: sd.estimate.median for sd in summary.random_effect_sds if sd.measure.key == "pse"}
    assert sds == pytest.approx({"small": 0.9, "large": 0.3}, rel=0.15)


def test_covariance_follows_two_clusters_of_levels():
    rng = np.random.default_rng(0)
    deviations = np.repeat(rng.normal(0, 0.5, (20, 2)), 2, axis=1) + rng.normal(0, 0.15, (20, 4))
    midpoints = {(f"P{index}", ("A", "abcd"[level])): mu for (index, level), mu in np.ndenumerate(deviations)}
    covariance = fit_group(build_exact_study(midpoints)).draws.covariance.compute_matrix(0)
    assert np.median(covariance, axis=2) == pytest.approx(np.cov(deviations.T), abs=0.06)


def test_covariate_slopes_match_least_squares():
    rng, ages = np.random.default_rng(1), np.linspace(20, 70, 16)
    true_pses = rng.normal(0, 0.2, (16, 2)) + np.outer(ages - 45, [0.01, 0.03])
    midpoints = {(f"P{index + 1}", ("A", "ab"[level])): mu for (index, level), mu in np.ndenumerate(true_pses)}
    summary = summarise_group(build_exact_study(midpoints, covariates=(make_covariate("Age", ages),)))
    results = [
        covariate_estimate
        for covariate_estimate in summary.covariate_estimates
        if covariate_estimate.measure.key == "pse"
    ]
    for covariate_estimate, responses in zip(
        results, [true_pses.mean(axis=1), true_pses[:, 1] - true_pses[:, 0]], strict=True
    ):
        expected = stats.linregress(ages, responses)
        assert covariate_estimate.estimate.mean == pytest.approx(expected.slope, abs=0.15 * expected.stderr)
        assert covariate_estimate.estimate.sd == pytest.approx(expected.stderr * np.sqrt(14 / 12), rel=0.15)
    draws = summary.compute_covariate_draws(summary.measures[0], np.array([-1.0, 1.0]), "Age", 70)
    assert draws.mean() == pytest.approx(expected.intercept + 70 * expected.slope, abs=0.02)
    evidence = {
        covariate_estimate.term: covariate_estimate.log_bayes_factor
        for covariate_estimate in compute_evidence(summary)
        if covariate_estimate.parameter == "mu"
    }
    assert evidence["A",] < 0 and min(evidence["Age",], evidence["Age", "A"]) > np.log(10)


def test_tested_contrasts_are_scaled_as_differences():
    study = replace(simulate_study(0, 4, (2, 2)), covariates=(make_covariate("Age", [1, 2, 3, 6]),))
    design = build_design(study.curves, get_factor_levels(study), study.covariates)
    (fixed_effects,) = build_structure(design, ["mu"], ()).fixed_effects
    a, b = np.array([[float(level) - 0.5 for _, level in curve.factors] for curve in study.curves]).T
    age = np.repeat([-2, -1, 0, 3], 4) / (2 * np.std([1, 2, 3, 6], ddof=1))
    coefficients = np.linalg.lstsq(fixed_effects.matrix, 9 + a + 2 * b + 3 * a * b + 4 * age + 5 * age * a)[0]
    sizes = {term: abs(contrasts @ coefficients).item() for term, contrasts in fixed_effects.term_contrasts.items()}
    assert sizes == pytest.approx({("A",): 1, ("B",): 2, ("A", "B"): 3, ("Age",): 4, ("Age", "A"): 5, ("Age", "B"): 0})


@pytest.mark.parametrize(
    ("values_by_name", "message"),
    [
        ({"Age": [30] * 6}, "Age is the same for every participant"),
        ({"Age": [20, 30, 40, 50]}, "Age has no value for P5, P6"),
        ({"A": [1, 2, 4, 8, 3, 5]}, "A is both a factor and a covariate"),
        ({"Age": [20, 60] * 3}, "Age is confounded with Group"),
        ({"Age": [1, 2, 4, 8, 3, 5], "Months": [12, 24, 48, 96, 36, 60]}, "Months is confounded with Group, Age"),
    ],
)
def test_inestimable_covariate_is_named(values_by_name, message):
    covariates = tuple(make_covariate(name, covariate_values) for name, covariate_values in values_by_name.items())
    with pytest.raises(InputError, match=message):
        fit_group(replace(simulate_study(0, 6, (2,), group_count=2), covariates=covariates))


def test_excluded_participants_and_unused_covariates_need_no_values():
    covariates = make_covariate("Age", [20, 30, 45]), Covariate("Score", (), is_included=False)
    study = replace(simulate_study(0, 4), covariates=covariates, excluded_participants=(("P4", ""),))
    assert list(fit_group(study).design.covariates) == ["Age"]


@pytest.mark.parametrize("fields", [{"effect_prior_scales": (("mu", 0.0),)}, {"equivalence_bounds": (("mu", np.nan),)}])
def test_scales_and_bounds_must_be_positive(fields):
    with pytest.raises(InputError, match="above 0"):
        Study(**fields)


def test_one_observer_matches_the_single_curves():
    study = build_exact_study({("", ("A", "a")): 0.0, ("", ("A", "b")): 0.05}, equivalence_bounds=(("mu", 0.06),))
    summary = summarise_group(study)
    first_pse, second_pse = (fit_result.summary.estimates["pse"] for fit_result in fit_study(study))
    expected = stats.norm(second_pse.mean - first_pse.mean, np.hypot(first_pse.sd, second_pse.sd))
    pse, jnd = summary.effect_estimates
    assert [pse.estimate.lower, pse.estimate.upper] == pytest.approx(expected.interval(0.95), abs=0.15 * expected.std())
    assert pse.p_equivalent == pytest.approx(expected.cdf(0.06) - expected.cdf(-0.06), abs=0.03)
    assert jnd.p_equivalent is None and summary.design.is_single_observer and not summary.random_effect_sds


def test_ratio_bound_is_symmetric_in_the_logarithm():
    summary = summarise_group(replace(build_palamedes_study(), equivalence_bounds=(("sigma", 0.8),)))
    ratios = np.exp(np.diff(summary.posterior.draws.cells[:, 1], axis=0))
    assert summary.effect_estimates[-1].p_equivalent == pytest.approx(
        np.mean((ratios > 0.8) & (ratios < 1.25)), abs=1e-3
    )


def test_shared_parameter_is_equal_across_levels_and_has_no_contrast():
    study = build_palamedes_study()
    free_summary, shared_summary = (
        summarise_group(replace(study, shared_parameters=shared_parameters))
        for shared_parameters in ((), (("sigma", "Condition"),))
    )
    first_draws, second_draws = shared_summary.posterior.draws.cells[:, 1]
    assert (
        np.array_equal(first_draws, second_draws)
        and first_draws.std() < free_summary.posterior.draws.cells[:, 1].std(axis=1).min()
    )
    assert "jnd" not in [effect_estimate.measure.key for effect_estimate in shared_summary.effect_estimates]


def test_one_observers_repeats_widen_the_contrast():
    offsets = [-0.3, 0.0, 0.3]
    midpoints = {("", ("A", level), ("Day", str(day))): offsets[day] for level in "ab" for day in range(3)}
    summary = summarise_group(drop_factor(build_exact_study(midpoints), "Day"))
    assert [term.kind for term in summary.design.terms] == ["repeat"]
    assert summary.effect_estimates[0].estimate.sd > np.std(offsets, ddof=1) * np.sqrt(2 / 3)


def test_one_observer_needs_two_conditions_and_no_covariate():
    study = build_palamedes_study()
    with pytest.raises(InputError, match="at least two of them"):
        fit_group(replace(study, curves=(study.curves[0], replace(study.curves[1], counts=Counts()))))
    with pytest.raises(InputError, match="Age needs more than one participant"):
        fit_group(replace(study, covariates=(make_covariate("Age", [20]),)))
