"""Stratified draws from a grid's posterior."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from core.common.numbers import FloatArray
from core.psychometric.grid.axis import Marginal
from core.psychometric.grid.posterior_grid import LATENT_PARAMETERS, PARAMETERS, PosteriorGrid
from core.psychometric.model.settings import Model

DRAW_COUNT = 8192
PREDICTIVE_DRAW_COUNT = 1024
"""The number of draws of η and of the conditional means, which only predictions use."""


@dataclass(frozen=True)
class PosteriorDraws:
    """Posterior draws, ordered so that every prefix is a representative sample."""

    mu: FloatArray
    sigma: FloatArray
    criterion: FloatArray
    guess: FloatArray
    lapse: FloatArray
    eta: FloatArray
    mean_guess: FloatArray
    """The mean of γ given each draw's μ, σ and C; likewise of λ."""
    mean_lapse: FloatArray


@cache
def _build_strata() -> tuple[np.ndarray, FloatArray, FloatArray]:
    """Return the bit-reversed draw order, the stratum midpoints, and each draw's offset within its cell."""
    bit_count = DRAW_COUNT.bit_length() - 1
    indices = np.arange(DRAW_COUNT)
    order = sum(((indices >> bit) & 1) << (bit_count - 1 - bit) for bit in range(bit_count))
    offsets = (0.5 + np.outer(np.sqrt([2, 3, 5, 7, 13, 11]), indices)) % 1
    return np.roll(order, -1), (indices + 0.5) / DRAW_COUNT, offsets


def sample_posterior(grid: PosteriorGrid, marginals: dict[str, Marginal], model: Model) -> PosteriorDraws:
    """Draw a stratified sample of all parameters from the posterior mass in `grid`."""
    order, midpoints, offsets = _build_strata()
    mass, predictive_indices = grid.mass_without_eta, order[:PREDICTIVE_DRAW_COUNT]
    cumulative_mass = np.cumsum(mass.transpose(2, 3, 4, 0, 1))
    flat_indices = np.searchsorted(cumulative_mass, midpoints * cumulative_mass[-1])
    mu, sigma, criterion, guess, lapse = np.unravel_index(flat_indices, mass.shape[2:] + mass.shape[:2])
    cell_indices = {"guess": guess, "lapse": lapse, "mu": mu, "sigma": sigma, "criterion": criterion}
    point_indices = mu[predictive_indices], sigma[predictive_indices], criterion[predictive_indices]
    fixed_values = {"guess": model.fixed_guess, "lapse": model.fixed_lapse, "eta": model.fixed_eta, "criterion": 0.0}
    draws_by_parameter = {
        parameter_name: np.broadcast_to(value or 0.0, DRAW_COUNT) for parameter_name, value in fixed_values.items()
    }
    draws_by_parameter |= {"mean_guess": draws_by_parameter["guess"], "mean_lapse": draws_by_parameter["lapse"]}
    for parameter_name, axis in grid.axes.items():
        offset = offsets[PARAMETERS.index(parameter_name)]
        if parameter_name == "eta":
            conditional_mass = np.cumsum(
                grid.mass[guess[predictive_indices], lapse[predictive_indices], *point_indices], axis=1
            )
            samples = axis.to_value(
                (conditional_mass < offset[::-1][predictive_indices, None] * conditional_mass[:, -1:]).sum(axis=1)
                + offset[predictive_indices]
            )
        elif parameter_name in LATENT_PARAMETERS:
            # Within a cell, sample from the smoothed marginal; uniform sampling would widen its tails.
            marginal_mass, cell_index = grid.marginal_masses[parameter_name], cell_indices[parameter_name]
            cumulative_probability = (
                marginal_mass.cumsum()[cell_index] - (1 - offset) * marginal_mass[cell_index]
            ) / marginal_mass.sum()
            samples = np.interp(
                cumulative_probability, marginals[parameter_name].cumulative, marginals[parameter_name].knots
            )[order]
        else:
            samples = axis.to_value((cell_indices[parameter_name] + offset)[order])
        draws_by_parameter[parameter_name] = np.maximum(samples, axis.low + 1e-3 * axis.widths[0])
        if parameter_name in ("guess", "lapse"):
            conditional_mass = mass.sum(axis=1 - PARAMETERS.index(parameter_name))[:, *point_indices]
            draws_by_parameter["mean_" + parameter_name] = (
                axis.nodes @ conditional_mass / grid.latent_mass[point_indices]
            )
    if model.has_equal_asymptotes:
        draws_by_parameter |= {"guess": draws_by_parameter["lapse"], "mean_guess": draws_by_parameter["mean_lapse"]}
    return PosteriorDraws(**draws_by_parameter)
