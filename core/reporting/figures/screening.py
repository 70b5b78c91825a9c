"""The figure of a screening's progress."""

import numpy as np

from core.common.messages import tr
from core.plotting.description import Figure, Line, Mark, Panel, Points, Scale
from core.retrieval.screening.status import ScreeningStatus


def build_progress_figure(status: ScreeningStatus) -> Figure:
    """Build the recall curve: relevant records found against records screened."""
    relevant_ranks = np.flatnonzero(status.is_relevant) + 1.0
    x = np.r_[0, np.column_stack([relevant_ranks - 1, relevant_ranks]).ravel(), status.read_count]
    y = np.repeat(np.arange(status.relevant_count + 1.0), 2)
    marks: list[Mark] = [Line(x, y, width=2), Points(x[-1:], y[-1:], "accent")]
    if (
        status.is_complete and status.ranked_count
    ):  # The random-order baseline needs the total number of relevant records.
        marks[0] = Line(x, y, width=2, name=tr("Screening order"))
        marks.append(Line(x[[0, -1]], y[[0, -1]], "muted", 1, dashed=True, name=tr("Random order")))
    x_scale = Scale((0, 1.05 * max(status.read_count, 10)), tr("Number of records screened"))
    y_scale = Scale((0, 1.1 * max(status.relevant_count, 5)), tr("Relevant records found"))
    return Figure([Panel(x_scale, y_scale, marks, legend_corner=(1, 0))])
