"""The options of `screen` for search updates and a review's exports, and its `prisma` key."""

import argparse
from copy import replace
from pathlib import Path

from core.cli import common, record_input
from core.cli.common import Options
from core.cli.table_options import ImportSummary
from core.common.messages import InputError
from core.project.retrieval.review_editing import set_searches
from core.retrieval.provenance import get_last_update_number
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.screening.prisma import FlowColumn, FullTextCounts, IncludedCounts, PrismaFlow
from core.retrieval.screening.reasons import ReasonCounts
lazy from core.io.export.review_export import export_search_log, export_studies


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add --update, --search-log and --studies to `parser`."""
    add_argument = parser.add_argument_group("searches and full texts").add_argument
    add_argument("--update", type=Path, action="append", metavar="FILE", help="a later search; repeatable")
    add_argument("--search-log", type=Path, metavar="OUT", help="write the PRISMA-S appendix (.html, .xlsx or .csv)")
    add_argument("--studies", type=Path, metavar="OUT", help="write the included and excluded studies (.xlsx or .csv)")


def validate_options(options: Options, *output_paths: Path | None) -> None:
    """Raise InputError if an output has the wrong suffix, or one of `output_paths` is a file of --update."""
    common.require_suffix(options.search_log, "--search-log", ".html", ".xlsx", ".csv")
    common.require_suffix(options.studies, "--studies", ".xlsx", ".csv")
    if options.truth and options.update:
        raise InputError("Give --truth or --update, not both.")
    common.protect_inputs(options.update or [], *output_paths)


def import_update(options: Options, retrieval: RetrievalProject) -> tuple[RetrievalProject, ImportSummary]:
    """Import the files of --update as one new update of the search."""
    if not options.update:
        return retrieval, ImportSummary()
    update_number = get_last_update_number(retrieval.collection) + 1
    # A later export seldom has the label column of the screened file, so its judgements are detected.
    update_options = Options(**vars(options) | {"files": options.update, "label": None})
    retrieval, import_summary = record_input.import_files(update_options, retrieval, only_records=True)
    new_sources = list(enumerate(retrieval.collection.sources))[-len(options.update) :]
    searches = {index: replace(source.search, update_number=update_number) for index, source in new_sources}
    return set_searches(retrieval, searches), import_summary


def write_outputs(options: Options, retrieval: RetrievalProject) -> None:
    """Write the files of --search-log and --studies."""
    if options.search_log:
        export_search_log(retrieval, options.search_log)
    if options.studies:
        export_studies(retrieval, options.studies)


def _encode_reasons(reasons: ReasonCounts) -> list[dict[str, object]]:
    return [{"reason": reason, "count": count} for reason, count in reasons]


def _encode_full_texts(counts: FullTextCounts) -> dict[str, object]:
    return {
        "not_retrieved": counts.not_retrieved_count,
        "awaiting": counts.pending_count,
        "assessed": counts.assessed_count,
        "excluded": counts.excluded_count,
        "reasons": _encode_reasons(counts.reasons),
        "included": counts.included_count,
    }


def _encode_column(column: FlowColumn) -> dict[str, object]:
    return {
        "sources": [{"name": source.name, "kind": source.kind, "records": source.count} for source in column.sources],
        "identified": column.identified_count,
        "duplicates": column.duplicate_count,
        "removed_by_automation": column.ranked_low_count,
        "removed_by_filters": column.filtered_count,
        "unscreened": column.unread_count - column.ranked_low_count,
        "screened": column.screened_count,
        "excluded": column.excluded_count,
        "reasons": _encode_reasons(column.reasons),
        "sought": column.sought_count,
        "full_texts": _encode_full_texts(column.full_texts),
    }


def _encode_included(included_counts: IncludedCounts | None) -> dict[str, object] | None:
    return (
        {"studies": included_counts.study_count, "reports": included_counts.report_count} if included_counts else None
    )


def encode_prisma_flow(flow: PrismaFlow) -> dict[str, object]:
    """Return the counts of `flow` as JSON data, with those of databases and registers at the top level."""
    previous_version = flow.previous
    return _encode_column(flow.databases) | {
        "other_methods": _encode_column(flow.other_methods) if flow.other_methods else None,
        "previous": {**(_encode_included(previous_version.included) or {}), "awaiting": previous_version.pending_count}
        if previous_version
        else None,
        "new": _encode_included(flow.newly_included),
        "included": _encode_included(flow.included),
        "typed_totals": _encode_full_texts(flow.typed_totals) if flow.typed_totals else None,
    }
