"""The grid of the rates γ, λ and η, and the likelihood of μ, σ and C with them summed out."""

from collections.abc import Iterator, Mapping

import numpy as np

from core.common.numbers import FloatArray
from core.common.progress import ProgressCallback
from core.psychometric.grid.axis import GridAxis, compute_cartesian_product
from core.psychometric.grid.likelihood import Likelihood
from core.psychometric.model.priors import build_rate_priors
from core.psychometric.model.settings import Model

RATE_PARAMETERS = ("guess", "lapse", "eta")
DEFAULT_RATE_SCALE = 0.04  # Cells are nearly uniform up to this rate, and widen above it.


def build_rate_axes(model: Model, size: int, scale: float = DEFAULT_RATE_SCALE) -> dict[str, GridAxis]:
    """Build an axis over the prior support of each rate that `model` estimates."""
    return {
        parameter_name: GridAxis(*prior.limits, 0.0, scale, size)
        for parameter_name, prior in build_rate_priors(model).items()
    }


def iter_log_blocks(
    likelihood: Likelihood,
    model: Model,
    axes: Mapping[str, GridAxis],
    points: list[FloatArray],
    progress: ProgressCallback,
) -> Iterator[FloatArray]:
    """Yield blocks [(γ, λ) pair, point, η] of the log-likelihood plus the log prior mass of the rates.

    `points` holds μ, σ and optionally C, as one-dimensional arrays of equal length.
    """
    rate_values, log_mass = {}, {}
    priors = build_rate_priors(model)
    for parameter_name, fixed_value in zip(
        RATE_PARAMETERS, (model.fixed_guess, model.fixed_lapse, model.fixed_eta), strict=True
    ):
        rate_values[parameter_name], log_mass[parameter_name] = np.array([fixed_value or 0.0]), np.zeros(1)
        if parameter_name in priors:
            rate_values[parameter_name] = axes[parameter_name].nodes
            log_mass[parameter_name] = priors[parameter_name].compute_log_density(rate_values[parameter_name]) + np.log(
                axes[parameter_name].widths
            )
    guess, lapse = compute_cartesian_product([rate_values["guess"], rate_values["lapse"]])
    if model.has_equal_asymptotes:
        guess = lapse
    log_prior = (log_mass["guess"][:, None] + log_mass["lapse"]).reshape(-1, 1) + log_mass["eta"]
    for block in likelihood.iter_blocks(points[0], points[1], guess, lapse, rate_values["eta"], progress, *points[2:]):
        if priors:
            block += log_prior.astype(block.dtype)[:, None]
        yield block


def marginalize_rates(blocks: Iterator[FloatArray]) -> FloatArray:
    """Compute the log-sum-exp of `blocks` over the rates, at each point."""
    log_sums = []
    for block in blocks:
        max_log_mass = block.max(axis=0).max(axis=1)
        shifted_block: FloatArray = block - max_log_mass[:, None]
        total_mass: FloatArray = np.exp(shifted_block).sum(axis=0).sum(axis=1)
        log_total: FloatArray = np.log(total_mass, dtype=float)
        log_sums.append(max_log_mass + log_total)
    return np.concatenate(log_sums)
