"""The figure of a plan: the probability of a clear result against participants, for several numbers of trials."""

import numpy as np

from core.analysis.psychometric.planning import Plan
from core.common.messages import tr
from core.plotting.description import Figure, Line, Mark, Panel, Points, Scale
from core.reporting.psychometric.planning import format_target_name


def build_plan_figure(plan: Plan, target_probability: float) -> Figure:
    """Plot a curve for each number of trials, a line at `target_probability`, and a point at the planned study."""
    participant_counts, probabilities = plan.compute_curves()
    x, x_range = participant_counts.astype(float), (0.0, float(participant_counts[-1]))
    marks: list[Mark] = [Line(np.array(x_range), np.full(2, target_probability), "muted", 1.0, dashed=True)]
    for index, (trial_count, curve) in enumerate(zip(plan.list_trial_counts(), probabilities, strict=True)):
        marks.append(Line(x, curve, index, 2.6 if trial_count == plan.trial_count else 1.3, name=f"{trial_count:,}"))
    if not plan.is_target_unreachable:
        marks.append(Points(np.array([float(plan.participant_count)]), np.array([plan.probability]), size=8))
    panel = Panel(
        Scale(x_range, tr("Participants")),
        Scale((0.0, 1.02), tr("Probability of a clear result")),
        marks,
        legend_corner=(1, 0),
        title=format_target_name(plan.effect, plan.measure),
    )
    return Figure([panel], legend_title=tr("Trials a level"))
