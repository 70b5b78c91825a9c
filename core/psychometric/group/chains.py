"""A vectorised MCMC sampler for the hierarchical model, which updates one parameter at a time.

Each proposal is reversible for the model in which log-likelihoods are parabolas, and θ keeps its z-score given the
linear predictor. The Metropolis–Hastings ratio then holds only the error of the parabolas. Such updates mix well
whether the likelihood is weak or strong. SDs are also updated with their effects fixed (interweaving).
"""

from collections.abc import Callable
from copy import replace

import numpy as np

from core.common.numbers import BoolArray, FloatArray, IntArray
from core.psychometric.group.approximation import LinearSystem, QuadraticLikelihood, QuadraticNodes, choose_nodes
from core.psychometric.group.hierarchy import CELL_LOG_SD, GROUP_LOG_SD, MIN_SD, Hierarchy, ParameterState

SUPERCHAIN_COUNT = 8
"""The chains of a superchain share an initial state, so that initialisation bias appears between superchains."""

_STEP_SIZES = (1.0, 1.0, 1.0, 0.5)  # A proposal's noise in SDs, in rotation; the last suits non-Gaussian posteriors.
_COEFFICIENT_UPDATE_COUNT = 2  # for each sweep; the second is cheap, and makes successive draws of β nearly independent
_TARGET_ACCEPTANCE_RATE = 0.5  # of β, whose steps shrink only if it is far from Gaussian
_STEP_FACTOR_RANGE = (0.4, 2.5)  # for each tuning
_PROPOSAL_DF = 6  # of the t proposals, for each dimension; heavy tails let a chain leave a likelihood's plateau


class Blocks:
    """A partition of the slots into blocks whose proposals are accepted independently."""

    def __init__(self, slot_indices: IntArray) -> None:
        self.slot_indices = slot_indices
        self.membership = np.eye(slot_indices.max() + 1)[slot_indices]


