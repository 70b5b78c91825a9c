"""Diagnostic notices about a group analysis."""

from collections.abc import Iterator
from functools import partial
from itertools import compress

from core.analysis.psychometric.fitter import FitResult
from core.common.messages import CommandFix, EditFix, Notice, format_excerpt, tr
from core.project.psychometric import editing, label_editing
from core.psychometric.group.outliers import find_guessing_participants, find_outlying_participants
from core.psychometric.group.summary import GroupSummary
from core.psychometric.study import Study
from core.reporting.psychometric.display_names import get_measure_name
from core.reporting.psychometric.group.findings import is_individual_comparison
from core.reporting.psychometric.group.formatting import format_cell_name, join_names
from core.reporting.psychometric.group.tables import list_poor_fits, select_group_results

SHOW_LABELS_FIX = CommandFix("show-labels")
_MIN_BETWEEN_PARTICIPANT_DF = 4  # With fewer, the prior determines the upper endpoint of τ.
_MAX_FLAGGED_PARTICIPANTS = 3


def list_notices(summary: GroupSummary) -> list[Notice[Study]]:
    """Return the notices about sampling, cells, design, reversed curves and outlying participants."""
    return [
        *_iter_sampling_notices(summary),
        *_iter_cell_notices(summary),
        *_iter_design_notices(summary),
        *_iter_reversed_curve_notices(summary),
        *([] if summary.design.is_single_observer else _iter_participant_notices(summary)),
    ]


def iter_curve_notices(summary: GroupSummary, results: list[FitResult]) -> Iterator[Notice[Study]]:
    """Yield notices about poor fits and invalid rows in the group's curves. `results` covers all the study's curves."""
    group_results = select_group_results(summary, results)
    if poor_fit_names := list_poor_fits(group_results):
        text = tr(
            "The model fits these curves poorly, so these results may mislead: {curves}. Check the task under "
            "“Goodness of fit”.",
            curves=join_names(poor_fit_names),
        )
        yield Notice("poor-fits", text)
    if invalid_curve_names := [fit_result.name for fit_result in group_results if fit_result.invalid_row_indices]:
        yield Notice(
            "unusable", tr("Invalid rows are excluded from: {curves}.", curves=join_names(invalid_curve_names))
        )


def _iter_sampling_notices(summary: GroupSummary) -> Iterator[Notice[Study]]:
    draws = summary.posterior.draws
    if not draws.is_converged and summary.identified_mask.any():
        text = tr(
            "Sampling did not settle ({draws} effective draws, R-hat {r_hat}), so these figures are not stable. Do not "
            "report them. Look for curves that do not fit.",
            draws=f"{min(draws.ess, draws.sd_ess):,.0f}",
            r_hat=f"{draws.r_hat:.3f}",
        )
        yield Notice("unstable", text)
    if not summary.design.is_single_observer and summary.design.between_participant_df < _MIN_BETWEEN_PARTICIPANT_DF:
        text = tr(
            "{count} participants are too few in this design for the data to outweigh the prior on how much people "
            "differ. The widths of the intervals depend on that prior.",
            count=len(summary.design.participants),
        )
        yield Notice("few-participants", text)


def _iter_cell_notices(summary: GroupSummary) -> Iterator[Notice[Study]]:
    design, signs = summary.design, summary.posterior.cell_signs
    unidentified_cells = [
        format_cell_name(design, cell)
        for cell, estimates in zip(design.cells, summary.cell_estimates, strict=True)
        if not all(estimates[measure.key].is_identified for measure in summary.measures)
    ]
    if unidentified_cells:
        text = tr(
            "The data do not determine every measure in: {cells}. What depends on those is not shown.",
            cells=join_names(unidentified_cells),
        )
        yield Notice("vague-cells", text)
    if len(set(signs.tolist())) > 1:
        decreasing_cell_names = join_names(
            format_cell_name(design, cell) for cell, sign in zip(design.cells, signs, strict=True) if sign < 0
        )
        yield Notice(
            "directions", tr("The curves rise in some cells, and fall in: {cells}.", cells=decreasing_cell_names)
        )


