"""Build the menu bar from menu definitions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from core.common.messages import tr
from gui.shell.workspace import Workspace

StandardKey = QKeySequence.StandardKey


@dataclass(frozen=True)
class MenuEntry:
    """Definition of one menu action."""

    name: str
    text: str
    callback: Callable[[], object]
    shortcut: Any = None
    is_enabled: Callable[[], bool] = lambda: True


@dataclass(frozen=True)
class Submenu:
    """Definition of a menu and its items."""

    text: str
    items: list[MenuEntry | Submenu | Callable[[QMenu], None] | None]
    """None denotes a separator, and a callable populates the menu itself."""
    name: str = ""


class Menus:
    """The menus of a window, with their actions and submenus keyed by name."""

    def __init__(self, window: Workspace, definitions: list[Submenu]) -> None:
        self._window = window
        self._entries: list[MenuEntry] = []
        self.actions: dict[str, QAction] = {}
        self.submenus: dict[str, QMenu] = {}
        self._menus = [self._populate_menu(QMenu(submenu.text, window), submenu) for submenu in definitions]
        for menu in self._menus:
            window.menuBar().addMenu(menu)

    def _populate_menu(self, menu: QMenu, submenu: Submenu) -> QMenu:
        self.submenus[submenu.name] = menu
        for item in submenu.items:
            if item is None:
                menu.addSeparator()
            elif isinstance(item, Submenu):
                menu.addMenu(self._populate_menu(QMenu(item.text, menu), item))
            elif isinstance(item, MenuEntry):
                action = self.actions[item.name] = menu.addAction(item.text)
                action.setShortcuts(
                    item.shortcut if isinstance(item.shortcut, StandardKey) else [QKeySequence(item.shortcut or "")]
                )
                # Cut, copy and paste act on the text being edited, which committing would close.
                is_clipboard_action = item.name in ("cut", "copy", "paste")
                action.triggered.connect(
                    lambda _=False, callback=item.callback, is_clipboard_action=is_clipboard_action: (
                        callback() if is_clipboard_action else self._window.run_action(callback)
                    )
                )
                self._entries.append(item)
            else:
                item(menu)
        return menu

    def update_actions(self) -> None:
        """Update each action's enabled state and the Undo and Redo labels."""
        for entry in self._entries:
            self.actions[entry.name].setEnabled(entry.is_enabled())
        undo_stack = self._window.document.undo_stack
        for name, text, command_text in (
            ("undo", tr("&Undo"), undo_stack.undoText()),
            ("redo", tr("&Redo"), undo_stack.redoText()),
        ):
            self.actions[name].setText(f"{text}: {command_text}" if command_text else text)

    def remove_menus(self) -> None:
        """Clear the menu bar and delete the menus."""
        self._window.menuBar().clear()
        for menu in self._menus:
            menu.deleteLater()
