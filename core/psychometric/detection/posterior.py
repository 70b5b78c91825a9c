"""The posterior of d′ and c.

The priors d′ ~ N(0, 2) and c ~ N(0, ½) make the z-scores of the hit and false-alarm rates independent standard normals,
so both rates are uniform and their posteriors are Beta distributions (Lee and Wagenmakers 2013, chapter 11).
"""

from dataclasses import dataclass
from functools import cached_property
from math import hypot, log, pi, sqrt
from typing import override

import numpy as np
from scipy.special import betaincinv, betaln, ndtri, softmax

from core.common.numbers import FloatArray
from core.psychometric.curve.estimate import Estimate
from core.psychometric.curve.posterior import JointPosterior, compute_cell_centres
from core.psychometric.detection.outcomes import Outcomes, compute_probit_log_likelihood, get_outcomes, to_z_scores
from core.psychometric.grid.axis import GridAxis, Marginal
from core.psychometric.grid.observations import Observations
from core.psychometric.model.settings import DETECTION_MODEL, Model, Range

PRIOR_SDS = {"d_prime": sqrt(2), "bias": sqrt(0.5)}

_Z_WEIGHTS = {"d_prime": (1.0, -1.0), "bias": (-0.5, -0.5)}  # of z(hit rate) and z(false-alarm rate)
_TAIL_MASS = 1e-8  # outside each end of a rate's nodes; far less than the tail of a 99.99% interval
_RATE_NODE_COUNT = 97  # about 8 for each SD, which also makes the outline of the ROC region smooth
_AXIS_CELL_COUNT = 96  # gives quantiles to a thousandth of an SD
_LINEAR_SCALE_FRACTION = 0.25  # of an axis's length; the posterior has no heavy tail, so cells are nearly uniform


@dataclass(frozen=True)
class RatePosterior:
    """The posterior Beta(`yes_count` + 1, `no_count` + 1) of one rate, and the distribution of its z-score."""

    yes_count: float
    no_count: float

    @property
    def shape_parameters(self) -> tuple[float, float]:
        """The two parameters of the Beta distribution."""
        return self.yes_count + 1, self.no_count + 1

    @cached_property
    def z_nodes(self) -> FloatArray:
        """Evenly spaced z-scores that cover the posterior."""
        a, b = self.shape_parameters
        return np.linspace(ndtri(betaincinv(a, b, _TAIL_MASS)), -ndtri(betaincinv(b, a, _TAIL_MASS)), _RATE_NODE_COUNT)

    @cached_property
    def z_mass(self) -> FloatArray:
        """The posterior mass at each of `z_nodes`."""
        mass: FloatArray = softmax(self.compute_z_log_density(self.z_nodes))
        return mass

    def compute_z_log_density(self, z: FloatArray) -> FloatArray:
        """Compute the log density of the z-score: that of the Beta distribution at Φ(z), times φ(z)."""
        log_normaliser = float(betaln(*self.shape_parameters)) + log(2 * pi) / 2
        return compute_probit_log_likelihood(self.yes_count, self.no_count, z) - z**2 / 2 - log_normaliser

    def estimate_rate(self, interval: float) -> Estimate:
        """Summarise the rate exactly, at the credible level `interval`. Its mode is the observed proportion."""
        a, b = self.shape_parameters
        lower, median, upper = betaincinv(a, b, [(1 - interval) / 2, 0.5, (1 + interval) / 2]).tolist()
        mean, mode = a / (a + b), self.yes_count / (self.yes_count + self.no_count)
        return Estimate(mean, sqrt(mean * (1 - mean) / (a + b + 1)), mode, lower, upper, median)


@dataclass(frozen=True)
class _ExactJointPosterior(JointPosterior):
    """Evaluates the density itself, since unequal trial counts give a ridge too thin to interpolate."""

    rates: tuple[RatePosterior, RatePosterior]

    @override
    def compute_density(self, x_range: Range, y_range: Range, size: int) -> tuple[FloatArray, FloatArray, FloatArray]:
        x, y = compute_cell_centres(x_range, size), compute_cell_centres(y_range, size)
        return x, y, softmax(_compute_log_joint(self.rates, x, y)) / ((x[1] - x[0]) * (y[1] - y[0]))


