import csv
import html
import zipfile
from copy import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path
from PIL import Image
from python_calamine import CalamineWorkbook

from core.analysis.psychometric.context import StudyContext
from core.analysis.psychometric.fitter import fit_curve
from core.io.export.exporter import Exporter
from core.io.export.table_export import export_tables
from core.plotting.description import Label, Line
from core.project.figure_kinds import FigureKind
from core.project.project import create_empty_project
from core.psychometric.study import Counts, Curve, Row, Study
from core.reporting.figures.posterior import build_joint_figure
from core.reporting.psychometric.curve import tables
from tests import simulated
from tests.simulated import GREATER_COUNTS, LEVELS
from tests.simulated_files import load_curves

CONDITION_NAMES = ["=1+1", "<img src=x>", "a$_$b", "_左眼"]


@pytest.fixture
def counts_path(tmp_path):
    rows = [
        (name, x, greater_count, 20 - greater_count)
        for name in CONDITION_NAMES
        for x, greater_count in zip(LEVELS, GREATER_COUNTS, strict=True)
    ]
    return simulated.write_csv(tmp_path / "counts.csv", [("condition", "level", "greater", "less"), *rows])


def test_csv_has_bom_and_escapes_formulas(batch, counts_path, tmp_path):
    batch("fit", counts_path, "--task", "comparison", "--export", tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert [row["Condition"] for row in rows] == ["'=1+1", *CONDITION_NAMES[1:]]
    assert float(rows[0]["PSE μ 2.5%"]) == pytest.approx(-0.320, abs=0.002)


def test_workbook_stores_names_as_text_and_values_as_numbers(batch, counts_path, tmp_path):
    batch("fit", counts_path, "--task", "comparison", "--export", tmp_path / "a.xlsx")
    rows = CalamineWorkbook.from_path(tmp_path / "a.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [row[0] for row in rows[1:]] == CONDITION_NAMES
    assert rows[1][rows[0].index("PSE μ")] == pytest.approx(0.045, abs=0.001)
    with zipfile.ZipFile(tmp_path / "a.xlsx") as archive:
        assert not any(b"<f>" in archive.read(name) for name in archive.namelist())


def test_report_is_self_contained_and_escapes_names(batch, counts_path, tmp_path):
    batch("fit", counts_path, "--task", "yes-no", "--report", tmp_path / "a.html")
    report_html = (tmp_path / "a.html").read_text("utf-8")
    assert all(html.escape(name) in report_html for name in CONDITION_NAMES)
    assert report_html.count("<img") == report_html.count('src="data:image/svg+xml') == 7
    assert "Beta(1, 10)" in report_html and "Kakushin 0." in report_html


def test_non_identifiable_fit_exports_its_bound(batch, file_writer, tmp_path):
    batch("fit", file_writer("level,greater,less\n1,0,9\n2,0,9\n3,9,0\n4,9,0\n"), "--export", tmp_path / "a.csv")
    (row,) = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert row["σ"].startswith("< ") and "Not determined: σ" in row["Notes"]


def test_the_posterior_exports_as_numbers(batch, counts_path, tmp_path):
    batch("fit", counts_path, "--task", "comparison", "--posterior", tmp_path / "a.xlsx")
    grid = CalamineWorkbook.from_path(tmp_path / "a.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()
    mu, sigma, mass, _ = np.array(grid[1:]).T
    assert [mass.sum(), mass @ mu, mass @ sigma] == pytest.approx([1, 0.045, 1.226], abs=0.001)


@pytest.mark.parametrize("suffix", ["png", "tiff"])
def test_bitmaps_have_requested_size_and_no_alpha_channel(batch, counts_path, tmp_path, suffix):
    batch("fit", counts_path, "--no-checks", "--figure", tmp_path / f"a.{suffix}", "--width", "127", "--dpi", "200")
    with Image.open(tmp_path / f"a.{suffix}") as image:
        assert (image.width, image.mode, round(image.info["dpi"][0])) == (1000, "RGB", 200)


def test_vector_figures_contain_literal_names_and_embed_japanese_font(batch, counts_path, tmp_path):
    for suffix in ("svg", "pdf"):
        batch("fit", counts_path, "--no-checks", "--figure", tmp_path / f"a.{suffix}")
    texts = [element.text for element in ElementTree.parse(tmp_path / "a.svg").iter("{http://www.w3.org/2000/svg}text")]
    assert all(name in texts for name in CONDITION_NAMES)
    assert b"IPAexGothic" in (tmp_path / "a.pdf").read_bytes()


def test_each_condition_gets_a_figure(batch, counts_path, tmp_path):
    batch("fit", counts_path, "--no-checks", "--figures", tmp_path / "figures", "--dpi", "50")
    assert sorted(path.name for path in (tmp_path / "figures").iterdir()) == [
        "1 =1+1.png",
        "2 _img src=x_.png",
        "3 a$_$b.png",
        "4 _左眼.png",
    ]


def test_contours_enclose_half_and_95_per_cent():
    summary = fit_curve(simulated.make_study(simulated.simulate_observer(0, 20)), 0).summary
    joint_posterior, marks = summary.posterior.joint, build_joint_figure(summary).panels[0].marks
    points = np.stack(np.meshgrid(joint_posterior.x, joint_posterior.y, indexing="ij"), -1).reshape(-1, 2)
    contours = [Path(np.column_stack([mark.x, mark.y])[:-1]) for mark in marks if isinstance(mark, Line)]
    assert [
        joint_posterior.mass.ravel()[contour.contains_points(points)].sum() for contour in contours
    ] == pytest.approx([0.5, 0.95], abs=0.015)
    assert [mark.text for mark in marks if isinstance(mark, Label)] == ["50%", "95%"]


EXTREME_ROWS = st.builds(
    Row, st.sampled_from([0.0, 1e-9, 1.0, 2.0, 3.0, 1e9]), *[st.sampled_from([0.0, 1.0, 7.0, 1e6])] * 2
)


@given(st.lists(EXTREME_ROWS, max_size=5), st.sampled_from(["comparison", "forced-choice"]), st.booleans())
def test_any_counts_give_figures_with_finite_axes(rows, task, is_log):
    study = simulated.make_study(*[simulated.simulate_observer(0, 20, np.arange(1.0, 6), 3)] * 2, task=task, log=is_log)
    study = replace(study, curves=(Curve("Odd", Counts(tuple(rows))), study.curves[1]))
    exporter = Exporter(replace(create_empty_project(), study=study), StudyContext(study))
    for composite in [
        exporter.build_composite_figure(exporter.create_figure(*set(exporter.available_kinds) - {FigureKind.RESIDUALS}))
    ]:
        for scale in (
            axis_scale for figure in composite.figures for panel in figure.panels for axis_scale in (panel.x, panel.y)
        ):
            assert np.isfinite(scale.range).all() and scale.range[0] < scale.range[1]


CURVE_NAMES = st.text("ab=+-@'\",;<$図é", min_size=1, max_size=6).filter(lambda name: name.strip("-"))
COUNT_VALUES = st.integers(0, 10**6).map(float)
ROW_LISTS = st.lists(
    st.builds(Row, st.floats(-1e9, 1e9).map(lambda x: float(f"{x:.12g}")), COUNT_VALUES, COUNT_VALUES),
    min_size=1,
    max_size=5,
)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@given(conditions=st.dictionaries(CURVE_NAMES, ROW_LISTS, min_size=1, max_size=3))
def test_exported_counts_round_trip(tmp_path_factory, suffix, conditions):
    study = Study(
        tuple(Curve(name, Counts(tuple(rows)), id=index) for index, (name, rows) in enumerate(conditions.items()))
    )
    path = tmp_path_factory.getbasetemp() / f"data.{suffix}"
    export_tables(path, [tables.build_data_table(study)])
    imported_curves = load_curves(path)
    assert [(curve.title, curve.counts) for curve in imported_curves] == [
        (curve.title, curve.counts) for curve in study.curves
    ]
