"""Parser for tagged-line formats, such as RIS and PubMed's. Malformed records are retained and reported."""

import re
from collections.abc import Iterator, Sequence

from core.common.messages import tr
from core.common.progress import ProgressCallback
from core.io.file_io import align_chunks_to_lines
from core.io.records.citation import FieldTexts, RecordEntries
from core.io.records.dialects import DIALECTS, Dialect

_DETECTION_LENGTH = 100_000  # enough for a preamble and one long record


def _normalise_text(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    # A word processor turns the hyphen after a tag into a dash.
    return text.replace("\ufeff", "").replace("\xa0", " ").replace("  – ", "  - ")


def detect_dialect(text: str) -> Dialect | None:
    """Return the dialect whose signature occurs first in `text`, or None."""
    prefix = _normalise_text(text[:_DETECTION_LENGTH])
    matches = [
        (match.start(), dialect) for dialect in DIALECTS if (match := re.search(f"(?m)^{dialect.signature}", prefix))
    ]
    return min(matches, key=lambda offset_and_dialect: offset_and_dialect[0])[1] if matches else None


def _iter_tagged_values(
    chunks: Sequence[str], dialect: Dialect, progress: ProgressCallback
) -> Iterator[tuple[str, str]]:
    """Yield (tag, value), where the value extends to the line break before the next tag. A preamble has tag ""."""
    split_on_tags = re.compile(f"\n{dialect.tag_pattern}").split
    tag, value = "", ""
    for chunk_index, chunk in enumerate(align_chunks_to_lines(chunks)):
        progress(chunk_index / (len(chunks) + 1))
        continuation, *tags_and_values = split_on_tags("\n" + _normalise_text(chunk).removesuffix("\n"))
        value += continuation
        if tags_and_values:
            if tag or value:
                yield tag, value if tag else value[1:]
            yield from zip(tags_and_values[:-2:2], tags_and_values[1:-2:2], strict=True)
            tag, value = tags_and_values[-2:]
    yield tag, value


def parse_tagged_records(chunks: Sequence[str], dialect: Dialect, progress: ProgressCallback) -> RecordEntries:
    """Yield (line number, record, error message) for each record in the text `chunks`."""
    # Embase and Cochrane write a tag or two after the end line. They belong to the record before.
    pending_block: tuple[int, FieldTexts, str] | None = None
    for line_number, tags, error in _iter_blocks(chunks, dialect, progress):
        if pending_block and error and dialect.first_tag not in tags and _is_orphan_block(tags, dialect):
            for tag, values in tags.items():
                pending_block[1].setdefault(tag, []).extend(values)
            continue
        if pending_block:
            yield pending_block[0], dialect.build_record(pending_block[1]), pending_block[2]
        pending_block = line_number, tags, error
    if pending_block:
        yield pending_block[0], dialect.build_record(pending_block[1]), pending_block[2]


def _is_orphan_block(tags: FieldTexts, dialect: Dialect) -> bool:
    citation_tags = (tag for field in ("title", "abstract", "authors", "doi") for tag in dialect.fields.get(field, ()))
    return bool(dialect.last_tag) and not any(tag in tags for tag in citation_tags)


def _iter_blocks(
    chunks: Sequence[str], dialect: Dialect, progress: ProgressCallback
) -> Iterator[tuple[int, FieldTexts, str]]:
    """Yield each record's first line number, tags and error message."""
    first_tag, last_tag, title_tag = dialect.first_tag, dialect.last_tag, dialect.fields["title"][0]
    control_tags = {"", first_tag, last_tag, title_tag, *dialect.ignored_tags}
    missing_end_error = tr("It has no end line (ER).") if last_tag else ""
    tags: FieldTexts = {}
    has_first_tag, start_line, line_number, previous_value = False, 0, 0, ""
    for tag, value in _iter_tagged_values(chunks, dialect, progress):
        line_number += 1
        if not tags and not has_first_tag:
            start_line = line_number
        if tag in control_tags:
            is_end = bool(tag) and tag == last_tag
            if tag == first_tag:
                # It may come late in a record that has an end line, but not after a blank line.
                is_start = (
                    has_first_tag
                    or not last_tag
                    or (previous_value.rstrip(" ").endswith("\n") and _is_orphan_block(tags, dialect))
                )
            else:
                is_start = tag == title_tag and tag in tags and not (last_tag and has_first_tag)
            if is_end or is_start:
                if tags:
                    yield start_line, tags, "" if is_end else missing_end_error
                tags, has_first_tag, start_line = {}, False, line_number
            has_first_tag |= tag == first_tag
            if not tag or is_end or tag in dialect.ignored_tags:
                line_number += value.count("\n")
                continue
        previous_value = value
        if "\n" in value:
            line_number += value.count("\n")
            if tag in dialect.list_tags:
                if value_lines := [value_line for value_line in map(str.strip, value.split("\n")) if value_line]:
                    tags.setdefault(tag, []).extend(value_lines)
                continue
            value = " ".join(value.split())
        if value := value.strip():
            if tag in tags:
                tags[tag].append(value)
            else:
                tags[tag] = [value]
    if tags:
        yield start_line, tags, missing_end_error