@dataclass(frozen=True)
class DetectionPosterior:
    """The posterior of one condition. `data`, `model`, `joint` and `marginals` are as in a curve's `Posterior`."""

    data: Observations
    hit_rate: RatePosterior
    false_alarm_rate: RatePosterior
    joint: JointPosterior
    marginals: dict[str, Marginal]
    model: Model = DETECTION_MODEL

    @property
    def outcomes(self) -> Outcomes:
        """The observed counts."""
        return get_outcomes(self.data)


def fit_detection(data: Observations) -> DetectionPosterior:
    """Compute the posterior of d′ and c for `data`, a result of `build_detection_data`."""
    outcomes = get_outcomes(data)
    rates = (
        RatePosterior(outcomes.hits, outcomes.misses),
        RatePosterior(outcomes.false_alarms, outcomes.correct_rejections),
    )
    axes = {parameter_name: _build_axis(rates, weights) for parameter_name, weights in _Z_WEIGHTS.items()}
    marginals = {
        parameter_name: _convolve_z_scores(rates, weights, axes[parameter_name])
        for parameter_name, weights in _Z_WEIGHTS.items()
    }
    x_axis, y_axis = axes.values()
    log_mass = _compute_log_joint(rates, x_axis.nodes, y_axis.nodes) + np.log(np.outer(x_axis.widths, y_axis.widths))
    joint = _ExactJointPosterior(x_axis.nodes, y_axis.nodes, softmax(log_mass), (x_axis, y_axis), rates)
    return DetectionPosterior(data, *rates, joint, marginals)


def _compute_log_joint(rates: tuple[RatePosterior, RatePosterior], d_prime: FloatArray, bias: FloatArray) -> FloatArray:
    """Compute the log density [d′, c]. The map to the two z-scores has Jacobian 1."""
    hit_z, false_alarm_z = to_z_scores(d_prime[:, None], bias)
    return rates[0].compute_z_log_density(hit_z) + rates[1].compute_z_log_density(false_alarm_z)


def _build_axis(rates: tuple[RatePosterior, RatePosterior], weights: tuple[float, float]) -> GridAxis:
    """Build an axis that covers the sum of the z-scores of `rates`, weighted by `weights`."""
    terms = [weight * rate.z_nodes for rate, weight in zip(rates, weights, strict=True)]
    means = [float(term @ rate.z_mass) for term, rate in zip(terms, rates, strict=True)]
    lower_extent = hypot(*(mean - term.min() for term, mean in zip(terms, means, strict=True)))
    upper_extent = hypot(*(term.max() - mean for term, mean in zip(terms, means, strict=True)))
    centre = sum(means)
    return GridAxis(
        centre - lower_extent,
        centre + upper_extent,
        centre,
        _LINEAR_SCALE_FRACTION * (lower_extent + upper_extent),
        _AXIS_CELL_COUNT,
    )


def _convolve_z_scores(
    rates: tuple[RatePosterior, RatePosterior], weights: tuple[float, float], axis: GridAxis
) -> Marginal:
    """Compute the marginal of a weighted sum of the z-scores. Summing over the narrower keeps the integrand smooth."""
    (narrow_rate, narrow_weight), (wide_rate, wide_weight) = sorted(
        zip(rates, weights, strict=True), key=lambda term: float(np.ptp(term[0].z_nodes))
    )
    wide_z = (axis.nodes[:, None] - narrow_weight * narrow_rate.z_nodes) / wide_weight
    mass = np.exp(wide_rate.compute_z_log_density(wide_z)) @ narrow_rate.z_mass * axis.widths
    return Marginal.from_axis(axis, mass / mass.sum())
