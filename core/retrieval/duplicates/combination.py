"""Combine the records and the judgements of duplicates."""

from collections.abc import Sequence
from copy import replace

from core.retrieval.duplicates.citation import Citation
from core.retrieval.duplicates.rules import Comparison
from core.retrieval.judgement_log import Judgement
from core.retrieval.records import OriginalRecord, Record, merge_headings

_CITATION_FIELDS = ("title", "authors", "year", "journal", "kind", "volume", "issue", "pages", "issn", "doi", "pmid")


def _can_complete_citation(record: Record, duplicate: OriginalRecord) -> bool:
    """Return whether `duplicate` certainly cites the same publication as `record`, and contradicts no field."""
    if not duplicate.is_certain:
        return False
    comparison = Comparison(Citation(record), Citation(duplicate.record))
    return False not in (comparison.year, comparison.volume, comparison.pages, comparison.doi, comparison.pmid)


def combine_records(originals: Sequence[OriginalRecord]) -> Record:
    """Return the first record, with the others' missing abstract, keywords, headings, columns and sources.

    Missing parts of the citation come only from certain duplicates. Otherwise a meeting abstract could take the pages
    and DOI of its article, and cite a publication that does not exist.
    """
    primary_original, *duplicates = originals
    record = primary_original.record
    for duplicate in duplicates:
        duplicate_record = duplicate.record
        missing_fields = {
            field_name: getattr(duplicate_record, field_name)
            for field_name in _CITATION_FIELDS
            if getattr(duplicate_record, field_name) and not getattr(record, field_name)
        }
        record = replace(
            record,
            **(missing_fields if missing_fields and _can_complete_citation(record, duplicate) else {}),
            abstract=record.abstract or duplicate_record.abstract,
            keywords=tuple(dict.fromkeys(record.keywords + duplicate_record.keywords)),
            headings=merge_headings(record.headings + duplicate_record.headings),
            other=tuple(sorted((dict(duplicate_record.other) | dict(record.other)).items())),
            source_indices=record.source_indices + duplicate_record.source_indices,
        )
    return replace(record, originals=tuple(originals)) if duplicates else record


def combine_judgements(first: Judgement, second: Judgement) -> Judgement:
    """Combine two duplicates' judgements, keeping both notes and the higher grade, since a miss costs more."""
    higher_judgement = second if second.grade > first.grade else first
    note = first.note if second.note in first.note else "\n".join(filter(None, (first.note, second.note)))
    reason = higher_judgement.reason if higher_judgement.grade > 0 else first.reason or second.reason
    return replace(higher_judgement, note=note, reason=reason)
