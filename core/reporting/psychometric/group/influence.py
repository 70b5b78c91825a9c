"""Sensitivity of the conclusions to outlying participants."""

from collections.abc import Iterator
from functools import reduce

from core.analysis.psychometric.group import fit_group
from core.common.messages import InputError, Notice, tr
from core.common.progress import ProgressCallback
from core.project.psychometric.label_editing import exclude_participant
from core.psychometric.group.outliers import find_guessing_participants, find_outlying_participants
from core.psychometric.group.summary import GroupSummary
from core.psychometric.study import Study
from core.reporting.psychometric.display_names import get_measure_name
from core.reporting.psychometric.group.formatting import format_effect_name, format_with_interval


def iter_influence_notices(summary: GroupSummary, progress: ProgressCallback) -> Iterator[Notice[Study]]:
    """Refit without all flagged participants, and yield a notice for the first effect whose credible sign changes."""
    if summary.design.is_single_observer:
        return
    outlier_names = [name for name, _ in find_outlying_participants(summary.posterior)]
    if not (names := list(dict.fromkeys([*find_guessing_participants(summary.posterior), *outlier_names]))):
        return
    study = reduce(exclude_participant, names, summary.study)
    try:
        reduced_summary = GroupSummary(study, fit_group(study, progress))
    except InputError:
        return
    signs = {
        (effect_estimate.effect, effect_estimate.measure): effect_estimate.sign
        for effect_estimate in summary.effect_estimates
    }
    for effect_estimate in reduced_summary.effect_estimates:
        is_reported = (
            effect_estimate.effect.kind != "simple"
            and effect_estimate.measure.is_primary
            and effect_estimate.estimate.is_identified
        )
        if (
            is_reported
            and signs.get((effect_estimate.effect, effect_estimate.measure), effect_estimate.sign)
            != effect_estimate.sign
        ):
            text = tr(
                "A conclusion depends on {names}. Without them, “{effect}” for {measure} is {value}.",
                names="; ".join(names),
                effect=format_effect_name(effect_estimate.effect),
                measure=get_measure_name(effect_estimate.measure),
                value=format_with_interval(effect_estimate.estimate),
            )
            yield Notice("influence", text)
            return
