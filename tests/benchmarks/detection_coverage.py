"""Frequentist coverage of the credible intervals of a group's contrasts in d′ and c."""

import numpy as np

from core.analysis.psychometric.group import fit_group
from core.psychometric.group.summary import GroupSummary
from tests.benchmarks.measurement import format_markdown_table, mark_if_missed
from tests.simulated_detection import simulate_detection_study

STUDY_COUNT, PARTICIPANT_COUNT, SEED = 170, 12, 2027
PARTICIPANT_SDS, EFFECT_SDS = np.array([0.5, 0.25]), np.array([0.3, 0.15])
FAMILIES = {
    "d′ 2.5 and 3.2": ((2.5, 0.0), (0.7, 0.3), 20, None),
    "d′ 2 in both, 10 trials of each stimulus": ((2.0, 0.2), (0.0, 0.0), 10, None),
    "d′ 2.5 and 3, people from Student's t₃": ((2.5, 0.3), (0.5, 0.0), 20, 3),
}
"""The first condition's (d′, c), their effects, the trials of each stimulus, and any degrees of freedom."""


def assess_study(rng, means, effects, trial_count, degrees_of_freedom):
    """Return the fraction of conditions with a rate of 0 or 1, and whether the intervals of d′ and c cover."""
    shape = 2, PARTICIPANT_COUNT, 2
    deviations = rng.standard_t(degrees_of_freedom, shape) if degrees_of_freedom else rng.standard_normal(shape)
    participant_means = means + np.array(effects) / 2 + PARTICIPANT_SDS * deviations[0]
    participant_effects = effects + EFFECT_SDS * deviations[1]
    d_primes, biases = participant_means.T[..., None] + participant_effects.T[..., None] * np.array([-0.5, 0.5])
    study = simulate_detection_study(rng, d_primes, biases, trial_count)
    results = GroupSummary(study, fit_group(study)).effect_estimates
    perfect_flags = [any(0 in (row.greater, row.less) for row in curve.counts.rows) for curve in study.curves]
    return np.mean(perfect_flags), *(
        effect_estimate.estimate.lower <= effect <= effect_estimate.estimate.upper
        for effect_estimate, effect in zip(results, effects, strict=True)
    )


def run_section(data_directory):
    yield "## Coverage of a group's contrasts in signal detection (`detection_coverage`)"
    yield (
        f"Each row is {STUDY_COUNT} simulated studies of {PARTICIPANT_COUNT} people in two conditions, with 20 signal "
        "and 20 noise trials in each unless stated. People differ (SD 0.5 in d′, 0.25 in c), and differ in the effect "
        "too (0.3 and 0.15). The target for 95% intervals is 92% or more; a row's standard error is 1.7 points."
    )
    rows = []
    for index, (name, family) in enumerate(FAMILIES.items()):
        rng = np.random.default_rng([SEED, index])
        perfect_fraction, *coverages = np.mean([assess_study(rng, *family) for _ in range(STUDY_COUNT)], axis=0)
        cells = (mark_if_missed(f"{coverage:.1%}", coverage >= 0.92) for coverage in coverages)
        rows.append([name, f"{perfect_fraction:.0%}", *cells])
    yield format_markdown_table(["Family", "With a rate of 0 or 1", "Difference in d′", "Difference in c"], rows)
