"""The exports of the study model."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import override

from core.analysis.psychometric.context import StudyContext
from core.analysis.psychometric.evidence import compute_evidence
from core.analysis.psychometric.fitter import FitResult, fit_study
from core.analysis.psychometric.group import fit_group
from core.common.messages import InputError, Notice, tr
from core.common.progress import ProgressCallback, scale_progress
from core.project.figure_kinds import FigureKind
from core.project.saved_figures import CurveSelection
from core.psychometric.group.summary import GroupSummary
from core.psychometric.labels import get_factor_levels, has_conditions, has_group
from core.psychometric.study import Study
from core.reporting.contents.base import CollapsedTable, ExportProvider, ReportBlock, SectionTitle
from core.reporting.figures.grouping import build_grouping
from core.reporting.psychometric.group import tables
from core.reporting.psychometric.group.covariates import build_covariates_table
from core.reporting.psychometric.group.evidence import build_evidence_table
from core.reporting.psychometric.group.findings import build_sentences
from core.reporting.psychometric.group.individual_contrasts import (
    build_effect_counts_table,
    build_individual_contrasts_table,
    compute_individual_contrasts,
)
from core.reporting.psychometric.group.influence import iter_influence_notices
from core.reporting.psychometric.group.methods_text import describe_model_check, format_group_methods
from core.reporting.psychometric.group.notices import iter_curve_notices, list_notices
from core.reporting.results import ResultTable

_MAX_THUMBNAILS = 12  # more panels would crowd out the result, and belong in a supplement


def _omit_empty_tables(*result_tables: ResultTable) -> list[ResultTable]:
    return [table for table in result_tables if table.rows]


@dataclass(frozen=True)
class GroupExportProvider(ExportProvider):
    """The figures, tables, methods and report section of a group, or of one observer's conditions."""

    context: StudyContext

    @override
    def get_default_panels(self) -> tuple[FigureKind, ...]:
        study = self.context.study
        if not has_group(study):
            return ()
        has_few_panels = len(build_grouping(study, CurveSelection()).list_panels()) in range(2, _MAX_THUMBNAILS + 1)
        has_contrasts = any(len(levels) > 1 for levels in get_factor_levels(study).values())
        contrasts = [FigureKind.GROUP_CONTRASTS] if has_contrasts else []
        return (FigureKind.STUDY if has_few_panels else FigureKind.GROUP_CURVES, FigureKind.GROUP_DOTS, *contrasts)

    @override
    def iter_tables(self, progress: ProgressCallback) -> Iterator[ResultTable]:
        if not (summary := self._try_compute_summary(scale_progress(progress, 0, 3))):
            return
        evidence = compute_evidence(summary, scale_progress(progress, 1, 3))
        results = self._get_curve_results(scale_progress(progress, 2, 3))
        yield tables.build_contrasts_table(summary, is_tidy=True)
        yield tables.build_cells_table(summary, is_tidy=True)
        yield from _omit_empty_tables(
            build_evidence_table(summary, evidence),
            build_covariates_table(summary),
            tables.build_random_effects_table(summary),
        )
        if not summary.design.is_single_observer:
            yield tables.build_individuals_table(summary, results, is_tidy=True)
        if individual_contrasts := compute_individual_contrasts(summary, results):
            yield build_individual_contrasts_table(individual_contrasts, summary.interval)
        texts = [notice.text for notice in self.collect_notices(summary, progress)]
        texts += [*build_sentences(summary, evidence), self.describe_methods(progress)]
        yield ResultTable(tr("Group in words"), [tr("Notes")], [[text] for text in texts])

    @override
    def describe_methods(self, progress: ProgressCallback) -> str:
        summary = self._try_compute_summary(progress)
        if summary is None:
            return ""
        if summary.study.model.is_signal_detection:  # Two parameters fit any two rates, so there is nothing to check.
            return format_group_methods(summary)
        return f"{format_group_methods(summary)} {describe_model_check(summary, self._get_curve_results(progress))}"

    @override
    def iter_report_blocks(self, progress: ProgressCallback) -> Iterator[ReportBlock]:
        study = self.context.study
        if not (has_group(study) or has_conditions(study)):
            return
        yield SectionTitle(tr("Group") if has_group(study) else tr("Effects"))
        try:
            summary = self._compute_summary(progress)
        except InputError as error:
            yield Notice("no-group", str(error))
            return
        evidence = compute_evidence(summary, progress)
        yield from self.collect_notices(summary, progress)
        yield from build_sentences(summary, evidence)
        yield from _omit_empty_tables(build_evidence_table(summary, evidence))
        yield FigureKind.GROUP_CONTRASTS
        yield from _omit_empty_tables(tables.build_contrasts_table(summary), build_covariates_table(summary))
        yield from (FigureKind.COVARIATES, FigureKind.GROUP_CURVES, FigureKind.GROUP_TREND)
        yield from _omit_empty_tables(tables.build_cells_table(summary), tables.build_random_effects_table(summary))
        if individual_contrasts := compute_individual_contrasts(summary, self._get_curve_results(progress)):
            yield build_effect_counts_table(individual_contrasts)
            yield CollapsedTable(build_individual_contrasts_table(individual_contrasts, summary.interval))
        if not summary.design.is_single_observer:
            yield CollapsedTable(tables.build_individuals_table(summary, self._get_curve_results(progress)))

    def collect_notices(self, summary: GroupSummary, progress: ProgressCallback) -> list[Notice[Study]]:
        """Return the group's notices, including those that need each curve's fit or a refit of the group."""
        influence = iter_influence_notices(summary, progress)
        return [*iter_curve_notices(summary, self._get_curve_results(progress)), *list_notices(summary), *influence]

    def _compute_summary(self, progress: ProgressCallback) -> GroupSummary:
        return GroupSummary(self.context.study, fit_group(self.context.study, progress))

    def _try_compute_summary(self, progress: ProgressCallback) -> GroupSummary | None:
        """Return the summary, or None if the group cannot be fitted. The report gives the reason."""
        try:
            return self._compute_summary(progress)
        except InputError:
            return None

    def _get_curve_results(self, progress: ProgressCallback) -> list[FitResult]:
        return fit_study(self.context.study, progress)
