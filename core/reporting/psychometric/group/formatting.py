"""Format group estimates as table entries, labels and sentences."""

from collections.abc import Iterable

import numpy as np

from core.common.messages import join_truncated, tr
from core.common.numbers import format_percent
from core.psychometric.curve.estimate import Estimate
from core.psychometric.group.design import Design, DesignCell
from core.psychometric.group.effects import Effect
from core.psychometric.group.measures import Measure
from core.psychometric.group.summary import EffectEstimate, GroupSummary
from core.psychometric.labels import list_participants
from core.psychometric.study import Study
from core.reporting.psychometric.display_names import get_measure_label, get_measure_name
from core.reporting.psychometric.label_columns import format_level
from core.reporting.results import TableEntry, get_display_text, make_number_entry

MAX_LISTED_NAMES = 5
_ROUNDING_FACTOR = (
    3.0  # Round more coarsely than for one curve, so that Monte Carlo error does not affect the last digit.
)


def make_interval_entries(estimate: Estimate) -> list[TableEntry]:
    """Return table entries for the point estimate and its two endpoints, which are blank if it is unidentified."""
    if not estimate.is_identified:
        return ["", "", ""]
    half_widths = estimate.value - estimate.lower, estimate.upper - estimate.value
    uncertainty = _ROUNDING_FACTOR * min(half_widths) / 2
    return [make_number_entry(value, uncertainty) for value in (estimate.value, estimate.lower, estimate.upper)]


def format_with_interval(estimate: Estimate) -> str:
    """Format `estimate` as "value [lower, upper]"."""
    return "{} [{}, {}]".format(*map(get_display_text, make_interval_entries(estimate)))


def join_names(names: Iterable[str]) -> str:
    """Join at most `MAX_LISTED_NAMES` names with semicolons."""
    return join_truncated(names, MAX_LISTED_NAMES, "; ")


def format_study_title(study: Study) -> str:
    """Return the numbers of participants and curves in `study`."""
    participants = set(list_participants(study))
    included_count = len(participants - set(dict(study.excluded_participants)))
    if len(participants) < 2:
        return tr("One observer, {curves} curves", curves=len(study.curves))
    if included_count == len(participants):
        return tr("{count} participants, {curves} curves", count=included_count, curves=len(study.curves))
    return tr("{count} of {all} participants included", count=included_count, all=len(participants))


def format_cell_name(design: Design, cell: DesignCell) -> str:
    """Return the label of `cell`, from the levels of the varying factors."""
    levels = design.get_cell_levels(cell)
    return ", ".join(f"{factor} {format_level(levels[factor])}" for factor in design.varying_factors) or tr(
        "All participants"
    )


def format_effect_name(effect: Effect) -> str:
    """Return the label of `effect`."""
    if effect.kind == "trend":
        return tr("{factor}: trend per unit", factor=effect.factor)
    contrast_name = _format_pair_name(effect.factor, effect.levels)
    if effect.kind == "interaction":
        return f"({contrast_name}) × ({_format_pair_name(effect.other_factor, effect.other_levels)})"
    if effect.kind == "simple":
        return tr(
            "{contrast}, at {factor} {level}",
            contrast=contrast_name,
            factor=effect.other_factor,
            level=effect.other_levels[0],
        )
    return contrast_name


def _format_pair_name(factor: str, levels: tuple[str, ...]) -> str:
    return tr("{factor}: {second} vs {first}", factor=factor, first=levels[0], second=levels[1])


def _describe_strata(design: Design, effect_estimate: EffectEstimate) -> str:
    """Name the strata that an effect uses, if missing cells prevent averaging over all levels of the other factors."""
    effect, cell_indices = effect_estimate.effect, np.flatnonzero(effect_estimate.effect.weights)
    other_factors = [factor for factor in design.varying_factors if factor not in (effect.factor, effect.other_factor)]
    all_strata = dict.fromkeys(
        tuple(design.get_cell_levels(cell)[factor] for factor in other_factors) for cell in design.cells
    )
    strata = dict.fromkeys(
        tuple(design.get_cell_levels(design.cells[cell_index])[factor] for factor in other_factors)
        for cell_index in cell_indices
    )
    if len(strata) == len(all_strata):
        return ""
    strata_text = "; ".join(
        ", ".join(f"{factor} {format_level(level)}" for factor, level in zip(other_factors, stratum, strict=True))
        for stratum in strata
    )
    participant_count = len(set(design.participant_indices[np.isin(design.cell_indices, cell_indices)]))
    return " " + tr("This rests only on {cells} (n = {count}).", cells=strata_text, count=participant_count)


def format_inline_name(measure: Measure) -> str:
    """Return the measure's name in lower case, unless it is an abbreviation."""
    name = get_measure_name(measure)
    return name if name.isupper() else name.lower()


def describe_cell_estimate(summary: GroupSummary, measure: Measure) -> str:
    """Return a sentence that states the estimate of `measure` in a design with one cell."""
    estimate, name = summary.cell_estimates[0][measure.key], format_inline_name(measure)
    if not estimate.is_identified:
        return tr("The data do not determine the group's {measure}.", measure=name)
    name += get_measure_label(measure).removeprefix(get_measure_name(measure))
    if summary.design.is_single_observer:
        return tr("This observer's {measure} is {value}.", measure=name, value=format_with_interval(estimate))
    return tr("The group's {measure} is {value}.", measure=name, value=format_with_interval(estimate))


