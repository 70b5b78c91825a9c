"""The Reviewers page: the queue of conflicts, next to the team and its agreement."""

from functools import partial
from typing import override

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent
from PySide6.QtWidgets import QMenu, QPushButton

from core.common.messages import format_excerpt, tr
from core.project.retrieval.team_editing import remove_colleague
from core.reporting.retrieval import reviewers
from core.retrieval.agreement import compute_agreements
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.team import STAGES, Decisions
from gui.retrieval.conflict_panel import ConflictPanel
from gui.retrieval.reading_pane import BODY_SCALE
from gui.retrieval.record_page import RecordPage
from gui.state.document import ProjectPart
from gui.widgets.controls import OptionComboBox
from gui.widgets.layout import (
    SPACING_LARGE,
    SPACING_MEDIUM,
    build_button,
    build_column,
    build_heading,
    build_label,
    build_labelled_form,
    build_row,
    build_scroll_area,
    build_splitter,
    build_text_pane,
    escape_mnemonics,
    set_name_and_tooltip,
    wrap_layout,
)
from gui.widgets.result_view import ResultView

_JUDGEMENT_LINE_COUNT = 4  # two reviewers with a note each; a fixed height keeps the record still between conflicts


class ReviewersPage(RecordPage):
    """Page that presents the open conflicts one at a time. It exists only once there is a colleague."""

    def __init__(self, project_part: ProjectPart[RetrievalProject]) -> None:
        super().__init__()
        self._part, self._previous_collection = project_part, project_part.value.collection
        self.stage_combo = OptionComboBox(tr("Conflicts"), tr("The stage, with its number of open conflicts."))
        self.stage_combo.fit_to_options()
        self.status_label = build_label(is_muted=True)
        self.status_label.setMinimumWidth(1)
        self.judgements_pane = build_text_pane(tr("The reviewers' judgements"))
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * BODY_SCALE)
        self.judgements_pane.setFont(font)
        self.judgements_pane.document().setDocumentMargin(SPACING_LARGE)
        self.judgements_pane.setFixedHeight(
            _JUDGEMENT_LINE_COUNT * QFontMetrics(font).lineSpacing() + 3 * SPACING_LARGE
        )
        self.conflict_panel = ConflictPanel(project_part)
        self.reviewer_table, self.agreement_label = ResultView(tr("Reviewers")), build_label(word_wrap=True)
        self.agreement_label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.remove_menu, remove_button = QMenu(self), QPushButton(tr("Remove a colleague"))
        set_name_and_tooltip(remove_button, tr("Remove a colleague"), tr("Their judgements are removed too."))
        remove_button.setMenu(self.remove_menu)
        self.remove_menu.aboutToShow.connect(self._populate_remove_menu)
        main_pane = build_column(
            build_row(build_labelled_form(self.stage_combo), (self.status_label, 1)),
            self.judgements_pane,
            (self.conflict_panel, 1),
        )
        side_pane = build_column(
            build_heading(tr("Records judged")),
            self.reviewer_table,
            build_heading(tr("Agreement")),
            self.agreement_label,
            None,
            build_button(
                tr("Send a copy…"),
                partial(self.action_requested.emit, "send-copy"),
                tr("A file for a colleague, without anybody else's judgements."),
            ),
            build_button(
                tr("Merge their file…"),
                partial(self.action_requested.emit, "merge-reviewer"),
                tr("Merge a colleague's judgements. You can merge a later version of the file at any time."),
            ),
            remove_button,
        )
        panes = (wrap_layout(main_pane), 880, 1), (build_scroll_area(side_pane), 380, 0)
        splitter = build_splitter("reviewers", Qt.Orientation.Horizontal, *panes)
        self.setLayout(build_column(splitter, margin=SPACING_MEDIUM))
        self.setFocusProxy(self.conflict_panel)

        self.stage_combo.activated.connect(self._on_stage_selected)
        self.conflict_panel.record_judged.connect(self._show_next_open_conflict)
        self.conflict_panel.next_requested.connect(partial(self._move_in_queue, 1))
        self.conflict_panel.previous_requested.connect(partial(self._move_in_queue, -1))
        project_part.changed.connect(self._on_retrieval_changed)

    @override
    def is_applicable(self, retrieval: RetrievalProject) -> bool:
        return bool(retrieval.collection.team.colleagues)

    @override
    def showEvent(self, event: object) -> None:
        self._restart_queue()

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.conflict_panel.handle_shortcut(event):
            super().keyPressEvent(event)

    @property
    def _decisions(self) -> Decisions:
        return self._part.value.collection.get_decisions(self.conflict_panel.stage)

    def _restart_queue(self) -> None:
        """Show the first open conflict, at the current stage if it has one."""
        collection = self._previous_collection = self._part.value.collection
        stages = (self.conflict_panel.stage, *STAGES)
        self.conflict_panel.stage = max(stages, key=lambda stage: collection.get_decisions(stage).is_conflict.any())
        self._show_next_open_conflict(-1)
        self.conflict_panel.setFocus()

    def _on_stage_selected(self) -> None:
        self.conflict_panel.commit_annotations()
        self.conflict_panel.stage = self.stage_combo.value
        self._show_next_open_conflict(-1)
        self.conflict_panel.setFocus()

    def _on_retrieval_changed(self) -> None:
        previous_collection, collection = self._previous_collection, self._part.value.collection
        self._previous_collection = collection
        if not self.isVisible():
            self.conflict_panel.record_index = None
        elif (
            collection.records is not previous_collection.records
            or collection.team.reviews != previous_collection.team.reviews
        ):
            self._restart_queue()
        else:
            # Undo and Redo show the record whose resolution they change.
            previous_grades = previous_collection.get_decisions(self.conflict_panel.stage).resolutions.grades
            changed_indices = np.flatnonzero(previous_grades != self._decisions.resolutions.grades).tolist()
            if changed_indices and changed_indices != [self.conflict_panel.record_index]:
                self._show_record(changed_indices[0])
            else:
                self.conflict_panel.update_controls()
                self._update_summaries()

    def _show_next_open_conflict(self, record_index: int) -> None:
        """Show the first open conflict after `record_index`, wrapping round."""
        open_indices = np.flatnonzero(self._decisions.is_conflict)
        next_indices = np.r_[open_indices[open_indices > record_index], open_indices]
        self._show_record(int(next_indices[0]) if len(next_indices) else None)

    def _move_in_queue(self, offset: int) -> None:
        """Show the conflict `offset` positions away, open or resolved."""
        queue, record_index = self._decisions.queue, self.conflict_panel.record_index
        position = (len(queue) if record_index is None else int(np.searchsorted(queue, record_index))) + offset
        if position >= len(queue):
            self._show_next_open_conflict(-1)
        elif position >= 0:
            self._show_record(int(queue[position]))

    def _show_record(self, record_index: int | None) -> None:
        if record_index is not None:
            self.conflict_panel.show_record(record_index, "picked", lambda _: ())
        elif len(self._decisions.queue):
            self.conflict_panel.show_message(tr("Every conflict of this stage is resolved. Back (←) shows them again."))
        else:
            self.conflict_panel.show_message(
                tr("There are no conflicts at this stage. Merge your colleague's file when it comes back.")
            )
        self._update_summaries()

    def _update_summaries(self) -> None:
        retrieval, stage, record_index = self._part.value, self.conflict_panel.stage, self.conflict_panel.record_index
        collection, decisions = retrieval.collection, self._decisions
        self.stage_combo.set_options(
            {
                option: f"{name} ({collection.get_decisions(option).is_conflict.sum():,})"
                for option, name in reviewers.get_stage_names().items()
            }
        )
        self.stage_combo.select_value(stage)
        self.reviewer_table.show_table(reviewers.build_reviewer_table(collection))
        self.agreement_label.setText(
            "\n\n".join(map(reviewers.describe_agreement, compute_agreements(decisions)))
            or tr("No record has been judged by two reviewers at this stage.")
        )
        if record_index is None:
            self.status_label.clear()
            self.judgements_pane.clear()
            return
        self.status_label.setText(
            tr(
                "Conflict {number} of {count}. A resolution changes nobody's judgement.",
                number=f"{np.searchsorted(decisions.queue, record_index) + 1:,}",
                count=f"{len(decisions.queue):,}",
            )
        )
        self.judgements_pane.setPlainText("\n".join(reviewers.describe_judgements(retrieval, stage, record_index)))

    def _populate_remove_menu(self) -> None:
        self.remove_menu.clear()
        for name in self._part.value.collection.team.colleagues:
            remove_callback = partial(
                self._part.apply_edit, tr("Remove a colleague"), partial(remove_colleague, colleague_name=name)
            )
            self.remove_menu.addAction(escape_mnemonics(format_excerpt(name)), remove_callback)
