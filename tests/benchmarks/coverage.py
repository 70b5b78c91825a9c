"""Frequentist coverage of credible intervals."""

import warnings
from typing import get_args

import numpy as np
lazy import psignifit

from core.psychometric.curve.posterior import fit_posterior
from core.psychometric.curve.summary import summarise_posterior
from core.psychometric.model.settings import Model, ReportingSettings, Task
from tests import reference
from tests.benchmarks.measurement import format_markdown_table, mark_if_missed
from tests.simulated import estimate_prior_coverage, simulate_observations

OBSERVER_COUNT = 1_000
PSIGNIFIT_OBSERVER_COUNT = 40
LEVELS = np.arange(1.0, 6)
COMPARISON_MODEL, TWO_AFC_MODEL = Model("comparison"), Model("forced-choice")
# Each scenario's model, levels, trial count, and the ranges from which μ and σ are drawn.
SCENARIOS = {
    "Shallow": (COMPARISON_MODEL, LEVELS, 30, (2, 7), (3, 8)),
    "Steep": (COMPARISON_MODEL, LEVELS, 30, (2, 4), (0.15, 0.5)),
    "Off-centre": (COMPARISON_MODEL, LEVELS, 30, (5, 7), (0.8, 2)),
    "One far level": (COMPARISON_MODEL, np.r_[LEVELS, 3000], 20, (2, 4), (0.7, 2)),
    "2AFC, centred, 20 trials": (TWO_AFC_MODEL, LEVELS, 20, (2.5, 3.5), (0.7, 1.5)),
    "2AFC, centred, 10 trials": (TWO_AFC_MODEL, LEVELS, 10, (2.5, 3.5), (0.7, 1.5)),
    "2AFC, off-centre, 20 trials": (TWO_AFC_MODEL, LEVELS, 20, (3.5, 5.5), (0.7, 2)),
}


def simulate_observers(scenario):
    """Yield (observations, true μ, true threshold) for `scenario`. The threshold is at 75% for both tasks."""
    model, x, trial_count, mu_range, sigma_range = SCENARIOS[scenario]
    rng = np.random.default_rng(list(SCENARIOS).index(scenario))
    for _ in range(OBSERVER_COUNT):
        true_parameters = {"mu": rng.uniform(*mu_range), "sigma": rng.uniform(*sigma_range)}
        if model is TWO_AFC_MODEL:
            true_parameters |= {"guess": 0.5, "lapse": rng.uniform(0, 0.04)}
        unscaled_probability = (0.75 - true_parameters.get("guess", 0)) / (
            1 - true_parameters.get("guess", 0) - true_parameters.get("lapse", 0)
        )
        threshold = true_parameters["mu"] + true_parameters["sigma"] * reference.SHAPE_DISTRIBUTIONS["normal"].ppf(
            unscaled_probability
        )
        yield simulate_observations(rng, model, x, trial_count, true_parameters), true_parameters["mu"], threshold


def is_covered_by_psignifit(observations, model, true_mu):
    """Return whether psignifit's 95% interval of the midpoint, with default priors, contains `true_mu`."""
    options = {"experiment_type": "2AFC"} if model is TWO_AFC_MODEL else {"experiment_type": "equal asymptote"}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        psignifit_result = psignifit.psignifit(
            np.column_stack([observations.x, observations.greater, observations.trials]), sigmoid="norm", **options
        )
    lower, upper = psignifit_result.confidence_intervals["threshold"]["0.95"]
    return lower <= true_mu <= upper


def compute_scenario_row(scenario):
    model, coverage_flags, psignifit_flags, kakushin_flags = SCENARIOS[scenario][0], {"mu": [], "threshold": []}, [], []
    for observer_index, (observations, *true_values) in enumerate(simulate_observers(scenario)):
        estimates = summarise_posterior(
            fit_posterior(observations, model), ReportingSettings(threshold_percent=75)
        ).estimates
        for name, true_value in zip(coverage_flags, true_values, strict=True):
            if estimates[name].is_identified:
                coverage_flags[name].append(estimates[name].lower <= true_value <= estimates[name].upper)
        if observer_index < PSIGNIFIT_OBSERVER_COUNT:
            psignifit_flags.append(is_covered_by_psignifit(observations, model, true_values[0]))
            kakushin_flags += coverage_flags["mu"][-1:] * estimates["mu"].is_identified
    reported_fraction = len(coverage_flags["threshold"]) / OBSERVER_COUNT
    return [
        scenario,
        *(mark_if_missed(f"{np.mean(flags):.1%}", np.mean(flags) >= 0.9) for flags in coverage_flags.values()),
        mark_if_missed(f"{reported_fraction:.1%}", reported_fraction >= 0.95 or scenario != "2AFC, centred, 20 trials"),
        f"{sum(kakushin_flags)} of {len(kakushin_flags)}",
        f"{sum(psignifit_flags)} of {len(psignifit_flags)}",
    ]


def run_section(data_directory):
    yield "## Coverage of 95% intervals (`coverage`)"
    yield (
        f"For each task, {OBSERVER_COUNT:,} observers drawn from the default prior give 30 trials at each of 8 "
        "levels. The target is 93–97%."
    )
    rows = []
    for task in (task for task in get_args(Task) if task != "signal-detection"):
        cells = [
            mark_if_missed(f"{coverage:.1%}", 0.93 <= coverage <= 0.97)
            for coverage in estimate_prior_coverage(task, OBSERVER_COUNT, seed=7)
        ]
        rows.append([task, *cells, ""][:4])
    yield format_markdown_table(["Task", "μ", "σ", "C"], rows)
    yield (
        f"In each family below, {OBSERVER_COUNT:,} observers who are not from the prior answer at the levels 1 to 5. "
        "Coverage is among the intervals that are shown (target 90%), with the threshold at 75%. Of the centred 2AFC "
        "sets with 20 trials, 95% should get a threshold. The last two columns are the first "
        f"{PSIGNIFIT_OBSERVER_COUNT} sets: how many intervals of μ hold the truth, beside psignifit 4.3 with "
        "its default priors."
    )
    headers = ["Family", "μ", "Threshold", "Gets a threshold", "Kakushin", "psignifit"]
    yield format_markdown_table(headers, [compute_scenario_row(scenario) for scenario in SCENARIOS])
    descriptions = (
        f"{name}: μ {mu[0]}–{mu[1]}, σ {sigma[0]}–{sigma[1]}, {trial_count} trials a level"
        for name, (_, _, trial_count, mu, sigma) in SCENARIOS.items()
    )
    yield ". ".join(descriptions) + ". The far level is 3,000, and 2AFC observers lapse on up to 4% of trials."
