"""Prior distributions, each with a log density and a quantile function."""

import math
from dataclasses import dataclass
from math import exp, log, pi, sqrt

import numpy as np
from scipy.special import log_ndtr, ndtri

from core.common.messages import InputError, tr
from core.common.numbers import FloatArray
from core.psychometric.model.settings import Model, Range, is_resolvable_range

_TRUNCATION_WIDTHS = 1_000  # In widths of the flat region; the truncated tail has a prior mass of 1e-6.
_TAPER_AREA = 1.5  # The integral of min(1, t⁻³) from 0 to infinity.
_NORMAL_TRUNCATION_SDS = 40  # Wide enough for conflicting data to override a custom prior.
_MAX_LOG_RATIO = 25  # Of σ to its prior median; keeps the upper limit of a vague prior finite.
RATE_PRIOR_BETA = 10  # Beta(1, 10): small rates are likely, as in Schütt and colleagues (2016)
_DETECTION_ODDS = 20  # Performance rarely decreases with stimulus intensity.
_TUKEY_FENCE_FACTOR = 1.5  # Tukey's


def _compute_log_taper(t: FloatArray) -> FloatArray:
    """Compute ln g(t), where g(t) = min(1, t⁻³)."""
    return -3 * np.log(np.maximum(t, 1))


def _compute_taper_quantile(p: float) -> float:
    return _TAPER_AREA * p if p * _TAPER_AREA <= 1 else 1 / sqrt(2 * _TAPER_AREA * (1 - p))


@dataclass(frozen=True)
class UniformPrior:
    """A uniform prior on `limits`."""

    limits: Range

    def compute_log_density(self, values: FloatArray) -> FloatArray:
        """Compute the log density at `values`."""
        return np.full(np.shape(values), -log(self.limits[1] - self.limits[0]))

    def compute_quantile(self, p: float) -> float:
        """Compute the `p` quantile."""
        return self.limits[0] + p * (self.limits[1] - self.limits[0])


@dataclass(frozen=True)
class TaperedPrior:
    """The prior p(σ) ∝ g(σ/R): flat up to the stimulus range R, with a power-law tail beyond it."""

    width: float

    @property
    def limits(self) -> Range:
        """The lower and upper bounds of the support."""
        return 0.0, _TRUNCATION_WIDTHS * self.width

    def compute_log_density(self, values: FloatArray) -> FloatArray:
        """Compute the log density at `values`."""
        return _compute_log_taper(values / self.width) - log(_TAPER_AREA * self.width)

    def compute_quantile(self, p: float) -> float:
        """Compute the `p` quantile."""
        return self.width * _compute_taper_quantile(p)


@dataclass(frozen=True)
class CentredPrior:
    """The prior p(μ | σ) ∝ g(|μ − m|/s)/s with s = max(R, σ), which is wider for a shallower curve."""

    centre: float
    width: float
    limits: Range

    def compute_log_density(self, values: FloatArray, sigma: FloatArray | float = 0.0) -> FloatArray:
        """Compute the log density at `values`, conditional on `sigma`."""
        scale = np.maximum(self.width, sigma)
        return _compute_log_taper(np.abs(values - self.centre) / scale) - np.log(2 * _TAPER_AREA * scale)

    def compute_quantile(self, p: float) -> float:
        """Compute the `p` quantile, conditional on σ ≤ R."""
        return self.centre + self.width * _compute_taper_quantile(abs(2 * p - 1)) * (1 if p > 0.5 else -1)


@dataclass(frozen=True)
class NormalPrior:
    """A normal prior, optionally truncated."""

    mean: float
    sd: float
    truncation: Range | None = None

    @property
    def limits(self) -> Range:
        """The lower and upper bounds of the support."""
        return self.truncation or (self.mean - _TRUNCATION_WIDTHS * self.sd, self.mean + _TRUNCATION_WIDTHS * self.sd)

    def compute_log_density(self, values: FloatArray) -> FloatArray:
        """Compute the log density at `values`."""
        return _compute_truncated_normal_logpdf(values, self.mean, self.sd, self.limits)

    def compute_quantile(self, p: float) -> float:
        """Compute the `p` quantile of the untruncated distribution."""
        return self.mean + self.sd * float(ndtri(p))


@dataclass(frozen=True)
class LogNormalPrior:
    """A log-normal prior, optionally truncated."""

    median: float
    geometric_sd: float
    truncation: Range | None = None

    @property
    def limits(self) -> Range:
        """The lower and upper bounds of the support."""
        return self.truncation or (
            0.0,
            self.median * exp(min(_NORMAL_TRUNCATION_SDS * log(self.geometric_sd), _MAX_LOG_RATIO)),
        )

    def compute_log_density(self, values: FloatArray) -> FloatArray:
        """Compute the log density at `values`."""
        log_values, (low, high) = np.log(np.maximum(values, 1e-300)), np.log(np.maximum(self.limits, 1e-300))
        return (
            _compute_truncated_normal_logpdf(log_values, log(self.median), log(self.geometric_sd), (low, high))
            - log_values
        )

    def compute_quantile(self, p: float) -> float:
        """Compute the `p` quantile of the untruncated distribution."""
        return self.median * math.pow(self.geometric_sd, ndtri(p))


