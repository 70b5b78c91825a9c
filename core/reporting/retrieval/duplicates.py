"""Names and the table of merges and possible duplicates."""

from collections.abc import Sequence

from core.common.messages import tr
from core.reporting.results import FormattedNumber, ResultTable, TableEntry
from core.reporting.retrieval.phrases import format_duplicate_count
from core.retrieval.duplicates.listing import ListedPair, PairStatus
from core.retrieval.records import MatchReason, OriginalRecord, Record
from core.retrieval.retrieval_project import Collection


def get_status_name(status: PairStatus) -> str:
    """Return the display name of `status`."""
    return {
        "possible": tr("To check"),
        "certain": tr("Sure, not merged"),
        "merged": tr("Merged"),
        "distinct": tr("Different works"),
    }[status]


def describe_reason(reason: MatchReason | None) -> str:
    """Return what two records have in common, or "" if no rule matched them."""
    return {
        "identifier": tr("Same DOI or PMID"),
        "location": tr("Same volume and pages"),
        "title": tr("Same title"),
        "similar_title": tr("Similar titles"),
        "abstract": tr("Same abstract"),
        None: "",
    }[reason]


def get_citation_fields(record: Record) -> dict[str, str]:
    """Return the fields that identify a publication, by display name."""
    issue = f"({record.issue})" if record.issue else ""
    return {
        tr("Title"): record.title,
        tr("Authors"): "; ".join(record.authors),
        tr("Year"): record.year,
        tr("Journal"): record.journal,
        tr("Volume and pages"): ", ".join(filter(None, (record.volume + issue, record.pages))),
        "DOI": record.doi,
        "PMID": record.pmid,
    }


def format_source_names(collection: Collection, record: Record) -> str:
    """Return the databases or files that `record` came from."""
    return "; ".join(source.label for source in collection.get_sources(record))


def build_duplicates_table(collection: Collection, duplicate_pairs: Sequence[ListedPair]) -> ResultTable:
    """Build a table with one row for each pair, and both records as imported."""
    indices = collection.indices_by_id

    def build_cells(original: OriginalRecord) -> list[TableEntry]:
        numbers = int(indices[original.record_id]) + 1, original.record_id + 1
        return [
            *(FormattedNumber(number, str(number)) for number in numbers),
            format_source_names(collection, original.record),
            *get_citation_fields(original.record).values(),
        ]

    names = [tr("Record"), tr("Import position"), tr("Source"), *get_citation_fields(Record())]
    return ResultTable(
        tr("Duplicates"),
        [tr("Status"), tr("Match"), *(f"{name} {number}" for number in (1, 2) for name in names)],
        [
            [
                get_status_name(pair.status),
                describe_reason(pair.reason),
                *build_cells(pair.first),
                *build_cells(pair.second),
            ]
            for pair in duplicate_pairs
        ],
    )


def describe_duplicate_methods(collection: Collection) -> list[str]:
    """Return the sentences of the methods paragraph on how duplicates were identified."""
    duplicates = [original for record in collection.records for original in record.originals[1:]]
    sentences = []
    if certain_count := sum(original.is_certain for original in duplicates):
        sentences.append(
            tr("Duplicates were identified by rules that compare DOI, PMID, title, authors, journal, volume and pages.")
        )
    if confirmed_count := len(duplicates) - certain_count:
        sentences.append(tr("We confirmed {duplicates} by hand.", duplicates=format_duplicate_count(confirmed_count)))
    return sentences
