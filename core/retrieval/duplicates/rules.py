"""Decide whether two citations are one publication.

A title does not identify a publication: a meeting abstract, its article, an erratum and a reprint all share it. An
identifier or a location (journal, volume and pages) does. So a match is certain only if nothing locates the two apart.
"""

from dataclasses import dataclass

from core.retrieval.duplicates import fields
from core.retrieval.duplicates.citation import Citation
from core.retrieval.duplicates.fields import TitleMatch, compare_values
from core.retrieval.records import MatchReason, Record

_MAX_YEAR_DIFFERENCE = 1  # a paper is often online in one year and in print the next
_MAX_ISSUES_PER_VOLUME = 53  # a weekly's; a higher number is a running number or misfiled, and is weak evidence
_MAX_FRONT_PAGE = 20  # where each issue is paginated from 1, a column recurs on the same early page


@dataclass(frozen=True)
class Match:
    """The rule that matched two records, and whether they can be merged without confirmation."""

    reason: MatchReason
    is_certain: bool


class Comparison:
    """The agreement of two citations in each field: True, False, or None if either lacks the field."""

    def __init__(self, first: Citation, second: Citation) -> None:
        self.first, self.second = first, second
        self.title = fields.compare_titles(first, second)
        self.doi = compare_values(first.doi, second.doi)
        self.pmid = compare_values(first.record.pmid, second.record.pmid)
        self.year = compare_values(first.year, second.year)
        self.volume = compare_values(first.volume, second.volume)
        self.pages = fields.compare_pages(first, second)
        self.are_years_close = not (first.year and second.year) or abs(first.year - second.year) <= _MAX_YEAR_DIFFERENCE

    @property
    def authors(self) -> bool | None:
        """The agreement of the authors."""
        return fields.compare_authors(self.first, self.second)

    @property
    def journal(self) -> bool | None:
        """The agreement of the journals."""
        return fields.compare_journals(self.first, self.second, allow_extension=bool(self.volume))

    @property
    def has_same_article_pages(self) -> bool:
        """Whether both have one page range, too long to hold two works."""
        return self.first.pages == self.second.pages and self.first.has_article_length

    @property
    def has_distinctive_titles(self) -> bool:
        """Whether both titles are distinctive."""
        return self.first.has_distinctive_title and self.second.has_distinctive_title

    def has_issue_conflict(self) -> bool:
        """Return whether the issues differ, and the works may be instalments, or an abstract and its article."""
        first, second = self.first, self.second
        if first.issue is None or second.issue is None or first.issue == second.issue:
            return False
        if self.pages and first.pages and first.pages.first > _MAX_FRONT_PAGE and self.has_distinctive_titles:
            return False
        is_column = not self.has_distinctive_titles or max(len(first.authors), len(second.authors)) < 2
        are_running_numbers = min(first.issue, second.issue) > _MAX_ISSUES_PER_VOLUME
        if self.pages:
            return is_column and not (are_running_numbers and self.has_same_article_pages)
        return is_column or not are_running_numbers

    def has_conflict(self) -> bool:
        """Return whether the two are located apart, so that no third record may join them in one group."""
        if self.doi or self.pmid:
            return False
        if False in (self.pmid, self.volume, self.pages) or not self.are_years_close:
            return True
        if self.volume and self.pages:
            return self.doi is False and not self.has_same_article_pages
        is_meeting_and_article = self.first.is_from_meeting != self.second.is_from_meeting and any(
            citation.has_article_length and not citation.is_from_meeting for citation in (self.first, self.second)
        )
        return self.doi is False or self.journal is False or is_meeting_and_article or self.has_issue_conflict()


def _match_identifier(comparison: Comparison) -> bool:
    """Match by DOI or PMID. Chapters share their book's DOI, and meeting abstracts their supplement's."""
    if not (comparison.doi or comparison.pmid):
        return False
    if comparison.title is None:
        return True
    if comparison.title is TitleMatch.SAME:
        is_shared_doi = comparison.authors is False and (
            comparison.pages is False or not comparison.has_distinctive_titles
        )
        return bool(comparison.pmid) or not is_shared_doi
    if comparison.pmid:
        return comparison.title > TitleMatch.DIFFERENT or bool(comparison.authors)
    return bool(comparison.authors) and comparison.has_same_article_pages


