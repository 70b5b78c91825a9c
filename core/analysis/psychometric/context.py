"""The study and the selections from which figures and exports are built."""

from dataclasses import dataclass, field

from core.project.saved_figures import CurveSelection
from core.psychometric.study import Study


@dataclass(frozen=True)
class StudyContext:
    """A study, and which of its results to show."""

    study: Study
    curve_index: int = 0
    """The index of the curve that single-curve figures show."""
    include_goodness_of_fit: bool = True
    """Whether tables and the report give the goodness of fit, which takes most of the time."""
    curve_selection: CurveSelection = field(default_factory=CurveSelection)
    """The curve selection of the figure being drawn. It never changes a result."""
