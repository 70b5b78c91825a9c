"""Edit operations on a study's participants and factors. Each returns a new study."""

from collections.abc import Callable, Collection, Mapping, Sequence
from copy import replace

from core.common.messages import InputError, tr
from core.common.naming import validate_new_name
from core.project.psychometric.analysis_settings import drop_unused_settings
from core.project.psychometric.covariate_editing import list_variable_names
from core.psychometric.labels import get_factor_levels, get_level, has_group, list_participants, parse_numeric_levels
from core.psychometric.study import Covariate, Curve, PlanTarget, Study

PARTICIPANT_COLUMN, NAME_COLUMN = 0, 1
LabelColumn = int | str
"""`PARTICIPANT_COLUMN`, `NAME_COLUMN`, or a factor name."""


def get_label(curve: Curve, label: LabelColumn) -> str:
    """Return the participant, name or factor level of `curve`, as selected by `label`."""
    if isinstance(label, str):
        return get_level(curve, label)
    return curve.participant if label == PARTICIPANT_COLUMN else curve.name


def _set_label(curve: Curve, label: LabelColumn, text: str) -> Curve:
    if isinstance(label, str):
        return replace(curve, factors=tuple((dict(curve.factors) | {label: text}).items()))
    return replace(curve, participant=text) if label == PARTICIPANT_COLUMN else replace(curve, name=text)


def set_labels(study: Study, texts: Mapping[tuple[int, LabelColumn], str]) -> Study:
    """Set labels by (curve id, label)."""
    curves = {curve.id: curve for curve in study.curves}
    for (curve_id, label), text in texts.items():
        curves[curve_id] = _set_label(curves[curve_id], label, " ".join(text.split()))
    return _set_curves(study, list(curves.values()))


def add_factor(study: Study, factor_name: str) -> Study:
    """Add a factor called `factor_name`, with an empty level in every curve."""
    factor_name = validate_new_name(factor_name, list_variable_names(study))
    return _map_curves(study, lambda curve: _set_label(curve, factor_name, ""))


def rename_factor(study: Study, factor: str, new_name: str) -> Study:
    """Rename `factor` to `new_name`."""
    new_name = validate_new_name(
        new_name, [other_name for other_name in list_variable_names(study) if other_name != factor]
    )

    def rename_key[T](factor_items: tuple[tuple[str, T], ...]) -> tuple[tuple[str, T], ...]:
        return tuple((new_name if key == factor else key, value) for key, value in factor_items)

    study = replace(
        study,
        level_orders=rename_key(study.level_orders),
        laws=rename_key(study.laws),
        shared_parameters=tuple(
            (parameter, new_name if key == factor else key) for parameter, key in study.shared_parameters
        ),
    )
    if target := study.plan.target:
        first_name, other_name = (new_name if key == factor else key for key in (target.factor, target.other_factor))
        study = _set_plan_target(study, replace(target, factor=first_name, other_factor=other_name))
    return _map_curves(study, lambda curve: replace(curve, factors=rename_key(curve.factors)))


def _set_plan_target(study: Study, target: PlanTarget) -> Study:
    return replace(study, plan=replace(study.plan, target=target))


def remove_factor(study: Study, factor: str) -> Study:
    """Remove `factor` without merging curves. Curves that differed only in it become replicates of one cell."""
    return _map_curves(study, lambda curve: _drop_factor(curve, factor))


def convert_factor_to_participants(study: Study, factor: str) -> Study:
    """Use the levels of `factor` as participants. Existing participants are preserved as a new factor."""
    if len(get_factor_levels(study)[factor]) < 2:
        raise InputError(tr("A factor needs at least two levels to name the participants."))
    if list_participants(study):
        former_factor = validate_new_name(
            tr("Former participant"),
            [other_factor for other_factor in get_factor_levels(study) if other_factor != factor],
        )
    else:
        former_factor = ""

    def convert_curve(curve: Curve) -> Curve:
        updated_curve = replace(_drop_factor(curve, factor), participant=get_level(curve, factor))
        return _set_label(updated_curve, former_factor, curve.participant) if former_factor else updated_curve

    return _map_curves(replace(study, excluded_participants=(), covariates=()), convert_curve)


def can_convert_to_covariate(study: Study, factor: str) -> bool:
    """Return whether `factor` is numeric, and has one level for each of several participants."""
    participant_levels = {(curve.participant, level) for curve in study.curves if (level := get_level(curve, factor))}
    return (
        has_group(study)
        and len(dict(participant_levels)) == len(participant_levels)
        and bool(parse_numeric_levels(dict(participant_levels).values()))
    )


