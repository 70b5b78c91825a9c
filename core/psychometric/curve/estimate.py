"""Point estimates and credible intervals of one quantity."""

import math
from copy import replace
from dataclasses import dataclass

import numpy as np

from core.common.numbers import FloatArray
from core.psychometric.curve.identifiability import IdentifiabilityStatus
from core.psychometric.grid.axis import Marginal

_STATISTIC_NAMES = ("mean", "median", "sd", "mode", "lower", "upper")
_SKEW_THRESHOLD = 0.05  # |mean − median| as a fraction of the interval width; about 0.2 SD.
_PLOT_RANGE_FACTOR = 1.25
_HISTOGRAM_TRIM_DIVISOR = 500  # One draw in this many is trimmed from each tail.
_HISTOGRAM_MARGIN = 0.15
_SMOOTHING_KERNEL = np.exp(-0.5 * (np.arange(-9, 10) / 2.5) ** 2)  # a Gaussian of 2.5 bins
_HISTOGRAM_BINS = 100  # Enough to look smooth at the width of a panel.


@dataclass(frozen=True)
class Estimate:
    """Posterior summary statistics. An unidentified value is NaN, so a bound has only `lower` or `upper`.

    `mean` and `sd` are also NaN if the mean does not exist or lies in a tail.
    """

    mean: float = math.nan
    sd: float = math.nan
    mode: float = math.nan
    lower: float = math.nan
    upper: float = math.nan
    median: float = math.nan
    is_textbook: bool = False
    """Whether the point estimate is the mean regardless of skew, as in the textbook method."""

    @property
    def value(self) -> float:
        """The point estimate: the mean, or the median if the posterior is skewed."""
        is_skewed = abs(self.mean - self.median) > _SKEW_THRESHOLD * (self.upper - self.lower)
        is_mean_outside = not self.lower <= self.mean <= self.upper and not math.isnan(self.median)
        return self.median if (is_skewed or is_mean_outside) and not self.is_textbook else self.mean

    @property
    def is_identified(self) -> bool:
        """Whether there is a point estimate."""
        return not math.isnan(self.value)

    @property
    def uncertainty(self) -> float:
        """The scale for rounding: the smaller of the SD, which a long tail inflates, and the nearer endpoint's
        distance.
        """
        spreads = (self.sd, abs(self.value - self.lower), abs(self.upper - self.value))
        return min((spread for spread in spreads if spread > 0), default=0.0)

    def scale_by(self, factor: float) -> Estimate:
        """Return a copy with every statistic multiplied by `factor`."""
        return replace(
            self, **{statistic_name: factor * getattr(self, statistic_name) for statistic_name in _STATISTIC_NAMES}
        )

    def as_dict(self) -> dict[str, float]:
        """Return the statistics by name."""
        return {statistic_name: getattr(self, statistic_name) for statistic_name in _STATISTIC_NAMES}


def make_fixed_estimate(value: float) -> Estimate:
    """Return the estimate of a parameter that is fixed at `value`."""
    return Estimate(value, 0.0, value, value, value, value)


def _drop_noncentral_mean(estimate: Estimate, quartiles: tuple[float, float]) -> Estimate:
    is_central = max(quartiles[0], estimate.lower) <= estimate.mean <= min(quartiles[1], estimate.upper)
    return estimate if is_central or estimate.is_textbook else replace(estimate, mean=math.nan, sd=math.nan)


def summarise_marginal(
    marginal: Marginal, interval: float, status: IdentifiabilityStatus = "estimate", is_textbook: bool = False
) -> Estimate:
    """Summarise `marginal` with an equal-tailed credible interval, or with the one-sided bound that `status` gives."""
    quantile = marginal.compute_quantile
    if status == "lower bound":
        return Estimate(lower=quantile(1 - interval))
    if status == "upper bound":
        return Estimate(upper=quantile(interval))
    if status == "nothing":
        return Estimate()
    mode = float(marginal.values[marginal.density.argmax()])
    lower, upper = quantile((1 - interval) / 2), quantile((1 + interval) / 2)
    estimate = Estimate(marginal.mean, marginal.sd, mode, lower, upper, quantile(0.5), is_textbook)
    return _drop_noncentral_mean(estimate, (quantile(0.25), quantile(0.75)))


def get_sorted_quantile(sorted_draws: FloatArray, p: float) -> float:
    """Return the `p` quantile of `sorted_draws`, without interpolation."""
    return float(sorted_draws[min(int(len(sorted_draws) * p), len(sorted_draws) - 1)])


def estimate_from_draws(draws: FloatArray, interval: float, has_mean: bool = True) -> Estimate:
    """Summarise `draws`. Infinite draws count in the quantiles but not in the mean.

    Set `has_mean` to False for a quantity with no mean, such as a ratio.
    """
    sorted_draws = np.sort(draws)
    finite_draws = sorted_draws[np.isfinite(sorted_draws)]
    lower, lower_quartile, median, upper_quartile, upper = (
        get_sorted_quantile(sorted_draws, p) for p in ((1 - interval) / 2, 0.25, 0.5, 0.75, (1 + interval) / 2)
    )
    bin_centres, density = _estimate_sorted_density(finite_draws)
    mean, sd = (float(finite_draws.mean()), float(finite_draws.std())) if has_mean else (math.nan, math.nan)
    return _drop_noncentral_mean(
        Estimate(mean, sd, float(bin_centres[density.argmax()]), lower, upper, median), (lower_quartile, upper_quartile)
    )


def compute_plot_range(lower: float, median: float, upper: float) -> tuple[float, float]:
    """Return the range to plot, which extends slightly beyond the 95% endpoints `lower` and `upper`."""
    return median - _PLOT_RANGE_FACTOR * (median - lower), median + _PLOT_RANGE_FACTOR * (upper - median)


def estimate_density(draws: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Return the bin centres and smoothed histogram density of `draws`, excluding the extreme tails."""
    return _estimate_sorted_density(np.sort(draws))


def _estimate_sorted_density(sorted_draws: FloatArray) -> tuple[FloatArray, FloatArray]:
    low, high = compute_plot_range(*(get_sorted_quantile(sorted_draws, p) for p in (0.025, 0.5, 0.975)))
    low = max(low, sorted_draws[len(sorted_draws) // _HISTOGRAM_TRIM_DIVISOR])
    high = min(high, sorted_draws[-1 - len(sorted_draws) // _HISTOGRAM_TRIM_DIVISOR])
    margin = (high - low) * _HISTOGRAM_MARGIN or abs(low) * 1e-6 or 1.0
    bin_width = (high - low + 2 * margin) / _HISTOGRAM_BINS
    bin_edges = low - margin + np.arange(_HISTOGRAM_BINS + 1) * bin_width
    counts = np.diff(np.searchsorted(sorted_draws, bin_edges))
    return bin_edges[:-1] + bin_width / 2, np.convolve(counts, _SMOOTHING_KERNEL / _SMOOTHING_KERNEL.sum(), "same") / (
        len(sorted_draws) * bin_width
    )
