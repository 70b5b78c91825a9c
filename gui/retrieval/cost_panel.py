"""Controls for the cost ratio c: a field, a slider, wasted reads per miss, and a recall target."""

import math
from copy import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QWidget

from core.analysis.retrieval.decision import Decision
from core.common.messages import InputError, tr
from core.project.retrieval.editing import set_cost
from core.retrieval.retrieval_project import RetrievalProject
from gui.state.document import ProjectPart
from gui.widgets.controls import ControlBinder, require_number
from gui.widgets.layout import build_column, build_heading, build_label, build_labelled_form, set_name_and_tooltip

_STEPS_PER_DECADE = 40


def _convert_position_to_cost(position: int) -> float:
    return float(f"{10 ** (position / _STEPS_PER_DECADE):.2g}")


def _set_reads_per_miss(retrieval: RetrievalProject, reads_per_miss: float | None) -> RetrievalProject:
    if require_number(reads_per_miss) <= 0:
        raise InputError(tr("Enter a number above 0."))
    return set_cost(retrieval, 1 / require_number(reads_per_miss))


def _set_recall_target(retrieval: RetrievalProject, percentage: float | None) -> RetrievalProject:
    return replace(retrieval, recall_target=None if percentage is None else percentage / 100)


class CostPanel(QWidget):
    """Panel that sets the cost ratio c directly or through a recall target."""

    def __init__(self, project_part: ProjectPart[RetrievalProject], binder: ControlBinder[RetrievalProject]) -> None:
        super().__init__()
        self._part = project_part
        tooltip = tr(
            "The cost of reading an irrelevant document, relative to missing a relevant one. Lower c retrieves more."
        )
        self.cost = binder.create_number_field(
            tr("Cost c"),
            tooltip,
            lambda retrieval: None if retrieval.recall_target else float(f"{retrieval.cost:.12g}"),
            lambda retrieval, cost: set_cost(retrieval, require_number(cost)),
        )
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(-3 * _STEPS_PER_DECADE, 2 * _STEPS_PER_DECADE)
        self.slider.setSingleStep(2)
        set_name_and_tooltip(self.slider, tr("Cost c"), tooltip)
        self.reads_per_miss = binder.create_number_field(
            tr("Miss weight 1/c"),
            tr("The cost of a false negative (a miss), relative to a false positive. That is 1/c."),
            lambda retrieval: (
                float(f"{1 / retrieval.cost:.4g}") if retrieval.cost > 1e-100 and not retrieval.recall_target else None
            ),
            _set_reads_per_miss,
        )
        self.recall_target = binder.create_number_field(
            tr("Target recall %"),
            tr("c is then chosen so that this recall holds with 90% probability. Setting c clears the target."),
            lambda retrieval: retrieval.recall_target and float(f"{100 * retrieval.recall_target:.12g}"),
            _set_recall_target,
        )
        self.target_summary_label = build_label(word_wrap=True, is_muted=True)
        self._merge_key = object()
        self.slider.sliderPressed.connect(self._reset_merge_key)
        self.slider.sliderReleased.connect(self._reset_merge_key)
        self.slider.valueChanged.connect(self._on_slider_changed)
        fields = build_labelled_form(self.cost, self.reads_per_miss, self.recall_target)
        fields.insertRow(1, self.slider)
        self.setLayout(build_column(build_heading(tr("Cost")), fields, self.target_summary_label))
        binder.add_observer(self._update_controls)

    def _update_controls(self, retrieval: RetrievalProject) -> None:
        self.target_summary_label.setVisible(retrieval.recall_target is not None)
        if retrieval.recall_target is None:
            self._set_slider_cost(retrieval.cost)

    def show_decision(self, decision: Decision, target_summary: str) -> None:
        """Show `target_summary`. A cost derived from a recall target is a placeholder, since it was not entered."""
        cost, has_recall_target = decision.retrieval.cost, decision.retrieval.recall_target is not None
        self.target_summary_label.setText(target_summary)
        self.cost.set_placeholder_values([cost] * has_recall_target)
        self.reads_per_miss.set_placeholder_values([round(1 / cost, 1)] if has_recall_target and cost else [])
        if has_recall_target:
            self._set_slider_cost(cost)

    def _set_slider_cost(self, cost: float) -> None:
        if _convert_position_to_cost(self.slider.value()) != cost:
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(_STEPS_PER_DECADE * math.log10(max(cost, 1e-9))))

    def _reset_merge_key(self) -> None:
        self._merge_key = object()

    def _on_slider_changed(self, position: int) -> None:
        self._part.apply_edit(
            tr("Cost c"), lambda retrieval: set_cost(retrieval, _convert_position_to_cost(position)), self._merge_key
        )
