"""Figures of a group: its curves, and the posterior of its contrasts."""

import numpy as np

from core.common.messages import tr
from core.common.numbers import FloatArray
from core.plotting.description import Area, Figure, Line, Mark, Panel, Points, Scale
from core.project.saved_figures import CurveSelection
from core.psychometric.curve.estimate import estimate_density
from core.psychometric.group.measures import Measure, get_asymptotes
from core.psychometric.group.summary import EffectEstimate, GroupSummary
from core.psychometric.model.responses import compute_response_probabilities
from core.reporting.figures import detection
from core.reporting.figures.group_cells import (
    get_cell_series,
    get_colour_factor,
    group_cells_by_stratum,
    to_plot_coordinates,
)
from core.reporting.figures.marks import compute_padded_range, make_vertical_line, widen_occluded_lines
from core.reporting.figures.titles import format_proportion_title, format_quantity_title
from core.reporting.psychometric import display_names
from core.reporting.psychometric.display_names import get_measure_name
from core.reporting.psychometric.group.formatting import format_effect_name
from core.reporting.psychometric.label_columns import format_level

_CURVE_DRAWS = 1_000
_CURVE_POINTS = 120
_MAX_RIDGES = 20
_RIDGE_HEIGHT = 0.72  # of a row


def _compute_response_draws(summary: GroupSummary, cell_index: int, x: FloatArray) -> list[FloatArray]:
    """Compute each response's probability [x, draw] for a cell's typical participant."""
    posterior = summary.posterior
    draws = posterior.draws
    draw_indices = np.linspace(0, draws.cells.shape[-1] - 1, _CURVE_DRAWS).astype(int)
    mu, *log_scales = draws.cells[cell_index][:, draw_indices]
    rates = {name: rate_draws[cell_index, draw_indices] for name, rate_draws in draws.cell_rates.items()}
    guess_rate, lapse_rate = get_asymptotes(posterior.model, rates, mu.shape)
    sigma, criterion = np.exp(log_scales[0]), np.exp(log_scales[-1])
    return compute_response_probabilities(
        posterior.model, posterior.cell_signs[cell_index], x[:, None], mu, sigma, criterion, guess_rate, lapse_rate
    )


def _build_group_roc_figure(summary: GroupSummary, factor: str) -> Figure:
    """Plot each cell's ROC curve with its credible band, and the point of the cell's criterion."""
    tail_probability, panels = (1 - summary.interval) / 2, []
    for title, cells in group_cells_by_stratum(summary, factor).items():
        marks: list[Mark] = []
        for cell in cells:
            (colour, name), estimates = get_cell_series(summary, factor, cell), summary.cell_estimates[cell]
            d_primes = np.quantile(summary.posterior.draws.cells[cell, 0], [tail_probability, 1 - tail_probability])
            x, endpoints = detection.compute_roc_curve(d_primes)
            marks.insert(0, Area(np.r_[x, x[::-1]], np.r_[endpoints[:, 0], endpoints[::-1, 1]], colour))
            marks += detection.build_model_marks(
                estimates["d_prime"].value, estimates["bias"].value, colour, format_level(name) if factor else ""
            )
        panels.append(detection.build_roc_panel(marks, title))
    return Figure(panels, is_faceted=True, legend_title=factor)


