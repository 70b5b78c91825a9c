"""Result stages for the psychometric tab, in display priority order."""

from collections.abc import Callable, Iterator
from copy import replace
from dataclasses import dataclass

from core.analysis.psychometric.fitter import compare_selected_curves, fit_study
from core.common.messages import InputError
from core.common.progress import ProgressCallback, scale_progress
from core.plotting.description import Figure
from core.psychometric.labels import sort_curves_by_design
from core.psychometric.study import Study
from core.reporting.figures import curves
from core.reporting.figures.forest import build_forest_figure
from core.reporting.figures.study import build_study_figure
from core.reporting.psychometric.curve import tables
from core.reporting.results import ResultTable
from gui.psychometric.curve_stages import FitStage, GoodnessOfFitStage, compute_fit_stage, compute_goodness_of_fit_stage
from gui.state.worker import wait_for_repaint


@dataclass(frozen=True)
class OverviewStage:
    """Figures and tables that cover all curves."""

    overlay: Figure | None
    forest: Figure | None
    table: ResultTable
    curve_ids: list[int]
    """Curve ID of each row of `table`."""
    comparison: Figure | None
    contrasts: ResultTable | None
    comparison_error: str


def compute_stages(
    study: Study, index: int, visible_stage: type, progress: ProgressCallback
) -> Iterator[FitStage | GoodnessOfFitStage | OverviewStage]:
    """Yield the fit and `visible_stage` first, then the other stages after a pause for repainting."""
    stage_functions: dict[type, Callable[..., FitStage | GoodnessOfFitStage | OverviewStage]] = {
        FitStage: compute_fit_stage,
        GoodnessOfFitStage: compute_goodness_of_fit_stage,
        OverviewStage: _compute_overview_stage,
    }
    for stage_type in dict.fromkeys([FitStage, visible_stage]):
        yield stage_functions.pop(stage_type)(study, index, progress)
    for stage_function in stage_functions.values():
        wait_for_repaint(progress)
        yield stage_function(study, index, progress)


def _compute_overview_stage(study: Study, index: int, progress: ProgressCallback) -> OverviewStage:
    results = fit_study(study, scale_progress(progress, 0, 1.3))
    for completed_count, fit_result in enumerate(results):
        progress((1 + 0.3 * completed_count / len(results)) / 1.3)
        _ = fit_result.curve_summary and fit_result.curve_summary.first_band  # evaluated here, where it is cancellable
    overlay = build_study_figure(study, results)
    curve_ids, table = (
        [curve.id for curve in sort_curves_by_design(study)],
        tables.build_conditions_table(study, results),
    )
    rows = {curve.id: row for curve, row in zip(study.curves, table.rows, strict=True)}
    common_fields = (
        overlay,
        build_forest_figure(study, results),
        replace(table, rows=[rows[curve_id] for curve_id in curve_ids]),
        curve_ids,
    )
    try:
        comparison = compare_selected_curves(study, results)
    except InputError as error:
        return OverviewStage(*common_fields, None, None, str(error))
    return OverviewStage(
        *common_fields,
        curves.build_comparison_figure(comparison),
        tables.build_comparison_table(comparison, study.reporting.interval),
        "",
    )
