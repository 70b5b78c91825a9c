"""The search log, as the appendix that PRISMA-S asks for (Rethlefsen and colleagues 2021, Syst Rev 10:39)."""

from collections.abc import Iterator

from core import __version__
from core.common.messages import Notice, join_truncated, tr
from core.reporting.contents.base import CodeBlock, ReportBlock, SectionTitle
from core.reporting.results import ResultTable, TableEntry, make_integer_entry
from core.reporting.retrieval.duplicates import describe_duplicate_methods
from core.retrieval.records import Record
from core.retrieval.retrieval_project import Collection, RecordSource, RetrievalProject
from core.retrieval.screening.prisma import compute_prisma_flow
from core.retrieval.searches import SearchKind


def get_kind_names() -> dict[SearchKind, str]:
    """Return the display name of each kind of information source."""
    return {
        "database": tr("Database"),
        "register": tr("Study register"),
        "website": tr("Website"),
        "organisation": tr("Organisation"),
        "citation": tr("Citation searching"),
        "other": tr("Other method"),
    }


def format_update_name(update_number: int) -> str:
    """Return the display name of the original search, or of an update."""
    return tr("Update {number}", number=update_number) if update_number else tr("Original search")


def format_source(source: RecordSource) -> str:
    """Return the name of `source`, with its platform, date and update in parentheses."""
    search = source.search
    details = [search.platform, search.date, format_update_name(search.update_number) if search.update_number else ""]
    return f"{source.label} ({', '.join(filter(None, details))})" if any(details) else source.label


def format_record_sources(collection: Collection, record: Record) -> str:
    """List the searches that found `record`."""
    return "; ".join(dict.fromkeys(map(format_source, collection.get_sources(record))))


def describe_missing_details(collection: Collection) -> list[str]:
    """Return a message that names the imports whose database or date is not recorded, if there are any."""
    names = [
        source.name
        for source in collection.sources
        if not (source.is_seed_source or (source.search.database and source.search.date))
    ]
    if not names or collection.is_example:
        return []
    return [tr("The database or the date of the search is missing for {files}.", files=join_truncated(names, 3))]


def build_search_table(collection: Collection) -> ResultTable:
    """Build the table of each import's search: PRISMA-S items 1, 3 to 5, 7 to 9, 12, 13 and 15."""
    headers = [tr("Source"), tr("Type"), tr("Platform"), tr("Date searched"), tr("Round"), tr("Records"), tr("File")]
    rows: list[list[TableEntry]] = [
        [
            source.label,
            get_kind_names()[source.kind],
            source.search.platform,
            source.search.date,
            format_update_name(source.search.update_number),
            make_integer_entry(source.record_count),
            source.name,
            source.search.limits,
            source.search.strategy,
        ]
        for source in collection.sources
    ]
    return ResultTable(tr("Search log"), [*headers, tr("Limits and filters"), tr("Strategy as run")], rows)


def iter_search_appendix(retrieval: RetrievalProject) -> Iterator[ReportBlock]:
    """Yield the sources, the totals, the method of deduplication (item 16) and each strategy as it was run."""
    collection, table = retrieval.collection, build_search_table(retrieval.collection)
    columns = compute_prisma_flow(retrieval, combine_updates=True).columns
    yield SectionTitle(tr("Search appendix (PRISMA-S)"))
    yield from (Notice[RetrievalProject]("searches", text) for text in describe_missing_details(collection))
    yield ResultTable(table.title, table.headers[:-2], [row[:-2] for row in table.rows])
    yield tr(
        "Records identified: {total}. Duplicates removed with Kakushin {version}: {duplicates}.",
        total=f"{sum(column.identified_count for column in columns):,}",
        version=__version__,
        duplicates=f"{sum(column.duplicate_count for column in columns):,}",
    )
    yield from describe_duplicate_methods(collection)
    searches = ((format_source(source), source.search) for source in collection.sources if not source.is_seed_source)
    for title, search in dict.fromkeys(searches):
        limits = tr("Limits and filters: {limits}", limits=search.limits or tr("Not recorded"))
        yield CodeBlock(title, search.strategy or tr("The strategy was not recorded."), limits, is_collapsible=False)
