"""Screening progress and the results of the two stopping rules."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from core.common.messages import tr
from core.common.progress import ProgressCallback
from core.plotting.description import Figure
from core.project.figure_kinds import FigureKind
from core.project.retrieval import editing
from core.reporting.figures.screening import build_progress_figure
from core.reporting.retrieval.screening_status import describe_cost_rule, describe_recall_rule, format_progress
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.screening import status
from gui.plots.figure_view import FigureView
from gui.retrieval.ranking_updater import PAINT_DELAY_SECONDS
from gui.state.document import ProjectPart
from gui.state.result_controller import ResultController
from gui.widgets.controls import ControlBinder, require_number
from gui.widgets.layout import (
    SPACING_MEDIUM,
    SPACING_SMALL,
    build_column,
    build_heading,
    build_label,
    build_labelled_form,
)
from gui.widgets.notice_bar import NoticeBar


@dataclass(frozen=True)
class _ScreeningProgress:
    state: status.ScreeningStatus
    figure: Figure | None


def _compute_screening_progress(
    retrieval: RetrievalProject, progress: ProgressCallback
) -> Iterator[_ScreeningProgress]:
    time.sleep(PAINT_DELAY_SECONDS)
    screening_status = status.compute_status(retrieval)
    yield _ScreeningProgress(
        screening_status, build_progress_figure(screening_status) if screening_status.read_count else None
    )


class _StoppingRuleBox(QFrame):
    def __init__(self, title: str, setting_field: QWidget) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self.conclusion_label, self.explanation_label = build_heading(""), build_label(word_wrap=True)
        self.output_widgets = self.conclusion_label, self.explanation_label
        self.conclusion_label.setWordWrap(True)
        self.explanation_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.explanation_label.setMinimumHeight(
            3 * self.fontMetrics().lineSpacing()
        )  # so that the fields below do not move
        layout = build_column(
            build_label(title, is_muted=True),
            self.conclusion_label,
            self.explanation_label,
            build_labelled_form(setting_field),
            margin=SPACING_MEDIUM,
        )
        layout.setSpacing(SPACING_SMALL)
        self.setLayout(layout)

    def show_result(self, conclusion: str, explanation: str) -> None:
        """Display the rule's `conclusion` and `explanation`."""
        self.conclusion_label.setText(conclusion)
        self.explanation_label.setText(explanation)


class StoppingPanel(QWidget):
    """Panel with the screening progress plot, the cost rule and the recall test."""

    def __init__(
        self, project_part: ProjectPart[RetrievalProject], binder: ControlBinder[RetrievalProject], error_bar: NoticeBar
    ) -> None:
        super().__init__()
        self.cost = binder.create_number_field(
            tr("Screening cost c"),
            tr(
                "The cost of screening an irrelevant record, relative to a miss. At 0.02, one relevant record is "
                "worth screening 50."
            ),
            lambda retrieval: retrieval.screening.cost,
            lambda retrieval, cost: editing.update_screening(retrieval, cost=require_number(cost)),
        )
        self.recall = binder.create_number_field(
            tr("Target recall %"),
            tr("The share of this collection's relevant records that you want to be sure of having found."),
            lambda retrieval: float(f"{100 * retrieval.screening.recall:.12g}"),
            lambda retrieval, recall: editing.update_screening(retrieval, recall=require_number(recall) / 100),
        )
        self.counts_label = build_heading("")
        self.counts_label.setWordWrap(True)
        self.plot = FigureView(FigureKind.PROGRESS, tr("The plot appears with the first judgement."), show_title=False)
        self.cost_rule_box = _StoppingRuleBox(tr("Stopping rule: cost (estimate)"), self.cost)
        self.recall_rule_box = _StoppingRuleBox(tr("Stopping rule: recall (test)"), self.recall)
        self.setLayout(build_column(self.counts_label, (self.plot, 1), self.cost_rule_box, self.recall_rule_box))
        self.controller = ResultController(self, self._show_status, error_bar=error_bar)
        self.controller.set_job_factory(lambda: partial(_compute_screening_progress, project_part.value), self)
        self.controller.set_outputs(
            _ScreeningProgress,
            self.counts_label,
            self.plot,
            *self.cost_rule_box.output_widgets,
            *self.recall_rule_box.output_widgets,
        )
        project_part.changed.connect(self.controller.recompute_results)

    def _show_status(self, screening_progress: _ScreeningProgress) -> None:
        self.counts_label.setText(format_progress(screening_progress.state))
        self.plot.show_figure(screening_progress.figure)
        self.cost_rule_box.show_result(*describe_cost_rule(screening_progress.state))
        self.recall_rule_box.show_result(*describe_recall_rule(screening_progress.state))
