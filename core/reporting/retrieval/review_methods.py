"""The sentences of a review's methods paragraph on its searches, criteria and flow of records."""

from collections import Counter
from collections.abc import Iterator, Sequence

from core.common.messages import tr
from core.reporting.retrieval.phrases import (
    format_duplicate_count,
    format_record_count,
    format_report_count,
    format_study_count,
    join_names,
)
from core.reporting.retrieval.search_log import get_kind_names
from core.retrieval.provenance import get_last_update_number
from core.retrieval.retrieval_project import RecordSource, RetrievalProject
from core.retrieval.screening.prisma import FlowColumn, FullTextCounts, IncludedCounts, PrismaFlow


def _list_searches(sources: Sequence[RecordSource]) -> str:
    """Name each database once, with its platforms, and the date on which it was last searched."""
    groups: dict[str, list[RecordSource]] = {}
    for source in sources:
        groups.setdefault(source.label.casefold(), []).append(source)
    names = []
    for group in groups.values():
        kind = "" if group[0].kind in ("database", "register", "other") else get_kind_names()[group[0].kind].lower()
        details = [
            kind,
            *dict.fromkeys(source.search.platform for source in group),
            max(source.search.date for source in group),
        ]
        names.append(f"{group[0].label} ({', '.join(filter(None, details))})" if any(details) else group[0].label)
    return join_names(names)


def describe_searches(retrieval: RetrievalProject) -> Iterator[str]:
    """Yield a sentence for the original search and for each update, naming its sources and dates."""
    sources = [source for source in retrieval.collection.sources if not source.is_seed_source]
    for number in sorted({source.search.update_number for source in sources}):
        names = _list_searches([source for source in sources if source.search.update_number == number])
        if number:
            yield tr("The search was updated in {sources}.", sources=names)
        else:
            yield tr("We searched {sources}.", sources=names)


def describe_criteria(retrieval: RetrievalProject) -> Iterator[str]:
    """Yield the sentence that lists the inclusion criteria, if there are any."""
    texts = [tr("“{criterion}”", criterion=item.text.rstrip(".。")) for item in retrieval.screening.criteria]
    if len(texts) == 1:
        yield tr("The inclusion criterion was {criterion}.", criterion=texts[0])
    elif texts:
        yield tr("The inclusion criteria were {criteria}.", criteria=join_names(texts))


def _describe_screening(columns: Sequence[FlowColumn], subject: str) -> Iterator[str]:
    """Yield the counts from identification to screening. `subject` names the searches."""
    counts = [format_record_count(column.identified_count) for column in columns]
    if len(counts) == 1:
        yield tr("{searches} identified {records}.", searches=subject, records=counts[0])
    else:
        yield tr(
            "{searches} identified {records} in databases and registers and {other_records} by other methods.",
            searches=subject,
            records=counts[0],
            other_records=counts[1],
        )
    if filtered_count := sum(column.filtered_count for column in columns):
        yield tr("A filter removed {records}.", records=format_record_count(filtered_count))
    duplicate_count = sum(column.duplicate_count for column in columns)
    excluded_count = sum(column.excluded_count for column in columns)
    values = {
        "duplicates": format_duplicate_count(duplicate_count),
        "records": format_record_count(sum(column.screened_count for column in columns)),
        "count": f"{excluded_count:,}",
    }
    if duplicate_count and excluded_count:
        yield tr("After removing {duplicates}, we screened {records} and excluded {count}.", **values)
    elif excluded_count:
        yield tr("We screened {records} and excluded {count}.", **values)
    else:
        if duplicate_count:
            yield tr("We removed {duplicates}.", **values)
        if any(column.screened_count for column in columns):
            yield tr("We screened {records} and excluded none.", **values)
    if unread_count := sum(column.unread_count for column in columns):
        yield tr("We left {records} unread.", records=format_record_count(unread_count))


def _describe_assessment(sought_count: int, stages: Sequence[FullTextCounts]) -> Iterator[str]:
    missing_count = sum(stage.not_retrieved_count for stage in stages)
    values = {
        "reports": format_report_count(sought_count),
        "missing": f"{missing_count:,}",
        "assessed": f"{sum(stage.assessed_count for stage in stages):,}",
    }
    if missing_count:
        yield tr("We sought {reports}, could not retrieve {missing} and assessed {assessed} in full text.", **values)
    else:
        yield tr("We sought {reports} and assessed {assessed} in full text.", **values)
    if pending_count := sum(stage.pending_count for stage in stages):
        yield tr("We have yet to assess {reports}.", reports=format_report_count(pending_count))
    reason_counts = sum(
        (Counter({reason: n for reason, n in stage.reasons if reason}) for stage in stages), Counter[str]()
    )
    excluded_count, parts = sum(stage.excluded_count for stage in stages), reason_counts.most_common()
    if parts:
        if unexplained_count := excluded_count - reason_counts.total():
            parts.append((tr("No reason given"), unexplained_count))
        reasons = "; ".join(f"{reason}, n = {count:,}" for reason, count in parts)
        yield tr("We excluded {reports} ({reasons}).", reports=format_report_count(excluded_count), reasons=reasons)
    elif excluded_count:
        yield tr("We excluded {reports}.", reports=format_report_count(excluded_count))


def _format_included(included: IncludedCounts) -> str:
    reports = format_report_count(included.report_count)
    if not included.study_count:
        return reports
    return tr("{studies} described in {reports}", studies=format_study_count(included.study_count), reports=reports)


def _describe_round(
    flow: PrismaFlow, columns: Sequence[FlowColumn], subject: str, included: IncludedCounts | None
) -> Iterator[str]:
    """Yield the counts of `columns`, ending with `included` unless it is None."""
    yield from _describe_screening(columns, subject)
    if not (sought_count := sum(column.sought_count for column in columns)):
        return
    if flow.included is None:
        yield tr("We kept {records} for full-text assessment.", records=format_record_count(sought_count))
        return
    stages = [flow.typed_totals] if flow.typed_totals else [column.full_texts for column in columns]
    yield from _describe_assessment(sought_count, stages)
    if included and included.report_count:
        yield tr("We included {items}.", items=_format_included(included))


def describe_flow(retrieval: RetrievalProject, flow: PrismaFlow) -> Iterator[str]:
    """Yield the counts of the diagram of `flow`. If it shows an update, the earlier searches are stated first."""
    if flow.previous is None:
        subject = tr("The search") if len(retrieval.collection.sources) == 1 else tr("The searches")
        yield from _describe_round(flow, flow.columns, subject, flow.included)
        return
    is_first_update = get_last_update_number(retrieval.collection) == 1
    subject = tr("The original search") if is_first_update else tr("The searches before the latest update")
    yield from _describe_round(flow, flow.previous.columns, subject, flow.previous.included)
    yield from _describe_round(
        flow, flow.columns, tr("The update") if is_first_update else tr("The latest update"), None
    )
    if not (flow.included and flow.included.report_count and (new_counts := flow.newly_included)):
        return
    values = {
        "reports": format_report_count(new_counts.report_count),
        "studies": format_study_count(new_counts.study_count or 0),
        "total": _format_included(flow.included),
    }
    if new_counts.study_count:
        yield tr("The update added {studies} and {reports}, for a total of {total}.", **values)
    elif new_counts.report_count:
        yield tr("The update added {reports} but no new study, for a total of {total}.", **values)
    else:
        yield tr("The update added no study.")
