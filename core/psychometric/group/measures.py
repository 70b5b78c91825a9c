"""The reported group measures (PSE, threshold, JND, window, d′ and c), each on the scale on which effects add."""

from dataclasses import dataclass
from math import log

import numpy as np

from core.common.numbers import FloatArray, IntArray
from core.psychometric.curve.estimate import Estimate, estimate_from_draws
from core.psychometric.curve.quantities import compute_jnd_per_sigma, get_threshold_percent
from core.psychometric.group.priors import DETECTION_PARAMETER_NAMES, PARAMETER_NAMES
from core.psychometric.model.settings import DEFAULT_TASK, Model, ReportingSettings, Task
from core.psychometric.model.shapes import SHAPES
from core.psychometric.study import ParameterName

_MAX_LOG = 200.0
_MIN_REACH_PROBABILITY = 0.999  # The fraction of draws that must reach the threshold percentage.


@dataclass(frozen=True)
class Measure:
    """A quantity that is reported for the group."""

    key: str
    """Also the key of the single-curve estimate of the same quantity."""
    is_ratio: bool
    """Whether its draws are natural logs, so that a contrast is a ratio."""
    parameter_indices: tuple[int, ...]
    """The indices in (μ, ln σ, ln C) or (d′, c) of the parameters that must be identified."""
    is_primary: bool = True
    """Whether it appears in the text summary and in plots."""
    is_in_log_units: bool = False
    """Whether it is a distance on a log axis."""
    task: Task = DEFAULT_TASK
    """Determines the parameters, and the term for the PSE."""
    percent: float = 50.0
    """The percentage that defines a threshold or a JND."""

    @property
    def parameter(self) -> ParameterName:
        """The parameter whose evidence and equivalence bound apply to this measure."""
        return (DETECTION_PARAMETER_NAMES if self.task == "signal-detection" else PARAMETER_NAMES)[
            self.parameter_indices[0]
        ]

    def to_natural_scale(self, values: FloatArray) -> FloatArray:
        """Convert `values` from the additive scale to the reported scale."""
        return np.exp(np.clip(values, -_MAX_LOG, _MAX_LOG)) if self.is_ratio else values

    def summarise_draws(self, draws: FloatArray, interval: float) -> Estimate:
        """Summarise `draws` of the measure or of a contrast. A ratio uses the median, as its mean lies in the tail."""
        return estimate_from_draws(self.to_natural_scale(draws), interval, has_mean=not self.is_ratio)


MU_MEASURE = Measure("mu", False, (0,))
"""The PSE on the model's axis."""


def list_measures(model: Model, reporting: ReportingSettings) -> list[Measure]:
    """Return the measures to report for `model`."""
    if model.is_signal_detection:
        return [
            Measure(parameter_name, False, (index,), task=model.task)
            for index, parameter_name in enumerate(DETECTION_PARAMETER_NAMES)
        ]
    percent = get_threshold_percent(model, reporting)
    midpoint_probability = None
    if model.has_equal_asymptotes:
        midpoint_probability = 0.5
    elif model.fixed_guess is not None and model.fixed_lapse is not None:
        midpoint_probability = (1 + model.fixed_guess - model.fixed_lapse) / 2
    has_distinct_threshold = midpoint_probability is None or abs(percent / 100 - midpoint_probability) > 1e-9
    is_detection = model.task in ("yes-no", "forced-choice")
    measures = [
        Measure(
            "pse",
            model.has_log_axis,
            (0,),
            not (is_detection and has_distinct_threshold),
            task=model.task,
        )
    ]
    if has_distinct_threshold:
        measures.append(Measure("threshold", model.has_log_axis, (0,) if is_detection else (0, 1), percent=percent))
    measures.append(Measure("jnd", True, (1,), percent=reporting.jnd_percent, is_in_log_units=model.has_log_axis))
    if model.has_criterion:
        measures.append(Measure("window", True, (2,), is_in_log_units=model.has_log_axis))
    return measures


def get_asymptotes(model: Model, rates: dict[str, FloatArray], shape: tuple[int, ...]) -> tuple[FloatArray, FloatArray]:
    """Return the draws of γ and λ from `rates`, or their fixed values broadcast to `shape`."""
    lapse = rates.get("lapse", np.broadcast_to(model.fixed_lapse or 0.0, shape))
    guess = rates.get("guess", np.broadcast_to(model.fixed_guess or 0.0, shape))
    return lapse if model.has_equal_asymptotes else guess, lapse


def compute_measure_draws(
    theta: FloatArray, rates: dict[str, FloatArray], signs: IntArray, model: Model, reporting: ReportingSettings
) -> dict[str, FloatArray]:
    """Compute each measure's draws [unit, draw] from `theta` [unit, parameter, draw]. An unreached threshold is NaN."""
    if model.is_signal_detection:
        return {parameter_name: theta[:, index] for index, parameter_name in enumerate(DETECTION_PARAMETER_NAMES)}
    mu, log_sigma = theta[:, 0], theta[:, 1]
    guess, lapse = (np.zeros_like(mu),) * 2 if model.has_criterion else get_asymptotes(model, rates, mu.shape)
    latent_probability = (get_threshold_percent(model, reporting) / 100 - guess) / (1 - guess - lapse)
    latent_probability = np.where(signs[:, None] > 0, latent_probability, 1 - latent_probability)
    reached_mask = ((latent_probability > 0) & (latent_probability < 1)).mean(
        axis=1, keepdims=True
    ) >= _MIN_REACH_PROBABILITY
    z = np.where(reached_mask, SHAPES[model.shape].quantile(np.clip(latent_probability, 1e-6, 1 - 1e-6)), np.nan)
    log_factor = log(10) if model.has_log_axis else 1.0
    draws_by_key = {
        "mu": mu,
        "pse": mu * log_factor,
        "threshold": (mu + np.exp(log_sigma) * z) * log_factor,
        "jnd": log_sigma + log(compute_jnd_per_sigma(model, reporting)),
    }
    return draws_by_key | ({"window": theta[:, 2] + log(2)} if model.has_criterion else {})
