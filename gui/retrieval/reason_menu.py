"""The menu of exclusion reasons, which both stages of screening use."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from core.common.messages import format_excerpt, tr
from core.retrieval.eligibility import MAX_CRITERIA
from gui.widgets.layout import escape_mnemonics

_MAX_SHORTCUT_DIGIT = 9


def populate_reason_menu(
    menu: QMenu, reasons: Sequence[str], on_selected: Callable[[str], object], on_other_reason: Callable[[], object]
) -> None:
    """Fill `menu` with the numbered `reasons`, and an entry that calls `on_other_reason` to type another."""
    menu.clear()
    for number, reason in enumerate(reasons[:MAX_CRITERIA], 1):
        mnemonic = "&" if number <= _MAX_SHORTCUT_DIGIT else ""
        menu.addAction(
            f"{mnemonic}{number}  {escape_mnemonics(format_excerpt(reason, 60))}", partial(on_selected, reason)
        )
    menu.addAction("&0  " + tr("Type another reason"), on_other_reason)
