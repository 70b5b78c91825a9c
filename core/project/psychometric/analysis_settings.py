"""Edit the settings of a study's model of its factors: sharing, prior scales, equivalence bounds and laws."""

from copy import replace

from core.psychometric.labels import get_factor_levels, list_participants
from core.psychometric.study import LawKind, ParameterName, Study


def set_parameter_shared(study: Study, parameter: ParameterName, factor: str, is_shared: bool) -> Study:
    """Set whether all levels of `factor` share `parameter`."""
    other_shared_parameters = {*study.shared_parameters} - {(parameter, factor)}
    shared_parameters = other_shared_parameters | {(parameter, factor)} if is_shared else other_shared_parameters
    return replace(study, shared_parameters=tuple(sorted(shared_parameters)))


def set_effect_prior_scale(study: Study, parameter: ParameterName, scale: float | None) -> Study:
    """Set the Bayes factors' prior SD of an effect on `parameter`. None restores the default."""
    return replace(study, effect_prior_scales=_set_item(study.effect_prior_scales, parameter, scale))


def set_equivalence_bound(study: Study, parameter: ParameterName, bound: float | None) -> Study:
    """Set the smallest effect of interest on `parameter`. None clears it."""
    return replace(study, equivalence_bounds=_set_item(study.equivalence_bounds, parameter, bound))


def set_law(study: Study, factor: str, kind: LawKind | None) -> Study:
    """Set the law that is fitted over `factor`. None removes it."""
    return replace(study, laws=_set_item(study.laws, factor, kind))


def clear_axis_settings(study: Study) -> Study:
    """Clear the prior scale and the equivalence bound of μ, which are in the units of the axis."""
    return set_equivalence_bound(set_effect_prior_scale(study, "mu", None), "mu", None)


def drop_unused_settings(study: Study) -> Study:
    """Drop the settings and covariate values of factors and participants that no curve has."""
    participants, factors = set(list_participants(study)), get_factor_levels(study)
    covariates = tuple(
        replace(
            covariate,
            values=tuple(
                participant_value for participant_value in covariate.values if participant_value[0] in participants
            ),
        )
        for covariate in study.covariates
        if participants
    )
    return replace(
        study,
        excluded_participants=tuple(
            exclusion for exclusion in study.excluded_participants if exclusion[0] in participants
        ),
        level_orders=tuple(level_order for level_order in study.level_orders if level_order[0] in factors),
        laws=tuple(factor_law for factor_law in study.laws if factor_law[0] in factors),
        shared_parameters=tuple(
            shared_parameter for shared_parameter in study.shared_parameters if shared_parameter[1] in factors
        ),
        covariates=covariates,
    )


def _set_item[Key, Value](
    key_value_pairs: tuple[tuple[Key, Value], ...], key: Key, value: Value | None
) -> tuple[tuple[Key, Value], ...]:
    if value is None:
        return tuple(key_value_pair for key_value_pair in key_value_pairs if key_value_pair[0] != key)
    return tuple((dict(key_value_pairs) | {key: value}).items())
