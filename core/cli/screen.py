"""The `kakushin-batch screen` command."""

import argparse
from copy import replace
from pathlib import Path
from typing import Any

import numpy as np

from core.cli import common, label_options, outputs, record_input, review_options, reviewers, table_options
from core.cli.common import Options, parse_non_negative_int, parse_number_argument
from core.common.messages import InputError, format_excerpt, sanitize_text
from core.io.project import project_file
from core.project.retrieval import editing
from core.retrieval.judgement_log import UNJUDGED, Judgement, JudgementLog
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.screening import queue, status, stopping_rules
from core.retrieval.screening.prisma import compute_prisma_flow
from core.retrieval.screening.sampling import compute_sample_order, count_judged_records
lazy from core.analysis.retrieval.context import RetrievalContext
lazy from core.analysis.retrieval.ranker import rank_records
lazy from core.io.export.exporter import Exporter
lazy from core.io.export.record_export import export_judgements
lazy from core.reporting.retrieval.prisma import describe_totals_errors
lazy from core.reporting.retrieval.screening_status import describe_cost_rule, describe_recall_rule, format_progress
lazy from core.retrieval.screening.ranking import simulate_screening

_MAX_LISTED_RECORDS = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options of the `screen` command to `parser`."""
    parser.set_defaults(run=run_command, term=None, suggest=None)
    add_argument = parser.add_argument_group("screening").add_argument
    add_argument("--words", dest="seed_query", metavar="TEXT", help="a few words that describe what is wanted")
    add_argument(
        "--cost", type=parse_number_argument, metavar="C", help="c for the first stopping rule (default: 0.02)"
    )
    add_argument(
        "--recall",
        type=parse_number_argument,
        metavar="R",
        help="the recall for the second stopping rule (default: 0.95)",
    )
    add_argument("--judgements", type=Path, metavar="OUT", help="write every record with its judgement (.ris or .csv)")
    add_argument = parser.add_argument_group("playing a whole screening").add_argument
    add_argument(
        "--truth", metavar="C", help="the column that grades every record; each is revealed only as it is read"
    )
    add_argument(
        "--start", type=parse_non_negative_int, nargs="+", metavar="P", help="the records that are read first, from 1"
    )
    reviewers.add_arguments(parser)
    review_options.add_arguments(parser)
    label_options.add_arguments(parser)
    table_options.add_arguments(parser)
    common.add_shared_arguments(parser)
    outputs.add_arguments(parser)


def run_command(options: Options) -> str:
    """Run `screen`, write the requested files and return the text or JSON to print."""
    common.require_suffix(options.judgements, "--judgements", ".ris", ".csv")
    output_paths = options.judgements, options.search_log, options.studies
    # With a project, --label can only name a column of the colleagues' files.
    is_for_colleagues = options.reviewer_paths and project_file.is_project(options.files[0])
    options.label = None if is_for_colleagues else next(iter(options.label_columns), None)
    if options.truth and options.reviewer_paths:
        raise InputError("Give --truth or --reviewer, not both.")
    common.protect_inputs(options.reviewer_paths, options.export, options.save, *output_paths)
    if options.truth and (conflicting_options := common.get_specified_options(options, "label", "labels", "seeds")):
        raise InputError(f"Give --truth or --{next(iter(conflicting_options))}, not both.")
    if options.start and not options.truth:
        raise InputError("--start needs --truth.")
    if options.truth and project_file.is_project(options.files[0]):
        raise InputError("--truth applies to data files, not to a project.")
    options.label = options.label or options.truth
    review_options.validate_options(options, options.export, *output_paths)
    project, import_summary = record_input.load_project(options, *output_paths)
    retrieval = project.retrieval
    if retrieval.source != "records" or not retrieval.collection.records:
        raise InputError(f"{options.files[0].name}: there are no records to screen.")
    retrieval = editing.update_screening(
        retrieval, **common.get_specified_options(options, "seed_query", "cost", "recall")
    )
    retrieval, notes = label_options.apply_options(options, retrieval)
    retrieval, update_summary = review_options.import_update(options, retrieval)
    retrieval, reviewer_notes = reviewers.merge_reviewers(options, retrieval)
    notes += reviewer_notes
    retrieval, output, lines = _run_simulation(retrieval, options) if options.truth else _rank_records(retrieval)
    outputs.write_outputs(options, Exporter(replace(project, retrieval=retrieval), RetrievalContext(retrieval)))
    if options.judgements:
        export_judgements(retrieval, options.judgements)
    review_options.write_outputs(options, retrieval)
    flow = compute_prisma_flow(retrieval)
    notes += [*update_summary.notes, *describe_totals_errors(flow, retrieval)]
    if options.json:
        output["prisma"] = review_options.encode_prisma_flow(flow)
        return common.format_json(
            output | {"notes": import_summary.notes + notes, "columns": import_summary.column_roles}
        )
    return "\n".join(map(sanitize_text, [*lines, "", *import_summary.lines, *notes])).rstrip()


def _rank_records(retrieval: RetrievalProject) -> tuple[RetrievalProject, dict[str, Any], list[str]]:
    collection, ranking, screening_status = (
        retrieval.collection,
        rank_records(retrieval),
        status.compute_status(retrieval),
    )
    unjudged_indices = queue.get_pending_records(
        collection, ranking.order if ranking else compute_sample_order(collection)
    )
    output = {
        "records": screening_status.record_count,
        "judged": count_judged_records(collection),
        "relevant": int((collection.grades > 0).sum()),
        "ranked": ranking is not None,
        "next": (unjudged_indices + 1).tolist(),
        "next_probability": screening_status.next_probability,
        "assured_recall": screening_status.recall_lower_bound,
        "stop_by_cost": screening_status.is_complete or screening_status.exceeds_cost_ratio is False,
        "stop_by_recall": screening_status.is_recall_reached,
        **reviewers.build_json(collection),
    }
    rule_descriptions = (
        " ".join(describe_rule(screening_status)) for describe_rule in (describe_cost_rule, describe_recall_rule)
    )
    lines = [format_progress(screening_status), *dict.fromkeys(rule_descriptions), *reviewers.format_lines(retrieval)]
    if len(unjudged_indices):
        lines += ["", "Next, likeliest first:" if ranking else "Next, at random until one is relevant:"]
    lines += [
        f"{record_index + 1:>7}  {format_excerpt(collection.records[record_index].title, 100)}"
        for record_index in unjudged_indices[:_MAX_LISTED_RECORDS].tolist()
    ]
    return retrieval, output, lines


def _run_simulation(
    retrieval: RetrievalProject, options: Options
) -> tuple[RetrievalProject, dict[str, Any], list[str]]:
    true_grades, initial_indices = retrieval.collection.grades, [position - 1 for position in options.start or ()]
    if (true_grades == UNJUDGED).any():
        raise InputError(f"--truth: record {np.argmax(true_grades == UNJUDGED) + 1} has no grade in “{options.truth}”.")
    if len(set(initial_indices)) < len(initial_indices) or not all(
        0 <= position < len(true_grades) for position in initial_indices
    ):
        raise InputError(f"--start: give different positions from 1 to {len(true_grades)}.")
    order, settings = simulate_screening(retrieval, true_grades, initial_indices), retrieval.screening
    grade_values, relevant_mask = (
        np.array([grade.value for grade in retrieval.grades])[true_grades[order]],
        true_grades[order] > 0,
    )
    stopping_points = {
        "stop_at_cost": stopping_rules.find_cost_stop(grade_values, len(initial_indices), settings.cost),
        "stop_at_recall": stopping_rules.find_recall_stop(relevant_mask, settings.recall, len(initial_indices)),
    }
    rules = f"Reading on stops paying at c = {settings.cost:g}", f"A recall of {settings.recall:g} is assured"
    lines = [f"{len(true_grades):,} records, {relevant_mask.sum():,} relevant."]
    for rule, read_count in zip(rules, stopping_points.values(), strict=True):
        lines.append(f"{rule} after {read_count:,} records, with {relevant_mask[:read_count].sum():,} relevant found.")
    log = JudgementLog(
        Judgement(
            record_index, int(true_grades[record_index]), "picked" if record_index in initial_indices else "ranked"
        )
        for record_index in order.tolist()
    )
    return (
        editing.update_collection(editing.clear_judgements(retrieval), log=log),
        {"order": (order + 1).tolist(), **stopping_points},
        lines,
    )
