"""The posterior of one curve."""

from dataclasses import dataclass
from math import log

import numpy as np
from scipy.special import expit

from core.common.messages import InputError, tr
from core.common.numbers import FloatArray
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.psychometric.curve.draws import PosteriorDraws, sample_posterior
from core.psychometric.curve.identifiability import Identifiability, assess_identifiability
from core.psychometric.grid.axis import GridAxis, Marginal, interpolate_density
from core.psychometric.grid.integration import Integrator
from core.psychometric.grid.observations import Observations
from core.psychometric.grid.posterior_grid import PosteriorGrid
from core.psychometric.grid.rates import marginalize_rates
from core.psychometric.model.priors import PriorFlatRegion, Priors, build_priors, get_rising_prior_odds
from core.psychometric.model.responses import compute_response_probabilities
from core.psychometric.model.settings import Model, Range

MIN_DIRECTION_PROBABILITY = 0.95
_MAX_OVERSHOOT = 1.06  # A true peak barely exceeds the highest cell; more is cubic ringing at a step.
_DECISIVE_TREND_Z = 3  # z, beyond which the evidence cannot favour the other direction
_FLAT_SIGMA_RATIO = 4  # σ/R of a curve that the other direction could mimic
_NEGLIGIBLE_FLAT_MASS = 1e-4  # 1/200 of the prior mass of such curves.


@dataclass(frozen=True)
class JointPosterior:
    """The posterior mass [x, y] of (μ, σ) or (d′, c). `axes` is None for the uniform textbook grid."""

    x: FloatArray
    y: FloatArray
    mass: FloatArray
    axes: tuple[GridAxis, GridAxis] | None

    @property
    def node_density(self) -> FloatArray:
        """The density at the grid's nodes."""
        if self.axes is None:
            return self.mass / float((self.x[1] - self.x[0]) * (self.y[1] - self.y[0]))
        return self.mass / np.outer(self.axes[0].widths, self.axes[1].widths)

    def compute_density(self, x_range: Range, y_range: Range, size: int) -> tuple[FloatArray, FloatArray, FloatArray]:
        """Return `size` evenly spaced values of x and y, and the density there. The textbook grid is not resampled."""
        density = self.node_density
        if self.axes is None:
            return self.x, self.y, density
        x, y = compute_cell_centres(x_range, size), compute_cell_centres(y_range, size)
        interpolated_density = interpolate_density(
            density, self.axes[0].build_interpolation_matrix(x), self.axes[1].build_interpolation_matrix(y)
        )
        return x, y, np.minimum(interpolated_density, _MAX_OVERSHOOT * density.max())


def compute_cell_centres(value_range: Range, size: int) -> FloatArray:
    """Compute the centres of `size` equal cells that fill `value_range`."""
    low, high = value_range
    return low + (high - low) * (np.arange(size) + 0.5) / size


@dataclass(frozen=True)
class Posterior:
    """The posterior of one curve, with its data, model, priors, marginals and draws."""

    data: Observations
    model: Model
    sign: int
    is_direction_known: bool
    """If False, the other fields are conditional on the more probable direction."""
    priors: Priors
    axes: dict[str, GridAxis]
    log_evidence: float
    """The log marginal likelihood; −∞ if a catch trial has a response with probability 0."""
    joint: JointPosterior
    marginals: dict[str, Marginal]
    draws: PosteriorDraws
    identifiability: Identifiability

    @property
    def flat_region(self) -> PriorFlatRegion:
        """The ranges of μ and σ over which the prior is flat."""
        return self.priors.flat_region

    def predict_probabilities(self, x: FloatArray, draw_count: int, use_mean_rates: bool = False) -> list[FloatArray]:
        """Return each response's probability, with shape (len(x), draw_count), for the first `draw_count` draws."""
        draws = self.draws
        rates = (draws.mean_guess, draws.mean_lapse) if use_mean_rates else (draws.guess, draws.lapse)
        parameters = (
            parameter_draws[:draw_count] for parameter_draws in (draws.mu, draws.sigma, draws.criterion, *rates)
        )
        return compute_response_probabilities(self.model, self.sign, x[:, None], *parameters)


def guess_direction(data: Observations, model: Model) -> int:
    """Return 1 (rising) or −1 (falling) before fitting, approximating the log Bayes factor by z²/2 of the trend."""
    if model.task == "simultaneity" or model.direction == "rising":
        return 1
    is_falling = data.trend_z < 0 and data.trend_z**2 / 2 > log(get_rising_prior_odds(model))
    return -1 if is_falling or model.direction == "falling" else 1