def describe_effect_size(estimate: Estimate, measure: Measure) -> str:
    """Return "a ratio of …" or "a difference of …", with the interval."""
    value = format_with_interval(estimate)
    return tr("a ratio of {value}", value=value) if measure.is_ratio else tr("a difference of {value}", value=value)


def describe_effect(design: Design, effect_estimate: EffectEstimate, measure_name: str) -> str:
    """State the direction, size and posterior probability of an effect on the measure called `measure_name`."""
    effect = effect_estimate.effect
    if not effect_estimate.estimate.is_identified:
        return tr(
            "The data do not determine the {measure} well enough to judge “{effect}”.",
            effect=format_effect_name(effect),
            measure=measure_name,
        )
    text = _describe_identified_effect(design, effect_estimate, measure_name)
    if effect.kind == "simple":
        text = tr("At {factor} {level}: {text}", factor=effect.other_factor, level=effect.other_levels[0], text=text)
    if effect_estimate.p_equivalent is not None:
        text += " " + tr(
            "The probability that this is smaller than the smallest effect of interest is {p}.",
            p=format_percent(effect_estimate.p_equivalent),
        )
    return text + _describe_strata(design, effect_estimate)


def _describe_identified_effect(design: Design, effect_estimate: EffectEstimate, measure_name: str) -> str:
    effect = effect_estimate.effect
    placeholders = {
        "measure": measure_name,
        "factor": effect.factor,
        "other": effect.other_factor,
        "size": describe_effect_size(effect_estimate.estimate, effect_estimate.measure),
        "chance": describe_probability(effect_estimate.p_larger),
    }
    placeholders |= zip(("first", "second"), effect.levels, strict=False)
    placeholders |= zip(("before", "after"), effect.other_levels, strict=False)
    if effect.kind == "interaction":
        return _describe_interaction(effect_estimate, **placeholders)
    if effect.kind == "trend":
        return _describe_trend(effect_estimate, **placeholders)
    if effect.factor not in design.within_factors:
        return _describe_between_contrast(effect_estimate, **placeholders)
    return _describe_within_contrast(effect_estimate, **placeholders)


def describe_probability(p_larger: float) -> str:
    """State the posterior probability of the more probable direction."""
    if p_larger >= 0.5:
        return tr("probability of an increase {p}", p=format_percent(p_larger))
    return tr("probability of a decrease {p}", p=format_percent(1 - p_larger))


def _describe_within_contrast(effect_estimate: EffectEstimate, **placeholders: str) -> str:
    estimate, is_ratio = effect_estimate.estimate, effect_estimate.measure.is_ratio
    change_text = tr("Changing {factor} from {first} to {second}", **placeholders)
    if effect_estimate.sign < 0 and not is_ratio:
        estimate = Estimate(median=-estimate.value, lower=-estimate.upper, upper=-estimate.lower)
    placeholders |= {"change": change_text, "value": format_with_interval(estimate)}
    if effect_estimate.sign > 0 and is_ratio:
        return tr("{change} raises the {measure} by a factor of {value} ({chance}).", **placeholders)
    if effect_estimate.sign > 0:
        return tr("{change} raises the {measure} by {value} ({chance}).", **placeholders)
    if effect_estimate.sign < 0 and is_ratio:
        return tr("{change} lowers the {measure} to {value} times what it was ({chance}).", **placeholders)
    if effect_estimate.sign < 0:
        return tr("{change} lowers the {measure} by {value} ({chance}).", **placeholders)
    return tr("{change} has no clear effect on the {measure}: {size} ({chance}).", **placeholders)


def _describe_between_contrast(effect_estimate: EffectEstimate, **placeholders: str) -> str:
    """Describe a between-participant contrast without causal language, since the groups may be confounded."""
    if effect_estimate.sign > 0:
        return tr(
            "The {measure} is higher for {second} than for {first} ({factor}): {size} ({chance}).", **placeholders
        )
    if effect_estimate.sign < 0:
        return tr("The {measure} is lower for {second} than for {first} ({factor}): {size} ({chance}).", **placeholders)
    return tr(
        "The {measure} does not clearly differ for {second} and {first} ({factor}): {size} ({chance}).", **placeholders
    )


def _describe_trend(effect_estimate: EffectEstimate, **placeholders: str) -> str:
    if effect_estimate.sign > 0:
        return tr("The {measure} rises with {factor}: {size} for each unit ({chance}).", **placeholders)
    if effect_estimate.sign < 0:
        return tr("The {measure} falls with {factor}: {size} for each unit ({chance}).", **placeholders)
    return tr("The {measure} shows no clear trend with {factor}: {size} for each unit ({chance}).", **placeholders)


def _describe_interaction(effect_estimate: EffectEstimate, **placeholders: str) -> str:
    placeholders["effect"] = tr("The effect of {factor} ({first} to {second}) on the {measure}", **placeholders)
    if effect_estimate.sign:
        return tr("{effect} changes from {other} {before} to {after}: {size} ({chance}).", **placeholders)
    return tr("{effect} does not clearly change from {other} {before} to {after}: {size} ({chance}).", **placeholders)
