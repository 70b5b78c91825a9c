"""The Strategy page."""

from copy import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QTabWidget

from core.analysis.retrieval.advisor import propose_strategy
from core.analysis.retrieval.decision import get_index
from core.common.messages import CommandFix, Notice, tr
from core.project.retrieval import strategy_editing
from core.project.retrieval.editing import set_cost
from core.reporting.retrieval.display_names import get_engine_names
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.strategy.candidates import Candidate
from core.retrieval.strategy.schema import HeldOutRecord, Strategy
from gui.dialogs import prompts
from gui.retrieval.record_page import RecordPage
from gui.retrieval.strategy.editor import StrategyEditor, format_line_messages
from gui.retrieval.strategy.improve_panel import ImprovePanel
from gui.retrieval.strategy.panels import BlocksPanel, DetailPanel, PublishPanel, TablePanel
from gui.retrieval.strategy.stages import DetailStage, EvaluationStage, PanelName, compute_stages
from gui.state.document import ProjectPart
from gui.state.result_controller import ResultController
from gui.state.worker import Job, run_modal_task
from gui.widgets.controls import ControlBinder
from gui.widgets.layout import (
    SPACING_MEDIUM,
    build_column,
    build_heading,
    build_label,
    build_labelled_form,
    build_row,
    build_splitter,
    set_name_and_tooltip,
    wrap_layout,
)
from gui.widgets.notice_bar import NoticeBar
from gui.widgets.result_view import ResultView

_UNDO_MERGE_INTERVAL_MS = 1_500  # edits within this interval merge into one undo step


