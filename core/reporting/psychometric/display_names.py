"""Translated display names of tasks, shapes, responses and quantities."""

from core.common.messages import tr
from core.common.numbers import format_exact
from core.common.preparation import ColumnRole
from core.psychometric.curve.comparison import Comparison
from core.psychometric.group.measures import Measure
from core.psychometric.model.responses import get_responses
from core.psychometric.model.settings import Model, ShapeName, Task

PARAMETER_SYMBOLS = {
    "mu": "μ", "sigma": "σ", "criterion": "C", "guess": "γ", "lapse": "λ", "eta": "η", "d_prime": "d′", "bias": "c",
}  # fmt: skip


def get_task_names() -> dict[Task, str]:
    """Return the display name of each task."""
    return {
        "comparison": tr("Comparison (textbook)"),
        "comparison-lapse": tr("Comparison with lapses"),
        "yes-no": tr("Yes/no"),
        "forced-choice": tr("Forced choice"),
        "three-answers": tr("Three answers (with “equal”)"),
        "four-answers": tr("Four answers"),
        "simultaneity": tr("Simultaneity (same/different)"),
        "signal-detection": tr("Signal detection (d′)"),
    }


def get_task_name(model: Model) -> str:
    """Return the display name of the model's task, with the number of alternatives for forced choice."""
    if model.task == "forced-choice":
        return tr("{count}-alternative forced choice", count=model.alternatives)
    return get_task_names()[model.task]


def get_shape_names() -> dict[ShapeName, str]:
    """Return the display name of each sigmoid shape."""
    return {
        "normal": tr("Normal"),
        "logistic": tr("Logistic"),
        "gumbel": tr("Gumbel"),
        "reversed-gumbel": tr("Reversed Gumbel"),
        "weibull": tr("Weibull"),
    }


def get_response_name(task: Task, response: str) -> str:
    """Return the display name in `task` of the `Row` field `response`."""
    greater_name, less_name = {
        "yes-no": (tr("Yes"), tr("No")),
        "signal-detection": (tr("Yes"), tr("No")),
        "forced-choice": (tr("Correct"), tr("Wrong")),
        "simultaneity": (tr("Same"), tr("Different")),
    }.get(task, (tr("Greater"), tr("Less")))
    return {
        "greater": greater_name,
        "probably_greater": tr("Probably greater"),
        "equal": tr("Equal"),
        "probably_less": tr("Probably less"),
        "less": less_name,
    }[response]


def get_response_names(task: Task) -> list[str]:
    """Return the display names of the responses of `task`, in order."""
    return [get_response_name(task, response) for response in get_responses(task)]


def get_outcome_names() -> dict[ColumnRole, str]:
    """Return the display name of each outcome of signal detection, in the order of `Outcomes`."""
    return {
        "hits": tr("Hit"),
        "misses": tr("Miss"),
        "false_alarms": tr("False alarm"),
        "correct_rejections": tr("Correct rejection"),
    }


def get_proportion_label(task: Task) -> str:
    """Return the label of the proportion axis for `task`."""
    if task == "yes-no":
        return tr("Proportion “yes”")
    if task == "simultaneity":
        return tr("Proportion “same”")
    if len(get_responses(task)) > 2:
        return tr("Proportion of answers")
    return tr("Proportion correct") if task == "forced-choice" else tr("Proportion “greater”")


def format_exact_percent(fraction: float) -> str:
    """Format `fraction` as a percentage with up to six significant digits."""
    return f"{100 * fraction:g}%"


def get_midpoint_name(task: Task) -> str:
    """Return the task's term for the midpoint: PSE, PSS or Midpoint."""
    names_by_task = {"yes-no": tr("Midpoint"), "forced-choice": tr("Midpoint"), "simultaneity": tr("PSS")}
    return names_by_task.get(task, tr("PSE"))


def get_jnd_name(percent: float) -> str:
    """Return the display name of the JND, with `percent` unless it is 75."""
    return tr("JND") if percent == 75 else f"{tr('JND')} {format_exact(round(percent, 2))}%"


