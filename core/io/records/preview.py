"""Preview of a record import: the result for each file, and the warnings to review."""

from collections.abc import Mapping, Sequence
from copy import replace
from dataclasses import dataclass, field
from pathlib import Path

from core.common.messages import tr
from core.common.progress import ProgressCallback, scale_progress
from core.io.records import import_notes
from core.io.records.label_files import find_label_files
from core.io.records.record_import import (
    InvalidLabelsError,
    NotRecordsError,
    RecordFile,
    RecordImportOptions,
    read_records,
)
from core.io.records.record_merge import MergeResult, merge_record_files
from core.reporting.results import ResultTable, TableEntry, make_integer_entry
from core.retrieval.duplicates.listing import ListedPair, list_pairs
from core.retrieval.duplicates.search import DuplicatePair, find_duplicate_pairs
from core.retrieval.retrieval_project import RetrievalProject

_READ_TIME_FRACTION = 0.8  # of the time; the rest goes to finding duplicates


@dataclass(frozen=True)
class RecordRequest:
    """A record file to import, with its label column and options."""

    path: Path
    label_column: str | None = None
    options: RecordImportOptions = field(default_factory=RecordImportOptions)


@dataclass(frozen=True)
class RecordPreview:
    """The result of a record import that has not yet been accepted."""

    files: list[RecordFile]
    merge_result: MergeResult
    duplicate_pairs: list[DuplicatePair]
    """Duplicates that were left unmerged, each with a new record in it."""
    warnings: list[str]
    label_files: list[int]
    """The indices of the files that only label records that are there already."""

    @property
    def errors(self) -> list[str]:
        """The error messages of malformed records in all files."""
        return [error for file in self.files for error in file.errors]

    @property
    def needs_review(self) -> bool:
        """Whether there are warnings, errors or duplicates to show."""
        return bool(self.warnings or self.errors or self.merge_result.duplicate_notes or self.duplicate_pairs)

    def list_new_pairs(self) -> list[ListedPair]:
        """List the open pairs and the merges that involve the imported files."""
        collection = self.merge_result.retrieval.collection
        first_source = len(collection.sources) - len(self.files)
        listed_pairs = list_pairs(collection, self.duplicate_pairs)
        return [pair for pair in listed_pairs if pair.second.record.source_indices[0] >= first_source]

    def build_table(self) -> ResultTable:
        """Build the table of each file's format and counts."""
        sources = self.merge_result.retrieval.collection.sources[-len(self.files) :]
        rows: list[list[TableEntry]] = [
            [
                file.name,
                file.file_format.name,
                make_integer_entry(len(file.records)),
                make_integer_entry(file.judgements.judged_count),
                make_integer_entry(source.duplicate_count),
            ]
            for file, source in zip(self.files, sources, strict=True)
        ]
        return ResultTable(
            "", [tr("File"), tr("Format"), tr("Records"), tr("Judged"), tr("Merged as duplicates")], rows
        )


def preview_record_import(
    retrieval: RetrievalProject,
    requests: Sequence[RecordRequest],
    cached_files: Mapping[int, RecordFile],
    force_records: bool,
    progress: ProgressCallback,
) -> RecordPreview:
    """Read and merge the requested files, and find the remaining duplicates.

    `cached_files` maps request indices to files already read. `force_records` accepts any table with a prose column.
    """
    step_count = len(requests) / _READ_TIME_FRACTION
    files = [
        cached_files.get(index)
        or _read_with_fallback(request, force_records, scale_progress(progress, index, step_count))
        for index, request in enumerate(requests)
    ]
    merge_progress = scale_progress(
        progress, _READ_TIME_FRACTION / (1 - _READ_TIME_FRACTION), 1 / (1 - _READ_TIME_FRACTION)
    )
    merge_result = merge_record_files(retrieval, files, scale_progress(merge_progress, 0, 2))
    duplicate_pairs = find_duplicate_pairs(merge_result.retrieval.collection, scale_progress(merge_progress, 1, 2))
    new_pairs = [pair for pair in duplicate_pairs if pair.second_position >= len(retrieval.collection.records)]
    return RecordPreview(
        files,
        merge_result,
        new_pairs,
        import_notes.collect_import_warnings(files),
        find_label_files(retrieval.collection, files),
    )


def _read_with_fallback(request: RecordRequest, force_records: bool, progress: ProgressCallback) -> RecordFile:
    """Read the file, falling back to no labels or an inferred title column, which the user is asked to review."""
    try:
        return read_records(request.path, request.label_column, progress, request.options)
    except InvalidLabelsError as error:
        file = _read_with_fallback(replace(request, label_column=""), force_records, progress)
        warning = tr("No judgements were read. {problem}", problem=error.reason)
        return replace(file, judgements=replace(file.judgements, warning=warning))
    except NotRecordsError as error:
        if not (force_records and error.prose_columns) or request.options.columns:
            raise
        options = replace(request.options, columns=dict(zip(("title", "abstract"), error.prose_columns, strict=False)))
        file = _read_with_fallback(replace(request, options=options), force_records, progress)
        return replace(file, file_format=replace(file.file_format, is_title_inferred=True))
