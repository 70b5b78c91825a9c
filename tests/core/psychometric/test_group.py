"""The hierarchical group model, validated against NUTS, exact posteriors and simulated parameters."""

import json
import os
from copy import replace
from itertools import product
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from scipy.signal import lfilter
from scipy.special import ndtr, ndtri

from core.analysis.psychometric import group as group_analysis
from core.analysis.psychometric.fitter import fit_study
from core.analysis.psychometric.group import fit_group
from core.common.cache import clear_cache, use_empty_cache
from core.common.messages import InputError
from core.common.progress import ignore_progress
from core.project.psychometric import editing, label_editing
from core.psychometric.group import sampling
from core.psychometric.group.convergence import compute_ess, compute_nested_r_hat
from core.psychometric.group.design import build_design
from core.psychometric.group.effects import list_effects
from core.psychometric.group.summary import GroupSummary
from core.psychometric.labels import get_factor_levels
from core.psychometric.model.settings import Model, ReportingSettings
from core.psychometric.study import Counts, Curve, Row, Study
from core.reporting.psychometric.group.findings import build_sentences
from core.reporting.psychometric.group.individual_contrasts import compute_individual_contrasts
from core.reporting.psychometric.group.influence import iter_influence_notices
from core.reporting.psychometric.group.methods_text import format_group_methods
from core.reporting.psychometric.group.notices import list_notices
from tests.paths import DATA_DIRECTORY
from tests.public_studies import VIBRO_NUTS_REFERENCE, load_vibro_study
from tests.simulated_studies import LEVELS, compute_nuts_errors, simulate_nuts_studies, simulate_study

PUBLIC_DATA_DIRECTORY = os.environ.get("KAKUSHIN_DATA")
NUTS_REFERENCE = json.loads((DATA_DIRECTORY / "group_by_nuts.json").read_text("utf-8"))


def summarise_group(study):
    return GroupSummary(study, fit_group(study))


def get_notice_keys(summary):
    return [notice.key for notice in list_notices(summary)]


def transform_rows(study, transform, predicate=lambda curve: True):
    curves = (
        replace(curve, counts=Counts(tuple(map(transform, curve.counts.rows)))) if predicate(curve) else curve
        for curve in study.curves
    )
    return replace(study, curves=tuple(curves))


def swap_responses(row):
    return replace(row, greater=row.less, less=row.greater)


def build_noise_free_study(proportions, x=LEVELS, participant_count=6, trial_count=2_000, **model_options):
    """Build a study in which every participant has exactly the expected counts.

    `proportions` maps each level of factor A to P(greater) at the stimulus levels `x`.
    """
    curves = [
        Curve(
            "",
            Counts(
                tuple(
                    map(
                        Row,
                        x.tolist(),
                        greater_counts,
                        [trial_count - greater_count for greater_count in greater_counts],
                        strict=False,
                    )
                )
            ),
            f"P{participant_index}",
            (("A", level),),
        )
        for participant_index in range(participant_count)
        for level, greater_counts in (
            (level, np.round(trial_count * probabilities).tolist()) for level, probabilities in proportions.items()
        )
    ]
    return editing.replace_curves(
        Study(model=Model(**{"task": "comparison"} | model_options), is_task_chosen=True), curves, ""
    )


def build_design_from_labels(*labels):
    """Build a design from `labels`, each a participant character followed by one level character per factor."""
    curves = [
        Curve("", Counts(), label[0], tuple(zip("ABC", label[1:], strict=False)), index)
        for index, label in enumerate(labels)
    ]
    return build_design(curves, get_factor_levels(Study(tuple(curves))))


@pytest.mark.parametrize("name", simulate_nuts_studies())
def test_means_and_interval_endpoints_match_nuts(name):
    expected = np.array(NUTS_REFERENCE[name])
    draws = fit_group(simulate_nuts_studies()[name], learns_rate_priors=False).draws
    assert draws.is_converged
    cell_errors, sd_errors = compute_nuts_errors(draws, expected)
    assert cell_errors.max() < 0.15 and sd_errors[:, :2].max(initial=0) < 0.15


