"""Select the curves to draw, and group them into panels and colour series."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.common.messages import tr
from core.common.numbers import is_numeric
from core.plotting.description import SERIES_COLOUR_COUNT
from core.project.saved_figures import (
    GROUP_BY_AUTO,
    GROUP_BY_CURVE,
    GROUP_BY_FACTOR_PREFIX,
    GROUP_BY_NONE,
    GROUP_BY_PARTICIPANT,
    CurveSelection,
)
from core.psychometric.labels import get_factor_levels, get_level, list_participants
from core.psychometric.study import Curve, Study
from core.reporting.figures.titles import split_name_and_unit
from core.reporting.psychometric.label_columns import format_level

MAX_FACETS = 60  # more do not fit on a page
GroupingVariables = tuple[str, ...]
"""Variables that distinguish curves: the participant, factors, or the curve itself."""


def sort_curves(study: Study, selection: CurveSelection) -> list[Curve]:
    """Return all curves in the order of `selection`, with unlisted curves last."""
    ranks = {curve_id: rank for rank, curve_id in enumerate(selection.order)}
    return sorted(study.curves, key=lambda curve: ranks.get(curve.id, len(ranks)))


def get_visible_curves(study: Study, selection: CurveSelection) -> list[Curve]:
    """Return the curves that `selection` does not hide, in its order."""
    return [curve for curve in sort_curves(study, selection) if curve.id not in selection.hidden_ids]


def _get_variable_name(variable: str) -> str:
    return {GROUP_BY_PARTICIPANT: tr("Participant"), GROUP_BY_CURVE: tr("Curve")}.get(
        variable, variable.removeprefix(GROUP_BY_FACTOR_PREFIX)
    )


def get_variable_names(study: Study) -> dict[str, str]:
    """Return the display name of each grouping variable of `study`."""
    variables = [GROUP_BY_PARTICIPANT] if list_participants(study) else []
    variables += [GROUP_BY_FACTOR_PREFIX + factor for factor in get_factor_levels(study)]
    return {variable: _get_variable_name(variable) for variable in [*variables, GROUP_BY_CURVE]}


def _get_variable_value(curve: Curve, variable: str) -> str:
    if variable == GROUP_BY_CURVE:
        return str(curve.id)
    return (
        curve.participant
        if variable == GROUP_BY_PARTICIPANT
        else get_level(curve, variable.removeprefix(GROUP_BY_FACTOR_PREFIX))
    )


def _get_group_key(curve: Curve, variables: GroupingVariables) -> tuple[str, ...]:
    return tuple(_get_variable_value(curve, variable) for variable in variables)


def _count_groups(curves: Sequence[Curve], variables: GroupingVariables) -> int:
    return len({_get_group_key(curve, variables) for curve in curves})


def format_level_title(factor: str, level: str) -> str:
    """Return the title of a level. A numeric level includes its factor: “Delay (ms)” and “100” give “Delay 100 ms”."""
    if not is_numeric(level):
        return format_level(level)
    name, unit = split_name_and_unit(factor)
    return f"{name} {level} {unit}".rstrip()


@dataclass(frozen=True)
class CurveGrouping:
    """The assignment of a study's curves to panels and colour series."""

    study: Study
    selection: CurveSelection
    panel_variables: GroupingVariables
    colour_variables: GroupingVariables

    def list_panels(self) -> list[tuple[str, list[Curve]]]:
        """Return the title and curves of each panel."""
        groups = self._group_curves(get_visible_curves(self.study, self.selection), self.panel_variables)
        return [
            (self._format_group_name(curves[0], self.panel_variables, with_factor_name=True), curves)
            for curves in groups
        ]

    def assign_series(self) -> dict[int, tuple[int, str]]:
        """Return each curve's series index and name, by id. Hiding a curve does not change any level's colour."""
        get_curves = get_visible_curves if self.colour_variables == (GROUP_BY_CURVE,) else sort_curves
        groups = self._group_curves(get_curves(self.study, self.selection), self.colour_variables)
        with_factor_name = len(self.colour_variables) > 1
        return {
            curve.id: (series_index, self._format_group_name(curve, self.colour_variables, with_factor_name))
            for series_index, curves in enumerate(groups)
            for curve in curves
        }

    @property
    def facet_group_size(self) -> int:
        """The number of consecutive related panels, such as one participant's; 1 unless the design is complete."""
        curves = get_visible_curves(self.study, self.selection)
        outer_count, inner_count = (
            _count_groups(curves, self.panel_variables[:-1]),
            _count_groups(curves, self.panel_variables[-1:]),
        )
        return (
            inner_count
            if outer_count > 1 and outer_count * inner_count == _count_groups(curves, self.panel_variables)
            else 1
        )

    @property
    def legend_title(self) -> str:
        """The name of the colour variable, or "" unless it is the participant or a single factor."""
        if len(self.colour_variables) != 1 or self.colour_variables == (GROUP_BY_CURVE,):
            return ""
        return _get_variable_name(self.colour_variables[0])

    def _group_curves(self, curves: list[Curve], variables: GroupingVariables) -> list[list[Curve]]:
        """Group `curves` by `variables`, sorted by level order for factors and otherwise by first appearance."""
        levels, ranks = get_factor_levels(self.study), []
        for variable in variables:
            variable_values = (
                [*levels.get(variable.removeprefix(GROUP_BY_FACTOR_PREFIX), ())]
                if variable.startswith(GROUP_BY_FACTOR_PREFIX)
                else []
            )
            variable_values += [_get_variable_value(curve, variable) for curve in curves]
            ranks.append({value: rank for rank, value in enumerate(dict.fromkeys(variable_values))})
        groups: dict[tuple[int, ...], list[Curve]] = {}
        for curve in curves:
            key = tuple(rank[value] for rank, value in zip(ranks, _get_group_key(curve, variables), strict=True))
            groups.setdefault(key, []).append(curve)
        return [groups[key] for key in sorted(groups)]

    def _format_group_name(self, curve: Curve, variables: GroupingVariables, with_factor_name: bool) -> str:
        name_fragments = []
        for variable, value in zip(variables, _get_group_key(curve, variables), strict=True):
            if variable == GROUP_BY_CURVE:
                name_fragments.append(curve.title)
            elif variable == GROUP_BY_PARTICIPANT and value in dict(self.study.excluded_participants):
                name_fragments.append(tr("{participant} (excluded)", participant=value))
            elif with_factor_name:
                name_fragments.append(format_level_title(_get_variable_name(variable), value))
            else:
                name_fragments.append(format_level(value))
        return ", ".join(name_fragments)


