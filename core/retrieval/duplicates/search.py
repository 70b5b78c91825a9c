"""Find duplicates by blocking: only records that share a key are compared."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from core.common.progress import ProgressCallback, ignore_progress
from core.retrieval.duplicates.citation import Citation, split_words
from core.retrieval.duplicates.rules import Comparison, Match, match_citations
from core.retrieval.records import MatchReason, Record
from core.retrieval.retrieval_project import Collection

PROGRESS_INTERVAL = 500  # records; frequent enough for prompt cancellation, at negligible cost
_MAX_BLOCK_SIZE = 20  # records with one key; bounds the work where a book shares a DOI, or titles share a formula
_MAX_POSSIBLE_PAIRS = 2  # per record; a series of n similar titles would otherwise give n² pairs to check
_TITLE_AFFIX_LENGTH = 30  # characters; a typing mistake, subtitle or section name leaves one end of a title intact
_ABSTRACT_PREFIX_LENGTH = 150  # characters; reaches beyond any formulaic opening


def _iter_blocking_keys(citation: Citation) -> Iterator[str | tuple[object, ...]]:
    record, title = citation.record, citation.title_key
    yield from filter(None, (citation.doi, record.pmid, citation.abstract[:_ABSTRACT_PREFIX_LENGTH]))
    if title:
        yield from {title, title[:_TITLE_AFFIX_LENGTH], title[-_TITLE_AFFIX_LENGTH:]}
        yield title, citation.year, citation.volume, citation.issue  # separates the instalments of a column
    if citation.pages:
        yield citation.volume or citation.year, citation.pages
    if record.authors:
        yield citation.year, *(name for author in record.authors[:2] for name in split_words(author)[:1])


def _get_citations(record: Record) -> list[Citation]:
    """Return the citation of each original of `record`, or its own if it is not merged."""
    return [Citation(original.record) for original in record.originals[:_MAX_BLOCK_SIZE]] or [Citation(record)]


class DuplicateIndex:
    """An index of groups of duplicates. A group is identified by its position in the collection."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self._groups: dict[int, list[Citation]] = {}
        self._blocks: dict[str | tuple[object, ...], tuple[int, ...]] = {}
        for position, record in enumerate(records):
            self.add_record(record, position)

    def add_record(self, record: Record, position: int) -> None:
        """Add each original of `record` to the group at `position`."""
        for citation in _get_citations(record):
            self.add_citation(citation, position)

    def add_citation(self, citation: Citation, position: int) -> None:
        """Add `citation` to the group at `position`, which may be new."""
        group = self._groups.setdefault(position, [])
        if len(group) < _MAX_BLOCK_SIZE:
            group.append(citation)
        for key in _iter_blocking_keys(citation):
            block = self._blocks.get(key, ())
            if len(block) < _MAX_BLOCK_SIZE and position not in block:
                self._blocks[key] = (*block, position)

    def find_matches(self, citations: Sequence[Citation]) -> dict[int, Match]:
        """Return the best match with each indexed group, by ascending position, for the group of `citations`.

        A match is certain only if no two members conflict, so a sparse record cannot chain two works together.
        """
        positions = {
            position
            for citation in citations
            for key in _iter_blocking_keys(citation)
            for position in self._blocks.get(key, ())
        }
        return {
            position: match
            for position in sorted(positions)
            if (match := _match_groups(self._groups[position], citations))
        }

    def find_duplicate(self, citation: Citation, matched_positions: Container[int] = ()) -> tuple[int, Match] | None:
        """Return the position and match of a certain duplicate, preferring one not in `matched_positions`."""
        matches = [(position, match) for position, match in self.find_matches([citation]).items() if match.is_certain]
        return min(
            matches,
            key=lambda position_and_match: (
                position_and_match[1].reason == "title",
                position_and_match[0] in matched_positions,
            ),
            default=None,
        )


def _match_groups(first_group: Sequence[Citation], second_group: Sequence[Citation]) -> Match | None:
    possible_match = None
    for first, second in product(first_group, second_group):
        match = match_citations(first, second)
        if match and match.is_certain:
            is_single_pair = len(first_group) == len(second_group) == 1
            if is_single_pair or not any(
                Comparison(*pair).has_conflict() for pair in product(first_group, second_group)
            ):
                return match
            return Match(match.reason, False)
        possible_match = possible_match or match
    return possible_match


@dataclass(frozen=True)
class DuplicatePair:
    """The positions of two records that are certain or possible duplicates."""

    first_position: int
    second_position: int
    """The later record, which merging removes."""
    is_certain: bool
    reason: MatchReason | None = None


def find_duplicate_pairs(collection: Collection, progress: ProgressCallback = ignore_progress) -> list[DuplicatePair]:
    """Find the duplicates in `collection`, except those that the user declared different works.

    The certain pairs join each later record to the first of its cluster. Two clusters have at most one possible pair.
    """
    records, index, duplicate_pairs = collection.records, DuplicateIndex(), []
    distinct_positions: dict[int, set[int]] = {}
    indices = collection.indices_by_id
    for id_pair in collection.merge_history.distinct_pairs:
        first, second = sorted(indices[list(id_pair)].tolist())
        distinct_positions.setdefault(second, set()).add(first)
    cluster_positions = list(range(len(records)))
    possible_pairs: dict[tuple[int, int], DuplicatePair] = {}
    for position, record in enumerate(records):
        if position % PROGRESS_INTERVAL == 0:
            progress(position / len(records))
        citations = _get_citations(record)
        matches = index.find_matches(citations)
        for distinct_position in distinct_positions.get(position, ()):
            matches.pop(cluster_positions[distinct_position], None)
        certain_positions = [other_position for other_position, match in matches.items() if match.is_certain]
        if certain_positions:
            first_position = min(
                certain_positions, key=lambda other_position: matches[other_position].reason == "title"
            )
            duplicate_pairs.append(DuplicatePair(first_position, position, True, matches.pop(first_position).reason))
            cluster_positions[position] = first_position
        cluster_position = cluster_positions[position]
        for citation in citations:
            index.add_citation(citation, cluster_position)
        for other_position, match in list(matches.items())[:_MAX_POSSIBLE_PAIRS]:
            first, second = sorted((other_position, cluster_position))
            possible_pairs.setdefault((first, second), DuplicatePair(first, second, False, match.reason))
    for second, first_positions in distinct_positions.items():
        for first in first_positions:
            cluster_pair = cluster_positions[first], cluster_positions[second]
            possible_pairs.pop((min(cluster_pair), max(cluster_pair)), None)
    return duplicate_pairs + list(possible_pairs.values())
