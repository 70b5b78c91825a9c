"""Scatter plots of the participants' estimates against each covariate, with the model's line and credible band."""

from copy import replace
from dataclasses import dataclass
from itertools import product
from math import ceil, log

import numpy as np

from core.analysis.psychometric.fitter import FitResult
from core.common.messages import tr
from core.common.numbers import BoolArray, FloatArray, IntArray
from core.plotting.description import Area, Colour, Figure, Line, Mark, Panel, Points, Scale
from core.psychometric.group.design import Design, build_design
from core.psychometric.group.effects import Effect, list_effects
from core.psychometric.group.measures import Measure
from core.psychometric.group.summary import GroupSummary
from core.reporting.figures.group_dots import get_individual_estimates
from core.reporting.figures.marks import compute_padded_range, make_horizontal_line
from core.reporting.figures.titles import format_quantity_title
from core.reporting.psychometric.display_names import get_measure_label, get_measure_name
from core.reporting.psychometric.group.formatting import format_effect_name
from core.reporting.psychometric.label_columns import format_level

_POINT_COUNT = 15  # The band is a hyperbola, which needs few points.
_MAX_EFFECTS = 3  # More columns of panels would be too narrow to read.
_MAX_PANELS = 12
_ROW_ASPECT = 0.36


@dataclass(frozen=True)
class _Group:
    """The participants at one level of each between-participant factor."""

    name: str
    colour: Colour
    participant_indices: IntArray
    weights: dict[Effect | None, FloatArray]
    """The cell weights of each within-participant effect in this group, and under None those of its mean."""


