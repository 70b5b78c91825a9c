"""Tabulate one curve's log-likelihood over μ, ln σ and optionally ln C, with γ, λ and η marginalised; or d′ and c."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial, reduce
from math import log, sqrt

import numpy as np

from core.common.numbers import FloatArray
from core.common.progress import ProgressCallback, ignore_progress
from core.psychometric.detection.outcomes import compute_log_likelihood, get_outcomes
from core.psychometric.grid.axis import GridAxis
from core.psychometric.grid.likelihood import Likelihood
from core.psychometric.grid.observations import Observations
from core.psychometric.grid.rates import build_rate_axes, iter_log_blocks
from core.psychometric.group.interpolation import Mesh
from core.psychometric.group.priors import GroupPriors, build_default_priors
from core.psychometric.group.rate_learning import LEARNED_RATES, RateLikelihood, compute_default_masses
from core.psychometric.model.priors import build_rate_priors
from core.psychometric.model.settings import Model

# Nodes on each axis, by the number of axes. Near the peak those of a table are half to three quarters of an SD apart.
_TABLE_NODES = {2: 41, 3: 39}
_SEARCH_NODES = {2: 13, 3: 11}
_SCALE_IN_SDS = 2.0
_SEARCH_HALF_WIDTH = 8.0  # in scales
_TABLE_HALF_WIDTH = 60.0  # In units of the mesh scale, capped at the largest plausible shrinkage:
_MAX_HALF_WIDTH_SDS = 4.0  # in SDs of the prior
_MAX_SCALE = 0.5  # Relative to the scale of τ; even a weak likelihood has steep edges that need dense nodes.
_MAX_ZOOMS = 25
_RATE_SCALE = 0.05  # A rate's cells are nearly uniform up to this value, and widen above it.
_LAPSE_SCALE = 0.01  # finer, since a learned prior may put nearly all its mass below 0.005
_RATE_CELL_RANGE = (8, 32)
_MIN_LAPSE_CELLS = 10
_FLOAT16_SCALE = 2.0**15  # moves probabilities from 2e-9 to 1 into the normal range of float16
_ETA_CELLS = 10
_MIN_LOG_LIKELIHOOD = -1e7  # keeps differences between nodes finite
_MAX_CHORD_CORRECTION = 0.5  # A larger value indicates a steep edge, where the quadratic correction is invalid.
_IQR_PER_SD = 1.349

type _MeshValues = tuple[FloatArray, np.ndarray, FloatArray | None]
"""The log-likelihood on a mesh, the conditional posterior [λ, η, node], and the mean of γ at each node."""


@dataclass(frozen=True)
class LikelihoodTable:
    """One curve's marginal log-likelihood on a mesh."""

    mesh: Mesh
    log_likelihood: FloatArray
    """The values at the mesh nodes minus their maximum, corrected for linear interpolation."""
    rates: dict[str, FloatArray]
    """The mean of γ and of λ at each node, where they are estimated."""
    unpooled_sd: FloatArray
    """The approximate SD of each parameter from this curve alone. The mesh centre approximates the median."""


@dataclass(frozen=True)
class CurveLikelihood:
    """One curve's likelihood, from which its table under any priors of λ and η follows by reweighting."""

    mesh: Mesh
    log_likelihood: FloatArray
    """At the mesh's nodes, under the default priors of the rates."""
    rate_posterior: np.ndarray
    """[λ, η, node]: the conditional posterior under those priors, times `_FLOAT16_SCALE`. float16 halves the cache."""
    mean_guess: FloatArray | None
    """At each node, if γ is estimated. Given μ and σ, it hardly depends on the priors of λ and η."""
    rate_likelihood: RateLikelihood
    spread: FloatArray

    def build_table(self, prior_masses: Mapping[str, FloatArray]) -> LikelihoodTable:
        """Sum out the rates under `prior_masses`, by rate name. A rate that is absent keeps its default prior."""
        axes = self.rate_likelihood.axes
        log_likelihood, rates = self.log_likelihood, {} if self.mean_guess is None else {"guess": self.mean_guess}
        if axes:
            lapse_weights, eta_weights = (
                (
                    prior_masses[rate_name] / compute_default_masses(axes[rate_name])
                    if rate_name in prior_masses
                    else np.ones(size)
                )
                for rate_name, size in zip(LEARNED_RATES, self.rate_posterior.shape, strict=False)
            )
            weights = np.outer(lapse_weights, eta_weights).astype(np.float32)
            mass = np.einsum("le,len->ln", weights, self.rate_posterior.astype(np.float32))
            total_mass = mass.sum(axis=0)
            log_likelihood = log_likelihood + np.log(total_mass).reshape(log_likelihood.shape)
            if "lapse" in axes:
                rates["lapse"] = axes["lapse"].nodes.astype(np.float32) @ mass / total_mass
        log_likelihood = _correct_chord_bias(
            np.maximum(log_likelihood - log_likelihood.max(), _MIN_LOG_LIKELIHOOD)
        ).astype(np.float32)
        return LikelihoodTable(self.mesh, log_likelihood, rates, self.spread)


