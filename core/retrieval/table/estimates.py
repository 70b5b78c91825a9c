"""Per-category estimates that do not depend on the cost c."""

from copy import replace
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import betainc, betaincinv

from core.common.numbers import BoolArray, FloatArray, IntArray
from core.retrieval.retrieval_project import Estimator
from core.retrieval.table import pooling

TIE_TOLERANCE = 1e-12  # decimals that tie as typed can differ by a rounding error as floats


@dataclass(frozen=True)
class CategoryData:
    """The input table: `cells` (category, grade) holds sample counts r, or θ itself if `is_theta_known`.

    `sizes` is each category's record count, or None for a typed table.
    """

    classifiers: tuple[str, ...]
    cells: FloatArray
    grade_values: FloatArray
    is_theta_known: bool = False
    sizes: FloatArray | None = None
    prior_mean: FloatArray | float = 0.0
    prior_sd: FloatArray | float = 1.0


@dataclass(frozen=True)
class PooledPrior:
    """The fitted prior of the pooled estimator: the regression, its probabilities `p` and the weight κ."""

    design: FloatArray
    regression: pooling.Regression
    kappa: float
    p: FloatArray
    kappa_quantiles: list[float]


def compute_ratios(cells: FloatArray, grade_values: FloatArray) -> FloatArray:
    """Compute Σ v_k·cell_k / cell_0 per category: ∞ for x/0, and NaN (no evidence) for 0/0."""
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        ratio: FloatArray = cells @ grade_values / cells[:, 0]
        return ratio


def should_retrieve(ratio: FloatArray, cost: FloatArray | float) -> BoolArray:
    """Return where `ratio` ≥ `cost`, within `TIE_TOLERANCE`."""
    return ratio >= cost * (1 - TIE_TOLERANCE)


