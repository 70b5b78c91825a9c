"""The exports of the category table and its decisions."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import override

from core.analysis.retrieval.context import RetrievalContext
from core.analysis.retrieval.decision import Decision, compute_decision
from core.analysis.retrieval.decision_query import build_exact_query, build_short_query
from core.common.messages import tr
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.project.figure_kinds import FigureKind
from core.reporting.contents.base import CodeBlock, CollapsedTable, ExportProvider, ReportBlock, SectionTitle
from core.reporting.results import ResultTable, get_display_text
from core.reporting.retrieval import tables
from core.reporting.retrieval.methods import describe_retrieval_methods
from core.reporting.retrieval.notices import iter_notices
from core.reporting.retrieval.query_tables import build_queries_table

_MAX_EXPANDED_ROWS = 32


@dataclass(frozen=True)
class DecisionExportProvider(ExportProvider):
    """The figures, tables, methods and report section of the retrieval decision."""

    context: RetrievalContext

    @property
    def _is_screening_only(self) -> bool:
        """Whether records were judged but there are no classifiers."""
        retrieval = self.context.retrieval
        return (
            retrieval.source == "records" and not retrieval.classifiers and len(retrieval.collection.reading_order) > 0
        )

    @override
    def get_default_panels(self) -> tuple[FigureKind, ...]:
        return FigureKind.RATIOS, FigureKind.TRADE_OFF

    @override
    def iter_tables(self, progress: ProgressCallback) -> Iterator[ResultTable]:
        if self._is_screening_only:
            return
        decision = self.compute_decision(scale_progress(progress, 0, 3))
        yield tables.build_categories_table(decision)
        yield tables.build_summary_table(decision)
        full_query = build_exact_query(decision, scale_progress(progress, 1, 3))
        yield build_queries_table(
            decision, full_query, build_short_query(decision, full_query, scale_progress(progress, 2, 3))
        )

    @override
    def describe_methods(self, progress: ProgressCallback) -> str:
        return "" if self._is_screening_only else describe_retrieval_methods(self.compute_decision(progress))

    @override
    def iter_report_blocks(self, progress: ProgressCallback) -> Iterator[ReportBlock]:
        if self._is_screening_only:
            return
        categories, summary, queries = self.iter_tables(progress)
        yield SectionTitle(tr("Results"))
        yield from iter_notices(self.compute_decision(ignore_progress))
        yield summary
        yield SectionTitle(f"{queries.title}: {queries.headers[2]}")
        for kind, _, query, notes, *_ in (map(get_display_text, row) for row in reversed(queries.rows)):
            yield CodeBlock(kind, query, notes)
        yield CollapsedTable(categories) if len(categories.rows) > _MAX_EXPANDED_ROWS else categories

    def compute_decision(self, progress: ProgressCallback) -> Decision:
        """Return the decision of the project."""
        return compute_decision(self.context.retrieval, progress)
