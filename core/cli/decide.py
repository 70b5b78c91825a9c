"""The `kakushin-batch decide` command."""

import argparse
import dataclasses
from copy import replace
from pathlib import Path
from typing import Any, get_args

from core.cli import common, label_options, outputs, record_input, strategy, table_options
from core.cli.common import Options, parse_non_negative_int, parse_number_argument
from core.common.messages import InputError, sanitize_text
from core.common.synonyms import fold_text, parse_boolean
from core.io import file_io
from core.io.tables.data_table import quote_names
from core.project.retrieval import editing
from core.retrieval.retrieval_project import Estimator, RetrievalProject
from core.retrieval.screening.sampling import count_judged_records
from core.retrieval.text.expression import Syntax
lazy from core.analysis.retrieval.context import RetrievalContext
lazy from core.analysis.retrieval.decision import Decision, compute_decision, suggest_additional_terms
lazy from core.analysis.retrieval.decision_query import Query, build_exact_query, build_short_query
lazy from core.io.export.exporter import Exporter
lazy from core.reporting.results import ResultTable
lazy from core.reporting.retrieval import tables
lazy from core.reporting.retrieval.labels import describe_uncertain_retrievals
lazy from core.reporting.retrieval.notices import iter_notices
lazy from core.reporting.retrieval.query_notes import describe_query_notes
lazy from core.reporting.retrieval.query_tables import describe_query_results

_MAX_UNFILTERED_CATEGORIES = 64  # a table of more categories is printed without its empty ones

_JSON_KEYS = {
    "retrieved_fraction": "share_read",
    "retrieve_all_loss": "loss_reading_all",
    "retrieve_none_loss": "loss_reading_none",
    "recall_lower_bound": "assured_recall",
}
"""The documented keys of the fields of `Performance` that have other names."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options of the `decide` command to `parser`."""
    parser.set_defaults(run=run_command)
    add_argument = parser.add_argument_group("decision").add_argument
    add_argument(
        "--cost",
        type=parse_number_argument,
        metavar="C",
        help="the cost of a wasted read relative to a miss (default: 1, or 0.02 with a strategy)",
    )
    add_argument(
        "--recall",
        type=parse_number_argument,
        metavar="R",
        help="choose the cost that keeps this recall, such as 0.95, with 90%% probability",
    )
    add_argument("--estimator", choices=get_args(Estimator), help="default: pooled")
    add_argument("--alpha", type=parse_number_argument, metavar="A", help="the Dirichlet prior's count (default: 1)")
    add_argument(
        "--values",
        type=parse_number_argument,
        nargs="+",
        metavar="V",
        help="the values of grades 1 to q (default: k/q)",
    )
    add_argument("--syntax", choices=get_args(Syntax), help="the query's syntax (default: plain)")
    add_argument("--base", metavar="QUERY", dest="base_query", help="the query that found the whole collection")
    add_argument(
        "--clauses",
        type=parse_non_negative_int,
        metavar="N",
        dest="max_clause_count",
        help="clauses in the shorter query",
    )
    add_argument = parser.add_argument_group("records").add_argument
    add_argument("--label", metavar="C", help="the column of judgements; blank is unjudged")
    add_argument("--term", metavar="EXPR", action="append", help="a classifier (repeatable)")
    add_argument("--suggest", type=parse_non_negative_int, metavar="M", help="suggest up to M terms")
    add_argument("--retrieved", type=Path, metavar="OUT", help="write the retrieved records (.ris or .csv)")
    label_options.add_arguments(parser)
    strategy.add_arguments(parser)
    table_options.add_arguments(parser)
    common.add_shared_arguments(parser)
    outputs.add_arguments(parser)


def run_command(options: Options) -> str:
    """Run `decide`, write the requested files and return the text or JSON to print."""
    common.require_suffix(options.retrieved, "--retrieved", ".ris", ".csv")
    if options.cost is not None and options.recall is not None:
        raise InputError("Give --cost or --recall, not both.")
    project, import_summary = record_input.load_project(options, options.retrieved)
    retrieval, label_notes = label_options.apply_options(options, project.retrieval)
    decision = _compute_decision(retrieval, options)
    exporter = Exporter(replace(project, retrieval=decision.retrieval), RetrievalContext(decision.retrieval))
    outputs.write_outputs(options, exporter)
    if options.retrieved:
        exporter.write_retrieved_records(options.retrieved)
    full_query = build_exact_query(decision)
    short_query, notes = build_short_query(decision, full_query), [notice.text for notice in iter_notices(decision)]
    notes = list(
        filter(
            None,
            [
                *label_notes,
                *notes,
                tables.describe_recall_target(decision),
                describe_uncertain_retrievals(decision).lstrip("* "),
            ],
        )
    )
    if options.json:
        output = _build_json(decision, full_query, short_query, import_summary.notes + notes) | {
            "columns": import_summary.column_roles
        }
        return common.format_json(output | strategy.build_json(decision.retrieval))
    return _format_text(decision, full_query, short_query, import_summary.lines + notes) + strategy.format_text(
        decision.retrieval
    )


