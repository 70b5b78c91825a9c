"""Query a study's participants, factors and ordered factor levels."""

from collections.abc import Iterable

from core.common.messages import InputError
from core.common.numbers import parse_number
from core.psychometric.study import Curve, Study


def list_participants(study: Study) -> list[str]:
    """Return all participants, including excluded ones, in order of first appearance."""
    return list(dict.fromkeys(curve.participant for curve in study.curves if curve.participant))


def has_group(study: Study) -> bool:
    """Return whether `study` has more than one participant."""
    return len(list_participants(study)) > 1


def has_conditions(study: Study) -> bool:
    """Return whether `study` is one observer's, with a factor that has more than one level."""
    return not has_group(study) and any(len(levels) > 1 for levels in get_factor_levels(study).values())


def get_level(curve: Curve, factor: str) -> str:
    """Return the level of `factor` in `curve`, or "" if it has none."""
    return dict(curve.factors).get(factor, "")


def parse_numeric_levels(levels: Iterable[str]) -> list[float] | None:
    """Parse `levels` as numbers. Return None if any is not numeric."""
    try:
        return [parse_number(level) for level in levels]
    except InputError:
        return None


def get_factor_levels(study: Study) -> dict[str, tuple[str, ...]]:
    """Return each factor's levels in the user's order, else ascending if numeric, else by first appearance."""
    observed_by_factor: dict[str, dict[str, None]] = {}
    for curve in study.curves:
        for factor, level in curve.factors:
            observed_by_factor.setdefault(factor, {})[level] = None
    custom_orders, levels_by_factor = dict(study.level_orders), {}
    for factor, observed_levels in observed_by_factor.items():
        levels = [level for level in observed_levels if level]
        if numeric_levels := parse_numeric_levels(levels):
            levels = [level for _, level in sorted(zip(numeric_levels, levels, strict=True))]
        custom_levels = [level for level in custom_orders.get(factor, ()) if level in observed_levels]
        levels_by_factor[factor] = tuple(dict.fromkeys([*custom_levels, *levels]))
    return levels_by_factor


def sort_curves_by_design(study: Study) -> list[Curve]:
    """Return the curves sorted by participant, and then by the level of each factor."""
    participant_ranks = {participant: rank for rank, participant in enumerate([*list_participants(study), ""])}
    level_ranks = {
        factor: {level: rank for rank, level in enumerate([*levels, ""])}
        for factor, levels in get_factor_levels(study).items()
    }
    return sorted(
        study.curves,
        key=lambda curve: [
            participant_ranks[curve.participant],
            *(level_ranks[factor][get_level(curve, factor)] for factor in level_ranks),
        ],
    )
