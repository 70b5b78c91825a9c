"""The pooled estimator's prior: a ridge logistic regression of grade on the classifiers, and its weight κ."""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln, softmax

from core.common.numbers import FloatArray

_INTERCEPT_SD = 4.0
_KAPPA_GRID = np.geomspace(1000, 0.25, 19)  # descending, so that a tie selects the larger κ
_ABSOLUTE_TOLERANCE, _RELATIVE_TOLERANCE = 1e-9, 1e-13  # a smaller Newton decrement is rounding error
_MAX_STEP_HALVINGS = 30  # line search; reduces the step to a billionth


@dataclass(frozen=True)
class Regression:
    """Coefficients [intercept and classifiers, grades above 0], and their covariance flattened grade by grade."""

    coefficients: FloatArray
    covariance: FloatArray

    def sample_coefficients(self, draw_count: int, rng: np.random.Generator) -> FloatArray:
        """Draw antithetic pairs from the Laplace approximation, with shape (draw, feature, grade)."""
        eigenvalues, eigenvectors = np.linalg.eigh(self.covariance)
        noise = (
            rng.standard_normal((draw_count // 2, len(eigenvalues))) * np.sqrt(np.maximum(eigenvalues, 0))
        ) @ eigenvectors.T
        return self.coefficients + np.concatenate([noise, -noise]).reshape(draw_count, -1, len(self.coefficients)).mT

    def compute_relevance_variance(self, design: FloatArray, p: FloatArray) -> FloatArray:
        """Compute the variance of each category's P(grade > 0) by the delta method."""
        gradient = ((p[:, :1] * p[:, 1:])[:, :, None] * design[:, None, :]).reshape(len(design), -1)
        return np.einsum("ij,ij->i", gradient @ self.covariance, gradient)


def build_membership_matrix(classifier_count: int) -> np.ndarray:
    """Return a mask of shape (category, classifier), True for ○. The first classifier is the highest bit."""
    return (np.arange(2**classifier_count)[:, None] >> np.arange(classifier_count)[::-1] & 1).astype(bool)


def add_intercept(features: np.ndarray) -> FloatArray:
    """Prepend a column of ones to `features`."""
    return np.column_stack([np.ones(len(features)), features])


def predict_probabilities(design: FloatArray, coefficients: FloatArray) -> FloatArray:
    """Return multinomial logit probabilities of shape (category, grade), with grade 0 as the reference."""
    odds = np.exp(np.clip(design @ coefficients, -60, 60))
    probabilities: FloatArray = add_intercept(odds) / (1 + odds @ np.ones((odds.shape[1], 1)))
    return probabilities


def fit_logistic_regression(
    design: FloatArray,
    counts: FloatArray,
    mean: FloatArray | float = 0.0,
    sd: FloatArray | float = 1.0,
    initial_coefficients: FloatArray | None = None,
) -> Regression:
    """Find the posterior mode of a multinomial logistic regression by Newton's method.

    `mean` and `sd` give the normal prior of each classifier's coefficient.
    """
    feature_count, grade_count = design.shape[1], counts.shape[1] - 1
    trials = counts.sum(axis=1)
    design, counts, trials = design[trials > 0], counts[trials > 0], trials[trials > 0]
    prior_mean = np.r_[0, np.broadcast_to(mean, feature_count - 1)][:, None]
    precision = np.r_[_INTERCEPT_SD, np.broadcast_to(sd, feature_count - 1)][:, None] ** -2.0

    def compute_loss(coefficients: FloatArray) -> tuple[float, FloatArray]:
        p = predict_probabilities(design, coefficients)
        return float((precision * (coefficients - prior_mean) ** 2).sum() / 2 - np.vdot(counts, np.log(p))), p

    coefficients = np.zeros((feature_count, grade_count)) if initial_coefficients is None else initial_coefficients
    best_loss, p = compute_loss(coefficients)
    for _ in range(100):
        gradient = design.T @ (counts - trials[:, None] * p)[:, 1:] - precision * (coefficients - prior_mean)
        scaled_design = (p[:, 1:, None] * design[:, None, :]).reshape(len(design), feature_count * grade_count)
        weighted_design = scaled_design.T * trials
        hessian = np.diag(np.tile(precision[:, 0], grade_count)) - weighted_design @ scaled_design
        for k, block in enumerate((weighted_design @ design).reshape(grade_count, feature_count, feature_count)):
            hessian[k * feature_count : (k + 1) * feature_count, k * feature_count : (k + 1) * feature_count] += block
        step = np.linalg.solve(hessian, gradient.T.ravel()).reshape(grade_count, feature_count).T
        if np.vdot(step, gradient) < _ABSOLUTE_TOLERANCE + _RELATIVE_TOLERANCE * best_loss:
            break
        for _ in range(_MAX_STEP_HALVINGS):
            candidate_loss, p = compute_loss(coefficients + step)
            if candidate_loss <= best_loss:
                break
            step /= 2
        coefficients, best_loss = coefficients + step, candidate_loss
    return Regression(coefficients, np.linalg.inv(hessian))


def estimate_kappa(counts: FloatArray, p: FloatArray) -> tuple[float, list[float]]:
    """Return the κ that maximises the Dirichlet-multinomial likelihood, and four equiprobable quantiles of κ.

    Categories with one record carry no information about κ.
    """
    trials = counts.sum(axis=1)
    counts, p, trials = counts[trials > 1], p[trials > 1], trials[trials > 1]
    kappa, is_observed = _KAPPA_GRID[:, None], counts > 0
    prior = kappa * p[is_observed]
    log_evidence = (gammaln(counts[is_observed] + prior) - gammaln(prior)).sum(axis=1)
    log_evidence += (gammaln(kappa) - gammaln(trials + kappa)).sum(axis=1)
    quantile_indices = np.searchsorted(np.cumsum(softmax(log_evidence)), [1 / 8, 3 / 8, 5 / 8, 7 / 8])
    return float(_KAPPA_GRID[log_evidence.argmax()]), _KAPPA_GRID[quantile_indices].tolist()
