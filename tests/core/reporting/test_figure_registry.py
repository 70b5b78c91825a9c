"""The figure registry, and its agreement with project files, captions, the report and `--panel`."""

import argparse
import json
from copy import replace
from functools import cache

import pytest

from core.cli import outputs
from core.common.messages import InputError
from core.common.progress import ignore_progress
from core.io.export.exporter import Exporter
from core.io.project import project_file
from core.project.figure_kinds import FigureKind
from core.project.project import store_figure
from core.project.retrieval.strategy_editing import set_strategy
from core.psychometric.model.settings import Model
from core.psychometric.study import Covariate, PlanSettings
from core.reporting.figures.definition import FigureDefinition
from core.reporting.figures.registry import build_figure, get_figure_title
from core.reporting.figures.retrieval_definitions import RETRIEVAL_FIGURES
from core.reporting.figures.study_definitions import STUDY_FIGURES
from core.retrieval.strategy.schema import Strategy
from tests.core.plotting.test_figures import (
    EXPORTER_FACTORIES,
    build_factorial_labels,
    build_labelled_study,
    build_retrieval_exporter,
    build_study_exporter,
    load_example,
)
from tests.simulated_detection import build_detection_counts

RELEASED_IDS = {
    "curve", "posterior", "nuisance", "residuals", "study", "forest", "by-factor", "comparison", "group-dots",
    "group-curves", "group-contrasts", "group-trend", "ratios", "trade-off", "strategy", "progress", "prisma",
}  # fmt: skip


@cache
def create_exporter(name):
    return EXPORTER_FACTORIES[name]()


def test_every_kind_has_exactly_one_definition_and_its_own_title():
    assert sorted([*STUDY_FIGURES, *RETRIEVAL_FIGURES]) == sorted(FigureKind)
    assert len(set(map(get_figure_title, FigureKind))) == len(FigureKind)


def test_released_ids_remain():
    assert set(FigureKind) >= RELEASED_IDS


@pytest.mark.parametrize("kind", FigureKind)
def test_panel_option_accepts_every_kind(kind):
    parser = argparse.ArgumentParser()
    outputs.add_arguments(parser)
    assert parser.parse_args(["--panel", kind.value]).panel == [kind]


@pytest.mark.parametrize(
    ("name", "expected_kinds"),
    [
        ("one curve", ["curve", "posterior", "nuisance", "residuals"]),
        ("table", ["ratios", "trade-off"]),
    ],
)
def test_only_applicable_kinds_are_offered_and_built(name, expected_kinds):
    exporter = create_exporter(name)
    assert exporter.available_kinds == expected_kinds
    for kind in set(FigureKind) - set(expected_kinds):
        with pytest.raises(InputError, match="nothing to draw"):
            exporter.build_composite_figure(exporter.create_figure(kind))


def test_one_registration_serves_the_export_and_the_report(monkeypatch, tmp_path):
    exporter, kind = create_exporter("table"), FigureKind.PRISMA
    definition = FigureDefinition(
        get_title=lambda: "New <plot>",
        build=RETRIEVAL_FIGURES[FigureKind.TRADE_OFF].build,
        describe_marks=lambda _: "Dots are new.",
        is_one_column=True,
    )
    monkeypatch.setitem(RETRIEVAL_FIGURES, kind, definition)
    figure = exporter.create_figure(kind)
    assert kind in exporter.available_kinds and figure.style.width_mm == 85
    assert exporter.build_composite_figure(figure).title == "New <plot>"
    Exporter(store_figure(exporter.project, figure), exporter.context).write_report(tmp_path / "report.html", "")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert 'alt="New &lt;plot&gt;"' in report and "New &lt;plot&gt;. Dots are new." in report


def test_unknown_kind_in_a_project_file_is_named_with_its_location(tmp_path):
    exporter, path = create_exporter("table"), tmp_path / "project.kakushin"
    project_file.save_project(path, store_figure(exporter.project, exporter.create_figure(FigureKind.RATIOS)))
    document = json.loads(path.read_bytes())
    document["project"]["figures"][0]["panels"][0]["kind"] = "violin"
    path.write_text(json.dumps(document))
    with pytest.raises(InputError, match=r"violin.*figures\[0\]\.panels\[0\]\.kind"):
        project_file.load_project(path)


def test_every_kind_is_drawn_with_its_title_from_some_project():
    study = build_labelled_study(build_factorial_labels(["A", "B", "C", "D"], size=["1", "2", "4"]))
    study = replace(study, model=replace(study.model, task="comparison-lapse"))
    age = Covariate("age", (("A", 20), ("B", 31), ("C", 45), ("D", 52)))
    study = replace(study, laws=(("size", "line"),), covariates=(age,), plan=PlanSettings(participant_count=10))
    detection_curves = tuple(replace(curve, counts=build_detection_counts(8, 2, 3, 7)) for curve in study.curves)
    exporters = [
        build_study_exporter(replace(study, curves=detection_curves, model=Model("signal-detection"))),
        build_study_exporter(study),
        build_retrieval_exporter(set_strategy(load_example("screening").retrieval, Strategy("library OR reading"))),
    ]
    titles = {
        kind: figure.title
        for exporter in exporters
        for kind in exporter.available_kinds
        if (figure := build_figure(kind, exporter.context, ignore_progress))
    }
    assert titles == {kind: get_figure_title(kind) for kind in FigureKind}
