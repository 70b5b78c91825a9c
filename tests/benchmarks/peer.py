"""Fitting speed and memory compared with psignifit."""

import statistics
import tempfile
import warnings
from functools import partial
from pathlib import Path

import numpy as np
lazy import psignifit

from core.cli.fit_model import format_task_option
from core.psychometric.curve.posterior import fit_posterior
from core.psychometric.curve.summary import summarise_posterior
from core.psychometric.grid.observations import build_observations
from core.psychometric.model.settings import Model, ReportingSettings
from tests.benchmarks.measurement import (
    format_duration,
    format_markdown_table,
    get_peak_megabytes,
    mark_if_missed,
    measure_seconds,
    run_batch,
    run_in_subprocess,
)
from tests.simulated import simulate_observer, write_csv
from tests.simulated_files import load_curves

YES_NO_MODEL, TWO_AFC_MODEL, FOUR_AFC_MODEL = Model("yes-no"), Model("forced-choice"), Model("forced-choice", 4)
DESIGNS = [(TWO_AFC_MODEL, 40, 7), (TWO_AFC_MODEL, 100, 13), (YES_NO_MODEL, 20, 7), (YES_NO_MODEL, 60, 11)]
CURVES_PER_FILE = 40
WIDTH_PER_SIGMA = 3.289707


def load_public_curve(data_directory, file_name, curve_index=0, log=False):
    return build_observations(
        load_curves(data_directory / "psychometric" / file_name)[curve_index].counts, Model(log=log)
    )[0]


def simulate_dataset(model, trial_count, level_count, seed):
    """Simulate observations for `model` at `level_count` levels in [-3, 3], with a lapse rate of 0.02."""
    return simulate_observer(
        seed, trial_count, np.linspace(-3, 3, level_count), guess=model.fixed_guess or 0.04, lapse=0.02
    )


def iter_datasets(data_directory):
    """Yield (title, model, observations) for each public and simulated data set."""
    yield "ecc2, first curve (log)", FOUR_AFC_MODEL, load_public_curve(data_directory, "ecc2.csv", 0, log=True)
    yield "ecc2, last curve (log)", FOUR_AFC_MODEL, load_public_curve(data_directory, "ecc2.csv", -1, log=True)
    yield "staircase_2afc, first", TWO_AFC_MODEL, load_public_curve(data_directory, "staircase_2afc.csv")
    yield "quest400", TWO_AFC_MODEL, load_public_curve(data_directory, "quest400.csv")
    yield "hecht1942, first curve (log)", YES_NO_MODEL, load_public_curve(data_directory, "hecht1942.csv", log=True)
    yield "qpdat, first curve", YES_NO_MODEL, load_public_curve(data_directory, "qpdat.csv")
    yield "vibro_exp3, first curve", YES_NO_MODEL, load_public_curve(data_directory, "vibro_exp3.csv")
    yield "bliss_beetles", YES_NO_MODEL, load_public_curve(data_directory, "bliss_beetles.csv")
    for seed, (model, trial_count, level_count) in enumerate(DESIGNS):
        yield (
            f"simulated, {level_count} × {trial_count} trials",
            model,
            simulate_dataset(model, trial_count, level_count, 20 + seed),
        )


def fit_with_kakushin(observations, model):
    return summarise_posterior(fit_posterior(observations, model), ReportingSettings()).posterior


def fit_with_psignifit(posterior):
    """Fit the model of `posterior` with psignifit, using the flat part of the same prior."""
    observations, (low, high) = posterior.data, posterior.flat_region.sigma
    bounds = {
        "threshold": posterior.flat_region.mu,
        "width": (WIDTH_PER_SIGMA * max(low, high / 1000), WIDTH_PER_SIGMA * high),
    }
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return psignifit.psignifit(
            np.column_stack([observations.x, observations.greater, observations.trials]),
            sigmoid="norm",
            experiment_type=get_task_name(posterior.model),
            bounds=bounds,
            priors=dict.fromkeys(bounds, np.ones_like),
        )


def get_task_name(model):
    """Return psignifit's experiment type for `model`."""
    return "yes/no" if model.task == "yes-no" else f"{model.alternatives}AFC"


def measure_fit_memory(library, trial_count):
    posterior = fit_with_kakushin(simulate_dataset(YES_NO_MODEL, trial_count, 9, 0), YES_NO_MODEL)
    if library == "psignifit":
        fit_with_psignifit(posterior)
    return get_peak_megabytes()


