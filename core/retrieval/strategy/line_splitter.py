"""Split a pasted strategy into numbered lines, separating titles, comments and hit counts."""

import re
from copy import replace
from dataclasses import dataclass

from core.retrieval.text import field_tags
from core.retrieval.text.lexer import convert_to_half_width

_LINE_LABEL_PATTERN = re.compile(r"(?i)\s*(?P<sign>#?)(?P<number>[0-9]{1,4})(?P<stop>[.):]?)(?:\s+|(?<=[.):])(?=\S)|$)")
_OPERATOR_PATTERN = re.compile(r"(?i)\s*(?:and|or|not|adj\d*)(?=[\s(]|$)")
_TRAILING_OPERATOR_PATTERN = re.compile(r"(?i)(?:\b(?:and|or|not|adj\d*)|\()\s*$")
_TITLE_PATTERN = re.compile(r"\s*(?:#+(?=\D|$)|//)\s*(?P<name>.*)|\s*(?P<before_colon>[^()\[\]\"\s][^()\[\]\":]*):\s*")
# Ovid prints (123) after a line, and a table puts a tab or several spaces before the count.
_HIT_COUNT_PATTERN = re.compile(
    r"(?i)(?<!\band)(?<!\bor)(?<!\bnot)(?<!\s)(?P<count>\s+\(\d[\d,]*\)|(?:\t|\s\s)\s*\d[\d,]*)\s*$"
)
_SPACED_HIT_COUNT_PATTERN = re.compile(r'(?i)(?:(?<!\bor)(?<!\band)/|[.\])"]|\b\d+)(?P<count> \d[\d,]*\s*$)')
# What Ovid and PubMed print around a history.
_BOILERPLATE_PATTERN = re.compile(r"(?i)[-=*_\s]+|\s*(?:database|search strategy)\s*:.*")
_SEARCH_PREFIX_PATTERN = re.compile(r"\s*Search(?P<colon>:?)\s+")
_SORT_SUFFIX_PATTERN = re.compile(r"\sSort by:.*")
_COMMENT_PATTERN = re.compile(r"(?i)(?:(?<=[./\d])|(?<=/[a-z]{2})|(?<=, [a-z]{2}))\s*\[(?P<name>[^\[\]]*)\]\s*$")


@dataclass(frozen=True)
class SourceLine:
    """One line of a strategy. A wrapped one takes several rows of the text."""

    number: int
    text: str
    row: int
    last_row: int
    start_column: int
    """Where `text` starts in its first row."""
    name: str = ""
    """From a comment at its end."""
    title: str = ""
    """The last title above it."""
    has_label: bool = True
    suffix: str = ""
    """The comment or count after `text`."""


def _match_label(row: str) -> re.Match[str] | None:
    label = _LINE_LABEL_PATTERN.match(row)
    return label if label and (label["stop"] or not _OPERATOR_PATTERN.match(row, label.end())) else None


def is_numbered(rows: list[str]) -> bool:
    """Return whether `rows` have line numbers. A leading 1, #7 or "7." is one, but "24 hour*" is not."""
    labels = [
        _match_label(row)
        for row in rows
        if row.strip() and not (_TITLE_PATTERN.fullmatch(row) or _BOILERPLATE_PATTERN.fullmatch(row))
    ]
    labels = labels[:1] * (not re.match(r"\s*\d+\.\d", "".join(rows))) + labels[1:]  # "2.5 mg" has none
    numbers = [int(label["number"]) for label in labels if label]
    has_explicit_label = any(
        label and (label["sign"] or label["stop"] or label["number"] == "1") for label in labels[:3]
    )
    return has_explicit_label or len(numbers) > max(1, len(labels) // 2)


def _is_incomplete(text: str) -> bool:
    return text.count("(") > text.count(")") or bool(_TRAILING_OPERATOR_PATTERN.search(text))


def split_source_lines(text: str) -> list[SourceLine]:
    """Split `text` into strategy lines, in text order. A line with no label gets the next number."""
    raw_rows = text.split("\n")
    rows = [convert_to_half_width(row) for row in raw_rows]
    has_numbers, title = is_numbered(rows), ""
    is_history = len(re.findall(r"(?m)^#\d+\s+Search\b", text)) > 1
    source_lines: list[SourceLine] = []
    for row_index, row in enumerate(rows):
        label = _match_label(row) if has_numbers else None
        if not row[label.end() if label else 0 :].strip() or _BOILERPLATE_PATTERN.fullmatch(row):
            continue
        if not label and (title_match := _TITLE_PATTERN.fullmatch(row)):
            title = (title_match["name"] or title_match["before_colon"] or "").strip()
        elif (
            not label
            and source_lines
            and (
                _is_incomplete(convert_to_half_width(source_lines[-1].text))
                or _OPERATOR_PATTERN.match(row)
                or row.strip()[0] == ")"
            )
        ):
            source_lines[-1] = replace(
                source_lines[-1], text=f"{source_lines[-1].text} {raw_rows[row_index]}", last_row=row_index
            )
        else:
            line_number = int(label["number"]) if label else source_lines[-1].number + 1 if source_lines else 1
            start = label.end() if label else 0
            if (prefix_match := _SEARCH_PREFIX_PATTERN.match(row, start)) and (prefix_match["colon"] or is_history):
                start = prefix_match.end()
            source_lines.append(
                SourceLine(
                    line_number, raw_rows[row_index][start:], row_index, row_index, start, "", title, bool(label)
                )
            )
    return [_strip_suffix(source_line) for source_line in source_lines]


def _strip_suffix(source_line: SourceLine) -> SourceLine:
    text = _SORT_SUFFIX_PATTERN.sub("", source_line.text)
    if count_match := _HIT_COUNT_PATTERN.search(text) or (
        source_line.has_label and _SPACED_HIT_COUNT_PATTERN.search(text)
    ):
        text = text[: count_match.start("count")]
    text = text.rstrip()
    comment = _COMMENT_PATTERN.search(text)
    if not comment or comment["name"].lower().partition(":")[0].strip() in field_tags.PUBMED_TAGS:
        return replace(source_line, text=text, suffix=source_line.text[len(text) :])
    is_name = re.fullmatch(r"(?i)(?:\d|\s|[-,/()#]|and|or|not)+", text[: comment.start()])
    line_name = comment["name"].strip("* ") if is_name else ""
    return replace(
        source_line, text=text[: comment.start()], name=line_name, suffix=source_line.text[comment.start() :]
    )
