"""Planned probabilities of a clear result, against full refits of simulated new studies."""

import time
from copy import replace
from functools import partial

import numpy as np

from core.analysis.psychometric import planning
from core.analysis.psychometric.group import fit_group
from core.psychometric.group.summary import GroupSummary
from core.psychometric.study import Curve
from core.reporting.figures.planning import build_plan_figure
from tests.benchmarks.measurement import format_duration, format_markdown_table, mark_if_missed
from tests.benchmarks.short_chains import DESCRIPTION, fit_with_short_chains
from tests.simulated_detection import simulate_detection_study
from tests.simulated_studies import simulate_counts, simulate_study

REFIT_COUNT = 100
MAX_ERROR = 0.05
FIRST_SEED = 500


def simulate_detection_pilot(seed):
    rng = np.random.default_rng(seed)
    d_primes = rng.normal(1.2, 0.4, (12, 1)) + rng.normal((0, 0.4), 0.2, (12, 2))
    biases = rng.normal(0, 0.2, (12, 1)) + rng.normal((0, 0.15), 0.1, (12, 2))
    return simulate_detection_study(rng, d_primes, biases, 50)


simulate_pilot = partial(simulate_study, effect=(0.4, 0.2))
# The earlier study, and the new study's participants and trials a level.
SCENARIOS = {
    "Paired; 10 people, then 8": (partial(simulate_pilot, participant_count=10, within_level_counts=(2,)), 8, 10),
    "Two groups; 16 people, then 20": (partial(simulate_pilot, participant_count=16, group_count=2), 20, 40),
    "Three levels; 10 people, then 6": (partial(simulate_pilot, participant_count=10, within_level_counts=(3,)), 6, 20),
    "Detection; 12 people, then 14": (simulate_detection_pilot, 14, 20),
}


def simulate_curve(rng, task, theta, trial_count):
    if task == "signal-detection":
        return simulate_detection_study(rng, *theta.reshape(2, 1, 1), trial_count).curves[0].counts
    return simulate_counts(rng, task, theta[0], np.exp(theta[1]), trial_count=trial_count)


def simulate_new_study(rng, summary, participant_count, trial_count):
    """Draw cell means and a covariance from the posterior, and simulate a study. Return it and the cell means."""
    design, draws = summary.design, summary.posterior.draws
    covariance, cell_means = draws.covariance, draws.cells[..., rng.integers(draws.cells.shape[-1])]
    draw_index, groups = rng.integers(covariance.cell_sds.shape[-1]), np.unique(covariance.group_indices)
    matrices = [covariance.compute_matrix(index)[..., draw_index] for index in range(cell_means.shape[1])]
    curves = []
    for participant in range(participant_count):
        theta = np.transpose(list(map(rng.multivariate_normal, cell_means.T, matrices, strict=True)))
        for cell in np.flatnonzero(covariance.group_indices == groups[participant % len(groups)]):
            counts = simulate_curve(rng, summary.study.model.task, theta[cell], trial_count)
            factors = tuple(design.get_cell_levels(design.cells[cell]).items())
            curves.append(Curve("", counts, f"N{participant}", factors, len(curves)))
    return replace(summary.study, curves=tuple(curves)), cell_means


def refit_studies(rng, summary, participant_count, trial_count):
    """Return the first effect's true value, and its interval's endpoints minus that, as [3, measure, refit]."""
    results = []
    for _ in range(REFIT_COUNT):
        study, cell_means = simulate_new_study(rng, summary, participant_count, trial_count)
        cells = fit_with_short_chains(study).posterior.draws.cells
        weights = summary.effects[0].weights
        true_values = weights @ cell_means
        endpoints = np.quantile(np.tensordot(weights, cells, 1), [0.025, 0.975], axis=1)
        results.append([true_values, *(endpoints - true_values)])
    return np.moveaxis(results, 0, -1)


def compute_refit_probability(effects, lower_errors, upper_errors):
    """Return the fraction of intervals that exclude 0 when moved to each of `effects`, with their mirror images."""
    lower_errors, upper_errors = np.r_[lower_errors, -upper_errors], np.r_[upper_errors, -lower_errors]
    return np.mean((effects[:, None] + lower_errors > 0) | (effects[:, None] + upper_errors < 0))


def run_section(data_directory):
    yield "## Planning (`planning`)"
    yield (
        f"Each design is a simulated study, from whose posterior {REFIT_COUNT} new studies are drawn and "
        "fitted. *Refits* is the fraction of their intervals that exclude 0, with a standard error up to 5 points. "
        "*Smoothed* reduces that to about 3: it moves each interval, and its mirror image, to every draw of the "
        "effect, or to the typed effect. The target is a plan within 5 points of it. " + DESCRIPTION
    )
    rows, durations = [], []
    for seed, (name, (simulate, participant_count, trial_count)) in enumerate(SCENARIOS.items(), FIRST_SEED):
        study = simulate(seed)
        summary = GroupSummary(study, fit_group(study))
        start = time.process_time()
        effect, measure = next(iter(planning.list_plan_targets(summary).values()))
        build_plan_figure(planning.build_plans(summary, [(effect, measure, None)], [None], [None])[0], 0.8)
        durations.append(time.process_time() - start)
        results = refit_studies(np.random.default_rng(seed), summary, participant_count, trial_count)
        for measure, (true_values, lower, upper) in zip(summary.measures, results.swapaxes(0, 1), strict=True):
            effect, typed_effect = summary.effects[0], np.round(np.median(upper - lower) * 0.7, 2)
            for effects in (summary.compute_draws(measure, effect.weights), np.array([typed_effect])):
                size = None if len(effects) > 1 else float(measure.to_natural_scale(typed_effect))
                (plan,) = planning.build_plans(summary, [(effect, measure, size)], [participant_count], [trial_count])
                expected = compute_refit_probability(effects, lower, upper)
                refit_rate = np.mean((true_values + lower > 0) | (true_values + upper < 0))
                rows.append(
                    [
                        name,
                        trial_count,
                        measure.key,
                        f"{size:.2f}" if size else "as found",
                        "" if size else f"{refit_rate:.0%}",
                        f"{expected:.1%}",
                        mark_if_missed(f"{plan.probability:.1%}", abs(plan.probability - expected) <= MAX_ERROR),
                    ]
                )
    headers = ["Design", "Trials a level", "Measure", "True effect", "Refits", "Smoothed", "Plan"]
    yield format_markdown_table(headers, rows)
    duration = mark_if_missed(format_duration(max(durations)), max(durations) <= 2)
    yield f"After the study's fit, the slowest plan and its figure took {duration} of CPU time (target: 2 s)."
