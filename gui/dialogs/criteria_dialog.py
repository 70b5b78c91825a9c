"""Dialog for typing the inclusion criteria and their exclusion reasons."""

from typing import override

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from core.common.messages import InputError, tr
from core.project.retrieval.review_editing import set_criteria
from core.retrieval.eligibility import MAX_CRITERIA
from core.retrieval.retrieval_project import RetrievalProject
from gui.widgets.layout import (
    SPACING_LARGE,
    build_button_box,
    build_column,
    build_heading,
    build_label,
    build_row,
    build_scroll_area,
)
from gui.widgets.notice_bar import NoticeBar

_MIN_ROW_COUNT = 6


class CriteriaDialog(QDialog):
    """Dialog with a row for each criterion. Typing in the last row adds another."""

    def __init__(self, parent: QWidget, retrieval: RetrievalProject) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Inclusion criteria"))
        self._retrieval, self.error_bar = retrieval, NoticeBar("mistake")
        self.fields: list[tuple[QLineEdit, QLineEdit]] = []
        headings = (build_heading(tr("Include a record if")), 3), (build_heading(tr("Otherwise exclude it as")), 2)
        self._row_layout = build_column(build_row(*headings))
        buttons = build_button_box(self, tr("Cancel"))
        self.apply_button = buttons.addButton(tr("Apply"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        hint_label = build_label(
            tr("R and then a criterion's number excludes a record. Earlier exclusions keep their reasons."), True, True
        )
        rows = build_scroll_area(build_column(self._row_layout, None))
        self.setLayout(build_column((rows, 1), hint_label, self.error_bar, buttons, margin=SPACING_LARGE))
        self.apply_button.setDefault(True)
        for criterion in retrieval.screening.criteria:
            self._add_row(criterion.text, criterion.reason)
        for _ in range(max(1, _MIN_ROW_COUNT - len(self.fields))):
            self._add_row()
        self.fields[0][0].setPlaceholderText(tr("For example: Adults with asthma"))
        self.fields[0][1].setPlaceholderText(tr("Wrong population"))
        self.fields[0][0].setFocus()
        self.resize(720, 340)

    @property
    def rows(self) -> list[tuple[str, str]]:
        """The criterion and the reason in each row."""
        return [(text_field.text(), reason_field.text()) for text_field, reason_field in self.fields]

    def _add_row(self, text: str = "", reason: str = "") -> None:
        text_field, reason_field = QLineEdit(text), QLineEdit(reason)
        text_field.setAccessibleName(tr("Criterion {number}", number=len(self.fields) + 1))
        reason_field.setAccessibleName(tr("Reason for exclusion"))
        text_field.setCursorPosition(0)
        text_field.textEdited.connect(self._ensure_blank_row)
        self._row_layout.addLayout(build_row((text_field, 3), (reason_field, 2)))
        if self.fields:
            self.setTabOrder(self.fields[-1][1], text_field)
            self.setTabOrder(text_field, reason_field)
        self.fields.append((text_field, reason_field))

    def _ensure_blank_row(self) -> None:
        if self.fields[-1][0].text() and len(self.fields) < MAX_CRITERIA:
            self._add_row()

    @override
    def accept(self) -> None:
        try:
            set_criteria(self._retrieval, self.rows)
        except InputError as error:
            self.error_bar.show_text(str(error))
        else:
            super().accept()
