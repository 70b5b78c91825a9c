"""Dialogs for sending a copy to a colleague, and for saying whose judgements a file holds."""

from typing import override

import numpy as np
from PySide6.QtWidgets import QComboBox, QCompleter, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from core.common.messages import InputError, format_excerpt, tr
from core.common.naming import validate_new_name
from core.common.numbers import BoolArray, parse_number
from core.io.records.reviewer_merge import FileMatch, describe_match, suggest_names
from core.project.retrieval.reviewer_copy import select_reviewer_subset
from core.reporting.retrieval.reviewers import get_stage_names
from core.retrieval.retrieval_project import Collection
from core.retrieval.team import OWNER, Team
from gui.widgets.controls import OptionComboBox
from gui.widgets.layout import (
    SPACING_LARGE,
    build_button_box,
    build_column,
    build_label,
    build_labelled_form,
    set_name_and_tooltip,
)
from gui.widgets.notice_bar import NoticeBar

_DIALOG_WIDTH = 560
_DEFAULT_SAMPLE_PERCENT = 20  # what guidance on rapid reviews asks to be screened twice


def _build_line_edit(name: str, text: str, tooltip: str = "") -> QLineEdit:
    line_edit = QLineEdit(text)
    set_name_and_tooltip(line_edit, name, tooltip)
    return line_edit


def _build_name_box(label: str, names: list[str], current_name: str) -> QComboBox:
    combo_box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
    combo_box.setCompleter(QCompleter(combo_box))  # an empty one: the default turns a new "Ann" into "Anna"
    combo_box.setAccessibleName(label)
    combo_box.addItems(names)
    combo_box.setCurrentText(current_name)
    return combo_box


class _TeamDialog(QDialog):
    """Base class of dialogs that ask an unnamed owner's name, and stay open while their input is invalid."""

    def __init__(self, parent: QWidget, title: str, team: Team) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._team = team
        self.owner_field = _build_line_edit(tr("Your name"), team.owner, tr("It names your judgements in reports."))
        self.error_bar = NoticeBar("mistake")

    def _build_layout(self, introduction: str, form: QFormLayout, accept_text: str) -> None:
        form.setRowVisible(self.owner_field, not self._team.owner)
        buttons = build_button_box(self, tr("Cancel"))
        self.accept_button = buttons.addButton(accept_text, QDialogButtonBox.ButtonRole.AcceptRole)
        self.accept_button.setDefault(True)
        buttons.accepted.connect(self.accept)
        introduction_label = build_label(introduction, word_wrap=True)
        self.setLayout(build_column(introduction_label, form, self.error_bar, None, buttons, margin=SPACING_LARGE))
        self.setMinimumWidth(_DIALOG_WIDTH)

    @property
    def owner_name(self) -> str:
        """The owner's name. Raises InputError if it is blank."""
        if not self.owner_field.text().strip():
            raise InputError(tr("Enter your name."))
        return validate_new_name(self.owner_field.text(), self._team.colleagues)

    def _resolve_name(self, text: str) -> str:
        """Return the team's spelling of the name `text`, or `OWNER` for the owner's."""
        name = validate_new_name(text, ())
        known_names = {colleague.casefold(): colleague for colleague in self._team.colleagues}
        return (known_names | {self.owner_name.casefold(): OWNER}).get(name.casefold(), name)

    def _validate_input(self) -> None:
        raise NotImplementedError

    @override
    def accept(self) -> None:
        try:
            self._validate_input()
        except InputError as error:
            self.error_bar.show_text(str(error))
        else:
            super().accept()


