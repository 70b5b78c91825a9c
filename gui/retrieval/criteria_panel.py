"""The inclusion criteria, shown beside the record that is being judged."""

from PySide6.QtWidgets import QWidget

from core.common.messages import tr
from core.project.retrieval.review_editing import set_criteria
from core.retrieval.eligibility import Criterion
from core.retrieval.retrieval_project import RetrievalProject
from gui.dialogs.criteria_dialog import CriteriaDialog
from gui.state.document import ProjectPart
from gui.widgets.layout import build_column, build_heading, build_row, build_text_pane, build_tool_button

_MAX_VISIBLE_LINES = 7  # More scroll, so that the stopping rules stay in view.


class CriteriaPanel(QWidget):
    """Numbered list of the criteria, with a button that edits them. Each number is the key of its exclusion reason."""

    def __init__(self, project_part: ProjectPart[RetrievalProject]) -> None:
        super().__init__()
        self._part = project_part
        self._criteria: tuple[Criterion, ...] | None = None
        self.text_pane = build_text_pane(tr("Inclusion criteria"))
        self.edit_button = build_tool_button(
            "edit",
            tr("Edit…"),
            self._edit_criteria,
            tr("Type the criteria once. They stay in view, and supply the reasons for exclusion."),
        )
        heading_row = build_row(build_heading(tr("Inclusion criteria")), None, self.edit_button)
        self.setLayout(build_column(heading_row, (self.text_pane, 1)))
        project_part.changed.connect(self._show_criteria)
        self.text_pane.document().documentLayout().documentSizeChanged.connect(self._fit_height)
        self._show_criteria()

    def _show_criteria(self) -> None:
        criteria = self._part.value.screening.criteria
        if criteria != self._criteria:
            self._criteria = criteria
            reasons = list(dict.fromkeys(criterion.reason for criterion in criteria))
            lines = (f"{reasons.index(criterion.reason) + 1}. {criterion.text}" for criterion in criteria)
            self.text_pane.setPlainText("\n".join(lines))
            self.text_pane.setVisible(bool(criteria))
            self._fit_height()

    def _fit_height(self) -> None:
        line_count = min(self.text_pane.document().lineCount(), _MAX_VISIBLE_LINES)
        self.text_pane.setFixedHeight((line_count + 1) * self.fontMetrics().lineSpacing())

    def _edit_criteria(self) -> None:
        dialog = CriteriaDialog(self, self._part.value)
        if dialog.exec():
            self._part.apply_edit(tr("Inclusion criteria"), lambda retrieval: set_criteria(retrieval, dialog.rows))
        dialog.deleteLater()
