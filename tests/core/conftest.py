import json

import pytest

from core.cli import fit, fit_import, main
from core.cli.common import CommandParser
from core.psychometric.study import Study


class BatchRunner:
    """Run kakushin-batch in process and capture its output."""

    def __init__(self, capsys):
        self._capsys = capsys

    def run_text(self, *arguments):
        """Run the command, assert exit code 0 and empty stderr, and return stdout."""
        exit_code = main([str(argument) for argument in arguments])
        output = self._capsys.readouterr()
        assert (exit_code, output.err) == (0, "")
        return output.out

    def __call__(self, *arguments):
        """Run the command with --json and return the parsed output. NaN or Infinity fails the test."""
        return json.loads(self.run_text(*arguments, "--json"), parse_constant=pytest.fail)

    def run_failing(self, *arguments):
        """Run the command, assert exit code 2, empty stdout and a one-line stderr, and return stderr."""
        exit_code = main([str(argument) for argument in arguments])
        output = self._capsys.readouterr()
        assert (exit_code, output.out, output.err.count("\n")) == (2, "", 1)
        return output.err


@pytest.fixture
def batch(capsys):
    """A BatchRunner for the current test."""
    return BatchRunner(capsys)


@pytest.fixture
def file_writer(tmp_path):
    """A function that writes `content` (str or bytes) to `name` in `tmp_path` and returns the path."""

    def write_file(content, name="data.csv", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write_file


@pytest.fixture
def study_importer():
    """A function that imports a Study from `kakushin-batch fit` arguments, without fitting it.

    The function returns the study and the import notes joined into one string.
    """

    def import_study(*arguments):
        parser = CommandParser()
        fit.add_arguments(parser)
        study, import_report = fit_import.import_study(parser.parse_args([*map(str, arguments)]), Study())
        return study, " ".join(import_report.notes)

    return import_study


@pytest.fixture
def row_importer(study_importer):
    """A function that maps `kakushin-batch fit` arguments to {curve title: [(level, greater, less), ...]}."""

    def import_rows(*arguments):
        curves = study_importer(*arguments)[0].curves
        return {curve.title: [(row.level, row.greater, row.less) for row in curve.counts.rows] for curve in curves}

    return import_rows
