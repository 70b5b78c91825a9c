"""Adaptive grid integration: zoom a coarse grid of all free parameters onto the posterior mass, then refine it."""

from collections.abc import Iterator
from copy import copy
from math import ceil, log, prod, sqrt

import numpy as np

from core.common.numbers import FloatArray
from core.common.progress import ProgressCallback, scale_progress
from core.psychometric.grid.axis import GridAxis, compute_cartesian_product
from core.psychometric.grid.initial_axes import build_initial_axes
from core.psychometric.grid.likelihood import Likelihood
from core.psychometric.grid.observations import Observations
from core.psychometric.grid.posterior_grid import LATENT_PARAMETERS, PARAMETERS, PosteriorGrid
from core.psychometric.grid.rates import iter_log_blocks
from core.psychometric.model.priors import Priors
from core.psychometric.model.settings import Model, ShapeName

# Cells along each axis. The evidence is only a sum, so it needs fewer than quantiles do.
_EVIDENCE_SIZES = {"guess": 5, "lapse": 5, "mu": 22, "sigma": 16, "criterion": 14, "eta": 5}
_FINAL_SIZES = {"guess": 7, "lapse": 7, "mu": 48, "sigma": 30, "eta": 8}
_CRITERION_SIZES = {"lapse": 10, "mu": 32, "sigma": 26, "criterion": 26}
_TEXTBOOK_MODEL_SIZES = {"mu": 80, "sigma": 56}  # two axes are cheap, and are checked against printed digits
# A few large rows with η free give a narrow core inside wide tails, which the overall coarseness does not reveal.
_LARGE_SAMPLE_SIZES = {"guess": 16, "lapse": 16, "mu": 72, "sigma": 56, "eta": 10}
_LARGE_ROW_TRIALS = 1_000
_SMALL_ROW_TRIALS = 100  # Larger or more rows constrain γ and λ, which then get up to twice the cells.
_SMALL_ROW_COUNT = 50
# Thousands of rows constrain every parameter, including η, so there are no long tails.
_MANY_ROWS_SIZES = {"guess": 10, "lapse": 10, "mu": 26, "sigma": 22, "eta": 8}
_LARGE_ROW_COUNT = 2_000

_MAX_ZOOMS = 40  # each gains a factor of 3 or more, so this passes the resolution of floating point
_MAX_REFINEMENTS = 16
_MAX_POINTS = 14_000_000  # keeps a fit under 300 MB
_MAX_CRITERION_POINTS = 1_500_000  # each needs its own values of F, so these cost ten times as much
_MAX_CELLS = 1_200
_TEXTBOOK_MODEL_TOLERANCE = 0.5  # a ridge thins toward σ = 0, and with two axes it can be followed there
_EVIDENCE_TOLERANCE = 1.6  # The evidence tolerates cells this much wider than quantiles do.
_SHAPE_CELL_FRACTION = 0.5  # of the final grid's; the errors of so coarse a grid cancel between similar shapes
_MAX_LOG_EVIDENCE_DIFFERENCE = 3  # A shape that differs more may have a different mode, so it gets a new grid.
_GROWTH_THRESHOLD = 0.9  # A nearly coarse axis is also enlarged, to avoid an extra iteration.
_GROWTH_MARGIN = 1.25
_MAX_GROWTH = 3  # a coarse grid overstates how thin a ridge is
_MIN_GROWTH = 1.5  # Less growth does not justify another evaluation.
_MAX_ITERATIONS_AT_LIMIT = 2  # At the size limit the grid is under-resolved, and may never converge.
_LOG_FLOOR = -60  # avoids slow subnormal numbers


