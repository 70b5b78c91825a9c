"""Export actions for the current tab's results, figures and records."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.common.messages import tr
from core.common.progress import ProgressCallback
from core.io.export.exporter import Exporter
from core.io.export.record_export import export_judgements
from core.io.export.review_export import export_search_log, export_studies
from core.plotting.export_format import ExportFormat
from core.project.figure_kinds import FigureKind
from gui.dialogs import prompts
from gui.figure_editor.dialog import FigureEditor, copy_figure
from gui.shell.workspace import Workspace
from gui.state.worker import run_modal_task


def _get_spreadsheet_formats() -> dict[str, str]:
    return {"xlsx": tr("Excel workbook"), "csv": "CSV"}


class ExportActions:
    """Handlers of the Export menu. Each prompts for a destination and writes to it."""

    def __init__(self, window: Workspace) -> None:
        self._window = window

    def _export_file(
        self, title: str, formats: dict[str, str], write_file: Callable[[Path, ProgressCallback], None]
    ) -> None:
        path = prompts.prompt_for_output_file(self._window, title, self._window.project_name, formats)
        run_modal_task(self._window, tr("Exporting…"), partial(write_file, path))
        self._window.show_status_message(tr("Saved {name}.", name=path.name))

    def _create_exporter(self) -> Exporter:
        return Exporter(self._window.document.project, self._window.current_tab.create_context())

    def export_results(self) -> None:
        """Export the current tab's result tables as XLSX or CSV."""
        self._export_file(tr("Export results"), _get_spreadsheet_formats(), self._create_exporter().write_tables)

    def export_posterior(self) -> None:
        """Export the numerical posterior as XLSX or CSV."""
        exporter = Exporter(self._window.document.project, self._window.psychometric_tab.create_context())
        self._export_file(tr("Export the posterior"), _get_spreadsheet_formats(), exporter.write_posterior)

    def export_report(self) -> None:
        """Export an HTML report of the current tab."""
        write_report = self._create_exporter().write_report
        self._export_file(
            tr("Export a report"), {"html": "HTML"}, lambda path, progress: write_report(path, path.stem, progress)
        )

    def export_records(self) -> None:
        """Export the retrieved records as RIS or CSV."""
        exporter = Exporter(self._window.document.project, self._window.retrieval_tab.create_context())
        self._export_file(
            tr("Export the retrieved records"), {"ris": "RIS", "csv": "CSV"}, exporter.write_retrieved_records
        )

    def export_strategy_records(self) -> None:
        """Export the records that the search strategy retrieves as RIS or CSV."""
        exporter = Exporter(self._window.document.project, self._window.retrieval_tab.create_context())
        self._export_file(
            tr("Export the strategy's records"), {"ris": "RIS", "csv": "CSV"}, exporter.write_strategy_records
        )

    def export_judgements(self) -> None:
        """Export all judgements as CSV or RIS."""
        retrieval = self._window.document.project.retrieval
        self._export_file(
            tr("Export all judgements"), {"csv": "CSV", "ris": "RIS"}, partial(export_judgements, retrieval)
        )

    def export_studies(self) -> None:
        """Export the tables of included and excluded studies as XLSX or CSV."""
        write_file = partial(export_studies, self._window.document.project.retrieval)
        self._export_file(tr("Export the studies"), _get_spreadsheet_formats(), write_file)

    def export_search_log(self) -> None:
        """Export the search log as an HTML appendix, or as XLSX or CSV."""
        write_file = partial(export_search_log, self._window.document.project.retrieval)
        self._export_file(tr("Export the search log"), {"html": "HTML", **_get_spreadsheet_formats()}, write_file)

    def open_figure_editor(self, kind: FigureKind | None = None) -> None:
        """Open the figure editor on a new figure of `kind`, or on the tab's first figure."""
        window, exporter = self._window, self._create_exporter()
        figure = exporter.create_figure(kind) if kind else exporter.first_figure
        editor = FigureEditor(window, window.document, exporter, figure, window.project_name)
        if editor.exec():
            window.show_status_message(editor.status_message)
        editor.deleteLater()

    def copy_figure(self, kind: FigureKind | None = None) -> None:
        """Copy a new figure of `kind`, or the tab's first figure, to the clipboard."""
        exporter = self._create_exporter()
        copy_figure(
            self._window, exporter, exporter.create_figure(kind) if kind else exporter.first_figure, ExportFormat()
        )
        self._window.show_status_message(tr("The figure is on the clipboard."))
