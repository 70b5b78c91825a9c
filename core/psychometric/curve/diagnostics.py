"""Diagnose a curve's fit and recommend an alternative model.

A study's curves share one model, so a recommendation uses the summed log Bayes factors of all curves.
"""

from collections.abc import Callable, Sequence
from copy import replace
from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np

from core.psychometric.curve import model_comparison
from core.psychometric.curve.goodness_of_fit import is_poor_fit
from core.psychometric.curve.model_comparison import AlternativeModel
from core.psychometric.curve.posterior import Posterior
from core.psychometric.curve.summary import Summary
from core.psychometric.forced_choice import MAX_ALTERNATIVES, MAX_CURVE_COUNT, compute_forced_choice_evidence

_SUSPECT_P_VALUE = 0.25  # Alternative models are not fitted if the predictive p-value is higher.
_MAX_P_VALUE_DIVISOR = 5  # A shared misfit is evident in at least one curve, so the correction is capped.
_SUSPECT_ETA = 0.2  # Three times the prior median; a larger η can mask a misfit in the p-value.
_BELOW_CHANCE_Z = 4  # With 1,000 levels at chance, one study in 30 has a level this low.
_MAX_SUSPECT_CURVES = 3  # The number of worst-fitting curves that propose alternative models.
_MIN_LOG_BF_POOR_FIT = log(3)  # Needed to replace a model that fits poorly.
_MIN_LOG_BF_GOOD_FIT = log(100)  # Needed to replace a model that fits adequately.
_PARSIMONY_MARGIN = _MIN_LOG_BF_POOR_FIT / 2  # A simpler model is preferred within this log Bayes factor of the best.
_EARLY_STOP_LOG_BF = log(0.001)  # The true model's running sum falls this low with probability ≤ 0.001.


class CurveEvidence(NamedTuple):
    """A curve's summary, and a function that scores alternative models on its data."""

    summary: Summary
    log_bayes_factor: Callable[[AlternativeModel], float]
    """Returns the log Bayes factor of an alternative model against the current one, for this curve."""


@dataclass(frozen=True)
class FitDiagnostics:
    """The misfit diagnostics of one curve."""

    is_poor_fit: bool
    """Whether the predictive p-value is significant after correction for the number of curves."""
    peak_sign: int
    is_below_chance: bool
    is_suspect: bool

    @property
    def is_misspecified(self) -> bool:
        """Whether the fit is poor, or the data are non-monotonic or below chance."""
        return self.is_poor_fit or bool(self.peak_sign) or self.is_below_chance


@dataclass(frozen=True)
class ModelRecommendation:
    """The recommended model changes for a study."""

    alternative: AlternativeModel | None
    use_log_axis: bool
    has_multiple_curves: bool


def diagnose_fit(summary: Summary, curve_count: int) -> FitDiagnostics:
    """Compute the misfit diagnostics of one of `curve_count` curves."""
    posterior, p_value = summary.posterior, summary.goodness_of_fit.p_value
    is_overdispersed = "eta" in posterior.marginals and posterior.marginals["eta"].compute_quantile(0.5) > _SUSPECT_ETA
    is_suspect = p_value < _SUSPECT_P_VALUE / min(curve_count, _MAX_P_VALUE_DIVISOR) or is_overdispersed
    peak_sign = model_comparison.detect_peak(posterior) if is_suspect or not summary.is_identified else 0
    if posterior.model.task == "simultaneity":
        peak_sign = min(peak_sign, 0)  # This task expects a peak.
    is_weakly_identified = posterior.identifiability.cause in ("weak", "one-sided")
    return FitDiagnostics(
        is_poor_fit(p_value, curve_count), peak_sign, _is_below_chance(posterior), is_suspect or is_weakly_identified
    )


def _is_below_chance(posterior: Posterior) -> bool:
    chance_rate = posterior.model.fixed_guess
    if posterior.model.task != "forced-choice" or not chance_rate:
        return False
    points = posterior.data.bin_rows()
    z = (points.greater - chance_rate * points.trials) / np.sqrt(chance_rate * (1 - chance_rate) * points.trials)
    return bool(z.min() < -_BELOW_CHANCE_Z)


