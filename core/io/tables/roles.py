"""The roles that an import assigns to columns."""

from dataclasses import dataclass

from core.common.messages import InputError, tr
from core.common.preparation import ColumnRole, ImportSettings
from core.io.tables.data_table import quote_names
from core.reporting.psychometric.display_names import get_outcome_names


@dataclass(frozen=True)
class PreparationGuess:
    """Inferred import settings, with a warning if they are ambiguous."""

    preparation: ImportSettings
    warning: str = ""
    """Why the guess needs confirmation, or "" if it does not."""


def get_single_column(preparation: ImportSettings, role: ColumnRole) -> str | None:
    """Return the column with `role`, or None; raise InputError if there are several."""
    column_names = preparation.get_columns(role)
    if len(column_names) > 1:
        raise InputError(tr("Only one of the columns {names} can have that role.", names=quote_names(column_names)))
    return column_names[0] if column_names else None


def get_count_role_labels() -> dict[ColumnRole, str]:
    """Return the display label of each role in a table of counts."""
    return {
        "level": tr("Level"),
        "response": tr("Response (per trial)"),
        "greater": tr("Greater / yes / correct"),
        "less": tr("Less / no / incorrect"),
        "trials": tr("Total trials"),
        "proportion": tr("Proportion or %"),
        "participant": tr("Participant"),
        "condition": tr("Condition"),
        "covariate": tr("Covariate"),
        "equal": tr("Equal"),
        "probably_greater": tr("Probably greater"),
        "probably_less": tr("Probably less"),
        "proportion_less": tr("Proportion or % incorrect"),
        **get_outcome_names(),
        "sign": tr("Sign of the level"),
        "name": tr("Curve name"),
        "excluded": tr("Left out"),
    }


def get_category_role_labels() -> dict[ColumnRole, str]:
    """Return the display label of each role in a category table."""
    return {
        "classifier": tr("Classifier"),
        "grade": tr("Grade"),
        "count": tr("Count r"),
        "probability": tr("Probability θ"),
    }


def describe_roles(preparation: ImportSettings) -> list[tuple[str, str]]:
    """Return a (role label, column names) pair for each assigned role."""
    titles = get_count_role_labels() | get_category_role_labels()
    columns_by_title = [(title, preparation.get_columns(role)) for role, title in titles.items()]
    return [(title, _format_column_list(column_names)) for title, column_names in columns_by_title if column_names]


def _format_column_list(column_names: list[str]) -> str:
    if len(column_names) <= 4:
        return quote_names(column_names)
    return tr("{first} and {count} more", first=quote_names(column_names[:2]), count=len(column_names) - 2)
