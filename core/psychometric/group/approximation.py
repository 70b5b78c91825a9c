"""The Gaussian approximation of one parameter's conditional posterior, from which the sampler's proposals come."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.common.numbers import FloatArray
from core.psychometric.group.hierarchy import Hierarchy, ParameterState

_MIN_NODE_DISTANCE = 0.3  # in mesh scales; the interpolant is linear over shorter distances
_NODE_DISTANCE = 1.4  # in posterior SDs
_MAX_BATCHED_SIZE = 12  # Up to this size, batched elimination is faster than a LAPACK call for each matrix.
_NODE_OFFSETS = np.array([-1.0, 0.0, 1.0])[:, None, None]


@dataclass(frozen=True)
class QuadraticNodes:
    """The three values of θ, centre and centre ± distance, at which a parabola is fitted to each log-likelihood."""

    centre: FloatArray
    distance: FloatArray


def choose_nodes(theta: FloatArray, mesh_scale: FloatArray) -> QuadraticNodes:
    """Choose nodes that span the draws `theta` [draw, ..., slot]."""
    distance = np.maximum(_NODE_DISTANCE * theta.std(axis=0), _MIN_NODE_DISTANCE * mesh_scale)
    return QuadraticNodes(theta.mean(axis=0), distance)


class QuadraticLikelihood:
    """The approximation slope·θ − curvature·θ²/2 of each slot's log-likelihood, given the other parameters."""

    def __init__(self, log_likelihood: Callable[[FloatArray], FloatArray], nodes: QuadraticNodes) -> None:
        self._log_likelihood = log_likelihood
        lower_log_likelihood, centre_log_likelihood, upper_log_likelihood = log_likelihood(
            nodes.centre + _NODE_OFFSETS * nodes.distance
        )
        self.curvature: FloatArray = (
            np.maximum(2 * centre_log_likelihood - lower_log_likelihood - upper_log_likelihood, 0) / nodes.distance**2
        )
        self.slope: FloatArray = (upper_log_likelihood - lower_log_likelihood) / (
            2 * nodes.distance
        ) + self.curvature * nodes.centre

    def compute_error(self, theta: FloatArray) -> FloatArray:
        """Compute the log-likelihood minus its approximation, as [chain, slot]."""
        return self._log_likelihood(theta) - theta * (self.slope - 0.5 * self.curvature * theta)


class LinearSystem:
    """The normal equations of the scores z and of β given the SDs, with the residuals integrated out."""

    def __init__(
        self, hierarchy: Hierarchy, parameter_index: int, state: ParameterState, likelihood: QuadraticLikelihood
    ) -> None:
        self.residual_variances = hierarchy.compute_residual_sds(state).take(hierarchy.slot_cells, axis=1) ** 2
        self.shrinkage = 1 / (1 + self.residual_variances * likelihood.curvature)
        """The fraction of a change in the linear predictor that θ follows."""
        self.weights, self.slopes = self.shrinkage * likelihood.curvature, self.shrinkage * likelihood.slope
        self.loadings = hierarchy.split_units(hierarchy.compute_loadings(state).take(hierarchy.slot_cells, axis=1))
        chain_count, unit_count, _, column_count = self.loadings.shape
        self._matrix = hierarchy.design_matrices[parameter_index]
        weighted_loadings = np.einsum("cusr,cus->curs", self.loadings, hierarchy.split_units(self.weights), order="C")
        self.score_root = invert_cholesky_factor(weighted_loadings @ self.loadings + np.eye(column_count))
        """L⁻¹, where L·Lᵀ is the precision of a unit's scores given β."""
        self._coupling = (self.score_root @ (weighted_loadings @ hierarchy.split_units(self._matrix[None]))).reshape(
            chain_count, unit_count * column_count, self._matrix.shape[1]
        )
        self.coefficient_precision = (self._matrix.T * self.weights[:, None]) @ self._matrix
        """With the scores integrated out, and without the prior."""
        self.coefficient_precision -= self._coupling.mT @ self._coupling
        score_slopes = self.whiten_scores(self.project_onto_loadings(self.slopes)).reshape(chain_count, 1, -1)
        self.coefficient_slopes = self.slopes @ self._matrix - (score_slopes @ self._coupling)[:, 0]

    def apply_loadings(self, scores: FloatArray) -> FloatArray:
        """Map `scores` [chain, unit, column] to their part of the linear predictor [chain, slot]."""
        predictor: FloatArray = np.einsum("cusr,cur->cus", self.loadings, scores).reshape(len(scores), -1)
        return predictor

    def project_onto_loadings(self, gradient: FloatArray) -> FloatArray:
        """Map a `gradient` with respect to the linear predictor to one with respect to the scores."""
        score_gradient: FloatArray = np.einsum(
            "cus,cusr->cur", gradient.reshape(self.loadings.shape[:3]), self.loadings
        )
        return score_gradient

    def whiten_scores(self, gradient: FloatArray) -> FloatArray:
        """Multiply a `gradient` with respect to the scores by L⁻¹."""
        whitened_gradient: FloatArray = np.einsum("cuqr,cur->cuq", self.score_root, gradient)
        return whitened_gradient

    def compute_score_change(self, coefficient_change: FloatArray) -> FloatArray:
        """Compute the change in the conditional mean of the scores for a change in β."""
        whitened_change = (self._coupling @ coefficient_change[..., None]).reshape(self.score_root.shape[:3])
        score_change: FloatArray = -np.einsum("cuq,cuqr->cur", whitened_change, self.score_root)
        return score_change

    def compute_predictor_response(self) -> FloatArray:
        """Compute the derivative [chain, slot, coefficient] of the linear predictor when the scores follow β."""
        coupling = self._coupling.reshape(*self.score_root.shape[:3], self._matrix.shape[1])
        response: FloatArray = self._matrix - (self.loadings @ self.score_root.mT @ coupling).reshape(
            -1, *self._matrix.shape
        )
        return response


def invert_cholesky_factor(matrices: FloatArray) -> FloatArray:
    """Compute L⁻¹, where L·Lᵀ is each of `matrices`. Tiny ones are eliminated across the whole batch at once."""
    size = matrices.shape[-1]
    if size > _MAX_BATCHED_SIZE:
        return np.linalg.inv(np.linalg.cholesky(matrices))
    remainder = np.moveaxis(matrices, (-2, -1), (0, 1)).copy()
    inverse = np.zeros_like(remainder)
    for row in range(size):
        reciprocal = 1 / np.sqrt(remainder[row, row])
        column = remainder[row + 1 :, row] * reciprocal
        inverse[row, row] = 1
        inverse[row, : row + 1] *= reciprocal
        remainder[row + 1 :, row + 1 :] -= column[:, None] * column
        inverse[row + 1 :, : row + 1] -= column[:, None] * inverse[row, : row + 1]
    return np.ascontiguousarray(np.moveaxis(inverse, (0, 1), (-2, -1)))
