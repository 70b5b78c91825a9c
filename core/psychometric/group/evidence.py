"""Bayes factors for the terms of a study's design.

The models that are compared differ only in the prior of one term's contrasts. A draw of one model maps to a draw of
another by keeping the z-scores of β, of the scores and of the residuals in the Gaussian approximation. The ratio of
their posterior densities, evaluated on the likelihood tables, has the ratio of marginal likelihoods as its mean. For
the point null this is the Savage–Dickey ratio, with all normal effects integrated out.
"""

from collections.abc import Iterator, Sequence
from copy import replace
from dataclasses import dataclass
from math import log

import numpy as np
from scipy.special import logsumexp, softmax

from core.common.numbers import FloatArray, IntArray
from core.common.progress import ProgressCallback, scale_progress
from core.psychometric.group.approximation import (
    LinearSystem,
    QuadraticLikelihood,
    QuadraticNodes,
    choose_nodes,
    invert_cholesky_factor,
)
from core.psychometric.group.chains import ParameterSampler, run_sweep
from core.psychometric.group.hierarchy import MIN_SD, Hierarchy, ParameterState
from core.psychometric.group.sampling import SEED, warm_up_chains
from core.psychometric.study import ParameterName

MAX_LOG_BAYES_FACTOR = log(1000)
"""Beyond this magnitude an estimate is rough, and only the bound should be shown."""
SCALE_MULTIPLIERS = (0.5, 1.0, 2.0)

_NULL_MULTIPLIER = 1e-4  # A prior this narrow stands for the point null, and keeps every precision finite.
_WIDE_PRIOR_INDEX = -1
_MIN_WEIGHT_ESS = 150  # Importance weights with this many effective draws give ln BF to about 0.1.
_MAX_REWEIGHTED_VALUES = 300_000  # slots × draws. A large study knows its SDs well, so its weights vary little.
_MIN_DRAW_COUNT = 600
_BATCH_SIZE = 20_000  # slots × draws; small enough for the CPU cache, and for frequent progress reports
_BRIDGE_CHAIN_COUNT_RANGE = (4, 32)  # for each prior
_BRIDGE_BATCH_SIZE = 800  # slots × chains, for each prior
_BRIDGE_WARM_UP_STEPS = 18
_BRIDGE_TUNING_STEPS = (4, 10)
_BRIDGE_STEPS = 48
_BRIDGE_ITERATIONS = 100


@dataclass(frozen=True)
class TermEvidence:
    """The evidence that one parameter depends on one factor, covariate or interaction."""

    term: tuple[str, ...]
    parameter: ParameterName
    prior_scale: float
    """s: the prior SD of a difference, if there is an effect."""
    log_bayes_factors: tuple[float, ...]
    """At s/2, s and 2s. A positive value favours an effect."""

    @property
    def log_bayes_factor(self) -> float:
        """The natural logarithm of the Bayes factor at s."""
        return self.log_bayes_factors[SCALE_MULTIPLIERS.index(1)]


class _TermPriors:
    """The priors of one term's `contrasts` of β: independent normal with each of `sds`, and lastly the wide prior."""

    def __init__(self, contrasts: FloatArray, sds: FloatArray, wide_precision: FloatArray) -> None:
        marginal_precision = np.linalg.inv(contrasts @ np.linalg.solve(wide_precision, contrasts.T))
        precisions = np.concatenate([np.eye(len(contrasts)) / sds[:, None, None] ** 2, marginal_precision[None]])
        self.contrasts = contrasts
        self.precision_changes: FloatArray = precisions - marginal_precision
        self.log_normalisers: FloatArray = np.linalg.slogdet(precisions)[1] / 2