@dataclass(frozen=True)
class CategoryEstimates:
    """Estimates of θ and of the ratio for every category."""

    data: CategoryData
    weights: FloatArray
    """Proportional to θ within each category: r plus the estimator's prior counts."""
    masses: FloatArray
    """Proportional to each category's total θ."""
    dirichlet: FloatArray | None = None
    """The Dirichlet posterior parameters within each category. None if θ is known."""
    pooled_prior: PooledPrior | None = None

    @cached_property
    def ratio(self) -> FloatArray:
        """The estimated ratio Σ v_k θ_k / θ_0 of each category."""
        return compute_ratios(self.weights, self.data.grade_values)

    @cached_property
    def sample_ratio(self) -> FloatArray:
        """The ratio of each category from the raw counts."""
        return compute_ratios(self.data.cells, self.data.grade_values)

    @cached_property
    def grade_probabilities(self) -> FloatArray:
        """P(grade | category). A category with no evidence gets the marginal distribution."""
        marginal_weights = self.weights.sum(axis=0)
        marginal_weights = (
            marginal_weights / marginal_weights.sum() if marginal_weights.any() else np.zeros_like(marginal_weights)
        )
        category_totals = self.weights.sum(axis=1, keepdims=True)
        return np.where(
            category_totals > 0, self.weights / np.where(category_totals > 0, category_totals, 1), marginal_weights
        )

    @cached_property
    def theta(self) -> FloatArray:
        """The joint probabilities θ, with shape (category, grade)."""
        if self.data.is_theta_known:
            return self.data.cells
        return self.grade_probabilities * (self.masses / (self.masses.sum() or 1))[:, None]

    @cached_property
    def expected_fractions(self) -> FloatArray:
        """The expected fraction of all documents in each cell."""
        return self.theta / (self.theta.sum() or 1)

    @cached_property
    def is_nonempty(self) -> BoolArray:
        """Whether each category has any documents."""
        return (self.data.cells.sum(axis=1) if self.data.sizes is None else self.data.sizes) > 0

    @cached_property
    def kappa_variants(self) -> list[CategoryEstimates]:
        """The estimates under each equiprobable quantile of κ."""
        if self.pooled_prior is None:
            return [self]
        return [
            replace(
                self,
                weights=self.data.cells + kappa * self.pooled_prior.p,
                pooled_prior=replace(self.pooled_prior, kappa=kappa),
            )
            for kappa in self.pooled_prior.kappa_quantiles
        ]

    @cached_property
    def _beta_prime_parameters(self) -> tuple[FloatArray, FloatArray, FloatArray]:
        """(a, b, scale) such that the ratio is scale·B/(1 − B) with B ~ Beta(a, b).

        That is exact for two grades. For more, Σ v_k θ_k is matched by its mean and variance to one gamma variable.
        The regression's own uncertainty lowers the concentration until the variance matches.
        """
        assert self.dirichlet is not None
        dirichlet_parameters, grade_values = self.dirichlet, self.data.grade_values
        if self.pooled_prior:
            total_concentration, irrelevant_probability = (
                dirichlet_parameters.sum(axis=1),
                self.grade_probabilities[:, 0],
            )
            regression_variance = (
                self.pooled_prior.kappa / total_concentration
            ) ** 2 * self.pooled_prior.regression.compute_relevance_variance(
                self.pooled_prior.design, self.pooled_prior.p
            )
            concentration = (
                1
                / (
                    1 / (total_concentration + 1)
                    + regression_variance / np.maximum(irrelevant_probability * (1 - irrelevant_probability), 1e-300)
                )
                - 1
            )
            min_concentration: FloatArray = np.minimum(total_concentration, 1)
            bounded_concentration: FloatArray = np.maximum(concentration, min_concentration)
            dirichlet_parameters = self.grade_probabilities * bounded_concentration[:, None]
        mean, variance = (
            np.maximum(dirichlet_parameters @ grade_values, 1e-100),
            np.maximum(dirichlet_parameters @ grade_values**2, 1e-100),
        )
        return mean**2 / variance, np.maximum(dirichlet_parameters[:, 0], 1e-100), variance / mean

    def compute_exceedance_probability(self, cost: float) -> FloatArray:
        """Compute P(ratio ≥ `cost` | r) per category; without a posterior, 0, 1 or NaN for no evidence."""
        if self.dirichlet is None:
            return np.where(np.isnan(self.ratio), np.nan, should_retrieve(self.ratio, cost))
        a, b, scale = self._beta_prime_parameters
        probability: FloatArray = betainc(b, a, scale / (scale + cost))
        return probability

    def compute_ratio_intervals(self, categories: IntArray) -> tuple[FloatArray, FloatArray]:
        """Return the lower and upper bounds of the 95% interval of the ratio for `categories`."""
        if self.dirichlet is None:
            return self.ratio[categories], self.ratio[categories]
        a, b, scale = (parameter[categories] for parameter in self._beta_prime_parameters)
        lower_quantile, complement_quantile = betaincinv(a, b, 0.025), betaincinv(b, a, 0.025)
        with np.errstate(divide="ignore", over="ignore"):
            return scale * lower_quantile / (1 - lower_quantile), scale * (
                1 - complement_quantile
            ) / complement_quantile


def estimate_categories(category_data: CategoryData, estimator: Estimator, alpha: float) -> CategoryEstimates:
    """Estimate θ from `category_data` with `estimator`. `alpha` is the prior count of the Dirichlet estimator."""
    counts = category_data.cells
    masses = counts.sum(axis=1) if category_data.sizes is None else category_data.sizes
    if category_data.is_theta_known or (estimator != "dirichlet" and not counts.any()):
        return CategoryEstimates(category_data, counts, masses)
    if estimator == "proportions":
        return CategoryEstimates(category_data, counts, masses, counts + 1)
    if estimator == "dirichlet":
        weights = counts + alpha
        return CategoryEstimates(
            category_data, weights, weights.sum(axis=1) if category_data.sizes is None else masses, weights
        )
    design = pooling.add_intercept(pooling.build_membership_matrix(len(category_data.classifiers)))
    regression = pooling.fit_logistic_regression(design, counts, category_data.prior_mean, category_data.prior_sd)
    p = pooling.predict_probabilities(design, regression.coefficients)
    kappa, kappa_quantiles = pooling.estimate_kappa(counts, p)
    weights = counts + kappa * p
    return CategoryEstimates(
        category_data, weights, masses, weights, PooledPrior(design, regression, kappa, p, kappa_quantiles)
    )
