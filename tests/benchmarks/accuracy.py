"""Accuracy of the automatic grid against an independent MCMC sampler."""

import numpy as np

from core.psychometric.curve.posterior import fit_posterior
from core.psychometric.grid.observations import build_observations
from core.psychometric.model.settings import Model
from tests import reference
from tests.benchmarks import peer
from tests.benchmarks.measurement import format_markdown_table, mark_if_missed
from tests.simulated import simulate_observations
from tests.simulated_files import load_curves


def iter_datasets(data_directory):
    yield from peer.iter_datasets(data_directory)
    for model in (peer.TWO_AFC_MODEL, peer.YES_NO_MODEL):
        for trial_count in (5, 5_000):
            yield (
                f"simulated, 9 × {trial_count:,} trials",
                model,
                peer.simulate_dataset(model, trial_count, 9, trial_count + 1),
            )
    rng, x = np.random.default_rng(3), np.linspace(-3, 3, 8)
    for model in map(Model, ("three-answers", "four-answers", "simultaneity")):
        for trial_count, sigma, criterion in ((10, 0.5, 1.5), (20, 1.0, 0.9), (200, 1.4, 1.2)):
            true_parameters = {"mu": 0.3, "sigma": sigma, "criterion": criterion}
            yield (
                f"simulated, 8 × {trial_count} trials",
                model,
                simulate_observations(rng, model, x, trial_count, true_parameters),
            )
    model, curves = Model("simultaneity"), load_curves(data_directory / "psychometric" / "simultaneity.xlsx")
    for name, curve in (("first", curves[0]), ("last", curves[-1])):
        yield f"simultaneity, {name} curve", model, build_observations(curve.counts, model)[0]


def run_section(data_directory):
    yield "## Accuracy of the automatic grid (`accuracy`)"
    yield (
        "The error is the largest gap in a median or 95% endpoint of μ, σ or C, in posterior SDs, from 3,000 "
        "Metropolis chains that share no code with Kakushin. It includes the chains' own error. The target is 0.1."
    )
    rows = []
    for name, model, observations in iter_datasets(data_directory):
        error = reference.compute_error_against_sampler(fit_posterior(observations, model), 500, 3_000)
        rows.append(
            [
                name,
                model.task if model.has_criterion else peer.get_task_name(model),
                mark_if_missed(f"{error:.3f}", error <= 0.1),
            ]
        )
    yield format_markdown_table(["Data", "Task", "Error"], rows)
