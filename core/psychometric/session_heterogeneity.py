"""A test of whether the sessions of a curve share one psychometric function.

The null model is a logistic regression on a cubic in the level, which approximates the curve of any task, with or
without guessing. Rao's score test adds an intercept and a slope for each session. It conditions on the levels,
so it also applies to adaptive procedures.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc, expit

from core.common.numbers import BoolArray, FloatArray, IntArray
from core.psychometric.grid.observations import Observations

_SIGNIFICANCE_LEVEL = 0.01  # for each of the two tests in `select_heterogeneous`
_MIN_SESSION_TRIALS = 20  # fewer do not make a curve
_MAX_LEVEL_BINS = 32
_POLYNOMIAL_DEGREE = 3
_PSEUDOCOUNT = 1.0  # of each answer, spread over the levels; keeps the fit finite under complete separation
_NEWTON_STEPS = 8
_RIDGE = 1e-8  # an outlying level makes the powers of the level nearly collinear
_MAX_LOGIT = 20
_RANK_TOLERANCE = 1e-6
_MAX_BETWEEN_SESSION_VARIANCE = 0.3  # of the levels' ranks; above it, a cubic can imitate an effect of the session
_MAX_REVERSAL = 0.05  # of a fitted rate that still counts as monotonic


@dataclass(frozen=True)
class ScoreTest:
    """A χ² statistic. No degrees of freedom means that there was nothing to compare."""

    statistic: float = 0.0
    degrees_of_freedom: int = 0

    @property
    def p_value(self) -> float:
        """The upper tail probability of `statistic`."""
        return float(chdtrc(self.degrees_of_freedom, self.statistic)) if self.degrees_of_freedom else 1.0


def compute_score_test(data: Observations, session_indices: IntArray) -> ScoreTest:
    """Test whether the rate of the first answer depends on the session, given the level.

    `session_indices` numbers the session of each row of `data` from 0. Sessions with one level or fewer than 20 trials
    are ignored, and there is no test unless the others hold most of the trials.
    """
    levels, ranks = np.unique(data.x, return_inverse=True)
    bin_count = min(len(levels), _MAX_LEVEL_BINS)
    if bin_count < 2:
        return ScoreTest()
    bins = ranks * bin_count // len(levels)
    cells = session_indices * bin_count + bins
    size = (session_indices.max() + 1) * bin_count
    successes, trials = (
        np.bincount(cells, weights, size).reshape(-1, bin_count) for weights in (data.greater, data.trials)
    )
    is_testable = (trials.sum(axis=1) >= _MIN_SESSION_TRIALS) & (np.count_nonzero(trials, axis=1) > 1)
    if is_testable.sum() < 2 or 2 * trials[is_testable].sum() < trials.sum():
        return ScoreTest()
    is_occupied = trials[is_testable].any(axis=0)
    bin_levels = np.bincount(bins, data.x * data.trials)[is_occupied] / trials.sum(axis=0)[is_occupied]
    return _test_count_table(bin_levels, successes[is_testable][:, is_occupied], trials[is_testable][:, is_occupied])


def select_heterogeneous(tests: Sequence[ScoreTest], family_count: int = 1) -> BoolArray:
    """Flag the curves whose sessions differ, with a false alarm rate of at most 2% over `family_count` calls.

    A curve is flagged by its own test, with Bonferroni's correction. The remaining curves are all flagged if their
    summed statistic is significant, which detects a drift that is common but too small to show in any one curve.
    """
    alpha = _SIGNIFICANCE_LEVEL / family_count
    tested_mask = np.array([test.degrees_of_freedom > 0 for test in tests], bool)
    flagged_mask = np.array([test.p_value for test in tests]) * max(tested_mask.sum(), 1) < alpha
    unflagged_tests = [test for test, is_flagged in zip(tests, flagged_mask, strict=True) if not is_flagged]
    combined_test = ScoreTest(
        sum(test.statistic for test in unflagged_tests), sum(test.degrees_of_freedom for test in unflagged_tests)
    )
    return tested_mask if combined_test.p_value < alpha else flagged_mask


def _test_count_table(levels: FloatArray, successes: FloatArray, trials: FloatArray) -> ScoreTest:
    """Compute the score statistic from arrays of shape (sessions, levels).

    It is the fall in the sum of squared Pearson residuals when the sessions' terms join the weighted regression.
    """
    basis, rates = _fit_null_model(levels, successes.sum(axis=0), trials.sum(axis=0), _POLYNOMIAL_DEGREE)
    steps = np.diff(rates)
    reversal = min(steps[steps > 0].sum(), -steps[steps < 0].sum())
    if reversal > _MAX_REVERSAL and _compute_between_session_variance(trials) > _MAX_BETWEEN_SESSION_VARIANCE:
        # Staircases that converged on different levels: the cubic has followed each in turn.
        basis, rates = _fit_null_model(levels, successes.sum(axis=0), trials.sum(axis=0), degree=1)
    deviation = np.sqrt(trials * rates * (1 - rates))
    residuals = np.divide(successes - trials * rates, deviation, out=np.zeros_like(deviation), where=trials > 0)
    columns = np.dstack([deviation[..., None] * basis, residuals])
    null_sum, null_rank = _regress_last_column(columns)
    # Frisch–Waugh–Lovell: projecting out each session's own line avoids a design matrix with a column per session.
    lines = np.linalg.qr(columns[..., :2]).Q
    detrended_columns = columns[..., 2:] - lines @ (lines.mT @ columns[..., 2:])
    full_sum, full_rank = _regress_last_column(detrended_columns)
    return ScoreTest(max(null_sum - full_sum, 0.0), 2 * len(trials) + full_rank - null_rank)


def _compute_between_session_variance(trials: FloatArray) -> float:
    """Return the fraction of the variance of the levels' ranks that lies between sessions (η²)."""
    ranks = np.arange(trials.shape[1])
    centred_ranks = ranks - np.average(ranks, weights=trials.sum(axis=0))
    return float(np.sum((trials @ centred_ranks) ** 2 / trials.sum(axis=1)) / np.sum(trials @ centred_ranks**2))


