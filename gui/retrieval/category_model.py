"""Model of the category table in the layout of Table 5.2: one row per category and grade, then the totals.

If the terms are long, each category has one row, labelled with the terms that it matches.
"""

from typing import Any, override

import numpy as np
from PySide6.QtCore import Qt

from core.analysis.retrieval.decision import Decision
from core.common.messages import InputError, format_excerpt, tr
from core.common.numbers import format_for_editing, format_percent, format_rounded
from core.project.retrieval import editing
from core.reporting.retrieval.labels import (
    build_term_labels,
    find_uncertain_retrievals,
    format_category_label,
    needs_labels,
)
from core.reporting.retrieval.notices import format_cell_name, get_cell_error
from core.reporting.retrieval.tables import format_decision, format_membership
from core.retrieval.retrieval_project import CategoryTable, RetrievalProject
from gui.state.document import ProjectPart
from gui.widgets import appearance, table_view
from gui.widgets.layout import format_tooltip
from gui.widgets.table_view import ModelIndex, TableModel, parse_cells

ColumnKey = str | int
"""A classifier index, or the name of another column."""
_CATEGORY_COLUMNS = ("size", "ratio", "sample", "certainty", "decision")
_MAX_TOOLTIP_LENGTH = 300
_MAX_DISPLAYED_PROBABILITY = 0.999  # a sample never gives certainty, although the probability may round to 1
_LEFT_ALIGNED_COLUMNS = ("category", "cell", "grade", "has")


def _format_ratio(ratio: float) -> str:
    return "<0.0001" if 0 < ratio < 1e-4 else f"{ratio:.4f}" if 0 < ratio < 0.01 else format_rounded(ratio)