def _compute_decision(retrieval: RetrievalProject, options: Options) -> Decision:
    retrieval = replace(
        retrieval,
        **common.get_specified_options(
            options, "cost", "estimator", "alpha", "syntax", "base_query", "max_clause_count"
        ),
    )
    if options.values and len(options.values) != len(retrieval.grades) - 1:
        raise InputError(f"--values: there are {len(retrieval.grades) - 1} grades above 0.")
    for grade_index, value in enumerate(options.values or (), 1):
        retrieval = editing.update_grade(retrieval, grade_index, retrieval.grades[grade_index].name, value)
    common.require_records(options, retrieval, "term", "suggest", "retrieved")
    retrieval = strategy.apply_options(options, retrieval)
    if options.term:
        retrieval = editing.update_collection(retrieval, terms=())
        for term in options.term:
            retrieval = editing.add_classifier(retrieval, _resolve_term(term, retrieval))
        for term, outcome in compute_decision(retrieval).analysis.term_results.items():
            if isinstance(outcome, str):
                raise InputError(f"--term {quote_names([term])}: {outcome}")
    if options.suggest is not None:
        if not 1 <= options.suggest <= 12:
            raise InputError("--suggest: 1 to 12 terms can be suggested.")
        with file_io.prefix_errors(options.files[0].name):
            retrieval = editing.apply_suggestions(retrieval, *suggest_additional_terms(retrieval, options.suggest))
    if options.recall is not None and not 0 < options.recall <= 1:
        raise InputError("--recall: give a share above 0 and up to 1.")
    if common.get_specified_options(options, "cost", "recall"):
        retrieval = replace(retrieval, recall_target=options.recall)
    return compute_decision(retrieval)


def _resolve_term(term: str, retrieval: RetrievalProject) -> str:
    """Return `[term]` if `term` is the name of a Boolean column, and otherwise `term`."""
    column_values = {
        value
        for record in retrieval.collection.records
        for column_name, value in record.other
        if fold_text(column_name) == fold_text(term)
    }
    return f"[{term}]" if column_values and all(parse_boolean(value) is not None for value in column_values) else term


def _build_json(decision: Decision, full_query: Query, short_query: Query | None, notes: list[str]) -> dict[str, Any]:
    retrieval, estimates, performance = decision.retrieval, decision.analysis.estimates, decision.performance
    columns = {
        "index": range(len(estimates.ratio)),
        "ratio": estimates.ratio.tolist(),
        "probability": decision.exceedance_probability.tolist(),
        "retrieve": decision.retrieve_mask.tolist(),
        "sample_ratio": estimates.sample_ratio.tolist(),
        "theta": estimates.theta.tolist(),
        **({} if estimates.data.is_theta_known else {"counts": estimates.data.cells.astype(int).tolist()}),
        **({} if estimates.data.sizes is None else {"size": estimates.data.sizes.astype(int).tolist()}),
    }
    output: dict[str, Any] = {
        "classifiers": estimates.data.classifiers,
        "grades": [{"name": grade.name, "value": grade.value} for grade in retrieval.grades],
        "cost": retrieval.cost,
        "categories": [
            dict(zip(columns, row_values, strict=True)) for row_values in zip(*columns.values(), strict=True)
        ],
        "query": full_query.text,
        "shorter_query": short_query and strategy.build_query_json(short_query, full_query),
        "exact_query": strategy.build_query_json(full_query, full_query),
        **{
            _JSON_KEYS.get(metric_name, metric_name): value if decision.analysis.has_rates else None
            for metric_name, value in dataclasses.asdict(performance).items()
        },
        "cross_validated": decision.analysis.validation is not None,
        "notes": notes + describe_query_notes(full_query.notes),
    }
    if decision.analysis.sample:
        output |= {
            "sample": decision.analysis.sample.size,
            "exported": (decision.exported_records + 1).tolist(),
            "records": len(retrieval.collection.records),
            "judged": count_judged_records(retrieval.collection),
            "hits": [decision.analysis.term_results[term] for term in estimates.data.classifiers],
            "retrieved": (decision.retrieved_records + 1).tolist(),
        }
    return output


def _format_text(decision: Decision, full_query: Query, short_query: Query | None, notes: list[str]) -> str:
    retrieval, estimates = decision.retrieval, decision.analysis.estimates
    table, summary = tables.build_categories_table(decision), tables.build_summary_table(decision)
    rows = [
        row
        for row, is_occupied in zip(table.rows, estimates.is_nonempty, strict=True)
        if is_occupied or len(table.rows) <= _MAX_UNFILTERED_CATEGORIES
    ]
    headers, blocks = list(table.headers), []
    if retrieval.source == "records":
        terms = estimates.data.classifiers
        headers[1 : 1 + len(terms)] = [str(term_number) for term_number in range(1, len(terms) + 1)]
        lines = [
            f"{len(retrieval.collection.records):,} records, {count_judged_records(retrieval.collection):,} judged"
        ]
        lines += [
            f"{term_number}: {term} ({decision.analysis.term_results[term]} hits)"
            for term_number, term in enumerate(terms, 1)
        ]
        blocks.append("\n".join(map(sanitize_text, lines)))
    blocks += [
        common.format_table(ResultTable("", headers, rows)),
        f"{summary.title}, c = {retrieval.cost:g}\n" + common.format_table(summary),
    ]
    lines = (
        [f"Query: {full_query.text}", describe_query_results(full_query.record_count, full_query.rates)]
        if full_query.text
        else []
    )
    if short_query and short_query.text:
        lines += [
            f"Shorter query: {short_query.text}",
            describe_query_results(short_query.record_count, short_query.rates),
        ]
    return "\n\n".join([*blocks, "\n".join(map(sanitize_text, lines + describe_query_notes(full_query.notes) + notes))])
