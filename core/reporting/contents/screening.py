"""The exports of a screening."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import override

from core.analysis.retrieval.context import RetrievalContext
from core.common.messages import Notice, tr
from core.common.progress import ProgressCallback
from core.project.figure_kinds import FigureKind
from core.reporting.contents.base import CollapsedTable, ExportProvider, ReportBlock, SectionTitle
from core.reporting.results import ResultTable
from core.reporting.retrieval.duplicates import build_duplicates_table
from core.reporting.retrieval.full_texts import build_study_tables
from core.reporting.retrieval.methods import describe_screening_methods
from core.reporting.retrieval.prisma import build_flow_table, describe_flow_caveats, describe_totals_errors
from core.reporting.retrieval.screening_status import describe_cost_rule, describe_recall_rule, format_progress
from core.reporting.retrieval.search_log import build_search_table, iter_search_appendix
from core.retrieval.duplicates.listing import list_pairs
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.screening import prisma, status
from core.retrieval.screening.sampling import count_judged_records


@dataclass(frozen=True)
class ScreeningExportProvider(ExportProvider):
    """The figures, PRISMA table, methods and report section of a screening."""

    context: RetrievalContext

    @property
    def has_judgements(self) -> bool:
        """Whether any record has been judged."""
        return (
            self.context.retrieval.source == "records" and count_judged_records(self.context.retrieval.collection) > 0
        )

    @override
    def get_default_panels(self) -> tuple[FigureKind, ...]:
        if self.has_judgements and status.compute_status(self.context.retrieval).ranked_count:
            return FigureKind.PRISMA, FigureKind.PROGRESS
        return (FigureKind.PRISMA,) if self.has_judgements and not self.context.retrieval.classifiers else ()

    @override
    def iter_tables(self, progress: ProgressCallback) -> Iterator[ResultTable]:
        if self.has_judgements:
            collection, flow = self.context.retrieval.collection, prisma.compute_prisma_flow(self.context.retrieval)
            yield build_flow_table(flow)
            if duplicate_pairs := list_pairs(collection):
                yield build_duplicates_table(collection, duplicate_pairs)
            if collection.sources:
                yield build_search_table(collection)
            if flow.included:
                yield from build_study_tables(collection)

    @override
    def describe_methods(self, progress: ProgressCallback) -> str:
        return describe_screening_methods(self.context.retrieval) if self.has_judgements else ""

    @override
    def iter_report_blocks(self, progress: ProgressCallback) -> Iterator[ReportBlock]:
        if not self.has_judgements:
            return
        screening_status = status.compute_status(self.context.retrieval)
        yield SectionTitle(tr("Screening"))
        yield format_progress(screening_status)
        if screening_status.ranked_count:
            yield from dict.fromkeys(
                " ".join(describe_rule(screening_status))
                for describe_rule in (describe_cost_rule, describe_recall_rule)
            )
            yield FigureKind.PROGRESS
        yield FigureKind.PRISMA
        retrieval, flow = self.context.retrieval, prisma.compute_prisma_flow(self.context.retrieval)
        for text in (*describe_totals_errors(flow, retrieval), *describe_flow_caveats(flow, retrieval)):
            yield Notice[RetrievalProject]("prisma", text)
        yield build_flow_table(flow)
        if flow.included:
            yield from (CollapsedTable(table) for table in build_study_tables(retrieval.collection) if table.rows)

    @override
    def iter_appendix_blocks(self, progress: ProgressCallback) -> Iterator[ReportBlock]:
        if self.has_judgements and self.context.retrieval.collection.sources:
            yield from iter_search_appendix(self.context.retrieval)
