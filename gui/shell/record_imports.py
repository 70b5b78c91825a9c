"""Import record files into the project and merge duplicate records."""

from collections.abc import Sequence
from copy import replace
from functools import partial
from pathlib import Path

from core.common.messages import tr
from core.common.progress import Cancelled
from core.io.records import import_notes
from core.io.records.preview import RecordRequest, preview_record_import
from core.io.records.seeds import import_seeds
from core.project.project import remove_example_data
from core.project.retrieval.duplicate_editing import apply_review
from core.project.retrieval.review_editing import set_searches
from core.retrieval.duplicates.listing import ListedPair, list_pairs
from core.retrieval.duplicates.search import find_duplicate_pairs
from core.retrieval.provenance import choose_update_number, get_last_update_number
from gui.dialogs import prompts
from gui.dialogs.duplicates_dialog import DuplicatesDialog
from gui.dialogs.record_import_dialog import RecordImportDialog
from gui.shell import reviewer_actions
from gui.shell.workspace import Workspace
from gui.state.worker import run_modal_task

_FILE_PATTERNS = "*.ris *.nbib *.ciw *.bib *.enw *.xml *.ovd *.cgi *.csv *.tsv *.txt *.xlsx *.xls *.ods"


def prompt_for_record_files(window: Workspace, is_update: bool = False) -> None:
    """Prompt for bibliographic files and import their records."""
    paths = prompts.prompt_for_input_files(window, tr("Import records"), tr("Database exports"), _FILE_PATTERNS)
    import_files(window, paths, only_records=True, is_update=is_update)


def prompt_for_seed_file(window: Workspace) -> None:
    """Prompt for a file of known relevant papers and import it."""
    (path,) = prompts.prompt_for_input_files(
        window, tr("Import known relevant papers"), tr("Database exports"), _FILE_PATTERNS, allow_multiple=False
    )
    project = remove_example_data(window.document.project, "search")
    seed_import = run_modal_task(window, tr("Reading…"), partial(import_seeds, project.retrieval, path))
    window.document.apply_edit(tr("Import"), replace(project, retrieval=seed_import.retrieval))
    window.show_status_message(seed_import.summary)


def import_files(window: Workspace, paths: Sequence[Path], only_records: bool = False, is_update: bool = False) -> None:
    """Import the records in `paths`. Open the import dialog for an update, or if the preview needs review."""
    project, requests = remove_example_data(window.document.project, "search"), [RecordRequest(path) for path in paths]
    record_preview = run_modal_task(
        window, tr("Reading…"), partial(preview_record_import, project.retrieval, requests, {}, only_records)
    )
    if label_files := record_preview.label_files:
        if other_paths := [path for index, path in enumerate(paths) if index not in label_files]:
            import_files(window, other_paths, only_records, is_update)
        for index in label_files:
            reviewer_actions.merge_label_file(window, paths[index], record_preview.files[index])
        return
    collection, should_review = project.retrieval.collection, False
    update_number = choose_update_number(collection) if is_update else get_last_update_number(collection)
    searches = [replace(file.search, update_number=update_number) for file in record_preview.files]
    if record_preview.needs_review or is_update:
        dialog = RecordImportDialog(window, project.retrieval, requests, record_preview, searches)
        is_accepted = dialog.exec()
        dialog.deleteLater()
        if not is_accepted:
            raise Cancelled
        record_preview, should_review = dialog.preview, dialog.review_check_box.isChecked()
        searches = dialog.searches
    retrieval = record_preview.merge_result.retrieval
    retrieval = set_searches(retrieval, dict(enumerate(searches, len(retrieval.collection.sources) - len(searches))))
    window.document.apply_edit(tr("Import"), replace(project, retrieval=retrieval))
    window.show_tab("search")
    if is_update:
        window.retrieval_tab.show_page("screening")
        window.retrieval_tab.screening_page.open_update_queue()
    elif not collection.records:
        window.retrieval_tab.show_page("records")
    lines = [
        tr("{name}: {count} records.", name=file.name, count=f"{len(file.records):,}")
        for file in record_preview.files[:10]
    ]
    window.show_status_message(" ".join(lines + import_notes.describe_label_sources(record_preview.files)))
    if should_review and (duplicate_pairs := record_preview.list_new_pairs()):
        _run_duplicates_dialog(window, duplicate_pairs)


def find_duplicates(window: Workspace) -> None:
    """Find duplicate records, and open the dialog that reviews them and the earlier merges."""
    collection = window.document.project.retrieval.collection
    open_pairs = run_modal_task(window, tr("Looking for duplicates…"), partial(find_duplicate_pairs, collection))
    if duplicate_pairs := list_pairs(collection, open_pairs):
        _run_duplicates_dialog(window, duplicate_pairs)
    else:
        prompts.show_message(window, tr("No duplicates were found."))


def _run_duplicates_dialog(window: Workspace, duplicate_pairs: Sequence[ListedPair]) -> None:
    project = window.document.project
    dialog = DuplicatesDialog(window, project.retrieval, duplicate_pairs)
    is_accepted = dialog.exec()
    dialog.deleteLater()
    if is_accepted:
        same_pairs, distinct_pairs, survivor_ids = dialog.same_pairs, dialog.distinct_pairs, dialog.survivor_ids
        retrieval = run_modal_task(
            window, tr("Merging…"), lambda _: apply_review(project.retrieval, same_pairs, distinct_pairs, survivor_ids)
        )
        window.document.apply_edit(tr("Review duplicates"), replace(project, retrieval=retrieval))
        window.show_status_message(
            tr(
                "Pairs merged: {same}. Pairs kept apart: {distinct}.",
                same=len(same_pairs),
                distinct=len(distinct_pairs),
            )
        )
