"""Assemble the exports of one part of a project, identically for the GUI and the batch command."""

from collections.abc import Iterator, Sequence
from copy import replace
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from core.analysis.psychometric.context import StudyContext
from core.analysis.retrieval.context import RetrievalContext
from core.common.messages import InputError, tr
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.io.export import figure_export, report
from core.io.export.preparation import PreparationExportProvider
from core.io.export.record_export import export_records
from core.io.export.table_export import export_tables
from core.plotting.description import CompositeFigure, Figure
from core.plotting.export_format import ExportFormat
from core.plotting.overrides import apply_panel_settings
from core.project.figure_kinds import FigureKind
from core.project.project import PartName, Project, describe_provenance
from core.project.saved_figures import ONE_COLUMN_MM, TWO_COLUMNS_MM, FigureStyle, PanelSettings, SavedFigure
from core.reporting.contents.base import Caption, ExportProvider, ReportBlock, SectionTitle
from core.reporting.contents.curves import CurveExportProvider
from core.reporting.contents.decisions import DecisionExportProvider
from core.reporting.contents.group import GroupExportProvider
from core.reporting.contents.laws import LawExportProvider
from core.reporting.contents.participants import ParticipantExportProvider
from core.reporting.contents.planning import PlanExportProvider
from core.reporting.contents.reviewers import ReviewerExportProvider
from core.reporting.contents.screening import ScreeningExportProvider
from core.reporting.contents.strategy import StrategyExportProvider
from core.reporting.figures.registry import (
    build_figure,
    format_caption,
    get_definition,
    get_figure_title,
    list_available_kinds,
)

# In report order. A CSV export contains only the first provider's first table.
_STUDY_PROVIDERS = (
    CurveExportProvider,
    GroupExportProvider,
    LawExportProvider,
    PlanExportProvider,
    ParticipantExportProvider,
    PreparationExportProvider,
)
_RETRIEVAL_PROVIDERS = (DecisionExportProvider, ScreeningExportProvider, ReviewerExportProvider, StrategyExportProvider)

PER_CURVE_DEFAULT_KINDS = (FigureKind.CURVE, FigureKind.POSTERIOR)


def is_single_curve_figure(figure: SavedFigure) -> bool:
    """Return whether every panel of `figure` shows a single curve."""
    return all(get_definition(panel.kind).is_single_curve for panel in figure.panels)


def compose_figure(figure: SavedFigure, panel_results: Sequence[Figure | InputError]) -> CompositeFigure:
    """Compose the panels that succeeded, with the user's adjustments. If all failed, raise the first error."""
    results_with_settings = zip(panel_results, figure.panels, strict=True)
    panel_figures = [
        apply_panel_settings(panel_result, panel)
        for panel_result, panel in results_with_settings
        if isinstance(panel_result, Figure)
    ]
    if not panel_figures:
        raise InputError(str(panel_results[0]))
    return CompositeFigure(panel_figures, figure.style)