def test_upper_endpoints_of_sds_match_nuts_in_a_longer_run():
    """A SD's long upper tail needs more than `TARGET_SD_ESS` draws to be known to 0.15 SD."""
    name = "2 groups, one curve each"
    with mock.patch.object(sampling, "MIN_SD_ESS", 25_000), use_empty_cache():
        draws = fit_group(simulate_nuts_studies()[name], learns_rate_priors=False).draws
    assert compute_nuts_errors(draws, np.array(NUTS_REFERENCE[name]))[1].max() < 0.15


@pytest.mark.skipif(not PUBLIC_DATA_DIRECTORY, reason="KAKUSHIN_DATA does not name the directory of public data")
@pytest.mark.parametrize("task", VIBRO_NUTS_REFERENCE)
def test_vibrotactile_study_matches_reference_values(task):
    with mock.patch.object(sampling, "MIN_SD_ESS", 5_000), use_empty_cache():  # for the upper endpoint of the SD
        draws = fit_group(load_vibro_study(Path(PUBLIC_DATA_DIRECTORY), task), learns_rate_priors=False).draws
    baseline, difference = draws.cells[0], draws.cells[1] - draws.cells[0]
    for samples, expected in zip(
        [baseline[0], np.exp(baseline[1]), *difference, draws.sds[0, 1]], VIBRO_NUTS_REFERENCE[task], strict=True
    ):
        assert [samples.mean(), *np.quantile(samples, [0.025, 0.975])] == pytest.approx(
            expected, abs=0.15 * samples.std()
        )


def test_precise_curves_match_exact_normal_model_posterior():
    """With μ known for each participant, the posterior of the group mean is computed on a grid of the mean and τ."""
    midpoints = np.array([-1.1, -0.4, -0.2, 0.1, 0.5, 0.6, 1.3])
    curves = [
        replace(
            build_noise_free_study({"a": ndtr(LEVELS - mu)}, participant_count=1, trial_count=10**6).curves[0],
            participant=str(mu),
        )
        for mu in midpoints
    ]
    estimate = summarise_group(editing.replace_curves(Study(), curves, "")).cell_estimates[0]["pse"]
    mean, sd = np.meshgrid(np.linspace(-5, 5, 2001), np.linspace(0.05, 8, 800), indexing="ij")
    log_likelihood = -0.5 * ((midpoints - mean[..., None]) ** 2).sum(axis=2) / sd**2 - len(midpoints) * np.log(sd)
    cumulative_mass = np.exp(log_likelihood - 0.5 * (mean / 6) ** 2 - 0.5 * (sd / 1.5) ** 2).sum(axis=1).cumsum()
    expected = np.interp([0.025, 0.5, 0.975], cumulative_mass / cumulative_mass[-1], mean[:, 0])
    assert [estimate.lower, estimate.median, estimate.upper] == pytest.approx(expected, abs=0.15 * estimate.sd)


def test_thresholds_on_a_log_axis_are_compared_as_a_ratio():
    x = np.array([0.25, 0.5, 1, 2, 3, 4, 6, 8, 16, 32])
    proportions = {level: 0.5 + 0.46 * ndtr(np.log10(x / midpoint) / 0.2) for level, midpoint in (("a", 2), ("b", 3))}
    summary = summarise_group(build_noise_free_study(proportions, x, task="forced-choice", log=True, eta=0))
    assert summary.cell_estimates[0]["threshold"].value == pytest.approx(2 * 10 ** (0.2 * ndtri(0.25 / 0.46)), rel=0.01)
    ratios = {
        effect_estimate.measure.key: effect_estimate.estimate.value for effect_estimate in summary.effect_estimates
    }
    assert ratios == pytest.approx({"pse": 1.5, "threshold": 1.5, "jnd": 1}, rel=0.02)
    assert f"raises the 75% threshold by a factor of {ratios['threshold']:.3f} [" in build_sentences(summary, ())[0]


