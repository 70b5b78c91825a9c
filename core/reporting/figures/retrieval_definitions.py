"""The registered figures of a retrieval project, in menu order."""

from collections.abc import Callable
from functools import partial

from core.analysis.retrieval.context import RetrievalContext
from core.analysis.retrieval.decision import Decision
from core.common.messages import tr
from core.common.progress import ProgressCallback
from core.plotting.description import Figure
from core.project.figure_kinds import FigureKind
from core.reporting.contents.decisions import DecisionExportProvider
from core.reporting.contents.screening import ScreeningExportProvider
from core.reporting.contents.strategy import StrategyExportProvider
from core.reporting.figures import decisions, prisma, screening, strategy
from core.reporting.figures.definition import FigureDefinition
from core.retrieval.screening.prisma import compute_prisma_flow
from core.retrieval.screening.status import compute_status


def _build_decision_figure(
    build_figure: Callable[[Decision], Figure], context: RetrievalContext, progress: ProgressCallback
) -> Figure | None:
    decision = DecisionExportProvider(context).compute_decision(progress)
    return build_figure(decision) if decision.analysis.estimates.weights.any() else None


def _has_judgements(context: RetrievalContext) -> bool:
    return ScreeningExportProvider(context).has_judgements


RETRIEVAL_FIGURES: dict[FigureKind, FigureDefinition[RetrievalContext]] = {
    FigureKind.RATIOS: FigureDefinition(
        get_title=lambda: tr("Relevance odds and cost"),
        build=partial(_build_decision_figure, decisions.build_ratio_figure),
        describe_marks=lambda _: tr(
            "Points are each category's relevant documents per irrelevant one, and bars 95% intervals. Solid dots "
            "below mark the classifiers that it has."
        ),
        is_one_column=True,
    ),
    FigureKind.TRADE_OFF: FigureDefinition(
        get_title=lambda: tr("Precision–recall curve"),
        build=partial(_build_decision_figure, decisions.build_precision_recall_figure),
        describe_marks=lambda _: tr("The line runs through every cost; the diamond is the chosen one."),
        is_one_column=True,
    ),
    FigureKind.PROGRESS: FigureDefinition(
        get_title=lambda: tr("Recall curve"),
        build=lambda context, _: screening.build_progress_figure(compute_status(context.retrieval)),
        is_available=_has_judgements,
        is_one_column=True,
    ),
    FigureKind.PRISMA: FigureDefinition(
        get_title=lambda: tr("PRISMA 2020 flow diagram"),
        build=lambda context, _: prisma.build_prisma_figure(compute_prisma_flow(context.retrieval)),
        is_available=_has_judgements,
    ),
    FigureKind.STRATEGY: FigureDefinition(
        get_title=lambda: tr("Retrieval rate by block"),
        build=lambda context, progress: strategy.build_strategy_figure(
            StrategyExportProvider(context).evaluate_strategy(progress)
        ),
        is_available=lambda context: StrategyExportProvider(context).has_strategy,
    ),
}
