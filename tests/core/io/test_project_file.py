import errno
import json
import os
import random
import re
from unittest import mock

import pytest

from core.cli import main
from core.common.messages import InputError
from core.io.project import project_file
from core.project.project import Project
from core.psychometric.model.settings import Model, ReportingSettings
from core.psychometric.study import Counts, Curve, Row, Study
from core.retrieval.judgement_log import Judgement, JudgementLog, LabelSet
from core.retrieval.records import Record
from core.retrieval.retrieval_project import CategoryTable, Collection, Grade, RetrievalProject
from core.retrieval.terms import SuggestionSet, Term, TermSuggestion
from resources import RESOURCES_DIRECTORY, make_examples
from tests.paths import SAMPLE_DIRECTORY

_SUGGESTION = TermSuggestion(("loan", "desk*"), 1.25)
# Every field has a non-default value, so that the tests detect a field dropped by a later release.
FULL_PROJECT = Project(
    Study(
        (
            Curve(
                "左 =1+1",
                Counts(
                    (Row(1.0, 6.0, 14.0), Row(2.0, "x", ""), Row(4.0, 13.0, 7.0), Row(8.0, 19.0, 1.0, included=False))
                ),
            ),
            Curve("B", Counts((Row(1.0, 7.0, 13.0), Row(3.0, 12.0, 8.0), Row(9.0, 20.0, 0.0))), id=1),
        ),
        Model("forced-choice", 3, "logistic", True, "rising", 0.3, 0.02, 0.1, (-1, 2), (0.05, 2), (40, 30)),
        ReportingSettings(0.9, 70),
        "Contrast",
        (1, 0),
        is_task_chosen=True,
    ),
    RetrievalProject(
        (Grade("なし", 0), Grade("ややあり", 0.25), Grade("あり", 1)),
        CategoryTable(("閲覧",), ((30.0, 2.0, ""), (4.0, "-", 9.0)), ((0.5, 0.1, 0.0), (0.1, 0.1, 0.2))),
        Collection(
            (
                Record("Loan desks", "Simulated.", ("queue",), ("A",), "2020", "J", "10.1000/x", (("N1", "a\nb"),)),
                Record("図書館"),
                Record("Rail"),
            ),
            JudgementLog([Judgement(0, 2, "imported"), Judgement(2, 0, "imported")]),
            (Term("loan OR desk*", is_suggested=True), Term("図書館")),
            SuggestionSet((_SUGGESTION,), ((_SUGGESTION,), ()), 2),
            7,
            2,
            label_sets=(LabelSet("", 0, 2, 3),),
        ),
        "records",
        "dirichlet",
        0.5,
        0.125,
        "ovid",
        "exp Libraries/",
        2,
    ),
    "Simulated data",
)


def test_every_format_version_has_a_sample_that_loads_completely():
    for version in range(1, project_file.VERSION + 1):
        assert project_file.load_project(SAMPLE_DIRECTORY / f"version-{version}.kakushin") == FULL_PROJECT


def contains_json(actual, expected):
    if isinstance(expected, dict):
        return all(key in actual and contains_json(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(contains_json, actual, expected, strict=True))
    return actual == expected


def test_format_2_fields_round_trip(tmp_path, batch):
    """The sample has participants, preparation steps, a log, a strategy and a figure, none with a default value."""
    sample_path, saved_path = SAMPLE_DIRECTORY / "version-2-study.kakushin", tmp_path / "a.kakushin"
    project_file.save_project(saved_path, project_file.load_project(sample_path))
    actual, expected = (
        [json.loads(line) for line in path.read_bytes().splitlines()] for path in (saved_path, sample_path)
    )
    expected[0]["version"] = project_file.VERSION
    for entry in expected[0]["project"]["search"]["collection"]["log"]:
        entry.append(0)  # format 3 appends the time, which format 2 did not record
    assert contains_json(actual, expected)
    assert batch("fit", sample_path)["group"]["participants"] == 2 and batch("decide", sample_path)["judged"] == 3


def test_project_round_trips(tmp_path):
    project_file.save_project(tmp_path / "a.kakushin", FULL_PROJECT)
    assert project_file.load_project(tmp_path / "a.kakushin") == FULL_PROJECT


def test_the_examples_are_labelled_as_simulated():
    for name in make_examples.build_examples():
        assert (
            "simulated data"
            in project_file.load_project(RESOURCES_DIRECTORY / "examples" / f"{name}.kakushin").description
        )


@pytest.mark.parametrize(
    ("old", "new", "expected_text"),
    [
        ('"version":1', '"version":99', "newer Kakushin"),
        ('"kakushin"', '"other"', "not a Kakushin project"),
        ("[40,30]", "[40,3000000]", "1,000 steps"),
        ('"cost":0.125', '"cost":"high"', "cost"),
        ('"2-0"', '"2-0-"', "3 of its 4 records"),
        ('"Rail"}', '"Rail', "line 4"),
        ('"Contrast"', "[" * 50_000, "damaged"),
    ],
    ids=range(7),
)
def test_invalid_file_is_rejected_with_reason(file_writer, old, new, expected_text):
    text = (SAMPLE_DIRECTORY / "version-1.kakushin").read_text("utf-8")
    with pytest.raises(InputError, match=expected_text):
        project_file.load_project(file_writer(text.replace(old, new), "a.kakushin"))


def make_corrupt_bytes(file_bytes, rng):
    offset = rng.randrange(len(file_bytes))
    value_match = rng.choice(list(re.finditer(rb'(?<=[:,\[])(-?\d[\d.]*|"[^":,]*"(?!:)|true|false)', file_bytes)))
    replacement = json.dumps(
        rng.choice([0, -1, 1, 2, 0.999, 1e-300, 1e99, 1e308, 10**30, "", "(", "\0", None, [], {}])
    ).encode()
    return rng.choice(
        [
            file_bytes[:offset],
            file_bytes[:offset] + bytes([rng.randrange(256)]) + file_bytes[offset + 1 :],
            file_bytes[:offset] + file_bytes[offset + rng.randint(1, 30) :],
            *[file_bytes[: value_match.start()] + replacement + file_bytes[value_match.end() :]] * 5,
        ]
    )


def test_corrupt_files_succeed_or_exit_with_one_line_error(file_writer, capsys):
    rng, file_bytes, exit_codes = random.Random(0), (SAMPLE_DIRECTORY / "version-1.kakushin").read_bytes(), []
    for _ in range(700):
        path = str(file_writer(make_corrupt_bytes(file_bytes, rng), "a.kakushin"))
        for command in (["fit", "--no-checks"], ["decide"]):
            exit_codes.append(main([*command, path, "--json"]))
            error = capsys.readouterr().err
            assert (exit_codes[-1], error.count("\n")) in ((0, 0), (2, 1))
    assert 200 < exit_codes.count(0) < 1_200


@pytest.mark.parametrize(("error_code", "expected_text"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only")])
def test_failed_save_preserves_existing_file(file_writer, tmp_path, error_code, expected_text):
    path = file_writer("old", "a.kakushin")
    with (
        mock.patch.object(os, "fsync", side_effect=OSError(error_code, "")),
        pytest.raises(InputError, match=expected_text),
    ):
        project_file.save_project(path, FULL_PROJECT)
    assert [entry.read_text() for entry in tmp_path.iterdir()] == ["old"]


def test_oversized_file_is_rejected_before_reading(file_writer):
    path = file_writer("", "a.kakushin")
    os.truncate(path, 900 * 2**20)
    with pytest.raises(InputError, match="800 MB"):
        project_file.load_project(path)