def test_decreasing_cell_has_separate_direction_and_threshold():
    study = build_noise_free_study({"a": ndtr(LEVELS - 0.5), "b": ndtr(0.5 - LEVELS)})
    summary = summarise_group(replace(study, reporting=ReportingSettings(threshold_percent=84.13)))
    assert [cell["threshold"].value for cell in summary.cell_estimates] == pytest.approx([1.5, -0.5], abs=0.02)
    assert "directions" in get_notice_keys(summary)


def test_the_window_of_simultaneity_is_recovered():
    proportions = {
        level: ndtr((LEVELS + criterion) / 0.7) - ndtr((LEVELS - criterion) / 0.7)
        for level, criterion in (("a", 1), ("b", 1.5))
    }
    summary = summarise_group(build_noise_free_study(proportions, trial_count=400, task="simultaneity", lapse=0))
    assert [cell["window"].value for cell in summary.cell_estimates] == pytest.approx([2, 3], rel=0.02)


def test_monotonic_same_responses_give_no_window_estimate():
    with mock.patch.object(sampling, "_MAX_STEPS", 80):
        summary = summarise_group(
            build_noise_free_study({"a": ndtr(LEVELS)}, trial_count=20, task="simultaneity", lapse=0)
        )
    assert not (summary.cell_estimates[0]["pse"].is_identified or summary.cell_estimates[0]["window"].is_identified)


def test_trends_and_interactions_are_recovered():
    study = simulate_study(
        1, 6, (2, 3), effect=(0.4, 0.1), participant_sd=(0.2, 0.1), effect_sd=(0, 0), trial_count=2_000
    )
    estimates = {
        (effect_estimate.effect.kind, effect_estimate.measure.key): effect_estimate.estimate.value
        for effect_estimate in summarise_group(study).effect_estimates
    }
    assert [estimates["trend", "pse"], estimates["trend", "jnd"]] == pytest.approx([0.4, np.exp(0.1)], abs=0.02)
    assert [estimates["interaction", "pse"], estimates["interaction", "jnd"]] == pytest.approx([0, 1], abs=0.04)


def test_missing_cell_does_not_confound_main_effects():
    design = build_design_from_labels("1ax", "1bx", "1ay", "2ax", "2bx", "2ay")
    weights = {
        effect.factor: dict(zip(design.cells, effect.weights, strict=True)) for effect in list_effects(design)[:2]
    }
    assert weights["A"] == {("a", "x"): -1, ("b", "x"): 1, ("a", "y"): 0}
    assert weights["B"] == {("a", "x"): -1, ("b", "x"): 0, ("a", "y"): 1}
    assert not list_effects(build_design_from_labels("1ax", "1by", "2ax", "2by"))


@pytest.mark.parametrize(
    ("labels", "expected_terms"),
    [
        (["1a", "2b"], ["", ""]),
        (["1ax", "1bx", "2ay", "2by"], ["", "A", "", "A"]),
        (["1ax", "1ay", "1bx", "1by", "2ax"], ["", "A", "B", "AB"]),
        (["1a", "1a", "1b", "1b", "2a"], ["", "A", "A"]),
        (list(map("".join, product("12", "ab", "ab", "ab"))), ["", "A", "B", "C", "AB", "AC", "BC", "ABC"]),
    ],
)
def test_every_within_participant_effect_has_a_random_effect(labels, expected_terms):
    assert ["".join(term.factors) for term in build_design_from_labels(*labels).terms] == expected_terms


