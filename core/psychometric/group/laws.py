"""Fit a two-parameter law of a numeric factor x to each posterior draw of a row of cells.

Each draw is fitted by least squares on the measure's additive scale (ln y for a ratio measure), with each cell weighted
by the inverse of its posterior variance. The fitted draws give the parameters and the band.
"""

from dataclasses import dataclass

import numpy as np

from core.common.numbers import BoolArray, FloatArray
from core.psychometric.curve.estimate import Estimate, estimate_from_draws
from core.psychometric.study import LawKind

MIN_LAW_LEVELS = 3  # A law passes exactly through two levels.
MISFIT_P_VALUE = 0.05
_MAX_LOG_RATIO = 16.0  # The law may change by a factor of up to e¹⁶ over the range of x.
_SEARCH_GRID_SIZE = 9
_SEARCH_HALVINGS = 18  # These locate the log ratio within 2e-5.
_MIN_EIGENVALUE_RATIO = 1e-8  # A direction with less posterior variance is fixed by the model, and is not tested.
_LINK_POWERS: dict[LawKind, int] = {"line": 1, "log": 1, "power": 0, "noise-variance": 2, "noise-sd": 2}
"""Each law is a straight line in y to this power, where 0 stands for ln y."""


def get_domain_mask(kind: LawKind, x: FloatArray) -> BoolArray:
    """Return a mask of the `x` at which the law `kind` is defined."""
    if kind in ("log", "power"):
        return x > 0
    return x >= 0 if kind == "noise-variance" else np.isfinite(x)


def needs_positive_values(kind: LawKind) -> bool:
    """Return whether the law `kind` describes only positive values."""
    return _LINK_POWERS[kind] != 1


def compute_predictor(kind: LawKind, x: FloatArray) -> FloatArray:
    """Return the function of `x` in which the law `kind` is a straight line."""
    if kind == "log":
        return np.log10(x)
    if kind == "power":
        return np.log(x)
    return x**2 if kind == "noise-sd" else x


@dataclass(frozen=True)
class LawDraws:
    """Draws of a law, as the intercept and slope of its straight line in `compute_predictor`."""

    kind: LawKind
    intercept: FloatArray
    slope: FloatArray

    def predict(self, x: FloatArray) -> FloatArray:
        """Return the law's values [x, draw] in the measure's own units."""
        line = self.intercept + self.slope * compute_predictor(self.kind, x)[:, None]
        power = _LINK_POWERS[self.kind]
        return np.exp(line) if power == 0 else np.sqrt(np.maximum(line, 0)) if power == 2 else line

    def estimate_parameters(self, interval: float) -> dict[str, Estimate]:
        """Summarise the law's parameters. `equivalent_noise` is the x at which both terms under the root are equal."""
        if not needs_positive_values(self.kind):
            return {
                "intercept": estimate_from_draws(self.intercept, interval),
                "slope": estimate_from_draws(self.slope, interval),
            }
        if self.kind == "power":
            return {
                "coefficient": estimate_from_draws(np.exp(self.intercept), interval, has_mean=False),
                "exponent": estimate_from_draws(self.slope, interval),
            }
        a, b = np.sqrt(np.maximum(self.intercept, 0)), np.sqrt(self.slope)
        estimates = {
            parameter_name: estimate_from_draws(draws, interval, False)
            for parameter_name, draws in (("a", a), ("b", b))
        }
        if not estimates["b"].lower > 0:  # The equivalent noise then has no upper limit.
            return estimates | {"equivalent_noise": Estimate()}
        ratio = np.divide(a, b, out=np.full_like(a, np.inf), where=b > 0)
        noise = ratio**2 if self.kind == "noise-variance" else ratio
        return estimates | {"equivalent_noise": estimate_from_draws(noise, interval, has_mean=False)}


def fit_law(kind: LawKind, x: FloatArray, draws: FloatArray, is_log: bool) -> LawDraws:
    """Fit the law `kind` to each column of `draws` [cell, draw], which are natural logs if `is_log`."""
    return _solve_least_squares(kind, x, draws, np.diag(1 / draws.std(axis=1)), is_log)[0]