class CategoryModel(TableModel):
    """Table model of the inputs, estimates and retrieval decision of each category."""

    def __init__(self, project_part: ProjectPart[RetrievalProject]) -> None:
        super().__init__()
        self._part, self.retrieval = project_part, project_part.value
        self.decision: Decision | None = None
        self.is_stale = self.is_order_frozen = False
        self.last_edited_table: CategoryTable | None = None
        """Result of the last edit here. Rows are not re-sorted while it is current, so input reaches the right cell."""
        self.columns: list[ColumnKey] = []
        self.category_order = np.zeros(0, int)
        self.sort_by, self.hide_empty = "category", False
        self._classifier_names: tuple[str, ...] = ()
        self.term_labels: list[str] | None = None
        """Abbreviated term names if categories are labelled by their terms, otherwise None."""
        self._low_probability_mask = np.zeros(0, bool)
        self._row_text_cache: dict[int, list[str]] = {}
        self._cache_key: tuple[Decision | None, object] = None, None
        self._tints = appearance.get_tint("retrieved"), appearance.get_muted_colour()

    def reload_data(self) -> None:
        """Reload the columns and rows. A stale decision is retained only if the table's shape is unchanged."""
        retrieval, decision = self._part.value, self.decision
        if decision and any(
            getattr(decision.retrieval, name) != getattr(retrieval, name)
            for name in ("source", "classifiers", "grades")
        ):
            decision = self.decision = None
        from_records, is_sampled = retrieval.source == "records", retrieval.source != "known"
        self._classifier_names = decision.analysis.estimates.data.classifiers if decision else retrieval.classifiers
        titles: dict[ColumnKey, str] = {"category": "Sᵢ"}
        if decision:
            self._low_probability_mask = find_uncertain_retrievals(decision)
        if decision or not from_records:
            self.term_labels = (
                build_term_labels(decision) if decision and from_records and needs_labels(decision) else None
            )
        uses_term_labels, has_rates = self.term_labels is not None, decision is None or decision.analysis.has_rates
        if not uses_term_labels:
            if len(self._classifier_names) <= 8:  # with more classifiers, the decision column needs this width
                titles["cell"] = "Sᵢₖ"
            titles.update(enumerate(self._classifier_names))
        optional_columns = [
            ("has", tr("Matched terms"), uses_term_labels),
            ("grade", tr("Grade"), not uses_term_labels),
            ("theta", "θ", has_rates and not uses_term_labels),
            ("count", "r" if has_rates else tr("Judged"), is_sampled and not uses_term_labels),
            ("size", tr("Records"), from_records),
            ("relevant", tr("Relevant"), uses_term_labels),
            ("ratio", tr("Ratio"), has_rates),
            (
                "sample",
                tr("Sample ratio"),
                has_rates and is_sampled and not uses_term_labels and retrieval.estimator != "proportions",
            ),
            ("certainty", "P(≥ c)", has_rates and is_sampled),
            ("decision", tr("Decision"), has_rates),
        ]
        titles |= {name: title for name, title, is_visible in optional_columns if is_visible}
        if not ((self.is_order_frozen or self.last_edited_table == retrieval.table) and list(titles) == self.columns):
            self.category_order = self._compute_category_order()
        is_table_edited, self.retrieval, self.columns = (
            retrieval.table is not self.retrieval.table,
            retrieval,
            list(titles),
        )
        layout_key = titles, self.category_order.tobytes(), retrieval.source, retrieval.grades, self._classifier_names
        if decision is not self._cache_key[0] or layout_key != self._cache_key[1]:
            self._cache_key, self._row_text_cache = (decision, layout_key), {}
            self.set_shape(len(self.category_order) * self.rows_per_category + 1, list(titles.values()))
        elif is_table_edited and (column := self.input_column) is not None:
            # Repainting the stale results would only delay the new ones.
            self.dataChanged.emit(self.index(0, column), self.index(self.rowCount() - 1, column))

    @property
    def rows_per_category(self) -> int:
        """Number of table rows for each category."""
        return len(self.retrieval.grades) if self.term_labels is None else 1

    def _compute_category_order(self) -> np.ndarray:
        order = np.arange(2 ** len(self._classifier_names))
        if self.decision is None:
            return order[:0] if self._part.value.source == "records" else order
        estimates = self.decision.analysis.estimates
        sort_keys = {
            "ratio": estimates.ratio,
            "certainty": self.decision.exceedance_probability,
            "size": estimates.masses,
        }
        sort_keys["decision"] = self.decision.retrieve_mask + estimates.masses / (estimates.masses.sum() + 1)
        if self.sort_by in sort_keys:
            order = np.argsort(-np.nan_to_num(sort_keys[self.sort_by], nan=-1), kind="stable")
        visible_mask = estimates.is_nonempty.copy()
        visible_mask[[category for category, _ in self.decision.analysis.invalid_cells]] = True
        return order[visible_mask[order]] if self.hide_empty else order

    def get_category_and_grade(self, row: int) -> tuple[int, int] | None:
        """Return the (category, grade) of `row`, or None for the totals row."""
        position, grade = divmod(row, self.rows_per_category)
        return (int(self.category_order[position]), grade) if 0 <= position < len(self.category_order) else None

    def find_row(self, category: int, grade: int) -> int | None:
        """Return the row of `category` and `grade`, or None if it is not displayed."""
        matches = np.flatnonzero(self.category_order == category)
        return (
            int(matches[0]) * self.rows_per_category + grade
            if len(matches) and grade < self.rows_per_category
            else None
        )

    @property
    def input_column(self) -> int | None:
        """Index of the editable column, or None if the data come from records."""
        name = {"sample": "count", "known": "theta"}.get(self.retrieval.source)
        return self.columns.index(name) if name else None

    def _get_input_value(self, category: int, grade: int) -> Any:
        return (self.retrieval.table.theta if self.retrieval.source == "known" else self.retrieval.table.counts)[
            category
        ][grade]

    def _format_row(self, row: int) -> list[str]:
        position, decision = self.get_category_and_grade(row), self.decision
        texts: dict[ColumnKey, str] = {"category": "S", "grade": tr("Total"), "has": tr("Total")}
        if position:
            category, grade = position
            texts = {
                "category": "" if grade else format_cell_name(category),
                "cell": format_cell_name(*position),
                "grade": self.retrieval.grades[grade].name,
                "has": format_category_label(self.term_labels or [], category),
            }
            texts |= {
                index: format_membership(bool(category >> (len(self._classifier_names) - 1 - index) & 1))
                for index in range(len(self._classifier_names))
            }
        if decision:
            estimates, selector = decision.analysis.estimates, position or np.s_[:, :]
            theta = float(estimates.theta[selector].sum())
            judged_counts = decision.analysis.judged_counts
            counts = estimates.data.cells if decision.analysis.has_rates or judged_counts is None else judged_counts
            grade_counts = counts[category] if position else counts.sum(axis=0)
            texts |= {
                "relevant": tr(
                    "{part} of {whole}", part=f"{grade_counts[1:].sum():,.0f}", whole=f"{grade_counts.sum():,.0f}"
                ),
                "theta": f"{theta:.4f}" if position else f"{theta:.7g}",
                "count": f"{counts[selector].sum():,.0f}",
            }
            if estimates.data.sizes is not None and not (position and position[1]):
                texts["size"] = f"{estimates.data.sizes[selector[0]].sum():,.0f}"
            if position and not grade:
                texts |= {
                    "ratio": _format_ratio(estimates.ratio[category]),
                    "sample": _format_ratio(estimates.sample_ratio[category]),
                }
                texts |= {
                    "certainty": "–"
                    if np.isnan(estimates.ratio[category])
                    else format_percent(min(decision.exceedance_probability[category], _MAX_DISPLAYED_PROBABILITY))
                }
                texts["decision"] = ("✓ " if decision.retrieve_mask[category] else "") + format_decision(
                    decision, category
                )
                texts["decision"] += "*" if self._low_probability_mask[category] else ""
        return [texts.get(column, "") for column in self.columns]

    @override
    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        return (
            table_view.EDITABLE
            if index.column() == self.input_column and self.get_category_and_grade(index.row())
            else table_view.READ_ONLY
        )

    @override
    def data(self, index: ModelIndex, role: int = table_view.DISPLAY_ROLE) -> Any:
        if role == table_view.ALIGNMENT_ROLE:
            column = self.columns[index.column()]
            is_centred = isinstance(column, int) or column == "decision"
            return (
                table_view.ALIGN_CENTRE
                if is_centred
                else table_view.ALIGN_LEFT
                if column in _LEFT_ALIGNED_COLUMNS
                else table_view.ALIGN_RIGHT
            )
        if role not in (
            table_view.DISPLAY_ROLE,
            table_view.EDIT_ROLE,
            table_view.BACKGROUND_ROLE,
            table_view.FOREGROUND_ROLE,
            table_view.TOOLTIP_ROLE,
        ):
            return None
        row, column = index.row(), index.column()
        position = self.get_category_and_grade(row)
        if position and column == self.input_column:
            cell = self._get_input_value(*position)
            return table_view.get_input_cell_data(format_for_editing(cell), get_cell_error(self.retrieval, cell), role)
        if role == table_view.BACKGROUND_ROLE:
            return (
                self._tints[0]
                if position and self.decision and not self.is_stale and self.decision.retrieve_mask[position[0]]
                else None
            )
        if row not in self._row_text_cache:
            self._row_text_cache[row] = self._format_row(row)
        text = self._row_text_cache[row][column]
        if role == table_view.FOREGROUND_ROLE:
            return self._tints[1] if text == "×" or self.columns[column] == "cell" else None
        if self.is_stale and self.columns[column] in (*_CATEGORY_COLUMNS, "theta", "count", "relevant"):
            return ""
        if role == table_view.TOOLTIP_ROLE:
            return (
                format_tooltip(self._format_matched_terms(position[0]))
                if position and self.columns[column] == "has"
                else None
            )
        return text

    def _format_matched_terms(self, category: int) -> str:
        terms = [
            name
            for index, name in enumerate(self._classifier_names)
            if category >> (len(self._classifier_names) - 1 - index) & 1
        ]
        return "\n".join(format_excerpt(term, _MAX_TOOLTIP_LENGTH) for term in terms)

    @override
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = table_view.DISPLAY_ROLE) -> Any:
        if role != table_view.TOOLTIP_ROLE:
            return super().headerData(section, orientation, role)
        column = self.columns[section]
        tooltips = {
            "category": tr("A category: the documents with one combination of classifiers, whatever their grade."),
            "cell": tr("The documents of category i that have grade k."),
            "has": tr("The terms that the category's records have. They have none of the others."),
            "relevant": tr(
                "The relevant records among those of the random sample, or among all judged if there is none."
            ),
            "theta": tr("The probability that a document is in this category and has this grade."),
            "count": tr("The number of such documents in a random sample."),
            "ratio": tr("Relevant documents, weighted by their grade's value, for each irrelevant one."),
            "sample": tr("The same ratio from the sample's counts alone."),
            "certainty": tr("The probability that the true ratio reaches c. The decision goes by the expected ratio."),
        }
        return format_tooltip(self._classifier_names[column] if isinstance(column, int) else tooltips.get(column, ""))

    @override
    def set_texts(self, texts: dict[tuple[int, int], str]) -> None:
        cells = {
            position: cell
            for (row, _), cell in parse_cells(texts, fractions=self.retrieval.source == "known").items()
            if (position := self.get_category_and_grade(row))
        }

        def apply_cells(retrieval: RetrievalProject) -> RetrievalProject:
            self.last_edited_table = (retrieval := editing.set_cells(retrieval, cells)).table
            return retrieval

        self._part.apply_edit(tr("Edit the table"), apply_cells)

    @override
    def paste_block(self, top_row: int, left_column: int, block: list[list[str]]) -> None:
        """Paste one column down the rows, or a block with one row per category and one column per grade."""
        grade_count, column = len(self.retrieval.grades), self.input_column
        texts = (
            [[text] for row in block for text in row]
            if len(block[0]) == grade_count and top_row % grade_count == 0
            else block
        )
        if column is None or len(texts[0]) > 1 or top_row + len(texts) >= self.rowCount():
            raise InputError(
                tr("The pasted block does not fit here.") + " " + tr("To paste a whole table, use File > Import.")
            )
        super().paste_block(top_row, column, texts)
