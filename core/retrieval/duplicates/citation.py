"""Normalise a record's citation, removing the differences between databases' conventions."""

import re
import unicodedata
from functools import cached_property, lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from core.retrieval.records import DOI_PATTERN, Record

_MIN_DISTINCTIVE_TITLE_BYTES = 20  # a shorter title, such as "Case report", names many works
_MIN_ARTICLE_PAGE_COUNT = 3  # meeting abstracts and letters share a page, and may continue on the next
_MIN_ABSTRACT_LENGTH = 150  # characters; longer than any "no abstract available" placeholder
_MAX_ABSTRACT_LENGTH = 1_000  # characters; databases truncate abstracts, or append copyright statements

_GREEK_LETTER_NAMES = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa"})
_ACCENT_PATTERN = re.compile(r"[\u0300-\u036f]")
_WORD_PATTERN = re.compile(r"(?:[^\W_]|[\u3099\u309a])+")  # the voicing marks distinguish kana
_ASCII_SEPARATORS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256))
_NUMBER_PATTERN = re.compile(r"\d{1,9}")
_TITLE_ANNOTATION_PATTERN = re.compile(
    r"(?i)(?<=.)\[(?:article|review|references|letter|comment|corrected|abstract[^\]]{0,30}|\d+(?: refs)?|in \w+"
    r"|\w+(?:ese|ish|ian)|french|german|dutch|czech|greek|korean|hebrew|arabic)\]"
    r"|(?:\[(?:erratum (?:appears )?in|published erratum|retraction in|republished)|<original>|\] (?-i:LA|TO):).*"
)
"""Matches what MEDLINE, Embase and CENTRAL append to a title: its language, type, errata or original wording."""
_NOTICE_PATTERN = re.compile(
    r"(?i)^\W*(?:re:|(?:correction|comment|commentary|response)(?::| to\b| on\b))"
    r"|\b(?:errat(?:um|a)|corrigendum|retraction(?= note| notice|:)|reply)\b"
)
_CORRECTED_WORK_PATTERN = re.compile(r"\((?:vol\.? \d+, pg? ?\w+|[^()]+\(\d{4}\),? \d+).*")
"""Matches the citation of the corrected work, which Web of Science and Embase append to an erratum's title."""
_RECURRING_TITLE_PATTERN = re.compile(
    r"\b(?:editor(?:s|ial|ials)?|preface|foreword|president|news|this (?:issue|month|week)|book reviews?)\b"
    r"|巻頭言|編集後記"
)
_ORDINAL_PATTERN = re.compile(r"\d+|\b(?:[ivx]{1,4}|first|second|third|one|two|three)\b")
_ORDINAL_VALUES = {
    word: str(value)
    for words in ("i ii iii iv v vi vii viii ix x", "first second third", "one two three")
    for value, word in enumerate(words.split(), 1)
}
_MEETING_PATTERN = re.compile(r"(?i)conference|congress|meeting|symposium|abstracts?\b|抄録|予稿|学術集会")
_MEETING_TYPES = frozenset(["CONF", "CPAPER", "ABST"])
_PAGE_RANGE_PATTERN = re.compile(r"(\d{1,9})[a-z]?(?:\s*[-‐–—]+\s*[a-z]*(\d{1,9}))?")
_MONTH_PATTERN = re.compile(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b")
_JOURNAL_QUALIFIER_PATTERN = re.compile(r"(?i)\([^)]*\)?|\[[^\]]*\]|(?:\.\s*conference\b|\s:\s|:\s).*")
_NAME_PARTICLES = frozenset("al and anon anonymous da de del den der di du el et jr la le van von".split())
_FUNCTION_WORDS = frozenset("a an and d de der des di du et for fur in l la of on the und y".split())


def split_words(text: str) -> list[str]:
    """Split `text` into lower-case words without accents or punctuation."""
    if text.isascii():
        return text.lower().encode().translate(_ASCII_SEPARATORS).decode().split()
    folded_text = unicodedata.normalize("NFKD", text).casefold().translate(_GREEK_LETTER_NAMES)
    return _WORD_PATTERN.findall(_ACCENT_PATTERN.sub("", folded_text))


def _parse_number(text: str) -> int | None:
    match = _NUMBER_PATTERN.search(text)
    return int(match[0]) if match else None


class PageRange(NamedTuple):
    """The first and last page, without letters. An article number is a range of one page."""

    first: int
    last: int


def _parse_pages(text: str) -> PageRange | None:
    """Parse the first range in `text`. Return None for a range that a spreadsheet turned into a date."""
    match = _PAGE_RANGE_PATTERN.search(text)
    if not match or _MONTH_PATTERN.search(text):
        return None
    first_page, last_page = match[1], match[2] or match[1]
    return PageRange(int(first_page), int(first_page[: max(len(first_page) - len(last_page), 0)] + last_page))


def _get_name_words(author: str) -> frozenset[str]:
    """Return the words of a name, without initials and particles, since databases split names differently."""
    if not author.isascii() and not any("a" <= character <= "z" for character in author.lower()):
        return frozenset(["".join(split_words(author))[:2], *split_words(author)[:1]]) - {""}  # spacing varies in CJK
    return frozenset(word for word in split_words(author) if len(word) > 1) - _NAME_PARTICLES


@lru_cache(maxsize=10_000)
def _parse_journal_names(journal: str) -> tuple[tuple[str, ...], ...]:
    """Return the words of each parallel name of `journal`, without subtitle, place or function words."""
    names = (split_words(_JOURNAL_QUALIFIER_PATTERN.sub(" ", name)) for name in re.split(r"[=/]", journal))
    return tuple(filter(None, (tuple(word for word in name if word not in _FUNCTION_WORDS) for name in names)))


class Citation:
    """The comparable form of a record. Fields that only a candidate pair needs are computed on first use."""

    def __init__(self, record: Record) -> None:
        self.record = record
        title = record.title
        if "[" in title or "<" in title:
            title = _TITLE_ANNOTATION_PATTERN.sub(" ", title)
        self._title = title
        if "(" in title:
            title = _CORRECTED_WORK_PATTERN.sub("", title)
        # British and American spellings differ mostly in these digraphs.
        self.title_text = " ".join(split_words(title)).replace("ae", "e").replace("oe", "e")
        self.title_key = self.title_text.replace(" ", "")
        self.doi = unquote(record.doi).lower() if DOI_PATTERN.fullmatch(record.doi) else ""
        self.year = _parse_number(record.year)
        self.volume = _parse_number(record.volume)
        pages = _parse_pages(record.pages.lower()) if record.pages else None
        # An article that is online ahead of print has no volume, and provisional pages from 1.
        self.pages = None if pages and pages.first == 1 and self.volume is None and record.journal else pages

    @property
    def abstract(self) -> str:
        """The start of the abstract in lower case, or "" if it may be a placeholder."""
        abstract = self.record.abstract
        return abstract[:_MAX_ABSTRACT_LENGTH].lower() if len(abstract) >= _MIN_ABSTRACT_LENGTH else ""

    @property
    def issue(self) -> int | None:
        """The issue's number."""
        return _parse_number(self.record.issue)

    @property
    def journal_names(self) -> tuple[tuple[str, ...], ...]:
        """The words of each of the journal's names."""
        return _parse_journal_names(self.record.journal)

    @cached_property
    def authors(self) -> list[frozenset[str]]:
        """The words of each author's name."""
        return list(filter(None, map(_get_name_words, self.record.authors)))

    @cached_property
    def content_words(self) -> list[str]:
        """The title's words without function words. Single letters stay, since they name vitamins and types."""
        return [word for word in self.title_text.split() if len(word) == 1 or word not in _FUNCTION_WORDS]

    @cached_property
    def ordinals(self) -> set[str]:
        """The numbers in the title, as digits."""
        return {_ORDINAL_VALUES.get(word, word) for word in _ORDINAL_PATTERN.findall(self.title_text)}

    @property
    def has_article_length(self) -> bool:
        """Whether the page range is too long to be shared with another work."""
        return self.pages is not None and self.pages.last - self.pages.first + 1 >= _MIN_ARTICLE_PAGE_COUNT

    @cached_property
    def has_distinctive_title(self) -> bool:
        """Whether the title is long enough to name one work, and is not that of a recurring column."""
        return len(self.title_key.encode()) >= _MIN_DISTINCTIVE_TITLE_BYTES and not self.has_recurring_title

    @property
    def has_recurring_title(self) -> bool:
        """Whether the title has a word that marks a journal's regular column."""
        return bool(_RECURRING_TITLE_PATTERN.search(self.title_text))

    @cached_property
    def is_notice(self) -> bool:
        """Whether it is an erratum, retraction, comment or reply, which repeats the title of another work."""
        return bool(_NOTICE_PATTERN.search(self._title) or _CORRECTED_WORK_PATTERN.search(self._title))

    @cached_property
    def is_from_meeting(self) -> bool:
        """Whether its type, source or title marks it as a contribution to a meeting."""
        record = self.record
        return (
            record.kind in _MEETING_TYPES
            or bool(_MEETING_PATTERN.search(record.journal))
            or "[abstract" in record.title.lower()
            or "suppl" in f"{record.volume} {record.issue}".lower()
        )