def get_measure_name(measure: Measure) -> str:
    """Return the display name of a group measure, without its unit, as a contrast uses it."""
    return {
        "mu": "μ",
        "pse": get_midpoint_name(measure.task),
        "threshold": tr("{percent}% threshold", percent=format_exact(round(measure.percent, 2))),
        "jnd": get_jnd_name(measure.percent),
        "window": tr("Window"),
        "d_prime": tr("Sensitivity d′"),
        "bias": tr("Criterion c"),
    }[measure.key]


def get_measure_label(measure: Measure) -> str:
    """Return the display name of a group measure with its unit, for labelling a value."""
    return get_measure_name(measure) + (" (log₁₀)" if measure.is_in_log_units else "")


def get_quantity_names(model: Model, percent: float, jnd_percent: float = 75) -> dict[str, str]:
    """Return the display names of the main quantities of `model`, by key, in reporting order."""
    if model.is_signal_detection:
        return {
            "d_prime": tr("Sensitivity d′"),
            "bias": tr("Criterion c"),
            "hit_rate": tr("Hit rate"),
            "false_alarm_rate": tr("False-alarm rate"),
        }
    midpoint_name = get_midpoint_name(model.task)
    names = {"pse": midpoint_name, "mu": "μ (log₁₀)"} if model.has_log_axis else {"pse": f"{midpoint_name} μ"}
    unit = get_unit_suffix(model)
    scale_names = {"sigma": "σ" + unit, "jnd": get_jnd_name(jnd_percent) + unit}
    window_names = (
        {"window": tr("Window 2C") + unit, "criterion": tr("Criterion C") + unit} if model.has_criterion else {}
    )
    names |= (
        window_names | scale_names
        if model.task == "simultaneity"
        else scale_names | dict(reversed(window_names.items()))
    )
    threshold_name = tr("Threshold {percent}%", percent=format_exact(round(percent, 2)))
    names["threshold"] = midpoint_name if model.has_criterion and percent == 50 else threshold_name
    if not model.has_criterion:
        names["slope"] = tr("Slope")
    return names | get_nuisance_names(model)


def get_unit_suffix(model: Model) -> str:
    """Return the suffix for quantities in log units, or "" on a linear axis."""
    return " (log₁₀)" if model.has_log_axis else ""


def get_derived_quantity_names(model: Model) -> dict[str, str]:
    """Return the display names of the derived quantities. A summary has those that apply to its model and levels."""
    return {
        "weber_fraction": tr("Weber fraction"),
        "width": tr("Width 5–95%") + get_unit_suffix(model),
        "weibull_alpha": tr("Weibull α"),
        "weibull_beta": tr("Weibull β"),
        "window_start": tr("Window from"),
        "window_end": tr("Window to"),
    }


def get_nuisance_names(model: Model) -> dict[str, str]:
    """Return the display names of the nuisance parameters (γ, λ, η) that `model` estimates."""
    names = {}
    if model.fixed_guess is None and not model.has_equal_asymptotes:
        names["guess"] = tr("Guess γ")
    if model.fixed_lapse is None:
        names["lapse"] = tr("Lapse λ") + (" = γ" if model.has_equal_asymptotes and not model.has_criterion else "")
    if model.fixed_eta is None:
        names["eta"] = tr("Overdispersion η")
    return names


def get_contrast_labels(comparison: Comparison) -> dict[str, tuple[str, str]]:
    """Return the display name and operator symbol of each contrast."""
    difference_label = tr("Difference in centre") if comparison.is_window_centre else tr("Difference in threshold")
    return {
        "threshold_ratio": (tr("Ratio of centres") if comparison.is_window_centre else tr("Ratio of thresholds"), "/"),
        "threshold_difference": (difference_label, "−"),
        "jnd_ratio": (tr("Ratio of JNDs"), "/"),
        "window_ratio": (tr("Ratio of windows"), "/"),
        "d_prime_difference": (tr("Difference in d′"), "−"),
        "bias_difference": (tr("Difference in c"), "−"),
    }
