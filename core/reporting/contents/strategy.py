"""The exports of a search strategy."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import override

from core.analysis.retrieval.advisor import compute_evaluation
from core.analysis.retrieval.context import RetrievalContext
from core.common.messages import tr
from core.common.progress import ProgressCallback
from core.project.figure_kinds import FigureKind
from core.reporting.contents.base import CodeBlock, CollapsedTable, ExportProvider, ReportBlock, SectionTitle
from core.reporting.results import ResultTable
from core.reporting.retrieval import strategy_tables
from core.reporting.retrieval.display_names import get_engine_names
from core.reporting.retrieval.query_tables import format_rate
from core.reporting.retrieval.strategy_translation import describe_translation, translate_strategy
from core.retrieval.strategy.evaluation import StrategyEvaluation


@dataclass(frozen=True)
class StrategyExportProvider(ExportProvider):
    """The figure, tables, methods and report section of a search strategy."""

    context: RetrievalContext

    @property
    def has_strategy(self) -> bool:
        """Whether the project has records and a strategy to test on them."""
        retrieval = self.context.retrieval
        return retrieval.source == "records" and bool(
            retrieval.collection.records and retrieval.collection.strategy.text.strip()
        )

    def evaluate_strategy(self, progress: ProgressCallback) -> StrategyEvaluation:
        """Run the strategy on the records."""
        return compute_evaluation(self.context.retrieval, progress)

    @override
    def get_default_panels(self) -> tuple[FigureKind, ...]:
        return (FigureKind.STRATEGY,) if self.has_strategy else ()

    @override
    def iter_tables(self, progress: ProgressCallback) -> Iterator[ResultTable]:
        if not self.has_strategy:
            return
        evaluation = self.evaluate_strategy(progress)
        yield strategy_tables.build_lines_table(evaluation)
        if evaluation.retrieved_mask is not None:
            for build_table in (
                strategy_tables.build_summary_table,
                strategy_tables.build_blocks_table,
                strategy_tables.build_missed_table,
                strategy_tables.build_terms_table,
            ):
                yield build_table(evaluation)
            rows = [
                [code_block.title, code_block.text, code_block.note] for code_block in _iter_query_blocks(evaluation)
            ]
            yield ResultTable(tr("Published strategy"), ["", tr("Query"), tr("Notes")], rows)

    @override
    def describe_methods(self, progress: ProgressCallback) -> str:
        evaluation = self.evaluate_strategy(progress) if self.has_strategy else None
        if evaluation is None or evaluation.retrieved_mask is None:
            return ""
        relevant_count = int(evaluation.relevant_mask.sum())
        text = tr(
            "The search strategy was tested on {records} exported records. It retrieved {found} of them, including "
            "{known_found} of the {known} known to be relevant.",
            records=f"{len(evaluation.retrieved_mask):,}",
            found=f"{evaluation.retrieved_mask.sum():,}",
            known_found=f"{relevant_count - len(evaluation.missed_indices):,}",
            known=f"{relevant_count:,}",
        )
        if rates := evaluation.rates:
            text += " " + tr(
                "From a random sample of {size} judged records, its recall within those records was estimated as "
                "{recall} and its precision as {precision}, with 95% credible intervals.",
                size=f"{evaluation.sample.size:,}",
                recall=format_rate(rates.recall),
                precision=format_rate(rates.precision),
            )
            if evaluation.overfitted_count:
                text += " " + tr(
                    "Sampled records that it found only after being fitted to them were counted as missed."
                )
        return text

    @override
    def iter_report_blocks(self, progress: ProgressCallback) -> Iterator[ReportBlock]:
        if not self.has_strategy:
            return
        evaluation = self.evaluate_strategy(progress)
        yield SectionTitle(tr("Search strategy"))
        yield from strategy_tables.iter_notices(evaluation)
        yield strategy_tables.build_lines_table(evaluation)
        if evaluation.retrieved_mask is not None:
            yield strategy_tables.build_summary_table(evaluation)
            yield strategy_tables.build_blocks_table(evaluation)
            yield from (
                CollapsedTable(table)
                for table in (
                    strategy_tables.build_missed_table(evaluation),
                    strategy_tables.build_terms_table(evaluation),
                )
                if table.rows
            )
            yield from _iter_query_blocks(evaluation)


def _iter_query_blocks(evaluation: StrategyEvaluation) -> Iterator[CodeBlock]:
    engine = get_engine_names()[evaluation.retrieval.syntax]
    for by_line, layout_name in ((True, tr("Line by line")), (False, tr("On one line"))):
        if query := translate_strategy(evaluation, by_line):
            yield CodeBlock(
                f"{engine}: {layout_name}", query.text or "", " ".join(describe_translation(query, evaluation))
            )
