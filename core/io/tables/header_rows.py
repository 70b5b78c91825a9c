"""Detect a table's header, which may span several rows."""

import re
from collections import Counter
from dataclasses import dataclass

from core.common.numbers import is_numeric
from core.common.synonyms import fold_text
from core.io.tables import headers
from core.io.tables.grid import Sheet, is_value

_SAMPLE_ROW_COUNT = 40
_MAX_HEADER_ROWS = 6
_MIN_WIDE_COLUMNS = 4
_MAX_HEADER_LENGTH = 60
_MIN_CODE_REPEATS = 3  # Joined files may repeat a header, but seldom this often in the sampled rows.
_UNIT_PATTERN = re.compile(r"-*|[(\[（][^\d\s]{0,12}[)\]）]")


@dataclass(frozen=True)
class MultirowHeader:
    """The column labels and row titles of a header that spans several rows."""

    paths: list[tuple[str, ...]]
    """Each column's labels, from the top row down."""
    row_titles: tuple[str, ...]
    """The title that the first column gives each header row, such as "participant", or ""."""


def guess_header_line(sheet: Sheet) -> int:
    """Return the line with the most known headers, or else the first full row; 0 if that row is data."""
    rows = _get_top_rows(sheet)
    if not rows:
        return 0
    row_widths = [max((column_index + 1 for column_index, text in enumerate(row) if text), default=0) for row in rows]
    modal_width = Counter(sorted((width for width in row_widths if width > 1), reverse=True) or [1]).most_common(1)[0][
        0
    ]
    full_row_indices = [
        index
        for index, row in enumerate(rows)
        if row_widths[index] >= modal_width and sum(map(bool, row)) >= min(2, modal_width)
    ]
    start_index = full_row_indices[0] if full_row_indices else 0
    for index in full_row_indices:
        if any(map(is_value, rows[index])) or _is_row_of_codes(rows[index], rows):
            break
        start_index = (
            index if _count_known_headers(rows[index]) > _count_known_headers(rows[start_index]) else start_index
        )
    best_index = max(range(start_index + 1), key=lambda index: (_count_known_headers(rows[index]), index))
    if _count_known_headers(rows[best_index]) >= 2 and not any(map(is_value, rows[best_index])):
        return int(sheet.lines[best_index])
    has_header_above_values = any(
        text and not is_value(text) and any(is_value(row[column_index]) for row in rows[start_index + 1 :])
        for column_index, text in enumerate(rows[start_index])
    )
    has_level_headers = (
        headers.is_participant_header(rows[start_index][0])
        or headers.normalise_header(rows[start_index][0]) in headers.CONDITION
    )
    return (
        int(sheet.lines[start_index])
        if has_header_above_values or has_level_headers or not any(map(is_value, rows[start_index]))
        else 0
    )


def is_unit_row(row: list[str]) -> bool:
    """Return whether every cell of `row` is blank, dashes or a bracketed unit."""
    return all(map(_UNIT_PATTERN.fullmatch, row))


def _get_top_rows(sheet: Sheet) -> list[list[str]]:
    return [sheet.get_row(index) for index in range(min(len(sheet.lines), _SAMPLE_ROW_COUNT))]


def _is_row_of_codes(row: list[str], rows: list[list[str]]) -> bool:
    """Return whether each text in `row` recurs down its column, as answers such as "left" do and headers do not."""
    return all(
        sum(other_row[column_index] == text for other_row in rows) >= _MIN_CODE_REPEATS
        for column_index, text in enumerate(row)
    )


def _count_known_headers(row: list[str]) -> int:
    return len(
        {headers.normalise_header(text) for text in row if 0 < len(text) < _MAX_HEADER_LENGTH} & headers.KNOWN_HEADERS
    )