def _match_location(comparison: Comparison) -> bool:
    """Match by volume and pages. The fewer the pages, the more closely the titles must agree."""
    first, second = comparison.first, comparison.second
    if not (comparison.pages and (comparison.volume or (comparison.year and comparison.journal))):
        return False
    authors, journal = comparison.authors, comparison.journal
    if not (first.title_key or second.title_key):
        return bool(authors) and _get_description(first.record) == _get_description(second.record)
    if comparison.has_issue_conflict() or fields.has_ordinal_conflict(first, second):
        return False
    if comparison.title is TitleMatch.SAME and comparison.has_distinctive_titles:
        # Letters on one page share a title, so only an article's pages outweigh different authors.
        return authors is not False or (comparison.has_same_article_pages and bool(journal))
    if authors is False:
        return False
    if comparison.title is TitleMatch.SAME:
        return journal is not False and bool(authors or journal)
    if comparison.title is TitleMatch.EXTENDED and first.is_notice == second.is_notice:
        return bool(authors) or (bool(journal) and comparison.has_same_article_pages)
    if not comparison.has_same_article_pages:
        return False
    if comparison.title is TitleMatch.SIMILAR:
        return bool(authors or journal)
    is_translation = comparison.title is TitleMatch.DIFFERENT  # a record with no title may stand for a whole section
    return bool(is_translation and authors and journal and comparison.volume)


def _match_title(comparison: Comparison) -> bool:
    """Match by title, where a citation lacks its volume or pages and every other field agrees."""
    first, second = comparison.first, comparison.second
    if comparison.title is not TitleMatch.SAME or (comparison.volume and comparison.pages):
        return False
    if False in (comparison.year, comparison.authors, fields.compare_abstracts(first, second)):
        return False
    if first.is_notice != second.is_notice:
        return False
    if first.is_from_meeting != second.is_from_meeting and not comparison.journal:
        return False
    if {first.record.kind, second.record.kind} & {"THES", "UNPB"} and first.record.kind != second.record.kind:
        return False  # a thesis or preprint has no journal that could differ from its article's
    is_team_article = min(len(first.authors), len(second.authors)) > 1 and comparison.volume and comparison.journal
    if comparison.has_distinctive_titles or (is_team_article and not first.has_recurring_title):
        return first.title_key == second.title_key or bool(comparison.authors)
    return _get_description(first.record) == _get_description(second.record)


def _get_description(record: Record) -> tuple[object, ...]:
    return record.abstract, record.authors, record.year, record.journal, record.volume, record.issue, record.pages


def _find_possible_reason(comparison: Comparison) -> MatchReason | None:
    """Return why a pair that is not certain deserves checking, or None."""
    title = comparison.title
    has_similar_title = title is not TitleMatch.DIFFERENT
    if (comparison.doi or comparison.pmid) and (has_similar_title or comparison.pmid or comparison.authors):
        return "identifier"
    has_same_location = comparison.volume and comparison.pages and comparison.are_years_close
    if has_same_location and (has_similar_title or (comparison.authors and comparison.journal is not False)):
        return "location"
    if not title or comparison.authors is False:
        return None
    if comparison.journal is False and False in (comparison.volume, comparison.pages):
        return None  # published twice, as a meeting abstract and an article are
    if fields.compare_abstracts(comparison.first, comparison.second):
        return "abstract"
    if not comparison.has_distinctive_titles and (not comparison.authors or comparison.has_conflict()):
        return None
    is_revision = title is TitleMatch.SAME and comparison.pages  # a revised Cochrane review keeps its number
    if not (comparison.are_years_close or is_revision):
        return None
    if title is TitleMatch.SAME:
        return "title"
    return "similar_title" if comparison.authors and comparison.journal is not False else None


def match_citations(first: Citation, second: Citation) -> Match | None:
    """Return the certain or possible match of two citations, or None if they are different works."""
    comparison = Comparison(first, second)
    if not (comparison.doi or comparison.pmid or comparison.pages) and (
        comparison.title is TitleMatch.DIFFERENT or fields.has_ordinal_conflict(first, second)
    ):
        return None
    if _match_identifier(comparison):
        return Match("identifier", True)
    if not comparison.has_conflict():
        if _match_location(comparison):
            return Match("location", True)
        if _match_title(comparison):
            return Match("title", True)
    reason = _find_possible_reason(comparison)
    return Match(reason, False) if reason else None
