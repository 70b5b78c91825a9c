"""Recovery and false positives of the previous answer's effect, and the time to derive columns."""

import argparse
import tempfile
import time
from itertools import count, islice
from pathlib import Path

import numpy as np
from scipy import stats
from scipy.special import ndtr

from core.cli import fit, fit_import, fit_model
from core.io.counts.drift_matching import match_trials
from core.psychometric.study import Study
from tests.benchmarks.importing import write_trials
from tests.benchmarks.measurement import format_duration, format_markdown_table, mark_if_missed
from tests.benchmarks.short_chains import DESCRIPTION, fit_with_short_chains
from tests.simulated_history import LEVELS, format_history_csv, simulate_trials

PARTICIPANT_COUNT, TRIAL_COUNT, SIMPLE_STUDY_COUNT = 12, 1_600, 500
# (pull, SD of the drift, its autocorrelation, whether it is adjusted for, number of studies to fit in full)
SCENARIOS = (
    (0.0, 0.0, 0.0, True, 0),
    (0.0, 0.3, 0.98, False, 0),
    (0.0, 0.3, 0.98, True, 60),
    (0.0, 0.3, 0.95, True, 0),
    (0.0, 0.3, 0.9, True, 60),
    (0.3, 0.0, 0.0, True, 0),
    (0.3, 0.3, 0.98, True, 20),
)
FIRST_SEED = 1_000


def import_study(path, *arguments):
    parser = argparse.ArgumentParser()
    fit.add_arguments(parser)
    options = parser.parse_args([str(path), "--task", "comparison", *arguments])
    return fit_model.apply_settings(fit_import.import_study(options, Study())[0], options)


def estimate_with_model(path, seed, *process):
    """Import and fit a study, and return the estimate and the interval of the fall in PSE after the answer 1."""
    path.write_text(format_history_csv(seed, *process, PARTICIPANT_COUNT, TRIAL_COUNT))
    summary = fit_with_short_chains(import_study(path, "--previous", "response"))
    estimate = summary.estimate_weighted_sum(summary.measures[0], -summary.effects[0].weights)
    return estimate.value, estimate.lower, estimate.upper


def fit_probit_pses(totals, counts):
    """Return the maximum-likelihood PSE of each row of `counts` [curve, level], by Fisher scoring."""
    design, coefficients = np.column_stack([np.ones_like(LEVELS), LEVELS]), np.tile([0.0, 1.0], (len(totals), 1))
    for _ in range(6):
        z = np.clip(coefficients @ design.T, -5, 5)
        probabilities, densities = ndtr(z), stats.norm.pdf(z)
        ratios = densities / (probabilities * (1 - probabilities))
        information = np.einsum("cl,li,lj->cij", totals * densities * ratios, design, design)
        scores = ((counts - totals * probabilities) * ratios) @ design
        coefficients += np.linalg.solve(information, scores[..., None])[..., 0]
    return -coefficients[:, 0] / coefficients[:, 1]


def estimate_with_t_tests(seed, is_adjusted, *process):
    """Return the estimates and Student's intervals [3, study], from each participant's own PSEs."""
    observer_count = PARTICIPANT_COUNT * SIMPLE_STUDY_COUNT
    levels, answers = simulate_trials(seed, *process, observer_count, TRIAL_COUNT)
    previous_answers, observers = answers[:-1].T.ravel(), np.repeat(np.arange(observer_count), len(answers) - 1)
    weights = match_trials(previous_answers + 1, observers) if is_adjusted else np.ones(len(observers))
    keys = (2 * observers + previous_answers) * len(LEVELS) + np.searchsorted(LEVELS, levels[1:].T.ravel())
    totals, counts = (
        np.bincount(keys, values).reshape(-1, len(LEVELS)) for values in (weights, weights * answers[1:].T.ravel())
    )
    pulls = fit_probit_pses(totals, counts).reshape(SIMPLE_STUDY_COUNT, PARTICIPANT_COUNT, 2) @ [1, -1]
    return pulls.mean(axis=1), *stats.ttest_1samp(pulls, 0, axis=1).confidence_interval()


def summarise_estimates(pull, is_adjusted, values, lower, upper):
    effect_rate = np.mean((lower > 0) | (upper < 0))
    return [
        f"{len(values):,}",
        f"{values.mean():.3f}",
        f"{np.mean((lower <= pull) & (pull <= upper)):.0%}",
        mark_if_missed(f"{effect_rate:.1%}", bool(pull) or not is_adjusted or effect_rate <= 0.07),
    ]


def run_section(data_directory):
    yield "## The previous answer (`history`)"
    yield (
        "Each simulated study has 12 people with σ = 1 and 1,600 trials each, and a criterion that drifts as an AR(1) "
        "process. With no pull, the 95% interval of the difference in PSE may exclude 0 in at most 7% of studies. "
        "*t* is Student's interval on each person's maximum-likelihood PSEs, which tests the adjustment on many "
        "studies. *Model* is `fit --previous response --task comparison`. " + DESCRIPTION
    )
    rows, seeds = [], count(FIRST_SEED)
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "trials.csv")
        for *process, is_adjusted, study_count in SCENARIOS:
            history_bias, drift_sd, autocorrelation = process
            drift = f"SD {drift_sd}, autocorrelation {autocorrelation}" if drift_sd else "None"
            labels = [drift, f"{history_bias:g}", "yes" if is_adjusted else "no"]
            estimates = estimate_with_t_tests(next(seeds), is_adjusted, *process)
            rows.append([*labels, "t", *summarise_estimates(history_bias, is_adjusted, *estimates)])
            if estimates := [estimate_with_model(path, seed, *process) for seed in islice(seeds, study_count)]:
                rows.append(
                    [*labels, "Model", *summarise_estimates(history_bias, is_adjusted, *np.transpose(estimates))]
                )
        write_trials(path, 1_000_000)
        start = time.process_time()
        import_study(path, "--previous", "response")
        seconds = time.process_time() - start
    headers = ["Drift", "True pull", "Adjusted", "Analysis", "Studies", "Mean estimate", "Coverage", "Excludes 0"]
    yield format_markdown_table(headers, rows)
    duration = mark_if_missed(format_duration(seconds), seconds <= 3)
    yield f"Importing a million trials with the adjusted previous answer takes {duration} of CPU time (target: 3 s)."
