"""Dialog for reviewing duplicates: merging pairs, refusing them, undoing merges and choosing the survivor."""

from collections.abc import Sequence
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QRadioButton,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from core.common.messages import format_excerpt, tr
from core.project.retrieval import duplicate_editing
from core.reporting.retrieval.duplicates import describe_reason, get_citation_fields
from core.retrieval.duplicates.citation import split_words
from core.retrieval.duplicates.listing import ListedPair
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.records import OriginalRecord
from core.retrieval.retrieval_project import RetrievalProject
from gui.widgets import appearance
from gui.widgets.layout import (
    SPACING_LARGE,
    SPACING_SMALL,
    build_button,
    build_button_box,
    build_column,
    build_label,
    build_row,
    build_splitter,
    wrap_layout,
)

type Verdict = Literal["same", "distinct", "undecided"]

_MAX_TEXT_LENGTH = 2_000
_INITIAL_VERDICTS: dict[str, Verdict] = {
    "possible": "undecided",
    "certain": "same",
    "merged": "same",
    "distinct": "distinct",
}


def _format_item_text(pair: ListedPair, verdict: Verdict) -> str:
    title = format_excerpt(pair.first.record.title or pair.second.record.title, 100)
    if verdict == "distinct":
        return tr("Different: {title}", title=title)
    if pair.status == "merged":
        return tr("Merged: {title}", title=title)
    return tr("Unsure: {title}", title=title) if pair.status == "possible" else title


