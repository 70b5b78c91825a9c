"""Classify each parameter as identified, bounded on one side, or unidentified by the data."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from core.psychometric.grid.axis import Marginal
from core.psychometric.grid.observations import Observations
from core.psychometric.model.priors import Priors
from core.psychometric.model.settings import Model

IDENTIFIABILITY_QUANTILES = (0.025, 0.975)
"""The quantiles used to assess identifiability, independent of the reported credible level."""
_MAX_INTERVAL_WIDTH = 10  # In units of R; a wider interval is comparable to the prior's.
_STRONG_TREND_Z = 1.645  # One-sided 95%, required to estimate a point outside the tested levels.
_WEAK_TREND_Z = 0.674  # One-sided 75%.

NonIdentifiabilityCause = Literal["one-level", "alike", "flat", "step", "beyond", "one-sided", "no-middle", "weak"]
IdentifiabilityStatus = Literal["estimate", "lower bound", "upper bound", "nothing"]


@dataclass(frozen=True)
class Identifiability:
    """The identifiability status of μ, σ and C, and the cause if any of them is not identified."""

    mu: IdentifiabilityStatus = "estimate"
    sigma: IdentifiabilityStatus = "estimate"
    criterion: IdentifiabilityStatus = "estimate"
    cause: NonIdentifiabilityCause | None = None

    @property
    def has_curve(self) -> bool:
        """Whether the data constrain the curve enough to draw it."""
        return self.cause not in ("one-level", "flat") and (self.cause != "alike" or self.mu != "nothing")


def classify_level_interval(bounds: Iterable[float], priors: Priors) -> IdentifiabilityStatus:
    """Classify a stimulus level by its credible interval. An endpoint is a bound only if near the tested levels."""
    lower, upper = bounds
    if upper - lower <= _MAX_INTERVAL_WIDTH * priors.width:
        return "estimate"
    has_lower_bound, has_upper_bound = lower > priors.centre - priors.width, upper < priors.centre + priors.width
    return "lower bound" if has_lower_bound else "upper bound" if has_upper_bound else "nothing"


def assess_identifiability(
    data: Observations,
    model: Model,
    sign: int,
    is_direction_known: bool,
    priors: Priors,
    marginals: dict[str, Marginal],
) -> Identifiability:
    """Assess the identifiability of μ, σ and C from the data and the posterior `marginals`."""
    if data.is_single_level:
        return Identifiability("nothing", "nothing", "nothing", "one-level")
    median = marginals["mu"].compute_quantile(0.5)
    bound_status: IdentifiabilityStatus = "lower bound" if median > priors.centre else "upper bound"
    if data.has_constant_response:
        return _assess_constant_responses(data, model, bound_status if is_direction_known else "nothing")
    flank_trends = data.compute_flank_trends(median) if model.task == "simultaneity" else ()
    trend = max(flank_trends) if flank_trends else sign * data.trend_z
    is_outside_span = not data.level_range[0] <= median <= data.level_range[1]
    if is_direction_known and is_outside_span and not flank_trends and trend < _STRONG_TREND_Z:
        return Identifiability(bound_status, "nothing", "nothing", "beyond")
    if not is_direction_known or trend < (_STRONG_TREND_Z if flank_trends else _WEAK_TREND_Z):
        return Identifiability("nothing", _classify_sigma_without_trend(data, model), "nothing", "flat")

    is_step = data.is_boxcar if flank_trends else data.is_step(sign)
    sigma_status = "upper bound" if is_step else _classify_scale_parameter(marginals["sigma"], priors)
    if one_sided_status := _classify_one_sided_window(data, model, sign, flank_trends):
        return Identifiability(one_sided_status, sigma_status, "lower bound", "one-sided")
    mu_status = classify_level_interval(map(marginals["mu"].compute_quantile, IDENTIFIABILITY_QUANTILES), priors)
    criterion_status = _classify_scale_parameter(marginals["criterion"], priors) if model.has_criterion else "estimate"
    cause: NonIdentifiabilityCause | None = (
        "step" if is_step else None if mu_status == sigma_status == criterion_status == "estimate" else "weak"
    )
    if model.response_count > 2 and not data.counts[1:-1].any():
        criterion_status, cause = "upper bound", cause or "no-middle"
    return Identifiability(mu_status, sigma_status, criterion_status, cause)


def _classify_scale_parameter(marginal: Marginal, priors: Priors) -> IdentifiabilityStatus:
    lower, upper = map(marginal.compute_quantile, IDENTIFIABILITY_QUANTILES)
    return "estimate" if upper - lower <= _MAX_INTERVAL_WIDTH * priors.width else "lower bound"


def _assess_constant_responses(
    data: Observations, model: Model, bound_status: IdentifiabilityStatus
) -> Identifiability:
    is_inside_window = data.greater.any() if model.task == "simultaneity" else data.counts[1:-1].any()
    if is_inside_window:
        return Identifiability("nothing", "nothing", "lower bound", "alike")
    return Identifiability("nothing" if model.task == "simultaneity" else bound_status, "nothing", "nothing", "alike")


def _classify_sigma_without_trend(data: Observations, model: Model) -> IdentifiabilityStatus:
    """Classify σ for data with no trend, which exclude a steep curve unless they may lie on an asymptote."""
    has_zero_asymptotes = model.fixed_guess == 0 and model.fixed_lapse == 0
    return "lower bound" if has_zero_asymptotes and (data.counts > 0).all() else "nothing"


def _classify_one_sided_window(
    data: Observations, model: Model, sign: int, flank_trends: tuple[float, ...]
) -> IdentifiabilityStatus | None:
    """Return the type of bound on μ if the data show only one of μ − C and μ + C, otherwise None."""
    if not model.has_criterion:
        return None
    if flank_trends:
        has_lower_edge, has_upper_edge = (z >= _STRONG_TREND_Z for z in flank_trends)
    else:
        low_counts, high_counts = (data.less, data.greater) if sign > 0 else (data.greater, data.less)
        has_lower_edge, has_upper_edge = bool(low_counts.any()), bool(high_counts.any())
    if not has_upper_edge:
        return "lower bound"
    return None if has_lower_edge else "upper bound"
