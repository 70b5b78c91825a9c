"""Export records and their judgements as RIS or CSV, in a form that round-trips through import."""

import json
import re
from collections.abc import Iterator, Sequence
from copy import replace
from itertools import chain
from pathlib import Path

from core.common.progress import ProgressCallback, ignore_progress
from core.common.synonyms import normalise_key
from core.io import file_io
from core.io.export.table_export import write_rows
from core.io.records.citation import split_authors
from core.io.records.dialects import DATA_NOTE_PREFIX, FIELD_NOTE_PREFIX, RIS
from core.io.records.headings import format_heading
from core.io.records.judgements import UNJUDGED_CODE
from core.io.records.label_formats import (
    ASREVIEW_LABEL_COLUMN,
    IMPORTED_PREFIX,
    KAKUSHIN_COLUMNS,
    KAKUSHIN_GRADE_COLUMN,
    OWN_IMPORTED_AFTER,
    RECORD_NUMBER_COLUMN,
)
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.records import Record
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.screening.strata import count_earlier_reads

JudgedRecord = tuple[Record, dict[str, str]]
"""A record, and its judgement as columns."""

_CSV_FIELDS = {
    "title": "title", "abstract": "abstract", "keywords": "keywords", "authors": "authors", "year": "year",
    "journal": "journal", "doi": "doi", "volume": "volume", "issue": "issue", "pages": "pages", "issn": "issn",
    "pmid": "pmid", "kind": "reference_type", "headings": "subject_headings",
}  # fmt: skip
_FIELD_TAGS = {tag: field for field, tags in RIS.fields.items() for tag in tags}
_SINGLE_USE_TAGS = {"ER", "MH", "KW", "SN", "EP", *(tags[0] for tags in RIS.fields.values())}
_COLUMN_TAGS = {
    "url": "UR", "link": "UR", "embaselink": "UR", "language": "LA", "articlelanguage": "LA",
    "languageoforiginaldocument": "LA", "publisher": "PB", "bookpublisher": "PB", "affiliations": "AD",
    "authoraddresses": "AD", "artno": "C7", "articlenumber": "C7", "abbreviatedsourcetitle": "J2", "notes": "N1",
    "accessionnumber": "AN", "editor": "A2", "editors": "A2", "bookeditors": "A2",
}  # fmt: skip
"""The RIS tags for the columns of the usual tables."""
_TOOL_COLUMNS = (ASREVIEW_LABEL_COLUMN, "asreview_time", "RAYYAN-INCLUSION", "RAYYAN-EXCLUSION-REASONS")
"""Other tools' labels at import. They are not exported, since those tools would read them as current."""
_ASREVIEW_COLUMNS = ("included", "dataset_id", "dataset_row", "duplicate_of", "group_id")
"""ASReview prefers `included` to `asreview_label`, and fails on the others, which are columns of its database."""
_UNICODE_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}  # which json.dumps does not escape


def export_records(
    path: Path, retrieval: RetrievalProject, positions: Sequence[int], progress: ProgressCallback = ignore_progress
) -> None:
    """Write the records at `positions` with their judgements: as RIS if `path` ends in .ris, otherwise as CSV."""
    collection, max_grade = retrieval.collection, len(retrieval.grades) - 1
    reading_ranks = {record: rank for rank, record in enumerate(collection.reading_order.tolist(), 1)}
    grades, decisions = collection.grades.tolist(), collection.get_decisions("screening")
    earlier_read_counts = count_earlier_reads(collection).tolist()

    def iter_judged_records() -> Iterator[JudgedRecord]:
        for written_count, position in enumerate(positions):
            progress(written_count / len(positions))
            grade = grades[position]
            columns = {KAKUSHIN_GRADE_COLUMN: f"{UNJUDGED_CODE if grade == UNJUDGED else grade} of {max_grade}"}
            columns[OWN_IMPORTED_AFTER] = str(earlier_read_counts[position] or "")
            if entry := decisions.get_judgement(position):
                details = (
                    collection.get_origin(position) or "",
                    str(reading_ranks.get(position, "")),
                    entry.reason,
                    entry.note,
                )
                columns.update(zip(KAKUSHIN_COLUMNS[1:-1], details, strict=True))
                columns[ASREVIEW_LABEL_COLUMN] = {0: "0", max_grade: "1"}.get(grade, "")  # ASReview has no middle grade
            yield collection.records[position], columns

    with file_io.open_atomic_write(path) as file:
        if path.suffix.lower() == ".ris":
            for record, columns in iter_judged_records():
                file.write(_format_ris(record, columns).encode())
            return
        column_names = {column_name for position in positions for column_name, _ in collection.records[position].other}
        if any(_split_year(collection.records[position])[1] for position in positions):
            column_names.add("year")
        extra_names = [*KAKUSHIN_COLUMNS, ASREVIEW_LABEL_COLUMN, *sorted(column_names.difference(_TOOL_COLUMNS))]
        write_rows(file, [_escape_headers([RECORD_NUMBER_COLUMN, *_CSV_FIELDS.values(), *extra_names])], bom=True)
        rows = (_build_csv_row(record, columns, extra_names) for record, columns in iter_judged_records())
        write_rows(file, ([str(position + 1), *row] for position, row in zip(positions, rows, strict=True)))


def export_judgements(retrieval: RetrievalProject, path: Path, progress: ProgressCallback = ignore_progress) -> None:
    """Export every record, judged or not, so that another tool can continue the screening."""
    export_records(path, retrieval, range(len(retrieval.collection.records)), progress)


