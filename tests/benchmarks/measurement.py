"""Timing, memory measurement and Markdown formatting for the benchmarks."""

import contextlib
import io
import json
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from core.common.cache import clear_cache
from tests.paths import ROOT
lazy from core.cli import main


def measure_seconds(function, repeat_count=1):
    """Return the median wall time in seconds of `repeat_count` calls to `function`, each with an empty cache."""
    times = []
    for _ in range(repeat_count):
        clear_cache()
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def get_peak_megabytes():
    """Return this process's peak resident memory in MB (Linux only). ru_maxrss would include the parent's."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def run_in_subprocess(function, *arguments):
    """Call `function` in a new process; return its result, passed through JSON, and the peak memory in MB."""
    script = (
        f"import json, sys; from {function.__module__} import {function.__name__} as run; "
        "from tests.benchmarks.measurement import get_peak_megabytes; "
        "print(json.dumps([run(*json.loads(sys.argv[1])), get_peak_megabytes()]))"
    )
    command = [sys.executable, "-c", script, json.dumps(arguments, default=str)]
    return json.loads(subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout.splitlines()[-1])


def run_batch(*arguments):
    """Run kakushin-batch in this process with its output discarded, and assert that it succeeds."""
    with contextlib.redirect_stdout(io.StringIO()):
        assert main([*arguments, "--json"]) == 0


def format_duration(seconds):
    """Format `seconds` in ms if below 1, otherwise in s."""
    return f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def mark_if_missed(text, is_target_met):
    """Return `text`, followed by **missed** unless `is_target_met`."""
    return text if is_target_met else f"{text} **missed**"


def format_markdown_table(headers, rows):
    """Format `headers` and `rows` as a Markdown table, right-aligning all columns but the first."""
    lines = [headers, ["---", *["--:"] * (len(headers) - 1)], *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)