def test_non_identifiable_curves_contribute_to_group_estimate():
    study = simulate_study(2, 8, (2,))
    floor_study = transform_rows(
        study, lambda row: replace(row, greater=0.0, less=20.0), lambda curve: curve.participant == "P1"
    )
    full_summary, reduced_summary = (
        summarise_group(floor_study),
        summarise_group(label_editing.exclude_participant(floor_study, "P1", "asleep")),
    )
    assert full_summary.cell_estimates[0]["pse"].value > reduced_summary.cell_estimates[0]["pse"].value + 0.3
    assert full_summary.shrunk_estimates[0]["pse"].lower > 3 and 0 not in reduced_summary.shrunk_estimates
    assert "Participant P1 was excluded (reason: “asleep”)." in format_group_methods(reduced_summary)


def test_chance_level_cell_has_no_estimate_and_other_contrasts_remain():
    study = simulate_study(3, 6, (3,))
    summary = summarise_group(
        transform_rows(
            study, lambda row: replace(row, greater=10.0, less=10.0), lambda curve: curve.factors == (("A", "2"),)
        )
    )
    assert not any(estimate.is_identified for estimate in summary.cell_estimates[2].values())
    estimable_levels = {
        effect_estimate.effect.levels
        for effect_estimate in summary.effect_estimates
        if effect_estimate.estimate.is_identified
    }
    assert estimable_levels == {("0", "1")} and "vague-cells" in get_notice_keys(summary)


def test_small_sample_and_outlying_participants_are_reported():
    study = simulate_study(4, 7, (2,))
    assert get_notice_keys(summarise_group(study)) == []
    assert get_notice_keys(summarise_group(simulate_study(4, 3, (2,)))) == ["few-participants"]
    outlier_study = transform_rows(
        study, lambda row: replace(row, level=row.level + 6), lambda curve: curve.participant == "P3"
    )
    (notice,) = list_notices(summarise_group(outlier_study))
    assert notice.key == "far" and notice.fix.transform(outlier_study).excluded_participants == (
        ("P3", "Far from the rest (PSE)"),
    )


@pytest.mark.parametrize("participants", [{"P3"}, {"P1", "P2", "P3", "P4"}])
def test_swapped_responses_do_not_change_estimates_and_can_be_fixed(participants):
    study = simulate_study(4, 7, (2,))
    swapped_study = transform_rows(study, swap_responses, lambda curve: curve.participant in participants)
    expected, actual = summarise_group(study), summarise_group(swapped_study)
    assert actual.cell_estimates[0]["jnd"].value == pytest.approx(expected.cell_estimates[0]["jnd"].value, rel=0.01)
    (notice,) = list_notices(actual)
    assert notice.fix.transform(swapped_study) == study


def test_outlying_individual_contrast_is_reported_and_listed():
    study = simulate_study(6, 10, (2,), effect_sd=(0, 0))
    study = transform_rows(study, lambda row: replace(row, level=row.level + 2), lambda curve: curve.id == 5)
    summary, results = summarise_group(study), fit_study(study)
    assert "Participant P3 is far" in list_notices(summary)[0].text
    (contrast,) = (
        candidate
        for candidate in compute_individual_contrasts(summary, results)
        if candidate.participant == "P3" and candidate.effect_estimate.sign
    )
    first_pse, second_pse = (fit_result.summary.estimates["pse"] for fit_result in results[4:6])
    assert contrast.effect_estimate.estimate.mean == pytest.approx(second_pse.mean - first_pse.mean, abs=0.01)
    assert contrast.effect_estimate.estimate.sd == pytest.approx(np.hypot(first_pse.sd, second_pse.sd), rel=0.05)


def test_guessing_participant_is_reported_with_influence_on_conclusion():
    study = simulate_study(7, 12, group_count=2, effect=(0, 0.5), participant_sd=(0.3, 0.1), trial_count=60)
    study = transform_rows(study, lambda row: replace(row, greater=30.0, less=30.0), lambda curve: curve.id == 0)
    summary = summarise_group(study)
    assert get_notice_keys(summary) == ["guessing"] and not any(
        effect_estimate.sign for effect_estimate in summary.effect_estimates
    )
    (notice,) = iter_influence_notices(summary, ignore_progress)
    assert "depends on P1" in notice.text and "JND is 1." in notice.text


