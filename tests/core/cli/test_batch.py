import subprocess
import sys

import pytest

from tests import simulated
from tests.simulated import GREATER_COUNTS, LEVELS


@pytest.fixture
def counts_path(tmp_path):
    rows = [
        ("A", x, greater_count, 20 - greater_count) for x, greater_count in zip(LEVELS, GREATER_COUNTS, strict=True)
    ]
    return simulated.write_csv(tmp_path / "counts.csv", [("condition", "level", "greater", "less"), *rows])


@pytest.fixture
def records_path(tmp_path):
    return simulated.write_records(
        tmp_path / "records.csv", simulated.make_judged_retrieval(*simulated.simulate_records(500), 200)
    )


def test_fit_outputs_documented_fields(batch, counts_path):
    (condition,) = batch("fit", counts_path, "--task", "comparison")["conditions"]
    expected = {
        "name": "A",
        "trials": 140,
        "direction": "rising",
        "determined": True,
        "mu_range": [-6, 6],
        "sigma_range": [0, 6],
    }
    assert expected.items() <= condition.items()
    for name, expected_values in (("mu", [0.045, 0.186, -0.320, 0.411]), ("sigma", [1.226, 0.183, 0.919, 1.633])):
        assert [condition[name][key] for key in ("mean", "sd", "lower", "upper")] == pytest.approx(
            expected_values, abs=0.002
        )
    assert {"jnd", "guess", "lapse", "eta"} <= set(condition)
    assert "−0.32" in batch.run_text("fit", counts_path, "--task", "comparison")


def test_saved_project_restores_settings(batch, counts_path, tmp_path):
    options = ["--mu-range", "-1", "1", "--sigma-range", "0.5", "2.5", "--grid", "100", "100"]
    csv_output = batch("fit", counts_path, *options, "--save", tmp_path / "a.kakushin")
    assert csv_output["conditions"][0]["mu"]["lower"] == pytest.approx(-0.330671367, abs=1e-8)
    assert batch("fit", tmp_path / "a.kakushin") == csv_output


def test_non_identifiable_fit_outputs_null_mean_and_bound(batch, file_writer):
    (condition,) = batch("fit", file_writer("level,greater,less\n1,0,9\n2,0,9\n3,9,0\n4,9,0\n"))["conditions"]
    assert (condition["determined"], condition["sigma"]["mean"]) == (False, None)
    assert 0 < condition["sigma"]["upper"] < 1


@pytest.mark.parametrize(
    ("options", "expected_text"),
    [
        (["--task", "1afc"], "2 to 100"),
        (["--interval", "95"], "credible level"),
        (["--grid", "5000", "10"], "1,000 steps"),
        (["--mu-range", "1", "-1"], "range of μ"),
        (["--lapse", "nan"], "not a number"),
        (["--level", "dose"], "no column “dose”"),
        (["--log"], "negative"),
        (["--figure", "a.bmp"], ".png"),
        (["--figure", "a.png", "--dpi", "2400", "--width", "1000"], "pixels"),
        (["--save", "missing/a.kakushin"], "does not exist"),
        (["--export", "counts.csv"], "overwritten"),
    ],
)
def test_bad_options_exit_with_one_line(batch, counts_path, monkeypatch, options, expected_text):
    monkeypatch.chdir(counts_path.parent)
    assert expected_text in batch.run_failing("fit", counts_path, *options)


def test_decide_on_records(batch, records_path, tmp_path):
    output = batch(
        "decide",
        records_path,
        "--term",
        "nudge OR prompt",
        "--term",
        "remind*",
        "--cost",
        "0.3",
        "--retrieved",
        tmp_path / "a.ris",
    )
    texts = records_path.read_text().splitlines()[1:]
    categories = [2 * ("nudge" in text or "prompt" in text) + ("remind" in text) for text in texts]
    assert (output["records"], output["judged"]) == (500, 200)
    assert output["query"] == "(nudge OR prompt OR remind*)"
    assert output["retrieved"] == [record_number for record_number, category in enumerate(categories, 1) if category]
    assert batch("decide", tmp_path / "a.ris")["records"] == len(output["exported"])


def test_suggested_terms_are_saved_with_their_validation(batch, records_path, tmp_path):
    output = batch("decide", records_path, "--suggest", "4", "--recall", "0.8", "--save", tmp_path / "a.kakushin")
    assert output["cross_validated"] and len(output["classifiers"]) == 4 and output["recall"]["mean"] >= 0.8
    assert batch("decide", tmp_path / "a.kakushin") | {"notes": []} == output | {"notes": [], "columns": {}}


def test_records_without_terms_or_labels_load(batch, file_writer):
    output = batch("decide", file_writer("title,label\nOne thing,\nAnother,\n"), "--label", "label")
    assert (output["records"], output["judged"], output["retrieved"], output["query"]) == (2, 0, [], None)


def test_term_syntax_error_marks_position(batch, records_path):
    assert "nudge AND▶" in batch.run_failing("decide", records_path, "--term", "nudge AND")


def test_the_command_does_not_import_qt(counts_path):
    script = "import sys; from core.cli import main; main(sys.argv[1:]); sys.exit('PySide6' in sys.modules)"
    arguments = ["fit", counts_path, "--figure", counts_path.with_suffix(".png")]
    assert subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True).returncode == 0
