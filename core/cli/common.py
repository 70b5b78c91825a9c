"""Argument parsing, validation and output formatting shared by the commands."""

import argparse
import json
import math
import re
import unicodedata
from pathlib import Path
from typing import Any, NoReturn, override

from core.common.messages import InputError, sanitize_text
from core.common.numbers import parse_number
from core.common.wildcards import ExpandWildcardsAction
from core.io.project import project_file
from core.project.project import Project
from core.retrieval.retrieval_project import RetrievalProject
lazy from core.reporting.results import ResultTable, get_display_text

Options = argparse.Namespace


class CommandParser(argparse.ArgumentParser):
    """An argument parser that raises InputError instead of exiting, and accepts numbers such as -1e-9."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)
        self._negative_number_matcher = re.compile(r"-\.?\d")  # argparse would take -1e-9 for an option

    @override
    def error(self, message: str) -> NoReturn:
        """Raise InputError with `message`."""
        raise InputError(message)


def parse_number_argument(text: str) -> float:
    """Parse `text` as a float, for use as an argparse type."""
    try:
        return parse_number(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def parse_non_negative_int(text: str) -> int:
    """Parse `text` as a non-negative integer, for use as an argparse type."""
    value = parse_number_argument(text)
    if value != int(value) or value < 0:
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number from 0.")
    return int(value)


def add_shared_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the input files and the output options that all commands share to `parser`."""
    parser.add_argument(
        "files",
        metavar="FILE",
        type=Path,
        nargs="+",
        action=ExpandWildcardsAction,
        help="data files, or one .kakushin project",
    )
    add_argument = parser.add_argument_group("output").add_argument
    add_argument("--json", action="store_true", help="print JSON")
    add_argument("--figure", type=Path, metavar="OUT", help="write the figure (.png, .svg, .pdf or .tiff)")
    add_argument("--export", type=Path, metavar="OUT", help="write the results (.csv or .xlsx)")
    add_argument("--report", type=Path, metavar="OUT", help="write a one-file HTML report")
    add_argument("--save", type=Path, metavar="OUT", help="write a .kakushin project")


def require_suffix(path: Path | None, option: str, *suffixes: str) -> None:
    """Raise InputError, naming `option`, if `path` is given and has none of `suffixes`."""
    if path and path.suffix.lower() not in suffixes:
        raise InputError(f"{option}: the name “{path.name}” must end in {' or '.join(suffixes)}.")


def require_records(options: Options, retrieval: RetrievalProject, *option_names: str) -> None:
    """Raise InputError if an option in `option_names` was given but `retrieval` is a category table."""
    if retrieval.source != "records" and (invalid_options := get_specified_options(options, *option_names)):
        raise InputError(f"--{next(iter(invalid_options))} needs records, and this is a category table.")


def protect_inputs(input_paths: list[Path], *output_paths: Path | None) -> None:
    """Raise InputError if one of `output_paths` is among `input_paths`."""
    for output_path in output_paths:
        if output_path and any(output_path.resolve() == path.resolve() for path in input_paths):
            raise InputError(f"{output_path.name} is an input, and would be overwritten.")


def load_saved_project(options: Options, *output_paths: Path | None) -> Project | None:
    """Validate the output paths, then load the project if FILE is one; otherwise return None."""
    require_suffix(options.export, "--export", ".csv", ".xlsx")
    require_suffix(options.report, "--report", ".html", ".htm")
    require_suffix(options.save, "--save", project_file.SUFFIX)
    require_suffix(options.figure, "--figure", ".png", ".svg", ".pdf", ".tiff", ".tif")
    protect_inputs(options.files, options.export, *output_paths)
    if not any(map(project_file.is_project, options.files)):
        return None
    if len(options.files) > 1:
        raise InputError("A project cannot be combined with other files.")
    return project_file.load_project(options.files[0])


def get_specified_options(options: Options, *option_names: str) -> dict[str, Any]:
    """Return the options in `option_names` whose value is not None, by name."""
    return {option_name: value for option_name in option_names if (value := getattr(options, option_name)) is not None}


def format_json(value: object) -> str:
    """Serialise `value` as ASCII JSON, with null for NaN and infinity."""

    def replace_non_finite(node: Any) -> Any:
        if isinstance(node, dict):
            return {key: replace_non_finite(item) for key, item in node.items()}
        if isinstance(node, list | tuple):
            return [replace_non_finite(item) for item in node]
        return None if isinstance(node, float) and not math.isfinite(node) else node

    # Escapes keep it ASCII, which survives PowerShell's reading of it in the system's code page.
    return json.dumps(replace_non_finite(value), allow_nan=False)


def format_table(table: ResultTable) -> str:
    """Format `table` as aligned plain-text columns."""

    def get_display_width(text: str) -> int:
        return (
            len(text)
            if text.isascii()
            else sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
        )

    rows = [[sanitize_text(get_display_text(entry)) for entry in row] for row in [table.headers, *table.rows]]
    widths = [max(map(get_display_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        paddings = [
            " " * (column_width - get_display_width(text)) for text, column_width in zip(row, widths, strict=True)
        ]
        lines.append("  ".join([row[0] + paddings[0], *map(str.__add__, paddings[1:], row[1:], strict=True)]).rstrip())
    return "\n".join(lines)