class Integrator:
    """Integrates the posterior of one curve on an adaptive grid."""

    def __init__(self, data: Observations, model: Model, sign: int, priors: Priors) -> None:
        self.model, self.sign, self.priors, self._data = model, sign, priors, data
        self.likelihood = Likelihood(data, model, sign)
        self._limits = {parameter_name: prior.limits for parameter_name, prior in priors.by_parameter.items()}

    def find_axes(self, progress: ProgressCallback) -> dict[str, GridAxis]:
        """Zoom from the initial axes until they locate the posterior mass, and return them."""
        axes = build_initial_axes(self._data, self.model, self.sign, self.priors)
        for iteration in range(_MAX_ZOOMS):
            zoom = self._evaluate_grid(axes, scale_progress(progress, iteration, iteration + 2)).zoom_axes()
            axes = zoom.axes
            if zoom.is_located:
                break
        return axes

    def integrate_posterior(self, axes: dict[str, GridAxis], progress: ProgressCallback) -> PosteriorGrid:
        """Compute the posterior grid from `axes` near its mass, refined until the cells resolve its narrowest ridge."""
        if self.model.has_criterion:
            sizes = _CRITERION_SIZES
        elif len(axes) == 2:
            sizes = _TEXTBOOK_MODEL_SIZES
        elif len(self._data.x) <= _SMALL_ROW_COUNT and 2 * np.sum(self._data.trials >= _LARGE_ROW_TRIALS) > len(
            self._data.x
        ):
            sizes = _LARGE_SAMPLE_SIZES
        elif len(self._data.x) >= _LARGE_ROW_COUNT:
            sizes = _MANY_ROWS_SIZES
        else:
            row_count = len(self._data.x)
            data_size_ratio = max(self._data.trials.mean() / _SMALL_ROW_TRIALS, row_count / _SMALL_ROW_COUNT)
            refinement_factor = min(sqrt(max(data_size_ratio, 1)), 2)
            sizes = _FINAL_SIZES | {
                parameter_name: round(refinement_factor * _FINAL_SIZES[parameter_name])
                for parameter_name in ("guess", "lapse")
            }
        return self._refine_grid(axes, sizes, _get_tolerance(axes), progress)

    def compute_log_evidence(self, progress: ProgressCallback, axes: dict[str, GridAxis] | None = None) -> float:
        """Compute the log marginal likelihood. Pass the `axes` of a similar posterior to skip the search."""
        if self.likelihood.has_impossible_response:
            return -np.inf
        axes = axes or self.find_axes(scale_progress(progress, 0, 2))
        return self._refine_grid(
            axes, _EVIDENCE_SIZES, _EVIDENCE_TOLERANCE, scale_progress(progress, 1, 2)
        ).log_evidence

    def compute_shape_log_evidences(
        self, shapes: list[ShapeName], axes: dict[str, GridAxis], progress: ProgressCallback
    ) -> list[float]:
        """Compute the log marginal likelihood of each of `shapes`, given `axes` adapted to the first.

        The shapes share their median and quartiles, so one grid serves all that fit about equally well.
        """
        cell_fraction = _SHAPE_CELL_FRACTION * _get_tolerance(axes)
        coarse_axes = {
            parameter_name: axis.with_size(ceil(axis.size * cell_fraction)) for parameter_name, axis in axes.items()
        }
        log_evidences: list[float] = []
        for shape_index, shape in enumerate(shapes):
            shape_integrator, step_progress = copy(self), scale_progress(progress, shape_index, len(shapes))
            shape_integrator.likelihood = self.likelihood.with_shape(shape)
            log_evidence = shape_integrator._evaluate_grid(coarse_axes, step_progress).log_evidence
            if log_evidences and abs(log_evidence - log_evidences[0]) > _MAX_LOG_EVIDENCE_DIFFERENCE:
                log_evidence = shape_integrator.compute_log_evidence(step_progress, axes)
            log_evidences.append(log_evidence)
        return log_evidences

    def iter_log_blocks(
        self, axes: dict[str, GridAxis], nodes: list[FloatArray], progress: ProgressCallback
    ) -> Iterator[FloatArray]:
        """Evaluate `rates.iter_log_blocks` on the Cartesian product of the `nodes` of μ, σ and optionally C."""
        return iter_log_blocks(self.likelihood, self.model, axes, list(compute_cartesian_product(nodes)), progress)

    def _refine_grid(
        self, axes: dict[str, GridAxis], sizes: dict[str, int], tolerance: float, progress: ProgressCallback
    ) -> PosteriorGrid:
        max_points = _MAX_CRITERION_POINTS if self.model.has_criterion else _MAX_POINTS
        iterations_at_limit = 0
        for iteration in range(_MAX_REFINEMENTS):
            axes = {parameter_name: axis.with_size(sizes[parameter_name]) for parameter_name, axis in axes.items()}
            grid = self._evaluate_grid(axes, scale_progress(progress, iteration, iteration + 2))
            axes, _, is_converged, resolution_gains = grid.zoom_axes()
            coarseness = {
                parameter_name: grid.compute_coarseness(parameter_name) / tolerance for parameter_name in axes
            }
            max_growth = max_points / grid.mass.size
            zoomed_coarseness = {
                parameter_name: axis_coarseness / (1 if is_converged else max(resolution_gains[parameter_name], 1))
                for parameter_name, axis_coarseness in coarseness.items()
            }
            new_sizes = _expand_sizes(sizes, zoomed_coarseness, max_growth) if max_growth >= _MIN_GROWTH else sizes
            iterations_at_limit += max_growth < _MIN_GROWTH
            if is_converged and (max(coarseness.values()) <= 1 or new_sizes == sizes):
                break
            if iterations_at_limit > _MAX_ITERATIONS_AT_LIMIT:
                break
            sizes = new_sizes
        return grid

    def _evaluate_grid(self, axes: dict[str, GridAxis], progress: ProgressCallback) -> PosteriorGrid:
        nodes = [axes[parameter_name].nodes for parameter_name in LATENT_PARAMETERS if parameter_name in axes]
        blocks = list(self.iter_log_blocks(axes, nodes, progress))
        mass = blocks.pop() if len(blocks) == 1 else np.concatenate(blocks, axis=1)
        blocks.clear()
        log_prior = self._compute_log_prior_mass(axes)
        offset = log_prior.max()
        mass_by_point = mass.reshape(len(mass), -1)
        mass_by_point += np.repeat((log_prior - offset).clip(-1e30).astype(mass.dtype), mass.shape[-1])
        max_log_mass = mass.max()
        mass -= max_log_mass
        np.exp(np.maximum(mass, _LOG_FLOOR, out=mass), out=mass)
        total_mass = float(mass.sum())
        mass /= total_mass
        shape = [axes[parameter_name].size if parameter_name in axes else 1 for parameter_name in PARAMETERS]
        return PosteriorGrid(axes, mass.reshape(shape), float(max_log_mass) + offset + log(total_mass), self._limits)

    def _compute_log_prior_mass(self, axes: dict[str, GridAxis]) -> FloatArray:
        """Compute the log prior mass of each (μ, σ, C) cell, flattened."""
        mu, sigma = axes["mu"], axes["sigma"]
        log_prior = self.priors.compute_log_joint(mu.nodes[:, None], sigma.nodes) + np.log(mu.widths)[:, None]
        log_prior += np.log(sigma.widths)
        if criterion := axes.get("criterion"):
            log_prior = log_prior[:, :, None] + self.priors.by_parameter["criterion"].compute_log_density(
                criterion.nodes
            )
            log_prior += np.log(criterion.widths)
        return log_prior.ravel()


def _get_tolerance(axes: dict[str, GridAxis]) -> float:
    return _TEXTBOOK_MODEL_TOLERANCE if len(axes) == 2 else 1.0


def _expand_sizes(sizes: dict[str, int], coarseness: dict[str, float], max_growth: float) -> dict[str, int]:
    """Add cells to the coarse axes, multiplying the total number of points by at most `max_growth`."""
    growth_factors = {
        parameter_name: min(_GROWTH_MARGIN * factor, _MAX_GROWTH)
        for parameter_name, factor in coarseness.items()
        if factor > _GROWTH_THRESHOLD
    }
    if not growth_factors:
        return sizes
    damping_exponent = min(1, log(max(max_growth, 1)) / log(prod(growth_factors.values())))
    return sizes | {
        parameter_name: min(ceil(sizes[parameter_name] * factor**damping_exponent), _MAX_CELLS)
        for parameter_name, factor in growth_factors.items()
    }
