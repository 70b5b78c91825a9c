"""Write a command's output files, and define the figure options."""

import argparse
from copy import replace

from msgspec import structs

from core.cli.common import Options, get_specified_options, parse_number_argument
from core.common.messages import InputError
from core.io.project import project_file
from core.io.tables.data_table import quote_names
from core.project.figure_kinds import FigureKind
from core.project.project import store_figure
from core.project.saved_figures import GROUP_BY_FACTOR_PREFIX, GROUP_BY_NONE, SavedFigure
lazy from core.io.export.exporter import Exporter
lazy from core.io.export.figure_export import export_figure
lazy from core.plotting.export_format import ExportFormat, get_file_format
lazy from core.plotting.typefaces import list_font_families
lazy from core.reporting.figures.grouping import get_variable_names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the figure options to `parser`."""
    add_argument = parser.add_argument_group("the figure; what is not given stays as it was saved").add_argument
    add_argument("--figure-name", metavar="NAME", help="a figure saved in the project (default: the first)")
    kinds = [kind.value for kind in FigureKind]
    add_argument("--panel", action="append", choices=kinds, metavar="KIND", help=f"repeatable: {', '.join(kinds)}")
    add_argument("--split-by", metavar="WHAT", help="a panel for each: participant, curve, a factor's name, or none")
    add_argument("--colour-by", metavar="WHAT", help="a colour for each: participant, curve, a factor's name, or none")
    add_argument("--width", type=parse_number_argument, dest="width_mm", metavar="MM", help="default: 170")
    add_argument(
        "--height", type=parse_number_argument, dest="height_mm", metavar="MM", help="default: what the panels need"
    )
    add_argument("--font", help="default: Arial, or the nearest that is installed")
    add_argument("--font-size", type=parse_number_argument, metavar="POINTS", help="default: 8")
    add_argument(
        "--grey", dest="greyscale", action="store_const", const=True, help="greyscale, with markers and dashes"
    )
    add_argument("--dpi", type=parse_number_argument, default=ExportFormat.dpi, help="the resolution (default: 300)")


def resolve_figure(options: Options, exporter: Exporter, default_figure: SavedFigure) -> SavedFigure:
    """Return the figure named by --figure-name, or `default_figure`, with the figure options applied."""
    figures_by_name = {figure.name: figure for figure in exporter.saved_figures}
    if options.figure_name is not None and options.figure_name not in figures_by_name:
        raise InputError(
            f"--figure-name: there is no “{options.figure_name}”. Saved: {quote_names(figures_by_name) or 'none'}."
        )
    figure = figures_by_name.get(options.figure_name, default_figure)
    for kind in options.panel or ():
        if kind not in exporter.available_kinds:
            raise InputError(
                f"--panel: these data have no “{kind}”. They have {quote_names(exporter.available_kinds)}."
            )
    if options.panel:
        figure = replace(figure, panels=exporter.create_figure(*map(FigureKind, options.panel)).panels)
    if options.font and options.font not in list_font_families():
        raise InputError(f"--font: “{options.font}” is not installed. These are: {quote_names(list_font_families())}.")
    groupings = {
        option_name: _parse_grouping_option(option_name, text, exporter)
        for option_name, text in get_specified_options(options, "split_by", "colour_by").items()
    }
    style = replace(
        figure.style, **get_specified_options(options, "width_mm", "height_mm", "font", "font_size", "greyscale")
    )
    return replace(figure, curve_selection=structs.replace(figure.curve_selection, **groupings), style=style)


def _parse_grouping_option(option: str, text: str, exporter: Exporter) -> str:
    choices = {
        grouping.removeprefix(GROUP_BY_FACTOR_PREFIX): grouping
        for grouping in [GROUP_BY_NONE, *get_variable_names(exporter.project.study)]
    }
    if text not in choices:
        raise InputError(f"--{option.replace('_', '-')}: “{text}” is none of {quote_names(choices)}.")
    return choices[text]


def write_outputs(options: Options, exporter: Exporter) -> None:
    """Write the files requested by --figure, --export, --report and --save.

    A figure modified by the options is also used in the report and stored in the project.
    """
    if options.figure or options.report or options.save:
        figure = resolve_figure(options, exporter, exporter.first_figure)
        if figure not in (exporter.first_figure, *exporter.saved_figures):
            exporter = Exporter(store_figure(exporter.project, figure), exporter.context)
    if options.figure:
        export_figure(
            options.figure,
            exporter.build_composite_figure(figure),
            ExportFormat(get_file_format(options.figure), options.dpi),
        )
    if options.export:
        exporter.write_tables(options.export)
    if options.report:
        exporter.write_report(options.report, options.files[0].stem)
    if options.save:
        project_file.save_project(options.save, exporter.project)
