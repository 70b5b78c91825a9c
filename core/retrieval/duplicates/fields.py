"""Compare one field of two citations. A result of None means that a citation lacks the field."""

from enum import IntEnum
from itertools import product

lazy from rapidfuzz import fuzz
lazy from rapidfuzz.distance import OSA, LCSseq

from core.retrieval.duplicates.citation import Citation

_MIN_TITLE_SIMILARITY = 80  # per cent; two translations of a title mostly exceed it, and titles on one topic do not
_MIN_MISSPELT_WORD_LENGTH = 5  # one letter changes the meaning of a shorter word: "IgA" and "IgG", "rat" and "cat"
_MIN_NAME_SIMILARITY = 80  # per cent; allows a transliterated or garbled letter, as in Müller, Mueller and M?ller
_MIN_ABSTRACT_OVERLAP = 0.8  # of the shorter text; section headings cost less than the rest, and rewriting more
_MIN_ARTICLE_NUMBER = 100  # an article that is paginated from 1 is shorter than this
_COMPARED_AUTHOR_COUNT = 6  # Vancouver style truncates the list here


class TitleMatch(IntEnum):
    """How closely two titles agree, in ascending order."""

    DIFFERENT = 0
    SIMILAR = 1
    EXTENDED = 2
    """One contains the other, with a subtitle, a section's name or a translation."""
    SAME = 3
    """They differ in spelling and function words at most."""


def compare_values[T](first: T | None, second: T | None) -> bool | None:
    """Return whether two values are equal, or None if either is missing."""
    return first == second if first and second else None


def has_ordinal_conflict(first: Citation, second: Citation) -> bool:
    """Return whether each title has a number that the other lacks, as two parts of a series do."""
    return first.title_key != second.title_key and bool(
        first.ordinals - second.ordinals and second.ordinals - first.ordinals
    )


def _is_spelling_variant(first: str, second: str) -> bool:
    return first == second or (
        min(len(first), len(second)) >= _MIN_MISSPELT_WORD_LENGTH
        and first.isascii()
        and (first + second).isalpha()
        and first[0] == second[0]  # a prefix negates: "typical" and "atypical"
        and OSA.distance(first, second) == 1
    )


def compare_titles(first: Citation, second: Citation) -> TitleMatch | None:
    """Return how closely the titles agree."""
    if not (first.title_key and second.title_key):
        return None
    if first.title_key == second.title_key:
        return TitleMatch.SAME
    shorter_citation, longer_citation = (
        (first, second) if len(first.title_key) < len(second.title_key) else (second, first)
    )
    is_extended = shorter_citation.title_key in longer_citation.title_key and shorter_citation.has_distinctive_title
    if not (is_extended or fuzz.ratio(first.title_key, second.title_key, score_cutoff=_MIN_TITLE_SIMILARITY)):
        return TitleMatch.DIFFERENT
    first_words, second_words = first.content_words, second.content_words
    if len(first_words) == len(second_words) and all(map(_is_spelling_variant, first_words, second_words, strict=True)):
        return TitleMatch.SAME
    return TitleMatch.EXTENDED if is_extended else TitleMatch.SIMILAR


def _is_same_author(first: frozenset[str], second: frozenset[str]) -> bool:
    return not first.isdisjoint(second) or any(
        fuzz.ratio(*words, score_cutoff=_MIN_NAME_SIMILARITY) for words in product(first, second)
    )


def compare_authors(first: Citation, second: Citation) -> bool | None:
    """Return whether most authors of the shorter list are in the other. Databases truncate and reorder the lists."""
    shorter_authors, longer_authors = sorted((first.authors, second.authors), key=len)
    if not shorter_authors:
        return None
    compared_authors = shorter_authors[:_COMPARED_AUTHOR_COUNT]
    return 2 * sum(
        any(_is_same_author(author, other_author) for other_author in longer_authors) for author in compared_authors
    ) > len(compared_authors)


def _is_abbreviation(first: str, second: str) -> bool:
    """Return whether the shorter text starts like the longer, and has only its letters, in order."""
    return first[0] == second[0] and LCSseq.similarity(first, second) == min(len(first), len(second))


def compare_journals(first: Citation, second: Citation, allow_extension: bool) -> bool | None:
    """Return whether the journals share an ISSN or a name, in full or abbreviated word by word.

    `allow_extension` also accepts further words, which needs a common volume: "Cancer" is not "Cancer Research".
    """
    if first.record.issn and set(first.record.issn.split("; ")) & set(second.record.issn.split("; ")):
        return True
    if not (first.journal_names and second.journal_names):
        return None
    return any(
        _is_abbreviation("".join(first_name), "".join(second_name))
        if allow_extension
        else len(first_name) == len(second_name) and all(map(_is_abbreviation, first_name, second_name, strict=True))
        for first_name, second_name in product(first.journal_names, second.journal_names)
    )


def compare_pages(first: Citation, second: Citation) -> bool | None:
    """Return whether the works start on one page, or are articles that end on one page."""
    if not (first.pages and second.pages):
        return None
    earlier_range, later_range = sorted((first.pages, second.pages))
    if earlier_range.first == 1 < earlier_range.last and later_range.first == later_range.last >= _MIN_ARTICLE_NUMBER:
        return None  # one database gives the article's own pagination, and the other its number
    return earlier_range.first == later_range.first or (
        earlier_range.last == later_range.last and first.has_article_length and second.has_article_length
    )


def compare_abstracts(first: Citation, second: Citation) -> bool | None:
    """Return whether the abstracts are one text, apart from headings and truncation."""
    first_text, second_text = first.abstract, second.abstract
    if not (first_text and second_text):
        return None
    length = min(len(first_text), len(second_text))
    return LCSseq.similarity(first_text[:length], second_text[:length]) >= _MIN_ABSTRACT_OVERLAP * length
