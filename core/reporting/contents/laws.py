"""The exports of a study's laws."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import override

from core.analysis.psychometric.context import StudyContext
from core.analysis.psychometric.group import fit_group
from core.analysis.psychometric.laws import get_active_laws
from core.common.messages import InputError, tr
from core.common.progress import ProgressCallback
from core.project.figure_kinds import FigureKind
from core.psychometric.group.summary import GroupSummary
from core.psychometric.labels import has_group
from core.reporting.contents.base import ExportProvider, ReportBlock, SectionTitle
from core.reporting.psychometric import laws
from core.reporting.results import ResultTable


@dataclass(frozen=True)
class LawExportProvider(ExportProvider):
    """The figure, sheet, methods and report section of the laws."""

    context: StudyContext

    @override
    def get_default_panels(self) -> tuple[FigureKind, ...]:
        study = self.context.study
        curves_kind = FigureKind.GROUP_CURVES if has_group(study) else FigureKind.STUDY
        return (curves_kind, FigureKind.LAW) if get_active_laws(study) else ()

    @override
    def iter_tables(self, progress: ProgressCallback) -> Iterator[ResultTable]:
        if summary := self._try_compute_summary(progress):
            yield laws.build_tidy_laws_table(summary)

    @override
    def describe_methods(self, progress: ProgressCallback) -> str:
        return laws.format_law_methods(self.context.study) if self._try_compute_summary(progress) else ""

    @override
    def iter_report_blocks(self, progress: ProgressCallback) -> Iterator[ReportBlock]:
        if summary := self._try_compute_summary(progress):
            yield SectionTitle(tr("Laws"))
            yield from laws.list_law_notices(summary)
            yield from laws.build_law_sentences(summary)
            yield FigureKind.LAW
            yield laws.build_laws_table(summary)

    def _try_compute_summary(self, progress: ProgressCallback) -> GroupSummary | None:
        """Return the summary, or None without a law or a posterior. The group's section gives the reason."""
        study = self.context.study
        try:
            return GroupSummary(study, fit_group(study, progress)) if get_active_laws(study) else None
        except InputError:
            return None
