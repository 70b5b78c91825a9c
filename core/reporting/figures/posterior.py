"""Figures of one condition's posterior."""

import numpy as np
from contourpy import contour_generator

from core.common.messages import tr
from core.common.numbers import FloatArray
from core.plotting.description import Figure, Image, Label, Line, Mark, Panel, Points, Scale
from core.plotting.segments import join_with_nan
from core.psychometric.curve.estimate import compute_plot_range
from core.psychometric.curve.posterior import Posterior
from core.psychometric.curve.summary import Summary
from core.psychometric.detection.summary import ConditionSummary
from core.psychometric.grid.axis import Marginal
from core.psychometric.model.priors import LogNormalPrior, NormalPrior
from core.psychometric.model.settings import Range
from core.reporting.figures.marks import DENSITY_RANGE, build_density_marks, find_density_threshold
from core.reporting.psychometric.display_names import PARAMETER_SYMBOLS, get_nuisance_names, get_unit_suffix

_HEATMAP_SIZE = 160
_LINE_POINTS = 120
_CROPPED_TAIL_MASS = 0.004
_MARGIN = 0.44  # As a fraction of the distance from the median to the nearer end of the range.
_CONTOUR_MASSES = (0.5, 0.95)
_DENSITY_SCALE = Scale(DENSITY_RANGE, ticks=())


def _compute_marginal_range(marginal: Marginal, interval: float) -> Range:
    """Return a plot range that covers the central mass of `marginal` and its credible interval, cropping long tails."""
    quantile, tail_probability = marginal.compute_quantile, (1 - interval) / 2
    low, high = compute_plot_range(quantile(0.025), quantile(0.5), quantile(0.975))
    low = min(max(low, quantile(_CROPPED_TAIL_MASS)), quantile(tail_probability))
    high = max(min(high, quantile(1 - _CROPPED_TAIL_MASS)), quantile(1 - tail_probability))
    lower_margin, upper_margin = _MARGIN * (quantile(0.5) - low), _MARGIN * (high - quantile(0.5))
    margin = min(lower_margin, upper_margin)  # A long tail needs no wider margin than the steep side.
    return max(low - margin, marginal.knots[0]), min(high + margin, marginal.knots[-1])