def guess_header_block(sheet: Sheet) -> tuple[int, int] | None:
    """Return the last line and the row count of a multi-row header, or None.

    A header spans several rows if numbers follow labels that need more than one row to be distinct.
    """
    rows = _get_top_rows(sheet)
    used_column_indices = [
        column_index for column_index in range(len(sheet.columns)) if any(row[column_index] for row in rows)
    ]
    if len(used_column_indices) < _MIN_WIDE_COLUMNS:
        return None
    rows = [[row[column_index] for column_index in used_column_indices] for row in rows]
    end = next((index for index, row in enumerate(rows) if is_numeric(row[0])), 0)
    if end < 2 or not _is_mostly_numeric(rows[end]):
        return None
    if is_unit_row(rows[end - 1]):
        end -= 1
    last_label_index = (
        end - 1 if any(rows[end - 1][1:]) else end - 2
    )  # pandas gives the first column's name a row of its own
    start = last_label_index
    while start > 0 and end - start < _MAX_HEADER_ROWS and _is_label_row(rows[start - 1]):
        start -= 1
    if start == last_label_index or last_label_index < 0:
        return None
    labels, top_labels = rows[last_label_index][1:], rows[start][1:]
    if len(set(top_labels) - {""}) == len(top_labels) and _is_mostly_numeric(labels):
        return None  # one header row, above data whose first cell is invalid
    has_repeated_labels = len(set(labels) - {""}) <= 2 * len(labels) / 3
    has_group_labels = _count_known_headers(labels) < 2 and not rows[start][0]
    paths = parse_multirow_header(rows[start:end]).paths
    are_mostly_distinct = len(set(paths)) > 2 * len(paths) / 3
    return (
        (int(sheet.lines[end - 1]), end - start)
        if (has_repeated_labels or has_group_labels) and are_mostly_distinct
        else None
    )


def _is_mostly_numeric(row: list[str]) -> bool:
    return sum(map(is_numeric, row)) > 2 * sum(map(bool, row)) / 3


def _is_label_row(row: list[str]) -> bool:
    """Return whether `row` holds column labels, rather than a title or a note such as "Date:, 3 May"."""
    return sum(map(bool, row)) >= 2 and any(row[2:]) and not any(text.endswith((":", "：")) for text in row[1:])


def parse_multirow_header(rows: list[list[str]]) -> MultirowHeader:
    """Parse header `rows` into one label path per column.

    A blank takes the label to its left, as in a merged cell, unless a row above starts a new label.
    """
    first_index = next((column_index for column_index, labels in enumerate(zip(*rows, strict=True)) if any(labels)), 0)
    first_column_labels = [row[first_index] for row in rows]
    paths: list[tuple[str, ...]] = []
    spellings: dict[tuple[int, str], str] = {}
    for column_index, labels in enumerate(zip(*rows, strict=True)):
        normalised_labels = (" ".join(label.split()) for label in labels)
        path = [spellings.setdefault((depth, fold_text(label)), label) for depth, label in enumerate(normalised_labels)]
        if column_index > first_index and any(path):
            for depth, label in enumerate(path):
                if not label and path[:depth] == list(paths[-1][:depth]) and any(path[depth:] + path[:depth]):
                    path[depth] = paths[-1][depth]
        elif column_index > first_index and column_index + 1 < len(rows[0]):
            path = [*paths[-1][:-1], ""]  # a gap between blocks
        if column_index == first_index and _is_title_column(first_column_labels):
            path = [""] * (len(rows) - 1) + [_get_first_column_name(first_column_labels)]
        paths.append(tuple(path))
    titles = tuple("" if text in paths[first_index] else text for text in first_column_labels)
    return MultirowHeader(paths, titles)


def _is_title_column(labels: list[str]) -> bool:
    """Return whether `labels` title the first column and the header rows, unlike a block such as P1/A/level."""
    upper_labels = [label for label in labels[:-1] if label]
    return not upper_labels or any(
        headers.is_participant_header(label) or headers.normalise_header(label) in headers.KNOWN_HEADERS
        for label in upper_labels
    )


def _get_first_column_name(labels: list[str]) -> str:
    level_labels = [label for label in labels if headers.normalise_header(label) in headers.LEVEL]
    non_blank_labels = [label for label in labels if label]
    return level_labels[-1] if level_labels else non_blank_labels[0] if len(non_blank_labels) == 1 else labels[-1]
