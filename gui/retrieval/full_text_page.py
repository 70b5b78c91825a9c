"""The Full text page: the second stage of screening, for each record that the first stage included."""

from functools import partial
from typing import override

import numpy as np
from PySide6.QtCore import QModelIndex, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView

from core.common.messages import format_excerpt, tr
from core.common.numbers import IntArray
from core.reporting.retrieval.full_texts import get_outcome_names
from core.reporting.retrieval.reviewers import describe_assignment
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.retrieval_project import Collection, RetrievalProject
from core.retrieval.studies import get_study_names
from core.retrieval.team import EXCLUDED
from gui.retrieval.criteria_panel import CriteriaPanel
from gui.retrieval.full_text_panel import FullTextPanel
from gui.retrieval.record_list import RecordTableView
from gui.retrieval.record_page import RecordPage
from gui.state.document import ProjectPart
from gui.widgets import table_view
from gui.widgets.controls import OptionComboBox
from gui.widgets.layout import (
    SPACING_LARGE,
    SPACING_MEDIUM,
    build_button,
    build_column,
    build_label,
    build_row,
    build_splitter,
    format_tooltip,
    wrap_layout,
)
from gui.widgets.notice_bar import NoticeBar

_MAX_ASSESSMENT_LENGTH = 40  # characters; a wider column would hide the titles


class _ReportModel(table_view.TableModel):
    collection = Collection()
    record_indices: IntArray = np.zeros(0, np.intp)
    study_names: dict[int, str]

    @override
    def data(self, index: table_view.ModelIndex, role: int = table_view.DISPLAY_ROLE) -> str | None:
        if role not in (table_view.DISPLAY_ROLE, table_view.TOOLTIP_ROLE) or index.row() >= len(self.record_indices):
            return None
        record_index, owner = int(self.record_indices[index.row()]), self.collection.get_decisions("full-text").owner
        record, judgement = self.collection.records[record_index], owner.get_judgement(record_index)
        outcome = get_outcome_names()[int(owner.grades[record_index])]
        text = (
            self.study_names[record_index],
            f"{outcome}: {judgement.reason}" if judgement and judgement.reason else outcome,
            format_excerpt(record.title or record.abstract, 300),
        )[index.column()]
        return text if role == table_view.DISPLAY_ROLE else format_tooltip(text)


