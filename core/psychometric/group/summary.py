"""Summaries of a group posterior: cell means, effects, random-effect SDs and shrinkage estimates."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import log

import numpy as np

from core.common.numbers import BoolArray, FloatArray
from core.psychometric.curve.estimate import Estimate, estimate_from_draws
from core.psychometric.group.design import Design, RandomTerm
from core.psychometric.group.direction import MIN_TREND_Z, compute_directed_trends
from core.psychometric.group.effects import Effect, list_effects
from core.psychometric.group.measures import Measure, compute_measure_draws, list_measures
from core.psychometric.group.posterior import GroupPosterior
from core.psychometric.group.priors import LOG_PARAMETER_NAMES, PARAMETER_NAMES, build_default_priors
from core.psychometric.study import Study

_MAX_RELATIVE_SD = 0.4  # Relative to the default prior's SD; a wider posterior is mostly a truncated prior.


@dataclass(frozen=True)
class EffectEstimate:
    """The estimate of one effect on one measure. It is unidentified if any cell that it uses is."""

    effect: Effect
    measure: Measure
    estimate: Estimate
    p_larger: float
    """The probability that a difference is above 0, or a ratio above 1."""
    p_equivalent: float | None = None
    """The probability that it lies within the smallest effect of interest, if there is one. A trend has none."""

    @property
    def sign(self) -> int:
        """1 or −1 if the credible interval is above or below the null value, otherwise 0."""
        null_value = float(self.measure.is_ratio)
        return int(self.estimate.lower > null_value) - int(self.estimate.upper < null_value)


def summarise_effect(
    effect: Effect, measure: Measure, draws: FloatArray | None, interval: float, equivalence_bound: float | None = None
) -> EffectEstimate:
    """Summarise the `draws` of an effect. The result is unidentified if `draws` is None or NaN."""
    if draws is None or np.isnan(draws[0]):
        return EffectEstimate(effect, measure, Estimate(), np.nan)
    p_equivalent = None
    if equivalence_bound is not None and effect.kind != "trend":
        limit = abs(log(equivalence_bound)) if measure.is_ratio else equivalence_bound
        p_equivalent = _estimate_probability(np.abs(draws) < limit)
    estimate = measure.summarise_draws(draws, interval)
    return EffectEstimate(effect, measure, estimate, _estimate_probability(draws > 0), p_equivalent)


def _estimate_probability(event_mask: BoolArray) -> float:
    return float((event_mask.sum() + 0.5) / (len(event_mask) + 1))  # A finite sample cannot give 0 or 1.


@dataclass(frozen=True)
class CovariateEstimate:
    """The change in one measure, or in one effect on it, for each unit of a covariate."""

    covariate: str
    effect: Effect | None
    """The within-participant contrast or trend that changes, or None for the mean of the cells."""
    measure: Measure
    estimate: Estimate
    p_larger: float


@dataclass(frozen=True)
class RandomEffectSD:
    """The SD of one random term: an SD, or a geometric SD for a ratio measure."""

    term: RandomTerm
    measure: Measure
    estimate: Estimate


@dataclass(frozen=True)
class GroupSummary:
    """Lazily computed estimates from a group posterior."""

    study: Study
    posterior: GroupPosterior

    @property
    def design(self) -> Design:
        """The experimental design."""
        return self.posterior.design

    @property
    def interval(self) -> float:
        """The credible level."""
        return self.study.reporting.interval

    @cached_property
    def measures(self) -> list[Measure]:
        """The measures reported for the study's model."""
        return list_measures(self.study.model, self.study.reporting)

    @property
    def primary_measures(self) -> list[Measure]:
        """The measures that appear in the text summary and in plots."""
        return [measure for measure in self.measures if measure.is_primary]

    @cached_property
    def identified_mask(self) -> BoolArray:
        """Whether each [cell, parameter] is identified. A cell with no trend in its responses identifies none."""
        posterior = self.posterior
        if posterior.model.is_signal_detection:  # No trend is d′ = 0, which is an estimate like any other.
            return np.ones(posterior.draws.cells.shape[:2], bool)
        prior = build_default_priors(posterior.centre, posterior.width, posterior.model)
        narrow_mask = posterior.draws.cells.std(axis=2) < _MAX_RELATIVE_SD * prior.sd
        z = compute_directed_trends(posterior.data, self.design.cell_indices, posterior.curve_signs, posterior.model)
        return narrow_mask & (z > MIN_TREND_Z)[:, None]

    @cached_property
    def _cell_draws(self) -> dict[str, FloatArray]:
        return self._compute_cell_measures(self.posterior.draws.cells)

    def _compute_cell_measures(self, theta: FloatArray) -> dict[str, FloatArray]:
        rates, signs = self.posterior.draws.cell_rates, self.posterior.cell_signs
        return compute_measure_draws(theta, rates, signs, self.study.model, self.study.reporting)

    def _compute_covariate_measures(self, covariate: str, deviation: float) -> dict[str, FloatArray]:
        """Compute the cells' measures where `covariate` is `deviation` above its mean."""
        draws = self.posterior.draws
        slopes = draws.covariate_slopes[list(self.design.covariates).index(covariate)]
        return self._compute_cell_measures(draws.cells + deviation * slopes)

    def _sum_cells(self, cell_draws: dict[str, FloatArray], measure: Measure, weights: FloatArray) -> FloatArray | None:
        cell_indices = np.flatnonzero(weights)
        if not self.identified_mask[cell_indices][:, measure.parameter_indices].all():
            return None
        weighted_sum = weights[cell_indices] @ cell_draws[measure.key][cell_indices]
        return None if np.isnan(weighted_sum[0]) else weighted_sum

    def compute_draws(self, measure: Measure, weights: FloatArray) -> FloatArray | None:
        """Compute the draws of a weighted sum of cells on the additive scale, or None if any cell is unidentified."""
        return self._sum_cells(self._cell_draws, measure, weights)

    def compute_covariate_draws(
        self, measure: Measure, weights: FloatArray, covariate: str, value: float
    ) -> FloatArray | None:
        """Compute the same as `compute_draws`, at one `value` of `covariate` and the means of the other covariates."""
        deviation = value - float(self.design.covariates[covariate].mean())
        return self._sum_cells(self._compute_covariate_measures(covariate, deviation), measure, weights)

    def estimate_weighted_sum(self, measure: Measure, weights: FloatArray) -> Estimate:
        """Estimate `measure` for the sum of the cells weighted by `weights`."""
        draws = self.compute_draws(measure, weights)
        return Estimate() if draws is None else measure.summarise_draws(draws, self.interval)

    @cached_property
    def cell_estimates(self) -> list[dict[str, Estimate]]:
        """The estimates for each cell's typical participant. mu, sigma and criterion are in axis units."""
        cell_estimates = []
        for cell_index, weights in enumerate(np.eye(len(self.design.cells))):
            estimates = {measure.key: self.estimate_weighted_sum(measure, weights) for measure in self.measures}
            theta = self.posterior.draws.cells[cell_index]
            for parameter_index, key in enumerate(self.posterior.priors.names):
                draws = np.exp(theta[parameter_index]) if key in LOG_PARAMETER_NAMES else theta[parameter_index]
                estimates[key] = (
                    estimate_from_draws(draws, self.interval)
                    if self.identified_mask[cell_index, parameter_index]
                    else Estimate()
                )
            cell_estimates.append(estimates)
        return cell_estimates

    @cached_property
    def effects(self) -> list[Effect]:
        """The estimable effects of the design."""
        return list_effects(self.design)

    @cached_property
    def effect_estimates(self) -> list[EffectEstimate]:
        """The estimate of every effect on every measure, except those that a shared parameter fixes."""
        return [
            self.estimate_effect(effect, measure)
            for effect in self.effects
            for measure in self.measures
            if not self.is_shared(effect, measure)
        ]

    def is_shared(self, effect: Effect, measure: Measure) -> bool:
        """Return whether the study's shared parameters fix `effect` on `measure` at none."""
        factors = (effect.factor, effect.other_factor) if effect.kind == "interaction" else (effect.factor,)
        parameter_names = PARAMETER_NAMES[:2] if measure.key == "threshold" else (measure.parameter,)
        return any(
            all((parameter_name, factor) in self.study.shared_parameters for parameter_name in parameter_names)
            for factor in factors
        )

    def estimate_effect(self, effect: Effect, measure: Measure) -> EffectEstimate:
        """Estimate `effect` on `measure`."""
        equivalence_bound = dict(self.study.equivalence_bounds).get(measure.parameter)
        return summarise_effect(
            effect, measure, self.compute_draws(measure, effect.weights), self.interval, equivalence_bound
        )

    @cached_property
    def covariate_estimates(self) -> list[CovariateEstimate]:
        """How the mean of the cells, and each within-participant contrast and trend, change with each covariate."""
        design, estimates = self.design, []
        within_effects = [
            effect
            for effect in self.effects
            if effect.kind in ("contrast", "trend") and effect.factor in design.within_factors
        ]
        mean_weights = np.full(len(design.cells), 1 / len(design.cells))
        for covariate, covariate_values in design.covariates.items():
            # A threshold is not linear in ln σ, so its slope is taken over one SD on each side of the mean.
            sd = float(covariate_values.std(ddof=1))
            lower_measures, upper_measures = (
                self._compute_covariate_measures(covariate, sign * sd) for sign in (-1, 1)
            )
            slopes = {key: (upper_measures[key] - lower_measures[key]) / (2 * sd) for key in upper_measures}
            for effect, measure in product([None, *within_effects], self.measures):
                if effect and self.is_shared(effect, measure):
                    continue
                draws = self._sum_cells(slopes, measure, effect.weights if effect else mean_weights)
                estimate = Estimate() if draws is None else measure.summarise_draws(draws, self.interval)
                p_larger = np.nan if draws is None else _estimate_probability(draws > 0)
                estimates.append(CovariateEstimate(covariate, effect, measure, estimate, p_larger))
        return estimates

    @cached_property
    def random_effect_sds(self) -> list[RandomEffectSD]:
        """The estimated SD of each random term, for each measure except the threshold."""
        sd_estimates = []
        for term, sds in zip(self.design.terms, self.posterior.draws.sds, strict=True):
            for measure in (candidate for candidate in self.measures if candidate.key != "threshold"):
                (parameter_index,) = measure.parameter_indices
                sd = sds[parameter_index] * (log(10) if parameter_index == 0 and measure.is_ratio else 1)
                is_identified = self.identified_mask[:, parameter_index].any()
                estimate = (
                    estimate_from_draws(measure.to_natural_scale(sd), self.interval, False)
                    if is_identified
                    else Estimate()
                )
                sd_estimates.append(RandomEffectSD(term, measure, estimate))
        return sd_estimates

    @cached_property
    def shrunk_estimates(self) -> dict[int, dict[str, Estimate]]:
        """The partially pooled estimates of each curve, by curve id."""
        posterior, cell_indices = self.posterior, self.design.cell_indices
        theta, rates = posterior.draws.curves, posterior.draws.curve_rates
        draws_by_measure = compute_measure_draws(
            theta, rates, posterior.curve_signs, self.study.model, self.study.reporting
        )

        def estimate_curve_measure(curve_index: int, measure: Measure) -> Estimate:
            draws = draws_by_measure[measure.key][curve_index]
            is_identified = self.cell_estimates[cell_indices[curve_index]][measure.key].is_identified and not np.isnan(
                draws[0]
            )
            return measure.summarise_draws(draws, self.interval) if is_identified else Estimate()

        return {
            curve.id: {measure.key: estimate_curve_measure(curve_index, measure) for measure in self.measures}
            for curve_index, curve in enumerate(posterior.curves)
        }
