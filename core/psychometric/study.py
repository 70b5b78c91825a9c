"""The input of a psychometric analysis: curves of counts, their labels, and the model."""

from math import inf, isfinite
from typing import Literal

from msgspec import Struct, field

from core.common import limits
from core.common.messages import InputError, tr
from core.common.numbers import Cell, is_numeric
from core.common.preparation import ImportSettings
from core.psychometric.model.settings import Model, ReportingSettings

ParameterName = Literal["mu", "sigma", "criterion", "d_prime", "bias"]
LawKind = Literal["line", "log", "power", "noise-variance", "noise-sd"]

MAX_PLANNED_PARTICIPANTS, _MAX_PLANNED_TRIALS = 2_000, 10_000  # beyond any psychophysical study


class Row(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False, forbid_unknown_fields=True):
    """A stimulus level and a count per response. Counts that the task does not use are retained for a task change."""

    level: Cell = ""
    greater: Cell = ""
    """Also "yes", "correct" and "same"; `less` is the opposite response."""
    less: Cell = ""
    equal: Cell = ""
    probably_greater: Cell = ""
    probably_less: Cell = ""
    included: bool = True


class Counts(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """A curve's rows, stored separately from its labels so that relabelling does not trigger a refit."""

    rows: tuple[Row, ...] = ()


class Curve(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The counts and labels of one psychometric function."""

    name: str = ""
    """Empty if the participant and the factor levels identify the curve."""
    counts: Counts = Counts()
    participant: str = ""
    factors: tuple[tuple[str, str], ...] = ()
    """(factor, level) pairs."""
    id: int = 0
    """Unique within a study and immutable. Assigned by `editing.add_curves`."""
    example_counts: Counts | None = field(default=None, name="example")
    """The simulated counts that the curve started from, if it came with an example."""
    session: str = ""
    """Which session this is, where a participant's sessions in one condition are kept apart as repeats."""

    @property
    def title(self) -> str:
        """The name, or else the participant and factor levels joined by commas."""
        has_multiple_labels = (
            len(self.factors) + bool(self.participant) > 1
        )  # A number among several labels needs its factor name.
        levels = [
            f"{factor} {level}" if has_multiple_labels and is_numeric(level) else level
            for factor, level in self.factors
        ]
        return self.name or ", ".join(filter(None, [self.participant, *levels, self.session]))

    @property
    def is_example(self) -> bool:
        """Whether more than half of the rows are unchanged example rows."""
        rows = self.counts.rows
        return self.example_counts is not None and 2 * len(set(rows) & set(self.example_counts.rows)) > len(rows)


class Covariate(Struct, frozen=True, forbid_unknown_fields=True):
    """A number for each participant, such as age."""

    name: str
    values: tuple[tuple[str, float], ...]
    """(participant, value) pairs."""
    is_included: bool = True
    """Whether it enters the model."""

    def __post_init__(self) -> None:
        for participant, value in self.values:
            if not isfinite(value):
                raise InputError(
                    tr(
                        "The covariate {covariate} of {participant} is not a finite number.",
                        covariate=self.name,
                        participant=participant,
                    )
                )


class PlanTarget(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The key of a measure, and the labels of an effect on it."""

    measure: str
    factor: str
    levels: tuple[str, ...] = ()
    other_factor: str = ""
    other_levels: tuple[str, ...] = ()


class PlanSettings(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a new study is planned for."""

    target: PlanTarget | None = None
    """None for the study's first effect."""
    effect_size: float | None = None
    """The true difference or ratio, or None to draw it from the posterior."""
    participant_count: int | None = None
    """None for the fewest that reach `probability`."""
    trial_count: int | None = None
    """At each level, or None for the study's own number."""
    probability: float = 0.8
    is_reported: bool = False
    """Whether the report and the workbook include the plan."""

    def __post_init__(self) -> None:
        if self.participant_count is not None and not 2 <= self.participant_count <= MAX_PLANNED_PARTICIPANTS:
            raise InputError(tr("A plan can have from 2 to {limit} participants.", limit=MAX_PLANNED_PARTICIPANTS))
        if self.trial_count is not None and not 1 <= self.trial_count <= _MAX_PLANNED_TRIALS:
            raise InputError(tr("A plan can have from 1 to {limit} trials a level.", limit=_MAX_PLANNED_TRIALS))
        if not 0 < self.probability < 1:
            raise InputError(tr("The target must lie between 0% and 100%."))


class Study(Struct, frozen=True, forbid_unknown_fields=True):
    """A set of curves with their shared model and reporting settings."""

    curves: tuple[Curve, ...] = (Curve("A"),)
    model: Model = Model()
    reporting: ReportingSettings = ReportingSettings()
    stimulus: str = ""
    compared_ids: tuple[int, int] | None = field(default=None, name="compared")
    """The ids of two curves."""
    level_orders: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """(factor, levels) pairs for the factors with a user-defined level order."""
    excluded_participants: tuple[tuple[str, str], ...] = field(default=(), name="left_out")
    """(participant, reason) pairs. Their curves are retained but excluded from the group analysis."""
    import_history: tuple[ImportSettings, ...] = field(default=(), name="preparations")
    """The settings of each import, in chronological order."""
    is_task_chosen: bool = False
    """Whether the user chose the task. Otherwise a comparison has lapses except on the textbook grid."""
    covariates: tuple[Covariate, ...] = ()
    shared_parameters: tuple[tuple[ParameterName, str], ...] = ()
    """(parameter, factor) pairs: the parameter does not depend on the factor."""
    effect_prior_scales: tuple[tuple[ParameterName, float], ...] = ()
    """The Bayes factors' prior SD of a difference in μ (in axis units), ln σ or ln C, where it is not the default."""
    equivalence_bounds: tuple[tuple[ParameterName, float], ...] = ()
    """The smallest effect of interest: a difference, or a ratio for a measure whose effects are ratios."""
    laws: tuple[tuple[str, LawKind], ...] = ()
    """(factor, law) pairs: the law that is fitted to the cells' estimates over that numeric factor."""
    plan: PlanSettings = PlanSettings()

    def __post_init__(self) -> None:
        if not self.curves:
            raise InputError(tr("A project needs at least one condition."))
        limits.check_limit(len(self.curves), limits.MAX_CONDITIONS, tr("conditions"))
        limits.check_limit(sum(len(curve.counts.rows) for curve in self.curves), limits.MAX_ROWS, tr("rows"))
        curve_ids = {curve.id for curve in self.curves}
        if len(curve_ids) < len(self.curves):
            raise InputError(tr("Two curves have the same id."))
        if self.compared_ids and not curve_ids.issuperset(self.compared_ids):
            raise InputError(tr("The comparison names a condition that does not exist."))
        if len({covariate.name for covariate in self.covariates}) < len(self.covariates):
            raise InputError(tr("Two covariates have the same name."))
        if not all(0 < value < inf for _, value in (*self.effect_prior_scales, *self.equivalence_bounds)):
            raise InputError(tr("A prior scale or a smallest effect of interest must be a number above 0."))

    def get_curve_index(self, curve_id: int) -> int:
        """Return the index in `curves` of the curve with `curve_id`."""
        return [curve.id for curve in self.curves].index(curve_id)
