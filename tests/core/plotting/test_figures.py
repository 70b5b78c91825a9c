import base64
import errno
import io
import itertools
import os
import re
from copy import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image as Bitmap

from core.analysis.psychometric.context import StudyContext
from core.analysis.psychometric.fitter import fit_study
from core.analysis.retrieval.context import RetrievalContext
from core.common.messages import InputError
from core.io.export.exporter import Exporter
from core.io.export.figure_export import render_figure
from core.io.project import project_file
from core.plotting import render
from core.plotting.description import CompositeFigure, Figure, Image, Line, Panel, Points, Scale
from core.plotting.export_format import FILE_FORMATS, POINTS_PER_MM, ExportFormat
from core.plotting.layout.shapes import Markers, Stroke, Text
from core.plotting.ticks import iter_tick_candidates
from core.project.figure_kinds import FigureKind
from core.project.project import create_empty_project, remap_figure_curves, store_figure
from core.project.psychometric import editing
from core.project.saved_figures import MAX_PANELS, AxisSettings, CurveSelection, FigureStyle, PanelSettings, SavedFigure
from resources import RESOURCES_DIRECTORY
from tests import simulated
from tests.core.figure_checks import find_layout_defects

LONG_NAME_TEMPLATE = "Contrast detection in the left visual field, session {} of the main experiment"
SVG_TEXT_TAG = "{http://www.w3.org/2000/svg}text"


def build_labelled_study(labels, **study_fields):
    """Build a Study with one simulated curve for each dictionary of Curve fields in `labels`."""
    study = simulated.make_study(
        *(simulated.simulate_observer(index % 6, 20, mu=0.3 * (index % 3)) for index in range(len(labels)))
    )
    curves = [
        replace(curve, **({"name": ""} | curve_labels))
        for curve, curve_labels in zip(study.curves, labels, strict=True)
    ]
    return replace(study, curves=tuple(curves), **study_fields)


def build_factorial_labels(participants, **factors):
    """Return Curve fields for every combination of `participants` and the levels of `factors`."""
    cells = itertools.product(participants, *factors.values())
    return [
        {"participant": participant, "factors": tuple(zip(factors, levels, strict=True))}
        for participant, *levels in cells
    ]


def build_study_exporter(study):
    """Build an Exporter for a project that contains only `study`."""
    return Exporter(replace(create_empty_project(), study=study), StudyContext(study))


def build_retrieval_exporter(retrieval):
    return Exporter(replace(create_empty_project(), retrieval=retrieval), RetrievalContext(retrieval))


def load_example(name):
    return project_file.load_project(RESOURCES_DIRECTORY / "examples" / f"{name}.kakushin")


def get_rendered_texts(composite):
    return [shape.text for shape in render.compute_layout(composite).shapes if isinstance(shape, Text)]


EXPORTER_FACTORIES = {
    "one curve": lambda: build_study_exporter(
        build_labelled_study([{"name": "A"}], stimulus="右耳に呈示した純音の音圧レベルと標準刺激との差（デシベル）")
    ),
    "long names": lambda: build_study_exporter(
        build_labelled_study(
            [{"name": LONG_NAME_TEMPLATE.format(index)} for index in range(6)], stimulus=LONG_NAME_TEMPLATE
        )
    ),
    "many names": lambda: build_study_exporter(
        build_labelled_study([{"name": LONG_NAME_TEMPLATE.format(index)} for index in range(14)])
    ),
    "factors": lambda: build_study_exporter(
        build_labelled_study(build_factorial_labels([""], task=["detect", "identify"], size=["12", "20", "41", "83"]))
    ),
    "participants": lambda: build_study_exporter(
        build_labelled_study(build_factorial_labels([f"参加者{index}" for index in range(5)], eye=["左眼", "右眼"]))
    ),
    "example study": lambda: build_study_exporter(load_example("study-ja").study),
    "example detection": lambda: build_study_exporter(load_example("detection-ja").study),
    "example screening": lambda: build_retrieval_exporter(load_example("screening").retrieval),
    "table": lambda: build_retrieval_exporter(simulated.make_table_retrieval(simulated.simulate_category_counts(4))),
    "large table": lambda: build_retrieval_exporter(
        simulated.make_table_retrieval(
            simulated.simulate_category_counts(8), [LONG_NAME_TEMPLATE.format(index) for index in range(8)]
        )
    ),
}


