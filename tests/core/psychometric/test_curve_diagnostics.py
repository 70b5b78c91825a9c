"""Model diagnostics, user-specified priors, derived quantities and the methods text."""

from copy import replace

import numpy as np
import pytest
from scipy import stats

from core.analysis.psychometric.fitter import fit_curve, fit_study
from core.plotting.description import Line
from core.psychometric.curve.prior_influence import compute_prior_weights
from core.psychometric.model.settings import ReportingSettings
from core.reporting.figures.posterior import build_joint_figure
from core.reporting.psychometric.curve import tables
from core.reporting.psychometric.curve.methods_text import format_psychometric_methods
from core.reporting.psychometric.curve.notices import iter_notices
from tests.core.analysis.test_study_results import fit_first_curve, get_notices_by_key
from tests.core.psychometric.test_ordinal_responses import SIMULTANEITY_DATA
from tests.core.psychometric.test_posterior import TEXTBOOK_DATA
from tests.simulated import GREATER_COUNTS, LEVELS, make_observations, make_study, simulate_observer

DATA_WITH_LAPSES = make_observations(np.arange(-4, 5), [3, 2, 3, 6, 50, 94, 97, 98, 97], 100)


@pytest.mark.parametrize("task", ["comparison", "forced-choice", "yes-no"])
@pytest.mark.parametrize(
    "same_counts", [SIMULTANEITY_DATA.greater, SIMULTANEITY_DATA.less, [12, 30, 38, 39, 38, 36, 30, 22]]
)
def test_bell_shaped_data_suggest_simultaneity_task(same_counts, task):
    study = make_study(make_observations(SIMULTANEITY_DATA.x, same_counts, 40), task=task)
    notices_by_key = get_notices_by_key(study)
    assert "undetermined" not in notices_by_key and "simultaneity" in notices_by_key["misfit"].text
    fixed_study = notices_by_key["misfit"].fix.transform(study)
    assert fixed_study.model.task == "simultaneity" and get_notices_by_key(fixed_study) == {}


def test_levels_spanning_decades_suggest_log_axis():
    study = make_study(make_observations(0.01 * 3 ** np.arange(7), GREATER_COUNTS, 20))
    fixed_study = get_notices_by_key(study)["log-axis"].fix.transform(study)
    assert fixed_study.model.log and get_notices_by_key(fixed_study) == {}
    assert get_notices_by_key(make_study(make_observations(1 + 100 * np.arange(7), GREATER_COUNTS, 20))) == {}


def test_single_low_p_value_among_many_curves_gives_no_notice():
    misfit_data = make_observations(LEVELS, [2, 1, 4, 12, 33, 38, 38], 40)
    assert get_notices_by_key(make_study(misfit_data))["misfit"].fix
    study = make_study(misfit_data, *(simulate_observer(seed, 40) for seed in range(17)))
    results = fit_study(study, with_diagnostics=True)
    assert 0.003 < results[0].goodness.p_value < 0.05
    assert [notice for fit_result in results for notice in iter_notices(fit_result, study.model)] == []


def test_shared_misfit_suggests_fix_for_all_curves_and_is_flagged_in_table():
    study = make_study(DATA_WITH_LAPSES, DATA_WITH_LAPSES, TEXTBOOK_DATA)
    notice = get_notices_by_key(study)["misfit"]
    assert "all the curves" in notice.text and notice.fix.transform(study).model.task == "comparison-lapse"
    table = tables.build_conditions_table(study, fit_study(study))
    assert ["poor" in row[table.headers.index("Fit p")].text for row in table.rows] == [True, True, False]


@pytest.mark.parametrize("task", ["comparison", "forced-choice"])
def test_wrong_chance_level_is_reported_for_every_curve(task):
    """In a forced-choice task, overdispersion absorbs the misfit, so the p-value is not small.

    The first curve is consistent with any guess rate.
    """
    curves = [simulate_observer(seed, 160, np.linspace(-2.5, 2.5, 6), guess=0.25, lapse=0.01) for seed in range(4)]
    study = make_study(simulate_observer(0, 10, np.arange(1.0, 5), guess=0.25), *curves, task=task)
    for index in (0, 1):
        (notice,) = (
            notice for notice in iter_notices(fit_curve(study, index, with_diagnostics=True), study.model) if notice.fix
        )
        fixed_model = notice.fix.transform(study).model
        assert (fixed_model.task, fixed_model.alternatives) == ("forced-choice", 4)
    assert ("below the chance level of 50%" in notice.text) == (task == "forced-choice")


def test_pooled_level_range_across_curves_suggests_log_axis():
    study = make_study(
        *(make_observations(start * 1.4 ** np.arange(7), GREATER_COUNTS, 20) for start in (0.01, 0.03, 0.1))
    )
    assert "log-axis" in get_notices_by_key(study)