def _find_forced_choice(curve_evidence: Sequence[CurveEvidence]) -> AlternativeModel | None:
    """Return the forced choice that the counts favour over a comparison, which can fit them well and still be wrong."""
    model = curve_evidence[0].summary.posterior.model
    if not model.task.startswith("comparison") or model.steps or model.guess is not None:
        return None
    curves = [evidence.summary.posterior.data for evidence in curve_evidence[:MAX_CURVE_COUNT]]
    evidence = compute_forced_choice_evidence(
        [curve.select_rows(np.isfinite(curve.x)) for curve in curves], MAX_ALTERNATIVES
    )
    if evidence is None or evidence.log_bayes_factor < 0:
        return None
    return AlternativeModel(
        replace(model, task="forced-choice", alternatives=evidence.alternatives, lapse=None, eta=None, lapse_max=None),
        "task",
    )


def recommend_model(
    curve_evidence: Sequence[CurveEvidence], curve_count: int, weight: float, is_task_chosen: bool = True
) -> ModelRecommendation:
    """Recommend an alternative model if the Bayes factors of the curves favour one.

    `curve_evidence` covers the curves in a random order, or a sample in which each represents `weight` curves.
    Unless `is_task_chosen`, a forced choice needs only moderate evidence, since typed counts pass no import's question.
    """

    def sum_log_bayes_factors(alternative: AlternativeModel, first_evidence: CurveEvidence) -> float:
        total_log_bayes_factor = first_evidence.log_bayes_factor(alternative)
        for evidence in curve_evidence:
            if total_log_bayes_factor < _EARLY_STOP_LOG_BF:
                break
            total_log_bayes_factor += (
                0 if evidence is first_evidence else weight * evidence.log_bayes_factor(alternative)
            )
        return total_log_bayes_factor

    diagnosed_curves = [(diagnose_fit(evidence.summary, curve_count), evidence) for evidence in curve_evidence]
    suspect_curves = [
        (diagnostics, evidence)
        for diagnostics, evidence in diagnosed_curves
        if diagnostics.is_suspect or diagnostics.is_misspecified
    ]
    suspect_curves.sort(
        key=lambda diagnosed_curve: (
            not diagnosed_curve[0].is_misspecified,
            diagnosed_curve[1].summary.goodness_of_fit.p_value,
        )
    )
    log_bayes_factors: dict[AlternativeModel, float] = {}
    for _, evidence in suspect_curves[:_MAX_SUSPECT_CURVES]:
        for alternative in model_comparison.list_alternative_models(evidence.summary.posterior):
            if alternative not in log_bayes_factors and evidence.log_bayes_factor(alternative) > _MIN_LOG_BF_POOR_FIT:
                log_bayes_factors[alternative] = sum_log_bayes_factors(alternative, evidence)
    min_log_bayes_factor = (
        _MIN_LOG_BF_POOR_FIT
        if any(diagnostics.is_misspecified for diagnostics, _ in suspect_curves)
        else _MIN_LOG_BF_GOOD_FIT
    )
    candidate_threshold = max(min_log_bayes_factor, max(log_bayes_factors.values(), default=0) - _PARSIMONY_MARGIN)
    candidates = [
        alternative
        for alternative, log_bayes_factor in log_bayes_factors.items()
        if log_bayes_factor > candidate_threshold
    ]
    best_alternative = min(
        candidates,
        key=lambda alternative: (model_comparison.get_complexity_rank(alternative), -log_bayes_factors[alternative]),
        default=None,
    )
    if not (best_alternative or is_task_chosen) and (forced_choice := _find_forced_choice(curve_evidence)):
        log_bayes_factors[forced_choice] = sum_log_bayes_factors(forced_choice, curve_evidence[0])
        best_alternative = forced_choice if log_bayes_factors[forced_choice] > _MIN_LOG_BF_POOR_FIT else None

    # Geometric level spacing implies a log axis, so recommend it unless the data favour a linear one.
    posteriors = [evidence.summary.posterior for evidence in curve_evidence]
    log_axis_alternative = AlternativeModel(model_comparison.to_log_axis(posteriors[0].model), "log")
    log_axis_log_bayes_factor = (
        sum_log_bayes_factors(log_axis_alternative, curve_evidence[0])
        if model_comparison.is_log_spaced(posteriors)
        else -np.inf
    )
    use_log_axis = bool(log_axis_log_bayes_factor > -_MIN_LOG_BF_POOR_FIT)
    if (
        best_alternative and log_axis_log_bayes_factor > log_bayes_factors[best_alternative] - _MIN_LOG_BF_POOR_FIT
    ):  # The alternative task only compensated for the axis.
        best_alternative = None
    return ModelRecommendation(best_alternative, use_log_axis, curve_count > 1)
