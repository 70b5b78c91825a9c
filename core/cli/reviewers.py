"""The options and output keys of `screen` that concern several reviewers."""

import argparse
import dataclasses
from pathlib import Path
from typing import Any

import numpy as np

from core.cli import record_input
from core.cli.common import Options
from core.common.messages import InputError, join_truncated
from core.io.records.reviewer_file import ReviewerFile, convert_record_file, read_reviewer_file
from core.io.records.reviewer_merge import describe_match, match_record_ids, merge_reviewer_file, suggest_names
from core.io.tables.data_table import quote_names
from core.project.retrieval.team_editing import set_owner_name
from core.retrieval.agreement import compute_agreements
from core.retrieval.retrieval_project import Collection, RetrievalProject
from core.retrieval.team import STAGES, Stage
lazy from core.reporting.retrieval.reviewers import describe_reviewers

_MAX_LISTED_CONFLICTS = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add --label and --reviewer to `parser`."""
    add_argument = parser.add_argument_group("reviewers").add_argument
    add_argument(
        "--label",
        dest="label_columns",
        action="append",
        default=[],
        metavar="C",
        help="the column of judgements; blank is unjudged. If repeated, each column is a reviewer",
    )
    add_argument(
        "--reviewer",
        dest="reviewer_paths",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="a colleague's project or export of the same records; repeatable",
    )


def merge_reviewers(options: Options, retrieval: RetrievalProject) -> tuple[RetrievalProject, list[str]]:
    """Merge the further --label columns and the --reviewer files, and return notes on the matching."""
    columns, notes = list(dict.fromkeys(options.label_columns)), []
    if len(columns) > 1 and options.label:
        retrieval = _merge_columns(set_owner_name(retrieval, columns[0]), options, columns[1:])
    if options.reviewer_paths:
        retrieval = set_owner_name(retrieval, options.files[0].stem)
    used_names: list[str] = []  # files in different directories can have the same name
    for path in {path.resolve(): path for path in options.reviewer_paths}.values():
        file = read_reviewer_file(path, columns=columns)
        _require_detected_reviewer(file)
        match = match_record_ids(retrieval.collection, file)
        reviewer_names = suggest_names(retrieval.collection.team, file, used_names)
        used_names += filter(None, reviewer_names)
        retrieval = merge_reviewer_file(retrieval, match, reviewer_names)
        notes.append(describe_match(match))
    return retrieval, notes


def _merge_columns(retrieval: RetrievalProject, options: Options, columns: list[str]) -> RetrievalProject:
    """Merge each of `columns` of the input files as the judgements of a reviewer of that name."""
    for path in options.files:
        for column in columns:
            file = record_input.read_file(options, path, column)
            if file.judgements.judged_count:
                match = match_record_ids(retrieval.collection, convert_record_file(file, 0, [column]))
                retrieval = merge_reviewer_file(retrieval, match, [column, *[None] * (len(match.file.reviewers) - 1)])
    return retrieval


def _require_detected_reviewer(file: ReviewerFile) -> None:
    if not any(reviewer.is_detected for reviewer in file.reviewers):
        reviewer_names = quote_names(reviewer.name for reviewer in file.reviewers)
        raise InputError(f"{file.name}: name its column of judgements with --label. It has {reviewer_names}.")


def _build_stage_json(collection: Collection, stage: Stage) -> dict[str, Any]:
    decisions = collection.get_decisions(stage)
    agreements = [
        {
            "first": agreement.first,
            "second": agreement.second,
            "records": agreement.record_count,
            "kappa": dataclasses.asdict(agreement.kappa)
            if agreement.kappa
            else dict.fromkeys(("estimate", "lower", "upper")),
            "positive_agreement": agreement.positive_agreement,
        }
        for agreement in compute_agreements(decisions)
    ]
    return {"agreement": agreements, "conflicts": (np.flatnonzero(decisions.is_conflict) + 1).tolist()}


def build_json(collection: Collection) -> dict[str, Any]:
    """Return the keys `agreement` and `conflicts`, and the same for the full-text stage with a prefix."""
    full_text = {f"full_text_{key}": value for key, value in _build_stage_json(collection, "full-text").items()}
    return _build_stage_json(collection, "screening") | full_text


def format_lines(retrieval: RetrievalProject) -> list[str]:
    """Return the text on the reviewers, their agreement and the open conflicts."""
    lines: list[str] = []
    for stage in STAGES:
        lines += describe_reviewers(retrieval, stage)
        if positions := (np.flatnonzero(retrieval.collection.get_decisions(stage).is_conflict) + 1).tolist():
            lines.append(f"Records in conflict: {join_truncated(map(str, positions), _MAX_LISTED_CONFLICTS)}.")
    return ["", *lines] if lines else []