@pytest.mark.parametrize("name", EXPORTER_FACTORIES)
def test_nothing_overlaps_or_is_clipped(name):
    exporter = EXPORTER_FACTORIES[name]()
    for figure in (exporter.create_figure(), exporter.create_figure(*list(exporter.available_kinds)[:MAX_PANELS])):
        figures = exporter.build_composite_figure(figure).figures
        assert [find_layout_defects(CompositeFigure(figures, FigureStyle(width))) for width in (85, 170)] == [[], []]


def test_legend_is_repeated_only_if_it_has_new_entries():
    exporter = EXPORTER_FACTORIES["factors"]()
    for kinds, legend_count in (((FigureKind.STUDY, FigureKind.FOREST), 1), ((FigureKind.FOREST, FigureKind.STUDY), 2)):
        assert (
            len(render.compute_layout(exporter.build_composite_figure(exporter.create_figure(*kinds))).legend_rects)
            == legend_count
        )


def test_an_axis_of_ratios_has_a_tick_at_one():
    for ticks in iter_tick_candidates(Scale((np.log10(0.58), np.log10(1.8)), is_log=True)):
        assert 1.0 in [float(text) for _, text in ticks]


def test_forty_participants_fit_on_a_page_in_one_column():
    exporter = build_study_exporter(
        build_labelled_study(build_factorial_labels([f"P{index:02}" for index in range(40)], noise=["0", "32"]))
    )
    composite = exporter.build_composite_figure(
        replace(exporter.create_figure(FigureKind.STUDY), style=FigureStyle(85))
    )
    drawing = render.compute_layout(composite)
    assert find_layout_defects(composite) == [] and len(drawing.plots) == 40 and drawing.height < 240 * POINTS_PER_MM


def test_curves_are_sorted_by_estimate_when_too_many_to_label():
    exporter = build_study_exporter(build_labelled_study([{"name": f"Curve {index}"} for index in range(70)]))
    composite = exporter.build_composite_figure(exporter.create_figure())
    (points,) = [mark for mark in composite.figures[1].panels[0].marks if isinstance(mark, Points)]
    assert (
        find_layout_defects(composite) == []
        and len(points.x) == 70
        and (np.diff(points.y[np.argsort(points.x)]) >= 0).all()
    )


def test_axes_and_caption_use_imported_column_names(batch, file_writer, tmp_path):
    rows = [
        f"{participant},{load},{x},{k},{10 - k}"
        for participant in "ABC"
        for load in "01"
        for x, k in ((1, 1), (2, 4), (3, 7), (4, 9))
    ]
    csv_path = file_writer("\n".join(["subject,load,speed (cm/s),faster,slower", *rows]))
    options = "--level", "speed (cm/s)", "--by", "load", "--no-checks"
    batch("fit", csv_path, *options, "--figure", tmp_path / "a.svg", "--report", tmp_path / "a.html")
    texts = " ".join(text.text for text in ElementTree.parse(tmp_path / "a.svg").iter(SVG_TEXT_TAG))
    assert all(label in texts for label in ("Proportion “faster”", "PSE (cm/s)", "JND (cm/s, log scale)", "JND: ratio"))
    report_html = (tmp_path / "a.html").read_text("utf-8")
    assert (
        report_html.index("single participants (n = 3)")
        < report_html.index(">Group</h2>")
        < report_html.index(">Methods</h2>")
    )


@pytest.mark.parametrize("width", [85, 170])
def test_full_prisma_diagram_wraps_only_between_words(width):
    retrieval = load_example("screening").retrieval
    exporter = build_retrieval_exporter(replace(retrieval, screening=replace(retrieval.screening, reports_excluded=1)))
    composite = exporter.build_composite_figure(
        replace(exporter.create_figure(FigureKind.PRISMA, FigureKind.PROGRESS), style=FigureStyle(width))
    )
    words = {word for box in composite.figures[0].panels[0].marks for word in getattr(box, "text", "").split()}
    assert (
        find_layout_defects(composite) == []
        and "Included" in words
        and words <= set(" ".join(get_rendered_texts(composite)).split())
    )


