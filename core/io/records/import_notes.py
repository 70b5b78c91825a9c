"""Messages for the user about how record files were interpreted."""

from collections.abc import Sequence

from core.common.messages import join_truncated, tr
from core.io import file_io
from core.io.records.record_import import RecordFile
from core.io.tables.data_table import quote_names
from core.retrieval.duplicates.search import DuplicatePair

_MAX_LISTED_PAIRS = 10


def describe_label_sources(files: Sequence[RecordFile]) -> list[str]:
    """Return one sentence per distinct tool or column that supplied judgements."""
    return [note for note in dict.fromkeys(map(_describe_label_source, files)) if note]


def describe_unmerged_pairs(duplicate_pairs: Sequence[DuplicatePair]) -> str:
    """Return a sentence that lists possible duplicates that were not merged."""
    pairs_text = join_truncated(
        (f"{pair.first_position + 1} = {pair.second_position + 1}" for pair in duplicate_pairs), _MAX_LISTED_PAIRS
    )
    return tr(
        "Possible duplicates that were not merged: {count} (records {pairs}).",
        count=f"{len(duplicate_pairs):,}",
        pairs=pairs_text,
    )


def _describe_label_source(file: RecordFile) -> str:
    judgements = file.judgements
    if judgements.tool:
        return tr("Judgements come from {tool} (“{column}”).", tool=judgements.tool, column=judgements.column)
    return tr("Judgements come from “{origin}”.", origin=judgements.column) if judgements.column else ""


def collect_import_warnings(files: Sequence[RecordFile], has_explicit_encoding: bool = False) -> list[str]:
    """Return warnings about the detected encodings, labels and columns of `files`."""
    notes = []
    for file in files:
        texts = [
            "" if has_explicit_encoding else file_io.describe_encoding(file.file_format.encoding),
            file.judgements.warning,
        ]
        texts += file.file_format.notes
        if file.file_format.is_title_inferred:
            texts.append(
                tr("No header names a title, so {names} was taken.", names=quote_names(file.file_format.roles["title"]))
            )
        if prose_columns := file.file_format.unused_prose_columns:
            texts.append(
                tr(
                    "No column was taken as the abstract, so {names} will not be searched.",
                    names=quote_names(prose_columns),
                )
            )
        notes += [f"{file.name}: {text}" for text in texts if text]
    return notes
