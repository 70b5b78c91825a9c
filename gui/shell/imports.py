"""Import actions for data files and the clipboard."""

import contextlib
from collections.abc import Sequence
from copy import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication

from core.common.messages import InputError, tr
from core.common.preparation import ImportSettings, ReadOptions
from core.common.progress import Cancelled, ProgressCallback
from core.io.categories import category_layout
from core.io.categories.category_import import ImportedCategories
from core.io.counts import study_import
from core.io.counts.import_description import describe_curves
from core.io.counts.task_conflict import check_curve_task
from core.io.records.record_import import NotRecordsError
from core.io.tables.sources import SUFFIXES, Source, combine_sources, parse_pasted_source, read_sources
from core.project.project import remove_example_data
from core.reporting.retrieval.merges import describe_judgement_merge
from gui.dialogs import prompts
from gui.dialogs.import_dialog import ImportDialog
from gui.dialogs.importing.stages import TableRequest
from gui.shell import record_imports
from gui.shell.workspace import Workspace
from gui.state.worker import run_modal_task

_FILE_PATTERNS = " ".join(f"*{suffix}" for suffix in SUFFIXES)


def _is_category_table(sources: Sequence[Source], progress: ProgressCallback) -> bool:
    inferred_preparation = category_layout.guess_preparation(combine_sources(sources, ReadOptions()), ImportSettings())
    classifiers = inferred_preparation.preparation.get_columns("classifier")
    return (
        bool(classifiers)
        and not inferred_preparation.warning
        and len(inferred_preparation.preparation.roles) > len(classifiers) + 1
    )


class ImportActions:
    """Handlers of the Import menu and of dropped files."""

    def __init__(self, window: Workspace) -> None:
        self._window, self._document = window, window.document

    def import_counts(self) -> None:
        """Prompt for files of counts or trials and import them."""
        paths = prompts.prompt_for_input_files(
            self._window, tr("Import counts or trials"), tr("Tables"), _FILE_PATTERNS
        )
        self._run_import_dialog(TableRequest(self._read_sources(paths), paths, is_category_table=False))

    def import_directory(self) -> None:
        """Prompt for a directory of counts or trials and import its files."""
        paths = [prompts.prompt_for_directory(self._window, tr("Import a folder of counts or trials"))]
        self._run_import_dialog(TableRequest(self._read_sources(paths), paths, is_category_table=False))

    def import_categories(self) -> None:
        """Prompt for a category table and import it."""
        paths = prompts.prompt_for_input_files(
            self._window, tr("Import a category table"), tr("Tables"), _FILE_PATTERNS, allow_multiple=False
        )
        self._run_import_dialog(TableRequest(self._read_sources(paths), paths, is_category_table=True))

    def import_records(self) -> None:
        """Prompt for bibliographic files and import their records."""
        record_imports.prompt_for_record_files(self._window)

    def import_update(self) -> None:
        """Prompt for the exports of a later search and import them as an update."""
        record_imports.prompt_for_record_files(self._window, is_update=True)

    def import_seeds(self) -> None:
        """Prompt for a file of known relevant papers and import it."""
        record_imports.prompt_for_seed_file(self._window)

    def find_duplicates(self) -> None:
        """Find duplicate records and offer to merge them."""
        record_imports.find_duplicates(self._window)

    def import_clipboard(self) -> None:
        """Import the table on the clipboard into the current tab."""
        text = QApplication.clipboard().text()
        if not text.strip():
            raise InputError(tr("The clipboard holds no text. Copy a table first."))
        source = run_modal_task(self._window, tr("Reading…"), partial(parse_pasted_source, text))
        self._run_import_dialog(TableRequest([source], [], is_category_table=self._window.current_part == "search"))

    def import_paths(self, paths: Sequence[Path]) -> None:
        """Import dropped or command-line `paths`, choosing the importer from their content."""
        with contextlib.suppress(NotRecordsError):
            if not any(path.is_dir() or path.suffix.lower() == ".json" for path in paths):
                record_imports.import_files(self._window, paths)
                return
        sources = self._read_sources(paths)
        is_category_table = len(sources) == 1 and run_modal_task(
            self._window, tr("Reading…"), partial(_is_category_table, sources)
        )
        self._run_import_dialog(TableRequest(sources, paths, is_category_table))

    def import_with_last_preparation(self, from_directory: bool = False) -> None:
        """Add files using the last import's preparation. Open the import dialog only if that fails."""
        project = remove_example_data(self._document.project, "study")
        if not project.study.import_history:
            raise InputError(tr("Nothing has been imported into this project yet."))
        last_preparation = project.study.import_history[-1]
        title = tr("Add files with the last settings")
        if from_directory:
            paths = [prompts.prompt_for_directory(self._window, title)]
        else:
            paths = prompts.prompt_for_input_files(self._window, title, tr("Tables"), _FILE_PATTERNS)
        sources = study_import.filter_new_sources(
            project.study, self._read_sources(paths, last_preparation.read_options.encoding)
        )
        try:
            import_result = run_modal_task(
                self._window, tr("Reading…"), partial(study_import.import_with_preparation, last_preparation, sources)
            )
            check_curve_task(project.study, import_result)
        except InputError:
            import_result = None
        if import_result is None or any(exclusion.is_error for exclusion in import_result.exclusions):
            self._run_import_dialog(TableRequest(sources, paths, is_category_table=False), reuse_preparation=True)
            return
        import_result = study_import.mark_later_sessions(project.study, import_result, sources)
        study = study_import.apply_import(project.study, import_result, sources, append=True)
        self._document.apply_edit(tr("Import"), replace(project, study=study))
        self._window.show_tab("study")
        count_message = tr("New files: {count}.", count=len(sources))
        self._window.show_status_message(
            " ".join([count_message, describe_curves(import_result.curves), *import_result.notes])
        )

    def _read_sources(self, paths: Sequence[Path], encoding: str | None = None) -> list[Source]:
        return run_modal_task(self._window, tr("Reading…"), partial(read_sources, paths, encoding))

    def _run_import_dialog(self, request: TableRequest, reuse_preparation: bool = False) -> None:
        project = remove_example_data(self._document.project, "search" if request.is_category_table else "study")
        dialog = ImportDialog(self._window, request, project.study, reuse_preparation)
        is_accepted = dialog.exec()
        dialog.deleteLater()
        if not is_accepted or dialog.import_result is None:
            raise Cancelled
        merge_description = ""
        if isinstance(dialog.import_result, ImportedCategories):
            merge_description = describe_judgement_merge(project.retrieval, dialog.import_result.grades)
            project = replace(project, retrieval=dialog.import_result.apply_to_project(project.retrieval))
        else:
            project = replace(project, study=dialog.build_study())
        self._document.apply_edit(tr("Import"), project)
        self._window.show_tab("search" if request.is_category_table else "study")
        if merge_description:
            self._window.retrieval_tab.table.show_merge_notice(merge_description)
