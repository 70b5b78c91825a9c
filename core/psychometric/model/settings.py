"""The model settings shared by a study's curves, and the reporting settings."""

from copy import replace
from typing import Literal

from msgspec import Struct

from core.common import limits
from core.common.messages import InputError, tr

Task = Literal[
    "comparison", "comparison-lapse", "yes-no", "forced-choice", "three-answers", "four-answers", "simultaneity",
    "signal-detection",
]  # fmt: skip
ShapeName = Literal["normal", "logistic", "gumbel", "reversed-gumbel", "weibull"]
Direction = Literal["auto", "rising", "falling"]
Range = tuple[float, float]

DEFAULT_TASK: Task = "comparison-lapse"
"""Real observers lapse, and a model without lapses then overestimates σ."""


class Model(Struct, frozen=True, forbid_unknown_fields=True):
    """All inputs of the posterior except the counts. None selects the default for the task or the data."""

    task: Task = DEFAULT_TASK
    alternatives: int = 2
    shape: ShapeName = "normal"
    log: bool = False
    direction: Direction = "auto"
    guess: float | None = None
    lapse: float | None = None
    eta: float | None = None
    mu_range: Range | None = None
    sigma_range: Range | None = None
    steps: tuple[int, int] | None = None
    mu_prior: tuple[float, float] | None = None
    """The mean and SD of a normal prior."""
    sigma_prior: tuple[float, float] | None = None
    """The median and geometric SD of a log-normal prior."""
    lapse_max: float | None = None

    def __post_init__(self) -> None:
        if not 2 <= self.alternatives <= 100:
            raise InputError(tr("A forced choice has 2 to 100 alternatives."))
        for symbol, value in (("γ", self.guess), ("λ", self.lapse), ("η", self.eta)):
            if value is not None and not 0 <= value < 1:
                raise InputError(tr("{symbol} must be at least 0 and less than 1.", symbol=symbol))
        if self.has_criterion and (self.fixed_lapse or 0) * self.response_count >= 1:
            raise InputError(tr("With {count} answers, λ must be less than 1/{count}.", count=self.response_count))
        if (self.fixed_guess or 0) + (self.fixed_lapse or 0) >= 1:
            raise InputError(tr("γ and λ must add up to less than 1."))
        for symbol, bounds in (("μ", self.mu_range), ("σ", self.sigma_range)):
            if bounds and not (max(map(abs, bounds)) <= limits.MAX_MAGNITUDE and is_resolvable_range(*bounds)):
                raise InputError(tr("The range of {symbol} must run from a lower to a higher value.", symbol=symbol))
        if self.sigma_range and self.sigma_range[0] < 0:
            raise InputError(tr("The range of σ cannot start below 0."))
        if self.steps and not all(1 <= step_count <= limits.MAX_GRID_STEPS for step_count in self.steps):
            raise InputError(tr("A grid axis has 1 to {limit} steps.", limit=f"{limits.MAX_GRID_STEPS:,}"))
        self._check_priors()

    def _check_priors(self) -> None:
        if self.mu_prior:
            mean, sd = self.mu_prior
            if not (max(abs(mean), sd) <= limits.MAX_MAGNITUDE and is_resolvable_range(mean, mean + sd / 1_000)):
                raise InputError(tr("The prior of μ needs an SD above 0."))
        if self.sigma_prior:
            median, geometric_sd = self.sigma_prior
            if not (1 / limits.MAX_MAGNITUDE <= median <= limits.MAX_MAGNITUDE and 1.001 <= geometric_sd <= 100):
                raise InputError(tr("The prior of σ needs a median above 0, and a factor from 1.001 to 100."))
        if self.lapse_max is not None and not 1e-6 <= self.lapse_max <= 0.5:
            raise InputError(tr("The limit of λ must be above 0 and at most 0.5. To have no lapses, fix λ at 0."))

    @property
    def is_signal_detection(self) -> bool:
        """Whether the parameters are d′ and c. The settings of a curve are then retained, but not used."""
        return self.task == "signal-detection"

    @property
    def joint_parameters(self) -> tuple[str, str]:
        """The names of the parameters on the two axes of the joint posterior."""
        return ("d_prime", "bias") if self.is_signal_detection else ("mu", "sigma")

    @property
    def has_criterion(self) -> bool:
        """Whether the task has a criterion C. If so, γ and η are not used."""
        return self.task in ("three-answers", "four-answers", "simultaneity")

    @property
    def has_custom_priors(self) -> bool:
        """Whether the user has specified the priors of both μ and σ."""
        if self.steps:
            return bool(self.mu_range and self.sigma_range)
        return bool((self.mu_range or self.mu_prior) and (self.sigma_range or self.sigma_prior))

    def reset_custom_priors(self) -> Model:
        """Return a copy without custom ranges, grid steps and priors, for data or an axis with different units."""
        return replace(self, mu_range=None, sigma_range=None, steps=None, mu_prior=None, sigma_prior=None)

    @property
    def response_count(self) -> int:
        """The number of response categories."""
        return {"three-answers": 3, "four-answers": 4}.get(self.task, 2)

    @property
    def has_log_axis(self) -> bool:
        """Whether the model is fitted to the log₁₀ of the levels."""
        return (self.log or self.shape == "weibull") and not self.is_signal_detection

    @property
    def has_equal_asymptotes(self) -> bool:
        """Whether γ is constrained to equal λ."""
        return self.has_criterion or (self.task == "comparison-lapse" and self.guess is None)

    @property
    def fixed_guess(self) -> float | None:
        """The fixed guess rate γ, or None if it is estimated."""
        if self.has_equal_asymptotes:
            return self.fixed_lapse
        if self.guess is not None:
            return self.guess
        return {"comparison": 0.0, "forced-choice": 1 / self.alternatives}.get(self.task)

    @property
    def fixed_lapse(self) -> float | None:
        """λ, or None if it is estimated. The textbook's models have λ = 0 unless `lapse_max` is set."""
        is_textbook = self.task == "comparison" or (self.response_count > 2 and self.steps is not None)
        return 0.0 if is_textbook and self.lapse is None and self.lapse_max is None else self.lapse

    @property
    def fixed_eta(self) -> float | None:
        """The fixed overdispersion η, or None if it is estimated."""
        return 0.0 if self.has_criterion or (self.eta is None and self.task == "comparison") else self.eta


