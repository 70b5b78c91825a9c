"""The view that plans a new study from the fitted one."""

from collections.abc import Iterator
from copy import replace
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from core.analysis.psychometric import planning
from core.analysis.psychometric.group import fit_group
from core.common.messages import InputError, tr
from core.common.progress import ProgressCallback
from core.plotting.description import Figure
from core.project.figure_kinds import FigureKind
from core.psychometric.group.summary import GroupSummary
from core.psychometric.study import PlanTarget, Study
from core.reporting.figures.planning import build_plan_figure
from core.reporting.psychometric.planning import format_plan_sentences, format_target_name
from gui.plots.figure_view import FigureView
from gui.state.document import ProjectPart
from gui.state.result_controller import ResultController
from gui.widgets.controls import ControlBinder, require_integer, require_number
from gui.widgets.layout import SPACING_LARGE, build_button, build_column, build_label, build_row, build_text_pane
from gui.widgets.pending_edits import wait_until_current

_SENTENCE_LINE_COUNT = 5


@dataclass(frozen=True)
class TargetsStage:
    """The name of each effect that can be planned for, and the study's own number of trials at each level."""

    names: dict[PlanTarget, str]
    trial_count: int


@dataclass(frozen=True)
class PlanStage:
    """The plan, with its figure and sentences."""

    plan: planning.Plan
    figure: Figure
    sentences: str


def compute_plan_stages(study: Study, progress: ProgressCallback) -> Iterator[TargetsStage | PlanStage]:
    """Yield the effects to choose from, and then the plan for the chosen one."""
    summary = GroupSummary(study, fit_group(study, progress))
    names = {target: format_target_name(*pair) for target, pair in planning.list_plan_targets(summary).items()}
    yield TargetsStage(names, planning.get_present_trial_count(summary))
    plan = planning.build_plan(summary)
    yield PlanStage(plan, build_plan_figure(plan, study.plan.probability), format_plan_sentences(summary, plan))


def _to_count(value: float | None) -> int | None:
    return None if value is None else require_integer(value)


class PlanView(QWidget):
    """The settings, plot and sentences of a plan. It computes only while visible."""

    def __init__(self, part: ProjectPart[Study]) -> None:
        super().__init__()
        self._part = part
        binder = ControlBinder(part)
        self.target = binder.create_combo_box(
            tr("Effect"),
            tr("The effect that the new study is to show."),
            {},
            lambda study: study.plan.target,
            lambda study, target: replace(study, plan=replace(study.plan, target=target, effect_size=None)),
        )
        self.effect_size = binder.create_number_field(
            tr("True effect"),
            tr("A difference or a ratio, as in the results. Leave blank for the effect found, with its uncertainty."),
            lambda study: study.plan.effect_size if study.plan.target == self.target.value else None,
            lambda study, size: replace(study, plan=replace(study.plan, target=self.target.value, effect_size=size)),
        )
        self.effect_size.fields[0].setPlaceholderText(tr("As found"))
        self.participant_count = binder.create_number_field(
            tr("Participants"),
            tr("In all groups together. Leave blank for the fewest that reach the target."),
            lambda study: study.plan.participant_count,
            lambda study, count: replace(study, plan=replace(study.plan, participant_count=_to_count(count))),
        )
        self.trial_count = binder.create_number_field(
            tr("Trials a level"),
            tr("For each participant, at each stimulus level in each condition. Leave blank for the present number."),
            lambda study: study.plan.trial_count,
            lambda study, count: replace(study, plan=replace(study.plan, trial_count=_to_count(count))),
        )
        self.probability = binder.create_number_field(
            tr("Target (%)"),
            tr("The required probability that the new study's credible interval excludes the null value."),
            lambda study: round(100 * study.plan.probability, 6),
            lambda study, percent: replace(study, plan=replace(study.plan, probability=require_number(percent) / 100)),
        )
        self.report_check_box = binder.create_check_box(
            tr("Include in exports"),
            tr("Add the plan to the report and the workbook."),
            lambda study: study.plan.is_reported,
            lambda study, is_reported: replace(study, plan=replace(study.plan, is_reported=is_reported)),
        )
        self.figure_view = FigureView(FigureKind.PLAN, tr("Fitting…"), show_title=False)
        self.sentence_view = build_text_pane(tr("The plan in words"))
        self.sentence_view.setFixedHeight(_SENTENCE_LINE_COUNT * self.fontMetrics().lineSpacing() + SPACING_LARGE)
        self.copy_button = build_button(
            tr("Copy plan"), self._copy_sentences, tr("Copy the text for a preregistration.")
        )
        self._build_layout()
        self.controller: ResultController[TargetsStage | PlanStage] = ResultController(
            self, self._show_stage, on_error=self._show_error
        )
        self.controller.set_job_factory(lambda: partial(compute_plan_stages, part.value), self)
        self.controller.set_outputs(PlanStage, self.figure_view, self.sentence_view)
        self._binder = binder
        part.changed.connect(self.controller.recompute_results)

    def _build_layout(self) -> None:
        grid = QGridLayout()
        for column, field in enumerate((self.effect_size, self.participant_count, self.trial_count, self.probability)):
            grid.addWidget(build_label(field.accessibleName()), 0, column)
            grid.addWidget(field, 1, column)
        self.setLayout(
            build_column(
                build_row(build_label(self.target.accessibleName()), (self.target, 1)),
                grid,
                (self.figure_view, 1),
                self.sentence_view,
                build_row(self.report_check_box, None, self.copy_button),
            )
        )

    def _show_stage(self, stage: TargetsStage | PlanStage) -> None:
        if isinstance(stage, TargetsStage):
            self.target.set_options(stage.names)
            self.target.setCurrentIndex(0)
            self.target.select_value(self._part.value.plan.target)
            self.trial_count.set_placeholder_values([stage.trial_count])
            self._binder.notify_observers()
            return
        plan = stage.plan
        self.participant_count.fields[0].setPlaceholderText(
            f"> {plan.participant_count}" if plan.is_target_unreachable else str(plan.participant_count)
        )
        self.figure_view.show_figure(stage.figure)
        self.sentence_view.setPlainText(stage.sentences)

    def _show_error(self, error: InputError) -> None:
        self.figure_view.canvas.placeholder_text = str(error)
        self.figure_view.show_figure(None)
        self.participant_count.fields[0].setPlaceholderText("")
        self.sentence_view.clear()
        self.controller.mark_current(PlanStage)

    def _copy_sentences(self) -> None:
        if wait_until_current(self.sentence_view):
            QApplication.clipboard().setText(self.sentence_view.toPlainText())