def _escape_headers(column_names: Sequence[str]) -> list[str]:
    """Prefix each name that ASReview reserves, or that repeats an earlier one: ASReview ignores case in headers."""
    used_names, escaped_names = set(_ASREVIEW_COLUMNS), []
    for column_name in column_names:
        escaped_names.append(
            IMPORTED_PREFIX + column_name if column_name.strip().lower() in used_names else column_name
        )
        used_names.add(column_name.strip().lower())
    return escaped_names


def _split_year(record: Record) -> tuple[Record, dict[str, str]]:
    """Move a year that is not an integer, such as "in press", out of `record`. ASReview refuses a file with one."""
    if not record.year or record.year.isdecimal():
        return record, {}
    return replace(record, year=""), {"year": record.year}


def _format_ris(record: Record, columns: dict[str, str]) -> str:
    """Format one RIS record, with each value on one line."""
    record, untagged_fields = _split_year(record)
    tagged_values = chain(
        _iter_citation_tags(record), _iter_extra_tags(record, untagged_fields), _iter_judgement_tags(columns)
    )
    return (
        "".join(f"{tag}  - {' '.join(value.splitlines())}\r\n" for tag, value in tagged_values if value)
        + "ER  - \r\n\r\n"
    )


def _get_exported_columns(record: Record) -> dict[str, str]:
    return {column_name: value for column_name, value in record.other if column_name not in _TOOL_COLUMNS}


def _build_csv_row(record: Record, columns: dict[str, str], extra_names: list[str]) -> list[str]:
    record, year = _split_year(record)
    value_by_field = {field: getattr(record, field) for field in _CSV_FIELDS}
    value_by_field["headings"] = tuple(map(format_heading, record.headings))
    if len(record.authors) == 1 and len(split_authors(record.authors[0])) > 1:
        value_by_field["authors"] = record.authors[0] + ";"  # one name, though it reads like a list
    extra_columns = _get_exported_columns(record) | year | columns
    fields = [value if isinstance(value, str) else "; ".join(value) for value in value_by_field.values()]
    return fields + [extra_columns.get(column_name, "") for column_name in extra_names]


def _iter_citation_tags(record: Record) -> Iterator[tuple[str, str]]:
    kind, extra_columns = record.kind or "JOUR", dict(record.other)
    yield from [("TY", kind), ("TI", record.title), *(("AU", author) for author in record.authors), ("PY", record.year)]
    # Programs differ in which of the two tags they read.
    yield "T2", "" if "T2" in extra_columns else record.journal
    yield "JF", record.journal if kind == "JOUR" or "T2" in extra_columns else ""
    first_page, last_page = (
        match.groups() if (match := re.fullmatch(r"(\w+)-(\w+)", record.pages)) else (record.pages, "")
    )
    yield from [("VL", record.volume), ("IS", record.issue), ("SP", first_page), ("EP", last_page), ("SN", record.issn)]
    yield from [("DO", record.doi), ("AN", record.pmid), ("AB", record.abstract)]
    yield from (("KW", word) for word in record.keywords)
    yield from (("KW", text) for text in map(format_heading, record.headings) if text not in record.keywords)


def _iter_extra_tags(record: Record, untagged_fields: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Yield the extra columns under their RIS tags. The rest share one note, which also identifies the headings."""
    note_fields = untagged_fields | ({"pmid": record.pmid} if record.pmid else {})
    if record.headings or record.keywords:
        headings = list(map(format_heading, record.headings))
        note_fields["headings"] = "\n".join(headings)
        if keyword_headings := [text for text in headings if text in record.keywords]:
            note_fields["also_keywords"] = "\n".join(keyword_headings)
    written_lines: set[tuple[str, str]] = set()
    for column_name, value in _get_exported_columns(record).items():
        tag = column_name if _is_available_tag(column_name, record) else _COLUMN_TAGS.get(normalise_key(column_name))
        if tag and not (tag == "AN" and record.pmid):
            is_list_of_editors = tag == "A2" and column_name != tag
            texts = re.split(r"\s*[;\n]\s*", value) if is_list_of_editors else value.splitlines()
            lines = [(tag, text) for text in texts]
            # A merged record can have one value twice: under a tag, and under a table's name for that tag.
            yield from (line for line in lines if line not in written_lines)
            written_lines.update(lines)
        else:
            note_fields[f".{column_name}"] = value
    if note_fields:
        yield "N1", DATA_NOTE_PREFIX + json.dumps(note_fields, ensure_ascii=False).translate(_UNICODE_LINE_BREAKS)


def _is_available_tag(column_name: str, record: Record) -> bool:
    """Return whether `column_name` is an unused RIS tag, as a secondary tag such as JO is once its field is set."""
    if not re.fullmatch("[A-Z][A-Z0-9]", column_name) or column_name in _SINGLE_USE_TAGS:
        return False
    return column_name not in _FIELD_TAGS or bool(getattr(record, _FIELD_TAGS[column_name]))


def _iter_judgement_tags(columns: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Yield the judgement as notes in the formats of Kakushin, ASReview and Rayyan."""
    for column_name in KAKUSHIN_COLUMNS:
        yield from (
            ("N1", f"{FIELD_NOTE_PREFIX}{column_name} = {line}") for line in columns.get(column_name, "").splitlines()
        )
    if columns[KAKUSHIN_GRADE_COLUMN].startswith(UNJUDGED_CODE):
        return
    label, reason = columns[ASREVIEW_LABEL_COLUMN], " ".join(columns["kakushin_reason"].split())
    yield "N1", {"1": "ASReview_relevant", "0": "ASReview_irrelevant"}.get(label, "")
    decision = {"1": "Included", "0": "Excluded"}.get(label, "Maybe")
    inclusion = f'RAYYAN-INCLUSION: {{"Kakushin"=>"{decision}"}}'
    yield "N1", f"{inclusion} | RAYYAN-EXCLUSION-REASONS: {reason}" if reason else inclusion
