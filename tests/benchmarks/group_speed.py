"""Run time of the group model against PyMC with nutpie, and its scaling with the participant count."""

import time
from pathlib import Path

from core.analysis.psychometric.evidence import compute_evidence
from core.analysis.psychometric.group import fit_group
from core.common.cache import clear_cache
from core.psychometric.group.summary import GroupSummary
from tests.benchmarks.measurement import format_duration, format_markdown_table, mark_if_missed, run_in_subprocess
from tests.benchmarks.nuts_client import sample_with_nuts
from tests.public_studies import load_vibro_study
from tests.simulated_studies import simulate_study

# The arguments of simulate_study, and the target in seconds.
SIMULATED_DESIGNS = {
    "10 people, 2 × 3": ({"participant_count": 10, "within_level_counts": (2, 3)}, 10),
    "10 people, 2 × 2 × 2": ({"participant_count": 10, "within_level_counts": (2, 2, 2)}, 2),
    "100 people, 2 × 3": ({"participant_count": 100, "within_level_counts": (2, 3)}, 10),
    "100 people, 2 × 3, with lapses": (
        {"participant_count": 100, "within_level_counts": (2, 3), "task": "comparison-lapse"},
        10,
    ),
}


def _time_group_fit(study):
    """Return the seconds from counts to contrasts and evidence, and the minimum effective sample size."""
    start = time.perf_counter()
    clear_cache()
    summary = GroupSummary(study, fit_group(study))
    assert summary.effect_estimates and compute_evidence(summary) and summary.posterior.draws.is_converged
    draws = summary.posterior.draws
    return time.perf_counter() - start, min(draws.ess, draws.sd_ess)


def time_kakushin(data_directory):
    return _time_group_fit(load_vibro_study(Path(data_directory), "comparison-lapse"))


def time_nuts(data_directory):
    nuts_result = sample_with_nuts(load_vibro_study(data_directory, "comparison-lapse"))
    return nuts_result.seconds, nuts_result.min_ess


def time_simulated_study(name):
    return _time_group_fit(simulate_study(1, effect=(0.3, 0.1), **SIMULATED_DESIGNS[name][0]))


def run_section(data_directory):
    yield "## The speed of the group model (`group_speed`)"
    yield (
        "vibro_exp3.csv with lapses and overdispersion, from the counts to the contrasts and Bayes factors, each in a "
        "new process. PyMC, which gives the contrasts alone, "
        "with nutpie compiles the same model and takes its default 4 × 1,000 draws on all cores; its time is the "
        "better of two runs, so its cache is warm. Effective draws are the fewest of any β or SD. The target is 10 "
        "times sooner, with at least as many."
    )
    kakushin_seconds, kakushin_ess = run_in_subprocess(time_kakushin, data_directory)[0]
    nuts_seconds, nuts_ess = min(time_nuts(data_directory) for _ in range(2))
    speed_up = nuts_seconds / kakushin_seconds
    rows = [
        [
            "Kakushin",
            format_duration(kakushin_seconds),
            mark_if_missed(f"{kakushin_ess:,.0f}", kakushin_ess >= nuts_ess),
        ],
        ["PyMC with nutpie", format_duration(nuts_seconds), f"{nuts_ess:,.0f}"],
        ["Times sooner", mark_if_missed(f"{speed_up:.0f}", speed_up >= 10), ""],
    ]
    yield format_markdown_table(["", "Time", "Effective draws"], rows)
    yield "Simulated studies, with an effect of each factor. The target for memory is 1 GB."
    rows = []
    for name, (_, target_seconds) in SIMULATED_DESIGNS.items():
        (seconds, _), megabytes = run_in_subprocess(time_simulated_study, name)
        time_cell = mark_if_missed(format_duration(seconds), seconds < target_seconds)
        rows.append([name, time_cell, f"{target_seconds} s", mark_if_missed(f"{megabytes:.0f} MB", megabytes <= 1024)])
    yield format_markdown_table(["Design", "Time", "Target", "Peak memory"], rows)
