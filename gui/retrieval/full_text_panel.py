"""Panel for opening one report's full text, assessing it by keyboard and grouping it into a study."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import PureWindowsPath
from typing import override

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QMenu, QPushButton, QWidget

from core.common.messages import InputError, format_excerpt, tr
from core.common.synonyms import fold_text
from core.project.retrieval import review_editing
from core.project.retrieval.team_editing import judge_full_text
from core.reporting.retrieval.full_texts import list_offered_reasons
from core.reporting.retrieval.search_log import format_record_sources
from core.retrieval.eligibility import ReportDetails
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.records import Record
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.studies import index_report_details
from core.retrieval.team import EXCLUDED, INCLUDED, NOT_RETRIEVED
from gui.dialogs import prompts
from gui.retrieval import link_opener
from gui.retrieval.reading_pane import ReadingPane
from gui.retrieval.reason_menu import populate_reason_menu
from gui.state.document import ProjectPart
from gui.widgets.controls import TextField
from gui.widgets.layout import (
    build_button,
    build_column,
    build_label,
    build_labelled_form,
    build_row,
    build_tool_button,
    set_name_and_tooltip,
)
from gui.widgets.notice_bar import NoticeBar
lazy from core.io.records import links


class _StudyComboBox(QComboBox):
    @override
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Ignore the wheel, which would group the report with each study that it passes."""
        event.ignore()


