"""Back up unsaved work to disk for recovery after a crash.

Each window writes its own files and holds a lock on them. Files whose lock can be acquired are orphaned.
"""

import contextlib
import threading
import uuid
from copy import replace
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer, Signal

from core.common.messages import InputError, tr
from core.common.progress import ProgressCallback, ignore_progress
from core.io import file_io
from core.io.project import journal, project_file
from core.project.project import Project
from core.retrieval.judgement_log import Judgement
from gui.state.document import Document
from gui.state.result_controller import ResultController
from gui.state.worker import make_single_result_job

_BACKUP_DELAY_MS = 1_000


def get_recovery_directory() -> Path:
    """Return the directory that holds the backups."""
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)) / "recovery"


@dataclass
class Backup:
    """Backup files of one window. NAME.RECORDS.records holds the rarely rewritten records, NAME.RECORDS.head the rest.

    The first line of the head file is the project. Each further line is a judgement appended since.
    """

    name: str
    lock: QLockFile

    @classmethod
    def try_acquire(cls, name: str) -> Backup | None:
        """Lock and return the backup `name`, or return None if it is already locked."""
        lock = QLockFile(str(get_recovery_directory() / f"{name}.lock"))
        lock.setStaleLockTime(0)  # a lock is stale when its process is gone, not when it is old
        return cls(name, lock) if lock.tryLock(0) else None

    @property
    def head_path(self) -> Path:
        """Path of the head file of the latest generation."""
        return max(get_recovery_directory().glob(f"{self.name}.*.head"), key=lambda path: int(path.suffixes[0][1:]))

    @property
    def original_path(self) -> Path | None:
        """Path of the project file that was being edited, or None if it was never saved."""
        origin_file = get_recovery_directory() / f"{self.name}.origin"
        text = origin_file.read_text("utf-8", "surrogateescape") if origin_file.exists() else ""
        return Path(text) if text else None

    def load_project(self, progress: ProgressCallback) -> Project:
        """Load the backed-up project and replay its journal of judgements."""
        project = project_file.load_project(self.head_path, progress, self.head_path.with_suffix(".records"))
        return journal.replay_journal(self.head_path, project)

    def delete_files(self) -> None:
        """Delete the backup files and release the lock."""
        _remove_backup_files(self.name)
        self.lock.unlock()


def _remove_backup_files(name: str, retained_stem: str = "") -> None:
    for path in sorted(get_recovery_directory().glob(f"*{name}.*"), key=lambda path: path.suffix != ".head"):
        if path.suffix != ".lock" and not (retained_stem and (path.stem == retained_stem or path.suffix == ".origin")):
            with contextlib.suppress(OSError):
                path.unlink()


def find_orphaned_backups() -> list[Backup]:
    """Lock and return the orphaned backups, newest first. Delete those that have records but no head file."""
    backups = []
    for backup in filter(
        None,
        map(
            Backup.try_acquire, {path.name.partition(".")[0] for path in get_recovery_directory().glob("[!.]*.records")}
        ),
    ):
        if any(get_recovery_directory().glob(f"{backup.name}.*.head")):
            backups.append(backup)
        else:
            backup.delete_files()
    return sorted(backups, key=lambda backup: -backup.head_path.stat().st_mtime)


@dataclass(frozen=True)
class _Snapshot:
    name: str
    stem: str
    project: Project
    is_modified: bool
    original_path: Path | None

    def write_files(self, lock: threading.Lock, progress: ProgressCallback) -> _Snapshot:
        """Write the snapshot. Records of an unmodified project are written too, so that its first judgement is fast."""
        records = self.project.retrieval.collection.records
        with lock:
            progress(0)  # a newer snapshot may have been written while waiting for the lock
            if not (self.is_modified or records):
                _remove_backup_files(self.name)
                return self
            if not (get_recovery_directory() / f"{self.stem}.records").exists():
                with file_io.open_atomic_write(get_recovery_directory() / f"{self.stem}.records") as file:
                    project_file.write_records(file, records, progress)
            if self.is_modified:
                with file_io.open_atomic_write(get_recovery_directory() / f"{self.name}.origin") as file:
                    file.write(str(self.original_path or "").encode("utf-8", "surrogateescape"))
                with file_io.open_atomic_write(self.head_path) as file:
                    project_file.write_header(file, self.project)
            _remove_backup_files(self.name, retained_stem=self.stem)
            if not self.is_modified:
                with contextlib.suppress(OSError):
                    self.head_path.unlink()
        return self

    @property
    def head_path(self) -> Path:
        """Path of the snapshot's head file."""
        return get_recovery_directory() / f"{self.stem}.head"


class RecoveryManager(QObject):
    """Back up the document: judgements before the next record is shown, other edits within one second."""

    failed = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document, self._name = document, uuid.uuid4().hex
        self._backup: Backup | None = None
        self._records, self._generation = document.project.retrieval.collection.records, 0
        self._previous_project = document.project
        self._written_snapshot: _Snapshot | None = None
        self._write_lock = threading.Lock()
        self._controller = ResultController(self, self._on_snapshot_written, on_error=self._on_failed)
        self._timer = QTimer(self, singleShot=True, interval=_BACKUP_DELAY_MS)
        self._timer.timeout.connect(self._start_backup)
        document.changed.connect(self._on_document_changed)

    def _on_document_changed(self) -> None:
        previous_project, self._previous_project = self._previous_project, self._document.project
        if judgement := journal.find_added_judgement(previous_project, self._previous_project):
            try:
                self._save_judgement(previous_project, judgement)
            except InputError as error:
                self._on_failed(error)
        elif not self._timer.isActive():  # restarting would postpone the backup during continuous typing
            self._timer.start()

    def _save_judgement(self, previous_project: Project, judgement: Judgement) -> None:
        last_snapshot, self._written_snapshot = self._written_snapshot, None
        if (
            last_snapshot
            and last_snapshot.is_modified
            and last_snapshot.project is previous_project
            and self._document.is_modified
        ):
            journal.append_judgement(last_snapshot.head_path, judgement)
            self._written_snapshot = replace(last_snapshot, project=self._document.project)
        else:
            self._controller.cancel_job()
            self._timer.stop()
            self._written_snapshot = self.create_backup_task()(ignore_progress)

    def create_backup_task(self) -> partial[_Snapshot]:
        """Return a task that writes a snapshot of the current project."""
        document, self._written_snapshot = self._document, None
        if self._backup is None:
            with contextlib.suppress(OSError):  # the subsequent write reports the error
                get_recovery_directory().mkdir(mode=0o700, parents=True, exist_ok=True)
            self._backup = Backup.try_acquire(self._name)
        if document.project.retrieval.collection.records is not self._records:
            self._records, self._generation = document.project.retrieval.collection.records, self._generation + 1
        snapshot = _Snapshot(
            self._name, f"{self._name}.{self._generation}", document.project, document.is_modified, document.path
        )
        return partial(snapshot.write_files, self._write_lock)

    def _start_backup(self) -> None:
        if self._controller.is_busy:
            self._timer.start()
        elif self._document.is_modified or self._backup or self._document.project.retrieval.collection.records:
            self._controller.start_job(make_single_result_job(self.create_backup_task()))

    def _on_snapshot_written(self, snapshot: _Snapshot) -> None:
        self._written_snapshot = snapshot

    def _on_failed(self, error: InputError) -> None:
        self.failed.emit(tr("Unsaved work cannot be backed up, so save often.") + " " + str(error))

    def stop_and_discard(self) -> None:
        """Stop backing up and delete this window's backup."""
        self._timer.stop()
        self._controller.close_worker()
        if self._backup:
            self._backup.delete_files()