class _Transport:
    """The maps of a batch of draws between the posteriors of one parameter under different priors of β."""

    def __init__(
        self, hierarchy: Hierarchy, states: Sequence[ParameterState], parameter_index: int, nodes: QuadraticNodes
    ) -> None:
        self._state = states[parameter_index]
        self._draw_indices = np.arange(len(self._state.theta))
        log_likelihood = hierarchy.interpolator.build_slice([state.theta for state in states], parameter_index)
        self._likelihood = QuadraticLikelihood(log_likelihood, nodes)
        self._error = self._likelihood.compute_error(self._state.theta).sum(axis=1)
        self._system = LinearSystem(hierarchy, parameter_index, self._state, self._likelihood)
        self._response = self._system.compute_predictor_response()
        self._covariance = np.linalg.inv(
            self._system.coefficient_precision + hierarchy.prior_precisions[parameter_index]
        )
        self._mean = np.matvec(self._covariance, self._system.coefficient_slopes)

    def compute_log_weights(self, priors: _TermPriors, source_indices: IntArray) -> FloatArray:
        """Compute the log density ratio [prior, draw] of each draw's image to the draw under its source prior."""
        coefficient_changes, log_weights = self._compute_changes(priors, source_indices)
        predictor_changes = (coefficient_changes[:-1].swapaxes(0, 1) @ self._response.mT).swapaxes(0, 1)
        theta = self._state.theta + self._system.shrinkage * predictor_changes
        error_changes = (
            np.array([self._likelihood.compute_error(theta_values).sum(axis=1) for theta_values in theta]) - self._error
        )
        log_ratios: FloatArray = log_weights[:-1] - log_weights[source_indices, self._draw_indices] + error_changes
        return log_ratios

    def map_wide_state(self, priors: _TermPriors, target_indices: IntArray) -> ParameterState:
        """Map draws under the wide prior to their images under the priors at `target_indices`."""
        coefficient_changes, _ = self._compute_changes(priors, np.full_like(target_indices, _WIDE_PRIOR_INDEX))
        state, system, coefficient_change = (
            self._state,
            self._system,
            coefficient_changes[target_indices, self._draw_indices],
        )
        return replace(
            state,
            theta=state.theta + system.shrinkage * np.matvec(self._response, coefficient_change),
            coefficients=state.coefficients + coefficient_change,
            scores=state.scores + system.compute_score_change(coefficient_change),
        )

    def _compute_changes(self, priors: _TermPriors, source_indices: IntArray) -> tuple[FloatArray, FloatArray]:
        """Return the change of β [prior, draw, coefficient], and the approximation's log marginal likelihood."""
        cross_covariance = priors.contrasts @ self._covariance
        covariance_root = invert_cholesky_factor(cross_covariance @ priors.contrasts.T)
        wide_precision = covariance_root.mT @ covariance_root
        precisions = wide_precision + priors.precision_changes[:, None]
        roots = invert_cholesky_factor(precisions)
        slopes = np.einsum("dpq,dq->dp", wide_precision, self._mean @ priors.contrasts.T)
        whitened_means = np.einsum("mdpq,dq->mdp", roots, slopes)
        contrast_values, source_selector = (
            self._state.coefficients @ priors.contrasts.T,
            (source_indices, self._draw_indices),
        )
        position = np.einsum(
            "dpq,dq->dp",
            roots[source_selector],
            np.einsum("dpq,dq->dp", precisions[source_selector], contrast_values) - slopes,
        )
        contrast_changes = np.einsum("mdp,mdpq->dmq", whitened_means + position, roots) - contrast_values[:, None]
        log_determinants = np.log(np.diagonal(roots, axis1=2, axis2=3)).sum(axis=2)
        return (
            (contrast_changes @ wide_precision @ cross_covariance).swapaxes(0, 1),
            (whitened_means**2).sum(axis=2) / 2 + log_determinants + priors.log_normalisers[:, None],
        )


