"""A posterior, summarised at a credible level."""

from dataclasses import dataclass
from functools import cached_property

from core.common.numbers import FloatArray
from core.psychometric.curve import prediction, prior_influence, quantities
from core.psychometric.curve.estimate import Estimate
from core.psychometric.curve.goodness_of_fit import GoodnessOfFit, compute_goodness_of_fit, is_poor_fit
from core.psychometric.curve.posterior import Posterior
from core.psychometric.model.settings import ReportingSettings


@dataclass(frozen=True)
class Summary:
    """The estimates of one curve, with lazily computed predictions and diagnostics."""

    posterior: Posterior
    reporting: ReportingSettings
    threshold_percent: float
    threshold: quantities.ThresholdDraws
    estimates: dict[str, Estimate]

    @property
    def is_identified(self) -> bool:
        """Whether the data identify all parameters of the curve."""
        return self.posterior.identifiability.cause is None

    @cached_property
    def all_estimates(self) -> dict[str, Estimate]:
        """The main estimates, plus the width, Weber fraction, Weibull α and β and window edges where defined."""
        derived_estimates = quantities.compute_derived_estimates(
            self.posterior, self.reporting, self.threshold, self.estimates
        )
        return self.estimates | derived_estimates

    @cached_property
    def plot_levels(self) -> FloatArray:
        """The levels at which the curves are plotted, on the model's axis."""
        return prediction.get_plot_levels(self.posterior)

    @cached_property
    def bands(self) -> list[prediction.CurveBand]:
        """The credible band of each response (only the first of two). Empty if the curve is unidentified."""
        return prediction.compute_curve_bands(self.posterior, self.plot_levels, self.reporting.interval)

    @property
    def first_band(self) -> prediction.CurveBand | None:
        """The credible band of the first response, or None."""
        return next(iter(self.bands), None)

    @cached_property
    def goodness_of_fit(self) -> GoodnessOfFit:
        """The result of the posterior predictive check."""
        return compute_goodness_of_fit(self.posterior)

    @cached_property
    def prior_conflicts(self) -> list[str]:
        """The parameters whose custom prior conflicts with the data."""
        return prior_influence.find_prior_conflicts(self.posterior)

    @cached_property
    def next_level(self) -> float:
        """The most informative level to test next, on the model's axis."""
        return prediction.find_most_informative_level(self.posterior)


def summarise_posterior(posterior: Posterior, reporting: ReportingSettings) -> Summary:
    """Compute the summary of `posterior` with the `reporting` settings."""
    percent = quantities.get_threshold_percent(posterior.model, reporting)
    threshold = quantities.compute_threshold_draws(posterior, percent)
    estimates = quantities.compute_estimates(posterior, reporting, threshold)
    if posterior.identifiability.cause in ("flat", "weak", "beyond") and is_poor_fit(
        compute_goodness_of_fit(posterior).p_value, 1
    ):
        # The model is misspecified (for example, the data have a peak), so its bounds are invalid.
        estimates = {
            estimate_name: estimate if estimate.is_identified else Estimate()
            for estimate_name, estimate in estimates.items()
        }
    return Summary(posterior, reporting, percent, threshold, estimates)
