"""The Screening page: grade records by keyboard, in ranked or random order."""

from functools import partial
from typing import override

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget

from core.common.messages import tr
from core.project.retrieval import editing
from core.reporting.retrieval.reviewers import describe_assignment
from core.reporting.retrieval.search_log import format_update_name
from core.retrieval.judgement_log import UNJUDGED, Origin
from core.retrieval.provenance import get_last_update_number, get_latest_update_mask
from core.retrieval.retrieval_project import Collection, RetrievalProject
from core.retrieval.screening import queue
from core.retrieval.screening.sampling import compute_sample_order, get_random_sample
from core.retrieval.screening.strata import is_separate_stratum
from gui.retrieval.criteria_panel import CriteriaPanel
from gui.retrieval.judging_panel import JudgingPanel
from gui.retrieval.ranking_updater import RankingUpdater
from gui.retrieval.record_page import RecordPage
from gui.retrieval.stopping_panel import StoppingPanel
from gui.state.document import ProjectPart
from gui.widgets.controls import ControlBinder, OptionComboBox, require_integer
from gui.widgets.layout import (
    SPACING_MEDIUM,
    build_button,
    build_column,
    build_label,
    build_labelled_form,
    build_row,
    build_splitter,
    build_tool_button,
    wrap_layout,
)
from gui.widgets.notice_bar import NoticeBar

_SAMPLE_SIZE_INCREMENT = 100


