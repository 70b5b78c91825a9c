"""Edit operations on a study's covariates. Each returns a new study."""

from collections.abc import Callable, Mapping, Sequence
from copy import replace

from core.common.messages import InputError, tr
from core.common.naming import validate_new_name
from core.psychometric.labels import get_factor_levels, list_participants
from core.psychometric.study import Covariate, Study

_MIN_PARTICIPANTS_PER_COVARIATE = 5  # With fewer, imported columns would use up the degrees of freedom.


def list_variable_names(study: Study) -> list[str]:
    """Return the names of the factors and covariates, which must all differ."""
    return [*get_factor_levels(study), *(covariate.name for covariate in study.covariates)]


def list_missing_participants(study: Study, covariate: Covariate) -> list[str]:
    """Return the participants of the group analysis who have no value of `covariate`."""
    covered_names = {participant for participant, _ in (*covariate.values, *study.excluded_participants)}
    return [participant for participant in list_participants(study) if participant not in covered_names]


def add_covariate(study: Study, covariate_name: str) -> Study:
    """Add a covariate called `covariate_name`, with no values."""
    if not list_participants(study):
        raise InputError(tr("A covariate is a number for each participant, so name the participants first."))
    covariate = Covariate(validate_new_name(covariate_name, list_variable_names(study)), ())
    return replace(study, covariates=(*study.covariates, covariate))


def rename_covariate(study: Study, covariate_name: str, new_name: str) -> Study:
    """Rename the covariate `covariate_name` to `new_name`."""
    new_name = validate_new_name(
        new_name, [other_name for other_name in list_variable_names(study) if other_name != covariate_name]
    )
    return _update_covariate(study, covariate_name, lambda covariate: replace(covariate, name=new_name))


def remove_covariate(study: Study, covariate_name: str) -> Study:
    """Remove the covariate `covariate_name` and its values."""
    return replace(
        study, covariates=tuple(covariate for covariate in study.covariates if covariate.name != covariate_name)
    )


def set_covariate_included(study: Study, covariate_name: str, is_included: bool) -> Study:
    """Set whether the covariate `covariate_name` enters the model."""
    return _update_covariate(study, covariate_name, lambda covariate: replace(covariate, is_included=is_included))


def set_covariate_values(study: Study, covariate_name: str, value_by_participant: Mapping[str, float | None]) -> Study:
    """Set values of the covariate `covariate_name` by participant. None clears a value."""

    def update_values(covariate: Covariate) -> Covariate:
        merged_values = {**dict(covariate.values), **value_by_participant}
        participant_values = ((participant, merged_values.get(participant)) for participant in list_participants(study))
        return replace(
            covariate,
            values=tuple((participant, value) for participant, value in participant_values if value is not None),
        )

    return _update_covariate(study, covariate_name, update_values)


def merge_covariates(study: Study, imported_covariates: Sequence[Covariate]) -> Study:
    """Add imported covariates, or update the values of those that `study` has.

    A new one enters the model only if it can be estimated: it varies, nobody lacks it, and the participants are many
    enough for all of them.
    """
    existing_names = {covariate.name for covariate in study.covariates}
    for covariate in imported_covariates:
        if covariate.name not in existing_names:
            study = set_covariate_included(add_covariate(study, covariate.name), covariate.name, False)
        study = set_covariate_values(study, covariate.name, dict(covariate.values))
    participants = set(list_participants(study)) - set(dict(study.excluded_participants))
    candidate_names = [
        covariate.name
        for covariate in study.covariates
        if covariate.name not in existing_names
        and not list_missing_participants(study, covariate)
        and len({value for participant, value in covariate.values if participant in participants}) > 1
    ]
    included_count = len(candidate_names) + sum(covariate.is_included for covariate in study.covariates)
    if included_count * _MIN_PARTICIPANTS_PER_COVARIATE <= len(participants):
        for covariate_name in candidate_names:
            study = set_covariate_included(study, covariate_name, True)
    return study


def _update_covariate(study: Study, covariate_name: str, transform: Callable[[Covariate], Covariate]) -> Study:
    covariates = (
        transform(covariate) if covariate.name == covariate_name else covariate for covariate in study.covariates
    )
    return replace(study, covariates=tuple(covariates))