class FullTextPanel(QWidget):
    """Display one report with its links and outcome controls. The page selects the report."""

    report_judged = Signal(int)
    move_requested = Signal(int)
    """Emitted with the number of rows by which to move the selection."""

    def __init__(self, project_part: ProjectPart[RetrievalProject]) -> None:
        super().__init__()
        self._part, self._pdf_path = project_part, ""
        self.record_index: int | None = None
        self._displayed_content: tuple[Record, str] | None = None
        self.reading_pane, self.error_bar = ReadingPane(), NoticeBar("mistake")
        self.setFocusProxy(self.reading_pane)
        self.open_button = build_button(tr("Open PDF"), self._open_pdf, tr("Open the linked file in your viewer (O)."))
        self.link_button = build_button(tr("Link PDF…"), self._link_pdf, tr("Choose this report's PDF file (L)."))
        self.unlink_button = build_tool_button("remove", tr("Unlink"), partial(self._set_pdf_path, ""))
        self.pdf_label = build_label(is_muted=True)
        self.pdf_label.setMinimumWidth(1)
        self.reason_menu = QMenu(self)
        self.reason_menu.aboutToShow.connect(self._populate_reason_menu)
        self.outcome_buttons = {
            EXCLUDED: QPushButton(tr("Exclude with reason") + " (E)"),
            NOT_RETRIEVED: build_button(tr("Not retrieved") + " (U)", partial(self.judge_report, NOT_RETRIEVED)),
            INCLUDED: build_button(tr("Include in review") + " (I)", partial(self.judge_report, INCLUDED)),
        }
        self._button_texts = {outcome: button.text() for outcome, button in self.outcome_buttons.items()}
        self.outcome_buttons[EXCLUDED].setMenu(self.reason_menu)
        self.outcome_buttons[EXCLUDED].setAccessibleName(tr("Exclude with reason"))
        self.note = TextField(tr("Note"), tr("A note on this record (N)."), self._commit_note)
        self.note.returnPressed.connect(self.reading_pane.setFocus)
        self.study = _StudyComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        study_tooltip = tr("Choose another report's study to group the two, or clear the name to ungroup this report.")
        set_name_and_tooltip(self.study, tr("Study"), study_tooltip)
        self.study_field = TextField(tr("Study"), study_tooltip, self._commit_study)
        self.study.setLineEdit(self.study_field)
        # The default, inline completion would turn "Smith 2020" into "Smith 2020b".
        self.study.setCompleter(QCompleter(self.study.model(), self.study))
        self.study.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.study.activated.connect(self._commit_study)
        self.study_field.returnPressed.connect(self.reading_pane.setFocus)
        self.setLayout(
            build_column(
                (self.reading_pane, 1),
                self.error_bar,
                build_row(self.open_button, self.link_button, (self.pdf_label, 1), self.unlink_button),
                build_row(*((button, 1) for button in self.outcome_buttons.values())),
                build_row((build_labelled_form(self.study), 2), (build_labelled_form(self.note), 3)),
            )
        )

    def show_report(self, record_index: int | None, study_names: Mapping[int, str]) -> None:
        """Display the report at `record_index`, offering the studies in `study_names`. None disables the panel."""
        collection, is_other_report = self._part.value.collection, record_index != self.record_index
        self.record_index = record_index
        self.setEnabled(record_index is not None)
        if is_other_report:
            self.error_bar.show_text("")
        if record_index is None:
            self._displayed_content = None
            self.reading_pane.show_message(tr("There is no report in this list."))
            return
        record = collection.records[record_index]
        if (content := (record, format_record_sources(collection, record))) != self._displayed_content:
            self._displayed_content = content
            self.reading_pane.show_record(record, lambda _: (), content[1])
        owner = collection.get_decisions("full-text").owner
        for outcome, button in self.outcome_buttons.items():
            button.setText("✓  " * bool(owner.grades[record_index] == outcome) + self._button_texts[outcome])
        judgement = owner.get_judgement(record_index)
        self.note.show_value(judgement.note if judgement else "", is_other_report)
        self._pdf_path = index_report_details(collection).get(record_index, ReportDetails(0)).pdf_path
        self.pdf_label.setText(format_excerpt(PureWindowsPath(self._pdf_path).name, 80) or tr("No PDF is linked."))
        self.open_button.setEnabled(bool(self._pdf_path))
        self.unlink_button.setVisible(bool(self._pdf_path))
        with QSignalBlocker(self.study):
            self.study.clear()
            self.study.addItems(sorted(set(study_names.values())))
            self.study.setCurrentIndex(self.study.findText(study_names[record_index]))
        self.study_field.show_value(study_names[record_index], force=True)

    def commit_annotations(self) -> None:
        """Commit the note and the study. Call before the displayed report changes."""
        self.study_field.commit_edit()
        self.note.commit_edit()

    def _edit_report(self, label: str, transform: Callable[[RetrievalProject, int], RetrievalProject]) -> bool:
        index = self.record_index
        return index is None or self._part.apply_edit(label, lambda retrieval: transform(retrieval, index))

    def judge_report(self, outcome: int, reason: str = "") -> None:
        """Log `outcome` for the displayed report, and emit `report_judged` unless it withdraws one."""
        self.commit_annotations()
        record_index = self.record_index
        self._edit_report(tr("Judge"), partial(judge_full_text, outcome=outcome, reason=reason))
        self.reading_pane.setFocus()
        if record_index is not None and outcome != UNJUDGED:
            self.report_judged.emit(record_index)

    def _commit_note(self) -> bool:
        def set_note(retrieval: RetrievalProject, record_index: int) -> RetrievalProject:
            judgement = retrieval.collection.get_decisions("full-text").owner.get_judgement(record_index)
            outcome, reason = (judgement.grade, judgement.reason) if judgement else (UNJUDGED, "")
            return judge_full_text(retrieval, record_index, outcome, reason, self.note.text().strip())

        return self._edit_report(tr("Note"), set_note)

    def _commit_study(self) -> bool:
        return self._edit_report(tr("Study"), partial(review_editing.assign_study, study_name=self.study_field.text()))

    def _populate_reason_menu(self) -> None:
        reasons = list_offered_reasons(self._part.value, "full-text")
        populate_reason_menu(self.reason_menu, reasons, partial(self.judge_report, EXCLUDED), self._prompt_for_reason)

    def _prompt_for_reason(self) -> None:
        if reason := (prompts.prompt_for_text(self, tr("Reason for exclusion"), "") or "").strip():
            self.judge_report(EXCLUDED, reason)

    def _set_pdf_path(self, pdf_path: str) -> None:
        self.error_bar.show_text("")
        self._edit_report(tr("Link PDF"), partial(review_editing.link_pdf, pdf_path=pdf_path))

    def _link_pdf(self) -> None:
        with prompts.report_input_errors(self):
            (path,) = prompts.prompt_for_input_files(self, tr("Link PDF"), "PDF", "*.pdf", allow_multiple=False)
            links.resolve_pdf_path(str(path))
            self._set_pdf_path(str(path))

    def _open_pdf(self) -> None:
        try:
            link_opener.open_pdf(self._pdf_path)
        except InputError as error:
            self.error_bar.show_text(str(error))

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.handle_shortcut(event):
            super().keyPressEvent(event)

    def handle_shortcut(self, event: QKeyEvent) -> bool:
        """Run the action bound to `event`, and return whether it was handled."""
        actions: dict[str | int, Callable[[], object]] = {
            "i": partial(self.judge_report, INCLUDED),
            "u": partial(self.judge_report, NOT_RETRIEVED),
            "e": self.outcome_buttons[EXCLUDED].click,
            "r": self.outcome_buttons[EXCLUDED].click,
            "o": self._open_pdf if self._pdf_path else self.reading_pane.open_first_link,
            "l": self._link_pdf,
            "n": self.note.setFocus,
            Qt.Key.Key_Left: partial(self.move_requested.emit, -1),
            Qt.Key.Key_Right: partial(self.move_requested.emit, 1),
            Qt.Key.Key_Delete: partial(self.judge_report, UNJUDGED),
        }
        action = actions.get(event.key()) or actions.get(fold_text(event.text()))
        has_modifier = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        if action is None or has_modifier or self.record_index is None or self.note.hasFocus() or self.study.hasFocus():
            return False
        if not event.isAutoRepeat():  # a held key must not judge reports unseen
            action()
        return True