def _fit_null_model(
    levels: FloatArray, successes: FloatArray, trials: FloatArray, degree: int
) -> tuple[FloatArray, FloatArray]:
    """Fit a polynomial logistic regression by Newton's method, on a linear, a rank and a log axis.

    Returns the design matrix and the fitted rates of the axis with the highest likelihood.
    """
    axes = np.array([levels, np.arange(len(levels)), *([np.log(levels)] if levels[0] > 0 else [])])
    axes = 2 * (axes - axes[:, :1]) / np.ptp(axes, axis=1, keepdims=True).clip(np.finfo(float).tiny) - 1
    bases = axes[..., None] ** np.arange(min(degree + 1, len(levels)))
    successes = successes[:, None] + _PSEUDOCOUNT / len(levels)
    trials = trials[:, None] + 2 * _PSEUDOCOUNT / len(levels)
    logits, ridge = np.zeros((*axes.shape, 1)), _RIDGE * trials.sum() * np.eye(bases.shape[-1])
    for _ in range(_NEWTON_STEPS):
        rates = expit(logits)
        information = bases.mT @ (trials * rates * (1 - rates) * bases) + ridge
        step = np.linalg.solve(information, bases.mT @ (successes - trials * rates))
        logits = np.clip(logits + bases @ step, -_MAX_LOGIT, _MAX_LOGIT)
    best_index = np.sum(successes * logits - trials * np.logaddexp(0, logits), axis=(1, 2)).argmax()
    return bases[best_index], expit(logits[best_index, :, 0])


def _regress_last_column(columns: FloatArray) -> tuple[float, int]:
    """Return the residual sum of squares of the last column on the others, and the rank of those."""
    matrix = columns.reshape(-1, columns.shape[-1])
    vectors, singular_values, _ = np.linalg.svd(matrix[:, :-1], full_matrices=False)
    projections = matrix[:, -1] @ vectors[:, singular_values > _RANK_TOLERANCE]
    return float(matrix[:, -1] @ matrix[:, -1] - projections @ projections), len(projections)
