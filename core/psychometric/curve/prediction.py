"""Posterior predictions: fitted curves with credible bands, and the most informative next level."""

from dataclasses import dataclass

import numpy as np

from core.common.numbers import FloatArray
from core.psychometric.curve.posterior import Posterior

_CURVE_DRAWS = 1024
_CURVE_POINTS = 36  # Over the level range, plus the same number over the transition region.
_CURVE_MARGIN = 0.08
_INFORMATION_DRAWS = 256  # The information is flat near its maximum, so few draws suffice.
_INFORMATION_POINTS = 16
_EXTRAPOLATION_MARGIN = 0.5  # Search margin, as a fraction of the level range, if μ is not identified.
_OUTLIER_LEVEL_FACTOR = 3  # In units of both the level range and the transition half-width.
_TRANSITION_HALF_WIDTH = 3  # SDs of the comparison and of μ together


@dataclass(frozen=True)
class CurveBand:
    """The posterior mean and pointwise credible band of a response probability at the levels `x`."""

    x: FloatArray
    mean: FloatArray
    lower: FloatArray
    upper: FloatArray


def _build_level_grid(posterior: Posterior, margin: float, point_count: int) -> FloatArray:
    """Return levels that span the data, denser in the transition. Outlying levels on an asymptote are ignored."""
    marginals, priors, x = posterior.marginals, posterior.priors, posterior.data.x
    centre = marginals["mu"].compute_quantile(0.5)
    spread = marginals["sigma"].compute_quantile(0.5) + marginals["mu"].compute_quantile(0.84) - centre
    transition_levels = centre + spread * np.linspace(-_TRANSITION_HALF_WIDTH, _TRANSITION_HALF_WIDTH, point_count)
    if "criterion" in marginals:
        criterion = marginals["criterion"].compute_quantile(0.5)
        transition_levels = np.r_[transition_levels - criterion, transition_levels + criterion]
    inlier_levels = x[
        (np.abs(x - priors.centre) <= _OUTLIER_LEVEL_FACTOR * priors.width)
        | (np.abs(x - centre) <= _OUTLIER_LEVEL_FACTOR * (transition_levels[-1] - centre))
    ]
    low, high = (
        posterior.flat_region.mu if posterior.data.is_single_level else (inlier_levels.min(), inlier_levels.max())
    )
    low, high = low - margin * (high - low), high + margin * (high - low)
    return np.union1d(
        np.linspace(low, high, point_count), transition_levels[(transition_levels > low) & (transition_levels < high)]
    )


def get_plot_levels(posterior: Posterior) -> FloatArray:
    """Return the levels at which to plot the fitted curves."""
    return _build_level_grid(posterior, _CURVE_MARGIN, _CURVE_POINTS)


def compute_curve_bands(posterior: Posterior, x: FloatArray, interval: float) -> list[CurveBand]:
    """Compute a credible band at `x` for each response (only the first of two), or none for an unidentified curve."""
    if not posterior.identifiability.has_curve:
        return []
    probabilities = posterior.predict_probabilities(x, _CURVE_DRAWS)
    tail_index, bands = int(_CURVE_DRAWS * (1 - interval) / 2), []
    for response_probabilities in probabilities[:1] if len(probabilities) == 2 else probabilities:
        sorted_probabilities = np.sort(response_probabilities.astype(np.float32), axis=1)
        lower, upper = sorted_probabilities[:, [tail_index, -1 - tail_index]].T.astype(float)
        bands.append(CurveBand(x, sorted_probabilities.mean(axis=1, dtype=float), lower, upper))
    return bands


def _compute_entropy(probabilities: np.ndarray) -> np.ndarray:
    entropy: np.ndarray = -(probabilities * np.log(probabilities)).sum(axis=0)
    return entropy


def find_most_informative_level(posterior: Posterior) -> float:
    """Find the level that maximises the mutual information between one response and (μ, σ, C).

    The information is H(E P) − E H(P), with γ and λ averaged conditionally on those parameters. The search is limited
    to the tested range, unless that range does not cover the curve.
    """
    (low, high), mu, sigma = (
        posterior.data.level_range,
        *(posterior.marginals[parameter_name].compute_quantile(0.5) for parameter_name in ("mu", "sigma")),
    )
    is_covered = posterior.identifiability.mu == "estimate" and low <= mu <= high and sigma <= posterior.priors.width
    x = _build_level_grid(posterior, 0.0 if is_covered else _EXTRAPOLATION_MARGIN, _INFORMATION_POINTS)
    probabilities = np.maximum(posterior.predict_probabilities(x, _INFORMATION_DRAWS, use_mean_rates=True), 1e-300)
    information = _compute_entropy(probabilities.mean(axis=2)) - _compute_entropy(probabilities).mean(axis=1)
    return float(x[information.argmax()])
