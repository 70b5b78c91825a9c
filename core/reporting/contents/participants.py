"""The export of the participants' covariate values."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import override

from core.analysis.psychometric.context import StudyContext
from core.common.messages import tr
from core.common.numbers import format_exact
from core.common.progress import ProgressCallback
from core.psychometric.labels import list_participants
from core.reporting.contents.base import ExportProvider
from core.reporting.results import FormattedNumber, ResultTable, TableEntry


@dataclass(frozen=True)
class ParticipantExportProvider(ExportProvider):
    """The sheet with a row for each participant and a column for each covariate."""

    context: StudyContext

    @override
    def iter_tables(self, progress: ProgressCallback) -> Iterator[ResultTable]:
        study = self.context.study
        columns: dict[str, dict[str, TableEntry]] = {
            covariate.name: {name: FormattedNumber(value, format_exact(value)) for name, value in covariate.values}
            for covariate in study.covariates
        }
        if columns:
            rows = [[name, *(column.get(name, "") for column in columns.values())] for name in list_participants(study)]
            yield ResultTable(tr("Participants"), [tr("Participant"), *columns], rows)