def _compute_truncated_normal_logpdf(values: FloatArray, mean: float, sd: float, limits: Range) -> FloatArray:
    """Compute the log density of a normal distribution truncated to `limits`."""
    low, high = (np.array(limits) - mean) / sd
    if low > 0:  # Reflect into the lower tail, where log_ndtr is accurate.
        low, high = -high, -low
    log_normaliser = log_ndtr(high) + np.log(max(-np.expm1(log_ndtr(low) - log_ndtr(high)), 1e-300))
    log_density: FloatArray = -0.5 * ((values - mean) / sd) ** 2 - log(sd) - 0.5 * log(2 * pi) - log_normaliser
    return log_density


@dataclass(frozen=True)
class BetaPrior:
    """A Beta(1, 10) prior, truncated at `upper`."""

    upper: float

    @property
    def limits(self) -> Range:
        """The lower and upper bounds of the support."""
        return 0.0, self.upper

    def compute_log_density(self, values: FloatArray) -> FloatArray:
        """Compute the log density at `values`."""
        return log(RATE_PRIOR_BETA / self._normaliser) + (RATE_PRIOR_BETA - 1) * np.log1p(-values)

    def compute_quantile(self, p: float) -> float:
        """Compute the `p` quantile."""
        return 1 - math.pow(1 - p * self._normaliser, 1 / RATE_PRIOR_BETA)

    @property
    def _normaliser(self) -> float:
        return 1 - (1 - self.upper) ** RATE_PRIOR_BETA


Prior = UniformPrior | TaperedPrior | CentredPrior | NormalPrior | LogNormalPrior | BetaPrior


@dataclass(frozen=True)
class PriorFlatRegion:
    """The ranges of μ and σ over which their prior is flat."""

    mu: Range
    sigma: Range


@dataclass(frozen=True)
class Priors:
    """The prior of each estimated parameter. `centre` is m and `width` is R."""

    centre: float
    width: float
    flat_region: PriorFlatRegion
    by_parameter: dict[str, Prior]

    def compute_log_joint(self, mu: FloatArray, sigma: FloatArray) -> FloatArray:
        """Compute ln p(μ, σ). The arguments broadcast."""
        prior = self.by_parameter["mu"]
        log_conditional = (
            prior.compute_log_density(mu, sigma) if isinstance(prior, CentredPrior) else prior.compute_log_density(mu)
        )
        return log_conditional + self.by_parameter["sigma"].compute_log_density(sigma)


def compute_centre_and_width(x: FloatArray) -> tuple[float, float]:
    """Compute the centre m and range R of the distinct levels, clipped to Tukey's fences for robustness."""
    levels = np.unique(x[np.isfinite(x)])
    if not len(levels):
        raise InputError(tr("A log axis needs at least one level above 0."))
    lower_quartile, upper_quartile = np.interp([0.25, 0.75], np.linspace(0, 1, len(levels)), levels)
    low, high = (
        max(levels[0], lower_quartile - _TUKEY_FENCE_FACTOR * (upper_quartile - lower_quartile)),
        min(levels[-1], upper_quartile + _TUKEY_FENCE_FACTOR * (upper_quartile - lower_quartile)),
    )
    if not is_resolvable_range(low, high):
        low, high = levels[0], levels[-1]
    return float((low + high) / 2), float(high - low if is_resolvable_range(low, high) else abs(low) or 1.0)


def get_rising_prior_odds(model: Model) -> float:
    """Return the prior odds of a rising curve against a falling one."""
    return _DETECTION_ODDS if model.task in ("yes-no", "forced-choice") else 1.0


def build_rate_priors(model: Model) -> dict[str, BetaPrior]:
    """Build the priors of those of γ, λ and η that `model` estimates."""
    priors = {}
    if model.fixed_guess is None and not model.has_equal_asymptotes:
        priors["guess"] = BetaPrior(min(0.5, 1 - (model.fixed_lapse or 0)))
    if model.fixed_lapse is None:
        priors["lapse"] = BetaPrior(min(1 / model.response_count, 1 - (model.fixed_guess or 0), model.lapse_max or 1))
    if model.fixed_eta is None:
        priors["eta"] = BetaPrior(1.0)
    return priors


def build_priors(x: FloatArray, model: Model) -> Priors:
    """Build the priors of `model`. Defaults depend only on the levels `x`; a custom range or prior overrides them."""
    centre, width = compute_centre_and_width(x)
    flat_region = PriorFlatRegion(model.mu_range or (centre - width, centre + width), model.sigma_range or (0.0, width))
    sigma_prior: Prior = TaperedPrior(width)
    if model.sigma_prior and not model.steps:
        sigma_prior = LogNormalPrior(*model.sigma_prior, model.sigma_range)
    elif model.sigma_range or model.steps:
        sigma_prior = UniformPrior(flat_region.sigma)
    half_width = _TRUNCATION_WIDTHS * max(width, flat_region.sigma[1], model.sigma_prior[0] if model.sigma_prior else 0)
    mu_prior: Prior = CentredPrior(centre, width, (centre - half_width, centre + half_width))
    if model.mu_prior and not model.steps:
        mu_prior = NormalPrior(*model.mu_prior, model.mu_range)
    elif model.mu_range or model.steps:
        mu_prior = UniformPrior(flat_region.mu)
    criterion_priors = {"criterion": TaperedPrior(width)} if model.has_criterion else {}
    return Priors(
        centre,
        width,
        flat_region,
        {"mu": mu_prior, "sigma": sigma_prior, **criterion_priors, **build_rate_priors(model)},
    )
