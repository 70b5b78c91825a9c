"""Simulated studies whose conditions may differ in lapses, and in nothing else."""

import numpy as np
from scipy.special import ndtr

from core.psychometric.study import Counts, Curve, Row, Study
from tests.paths import REGRESSION_DIRECTORY

GROUP_LAPSES_PATH = REGRESSION_DIRECTORY / "group_lapses.csv"


def simulate_lapse_study(seed, lapse_rates, participant_count=10, lapsing_count=None, max_level=3, trial_count=30):
    """Simulate one within-participant condition for each of `lapse_rates`. The typical participant has μ = 0, σ = 1.

    With `lapsing_count`, only that many participants lapse.
    """
    rng, levels, curves = np.random.default_rng(seed), np.linspace(-max_level, max_level, 7), []
    for participant in range(participant_count):
        participant_mean = rng.normal(0, (0.3, 0.2))
        has_lapses = lapsing_count is None or participant < lapsing_count
        for condition, lapse_rate in enumerate(np.multiply(lapse_rates, has_lapses)):
            mu, log_sigma = rng.normal(participant_mean, 0.1)
            probabilities = lapse_rate + (1 - 2 * lapse_rate) * ndtr((levels - mu) / np.exp(log_sigma))
            greater_counts = rng.binomial(trial_count, probabilities).astype(float)
            rows = np.column_stack([levels, greater_counts, trial_count - greater_counts]).tolist()
            counts = Counts(tuple(Row(*row) for row in rows))
            curves.append(Curve("", counts, f"P{participant + 1}", (("Condition", f"C{condition}"),), len(curves)))
    return Study(tuple(curves))
