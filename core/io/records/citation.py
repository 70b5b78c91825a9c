"""Parse the raw text of each citation field, and build a record."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from core.common.synonyms import normalise_key
from core.io.records import headings
from core.io.records.markup import normalise_whitespace, strip_markup
from core.retrieval.records import DOI_PATTERN, Record, merge_headings

FieldTexts = dict[str, list[str]]
"""Raw text values by field, tag or column."""
RecordEntry = tuple[int, Record, str]
"""The line where a record starts (0 if unknown), the record, and its error message or ""."""
RecordEntries = Iterator[RecordEntry]

_YEAR_PATTERN = re.compile(r"\d{4}")
_PMID_PATTERN = re.compile(r"(?i)(?:pmid:? ?|https?://\S*pubmed\S*/)?([1-9]\d{0,8})/?")
_DIGIT_GROUPING_PATTERN = re.compile(r"(?<=\d)[,. ](?=\d{3})")
_ISSN_OR_ISBN_PATTERN = re.compile(r"(?<![\d-])(?:(\d{4})-?(\d{3}[\dXx])|\d[\d-]{8,15}[\dXx])(?![\d-])")
_PAGE_RANGE_PATTERN = re.compile(r"([A-Za-z]*)(\d+) ?[-‐–—]+ ?(?:\1)?(\d+)")
_NAME_WITH_INITIALS_PATTERN = re.compile(r"[^,]+ (?:[A-Z]\.?-?){1,4}(?: Jr\.?)?")
_RIS_TYPES = (
    "ABST ADVS AGGR ANCIENT ART BILL BLOG BOOK CASE CHAP CHART CLSWK COMP CONF CPAPER CTLG DATA DBASE DICT EBOOK "
    "ECHAP EDBOOK EJOUR ELEC ENCYC EQUA FIGURE GEN GOVDOC GRANT HEAR ICOMM INPR JFULL JOUR LEGAL MANSCPT MAP MGZN "
    "MPCT MULTI MUSIC NEWS PAMP PAT PCOMM RPRT SER SLIDE SOUND STAND STAT THES UNBILL UNPB VIDEO WEB"
).split()
_RIS_TYPE_PATTERNS = {
    "CHAP": "chapter|booksection|incollection|inbook",
    "NEWS": "newspaper",
    "MGZN": "magazine",
    "JOUR": "journal|^j$",
    "CONF": "conference|proceeding|^c$|会議",
    "THES": "thesis|dissertation|学位|博士",
    "BOOK": "^book$|bookwhole|editedbook|monograph|^b$|図書",
    "PAT": "patent|^p$",
    "RPRT": "^(tech(nical)?)?report$",
    "UNPB": "preprint|unpublished|manuscript",
    "ELEC": "web|online",
    "DATA": "dataset",
    "SER": "^s$",
    "GEN": "misc|generic",
}
"""A pattern for the names of each RIS type, in order of priority. Web of Science uses single letters."""
_ARTICLE_TYPE_PATTERN = "article|review|letter|editorial|note|erratum|comment|survey|trial|論文"


@lru_cache(1_000)
def get_ris_type(type_name: str) -> str:
    """Return the RIS type for a database's publication type `type_name`, or "" if there is none."""
    if type_name.upper() in _RIS_TYPES:
        return type_name.upper()
    patterns = [*_RIS_TYPE_PATTERNS.items(), ("JOUR", _ARTICLE_TYPE_PATTERN)]
    return next((kind for kind, pattern in patterns if re.search(pattern, normalise_key(type_name))), "")


def _parse_text(field_texts: list[str]) -> str:
    return strip_markup(" ".join(field_texts))


def _parse_first_value(field_texts: list[str]) -> str:
    return strip_markup(field_texts[0])


def _parse_number(field_texts: list[str]) -> str:
    """Return the first value as text, without the ".0" that a spreadsheet may have appended."""
    return unicodedata.normalize("NFKC", _parse_first_value(field_texts)).removesuffix(".0")


def _parse_items(field_texts: list[str]) -> tuple[str, ...]:
    text = ";".join(field_texts)
    return tuple(filter(None, map(str.strip, strip_markup(text).split(";"))))


def split_list(text: str) -> list[str]:
    """Split a cell that holds a Python or JSON list of strings. Any other text is one item."""
    if text.startswith(("['", '["')) and text.endswith(("']", '"]')):
        return re.split(r"""['"], ?['"]""", text[2:-2])
    return [text]


def split_authors(text: str) -> list[str]:
    """Split a cell such as "Doe, J. and Roe, K." or "Doe J., Roe K." into authors. Semicolons are split later."""
    if ";" not in text:
        if len(author_names := text.split(" and ")) > 1 and sum(
            "," in author_name for author_name in author_names
        ) * 2 >= len(author_names):
            return author_names
        if all(map(_NAME_WITH_INITIALS_PATTERN.fullmatch, author_names := text.split(", "))):
            return author_names
    return split_list(text)


