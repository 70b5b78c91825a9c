"""Platform support: Windows, macOS and the standalone build."""

import json

from core.common import error_log
from core.common.wildcards import expand_wildcards
from resources.packaging import contents

COUNTS_CSV_TEMPLATE = "condition,level,greater,less\n" + "".join(
    f"{{0}},{x},{3 * x + 1},{13 - 3 * x}\n" for x in range(5)
)


def test_the_command_expands_wildcards_itself(batch, file_writer, tmp_path):
    for name in "ab":
        file_writer(COUNTS_CSV_TEMPLATE.format(name), f"{name}.csv")
    assert len(batch("fit", tmp_path / "*.csv")["conditions"]) == 2
    assert "*.tsv" in batch.run_failing("fit", tmp_path / "*.tsv")


def test_brackets_in_directory_name_are_not_a_glob_pattern(tmp_path):
    (directory := tmp_path / "run [1]").mkdir()
    (directory / "a.csv").touch()
    assert expand_wildcards([directory / "?.csv"]) == [directory / "a.csv"]


def test_json_output_is_ascii_for_non_ascii_names(batch, file_writer):
    text = batch.run_text("fit", file_writer(COUNTS_CSV_TEMPLATE.format("明るい")), "--json")
    assert text.isascii() and "明るい" in json.loads(text)["conditions"][0]["name"]


def test_errors_are_logged_and_log_size_is_bounded(capsys):
    error_log.log_exception(ValueError("x" * 2**21))
    error_log.log_exception(KeyError("図"))
    assert (
        "KeyError: '図'" in error_log.get_log_path().read_text("utf-8")
        and error_log.get_log_path().stat().st_size < 1_000
    )


def test_the_build_includes_lazily_imported_packages_and_excludes_development_tools():
    assert {"core", "gui", "matplotlib_fontja", "chardet"} <= set(contents.list_included_packages())
    excluded_modules = contents.list_excluded_modules()
    assert {"pytest", "resources.start", "resources.packaging"} <= set(
        excluded_modules
    ) and "numpy" not in excluded_modules
