"""Coverage, width and null Bayes factors of the study model, in families of studies that break simpler models."""

from math import log
from typing import NamedTuple

import numpy as np
from scipy import stats
from scipy.special import ndtr

from core.analysis.psychometric.evidence import compute_evidence
from core.analysis.psychometric.group import fit_group
from core.common.cache import clear_cache
from core.psychometric.group.summary import GroupSummary
from tests.benchmarks.measurement import format_markdown_table, mark_if_missed
from tests.benchmarks.short_sampling import SHORT_SAMPLING_NOTE, shorten_sampling
from tests.simulated_families import FAMILIES, STIMULUS_LEVELS, TRIAL_COUNT, simulate_family_study

STUDY_COUNT = 300
FIRST_SEED = 100_000
_SCORING_ITERATIONS = 25


class StudyOutcome(NamedTuple):
    """Arrays [contrast, parameter], and whether each Bayes factor is above 3 (NaN for a true effect)."""

    covered_mask: np.ndarray
    widths: np.ndarray
    classical_widths: np.ndarray
    false_evidence_mask: list


def estimate_curves(study):
    """Return each curve's maximum-likelihood μ and ln σ, by Fisher scoring of a probit regression."""
    proportions = np.array([[row.greater for row in curve.counts.rows] for curve in study.curves]) / TRIAL_COUNT
    proportions = proportions.clip(1e-3, 1 - 1e-3)  # keeps a perfectly separated curve finite
    regressors = np.column_stack([np.ones_like(STIMULUS_LEVELS), STIMULUS_LEVELS])
    coefficients = np.zeros((len(proportions), 2))
    for _ in range(_SCORING_ITERATIONS):
        z = (coefficients @ regressors.T).clip(-6, 6)
        density, p = stats.norm.pdf(z), ndtr(z)
        weights = density / (p * (1 - p))
        information = np.einsum("cl,la,lb->cab", weights * density, regressors, regressors)
        coefficients += np.linalg.solve(information, ((weights * (proportions - p)) @ regressors)[..., None])[..., 0]
    return np.column_stack([-coefficients[:, 0] / coefficients[:, 1], -np.log(coefficients[:, 1])])


def compute_classical_widths(family, study, effects):
    """Return the widths [contrast, parameter] of Welch's or Student's 95% intervals on the curves' own estimates."""
    estimates = estimate_curves(study).reshape(family.participant_count, family.level_count, 2)
    if family.small_group_size:
        interval = stats.ttest_ind(*np.split(estimates, [family.small_group_size]), equal_var=False)
        return np.diff(interval.confidence_interval(), axis=0)[0]
    contrasts = np.einsum("el,plk->pek", [effect.weights for effect in effects], estimates)
    if not family.has_covariate:
        return np.diff(stats.ttest_1samp(contrasts, 0).confidence_interval(), axis=0)[0]
    ages = np.array([age for _, age in study.covariates[0].values])
    responses = np.vstack([contrasts[:, 0].T, estimates.mean(axis=1).T])
    fits = [stats.linregress(ages - ages.mean(), response_values) for response_values in responses]
    errors = [[fit.intercept_stderr for fit in fits[:2]], *np.reshape([fit.stderr for fit in fits], (2, 2))[::-1]]
    return 2 * stats.t.ppf(0.975, len(ages) - 2) * np.array(errors)


def measure_study(family, seed):
    clear_cache()
    study = simulate_family_study(family, seed)
    summary = GroupSummary(study, fit_group(study))
    estimates = [
        effect_estimate.estimate for effect_estimate in (*summary.effect_estimates, *summary.covariate_estimates)
    ]
    endpoints = np.reshape([(estimate.lower, estimate.upper) for estimate in estimates], (-1, 2, 2))
    endpoints[:, 1] = np.log(endpoints[:, 1])
    true_values = np.zeros(endpoints.shape[:2])
    true_values[-1, 0] = family.get_age_effect(seed)
    nonzero_effect = (("Age", "A"), "mu") if true_values.any() else None
    return StudyOutcome(
        (endpoints[..., 0] <= true_values) & (true_values <= endpoints[..., 1]),
        np.diff(endpoints)[..., 0],
        compute_classical_widths(family, study, summary.effects),
        [
            np.nan
            if (effect_estimate.term, effect_estimate.parameter) == nonzero_effect
            else effect_estimate.log_bayes_factor > log(3)
            for effect_estimate in compute_evidence(summary)
        ],
    )


def build_family_row(name, seeds):
    with shorten_sampling():
        outcomes = [measure_study(FAMILIES[name], seed) for seed in seeds]
    covered_mask, widths, classical_widths, false_evidence_mask = map(np.array, zip(*outcomes, strict=True))
    coverage = covered_mask.mean(axis=0)
    width_ratios = (np.nanmean(widths, axis=0) / classical_widths.mean(axis=0)).mean(axis=0)
    false_evidence_rate = np.nanmean(false_evidence_mask, axis=0).max()
    return [
        name,
        *(
            mark_if_missed(f"{coverage_rate:.1%}", coverage_rate >= 0.91)
            for coverage_rate in (*coverage.mean(axis=0), coverage.min())
        ),
        *(mark_if_missed(f"{ratio:.2f}", ratio <= 1.3) for ratio in width_ratios),
        mark_if_missed(f"{false_evidence_rate:.1%}", false_evidence_rate <= 0.05),
    ]


def run_section(data_directory):
    yield "## People who differ in slopes, levels and groups (`group_families`)"
    yield (
        f"Each row is {STUDY_COUNT} simulated studies (tests/simulated_families.py), with {TRIAL_COUNT} trials at each "
        f"of {len(STIMULUS_LEVELS)} levels a curve. Coverage is that of the 95% intervals of all contrasts, trends and "
        "covariate slopes, and then of the one that covers least; the target is 91%, and a withheld interval misses. "
        "Width is the mean over the contrasts of the ratio to Student's or Welch's interval on each curve's "
        "maximum-likelihood estimates, with a target of at most 1.3. The last column is the largest share of studies "
        "in which a term with no effect has a Bayes factor above 3; the target is 5%. " + SHORT_SAMPLING_NOTE
    )
    headers = ["Family", "Covers, PSE", "Covers, JND", "Worst contrast", "Width, PSE", "Width, JND", "BF > 3"]
    seeds = FIRST_SEED + np.arange(len(FAMILIES) * STUDY_COUNT).reshape(len(FAMILIES), -1)
    yield format_markdown_table(headers, list(map(build_family_row, FAMILIES, seeds, strict=True)))
