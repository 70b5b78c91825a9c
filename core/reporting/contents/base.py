"""The interface through which a feature contributes to the exports. Everything is computed lazily."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.common.messages import Notice
from core.common.progress import ProgressCallback
from core.plotting.description import CompositeFigure
from core.project.figure_kinds import FigureKind
from core.psychometric.study import Study
from core.reporting.results import ResultTable
from core.retrieval.retrieval_project import RetrievalProject


@dataclass(frozen=True)
class SectionTitle:
    """A section heading of the report."""

    text: str


@dataclass(frozen=True)
class Caption:
    """A figure caption in the report."""

    text: str


@dataclass(frozen=True)
class CollapsedTable:
    """A report table that is collapsed until clicked."""

    table: ResultTable


@dataclass(frozen=True)
class CodeBlock:
    """Text to be copied as it is, such as a query."""

    title: str
    text: str
    note: str = ""
    is_collapsible: bool = True
    """Whether a long text starts collapsed. An appendix must print whole."""


ReportBlock = (
    SectionTitle
    | Caption
    | str
    | Notice[Study]
    | Notice[RetrievalProject]
    | ResultTable
    | CollapsedTable
    | CodeBlock
    | FigureKind
    | CompositeFigure
)
"""A block of the report. A string is a paragraph, and a figure kind is drawn unless already in the report."""


class ExportProvider:
    """Base class of a feature's exports. Each method returns nothing if the project does not use the feature."""

    def get_default_panels(self) -> tuple[FigureKind, ...]:
        """Return the panel kinds of the publication figure. The last feature that has any sets the default."""
        return ()

    def iter_tables(self, progress: ProgressCallback) -> Iterator[ResultTable]:
        """Yield the sheets of the workbook."""
        return iter(())

    def describe_methods(self, progress: ProgressCallback) -> str:
        """Return a paragraph for a paper's methods section."""
        return ""

    def iter_report_blocks(self, progress: ProgressCallback) -> Iterator[ReportBlock]:
        """Yield the feature's section of the report."""
        return iter(())

    def iter_appendix_blocks(self, progress: ProgressCallback) -> Iterator[ReportBlock]:
        """Yield the blocks that follow all features' sections."""
        return iter(())
