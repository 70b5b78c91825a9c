"""Panel that displays and copies the Boolean query."""

from copy import replace

from PySide6.QtWidgets import QApplication, QWidget

from core.analysis.retrieval.decision_query import Query
from core.common.messages import tr
from core.reporting.retrieval.display_names import get_engine_names
from core.reporting.retrieval.query_notes import describe_query_notes
from core.reporting.retrieval.query_tables import describe_query_results
from core.retrieval.retrieval_project import RetrievalProject
from gui.retrieval.stages import QueryStage
from gui.widgets.controls import ControlBinder, OptionComboBox, TextField, require_integer
from gui.widgets.layout import (
    build_button,
    build_column,
    build_heading,
    build_label,
    build_labelled_form,
    build_row,
    build_text_pane,
    format_tooltip,
)
from gui.widgets.pending_edits import wait_until_current

_MAX_DISPLAYED_LENGTH = 6_000
_MAX_NOTES_LENGTH = 200
_MAX_READABLE_LENGTH = 2_000
"""Length in characters above which the shorter query is selected by default."""


def create_engine_controls(binder: ControlBinder[RetrievalProject]) -> tuple[OptionComboBox, TextField]:
    """Create the query syntax combo box and the base query field."""
    syntax = binder.create_combo_box(
        tr("Syntax"),
        tr("The search engine that the query is for."),
        get_engine_names(),
        lambda retrieval: retrieval.syntax,
        lambda retrieval, syntax: replace(retrieval, syntax=syntax),
    )
    base_query_field = binder.create_text_field(
        tr("Base query"),
        tr("The query that found the whole collection, in any of these syntaxes. The result is then a part of it."),
        lambda retrieval: retrieval.base_query,
        lambda retrieval, text: replace(retrieval, base_query=text),
    )
    return syntax, base_query_field


class QueryPanel(QWidget):
    """Display the exact or the shorter query in the selected syntax."""

    def __init__(self, binder: ControlBinder[RetrievalProject]) -> None:
        super().__init__()
        self._stage: QueryStage | None = None
        self.syntax, self.base_query_field = create_engine_controls(binder)
        self.version = OptionComboBox(
            tr("Length"), tr("A shorter query is easier to read, at some cost in recall or precision.")
        )
        self.version.activated.connect(self._on_version_selected)
        self._is_version_user_selected = False
        self.clauses = binder.create_number_field(
            tr("Clauses"),
            tr("The most clauses in the shorter query."),
            lambda retrieval: retrieval.max_clause_count,
            lambda retrieval, count: replace(retrieval, max_clause_count=require_integer(count)),
        )
        self.text = build_text_pane(tr("Query"))
        self.text.setMinimumHeight(3 * self.fontMetrics().height())
        self.text.setSizePolicy(self.text.sizePolicy().horizontalPolicy(), self.text.sizePolicy().Policy.Ignored)
        self.note = build_label(word_wrap=True, is_muted=True)
        self.copy_button = build_button(tr("Copy"), self._copy_query)
        self.output_widgets: list[QWidget] = [self.text, self.note, self.copy_button]
        self._form = build_labelled_form(self.syntax, self.base_query_field, self.version, self.clauses)
        self.setLayout(
            build_column(
                build_row(build_heading(tr("Query")), None, self.copy_button), self._form, (self.text, 1), self.note
            )
        )

    @property
    def query(self) -> Query | None:
        """The selected query, or None before the first result."""
        if self._stage is None:
            return None
        return self._stage.shorter if self.version.value and self._stage.shorter else self._stage.exact

    def show_stage(self, stage: QueryStage) -> None:
        """Display the queries of `stage`."""
        self._stage = stage
        self.version.set_options(
            {False: tr("Exact ({count} clauses)", count=stage.exact.clause_count), True: tr("Shorter")}
        )
        if not self._is_version_user_selected:
            self.version.select_value(len(stage.exact.text or "") > _MAX_READABLE_LENGTH)
        self._show_query()

    def _on_version_selected(self) -> None:
        self._is_version_user_selected = True
        self._show_query()

    def _show_query(self) -> None:
        query = self.query
        assert self._stage and query
        self._form.setRowVisible(self.version, self._stage.exact.clause_count > 1)
        self._form.setRowVisible(self.clauses, self._stage.exact.clause_count > 1 and self.version.value)
        text, notes = query.text or "", describe_query_notes(query.notes)
        if text and (query.record_count is not None or query is self._stage.shorter):  # otherwise the summary says it
            prefix = tr("Shorter") + ": " if query is self._stage.shorter else ""
            notes.insert(0, prefix + describe_query_results(query.record_count, query.rates))
        if len(text) > _MAX_DISPLAYED_LENGTH:
            notes.append(tr("The query has {count} characters. Copy takes all of them.", count=f"{len(text):,}"))
        self.text.setPlainText(text if len(text) <= _MAX_DISPLAYED_LENGTH else text[:_MAX_DISPLAYED_LENGTH] + "…")
        self.text.setPlaceholderText(" ".join(notes))
        self.note.setToolTip(format_tooltip("\n".join(notes)))
        if len(" ".join(notes)) > _MAX_NOTES_LENGTH:
            notes[1:] = [tr("Point here to read the notes ({count}).", count=len(notes) - 1)]
        self.note.setText(" ".join(notes))
        self.note.setVisible(bool(notes and text))
        self.copy_button.setEnabled(bool(text))
        self.base_query_field.setPlaceholderText(
            tr("Needed here") if query.text is None and query.retrieve_mask[0] else ""
        )

    def _copy_query(self) -> None:
        if wait_until_current(self.text) and self.query and self.query.text:
            QApplication.clipboard().setText(self.query.text)
