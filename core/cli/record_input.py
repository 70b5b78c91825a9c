"""Load the input files of `decide` and `screen`: records, or else a category table."""

import argparse
from copy import replace
from pathlib import Path

from core.cli import common, table_options
from core.cli.common import Options
from core.cli.table_options import ImportSummary
from core.common.messages import InputError
from core.io.records import import_notes
from core.io.records.label_files import find_label_files, has_disagreement, import_own_labels
from core.io.records.record_import import NotRecordsError, RecordFile, RecordImportOptions, read_records
from core.io.records.record_merge import merge_record_files
from core.io.records.reviewer_file import convert_record_file
from core.io.records.reviewer_merge import describe_match, match_record_ids, merge_reviewer_file, suggest_names
from core.project.project import Project, create_empty_project
from core.project.retrieval.duplicate_editing import merge_pairs
from core.project.retrieval.team_editing import set_owner_name
from core.retrieval.duplicates.listing import list_pairs
from core.retrieval.duplicates.search import find_duplicate_pairs
from core.retrieval.retrieval_project import RetrievalProject
lazy from core.io.export.table_export import export_tables
lazy from core.reporting.retrieval.duplicates import build_duplicates_table

_RECORD_OPTIONS = ("label", "term", "suggest", "title", "abstract", "merge_duplicates", "duplicates")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options for reading records to `parser`."""
    add_argument = parser.add_argument_group("reading records").add_argument
    add_argument("--title", metavar="C", help="a table's column of titles, if its header is unusual")
    add_argument("--abstract", metavar="C", help="a table's column of abstracts, if its header is unusual")
    add_argument(
        "--merge-duplicates", action="store_const", const=True, help="also merge the sure duplicates within a file"
    )
    add_argument(
        "--duplicates", type=Path, metavar="OUT", help="write every merge, and every pair left to check (.csv or .xlsx)"
    )


def load_project(options: Options, *output_paths: Path | None) -> tuple[Project, ImportSummary]:
    """Load the saved project, or import the files into a new one. No output path may overwrite an input."""
    common.require_suffix(options.duplicates, "--duplicates", ".csv", ".xlsx")
    output_paths = (*output_paths, options.duplicates)
    project = common.load_saved_project(options, *output_paths)
    if options.seeds and options.seeds.resolve() in [
        path.resolve() for path in (options.export, *output_paths) if path
    ]:
        raise InputError(f"{options.seeds.name} is an input, and would be overwritten.")
    if project and options.label:
        raise InputError("--label applies to data files, not to a project.")
    if project and (options.duplicates or options.merge_duplicates):
        retrieval, notes = _handle_duplicates(project.retrieval, options)
        return replace(project, retrieval=retrieval), ImportSummary(notes)
    if project:
        return project, ImportSummary()
    project = create_empty_project()
    retrieval, import_summary = import_files(options, project.retrieval)
    return replace(project, retrieval=retrieval), import_summary


def read_file(options: Options, path: Path, label_column: str | None) -> RecordFile:
    """Read the records of the input file `path`, with the judgements in `label_column`."""
    preparation = table_options.build_preparation(options)
    import_options = RecordImportOptions(
        preparation.read_options, preparation.steps, common.get_specified_options(options, "title", "abstract")
    )
    return read_records(path, label_column, options=import_options)


def import_files(
    options: Options, retrieval: RetrievalProject, only_records: bool = False
) -> tuple[RetrievalProject, ImportSummary]:
    """Import `options.files` into `retrieval` as records, or else, unless `only_records`, as a category table."""
    try:
        files = [read_file(options, path, options.label) for path in options.files]
    except NotRecordsError:
        if (
            only_records
            or len(options.files) > 1
            or any(getattr(options, option_name, None) is not None for option_name in _RECORD_OPTIONS)
        ):
            raise
        return table_options.import_category_files(options, retrieval)
    if options.decimal:
        raise InputError("--decimal does not apply to records.")
    notes = import_notes.describe_label_sources(files) + import_notes.collect_import_warnings(
        files, bool(options.encoding)
    )
    if not any(file.records for file in files):
        raise InputError(" ".join(["The filters leave no record.", *notes]))
    if any(file.excluded_count for file in files):
        notes.append("Positions count the records that were kept.")
    label_indices = [] if retrieval.collection.records else find_label_files(retrieval.collection, files)
    merge_result = merge_record_files(retrieval, [file for i, file in enumerate(files) if i not in label_indices])
    retrieval = merge_result.retrieval
    for index in label_indices:
        retrieval, note = _merge_label_file(retrieval, files[index], options.files[0].stem)
        notes.append(note)
    retrieval, duplicate_notes = _handle_duplicates(retrieval, options)
    notes += (
        [error_message for file in files for error_message in file.errors]
        + merge_result.duplicate_notes
        + duplicate_notes
    )
    column_roles = {
        column_name: field
        for file in files
        for field, column_names in file.file_format.roles.items()
        for column_name in column_names
    }
    column_roles |= {
        file.judgements.column: "label" for file in files if file.judgements.column in file.file_format.columns
    }
    return retrieval, ImportSummary(notes, column_roles)


def _merge_label_file(retrieval: RetrievalProject, file: RecordFile, owner: str) -> tuple[RetrievalProject, str]:
    """Merge `file` as a colleague's if it contradicts the `owner`, and otherwise as more of the owner's labels."""
    note = f"{file.name} has the same records, so it is not counted as a database."
    if not (retrieval.collection.team.colleagues or has_disagreement(retrieval, file)):
        return import_own_labels(retrieval, file), f"{note} If its judgements are a colleague's, use --reviewer."
    retrieval = set_owner_name(retrieval, owner)
    team, match = retrieval.collection.team, match_record_ids(retrieval.collection, convert_record_file(file, 0))
    reviewer_names = suggest_names(team, match.file, [team.owner, *team.colleagues])
    note += f" Its judgements are another reviewer's, as with --reviewer. {describe_match(match)}"
    return merge_reviewer_file(retrieval, match, reviewer_names), note


def _handle_duplicates(retrieval: RetrievalProject, options: Options) -> tuple[RetrievalProject, list[str]]:
    """Find the remaining duplicates, and apply `--merge-duplicates` and `--duplicates`."""
    duplicate_pairs, notes = find_duplicate_pairs(retrieval.collection), []
    if options.merge_duplicates and (certain_pairs := [pair for pair in duplicate_pairs if pair.is_certain]):
        record_ids = retrieval.collection.record_ids
        retrieval = merge_pairs(retrieval, certain_pairs)
        notes.append(
            f"Duplicates merged within files: {len(certain_pairs):,}. Positions count the records that were kept."
        )
        positions = retrieval.collection.indices_by_id[record_ids].tolist()
        duplicate_pairs = [
            replace(
                pair, first_position=positions[pair.first_position], second_position=positions[pair.second_position]
            )
            for pair in duplicate_pairs
            if not pair.is_certain
        ]
    if options.duplicates:
        collection = retrieval.collection
        export_tables(options.duplicates, [build_duplicates_table(collection, list_pairs(collection, duplicate_pairs))])
    if duplicate_pairs:
        merge_suggestion = (
            " --merge-duplicates merges the sure ones." if any(pair.is_certain for pair in duplicate_pairs) else ""
        )
        notes.append(import_notes.describe_unmerged_pairs(duplicate_pairs) + merge_suggestion)
    return retrieval, notes