def tabulate_likelihood(
    data: Observations,
    model: Model,
    sign: int,
    level_centre: float,
    level_width: float,
    progress: ProgressCallback = ignore_progress,
) -> CurveLikelihood:
    """Locate the likelihood maximum and tabulate around it. `level_centre` and `level_width` only guide the search."""
    weak_priors = build_default_priors(level_centre, level_width, model)
    axes = _build_rate_axes(model, float(data.trials.sum()))
    evaluate_mesh: Callable[[Mesh, ProgressCallback], _MeshValues] = (
        partial(_evaluate_detection_mesh, data)
        if model.is_signal_detection
        else partial(_evaluate_mesh, Likelihood(data, model, sign), model, axes)
    )
    dimension_count = len(weak_priors.mean)
    centre, spread = weak_priors.mean, weak_priors.sd / 4
    for _ in range(_MAX_ZOOMS):
        scale = _SCALE_IN_SDS * spread
        mesh = Mesh(centre, scale, _SEARCH_HALF_WIDTH * scale, _SEARCH_NODES[dimension_count])
        new_centre, new_spread = _estimate_location_and_spread(
            mesh, evaluate_mesh(mesh, ignore_progress)[0], weak_priors
        )
        is_converged = np.all((np.abs(new_centre - centre) < 3 * spread) & (new_spread > spread / 2))
        centre, spread = new_centre, new_spread
        if is_converged:
            break
    scale = np.minimum(_SCALE_IN_SDS * spread, _MAX_SCALE * weak_priors.sd_scale)
    max_half_width = _MAX_HALF_WIDTH_SDS * weak_priors.sd + np.abs(centre - weak_priors.mean)
    mesh = Mesh(centre, scale, np.minimum(_TABLE_HALF_WIDTH * scale, max_half_width), _TABLE_NODES[dimension_count])
    log_likelihood, rate_posterior, mean_guess = evaluate_mesh(mesh, progress)
    learned_axes = {rate_name: axes[rate_name] for rate_name in LEARNED_RATES if rate_name in axes}
    default_masses = (
        compute_default_masses(axes[rate_name]) if rate_name in axes else np.ones(1) for rate_name in LEARNED_RATES
    )
    rate_mass = rate_posterior @ _compute_posterior_mass(mesh, log_likelihood, weak_priors).astype(np.float32).ravel()
    rate_likelihood = RateLikelihood(learned_axes, rate_mass / np.outer(*default_masses))
    rate_posterior *= _FLOAT16_SCALE
    rate_posterior *= rate_posterior >= np.finfo(np.float16).smallest_normal  # subnormal numbers convert slowly
    return CurveLikelihood(mesh, log_likelihood, rate_posterior.astype(np.float16), mean_guess, rate_likelihood, spread)


def _correct_chord_bias(log_likelihood: FloatArray) -> FloatArray:
    """Correct for linear interpolation, which underestimates a concave function by 1/12 of its second difference."""
    correction = np.zeros_like(log_likelihood)
    for axis in range(log_likelihood.ndim):
        np.moveaxis(correction, axis, 0)[1:-1] -= np.diff(np.moveaxis(log_likelihood, axis, 0), 2, axis=0) / 12
    return log_likelihood + np.clip(correction, -_MAX_CHORD_CORRECTION, _MAX_CHORD_CORRECTION)