class ScreeningPage(RecordPage):
    """Page that presents unjudged records one at a time, next to the stopping rules."""

    def __init__(self, project_part: ProjectPart[RetrievalProject], binder: ControlBinder[RetrievalProject]) -> None:
        super().__init__()
        self._part, self._previous_retrieval = project_part, project_part.value
        self._history_offset, self._history = 0, np.zeros(0, int)
        self._current_origin: Origin = "random"
        self.order_combo = OptionComboBox(
            tr("Order"),
            tr("A random sample is what gives the category table and a strategy their recall and precision."),
        )
        self._update_order_options()
        self.order_combo.fit_to_options()
        self.seed_query_field = binder.create_text_field(
            tr("Seed query"),
            tr("A few words that describe what you want. They start the ranking, and your judgements refine it."),
            lambda retrieval: retrieval.screening.seed_query,
            lambda retrieval, seed_query: editing.update_screening(retrieval, seed_query=seed_query),
        )
        self.seed_query_field.setPlaceholderText(tr("Keywords (optional)"))
        self.seeds_button = build_button(
            tr("Add known papers…"),
            lambda: self.action_requested.emit("import-seeds"),
            tr("Import papers that you know to be relevant. They train the ranking model, and bias no estimate."),
        )
        self.sample_size = binder.create_number_field(
            tr("Sample size"),
            tr("How many records to judge. About 300 is enough for most searches."),
            lambda retrieval: retrieval.collection.sample_size,
            lambda retrieval, sample_size: editing.update_collection(
                retrieval, sample_size=require_integer(sample_size)
            ),
        )
        self._settings = QStackedWidget()
        self._settings.addWidget(
            wrap_layout(build_row((build_labelled_form(self.seed_query_field), 1), self.seeds_button))
        )
        self._settings.addWidget(wrap_layout(build_row(build_labelled_form(self.sample_size), None)))
        self.maybe_button = build_button(
            tr("Add “Maybe”"),
            self._add_maybe_grade,
            tr("A third grade, for records that only their full text can settle."),
        )
        self.status_label, self.error_bar = build_label(is_muted=True), NoticeBar("mistake")
        self.status_label.setMinimumWidth(1)
        self.shortcut_notice_bar = NoticeBar()
        self._is_reviewing_skipped = False
        self.skipped_button = build_tool_button(
            "undo",
            tr("Screen skipped records"),
            self._start_skipped_review,
            tr("Until they are judged, they count as missed."),
        )
        policy = self.skipped_button.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.skipped_button.setSizePolicy(policy)
        self.judging_panel = JudgingPanel(
            project_part, tr("Skip for now"), tr("Put this record off until the end (→ or S).")
        )
        self.stopping_panel, self.ranking_updater = (
            StoppingPanel(project_part, binder, self.error_bar),
            RankingUpdater(self),
        )
        export_button = build_button(
            tr("Export judgements…"),
            lambda: self.action_requested.emit("export-judgements"),
            tr("Every record with its grade, order, origin, note and reason, with labels that ASReview reads."),
        )
        self.colleague_button = build_button(
            tr("Add a colleague…"),
            lambda: self.action_requested.emit("send-copy"),
            tr("A file for a colleague, without anybody else's judgements."),
        )
        self.assignment_label = build_label(word_wrap=True)
        self.criteria_panel = CriteriaPanel(project_part)
        top_row = build_row(build_labelled_form(self.order_combo), (self._settings, 1), self.colleague_button)
        main_pane = wrap_layout(
            build_column(
                top_row,
                build_row((self.status_label, 1), self.skipped_button),
                self.error_bar,
                self.shortcut_notice_bar,
                (self.judging_panel, 1),
            )
        )
        side_pane = wrap_layout(
            build_column(
                self.assignment_label,
                self.criteria_panel,
                (self.stopping_panel, 1),
                build_row(self.maybe_button, None, export_button),
            )
        )
        main_splitter = build_splitter("screening", Qt.Orientation.Horizontal, (main_pane, 880, 1), (side_pane, 380, 0))
        self.setLayout(build_column(main_splitter, margin=SPACING_MEDIUM))
        self.setFocusProxy(self.judging_panel)

        self.order_combo.activated.connect(self._restart_queue)
        self.seed_query_field.returnPressed.connect(self.judging_panel.setFocus)
        self.judging_panel.record_judged.connect(self._on_record_judged)
        self.judging_panel.previous_requested.connect(self._navigate_back)
        self.judging_panel.next_requested.connect(self._skip_record)
        self.ranking_updater.ranking_ready.connect(self._on_ranking_ready)
        self.ranking_updater.progressed.connect(self._show_status)
        self.ranking_updater.failed.connect(self.error_bar.show_text)
        project_part.error_reported.connect(self.error_bar.show_text)
        project_part.changed.connect(self._on_retrieval_changed)

    def _update_order_options(self) -> None:
        options = {"ranked": tr("Priority order"), "random": tr("Random sample")}
        if update_number := get_last_update_number(self._part.value.collection):
            options["update"] = tr("New in {update}", update=format_update_name(update_number))
        self.order_combo.set_options(options)

    def open_update_queue(self) -> None:
        """Present only the records that the latest update added, in priority order."""
        self.order_combo.select_value("update")
        self._restart_queue()

    def open_random_sample(self) -> None:
        """Switch to random order, enlarging the sample if it is already complete."""
        collection = self._part.value.collection
        sample_size = get_random_sample(collection).size
        if collection.sample_size <= sample_size < len(collection.records):
            enlarge_sample = partial(
                editing.update_collection,
                sample_size=min(sample_size + _SAMPLE_SIZE_INCREMENT, len(collection.records)),
            )
            self._part.apply_edit(tr("Sample size"), enlarge_sample)
        self.order_combo.select_value("random")
        self._restart_queue()

    @override
    def showEvent(self, event: object) -> None:
        self._on_retrieval_changed()
        self._advance_queue()
        self.judging_panel.setFocus()

    @override
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.judging_panel.handle_shortcut(event):
            super().keyPressEvent(event)

    def _on_retrieval_changed(self) -> None:
        retrieval, previous_collection, self._previous_retrieval = (
            self._part.value,
            self._previous_retrieval.collection,
            self._part.value,
        )
        collection = retrieval.collection
        self._update_order_options()
        if collection.records is not previous_collection.records:
            self.judging_panel.show_message("")
            self.ranking_updater.discard_ranking()
        if not (self.isVisible() and collection.records):
            return
        self.maybe_button.setVisible(len(retrieval.grades) == 2)
        self.colleague_button.setVisible(not (collection.team.colleagues or collection.team.assigned_stage))
        self.assignment_label.setText(describe_assignment(collection.team))
        self.assignment_label.setVisible(bool(collection.team.assigned_stage))
        if len(retrieval.grades) != 3 or (
            len(collection.log) > len(previous_collection.log) and collection.log[-1].grade == 2
        ):
            self.shortcut_notice_bar.show_text("")
        self.ranking_updater.update_ranking(retrieval)
        undone_judgement = (
            previous_collection.log[-1] if len(previous_collection.log) == len(collection.log) + 1 else None
        )
        if undone_judgement and self.judging_panel.record_index is not None:
            self._history_offset = 0
            self._show_record(
                undone_judgement.record_index,
                undone_judgement.origin
                if collection.own_grades[undone_judgement.record_index] == UNJUDGED
                else "picked",
            )
        elif self._should_advance(previous_collection):
            self._advance_queue()
        else:
            self.judging_panel.update_controls()
            self._show_status()

    def _should_advance(self, previous_collection: Collection) -> bool:
        """Return whether the displayed record is no longer the next one to judge."""
        collection, record_index = self._part.value.collection, self.judging_panel.record_index
        if record_index is None or (self.ranking_updater.is_ready_soon and self.order_combo.value != "random"):
            return True
        if not collection.log.has_prefix(previous_collection.log):
            return True
        sample_settings, previous_sample_settings = (
            (snapshot.seed, snapshot.sample_size, snapshot.label_sets) for snapshot in (collection, previous_collection)
        )
        return sample_settings != previous_sample_settings or (
            previous_collection.own_grades[record_index] == UNJUDGED != collection.own_grades[record_index]
        )

    def _on_record_judged(self, record_index: int) -> None:
        if record_index == self.judging_panel.record_index:
            self._advance_queue()

    def _restart_queue(self) -> None:
        self._settings.setCurrentIndex(int(self.order_combo.value == "random"))
        self._advance_queue()
        self.judging_panel.setFocus()

    def _advance_queue(self) -> None:
        self._history_offset = 0
        self._show_next_record()

    def _on_ranking_ready(self) -> None:
        if self.judging_panel.record_index is None:
            self._show_next_record()

    def _show_next_record(self) -> None:
        collection, ranking = self._part.value.collection, self.ranking_updater.ranking
        if self._history_offset or not collection.records:
            return
        self.judging_panel.commit_annotations()
        is_random_order = self.order_combo.value == "random"
        if is_random_order or ranking is None:
            order = compute_sample_order(collection)[: collection.sample_size if is_random_order else None]
        else:
            order = ranking.order
        origin: Origin = "random" if is_random_order or ranking is None else "ranked"
        if is_update_queue := self.order_combo.value == "update":
            update_mask = get_latest_update_mask(collection)
            order, origin = (
                order[update_mask[order]],
                origin if is_separate_stratum(collection, update_mask) else "picked",
            )
        pending_indices = queue.get_pending_records(collection, order)
        skipped_indices = pending_indices[queue.get_skipped_mask(collection)[pending_indices]]
        self._is_reviewing_skipped &= len(skipped_indices) > 0
        pending_indices = skipped_indices if self._is_reviewing_skipped else pending_indices
        if len(pending_indices) and (is_random_order or not self.ranking_updater.is_ready_soon):
            self._show_record(int(pending_indices[0]), origin)
            return
        if len(pending_indices):
            self.judging_panel.show_message(tr("Training the ranking model…"))
        elif is_update_queue:
            self.judging_panel.show_message(tr("Every new record of the update is judged."))
        elif (collection.own_grades == UNJUDGED).any():
            self.judging_panel.show_message(
                tr(
                    "The sample is complete. See the Categories page, raise the sample size, or continue in priority "
                    "order."
                )
            )
        else:
            self.judging_panel.show_message(
                tr(
                    "Every record is judged. Assess those that you kept on the Full text page. Report, at the foot "
                    "of the window, writes the methods."
                )
            )
        self._show_status()

    def _show_record(self, record_index: int, origin: Origin) -> None:
        ranking, self._current_origin = self.ranking_updater.ranking, origin
        self.judging_panel.show_record(record_index, origin, ranking.get_highlight_spans if ranking else lambda _: ())
        self._show_status()

    def _show_status(self) -> None:
        collection = self._part.value.collection
        self.skipped_button.setVisible(bool(queue.get_skipped_mask(collection).any()))
        if self.judging_panel.record_index is None and not self.ranking_updater.is_pending:
            text = ""
        elif self._history_offset:
            text = tr("Looking back. A grade corrects this record, and → goes forward.")
        elif self.order_combo.value == "random":
            sample_size = min(collection.sample_size, len(collection.records))
            judged_count = int(
                (collection.own_grades[compute_sample_order(collection)[:sample_size]] != UNJUDGED).sum()
            )
            text = tr("Judged: {judged} of {size}.", judged=judged_count, size=sample_size)
            if queue.get_skipped_mask(collection)[compute_sample_order(collection)[:sample_size]].any():
                text += " " + tr("The sample counts only as far as the first skipped record.")
        elif self.ranking_updater.is_pending:
            text = tr(
                "Preparing the ranking… {percent}. Until then, records come at random.",
                percent=f"{self.ranking_updater.progress_fraction:.0%}",
            )
        elif self._current_origin == "ranked":
            text = tr("Yellow words count for this record, and dotted red ones against it.")
        else:
            text = tr("Records come at random until a ranking is ready. It needs a relevant record or a seed query.")
        self.status_label.setText(text)

    def _navigate_back(self, step_count: int = 1) -> None:
        if not self._history_offset:
            history = queue.get_visited_records(self._part.value.collection)
            self._history = history[history != self.judging_panel.record_index]
        self._history_offset = min(self._history_offset + step_count, len(self._history))
        if self._history_offset:
            self._show_record(int(self._history[-self._history_offset]), "picked")
        else:
            self._show_next_record()

    def _skip_record(self) -> None:
        record_index, origin = self.judging_panel.record_index, self._current_origin
        if self._history_offset:
            self._navigate_back(-1)
        elif record_index is not None:
            self._is_reviewing_skipped = False
            if self._part.value.collection.own_grades[record_index] == UNJUDGED:
                self._part.apply_edit(
                    tr("Skip for now"),
                    lambda retrieval: editing.judge_record(retrieval, record_index, UNJUDGED, origin),
                )
            self._advance_queue()

    def _start_skipped_review(self) -> None:
        self._is_reviewing_skipped = True
        self._restart_queue()

    def _add_maybe_grade(self) -> None:
        self._part.apply_edit(tr("Grades"), lambda retrieval: editing.add_grade(retrieval, tr("Maybe")))
        self.shortcut_notice_bar.show_text(
            tr("The keys have changed: 1 is now Maybe, and 2 is Relevant. I, E and M never change.")
        )
        self.judging_panel.setFocus()
