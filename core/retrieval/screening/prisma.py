"""The counts of the PRISMA 2020 flow diagram (Page and colleagues 2021, BMJ 372:n71).

Each record belongs to one column. The earliest update that found it decides between the previous version and the
current one, and within the current one a database or register takes precedence over other methods. Every other
imported row of that record is a duplicate.
"""

import re
from collections import Counter
from collections.abc import Sequence
from copy import replace
from dataclasses import dataclass
from typing import Literal

from core.common.messages import InputError, format_excerpt, tr
from core.common.numbers import BoolArray
from core.retrieval import provenance
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.retrieval_project import Collection, RecordSource, RetrievalProject, ScreeningSettings
from core.retrieval.screening.queue import get_skipped_mask
from core.retrieval.screening.reasons import ReasonCounts, add_unexplained_count, count_exclusion_reasons
from core.retrieval.screening.status import compute_status
from core.retrieval.searches import SearchKind
from core.retrieval.studies import count_studies, get_study_names
from core.retrieval.team import EXCLUDED, INCLUDED, NOT_RETRIEVED

TotalsError = Literal["more-than-sought", "more-reasons-than-excluded", "study-count"]
"""How the typed full-text totals contradict each other or the screening."""


@dataclass(frozen=True)
class SourceCount:
    """The number of records from one information source, summed over its files."""

    kind: SearchKind
    name: str
    count: int


@dataclass(frozen=True)
class FullTextCounts:
    """The outcomes of the sought reports."""

    not_retrieved_count: int
    pending_count: int
    """The number of sought reports that have no outcome yet."""
    excluded_count: int
    reasons: ReasonCounts
    included_count: int

    @property
    def assessed_count(self) -> int:
        """The number of reports that were assessed for eligibility."""
        return self.excluded_count + self.included_count


@dataclass(frozen=True)
class FlowColumn:
    """The counts of one column of the diagram, from identification to full-text assessment."""

    sources: list[SourceCount]
    identified_count: int
    duplicate_count: int
    filtered_count: int
    unread_count: int
    skipped_count: int
    """Included in `unread_count`."""
    ranked_low_count: int
    """Of those unread, the records that the ranking left behind in a screening whose recall is assured."""
    screened_count: int
    excluded_count: int
    reasons: ReasonCounts
    sought_count: int
    """The number of records with a grade above the lowest, whose full texts are sought."""
    full_texts: FullTextCounts


@dataclass(frozen=True)
class IncludedCounts:
    """The numbers of included studies and of their reports."""

    study_count: int | None
    """None if the typed totals do not give a valid number."""
    report_count: int


@dataclass(frozen=True)
class PreviousVersion:
    """What the searches before the latest update contributed."""

    included: IncludedCounts
    pending_count: int
    """The number of their sought reports that have no outcome yet."""
    columns: list[FlowColumn]
    """Their counts, in the order of `PrismaFlow.columns`. The methods paragraph states them; the diagram does not."""


@dataclass(frozen=True)
class PrismaFlow:
    """The counts of a PRISMA flow diagram."""

    databases: FlowColumn
    other_methods: FlowColumn | None
    previous: PreviousVersion | None
    """Only in the variant for an update."""
    included: IncludedCounts | None
    """The total. None until there are full-text outcomes, or consistent typed totals."""
    typed_totals: FullTextCounts | None = None
    """The user's totals over all columns, which replace the columns' `full_texts` until every report has an outcome."""
    totals_errors: tuple[TotalsError, ...] = ()

    @property
    def columns(self) -> list[FlowColumn]:
        """The column of databases and registers, then that of other methods if there is one."""
        return [self.databases, *filter(None, [self.other_methods])]

    @property
    def newly_included(self) -> IncludedCounts | None:
        """In an update, the included reports that it found, and the studies that the previous version lacked."""
        if self.previous is None or self.included is None:
            return None
        total_included, previously_included = self.included, self.previous.included
        return IncludedCounts(
            (total_included.study_count or 0) - (previously_included.study_count or 0),
            total_included.report_count - previously_included.report_count,
        )


def parse_reasons(text: str) -> tuple[tuple[str, int], ...]:
    """Parse text such as "Wrong population 3; No control group 2" into (reason, count) pairs."""
    reason_counts: Counter[str] = Counter()
    for entry_text in filter(None, map(str.strip, re.split("[;；]", text))):
        match = re.fullmatch(r"(.*?[^\d\s])[\s:：]*(\d{1,6})", entry_text)
        if not match:
            raise InputError(tr("“{text}” needs a reason and then a count.", text=format_excerpt(entry_text)))
        reason_counts[match[1].rstrip(":：")] += int(match[2])
    return tuple(reason_counts.items())


def _sum_by_database(sources: Sequence[RecordSource]) -> list[SourceCount]:
    totals: dict[tuple[SearchKind, str], SourceCount] = {}
    for source in sources:
        key = source.kind, source.label.casefold()
        total = totals.get(key, SourceCount(source.kind, source.label, 0))
        totals[key] = replace(total, count=total.count + source.record_count)
    return list(totals.values())


def _count_full_texts(collection: Collection, mask: BoolArray) -> FullTextCounts:
    decisions = collection.get_decisions("full-text")
    outcome_counts = Counter(decisions.grades[mask & collection.sought_mask].tolist())
    return FullTextCounts(
        outcome_counts[NOT_RETRIEVED],
        outcome_counts[UNJUDGED],
        outcome_counts[EXCLUDED],
        add_unexplained_count(count_exclusion_reasons(decisions, mask), outcome_counts[EXCLUDED]),
        outcome_counts[INCLUDED],
    )


