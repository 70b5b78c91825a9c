"""The registered figures of a psychometric study, in menu order."""

from copy import replace

from core.analysis.psychometric.context import StudyContext
from core.analysis.psychometric.fitter import compare_selected_curves, fit_curve, fit_study
from core.analysis.psychometric.group import fit_group
from core.analysis.psychometric.laws import get_active_laws
from core.analysis.psychometric.planning import build_plan, can_plan
from core.common.messages import InputError, tr
from core.common.progress import ProgressCallback
from core.plotting.description import Figure
from core.project.figure_kinds import FigureKind
from core.psychometric.curve.summary import Summary
from core.psychometric.detection.summary import ConditionSummary, DetectionSummary
from core.psychometric.group.design import has_trend
from core.psychometric.group.summary import GroupSummary
from core.psychometric.labels import get_factor_levels, has_conditions, has_group, list_participants
from core.psychometric.study import Study
from core.reporting.figures import covariates, curves, detection, forest, group, group_dots, laws, posterior
from core.reporting.figures.definition import FigureDefinition
from core.reporting.figures.planning import build_plan_figure
from core.reporting.figures.study import build_study_figure
from core.reporting.psychometric.display_names import format_exact_percent


def compute_curve_summary(context: StudyContext, progress: ProgressCallback) -> ConditionSummary:
    """Return the summary of the selected curve. Raise InputError if it cannot be fitted."""
    fit_result = fit_curve(context.study, context.curve_index, progress)
    if fit_result.summary is None:
        raise InputError(fit_result.error_message)
    return fit_result.summary


def _compute_group_summary(context: StudyContext, progress: ProgressCallback) -> GroupSummary:
    return GroupSummary(context.study, fit_group(context.study, progress))


def _build_curve_figure(context: StudyContext, progress: ProgressCallback) -> Figure:
    study = context.study
    figure = curves.build_curve_figure(study, compute_curve_summary(context, progress), show_next_trial=False)
    title = study.curves[context.curve_index].title if _has_several_curves(context) else ""
    return replace(figure, panels=[replace(figure.panels[0], title=title), *figure.panels[1:]])


def _build_residual_figure(context: StudyContext, progress: ProgressCallback) -> Figure | None:
    fit_result = fit_curve(context.study, context.curve_index, progress, with_diagnostics=True)
    if not (fit_result.curve_summary and fit_result.goodness):
        return None
    return curves.build_residual_figure(context.study, fit_result.curve_summary, fit_result.goodness)


def _build_nuisance_figure(context: StudyContext, progress: ProgressCallback) -> Figure | None:
    summary = compute_curve_summary(context, progress)
    return posterior.build_nuisance_figure(summary) if isinstance(summary, Summary) else None


def _build_distributions_figure(context: StudyContext, progress: ProgressCallback) -> Figure | None:
    summary = compute_curve_summary(context, progress)
    return detection.build_distributions_figure(summary) if isinstance(summary, DetectionSummary) else None


def _fits_curves(context: StudyContext) -> bool:
    return not context.study.model.is_signal_detection


def _has_several_curves(context: StudyContext) -> bool:
    return len(context.study.curves) > 1


def _has_study_model(context: StudyContext) -> bool:
    return has_group(context.study) or has_conditions(context.study)


def _format_credible_level(study: Study) -> str:
    return format_exact_percent(study.reporting.interval)


def _count_included_participants(study: Study) -> int:
    return len(set(list_participants(study)) - set(dict(study.excluded_participants)))


def _describe_curves(study: Study) -> str:
    if study.model.is_signal_detection:
        return tr(
            "Points are the observed rates, shading their {level} credible region, and lines the ROC curve of the "
            "estimated d′.",
            level=_format_credible_level(study),
        )
    return tr(
        "Points are observed proportions, larger for more trials; lines are posterior mean curves, and bands their "
        "{level} credible intervals.",
        level=_format_credible_level(study),
    )


