"""The posterior of d′ and c, for one condition and for a study, against independent calculations."""

from copy import replace

import numpy as np
import pytest
from matplotlib.path import Path
from scipy import stats

from core.analysis.psychometric.evidence import compute_evidence
from core.analysis.psychometric.fitter import compare_selected_curves, fit_curve, fit_study
from core.analysis.psychometric.group import fit_group
from core.plotting.description import Area
from core.psychometric.group.summary import GroupSummary
from core.psychometric.model.settings import Model
from core.psychometric.study import Counts, Curve, Row, Study
from core.reporting.figures.detection import build_roc_figure
from core.reporting.figures.group import build_contrasts_figure
from core.reporting.psychometric.curve.calculation_steps import build_calculation_steps
from core.reporting.psychometric.curve.notices import iter_notices
from tests.simulated_detection import build_detection_counts

MODEL = Model("signal-detection")


def build_study(*outcomes):
    curves = (
        Curve("", build_detection_counts(*counts), factors=(("cue", "ab"[index]),), id=index)
        for index, counts in enumerate(outcomes)
    )
    return Study(tuple(curves), MODEL)


def sample_reference(hits, misses, false_alarms, correct_rejections, seed=0):
    """Draw the two rates from their Beta posteriors, and return them with d′ and c."""
    rng = np.random.default_rng(seed)
    rates = rng.beta([[hits + 1], [false_alarms + 1]], [[misses + 1], [correct_rejections + 1]], (2, 300_000))
    hit_z, false_alarm_z = stats.norm.ppf(rates)
    return {
        "hit_rate": rates[0],
        "false_alarm_rate": rates[1],
        "d_prime": hit_z - false_alarm_z,
        "bias": -(hit_z + false_alarm_z) / 2,
    }


def get_quantiles(estimate):
    return [estimate.median, estimate.lower, estimate.upper]


@pytest.mark.parametrize(
    ("outcomes", "d_prime", "bias"),
    [
        ((70, 30, 50, 50), (0.517, 0.165, 0.872), (-0.259, -0.436, -0.082)),
        ((40, 10, 10, 40), (1.630, 1.093, 2.188), (0, -0.274, 0.274)),
        ((20, 0, 0, 20), (3.734, 2.458, 5.346), (0, -0.729, 0.729)),
    ],
)
def test_reference_rows(outcomes, d_prime, bias):
    estimates = fit_curve(build_study(outcomes), 0).summary.estimates
    assert get_quantiles(estimates["d_prime"]) == pytest.approx(d_prime, abs=0.01)
    assert get_quantiles(estimates["bias"]) == pytest.approx(bias, abs=0.01)


@pytest.mark.parametrize("outcomes", [(1, 0, 0, 1), (3, 17, 15, 5), (900_000, 100_000, 1, 2), (10**6, 0, 10**6, 0)])
def test_extreme_counts_match_monte_carlo(outcomes):
    estimates = fit_curve(build_study(outcomes), 0).summary.estimates
    for name, draws in sample_reference(*outcomes).items():
        expected = np.quantile(draws, [0.5, 0.025, 0.975])
        assert get_quantiles(estimates[name]) == pytest.approx(expected, abs=0.03 * draws.std())


@pytest.mark.parametrize("outcomes", [(70, 30, 5, 15), (20, 0, 0, 20)])
def test_roc_region_holds_the_credible_mass(outcomes):
    (panel,) = build_roc_figure(fit_curve(build_study(outcomes), 0).summary).panels
    (region,) = (mark for mark in panel.marks if isinstance(mark, Area))
    draws = sample_reference(*outcomes)
    points = np.column_stack([draws["false_alarm_rate"], draws["hit_rate"]])[:20_000]
    assert Path(np.column_stack([region.x, region.y])).contains_points(points).mean() == pytest.approx(0.95, abs=0.006)


def test_settings_of_a_curve_have_no_effect():
    study = build_study((40, 10, 10, 40), (30, 20, 5, 45))
    model = replace(MODEL, shape="weibull", lapse=0.1, steps=(5, 5), mu_prior=(9, 0.1), direction="falling")
    changed_study = replace(study, model=model)
    assert fit_curve(changed_study, 0).summary.estimates == fit_curve(study, 0).summary.estimates
    assert np.array_equal(fit_group(changed_study).draws.cells, fit_group(study).draws.cells)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([Row(1, 8, 2)], "no noise trials"),
        ([Row(0, 2, 8)], "no signal trials"),
        ([Row(2, 0, 0), Row(1, 2, 8)], "no signal trials"),
        ([Row(1, 8, 2), Row(0)], "no noise trials"),
        ([Row(1, 8), Row(0, 2, 8)], "“Miss” is still empty"),
        ([Row(1, 8, 2), Row(0, -2, 8)], "False alarm: "),
        ([Row(level, 5, 5) for level in range(3)], "This table has 3 levels"),
    ],
)
def test_counts_that_cannot_give_d_prime_say_why(rows, message):
    fit_result = fit_curve(Study((Curve("A", Counts(tuple(rows))),), MODEL), 0)
    (notice,) = iter_notices(fit_result, MODEL)
    assert fit_result.summary is None
    assert message in notice.text


def test_working_shows_the_classical_values_or_why_there_are_none():
    steps = build_calculation_steps(build_study((70, 30, 50, 50)), 0)
    assert [str(equation).rpartition("= ")[2] for equation in steps[1].equations] == ["0.5244005", "−0.2622003"]
    assert "infinite" in build_calculation_steps(build_study((20, 0, 0, 20)), 0)[1].note


def test_one_observers_contrasts_and_evidence_match_independent_calculations():
    outcomes = (40, 10, 10, 40), (30, 20, 12, 38)
    study = replace(build_study(*outcomes), compared_ids=(0, 1))
    first_draws, second_draws = (sample_reference(*counts, seed) for seed, counts in enumerate(outcomes))
    comparison, summary = compare_selected_curves(study, fit_study(study)), GroupSummary(study, fit_group(study))
    for effect_estimate, evidence in zip(summary.effect_estimates, compute_evidence(summary), strict=True):
        name = effect_estimate.measure.key
        differences = second_draws[name] - first_draws[name]
        expected = pytest.approx(np.quantile(differences, [0.5, 0.025, 0.975]), abs=0.12 * differences.std())
        assert get_quantiles(effect_estimate.estimate) == expected
        assert get_quantiles(comparison.contrasts[f"{name}_difference"].estimate) == expected
        # Savage–Dickey: dividing the posterior of the difference by its wide prior leaves its likelihood.
        wide_sd, scale = {"d_prime": (2, 0.5), "bias": (1, 0.25)}[name]
        weights = 1 / stats.norm.pdf(differences, 0, wide_sd)
        marginal, null = (np.mean(weights * stats.norm.pdf(differences, 0, sd)) for sd in (scale, 0.02))
        assert evidence.parameter == name
        assert evidence.log_bayes_factor == pytest.approx(np.log(marginal / null), abs=0.1)


def test_a_shared_parameter_has_no_panel_of_contrasts():
    study = replace(build_study((40, 10, 10, 40), (30, 20, 12, 38)), shared_parameters=(("bias", "cue"),))
    figure = build_contrasts_figure(GroupSummary(study, fit_group(study)))
    assert [panel.x.label for panel in figure.panels] == ["Sensitivity d′: difference"]
