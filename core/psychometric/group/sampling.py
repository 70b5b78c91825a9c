"""Run the MCMC sampler until the convergence criteria are met."""

from collections import deque
from collections.abc import Collection, Sequence
from copy import replace
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.common.numbers import FloatArray, IntArray
from core.common.progress import ProgressCallback
from core.psychometric.group.chains import SUPERCHAIN_COUNT, ParameterSampler, initialize_states, run_sweep
from core.psychometric.group.convergence import compute_ess, compute_nested_r_hat
from core.psychometric.group.hierarchy import Hierarchy, ParameterState, concatenate_states
from core.psychometric.group.priors import GroupPriors
from core.psychometric.group.structure import ModelStructure
from core.psychometric.group.tabulation import LikelihoodTable

SEED = 0
TARGET_ESS = 4_000
"""The target effective sample size, which gives the endpoints of a 95% interval to 0.04 SD, or 0.07 in heavy tails."""
TARGET_SD_ESS = 1_000
"""The same for the SDs of the random effects, which mix more slowly and are secondary."""
MIN_SD_ESS = 400
"""The ESS accepted for the SDs after `_SD_UPDATE_BUDGET` updates: the minimum of Vehtari et al. (2021)."""
MAX_R_HAT = 1.01
MAX_SD_R_HAT = 1.05
"""Nested R-hat is 1.01 on average for chains that have converged and have `MIN_SD_ESS` effective draws."""

_TARGET_BATCH_SIZE = 2_400  # curves × chains: enough to outweigh numpy's overhead, without warming up too many chains
_CHAIN_COUNT_RANGE = (16, 96)
_WARM_UP_STEPS = 40
_TUNING_STEPS = (4, 12, 28)
_TUNING_WINDOW = 4  # steps whose states are pooled
_INITIAL_STEPS = 60
_MIN_UPDATE_COUNT = 160_000  # curves × chains × steps. Small studies have heavy tails, and cheap draws.
_MAX_INITIAL_STEPS = 160
_SD_UPDATE_BUDGET = 400_000  # curves × chains × steps; about a second and a half
_MAX_STEPS = 4_000
_STORED_STATE_COUNT = 2_000


@dataclass(frozen=True)
class RandomEffectCovariance:
    """Thinned draws of the covariance of a participant's deviations from the cell means."""

    loadings: FloatArray
    """[cell, column, parameter, draw]."""
    cell_sds: FloatArray
    """[cell, parameter, draw]: the SD of the part that is independent between cells."""
    repeat_sds: FloatArray
    """[cell, parameter, draw]: the further SD between repeats. It is 0 in a design without them."""
    group_indices: IntArray

    def compute_matrix(self, parameter_index: int) -> FloatArray:
        """Compute the covariance [cell, cell, draw]. It is 0 between the cells of different groups."""
        loadings = self.loadings[:, :, parameter_index]
        same_group_mask = np.equal.outer(self.group_indices, self.group_indices)[..., None]
        independent_part = np.eye(len(loadings))[..., None] * self.cell_sds[:, parameter_index] ** 2
        matrix: FloatArray = np.einsum("ard,brd->abd", loadings, loadings) * same_group_mask + independent_part
        return matrix


@dataclass(frozen=True)
class GroupDraws:
    """Posterior draws in the model's units. The last two axes are (parameter, draw)."""

    cells: FloatArray
    """The cell means, at the means of the covariates."""
    covariate_slopes: FloatArray
    """[covariate, cell]: the change for one unit of the covariate."""
    sds: FloatArray
    """The SD of each of the design's random terms."""
    covariance: RandomEffectCovariance
    curves: FloatArray
    """The thinned draws of each curve's parameters."""
    cell_rates: dict[str, FloatArray]
    """[cell, draw]: the mean over a cell's curves of γ and of λ, where they are estimated."""
    curve_rates: dict[str, FloatArray]
    chain_count: int
    ess: float
    """The minimum effective sample size over the β and their differences."""
    sd_ess: float
    """The minimum over `sds`, or `ess` if there are none."""
    r_hat: float
    is_converged: bool
    """Whether the effective sample sizes and R-hat meet the convergence criteria."""
    hierarchy: Hierarchy
    states: tuple[ParameterState, ...]
    """For each parameter, the thinned states of the chains, from which Bayes factors are computed."""

    def with_cell_order(self, order: IntArray) -> GroupDraws:
        """Return a copy with the cells permuted by `order`."""
        covariance = self.covariance
        return replace(
            self,
            cells=self.cells[order],
            covariate_slopes=self.covariate_slopes[:, order],
            covariance=RandomEffectCovariance(
                covariance.loadings[order],
                covariance.cell_sds[order],
                covariance.repeat_sds[order],
                covariance.group_indices[order],
            ),
            cell_rates={rate_name: rate_draws[order] for rate_name, rate_draws in self.cell_rates.items()},
        )