def build_covariate_figure(summary: GroupSummary, results: list[FitResult]) -> Figure | None:
    """Plot the mean level and the within-participant effects against each covariate. `results` covers all curves."""
    design, groups = summary.design, _list_groups(summary)
    effects = [None, *_select_effects(summary)]
    estimates = {measure: get_individual_estimates(summary, results, measure) for measure in summary.primary_measures}
    panels = [
        panel
        for covariate, measure, effect in list(product(design.covariates, estimates, effects))[:_MAX_PANELS]
        if not (effect and summary.is_shared(effect, measure))
        and (panel := _build_panel(summary, groups, covariate, measure, effect, *estimates[measure]))
    ]
    if not panels:
        return None
    column_count = min(len(panels), len(effects) if len(effects) > 1 else len(estimates))
    row_count = ceil(len(panels) / column_count)
    return Figure(
        [replace(panel, row=index // column_count, column=index % column_count) for index, panel in enumerate(panels)],
        [1] * column_count,
        [1] * row_count,
        aspect=0.1 + _ROW_ASPECT * row_count,
        has_shared_legend=True,
        legend_title=", ".join(design.between_factors),
    )


def _select_effects(summary: GroupSummary) -> list[Effect]:
    """Return each within-participant factor's trend, or else its contrasts."""
    trend_factors = {effect.factor for effect in summary.effects if effect.kind == "trend"}
    return [
        effect
        for effect in summary.effects
        if effect.factor in summary.design.within_factors
        and effect.kind == ("trend" if effect.factor in trend_factors else "contrast")
    ][:_MAX_EFFECTS]


def _list_groups(summary: GroupSummary) -> list[_Group]:
    design, groups = summary.design, list[_Group]()
    cell_groups = design.select_levels(design.cells, design.between_factors)
    for index, levels in enumerate(dict.fromkeys(cell_groups)):
        cell_mask = np.array([cell_levels == levels for cell_levels in cell_groups])
        curve_indices = np.flatnonzero(cell_mask[design.cell_indices])
        group_design = build_design([summary.posterior.curves[curve] for curve in curve_indices], design.factors)
        embedding = np.zeros((len(group_design.cells), len(design.cells)))
        embedding[group_design.cell_indices, design.cell_indices[curve_indices]] = 1
        weights: dict[Effect | None, FloatArray] = {None: embedding.mean(axis=0)}
        weights |= {effect: effect.weights @ embedding for effect in list_effects(group_design)}
        participant_indices = np.unique(design.participant_indices[curve_indices])
        name = ", ".join(map(format_level, levels))
        groups.append(_Group(name, index if levels else "accent", participant_indices, weights))
    return groups


def _sum_participant_cells(design: Design, curve_values: FloatArray, weights: FloatArray) -> FloatArray:
    """Return each participant's weighted sum of their cell means, or NaN if they lack a cell that it needs."""
    sums, counts = np.zeros((2, len(design.participants), len(design.cells)))
    np.add.at(sums, (design.participant_indices, design.cell_indices), curve_values)
    np.add.at(counts, (design.participant_indices, design.cell_indices), 1)
    means: FloatArray = np.divide(sums, counts, out=np.full_like(sums, np.nan), where=counts > 0)
    cell_indices = np.flatnonzero(weights)
    weighted_sums: FloatArray = means[:, cell_indices] @ weights[cell_indices]
    return weighted_sums


def _build_band(
    summary: GroupSummary, covariate: str, measure: Measure, weights: FloatArray, x: FloatArray, group: _Group
) -> list[Mark]:
    draws = [summary.compute_covariate_draws(measure, weights, covariate, value) for value in x.tolist()]
    identified_draws = [point_draws for point_draws in draws if point_draws is not None]
    if len(identified_draws) < len(draws):
        return []
    tail_probability = (1 - summary.interval) / 2
    quantiles = np.quantile(identified_draws, [0.5, tail_probability, 1 - tail_probability], axis=1)
    median, lower, upper = quantiles / log(10) if measure.is_ratio else quantiles
    return [
        Area(np.r_[x, x[::-1]], np.r_[lower, upper[::-1]], group.colour),
        Line(x, median, group.colour, 1.8, name=group.name),
    ]


def _build_panel(
    summary: GroupSummary,
    groups: list[_Group],
    covariate: str,
    measure: Measure,
    effect: Effect | None,
    curve_values: FloatArray,
    shrunk_mask: BoolArray,
) -> Panel | None:
    design, band_marks, point_marks = summary.design, list[Mark](), list[Mark]()
    x, names = design.covariates[covariate], np.array(design.participants)
    for group in (group for group in groups if effect in group.weights):
        weights, indices = group.weights[effect], group.participant_indices
        band_x = np.linspace(x[indices].min(), x[indices].max(), _POINT_COUNT)
        band_marks += _build_band(summary, covariate, measure, weights, band_x, group)
        y = _sum_participant_cells(design, curve_values, weights)
        is_shrunk = _sum_participant_cells(design, shrunk_mask.astype(float), np.abs(weights)) > 0
        for is_filled in (True, False):
            shown_indices = indices[np.isfinite(y[indices]) & (is_shrunk[indices] != is_filled)]
            if len(shown_indices):
                points = Points(x[shown_indices], y[shown_indices], group.colour, size=5.5, is_filled=is_filled)
                labels = names[shown_indices].tolist()
                point_marks.append(replace(points, name=group.name if is_filled else "", point_labels=labels))
    if not band_marks:
        return None
    x_range = compute_padded_range(x)
    marks = [*([make_horizontal_line(0, x_range)] if effect else []), *band_marks, *point_marks]
    extent = np.concatenate([mark.y for mark in marks if isinstance(mark, Area | Line | Points)])
    title = format_effect_name(effect) if effect else tr("Mean of the conditions") * bool(design.within_factors)
    y_scale = Scale(compute_padded_range(extent), _format_y_title(summary, measure, effect), measure.is_ratio)
    return Panel(Scale(x_range, covariate), y_scale, marks, title=title)


def _format_y_title(summary: GroupSummary, measure: Measure, effect: Effect | None) -> str:
    if effect is None:
        return format_quantity_title(summary.study, get_measure_label(measure), measure.is_ratio)
    if measure.is_ratio:
        return tr("{measure}: ratio", measure=get_measure_name(measure))
    return format_quantity_title(summary.study, tr("{measure}: difference", measure=get_measure_name(measure)))
