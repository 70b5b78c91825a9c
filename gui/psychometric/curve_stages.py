"""Result stages for the single-curve pages."""

from copy import replace
from dataclasses import dataclass, field

from core.analysis.psychometric.fitter import FitResult, fit_curve
from core.common.messages import Notice, format_excerpt, tr
from core.common.progress import ProgressCallback
from core.plotting.description import Figure
from core.psychometric.curve.goodness_of_fit import is_poor_fit
from core.psychometric.detection.summary import DetectionSummary
from core.psychometric.study import Study
from core.reporting.figures import curves, detection, posterior
from core.reporting.psychometric.curve import tables
from core.reporting.psychometric.curve.notices import iter_notices
from core.reporting.results import ResultTable


@dataclass(frozen=True)
class FitStage:
    """Fit result of one curve, with its figures and estimate tables."""

    result: FitResult
    notices: list[Notice[Study]]
    joint_figure: Figure | None = None
    curve_figure: Figure | None = None
    nuisance_figure: Figure | None = None
    estimates: ResultTable | None = None
    caption: str = ""
    all_estimates: ResultTable | None = None
    has_poor_fit: bool = False
    distributions_figure: Figure | None = None


@dataclass(frozen=True)
class GoodnessOfFitStage:
    """Goodness-of-fit results and shape comparison of one curve."""

    notices: list[Notice[Study]] = field(default_factory=list)
    residual_figure: Figure | None = None
    goodness_table: ResultTable | None = None
    shapes_table: ResultTable | None = None
    conclusion: str = ""


def _collect_curve_notices(study: Study, fit_result: FitResult) -> list[Notice[Study]]:
    """Return the notices for `fit_result`, or none if it has no rows: the plots then show instructions."""
    prefix = f"{format_excerpt(fit_result.name)}: " if len(study.curves) > 1 else ""
    return [
        replace(notice, text=prefix + notice.text)
        for notice in iter_notices(fit_result, study.model)
        if fit_result.counts.rows
    ]


def compute_fit_stage(study: Study, index: int, progress: ProgressCallback) -> FitStage:
    """Fit curve `index` of `study` and build its figures and tables."""
    fit_result = fit_curve(study, index, progress)
    curve_notices, summary = _collect_curve_notices(study, fit_result), fit_result.summary
    if summary is None:
        return FitStage(fit_result, curve_notices)
    if isinstance(summary, DetectionSummary):
        return _build_detection_stage(fit_result, summary, curve_notices)
    trial_count_text, level = f"{summary.posterior.data.trials.sum():,.0f}", tables.format_next_level(summary)
    caption = tr("{trials} trials. The most informative next level is {level}.", trials=trial_count_text, level=level)
    has_poor_fit = is_poor_fit(summary.goodness_of_fit.p_value, len(study.curves))
    if has_poor_fit:
        caption = tr("The model does not fit, so these numbers may be far off.")
    figures = (
        posterior.build_joint_figure(summary),
        curves.build_curve_figure(study, summary, show_next_trial=not has_poor_fit),
        posterior.build_nuisance_figure(summary),
    )
    return FitStage(
        fit_result,
        curve_notices,
        *figures,
        tables.build_estimates_table(summary, include_derived=False),
        caption,
        tables.build_estimates_table(summary),
        has_poor_fit,
    )


def _build_detection_stage(fit_result: FitResult, summary: DetectionSummary, notices: list[Notice[Study]]) -> FitStage:
    noise_count, signal_count = (f"{count:,.0f}" for count in summary.posterior.data.trials)
    estimates = tables.build_estimates_table(summary)
    return FitStage(
        fit_result,
        notices,
        posterior.build_joint_figure(summary),
        detection.build_roc_figure(summary),
        estimates=estimates,
        caption=tr(
            "{signal} signal and {noise} noise trials. c > 0 favours “no”.",
            signal=signal_count,
            noise=noise_count,
        ),
        all_estimates=estimates,
        distributions_figure=detection.build_distributions_figure(summary),
    )


def compute_goodness_of_fit_stage(study: Study, index: int, progress: ProgressCallback) -> GoodnessOfFitStage:
    """Compute the goodness of fit and the shape comparison for curve `index` of `study`."""
    fit_result = fit_curve(study, index, progress, with_diagnostics=True)
    curve_notices, goodness = _collect_curve_notices(study, fit_result), fit_result.goodness
    if not (fit_result.curve_summary and goodness):
        return GoodnessOfFitStage(curve_notices)
    conclusion = tr("The data stray from the curve no more than the model expects.")
    if is_poor_fit(goodness.p_value, len(study.curves)):
        conclusion = tr("The model would rarely give data that stray this far from the curve.")
    elif is_poor_fit(goodness.p_value, 1):
        conclusion = tr("This p is low, but among {count} curves one so low is no surprise.", count=len(study.curves))
    residuals = curves.build_residual_figure(study, fit_result.curve_summary, goodness)
    return GoodnessOfFitStage(
        curve_notices,
        residuals,
        tables.build_goodness_of_fit_table(goodness),
        tables.build_shapes_table(fit_result.shape_ranking),
        conclusion,
    )
