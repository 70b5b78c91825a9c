"""Tree of a study's findings, whose rows expand to their contrasts."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import isnan
from typing import override

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPalette
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from core.common.messages import sanitize_text, tr
from core.common.numbers import format_percent
from core.psychometric.group.measures import Measure
from core.reporting.psychometric.display_names import format_exact_percent, get_measure_name
from core.reporting.psychometric.group.evidence import (
    format_bayes_factors,
    format_evidence_category,
    format_term_name,
    get_evidence_sign,
)
from core.reporting.psychometric.group.findings import Contrast, Finding
from core.reporting.psychometric.group.formatting import make_interval_entries
from core.reporting.results import get_display_text
from gui.widgets.layout import SPACING_LARGE, SPACING_MEDIUM, SPACING_SMALL, format_tooltip
from gui.widgets.table_view import ALIGN_LEFT, ModelIndex

_EFFECT_COLUMN, _EVIDENCE_COLUMN, _EQUIVALENCE_COLUMN = 1, 2, 3

type _CellLines = tuple[str, str]
"""The main text of a cell, and the secondary text below it."""


class _TwoLineDelegate(QStyledItemDelegate):
    """Paint the first line of a cell in its font, and the second in the muted colour."""

    @override
    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        styled_option = QStyleOptionViewItem(option)
        self.initStyleOption(styled_option, index)
        metrics, lines = styled_option.fontMetrics, str(index.data() or "").split("\n")
        width = max(map(metrics.horizontalAdvance, lines))
        return QSize(
            width + SPACING_LARGE + SPACING_SMALL, len(lines) * metrics.height() + SPACING_MEDIUM + SPACING_SMALL
        )

    @override
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        styled_option = QStyleOptionViewItem(option)
        self.initStyleOption(styled_option, index)
        styled_option.text = ""
        option.widget.style().drawControl(QStyle.ControlElement.CE_ItemViewItem, styled_option, painter, option.widget)
        roles = [QPalette.ColorRole.Text, QPalette.ColorRole.PlaceholderText]
        if option.state & QStyle.StateFlag.State_Selected:
            roles = [QPalette.ColorRole.HighlightedText] * 2
        lines = list(filter(None, str(index.data() or "").split("\n")))
        area = option.rect.adjusted(SPACING_MEDIUM, SPACING_SMALL, -SPACING_SMALL, -SPACING_SMALL)
        area.setHeight(area.height() // max(len(lines), 1))
        painter.save()
        for line, font, role in zip(lines, (styled_option.font, option.font), roles, strict=False):
            painter.setFont(font)
            painter.setPen(option.palette.color(role))
            text = painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideMiddle, area.width())
            painter.drawText(area, ALIGN_LEFT, text)
            area.translate(0, area.height())
        painter.restore()


def _format_estimate(contrast: Contrast | None, measure: Measure, is_effect: bool = True) -> _CellLines:
    if contrast is None:
        return "–", ""
    if not contrast.estimate.is_identified:
        return tr("Not determined"), ""
    value, lower, upper = map(get_display_text, make_interval_entries(contrast.estimate))
    return f"× {value}" if measure.is_ratio and is_effect else value, f"[{lower}, {upper}]"


def _format_equivalence(contrast: Contrast | None) -> _CellLines:
    return (format_percent(contrast.p_equivalent) if contrast and contrast.p_equivalent is not None else ""), ""


def _format_finding(finding: Finding, is_evidence_pending: bool) -> list[_CellLines]:
    contrast, measure = finding.main_contrast, finding.measure
    if finding.evidence:
        evidence_lines = format_evidence_category(finding.evidence), format_bayes_factors(finding.evidence)[1]
    elif finding.is_shared:
        evidence_lines = tr("Shared"), ""
    else:
        evidence_lines = "…" if is_evidence_pending else "–", ""
    return [
        (format_term_name(finding.term) or tr("Mean"), contrast.label if contrast else ""),
        _format_estimate(contrast, measure, bool(finding.term)),
        evidence_lines,
        _format_equivalence(contrast),
    ]


def _format_contrast(contrast: Contrast, measure: Measure) -> list[_CellLines]:
    direction_text = ""
    if not isnan(contrast.p_larger):
        direction_text = (
            tr("P(increase) {p}", p=format_percent(contrast.p_larger))
            if contrast.p_larger >= 0.5
            else tr("P(decrease) {p}", p=format_percent(1 - contrast.p_larger))
        )
    return [
        (contrast.label, contrast.stratum),
        _format_estimate(contrast, measure),
        (direction_text, ""),
        _format_equivalence(contrast),
    ]


class FindingItem(QTreeWidgetItem):
    """Row of a finding, or of one of its contrasts."""

    def __init__(self, finding: Finding, cells: Sequence[_CellLines], sentences: str) -> None:
        super().__init__(["\n".join(map(sanitize_text, lines)) for lines in cells])
        self.finding, self.sentences = finding, sentences
        self.setToolTip(0, format_tooltip(self.text(0).strip()))

    @property
    def key(self) -> tuple[tuple[str, ...], str]:
        """Identifies the finding across recomputations."""
        return self.finding.term, self.finding.measure.key


class FindingsView(QTreeWidget):
    """Show each finding under its measure. Its contrasts, of which there may be hundreds, are added on expansion."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Summary of effects"))
        self.setItemDelegate(_TwoLineDelegate(self))
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.setAllColumnsShowFocus(True)
        self.setIndentation(SPACING_LARGE + SPACING_MEDIUM)
        self.setHeaderLabels([tr("Factor"), tr("Effect"), tr("Evidence"), tr("P(negligible)")])
        tooltips = {
            _EFFECT_COLUMN: tr(
                "A difference, or a ratio (×). Of several contrasts, the row shows the trend or the widest one."
            ),
            _EVIDENCE_COLUMN: tr(
                "The Bayes factor for the whole factor. BF₁₀ favours an effect, and BF₀₁ favours none. "
                "Above 3 is moderate evidence, and above 10 strong."
            ),
            _EQUIVALENCE_COLUMN: tr("The probability that the effect is smaller than the smallest effect of interest."),
        }
        for column, tooltip in tooltips.items():
            self.headerItem().setToolTip(column, format_tooltip(tooltip))
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setStyleSheet(f"::section {{ padding-left: {SPACING_MEDIUM}px; }}")
        header.setFixedHeight(self.fontMetrics().height() + SPACING_MEDIUM)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.hideColumn(_EQUIVALENCE_COLUMN)
        self.rows: list[FindingItem] = []
        self.itemExpanded.connect(self._add_contrasts)

    @property
    def selected_row(self) -> FindingItem | None:
        """The current row, or None."""
        item = self.currentItem()
        return item if isinstance(item, FindingItem) else None

    def set_credible_level(self, level: float) -> None:
        """Name the credible `level` in the header."""
        self.headerItem().setText(_EFFECT_COLUMN, tr("Effect [{level}]", level=format_exact_percent(level)))

    @override
    def drawRow(self, painter: QPainter, options: QStyleOptionViewItem, index: ModelIndex) -> None:
        """Draw a measure's heading as a band across the view."""
        if isinstance(self.itemFromIndex(index), FindingItem):
            super().drawRow(painter, options, index)
            return
        font = self.font()
        font.setBold(True)
        painter.save()
        painter.fillRect(options.rect, self.palette().window())
        painter.setFont(font)
        painter.setPen(self.palette().link().color())
        painter.drawText(options.rect.adjusted(SPACING_MEDIUM, 0, 0, 0), ALIGN_LEFT, index.data())
        painter.restore()

    def show_findings(self, findings: Sequence[Finding], is_evidence_pending: bool = False) -> None:
        """Replace the rows, keeping the selection, the expanded rows and the scroll position. No signal is emitted."""
        selected_key = self.selected_row.key if self.selected_row else None
        expanded_keys = {row.key for row in self.rows if row.isExpanded()}
        scroll_position = self.verticalScrollBar().value()
        self.blockSignals(True)
        self.clear()
        self.rows = [self._create_row(finding, is_evidence_pending) for finding in findings]
        for measure, rows in groupby(self.rows, lambda row: row.finding.measure):
            self._add_heading(measure)
            self.addTopLevelItems(list(rows))
        for row in (row for row in self.rows if row.key in expanded_keys):
            self._add_contrasts(row)
            row.setExpanded(True)
        if self.rows:
            self.setCurrentItem(next((row for row in self.rows if row.key == selected_key), self.rows[0]))
        self.blockSignals(False)
        contrasts = (contrast for finding in findings for contrast in finding.contrasts)
        self.setColumnHidden(_EQUIVALENCE_COLUMN, all(contrast.p_equivalent is None for contrast in contrasts))
        self._fit_columns()
        self.verticalScrollBar().setValue(scroll_position)

    def iter_sentences(self) -> Iterator[str]:
        """Yield the sentences of each finding, and of the other contrasts of an expanded one."""
        for finding, is_expanded in ((row.finding, row.isExpanded()) for row in self.rows):
            if finding.text:
                yield finding.text
            if is_expanded:
                yield from (
                    contrast.sentence for contrast in finding.contrasts if contrast is not finding.main_contrast
                )

    def _add_heading(self, measure: Measure) -> None:
        name = get_measure_name(measure)
        title = tr("{measure} (inverse of the slope)", measure=name) if measure.parameter == "sigma" else name
        heading = QTreeWidgetItem(self, [title])
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        heading.setFirstColumnSpanned(True)

    def _create_row(self, finding: Finding, is_evidence_pending: bool) -> FindingItem:
        row = FindingItem(finding, _format_finding(finding, is_evidence_pending), finding.text)
        if len(finding.contrasts) > 1:
            row.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        if finding.evidence and get_evidence_sign(finding.evidence) > 0:
            bold_font = self.font()
            bold_font.setBold(True)
            for column in range(_EQUIVALENCE_COLUMN):
                row.setFont(column, bold_font)
        return row

    def _add_contrasts(self, row: FindingItem) -> None:
        finding = row.finding
        if not row.childCount() and len(finding.contrasts) > 1:
            row.addChildren(
                [
                    FindingItem(finding, _format_contrast(contrast, finding.measure), contrast.sentence)
                    for contrast in finding.contrasts
                ]
            )
            self._fit_columns()

    def _fit_columns(self) -> None:
        for column in range(1, self.columnCount()):
            self.resizeColumnToContents(column)
