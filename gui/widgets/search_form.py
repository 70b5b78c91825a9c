"""Form for the details of one literature search."""

from collections.abc import Callable
from itertools import pairwise
from typing import override

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.common.messages import InputError, tr
from core.reporting.retrieval.search_log import format_update_name, get_kind_names
from core.retrieval.searches import MAX_UPDATE_NUMBER, Search, parse_search_date
from gui.widgets.controls import OptionComboBox, TextField
from gui.widgets.layout import SPACING_LARGE, build_column, build_labelled_form, build_row, set_name_and_tooltip
from gui.widgets.notice_bar import NoticeBar
from gui.widgets.pending_edits import Editor


class _StrategyField(QPlainTextEdit, Editor):
    """Multi-line text field that commits when it loses the focus."""

    def __init__(self, on_commit: Callable[[], object]) -> None:
        super().__init__(tabChangesFocus=True)
        self._on_commit = on_commit
        set_name_and_tooltip(self, tr("Strategy as run"), tr("Paste the search exactly as it was run."))
        self.setPlaceholderText(tr("Paste the search exactly as it was run."))

    @override
    def commit_edit(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            self._on_commit()

    @override
    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit_edit()


class SearchForm(QWidget):
    """Fields for a `Search`. Each committed edit calls `on_edited` with the new value."""

    def __init__(self, on_edited: Callable[[Search], object]) -> None:
        super().__init__()
        self._date, self._on_edited = "", on_edited
        self.error_bar = NoticeBar("mistake")
        self.database = TextField(tr("Database"), tr("Files with the same name here add up."), self._commit_fields)
        self.platform = TextField(tr("Platform"), tr("The interface, such as Ovid."), self._commit_fields)
        self.limits = TextField(
            tr("Limits and filters"), tr("Any limit of date, language or study design, or “None”."), self._commit_fields
        )
        self.date = TextField(tr("Date searched"), tr("The year, month and day."), self._commit_date)
        self.date.setPlaceholderText(tr("YYYY-MM-DD"))
        self.kind = OptionComboBox(
            tr("Type"), tr("All but databases and registers are the PRISMA diagram's other methods."), get_kind_names()
        )
        self.update_combo = OptionComboBox(tr("Round"), tr("An update has its own queue, filter and PRISMA counts."))
        self.kind.activated.connect(self._commit_fields)
        self.update_combo.activated.connect(self._commit_fields)
        self.strategy = _StrategyField(self._commit_fields)
        fields = build_row(
            (build_labelled_form(self.kind, self.database, self.platform), 1),
            (build_labelled_form(self.update_combo, self.date, self.limits), 1),
        )
        fields.setSpacing(SPACING_LARGE)
        self.setLayout(build_column(fields, self.error_bar, (self.strategy, 1)))
        tab_order = self.kind, self.database, self.platform, self.update_combo, self.date, self.limits, self.strategy
        for field, next_field in pairwise(tab_order):
            self.setTabOrder(field, next_field)

    def _commit_fields(self) -> bool:
        """Pass on the values of all fields, with the last valid date."""
        database, platform, limits = (field.text().strip() for field in (self.database, self.platform, self.limits))
        strategy = self.strategy.toPlainText()
        self._on_edited(
            Search(database, platform, self._date, strategy, limits, self.kind.value, self.update_combo.value)
        )
        return True

    def _commit_date(self) -> bool:
        try:
            date = parse_search_date(self.date.text())
        except InputError as error:
            self.error_bar.show_text(str(error))
            return False
        self.error_bar.show_text("")
        self.date.show_value(date, force=True)
        self._date = date
        return self._commit_fields()

    def show_search(self, search: Search, last_update_number: int, force: bool = False) -> None:
        """Display `search`, offering each update up to the one after `last_update_number`.

        `force` also discards invalid text, for when the form moves to another search.
        """
        self._date = search.date
        self.database.show_value(search.database, force)
        self.platform.show_value(search.platform, force)
        self.date.show_value(search.date, force)
        self.limits.show_value(search.limits, force)
        if force:
            self.error_bar.show_text("")
        numbers = range(min(max(last_update_number + 1, search.update_number), MAX_UPDATE_NUMBER) + 1)
        self.update_combo.set_options({number: format_update_name(number) for number in numbers})
        self.update_combo.select_value(search.update_number)
        self.kind.select_value(search.kind)
        if self.strategy.toPlainText() != search.strategy and (force or not self.strategy.document().isModified()):
            self.strategy.setPlainText(search.strategy)