def initialize_states(hierarchy: Hierarchy, chain_count: int, rng: np.random.Generator) -> list[ParameterState]:
    """Start each curve near its likelihood's maximum, and each τ at 0.1 to 1.5 times its prior scale."""
    random_effects, interpolator, states = hierarchy.random_effects, hierarchy.interpolator, []
    cell_count, column_count = random_effects.basis.shape
    for centre, scale, matrix in zip(interpolator.centre, interpolator.scale, hierarchy.design_matrices, strict=True):
        theta = centre + rng.standard_normal((SUPERCHAIN_COUNT, len(centre))) * scale / 2
        coefficients = np.linalg.lstsq(matrix, theta.T)[0].T
        sds = rng.uniform(0.1, 1.5, (SUPERCHAIN_COUNT, len(random_effects.sd_scales))) * random_effects.sd_scales
        if not random_effects.has_residual:
            theta, sds = coefficients @ matrix.T, np.full_like(sds, MIN_SD)
        basis = np.tile(random_effects.basis, (SUPERCHAIN_COUNT, 1, 1))
        basis[..., column_count - random_effects.factor_count :] = rng.standard_normal(
            (SUPERCHAIN_COUNT, cell_count, random_effects.factor_count)
        )
        state = ParameterState(
            theta,
            coefficients,
            np.zeros((SUPERCHAIN_COUNT, hierarchy.unit_count, column_count)),
            sds,
            np.zeros((SUPERCHAIN_COUNT, hierarchy.group_count, sds.shape[1])),
            np.zeros((SUPERCHAIN_COUNT, cell_count)),
            basis,
        )
        states.append(state.select_chains(np.arange(chain_count) * SUPERCHAIN_COUNT // chain_count))
    return states


class ParameterSampler:
    """The update steps of one parameter's chains, given the other parameters.

    `prior_precision` replaces that of β. It has the shape [chain, coefficient, coefficient].
    """

    def __init__(
        self,
        hierarchy: Hierarchy,
        parameter_index: int,
        state: ParameterState,
        rng: np.random.Generator,
        prior_precision: FloatArray | None = None,
    ) -> None:
        self.state = replace(state)
        self._hierarchy, self._index, self._rng = hierarchy, parameter_index, rng
        self._random_effects, self._matrix = hierarchy.random_effects, hierarchy.design_matrices[parameter_index]
        self._prior_precision = (
            hierarchy.prior_precisions[parameter_index] if prior_precision is None else prior_precision
        )
        self._cells, self._groups = Blocks(hierarchy.slot_cells), Blocks(hierarchy.slot_groups)
        self._all_slots = Blocks(np.zeros_like(hierarchy.slot_cells))
        self._coefficient_blocks = self._all_slots
        fixed_effects = hierarchy.structure.fixed_effects[parameter_index]
        if prior_precision is None and not (self._random_effects.basis.size or fixed_effects.slope_weights.size):
            self._coefficient_blocks = Blocks(fixed_effects.mean_indices[hierarchy.slot_cells])  # independent means
        self._coefficient_membership = (np.abs(self._matrix).T @ self._coefficient_blocks.membership > 0).astype(float)
        component_count = len(self._random_effects.sd_scales) - 1
        self._component_membership = np.eye(component_count)[self._random_effects.component_indices]
        self._unit_membership = np.eye(hierarchy.group_count)[hierarchy.unit_groups]
        self._step_count = 0
        self._coefficient_step_sizes = np.ones(self._coefficient_membership.shape[1])
        self._acceptance_rates: list[FloatArray] = []
        self.tune_proposals([state])

    def tune_proposals(self, recent_states: list[ParameterState], batch_count: int = 1) -> None:
        """Adapt the proposals to `recent_states`, separately in each of `batch_count` consecutive batches of chains."""
        chain_count, slot_count = self.state.theta.shape
        theta = np.concatenate(
            [state.theta.reshape(batch_count, -1, slot_count).swapaxes(0, 1) for state in recent_states]
        )
        nodes = choose_nodes(theta, self._hierarchy.interpolator.scale[self._index])
        batches = np.arange(chain_count) * batch_count // chain_count if batch_count > 1 else [0]
        self._nodes = QuadraticNodes(nodes.centre[batches], nodes.distance[batches])
        if self._acceptance_rates:
            factors = np.clip(np.mean(self._acceptance_rates, axis=0) / _TARGET_ACCEPTANCE_RATE, *_STEP_FACTOR_RANGE)
            self._coefficient_step_sizes = np.minimum(self._coefficient_step_sizes * factors, 1)
            self._acceptance_rates.clear()

    def run_iteration(self, log_likelihood: Callable[[FloatArray], FloatArray]) -> None:
        """Advance all chains by one sweep. `log_likelihood` maps this parameter's θ to values [chain, slot]."""
        state, random_effects = self.state, self._random_effects
        self._step_size = _STEP_SIZES[self._step_count % len(_STEP_SIZES)]
        self._step_count += 1
        self._likelihood = QuadraticLikelihood(log_likelihood, self._nodes)
        self._error = self._likelihood.compute_error(state.theta)
        self._system = LinearSystem(self._hierarchy, self._index, state, self._likelihood)
        self._predictor = state.coefficients @ self._matrix.T + self._system.apply_loadings(state.scores)
        self._update_coefficients()
        if random_effects.basis.size:
            self._update_scores()
            self._update_sds_given_scores()  # the last user of the system's loadings, which change from here on
            self._update_sds_given_effects()
            if random_effects.factor_count:
                self._update_factor_loadings(-1 - self._step_count % random_effects.factor_count)
                self._update_loading_sd()
        if random_effects.has_residual:
            self._update_residuals()
            self._update_residual_sds()
            if self._hierarchy.group_count > 1:
                self._update_common_sds()

    def _sample_acceptance(self, log_ratio: FloatArray) -> BoolArray:
        return log_ratio > -self._rng.standard_exponential(log_ratio.shape)

    def _try_theta(
        self, theta_change: FloatArray, blocks: Blocks, log_ratio: FloatArray | float = 0.0
    ) -> tuple[BoolArray, BoolArray]:
        """Accept or reject `theta_change` in each block. Return the masks [chain, block] and [chain, slot]."""
        error = self._likelihood.compute_error(self.state.theta + theta_change)
        accepted_mask = self._sample_acceptance((error - self._error) @ blocks.membership + log_ratio)
        slot_mask = accepted_mask.take(blocks.slot_indices, axis=1)
        self._set_theta(slot_mask, theta_change, error)
        return accepted_mask, slot_mask

    def _set_theta(self, slot_mask: BoolArray, theta_change: FloatArray, error: FloatArray) -> None:
        self.state.theta = self.state.theta + slot_mask * theta_change
        self._error = np.where(slot_mask, error, self._error)

    def _try_predictor(
        self, predictor_change: FloatArray, blocks: Blocks, log_ratio: FloatArray | float = 0.0
    ) -> BoolArray:
        """Accept or reject `predictor_change` in each block, and return the mask [chain, block]."""
        accepted_mask, slot_mask = self._try_theta(self._system.shrinkage * predictor_change, blocks, log_ratio)
        self._predictor = self._predictor + slot_mask * predictor_change
        return accepted_mask

    def _compute_predictor_gradient(self) -> FloatArray:
        gradient: FloatArray = self._system.slopes - self._system.weights * self._predictor
        return gradient

    def _propose_step(
        self,
        position: FloatArray,
        step_size: FloatArray | float,
        dimension_count: FloatArray | int,
        sum_blocks: Callable[[FloatArray], FloatArray],
        expand_blocks: Callable[[FloatArray], FloatArray] = np.asarray,
    ) -> tuple[FloatArray, FloatArray]:
        """Propose a step from the standardised `position` by a Crank–Nicolson kernel that is reversible for a t.

        `sum_blocks` sums each independent block, which has `dimension_count` values, and `expand_blocks` repeats a
        block's value. Return the step, and each block's log acceptance ratio for a standard normal target.
        """
        df = _PROPOSAL_DF * dimension_count
        shape = (df + dimension_count) / 2
        old_norm = sum_blocks(position**2)
        variance = (df + old_norm) / (2 * self._rng.standard_gamma(shape, old_norm.shape))
        noise = expand_blocks(np.sqrt(variance)) * self._rng.standard_normal(position.shape)
        proposal = np.sqrt(1 - step_size**2) * position + step_size * noise
        new_norm = sum_blocks(proposal**2)
        return proposal - position, (old_norm - new_norm) / 2 + shape * np.log((df + new_norm) / (df + old_norm))

    def _update_coefficients(self) -> None:
        """Update β with the scores and residuals integrated out."""
        state, system = self.state, self._system
        precision = system.coefficient_precision + self._prior_precision
        covariance_root = np.linalg.inv(np.linalg.cholesky(precision))
        membership = self._coefficient_membership
        for _ in range(_COEFFICIENT_UPDATE_COUNT):
            position = np.matvec(covariance_root, np.matvec(precision, state.coefficients) - system.coefficient_slopes)
            step, log_ratio = self._propose_step(
                position,
                self._coefficient_step_sizes @ membership.T,
                membership.sum(axis=0),
                lambda values: values @ membership,
                lambda values: values @ membership.T,
            )
            coefficient_change = np.vecmat(step, covariance_root)
            score_change = system.compute_score_change(coefficient_change)
            predictor_change = coefficient_change @ self._matrix.T + system.apply_loadings(score_change)
            accepted_mask = self._try_predictor(predictor_change, self._coefficient_blocks, log_ratio)
            self._acceptance_rates.append(accepted_mask.mean(axis=0))
            state.coefficients = state.coefficients + coefficient_change * (accepted_mask @ membership.T)
            state.scores = state.scores + accepted_mask[:, :1, None] * score_change  # With scores there is one block.

    def _update_scores(self) -> None:
        """Update each participant's z with the residuals integrated out."""
        state, system, split_units = self.state, self._system, self._hierarchy.split_units
        position = system.whiten_scores(state.scores - system.project_onto_loadings(self._compute_predictor_gradient()))
        step, log_ratio = self._propose_step(
            position, self._step_size, position.shape[-1], lambda values: np.einsum("cur->cu", values)[..., None]
        )
        score_change = np.einsum("cuq,cuqr->cur", step, system.score_root)
        predictor_change = system.apply_loadings(score_change)
        theta_change = system.shrinkage * predictor_change
        error = self._likelihood.compute_error(state.theta + theta_change)
        accepted_mask = self._sample_acceptance(
            np.einsum("cus->cu", split_units(error - self._error)) + log_ratio[..., 0]
        )
        slot_mask = accepted_mask.take(self._hierarchy.slot_units, axis=1)
        self._set_theta(slot_mask, theta_change, error)
        self._predictor = self._predictor + slot_mask * predictor_change
        state.scores = state.scores + accepted_mask[..., None] * score_change

    def _update_residuals(self) -> None:
        """Update each curve's θ given the linear predictor."""
        system = self._system
        mean = system.shrinkage * self._predictor + system.residual_variances * system.slopes
        sd = np.sqrt(system.residual_variances * system.shrinkage)
        step, log_ratio = self._propose_step((self.state.theta - mean) / sd, self._step_size, 1, np.asarray)
        theta_change = sd * step
        error = self._likelihood.compute_error(self.state.theta + theta_change)
        self._set_theta(self._sample_acceptance(error - self._error + log_ratio), theta_change, error)

    def _update_sds_given_effects(self) -> None:
        """Rescale each component's SD and divide its scores by the same factor, which leaves θ unchanged."""
        state, random_effects = self.state, self._random_effects
        sums_of_squares = self._unit_membership.T @ (state.scores**2 @ self._component_membership)
        counts = np.outer(self._unit_membership.sum(axis=0), self._component_membership.sum(axis=0))
        # The proposal is exact under a flat prior on ln SD.
        factors = np.sqrt(sums_of_squares / (2 * self._rng.standard_gamma(counts / 2, sums_of_squares.shape))).clip(
            MIN_SD
        )
        if self._hierarchy.group_count > 1:
            log_ratios = state.group_log_ratios[..., :-1]
            log_ratio = (log_ratios**2 - (log_ratios + np.log(factors)) ** 2) / (2 * GROUP_LOG_SD**2)
            factors = np.where(self._sample_acceptance(log_ratio), factors, 1)
            state.group_log_ratios = state.group_log_ratios + _append_column(np.log(factors), 0)
        else:
            sds = state.common_sds[:, None, :-1] / random_effects.sd_scales[:-1]
            factors = np.where(self._sample_acceptance(_compute_half_normal_ratio(sds, factors)), factors, 1)
            state.common_sds = state.common_sds * _append_column(factors[:, 0], 1)
        column_factors = factors.take(random_effects.component_indices, axis=2)
        state.scores = state.scores / column_factors.take(self._hierarchy.unit_groups, axis=1)

    def _update_sds_given_scores(self) -> None:
        """Sample the components' τ as the coefficients of a regression on their scores."""
        state, random_effects = self.state, self._random_effects
        sds, prior_precision = state.common_sds[:, :-1], random_effects.sd_scales[:-1] ** -2.0
        effects = (self._system.loadings * state.scores[:, :, None]).reshape(*state.theta.shape, -1)
        regressors = effects @ (self._component_membership / sds[:, None])
        precision = (regressors * self._system.weights[..., None]).mT @ regressors + np.diag(prior_precision)
        gradient = (self._compute_predictor_gradient()[:, None] @ regressors)[:, 0] - prior_precision * sds
        noise = np.matvec(np.linalg.cholesky(precision), self._rng.standard_normal(sds.shape))
        drift = (1 - np.sqrt(1 - self._step_size**2)) * gradient
        sd_change = np.linalg.solve(precision, (drift + self._step_size * noise)[..., None])
        signed_sds = sds + self._try_predictor((regressors @ sd_change)[..., 0], self._all_slots) * sd_change[..., 0]
        # A half-normal τ is the absolute value of a normal variate, whose sign moves to the scores.
        state.scores = state.scores * np.sign(signed_sds)[:, None, random_effects.component_indices]
        state.common_sds = np.column_stack([np.abs(signed_sds), state.common_sds[:, -1]])

    def _update_factor_loadings(self, column: int) -> None:
        """Sample each cell's loading on the latent factor `column`, by regression on its scores."""
        state, hierarchy = self.state, self._hierarchy
        sds = state.common_sds[:, -2:-1] * np.exp(state.group_log_ratios[:, hierarchy.unit_groups, -2])
        regressor = (sds * state.scores[..., column]).take(hierarchy.slot_units, axis=1)
        precision = (self._system.weights * regressor**2) @ self._cells.membership + 1
        gradient = (self._compute_predictor_gradient() * regressor) @ self._cells.membership - state.basis[..., column]
        loading_change = (gradient + self._rng.standard_normal(gradient.shape) * np.sqrt(precision)) / precision
        loading_change *= self._try_predictor(
            regressor * loading_change.take(hierarchy.slot_cells, axis=1), self._cells
        )
        state.basis = state.basis.copy()
        state.basis[..., column] += loading_change

    def _update_loading_sd(self) -> None:
        """Rescale the τ of the loadings and divide their standardised values by the same factor."""
        state, factor_count = self.state, self._random_effects.factor_count
        loadings = state.basis[..., -factor_count:]
        chi_square = self._rng.chisquare(loadings[0].size, len(loadings))
        factors = np.sqrt((loadings**2).sum(axis=(1, 2)) / chi_square)
        sds = state.common_sds[:, -2] / self._random_effects.sd_scales[-2]
        factors = np.where(self._sample_acceptance(_compute_half_normal_ratio(sds, factors)), factors, 1)
        state.basis, state.common_sds = state.basis.copy(), state.common_sds.copy()
        state.basis[..., -factor_count:] /= factors[:, None, None]
        state.common_sds[:, -2] *= factors

    def _update_residual_sds(self) -> None:
        """Update the residual's τ, and its ratio in each group and cell, with the residuals integrated out."""
        state, curvature = self.state, self._likelihood.curvature
        gradient = self._likelihood.slope - curvature * self._predictor
        squared_gradient, variances = gradient**2, self._system.residual_variances

        def compute_log_marginal(trial_variances: FloatArray) -> FloatArray:
            inflation = 1 + trial_variances * curvature
            log_marginal: FloatArray = (trial_variances * squared_gradient / inflation - np.log(inflation)) / 2
            return log_marginal

        def try_variances(new_variances: FloatArray, blocks: Blocks, log_ratio: FloatArray | float) -> BoolArray:
            nonlocal variances
            old_posterior_variances, new_posterior_variances = (
                prior_variances / (1 + prior_variances * curvature) for prior_variances in (variances, new_variances)
            )
            residuals = state.theta - self._predictor
            theta_change = (
                gradient * new_posterior_variances
                + (residuals - gradient * old_posterior_variances)
                * np.sqrt(new_posterior_variances / old_posterior_variances)
                - residuals
            )
            accepted_mask, slot_mask = self._try_theta(theta_change, blocks, log_ratio)
            variances = np.where(slot_mask, new_variances, variances)
            return accepted_mask

        def sample_log_ratio_change(log_ratios: FloatArray, prior_sd: float, blocks: Blocks) -> FloatArray:
            step = 2 / np.sqrt(prior_sd**-2 + blocks.membership.sum(axis=0) / 2)  # about two posterior SDs
            log_ratio_change = step * self._rng.standard_normal(log_ratios.shape)
            new_variances = variances * np.exp(2 * log_ratio_change).take(blocks.slot_indices, axis=1)
            log_ratio = (compute_log_marginal(new_variances) - compute_log_marginal(variances)) @ blocks.membership
            log_ratio -= log_ratio_change * (log_ratios + log_ratio_change / 2) / prior_sd**2
            return log_ratio_change * try_variances(new_variances, blocks, log_ratio)

        old_sd = sd = state.common_sds[:, -1:]
        relative_variances = variances / old_sd**2
        relative_curvature = relative_variances * curvature

        def compute_sd_terms(trial_sd: FloatArray) -> tuple[FloatArray, FloatArray, FloatArray]:
            """Return the log density of τ, and the mean and SD of a Fisher scoring proposal from it."""
            shrinkage = 1 / (1 + trial_sd**2 * relative_curvature)
            quadratic_terms, weights = relative_variances * squared_gradient * shrinkage, relative_curvature * shrinkage
            log_density = (trial_sd**2 * (_sum_slots(quadratic_terms) - 1) + _sum_slots(np.log(shrinkage))) / 2
            score = trial_sd * (_sum_slots(quadratic_terms * shrinkage - weights) - 1)
            information = 2 * _sum_slots(weights**2)
            # The information about τ vanishes at 0, where that about τ² sets the scale.
            precision = 1 + trial_sd**2 * information + np.sqrt(information)
            return log_density, trial_sd + score / precision, precision**-0.5

        terms = compute_sd_terms(sd)
        proposal = np.maximum(np.abs(terms[1] + terms[2] * self._rng.standard_normal(sd.shape)), MIN_SD)
        new_terms = compute_sd_terms(proposal)
        log_ratio = (
            new_terms[0]
            - terms[0]
            + _compute_log_folded_normal(sd, *new_terms[1:])
            - _compute_log_folded_normal(proposal, *terms[1:])
        )
        sd = np.where(try_variances(relative_variances * proposal**2, self._all_slots, log_ratio), proposal, old_sd)
        state.common_sds = np.hstack([state.common_sds[:, :-1], sd])
        if self._hierarchy.group_count > 1:
            state.group_log_ratios = log_ratios = state.group_log_ratios.copy()
            log_ratios[..., -1] += sample_log_ratio_change(log_ratios[..., -1], GROUP_LOG_SD, self._groups)
        if self._random_effects.has_cell_sds:
            log_ratio_change = sample_log_ratio_change(state.cell_log_ratios, CELL_LOG_SD, self._cells)
            state.cell_log_ratios = state.cell_log_ratios + log_ratio_change

    def _update_common_sds(self) -> None:
        """Update each τ with the groups' SDs fixed."""
        state = self.state
        noise = self._rng.standard_normal(state.common_sds.shape) * GROUP_LOG_SD / np.sqrt(self._hierarchy.group_count)
        log_sd_change = state.group_log_ratios.mean(axis=1) + noise
        sds = state.common_sds / self._random_effects.sd_scales
        log_sd_change *= self._sample_acceptance(_compute_half_normal_ratio(sds, np.exp(log_sd_change)))
        state.common_sds = state.common_sds * np.exp(log_sd_change)
        state.group_log_ratios = state.group_log_ratios - log_sd_change[:, None]


def run_sweep(hierarchy: Hierarchy, samplers: list[ParameterSampler]) -> None:
    """Advance the chains of each parameter in turn."""
    for index, sampler in enumerate(samplers):
        sampler.run_iteration(
            hierarchy.interpolator.build_slice([other_sampler.state.theta for other_sampler in samplers], index)
        )


def _compute_half_normal_ratio(sds: FloatArray, factors: FloatArray) -> FloatArray:
    """Compute the change in the log density of ln τ, for a standard half-normal τ that is multiplied by `factors`."""
    return np.log(factors) - sds**2 * (factors**2 - 1) / 2


def _compute_log_folded_normal(value: FloatArray, mean: FloatArray, sd: FloatArray) -> FloatArray:
    return np.logaddexp(-(((value - mean) / sd) ** 2) / 2, -(((value + mean) / sd) ** 2) / 2) - np.log(sd)


def _sum_slots(values: FloatArray) -> FloatArray:
    return values.sum(axis=1, keepdims=True)


def _append_column(values: FloatArray, fill_value: float) -> FloatArray:
    return np.concatenate([values, np.full((*values.shape[:-1], 1), fill_value)], axis=-1)