def _iter_design_notices(summary: GroupSummary) -> Iterator[Notice[Study]]:
    design, action_label = summary.design, tr("Edit labels")
    contrasted_factors = {effect.factor for effect in summary.effects}
    if confounded_factors := [
        factor
        for factor in design.varying_factors
        if factor not in contrasted_factors and "" not in design.factors[factor]
    ]:
        text = tr(
            "These factors change only together with another, so their effects cannot be told apart: {factors}. "
            "Remove one that is not a condition.",
            factors=join_names(confounded_factors),
        )
        yield Notice("confounded", text, action_label, SHOW_LABELS_FIX)
    if small_group_factors := dict.fromkeys(
        effect.factor
        for effect in summary.effects
        if effect.kind == "contrast" and is_individual_comparison(design, effect)
    ):
        text = tr(
            "Some levels of {factors} have too few participants to compare as groups. A number that describes each "
            "participant, such as age, should be a covariate.",
            factors=join_names(small_group_factors),
        )
        yield Notice("small-groups", text, action_label, SHOW_LABELS_FIX)
    if incomplete_factors := [factor for factor, levels in design.factors.items() if "" in levels]:
        text = tr(
            "Some curves have no level of {factors}, and take no part in its contrasts.",
            factors=join_names(incomplete_factors),
        )
        yield Notice("no-level", text, action_label, SHOW_LABELS_FIX)
    group_curve_ids, excluded_participants = (
        {curve.id for curve in summary.posterior.curves},
        dict(summary.study.excluded_participants),
    )
    if omitted_titles := [
        curve.title
        for curve in summary.study.curves
        if curve.id not in group_curve_ids and curve.participant not in excluded_participants
    ]:
        text = tr(
            "Curves with no participant or no counts are not in this analysis: {curves}.",
            curves="; ".join(omitted_titles),
        )
        if summary.study.model.is_signal_detection:
            text = tr(
                "Conditions with no participant, or without both signal and noise trials, are not in this analysis: "
                "{curves}.",
                curves="; ".join(omitted_titles),
            )
        yield Notice("apart", text, action_label, SHOW_LABELS_FIX)


def _iter_reversed_curve_notices(summary: GroupSummary) -> Iterator[Notice[Study]]:
    posterior = summary.posterior
    if not posterior.reversed_mask.any():
        return
    curves = list(compress(posterior.curves, posterior.reversed_mask))
    names, curve_ids = (
        join_names(dict.fromkeys(curve.participant for curve in curves)),
        frozenset(curve.id for curve in curves),
    )
    if posterior.model.is_signal_detection:
        text = tr("{names}: d′ is well below 0, which distorts the group's. Were the keys swapped?", names=names)
    elif posterior.flipped_count:
        text = tr(
            "Curves of {names} run the opposite way, and were fitted that way. Were the keys swapped?", names=names
        )
    else:
        text = tr(
            "Curves of {names} run the opposite way, which distorts the group's. Were the keys swapped?", names=names
        )
    yield Notice(
        "reversed",
        text,
        tr("Swap responses"),
        EditFix(partial(editing.swap_responses, curve_ids=curve_ids), curve_ids),
    )


def _iter_participant_notices(summary: GroupSummary) -> Iterator[Notice[Study]]:
    def make_exclusion_notice(key: str, text: str, name: str, reason: str) -> Notice[Study]:
        fix = EditFix(partial(label_editing.exclude_participant, participant=name, reason=reason), name)
        return Notice(key, text, tr("Exclude {name}", name=format_excerpt(name, 16)), fix)

    guessing_names = find_guessing_participants(summary.posterior)
    for name in guessing_names[:_MAX_FLAGGED_PARTICIPANTS]:
        text = tr(
            "The answers of participant {name} barely follow the level, and are included.", name=format_excerpt(name)
        )
        yield make_exclusion_notice("guessing", text, name, tr("Answers barely follow the level"))
    measure_names = {
        measure.parameter_indices[0]: get_measure_name(measure)
        for measure in summary.measures
        if measure.key != "threshold"
    }
    outliers = [
        (name, parameter_index)
        for name, parameter_index in find_outlying_participants(summary.posterior)
        if name not in guessing_names
    ]
    for name, parameter_index in outliers[:_MAX_FLAGGED_PARTICIPANTS]:
        placeholders = {"name": format_excerpt(name), "measure": measure_names[parameter_index]}
        text = tr(
            "Participant {name} is far from the rest ({measure}), and is included. Check their data.", **placeholders
        )
        yield make_exclusion_notice("far", text, name, tr("Far from the rest ({measure})", **placeholders))
