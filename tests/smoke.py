"""Smoke-test a release archive: python -m tests.smoke [ARCHIVE]

The archive is unpacked outside the repository and run with no Python on PATH and a temporary home directory. Only the
standard library is required.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
FILE_SIGNATURES = {
    "png": b"\x89PNG", "tiff": b"II*", "pdf": b"%PDF", "svg": b"<svg", "xlsx": b"PK", "csv": b"\xef\xbb\xbf",
    "html": b"<html", "kakushin": b'"kakushin"', "ris": b"TY  - ",
}  # fmt: skip
SYSTEM_VARIABLES = ("SYSTEMROOT", "WINDIR", "DISPLAY", "XAUTHORITY", "QT_QPA_PLATFORM")
TIMEOUT_SECONDS = 600


class Build:
    """An unpacked release archive and the isolated environment in which its executables run."""

    def __init__(self, archive, temporary_directory):
        self.working_directory = temporary_directory / "作業 directory"
        shutil.unpack_archive(archive, self.working_directory)
        self.install_directory = self.working_directory / "kakushin"
        self.environment = {name: os.environ[name] for name in SYSTEM_VARIABLES if name in os.environ}
        self.environment |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "PATH"], str(temporary_directory))
        if sys.platform == "linux" and "DISPLAY" not in os.environ:
            self.environment["QT_QPA_PLATFORM"] = "offscreen"

    def run_program(self, program, *arguments, expected_exit_code=0):
        """Run `program`, assert that it exits with `expected_exit_code`, and return its stdout."""
        print(ascii(" ".join([program, *arguments]))[1:-1], flush=True)
        command = [self.install_directory / (program + ".exe" * (sys.platform == "win32")), *arguments]
        completed_process = subprocess.run(
            command, cwd=self.working_directory, env=self.environment, capture_output=True, timeout=TIMEOUT_SECONDS
        )
        assert completed_process.returncode == expected_exit_code, (
            completed_process.returncode,
            completed_process.stderr.decode(errors="replace"),
        )
        return completed_process.stdout

    def run_batch(self, *arguments):
        """Run kakushin-batch with `arguments` and return its parsed JSON output."""
        return json.loads(self.run_program("kakushin-batch", *arguments, "--json").decode("ascii"))

    def check_exports(self, arguments, **suffix_by_option):
        """Run kakushin-batch with each output option in `suffix_by_option` and check each file's signature."""
        paths = {option: self.working_directory / f"{option}.{suffix}" for option, suffix in suffix_by_option.items()}
        for path in paths.values():
            path.unlink(missing_ok=True)
        batch_output = self.run_batch(*arguments, *(f"--{option}={path.name}" for option, path in paths.items()))
        for path in paths.values():
            assert FILE_SIGNATURES[path.suffix[1:]] in path.read_bytes()[:500], path.name
        return batch_output

    def check_all_exports(self, *arguments, **extra_outputs):
        """Check every figure, table, report and project format, and return the last JSON result."""
        self.check_exports(arguments, figure="svg", export="csv")
        self.check_exports(arguments, figure="pdf")
        self.check_exports(arguments, figure="tiff")
        return self.check_exports(
            arguments, figure="png", export="xlsx", report="html", save="kakushin", **extra_outputs
        )


def check_fit_command(build):
    """Check `fit` on simulated counts that are symmetric about 3 in one condition and 4 in the other."""
    for participant in range(4):
        lines = ["条件,刺激値,大きい,小さい"]
        for name, shift in (("明るい部屋", 0), ("暗い部屋", 1)):
            lines += [f"{name},{x + shift},{k},{40 - k}" for x, k in enumerate([0, 2, 9, 20, 31, 38, 40])]
        (build.working_directory / f"P{participant}.txt").write_bytes("\n".join(lines).encode("cp932"))
    batch_output = build.check_all_exports("fit", "P*.txt")
    assert [round(condition["mu"]["mean"], 1) for condition in batch_output["conditions"]] == [3, 4] * 4
    assert "明るい部屋" in batch_output["conditions"][0]["name"] and batch_output["group"]["participants"] == 4
    assert len(build.run_batch("fit", "save.kakushin")["conditions"]) == 8
    with zipfile.ZipFile(build.working_directory / "export.xlsx") as workbook:
        assert workbook.testzip() is None
    shutil.copy(ROOT / "tests/core/counts.xls", build.working_directory)
    assert build.run_batch("fit", "counts.xls")["conditions"]


def check_retrieval_commands(build):
    """Check `decide` and `screen` on simulated records, of which those that contain "owls" are relevant."""
    rng = random.Random(1)
    words = [f"word{first_letter}{second_letter}" for first_letter in "abcdefgh" for second_letter in "klmnop"]
    with (build.working_directory / "records.bib").open("w") as file:
        for record_index in range(200):
            title = " ".join(rng.sample(words, 8)) + ' na\\"ive owls' * (record_index % 5 == 0)
            file.write(
                f"@article{{r{record_index},\n title = {{{title}}},\n label = {{{int(record_index % 5 == 0)}}}\n}}\n"
            )
    batch_output = build.check_all_exports("decide", "records.bib", "--term", "owls", retrieved="ris")
    assert (batch_output["records"], batch_output["hits"]) == (200, [40])
    assert build.check_exports(["decide", "retrieved.ris", "--term", "naïve"], retrieved="csv")["hits"] == [40]
    assert build.run_batch("decide", "records.bib", "--suggest", "2")["query"]
    order = build.run_batch("screen", "records.bib", "--truth", "label", "--start", "1", "2")["order"]
    assert sorted(order) == list(range(1, 201)) and sum(position % 5 == 1 for position in order[:60]) == 40


def main(arguments):
    archives = [path for path in (ROOT / "dist").glob("kakushin-*") if path.is_file()]
    archive = Path(arguments[0]) if arguments else max(archives, key=lambda path: path.stat().st_mtime)
    with tempfile.TemporaryDirectory() as temporary_directory:
        build = Build(archive, Path(temporary_directory))
        notices = (build.install_directory / "THIRD-PARTY-NOTICES.txt").read_text("utf-8")
        assert (
            all(name in notices for name in ("numpy", "PySide6", "Python"))
            and (build.install_directory / "kakushin.svg").exists()
        )
        build.run_program("kakushin", "--self-test")
        check_fit_command(build)
        check_retrieval_commands(build)
        build.run_program("kakushin-batch", "fit", "missing.csv", expected_exit_code=2)
    print(f"{archive.name} works.")


if __name__ == "__main__":
    main(sys.argv[1:])
