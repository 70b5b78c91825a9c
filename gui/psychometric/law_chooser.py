"""Controls for choosing the law over each numeric factor."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.analysis.psychometric.laws import list_law_factors
from core.common.messages import format_excerpt, tr
from core.project.psychometric.analysis_settings import set_law
from core.psychometric.study import LawKind, Study
from core.reporting.psychometric.laws import LAW_FORMULAS, get_law_names
from gui.state.document import ProjectPart
from gui.widgets.controls import OptionComboBox
from gui.widgets.layout import build_label, build_row, wrap_layout

_MAX_FACTOR_LENGTH = 16  # characters, so that two choosers fit beside each other


class LawChooser(QWidget):
    """A combo box for each numeric factor with three or more levels. It is hidden if there is no such factor."""

    law_chosen = Signal()
    """Emitted when the user chooses a law, but not when they remove one."""

    def __init__(self, project_part: ProjectPart[Study]) -> None:
        super().__init__()
        self._part, self._layout = project_part, build_row()
        self._content: QWidget | None = None
        self.combo_boxes: dict[str, OptionComboBox] = {}
        self.setLayout(self._layout)
        project_part.changed.connect(self._update_controls)
        self._update_controls()

    def _update_controls(self) -> None:
        study = self._part.value
        factors = list_law_factors(study)
        if factors != list(self.combo_boxes):
            self._create_controls(factors)
        for factor, combo_box in self.combo_boxes.items():
            combo_box.select_value(dict(study.laws).get(factor, ""))
        if not factors or self.parentWidget():  # Showing a widget that has no parent yet would open a window.
            self.setVisible(bool(factors))

    def _create_controls(self, factors: list[str]) -> None:
        if self._content:
            self._content.hide()
            self._content.deleteLater()
        names, row = get_law_names(), build_row()
        formulas = [f"{name}: y = {LAW_FORMULAS[kind]}" for kind, name in names.items()]
        tooltip = "\n".join([tr("Fit a law to the estimates y, as a function of this factor's value x."), *formulas])
        self.combo_boxes = {}
        for factor in factors:
            label = tr("Law over {factor}", factor=format_excerpt(factor, _MAX_FACTOR_LENGTH))
            combo_box = self.combo_boxes[factor] = OptionComboBox(label, tooltip, {"": tr("No law"), **names})
            combo_box.setMinimumContentsLength(_MAX_FACTOR_LENGTH)
            combo_box.activated.connect(partial(self._choose_law, factor))
            row.addWidget(build_label(label))
            row.addWidget(combo_box)
        self._content = wrap_layout(row)
        self._layout.addWidget(self._content)

    def _choose_law(self, factor: str, _index: int) -> None:
        kind: LawKind | None = self.combo_boxes[factor].value or None
        self._part.apply_edit(tr("Choose a law"), lambda study: set_law(study, factor, kind))
        if kind:
            self.law_chosen.emit()
