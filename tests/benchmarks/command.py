"""Wall time and peak memory of whole kakushin-batch processes."""

import tempfile
import time
from pathlib import Path

import numpy as np

from tests.benchmarks import inputs
from tests.benchmarks.measurement import (
    format_duration,
    format_markdown_table,
    mark_if_missed,
    run_batch,
    run_in_subprocess,
)
from tests.simulated import simulate_observer, write_csv

CASES = [
    (inputs.write_conditions, ["fit"]),
    (inputs.write_conditions, ["fit", "--no-checks"]),
    (inputs.write_conditions, ["fit", "--no-checks", "--task", "yes-no"]),
    (inputs.write_trials, ["fit"]),
    (inputs.write_categories, ["decide", "--cost", "0.3"]),
    (inputs.write_records, ["decide", "--term", "nudge"]),
    (inputs.write_records, ["decide", "--suggest", "12", "--cost", "0.1"]),
]


def time_command(command, path):
    start = time.perf_counter()
    _, peak_memory = run_in_subprocess(run_batch, command[0], path, *command[1:])
    return time.perf_counter() - start, peak_memory


def time_distinct_levels(output_directory):
    for trial_count in (1, 5):
        observations = simulate_observer(
            1, trial_count, np.random.default_rng(0).normal(0, 1.5, 10_000), guess=0.03, lapse=0.02
        )
        rows = [("level", "yes", "no"), *zip(observations.x, observations.greater, observations.less, strict=True)]
        elapsed_seconds, _ = time_command(["fit", "--task", "yes-no"], write_csv(output_directory / "levels.csv", rows))
        yield [f"{trial_count} a level", mark_if_missed(format_duration(elapsed_seconds), elapsed_seconds <= 2)]


def run_section(data_directory):
    yield "## The batch command (`command`)"
    yield "Each figure is one whole process, Python's start included."
    public_data_cases = [
        ("psychometric/bliss_beetles.csv", ["fit"]),
        ("psychometric/quest400.csv", ["fit", "--task", "2afc"]),
        ("psychometric/vibro_exp3.csv", ["fit", "--task", "yes-no"]),
        ("records/Nagtegaal_2019.csv", ["decide", "--suggest", "12", "--cost", "0.1"]),
    ]
    rows = [
        [
            f"`{command[0]} {Path(name).name} {' '.join(command[1:])}".strip() + "`",
            format_duration(time_command(command, data_directory / name)[0]),
        ]
        for name, command in public_data_cases
    ]
    yield format_markdown_table(["Command", "Time"], rows)
    rows = []
    with tempfile.TemporaryDirectory() as temporary_directory:
        yield format_markdown_table(
            ["Yes/no on 10,000 distinct levels", "Time (target 2 s)"], time_distinct_levels(Path(temporary_directory))
        )
        input_paths = {
            write_input: [write_input(Path(temporary_directory), size) for size in sizes]
            for write_input, sizes in inputs.SIZES_BY_WRITER.items()
        }
        for write_input, command in CASES:
            (small_seconds, small_memory), (large_seconds, large_memory) = (
                time_command(command, path) for path in input_paths[write_input]
            )
            sizes = "{:,} and {:,} {}".format(
                *inputs.SIZES_BY_WRITER[write_input], write_input.__name__.removeprefix("write_")
            )
            memory_text = mark_if_missed(
                f"{small_memory:.0f} and {large_memory:.0f} MB", large_memory <= 12 * small_memory
            )
            rows.append(
                [
                    f"`{' '.join(command)}`",
                    sizes,
                    format_duration(small_seconds),
                    mark_if_missed(format_duration(large_seconds), large_seconds <= 12 * small_seconds),
                    memory_text,
                ]
            )
    yield format_markdown_table(["Command", "Inputs", "Smaller", "Larger", "Peak memory"], rows)
