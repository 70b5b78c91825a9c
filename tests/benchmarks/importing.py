"""Time and memory to import raw trials and to reject files that exceed a size limit."""

import argparse
import tempfile
import time
import zipfile
from pathlib import Path

import numpy as np

from core.cli import fit, fit_import
from core.common.messages import InputError
from core.psychometric.study import Study
from tests.benchmarks.measurement import format_duration, format_markdown_table, mark_if_missed, run_in_subprocess
from tests.simulated_files import LEVEL_CODES, write_jspsych_directory, write_wide_sheet

RECODE_ARGUMENTS = [
    argument for code, level in LEVEL_CODES.items() for argument in ("--recode", "coherence", code, str(level))
]
MEGABYTE = 2**20


def time_import(*arguments):
    """Return the seconds to read and prepare the input, and the curve count or the error message."""
    parser = argparse.ArgumentParser()
    fit.add_arguments(parser)
    start = time.perf_counter()
    try:
        outcome = len(fit_import.import_study(parser.parse_args(arguments), Study())[0].curves)
    except InputError as error:
        outcome = str(error).partition(": ")[2]
    return time.perf_counter() - start, outcome


def write_trials(path, trial_count):
    rng = np.random.default_rng(0)
    levels, conditions = rng.integers(-4, 5, trial_count), rng.integers(0, 2, trial_count)
    columns = np.arange(trial_count) * 50 // trial_count, conditions, levels, rng.integers(200, 2000, trial_count)
    responses = rng.random(trial_count) < 1 / (1 + np.exp(-levels))
    rows = zip(*(column.tolist() for column in (*columns, responses.astype(int))), strict=True)
    path.write_text("subject,condition,level,rt,response\n" + "".join("{},{},{},{},{}\n".format(*row) for row in rows))
    return path


def write_repeated_line(path, line, megabytes):
    with path.open("wb") as file:
        for _ in range(megabytes):
            file.write(line * (MEGABYTE // len(line)))


def iter_oversized_files(output_directory):
    """Yield (title, path) for each oversized file. The CSV files reuse one path to save disk space."""
    path = output_directory / "large.csv"
    with path.open("wb") as file:
        file.truncate(600 * MEGABYTE)
    yield "600 MB", path
    for title, line, megabytes in [
        ("2.4 million short rows", b"1,0\n", 9),
        ("2.2 million rows of 200 bytes", b'"' + b"a" * 195 + b'",1\n', 420),
        ("1,000 columns, 100 million cells", b"1," * 999 + b"1\n", 200),
        ("One line of 400 MB", b"a", 400),
    ]:
        write_repeated_line(path, line, megabytes)
        yield title, path
    with (
        zipfile.ZipFile(output_directory / "large.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/worksheets/sheet1.xml", "w") as member,
    ):
        for _ in range(410):
            member.write(b" " * MEGABYTE)
    yield "A workbook of 410 MB, unzipped", output_directory / "large.xlsx"


def run_section(data_directory):
    yield "## Importing trials (`importing`)"
    yield "Simulated files, from disk to curves, without fitting. Memory is the whole process's peak."
    with tempfile.TemporaryDirectory() as temporary_directory:
        output_directory = Path(temporary_directory)
        for file_count in (30, 300):
            write_jspsych_directory(output_directory / str(file_count), range(1, file_count - 1))
        write_wide_sheet(output_directory / "wide.xlsx")
        cases = {
            "100,000 trials": [write_trials(output_directory / "few.csv", 100_000)],
            "1,000,000 trials": [write_trials(output_directory / "many.csv", 1_000_000)],
            "30 raw jsPsych files": [output_directory / "30", "--by", "cue", *RECODE_ARGUMENTS],
            "300 raw jsPsych files": [output_directory / "300", "--by", "cue", *RECODE_ARGUMENTS],
            "A sheet under three header rows": [output_directory / "wide.xlsx"],
        }
        rows = []
        for title, arguments in cases.items():
            (seconds, curve_count), memory = run_in_subprocess(time_import, *arguments)
            rows.append([title, curve_count, format_duration(seconds), f"{memory:.0f} MB"])
        yield format_markdown_table(["Input", "Curves", "Time", "Memory"], rows)
        yield "A file past a limit is to be refused in 2 s and 500 MB."
        rows = []
        for title, path in iter_oversized_files(output_directory):
            (seconds, error_message), memory = run_in_subprocess(time_import, path)
            rows.append(
                [
                    title,
                    error_message,
                    mark_if_missed(format_duration(seconds), seconds < 2),
                    mark_if_missed(f"{memory:.0f} MB", memory < 500),
                ]
            )
        yield format_markdown_table(["Input", "Message", "Time", "Memory"], rows)
