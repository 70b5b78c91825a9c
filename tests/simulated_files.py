"""Writers of simulated raw data files, each of which returns the counts expected from an import."""

import csv
from collections import defaultdict

import numpy as np
import xlsxwriter

from core.common.preparation import ImportSettings, ReadOptions
from core.io.counts.count_import import import_counts
from core.io.counts.count_layout import guess_preparation
from core.io.tables.sources import combine_sources, read_sources

LEVEL_CODES = {"faint": 1, "weak": 2, "middle": 4, "strong": 8, "full": 16}
_COLUMNS = "rt stimulus response trial_type trial_index time_elapsed subject_id task cue coherence correct".split()


def load_curves(*paths):
    """Import the curves in `paths` with the automatically inferred preparation."""
    table = combine_sources(read_sources(paths), ReadOptions())
    return import_counts(table, guess_preparation(table, ImportSettings()).preparation).curves


def get_counts_by_curve(curves):
    """Return {(participant, *factor levels): {stimulus level: [greater, less]}} for `curves`."""
    return {
        (curve.participant, *(level for _, level in curve.factors)): {
            row.level: [row.greater, row.less] for row in curve.counts.rows
        }
        for curve in curves
    }


def write_jspsych_directory(directory, participant_numbers=range(1, 29), pilot_count=2, repeat_count=8):
    """Write one jsPsych CSV file for each participant and pilot, and return the expected counts.

    The files include instruction, fixation, practice and timed-out trials, and levels coded as words.
    """
    directory.mkdir(exist_ok=True)
    expected_counts = defaultdict(lambda: defaultdict(lambda: [0, 0]))
    for participant_number in [*participant_numbers, *range(-pilot_count, 0)]:
        rng, participant = (
            np.random.default_rng(participant_number + 1000),
            f"s{participant_number:02}" if participant_number > 0 else f"pilot{-participant_number}",
        )
        rows = [{"rt": 2100, "stimulus": '<p>Press "f" or "j",\nquickly.</p>', "response": " "}]
        design = [("test", cue, code) for cue in ("valid", "invalid") for code in LEVEL_CODES] * repeat_count
        for task, cue, code in [("practice", "valid", "full")] * 5 + [
            design[index] for index in rng.permutation(len(design))
        ]:
            is_timeout = rng.random() < 0.05
            is_correct = not is_timeout and bool(
                rng.random() < 1 - 0.5 * np.exp(-LEVEL_CODES[code] / (4 + 2 * (cue != "valid")))
            )
            rows.append({"rt": "null", "stimulus": "+", "response": "null", "task": "fixation"})
            response_fields = {"rt": "null", "response": "null"}
            if not is_timeout:
                response_fields = {"rt": int(rng.integers(250, 1500)), "response": rng.choice(["f", "j"])}
            rows.append(
                response_fields | {"task": task, "cue": cue, "coherence": code, "correct": str(is_correct).lower()}
            )
            if task == "test" and participant_number > 0 and not is_timeout:
                expected_counts[participant, cue][LEVEL_CODES[code]][not is_correct] += 1
        with (directory / f"motion_{participant}_2024-05-{abs(participant_number) % 28 + 1:02}.csv").open(
            "w", newline=""
        ) as file:
            writer = csv.DictWriter(file, _COLUMNS, quoting=csv.QUOTE_ALL)
            writer.writeheader()
            for index, row in enumerate(rows):
                metadata_fields = {
                    "trial_index": index,
                    "time_elapsed": 900 * index + participant_number,
                    "subject_id": participant,
                }
                writer.writerow(row | metadata_fields | {"trial_type": "html-keyboard-response"})
    return expected_counts


def write_wide_sheet(path, participant_numbers=range(1, 13), conditions=("0°", "15°", "30°", "45°", "60°", "75°")):
    """Write a wide-format workbook and return the expected counts.

    It has three header rows with merged cells: participant, condition, and a yes count and total pair.
    """
    levels, expected_counts = [-3, -2, -1, 0, 1, 2, 3], {}
    with xlsxwriter.Workbook(path) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column(2, 0, ["Level", *levels])
        column_index = 1
        for participant_number in participant_numbers:
            rng = np.random.default_rng(participant_number)
            sheet.merge_range(0, column_index, 0, column_index + 2 * len(conditions) - 1, f"P{participant_number:02}")
            for condition_index, condition in enumerate(conditions):
                totals = rng.integers(18, 25, len(levels))
                yes_counts = rng.binomial(totals, 1 / (1 + np.exp(0.2 * condition_index - np.array(levels))))
                sheet.merge_range(1, column_index, 1, column_index + 1, condition)
                sheet.write_column(2, column_index, ["yes", *yes_counts.tolist()])
                sheet.write_column(2, column_index + 1, ["total", *totals.tolist()])
                expected_counts[f"P{participant_number:02}", condition] = {
                    x: [y, n - y] for x, y, n in zip(levels, yes_counts, totals, strict=True)
                }
                column_index += 2
    return expected_counts
