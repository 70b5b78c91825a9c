"""Fit a study's curves, and cache each fit by its counts and model."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from core.common.cache import cached
from core.common.messages import InputError, tr
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.psychometric.curve import model_comparison
from core.psychometric.curve.comparison import Comparison, compare_curves
from core.psychometric.curve.diagnostics import (
    CurveEvidence,
    FitDiagnostics,
    ModelRecommendation,
    diagnose_fit,
    recommend_model,
)
from core.psychometric.curve.goodness_of_fit import GoodnessOfFit
from core.psychometric.curve.model_comparison import AlternativeModel, ShapeRanking
from core.psychometric.curve.posterior import Posterior, fit_posterior
from core.psychometric.curve.summary import Summary, summarise_posterior
from core.psychometric.detection.outcomes import build_detection_data
from core.psychometric.detection.posterior import fit_detection
from core.psychometric.detection.summary import ConditionSummary, DetectionSummary, summarise_detection
from core.psychometric.grid.observations import Observations, build_observations
from core.psychometric.model.settings import Model, ReportingSettings
from core.psychometric.study import Counts, Study

_MAX_EVIDENCE_CURVES = 40  # The sample size for model comparison in a larger study.


@dataclass(frozen=True)
class FitResult:
    """One curve's summary or error message. The last four fields are set only if diagnostics were requested."""

    name: str
    counts: Counts
    invalid_row_indices: list[int]
    summary: ConditionSummary | None
    error_message: str
    goodness: GoodnessOfFit | None = None
    shape_ranking: ShapeRanking = field(default_factory=list)
    diagnostics: FitDiagnostics | None = None
    recommendation: ModelRecommendation | None = None

    @property
    def curve_summary(self) -> Summary | None:
        """The summary, if it is that of a psychometric function."""
        return self.summary if isinstance(self.summary, Summary) else None


@cached
def _build_observations(counts: Counts, model: Model) -> tuple[Observations, list[int]]:
    return build_observations(counts, model)


@cached
def fit_counts(counts: Counts, model: Model, progress: ProgressCallback = ignore_progress) -> Posterior:
    """Return the posterior of `model` for `counts`. Raise InputError if they cannot be fitted."""
    return fit_posterior(_build_observations(counts, model)[0], model, progress)


@cached
def summarise_counts(
    counts: Counts, model: Model, reporting: ReportingSettings, progress: ProgressCallback = ignore_progress
) -> Summary:
    """Return the summary of the posterior for `counts`. Raise InputError if they cannot be fitted."""
    return summarise_posterior(fit_counts(counts, model, progress), reporting)


@cached
def _summarise_detection_counts(counts: Counts, reporting: ReportingSettings) -> DetectionSummary:
    return summarise_detection(fit_detection(build_detection_data(counts)), reporting)


@cached
def rank_shapes(counts: Counts, model: Model, progress: ProgressCallback = ignore_progress) -> ShapeRanking:
    """Rank the shapes of the curve by their marginal likelihood for `counts`."""
    return model_comparison.rank_shapes(fit_counts(counts, model, progress), progress)


def fit_curve(
    study: Study, curve_index: int, progress: ProgressCallback = ignore_progress, with_diagnostics: bool = False
) -> FitResult:
    """Return the fit of the curve at `curve_index`.

    `with_diagnostics` adds the goodness of fit, the shape ranking and a model recommendation, which need several
    more fits. Signal detection has none of them, since its two parameters fit any two rates.
    """
    curve, model = study.curves[curve_index], study.model
    base_fields = curve.title, curve.counts, _build_observations(curve.counts, model)[1]
    try:
        if model.is_signal_detection:
            return FitResult(*base_fields, _summarise_detection_counts(curve.counts, study.reporting), "")
        summary = summarise_counts(
            curve.counts, model, study.reporting, scale_progress(progress, 0, 1 + with_diagnostics)
        )
    except InputError as error:
        return FitResult(*base_fields, None, str(error))
    if not with_diagnostics:
        return FitResult(*base_fields, summary, "")
    shape_ranking = rank_shapes(curve.counts, model, scale_progress(progress, 2, 4))
    curve_count = len(study.curves)
    # A fixed random order samples a sorted study without bias.
    sample_indices = np.random.default_rng(0).permutation(curve_count)[:_MAX_EVIDENCE_CURVES].tolist()
    sample = tuple(study.curves[index].counts for index in sample_indices)
    recommendation = _recommend_model(
        sample, curve_count, model, study.reporting, study.is_task_chosen, scale_progress(progress, 3, 4)
    )
    diagnostics = diagnose_fit(summary, curve_count)
    return FitResult(*base_fields, summary, "", summary.goodness_of_fit, shape_ranking, diagnostics, recommendation)


def fit_study(
    study: Study, progress: ProgressCallback = ignore_progress, with_diagnostics: bool = False
) -> list[FitResult]:
    """Return the fit of every curve in `study`."""
    fit_results, curve_count = [], len(study.curves)
    for curve_index in range(curve_count):
        progress(curve_index / curve_count)
        fit_results.append(
            fit_curve(study, curve_index, scale_progress(progress, curve_index, curve_count), with_diagnostics)
        )
    return fit_results


@cached
def _recommend_model(
    sample: tuple[Counts, ...],
    curve_count: int,
    model: Model,
    reporting: ReportingSettings,
    is_task_chosen: bool,
    progress: ProgressCallback,
) -> ModelRecommendation | None:
    """Recommend a model for a study of `curve_count` curves from a `sample` of them."""
    evidence = []
    for index, counts in enumerate(sample):
        with suppress(InputError):
            summary = summarise_counts(counts, model, reporting, scale_progress(progress, index, 2 * len(sample)))
            compare_models = partial(_compute_log_bayes_factor, counts, model, scale_progress(progress, 1, 2))
            evidence.append(CurveEvidence(summary, compare_models))
    return recommend_model(evidence, curve_count, curve_count / len(sample), is_task_chosen) if evidence else None


def _compute_log_bayes_factor(
    counts: Counts, model: Model, progress: ProgressCallback, alternative: AlternativeModel
) -> float:
    alternative_log_evidence = _compute_log_evidence(counts, model, alternative.model, alternative.is_swapped, progress)
    log_evidence = _compute_log_evidence(counts, model, model, False, progress)
    return (
        0.0 if alternative_log_evidence == log_evidence else alternative_log_evidence - log_evidence
    )  # both may be −∞


@cached
def _compute_log_evidence(
    counts: Counts, fitted_model: Model, model: Model, is_swapped: bool, progress: ProgressCallback
) -> float:
    return model_comparison.compute_log_evidence(
        fit_counts(counts, fitted_model, progress), model, progress, is_swapped
    )


def compare_selected_curves(study: Study, fit_results: list[FitResult]) -> Comparison:
    """Compare the two curves in `study.compared_ids`. Raise InputError if they are not two distinct fitted curves."""
    if study.compared_ids is None or study.compared_ids[0] == study.compared_ids[1]:
        raise InputError(tr("Choose two different conditions to compare."))
    named_summaries = []
    for fit_result in (fit_results[study.get_curve_index(curve_id)] for curve_id in study.compared_ids):
        if fit_result.summary is None:
            raise InputError(f"{fit_result.name}: {fit_result.error_message}")
        named_summaries.append((fit_result.name, fit_result.summary))
    return compare_curves(named_summaries[0], named_summaries[1], study.reporting.interval)
