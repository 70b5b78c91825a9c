"""Match two lists of the same records one to one, after another tool has reordered, trimmed or garbled them."""

import re
import unicodedata
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from core.retrieval.records import Record

_ABSTRACT_PREFIX_LENGTH = 200  # characters; longer than a placeholder, and shorter than any tool's truncation
_MIN_ASCII_TITLE_LENGTH = 20  # fewer letters, such as a gene's name in a Japanese title, identify nothing
_MIN_ASCII_FRACTION = 0.7  # of the title's letters: the rest may be accents, but not another script
_SEPARATOR_PATTERN = re.compile(r"[^\w\u3099\u309a]+")  # the two marks distinguish voiced kana
_SEPARATOR_BYTES = bytes(code for code in range(128) if not chr(code).isalnum())


class _Fingerprint(NamedTuple):
    title: bytes
    ascii_title: bytes
    """The title without its non-ASCII characters, which a wrong encoding garbles differently in each file."""
    abstract: bytes
    doi: str
    pmid: str
    year: str


def _extract_ascii(text: str) -> bytes:
    return text.encode("ascii", "ignore").lower().translate(None, _SEPARATOR_BYTES)


def _normalise_text(text: str) -> bytes:
    if text.isascii():
        return _extract_ascii(text)
    return _SEPARATOR_PATTERN.sub("", unicodedata.normalize("NFKD", text).casefold()).replace("_", "").encode()


def _compute_fingerprint(record: Record) -> _Fingerprint:
    title, ascii_title = _normalise_text(record.title), _extract_ascii(record.title)
    is_distinctive = len(ascii_title) >= max(_MIN_ASCII_TITLE_LENGTH, _MIN_ASCII_FRACTION * len(title.decode()))
    abstract = _normalise_text(record.abstract[:_ABSTRACT_PREFIX_LENGTH])
    return _Fingerprint(
        title, ascii_title if is_distinctive else b"", abstract, record.doi.lower(), record.pmid, record.year
    )


def _are_compatible(first: _Fingerprint, second: _Fingerprint) -> bool:
    """Return whether no identifier or year that both records have differs."""
    field_value_pairs = (first.doi, second.doi), (first.pmid, second.pmid), (first.year, second.year)
    return all(
        first_value == second_value for first_value, second_value in field_value_pairs if first_value and second_value
    )


type _KeyFunction = Callable[[_Fingerprint], Hashable]
_TEXT_KEYS: tuple[_KeyFunction, ...] = (
    lambda fingerprint: fingerprint,
    lambda fingerprint: fingerprint.doi and (fingerprint.title, fingerprint.doi),
    lambda fingerprint: fingerprint.abstract and (fingerprint.title, fingerprint.abstract),
    lambda fingerprint: fingerprint.title and (fingerprint.title, fingerprint.year),
    lambda fingerprint: fingerprint.title,
    lambda fingerprint: fingerprint.ascii_title,
)
"""From the strictest to the loosest. An empty key matches nothing."""
_IDENTIFIER_KEYS: tuple[_KeyFunction, ...] = (lambda fingerprint: fingerprint.pmid, lambda fingerprint: fingerprint.doi)


def match_records(
    records: Sequence[Record], candidates: Sequence[Record], expected_indices: Sequence[int] = ()
) -> dict[int, int]:
    """Map the index of each of `records` that has a counterpart in `candidates` to that counterpart's index.

    `expected_indices` says where each record is believed to be, which counts only if the record there agrees.
    Otherwise, indistinguishable records are paired in order.
    """
    fingerprints, candidate_fingerprints = (
        list(map(_compute_fingerprint, record_list)) for record_list in (records, candidates)
    )
    matches: dict[int, int] = {}
    free_indices = dict.fromkeys(range(len(candidates)))

    def try_match(index: int, candidate_index: int) -> bool:
        if is_match := _are_compatible(fingerprints[index], candidate_fingerprints[candidate_index]):
            matches[index] = candidate_index
            del free_indices[candidate_index]
        return is_match

    for index, (fingerprint, expected_index) in enumerate(zip(fingerprints, expected_indices, strict=False)):
        if expected_index in free_indices and fingerprint.title == candidate_fingerprints[expected_index].title:
            try_match(index, expected_index)
    for get_key in (*_TEXT_KEYS, *_IDENTIFIER_KEYS):
        if len(matches) == len(records):
            break
        groups = defaultdict[Hashable, deque[int]](deque)
        for candidate_index in free_indices:
            groups[get_key(candidate_fingerprints[candidate_index])].append(candidate_index)
        if get_key in _IDENTIFIER_KEYS:  # chapters and conference abstracts share a DOI, which then identifies none
            for key_counts in (
                Counter(map(get_key, fingerprint_list)) for fingerprint_list in (fingerprints, candidate_fingerprints)
            ):
                groups.update((key, deque()) for key, count in key_counts.items() if count > 1)
        for index, fingerprint in enumerate(fingerprints):
            key = None if index in matches else get_key(fingerprint)
            if key and (group := groups.get(key)) and try_match(index, group[0]):
                group.popleft()
    return matches
