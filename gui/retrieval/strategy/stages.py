"""Result stages for the Strategy page: the line results first, then the contents of the visible panel."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from core.analysis.retrieval.advisor import compute_evaluation, suggest_candidates
from core.common.messages import InputError, Notice
from core.common.progress import ProgressCallback
from core.plotting.description import Figure
from core.reporting.figures.strategy import build_strategy_figure
from core.reporting.results import ResultTable
from core.reporting.retrieval import strategy_tables
from core.reporting.retrieval.strategy_translation import describe_translation, translate_strategy
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.strategy.candidates import Candidate
from core.retrieval.strategy.evaluation import StrategyEvaluation
from core.retrieval.strategy.schema import HeldOutRecord

PanelName = Literal["blocks", "missed", "terms", "improve", "publish"]


@dataclass(frozen=True)
class EvaluationStage:
    """Evaluation of the strategy, with its summary table and notices."""

    appraisal: StrategyEvaluation
    summary: ResultTable
    notices: list[Notice[RetrievalProject]]


@dataclass(frozen=True)
class DetailStage:
    """Contents of one detail panel. Each panel uses a subset of the fields."""

    appraisal: StrategyEvaluation
    table: ResultTable | None = None
    figure: Figure | None = None
    candidates: tuple[Candidate, ...] = ()
    query: str = ""
    notes: tuple[str, ...] = ()
    revealed_records: tuple[HeldOutRecord, ...] = ()
    """Missed records that the panel discloses to the user."""


def compute_stages(
    retrieval: RetrievalProject, panel: PanelName, by_line: bool, progress: ProgressCallback
) -> Iterator[EvaluationStage | DetailStage]:
    """Evaluate the strategy and yield an `EvaluationStage`, then the `DetailStage` for `panel`."""
    appraisal = compute_evaluation(retrieval, progress)
    yield EvaluationStage(
        appraisal, strategy_tables.build_summary_table(appraisal), list(strategy_tables.iter_notices(appraisal))
    )
    if panel == "blocks":
        yield DetailStage(
            appraisal,
            strategy_tables.build_blocks_table(appraisal),
            build_strategy_figure(appraisal, with_counts=False),
        )
    elif panel == "missed":
        yield DetailStage(
            appraisal, strategy_tables.build_missed_table(appraisal), revealed_records=appraisal.records_to_hold_out
        )
    elif panel == "terms":
        yield DetailStage(appraisal, strategy_tables.build_terms_table(appraisal))
    elif panel == "improve":
        yield _compute_candidates_stage(appraisal, progress)
    elif query := translate_strategy(appraisal, by_line):
        yield DetailStage(appraisal, query=query.text or "", notes=tuple(describe_translation(query, appraisal)))
    else:
        yield DetailStage(appraisal)


def _compute_candidates_stage(appraisal: StrategyEvaluation, progress: ProgressCallback) -> DetailStage:
    try:
        candidates = suggest_candidates(appraisal, progress)
    except InputError as error:
        return DetailStage(appraisal, notes=(str(error),))
    table = strategy_tables.build_candidates_table(appraisal, candidates)
    return DetailStage(appraisal, table, candidates=tuple(candidates), revealed_records=appraisal.records_to_hold_out)
