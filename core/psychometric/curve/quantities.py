"""Estimates of the parameters and of derived quantities such as the JND, threshold and slope."""

import math
from copy import replace
from dataclasses import dataclass

import numpy as np

from core.common.numbers import FloatArray
from core.psychometric.curve.draws import DRAW_COUNT
from core.psychometric.curve.estimate import (
    Estimate,
    estimate_from_draws,
    get_sorted_quantile,
    make_fixed_estimate,
    summarise_marginal,
)
from core.psychometric.curve.identifiability import IDENTIFIABILITY_QUANTILES, Identifiability, classify_level_interval
from core.psychometric.curve.posterior import Posterior
from core.psychometric.model.settings import Model, ReportingSettings
from core.psychometric.model.shapes import GUMBEL_RATE, JND_PER_SIGMA, SHAPES

_MAX_EXPONENT = 100
_MIN_REACH_PROBABILITY = 0.75  # with less probability than this, a threshold has only a bound
_WIDTH_QUANTILE = 0.95  # the width runs from 5% to 95% of F, as psignifit's does


def to_stimulus_units(x: FloatArray, model: Model) -> FloatArray:
    """Convert `x` from the model's axis to stimulus units."""
    if not model.has_log_axis:
        return x
    return 10.0 ** np.where(np.isinf(x), x, x.clip(-_MAX_EXPONENT, _MAX_EXPONENT))


def get_threshold_percent(model: Model, reporting: ReportingSettings) -> float:
    """Return the percentage that defines the threshold: the configured one, or the task's default."""
    if model.task == "simultaneity":
        return 50.0
    if reporting.threshold_percent is not None:
        return reporting.threshold_percent
    return 50.0 if model.task != "forced-choice" else 50 * (1 + (model.fixed_guess or 0))


def _compute_span_per_sigma(model: Model, probability: float) -> float:
    """Compute the distance, in units of σ, between the 1 − `probability` and `probability` quantiles of F."""
    low, high = SHAPES[model.shape].quantile(np.array([1 - probability, probability]))
    return float(high - low)


def compute_jnd_per_sigma(model: Model, reporting: ReportingSettings) -> float:
    """Compute JND/σ: half the distance from the (100 − p)% to the p% point of F, or the textbook constant at p = 75."""
    return (
        JND_PER_SIGMA
        if reporting.jnd_percent == 75
        else _compute_span_per_sigma(model, reporting.jnd_percent / 100) / 2
    )


@dataclass(frozen=True)
class ThresholdDraws:
    """Draws of the level where Ψ reaches a percentage, on the model's axis (±∞ if never), and of dΨ/dx there."""

    level: FloatArray
    slope: FloatArray
    reach_probability: float
    is_midpoint: bool

    @property
    def is_reachable(self) -> bool:
        """Whether more than half of the draws reach the threshold percentage."""
        return self.reach_probability > 0.5


def compute_threshold_draws(posterior: Posterior, percent: float) -> ThresholdDraws:
    """Compute the level and slope at which each draw of Ψ reaches `percent`. With a criterion, Ψ is the latent F."""
    draws, shape, sign = posterior.draws, SHAPES[posterior.model.shape], posterior.sign
    guess, lapse = (np.zeros(DRAW_COUNT),) * 2 if posterior.model.has_criterion else (draws.guess, draws.lapse)
    amplitude = 1 - guess - lapse
    fraction = (percent / 100 - guess) / amplitude
    is_midpoint = bool(np.abs(fraction - 0.5).max() < 1e-12)
    if sign < 0:
        fraction = 1 - fraction
    reached_mask = (fraction > 1e-12) & (fraction < 1 - 1e-12)
    z = np.zeros(1) if is_midpoint else shape.quantile(np.where(reached_mask, fraction, 0.5))
    level = draws.mu + draws.sigma * np.where(reached_mask, z, np.copysign(np.inf, fraction - 0.5))
    slope = (sign * amplitude * shape.density(z) / draws.sigma)[reached_mask]
    if posterior.model.has_log_axis:
        slope = slope / (np.log(10) * to_stimulus_units(level[reached_mask], posterior.model))
    return ThresholdDraws(level, slope, np.count_nonzero(reached_mask) / DRAW_COUNT, is_midpoint)


def get_reported_identifiability(posterior: Posterior) -> Identifiability:
    """Return the identifiability to report. With custom priors for both μ and σ, all parameters count as identified."""
    return Identifiability() if posterior.model.has_custom_priors else posterior.identifiability


def compute_estimates(
    posterior: Posterior, reporting: ReportingSettings, threshold: ThresholdDraws
) -> dict[str, Estimate]:
    """Compute the main estimates by name. pse, threshold and slope are in stimulus units, the rest in axis units."""
    model, marginals, interval, identifiability = (
        posterior.model,
        posterior.marginals,
        reporting.interval,
        get_reported_identifiability(posterior),
    )
    is_textbook = model.steps is not None
    estimates = {
        "mu": summarise_marginal(marginals["mu"], interval, identifiability.mu, is_textbook),
        "sigma": summarise_marginal(marginals["sigma"], interval, identifiability.sigma, is_textbook),
    }
    estimates["jnd"] = estimates["sigma"].scale_by(compute_jnd_per_sigma(model, reporting))
    estimates["pse"] = estimates["mu"]
    if model.has_log_axis:
        mu = marginals["mu"]
        stimulus_values = to_stimulus_units(mu.values, model)
        level_marginal = replace(
            mu, values=stimulus_values, knots=to_stimulus_units(mu.knots, model), density=mu.density / stimulus_values
        )
        estimates["pse"] = summarise_marginal(level_marginal, interval, identifiability.mu, is_textbook)
    if model.has_criterion:
        estimates["criterion"] = summarise_marginal(marginals["criterion"], interval, identifiability.criterion)
        estimates["window"] = estimates["criterion"].scale_by(2)
    estimates["threshold"] = (
        estimates["pse"] if threshold.is_midpoint else _estimate_threshold(posterior, interval, threshold)
    )
    estimates["slope"] = Estimate()
    if estimates["threshold"].is_identified and identifiability.sigma == "estimate" and not model.has_criterion:
        estimates["slope"] = estimate_from_draws(threshold.slope, interval, has_mean=False)
    for parameter_name, fixed_value in (
        ("guess", model.fixed_guess),
        ("lapse", model.fixed_lapse),
        ("eta", model.fixed_eta),
    ):
        estimates[parameter_name] = (
            summarise_marginal(marginals[parameter_name], interval)
            if parameter_name in marginals
            else make_fixed_estimate(fixed_value or 0.0)
        )
    return estimates