def time_batch_per_curve(model, trial_count, level_count):
    """Return the batch command's seconds per curve, without and with the goodness-of-fit checks."""
    rows = [("condition", "level", "greater", "less")]
    for seed in range(CURVES_PER_FILE):
        observations = simulate_dataset(model, trial_count, level_count, 100 + seed)
        rows += [
            (f"Curve {seed}", *row) for row in zip(observations.x, observations.greater, observations.less, strict=True)
        ]
    with tempfile.TemporaryDirectory() as temporary_directory:
        command = (
            "fit",
            str(write_csv(Path(temporary_directory) / "curves.csv", rows)),
            "--task",
            format_task_option(model),
        )
        return [
            measure_seconds(partial(run_batch, *command, *extra_arguments), 3) / CURVES_PER_FILE
            for extra_arguments in (["--no-checks"], [])
        ]


def report_batch_speed(psignifit_times):
    rows, speed_ups = [], []
    for (model, trial_count, level_count), psignifit_seconds in zip(DESIGNS, psignifit_times, strict=True):
        fit_seconds, seconds_with_checks = time_batch_per_curve(model, trial_count, level_count)
        speed_ups.append(psignifit_seconds / fit_seconds)
        rows.append(
            [
                f"{get_task_name(model)}, {level_count} × {trial_count} trials",
                f"{1000 * fit_seconds:.1f} ms",
                mark_if_missed(f"{speed_ups[-1]:.0f}×", speed_ups[-1] >= 150),
                mark_if_missed(f"{1000 * seconds_with_checks:.1f} ms", seconds_with_checks <= 2 * fit_seconds),
            ]
        )
    yield (
        f"`kakushin-batch fit --json` on a file of {CURVES_PER_FILE} simulated curves, from reading to printing, "
        "against psignifit's time above for one such curve. Neither is charged for starting Python. No speed-up should "
        "be under 150×, and the goodness of fit should at most double the time."
    )
    yield format_markdown_table(
        ["Curves", "Each, with `--no-checks`", "Speed-up", "Each, with the goodness of fit"], rows
    )
    mean = statistics.geometric_mean(speed_ups)
    yield f"Geometric mean: {mark_if_missed(f'{mean:.0f}×', mean >= 300)} (target 300×)."


def run_section(data_directory):
    rows, speed_ups, psignifit_times = [], [], []
    # Warm-up, so that import time is excluded for both libraries.
    fit_with_psignifit(fit_with_kakushin(simulate_dataset(TWO_AFC_MODEL, 10, 5, 0), TWO_AFC_MODEL))
    for name, model, observations in iter_datasets(data_directory):
        is_fast_case = model is not YES_NO_MODEL and len(observations.x) < 50
        kakushin_seconds, psignifit_seconds = (
            measure_seconds(partial(fit_with_kakushin, observations, model), 7),
            measure_seconds(partial(fit_with_psignifit, fit_with_kakushin(observations, model)), 1 + 2 * is_fast_case),
        )
        speed_ups.append(psignifit_seconds / kakushin_seconds)
        psignifit_times.append(psignifit_seconds)
        speed_up = mark_if_missed(f"{speed_ups[-1]:.0f}×", speed_ups[-1] >= 50)
        rows.append(
            [
                name,
                get_task_name(model),
                f"{1000 * kakushin_seconds:.1f} ms",
                format_duration(psignifit_seconds),
                speed_up,
            ]
        )
    yield "## Fitting, beside psignifit (`peer`)"
    yield (
        "Both fit the normal shape. psignifit 4.3 gets the flat part of Kakushin's prior, without its tails. "
        "Kakushin's time is the median of 7 fits with their summaries; psignifit's is the median of 3 for the short "
        "forced-choice sets, and one run for the rest. No speed-up should be under 50×."
    )
    yield format_markdown_table(["Data", "Task", "Kakushin", "psignifit", "Speed-up"], rows)
    mean = statistics.geometric_mean(speed_ups)
    yield f"Geometric mean: {mark_if_missed(f'{mean:.0f}×', mean >= 200)} (target 200×)."
    yield from report_batch_speed(psignifit_times[-len(DESIGNS) :])
    typical_memory, large_memory, psignifit_memory = (
        run_in_subprocess(measure_fit_memory, *case)[0] for case in (("", 40), ("", 5_000), ("psignifit", 40))
    )
    typical_text, large_text = (
        mark_if_missed(f"{memory:.0f} MB", memory < 300) for memory in (typical_memory, large_memory)
    )
    yield (
        f"Peak memory of a process that makes one yes/no fit: {typical_text} at 40 trials a level and {large_text} at "
        f"5,000 (target 300 MB); psignifit takes {psignifit_memory:.0f} MB."
    )
