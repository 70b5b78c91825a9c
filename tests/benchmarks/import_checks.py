"""Error rates of the two checks at import: the question about the task, and the test of sessions."""

from functools import partial
from itertools import product

import numpy as np

from core.io.counts.task_question import is_forced_choice_plausible
from core.psychometric.session_heterogeneity import compute_score_test, select_heterogeneous
from core.psychometric.study import Counts, Curve, Row
from tests.benchmarks.measurement import format_markdown_table, mark_if_missed
from tests.simulated_observers import simulate_file, simulate_sessions

SEED = 20_300  # not used while the rules were developed
FILE_COUNT = 300
MAX_ERROR_RATE = 0.05
SESSION_DESIGNS = ("constant stimuli", "new levels each session", "staircase", "2AFC", "2AFC staircase")


def is_task_question_asked(curves):
    pooled_curves = [curve.pool_levels() for curve in curves]
    rows = [tuple(map(Row, curve.x.tolist(), *curve.counts.tolist(), strict=True)) for curve in pooled_curves]
    return is_forced_choice_plausible([Curve(counts=Counts(curve_rows)) for curve_rows in rows], is_scored=False)


def measure_question_rates(rng):
    for is_staircase, trial_count, curve_count in product((False, True), (50, 150, 500), (1, 10)):
        simulate_observer_file = partial(
            simulate_file, is_staircase=is_staircase, trial_count=trial_count, curve_count=curve_count
        )
        miss_rate = np.mean(
            [not is_task_question_asked(simulate_observer_file(rng, 2 + index % 3)) for index in range(FILE_COUNT)]
        )
        question_rate = np.mean([is_task_question_asked(simulate_observer_file(rng, None)) for _ in range(FILE_COUNT)])
        design = "Staircase" if is_staircase else "Constant stimuli"
        yield [
            design,
            trial_count,
            curve_count,
            mark_if_missed(f"{miss_rate:.1%}", miss_rate <= MAX_ERROR_RATE),
            f"{question_rate:.0%}",
        ]


def measure_split_rate(rng, design, curve_count, shift_sd, sigmas=None):
    """Return the fraction of files of four sessions a curve in which any curve is split."""

    def compute_curve_score():
        return compute_score_test(*simulate_sessions(rng, design, rng.normal(0, shift_sd, 4), 140, sigmas))

    return np.mean(
        [select_heterogeneous([compute_curve_score() for _ in range(curve_count)]).any() for _ in range(FILE_COUNT)]
    )


def measure_session_rates(rng):
    for design, curve_count in product(SESSION_DESIGNS, (1, 10)):
        false_alarms, *powers = (measure_split_rate(rng, design, curve_count, sd) for sd in (0, 0.25, 0.5, 1))
        powers.append(measure_split_rate(rng, design, curve_count, 0, [2, 1.6, 1.3, 1]))
        false_alarm_text = mark_if_missed(f"{false_alarms:.1%}", false_alarms <= MAX_ERROR_RATE)
        yield [design[0].upper() + design[1:], curve_count, false_alarm_text, *(f"{power:.0%}" for power in powers)]


def run_section(data_directory):
    yield "## Checks at import (`import_checks`)"
    yield (
        f"Each figure is from {FILE_COUNT} simulated files. Observers are normal, logistic or Gumbel, with 0–5% lapses."
    )
    yield (
        "**The question about the task**, under neutral headers. Forced choices have 2, 3 or 4 alternatives, and 5–9 "
        "levels that start 0.5–3 σ below μ, or a 2- or 3-down staircase. Comparisons have levels on both sides of μ, "
        "or a 1-up, 1-down staircase. A third of the files have levels in equal ratios, and a tenth have falling "
        "curves. At most 5% of forced choices may be fitted unasked."
    )
    headers = ["Design", "Trials a curve", "Curves", "Forced choices not asked about", "Comparisons asked about"]
    yield format_markdown_table(headers, list(measure_question_rates(np.random.default_rng(SEED))))
    yield (
        "**Sessions.** The share of files in which sessions are kept apart, with four sessions of 140 trials a curve. "
        "The target for identical sessions is at most 5%. Adding sessions whose μ has an SD of 0.25, 0.5 or 1 σ "
        "overstates σ by about 2%, 9% or 30%."
    )
    headers = ["Design", "Curves", "Identical", "SD of μ 0.25 σ", "0.5 σ", "1 σ", "σ halves"]
    yield format_markdown_table(headers, list(measure_session_rates(np.random.default_rng(SEED + 1))))
