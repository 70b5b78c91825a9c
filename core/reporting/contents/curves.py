"""The exports of individually fitted curves."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import override

from core.analysis.psychometric.context import StudyContext
from core.analysis.psychometric.fitter import FitResult, compare_selected_curves, fit_study
from core.common.messages import InputError, tr
from core.common.progress import ProgressCallback, scale_progress
from core.plotting.description import CompositeFigure
from core.project.figure_kinds import FigureKind
from core.project.saved_figures import ONE_COLUMN_MM, CurveSelection, FigureStyle
from core.psychometric.detection.summary import ConditionSummary
from core.psychometric.study import Study
from core.reporting.contents.base import CollapsedTable, ExportProvider, ReportBlock, SectionTitle
from core.reporting.figures import curves, posterior
from core.reporting.figures.forest import get_axis_factor
from core.reporting.figures.grouping import MAX_FACETS, build_grouping
from core.reporting.figures.study_definitions import STUDY_FIGURES, compute_curve_summary
from core.reporting.psychometric.curve import methods_text, tables
from core.reporting.psychometric.curve.notices import iter_notices
from core.reporting.results import ResultTable

_MAX_EXPANDED_ROWS = 40
_MAX_CURVES_WITH_FOREST_PLOT = 24  # with more, the panels and the forest plot do not fit on one page
_MAX_CURVES_WITH_HEATMAPS = 24  # more posteriors than this are too many to inspect individually


def iter_comparison_tables(study: Study, results: list[FitResult]) -> Iterator[ResultTable]:
    """Yield the comparison table of the selected curves, or nothing if they cannot be compared."""
    with contextlib.suppress(InputError):
        yield tables.build_comparison_table(compare_selected_curves(study, results), study.reporting.interval)


@dataclass(frozen=True)
class CurveExportProvider(ExportProvider):
    """The figures, tables, methods and appendix of individually fitted curves."""

    context: StudyContext

    @override
    def get_default_panels(self) -> tuple[FigureKind, ...]:
        curve_count = len(self.context.study.curves)
        if curve_count == 1:
            return FigureKind.CURVE, FigureKind.POSTERIOR
        if get_axis_factor(self.context.study):
            return FigureKind.STUDY, FigureKind.BY_FACTOR
        exceeds_page = _MAX_CURVES_WITH_FOREST_PLOT < curve_count <= MAX_FACETS
        return (FigureKind.STUDY,) if exceeds_page else (FigureKind.STUDY, FigureKind.FOREST)

    @override
    def iter_tables(self, progress: ProgressCallback) -> Iterator[ResultTable]:
        results = self._get_results(progress, self.context.include_goodness_of_fit)
        yield tables.build_conditions_table(self.context.study, results, is_export=True)
        yield from iter_comparison_tables(self.context.study, results)
        yield tables.build_data_table(self.context.study)

    @override
    def describe_methods(self, progress: ProgressCallback) -> str:
        return methods_text.format_psychometric_methods(
            self.context.study, self._get_results(progress, self.context.include_goodness_of_fit)
        )

    @override
    def iter_appendix_blocks(self, progress: ProgressCallback) -> Iterator[ReportBlock]:
        study = self.context.study
        results = self._get_results(
            scale_progress(progress, 0, len(study.curves)), self.context.include_goodness_of_fit
        )
        if len(results) > 1:
            yield SectionTitle(tr("Conditions"))
            yield FigureKind.STUDY
            yield tables.build_conditions_table(study, results)
            yield from iter_comparison_tables(study, results)
        elif study.model.is_signal_detection:
            yield FigureKind.DISTRIBUTIONS
        results_by_id = {curve.id: fit_result for curve, fit_result in zip(study.curves, results, strict=True)}
        ordered_results = [
            results_by_id[curve.id]
            for _, panel_curves in build_grouping(study, CurveSelection()).list_panels()
            for curve in panel_curves
        ]
        for index, fit_result in enumerate(ordered_results):
            progress(index / len(results))
            yield SectionTitle(fit_result.name)
            yield from iter_notices(fit_result, study.model)
            if fit_result.summary:
                if len(results) > 1:
                    yield self._build_appendix_figure(fit_result.summary)
                yield tables.build_estimates_table(fit_result.summary)
            if fit_result.goodness:
                yield tables.build_goodness_of_fit_table(fit_result.goodness)
            if fit_result.shape_ranking:
                yield tables.build_shapes_table(fit_result.shape_ranking)
        yield SectionTitle(tr("Data"))
        yield CollapsedTable(tables.build_conditions_table(study, results, is_export=True))
        data_table = tables.build_data_table(study)
        yield CollapsedTable(data_table) if len(data_table.rows) > _MAX_EXPANDED_ROWS else data_table

    def build_posterior_tables(self, progress: ProgressCallback) -> list[ResultTable]:
        """Return the grid posterior of the selected curve as tables."""
        return tables.build_grid_tables(compute_curve_summary(self.context, progress).posterior)

    def _get_results(self, progress: ProgressCallback, include_goodness_of_fit: bool = False) -> list[FitResult]:
        return fit_study(self.context.study, progress, include_goodness_of_fit)

    def _build_appendix_figure(self, summary: ConditionSummary) -> CompositeFigure:
        curve = STUDY_FIGURES[FigureKind.CURVE].apply_title(
            curves.build_curve_figure(self.context.study, summary, show_next_trial=False), self.context.study
        )
        if len(self.context.study.curves) > _MAX_CURVES_WITH_HEATMAPS:
            return CompositeFigure([curve], FigureStyle(ONE_COLUMN_MM))
        heatmap = STUDY_FIGURES[FigureKind.POSTERIOR].apply_title(
            posterior.build_joint_figure(summary), self.context.study
        )
        return CompositeFigure([curve, heatmap], FigureStyle(letter_case="none"))
