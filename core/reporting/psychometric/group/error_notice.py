"""The notice that replaces the results of a group that cannot be fitted."""

from core.common.messages import EditFix, InputError, Notice, tr
from core.project.psychometric.covariate_editing import list_missing_participants
from core.project.psychometric.label_editing import exclude_participant
from core.psychometric.group.design import MissingCovariateError
from core.psychometric.labels import list_participants
from core.psychometric.study import Study


def build_error_notice(study: Study, error: InputError) -> Notice[Study]:
    """Return `error` as a notice. It offers to exclude those who lack a covariate, if a group would remain."""
    included_names = set(list_participants(study)) - set(dict(study.excluded_participants))
    for covariate in study.covariates if isinstance(error, MissingCovariateError) else ():
        if covariate.is_included and (names := list_missing_participants(study, covariate)):
            if len(included_names) - len(names) < 2:
                break
            action = (
                tr("Exclude {name}", name=names[0])
                if len(names) == 1
                else tr("Exclude {count} participants", count=len(names))
            )
            return Notice("missing-covariate", str(error), action, _make_exclusion_fix(names, covariate.name))
    return Notice("no-group", str(error))


def _make_exclusion_fix(names: list[str], covariate_name: str) -> EditFix[Study]:
    def exclude_participants(study: Study) -> Study:
        for name in names:
            study = exclude_participant(study, name, tr("no value of {covariate}", covariate=covariate_name))
        return study

    return EditFix(exclude_participants, (covariate_name, *names))
