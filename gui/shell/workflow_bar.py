"""Workflow steps in the status bar, with the current step marked and the next one highlighted."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon, QPalette
from PySide6.QtWidgets import QToolButton, QWidget

from core.common.messages import tr
from core.project.project import PartName, Project
from core.psychometric.labels import has_conditions
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.retrieval_project import Collection
from core.retrieval.screening.sampling import count_judged_records
from core.retrieval.team import STAGES
from gui.widgets.icons import build_icon
from gui.widgets.layout import SPACING_SMALL, build_label, build_row, build_tool_button, set_name_and_tooltip

_MAX_STEP_COUNT = 6


@dataclass(frozen=True)
class WorkflowStep:
    """One workflow step, which opens `page` or triggers the menu action `action`."""

    title: str
    tooltip: str
    page: str = ""
    action: str = ""
    is_complete: bool = False
    is_in_progress: bool = False
    """Whether the step's page has unfinished work. No later step is suggested from that page."""
    has_priority: bool = False
    """Whether the step is suggested before any other, whatever its position."""
    disabled_reason: str = ""
    """Why the step is unavailable, or an empty string if it is available."""


def _build_study_steps(project: Project) -> list[WorkflowStep]:
    user_curves = [curve for curve in project.study.curves if curve.counts.rows and not curve.is_example]
    curves = [curve for curve in project.study.curves if curve.counts.rows]
    participants = {curve.participant for curve in curves} - {""}
    no_counts_reason = "" if curves else tr("Type or import some counts first.")
    is_single_observer = has_conditions(project.study)
    no_group_reason = (
        ""
        if len(participants) > 1 or is_single_observer
        else tr("This needs two or more participants, or a factor with two or more levels.")
    )
    return [
        WorkflowStep(
            tr("Import files"),
            tr("Read counts or trials from files."),
            action="import-counts",
            is_complete=bool(user_curves),
        ),
        WorkflowStep(
            tr("Check the fits"),
            tr("See every curve with its estimates."),
            page="curves",
            disabled_reason=no_counts_reason,
        ),
        WorkflowStep(
            tr("Effects") if is_single_observer else tr("Group results"),
            tr("The effect of each factor, and the evidence for or against it."),
            page="group",
            disabled_reason=no_group_reason,
        ),
        WorkflowStep(
            tr("Figure"),
            tr("Lay out a figure for a paper, and save it."),
            action="export-figure",
            disabled_reason=no_counts_reason,
        ),
    ]


def _build_review_steps(collection: Collection, is_screened: bool) -> list[WorkflowStep]:
    """Return the steps for conflicts and full texts, each only if `collection` has any.

    Neither is complete unless `is_screened`, since further screening can add to both.
    """
    steps = []
    stage_decisions = [collection.get_decisions(stage) for stage in STAGES] if collection.team.colleagues else []
    if any(len(decisions.queue) for decisions in stage_decisions):
        has_conflicts = any(decisions.is_conflict.any() for decisions in stage_decisions)
        steps.append(
            WorkflowStep(
                tr("Conflicts"),
                tr("Resolve the conflicts between reviewers."),
                page="reviewers",
                is_complete=is_screened and not has_conflicts,
                is_in_progress=has_conflicts,
                has_priority=has_conflicts,
            )
        )
    if collection.sought_mask.any():
        has_unassessed = bool((collection.get_decisions("full-text").grades[collection.sought_mask] == UNJUDGED).any())
        steps.append(
            WorkflowStep(
                tr("Full text"),
                tr("Assess the full text of each record that screening included."),
                page="full-text",
                is_complete=is_screened and not has_unassessed,
                is_in_progress=has_unassessed,
            )
        )
    return steps


