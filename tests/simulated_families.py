"""Families of simulated studies whose participants differ in ways that one SD for all levels cannot describe."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.psychometric.model.settings import Model
from core.psychometric.study import Covariate, Curve, Study
from tests.simulated_studies import LOG_SIGMA, simulate_counts

PARTICIPANT_SD = np.array([0.5, 0.25])
TRIAL_COUNT = 30
AGE_SD = 10
AGE_EFFECT = 0.02
STIMULUS_LEVELS = np.linspace(-4, 4, 9)
_LOG_SIGMA_PER_MU = 0.5  # People differ half as much in ln σ as in μ.


class Family(NamedTuple):
    """`sample_deviations(rng, shape)` draws the deviations [participant, level, parameter] from the true mean."""

    participant_count: int
    level_count: int
    sample_deviations: Callable
    small_group_size: int = 0
    has_covariate: bool = False

    def get_age_effect(self, seed):
        """Return the change in the two levels' difference in μ for each year of age. Even seeds have none."""
        return AGE_EFFECT * (self.has_covariate and seed % 2)


def _sample_noise(rng, shape, sd):
    return rng.normal(size=shape) * sd * np.array([1, _LOG_SIGMA_PER_MU])


def _sample_intercepts(rng, shape):
    return rng.normal(size=(shape[0], 1, 2)) * PARTICIPANT_SD


def _sample_slopes(rng, shape):
    slopes = rng.normal(0, 0.15, (shape[0], 1, 2))
    return _sample_intercepts(rng, shape) + slopes * np.arange(-3, 4)[:, None] + _sample_noise(rng, shape, 0.1)


def _sample_variable_level(rng, shape):
    return _sample_intercepts(rng, shape) + _sample_noise(rng, shape, np.array([0.2, 0.2, 0.2, 0.8])[:, None])


def _sample_clusters(rng, shape):
    clusters = np.repeat(_sample_noise(rng, (shape[0], 2, 2), 0.5), 2, axis=1)
    return _sample_intercepts(rng, shape) + clusters + _sample_noise(rng, shape, 0.1)


def _sample_unequal_groups(rng, shape):
    return _sample_noise(rng, shape, np.where(np.arange(shape[0]) < 6, 0.9, 0.3)[:, None, None])


def _sample_pairs(rng, shape):
    return _sample_intercepts(rng, shape) + _sample_noise(rng, shape, 0.2)


FAMILIES = {
    "Random slopes": Family(10, 7, _sample_slopes),
    "One variable level": Family(10, 4, _sample_variable_level),
    "Two clusters": Family(10, 4, _sample_clusters),
    "Unequal groups": Family(30, 1, _sample_unequal_groups, small_group_size=6),
    "A covariate": Family(30, 2, _sample_pairs, has_covariate=True),
}


def simulate_family_study(family, seed):
    """Simulate a study whose factors have no mean effect. Its curves are ordered by participant, and then by level."""
    rng, curves, covariates = np.random.default_rng(seed), [], ()
    names = [f"P{index + 1}" for index in range(family.participant_count)]
    theta = np.array([0, LOG_SIGMA]) + family.sample_deviations(rng, (len(names), family.level_count, 2))
    if family.has_covariate:
        ages = rng.normal(40, AGE_SD, len(names))
        theta[..., 0] += family.get_age_effect(seed) * np.outer(ages - ages.mean(), [-0.5, 0.5])
        covariates = (Covariate("Age", tuple(zip(names, ages.tolist(), strict=True))),)
    for index, level in np.ndindex(theta.shape[:2]):
        mu, log_sigma = theta[index, level]
        counts = simulate_counts(rng, "comparison", mu, np.exp(log_sigma), trial_count=TRIAL_COUNT, x=STIMULUS_LEVELS)
        label = ("A", str(level))
        if family.small_group_size:
            label = ("Group", "small" if index < family.small_group_size else "large")
        curves.append(Curve("", counts, names[index], (label,), len(curves)))
    return Study(tuple(curves), Model("comparison"), covariates=covariates)
