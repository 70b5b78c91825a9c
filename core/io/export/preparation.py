"""The exports that describe data preparation."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import override

from core.analysis.psychometric.context import StudyContext
from core.common.messages import tr
from core.common.progress import ProgressCallback
from core.io.counts.import_description import describe_derived_columns, describe_exclusions, describe_steps
from core.reporting.contents.base import ExportProvider, ReportBlock, SectionTitle
from core.reporting.results import ResultTable


@dataclass(frozen=True)
class PreparationExportProvider(ExportProvider):
    """The methods and report section on import steps and exclusions."""

    context: StudyContext

    @override
    def describe_methods(self, progress: ProgressCallback) -> str:
        import_history = self.context.study.import_history
        sentences = [*describe_derived_columns(import_history), describe_exclusions(import_history)]
        if any(curve.session for curve in self.context.study.curves):
            sentences.append(tr("Sessions whose curves differed in a score test were fitted separately, as repeats."))
        return " ".join(filter(None, sentences))

    @override
    def iter_report_blocks(self, progress: ProgressCallback) -> Iterator[ReportBlock]:
        preparations = self.context.study.import_history
        if preparations:
            yield SectionTitle(tr("Preparation of the data"))
            yield tr("These steps made the curves. Counts that were edited afterwards are as under Data.")
        for import_number, preparation in enumerate(preparations, 1):
            steps = describe_steps(preparation, self.context.study.model.task)
            yield ResultTable(
                tr("Import {number}", number=import_number), [tr("Step"), tr("Details")], [[*step] for step in steps]
            )