def _build_retrieval_steps(project: Project) -> list[WorkflowStep]:
    retrieval = project.retrieval
    has_records = retrieval.source == "records" and bool(retrieval.collection.records)
    is_imported = has_records and not retrieval.collection.is_example
    has_unjudged = count_judged_records(retrieval.collection) < len(retrieval.collection.records)
    no_records_reason = "" if has_records else tr("Import the records of a database search first.")
    return [
        WorkflowStep(
            tr("Import records"), tr("Read a database's export."), action="import-records", is_complete=is_imported
        ),
        WorkflowStep(
            tr("Screen records"),
            tr("Screen the records in priority order."),
            page="screening",
            is_complete=is_imported and not has_unjudged,
            is_in_progress=has_unjudged,
            disabled_reason=no_records_reason,
        ),
        *(_build_review_steps(retrieval.collection, is_imported and not has_unjudged) if has_records else ()),
        WorkflowStep(
            tr("Search strategy"),
            tr("Test, expand and translate a search strategy."),
            page="strategy",
            disabled_reason=no_records_reason,
        ),
        WorkflowStep(tr("Report"), tr("Write the results and the methods to one file."), action="export-report"),
    ]


def _find_next_step_index(steps: list[WorkflowStep], page: str) -> int:
    """Return the index of a priority step, else of the first available after `page` and all completed steps, or -1."""
    if any(step.page == page and step.is_in_progress for step in steps):
        return -1
    if priority_indices := [index for index, step in enumerate(steps) if step.has_priority]:
        return priority_indices[0]
    last_reached_index = max(
        (index for index, step in enumerate(steps) if step.is_complete or step.page == page), default=-1
    )
    return next((index for index in range(last_reached_index + 1, len(steps)) if not steps[index].disabled_reason), -1)


class WorkflowBar(QWidget):
    """Row of buttons for the steps of the current tab's workflow."""

    step_selected = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._displayed_state: tuple[list[WorkflowStep], str] = [], ""
        muted_role = QPalette.ColorRole.PlaceholderText
        self._icons = {
            "done": build_icon("done", muted_role),
            "later": build_icon("later", muted_role),
            "next": build_icon("next"),
        }
        self.buttons: list[QToolButton] = [
            build_tool_button("next", "", partial(self._on_step_clicked, index)) for index in range(_MAX_STEP_COUNT)
        ]
        layout = build_row(self.buttons[0])
        layout.setSpacing(SPACING_SMALL)
        self._separators = [build_label("›", is_muted=True) for _ in self.buttons[1:]]
        for separator, button in zip(self._separators, self.buttons[1:], strict=True):
            layout.addWidget(separator)
            layout.addWidget(button)
        self.setLayout(layout)

    @property
    def next_step(self) -> WorkflowStep | None:
        """The suggested next step, or None."""
        steps, index = self._displayed_state[0], _find_next_step_index(*self._displayed_state)
        return steps[index] if index >= 0 else None

    def show_steps(self, project: Project, part_name: PartName, page: str) -> None:
        """Display the steps for `part_name` of `project`, marking the step of `page` as current."""
        steps = _build_study_steps(project) if part_name == "study" else _build_retrieval_steps(project)
        if (steps, page) == self._displayed_state:
            return
        self._displayed_state = steps, page
        next_step = self.next_step
        for index, separator in enumerate(self._separators, 1):
            separator.setVisible(index < len(steps))
            self.buttons[index].setVisible(index < len(steps))
        for button, step in zip(self.buttons[: len(steps)], steps, strict=True):
            button.setText(step.title)
            set_name_and_tooltip(button, step.title, step.disabled_reason or step.tooltip)
            button.setEnabled(not step.disabled_reason)
            button.setIcon(self._get_step_icon(step, step is next_step))
            button.setProperty("offered", step is next_step)
            button.setProperty("current", step.page == page)
            button.style().polish(button)

    def _get_step_icon(self, step: WorkflowStep, is_next: bool) -> QIcon:
        """Return the icon of `step`. Every state has one, so that button widths are constant."""
        return self._icons["next" if is_next else "done" if step.is_complete else "later"]

    def _on_step_clicked(self, index: int) -> None:
        self.step_selected.emit(self._displayed_state[0][index])