class FullTextPage(RecordPage):
    """Page that lists the sought reports with the owner's outcomes, beside the one that is being assessed."""

    def __init__(self, project_part: ProjectPart[RetrievalProject]) -> None:
        super().__init__()
        self.assignment_bar = NoticeBar()
        self._part, self._record_id = project_part, -1
        self.panel, self.criteria_panel = FullTextPanel(project_part), CriteriaPanel(project_part)
        self.outcome_filter = OptionComboBox(
            tr("Show"), tr("Which reports to list."), {None: tr("All reports"), **get_outcome_names()}
        )
        self.outcome_filter.fit_to_options()
        self.model, self.caption = _ReportModel(), build_label(is_muted=True)
        self.model.set_shape(0, [tr("Study"), tr("Your assessment"), tr("Title")])
        self.view = RecordTableView(tr("Reports"), self.model)
        self.view.horizontalHeader().setSectionResizeMode(2, QHeaderView.ResizeMode.Stretch)
        for column_index, character_count in enumerate((15, 22)):
            width = character_count * self.fontMetrics().averageCharWidth() + SPACING_LARGE
            self.view.setColumnWidth(column_index, width)
        export_button = build_button(
            tr("Export studies…"),
            partial(self.action_requested.emit, "export-studies"),
            tr("The tables of included and excluded studies."),
        )
        list_pane = wrap_layout(
            build_column(
                build_row((self.caption, 1), self.outcome_filter, export_button),
                self.assignment_bar,
                (self.view, 1),
                self.criteria_panel,
            )
        )
        panes = (list_pane, 540, 1), (self.panel, 720, 1)
        self.setLayout(
            build_column(build_splitter("full-text", Qt.Orientation.Horizontal, *panes), margin=SPACING_MEDIUM)
        )
        self.setFocusProxy(self.panel)
        self.view.selectionModel().currentRowChanged.connect(self._on_current_row_changed)
        self.outcome_filter.activated.connect(self._reload_reports)
        self.panel.report_judged.connect(self._select_next_pending)
        self.panel.move_requested.connect(self._move_selection)
        project_part.changed.connect(self._reload_reports)
        project_part.document.replaced.connect(self._reset_selection)

    @override
    def is_applicable(self, retrieval: RetrievalProject) -> bool:
        return bool(retrieval.collection.sought_mask.any())

    def _reset_selection(self) -> None:
        self._record_id = -1

    def _reload_reports(self) -> None:
        """List the reports. The selection follows its record's id, and otherwise moves to the first pending report."""
        team = self._part.value.collection.team
        self.assignment_bar.show_text(describe_assignment(team) if team.assigned_stage == "full-text" else "")
        if not self.isVisible():
            return
        collection = self._part.value.collection
        outcomes, sought_mask = collection.get_decisions("full-text").owner.grades, collection.sought_mask
        outcome = self.outcome_filter.value
        indices = np.flatnonzero(sought_mask if outcome is None else sought_mask & (outcomes == outcome))
        if collection.records is self.model.collection.records:  # Show the report whose outcome was undone or redone.
            changed_ids = collection.record_ids[
                outcomes != self.model.collection.get_decisions("full-text").owner.grades
            ]
            self._record_id = int(changed_ids[0]) if len(changed_ids) == 1 else self._record_id
        self.model.collection, self.model.study_names = collection, get_study_names(collection)
        self.model.record_indices = indices
        with QSignalBlocker(self.view.selectionModel()):
            self.model.set_shape(len(indices), self.model.headers)
        self._fit_assessment_column()
        done_count, total_count = int((sought_mask & (outcomes != UNJUDGED)).sum()), int(sought_mask.sum())
        self.caption.setText(tr("{done} of {total} reports done", done=f"{done_count:,}", total=f"{total_count:,}"))
        selected_indices = indices[collection.record_ids[indices] == self._record_id]
        candidates = np.r_[selected_indices, indices[outcomes[indices] == UNJUDGED], indices].tolist()
        self._show_report(candidates[0] if candidates else None)

    def _fit_assessment_column(self) -> None:
        """Widen the assessment column to fit the longest reason for exclusion."""
        log, metrics = self.model.collection.get_decisions("full-text").owner.log, self.fontMetrics()
        prefix = f"{get_outcome_names()[EXCLUDED]}: "
        texts = {(prefix + judgement.reason)[:_MAX_ASSESSMENT_LENGTH] for judgement in log}
        width = max(map(metrics.horizontalAdvance, texts), default=0) + SPACING_LARGE
        self.view.setColumnWidth(1, max(width, self.view.columnWidth(1)))

    def _show_report(self, record_index: int | None) -> None:
        self._record_id = -1 if record_index is None else int(self.model.collection.record_ids[record_index])
        rows = np.flatnonzero(self.model.record_indices == record_index).tolist()
        self.view.setCurrentIndex(self.model.index(rows[0], 0) if rows else QModelIndex())
        self.panel.show_report(record_index, self.model.study_names)

    def select_report(self, record_index: int) -> None:
        """Commit any typed text, and show the listed report at `record_index`."""
        self.panel.commit_annotations()
        self._show_report(record_index)

    def _on_current_row_changed(self, index: QModelIndex) -> None:
        if index.isValid():
            record_index = int(self.model.record_indices[index.row()])
            if self.model.collection.record_ids[record_index] != self._record_id:
                self.select_report(record_index)

    def _move_selection(self, offset: int) -> None:
        if 0 <= (row_index := self.view.currentIndex().row() + offset) < len(self.model.record_indices):
            self.select_report(int(self.model.record_indices[row_index]))

    def _select_next_pending(self, start_index: int) -> None:
        """Select the first listed report without an outcome from `start_index` on, wrapping around."""
        indices = self.model.record_indices
        pending_indices = indices[self.model.collection.get_decisions("full-text").owner.grades[indices] == UNJUDGED]
        if len(pending_indices):
            self.select_report(
                int(pending_indices[np.searchsorted(pending_indices, start_index) % len(pending_indices)])
            )

    @override
    def showEvent(self, event: QShowEvent) -> None:
        self._reload_reports()
        if not event.spontaneous() and self.panel.record_index is not None:  # not on a return from the PDF viewer
            self._select_next_pending(self.panel.record_index)
        self.panel.setFocus()

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.panel.handle_shortcut(event):
            super().keyPressEvent(event)