def sample_group_posterior(
    structure: ModelStructure, tables: Sequence[LikelihoodTable], priors: GroupPriors, progress: ProgressCallback
) -> GroupDraws:
    """Sample the hierarchical posterior until convergence or `_MAX_STEPS`. Cells are in the order of `structure`."""
    chain_count = (
        int(np.clip(_TARGET_BATCH_SIZE // len(tables), *_CHAIN_COUNT_RANGE)) // SUPERCHAIN_COUNT * SUPERCHAIN_COUNT
    )
    hierarchy, rng = Hierarchy(structure, tables, priors), np.random.default_rng(SEED)
    states = initialize_states(hierarchy, chain_count, rng)
    samplers = [ParameterSampler(hierarchy, index, state, rng) for index, state in enumerate(states)]
    warm_up_chains(hierarchy, samplers, _WARM_UP_STEPS, _TUNING_STEPS, progress)
    trace = _Trace(hierarchy, tables)
    updates_per_step, step_count = len(tables) * chain_count, 0
    target_step_count = min(max(_MIN_UPDATE_COUNT // updates_per_step, _INITIAL_STEPS), _MAX_INITIAL_STEPS, _MAX_STEPS)
    while True:
        for step in range(step_count, target_step_count):
            progress(step / (target_step_count + _INITIAL_STEPS))
            run_sweep(hierarchy, samplers)
            trace.record_states([replace(sampler.state) for sampler in samplers])
        step_count = target_step_count
        diagnostics = trace.compute_diagnostics()
        sd_shortfall = min(TARGET_SD_ESS / diagnostics.sd_ess, _SD_UPDATE_BUDGET / (updates_per_step * step_count))
        shortfall = max(TARGET_ESS / diagnostics.ess, MIN_SD_ESS / diagnostics.sd_ess, sd_shortfall)
        if step_count >= _MAX_STEPS or (shortfall <= 1 and diagnostics.is_mixed):
            return trace.to_draws(diagnostics)
        extra_steps = len(trace.coefficients) * float(np.clip(1.05 * shortfall - 1, 0.15, 3))
        if not diagnostics.is_mixed and shortfall > 3 and step_count > _INITIAL_STEPS:  # perhaps still in warm-up
            trace.discard_first_half()
            for sampler, recent_states in zip(samplers, zip(*trace.states, strict=True), strict=True):
                sampler.tune_proposals(list(recent_states))
        target_step_count = min(step_count + max(round(extra_steps), _INITIAL_STEPS // 4), _MAX_STEPS)


def warm_up_chains(
    hierarchy: Hierarchy,
    samplers: list[ParameterSampler],
    step_count: int,
    tuning_steps: Collection[int],
    progress: ProgressCallback,
    batch_count: int = 1,
) -> None:
    """Run `step_count` sweeps, and tune the proposals of each of `batch_count` batches after each of `tuning_steps`."""
    recent_states: deque[list[ParameterState]] = deque(maxlen=_TUNING_WINDOW)
    for step in range(1, step_count + 1):
        progress(0)
        run_sweep(hierarchy, samplers)
        recent_states.append([replace(sampler.state) for sampler in samplers])
        if step in tuning_steps:
            for sampler, states in zip(samplers, zip(*recent_states, strict=True), strict=True):
                sampler.tune_proposals(list(states), batch_count)


class _Diagnostics(NamedTuple):
    """The minimum effective sample size and the maximum nested R-hat, of β and of the SDs."""

    ess: float
    r_hat: float
    sd_ess: float
    sd_r_hat: float

    @property
    def is_mixed(self) -> bool:
        """Whether both R-hats meet their criteria."""
        return self.r_hat <= MAX_R_HAT and self.sd_r_hat <= MAX_SD_R_HAT


class _Trace:
    """The history of the chains' states, in the sampler's units."""

    def __init__(self, hierarchy: Hierarchy, tables: Sequence[LikelihoodTable]) -> None:
        self._hierarchy, structure = hierarchy, hierarchy.structure
        self._rates = {
            rate_name: np.concatenate([table.rates[rate_name] for table in tables]) for rate_name in tables[0].rates
        }
        membership = np.eye(structure.cell_indices.max() + 1)[structure.cell_indices]
        self._cell_mean_weights = membership / membership.sum(axis=0)
        row_counts = np.array([len(weights) for weights in structure.term_weights], int)
        row_terms = np.repeat(np.arange(len(row_counts)), row_counts)
        self._term_mean_weights = np.eye(len(row_counts))[row_terms] / row_counts
        weights = np.vstack([np.zeros((0, membership.shape[1])), *structure.term_weights])
        repeat_mask = np.array([term.kind == "repeat" for term in structure.terms], bool)[row_terms, None]
        self._loading_weights = weights * ~repeat_mask
        residual_weights = weights * repeat_mask if hierarchy.random_effects.has_repeats else weights
        self._residual_weights = (residual_weights**2).T @ self._term_mean_weights
        self.coefficients: list[list[FloatArray]] = []
        self.states: list[list[ParameterState]] = []
        self._sds: list[list[FloatArray]] = []
        self._cell_rates: list[list[FloatArray]] = []
        self._thinning_interval = 1

    def record_states(self, states: list[ParameterState]) -> None:
        """Append each parameter's current state, thinning the complete states to bound memory."""
        if len(self.coefficients) % self._thinning_interval == 0:
            self.states.append(states)
            if len(self.states) * len(states[0].theta) > 2 * _STORED_STATE_COUNT:
                self.states, self._thinning_interval = self.states[::2], 2 * self._thinning_interval
        self.coefficients.append([state.coefficients for state in states])
        self._sds.append([self._compute_term_sds(state) for state in states])
        self._cell_rates.append([rates @ self._cell_mean_weights for rates in self._get_rates(states)])

    def discard_first_half(self) -> None:
        """Discard the first half of the trace as warm-up."""
        for steps in (self.coefficients, self._sds, self._cell_rates, self.states):
            del steps[: len(steps) // 2]

    def compute_diagnostics(self) -> _Diagnostics:
        """Compute the convergence diagnostics. Those of β stand for the SDs in a model that has none."""
        quantities = []
        for index, fixed_effects in enumerate(self._hierarchy.structure.fixed_effects):
            quantities.append(np.array([step[index] for step in self.coefficients]).transpose(2, 0, 1))
            if len(means := quantities[-1][: fixed_effects.mean_count]) > 1:
                quantities.append(means - means.mean(axis=0))
        coefficients = np.concatenate(quantities)
        sds = np.array(self._sds).transpose(1, 3, 0, 2).reshape(-1, *coefficients.shape[1:])
        sds = sds if len(sds) else coefficients
        ess, sd_ess = (float(compute_ess(draws).min()) for draws in (coefficients, sds))
        r_hat, sd_r_hat = (float(compute_nested_r_hat(draws).max()) for draws in (coefficients, sds))
        return _Diagnostics(ess, r_hat, sd_ess, sd_r_hat)

    def to_draws(self, diagnostics: _Diagnostics) -> GroupDraws:
        """Convert the trace to `GroupDraws` in the model's units."""
        hierarchy, random_effects = self._hierarchy, self._hierarchy.random_effects
        origin, unit = hierarchy.priors.mean[:, None], hierarchy.priors.sd_scale[:, None]

        def stack_parameters(parameter_draws: list[FloatArray]) -> FloatArray:
            """Convert an array [draw, ...] for each parameter to one array [..., parameter, draw]."""
            return np.ascontiguousarray(np.moveaxis(np.array(parameter_draws), (0, 1), (-2, -1))) * unit

        states = [concatenate_states(steps) for steps in zip(*self.states, strict=True)]
        coefficients = [np.concatenate(steps) for steps in zip(*self.coefficients, strict=True)]
        coefficients_with_effects = list(zip(coefficients, hierarchy.structure.fixed_effects, strict=True))
        residual_sds = stack_parameters([hierarchy.compute_residual_sds(state) for state in states])
        covariance = RandomEffectCovariance(
            stack_parameters([hierarchy.compute_loadings(state) for state in states]),
            residual_sds * (random_effects.has_residual and not random_effects.has_repeats),
            residual_sds * random_effects.has_repeats,
            random_effects.group_indices,
        )
        cell_rates = [np.concatenate(steps).T for steps in zip(*self._cell_rates, strict=True)]
        return GroupDraws(
            stack_parameters([beta[:, fixed_effects.mean_indices] for beta, fixed_effects in coefficients_with_effects])
            + origin,
            stack_parameters(
                [np.inner(beta, fixed_effects.slope_weights) for beta, fixed_effects in coefficients_with_effects]
            ),
            stack_parameters([np.concatenate(steps) for steps in zip(*self._sds, strict=True)]),
            covariance,
            stack_parameters([state.theta[:, hierarchy.curve_slots] for state in states]) + origin,
            dict(zip(self._rates, cell_rates, strict=True)),
            dict(zip(self._rates, (rates.T for rates in self._get_rates(states)), strict=True)),
            len(self.coefficients[0][0]),
            diagnostics.ess,
            diagnostics.sd_ess,
            max(diagnostics.r_hat, diagnostics.sd_r_hat),
            diagnostics.ess >= TARGET_ESS and diagnostics.sd_ess >= MIN_SD_ESS and diagnostics.is_mixed,
            hierarchy,
            tuple(states),
        )

    def _compute_term_sds(self, state: ParameterState) -> FloatArray:
        contrast_loadings = self._loading_weights @ self._hierarchy.compute_loadings(state)
        variances = np.einsum("cqr,cqr->cq", contrast_loadings, contrast_loadings) @ self._term_mean_weights
        sds: FloatArray = np.sqrt(variances + self._hierarchy.compute_residual_sds(state) ** 2 @ self._residual_weights)
        return sds

    def _get_rates(self, states: list[ParameterState]) -> list[FloatArray]:
        if not self._rates:
            return []
        nodes = self._hierarchy.interpolator.find_nearest_nodes([state.theta for state in states])
        return [rate_table.take(nodes[:, self._hierarchy.curve_slots]) for rate_table in self._rates.values()]
