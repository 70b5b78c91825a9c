"""Planning a study: the normal approximation against closed forms, and the batch options."""

from copy import replace

import numpy as np
import pytest
from python_calamine import CalamineWorkbook
from scipy import stats

from core.analysis.psychometric import planning
from core.analysis.psychometric.group import fit_group
from core.common.messages import InputError
from core.project.psychometric.label_editing import rename_factor, rename_level
from core.psychometric.group.planning import PowerModel, compute_cell_information
from core.psychometric.group.summary import GroupSummary
from core.psychometric.study import PlanSettings, PlanTarget
from tests.simulated_studies import LEVELS, LOG_SIGMA, simulate_study


def build_model(effect, between_variance, trial_variance, prior_scale):
    return PowerModel(
        np.full(8_000, effect), np.full(8_000, between_variance), trial_variance, prior_scale, 1, 1, 0, 0.95
    )


def test_without_differences_between_people_it_is_the_z_test():
    model = build_model(0.5, 0.0, 20.0, 1e-4)
    assert model.compute_probability(10, 20) == pytest.approx(0.3526, abs=0.002)  # Φ(√2.5 − 1.96) + Φ(−√2.5 − 1.96)
    assert model.find_participant_count(0.8, 20) == 32  # (2.802 / 0.5)² = 31.4
    assert build_model(0.0, 0.0, 20.0, 1e-4).find_participant_count(0.8, 20) is None


def test_with_exact_curves_and_a_flat_prior_it_is_a_t_test():
    # A uniform prior on the SD gives Student's t with n − 2 degrees of freedom, and the sum of squares over n − 2.
    critical_value = stats.t.ppf(0.975, 10) * np.sqrt(11 / 10)
    expected = stats.nct.sf(critical_value, 11, 0.8 * np.sqrt(12))
    assert build_model(0.8, 1.0, 1e-3, 100.0).compute_probability(12, 1) == pytest.approx(expected, abs=0.01)


def test_information_is_that_of_the_probit_model():
    study = simulate_study(0, 4, (2,), participant_sd=(0, 0), effect_sd=(0, 0), trial_count=500)
    z = LEVELS / np.exp(LOG_SIGMA)
    weights = stats.norm.pdf(z) ** 2 / (stats.norm.cdf(z) * stats.norm.sf(z))
    expected = [weights.sum() / np.exp(2 * LOG_SIGMA), weights @ z**2]
    assert np.diag(compute_cell_information(fit_group(study)).mean(axis=0)) == pytest.approx(expected, rel=0.06)


def test_a_typed_effect_follows_renamed_labels_and_no_other_effect():
    study = simulate_study(1, 4, (2,), effect=(0.4, 0.2))
    study = replace(study, plan=PlanSettings(PlanTarget("jnd", "A", ("0", "1")), 1.5))
    renamed_study = rename_level(rename_factor(study, "A", "light"), "light", "1", "lit")
    assert renamed_study.plan.target == PlanTarget("jnd", "light", ("0", "lit"))
    posterior = fit_group(study)
    plan = planning.build_plan(GroupSummary(study, posterior))
    assert (plan.measure.key, plan.effect_size, plan.trial_count) == ("jnd", 1.5, 20)
    assert plan.power_model.compute_probability(plan.participant_count - 1, 20) < 0.8 <= plan.probability
    fallback_plan = planning.build_plan(
        GroupSummary(replace(study, plan=replace(renamed_study.plan, participant_count=10)), posterior)
    )
    assert (fallback_plan.measure.key, fallback_plan.effect_size) == ("pse", None)
    with pytest.raises(InputError, match="ratio"):
        planning.build_plan(GroupSummary(replace(study, plan=replace(study.plan, effect_size=-1)), posterior))


def test_an_unclear_effect_requires_the_smallest_effect_of_interest():
    study = simulate_study(1, 4, (2,), effect=(0, 0))
    with pytest.raises(InputError, match="smallest effect of interest"):
        planning.build_plan(GroupSummary(study, fit_group(study)))


def test_batch_plans_each_contrast_and_exports_the_first(batch, file_writer, tmp_path):
    rows = (
        f"{curve.participant},{curve.factors[0][1]},{row.level},{row.greater},{row.less}\n"
        for curve in simulate_study(1, 4, (2,), effect=(0.4, 0.2)).curves
        for row in curve.counts.rows
    )
    path, workbook = file_writer("subject,condition,level,greater,less\n" + "".join(rows)), tmp_path / "a.xlsx"
    options = "--plan", "10", "40", "--plan-effect", "jnd", "1", "--export", workbook
    plans = batch("fit", path, "--task", "comparison", "--no-checks", *options)["group"]["plan"]
    assert [(plan["effect"], plan["participants"], plan["trials"]) for plan in plans] == [
        (effect, count, 20) for effect in ("pse_difference", "jnd_ratio") for count in (10, 40)
    ]
    assert (plans[0]["factor"], plans[0]["first"], plans[0]["second"]) == ("condition", "0", "1")
    assert plans[0]["probability"] < plans[1]["probability"] and "With 10 participants" in plans[0]["sentence"]
    assert plans[3]["probability"] == pytest.approx(0.05, abs=0.015)  # With no effect, it is the interval's error rate.
    sheet = CalamineWorkbook.from_path(workbook).get_sheet_by_name("Plan", load_merged_cells=False).to_python()
    assert [10, 20, pytest.approx(plans[0]["probability"])] in [row[3:] for row in sheet]


def test_detection_trials_get_a_previous_answer_and_a_plan(batch, file_writer):
    rng = np.random.default_rng(0)
    signals = rng.integers(0, 2, 24_000)
    answers = signals + rng.normal(size=len(signals)) > 0.5
    rows = (
        f"s{index // 6_000},{('absent', 'present')[signal]},{('no', 'yes')[int(answer)]}\n"
        for index, (signal, answer) in enumerate(zip(signals, answers, strict=True))
    )
    options = "--task", "signal-detection", "--signal", "target", "present", "--previous", "answer", "--plan", "20"
    group = batch("fit", file_writer("subject,target,answer\n" + "".join(rows)), *options)["group"]
    assert [(plan["factor"], plan["effect"]) for plan in group["plan"]] == [
        ("previous answer", "d_prime_difference"),
        ("previous answer", "bias_difference"),
    ]
    assert [cell["d_prime"]["median"] for cell in group["cells"]] == pytest.approx([1, 1], abs=0.1)