class SendCopyDialog(_TeamDialog):
    """Dialog for choosing a colleague, and the records and stage that they are to judge."""

    def __init__(self, parent: QWidget, collection: Collection) -> None:
        super().__init__(parent, tr("Send a copy to a colleague"), collection.team)
        self._collection = collection
        colleagues = list(collection.team.colleagues)
        self.colleague_box = _build_name_box(tr("Colleague's name"), colleagues, next(iter(colleagues), ""))
        self.stage_combo = OptionComboBox(tr("Stage"), options=get_stage_names())
        self.scope_combo = OptionComboBox(tr("Records"))
        self.share_field = _build_line_edit(tr("Share (%)"), str(_DEFAULT_SAMPLE_PERCENT))
        form = build_labelled_form(
            self.owner_field, self.colleague_box, self.stage_combo, self.scope_combo, self.share_field
        )
        introduction = tr(
            "The copy holds nobody else's judgements or notes. You can both go on working, and you can merge their "
            "file as often as you like."
        )
        self._build_layout(introduction, form, tr("Save the copy…"))
        self.stage_combo.activated.connect(self._update_scopes)
        self.scope_combo.activated.connect(self._update_scopes)
        self._update_scopes()

    def _get_pools(self) -> dict[str, BoolArray]:
        collection, stage = self._collection, self.stage_combo.value
        all_mask = np.ones(len(collection.records), bool) if stage == "screening" else collection.sought_mask
        read_mask = all_mask & (collection.get_decisions(stage).owner.grades >= 0)
        return {"all": all_mask, "read": read_mask, "unread": all_mask & ~read_mask, "share": all_mask}

    def _update_scopes(self) -> None:
        counts = {scope: f"{mask.sum():,}" for scope, mask in self._get_pools().items()}
        self.scope_combo.set_options(
            {
                "all": tr("All ({count})", count=counts["all"]),
                "read": tr("Those that I have judged ({count})", count=counts["read"]),
                "unread": tr("Those that I have not judged ({count})", count=counts["unread"]),
                "share": tr("A random share"),
            }
        )
        self.share_field.setEnabled(self.scope_combo.value == "share")

    @property
    def colleague_name(self) -> str:
        """The colleague's name. Raises InputError if it is blank or the owner's."""
        return self._resolve_name(validate_new_name(self.colleague_box.currentText(), ()))

    @property
    def record_mask(self) -> BoolArray:
        """The records to send. Raises InputError if the share is invalid."""
        pool_mask = self._get_pools()[self.scope_combo.value]
        if self.scope_combo.value != "share":
            return pool_mask
        if not 0 < (percent := parse_number(self.share_field.text().strip().rstrip("%％"))) <= 100:
            raise InputError(tr("A share is above 0% and at most 100%."))
        return select_reviewer_subset(self._collection, pool_mask, percent / 100)

    @override
    def _validate_input(self) -> None:
        if self.colleague_name == OWNER:
            raise InputError(tr("The name “{name}” is already in use.", name=self.owner_name))
        if not self.record_mask.any():
            raise InputError(tr("There are no such records to send."))


class MergeReviewerDialog(_TeamDialog):
    """Dialog for naming the reviewer behind each set of judgements in a file."""

    def __init__(self, parent: QWidget, team: Team, match: FileMatch) -> None:
        super().__init__(parent, tr("Merge a colleague's judgements"), team)
        self._special_names = {tr("(Me)"): OWNER, tr("(Do not merge)"): None}
        special_texts = {name: text for text, name in self._special_names.items()}
        self.name_boxes = [
            _build_name_box(
                tr("{name} ({count} judged)", name=format_excerpt(reviewer.name), count=f"{reviewer.judged_count:,}"),
                list(dict.fromkeys([*team.colleagues, reviewer.name, *self._special_names])),
                name or special_texts[name],
            )
            for reviewer, name in zip(match.file.reviewers, suggest_names(team, match.file), strict=True)
        ]
        self.stage_combo = OptionComboBox(tr("Stage"), options=get_stage_names())
        form = build_labelled_form(self.owner_field, *self.name_boxes, self.stage_combo)
        form.setRowVisible(self.stage_combo, not match.file.is_project)
        self._build_layout(f"{describe_match(match)}\n\n{tr('Whose judgements are these?')}", form, tr("Merge"))

    @property
    def names(self) -> list[str | None]:
        """The team's name for each reviewer of the file, or None for one that is not merged."""
        texts = (name_box.currentText() for name_box in self.name_boxes)
        return [
            self._special_names[text] if text in self._special_names else self._resolve_name(text) for text in texts
        ]

    @override
    def _validate_input(self) -> None:
        merged_names = [name or self.owner_name for name in self.names if name is not None]
        if not merged_names:
            raise InputError(tr("Choose whose judgements to merge."))
        for index, name in enumerate(merged_names):
            validate_new_name(name, merged_names[:index])
