"""Shorter sampling of the study model, for benchmarks that fit thousands of simulated studies."""

from unittest import mock

from core.psychometric.group import sampling

_TARGET_ESS = 500
SHORT_SAMPLING_NOTE = f"Sampling stops at {_TARGET_ESS} effective draws, which adds a little noise to each interval."


def shorten_sampling():
    """Return a context in which the sampler runs few chains, and stops early."""
    return mock.patch.multiple(
        sampling,
        TARGET_ESS=_TARGET_ESS,
        TARGET_SD_ESS=0,
        MIN_SD_ESS=0,
        MAX_R_HAT=1.05,
        MAX_SD_R_HAT=1.2,
        _MIN_UPDATE_COUNT=0,
        _CHAIN_COUNT_RANGE=(16, 16),
    )
