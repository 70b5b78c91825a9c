"""Run the benchmarks and rewrite docs/benchmarks.md: python -m tests.benchmarks DATA_DIRECTORY [SECTION ...]"""

import argparse
import importlib
import os
import platform
import re
from pathlib import Path

from core.common.cache import clear_cache
from tests.paths import ROOT

SECTIONS = (
    "peer",
    "accuracy",
    "coverage",
    "group_agreement",
    "group_coverage",
    "group_families",
    "group_evidence",
    "detection_coverage",
    "lapses",
    "history",
    "planning",
    "group_speed",
    "strategies",
    "pruning",
    "screening",
    "recall_assurance",
    "samples",
    "screening_speed",
    "strategy_edits",
    "latency",
    "scaling",
    "command",
    "importing",
    "import_checks",
    "duplicates",
    "citations",
    "asreview_exports",
)
OUTPUT_PATH = ROOT / "docs" / "benchmarks.md"
INTRODUCTION = """# Benchmarks

This page is the output of one command, which takes several hours:

    python -m resources.start benchmark DATA_DIRECTORY

Add a section's name, such as `latency`, to rerun that section alone. `DATA_DIRECTORY` holds the public files listed in
[Development](development.md#benchmark-data). All other inputs are simulated. A missed target is marked **missed**.

Machine: {machine}, {cores} cores, Python {python}. The window ran on Qt's `{qt}` platform at 1280×720.
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_directory", type=Path, metavar="DATA_DIRECTORY")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    options = parser.parse_args()
    qt_platform = os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    machine = f"{platform.system()} {platform.machine()}"
    introduction = INTRODUCTION.format(
        machine=machine, cores=os.cpu_count(), python=platform.python_version(), qt=qt_platform
    )
    for name in options.sections or SECTIONS:
        clear_cache()
        section = importlib.import_module(f"tests.benchmarks.{name}")
        section_text = "\n\n".join(section.run_section(options.data_directory.resolve()))
        print(section_text, end="\n\n", flush=True)
        section_texts = dict(re.findall(r"(?ms)^<!-- (\w+) -->\n(.*?)(?=^<!--|\Z)", OUTPUT_PATH.read_text("utf-8")))
        section_texts[name] = section_text
        OUTPUT_PATH.write_text(
            introduction
            + "".join(
                f"\n<!-- {section_name} -->\n{section_texts[section_name].strip()}\n"
                for section_name in SECTIONS
                if section_name in section_texts
            ),
            "utf-8",
        )


if __name__ == "__main__":
    main()
