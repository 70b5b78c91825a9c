"""Result stages for the study's page: the estimates, then the evidence, then whatever needs each curve's own fit."""

from collections.abc import Iterator, Mapping, Sequence
from copy import replace
from dataclasses import dataclass, field
from typing import Literal

from core.analysis.psychometric.context import StudyContext
from core.analysis.psychometric.evidence import compute_evidence, get_prior_scale
from core.analysis.psychometric.fitter import fit_study
from core.analysis.psychometric.group import fit_group
from core.common.messages import Notice, tr
from core.common.progress import ProgressCallback, scale_progress
from core.io.export.preparation import PreparationExportProvider
from core.plotting.description import Figure
from core.project.figure_kinds import FigureKind
from core.psychometric.group.summary import GroupSummary
from core.psychometric.study import ParameterName, Study
from core.reporting.contents.curves import CurveExportProvider
from core.reporting.contents.group import GroupExportProvider
from core.reporting.contents.laws import LawExportProvider
from core.reporting.figures.covariates import build_covariate_figure
from core.reporting.figures.group import build_contrasts_figure, build_group_curves_figure
from core.reporting.figures.group_dots import build_dots_figure, build_trend_figure, get_trend_factor
from core.reporting.figures.laws import build_law_figure
from core.reporting.psychometric import laws
from core.reporting.psychometric.group import tables
from core.reporting.psychometric.group.findings import Finding, build_findings
from core.reporting.psychometric.group.individual_contrasts import (
    build_effect_counts_table,
    build_individual_contrasts_table,
    compute_individual_contrasts,
)
from core.reporting.psychometric.group.notices import list_notices
from core.reporting.results import ResultTable

type TableName = Literal["laws", "cells", "random-effects", "individuals", "prevalence", "individual-contrasts"]


@dataclass(frozen=True)
class EstimatesStage:
    """The findings without their evidence, and the figures and tables that need only the study's posterior."""

    findings: Sequence[Finding] = ()
    notices: Sequence[Notice[Study]] = ()
    prior_scales: Mapping[ParameterName, float] = field(default_factory=dict)
    law_sentences: Sequence[str] = ()
    trend_factor: str = ""
    figures: Mapping[FigureKind, Figure | None] = field(default_factory=dict)
    tables: Mapping[TableName, ResultTable] = field(default_factory=dict)


@dataclass(frozen=True)
class EvidenceStage:
    """The findings with their Bayes factors."""

    findings: Sequence[Finding] = ()


@dataclass(frozen=True)
class IndividualsStage:
    """The figures and tables that use each curve's own fit."""

    figures: Mapping[FigureKind, Figure | None] = field(default_factory=dict)
    tables: Mapping[TableName, ResultTable] = field(default_factory=dict)


@dataclass(frozen=True)
class ChecksStage:
    """The methods text and all notices, which need each curve's goodness of fit and may need a second fit."""

    methods: str = ""
    notices: Sequence[Notice[Study]] = ()


type GroupStage = EstimatesStage | EvidenceStage | IndividualsStage | ChecksStage


def compute_group_stages(context: StudyContext, progress: ProgressCallback) -> Iterator[GroupStage]:
    """Fit the study model, and yield each stage."""
    summary = GroupSummary(context.study, fit_group(context.study, scale_progress(progress, 0, 2)))
    yield _compute_estimates_stage(summary, context)
    yield EvidenceStage(build_findings(summary, compute_evidence(summary, scale_progress(progress, 3, 6))))
    yield _compute_individuals_stage(summary, context, scale_progress(progress, 4, 6))
    yield _compute_checks_stage(summary, context, scale_progress(progress, 5, 6))


def _compute_estimates_stage(summary: GroupSummary, context: StudyContext) -> EstimatesStage:
    return EstimatesStage(
        build_findings(summary, ()),
        [*list_notices(summary), *laws.list_law_notices(summary)],
        {name: get_prior_scale(summary, name) for name in summary.posterior.priors.names},
        laws.build_law_sentences(summary),
        get_trend_factor(summary),
        {
            FigureKind.GROUP_TREND: build_trend_figure(summary),
            FigureKind.LAW: build_law_figure(summary),
            FigureKind.GROUP_CURVES: build_group_curves_figure(summary, context.curve_selection),
            FigureKind.GROUP_CONTRASTS: build_contrasts_figure(summary),
        },
        {
            "laws": laws.build_laws_table(summary),
            "cells": replace(tables.build_cells_table(summary), title=tr("Cell estimates")),
            "random-effects": replace(tables.build_random_effects_table(summary), title=tr("Random effects")),
        },
    )


def _compute_individuals_stage(
    summary: GroupSummary, context: StudyContext, progress: ProgressCallback
) -> IndividualsStage:
    results = fit_study(context.study, progress)
    figures = {
        FigureKind.GROUP_DOTS: build_dots_figure(summary, results, context.curve_selection),
        FigureKind.COVARIATES: build_covariate_figure(summary, results),
    }
    if summary.design.is_single_observer:
        return IndividualsStage(figures)
    contrasts = compute_individual_contrasts(summary, results)
    contrasts_table = build_individual_contrasts_table(contrasts, summary.interval)
    return IndividualsStage(
        figures,
        {
            "individuals": tables.build_individuals_table(summary, results, for_window=True),
            "prevalence": build_effect_counts_table(contrasts),
            "individual-contrasts": replace(contrasts_table, title=tr("Individual contrasts")),
        },
    )


def _compute_checks_stage(summary: GroupSummary, context: StudyContext, progress: ProgressCallback) -> ChecksStage:
    notices = GroupExportProvider(context).collect_notices(summary, progress)
    methods_context = replace(context, include_goodness_of_fit=False)
    paragraphs = [
        provider_class(methods_context).describe_methods(scale_progress(progress, 99, 100))
        for provider_class in (PreparationExportProvider, CurveExportProvider, GroupExportProvider, LawExportProvider)
    ]
    return ChecksStage("\n\n".join(filter(None, paragraphs)), [*notices, *laws.list_law_notices(summary)])