def _describe_estimates(study: Study) -> str:
    return tr(
        "Points are each curve's estimates, and bars their {level} credible intervals.",
        level=_format_credible_level(study),
    )


def _describe_cell_curves(study: Study) -> str:
    level = _format_credible_level(study)
    if not has_group(study):
        return tr("Lines are the observer's curves, and bands their {level} credible intervals.", level=level)
    return tr(
        "Lines are the curves of a typical participant (n = {count}), and bands their {level} credible intervals.",
        count=_count_included_participants(study),
        level=level,
    )


def _describe_cell_estimates(study: Study) -> str:
    level = _format_credible_level(study)
    if not has_group(study):
        return tr("Points with bars are the observer's estimates and their {level} credible intervals.", level=level)
    return tr("Points are the group's estimates, and bars their {level} credible intervals.", level=level)


def _describe_dots(study: Study) -> str:
    if not has_group(study):
        return _describe_cell_estimates(study)
    return tr(
        "Small marks are single participants (n = {count}); large marks and bars are the group's estimates with "
        "{level} credible intervals.",
        count=_count_included_participants(study),
        level=_format_credible_level(study),
    )


STUDY_FIGURES: dict[FigureKind, FigureDefinition[StudyContext]] = {
    FigureKind.CURVE: FigureDefinition(
        get_title=lambda: tr("Data and fitted curve"),
        get_detection_title=lambda: tr("ROC"),
        build=_build_curve_figure,
        describe_marks=_describe_curves,
        is_single_curve=True,
        is_one_column=True,
    ),
    FigureKind.POSTERIOR: FigureDefinition(
        get_title=lambda: tr("Posterior of μ and σ"),
        get_detection_title=lambda: tr("Posterior of d′ and c"),
        build=lambda context, progress: posterior.build_joint_figure(compute_curve_summary(context, progress)),
        describe_marks=lambda study: tr(
            "The outlines hold 50% and 95% of the posterior. The marginals are shaded over their {level} credible "
            "intervals.",
            level=_format_credible_level(study),
        ),
        is_single_curve=True,
        is_one_column=True,
    ),
    FigureKind.NUISANCE: FigureDefinition(
        get_title=lambda: tr("Nuisance parameters"),
        build=_build_nuisance_figure,
        is_available=_fits_curves,
        is_single_curve=True,
        is_one_column=True,
    ),
    FigureKind.DISTRIBUTIONS: FigureDefinition(
        get_title=lambda: tr("Noise and signal"),
        build=_build_distributions_figure,
        is_available=lambda context: context.study.model.is_signal_detection,
        describe_marks=lambda study: tr(
            "The distributions are the estimated d′ apart. The shaded areas, beyond the criterion c, are the hit and "
            "false-alarm rates."
        ),
        is_single_curve=True,
        is_one_column=True,
    ),
    FigureKind.RESIDUALS: FigureDefinition(
        get_title=lambda: tr("Residuals"),
        build=_build_residual_figure,
        is_available=_fits_curves,
        is_single_curve=True,
        is_one_column=True,
    ),
    FigureKind.STUDY: FigureDefinition(
        get_title=lambda: tr("Curves of all conditions"),
        get_detection_title=lambda: tr("ROC of all conditions"),
        build=lambda context, progress: build_study_figure(
            context.study, fit_study(context.study, progress), context.curve_selection
        ),
        is_available=_has_several_curves,
        describe_marks=_describe_curves,
    ),
    FigureKind.FOREST: FigureDefinition(
        get_title=lambda: tr("Forest plot"),
        build=lambda context, progress: forest.build_forest_figure(
            context.study, fit_study(context.study, progress), context.curve_selection
        ),
        is_available=_has_several_curves,
        describe_marks=_describe_estimates,
    ),
    FigureKind.BY_FACTOR: FigureDefinition(
        get_title=lambda: tr("Estimates by factor"),
        build=lambda context, progress: forest.build_by_factor_figure(
            context.study, fit_study(context.study, progress), context.curve_selection
        ),
        is_available=lambda context: _has_several_curves(context) and bool(get_factor_levels(context.study)),
        describe_marks=_describe_estimates,
    ),
    FigureKind.COMPARISON: FigureDefinition(
        get_title=lambda: tr("Comparison"),
        build=lambda context, progress: curves.build_comparison_figure(
            compare_selected_curves(context.study, fit_study(context.study, progress))
        ),
        is_available=_has_several_curves,
    ),
    FigureKind.GROUP_CURVES: FigureDefinition(
        get_title=lambda: tr("Curves of the study model"),
        get_detection_title=lambda: tr("ROC of the study model"),
        build=lambda context, progress: group.build_group_curves_figure(
            _compute_group_summary(context, progress), context.curve_selection
        ),
        is_available=_has_study_model,
        describe_marks=_describe_cell_curves,
    ),
    FigureKind.GROUP_DOTS: FigureDefinition(
        get_title=lambda: tr("Estimates of the study model"),
        build=lambda context, progress: group_dots.build_dots_figure(
            _compute_group_summary(context, progress), fit_study(context.study, progress), context.curve_selection
        ),
        is_available=_has_study_model,
        describe_marks=_describe_dots,
    ),
    FigureKind.GROUP_CONTRASTS: FigureDefinition(
        get_title=lambda: tr("Contrast posteriors"),
        build=lambda context, progress: group.build_contrasts_figure(_compute_group_summary(context, progress)),
        is_available=_has_study_model,
        describe_marks=lambda study: tr(
            "Each ridge is a posterior, with its estimate and {level} credible interval below it. The dashed line is "
            "no effect.",
            level=_format_credible_level(study),
        ),
    ),
    FigureKind.GROUP_TREND: FigureDefinition(
        get_title=lambda: tr("Trend"),
        build=lambda context, progress: group_dots.build_trend_figure(_compute_group_summary(context, progress)),
        is_available=lambda context: (
            _has_study_model(context) and any(map(has_trend, get_factor_levels(context.study).values()))
        ),
        describe_marks=_describe_cell_estimates,
    ),
    FigureKind.LAW: FigureDefinition(
        get_title=lambda: tr("Fitted law"),
        build=lambda context, progress: laws.build_law_figure(_compute_group_summary(context, progress)),
        is_available=lambda context: bool(get_active_laws(context.study)),
        describe_marks=lambda study: tr(
            "Points are the conditions' estimates and lines the fitted laws; bars, bands and brackets are {level} "
            "credible intervals. The legend marks a misfit where a law misses the estimates by more than their "
            "uncertainty.",
            level=_format_credible_level(study),
        ),
    ),
    FigureKind.PLAN: FigureDefinition(
        get_title=lambda: tr("Plan a study"),
        build=lambda context, progress: build_plan_figure(
            build_plan(_compute_group_summary(context, progress)), context.study.plan.probability
        ),
        is_available=lambda context: can_plan(context.study),
        describe_marks=lambda study: tr(
            "Lines are the probability that a new study's {level} credible interval excludes the null value. The "
            "dashed line is the target, and the point is the planned study.",
            level=_format_credible_level(study),
        ),
    ),
    FigureKind.COVARIATES: FigureDefinition(
        get_title=lambda: tr("Estimates by covariate"),
        build=lambda context, progress: covariates.build_covariate_figure(
            _compute_group_summary(context, progress), fit_study(context.study, progress)
        ),
        is_available=lambda context: any(covariate.is_included for covariate in context.study.covariates),
        describe_marks=lambda study: tr(
            "Points are single participants (n = {count}), and are open where the group model supplied an estimate. "
            "Lines are the model's, at the mean of any other covariate, and bands their {level} credible intervals.",
            count=_count_included_participants(study),
            level=_format_credible_level(study),
        ),
    ),
}