@pytest.mark.parametrize("width", [85, 170])
def test_long_level_names_are_not_truncated(width):
    level_names = [f"adapted to a {direction} drifting grating" for direction in ("leftward", "rightward", "slowly")]
    exporter = build_study_exporter(build_labelled_study(build_factorial_labels([""], adaptor=level_names)))
    composite = exporter.build_composite_figure(replace(exporter.create_figure(), style=FigureStyle(width)))
    assert find_layout_defects(composite) == [] and "…" not in "".join(get_rendered_texts(composite))


def test_occluded_identical_curve_is_drawn_wider():
    exporter = build_study_exporter(
        build_labelled_study([{"name": name} for name in "ABCDEFG"])
    )  # Curves A and G have identical counts
    marks = exporter.build_composite_figure(exporter.create_figure(FigureKind.STUDY)).figures[0].panels[0].marks
    widths = {mark.name: mark.width for mark in marks if isinstance(mark, Line)}
    assert widths["A"] > 2 * widths["G"] == 2 * widths["B"]


def test_layout_check_detects_legend_overlap_and_automatic_legend_avoids_data():
    marks = [Line(np.array([0, 1.0]), np.array([1, 0.0]), name="Falling")]
    panel = Panel(Scale((0, 1)), Scale((0, 1)), marks, legend_corner=(0, 1))
    assert find_layout_defects(CompositeFigure([Figure([panel], legend_position="corner")])) == ["a legend covers data"]
    assert find_layout_defects(CompositeFigure([Figure([panel])])) == []
    coordinates = np.linspace(0, 1, 40)
    dense_panel = Panel(
        Scale((0, 1)),
        Scale((0, 1)),
        [Points(*np.array(np.meshgrid(coordinates, coordinates)).reshape(2, -1), name="All")],
    )
    drawing = render.compute_layout(CompositeFigure([Figure([dense_panel])]))
    assert drawing.legend_rects[0].bottom < drawing.plots[0].area.top


@given(st.floats(-1e9, 1e9), st.floats(-6, 2), st.booleans())
def test_every_axis_has_three_different_ticks(start, exponent, is_log):
    low = start / 1e8 if is_log else start
    high = low + 10**exponent * (1 if is_log else max(abs(low), 1e-9))
    tick_candidates = list(iter_tick_candidates(Scale((low, high), is_log=is_log)))
    assert tick_candidates and all(len({text for _, text in ticks}) == len(ticks) >= 3 for ticks in tick_candidates)


def get_series_colours(figure):
    return {(mark.name, mark.colour) for panel in figure.panels for mark in panel.marks if getattr(mark, "name", "")}


def test_a_study_is_split_by_participant_and_coloured_by_its_factor_in_every_panel():
    exporter = build_study_exporter(
        build_labelled_study(build_factorial_labels(["MI", "NI", "AK"], vibration=["32", "0"]))
    )
    curves_figure, forest_figure = exporter.build_composite_figure(
        exporter.create_figure(FigureKind.STUDY, FigureKind.FOREST)
    ).figures
    assert (
        [panel.title for panel in curves_figure.panels]
        == [name for _, name in forest_figure.panels[0].y.ticks]
        == ["MI", "NI", "AK"]
    )
    assert get_series_colours(curves_figure) == get_series_colours(forest_figure) == {("0", 0), ("32", 1)}
    rows = exporter.context.study.curves[0].counts.rows
    (points,) = [mark for mark in curves_figure.panels[0].marks if isinstance(mark, Points) and mark.name == "32"]
    assert points.y == pytest.approx([row.greater / (row.greater + row.less) for row in rows])


def test_curves_are_hidden_ordered_split_and_coloured_as_chosen():
    exporter = build_study_exporter(
        build_labelled_study(build_factorial_labels(["MI", "NI", "AK"], vibration=["0", "32"]))
    )

    def build_figure(**selection):
        return exporter.build_composite_figure(
            replace(exporter.create_figure(FigureKind.STUDY), curve_selection=CurveSelection(**selection))
        ).figures[0]

    assert [panel.title for panel in build_figure(hidden_ids=frozenset({2, 3}), order=(4,)).panels] == ["AK", "MI"]
    assert get_series_colours(build_figure(hidden_ids=frozenset({0, 2, 4}))) == {("32", 1)}
    split_figure = build_figure(split_by="factor:vibration")
    assert [panel.title for panel in split_figure.panels] == ["vibration 0", "vibration 32"]
    assert get_series_colours(split_figure) == {("MI", 0), ("NI", 1), ("AK", 2)}
    assert len(build_figure(split_by="factor:gone").panels) == 3