def fit_posterior(data: Observations, model: Model, progress: ProgressCallback = ignore_progress) -> Posterior:
    """Compute the posterior of `model` for `data` by grid integration. Raise InputError if there are no rows."""
    if not len(data.x):
        raise InputError(tr("No row has a level and at least one answer."))
    priors = build_priors(data.x, model)
    stage_count = 2 if model.steps else 1
    integrator, grid, is_direction_known = _select_direction(
        data, model, priors, scale_progress(progress, 0, stage_count)
    )
    marginals = {parameter_name: grid.compute_marginal(parameter_name) for parameter_name in grid.axes}
    if model.has_equal_asymptotes and "lapse" in marginals:
        marginals["guess"] = marginals["lapse"]
    sign, draws = integrator.sign, sample_posterior(grid, marginals, model)
    identifiability = assess_identifiability(data, model, sign, is_direction_known, priors, marginals)
    if model.steps:
        joint_posterior = _compute_textbook_joint(
            integrator, grid, model.steps, scale_progress(progress, 1, stage_count)
        )
        marginals["mu"] = Marginal.from_uniform_grid(joint_posterior.x, joint_posterior.mass.sum(axis=1))
        marginals["sigma"] = Marginal.from_uniform_grid(joint_posterior.y, joint_posterior.mass.sum(axis=0))
    else:
        mu, sigma = grid.axes["mu"], grid.axes["sigma"]
        joint_posterior = JointPosterior(mu.nodes, sigma.nodes, grid.joint_mass, (mu, sigma))
    log_evidence = -np.inf if integrator.likelihood.has_impossible_response else grid.log_evidence
    return Posterior(
        data,
        model,
        sign,
        is_direction_known,
        priors,
        grid.axes,
        log_evidence,
        joint_posterior,
        marginals,
        draws,
        identifiability,
    )


def _integrate_posterior(integrator: Integrator, progress: ProgressCallback) -> PosteriorGrid:
    return integrator.integrate_posterior(
        integrator.find_axes(scale_progress(progress, 0, 2)), scale_progress(progress, 1, 2)
    )


def _select_direction(
    data: Observations, model: Model, priors: Priors, progress: ProgressCallback
) -> tuple[Integrator, PosteriorGrid, bool]:
    """Return the integrator and grid of the more probable direction, and whether that direction is decisive."""
    sign = guess_direction(data, model)
    integrator = Integrator(data, model, sign, priors)
    grid = _integrate_posterior(integrator, scale_progress(progress, 0, 1.25))
    if model.direction != "auto" or model.task == "simultaneity":
        return integrator, grid, True
    log_odds = sign * log(get_rising_prior_odds(model))
    flat_mass = grid.marginal_masses["sigma"][grid.axes["sigma"].nodes > _FLAT_SIGMA_RATIO * priors.width].sum()
    if sign * data.trend_z > _DECISIVE_TREND_Z and (log_odds > 0 or flat_mass < _NEGLIGIBLE_FLAT_MASS):
        return integrator, grid, True
    if not (data.has_constant_response or data.is_single_level):
        reverse_integrator = Integrator(data, model, -sign, priors)
        if integrator.likelihood.has_impossible_response or reverse_integrator.likelihood.has_impossible_response:
            # Catch trials were excluded in at least one direction, so the evidence is not comparable.
            return (
                integrator,
                grid,
                bool(expit(log_odds + sign * data.trend_z * abs(data.trend_z) / 2) >= MIN_DIRECTION_PROBABILITY),
            )
        log_odds += grid.log_evidence - reverse_integrator.compute_log_evidence(scale_progress(progress, 8, 10))
        if log_odds < 0:
            integrator, grid = (
                reverse_integrator,
                _integrate_posterior(reverse_integrator, scale_progress(progress, 9, 10)),
            )
    return integrator, grid, bool(expit(abs(log_odds)) >= MIN_DIRECTION_PROBABILITY)


def _compute_textbook_joint(
    integrator: Integrator, grid: PosteriorGrid, steps: tuple[int, int], progress: ProgressCallback
) -> JointPosterior:
    flat_region = integrator.priors.flat_region
    nodes = [np.linspace(*flat_region.mu, steps[0] + 1), np.linspace(*flat_region.sigma, steps[1] + 1)]
    log_prior = np.zeros(1)
    if criterion := grid.axes.get("criterion"):
        nodes.append(criterion.nodes)
        log_prior = integrator.priors.by_parameter["criterion"].compute_log_density(criterion.nodes) + np.log(
            criterion.widths
        )
    log_mass = marginalize_rates(integrator.iter_log_blocks(grid.axes, nodes, progress)).reshape(
        steps[0] + 1, steps[1] + 1, -1
    )
    log_mass += log_prior
    mass = np.exp(log_mass - log_mass.max()).sum(axis=2)
    return JointPosterior(nodes[0], nodes[1], mass / mass.sum(), None)
