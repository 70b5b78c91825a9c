"""Panel for resolving one conflict with the screening keys."""

from typing import Unpack, override

from core.common.messages import tr
from core.project.retrieval.editing import AnnotationChanges
from core.project.retrieval.team_editing import resolve_conflict
from core.reporting.retrieval.full_texts import list_offered_reasons
from core.reporting.retrieval.reviewers import get_grade_names
from core.retrieval.judgement_log import UNJUDGED, Judgement
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.team import Stage
from gui.retrieval.judging_panel import JudgingPanel
from gui.state.document import ProjectPart


class ConflictPanel(JudgingPanel):
    """A judging panel whose grades, notes and reasons go to the record's resolution at `stage`."""

    def __init__(self, project_part: ProjectPart[RetrievalProject]) -> None:
        super().__init__(project_part, tr("Next"), tr("The next conflict (→)."))
        self.stage: Stage = "screening"

    @override
    def _get_grade_names(self) -> list[str]:
        return [name for grade, name in get_grade_names(self._part.value, self.stage).items() if grade >= 0]

    @override
    def _get_judgement(self, record_index: int) -> Judgement | None:
        return self._part.value.collection.get_decisions(self.stage).resolutions.get_judgement(record_index)

    @override
    def _list_reasons(self) -> list[str]:
        """List the reviewers' reasons for this record first."""
        reviewers, record_index = self._part.value.collection.get_decisions(self.stage).reviewers, self.record_index
        judgements = () if record_index is None else (reviewer.get_judgement(record_index) for reviewer in reviewers)
        return [
            *(judgement.reason for judgement in judgements if judgement and judgement.reason),
            *list_offered_reasons(self._part.value, self.stage),
        ]

    @override
    def _log_grade(self, record_index: int, grade: int, reason: str = "") -> None:
        reason = reason or self.reason.text().strip()
        self._part.apply_edit(
            tr("Resolve a conflict"),
            lambda retrieval: resolve_conflict(retrieval, self.stage, record_index, grade, reason),
        )

    @override
    def _log_annotation(self, record_index: int, **texts: Unpack[AnnotationChanges]) -> bool:
        current_judgement = self._get_judgement(record_index) or Judgement(record_index, UNJUDGED, "picked")
        reason, note = texts.get("reason", current_judgement.reason), texts.get("note")
        return self._part.apply_edit(
            tr("Note"),
            lambda retrieval: resolve_conflict(
                retrieval, self.stage, record_index, current_judgement.grade, reason, note
            ),
        )
