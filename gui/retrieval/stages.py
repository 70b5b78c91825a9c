"""Result stages for the retrieval tab, in display priority order."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.analysis.retrieval.decision import Decision, compute_decision
from core.analysis.retrieval.decision_query import Query, build_exact_query, build_short_query
from core.common.messages import Notice
from core.common.progress import ProgressCallback
from core.io.records import judgements
from core.plotting.description import Figure
from core.reporting.figures import decisions
from core.reporting.results import ResultTable
from core.reporting.retrieval import tables
from core.reporting.retrieval.notices import iter_notices
from core.retrieval.retrieval_project import RetrievalProject
from gui.state.worker import wait_for_repaint

_MAX_CATEGORIES_WITHOUT_PAUSE = 64  # up to this count, building the query is too fast to delay the plots


@dataclass(frozen=True)
class DecisionStage:
    """The retrieval decision, with its notices, figures and summary table."""

    decision: Decision
    notices: list[Notice[RetrievalProject]]
    ratios: Figure | None
    trade_off: Figure | None
    summary: ResultTable
    target_summary: str


@dataclass(frozen=True)
class QueryStage:
    """The exact Boolean query and, if available, a shorter approximation."""

    exact: Query
    shorter: Query | None


@dataclass(frozen=True)
class LabelColumnsStage:
    """Names of the record columns that can supply judgements."""

    names: list[str]


def compute_stages(
    retrieval: RetrievalProject, has_new_records: bool, progress: ProgressCallback
) -> Iterator[DecisionStage | QueryStage | LabelColumnsStage]:
    """Yield the decision, then the queries, then the label columns if `has_new_records`."""
    decision = compute_decision(retrieval, progress)
    has_evidence = decision.analysis.estimates.weights.any()
    ratios = decisions.build_ratio_figure(decision, with_classifiers=False) if has_evidence else None
    precision_recall_figure = decisions.build_precision_recall_figure(decision) if has_evidence else None
    yield DecisionStage(
        decision,
        list(iter_notices(decision)),
        ratios,
        precision_recall_figure,
        tables.build_summary_table(decision),
        tables.describe_recall_target(decision),
    )
    if len(decision.retrieve_mask) > _MAX_CATEGORIES_WITHOUT_PAUSE:
        wait_for_repaint(progress)
    exact_query = build_exact_query(decision, progress)
    yield QueryStage(exact_query, build_short_query(decision, exact_query, progress))
    if has_new_records:
        yield LabelColumnsStage(judgements.find_label_columns(retrieval.collection.records))