def test_participant_with_one_level_is_not_flagged_as_guessing():
    study = simulate_study(1, 6)
    assert "guessing" not in get_notice_keys(
        summarise_group(editing.set_rows(study, 0, study.curves[0].counts.rows[3:4]))
    )


def test_contrast_missing_in_one_group_reports_contributing_group():
    study = simulate_study(1, 8, (2,), group_count=2)
    study = editing.select_curves(
        study, [curve for curve in study.curves if curve.factors != (("Group", "G1"), ("A", "1"))]
    )
    summary = summarise_group(study)
    assert sum(sentence.endswith("only on Group G0 (n = 4).") for sentence in build_sentences(summary, ())) == 2
    assert "(G0, n = 4; G1, n = 4)" in format_group_methods(
        summary
    ) and "no data: Group G1, A 1." in format_group_methods(summary)


def test_sentences_give_long_names_in_full():
    names = {
        level: "Long adaptation to leftward motion at high contrast, " + side
        for level, side in zip("01", "LR", strict=True)
    }
    study = simulate_study(5, 5, (2,))
    curves = tuple(replace(curve, factors=(("A", names[curve.factors[0][1]]),)) for curve in study.curves)
    result_sentences = build_sentences(summarise_group(replace(study, curves=curves)), ())
    assert result_sentences and all(name in sentence for name in names.values() for sentence in result_sentences)


def test_results_are_deterministic_and_edit_retabulates_one_curve():
    study = simulate_study(5, 5, (2,))
    cell_draws = fit_group(study).draws.cells
    clear_cache()
    assert np.array_equal(cell_draws, fit_group(study).draws.cells)
    reordered_study = label_editing.set_level_order(study, "A", ["1", "0"])
    clear_cache()
    assert np.array_equal(cell_draws[::-1], fit_group(reordered_study).draws.cells)
    with mock.patch.object(
        group_analysis, "tabulate_likelihood", wraps=group_analysis.tabulate_likelihood
    ) as tabulate_spy:
        fit_group(editing.set_cells(study, 3, {(0, 0): -3.5}))
    assert tabulate_spy.call_count == 1


def test_truncated_sampling_reports_non_convergence():
    with mock.patch.object(sampling, "_INITIAL_STEPS", 10), mock.patch.object(sampling, "_MAX_STEPS", 10):
        summary = summarise_group(simulate_study(5, 6, (2,)))
    assert "unstable" in get_notice_keys(summary) and "fell short" in format_group_methods(summary)


def test_ess_detects_autocorrelation_and_r_hat_detects_offset_superchain():
    noise = np.random.default_rng(0).normal(size=(1, 600, 64))
    autocorrelated_draws = lfilter([1], [1, -0.6], noise, axis=1)[:, 100:]
    assert compute_ess(autocorrelated_draws)[0] == pytest.approx(autocorrelated_draws.size * 0.4 / 1.6, rel=0.1)
    assert compute_nested_r_hat(noise)[0] < 1.001 and compute_nested_r_hat(noise + (np.arange(64) < 8))[0] > 1.05


def test_custom_prior_applies_to_cell_means():
    study = editing.update_model(simulate_study(5, 5, (2,)), mu_prior=(1.0, 0.01))
    assert summarise_group(study).cell_estimates[0]["pse"].value == pytest.approx(1, abs=0.01)
    vague_summary, default_summary = (
        summarise_group(editing.update_model(study, mu_prior=prior)) for prior in ((0.0, 1e20), None)
    )
    assert vague_summary.cell_estimates[0]["pse"].value == pytest.approx(
        default_summary.cell_estimates[0]["pse"].value, abs=0.02
    )


def test_group_model_requires_two_participants():
    with pytest.raises(InputError, match="at least two participants"):
        fit_group(label_editing.exclude_participant(simulate_study(1, 2, (2,)), "P1"))
