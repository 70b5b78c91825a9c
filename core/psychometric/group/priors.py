"""The priors of the group's parameters: β ~ N(mean, sd²) in each cell, and each τ half-normal."""

from dataclasses import dataclass
from math import log

import numpy as np

from core.common.numbers import FloatArray
from core.psychometric.detection.posterior import PRIOR_SDS
from core.psychometric.model.settings import Model, Task
from core.psychometric.study import ParameterName

PARAMETER_NAMES: tuple[ParameterName, ...] = ("mu", "sigma", "criterion")
LOG_PARAMETER_NAMES: tuple[ParameterName, ...] = ("sigma", "criterion")
"""The parameters whose logarithms are modelled."""
DETECTION_PARAMETER_NAMES: tuple[ParameterName, ...] = ("d_prime", "bias")

_LOG_SD = 1.5  # of ln σ and ln C about ln(R/4): from a twentieth of that to twenty times it
_LOG_SD_SCALE = 0.5  # Participants commonly differ by a factor of 1.5 in σ, and rarely by 3.
_DETECTION_SD_SCALES = (0.8, 0.4)  # People commonly differ by an SD of 0.5 in d′, and by half of that in c.


@dataclass(frozen=True)
class GroupPriors:
    """The prior hyperparameters. Each array has an entry for each of `names`, such as μ and ln σ."""

    names: tuple[ParameterName, ...]
    mean: FloatArray
    sd: FloatArray
    sd_scale: FloatArray
    covariate_sd: FloatArray
    """Of the change over two SDs of a covariate."""


def get_parameter_names(task: Task) -> tuple[ParameterName, ...]:
    """Return the names of the study model's parameters for `task`, in the order of its draws."""
    if task == "signal-detection":
        return DETECTION_PARAMETER_NAMES
    return PARAMETER_NAMES[: 2 + Model(task).has_criterion]


def build_default_priors(centre: float, width: float, model: Model) -> GroupPriors:
    """Build the default priors from the centre m and the range R of the levels. d′ and c have a condition's."""
    if model.is_signal_detection:
        sd = np.array([PRIOR_SDS[parameter_name] for parameter_name in DETECTION_PARAMETER_NAMES])
        return GroupPriors(DETECTION_PARAMETER_NAMES, np.zeros(len(sd)), sd, np.array(_DETECTION_SD_SCALES), sd.copy())
    log_parameter_count = 1 + model.has_criterion
    sd = np.array([width, *[_LOG_SD] * log_parameter_count])
    return GroupPriors(
        get_parameter_names(model.task),
        np.array([centre, *[log(width / 4)] * log_parameter_count]),
        sd,
        np.array([width / 4, *[_LOG_SD_SCALE] * log_parameter_count]),
        sd.copy(),
    )


def build_group_priors(centre: float, width: float, model: Model) -> GroupPriors:
    """Build the group's priors. A custom prior for μ or σ applies to every cell mean."""
    priors = build_default_priors(centre, width, model)
    if model.mu_prior:
        priors.mean[0], priors.sd[0] = model.mu_prior
    if model.sigma_prior:
        priors.mean[1], priors.sd[1] = np.log(model.sigma_prior)
    return priors
