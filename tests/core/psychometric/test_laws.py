"""Laws fitted to posterior draws, against SciPy's least squares and the χ² distribution."""

import numpy as np
import pytest
from scipy import optimize, stats

from core.psychometric.group.laws import compute_misfit_p_value, fit_law

X = np.array([0.5, 1, 2, 4, 8, 16])
SD = np.array([0.05, 0.1, 0.04, 0.08, 0.05, 0.12])
LAWS = {
    "line": lambda x, a, b: a + b * x,
    "log": lambda x, a, b: a + b * np.log10(x),
    "power": lambda x, a, b: a * x**b,
    "noise-variance": lambda x, a, b: np.sqrt(a**2 + b**2 * x),
    "noise-sd": lambda x, a, b: np.sqrt(a**2 + b**2 * x**2),
}


def simulate_draws(mean, draw_count=2_000, seed=0):
    return mean[:, None] + SD[:, None] * np.random.default_rng(seed).normal(size=(len(X), draw_count))


@pytest.mark.parametrize("is_log", [False, True])
@pytest.mark.parametrize("kind", LAWS)
def test_each_draw_matches_weighted_least_squares(kind, is_log):
    def predict(x, a, b):
        return np.log(LAWS[kind](x, a, b)) if is_log else LAWS[kind](x, a, b)

    draws = simulate_draws(predict(X, 2.0, 0.7))
    law = fit_law(kind, X, draws, is_log)
    for index in range(3):
        expected, _ = optimize.curve_fit(predict, X, draws[:, index], (2.0, 0.7), draws.std(axis=1))
        assert law.predict(X)[:, index] == pytest.approx(LAWS[kind](X, *expected), rel=1e-4)
    medians = [estimate.median for estimate in law.estimate_parameters(0.95).values()]
    equivalent_noise = {"noise-variance": [(2 / 0.7) ** 2], "noise-sd": [2 / 0.7]}.get(kind, [])
    assert medians == pytest.approx([2.0, 0.7, *equivalent_noise], rel=0.02)


def test_misfit_is_walds_test_for_correlated_normal_draws():
    rng = np.random.default_rng(1)
    mean = 1 - np.log(X) + np.array([0.08, -0.1, -0.05, 0.06, 0.0, 0.15])
    draws = simulate_draws(mean, 20_000) + rng.normal(0, 0.5, 20_000)  # as when participants differ in their level
    precision, design = np.linalg.inv(np.diag(SD**2) + 0.25), np.column_stack([np.ones(6), np.log(X)])
    residuals = mean - design @ np.linalg.solve(design.T @ precision @ design, design.T @ precision @ mean)
    expected = stats.chi2.sf(residuals @ precision @ residuals, 4)
    assert 0.01 < expected < 0.2
    assert compute_misfit_p_value("power", X, draws, True) == pytest.approx(expected, abs=0.01)


def test_equivalent_noise_misses_falling_values_and_has_no_estimate():
    draws = simulate_draws(-0.3 * np.log(X))
    parameters = fit_law("noise-sd", X, draws, True).estimate_parameters(0.95)
    assert parameters["b"].upper == 0 and not parameters["equivalent_noise"].is_identified
    assert compute_misfit_p_value("noise-sd", X, draws, True) < 0.001


def test_equivalent_noise_keeps_a_at_zero_for_values_that_rise_too_fast():
    parameters = fit_law("noise-variance", X, simulate_draws(np.log(X)), True).estimate_parameters(0.95)
    assert parameters["a"].upper == pytest.approx(0, abs=1e-6)