def _count_column(
    collection: Collection, source_indices: list[int], mask: BoolArray, is_ranked_low: BoolArray
) -> FlowColumn:
    """Count the records in `mask`, which the sources at `source_indices` found."""
    sources = [collection.sources[index] for index in source_indices]
    record_count, filtered_count = int(mask.sum()), sum(source.excluded_count for source in sources)
    identified_count = max(sum(source.record_count for source in sources), record_count + filtered_count)
    is_sought = mask & collection.sought_mask
    is_unread, is_excluded = (mask & ~is_sought & (collection.grades == grade) for grade in (UNJUDGED, 0))
    unread_count, excluded_count = int(is_unread.sum()), int(is_excluded.sum())
    reason_counts = count_exclusion_reasons(collection.get_decisions("screening"), is_excluded)
    return FlowColumn(
        sources=_sum_by_database(sources),
        identified_count=identified_count,
        duplicate_count=identified_count - filtered_count - record_count,
        filtered_count=filtered_count,
        unread_count=unread_count,
        skipped_count=int((get_skipped_mask(collection) & is_unread).sum()),
        ranked_low_count=int((is_ranked_low & is_unread).sum()),
        screened_count=record_count - unread_count,
        excluded_count=excluded_count,
        reasons=add_unexplained_count(reason_counts, excluded_count),
        sought_count=int(is_sought.sum()),
        full_texts=_count_full_texts(collection, mask),
    )


def _count_columns(
    collection: Collection, source_indices: list[int], mask: BoolArray, is_ranked_low: BoolArray
) -> list[FlowColumn]:
    """Count the column of databases and registers, and that of other methods if `source_indices` has any."""
    database_indices = [i for i in source_indices if collection.sources[i].kind in ("database", "register")]
    other_indices = [i for i in source_indices if i not in database_indices]
    is_other = provenance.get_source_mask(collection, other_indices)
    is_other &= ~provenance.get_source_mask(collection, database_indices)
    columns = [_count_column(collection, database_indices, mask & ~is_other, is_ranked_low)]
    if other_indices:
        columns.append(_count_column(collection, other_indices, mask & is_other, is_ranked_low))
    return columns


def _apply_typed_totals(flow: PrismaFlow, settings: ScreeningSettings) -> PrismaFlow:
    """Replace the full-text counts of `flow` by the typed totals, and check those against each other."""
    reason_counts, sought_count = (
        Counter(dict(settings.report_reasons)),
        sum(column.sought_count for column in flow.columns),
    )
    excluded_count = max(settings.reports_excluded or 0, reason_counts.total())
    included_count = sought_count - settings.reports_not_retrieved - excluded_count
    if included_count < 0:
        return replace(flow, included=None, totals_errors=("more-than-sought",))
    errors: list[TotalsError] = []
    if settings.reports_excluded is not None and settings.reports_excluded < excluded_count:
        errors.append("more-reasons-than-excluded")
    if settings.studies is not None and not min(included_count, 1) <= settings.studies <= included_count:
        errors.append("study-count")
    reasons = add_unexplained_count(reason_counts, excluded_count)
    return replace(
        flow,
        included=IncludedCounts(None if "study-count" in errors else settings.studies, included_count),
        typed_totals=FullTextCounts(settings.reports_not_retrieved, 0, excluded_count, reasons, included_count),
        totals_errors=tuple(errors),
    )


def compute_prisma_flow(retrieval: RetrievalProject, combine_updates: bool = False) -> PrismaFlow:
    """Compute the PRISMA counts from the sources and judgements.

    The variant for an update applies if the search has one, unless `combine_updates` or the project's setting is true.
    """
    collection, settings = retrieval.collection, retrieval.screening
    outcomes = collection.get_decisions("full-text").grades
    is_pending, has_outcomes = collection.sought_mask & (outcomes == UNJUDGED), bool((outcomes != UNJUDGED).any())
    uses_typed_totals = settings.has_full_texts and (bool(is_pending.any()) or not has_outcomes)
    is_combined = combine_updates or settings.combine_updates or uses_typed_totals
    first_update = 0 if is_combined else provenance.get_last_update_number(collection)
    is_current = provenance.get_update_numbers(collection) >= first_update

    current_indices = [
        source_index
        for source_index, source in enumerate(collection.sources)
        if source.search.update_number >= first_update
    ]
    previous_indices = [
        source_index for source_index in range(len(collection.sources)) if source_index not in current_indices
    ]
    is_ranked_low, study_names = compute_status(retrieval).is_ranked_low, get_study_names(collection)

    def count_included(mask: BoolArray) -> IncludedCounts:
        return IncludedCounts(count_studies(study_names, mask), int(mask.sum()))

    is_included = outcomes == INCLUDED
    previous_version = None
    if not is_current.all():
        previous_version = PreviousVersion(
            count_included(is_included & ~is_current),
            int((is_pending & ~is_current).sum()),
            _count_columns(collection, previous_indices, ~is_current, is_ranked_low),
        )
    databases, *other_columns = _count_columns(collection, current_indices, is_current, is_ranked_low)
    flow = PrismaFlow(
        databases,
        other_columns[0] if other_columns else None,
        previous_version,
        count_included(is_included) if has_outcomes else None,
    )
    return _apply_typed_totals(flow, settings) if uses_typed_totals else flow
