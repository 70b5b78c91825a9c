"""Compatibility with projects saved by the first release (all simulated data) and with the commands in its manual."""

import json
import shlex

import numpy as np
import pytest

from core.io.project import project_file
from core.retrieval.screening.sampling import get_random_sample
from tests.paths import ROOT, SAMPLE_DIRECTORY


def read_sample_json(name):
    header, *records = map(
        json.loads, (SAMPLE_DIRECTORY / f"version-1-{name}.kakushin").read_text("utf-8").splitlines()
    )
    return header, records


@pytest.fixture
def project_loader(file_writer):
    def load_project(header, records=()):
        project = project_file.load_project(file_writer("\n".join(map(json.dumps, [header, *records])), "old.kakushin"))
        project_file.save_project(path := file_writer("", "new.kakushin"), project)
        assert project_file.load_project(path) == project
        return project

    return load_project


def test_conditions_keep_their_names_counts_and_comparison_and_gain_factors(project_loader):
    header, _ = read_sample_json("conditions")
    study, legacy_data = project_loader(header).study, header["project"]["study"]["conditions"]
    assert [curve.title for curve in study.curves] == [condition["name"] for condition in legacy_data]
    for curve, condition in zip(study.curves, legacy_data, strict=True):
        assert [[row.level, row.greater, row.less, row.included] for row in curve.counts.rows] == condition["counts"][
            "rows"
        ]
    assert study.curves[3].factors == (("Factor 1", "MT"), ("size", "2")) and not study.curves[3].participant
    assert [study.curves[study.get_curve_index(curve_id)].title for curve_id in study.compared_ids] == [
        "MT, size 2",
        "AK, size 1",
    ]


@pytest.mark.parametrize(
    "names",
    [
        ["Smith, J", "Smith, K", "Sato, H", "Ito, M"],
        ["a, b", "a, c", "d", "d, c"],
        ["1, 5", "1, 6", "2, 5", "2, 6"],
        ["n 1, n 1", "n 1, n 2", "n 2, n 1", "n 2, n 2"],
    ],
)
def test_ambiguous_condition_name_is_not_split_into_factors(project_loader, names):
    header, _ = read_sample_json("conditions")
    for condition, name in zip(header["project"]["study"]["conditions"], names, strict=True):
        condition["name"] = name
    assert [(curve.name, curve.factors) for curve in project_loader(header).study.curves] == [
        (name, ()) for name in names
    ]


def test_format_1_table_gives_the_same_decisions(batch):
    output = batch("decide", SAMPLE_DIRECTORY / "version-1-table.kakushin")
    assert [category["ratio"] for category in output["categories"]] == pytest.approx([1 / 40, 4 / 12, 5 / 9, 11 / 2])
    assert [category["retrieve"] for category in output["categories"]] == [False, False, True, True]


def test_records_keep_their_judgements_terms_and_suggestions(project_loader, batch):
    header, records = read_sample_json("suggestions")
    collection, legacy_data = (
        project_loader(header, records).retrieval.collection,
        header["project"]["search"]["collection"],
    )
    assert [(record.title, record.abstract) for record in collection.records] == [
        (record["title"], record["abstract"]) for record in records
    ]
    assert collection.grades.tolist() == [
        -1 if grade_code == "-" else int(grade_code) for grade_code in legacy_data["judgements"]
    ]
    assert {judgement.origin for judgement in collection.log} == {"imported"}
    assert [(term.text, term.is_suggested) for term in collection.terms] == list(
        zip(legacy_data["terms"], [False, True, True], strict=True)
    )
    assert [suggestion.weight for suggestion in collection.suggestions.terms] == [
        suggestion["weight"] for suggestion in legacy_data["suggested"]["terms"]
    ]
    assert batch("decide", SAMPLE_DIRECTORY / "version-1-suggestions.kakushin")["judged"] == 80


def test_format_1_sample_judged_in_gui_migrates_as_random(project_loader):
    header, records = read_sample_json("suggestions")
    legacy_data = header["project"]["search"]["collection"]
    sample_indices = (
        np.random.RandomState(legacy_data["seed"]).permutation(len(records))[:30].tolist()
    )  # format 1's sampling algorithm
    legacy_data["judgements"] = "".join(
        str(index % 2) if index in sample_indices else "-" for index in range(len(records))
    )
    collection = project_loader(header, records).retrieval.collection
    assert np.flatnonzero(get_random_sample(collection).grades >= 0).tolist() == sorted(sample_indices)
    assert [(judgement.record_index, judgement.origin) for judgement in collection.log] == [
        (record, "random") for record in sample_indices
    ]


@pytest.mark.parametrize(
    "command",
    [
        'fit resources/examples/conditions.kakushin --compare Fovea "5° out"',
        "fit resources/examples/textbook.kakushin --mu-range -1 1 --sigma-range 0.5 2.5 --grid 100 100 --json",
        "decide resources/examples/screening.kakushin --recall 0.9 --syntax pubmed",
    ],
)
def test_the_commands_of_the_released_manual_run(batch, monkeypatch, command):
    monkeypatch.chdir(ROOT)
    assert len(batch.run_text(*shlex.split(command))) > 500