class StrategyPage(RecordPage):
    """Page for editing, evaluating, improving and publishing a search strategy."""

    categories_requested = Signal()

    def __init__(self, project_part: ProjectPart[RetrievalProject], binder: ControlBinder[RetrievalProject]) -> None:
        super().__init__()
        self._part = project_part
        self._revealed_records: dict[int, HeldOutRecord] = {}
        self.editor, self.summary = StrategyEditor(), ResultView(tr("Retrieval performance"))
        self.syntax = binder.create_combo_box(
            tr("Input syntax"),
            tr("Engines differ in their wildcards, and in the order of AND and OR. The tags usually tell which it is."),
            self._build_syntax_options(""),
            lambda retrieval: retrieval.collection.strategy.syntax,
            lambda retrieval, syntax: strategy_editing.set_strategy(
                retrieval, replace(retrieval.collection.strategy, syntax=syntax)
            ),
        )
        self.syntax.setMinimumContentsLength(18)
        self.suggest_button = self._build_suggest_button()
        self.line_message_label = build_label(word_wrap=True, is_muted=True)
        self.line_message_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.line_message_label.setFixedHeight(2 * self.fontMetrics().lineSpacing())
        self.notice_bar, self.error_bar = NoticeBar(), NoticeBar("mistake")
        self.controller = ResultController(self, self._show_stage, error_bar=self.error_bar)
        self._build_panels(binder)
        toolbar_row = build_row(
            build_heading(tr("Strategy")), None, build_labelled_form(self.syntax), self.suggest_button
        )
        left_layout = build_column(
            toolbar_row, (self.editor, 1), self.line_message_label, self.notice_bar, self.error_bar
        )
        panes = (wrap_layout(left_layout), 640, 1), (wrap_layout(build_column(self.summary, (self.tabs, 1))), 620, 1)
        self.setLayout(
            build_column(build_splitter("strategy", Qt.Orientation.Horizontal, *panes), margin=SPACING_MEDIUM)
        )

        self.controller.set_job_factory(self._create_job, self)
        self.controller.set_outputs(EvaluationStage, self.summary, self.editor.mark_stale)
        self.controller.set_outputs(DetailStage, lambda is_stale: self._current_panel.mark_stale(is_stale))
        self._undo_merge_timer, self._merge_key = (
            QTimer(self, singleShot=True, interval=_UNDO_MERGE_INTERVAL_MS),
            object(),
        )
        self.editor.edited.connect(self._on_text_edited)
        self.editor.cursorPositionChanged.connect(self._show_line_messages)
        self.notice_bar.fix_requested.connect(lambda _: self.record_opened.emit(None))
        self.tabs.currentChanged.connect(self._on_panel_changed)
        project_part.error_reported.connect(self.error_bar.show_text)
        project_part.document.replaced.connect(self._revealed_records.clear)
        binder.add_observer(self._on_retrieval_changed)

    def _build_panels(self, binder: ControlBinder[RetrievalProject]) -> None:
        self.blocks_panel, self.improve_panel, self.publish_panel = (
            BlocksPanel(binder),
            ImprovePanel(),
            PublishPanel(binder),
        )
        self.missed_panel = TablePanel(
            tr("Missed records"),
            tr("Records judged relevant that the strategy does not find. Double-click one to read it."),
        )
        self.terms_panel = TablePanel(
            tr("Terms"),
            tr("What the result would lose without each term alone. A term that adds nothing here may elsewhere."),
        )
        panels: list[tuple[PanelName, DetailPanel, str]] = [
            ("blocks", self.blocks_panel, tr("Blocks")),
            ("missed", self.missed_panel, tr("Missed")),
            ("terms", self.terms_panel, tr("Terms")),
            ("improve", self.improve_panel, tr("Expand")),
            ("publish", self.publish_panel, tr("Translate")),
        ]
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName(tr("Results"))
        self._panel_names = {panel: name for name, panel, _ in panels}
        for _, panel, title in panels:
            self.tabs.addTab(panel, title)
        for view in (self.blocks_panel.view, self.missed_panel.view, self.terms_panel.view, self.improve_panel.view):
            view.elides_text = True
        self.blocks_panel.combinations_requested.connect(self._show_combinations)
        self.missed_panel.view.row_activated.connect(self._open_missed_record)
        for view in (self.blocks_panel.view, self.terms_panel.view):
            view.row_activated.connect(partial(self._move_to_line, view))
        self.improve_panel.accepted.connect(self._accept_candidate)
        self.improve_panel.rejected.connect(self._reject_candidate)
        self.improve_panel.restore_requested.connect(
            lambda: self._part.apply_edit(tr("Strategy"), strategy_editing.restore_rejected_candidates)
        )
        self.publish_panel.line_format_combo.activated.connect(self.controller.recompute_results)
        self.publish_panel.export_requested.connect(lambda: self.action_requested.emit("export-strategy-records"))

    def _build_suggest_button(self) -> QPushButton:
        menu_button = QPushButton(tr("Suggest"))
        set_name_and_tooltip(
            menu_button,
            tr("Suggest"),
            tr("Replace the strategy with blocks learned from the judgements. Undo brings it back."),
        )
        menu = QMenu(menu_button)
        for title, cost in ((tr("Sensitive"), 0.02), (tr("Balanced"), 0.1), (tr("Precise"), 0.5)):
            menu.addAction(f"{title} (c = {cost:g})", partial(self.suggest_strategy, cost))
        menu.addAction(tr("At the current cost"), lambda: self.suggest_strategy(self._get_current_cost()))
        menu_button.setMenu(menu)
        return menu_button

    def _get_current_cost(self) -> float:
        retrieval = self._part.value
        return (
            retrieval.cost
            if retrieval.collection.strategy.text.strip()
            else strategy_editing.get_strategy_cost(retrieval)
        )

    @staticmethod
    def _build_syntax_options(detected_name: str) -> dict[Any, str]:
        return {None: tr("Automatic") + (f" ({detected_name})" if detected_name else ""), **get_engine_names()}

    @property
    def _current_panel(self) -> DetailPanel:
        panel = self.tabs.currentWidget()
        assert isinstance(panel, DetailPanel)
        return panel

    def _on_retrieval_changed(self, retrieval: RetrievalProject) -> None:
        self.editor.show_text(retrieval.collection.strategy.text)
        self.controller.recompute_results()

    def _on_panel_changed(self) -> None:
        self._current_panel.mark_stale(True)
        self.controller.recompute_results()

    def _create_job(self) -> Job[EvaluationStage | DetailStage]:
        panel, by_line = self._panel_names[self._current_panel], self.publish_panel.line_format_combo.value
        return partial(compute_stages, self._part.value, panel, by_line)

    def _show_stage(self, stage: EvaluationStage | DetailStage) -> None:
        if isinstance(stage, DetailStage):
            self._current_panel.show_detail(stage)
            self._revealed_records |= {
                held_out_record.fingerprint: held_out_record for held_out_record in stage.revealed_records
            }
            return
        appraisal = stage.appraisal
        self.editor.show_results(appraisal.lines)
        self.summary.show_table(stage.summary)
        self.notice_bar.show_notices([_attach_fix(notice) for notice in stage.notices])
        is_syntax_detected = appraisal.lines and appraisal.retrieval.collection.strategy.syntax is None
        self.syntax.set_options(
            self._build_syntax_options(
                get_engine_names()[appraisal.parsed_strategy.syntax] if is_syntax_detected else ""
            )
        )
        self._show_line_messages()

    def _show_line_messages(self) -> None:
        line_result = self.editor.find_line_result(self.editor.textCursor().blockNumber())
        messages = format_line_messages(line_result) if line_result else ""
        self.line_message_label.setText(
            (
                line_result
                and messages
                and tr("Line {number}: {problem}", number=line_result.line.number, problem=messages)
            )
            or ""
        )

    def _on_text_edited(self, text: str) -> None:
        if not self._undo_merge_timer.isActive():
            self._merge_key = object()
        self._undo_merge_timer.start()
        self._edit_text(tr("Edit the strategy"), text, self._merge_key)

    def _edit_text(self, label: str, text: str, merge_key: object = None) -> None:
        revealed_records, previous_held_out = (
            list(self._revealed_records.values()),
            self._part.value.collection.strategy.held_out_records,
        )
        self._part.apply_edit(
            label,
            lambda retrieval: strategy_editing.sync_output_syntax(
                strategy_editing.set_text(retrieval, text, revealed_records), retrieval
            ),
            merge_key,
        )
        if self._part.value.collection.strategy.held_out_records != previous_held_out:
            self._revealed_records.clear()

    def _accept_candidate(self, candidate: Candidate) -> None:
        self.editor.commit_edit()
        collection = self._part.value.collection
        text = strategy_editing.add_term_to_block(
            collection.strategy, candidate.block_index, candidate.term, get_index(collection)
        )
        self._edit_text(tr("Accept a term"), text)

    def _reject_candidate(self, candidate: Candidate) -> None:
        self._part.apply_edit(
            tr("Reject a term"), lambda retrieval: strategy_editing.reject_candidate(retrieval, candidate.label)
        )

    def suggest_strategy(self, cost: float) -> None:
        """Replace the strategy with one learned from the judgements at the cost ratio `cost`."""
        self.editor.commit_edit()
        with prompts.report_input_errors(self):
            task = partial(propose_strategy, self._part.value.collection, cost)
            strategy: Strategy = run_modal_task(self, tr("Suggesting a strategy…"), task)
            self._revealed_records.clear()
            self._part.apply_edit(
                tr("Suggest a strategy"),
                lambda retrieval: set_cost(strategy_editing.set_strategy(retrieval, strategy), cost),
            )

    def _show_combinations(self) -> None:
        self.editor.commit_edit()
        if self._part.apply_edit(tr("Edit classifiers"), strategy_editing.use_blocks_as_terms):
            self.categories_requested.emit()

    def _open_missed_record(self, row_index: int) -> None:
        if self.missed_panel.detail:
            self.record_opened.emit(int(self.missed_panel.detail.appraisal.missed_indices[row_index]))

    def _move_to_line(self, view: ResultView, row_index: int) -> None:
        self.editor.move_to_line(int(str(view.table.rows[row_index][view.table.headers.index(tr("Line"))])))


def _attach_fix(notice: Notice[RetrievalProject]) -> Notice[RetrievalProject]:
    if notice.key != "strategy-sample":
        return notice
    return Notice(notice.key, notice.text, tr("Judge a sample"), CommandFix("judge-sample"))