def convert_factor_to_covariate(study: Study, factor: str) -> Study:
    """Replace `factor` by a covariate of the same name."""
    if not can_convert_to_covariate(study, factor):
        raise InputError(tr("A covariate needs one number for each participant."))
    levels = {curve.participant: level for curve in study.curves if (level := get_level(curve, factor))}
    participant_values = tuple(zip(levels, parse_numeric_levels(levels.values()) or (), strict=True))
    return remove_factor(replace(study, covariates=(*study.covariates, Covariate(factor, participant_values))), factor)


def rename_level(study: Study, factor: str, level: str, new_name: str) -> Study:
    """Rename `level` of `factor` to `new_name`."""
    levels = get_factor_levels(study)[factor]
    new_name = validate_new_name(new_name, [other_level for other_level in levels if other_level != level])
    if target := study.plan.target:
        target_levels, other_levels = (
            tuple(new_name if (key, value) == (factor, level) else value for value in values)
            for key, values in ((target.factor, target.levels), (target.other_factor, target.other_levels))
        )
        study = _set_plan_target(study, replace(target, levels=target_levels, other_levels=other_levels))
    if factor in dict(study.level_orders):
        study = set_level_order(
            study, factor, [new_name if existing_level == level else existing_level for existing_level in levels]
        )
    return _map_curves(
        study, lambda curve: _set_label(curve, factor, new_name) if get_level(curve, factor) == level else curve
    )


def set_level_order(study: Study, factor: str, levels: Sequence[str]) -> Study:
    """Set the order of the levels of `factor`."""
    return replace(study, level_orders=tuple((dict(study.level_orders) | {factor: tuple(levels)}).items()))


def rename_participant(study: Study, participant: str, new_name: str) -> Study:
    """Rename `participant` to `new_name` in the curves, the exclusions and the covariates."""
    new_name = validate_new_name(
        new_name,
        [other_participant for other_participant in list_participants(study) if other_participant != participant],
    )
    curves = [
        replace(curve, participant=new_name) if curve.participant == participant else curve for curve in study.curves
    ]
    return _set_curves(study, curves)


def exclude_participant(study: Study, participant: str, reason: str = "") -> Study:
    """Exclude `participant` from the group analysis, and record `reason`."""
    return replace(
        study,
        excluded_participants=tuple(
            (dict(study.excluded_participants) | {participant: " ".join(reason.split())}).items()
        ),
    )


def include_participant(study: Study, participant: str) -> Study:
    """Include a previously excluded `participant` in the group analysis."""
    return replace(
        study,
        excluded_participants=tuple(
            exclusion for exclusion in study.excluded_participants if exclusion[0] != participant
        ),
    )


def _drop_factor(curve: Curve, factor: str) -> Curve:
    return replace(curve, factors=tuple(factor_level for factor_level in curve.factors if factor_level[0] != factor))


def _map_curves(study: Study, transform: Callable[[Curve], Curve]) -> Study:
    return _set_curves(study, [transform(curve) for curve in study.curves])


def _set_curves(study: Study, curves: Sequence[Curve]) -> Study:
    """Replace the curves and drop the settings of removed labels. An unlabelled curve is named by its old title."""
    titles = {curve.id: curve.title for curve in study.curves}
    edited_study = replace(
        study, curves=tuple(curve if curve.title else replace(curve, name=titles[curve.id]) for curve in curves)
    )
    compared_ids = None if has_group(edited_study) and not has_group(study) else study.compared_ids
    return drop_unused_settings(replace(_apply_participant_renames(study, edited_study), compared_ids=compared_ids))


def _apply_participant_renames(study: Study, edited_study: Study) -> Study:
    """Move the exclusion and covariate values of each participant whose last curves all got one other name.

    An exclusion moves only to a new name, so that merging two participants excludes nobody else's curves.
    """
    old_names, remaining_names = list_participants(study), set(list_participants(edited_study))
    new_names_by_old_name: dict[str, set[str]] = {}
    for old_curve, curve in zip(study.curves, edited_study.curves, strict=True):
        if old_curve.participant not in remaining_names:
            new_names_by_old_name.setdefault(old_curve.participant, set()).add(curve.participant)
    renames = {
        old_name: successor_names.pop()
        for old_name, successor_names in new_names_by_old_name.items()
        if len(successor_names) == 1
    }

    def rename_keys[T](
        participant_items: tuple[tuple[str, T], ...], protected_names: Collection[str]
    ) -> tuple[tuple[str, T], ...]:
        new_names = {old_name: new_name for old_name, new_name in renames.items() if new_name not in protected_names}
        return tuple({new_names.get(key, key): value for key, value in participant_items}.items())

    return replace(
        edited_study,
        excluded_participants=rename_keys(study.excluded_participants, old_names),
        covariates=tuple(
            replace(covariate, values=rename_keys(covariate.values, dict(covariate.values)))
            for covariate in study.covariates
        ),
    )
