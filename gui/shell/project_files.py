"""New, Open and Save, with prompts that prevent the loss of unsaved changes."""

from collections.abc import Sequence
from copy import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings

from core.common.messages import tr
from core.io.project import project_file
from core.project.project import PartName, Project, create_empty_project
from core.project.retrieval.defaults import create_default_grades
from gui.dialogs import prompts
from gui.shell import recovery
from gui.shell.workspace import Workspace
from gui.state.worker import run_modal_task
from gui.widgets import appearance
from resources import RESOURCES_DIRECTORY
lazy from gui.shell.imports import ImportActions

_MAX_RECENT_FILES = 8


def load_example(name: str) -> Project:
    """Load the example project `name`, in Japanese if that is the interface language and a translation exists."""
    path = RESOURCES_DIRECTORY / "examples" / f"{name}{project_file.SUFFIX}"
    japanese_path = path.with_stem(f"{name}-ja")
    project = project_file.load_project(japanese_path if appearance.is_japanese() and japanese_path.exists() else path)
    if project.retrieval.collection.is_example:  # the records stay in English, but the grade names are translated
        return replace(
            project, retrieval=replace(project.retrieval, grades=create_default_grades(len(project.retrieval.grades)))
        )
    return project


def get_recent_files() -> list[Path]:
    """Return the paths of recent projects, newest first."""
    return [Path(name) for name in QSettings().value("recent", [], list)]  # type: ignore[attr-defined]


def _get_file_signature(path: Path) -> tuple[int, int] | None:
    try:
        file_stat = path.stat()
    except OSError:
        return None
    return file_stat.st_mtime_ns, file_stat.st_size


class ProjectFiles:
    """Project file operations. Methods raise `Cancelled` or `InputError`, which the calling action reports."""

    def __init__(self, window: Workspace, recovery_manager: recovery.RecoveryManager) -> None:
        self._window, self._document = window, window.document
        self._recovery_manager = recovery_manager
        self._file_signature: tuple[int, int] | None = None

    def open_at_startup(self, paths: Sequence[Path]) -> None:
        """Offer to restore unsaved work after a crash, then open `paths`."""
        self._prompt_to_restore()
        if paths:
            with prompts.report_input_errors(self._window):
                self.open_paths(paths)

    def _prompt_to_restore(self) -> None:
        """Restore at most one orphaned backup. The others remain for the next window."""
        backups = recovery.find_orphaned_backups()
        for backup in backups:
            with prompts.report_input_errors(self._window):
                original_path = backup.original_path
                text = tr(
                    "Kakushin closed before “{name}” was saved. Restore your work as it was at {time}?",
                    name=original_path.stem if original_path else tr("Untitled"),
                    time=f"{datetime.fromtimestamp(backup.head_path.stat().st_mtime):%Y-%m-%d %H:%M}",
                )
                if prompts.ask_question(self._window, text, [tr("Restore"), tr("Discard")], tr("Later")) == 1:
                    backup.delete_files()
                    continue
                self._document.reset_project(
                    run_modal_task(self._window, tr("Opening…"), backup.load_project), original_path, is_saved=False
                )
                # The file may have been saved since the backup, and then overwriting it must ask.
                file_signature = _get_file_signature(original_path) if original_path else None
                self._file_signature = (
                    file_signature
                    if file_signature and file_signature[0] <= backup.head_path.stat().st_mtime_ns
                    else None
                )
                run_modal_task(self._window, tr("Opening…"), self._recovery_manager.create_backup_task())
                backup.delete_files()
                break
        for backup in backups:
            backup.lock.unlock()

    def prompt_to_save(self) -> None:
        """Commit pending edits and, if the project is modified, ask whether to save it."""
        self._window.commit_edits()
        if self._document.is_modified:
            question = tr("Save the changes to “{name}”?", name=self._window.project_name)
            if prompts.ask_question(self._window, question, [tr("Save"), tr("Don't save")]) == 0:
                self.save_project()

    def create_project(self) -> None:
        """Replace the project with a blank one, after prompting to save."""
        self.prompt_to_save()
        self._document.reset_project(create_empty_project(), None)

    def open_example(self, name: str, part_name: PartName) -> None:
        """Open the example project `name` on the tab of `part_name`, after prompting to save."""
        self.prompt_to_save()
        self._document.reset_project(load_example(name), None)
        self._window.show_tab(part_name)

    def open_project(self) -> None:
        """Prompt for a project file and open it."""
        self.open_paths(
            prompts.prompt_for_input_files(
                self._window, tr("Open"), tr("Kakushin projects"), "*" + project_file.SUFFIX, allow_multiple=False
            )
        )

    def open_paths(self, paths: Sequence[Path]) -> None:
        """Open a project, or import data files."""
        path = next(filter(project_file.is_project, paths), None)
        if path is None:
            ImportActions(self._window).import_paths(paths)
            return
        path = path.absolute()
        self.prompt_to_save()
        file_signature = _get_file_signature(path)
        project = run_modal_task(self._window, tr("Opening…"), partial(project_file.load_project, path))
        if path == self._document.path:  # reopening can be undone like any edit
            self._document.apply_edit(tr("Reopen"), project)
            self._document.mark_saved(self._document.project, path)
        else:
            self._document.reset_project(project, path)
        self._register_recent_file(path, file_signature)

    def save_project(self) -> None:
        """Save the project, prompting if it has no path or its file has changed on disk."""
        path = self._document.path
        if path and _get_file_signature(path) not in (None, self._file_signature):
            question = tr(
                "{name} has changed on disk since it was opened. Saving would replace those changes.", name=path.name
            )
            if prompts.ask_question(self._window, question, [tr("Save as…"), tr("Replace")]) == 0:
                path = None
        if path:
            self.save_to(path)
        else:
            self.save_as()

    def save_as(self) -> None:
        """Prompt for a path and save the project to it."""
        self.save_to(
            prompts.prompt_for_output_file(
                self._window, tr("Save as"), self._window.project_name, {"kakushin": tr("Kakushin projects")}
            )
        )

    def save_to(self, path: Path) -> None:
        """Save the project to `path`."""
        self._window.commit_edits()
        project = self._document.project
        run_modal_task(self._window, tr("Saving…"), partial(project_file.save_project, path, project))
        self._document.mark_saved(project, path)
        self._register_recent_file(path, _get_file_signature(path))
        self._window.show_status_message(tr("Saved {name}.", name=path.name))

    def _register_recent_file(self, path: Path, file_signature: tuple[int, int] | None) -> None:
        self._file_signature = file_signature
        QSettings().setValue(
            "recent",
            [str(recent_path) for recent_path in dict.fromkeys([path, *get_recent_files()])][:_MAX_RECENT_FILES],
        )
