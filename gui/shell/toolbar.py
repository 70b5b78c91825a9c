"""Main toolbar: the tab selector, followed by the main actions."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QSizePolicy, QTabBar, QToolBar, QToolButton, QWidget

from core.common.messages import tr
from gui.shell.menus import Menus
from gui.shell.workspace import Workspace
from gui.widgets.icons import IconName, build_icon
from gui.widgets.layout import ICON_SIZE, build_tool_button, set_name_and_tooltip


class Toolbar(QToolBar):
    """Toolbar whose buttons trigger menu actions."""

    def __init__(self, window: Workspace, menus: Menus) -> None:
        super().__init__(tr("Main actions"))
        self._window, self._menus = window, menus
        self._button_actions: list[tuple[QToolButton, QAction]] = []
        self.setMovable(False)
        self.setIconSize(QSize(ICON_SIZE, ICON_SIZE))
        self.toggleViewAction().setVisible(False)
        self._add_tabs()
        self._add_button("open", tr("Open"), "open", tr("Open a saved project."))
        self._add_button("save", tr("Save"), "save", tr("Save the project, with both tabs."))
        self.addSeparator()
        self._add_button("undo", tr("Undo"), "undo", tr("Undo the last change."))
        self._add_button("redo", tr("Redo"), "redo", tr("Redo the last undone change."))
        self.addSeparator()
        self._add_button(
            "working", tr("Worked calculation"), "working", tr("The textbook's steps, with your own numbers.")
        )
        self.addSeparator()
        self._add_menu_button("import", tr("Import"), menus.submenus["import"])
        self._add_button("figure", tr("Figure"), "export-figure", tr("Lay out a figure for a paper, and save it."))
        self._add_menu_button("export", tr("Export"), menus.submenus["export"])

    def _add_tabs(self) -> None:
        tabs, tab_bar = self._window.tabs, QTabBar()
        tab_bar.setObjectName("analyses")
        tab_bar.setAccessibleName(tr("Analyses"))
        tab_bar.setUsesScrollButtons(False)
        for tab_index in range(tabs.count()):
            tab_bar.addTab(tabs.tabText(tab_index))
        tab_bar.setCurrentIndex(tabs.currentIndex())
        tab_bar.currentChanged.connect(tabs.setCurrentIndex)
        tabs.currentChanged.connect(tab_bar.setCurrentIndex)
        tabs.tabBar().hide()
        self.addWidget(tab_bar)
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(spacer)

    def _add_button(self, icon_name: IconName, text: str, action_name: str, tooltip: str) -> None:
        action = self._menus.actions[action_name]
        button = build_tool_button(icon_name, text, action.trigger, tooltip)
        self._button_actions.append((button, action))
        self.addWidget(button)

    def _add_menu_button(self, icon_name: IconName, text: str, menu: QMenu) -> None:
        button = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setIcon(build_icon(icon_name))
        button.setText(text)
        button.setMenu(menu)
        set_name_and_tooltip(button, text)
        self.addWidget(button)

    def update_buttons(self) -> None:
        """Copy each action's enabled state to its button."""
        for button, action in self._button_actions:
            button.setEnabled(action.isEnabled())