def build_grouping(study: Study, selection: CurveSelection) -> CurveGrouping:
    """Resolve `selection` to a grouping. By default the factor with the fewest levels sets colour, and the rest panels.

    A variable that the study no longer has is treated as automatic.
    """
    curves, available_variables = get_visible_curves(study, selection), get_variable_names(study)
    varying_variables = tuple(
        variable
        for variable in available_variables
        if variable != GROUP_BY_CURVE and _count_groups(study.curves, (variable,)) > 1
    )
    if _count_groups(study.curves, varying_variables) < len(study.curves):
        varying_variables = (GROUP_BY_CURVE,)

    def resolve_variable(variable: str) -> GroupingVariables | None:
        return (
            ()
            if variable == GROUP_BY_NONE
            else (variable,)
            if variable != GROUP_BY_AUTO and variable in available_variables
            else None
        )

    panel_variables, colour_variables = resolve_variable(selection.split_by), resolve_variable(selection.colour_by)
    if colour_variables is None:
        unused_variables = tuple(variable for variable in varying_variables if variable not in (panel_variables or ()))
        colour_variables = (
            ()
            if panel_variables == (GROUP_BY_CURVE,) and unused_variables == ()
            else _choose_colour_variables(curves, unused_variables, panel_variables is not None)
        )
    if panel_variables is None:
        panel_variables = (
            ()
            if colour_variables == (GROUP_BY_CURVE,)
            else tuple(variable for variable in varying_variables if variable not in colour_variables)
        )
        if _count_groups(curves, panel_variables) > MAX_FACETS:
            panel_variables = ()
            factor_variables = tuple(variable for variable in varying_variables if variable != GROUP_BY_PARTICIPANT)
            fits_page = (
                1 < _count_groups(curves, (GROUP_BY_PARTICIPANT,)) <= MAX_FACETS
                and _count_groups(curves, factor_variables) <= SERIES_COLOUR_COUNT
            )
            if fits_page and resolve_variable(selection.colour_by) is None:
                panel_variables, colour_variables = (GROUP_BY_PARTICIPANT,), factor_variables
    return CurveGrouping(study, selection, panel_variables, colour_variables)


def _choose_colour_variables(
    curves: list[Curve], unused_variables: GroupingVariables, has_explicit_panels: bool
) -> GroupingVariables:
    if has_explicit_panels and _count_groups(curves, unused_variables) <= SERIES_COLOUR_COUNT:
        return unused_variables
    candidates = [
        (variable,)
        for variable in unused_variables
        if variable != GROUP_BY_PARTICIPANT and _count_groups(curves, (variable,)) <= SERIES_COLOUR_COUNT
    ]
    return min(candidates, key=lambda variables: _count_groups(curves, variables), default=())
