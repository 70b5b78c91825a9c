"""Match records by metadata: subject headings, publication type, language, year and extra columns."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

import numpy as np

from core.common.messages import InputError, tr
from core.common.numbers import BoolArray, IntArray
from core.common.synonyms import fold_text, parse_boolean
from core.retrieval.records import Heading, Record
from core.retrieval.text import field_tags
from core.retrieval.text.caveats import Caveat, CaveatKind
from core.retrieval.text.expression import Column, Leaf, Restriction, Subject, convert_to_regex, split_patterns
from core.retrieval.text.leaf_parser import parse_language
from core.retrieval.text.tokenizer import tokenize_text

_COLUMN_NAMES_BY_KIND = {
    "type": ("pt", "m3", "dt", "publication type", "publication types", "document type"),
    "language": ("la", "lg", "language", "language of original document"),
}


def _normalise_key(name: str) -> str:
    return " ".join(tokenize_text(name))


class MetadataIndex:
    """A lazily built inverted index of the records' metadata."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._records = records
        self._postings_cache: dict[str, dict[str, list[int]]] = {}

    @cached_property
    def has_headings(self) -> bool:
        """Whether any record has a subject heading."""
        return any(record.headings for record in self._records)

    @cached_property
    def _subjects(self) -> dict[str, list[tuple[int, Heading]]]:
        """The (position, heading) pairs by normalised name. RIS has no heading tag, so keywords are the fallback."""
        subjects, normalise_key = defaultdict(list), cache(_normalise_key)
        for position, record in enumerate(self._records):
            for heading in record.headings if self.has_headings else map(Heading, record.keywords):
                subjects[normalise_key(heading.name)].append((position, heading))
        return dict(subjects)

    @cached_property
    def _years(self) -> IntArray:
        """Each record's year, or 0 if unknown."""
        year_matches = (re.search(r"[0-9]{4}", record.year) for record in self._records)
        return np.array([int(match[0]) if match else 0 for match in year_matches], int)

    def _get_postings(self, kind: str) -> dict[str, list[int]]:
        """Map each publication type, language or qualifier (by `kind`) to the positions of its records."""
        if kind not in self._postings_cache:
            positions_by_value = defaultdict(list)
            for position, value in self._iter_values(kind):
                positions_by_value[value].append(position)
            self._postings_cache[kind] = dict(positions_by_value)
        return self._postings_cache[kind]

    def _iter_values(self, kind: str) -> Iterator[tuple[int, str]]:
        if kind == "qualifier":
            for entries in self._subjects.values():
                for position, heading in entries:
                    yield from (
                        (position, field_tags.normalise_qualifier(qualifier)) for qualifier in heading.qualifiers
                    )
            return
        for position, record in enumerate(self._records):
            for column_name, cell_text in record.other:
                if column_name.lower() in _COLUMN_NAMES_BY_KIND[kind]:
                    for value in map(str.strip, re.split(r"[;\n]", cell_text)):
                        yield position, parse_language(value).value if kind == "language" else value

    def match_leaf(self, leaf: Subject | Restriction | Column) -> BoolArray:
        """Return a mask of shape (record_count,) of the records that match the metadata `leaf`."""
        if isinstance(leaf, Column):
            return self._match_column(leaf.name)
        if isinstance(leaf, Subject):
            return self._build_mask(self._find_subject_positions(leaf))
        if leaf.kind == "years":
            first_year, last_year = map(int, leaf.value.split("-"))
            return (self._years == 0) | ((first_year <= self._years) & (self._years <= last_year))
        if leaf.kind in ("subset", "command"):
            return np.full(len(self._records), leaf.untestable_result)
        if leaf.kind == "limit":
            return self.match_leaf(Subject(leaf.value)) if self.has_headings else ~self._build_mask([])
        positions_by_value = self._get_postings(leaf.kind)
        value_regex = re.compile(" ".join(map(convert_to_regex, split_patterns(leaf.value))))
        match_mask = self._build_mask(
            [
                position
                for value in positions_by_value
                if value_regex.fullmatch(_normalise_key(value))
                for position in positions_by_value[value]
            ]
        )
        if leaf.kind == "language":
            match_mask |= ~self._build_mask(
                [position for positions in positions_by_value.values() for position in positions]
            )
        return match_mask

    def get_caveat(self, leaf: Leaf) -> Caveat | None:
        """Return why local hits for `leaf` may differ from the database's, or None."""
        if isinstance(leaf, Subject):
            if not self._subjects:
                return Caveat(CaveatKind.NO_HEADINGS)
            if leaf.exploded:
                return Caveat(CaveatKind.NARROWER_HEADINGS_UNKNOWN)
            if not self.has_headings:
                return Caveat(CaveatKind.KEYWORDS_AS_HEADINGS)
        elif isinstance(leaf, Restriction):
            if leaf.kind in ("subset", "command"):
                return Caveat(CaveatKind.UNTESTABLE_LIMIT, leaf.value)
            if leaf.kind in ("type", "qualifier") and not self._get_postings(leaf.kind):
                return Caveat(CaveatKind.MISSING_FIELD_MATCHES_NONE)
            if leaf.kind == "years" and not self._years.all():
                return Caveat(CaveatKind.MISSING_YEAR_MATCHES)
            if (leaf.kind == "limit" and not self.has_headings) or (
                leaf.kind == "language" and not self._get_postings("language")
            ):
                return Caveat(CaveatKind.MISSING_FIELD_MATCHES_ALL)
        return None

    def _find_subject_positions(self, subject: Subject) -> list[int]:
        required_qualifiers = set(subject.qualifiers)
        return [
            position
            for position, heading in self._subjects.get(_normalise_key(subject.name), ())
            if (heading.major or not subject.major)
            and (
                not required_qualifiers
                or required_qualifiers.intersection(map(field_tags.normalise_qualifier, heading.qualifiers))
            )
        ]

    def _build_mask(self, positions: list[int]) -> BoolArray:
        mask = np.zeros(len(self._records), bool)
        mask[positions] = True
        return mask

    def _match_column(self, column_name: str) -> BoolArray:
        cell_values = _get_column_values(self._records, column_name)
        boolean_by_value = {value: parse_boolean(value) if value else False for value in set(cell_values)}
        for value, boolean in boolean_by_value.items():
            if boolean is None:
                raise InputError(
                    tr(
                        "Column “{name}” is not yes/no: record {record} has “{value}”.",
                        name=column_name,
                        record=cell_values.index(value) + 1,
                        value=value[:40],
                    )
                )
        return np.array([boolean_by_value[value] for value in cell_values], bool)


def _get_column_values(records: Sequence[Record], requested_name: str) -> list[str]:
    """Return each record's value in the extra column `requested_name`, matched exactly or else case-insensitively."""
    column_names = {key for record in records for key, _ in record.other}
    column_name = (
        requested_name
        if requested_name in column_names
        else next((key for key in sorted(column_names) if fold_text(key) == fold_text(requested_name)), None)
    )
    if column_name is None:
        raise InputError(tr("There is no column “{name}” with values.", name=requested_name))
    return [next((value for key, value in record.other if key == column_name), "") for record in records]
