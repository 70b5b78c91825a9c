"""The labelled boxes, the table and the notices of the PRISMA 2020 flow diagram."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.common.messages import tr
from core.reporting.results import ResultTable, TableEntry, make_integer_entry
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.screening.prisma import FlowColumn, FullTextCounts, IncludedCounts, PrismaFlow
from core.retrieval.screening.reasons import ReasonCounts
from core.retrieval.searches import SearchKind
from core.retrieval.team import STAGES


@dataclass(frozen=True)
class FlowCount:
    """A named count in a box of the diagram, and the parts that add up to it."""

    name: str
    count: int
    breakdown: Sequence[tuple[str, int]] = ()


@dataclass(frozen=True)
class FlowStep:
    """A box of a column, and the box of removals to its right. An empty box is not drawn."""

    main_box: Sequence[FlowCount] = ()
    side_box: Sequence[FlowCount] = ()


@dataclass(frozen=True)
class FlowDiagram:
    """The boxes of the diagram. A column has up to four steps: identified, screened, sought and assessed."""

    columns: list[tuple[str, list[FlowStep]]]
    """The heading and the steps of each column."""
    previous_box: list[FlowCount]
    included_boxes: list[list[FlowCount]]
    """The included studies. An update has the new ones, and then the total."""


def _label_reasons(reasons: ReasonCounts) -> list[tuple[str, int]]:
    return [(tr("No reason given") if reason is None else reason, count) for reason, count in reasons]


def _drop_zeros(*named_counts: tuple[str, int]) -> list[tuple[str, int]]:
    return [named_count for named_count in named_counts if named_count[1]]


def _build_identified_count(column: FlowColumn) -> FlowCount:
    """List the sources by kind. One kind of database is named in the heading, and each other method in its line."""
    kind_names: dict[SearchKind, str] = {
        "website": tr("Websites"),
        "organisation": tr("Organisations"),
        "citation": tr("Citation searching"),
    }
    breakdown = [
        (f"{kind_names[source.kind]}: {source.name}" if source.kind in kind_names else source.name, source.count)
        for source in column.sources
    ]
    return FlowCount(tr("Records identified"), column.identified_count, breakdown)


def _build_database_counts(column: FlowColumn) -> list[FlowCount]:
    registers = [(source.name, source.count) for source in column.sources if source.kind == "register"]
    databases = [(source.name, source.count) for source in column.sources if source.kind == "database"]
    register_count = sum(count for _, count in registers)
    return [
        FlowCount(tr("Records identified from databases"), column.identified_count - register_count, databases),
        FlowCount(tr("Records identified from registers"), register_count, registers),
    ]


def _list_removals(column: FlowColumn) -> list[tuple[str, int]]:
    """Return the template's three kinds of removal, then the unscreened records if there are any."""
    return [
        (tr("Duplicate records removed"), column.duplicate_count),
        (tr("Records marked as ineligible by automation tools"), column.ranked_low_count),
        (tr("Records removed for other reasons"), column.filtered_count),
        *_drop_zeros(
            (tr("Not yet screened"), column.unread_count - column.skipped_count - column.ranked_low_count),
            (tr("Skipped, not yet judged"), column.skipped_count),
        ),
    ]


def _build_report_steps(sought_reports: FlowCount, full_texts: FullTextCounts | None) -> list[FlowStep]:
    if full_texts is None:
        return [FlowStep([sought_reports])]
    unassessed_counts = [FlowCount(tr("Reports not retrieved"), full_texts.not_retrieved_count)]
    if full_texts.pending_count:
        unassessed_counts.append(FlowCount(tr("Reports awaiting assessment"), full_texts.pending_count))
    return [
        FlowStep([sought_reports], unassessed_counts),
        FlowStep(
            [FlowCount(tr("Reports assessed for eligibility"), full_texts.assessed_count)],
            [FlowCount(tr("Reports excluded"), full_texts.excluded_count, _label_reasons(full_texts.reasons))],
        ),
    ]


def _build_database_steps(column: FlowColumn) -> list[FlowStep]:
    removed_count = column.identified_count - column.screened_count
    # PRISMA 2020 requires reasons only at the full-text stage, so an incomplete breakdown is omitted here.
    reasons = [] if any(reason is None for reason, _ in column.reasons) else _label_reasons(column.reasons)
    return [
        FlowStep(
            _build_database_counts(column),
            [FlowCount(tr("Records removed before screening"), removed_count, _list_removals(column))],
        ),
        FlowStep(
            [FlowCount(tr("Records screened"), column.screened_count)],
            [FlowCount(tr("Records excluded"), column.excluded_count, reasons)],
        ),
    ]


def _build_other_steps(column: FlowColumn) -> list[FlowStep]:
    """Build the steps before retrieval. The template has no box of removals here, so it appears only if needed."""
    removals = _drop_zeros(*_list_removals(column), (tr("Records excluded"), column.excluded_count))
    unsought_records = FlowCount(tr("Records not sought"), column.identified_count - column.sought_count, removals)
    return [FlowStep([_build_identified_count(column)], [unsought_records] if removals else []), FlowStep()]