def build_group_curves_figure(summary: GroupSummary, selection: CurveSelection) -> Figure | None:
    """Plot each cell's curve and credible band. With more than two responses, each response has separate panels."""
    if summary.study.model.is_signal_detection:
        return _build_group_roc_figure(summary, get_colour_factor(summary, selection))
    study, factor, task = summary.study, get_colour_factor(summary, selection), summary.study.model.task
    levels = np.concatenate([observations.x for observations in summary.posterior.data])
    x = np.linspace(*compute_padded_range(levels, 0.05), _CURVE_POINTS)
    response_names = display_names.get_response_names(task) if study.model.response_count > 2 else [""]
    tail_probability = (1 - summary.interval) / 2
    marks_by_title: dict[str, list[Mark]] = {}
    for title, cells in group_cells_by_stratum(summary, factor).items():
        for cell in (cell for cell in cells if summary.identified_mask[cell, 0]):
            colour, name = get_cell_series(summary, factor, cell)
            for response_name, draws in zip(response_names, _compute_response_draws(summary, cell, x), strict=False):
                lower, upper = np.quantile(draws, [tail_probability, 1 - tail_probability], axis=1)
                marks = marks_by_title.setdefault(", ".join(filter(None, [title, response_name])), [])
                marks.insert(0, Area(np.r_[x, x[::-1]], np.r_[lower, upper[::-1]], colour))
                is_unidentified = not summary.identified_mask[cell].all()
                marks.append(
                    Line(x, draws.mean(axis=1), colour, 2, is_unidentified, format_level(name) if factor else "")
                )
    if not marks_by_title:
        return None
    x_scale = Scale((x[0], x[-1]), study.stimulus or tr("Stimulus level"), is_log=study.model.has_log_axis)
    y_scale = Scale((-0.05, 1.05), format_proportion_title(study))
    panels = [
        Panel(x_scale, y_scale, widen_occluded_lines(marks), title=title) for title, marks in marks_by_title.items()
    ]
    return Figure(panels, is_faceted=True, legend_title=factor)


def build_contrasts_figure(summary: GroupSummary) -> Figure | None:
    """Build a ridgeline plot of each contrast and interaction, with its credible interval and the null line."""
    effects = [effect for effect in summary.effects if effect.kind in ("contrast", "interaction")][:_MAX_RIDGES]
    panels: list[Panel] = []
    for measure in summary.primary_measures:
        effect_estimates = [summary.estimate_effect(effect, measure) for effect in effects]
        if any(
            result.estimate.is_identified and not summary.is_shared(result.effect, measure)
            for result in effect_estimates
        ):
            panels.append(_build_ridge_panel(summary, measure, effect_estimates, len(panels)))
    if not panels:
        return None
    return Figure(panels, [1] * len(panels), aspect=0.18 + 0.04 * len(effects))


def _build_ridge_panel(
    summary: GroupSummary, measure: Measure, effect_estimates: list[EffectEstimate], column: int
) -> Panel:
    marks: list[Mark] = []
    extent = [0.0]
    for row, effect_estimate in enumerate(effect_estimates):
        draws = summary.compute_draws(measure, effect_estimate.effect.weights)
        if draws is None or summary.is_shared(effect_estimate.effect, measure):
            continue
        grid_points, density = estimate_density(draws / np.log(10) if measure.is_ratio else draws)
        height = _RIDGE_HEIGHT * density / density.max() - row
        point_estimate, low, high = to_plot_coordinates(effect_estimate.estimate, measure)
        interval_values = np.r_[low, grid_points[(grid_points > low) & (grid_points < high)], high]
        marks += [
            Area(np.r_[low, interval_values, high], np.r_[-row, np.interp(interval_values, grid_points, height), -row]),
            Line(grid_points, height, width=1.2),
            Line(np.array([low, high]), np.full(2, -row), "ink", 2),
            Points(np.array([point_estimate]), np.array([-row], np.float64), "ink", size=6),
        ]
        extent += [grid_points[0], grid_points[-1]]
    y_range = (0.75 - len(effect_estimates), 0.9)
    ticks = [
        (-float(row), format_effect_name(effect_estimate.effect))
        for row, effect_estimate in enumerate(effect_estimates)
    ]
    factor = effect_estimates[0].effect.factor
    has_common_factor = all(name.startswith(f"{factor}: ") for _, name in ticks)  # The factor becomes the axis title.
    ticks = [(row, name.removeprefix(f"{factor}: " * has_common_factor)) for row, name in ticks]
    label = (
        tr("{measure}: ratio", measure=get_measure_name(measure))
        if measure.is_ratio
        else format_quantity_title(summary.study, tr("{measure}: difference", measure=get_measure_name(measure)))
    )
    x = Scale(compute_padded_range(extent, 0.02), label, is_log=measure.is_ratio)
    return Panel(
        x,
        Scale(
            y_range,
            factor * (has_common_factor and not column),
            ticks=ticks,
            has_tick_labels=not column,
            link_id="contrast",
        ),
        [make_vertical_line(0, y_range, "ink"), *marks],
        0,
        column,
    )