def compute_log_bayes_factors(
    hierarchy: Hierarchy,
    states: Sequence[ParameterState],
    parameter_index: int,
    prior_scale: float,
    progress: ProgressCallback,
) -> Iterator[TermEvidence]:
    """Yield the evidence for each testable term of one parameter. The other terms keep their wide priors.

    The posterior draws `states` are reweighted. If too few are near a term's null, new chains run under each prior.
    """
    term_contrasts = hierarchy.structure.fixed_effects[parameter_index].term_contrasts
    if not term_contrasts:
        return
    sds = prior_scale / hierarchy.priors.sd_scale[parameter_index] * np.array([_NULL_MULTIPLIER, *SCALE_MULTIPLIERS])
    sds = sds.clip(MIN_SD, 1 / MIN_SD)
    wide_precision = hierarchy.prior_precisions[parameter_index]
    term_priors = [_TermPriors(contrasts, sds, wide_precision) for contrasts in term_contrasts.values()]
    nodes = choose_nodes(states[parameter_index].theta, hierarchy.interpolator.scale[parameter_index])
    stored_count, slot_count = states[0].theta.shape
    draw_count = min(stored_count, max(_MIN_DRAW_COUNT, _MAX_REWEIGHTED_VALUES // slot_count))
    states = [state.select_chains(np.arange(draw_count) * stored_count // draw_count) for state in states]
    batches = np.array_split(np.arange(draw_count), max(1, draw_count * slot_count // _BATCH_SIZE))
    batch_weights = []
    for batch_index, batch in enumerate(batches):
        progress(batch_index / len(batches) / 2)
        transport = _Transport(hierarchy, [state.select_chains(batch) for state in states], parameter_index, nodes)
        source_indices = np.full_like(batch, _WIDE_PRIOR_INDEX)
        batch_weights.append([transport.compute_log_weights(priors, source_indices) for priors in term_priors])
    for term_index, (term, log_weights) in enumerate(zip(term_contrasts, np.dstack(batch_weights), strict=True)):
        log_evidence = logsumexp(log_weights, axis=1) - log(draw_count)
        weight_ess = 1 / (softmax(log_weights, axis=1) ** 2).sum(axis=1).max()
        if weight_ess < _MIN_WEIGHT_ESS and not _is_beyond_bound(log_evidence, hierarchy):
            term_progress = scale_progress(progress, len(term_priors) + term_index, 2 * len(term_priors))
            log_evidence = _estimate_by_bridge_sampling(
                hierarchy, states, parameter_index, nodes, term_priors[term_index], log_weights, term_progress
            )
        log_bayes_factors = tuple((log_evidence[1:] - log_evidence[0]).tolist())
        yield TermEvidence(term, hierarchy.priors.names[parameter_index], prior_scale, log_bayes_factors)


def _is_beyond_bound(log_evidence: FloatArray, hierarchy: Hierarchy) -> bool:
    """Return whether all Bayes factors exceed the bound, even if each model's misfit goes into larger SDs.

    Reweighting misses such SDs. They turn a normal tail into that of Student's t for the smallest group.
    """
    df = max(int(np.bincount(hierarchy.unit_groups).min()) - 1, 1)
    log_densities = -df / 2 * np.log1p(2 * (max(log_evidence.max(), 0) - log_evidence) / df)
    return bool(log_densities[1:].min() - log_densities[0] > MAX_LOG_BAYES_FACTOR)


def _estimate_by_bridge_sampling(
    hierarchy: Hierarchy,
    wide_states: Sequence[ParameterState],
    parameter_index: int,
    nodes: QuadraticNodes,
    priors: _TermPriors,
    log_weights: FloatArray,
    progress: ProgressCallback,
) -> FloatArray:
    """Run chains under each prior, and return the log marginal likelihoods up to a constant.

    The estimator is multistate bridge sampling (Meng and Wong 1996; Shirts and Chodera 2008). The chains start from
    `wide_states`, resampled by `log_weights`.
    """
    rng, prior_count = np.random.default_rng(SEED), len(log_weights)
    chain_count = int(np.clip(_BRIDGE_BATCH_SIZE // len(hierarchy.slot_cells), *_BRIDGE_CHAIN_COUNT_RANGE))
    prior_indices = np.repeat(np.arange(prior_count), chain_count)
    start_indices = np.argsort(-log_weights - rng.gumbel(size=log_weights.shape), axis=1)[:, :chain_count].ravel()
    states = [state.select_chains(start_indices) for state in wide_states]
    states[parameter_index] = _Transport(hierarchy, states, parameter_index, nodes).map_wide_state(
        priors, prior_indices
    )
    precision_changes = priors.contrasts.T @ priors.precision_changes[prior_indices] @ priors.contrasts
    prior_precisions = {parameter_index: hierarchy.prior_precisions[parameter_index] + precision_changes}
    samplers = [
        ParameterSampler(hierarchy, index, state, rng, prior_precisions.get(index))
        for index, state in enumerate(states)
    ]
    warm_up_chains(hierarchy, samplers, _BRIDGE_WARM_UP_STEPS, _BRIDGE_TUNING_STEPS, progress, prior_count)
    step_weights = []
    for step in range(_BRIDGE_STEPS):
        progress(step / _BRIDGE_STEPS)
        run_sweep(hierarchy, samplers)
        transport = _Transport(hierarchy, [sampler.state for sampler in samplers], parameter_index, nodes)
        step_weights.append(transport.compute_log_weights(priors, prior_indices))
    return _solve_bridge_equations(np.dstack(step_weights).reshape(prior_count, prior_count, -1))


def _solve_bridge_equations(log_weights: FloatArray) -> FloatArray:
    """Solve for the log normalising constants, given the log density ratios [target, source, draw]."""
    # Start midway between the forward and reverse estimates, which is all there is if two samples do not overlap.
    one_sided_log_evidence = logsumexp(log_weights, axis=2)
    log_evidence = np.r_[
        0, np.cumsum(np.diagonal(one_sided_log_evidence, -1) - np.diagonal(one_sided_log_evidence, 1)) / 2
    ]
    pooled_weights = log_weights.reshape(len(log_weights), -1)
    for _ in range(_BRIDGE_ITERATIONS):
        log_evidence += np.log(softmax(pooled_weights - log_evidence[:, None], axis=0).mean(axis=1) * len(log_weights))
    return log_evidence
