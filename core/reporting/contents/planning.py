"""The exports of a plan for a new study."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import override

from core.analysis.psychometric.context import StudyContext
from core.analysis.psychometric.group import fit_group
from core.analysis.psychometric.planning import build_plan, can_plan
from core.common.messages import InputError, tr
from core.common.progress import ProgressCallback
from core.project.figure_kinds import FigureKind
from core.psychometric.group.summary import GroupSummary
from core.reporting.contents.base import ExportProvider, ReportBlock, SectionTitle
from core.reporting.psychometric.planning import build_plan_curves_table, format_plan_sentences
from core.reporting.results import ResultTable


@dataclass(frozen=True)
class PlanExportProvider(ExportProvider):
    """The sheet and report section of the plan, if the user has asked for them."""

    context: StudyContext

    @property
    def _is_reported(self) -> bool:
        return self.context.study.plan.is_reported and can_plan(self.context.study)

    def _compute_summary(self, progress: ProgressCallback) -> GroupSummary:
        return GroupSummary(self.context.study, fit_group(self.context.study, progress))

    @override
    def iter_tables(self, progress: ProgressCallback) -> Iterator[ResultTable]:
        if self._is_reported:
            try:
                yield build_plan_curves_table(build_plan(self._compute_summary(progress)))
            except InputError as error:
                yield ResultTable(tr("Plan"), [tr("Note")], [[str(error)]])

    @override
    def iter_report_blocks(self, progress: ProgressCallback) -> Iterator[ReportBlock]:
        if self._is_reported:
            yield SectionTitle(tr("Plan a study"))
            try:
                summary = self._compute_summary(progress)
                yield from (format_plan_sentences(summary, build_plan(summary)), FigureKind.PLAN)
            except InputError as error:
                yield str(error)
