"""Page for the results of a group, or of one observer's conditions."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressBar, QStackedWidget, QWidget

from core.analysis.psychometric.context import StudyContext
from core.common.messages import InputError, tr
from core.project.figure_kinds import FigureKind
from core.psychometric.study import Study
from core.reporting.psychometric.group.error_notice import build_error_notice
from gui.psychometric.group_findings import FindingsView
from gui.psychometric.group_settings import EvidenceSettings
from gui.psychometric.group_stages import (
    ChecksStage,
    EstimatesStage,
    EvidenceStage,
    GroupStage,
    IndividualsStage,
    compute_group_stages,
)
from gui.psychometric.group_views import GroupViews
from gui.psychometric.settings import SigmoidSettings
from gui.state.document import ProjectPart
from gui.state.result_controller import ResultController
from gui.widgets.controls import ControlBinder
from gui.widgets.layout import (
    SPACING_LARGE,
    SPACING_MEDIUM,
    build_button,
    build_column,
    build_row,
    build_splitter,
    build_text_pane,
    wrap_layout,
)
from gui.widgets.notice_bar import NoticeBar
from gui.widgets.pending_edits import wait_until_current

_SENTENCE_LINE_COUNT = 5  # enough for the evidence and the estimate of one finding
_PROGRESS_BAR_SIZE = (120, 12)


class GroupPage(QWidget):
    """The findings beside their plot. It computes only while visible, so as not to slow the editing of a curve."""

    def __init__(
        self, project_part: ProjectPart[Study], binder: ControlBinder[Study], create_context: Callable[[], StudyContext]
    ) -> None:
        super().__init__()
        self._part, self._estimates = project_part, EstimatesStage()
        self.findings_view, self.views, self.settings = (
            FindingsView(),
            GroupViews(project_part),
            EvidenceSettings(project_part, binder),
        )
        self.sigmoid, self.notice_bar, self.error_layout = SigmoidSettings(binder), NoticeBar(), build_column()
        self.error_bar, self._findings_stack = NoticeBar(), QStackedWidget()
        self.sigmoid.shape.fit_to_options()
        binder.add_observer(lambda study: self.sigmoid.setHidden(study.model.is_signal_detection))
        self.sentence_view = build_text_pane(tr("The selected row in words"))
        self.sentence_view.setFixedHeight(_SENTENCE_LINE_COUNT * self.fontMetrics().lineSpacing() + SPACING_LARGE)
        self.copy_button = build_button(
            tr("Copy results"), self._copy_sentences, tr("Copy a sentence for each row, including the expanded ones.")
        )
        self.copy_methods_button = build_button(
            tr("Copy methods"), self._copy_methods, tr("Copy the text for a methods section.")
        )
        self.progress_bar = QProgressBar(textVisible=False)
        self.progress_bar.setAccessibleName(tr("Progress"))
        self.progress_bar.setMaximumSize(*_PROGRESS_BAR_SIZE)
        self._build_layout()
        # A fit takes seconds, so the old results are disabled at once.
        self.controller: ResultController[GroupStage] = ResultController(
            self, self._show_stage, on_error=self._show_error, stale_delay_ms=0
        )
        self.controller.set_job_factory(lambda: partial(compute_group_stages, create_context()), self)
        self.controller.set_progress_bar(self.progress_bar)
        self._set_outputs()
        self.views.clear_results(tr("Fitting…"))
        self.findings_view.currentItemChanged.connect(self._on_row_selected)
        binder.add_observer(self._update_controls)

    def _build_layout(self) -> None:
        error_pane_layout = build_column(self.error_bar)
        error_pane_layout.addStretch()
        self._error_pane = wrap_layout(error_pane_layout)
        self._findings_stack.addWidget(self.findings_view)
        self._findings_stack.addWidget(self._error_pane)
        findings_layout = build_column(
            build_row(self.sigmoid, None, self.progress_bar, self.copy_button, self.copy_methods_button),
            (self._findings_stack, 1),
            self.sentence_view,
            self.error_layout,
            self.settings,
        )
        views_layout = build_column((self.views, 1), self.notice_bar)
        panes = (wrap_layout(findings_layout), 510, 0), (wrap_layout(views_layout), 740, 1)
        splitter = build_splitter("group-findings", Qt.Orientation.Horizontal, *panes)
        self.setLayout(build_column(splitter, margin=SPACING_MEDIUM))

    def _set_outputs(self) -> None:
        estimate_views = self.views.get_outputs(
            (FigureKind.GROUP_TREND, FigureKind.LAW, FigureKind.GROUP_CURVES, FigureKind.GROUP_CONTRASTS),
            ("laws", "cells", "random-effects"),
        )
        individual_views = self.views.get_outputs(
            (FigureKind.GROUP_DOTS, FigureKind.COVARIATES), ("individuals", "prevalence", "individual-contrasts")
        )
        self.controller.set_outputs(
            EstimatesStage, self.findings_view, self.error_bar, self.notice_bar, *estimate_views
        )
        self.controller.set_outputs(EvidenceStage, self.sentence_view)
        self.controller.set_outputs(IndividualsStage, *individual_views)
        self.controller.set_outputs(ChecksStage, self.views.methods_view)

    def _update_controls(self, study: Study) -> None:
        self.findings_view.set_credible_level(study.reporting.interval)
        self.views.update_options(study)

    def _show_stage(self, stage: GroupStage) -> None:
        match stage:
            case EstimatesStage():
                self.error_bar.show_notices([])
                self._findings_stack.setCurrentWidget(self.findings_view)
                self.findings_view.show_findings(stage.findings, is_evidence_pending=True)
                self.notice_bar.show_notices(stage.notices)
                self.settings.show_prior_scales(stage.prior_scales)
                self.views.show_results(stage.figures, stage.tables)
                if stage.trend_factor and stage.trend_factor != self._estimates.trend_factor:
                    self.views.chooser.select_value("trend")
                self._estimates = stage
            case EvidenceStage():
                self.findings_view.show_findings(stage.findings)
                self._show_selected_sentences()
            case IndividualsStage():
                self.views.show_results(stage.figures, stage.tables)
            case ChecksStage():
                self.views.methods_view.setPlainText(stage.methods)
                self.notice_bar.show_notices(stage.notices)

    def _show_error(self, error: InputError) -> None:
        self.findings_view.show_findings([])
        self.sentence_view.clear()
        self.views.clear_results("")
        self.notice_bar.show_notices([])
        self.error_bar.show_notices([build_error_notice(self._part.value, error)])
        self._findings_stack.setCurrentWidget(self._error_pane)
        self.controller.mark_current(EstimatesStage)

    def _show_selected_sentences(self) -> None:
        row = self.findings_view.selected_row
        self.sentence_view.setPlainText(row.sentences if row else "")

    def _on_row_selected(self) -> None:
        """Show the sentences of the selected row, and its plot unless the user has chosen another kind of view."""
        self._show_selected_sentences()
        row, chooser = self.findings_view.selected_row, self.views.chooser
        if row is None or chooser.value not in ("estimates", "trend", "covariates"):
            return
        if any(covariate.name in row.finding.term for covariate in self._part.value.covariates):
            chooser.select_value("covariates")
        elif self._estimates.trend_factor in row.finding.term:
            chooser.select_value("trend")
        elif chooser.value == "covariates":
            chooser.select_value("estimates")

    def _copy_sentences(self) -> None:
        if wait_until_current(self.sentence_view):
            sentences = [*self.findings_view.iter_sentences(), *self._estimates.law_sentences]
            QApplication.clipboard().setText("\n".join(sentences))

    def _copy_methods(self) -> None:
        if wait_until_current(self.views.methods_view):
            QApplication.clipboard().setText(self.views.methods_view.toPlainText())
