"""Performance metrics of a decision: recall, precision, retrieved fraction and loss.

Any grade above 0 counts as relevant. For records, the metrics are predictive for another collection of the same kind
and size, so they are not biased by the judged records.
"""

import math
from dataclasses import dataclass

import numpy as np

from core.common.numbers import BoolArray, FloatArray
from core.retrieval.table.estimates import TIE_TOLERANCE, CategoryEstimates, should_retrieve

DRAW_COUNT = 4000
"""Enough for the ends of a 95% interval to be good to a few per cent of its width."""
JEFFREYS_PRIOR = 0.5
"""The prior count of each outcome, which gives credible intervals of a proportion near-nominal coverage."""
TARGET_PROBABILITY = 0.9
"""The probability with which a recall target must be met."""
_MAX_SAMPLED_CELLS = 600_000  # regressions × categories × grades that can be drawn while a slider is dragged
_MIN_REGRESSION_DRAWS = 26  # for each of the four κ: about a hundred in all still give the interval its width
_CONCENTRATION_BOUNDS = 0.05, 1e12  # below, gamma draws underflow; above, they no longer vary
_MAX_LOG_ODDS = 40  # their sums stay within single precision
_MAX_COST = 1e9  # the limit that `RetrievalProject` enforces
_EPSILON = 1e-300  # prevents division by zero


@dataclass(frozen=True)
class Rate:
    """A point estimate of a proportion and its 95% interval, which is NaN if unavailable."""

    mean: float
    lower: float = math.nan
    upper: float = math.nan


@dataclass(frozen=True)
class Performance:
    """The metrics of a decision. Losses are per document: the value missed plus c per irrelevant one read."""

    recall: Rate
    precision: Rate
    retrieved_fraction: float
    loss: float
    retrieve_all_loss: float
    retrieve_none_loss: float
    recall_lower_bound: float
    """The recall that is reached with probability `TARGET_PROBABILITY`."""

    @property
    def is_better_than_baselines(self) -> bool:
        """Whether the loss is below that of retrieving everything and that of retrieving nothing."""
        return self.loss < min(self.retrieve_all_loss, self.retrieve_none_loss) * (1 - 1_000 * TIE_TOLERANCE)


@dataclass(frozen=True)
class PrecisionRecallCurve:
    """Recall and precision as c decreases through each category's ratio."""

    cost: FloatArray
    recall: FloatArray
    precision: FloatArray

    def round_cost(self, step: int) -> float:
        """Return the c with the fewest significant digits that retrieves the same categories as `cost[step]`."""
        upper_bound = min(float(self.cost[step]), _MAX_COST)
        lower_bound = float(self.cost[step + 1]) if step + 1 < len(self.cost) else 0.0
        if upper_bound <= 0:
            return 0.0
        if self.cost[step] == np.inf:
            upper_bound = min(max(10 * lower_bound, 1.0), upper_bound)
        for digit_count in range(2, 13):
            unit = 10.0 ** (math.floor(math.log10(upper_bound)) - digit_count + 1)
            cost = float(f"{math.floor(upper_bound / unit * (1 + TIE_TOLERANCE / 10)) * unit:.{digit_count}g}")
            if cost > lower_bound:
                return cost
        return upper_bound


