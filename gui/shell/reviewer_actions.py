"""Send a copy of the project to a colleague, and merge their file back."""

from copy import replace
from pathlib import Path

from PySide6.QtWidgets import QDialog

from core.common.messages import InputError, tr
from core.common.progress import Cancelled, ProgressCallback
from core.io.export.record_export import export_judgements
from core.io.project import project_file
from core.io.records.label_files import import_own_labels
from core.io.records.record_import import RecordFile
from core.io.records.reviewer_file import move_to_full_text, read_reviewer_file
from core.io.records.reviewer_merge import FileMatch, describe_match, match_record_ids, merge_reviewer_file
from core.project.project import create_empty_project
from core.project.retrieval.reviewer_copy import create_reviewer_copy
from core.project.retrieval.team_editing import add_colleague, set_owner_name
from core.retrieval.screening.sampling import count_judged_records
from gui.dialogs import prompts
from gui.dialogs.reviewer_dialogs import MergeReviewerDialog, SendCopyDialog
from gui.shell.workspace import Workspace
from gui.state.worker import run_modal_task

_FILE_PATTERNS = f"*{project_file.SUFFIX} *.ris *.bib *.enw *.csv *.tsv *.txt *.xlsx *.xls *.ods"


def _run_dialog(dialog: QDialog) -> None:
    is_accepted = dialog.exec()
    dialog.deleteLater()
    if not is_accepted:
        raise Cancelled


def send_copy(window: Workspace) -> None:
    """Prompt for a colleague and their records, save their copy, and add them to the team."""
    project = window.document.project
    dialog = SendCopyDialog(window, project.retrieval.collection)
    _run_dialog(dialog)
    owner, colleague, stage, record_mask = (
        dialog.owner_name,
        dialog.colleague_name,
        dialog.stage_combo.value,
        dialog.record_mask,
    )
    formats = {"kakushin": tr("Kakushin projects"), "ris": "RIS (Rayyan, ASReview)", "csv": "CSV"}
    path = prompts.prompt_for_output_file(window, dialog.windowTitle(), f"{window.project_name} - {colleague}", formats)
    if window.document.path and path.resolve() == window.document.path.resolve():
        raise InputError(tr("The copy would overwrite your own project. Choose another name."))

    def write_copy(progress: ProgressCallback) -> None:
        copy = create_reviewer_copy(project.retrieval, colleague, stage, record_mask)
        if project_file.is_project(path):
            project_file.save_project(path, replace(create_empty_project(), retrieval=copy), progress)
        else:
            export_judgements(copy, path, progress)

    run_modal_task(window, tr("Exporting…"), write_copy)
    retrieval = add_colleague(set_owner_name(project.retrieval, owner), colleague)
    window.document.apply_edit(tr("Add a colleague"), replace(project, retrieval=retrieval))
    window.show_status_message(tr("Saved {name}.", name=path.name))


def prompt_for_reviewer_files(window: Workspace) -> None:
    """Prompt for colleagues' files and merge each."""
    title = tr("Merge a colleague's judgements")
    for path in prompts.prompt_for_input_files(window, title, tr("Projects and exports"), _FILE_PATTERNS):
        merge_file(window, path)


def merge_label_file(window: Workspace, path: Path, file: RecordFile) -> None:
    """Merge a `file` that only labels the project's records, asking whose it is if anybody has judged before."""
    project = window.document.project
    question = tr("{name} has the same records as this project. Whose judgements does it hold?", name=path.name)
    has_judgements = count_judged_records(project.retrieval.collection) or project.retrieval.collection.team.colleagues
    if has_judgements and prompts.ask_question(window, question, [tr("A colleague's"), tr("Mine")]) == 0:
        merge_file(window, path)
        return
    retrieval = run_modal_task(window, tr("Merging…"), lambda _: import_own_labels(project.retrieval, file))
    window.document.apply_edit(tr("Import"), replace(project, retrieval=retrieval))
    window.show_status_message(
        tr("{name} has the same records, so it adds judgements and is not counted as a database.", name=path.name)
    )


def merge_file(window: Workspace, path: Path) -> None:
    """Match the records in `path`, ask whose judgements it holds, and merge them."""
    project = window.document.project
    collection = project.retrieval.collection
    match = run_modal_task(
        window, tr("Reading…"), lambda progress: match_record_ids(collection, read_reviewer_file(path, progress))
    )
    dialog = MergeReviewerDialog(window, collection.team, match)
    _run_dialog(dialog)
    owner, names = dialog.owner_name, dialog.names
    if dialog.stage_combo.value == "full-text":
        match = FileMatch(move_to_full_text(match.file), match.record_ids)
    retrieval = run_modal_task(
        window, tr("Merging…"), lambda _: merge_reviewer_file(set_owner_name(project.retrieval, owner), match, names)
    )
    window.document.apply_edit(tr("Merge a colleague's judgements"), replace(project, retrieval=retrieval))
    window.show_tab("search")
    window.retrieval_tab.show_page("reviewers" if retrieval.collection.team.colleagues else "records")
    window.show_status_message(describe_match(match))