@dataclass(frozen=True)
class Exporter:
    """Compute exports from a snapshot of the project, independently of the GUI's state."""

    project: Project
    context: StudyContext | RetrievalContext

    @property
    def _providers(self) -> list[ExportProvider]:
        if isinstance(self.context, StudyContext):
            return [provider(self.context) for provider in _STUDY_PROVIDERS]
        return [provider(self.context) for provider in _RETRIEVAL_PROVIDERS]

    @property
    def available_kinds(self) -> list[FigureKind]:
        """The figure kinds that apply to this part, in menu order."""
        return list_available_kinds(self.context)

    @property
    def part_name(self) -> PartName:
        """The name of the project part being exported."""
        return "study" if isinstance(self.context, StudyContext) else "search"

    @property
    def saved_figures(self) -> list[SavedFigure]:
        """The saved figures of this part."""
        return [figure for figure in self.project.figures if figure.part == self.part_name]

    @property
    def first_figure(self) -> SavedFigure:
        """The first saved figure, or else the default figure."""
        return next(iter(self.saved_figures), None) or self.create_figure()

    def create_figure(self, *kinds: FigureKind) -> SavedFigure:
        """Create a figure with panels of `kinds`, or the default publication figure if there are none."""
        is_one_column = len(kinds) == 1 and get_definition(kinds[0]).is_one_column
        kinds = kinds or next(
            kinds for provider in reversed(self._providers) if (kinds := provider.get_default_panels())
        )
        context = self.context
        curve_id = (
            context.study.curves[context.curve_index].id
            if isinstance(context, StudyContext) and context.study.curves[1:]
            else None
        )
        panels = tuple(
            PanelSettings(kind, curve_id if get_definition(kind).is_single_curve else None) for kind in kinds
        )
        return SavedFigure(
            self.part_name, panels, style=FigureStyle(ONE_COLUMN_MM if is_one_column else TWO_COLUMNS_MM)
        )

    def build_panel(
        self, figure: SavedFigure, panel: PanelSettings, progress: ProgressCallback = ignore_progress
    ) -> Figure:
        """Build one panel, before the user's adjustments. Raise InputError if the data do not support it."""
        context = self.context
        if isinstance(context, StudyContext):
            curve_ids = [curve.id for curve in context.study.curves]
            if panel.curve_id is not None and panel.curve_id not in curve_ids and len(curve_ids) > 1:
                raise InputError(tr("Its curve is no longer in the project."))
            context = replace(
                context,
                curve_index=curve_ids.index(panel.curve_id) if panel.curve_id in curve_ids else 0,
                curve_selection=figure.curve_selection,
            )
        panel_figure = build_figure(panel.kind, context, progress)
        if panel_figure is None:
            raise InputError(tr("There is nothing to draw with these data and settings."))
        return panel_figure

    def build_panels(
        self, figure: SavedFigure, progress: ProgressCallback = ignore_progress
    ) -> list[Figure | InputError]:
        """Build each panel of `figure`, with an InputError in place of any that fails."""
        panel_results: list[Figure | InputError] = []
        for index, panel in enumerate(figure.panels):
            try:
                panel_results.append(
                    self.build_panel(figure, panel, scale_progress(progress, index, len(figure.panels)))
                )
            except InputError as error:
                panel_results.append(InputError(f"{get_figure_title(panel.kind, self.project.study)}: {error}"))
        return panel_results

    def build_composite_figure(
        self, figure: SavedFigure, progress: ProgressCallback = ignore_progress
    ) -> CompositeFigure:
        """Build and compose the panels of `figure`."""
        return compose_figure(figure, self.build_panels(figure, progress))

    def write_curve_figures(
        self,
        output_directory: Path,
        figure: SavedFigure,
        export_format: ExportFormat,
        progress: ProgressCallback = ignore_progress,
    ) -> int:
        """Write `figure` to `output_directory` once per curve that can be drawn, and return the number of files."""
        if not is_single_curve_figure(figure):
            raise InputError(tr("One file for each curve needs a figure whose panels all show one curve."))
        curves, written_count = self.project.study.curves, 0
        for index, curve in enumerate(curves):
            progress(index / len(curves))
            panels = tuple(replace(panel, curve_id=curve.id) for panel in figure.panels)
            try:
                composite_figure = self.build_composite_figure(replace(figure, panels=panels))
            except InputError:
                continue
            path = figure_export.make_numbered_path(
                output_directory, index + 1, len(curves), curve.title, export_format.file_format
            )
            figure_export.export_figure(path, composite_figure, export_format)
            written_count += 1
        return written_count

    def write_tables(self, path: Path, progress: ProgressCallback = ignore_progress) -> None:
        """Write all result tables to a workbook, or only the first to a CSV file."""
        tables = chain.from_iterable(
            provider.iter_tables(scale_progress(progress, 0, 2)) for provider in self._providers
        )
        selected_tables = islice(tables, 1 if path.suffix.lower() == ".csv" else None)
        export_tables(path, list(selected_tables), scale_progress(progress, 1, 2))

    def write_posterior(self, path: Path, progress: ProgressCallback = ignore_progress) -> None:
        """Write the grid posterior of the selected curve as tables."""
        assert isinstance(self.context, StudyContext)
        tables = CurveExportProvider(self.context).build_posterior_tables(scale_progress(progress, 0, 2))
        export_tables(path, tables, scale_progress(progress, 1, 2))

    def write_retrieved_records(self, path: Path, progress: ProgressCallback = ignore_progress) -> None:
        """Export the retrieved records, and every record judged relevant."""
        assert isinstance(self.context, RetrievalContext)
        decision = DecisionExportProvider(self.context).compute_decision(progress)
        export_records(path, self.context.retrieval, decision.exported_records.tolist(), progress)

    def write_strategy_records(self, path: Path, progress: ProgressCallback = ignore_progress) -> None:
        """Export the records that the strategy retrieves, and every record judged relevant."""
        assert isinstance(self.context, RetrievalContext)
        evaluation = StrategyExportProvider(self.context).evaluate_strategy(progress)
        if evaluation.retrieved_mask is None:
            raise InputError(tr("There is no strategy whose last line can be read."))
        record_indices = (evaluation.retrieved_mask | evaluation.relevant_mask).nonzero()[0].tolist()
        export_records(path, self.context.retrieval, record_indices, progress)

    def write_report(self, path: Path, title: str, progress: ProgressCallback = ignore_progress) -> None:
        """Write the HTML report to `path`."""
        description = describe_provenance(self.project, self.part_name)
        report.write_report(path, title, description, self._iter_report_blocks(progress))

    def build_caption(self, figure: SavedFigure, panel_results: Sequence[Figure | InputError]) -> str:
        """Return the caption for the panels of `figure` that succeeded."""
        kinds = [
            panel.kind
            for panel, panel_result in zip(figure.panels, panel_results, strict=True)
            if isinstance(panel_result, Figure)
        ]
        return format_caption(kinds, figure.style, self.project.study)

    def _build_figure_blocks(self, figure: SavedFigure, progress: ProgressCallback) -> list[ReportBlock]:
        """Return the figure and its caption, or an empty list if no panel can be drawn."""
        panel_results = self.build_panels(figure, progress)
        if not any(isinstance(panel_result, Figure) for panel_result in panel_results):
            return []
        return [compose_figure(figure, panel_results), Caption(self.build_caption(figure, panel_results))]

    def _iter_report_blocks(self, progress: ProgressCallback) -> Iterator[ReportBlock]:
        """Yield the figures and results, then the methods, then the appendix."""
        providers = self._providers
        methods = [
            text for provider in providers if (text := provider.describe_methods(scale_progress(progress, 0, 3)))
        ]
        saved_kinds = {panel.kind for figure in self.saved_figures for panel in figure.panels}
        missing_kinds = [panel.kind for panel in self.create_figure().panels if panel.kind not in saved_kinds]
        for figure in self.saved_figures + ([self.create_figure(*missing_kinds)] if missing_kinds else []):
            if blocks := self._build_figure_blocks(figure, scale_progress(progress, 2, 6)):
                yield SectionTitle(figure.name or tr("Figure"))
                yield from blocks
        result_blocks = (
            block for provider in providers for block in provider.iter_report_blocks(scale_progress(progress, 3, 6))
        )
        appendix_blocks = (
            block for provider in providers for block in provider.iter_appendix_blocks(scale_progress(progress, 2, 3))
        )
        for block in chain(result_blocks, [SectionTitle(tr("Methods"))], methods, appendix_blocks):
            if not isinstance(block, FigureKind):
                yield block
            elif block not in (*saved_kinds, *missing_kinds):
                yield from self._build_figure_blocks(self.create_figure(block), ignore_progress)
