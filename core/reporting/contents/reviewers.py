"""The exports of a review with several reviewers."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import override

from core.analysis.retrieval.context import RetrievalContext
from core.common.messages import tr
from core.common.progress import ProgressCallback
from core.reporting.contents.base import CollapsedTable, ExportProvider, ReportBlock, SectionTitle
from core.reporting.results import ResultTable
from core.reporting.retrieval.reviewers import build_agreement_table, build_conflict_table, build_reviewer_table


@dataclass(frozen=True)
class ReviewerExportProvider(ExportProvider):
    """The tables of reviewers, agreement and conflicts. Their sentences are in the screening's methods paragraph."""

    context: RetrievalContext

    @override
    def iter_tables(self, progress: ProgressCallback) -> Iterator[ResultTable]:
        retrieval, collection = self.context.retrieval, self.context.retrieval.collection
        if retrieval.source == "records" and collection.team.colleagues:
            tables = (
                build_reviewer_table(collection),
                build_agreement_table(collection),
                build_conflict_table(retrieval),
            )
            yield from (table for table in tables if table.rows)

    @override
    def iter_report_blocks(self, progress: ProgressCallback) -> Iterator[ReportBlock]:
        if tables := list(self.iter_tables(progress)):
            yield SectionTitle(tr("Reviewers"))
            yield from (CollapsedTable(table) if table.title == tr("Conflicts") else table for table in tables)
