"""Append single judgements to a backup's header file, in constant time whatever the project's size."""

import contextlib
from copy import replace
from pathlib import Path

import msgspec

from core.common import limits
from core.common.messages import InputError
from core.io import file_io
from core.project.project import Project
from core.retrieval.judgement_log import UNJUDGED, Judgement
lazy from core.project.retrieval.editing import update_collection


def _add_judgements(project: Project, judgements: list[Judgement]) -> Project:
    log = project.retrieval.collection.log.concatenate_entries(judgements)
    return replace(project, retrieval=update_collection(project.retrieval, log=log))


def find_added_judgement(old_project: Project, new_project: Project) -> Judgement | None:
    """Return the judgement that is the only difference between the two projects, or None."""
    old_collection, new_collection = old_project.retrieval.collection, new_project.retrieval.collection
    if new_collection.records is not old_collection.records or len(new_collection.log) != len(old_collection.log) + 1:
        return None
    return new_collection.log[-1] if _add_judgements(old_project, [new_collection.log[-1]]) == new_project else None


def append_judgement(path: Path, judgement: Judgement) -> None:
    """Append `judgement` to the existing file `path` as a line of JSON."""
    try:
        with path.open("r+b") as file:
            file.seek(0, 2)
            file.write(msgspec.json.encode(judgement) + b"\n")
    except OSError as error:
        raise InputError(f"{path.name}: {error.strerror}") from error


def replay_journal(path: Path, project: Project) -> Project:
    """Return `project` with the judgements after the first line of `path`, skipping any that a crash truncated."""
    judgements = []
    valid_grades, valid_indices = (
        range(UNJUDGED, len(project.retrieval.grades)),
        range(len(project.retrieval.collection.records)),
    )
    with file_io.open_for_reading(path, limits.MAX_PROJECT_BYTES) as file:
        for line in file.readlines()[1:]:
            with contextlib.suppress(msgspec.DecodeError, UnicodeDecodeError):
                judgements.append(msgspec.json.decode(line, type=Judgement))
    return _add_judgements(
        project,
        [
            judgement
            for judgement in judgements
            if judgement.record_index in valid_indices and judgement.grade in valid_grades
        ],
    )