def test_estimates_are_drawn_against_a_numeric_factor():
    exporter = EXPORTER_FACTORIES["factors"]()
    study = exporter.context.study
    threshold_panel = exporter.build_composite_figure(exporter.create_figure()).figures[1].panels[0]
    (points,) = [mark for mark in threshold_panel.marks if isinstance(mark, Points) and mark.name == "identify"]
    assert threshold_panel.x.is_log and 10**points.x == pytest.approx([12, 20, 41, 83], rel=0.03)
    assert points.y == pytest.approx(
        [fit_result.summary.estimates["threshold"].value for fit_result in fit_study(study)[4:]]
    )


def test_greyscale_series_have_distinct_markers_and_dashes():
    exporter = build_study_exporter(build_labelled_study([{"name": name} for name in "ABCDEFG"]))
    composite = exporter.build_composite_figure(
        replace(exporter.create_figure(FigureKind.STUDY), style=FigureStyle(85, greyscale=True))
    )
    shapes = render.compute_layout(composite).plots[0].shapes
    assert len({shape.dashes for shape in shapes if isinstance(shape, Stroke)}) == 7
    assert len({str(shape.outline) for shape in shapes if isinstance(shape, Markers)}) == 7
    colours = set(re.findall(r": #(..)(..)(..)", render_figure(composite, ExportFormat("svg")).decode()))
    assert len(colours) > 2 and all(red == green == blue for red, green, blue in colours)


def test_custom_titles_limits_ticks_and_height_are_applied():
    exporter = EXPORTER_FACTORIES["one curve"]()
    axes = AxisSettings("x1", "速さ", (-2, 2), (-1.5, 0, 1.5)), AxisSettings("y1", "")
    composite = exporter.build_composite_figure(
        SavedFigure("study", (PanelSettings(FigureKind.CURVE, axes=axes),), style=FigureStyle(100, 50))
    )
    assert get_rendered_texts(composite)[:3] == ["−1.5", "0", "1.5"] and get_rendered_texts(composite)[-1] == "速さ"
    assert composite.figures[0].panels[0].x.range == (-2, 2)
    assert Bitmap.open(io.BytesIO(render_figure(composite, ExportFormat("png", 254)))).size == (1000, 500)


@pytest.mark.parametrize("alpha", [1e-3, 1.0])
@pytest.mark.parametrize("estimator", ["proportions", "dirichlet", "pooled"])
def test_point_estimate_lies_within_its_error_bar(estimator, alpha):
    cells = [[400, 0], [0, 3], [0, 0], [1, 0], [30, 1], [0, 90], [5, 5], [2000, 0]]
    exporter = build_retrieval_exporter(simulated.make_table_retrieval(cells, estimator=estimator, alpha=alpha))
    marks = exporter.build_composite_figure(exporter.create_figure(FigureKind.RATIOS)).figures[0].panels[0].marks
    for bars, points in (marks[:2], marks[2:4]):
        assert len(points.y) and (bars.y[0::3] <= points.y).all() and (points.y <= bars.y[1::3]).all()


def test_heatmap_orientation_matches_axes():
    cell_values = np.array([[0.0, 0], [0, 1]])  # bright at high x and high y
    panel = Panel(Scale((0, 1)), Scale((0, 1)), [Image(cell_values, (0, 1), (0, 1))])
    composite = CompositeFigure([Figure([panel])], FigureStyle(85))
    area, bitmap = (
        render.compute_layout(composite).plots[0].area,
        Bitmap.open(io.BytesIO(render_figure(composite, ExportFormat("png", 72)))),
    )
    green_values = [
        bitmap.getpixel(tuple(area.align_rect(0, 0, x, y)[:2]))[1] for y in (0.05, 0.95) for x in (0.05, 0.95)
    ]
    assert [green > 200 for green in green_values] == [False, True, False, False]


