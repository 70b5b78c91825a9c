"""State of the curve selection."""

from PySide6.QtCore import QObject, Signal

from core.psychometric.labels import sort_curves_by_design
from core.psychometric.study import Curve, Study
from gui.state.document import ProjectPart


class CurveSelectionModel(QObject):
    """Track the selected curve's ID. Construct it before the views, so that it handles each edit before they do."""

    about_to_change = Signal()
    changed = Signal()
    """Emitted when the user selects another curve. An edit that moves the selection emits only the part's `changed`."""

    def __init__(self, project_part: ProjectPart[Study]) -> None:
        super().__init__(project_part)
        self._part, self._previous_curves = project_part, project_part.value.curves
        self.curve_id = self._previous_curves[0].id
        project_part.changed.connect(self._on_study_changed)

    @property
    def index(self) -> int:
        """Index of the selected curve in the study."""
        return self._part.value.get_curve_index(self.curve_id)

    @property
    def curve(self) -> Curve:
        """The selected curve."""
        return self._part.value.curves[self.index]

    def select_curve(self, curve_id: int) -> None:
        """Select the curve with `curve_id`, if it exists."""
        if curve_id != self.curve_id and any(curve.id == curve_id for curve in self._previous_curves):
            self.about_to_change.emit()
            self.curve_id = curve_id
            self.changed.emit()

    def _on_study_changed(self) -> None:
        """Select a curve that an edit or undo changed, or the first curve if all of them changed."""
        previous_by_id, curves = {curve.id: curve for curve in self._previous_curves}, self._part.value.curves
        changed_ids = [
            curve.id
            for curve in curves
            if curve.id not in previous_by_id or curve.counts != previous_by_id[curve.id].counts
        ]
        if changed_ids and (self.curve_id not in changed_ids or len(changed_ids) == len(curves)):
            self.curve_id = (
                sort_curves_by_design(self._part.value)[0].id if len(changed_ids) == len(curves) else changed_ids[0]
            )
        elif all(curve.id != self.curve_id for curve in curves):
            self.curve_id = curves[min(list(previous_by_id).index(self.curve_id), len(curves) - 1)].id
        self._previous_curves = curves