def _estimate_threshold(posterior: Posterior, interval: float, threshold: ThresholdDraws) -> Estimate:
    """Estimate the threshold. Identifiability depends on its own interval over the draws that reach it, not on σ."""
    identifiability, model = get_reported_identifiability(posterior), posterior.model
    if not (threshold.is_reachable and identifiability.has_curve) or identifiability.cause == "one-sided":
        return Estimate()
    sorted_levels = np.sort(threshold.level)
    finite_levels = sorted_levels[np.isfinite(sorted_levels)]
    status = classify_level_interval(
        (get_sorted_quantile(finite_levels, p) for p in IDENTIFIABILITY_QUANTILES), posterior.priors
    )
    if identifiability.cause in ("alike", "beyond"):
        status = identifiability.mu
    elif threshold.reach_probability < _MIN_REACH_PROBABILITY:
        status = "lower bound" if np.isposinf(sorted_levels).sum() > np.isneginf(sorted_levels).sum() else "upper bound"
    elif model.has_custom_priors:
        status = "estimate"
    if status == "estimate":
        return estimate_from_draws(to_stimulus_units(finite_levels, model), interval)
    bound = get_sorted_quantile(sorted_levels, 1 - interval if status == "lower bound" else interval)
    if status == "nothing" or math.isinf(bound):
        return Estimate()
    bound = float(to_stimulus_units(np.array(bound), model))
    return Estimate(lower=bound) if status == "lower bound" else Estimate(upper=bound)


def compute_derived_estimates(
    posterior: Posterior, reporting: ReportingSettings, threshold: ThresholdDraws, main_estimates: dict[str, Estimate]
) -> dict[str, Estimate]:
    """Compute the width, Weber fraction, Weibull parameters and window edges, where the model defines them."""
    model, draws, interval = posterior.model, posterior.draws, reporting.interval

    def estimate_if_identified(
        required_names: tuple[str, ...], derived_draws: FloatArray, has_mean: bool = True
    ) -> Estimate:
        is_identified = all(main_estimates[estimate_name].is_identified for estimate_name in required_names)
        return estimate_from_draws(derived_draws, interval, has_mean) if is_identified else Estimate()

    estimates = {"width": main_estimates["sigma"].scale_by(_compute_span_per_sigma(model, _WIDTH_QUANTILE))}
    if weber_inputs := _compute_weber_draws(posterior, reporting, threshold, main_estimates):
        estimates["weber_fraction"] = estimate_if_identified(*weber_inputs, has_mean=False)
    if model.has_log_axis and model.shape in ("weibull", "gumbel"):
        # F = 1 − exp(−(x/α)^β), so F(α) = 1 − 1/e, and ln of the hazard grows by β for each unit of ln x.
        alpha = draws.mu + draws.sigma * SHAPES[model.shape].quantile(np.array(1 - 1 / math.e))
        estimates["weibull_alpha"] = estimate_if_identified(("mu",), to_stimulus_units(alpha, model))
        estimates["weibull_beta"] = estimate_if_identified(
            ("sigma",), GUMBEL_RATE / math.log(10) / draws.sigma, has_mean=False
        )
    if model.has_criterion:
        for estimate_name, edge in (
            ("window_start", draws.mu - draws.criterion),
            ("window_end", draws.mu + draws.criterion),
        ):
            estimates[estimate_name] = estimate_if_identified(("mu", "criterion"), to_stimulus_units(edge, model))
    return estimates


def _compute_weber_draws(
    posterior: Posterior, reporting: ReportingSettings, threshold: ThresholdDraws, main_estimates: dict[str, Estimate]
) -> tuple[tuple[str, ...], FloatArray] | None:
    """Return the required estimates' names and the draws of the Weber fraction, or None if it has no denominator."""
    model, standard = posterior.model, reporting.standard
    if model.task == "simultaneity":
        return None
    if model.task == "forced-choice":
        level = to_stimulus_units(threshold.level[np.isfinite(threshold.level)], model)
        return (("threshold",), level / standard) if standard else None
    jnd = compute_jnd_per_sigma(model, reporting) * posterior.draws.sigma
    if model.has_log_axis:  # The JND is already a ratio of levels.
        return ("sigma",), to_stimulus_units(jnd, model) - 1
    if standard:
        return ("sigma",), jnd / standard
    # Levels on both sides of 0 are differences from a standard, whose size only the user knows.
    return (
        (("mu", "sigma"), jnd / posterior.draws.mu)
        if posterior.data.level_range[0] >= 0 and main_estimates["mu"].lower > 0
        else None
    )
