"""Panel for accepting or rejecting candidate terms and subject headings by keyboard."""

from copy import replace
from typing import Any, override

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from core.common.messages import tr
from gui.retrieval.strategy.panels import DetailPanel
from gui.retrieval.strategy.stages import DetailStage
from gui.widgets.layout import SPACING_MEDIUM, build_button, build_column, build_label, build_row
from gui.widgets.result_view import ResultView

_IS_ACCEPTED_BY_KEY = {Qt.Key.Key_A: True, Qt.Key.Key_R: False, Qt.Key.Key_Delete: False}


class ImprovePanel(DetailPanel):
    """Table of candidate terms with Accept and Reject actions."""

    accepted = Signal(object)
    rejected = Signal(object)
    """Like `accepted`, emitted with a `Candidate`."""
    restore_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.view = ResultView(tr("Candidates"), fit_height=False)
        self.view.installEventFilter(self)
        self.view.row_activated.connect(lambda _: self._resolve_candidate(True))
        self.accept_button = build_button(
            tr("Accept (A)"), lambda: self._resolve_candidate(True), tr("Add the term to its block.")
        )
        self.reject_button = build_button(
            tr("Reject (R)"), lambda: self._resolve_candidate(False), tr("Do not offer the term again.")
        )
        self.restore_button = build_button(tr("Offer rejected terms again"), self.restore_requested.emit)
        self._explanation = tr(
            "Terms that would widen each block: the records that they add, the known relevant ones among those, and "
            "how many relevant ones a model of the judgements expects."
        )
        self.message_label = build_label(self._explanation, word_wrap=True, is_muted=True)
        self.output_widgets = [self.view]
        self._had_focus = False
        buttons = build_row(self.restore_button, None, self.reject_button, self.accept_button)
        self.setLayout(build_column(self.message_label, (self.view, 1), buttons, margin=SPACING_MEDIUM))

    @override
    def eventFilter(self, watched: QObject, event: Any) -> bool:
        is_key_press = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and not event.modifiers()
        if is_key_press and event.key() in _IS_ACCEPTED_BY_KEY:
            self._resolve_candidate(_IS_ACCEPTED_BY_KEY[event.key()])
            return True
        return False

    @override
    def mark_stale(self, is_stale: bool) -> None:
        """Enable or disable the view, and restore the keyboard focus that disabling it removes."""
        self._had_focus = self.view.hasFocus() or (self._had_focus and not self.view.isEnabled())
        super().mark_stale(is_stale)
        if self._had_focus:
            (self if is_stale else self.view).setFocus()

    @override
    def show_detail(self, detail_stage: DetailStage) -> None:
        super().show_detail(detail_stage)
        current_row = max(self.view.currentIndex().row(), 0)
        self.view.show_table(detail_stage.table)
        self.view.selectRow(min(current_row, len(detail_stage.candidates) - 1))
        empty_message = (
            tr("No term would add to these blocks.") if detail_stage.appraisal.retrieved_mask is not None else ""
        )
        self.message_label.setText(
            " ".join(detail_stage.notes) or ("" if detail_stage.candidates else empty_message) or self._explanation
        )
        self.restore_button.setEnabled(bool(detail_stage.appraisal.retrieval.collection.strategy.rejected_candidates))
        for widget in (self.accept_button, self.reject_button):
            widget.setEnabled(bool(detail_stage.candidates))

    def _resolve_candidate(self, is_accepted: bool) -> None:
        """Accept or reject the current candidate, removing its row at once so that the next key acts on the next."""
        detail_stage, current_row = self.detail, self.view.currentIndex().row()
        if not (
            detail_stage
            and detail_stage.table
            and self.view.isEnabled()
            and 0 <= current_row < len(detail_stage.candidates)
        ):
            return
        candidate_index = self.view.map_to_table_row(current_row)
        rows = [table_row for index, table_row in enumerate(detail_stage.table.rows) if index != candidate_index]
        remaining_candidates = (
            detail_stage.candidates[:candidate_index] + detail_stage.candidates[candidate_index + 1 :]
        )
        self.show_detail(
            replace(detail_stage, table=replace(detail_stage.table, rows=rows), candidates=remaining_candidates)
        )
        (self.accepted if is_accepted else self.rejected).emit(detail_stage.candidates[candidate_index])
