"""The editable lists of classifiers and of grades."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, override

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QWidget

from core.common import limits
from core.common.messages import format_excerpt, tr
from core.common.numbers import format_exact, format_rounded, parse_number
from core.project.retrieval import editing
from core.reporting.retrieval.merges import describe_classifier_merge, describe_grade_merge
from core.retrieval.retrieval_project import RetrievalProject
from gui.state.document import ProjectPart
from gui.widgets import appearance, table_view
from gui.widgets.layout import SPACING_SMALL, build_column, build_heading, build_row, build_tool_button, format_tooltip
from gui.widgets.spreadsheet import Spreadsheet
from gui.widgets.table_view import ModelIndex, TableModel

_MAX_TERM_LENGTH = 90  # characters of a term, which may be a whole block of a strategy
_SUBSCRIPT_DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def _find_unused_name(make_name: Callable[[int], str], used_names: Sequence[str]) -> str:
    return next(name for name in map(make_name, count(len(used_names))) if name not in used_names)


class ClassifierModel(TableModel):
    """Table model of the classifiers. Editing the blank last row adds a classifier."""

    def __init__(self, project_part: ProjectPart[RetrievalProject]) -> None:
        super().__init__()
        self._part = project_part
        self.term_results: dict[str, int | str] = {}

    @property
    def names(self) -> Sequence[str]:
        """The classifier names, in order."""
        return self._part.value.classifiers

    def reload_data(self) -> None:
        """Update the row count from the project."""
        self.set_shape(min(len(self.names) + 1, limits.MAX_CLASSIFIERS), [tr("Name"), tr("Hits")])

    @override
    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        return table_view.READ_ONLY if index.column() else table_view.EDITABLE

    @override
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = table_view.DISPLAY_ROLE) -> Any:
        if role == table_view.DISPLAY_ROLE and orientation != table_view.HORIZONTAL:
            return f"I{section + 1}".translate(_SUBSCRIPT_DIGITS)
        return super().headerData(section, orientation, role)

    @override
    def data(self, index: ModelIndex, role: int = table_view.DISPLAY_ROLE) -> Any:
        from_records = self._part.value.source == "records"
        if index.row() >= len(self.names):
            placeholder_text = tr("Type a term here") if from_records else tr("Type a name here")
            return (
                None
                if index.column()
                else {
                    table_view.DISPLAY_ROLE: placeholder_text,
                    table_view.EDIT_ROLE: "",
                    table_view.FOREGROUND_ROLE: appearance.get_muted_colour(),
                }.get(role)
            )
        name = self.names[index.row()]
        term_result = self.term_results.get(name) if from_records else None
        if index.column():
            return {
                table_view.DISPLAY_ROLE: f"{term_result:,}" if isinstance(term_result, int) else "",
                table_view.ALIGNMENT_ROLE: table_view.ALIGN_RIGHT,
            }.get(role)
        if role == table_view.TOOLTIP_ROLE and not isinstance(term_result, str):
            return format_tooltip(name)
        if role == table_view.DISPLAY_ROLE:
            name = format_excerpt(name, _MAX_TERM_LENGTH)
        return table_view.get_input_cell_data(name, term_result if isinstance(term_result, str) else None, role)

    @override
    def set_texts(self, texts: dict[tuple[int, int], str]) -> None:
        def apply_texts(retrieval: RetrievalProject) -> RetrievalProject:
            for (index, is_hits_column), text in texts.items():
                if not is_hits_column and index < len(retrieval.classifiers):
                    retrieval = editing.rename_classifier(retrieval, index, text)
                elif not is_hits_column and text.strip():
                    retrieval = editing.add_classifier(retrieval, text)
            return retrieval

        self._part.apply_edit(tr("Edit classifiers"), apply_texts)

    def add_item(self) -> int:
        """Add a classifier and return the row to edit, or -1 on failure. For records, return the blank row."""
        if self._part.value.source != "records" or len(self.names) == limits.MAX_CLASSIFIERS:
            name = _find_unused_name(lambda index: chr(ord("A") + index), self.names)
            return (
                len(self.names) - 1
                if self._part.apply_edit(
                    tr("Edit classifiers"), lambda retrieval: editing.add_classifier(retrieval, name)
                )
                else -1
            )
        return len(self.names)

    def reorder_items(self, order: list[int]) -> bool:
        """Keep the classifiers at the indices `order`, in that order. Return whether the edit succeeded."""
        return self._part.apply_edit(
            tr("Edit classifiers"), lambda retrieval: editing.arrange_classifiers(retrieval, order)
        )

    describe_merge = staticmethod(describe_classifier_merge)


class GradeModel(TableModel):
    """Table model of the relevance grades and their values."""

    def __init__(self, project_part: ProjectPart[RetrievalProject]) -> None:
        super().__init__()
        self._part = project_part

    @property
    def names(self) -> Sequence[str]:
        """The grade names, in order."""
        return [grade.name for grade in self._part.value.grades]

    def reload_data(self) -> None:
        """Update the row count from the project."""
        self.set_shape(len(self.names), [tr("Name"), tr("Value")])

    @override
    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        return table_view.READ_ONLY if index.column() and not index.row() else table_view.EDITABLE

    @override
    def headerData(self, section: int, orientation: Qt.Orientation, role: int = table_view.DISPLAY_ROLE) -> Any:
        return (
            section
            if role == table_view.DISPLAY_ROLE and orientation != table_view.HORIZONTAL
            else super().headerData(section, orientation, role)
        )

    @override
    def data(self, index: ModelIndex, role: int = table_view.DISPLAY_ROLE) -> Any:
        if index.row() >= len(self.names):
            return None
        grade = self._part.value.grades[index.row()]
        if not index.column():
            return grade.name if role in (table_view.DISPLAY_ROLE, table_view.EDIT_ROLE) else None
        value_tooltip = format_tooltip(tr("What it costs to miss one document of this grade."))
        return {
            table_view.DISPLAY_ROLE: format_rounded(grade.value),
            table_view.EDIT_ROLE: format_exact(grade.value),
            table_view.ALIGNMENT_ROLE: table_view.ALIGN_RIGHT,
            table_view.TOOLTIP_ROLE: value_tooltip,
        }.get(role)

    @override
    def set_texts(self, texts: dict[tuple[int, int], str]) -> None:
        def apply_texts(retrieval: RetrievalProject) -> RetrievalProject:
            for (index, is_value_column), text in texts.items():
                if index < len(retrieval.grades):
                    grade = retrieval.grades[index]
                    retrieval = editing.update_grade(
                        retrieval,
                        index,
                        *((grade.name, parse_number(text)) if is_value_column else (text, grade.value)),
                    )
            return retrieval

        self._part.apply_edit(tr("Edit grades"), apply_texts)

    def add_item(self) -> int:
        """Insert a grade below the highest and return its row, or -1 on failure."""
        name = _find_unused_name(lambda index: tr("Grade {number}", number=index - 1), self.names)
        return (
            len(self.names) - 2
            if self._part.apply_edit(tr("Edit grades"), lambda retrieval: editing.add_grade(retrieval, name))
            else -1
        )

    def reorder_items(self, order: list[int]) -> bool:
        """Keep the grades at the indices `order`, in that order. Return whether the edit succeeded."""
        return self._part.apply_edit(tr("Edit grades"), lambda retrieval: editing.arrange_grades(retrieval, order))

    describe_merge = staticmethod(describe_grade_merge)


class ListEditor(QWidget):
    """A list with buttons to add, remove and move its entries."""

    merged = Signal(str)
    """Carries the description of the data that a removal merged."""

    def __init__(
        self, title: str, model: ClassifierModel | GradeModel, project_part: ProjectPart[RetrievalProject]
    ) -> None:
        super().__init__()
        self._part = project_part
        self.model, self.sheet = model, Spreadsheet(title, model)
        self.sheet.error_reported.connect(project_part.error_reported)
        self.add_button = build_tool_button("add", tr("Add"), self._add_item)
        self.remove_button = build_tool_button(
            "remove", tr("Remove"), self._remove_selected_items, tr("Remove, merging its counts")
        )
        self.up_button = build_tool_button("up", tr("Move up"), lambda: self._move_current_item(-1), with_text=False)
        self.down_button = build_tool_button(
            "down", tr("Move down"), lambda: self._move_current_item(1), with_text=False
        )
        button_row = build_row(self.add_button, self.remove_button, None, self.up_button, self.down_button)
        button_row.setSpacing(0)
        layout = build_column(build_heading(title), button_row, (self.sheet, 1))
        layout.setSpacing(SPACING_SMALL)
        self.setLayout(layout)
        project_part.changed.connect(model.reload_data)
        model.reload_data()
        self.sheet.verticalHeader().show()
        self.sheet.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.sheet.setColumnWidth(1, self.fontMetrics().horizontalAdvance("000,000") + 8)

    def _add_item(self) -> None:
        self.sheet.commit_edit()
        if (new_row := self.model.add_item()) >= 0:
            self.sheet.setCurrentIndex(self.model.index(new_row, 0))
            self.sheet.edit(self.sheet.currentIndex())

    def _remove_selected_items(self) -> None:
        self.sheet.commit_edit()
        removed_rows = self.sheet.get_selected_ranges()[0] or [len(self.model.names) - 1]
        previous_search = self._part.value
        retained_indices = [index for index in range(len(self.model.names)) if index not in removed_rows]
        if self.model.reorder_items(retained_indices):
            self.merged.emit(self.model.describe_merge(previous_search, retained_indices))

    def _move_current_item(self, step: int) -> None:
        self.sheet.commit_edit()
        order, index = list(range(len(self.model.names))), self.sheet.currentIndex().row()
        if index in order and index + step in order:
            order[index], order[index + step] = order[index + step], order[index]
            if self.model.reorder_items(order):
                self.sheet.setCurrentIndex(self.model.index(index + step, 0))