def _build_rate_axes(model: Model, trial_count: float) -> dict[str, GridAxis]:
    """Build the rate axes, with more cells for more trials, which constrain the rates more tightly."""
    has_both_asymptotes = {"guess", "lapse"} <= build_rate_priors(
        model
    ).keys()  # Each rate then depends on half of the trials.
    size = round(np.clip(sqrt(trial_count / (1 + has_both_asymptotes)) * 0.8, *_RATE_CELL_RANGE))
    axes = build_rate_axes(model, size, _RATE_SCALE)
    if "lapse" in axes:
        axes["lapse"] = build_rate_axes(model, max(size, _MIN_LAPSE_CELLS), _LAPSE_SCALE)["lapse"]
    return axes | ({"eta": axes["eta"].with_size(_ETA_CELLS)} if "eta" in axes else {})


def _evaluate_detection_mesh(data: Observations, mesh: Mesh, progress: ProgressCallback) -> _MeshValues:
    d_prime, bias = mesh.nodes
    log_likelihood = compute_log_likelihood(get_outcomes(data), d_prime[:, None], bias)
    return log_likelihood, np.ones((1, 1, log_likelihood.size), np.float32), None


def _evaluate_mesh(
    likelihood: Likelihood, model: Model, axes: dict[str, GridAxis], mesh: Mesh, progress: ProgressCallback
) -> _MeshValues:
    nodes = mesh.nodes
    points = [coordinates.ravel() for coordinates in np.meshgrid(nodes[0], *np.exp(nodes[1:]), indexing="ij")]
    guess_rates = axes["guess"].nodes.astype(np.float32) if "guess" in axes else np.zeros(1, np.float32)
    log_sums, posteriors, guess_means = [], [], []
    for block in iter_log_blocks(likelihood, model, axes, points, progress):
        log_mass = np.ascontiguousarray(block.transpose(0, 2, 1))
        max_log_mass = log_mass.max(axis=(0, 1))
        log_mass -= max_log_mass
        # The floor avoids slow subnormal numbers.
        mass = np.exp(np.maximum(log_mass, -60, dtype=np.float32)).reshape(len(guess_rates), -1, *log_mass.shape[1:])
        guess_mass = mass.sum(axis=(1, 2))
        total_mass = guess_mass.sum(axis=0)
        log_sums.append(max_log_mass + np.log(total_mass, dtype=float))
        posteriors.append(mass.sum(axis=0) / total_mass)
        guess_means.append(guess_rates @ guess_mass / total_mass)
    mean_guess = np.concatenate(guess_means) if "guess" in axes else None
    return np.concatenate(log_sums).reshape([mesh.size] * len(nodes)), np.concatenate(posteriors, axis=-1), mean_guess


def _compute_posterior_mass(mesh: Mesh, log_likelihood: FloatArray, prior: GroupPriors) -> FloatArray:
    """Return the posterior mass at each node under the normal `prior`, relative to the largest."""
    nodes = mesh.nodes
    log_prior = np.log(np.gradient(nodes, axis=1)) - 0.5 * ((nodes - prior.mean[:, None]) / prior.sd[:, None]) ** 2
    log_mass = log_likelihood + reduce(np.add.outer, log_prior)
    mass: FloatArray = np.exp(np.maximum(log_mass - log_mass.max(), log(1e-12)))
    return mass


def _estimate_location_and_spread(
    mesh: Mesh, log_likelihood: FloatArray, weak_priors: GroupPriors
) -> tuple[FloatArray, FloatArray]:
    """Estimate each parameter's median and SD under `weak_priors`, from quartiles, which are robust to the tails."""
    nodes = mesh.nodes
    widths = np.gradient(nodes, axis=1)
    mass = _compute_posterior_mass(mesh, log_likelihood, weak_priors)
    quartiles = []
    for axis, (axis_nodes, width) in enumerate(zip(nodes, widths, strict=True)):
        cumulative_mass = np.cumsum(np.moveaxis(mass, axis, 0).reshape(mesh.size, -1).sum(axis=1))
        edges = np.r_[
            axis_nodes[0] - width[0] / 2, (axis_nodes[1:] + axis_nodes[:-1]) / 2, axis_nodes[-1] + width[-1] / 2
        ]
        quartiles.append(np.interp([0.25, 0.5, 0.75], np.r_[0, cumulative_mass / cumulative_mass[-1]], edges))
    lower, median, upper = np.array(quartiles).T
    return median, (upper - lower) / _IQR_PER_SD