def _build_included_box(
    included_counts: IncludedCounts | None, studies_name: str, reports_name: str
) -> list[FlowCount]:
    if included_counts is None:
        return []
    studies = [] if included_counts.study_count is None else [FlowCount(studies_name, included_counts.study_count)]
    return [*studies, FlowCount(reports_name, included_counts.report_count)]


def _build_columns(flow: PrismaFlow) -> list[tuple[str, list[FlowStep]]]:
    headings = (
        (tr("Identification of new studies via databases and registers"),
         tr("Identification of new studies via other methods"))
        if flow.previous
        else (tr("Identification of studies via databases and registers"),
              tr("Identification of studies via other methods"))
    )  # fmt: skip
    sought_name, database_steps = tr("Reports sought for retrieval"), _build_database_steps(flow.databases)
    if flow.typed_totals:  # They do not distinguish the columns, so other methods join at retrieval.
        counts = [column.sought_count for column in flow.columns]
        breakdown = [(tr("From screening"), counts[0]), (tr("Identified by other methods"), sum(counts[1:]))]
        sought_reports = FlowCount(sought_name, sum(counts), breakdown if flow.other_methods else [])
        return [(headings[0], database_steps + _build_report_steps(sought_reports, flow.typed_totals))]
    columns = []
    for heading, column in zip(headings, flow.columns, strict=False):
        steps = database_steps if column is flow.databases else _build_other_steps(column)
        full_texts = column.full_texts if flow.included else None
        columns.append((heading, steps + _build_report_steps(FlowCount(sought_name, column.sought_count), full_texts)))
    return columns


def build_flow_diagram(flow: PrismaFlow) -> FlowDiagram:
    """Label the counts of `flow` as the PRISMA 2020 template does."""
    if flow.previous is None:
        box = _build_included_box(flow.included, tr("Studies included in review"), tr("Reports of included studies"))
        return FlowDiagram(_build_columns(flow), [], [box] if box else [])
    previous_box = _build_included_box(
        flow.previous.included if flow.included else None,
        tr("Studies included in previous version of review"),
        tr("Reports of studies included in previous version of review"),
    )
    if flow.previous.pending_count or not previous_box:
        previous_box.append(FlowCount(tr("Earlier reports awaiting assessment"), flow.previous.pending_count))
    included_boxes = [
        _build_included_box(
            flow.newly_included, tr("New studies included in review"), tr("Reports of new included studies")
        ),
        _build_included_box(
            flow.included, tr("Total studies included in review"), tr("Reports of total included studies")
        ),
    ]
    return FlowDiagram(_build_columns(flow), previous_box, included_boxes if flow.included else [])


def build_flow_table(flow: PrismaFlow) -> ResultTable:
    """Build the table of the PRISMA counts. Its last column names the diagram's column."""
    diagram = build_flow_diagram(flow)
    boxes: list[tuple[str, Sequence[FlowCount]]] = [(tr("Previous studies"), diagram.previous_box)]
    for name, (_, steps) in zip((tr("Databases and registers"), tr("Other methods")), diagram.columns, strict=False):
        boxes += [(name, [*step.main_box, *step.side_box]) for step in steps]
    rows: list[list[TableEntry]] = []
    for column_name, box in [*boxes, *(("", box) for box in diagram.included_boxes)]:
        for flow_count in box:
            rows.append([flow_count.name, "", make_integer_entry(flow_count.count), column_name])
            rows += [["", name, make_integer_entry(count), column_name] for name, count in flow_count.breakdown]
    return ResultTable(tr("PRISMA 2020 counts"), [tr("Step"), tr("Of which"), "n", tr("Column")], rows)


def describe_totals_errors(flow: PrismaFlow, retrieval: RetrievalProject) -> Iterator[str]:
    """Yield a message for each contradiction in the typed full-text totals."""
    if flow.typed_totals is None:
        if flow.totals_errors:
            count = sum(column.sought_count for column in flow.columns)
            yield tr("The typed totals are more than the {count} reports that were sought.", count=count)
        return
    if "more-reasons-than-excluded" in flow.totals_errors:
        yield tr(
            "The typed reasons add up to {total}, which is more than the {count} reports excluded.",
            total=flow.typed_totals.excluded_count,
            count=retrieval.screening.reports_excluded,
        )
    if "study-count" in flow.totals_errors:
        yield tr(
            "The typed number of studies, {studies}, does not fit the {count} included reports, and is not shown.",
            studies=retrieval.screening.studies,
            count=flow.typed_totals.included_count,
        )


def describe_flow_caveats(flow: PrismaFlow, retrieval: RetrievalProject) -> Iterator[str]:
    """Yield a message for each reason why the diagram is not final that it does not show itself."""
    collection = retrieval.collection
    if conflict_count := sum(int(collection.get_decisions(stage).is_conflict.sum()) for stage in STAGES):
        yield tr("Open conflicts, each counted with its higher grade: {count}.", count=conflict_count)
    pending_count = sum(column.full_texts.pending_count for column in flow.columns)
    if flow.typed_totals and pending_count < sum(column.sought_count for column in flow.columns):
        yield tr(
            "The typed totals are shown until every report has an outcome. Reports without one: {count}.",
            count=pending_count,
        )