class DuplicatesDialog(QDialog):
    """List pairs with a check box for "one work", and compare the current pair field by field."""

    def __init__(self, parent: QWidget, retrieval: RetrievalProject, duplicate_pairs: Sequence[ListedPair]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Duplicates"))
        self._retrieval, self._pairs = retrieval, duplicate_pairs
        self._verdicts = [_INITIAL_VERDICTS[pair.status] for pair in duplicate_pairs]
        self._survivor_ids: dict[int, int] = {}  # by row, where the user chose
        self._original_grades = duplicate_editing.get_original_grades(retrieval.collection)

        self.pair_list = self._build_pair_list()
        self.comparison = self._build_comparison()
        self.reason_label = build_label(is_muted=True)
        self.survivor_buttons = (
            QRadioButton(tr("Keep the &left citation")),
            QRadioButton(tr("Keep the &right citation")),
        )
        for button in self.survivor_buttons:
            button.clicked.connect(self._on_survivor_chosen)
        self.same_button = build_button(tr("&Same work"), lambda: self._decide_current_pair("same"))
        self.distinct_button = build_button(
            tr("&Different works"),
            lambda: self._decide_current_pair("distinct"),
            tr("Keep both records, and do not offer this pair again. A merged record is restored."),
        )
        buttons = build_button_box(self, tr("Cancel"))
        self.apply_button = buttons.addButton(tr("Apply"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.apply_button.setDefault(True)
        buttons.accepted.connect(self.accept)
        self.summary_label = build_label()

        instructions = tr(
            "Tick each pair that is one work. A merged record has one citation and the higher judgement. Untick a "
            "merged pair to restore both records, with their own judgements. Record numbers change either way."
        )
        if any(term.is_suggested for term in retrieval.collection.terms):
            instructions += " " + tr("Suggested terms are removed; suggest them again afterwards.")
        selection_row = build_row(
            build_button(tr("Select all"), lambda: self._set_open_verdicts("same")),
            build_button(tr("Select none"), lambda: self._set_open_verdicts("undecided")),
            None,
        )
        decision_row = build_row(self.same_button, self.distinct_button, None, *self.survivor_buttons)
        main_splitter = build_splitter(
            "duplicates",
            Qt.Orientation.Horizontal,
            (wrap_layout(build_column(self.pair_list, selection_row)), 320, 1),
            (wrap_layout(build_column(self.reason_label, (self.comparison, 1), decision_row)), 680, 2),
        )
        self.setLayout(
            build_column(
                build_label(instructions, word_wrap=True),
                (main_splitter, 1),
                build_row(self.summary_label, None, buttons),
                margin=SPACING_LARGE,
            )
        )
        self.resize(1040, 600)
        self.pair_list.currentRowChanged.connect(self._show_comparison)
        self.pair_list.itemChanged.connect(self._on_item_toggled)
        self.pair_list.setCurrentRow(0)
        self.pair_list.setFocus()
        self._show_summary()

    def _build_pair_list(self) -> QListWidget:
        pair_list = QListWidget()
        pair_list.setUniformItemSizes(True)
        pair_list.setSpacing(SPACING_SMALL)
        pair_list.setAccessibleName(tr("Pairs"))
        pair_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        palette = pair_list.palette()  # the default highlight colour hides the row's check box
        palette.setColor(QPalette.ColorRole.Highlight, appearance.get_tint("retrieved"))
        palette.setColor(QPalette.ColorRole.HighlightedText, palette.color(QPalette.ColorRole.Text))
        pair_list.setPalette(palette)
        for row in range(len(self._pairs)):
            self._update_item(QListWidgetItem(pair_list), row)
        return pair_list

    def _build_comparison(self) -> QTableWidget:
        table = QTableWidget(0, 2)
        table.setAccessibleName(tr("The two records"))
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setTabKeyNavigation(False)
        table.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        table.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        return table

    def _get_changed_pairs(self, verdict: Verdict, unchanged_status: str) -> list[ListedPair]:
        return [
            pair
            for pair, pair_verdict in zip(self._pairs, self._verdicts, strict=True)
            if pair_verdict == verdict and pair.status != unchanged_status
        ]

    @property
    def same_pairs(self) -> list[ListedPair]:
        """The pairs to merge."""
        return self._get_changed_pairs("same", "merged")

    @property
    def distinct_pairs(self) -> list[ListedPair]:
        """The pairs that were newly declared different works."""
        return self._get_changed_pairs("distinct", "distinct")

    @property
    def survivor_ids(self) -> list[int]:
        """The ids of the records whose citations the user chose, in order of choice."""
        return [record_id for row, record_id in self._survivor_ids.items() if self._verdicts[row] == "same"]

    def _get_fields(self, original: OriginalRecord) -> dict[str, str]:
        grade = self._original_grades[original.record_id]
        return get_citation_fields(original.record) | {
            tr("Judgement"): "" if grade == UNJUDGED else self._retrieval.grades[grade].name,
            tr("Abstract"): original.record.abstract,
        }

    def _format_heading(self, original: OriginalRecord) -> str:
        collection = self._retrieval.collection
        heading = tr("Record {number}", number=int(collection.indices_by_id[original.record_id]) + 1)
        file_names = "; ".join(source.name for source in collection.get_sources(original.record))
        return " · ".join(filter(None, (heading, format_excerpt(file_names, 30))))

    def _show_comparison(self, row: int) -> None:
        pair = self._pairs[row]
        first_fields, second_fields = self._get_fields(pair.first), self._get_fields(pair.second)
        names = [name for name in first_fields if first_fields[name] or second_fields[name]]
        conflicting_names = {
            name
            for name in names
            if first_fields[name] and second_fields[name]
            if split_words(first_fields[name]) != split_words(second_fields[name])
        }
        self.comparison.setRowCount(len(names))
        self.comparison.setHorizontalHeaderLabels([self._format_heading(pair.first), self._format_heading(pair.second)])
        self.comparison.setVerticalHeaderLabels([f"{name} ≠" if name in conflicting_names else name for name in names])
        for row_index, name in enumerate(names):
            for column_index, fields in enumerate((first_fields, second_fields)):
                item = QTableWidgetItem(format_excerpt(fields[name], _MAX_TEXT_LENGTH))
                item.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
                if name in conflicting_names:
                    item.setBackground(appearance.get_tint("notice"))
                self.comparison.setItem(row_index, column_index, item)
        self.reason_label.setText(describe_reason(pair.reason))
        self.survivor_buttons[self._survivor_ids.get(row) == pair.second.record_id].setChecked(True)

    def _on_survivor_chosen(self) -> None:
        row = self.pair_list.currentRow()
        pair = self._pairs[row]
        self._survivor_ids.pop(row, None)
        self._survivor_ids[row] = (pair.second if self.survivor_buttons[1].isChecked() else pair.first).record_id
        self._set_verdict(row, "same")
        self._show_summary()

    def _update_item(self, item: QListWidgetItem, row: int) -> None:
        item.setCheckState(Qt.CheckState.Checked if self._verdicts[row] == "same" else Qt.CheckState.Unchecked)
        item.setText(_format_item_text(self._pairs[row], self._verdicts[row]))

    def _set_verdict(self, row: int, verdict: Verdict) -> None:
        self._verdicts[row] = verdict
        self._update_item(self.pair_list.item(row), row)

    def _on_item_toggled(self, item: QListWidgetItem) -> None:
        row, is_checked = self.pair_list.row(item), item.checkState() == Qt.CheckState.Checked
        if is_checked != (self._verdicts[row] == "same"):
            is_open = self._pairs[row].status in ("possible", "certain")
            self._set_verdict(row, "same" if is_checked else "undecided" if is_open else "distinct")
            self._show_summary()

    def _decide_current_pair(self, verdict: Verdict) -> None:
        row = self.pair_list.currentRow()
        self._set_verdict(row, verdict)
        self.pair_list.setCurrentRow(min(row + 1, len(self._pairs) - 1))
        self._show_summary()

    def _set_open_verdicts(self, verdict: Verdict) -> None:
        """Set `verdict` on every pair that is neither merged nor declared different works."""
        for row, pair in enumerate(self._pairs):
            if pair.status in ("possible", "certain") and self._verdicts[row] != "distinct":
                self._set_verdict(row, verdict)
        self._show_summary()

    def _show_summary(self) -> None:
        same_count, distinct_count = len(self.same_pairs), len(self.distinct_pairs)
        self.summary_label.setText(
            tr(
                "To merge: {same}. To keep apart: {distinct}. Undecided: {undecided}.",
                same=f"{same_count:,}",
                distinct=f"{distinct_count:,}",
                undecided=f"{self._verdicts.count('undecided'):,}",
            )
        )
        self.apply_button.setEnabled(bool(same_count or distinct_count or self.survivor_ids))
