"""Diagnostic notices about the fit of one curve."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict

from core.analysis.psychometric import custom_grid
from core.analysis.psychometric.fitter import FitResult
from core.common.messages import CommandFix, EditFix, Notice, tr
from core.common.numbers import format_percent
from core.project.psychometric.detection_editing import arrange_rows, clear_counts
from core.project.psychometric.editing import swap_responses, update_model
from core.project.psychometric.response_counts import infer_task, sum_unused_counts
from core.psychometric.curve.diagnostics import FitDiagnostics, ModelRecommendation
from core.psychometric.curve.model_comparison import AlternativeModel
from core.psychometric.curve.posterior import Posterior
from core.psychometric.curve.prior_influence import is_prior_sensitive
from core.psychometric.curve.summary import Summary
from core.psychometric.detection.outcomes import list_levels
from core.psychometric.model.responses import get_responses
from core.psychometric.model.settings import Model
from core.psychometric.study import Counts, Study
from core.reporting.psychometric.display_names import get_response_name, get_task_name
from core.reporting.psychometric.row_errors import get_outcome_error, get_row_error

FIT_GRID_FIX = CommandFix("fit-grid")
"""The fix for a custom grid. It requires fitting every condition, so it is computed on request."""
_MAX_UNREACHED_PROBABILITY = 0.1  # The prior of λ alone puts 5% of 2AFC curves below 75%, which needs no notice.
_CONTRARY_TREND_Z = 2  # z


def _make_model_fix(field_updates: Mapping[str, object]) -> EditFix[Study]:
    return EditFix(lambda study: update_model(study, **field_updates), tuple(field_updates.items()))


def iter_notices(fit_result: FitResult, model: Model) -> Iterator[Notice[Study]]:
    """Yield notices about `fit_result`: invalid rows, prior conflicts, identifiability, grid, threshold, misfit."""
    if model.is_signal_detection and fit_result.summary is None:
        yield _make_detection_error_notice(fit_result)
        return
    if fit_result.invalid_row_indices:
        first_row_index = fit_result.invalid_row_indices[0]
        text = (
            tr("Row {row} is excluded.", row=first_row_index + 1)
            + " "
            + get_row_error(fit_result.counts.rows[first_row_index], model)
        )
        if len(fit_result.invalid_row_indices) > 1:
            text += " " + tr("Other excluded rows: {count}.", count=len(fit_result.invalid_row_indices) - 1)
        yield Notice("rows", text)
    yield from _iter_unused_count_notices(fit_result.counts, model)
    if fit_result.summary is None:
        if len(fit_result.invalid_row_indices) < len(fit_result.counts.rows) or not fit_result.invalid_row_indices:
            yield Notice("no-data", fit_result.error_message)
        return
    if not isinstance(fit_result.summary, Summary):
        return
    posterior, diagnostics = fit_result.summary.posterior, fit_result.diagnostics
    # Report only the root cause: a prior conflict causes misfit, and misfit causes weak identifiability.
    if fit_result.summary.prior_conflicts:
        yield from map(_make_prior_conflict_notice, fit_result.summary.prior_conflicts)
        return
    if not (diagnostics and diagnostics.is_misspecified):
        yield from _iter_identifiability_notices(fit_result.summary)
    if fit_result.summary.is_identified:
        yield from _iter_grid_notices(posterior)
    yield from _iter_threshold_notices(fit_result.summary)
    if diagnostics and fit_result.recommendation:
        yield from _iter_misfit_notices(diagnostics, fit_result.recommendation, model)


def _make_detection_error_notice(fit_result: FitResult) -> Notice[Study]:
    """Say why the counts give no d′: an invalid cell of the 2 × 2 table, too many levels, or a missing stimulus."""
    if len(list_levels(fit_result.counts)) > 2:
        fix = EditFix[Study](lambda study: clear_counts(study, fit_result.counts), fit_result.counts)
        return Notice("no-data", fit_result.error_message, tr("Start an empty table"), fix)
    rows = arrange_rows(fit_result.counts)
    return Notice("no-data", (rows and get_outcome_error(rows)) or fit_result.error_message)


def _iter_identifiability_notices(summary: Summary) -> Iterator[Notice[Study]]:
    if not summary.is_identified:
        yield Notice("undetermined", describe_non_identifiability(summary.posterior))
    elif is_prior_sensitive(summary.posterior):
        text = tr(
            "These data measure σ only loosely, so its interval, the JND's and the slope's rest partly on the prior. "
            "Add trials, or more extreme levels."
        )
        yield Notice("loose", text)


def _iter_unused_count_notices(counts: Counts, model: Model) -> Iterator[Notice[Study]]:
    if unused_totals := sum_unused_counts(counts, model.task):
        text = tr(
            "This task has no column for “{answers}”, so {count} trials are excluded.",
            answers="”, “".join(get_response_name(model.task, response) for response in unused_totals),
            count=f"{sum(unused_totals.values()):,.0f}",
        )
        task = infer_task(unused_totals)
        if sum_unused_counts(counts, task):
            yield Notice("unused", text)
        else:
            yield Notice("unused", text, tr("Use all responses"), _make_model_fix({"task": task, "lapse": None}))


def describe_non_identifiability(posterior: Posterior) -> str:
    """Return a message that names the unidentified parameters, the cause and a remedy."""
    identifiability, model = posterior.identifiability, posterior.model
    statuses = {"μ": identifiability.mu, "σ": identifiability.sigma} | (
        {"C": identifiability.criterion} if model.has_criterion else {}
    )
    symbols = [symbol for symbol, status in statuses.items() if status != "estimate"]
    messages_by_cause = {
        "one-level": tr("All trials are at one level. Add trials at other levels."),
        "alike": tr("Every answer is the same. Add levels where the other answer is given."),
        "flat": tr("The answers show no clear trend with the level. Add more extreme levels, or more trials."),
        "beyond": tr("The answers hardly change with the level: the curve lies beyond the levels. Add levels there."),
        "one-sided": tr("The levels show only one edge of the window. Add levels past the other."),
        "no-middle": tr(
            "No answer lies between “{greater}” and “{less}”, so C has only an upper bound.",
            **_get_response_names_by_field(model),
        ),
        "step": tr("The answers switch in one step, so σ has only an upper bound. Add levels close to the step."),
        "weak": tr("Much shallower or more distant curves fit too. Add more extreme levels, or more trials."),
    }
    if model.direction != "auto" and posterior.sign * posterior.data.trend_z < -_CONTRARY_TREND_Z:
        messages_by_cause["flat"] = tr("The answers run against the direction that is set under “More settings”.")
    assert identifiability.cause
    if model.has_custom_priors:
        return (
            messages_by_cause[identifiability.cause] + " " + tr("The values shown rest on your own priors of μ and σ.")
        )
    return (
        tr("Not determined: {parameters}.", parameters=", ".join(symbols))
        + " "
        + messages_by_cause[identifiability.cause]
    )


def _get_response_names_by_field(model: Model) -> dict[str, str]:
    return {response: get_response_name(model.task, response) for response in get_responses(model.task)}


def _make_prior_conflict_notice(name: str) -> Notice[Study]:
    symbol = {"mu": "μ", "sigma": "σ"}[name]
    text = tr("The data contradict the chosen prior of {symbol}, which pulls on the result.", symbol=symbol)
    return Notice(f"prior-{name}", text, tr("Use the default prior"), _make_model_fix({f"{name}_prior": None}))


def _iter_grid_notices(posterior: Posterior) -> Iterator[Notice[Study]]:
    model = posterior.model
    action_label, fix = (
        (tr("Fit the grid to the data"), FIT_GRID_FIX)
        if model.steps
        else (tr("Use automatic ranges"), _make_model_fix(custom_grid.AUTOMATIC_GRID_SETTINGS))
    )
    if symbols := custom_grid.find_truncated_parameters(posterior):
        text = tr("The typed range of {parameters} cuts the posterior off.", parameters=", ".join(symbols))
        yield Notice("cut-off", text, action_label, fix)
    elif symbols := custom_grid.find_coarse_parameters(posterior):
        text = tr("The grid of {parameters} is too coarse for this posterior.", parameters=", ".join(symbols))
        yield Notice("coarse", text, action_label, fix)


def _iter_threshold_notices(summary: Summary) -> Iterator[Notice[Study]]:
    target_text = f"{summary.threshold_percent:g}%"
    if not summary.posterior.identifiability.has_curve:
        return
    if not summary.threshold.is_reachable:
        text = tr("The curve does not reach {percent}, so there is no threshold at that level.", percent=target_text)
        yield Notice("unreachable", text)
    elif 1 - summary.threshold.reach_probability > _MAX_UNREACHED_PROBABILITY and summary.is_identified:
        text = tr(
            "The curve reaches {percent} with probability {chance}.",
            percent=target_text,
            chance=format_percent(summary.threshold.reach_probability),
        )
        if summary.estimates["threshold"].is_identified:
            text += " " + tr("The threshold assumes that it does.")
        yield Notice("barely-reachable", text)


def _iter_misfit_notices(
    diagnostics: FitDiagnostics, recommendation: ModelRecommendation, model: Model
) -> Iterator[Notice[Study]]:
    diagnosis, alternative = "", recommendation.alternative
    if diagnostics.peak_sign < 0:
        diagnosis = tr("The proportion falls and then rises, as that of “different” does in a simultaneity task.")
    elif diagnostics.peak_sign:
        diagnosis = tr("The proportion rises and then falls, as that of “same” does in a simultaneity task.")
    elif diagnostics.is_below_chance:
        diagnosis = tr(
            "Some scores are far below the chance level of {chance}.", chance=format_percent(model.fixed_guess or 0)
        )
    elif diagnostics.is_poor_fit:
        diagnosis = tr("This model does not fit the data well.")
    if alternative:
        reason, action_label = _describe_alternative(alternative, recommendation.has_multiple_curves)
        yield Notice(
            "misfit", f"{diagnosis} {reason}".strip(), action_label, _make_alternative_model_fix(alternative, model)
        )
    elif diagnostics.is_poor_fit and not (
        diagnostics.peak_sign or diagnostics.is_below_chance or recommendation.use_log_axis
    ):
        yield Notice("misfit", diagnosis + " " + tr("Check the residuals, and try another shape."))
    elif diagnosis and not recommendation.use_log_axis:
        yield Notice("misfit", diagnosis)
    if recommendation.use_log_axis:
        text = tr("The levels rise in ratios over a wide range, which suits a log axis.")
        yield Notice(
            "log-axis",
            text if alternative else f"{diagnosis} {text}".strip(),
            tr("Use a log axis"),
            _make_model_fix({"log": True}),
        )


def _describe_alternative(alternative: AlternativeModel, has_multiple_curves: bool) -> tuple[str, str]:
    if alternative.kind == "lapses":
        reason, action_label = tr("Allowing for lapses explains the data better."), tr("Estimate lapse rate")
    else:
        reason = tr("The task “{task}” explains the data better.", task=get_task_name(alternative.model))
        action_label = tr("Swap responses and use this task") if alternative.is_swapped else tr("Use this task")
    return reason + (" " + tr("That holds for all the curves together.") if has_multiple_curves else ""), action_label


def _make_alternative_model_fix(alternative: AlternativeModel, model: Model) -> EditFix[Study]:
    field_updates = {
        field: value for field, value in asdict(alternative.model).items() if value != getattr(model, field)
    }
    if not alternative.is_swapped:
        return _make_model_fix(field_updates)
    return EditFix(
        lambda study: update_model(swap_responses(study, {curve.id for curve in study.curves}), **field_updates),
        alternative,
    )