@pytest.mark.parametrize("file_format", FILE_FORMATS)
def test_every_format_handles_control_characters_and_minimum_dpi(file_format):
    exporter = build_study_exporter(
        build_labelled_study([{"name": "a\x01b\x00"}, {"name": "c\ufffe\ud800d"}], stimulus="\x1b[0m\t図")
    )
    file_bytes = render_figure(
        exporter.build_composite_figure(replace(exporter.create_figure(), style=FigureStyle(85))),
        ExportFormat(file_format, 10),
    )
    if file_format == "svg":
        assert {"a b", "c  d", "[0m 図"} <= {
            text.text for text in ElementTree.fromstring(file_bytes).iter(SVG_TEXT_TAG)
        }
    elif file_format == "pdf":
        assert b"/ToUnicode" in file_bytes and b"/Type3" not in file_bytes and b"IPAexGothic" in file_bytes
    else:
        assert Bitmap.open(io.BytesIO(file_bytes)).width == 33


@pytest.mark.parametrize("suffix", ["xlsx", "csv"])
def test_full_disk_raises_input_error_and_leaves_no_file(tmp_path, monkeypatch, suffix):
    def raise_enospc(*_, **__):
        raise OSError(errno.ENOSPC, "")

    for name in ("fsync", "open"):  # libraries create temporary files with os.open
        monkeypatch.setattr(os, name, raise_enospc)
    with pytest.raises(InputError, match="the disk is full"):
        EXPORTER_FACTORIES["table"]().write_tables(tmp_path / f"a.{suffix}")
    monkeypatch.undo()
    assert not list(tmp_path.iterdir())


def test_a_saved_figure_is_the_same_from_the_batch_command_and_in_the_report(batch, tmp_path):
    exporter = EXPORTER_FACTORIES["factors"]()
    figure = replace(
        exporter.create_figure(),
        name="図 2",
        curve_selection=CurveSelection(frozenset({1})),
        style=FigureStyle(120, greyscale=True),
    )
    first_figure = replace(exporter.create_figure(FigureKind.CURVE), name="First")
    project_file.save_project(tmp_path / "a.kakushin", replace(exporter.project, figures=(first_figure, figure)))
    output_options = "--figure", tmp_path / "a.svg", "--report", tmp_path / "a.html"
    batch("fit", tmp_path / "a.kakushin", "--no-checks", "--figure-name", "図 2", *output_options)
    embedded_images = re.findall(r"base64,([^\"]+)", (tmp_path / "a.html").read_text("utf-8"))
    expected = render_figure(exporter.build_composite_figure(figure), ExportFormat("svg"))
    assert (tmp_path / "a.svg").read_bytes() == base64.b64decode(embedded_images[1]) == expected
    assert "“First”" in batch.run_failing("fit", tmp_path / "a.kakushin", "--figure-name", "2", *output_options)
    assert "“size”" in batch.run_failing("fit", tmp_path / "a.kakushin", "--split-by", "colour", *output_options)


def test_saved_figure_curve_references_are_remapped_after_reimport():
    study = build_labelled_study([{"name": name} for name in "ABC"])
    panels = PanelSettings(FigureKind.STUDY), PanelSettings(FigureKind.CURVE, 0), PanelSettings(FigureKind.CURVE, 2)
    old_project = store_figure(
        build_study_exporter(study).project,
        SavedFigure("study", panels, curve_selection=CurveSelection(frozenset({1}))),
    )
    reimported_study = editing.replace_curves(
        study, build_labelled_study([{"name": name} for name in "BDEA"]).curves[::-1], ""
    )
    new_project = remap_figure_curves(old_project, replace(old_project, study=reimported_study))
    curves_figure, single_figure, missing_curve_result = Exporter(
        new_project, StudyContext(reimported_study)
    ).build_panels(new_project.figures[0])
    assert {name for name, _ in get_series_colours(curves_figure)} == {"A", "D", "E"}
    assert single_figure.panels[0].title == "A" and "no longer in the project" in str(missing_curve_result)


def test_report_labels_only_example_data_as_simulated(tmp_path):
    user_study = build_labelled_study([{"name": "A"}])
    example_study = replace(
        user_study, curves=(replace(user_study.curves[0], example_counts=user_study.curves[0].counts),)
    )
    for study in (user_study, example_study):
        build_study_exporter(study).write_report(tmp_path / "a.html", "Title")
        assert ("simulated data" in (tmp_path / "a.html").read_text("utf-8")) == (study is example_study)
