"""The sigmoids F, each with median 0 and quartiles 2 × 0.67449 apart."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import special

from core.common.numbers import FloatArray
from core.psychometric.model.settings import ShapeName

JND_PER_SIGMA = 0.67449
_NORMAL_IQR = 2 * float(special.ndtri(0.75))
GUMBEL_RATE = float(np.log(np.log(4) / np.log(4 / 3))) / _NORMAL_IQR
"""The slope of the Gumbel's log cumulative hazard with respect to z."""

ArrayFunction = Callable[[FloatArray], FloatArray]


@dataclass(frozen=True)
class Sigmoid:
    """A sigmoid's distribution functions. F and 1 − F are separate, for precision in both tails."""

    cdf: ArrayFunction
    sf: ArrayFunction
    log_cdf: ArrayFunction
    log_sf: ArrayFunction
    quantile: ArrayFunction
    density: ArrayFunction
    is_symmetric: bool = False

    def compute_tails(self, z: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Compute F(z) and 1 − F(z), with a single CDF evaluation if the sigmoid is symmetric."""
        if not self.is_symmetric:
            return self.cdf(z), self.sf(z)
        smaller_tail, is_negative = self.cdf(-np.abs(z)), z < 0
        larger_tail = 1 - smaller_tail
        return np.where(is_negative, smaller_tail, larger_tail), np.where(is_negative, larger_tail, smaller_tail)


def _build_symmetric_sigmoid(
    cdf: ArrayFunction, log_cdf: ArrayFunction, quantile: ArrayFunction, density: ArrayFunction
) -> Sigmoid:
    return Sigmoid(cdf, lambda z: cdf(-z), log_cdf, lambda z: log_cdf(-z), quantile, density, is_symmetric=True)


def _build_logistic() -> Sigmoid:
    rate = 2 * np.log(3) / _NORMAL_IQR
    return _build_symmetric_sigmoid(
        lambda z: special.expit(rate * z),
        lambda z: special.log_expit(rate * z),
        lambda p: special.logit(p) / rate,
        lambda z: rate * special.expit(rate * z) * special.expit(-rate * z),
    )


def _build_gumbel() -> Sigmoid:
    rate = GUMBEL_RATE

    def compute_log_hazard(z: FloatArray) -> FloatArray:
        return rate * z + np.log(np.log(2))

    def compute_hazard(z: FloatArray) -> FloatArray:
        return np.exp(np.clip(compute_log_hazard(z), -200, 200))

    return Sigmoid(
        lambda z: -np.expm1(-compute_hazard(z)),
        lambda z: np.exp(-compute_hazard(z)),
        lambda z: np.minimum(np.log(-np.expm1(-compute_hazard(z))), compute_log_hazard(z)),
        lambda z: -compute_hazard(z),
        lambda p: np.log(-np.log1p(-p) / np.log(2)) / rate,
        lambda z: rate * compute_hazard(z) * np.exp(-compute_hazard(z)),
    )


def _reverse_sigmoid(shape: Sigmoid) -> Sigmoid:
    return Sigmoid(
        lambda z: shape.sf(-z),
        lambda z: shape.cdf(-z),
        lambda z: shape.log_sf(-z),
        lambda z: shape.log_cdf(-z),
        lambda p: -shape.quantile(1 - p),
        lambda z: shape.density(-z),
    )


SHAPES: dict[ShapeName, Sigmoid] = {
    "normal": _build_symmetric_sigmoid(
        special.ndtr, special.log_ndtr, special.ndtri, lambda z: np.exp(-z * z / 2) / np.sqrt(2 * np.pi)
    ),
    "logistic": _build_logistic(),
    "gumbel": _build_gumbel(),
    "reversed-gumbel": _reverse_sigmoid(_build_gumbel()),
    "weibull": _build_gumbel(),
}