def _compute_rates(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Compute recall and precision from tables of shape (..., skipped or retrieved, grade)."""
    relevant_counts = table[..., 1:].sum(axis=-1)
    with np.errstate(invalid="ignore"):
        return relevant_counts[..., 1] / relevant_counts.sum(axis=-1), relevant_counts[..., 1] / table[..., 1, :].sum(
            axis=-1
        )


def summarise_performance(
    table: FloatArray, draws: FloatArray | None, grade_values: FloatArray, cost: float
) -> Performance:
    """Compute the metrics from the expected `table` t (skipped or retrieved, grade) and `draws` of it.

    With t normalised to sum to 1, recall = Σₖ₌₁ t₁ₖ / Σₖ₌₁ (t₀ₖ + t₁ₖ), precision = Σₖ₌₁ t₁ₖ / Σₖ t₁ₖ, and loss = Σₖ
    vₖ·t₀ₖ + c·t₁₀. Retrieving a category lowers the loss exactly when Σ vₖθₖ ≥ c·θ₀, which is rule 5.2.7.
    """
    table = table / (table.sum() or 1)
    recall, precision = (Rate(float(mean)) for mean in _compute_rates(table))
    recall_bound = recall.mean
    if draws is not None:
        recalls, precisions = (rate_draws[np.isfinite(rate_draws)] for rate_draws in _compute_rates(draws))
        recall, precision = _build_rate(recall.mean, recalls), _build_rate(precision.mean, precisions)
        recall_bound = float(np.quantile(recalls, 1 - TARGET_PROBABILITY)) if len(recalls) else math.nan
    return Performance(
        recall,
        precision,
        retrieved_fraction=float(table[1].sum()),
        loss=float(table[0] @ grade_values + cost * table[1, 0]),
        retrieve_all_loss=cost * table[:, 0].sum(),
        retrieve_none_loss=table.sum(axis=0) @ grade_values,
        recall_lower_bound=recall_bound,
    )


def _build_rate(mean: float, draws: FloatArray) -> Rate:
    if not len(draws) or math.isnan(mean):
        return Rate(mean)
    if mean in (0, 1):  # sample proportions are 0 or 1 whenever a few records all agree
        mean = float(draws.mean())
    lower, upper = np.quantile(draws, [0.025, 0.975]).tolist()
    return Rate(mean, min(lower, mean), max(upper, mean))


def sum_by_decision(cells: FloatArray, retrieve_mask: BoolArray) -> FloatArray:
    """Sum `cells` over the skipped and over the retrieved categories, in that order."""
    totals: FloatArray = np.stack([~retrieve_mask, retrieve_mask]).astype(float) @ cells
    return totals


def evaluate_performance(estimates: CategoryEstimates, retrieve_mask: BoolArray, cost: float) -> Performance:
    """Estimate the performance of retrieving the categories in `retrieve_mask` at `cost`."""
    draws, rng = None, np.random.default_rng(0)
    if estimates.dirichlet is not None:
        draw_count = DRAW_COUNT // len(estimates.kappa_variants)
        draws = np.concatenate(
            [_sample_confusion_tables(variant, retrieve_mask, draw_count, rng) for variant in estimates.kappa_variants]
        )
    return summarise_performance(
        sum_by_decision(estimates.expected_fractions, retrieve_mask), draws, estimates.data.grade_values, cost
    )


def _sample_confusion_tables(
    estimates: CategoryEstimates, retrieve_mask: BoolArray, draw_count: int, rng: np.random.Generator
) -> FloatArray:
    """Draw tables of shape (skipped or retrieved, grade) from the posterior.

    Each draw of the regression shifts the expected grades of the two groups. Around those, a group is one Dirichlet
    with the pooled variance of its categories, which is exact for typed tables that are not pooled.
    """
    counts, category_masses = estimates.data.cells, estimates.masses
    max_draw_count = _MAX_SAMPLED_CELLS // max(1, counts[category_masses > 0].size)
    pair_count = int(np.clip(max_draw_count, _MIN_REGRESSION_DRAWS, draw_count)) // 2
    coefficients = (
        estimates.pooled_prior.regression.sample_coefficients(2 * pair_count, rng) if estimates.pooled_prior else None
    )
    tables = np.zeros((draw_count, 2, counts.shape[1]))
    for group_index, group_mask in enumerate(
        (~retrieve_mask & (category_masses > 0), retrieve_mask & (category_masses > 0))
    ):
        total_mass = category_masses[group_mask].sum()
        if not total_mass:
            continue
        mean = category_masses[group_mask] @ estimates.grade_probabilities[group_mask] / total_mass
        concentration = _compute_concentration(estimates, group_mask, mean[0])
        if coefficients is not None:
            means = _compute_group_means(estimates, group_mask, category_masses[group_mask] / total_mass, coefficients)
            mean = np.resize(means, (draw_count, len(mean)))
        proportions = rng.standard_gamma(concentration * mean, (draw_count, counts.shape[1]))
        proportions /= np.maximum(proportions.sum(axis=1, keepdims=True), _EPSILON)
        if estimates.data.sizes is None:  # the group's total θ is uncertain too
            tables[:, group_index] = proportions * rng.standard_gamma(total_mass, (draw_count, 1))
        else:  # record counts are integers, and a small group may have no relevant one
            tables[:, group_index] = rng.multinomial(round(total_mass), proportions * (1 - TIE_TOLERANCE))
    return tables


def _compute_concentration(estimates: CategoryEstimates, group_mask: BoolArray, mean: float) -> float:
    """Return the K of a Dirichlet whose irrelevant proportion has the group's mean m and variance V.

    A Dirichlet proportion has V = m(1 − m)/(K + 1), which gives K. Category i has proportion pᵢ with mean mᵢ and
    variance sᵢ = mᵢ(1 − mᵢ)/(wᵢ + 1), where wᵢ is its posterior weight, and mass aᵢ of the group's A = Σ aᵢ.

    In a typed table the categories' fractions of the group are Dirichlet(a), with E[πᵢ²] = aᵢ(aᵢ + 1)/(A(A + 1)). The
    law of total variance for Σ πᵢpᵢ gives V = Σ aᵢ[(aᵢ + 1)sᵢ + (mᵢ − m)²] / (A(A + 1)).

    With records the aᵢ are fixed and integer counts are drawn afterwards, which adds the binomial variance. V is then
    the covariance of two different records: sᵢ if both are in category i, and otherwise 0. So V = Σ aᵢ(aᵢ − 1)sᵢ / (A(A
    − 1)).
    """
    category_masses, means = estimates.masses[group_mask], estimates.grade_probabilities[group_mask, 0]
    variances, total_mass = means * (1 - means) / (estimates.weights[group_mask].sum(axis=1) + 1), category_masses.sum()
    if estimates.data.sizes is None:
        variance = (
            category_masses
            @ ((category_masses + 1) * variances + (means - mean) ** 2)
            / (total_mass * (total_mass + 1))
        )
    else:
        variance = category_masses @ ((category_masses - 1) * variances) / max(total_mass * (total_mass - 1), 1)
    return float(np.clip(mean * (1 - mean) / max(variance, _EPSILON) - 1, *_CONCENTRATION_BOUNDS))


def _compute_group_means(
    estimates: CategoryEstimates, group_mask: BoolArray, fractions: FloatArray, coefficients: FloatArray
) -> FloatArray:
    """Return a group's expected grade proportions under each regression draw, with shape (draw, grade).

    That is Σᵢ fractionsᵢ·(rᵢₖ + κ·pᵢₖ)/wᵢ, where pᵢₖ = oᵢₖ/(1 + Σₖ oᵢₖ) and oᵢₖ = exp(xᵢ·βₖ) are the odds against grade
    0.
    """
    assert estimates.pooled_prior
    draw_count, feature_count, grade_count = coefficients.shape
    fractions = fractions / estimates.weights[group_mask].sum(axis=1)
    design = estimates.pooled_prior.design[group_mask].astype(
        np.float32
    )  # single precision halves the time of the largest step
    odds = coefficients.mT.reshape(-1, feature_count).astype(np.float32) @ design.T
    np.clip(odds, -_MAX_LOG_ODDS, _MAX_LOG_ODDS, out=odds)
    odds = np.exp(odds, out=odds).reshape(draw_count, grade_count, -1)
    irrelevant_mass = (estimates.pooled_prior.kappa * fractions).astype(np.float32) / (1 + odds.sum(axis=1))
    prior_mass = np.column_stack([irrelevant_mass.sum(axis=1), (odds @ irrelevant_mass[:, :, None])[:, :, 0]])
    group_means: FloatArray = fractions @ estimates.data.cells[group_mask] + prior_mass
    return group_means


def compute_cost_thresholds(estimates: CategoryEstimates) -> FloatArray:
    """Return each c at which another non-empty category is retrieved, in descending order."""
    ratio = estimates.ratio[(estimates.expected_fractions.sum(axis=1) > 0) & ~np.isnan(estimates.ratio)]
    sorted_ratios = np.unique(ratio)[::-1]
    return (
        sorted_ratios[np.r_[~should_retrieve(sorted_ratios[1:], sorted_ratios[:-1]), True]]
        if len(sorted_ratios)
        else sorted_ratios
    )


def sum_by_threshold(costs: FloatArray, ratio: FloatArray, cells: FloatArray) -> FloatArray:
    """Sum `cells` on each side of each cost, with shape (cost, skipped or retrieved, grade)."""
    ratio = np.nan_to_num(ratio, nan=-1, posinf=np.inf)  # no evidence is never retrieved
    order = np.argsort(-ratio, kind="stable")
    cumulative_sums = np.vstack([np.zeros(cells.shape[1]), np.cumsum(cells[order], axis=0)])
    retrieved_sums = cumulative_sums[np.searchsorted(-ratio[order], -costs * (1 - TIE_TOLERANCE), "right")]
    return np.stack([cumulative_sums[-1] - retrieved_sums, retrieved_sums], axis=1)


def build_precision_recall_curve(costs: FloatArray, tables: FloatArray) -> PrecisionRecallCurve:
    """Build the curve from `tables` of shape (cost, skipped or retrieved, grade)."""
    return PrecisionRecallCurve(costs, *_compute_rates(tables))


def adjust_for_seeds(recall: Rate, precision: Rate, seed_fraction: float) -> tuple[Rate, Rate]:
    """Widen the intervals to hold if `seed_fraction` of the sample's relevant records were added manually.

    Removing those multiplies the odds of precision by 1 − seed_fraction. They may be among the retrieved or the missed
    records, so the odds of recall can change by that factor in either direction.
    """

    def scale_odds(proportion: float, factor: float) -> float:
        return (
            proportion
            if proportion in (0, 1) or factor == 1
            else proportion * factor / (proportion * factor + 1 - proportion)
        )

    sampled_fraction = 1 - seed_fraction
    return (
        Rate(recall.mean, scale_odds(recall.lower, sampled_fraction), scale_odds(recall.upper, 1 / sampled_fraction)),
        Rate(precision.mean, scale_odds(precision.lower, sampled_fraction), precision.upper),
    )
