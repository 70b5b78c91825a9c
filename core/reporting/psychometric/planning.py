"""The sentences and table of a plan for a new study."""

from collections.abc import Sequence

from core.analysis.psychometric.planning import Plan
from core.common.messages import tr
from core.common.numbers import format_exact
from core.psychometric.group.effects import Effect
from core.psychometric.group.measures import Measure
from core.psychometric.group.summary import GroupSummary
from core.reporting.psychometric.display_names import format_exact_percent, get_measure_label
from core.reporting.psychometric.group.formatting import format_effect_name, format_with_interval
from core.reporting.results import FormattedNumber, ResultTable, TableEntry, make_integer_entry


def format_target_name(effect: Effect, measure: Measure) -> str:
    """Return the label of `effect` on `measure`."""
    return f"{get_measure_label(measure)} · {format_effect_name(effect)}"


def _format_probability(probability: float) -> str:
    """Format `probability` in whole per cent, since the approximation is no more exact, and never as certain."""
    return "> 99%" if probability >= 0.995 else f"{probability:.0%}"


def format_plan_sentences(summary: GroupSummary, plan: Plan) -> str:
    """Describe `plan` and its assumptions, for a preregistration."""
    group_count, count = plan.power_model.group_count, plan.participant_count
    participants = tr("{count} participants", count=f"{count:,}")
    if group_count > 1:
        participants = tr("{count} participants in {groups} equal groups", count=f"{count:,}", groups=group_count)
    sentences = [
        tr(
            "With {participants} and {trials} trials at each stimulus level in each condition, the probability that "
            "the {level} credible interval of the effect on {measure} ({effect}) excludes {null} is {probability}.",
            null=int(plan.measure.is_ratio),
            participants=participants,
            trials=f"{plan.trial_count:,}",
            level=format_exact_percent(summary.interval),
            measure=get_measure_label(plan.measure),
            effect=format_effect_name(plan.effect),
            probability=_format_probability(plan.probability),
        )
    ]
    if plan.effect_size is None:
        estimate = format_with_interval(summary.estimate_effect(plan.effect, plan.measure).estimate)
        sentences.append(
            tr(
                "This averages over the posterior of the effect, {estimate}, and counts either direction.",
                estimate=estimate,
            )
        )
    elif plan.measure.is_ratio:
        sentences.append(tr("This assumes a true ratio of {size}.", size=format_exact(plan.effect_size)))
    else:
        sentences.append(tr("This assumes a true difference of {size}.", size=format_exact(plan.effect_size)))
    sentences.append(
        tr(
            "The stimuli and the variation between people are taken from an earlier study of {count} participants, and "
            "each participant's estimates are approximated as normal.",
            count=len(summary.design.participants),
        )
    )
    return " ".join(sentences)


def build_plans_table(plans: Sequence[Plan]) -> ResultTable:
    """Build a table with a row for each of `plans`."""
    return _build_table(
        [_build_row(plan, plan.participant_count, plan.trial_count, plan.probability) for plan in plans]
    )


def build_plan_curves_table(plan: Plan) -> ResultTable:
    """Build a table of the points on the curves of `plan`."""
    participant_counts, probabilities = plan.compute_curves()
    return _build_table(
        [
            _build_row(plan, participant_count, trial_count, probability)
            for trial_count, curve in zip(plan.list_trial_counts(), probabilities.tolist(), strict=True)
            for participant_count, probability in zip(participant_counts.tolist(), curve, strict=True)
        ]
    )


def _build_row(plan: Plan, participant_count: int, trial_count: int, probability: float) -> list[TableEntry]:
    size = plan.effect_size
    return [
        format_effect_name(plan.effect),
        get_measure_label(plan.measure),
        tr("As found") if size is None else FormattedNumber(size, format_exact(size)),
        make_integer_entry(participant_count),
        make_integer_entry(trial_count),
        FormattedNumber(probability, f"{probability:.2f}"),
    ]


def _build_table(rows: list[list[TableEntry]]) -> ResultTable:
    headers = [tr("Effect"), tr("Measure"), tr("True effect"), tr("Participants"), tr("Trials a level")]
    return ResultTable(tr("Plan"), [*headers, tr("Probability of a clear result")], rows)
