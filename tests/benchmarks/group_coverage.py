"""Frequentist coverage of the credible intervals of group contrasts."""

import numpy as np

from core.analysis.psychometric.group import fit_group
from core.psychometric.group.summary import GroupSummary
from tests.benchmarks.measurement import format_markdown_table, mark_if_missed
from tests.benchmarks.short_sampling import SHORT_SAMPLING_NOTE, shorten_sampling
from tests.simulated_studies import simulate_study

STUDY_COUNT = 300
DESIGNS = {
    "Paired, 10 people": {"participant_count": 10, "within_level_counts": (2,)},
    "Between, 8 + 8 people": {"participant_count": 16, "group_count": 2},
    "2 × 3 within, 8 people": {"participant_count": 8, "within_level_counts": (2, 3)},
}
EFFECTS = {"None": (0.0, 0.0), "μ +0.4, σ ×1.22": (0.4, 0.2)}


def compute_coverage(seed, effect, **design):
    """Return the fraction of contrast and interaction intervals that contain the true value, for PSE and JND."""
    study = simulate_study(seed, effect=effect, **design)
    with shorten_sampling():
        summary = GroupSummary(study, fit_group(study))
    step_counts = np.array([sum(int(level[-1]) for level in cell) for cell in summary.design.cells])
    coverage_flags = []
    for contrast in (candidate for candidate in summary.effects if candidate.kind in ("contrast", "interaction")):
        true_values = contrast.weights @ step_counts * np.array(effect)
        estimates = [summary.estimate_weighted_sum(measure, contrast.weights) for measure in summary.measures]
        true_values = [
            measure.to_natural_scale(true_value)
            for measure, true_value in zip(summary.measures, true_values, strict=True)
        ]
        coverage_flags.append(
            [
                estimate.lower <= true_value <= estimate.upper
                for estimate, true_value in zip(estimates, true_values, strict=True)
            ]
        )
    return np.mean(coverage_flags, axis=0)


def run_section(data_directory):
    yield "## Coverage of a group's contrasts (`group_coverage`)"
    yield (
        f"Each row is {STUDY_COUNT} simulated studies, with 20 trials at each of 7 levels a curve. People differ "
        "(SD 0.5 in μ, 0.25 in ln σ), and differ in every within-participant effect too (0.3 and 0.15), also where its "
        "mean is zero. All contrasts and interactions count, and one that is withheld counts as a miss. The target for "
        "95% intervals is 93% or more; a row's standard error is at most 1.3 points. " + SHORT_SAMPLING_NOTE
    )
    rows = []
    for name, design in DESIGNS.items():
        for effect_index, (label, effect) in enumerate(EFFECTS.items()):
            seeds = range(effect_index * STUDY_COUNT, (effect_index + 1) * STUDY_COUNT)
            coverages = np.mean([compute_coverage(seed, effect, **design) for seed in seeds], axis=0)
            rows.append([name, label, *(mark_if_missed(f"{coverage:.1%}", coverage >= 0.93) for coverage in coverages)])
    yield format_markdown_table(["Design", "True effect of each step", "Difference in PSE", "Ratio of JNDs"], rows)