def _parse_year(field_texts: list[str]) -> str:
    match = _YEAR_PATTERN.search(_parse_number(field_texts))
    return match[0] if match else _parse_first_value(field_texts)


def _parse_doi(field_texts: list[str]) -> str:
    match = DOI_PATTERN.search(" ".join(field_texts).replace("%2F", "/").replace("%2f", "/"))
    return match[0].rstrip(".,;") if match else _parse_first_value(field_texts)


def _parse_issn(field_texts: list[str]) -> str:
    matches = _ISSN_OR_ISBN_PATTERN.finditer(" ".join(field_texts))
    numbers = dict.fromkeys(f"{match[1]}-{match[2].upper()}" if match[1] else match[0] for match in matches)
    return "; ".join(numbers) or _parse_text(field_texts)


def _parse_pmid(field_texts: list[str]) -> str:
    match = _PMID_PATTERN.fullmatch(_DIGIT_GROUPING_PATTERN.sub("", _parse_number(field_texts)))
    return match[1] if match else ""


def _format_page_range(first_page: str, last_page: str) -> str:
    """Format a page range in full: MEDLINE's 123-9 becomes 123-129."""
    text = (
        f"{first_page}-{last_page}"
        if first_page and last_page and first_page != last_page and "-" not in first_page
        else first_page or last_page
    )
    match = _PAGE_RANGE_PATTERN.fullmatch(text)
    if not match:
        return text
    letter, start, end = match.groups()
    return f"{letter}{start}-{letter}{start[: max(len(start) - len(end), 0)]}{end}"


_FIELD_PARSERS: dict[str, Callable[[list[str]], Any]] = {
    "title": _parse_text,
    "abstract": _parse_text,
    "keywords": _parse_items,
    "authors": _parse_items,
    "year": _parse_year,
    "journal": _parse_first_value,
    "doi": _parse_doi,
    "kind": lambda field_texts: next(filter(None, map(get_ris_type, map(normalise_whitespace, field_texts))), ""),
    "volume": _parse_number,
    "issue": _parse_number,
    "pages": _parse_number,
    "last_page": _parse_number,
    "issn": _parse_issn,
    "pmid": _parse_pmid,
    "headings": lambda field_texts: list(map(headings.parse_heading, _parse_items(field_texts))),
    "emtree": lambda field_texts: headings.parse_emtree(strip_markup(", ".join(field_texts)), is_major=False),
    "major_emtree": lambda field_texts: headings.parse_emtree(strip_markup(", ".join(field_texts)), is_major=True),
}
MULTI_SOURCE_FIELDS = frozenset(["keywords", "headings", "emtree", "major_emtree", "issn"])
"""Fields that take all of their tags or columns. Any other takes the first that has a value."""


def parse_fields(fields: FieldTexts) -> dict[str, Any]:
    """Parse `fields` into keyword arguments for `Record`. Each list must have at least one text."""
    parsed_fields = {field_name: _FIELD_PARSERS[field_name](texts) for field_name, texts in fields.items()}
    if "pages" in parsed_fields or "last_page" in parsed_fields:
        parsed_fields["pages"] = _format_page_range(parsed_fields.get("pages", ""), parsed_fields.pop("last_page", ""))
    if "headings" in parsed_fields or "emtree" in parsed_fields or "major_emtree" in parsed_fields:
        parsed_fields["headings"] = merge_headings(
            parsed_fields.pop("major_emtree", []) + parsed_fields.pop("emtree", []) + parsed_fields.get("headings", [])
        )
    return parsed_fields


def make_record(fields: FieldTexts, extra_columns: FieldTexts) -> Record:
    """Build a record from the raw texts of its `fields` and `extra_columns`."""
    parsed_fields = parse_fields(fields)
    if extra_columns:
        joined_columns = (
            (column_name, "\n".join(filter(None, map(str.strip, texts))))
            for column_name, texts in sorted(extra_columns.items())
        )
        parsed_fields["other"] = tuple(column_item for column_item in joined_columns if column_item[1])
    return Record(**parsed_fields)


def pop_fields(texts: FieldTexts, tags_by_field: dict[str, list[str]]) -> FieldTexts:
    """Move each field's texts out of `texts`. `tags_by_field` lists its tags in order of preference."""
    fields: FieldTexts = {}
    for field, tags in tags_by_field.items():
        for tag in tags:
            if tag in texts:
                if field not in fields:
                    fields[field] = texts.pop(tag)
                elif field in MULTI_SOURCE_FIELDS:
                    fields[field] += texts.pop(tag)
                elif texts[tag] == fields[field]:
                    del texts[tag]
    return fields


def build_tag_lists(**fields: str) -> dict[str, list[str]]:
    """Split each keyword argument's space-separated tags into a list."""
    return {field: tag_names.split() for field, tag_names in fields.items()}