def compute_misfit_p_value(kind: LawKind, x: FloatArray, draws: FloatArray, is_log: bool) -> float:
    """Test whether any law of `kind` passes through the cells, allowing for their posterior correlations.

    The statistic is the Mahalanobis distance from the posterior mean to the nearest law. Its null distribution comes
    from centring the draws on that law, so it follows their tails and the law's bounds. For normal draws and a
    straight line it is Wald's χ² test, with two degrees of freedom fewer than there are cells.
    """
    mean, sd = draws.mean(axis=1, keepdims=True), draws.std(axis=1)
    eigenvalues, eigenvectors = np.linalg.eigh(np.corrcoef(draws))
    free_mask = eigenvalues > _MIN_EIGENVALUE_RATIO * eigenvalues[-1]
    whitening: FloatArray = (eigenvectors[:, free_mask] / np.sqrt(eigenvalues[free_mask])).T / sd
    nearest_law, distance = _solve_least_squares(kind, x, mean, whitening, is_log)
    centre = np.log(nearest_law.predict(x)) if is_log else nearest_law.predict(x)
    null_distances = _solve_least_squares(kind, x, draws - mean + centre, whitening, is_log)[1]
    return float((np.count_nonzero(null_distances >= distance) + 1) / (len(null_distances) + 1))


def _solve_least_squares(
    kind: LawKind, x: FloatArray, values: FloatArray, whitening: FloatArray, is_log: bool
) -> tuple[LawDraws, FloatArray]:
    """Minimise |whitening · (values − law)|² for each column of `values`. Return the laws and the minima."""
    predictor, power = compute_predictor(kind, x), _LINK_POWERS[kind]
    min_predictor, span = float(predictor.min()), float(np.ptp(predictor))
    position, target = ((predictor - min_predictor) / span)[:, None], whitening @ values
    if power == (0 if is_log else 1):
        design = whitening @ np.hstack([np.ones_like(position), position])
        intercept, slope = coefficients = np.linalg.pinv(design) @ target
        loss = ((target - design @ coefficients) ** 2).sum(axis=0)
    else:
        # Equivalent noise cannot fall, nor rise faster than it does with a = 0.
        max_log_ratio = (
            min(np.log1p(span / min_predictor) / 2, _MAX_LOG_RATIO)
            if power == 2 and min_predictor > 0
            else _MAX_LOG_RATIO
        )
        profile_problem = _ProfileProblem(power, position, target, whitening, is_log)
        log_ratio = profile_problem.find_log_ratio(0.0 if power == 2 else -max_log_ratio, max_log_ratio)
        scale, loss = profile_problem.fit_scale(log_ratio)
        intercept = scale**power if power else np.log(scale)
        slope = intercept * np.expm1(power * log_ratio) if power else log_ratio
    return LawDraws(kind, intercept - slope * min_predictor / span, slope / span), loss


@dataclass(frozen=True)
class _ProfileProblem:
    """A positive law as its value at the lowest x, which has a closed form, and the log ratio of its two ends."""

    power: int
    position: FloatArray
    """The predictor [cell, 1], scaled to run from 0 to 1."""
    target: FloatArray
    whitening: FloatArray
    is_log: bool

    def fit_scale(self, log_ratio: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Return each draw's best value at the lowest x for its `log_ratio`, and its sum of squares."""
        if self.power:
            log_shape = np.log1p(self.position * np.expm1(self.power * log_ratio)) / self.power
        else:
            log_shape = self.position * log_ratio
        if self.is_log:
            basis, target = self.whitening.sum(axis=1, keepdims=True), self.target - self.whitening @ log_shape
        else:
            basis, target = self.whitening @ np.exp(log_shape), self.target
        coefficient: FloatArray = (basis * target).sum(axis=0) / (basis**2).sum(axis=0)
        if not self.is_log:
            coefficient = np.maximum(coefficient, np.finfo(float).tiny)
        loss: FloatArray = ((target - basis * coefficient) ** 2).sum(axis=0)
        return np.exp(coefficient) if self.is_log else coefficient, loss

    def find_log_ratio(self, lower: float, upper: float) -> FloatArray:
        """Return each draw's best log ratio in [`lower`, `upper`], by a grid search that halves its step."""
        grid, step = np.linspace(lower, upper, _SEARCH_GRID_SIZE, retstep=True)
        losses = np.array([self.fit_scale(np.array([log_ratio]))[1] for log_ratio in grid])
        best_ratio, best_loss = grid[losses.argmin(axis=0)], losses.min(axis=0)
        for halving in range(1, _SEARCH_HALVINGS + 1):
            for candidate in np.clip(best_ratio + np.array([[-step], [step]]) / 2**halving, lower, upper):
                loss = self.fit_scale(candidate)[1]
                best_ratio, best_loss = np.where(loss < best_loss, candidate, best_ratio), np.minimum(loss, best_loss)
        return best_ratio