def _build_marginal_marks(
    summary: ConditionSummary, name: str, plot_range: Range, is_transposed: bool = False
) -> list[Mark]:
    marginal = summary.posterior.marginals[name]
    visible_indices = np.flatnonzero((marginal.values >= plot_range[0]) & (marginal.values <= plot_range[1])).tolist()
    start, stop = (
        (max(visible_indices[0] - 1, 0), visible_indices[-1] + 2) if len(visible_indices) else (0, len(marginal.values))
    )
    visible_slice = slice(start, stop, max(1, (stop - start) // _LINE_POINTS))
    grid_points, density = marginal.values[visible_slice], marginal.density[visible_slice]
    marks = build_density_marks(grid_points, density, Scale(plot_range), summary.estimates[name], is_transposed)
    if isinstance(summary, Summary) and _has_custom_prior(summary.posterior, name):
        x = np.linspace(*plot_range, _LINE_POINTS)
        prior = summary.posterior.priors.by_parameter[name]
        height = (
            np.exp(prior.compute_log_density(x)) * ((x >= prior.limits[0]) & (x <= prior.limits[1])) / density.max()
        )
        line_x, line_y = (height, x) if is_transposed else (x, height)
        marks.insert(0, Line(line_x, line_y, "muted", 1.5, dashed=True, name=tr("Prior")))
    return marks


def _has_custom_prior(posterior: Posterior, name: str) -> bool:
    if name == "lapse":
        return posterior.model.lapse_max is not None
    return isinstance(posterior.priors.by_parameter[name], NormalPrior | LogNormalPrior)


def _build_contours(x_nodes: FloatArray, y_nodes: FloatArray, density: FloatArray) -> list[Mark]:
    """Build the contours of the 50% and 95% highest-density regions."""
    mass = density * (x_nodes[1] - x_nodes[0]) * (y_nodes[1] - y_nodes[0])
    generator = contour_generator(x_nodes, y_nodes, mass.T, line_type="Separate")
    marks: list[Mark] = []
    for probability in _CONTOUR_MASSES:
        rings = [np.asarray(ring) for ring in generator.lines(find_density_threshold(mass, probability))]
        if rings:
            x, y = (join_with_nan(ring[:, axis] for ring in rings) for axis in (0, 1))
            marks.append(Line(x, y, "white", 1.0, dashed=probability > 0.5))
            top_index = int(np.nanargmax(y))
            if y[top_index] < y_nodes[0] + 0.93 * (y_nodes[-1] - y_nodes[0]):
                marks.append(Label(float(x[top_index]), float(y[top_index]), f"{probability:.0%}", colour="white"))
    return marks


def build_joint_figure(summary: ConditionSummary) -> Figure:
    """Build the heatmap of the joint posterior of μ and σ, or d′ and c, with marginal densities and a colour bar."""
    posterior, estimates, interval = summary.posterior, summary.estimates, summary.reporting.interval
    x_name, y_name = posterior.model.joint_parameters
    x_plot_range, y_plot_range = (
        _compute_marginal_range(posterior.marginals[name], interval) for name in (x_name, y_name)
    )
    x, y, density = posterior.joint.compute_density(x_plot_range, y_plot_range, _HEATMAP_SIZE)
    x_range, y_range = ((1.5 * nodes[0] - 0.5 * nodes[1], 1.5 * nodes[-1] - 0.5 * nodes[-2]) for nodes in (x, y))
    heatmap_marks: list[Mark] = [
        Image(density / density.max(), x_range, y_range),
        *_build_contours(x, y, density),
    ]
    if estimates[x_name].is_identified and estimates[y_name].is_identified:
        heatmap_marks.append(
            Points(np.array([estimates[x_name].value]), np.array([estimates[y_name].value]), 1, "plus", 11)
        )
    if isinstance(posterior, Posterior) and not posterior.is_direction_known:
        condition_text = tr("If the curve rises") if posterior.sign > 0 else tr("If the curve falls")
        heatmap_marks.append(Label(float(np.mean(x_range)), y_range[1], condition_text, (0.5, 1.2), "white"))
    unit = get_unit_suffix(posterior.model)
    colour_bar = Image(np.linspace(0, 1, 128)[None], (0, 1), (0, 1))
    panels = [
        Panel(
            Scale(x_range, PARAMETER_SYMBOLS[x_name] + unit, link_id=x_name),
            Scale(y_range, PARAMETER_SYMBOLS[y_name] + unit, link_id=y_name),
            heatmap_marks,
            1,
            0,
        ),
        Panel(
            Scale(x_range, has_tick_labels=False, link_id=x_name),
            _DENSITY_SCALE,
            _build_marginal_marks(summary, x_name, x_range),
            0,
            0,
        ),
        Panel(
            _DENSITY_SCALE,
            Scale(y_range, has_tick_labels=False, link_id=y_name),
            _build_marginal_marks(summary, y_name, y_range, is_transposed=True),
            1,
            1,
        ),
        Panel(
            Scale((0, 1), ticks=()),
            Scale((0, 1), tr("Relative density"), ticks=[(0, "0"), (0.5, "0.5"), (1, "1")]),
            [colour_bar],
            1,
            2,
            y_on_right=True,
        ),
    ]
    return Figure(panels, (20, 5.5, 0.8), (5.5, 20), aspect=0.85)


def build_nuisance_figure(summary: Summary) -> Figure | None:
    """Plot the marginals of those of C, γ, λ and η that are estimated, or return None if none is."""
    model, panels = summary.posterior.model, []
    labels = {"criterion": tr("Criterion C") + get_unit_suffix(model)} if model.has_criterion else {}
    for column, (name, label) in enumerate((labels | get_nuisance_names(model)).items()):
        plot_range = _compute_marginal_range(summary.posterior.marginals[name], summary.reporting.interval)
        panels.append(
            Panel(
                Scale(plot_range, label),
                _DENSITY_SCALE,
                _build_marginal_marks(summary, name, plot_range),
                0,
                column,
                (1, 1),
            )
        )
    return Figure(panels, [1] * len(panels), aspect=0.24) if panels else None
