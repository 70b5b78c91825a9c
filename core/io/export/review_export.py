"""Export a review's search log, and its tables of included and excluded studies."""

from pathlib import Path

from core.common.progress import ProgressCallback, ignore_progress
from core.io.export.report import write_report
from core.io.export.table_export import export_tables
from core.reporting.retrieval.full_texts import build_study_tables
from core.reporting.retrieval.search_log import build_search_table, iter_search_appendix
from core.retrieval.retrieval_project import RetrievalProject


def export_search_log(retrieval: RetrievalProject, path: Path, progress: ProgressCallback = ignore_progress) -> None:
    """Write the PRISMA-S appendix if `path` is an HTML file, and otherwise the table of searches."""
    if path.suffix.lower() == ".html":
        write_report(path, path.stem, "", iter_search_appendix(retrieval))
    else:
        export_tables(path, [build_search_table(retrieval.collection)], progress)


def export_studies(retrieval: RetrievalProject, path: Path, progress: ProgressCallback = ignore_progress) -> None:
    """Write the tables of included and excluded studies as a workbook or a CSV file."""
    export_tables(path, build_study_tables(retrieval.collection), progress)
