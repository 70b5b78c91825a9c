"""Participants and factor levels as display text and table columns."""

from core.common.messages import tr
from core.common.numbers import format_exact
from core.psychometric.labels import get_factor_levels, get_level, list_participants, parse_numeric_levels
from core.psychometric.study import Study
from core.reporting.results import FormattedNumber, TableEntry


def format_level(level: str) -> str:
    """Return the display name of `level`, which is "(none)" if it is empty."""
    return level or tr("(none)")


def make_level_entry(level: str) -> TableEntry:
    """Return `level` as a numeric table entry if that preserves its text, otherwise as a string."""
    numeric_levels = parse_numeric_levels([level])
    return (
        FormattedNumber(numeric_levels[0], level)
        if numeric_levels and format_exact(numeric_levels[0]) == level
        else level
    )


def build_label_columns(study: Study, is_export: bool) -> tuple[list[str], list[list[TableEntry]]]:
    """Return the headers and one row per curve for the participant, factor and exclusion reason columns.

    A title column comes first in an export, or if it adds information to the other columns.
    """
    factors, participant_names, reasons = (
        list(get_factor_levels(study)),
        list_participants(study),
        dict(study.excluded_participants),
    )
    columns: list[tuple[str, list[TableEntry]]] = []
    if is_export or any(curve.name or curve.session for curve in study.curves) or not (participant_names or factors):
        columns.append((tr("Condition"), [curve.title for curve in study.curves]))
    if participant_names:
        columns.append((tr("Participant"), [curve.participant for curve in study.curves]))
    columns += [(factor, [make_level_entry(get_level(curve, factor)) for curve in study.curves]) for factor in factors]
    if reasons.keys() & participant_names:
        reasons = {name: reason or tr("no reason was recorded") for name, reason in reasons.items()}
        header = tr("Left out of the group") if is_export else tr("Excluded")
        columns.append((header, [reasons.get(curve.participant, "") for curve in study.curves]))
    headers, column_entries = zip(*columns, strict=True)
    return list(headers), [list(row) for row in zip(*column_entries, strict=True)]
