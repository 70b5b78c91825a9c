"""The variance between one participant's repeats: curves that share a cell, such as separate sessions."""

from collections.abc import Sequence
from math import log

import numpy as np
from scipy.special import softmax

from core.common.numbers import FloatArray, IntArray
from core.psychometric.group.measures import Measure
from core.psychometric.group.posterior import GroupPosterior

_RELATIVE_SD_GRID = np.geomspace(1e-4, 5, 200)  # τ / prior scale; the half-normal prior is negligible outside it


def get_prior_scale(posterior: GroupPosterior, measure: Measure) -> float:
    """Return the scale of the group's half-normal prior on τ, in the units of the draws of `measure`."""
    parameter_index = measure.parameter_indices[0]
    unit_factor = log(10) if parameter_index == 0 and posterior.model.has_log_axis else 1.0
    return float(posterior.priors.sd_scale[parameter_index]) * unit_factor


def sample_repeat_deviations(
    curve_draws: Sequence[FloatArray | None], cell_indices: IntArray, prior_scale: float
) -> FloatArray | float:
    """Sample a new repeat's deviation from its cell's mean, once per draw. Return 0 if no cell has repeats.

    `curve_draws` holds each curve's posterior draws of one measure, or None if it is undetermined. A curve's posterior
    mean is modelled as N(cell mean, τ² + posterior variance), with flat priors on the cell means, one τ for all cells,
    and τ ~ half-normal(`prior_scale`).
    """
    draws_by_cell: dict[int, list[FloatArray]] = {}
    for cell_index, draws in zip(cell_indices.tolist(), curve_draws, strict=True):
        if draws is not None and np.isfinite(draws).all():
            draws_by_cell.setdefault(cell_index, []).append(draws)
    repeated_cells = [np.array(repeat_draws) for repeat_draws in draws_by_cell.values() if len(repeat_draws) > 1]
    if not repeated_cells:
        return 0.0
    sd_grid = prior_scale * _RELATIVE_SD_GRID
    log_mass = np.log(sd_grid) - _RELATIVE_SD_GRID**2 / 2  # the first term is the Jacobian of the logarithmic grid
    for repeat_draws in repeated_cells:
        means, precisions = repeat_draws.mean(axis=1), 1 / (repeat_draws.var(axis=1) + sd_grid[:, None] ** 2)
        total_precision = precisions.sum(axis=1)
        residuals = means - (precisions @ means / total_precision)[:, None]
        log_mass += ((np.log(precisions) - precisions * residuals**2).sum(axis=1) - np.log(total_precision)) / 2
    generator, draw_count = np.random.default_rng(0), repeated_cells[0].shape[1]
    return generator.choice(sd_grid, draw_count, p=softmax(log_mass)) * generator.standard_normal(draw_count)
