"""Plan a new study from a fitted one: list the effects that can be planned for, and build their plans."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import log

import numpy as np

from core.common.messages import InputError, tr
from core.common.numbers import FloatArray, IntArray
from core.psychometric.group.effects import Effect
from core.psychometric.group.measures import Measure
from core.psychometric.group.planning import (
    PowerModel,
    build_power_model,
    compute_cell_information,
    compute_trials_per_level,
)
from core.psychometric.group.summary import GroupSummary
from core.psychometric.labels import get_factor_levels, has_group
from core.psychometric.study import MAX_PLANNED_PARTICIPANTS, PlanTarget, Study

_TRIAL_FACTORS = (0.5, 1, 2, 4)
_CURVE_POINT_COUNT = 24
_MIN_PLOTTED_COUNT, _UNREACHED_PLOTTED_COUNT = 20, 100  # participants


@dataclass(frozen=True)
class Plan:
    """The probability of a clear result for one effect, by participants and trials at each level."""

    effect: Effect
    measure: Measure
    effect_size: float | None
    """The assumed difference or ratio, or None if the effect is drawn from the posterior."""
    power_model: PowerModel
    trial_count: int
    participant_count: int
    """The number typed, or the fewest that reach the target, or else the most that are considered."""
    probability: float
    is_target_unreachable: bool

    def list_trial_counts(self) -> list[int]:
        """List the numbers of trials at each level to compare with `trial_count`, including it."""
        return sorted({max(round(factor * self.trial_count), 1) for factor in _TRIAL_FACTORS})

    def compute_curves(self) -> tuple[IntArray, FloatArray]:
        """Return numbers of participants, and the probabilities [trial count, participant count]."""
        model = self.power_model
        max_count = _UNREACHED_PLOTTED_COUNT if self.is_target_unreachable else 2 * self.participant_count
        max_count = max(max_count, _MIN_PLOTTED_COUNT, 2 * model.min_participant_count)
        group_sizes = np.geomspace(model.min_participant_count, max_count, _CURVE_POINT_COUNT) / model.group_count
        counts = model.group_count * np.round(group_sizes).astype(int)
        counts = np.union1d(counts, [min(self.participant_count, counts[-1])])
        return counts, np.array(
            [[model.compute_probability(count, trials) for count in counts] for trials in self.list_trial_counts()]
        )


def can_plan(study: Study) -> bool:
    """Return whether `study` has several participants and an effect to plan for."""
    return has_group(study) and any(len(levels) > 1 for levels in get_factor_levels(study).values())


def get_plan_target(effect: Effect, measure: Measure) -> PlanTarget:
    """Return the labels by which a project refers to `effect` on `measure`."""
    return PlanTarget(measure.key, effect.factor, effect.levels, effect.other_factor, effect.other_levels)


def list_plan_targets(summary: GroupSummary) -> dict[PlanTarget, tuple[Effect, Measure]]:
    """List the effects that the study determines, with those on primary measures first within each effect."""
    cell_weights = np.eye(len(summary.design.cells))
    determined_masks = {
        measure: np.array([summary.compute_draws(measure, weights) is not None for weights in cell_weights])
        for measure in summary.measures
    }
    return {
        get_plan_target(effect, measure): (effect, measure)
        for effect in summary.effects
        for measure in sorted(summary.measures, key=lambda measure: not measure.is_primary)
        if not summary.is_shared(effect, measure) and determined_masks[measure][effect.weights != 0].all()
    }


def build_plan(summary: GroupSummary) -> Plan:
    """Build the plan that the study's settings ask for. Raise InputError if the study cannot give one."""
    settings, targets = summary.study.plan, list_plan_targets(summary)
    target = settings.target if settings.target in targets else next(iter(targets), None)
    plans = []
    if target:
        # A typed size belongs to its own effect, and is not carried over if that has been relabelled or removed.
        effect_size = settings.effect_size if target == settings.target else None
        is_size_required = effect_size is None and settings.participant_count is None
        if is_size_required and not summary.estimate_effect(*targets[target]).sign:
            raise InputError(
                tr("The effect found is not clear. Under True effect, type the smallest effect of interest.")
            )
        counts = [settings.participant_count], [settings.trial_count]
        plans = build_plans(summary, [(*targets[target], effect_size)], *counts)
    if not plans:
        raise InputError(tr("The data determine no effect to plan for."))
    return plans[0]


def build_plans(
    summary: GroupSummary,
    effects: Sequence[tuple[Effect, Measure, float | None]],
    participant_counts: Sequence[int | None],
    trial_counts: Sequence[int | None],
) -> list[Plan]:
    """Build a plan for each (effect, measure, assumed size) that the study determines, and each pair of counts.

    A participant count of None is the fewest that reach the target, and a trial count of None is the present one.
    """
    if summary.design.is_single_observer:
        raise InputError(tr("Planning needs several participants, to know how much people differ."))
    information, plans = compute_cell_information(summary.posterior), []
    present_trial_count = get_present_trial_count(summary)
    for effect, measure, size in effects:
        if size is not None and measure.is_ratio and size <= 0:
            raise InputError(tr("This effect is a ratio, so it must be above 0."))
        additive_size = log(size) if size is not None and measure.is_ratio else size
        if model := build_power_model(summary, information, effect, measure, additive_size):
            for typed_count, typed_trial_count in product(participant_counts, trial_counts):
                trial_count = typed_trial_count or present_trial_count
                if typed_count and typed_count < model.min_participant_count:
                    raise InputError(
                        tr("This design needs at least {count} participants.", count=model.min_participant_count)
                    )
                count = typed_count or model.find_participant_count(summary.study.plan.probability, trial_count)
                planned_count = count or MAX_PLANNED_PARTICIPANTS
                probability = model.compute_probability(planned_count, trial_count)
                plans.append(Plan(effect, measure, size, model, trial_count, planned_count, probability, not count))
    return plans


def get_present_trial_count(summary: GroupSummary) -> int:
    """Return the study's own number of trials at each level, rounded."""
    return max(round(compute_trials_per_level(summary.posterior)), 1)
