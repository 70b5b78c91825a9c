"""Evaluate and improve a strategy."""

from core.analysis.retrieval.decision import compute_decision, get_full_text_model, get_index
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.retrieval.retrieval_project import Collection, RetrievalProject
from core.retrieval.strategy.candidates import Candidate, find_candidates
from core.retrieval.strategy.evaluation import StrategyEvaluation, evaluate_strategy
from core.retrieval.strategy.schema import Strategy
lazy from core.retrieval.strategy.suggestion import suggest_strategy


def compute_evaluation(retrieval: RetrievalProject, progress: ProgressCallback = ignore_progress) -> StrategyEvaluation:
    """Evaluate the strategy of `retrieval`, at the c of its recall target if it has one."""
    if retrieval.recall_target is not None:
        retrieval = compute_decision(retrieval, progress).retrieval
    return evaluate_strategy(retrieval, get_index(retrieval.collection))


def suggest_candidates(evaluation: StrategyEvaluation, progress: ProgressCallback = ignore_progress) -> list[Candidate]:
    """Return candidate terms for each block, or an empty list if the strategy is invalid."""
    return (
        []
        if evaluation.retrieved_mask is None
        else find_candidates(evaluation, get_full_text_model(evaluation.retrieval.collection, progress))
    )


def propose_strategy(collection: Collection, cost: float, progress: ProgressCallback = ignore_progress) -> Strategy:
    """Suggest a strategy for `collection` at `cost`."""
    return suggest_strategy(
        collection,
        get_full_text_model(collection, scale_progress(progress, 0, 2)),
        cost,
        scale_progress(progress, 1, 2),
    )