def test_custom_prior_weight_is_computed_and_plotted():
    """A prior with the precision of the likelihood has weight 0.5, as in the conjugate normal model."""
    baseline = fit_first_curve(make_study(TEXTBOOK_DATA)).summary.estimates["mu"]
    summary = fit_first_curve(make_study(TEXTBOOK_DATA, mu_prior=(baseline.mean + 0.2, baseline.sd))).summary
    assert summary.estimates["mu"].mean == pytest.approx(baseline.mean + 0.1, abs=0.005)
    assert compute_prior_weights(summary.posterior)["mu"] == pytest.approx(0.5, abs=0.02)
    assert tables.build_estimates_table(summary, include_derived=False).headers[-1] == "Prior"
    (prior_line,) = (
        mark for mark in build_joint_figure(summary).panels[1].marks if isinstance(mark, Line) and mark.name
    )
    peak_density = stats.norm.pdf(0, 0, summary.estimates["mu"].sd)
    assert prior_line.y == pytest.approx(
        stats.norm.pdf(prior_line.x, baseline.mean + 0.2, baseline.sd) / peak_density, rel=0.02
    )


def test_prior_data_conflict_is_reported():
    study = make_study(simulate_observer(0, 400), mu_prior=(3, 0.2))
    assert get_notices_by_key(study)["prior-mu"].fix.transform(study).model.mu_prior is None


def test_prior_data_conflict_absorbed_by_sigma_is_the_only_notice():
    study = make_study(make_observations(range(10, 21, 2), [1, 3, 5, 11, 12, 15], 15), mu_prior=(19, 0.5))
    assert list(get_notices_by_key(study)) == ["prior-mu"]
    assert get_notices_by_key(make_study(TEXTBOOK_DATA, mu_prior=(50, 1_000), sigma_prior=(3, 3))) == {}


def test_misfit_is_not_reported_as_non_identifiability():
    study = make_study(make_observations([1, 2, 3, 4, 5, 1000], [1, 4, 10, 16, 19, 19], 20))
    ((key, notice),) = get_notices_by_key(study).items()
    assert key == "misfit" and np.isnan(fit_first_curve(study).summary.estimates["sigma"].lower)
    assert fit_first_curve(notice.fix.transform(study)).summary.estimates["mu"].median == pytest.approx(3, abs=0.05)
    assert list(
        get_notices_by_key(make_study(make_observations(0.001 * 10.0 ** np.arange(6), [0, 2, 7, 14, 19, 20], 20)))
    ) == ["log-axis"]


@pytest.mark.parametrize(
    ("greater", "trial_count", "task"),
    [([8, 9, 10, 11, 13], 20, "comparison"), ([5, 6, 7, 9, 10], 10, "forced-choice")],
)
def test_imprecise_sigma_is_reported(greater, trial_count, task):
    assert list(get_notices_by_key(make_study(make_observations(range(1, 6), greater, trial_count), task=task))) == [
        "loose"
    ]


def test_jnd_weber_fraction_and_width_match_analytic_values():
    x = 100 + 10 * LEVELS
    study = make_study(make_observations(x, np.round(1e6 * stats.norm.cdf(x, 104, 12)), 1e6))

    def compute_medians(**reporting_options):
        estimates = fit_first_curve(
            replace(study, reporting=ReportingSettings(**reporting_options))
        ).summary.all_estimates
        return [estimates[name].median for name in ("jnd", "weber_fraction", "width")]

    assert compute_medians() == pytest.approx([8.094, 8.094 / 104, 12 * 3.2897], rel=1e-3)
    assert compute_medians(jnd_percent=84.1345, standard=100) == pytest.approx([12, 0.12, 12 * 3.2897], rel=1e-3)
    assert "weber_fraction" not in fit_first_curve(make_study(TEXTBOOK_DATA)).summary.all_estimates


@pytest.mark.parametrize(
    ("model_options", "phrases"),
    [
        (
            {"task": "yes-no", "guess": 0.75},
            ["The prior of λ was Beta(1, 10), truncated at 0.25.", "20:1", "R = 6 and m = 0"],
        ),
        ({"mu_prior": (0, 2), "sigma_range": (0.5, 3)}, ["mean 0 and SD 2", "uniform from 0.5 to 3", "reaches 50%"]),
        ({"task": "simultaneity", "lapse_max": 0.1}, ["P(same)", "truncated at 0.1", "prior of C", "2C wide"]),
    ],
)
def test_the_methods_paragraph_states_the_priors_that_were_used(model_options, phrases):
    study = make_study(TEXTBOOK_DATA, **model_options)
    text = format_psychometric_methods(study, fit_study(study))
    assert [phrase for phrase in phrases if phrase not in text] == []
