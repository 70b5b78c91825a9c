"""MCMC convergence diagnostics: nested R-hat and effective sample size."""

import numpy as np

from core.common.numbers import FloatArray
from core.psychometric.group.chains import SUPERCHAIN_COUNT


def compute_nested_r_hat(draws: FloatArray) -> FloatArray:
    """Compute nested R-hat (Margossian et al. 2024) for `draws` of shape (quantity, step, chain).

    It is √(1 + B/W), where B is the variance between superchains and W the variance within one.
    """
    superchains = draws.reshape(*draws.shape[:2], SUPERCHAIN_COUNT, -1)
    between_variance = superchains.mean(axis=(1, 3), dtype=float).var(axis=1, ddof=1)
    r_hat: FloatArray = np.sqrt(1 + between_variance / superchains.var(axis=(1, 3), dtype=float).mean(axis=1))
    return r_hat


def compute_ess(draws: FloatArray) -> FloatArray:
    """Compute the effective sample size N/(1 + 2Σρ) for `draws` of shape (quantity, step, chain).

    The sum uses Geyer's initial monotone sequence. Autocorrelations are taken about the mean of all chains, so
    disagreement between chains reduces the result.
    """
    _, step_count, chain_count = draws.shape
    centred_draws = (draws - draws.mean(axis=(1, 2), keepdims=True, dtype=float)).astype(np.float32)
    power_spectrum = (np.abs(np.fft.rfft(centred_draws, 2 * step_count, axis=1)) ** 2).sum(axis=2, dtype=float)
    covariance = np.fft.irfft(power_spectrum, axis=1)[:, :step_count] / np.arange(step_count, 0, -1)
    correlation = covariance[:, : step_count // 2 * 2] / covariance[:, :1]
    pair_sums = np.minimum.accumulate(np.maximum(correlation[:, ::2] + correlation[:, 1::2], 0), axis=1)
    ess: FloatArray = step_count * chain_count / np.maximum(2 * pair_sums.sum(axis=1) - 1, 1)
    return ess
