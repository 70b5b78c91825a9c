"""Loaders for the public studies listed in docs/development.md, and NUTS reference values for one."""

import csv
from collections import Counter, defaultdict
from copy import replace

from python_calamine import CalamineWorkbook

from core.psychometric.model.settings import Model
from core.psychometric.study import Counts, Curve, Row, Study

# Mean and 95% interval by NUTS of: μ at vibration 0, σ at 0, μ(32) − μ(0), ln σ(32) − ln σ(0), and ln σ's SD.
VIBRO_NUTS_REFERENCE = {
    "comparison": [
        (8.572, 8.244, 8.899),
        (4.328, 3.628, 5.146),
        (-0.159, -0.590, 0.272),
        (0.195, 0.073, 0.319),
        (0.228, 0.124, 0.413),
    ],
    "comparison-lapse": [
        (8.501, 8.133, 8.874),
        (3.508, 2.751, 4.363),
        (-0.041, -0.540, 0.455),
        (0.186, -0.047, 0.420),
        (0.239, 0.097, 0.470),
    ],
}


def _build_study(rows_by_curve, factor, task):
    curves = (
        Curve("", Counts(tuple(curve_rows)), participant, ((factor, level),), curve_id)
        for curve_id, ((participant, level), curve_rows) in enumerate(rows_by_curve.items())
    )
    return Study(tuple(curves), Model(task))


def load_vibro_study(data_directory, task):
    """Load vibro_exp3.csv as a Study with a vibration factor and the model for `task`."""
    rows_by_curve = defaultdict(list)
    for row in csv.DictReader((data_directory / "psychometric/vibro_exp3.csv").read_text().splitlines()):
        rows_by_curve[row["subject"], row["vibration"]].append(
            Row(*(float(row[key]) for key in ("speed", "faster", "slower")))
        )
    return _build_study(rows_by_curve, "vibration", task)


def _load_observer_study(path, factors, get_row, model):
    rows_by_curve = defaultdict(list)
    for record in csv.DictReader(path.read_text().splitlines()):
        if (row := get_row(record)).level > 0:
            rows_by_curve[tuple((factor, record[factor]) for factor in factors)].append(row)
    curves = (
        Curve(counts=Counts(tuple(rows)), factors=labels, id=curve_id)
        for curve_id, (labels, rows) in enumerate(rows_by_curve.items())
    )
    return Study(tuple(curves), model)


def load_selenium_study(data_directory):
    """Load selenium.csv, without concentration 0, as one logistic curve for each type."""
    return _load_observer_study(
        data_directory / "psychometric/selenium.csv",
        ["type"],
        lambda record: Row(
            float(record["conc"]), float(record["dead"]), float(record["total"]) - float(record["dead"])
        ),
        Model("yes-no", shape="logistic", log=True, guess=0, lapse=0, eta=0),
    )


def load_ecc2_study(data_directory):
    """Load ecc2.csv as one observer's 4AFC Weibull curves, by task and size."""
    return _load_observer_study(
        data_directory / "psychometric/ecc2.csv",
        ["task", "Size"],
        lambda record: Row(*(float(record[key]) for key in ("Contr", "Correct", "Incorrect"))),
        Model("forced-choice", alternatives=4, shape="weibull", log=True),
    )


def build_palamedes_study():
    """Build the two 2AFC conditions of the Palamedes toolbox's model comparison demo (Prins and Kingdom)."""
    correct_counts = {"first": [61, 70, 81, 92, 97], "second": [59, 59, 67, 86, 91]}
    rows_by_curve = {
        ("", name): [Row(level - 2.0, float(count), 100.0 - count) for level, count in enumerate(counts)]
        for name, counts in correct_counts.items()
    }
    study = _build_study(rows_by_curve, "Condition", "forced-choice")
    return replace(study, model=Model("forced-choice", shape="logistic", lapse=0, eta=0))


def load_simultaneity_study(data_directory):
    """Load simultaneity.xlsx as a Study, aggregating its trials by participant, category and offset."""
    with CalamineWorkbook.from_path(data_directory / "psychometric/simultaneity.xlsx") as workbook:
        trial_counts = Counter(map(tuple, workbook.get_sheet_by_index(0).to_python()[1:]))
    rows_by_curve = defaultdict(list)
    for participant, category, offset in sorted({trial[:3] for trial in trial_counts}):
        same_count, different_count = (
            float(trial_counts[participant, category, offset, response]) for response in (1, 0)
        )
        rows_by_curve[f"{participant:.0f}", f"{category:.0f}"].append(Row(offset, same_count, different_count))
    return _build_study(rows_by_curve, "Category", "simultaneity")
