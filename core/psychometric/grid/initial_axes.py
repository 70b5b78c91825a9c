"""Initial grid axes. The initial estimate affects only the number of zoom steps, not the result."""

from math import pi, sqrt

import numpy as np

from core.common.numbers import FloatArray
from core.psychometric.grid.axis import GridAxis
from core.psychometric.grid.observations import Observations
from core.psychometric.grid.posterior_grid import LATENT_PARAMETERS
from core.psychometric.grid.rates import DEFAULT_RATE_SCALE, build_rate_axes
from core.psychometric.model.priors import Priors, UniformPrior
from core.psychometric.model.settings import Model

_MIN_CELLS = {"mu": 18, "sigma": 12, "criterion": 10}
_RATE_CELLS = 4
_INITIAL_HALF_WIDTH = 12  # In units of R; covers nearly all of the default prior.
_CELLS_PER_UNIT = 1.8  # In the warped coordinate, so that no peak is missed in a very wide custom range.
_MAX_CELLS = 200
_STANDARD_ERROR_FACTOR = 6  # The linear scale in units of σ/√(trials on the slope): 2 to 3 standard errors.
_MIN_LINEAR_SCALE = 0.15  # In units of σ; the accuracy of the initial estimate.
_MIN_SIGMA = 0.25  # of the spacing of the levels; a step looks like σ = 0
_RATE_SCALE_TRIALS = 2  # A rate's linear scale is at most this many trials of the largest row.


def build_initial_axes(data: Observations, model: Model, sign: int, priors: Priors) -> dict[str, GridAxis]:
    """Build a coarse axis for each free parameter, centred on a moment estimate."""
    axes = build_rate_axes(model, _RATE_CELLS, min(DEFAULT_RATE_SCALE, _RATE_SCALE_TRIALS / data.trials.max()))
    if "eta" in axes:  # η acts on the variance, as nη²
        axes["eta"] = GridAxis(0.0, 1.0, 0.0, min(2 * DEFAULT_RATE_SCALE, data.trials.max() ** -0.5), _RATE_CELLS)
    initial_values, linear_scale = _estimate_initial_values(data, model, sign, priors)
    for parameter_name in (
        parameter_name for parameter_name in LATENT_PARAMETERS if parameter_name in priors.by_parameter
    ):
        low, high = priors.by_parameter[parameter_name].limits
        centre = min(max(initial_values[parameter_name], low), high)
        if not isinstance(priors.by_parameter[parameter_name], UniformPrior):
            low, high = (
                max(low, centre - _INITIAL_HALF_WIDTH * priors.width),
                min(high, centre + _INITIAL_HALF_WIDTH * priors.width),
            )
        axis = GridAxis(low, high, centre, min(linear_scale, (high - low) / 2), 1)
        axes[parameter_name] = axis.with_size(
            min(max(_MIN_CELLS[parameter_name], int(_CELLS_PER_UNIT * axis.warped_length)), _MAX_CELLS)
        )
    return axes


def _estimate_initial_values(
    data: Observations, model: Model, sign: int, priors: Priors
) -> tuple[dict[str, float], float]:
    """Estimate μ, σ and C from the areas under the proportions. Also return the scale of their error."""
    points = data.bin_rows()
    points = points.select_rows(np.abs(points.x - priors.centre) <= priors.width).pool_levels()
    if len(points.x) < 3 or (sign * data.trend_z <= 0 and model.task != "simultaneity"):
        return {"mu": priors.centre, "sigma": priors.width / 2, "criterion": priors.width / 2}, priors.width / 2
    rates = points.counts[::sign] / points.trials
    if model.task == "simultaneity":
        after_peak_mask = np.arange(len(points.x)) > rates[0].argmax()
        empirical_cdfs = [np.where(after_peak_mask, 1, rates[0]), np.where(after_peak_mask, 1 - rates[0], 0)]
    elif model.has_criterion:
        empirical_cdfs = [1 - rates[-1], rates[0]]
    else:
        lower_asymptote = model.fixed_guess or 0
        corrected_proportions = (points.greater / points.trials - lower_asymptote) / (1 - lower_asymptote)
        empirical_cdfs = [corrected_proportions if sign > 0 else 1 - corrected_proportions]
    moments = [_compute_moments(points.x, points.trials, empirical_cdf.clip(0, 1)) for empirical_cdf in empirical_cdfs]
    (first_mean, sigma, trials), last_mean = moments[0], moments[-1][0]
    sigma = max(sigma, _MIN_SIGMA * priors.width / len(points.x))
    linear_scale = sigma * max(_STANDARD_ERROR_FACTOR / sqrt(1 + trials), _MIN_LINEAR_SCALE)
    return {"mu": (first_mean + last_mean) / 2, "sigma": sigma, "criterion": abs(last_mean - first_mean) / 2}, min(
        linear_scale, priors.width / 2
    )


def _compute_moments(x: FloatArray, trials: FloatArray, cdf: FloatArray) -> tuple[float, float, float]:
    """Compute the Spearman–Kärber mean and SD of `cdf`, and the effective number of trials on its slope.

    For a normal CDF, the area under F(1 − F) is σ/√π.
    """
    steps, bernoulli_variance = x[1:] - x[:-1], cdf * (1 - cdf)
    area, variance_area = (
        float((integrand[1:] + integrand[:-1]) @ steps) / 2 for integrand in (cdf, bernoulli_variance)
    )
    return float(x[-1]) - area, sqrt(pi) * variance_area, float(4 * bernoulli_variance @ trials)