DETECTION_MODEL = Model("signal-detection", direction="rising", guess=0.0, lapse=0.0, eta=0.0)
"""The model that signal detection is fitted with, whatever the study's other settings."""


class ReportingSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """Posterior summary settings. `threshold_percent` defaults to halfway between the fixed guess rate and 100."""

    interval: float = 0.95
    threshold_percent: float | None = None
    jnd_percent: float = 75.0
    standard: float | None = None
    """The standard stimulus magnitude, the denominator of the Weber fraction; None to use the PSE."""

    def __post_init__(self) -> None:
        if not 0.01 <= self.interval <= 0.9999:
            raise InputError(tr("The credible level must be between 1% and 99.99%."))
        if self.threshold_percent is not None and not 0 < self.threshold_percent < 100:
            raise InputError(tr("The threshold must be above 0% and below 100%."))
        if not 50 < self.jnd_percent < 100:
            raise InputError(tr("The JND must be at a percentage above 50 and below 100."))
        if self.standard is not None and not 1 / limits.MAX_MAGNITUDE <= self.standard <= limits.MAX_MAGNITUDE:
            raise InputError(tr("The standard must be above 0."))


def is_resolvable_range(low: float, high: float) -> bool:
    """Return whether the range from `low` to `high` is wide enough for a floating-point grid."""
    return high - low > max(1e-13 * max(abs(low), abs(high)), 1 / limits.MAX_MAGNITUDE)
