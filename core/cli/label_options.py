"""Options that declare how the judged records were selected."""

import argparse
from pathlib import Path

from core.cli.common import Options, require_records
from core.io.records.seeds import import_seeds
from core.retrieval.retrieval_project import RetrievalProject
lazy from core.analysis.retrieval.label_check import resolve_label_selection
lazy from core.reporting.retrieval.label_check import describe_label_check


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add --labels and --seeds to `parser`."""
    add_argument = parser.add_argument_group("judgements").add_argument
    add_argument(
        "--labels", choices=["auto", "random", "picked"], help="how the judged records were chosen (default: auto)"
    )
    add_argument("--seeds", type=Path, metavar="FILE", help="records that are known to be relevant")


def apply_options(options: Options, retrieval: RetrievalProject) -> tuple[RetrievalProject, list[str]]:
    """Return `retrieval` with its seed records added and its label sampling declared, and notes on both."""
    require_records(options, retrieval, "labels", "seeds")
    notes = []
    if options.seeds:
        seed_result = import_seeds(retrieval, options.seeds)
        retrieval, notes = seed_result.retrieval, [seed_result.summary]
    retrieval, checks = resolve_label_selection(
        retrieval, "unknown" if options.labels in (None, "auto") else options.labels
    )
    return retrieval, notes + [describe_label_check(*check) for check in checks]
