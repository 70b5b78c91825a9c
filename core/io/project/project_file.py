"""The .kakushin file: a line of JSON with the project, then a line of JSON for each record."""

from collections.abc import Iterable, Sequence
from copy import replace
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import field

from core.common import limits
from core.common.messages import InputError, format_excerpt, tr
from core.common.progress import ProgressCallback, ignore_progress
from core.io.file_io import open_atomic_write, open_for_reading, require_size
from core.io.project import migrations
from core.project.project import Project
from core.retrieval.judgement_log import UNJUDGED, Judgement, JudgementLog
from core.retrieval.records import Record
from core.retrieval.retrieval_project import Collection, RetrievalProject
from core.retrieval.team import INCLUDED, NOT_RETRIEVED

SUFFIX = ".kakushin"
VERSION = 3
_FORMAT = "kakushin"
_BATCH_SIZE = 500
_ITEM_MARGIN = 3 * limits.MAX_RECORDS  # beside the rows: a full table, and a log that judges every record again


class _FormatVersion(msgspec.Struct):
    format: str = ""
    version: int = 0


class _Header(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    project: Project
    record_count: int = field(name="records")
    """How many lines of records follow."""


def is_project(path: Path) -> bool:
    """Return whether `path` has the project file suffix."""
    return path.suffix.lower() == SUFFIX


def _decode_log(_: type, entries: object) -> JudgementLog:
    """Decode the judgement log, the one type that msgspec does not support, from a plain list."""
    return JudgementLog(msgspec.convert(entries, list[Judgement]))


def _replace_records(project: Project, records: tuple[Record, ...]) -> Project:
    collection = replace(project.retrieval.collection, records=records)
    return replace(project, retrieval=replace(project.retrieval, collection=collection))


def write_header(file: BinaryIO, project: Project) -> None:
    """Write the first line: `project` without its records, as JSON."""
    header = msgspec.json.encode(
        _Header(_FORMAT, VERSION, _replace_records(project, ()), len(project.retrieval.collection.records)),
        enc_hook=list,
    )
    require_size(len(header), limits.MAX_PROJECT_HEADER_BYTES)
    file.write(header + b"\n")


def write_records(file: BinaryIO, records: Sequence[Record], progress: ProgressCallback = ignore_progress) -> None:
    """Write one line of JSON per record."""
    encoder = msgspec.json.Encoder()
    for start in range(0, len(records), _BATCH_SIZE):
        progress(start / len(records))
        file.write(encoder.encode_lines(records[start : start + _BATCH_SIZE]))


def save_project(path: Path, project: Project, progress: ProgressCallback = ignore_progress) -> None:
    """Write `project` to `path` atomically."""
    with open_atomic_write(path) as file:
        write_header(file, project)
        write_records(file, project.retrieval.collection.records, progress)
        require_size(file.tell(), limits.MAX_PROJECT_BYTES)  # never write what could not be opened


def load_project(path: Path, progress: ProgressCallback = ignore_progress, records_path: Path | None = None) -> Project:
    """Read and validate a project. `records_path` holds the record lines if they are separate, as in a backup."""
    with open_for_reading(path, limits.MAX_PROJECT_BYTES) as file:
        header = file.readline(limits.MAX_PROJECT_HEADER_BYTES + 2)
        require_size(len(header) - 1, limits.MAX_PROJECT_HEADER_BYTES)
        if records_path is None:
            return _decode_project(header, file, progress)
        with open_for_reading(records_path, limits.MAX_PROJECT_BYTES) as records_file:
            return _decode_project(header, records_file, progress)


def _validate_team(retrieval: RetrievalProject, record_count: int) -> None:
    """Raise InputError unless the team's logs name only existing record ids and grades."""
    team, id_count = retrieval.collection.team, record_count + len(retrieval.collection.merged_positions)
    for review in (*team.reviews, *team.resolutions):
        grades = (
            range(NOT_RETRIEVED, INCLUDED + 1)
            if review.stage == "full-text"
            else range(UNJUDGED, len(retrieval.grades))
        )
        if not all(0 <= entry.record_index < id_count and entry.grade in grades for entry in review.log):
            raise InputError(tr("A judgement names a record or a grade that does not exist."))


def _validate_merges(collection: Collection) -> None:
    """Raise InputError unless the original records and the merge history agree with the collection's ids."""
    history, survivor_ids = collection.merge_history, collection.record_ids.tolist()
    original_ids = set(survivor_ids)
    indices_by_id, is_valid = dict(enumerate(collection.indices_by_id.tolist())), True
    for index, record in enumerate(collection.records):
        if record_ids := [original.record_id for original in record.originals]:
            is_valid &= record_ids[0] == survivor_ids[index] and len(set(record_ids)) == len(record_ids)
            is_valid &= all(indices_by_id.get(record_id) == index for record_id in record_ids)
            original_ids.update(record_ids)
    is_valid &= all(original_ids.issuperset(pair) for pair in history.distinct_pairs)
    is_valid &= all(0 <= index < len(collection.log) and key in original_ids for index, key in history.entry_ids)
    if not is_valid:
        raise InputError(tr("The project is damaged: a merge of duplicates names a record that does not exist."))


def _decode_project(header: bytes, record_lines: Iterable[bytes], progress: ProgressCallback) -> Project:
    header = header.removeprefix(b"\xef\xbb\xbf")
    if b'"kakushin"' not in header[:200]:
        raise InputError(tr("This is not a Kakushin project."))
    # Counting brackets and commas refuses millions of tiny rows or cells before they are built.
    limits.check_limit(max(header.count(b"["), header.count(b",") / 7) - _ITEM_MARGIN, limits.MAX_ROWS, tr("rows"))
    line_number = 1
    try:
        format_version = msgspec.json.decode(header, type=_FormatVersion)
        if format_version.format != _FORMAT or format_version.version < 1:
            raise InputError(tr("This is not a Kakushin project."))
        if format_version.version > VERSION:
            raise InputError(
                tr("A newer Kakushin saved this (format {version}). Update Kakushin.", version=format_version.version)
            )
        if format_version.version < VERSION:
            header, record_lines = migrations.migrate_lines(format_version.version, header, record_lines)
        decoded_header = msgspec.json.decode(header, type=_Header, dec_hook=_decode_log)
        project, expected_count = decoded_header.project, decoded_header.record_count
        limits.check_limit(expected_count, limits.MAX_RECORDS, tr("records"))
        decoder, records = msgspec.json.Decoder(Record), []
        for line in islice(filter(bytes.strip, record_lines), max(expected_count, 0) + 1):
            line_number += 1
            records.append(decoder.decode(line))
            if len(records) % _BATCH_SIZE == 0:
                progress(len(records) / max(expected_count, 1))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, OverflowError) as error:
        cause = format_excerpt(str(error), 200)
        raise InputError(tr("The project is damaged in line {line}: {cause}", line=line_number, cause=cause)) from error
    if len(records) != expected_count:
        raise InputError(
            tr(
                "The project is damaged: it has {found} of its {count} records.",
                found=len(records),
                count=expected_count,
            )
        )
    for judgement in project.retrieval.collection.log:
        if not (
            0 <= judgement.record_index < expected_count and UNJUDGED <= judgement.grade < len(project.retrieval.grades)
        ):
            raise InputError(tr("A judgement names a record or a grade that does not exist."))
    _validate_team(project.retrieval, expected_count)
    for label_set in project.retrieval.collection.label_sets:
        if not 0 <= label_set.start <= label_set.stop <= len(project.retrieval.collection.log):
            raise InputError(tr("A judgement names a record or a grade that does not exist."))
    project = _replace_records(project, tuple(records))
    _validate_merges(project.retrieval.collection)
    return project
