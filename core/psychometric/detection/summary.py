"""A detection posterior, summarised at a credible level."""

from dataclasses import dataclass

import numpy as np

from core.common.numbers import FloatArray
from core.psychometric.curve.draws import DRAW_COUNT
from core.psychometric.curve.estimate import Estimate, summarise_marginal
from core.psychometric.curve.summary import Summary
from core.psychometric.detection.posterior import DetectionPosterior
from core.psychometric.model.settings import ReportingSettings


@dataclass(frozen=True)
class DetectionSummary:
    """The estimates `d_prime`, `bias`, `hit_rate` and `false_alarm_rate`, with the interface of `Summary`."""

    posterior: DetectionPosterior
    reporting: ReportingSettings
    estimates: dict[str, Estimate]

    @property
    def is_identified(self) -> bool:
        """True, since any signal and noise trials determine both parameters."""
        return True

    @property
    def all_estimates(self) -> dict[str, Estimate]:
        """The same as `estimates`; there are no derived quantities."""
        return self.estimates

    def sample_marginal(self, parameter_name: str) -> FloatArray:
        """Draw a stratified sample of `parameter_name`, in ascending order."""
        marginal = self.posterior.marginals[parameter_name]
        return np.interp((np.arange(DRAW_COUNT) + 0.5) / DRAW_COUNT, marginal.cumulative, marginal.knots)


type ConditionSummary = Summary | DetectionSummary
"""The summary of one condition, in either kind of task."""


def summarise_detection(posterior: DetectionPosterior, reporting: ReportingSettings) -> DetectionSummary:
    """Compute the estimates of `posterior` at the credible level of `reporting`."""
    estimates = {
        parameter_name: summarise_marginal(marginal, reporting.interval)
        for parameter_name, marginal in posterior.marginals.items()
    }
    estimates["hit_rate"] = posterior.hit_rate.estimate_rate(reporting.interval)
    estimates["false_alarm_rate"] = posterior.false_alarm_rate.estimate_rate(reporting.interval)
    return DetectionSummary(posterior, reporting, estimates)
