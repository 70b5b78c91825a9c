"""Bayes factors on reference data sets, against brute-force integration, and for one observer with no effect."""

from math import log

import numpy as np

from core.analysis.psychometric.evidence import compute_evidence
from core.analysis.psychometric.group import fit_group
from core.psychometric.group.evidence import MAX_LOG_BAYES_FACTOR
from core.psychometric.group.summary import GroupSummary
from tests.benchmarks.measurement import format_markdown_table, mark_if_missed
from tests.benchmarks.short_sampling import SHORT_SAMPLING_NOTE, shorten_sampling
from tests.public_studies import build_palamedes_study, load_ecc2_study, load_selenium_study
from tests.reference_evidence import fit_normal_summaries, integrate_normal_summaries, simulate_normal_summaries
from tests.simulated_studies import simulate_study

NULL_STUDY_COUNT = 300
FIRST_SEED = 200_000
_PRIOR_SCALE = 0.5
_NORMAL_DESIGNS = (12, 2, 0), (12, 2, 0.4), (4, 2, 1), (7, 2, 3), (9, 3, 0.3), (5, 3, 1), (8, 4, 0), (5, 4, 0.4)
_REFERENCE_DRAW_COUNT = 400_000


def get_log_bayes_factors(study):
    """Return the ln BF of `study` by (term, parameter)."""
    results = compute_evidence(GroupSummary(study, fit_group(study)))
    return {
        (" × ".join(term_evidence.term), term_evidence.parameter): term_evidence.log_bayes_factor
        for term_evidence in results
    }


def format_bayes_factor(log_bayes_factor):
    return "> 1,000" if log_bayes_factor > MAX_LOG_BAYES_FACTOR else f"{np.exp(log_bayes_factor):.3g}"


def build_reference_rows(data_directory):
    expectations = [
        ("Palamedes' demo", build_palamedes_study(), "Condition", {"mu": 3, "sigma": None}),
        ("selenium.csv", load_selenium_study(data_directory), "type", {"mu": 100, "sigma": 100}),
        ("ecc2.csv", load_ecc2_study(data_directory), "Size", {"mu": 1000, "sigma": None}),
    ]
    for name, study, factor, lower_bounds in expectations:
        for parameter, bound in lower_bounds.items():
            value = get_log_bayes_factors(study)[factor, parameter]
            bayes_factor_cell = mark_if_missed(format_bayes_factor(value), value > log(bound) if bound else value < 0)
            yield [name, factor, parameter, f"> {bound:,}" if bound else "< 1", bayes_factor_cell]


def build_integration_row(participant_count, level_count, effect):
    estimates = simulate_normal_summaries(participant_count, level_count, effect)
    actual = fit_normal_summaries(estimates, _PRIOR_SCALE)[1]
    expected = integrate_normal_summaries(estimates, _PRIOR_SCALE, _REFERENCE_DRAW_COUNT)[0]
    error = np.abs(actual - expected)[np.abs(expected) < log(100)].max()
    return [
        f"{participant_count} people, {level_count} levels, steps of {effect}",
        ", ".join(f"{value:.2f}" for value in expected),
        mark_if_missed(f"{error:.2f}", error <= 0.3),
    ]


def build_null_row():
    log_bayes_factors = []
    for seed in range(FIRST_SEED, FIRST_SEED + NULL_STUDY_COUNT):
        study = simulate_study(seed, 1, (3,), effect_sd=(0, 0), task="comparison-lapse", trial_count=30)
        with shorten_sampling():
            log_bayes_factors.append(list(get_log_bayes_factors(study).values()))
    false_positive_rates = (np.array(log_bayes_factors) > log(3)).mean(axis=0)
    return [
        "One observer, 3 conditions",
        *(mark_if_missed(f"{rate:.1%}", rate <= 0.05) for rate in false_positive_rates),
    ]


def run_section(data_directory):
    yield "## Bayes factors (`group_evidence`)"
    yield "Published data sets with a known answer, at the default s:"
    yield format_markdown_table(["Data", "Factor", "Parameter", "Expected", "BF"], build_reference_rows(data_directory))
    yield (
        f"Simulated estimates with normal errors, and s = {_PRIOR_SCALE}. The reference integrates every normal effect "
        f"analytically, and the covariance over {_REFERENCE_DRAW_COUNT:,} draws from its prior. The error is the "
        "largest among the Bayes factors from 1/100 to 100; the target is 0.3."
    )
    rows = [build_integration_row(*design) for design in _NORMAL_DESIGNS]
    yield format_markdown_table(["Study", "Reference ln BF at s/2, s, 2s", "Error in ln BF"], rows)
    yield (
        f"The share of {NULL_STUDY_COUNT} simulated studies with no effect, and 2% lapses, whose Bayes factor is above "
        "3. The target is 5%; the section above has groups. " + SHORT_SAMPLING_NOTE
    )
    yield format_markdown_table(["Design", "μ", "σ"], [build_null_row()])
