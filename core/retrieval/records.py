"""A bibliographic record."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field

DOI_PATTERN = re.compile(r"10\.\d{4,9}/\S+")

MatchReason = Literal["identifier", "location", "title", "similar_title", "abstract"]
"""What two duplicates have in common: a DOI or PMID, the volume and pages, the title, most of it, or the abstract."""


class Heading(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """A subject heading that an indexer assigned, such as one of MeSH. Engines search these apart from keywords."""

    name: str
    qualifiers: tuple[str, ...] = ()
    major: bool = False


class Record(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """The citation, abstract and indexing terms of one publication."""

    title: str = ""
    abstract: str = ""
    keywords: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    year: str = ""
    journal: str = ""
    doi: str = ""
    other: tuple[tuple[str, str], ...] = ()
    """The file's remaining columns or tags, as (name, value)."""
    headings: tuple[Heading, ...] = ()
    kind: str = ""
    """The type of publication, as RIS names it: JOUR, CHAP and so on."""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    issn: str = ""
    pmid: str = ""
    source_indices: tuple[int, ...] = (0,)
    """The index in `Collection.sources` of each imported row that this record stands for."""
    originals: tuple[OriginalRecord, ...] = ()
    """If duplicates were merged into it, each of them as imported, the survivor first."""


class OriginalRecord(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """A record as it was imported, and why it was merged into another."""

    record_id: int = field(name="id")
    record: Record
    reason: MatchReason | None = None
    """None for the survivor, and for a pair that only the user matched."""
    is_certain: bool = False


def merge_headings(headings: Iterable[Heading]) -> tuple[Heading, ...]:
    """Merge headings with the same name, since Ovid repeats a heading for each of its qualifiers."""
    headings_by_name: dict[str, Heading] = {}
    for heading in headings:
        if existing_heading := headings_by_name.get(heading.name):
            qualifiers = tuple(dict.fromkeys(existing_heading.qualifiers + heading.qualifiers))
            heading = Heading(heading.name, qualifiers, existing_heading.major or heading.major)
        if heading.name:
            headings_by_name[heading.name] = heading
    return tuple(headings_by_name.values())
