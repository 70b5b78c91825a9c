"""Definitions of all menu and toolbar actions."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from core.common.messages import tr
from gui.shell import help
from gui.shell.menus import MenuEntry, Submenu
from gui.shell.project_files import ProjectFiles, get_recent_files
from gui.shell.workspace import Workspace
from gui.state.worker import run_modal_task
from gui.widgets import appearance
from gui.widgets.layout import escape_mnemonics
lazy from gui.shell import reviewer_actions, worked_steps_dialog
lazy from gui.shell.exports import ExportActions
lazy from gui.shell.imports import ImportActions

StandardKey = QKeySequence.StandardKey
SettingCallback = Callable[[str, str], None]


def create_import_actions(window: Workspace) -> ImportActions:
    """Import the file readers lazily and return the import actions for `window`."""
    return ImportActions(window)


def create_export_actions(window: Workspace) -> ExportActions:
    """Import the file writers in a worker and return the export actions for `window`."""
    # Start-up does not need the writers, and loading them on this thread would stall the window.
    run_modal_task(window, tr("Exporting…"), lambda _: import_module("core.io.export.exporter"))
    return ExportActions(window)


def show_worked_steps(window: Workspace) -> None:
    """Show the worked calculation for the current tab."""
    worked_steps_dialog.show_worked_steps(window)


def _call_on_focused_widget(method_name: str) -> None:
    getattr(QApplication.focusWidget(), method_name, lambda: None)()


def build_menu_definitions(
    window: Workspace, project_files: ProjectFiles, change_setting: SettingCallback
) -> list[Submenu]:
    """Return the definitions of the top-level menus of `window`."""
    document = window.document

    def is_study_tab_active() -> bool:
        return window.current_part == "study"

    def has_records() -> bool:
        retrieval = document.project.retrieval
        return not is_study_tab_active() and retrieval.source == "records" and bool(retrieval.collection.records)

    import_menu = Submenu(
        tr("&Import"),
        [
            MenuEntry(
                "import-counts",
                tr("Counts or trials…"),
                lambda: create_import_actions(window).import_counts(),
                "Ctrl+I",
            ),
            MenuEntry(
                "import-folder",
                tr("A folder of counts or trials…"),
                lambda: create_import_actions(window).import_directory(),
            ),
            MenuEntry(
                "import-as-before",
                tr("More files with the last settings…"),
                lambda: create_import_actions(window).import_with_last_preparation(),
                is_enabled=lambda: bool(document.project.study.import_history),
            ),
            MenuEntry(
                "import-folder-as-before",
                tr("A folder's new files with the last settings…"),
                lambda: create_import_actions(window).import_with_last_preparation(from_directory=True),
                is_enabled=lambda: bool(document.project.study.import_history),
            ),
            MenuEntry(
                "import-categories", tr("Category table…"), lambda: create_import_actions(window).import_categories()
            ),
            MenuEntry(
                "import-records", tr("Records…"), lambda: create_import_actions(window).import_records(), "Ctrl+R"
            ),
            MenuEntry(
                "import-update",
                tr("An update of the search…"),
                lambda: create_import_actions(window).import_update(),
                None,
                has_records,
            ),
            MenuEntry(
                "import-seeds",
                tr("Known relevant papers…"),
                lambda: create_import_actions(window).import_seeds(),
                None,
                has_records,
            ),
            MenuEntry(
                "merge-reviewer",
                tr("A colleague's judgements…"),
                lambda: reviewer_actions.prompt_for_reviewer_files(window),
                None,
                has_records,
            ),
            MenuEntry(
                "import-clipboard",
                tr("Table on the clipboard…"),
                lambda: create_import_actions(window).import_clipboard(),
                "Ctrl+Shift+V",
            ),
        ],
        "import",
    )
    export_menu = Submenu(
        tr("&Export"),
        [
            MenuEntry(
                "export-figure", tr("Figure…"), lambda: create_export_actions(window).open_figure_editor(), "Ctrl+E"
            ),
            MenuEntry(
                "export-results", tr("Results…"), lambda: create_export_actions(window).export_results(), "Ctrl+Shift+E"
            ),
            MenuEntry("export-report", tr("Report…"), lambda: create_export_actions(window).export_report()),
            MenuEntry(
                "export-posterior",
                tr("Posterior grid…"),
                lambda: create_export_actions(window).export_posterior(),
                None,
                is_study_tab_active,
            ),
            MenuEntry(
                "export-records",
                tr("Retrieved records…"),
                lambda: create_export_actions(window).export_records(),
                None,
                has_records,
            ),
            MenuEntry(
                "export-strategy-records",
                tr("Records retrieved by the strategy…"),
                lambda: create_export_actions(window).export_strategy_records(),
                None,
                has_records,
            ),
            MenuEntry(
                "export-judgements",
                tr("All judgements…"),
                lambda: create_export_actions(window).export_judgements(),
                None,
                has_records,
            ),
            MenuEntry(
                "export-studies",
                tr("Included and excluded studies…"),
                lambda: create_export_actions(window).export_studies(),
                None,
                has_records,
            ),
            MenuEntry(
                "export-search-log",
                tr("Search log (PRISMA-S)…"),
                lambda: create_export_actions(window).export_search_log(),
                None,
                has_records,
            ),
            MenuEntry(
                "send-copy",
                tr("A copy for a colleague…"),
                lambda: reviewer_actions.send_copy(window),
                None,
                has_records,
            ),
        ],
        "export",
    )
    examples_menu = Submenu(
        tr("&Examples (simulated data)"),
        [
            MenuEntry(
                "example-textbook",
                tr("A psychometric function"),
                partial(project_files.open_example, "textbook", "study"),
            ),
            MenuEntry(
                "example-conditions",
                tr("Forced choice in three conditions"),
                partial(project_files.open_example, "conditions", "study"),
            ),
            MenuEntry(
                "example-study",
                tr("A study of eight participants"),
                partial(project_files.open_example, "study", "study"),
            ),
            MenuEntry(
                "example-detection",
                tr("A signal detection study"),
                partial(project_files.open_example, "detection", "study"),
            ),
            MenuEntry(
                "example-library",
                tr("The library search of Table 5.2"),
                partial(project_files.open_example, "textbook", "search"),
            ),
            MenuEntry(
                "example-screening", tr("Screening records"), partial(project_files.open_example, "screening", "search")
            ),
        ],
    )
    languages = {"system": tr("System"), "en": "English", "ja": "日本語"}
    themes = {"system": tr("System"), "light": tr("Light"), "dark": tr("Dark")}
    return [
        Submenu(
            tr("&File"),
            [
                MenuEntry("new", tr("&New"), project_files.create_project, StandardKey.New),
                MenuEntry("open", tr("&Open…"), project_files.open_project, StandardKey.Open),
                Submenu(tr("Open &recent"), [partial(_bind_recent_files_menu, window, project_files)]),
                None,
                MenuEntry("save", tr("&Save"), project_files.save_project, StandardKey.Save),
                MenuEntry("save-as", tr("Save &as…"), project_files.save_as, "Ctrl+Shift+S"),
                None,
                import_menu,
                export_menu,
                None,
                MenuEntry("quit", tr("&Quit"), window.close, "Ctrl+Q"),
            ],
        ),
        Submenu(
            tr("&Edit"),
            [
                MenuEntry(
                    "undo",
                    tr("&Undo"),
                    partial(window.run_undo_or_redo, document.undo_stack.undo),
                    StandardKey.Undo,
                    document.undo_stack.canUndo,
                ),
                MenuEntry(
                    "redo",
                    tr("&Redo"),
                    partial(window.run_undo_or_redo, document.undo_stack.redo),
                    StandardKey.Redo,
                    document.undo_stack.canRedo,
                ),
                None,
                MenuEntry("cut", tr("Cu&t"), partial(_call_on_focused_widget, "cut"), StandardKey.Cut),
                MenuEntry("copy", tr("&Copy"), partial(_call_on_focused_widget, "copy"), StandardKey.Copy),
                MenuEntry("paste", tr("&Paste"), partial(_call_on_focused_widget, "paste"), StandardKey.Paste),
                None,
                MenuEntry(
                    "copy-figure",
                    tr("Copy &figure"),
                    lambda: create_export_actions(window).copy_figure(),
                    "Ctrl+Shift+C",
                ),
                None,
                MenuEntry(
                    "find-duplicates",
                    tr("Find &duplicate records…"),
                    lambda: create_import_actions(window).find_duplicates(),
                    None,
                    has_records,
                ),
            ],
        ),
        Submenu(
            tr("&View"),
            [
                MenuEntry("psychometric", tr("Psychometric function"), partial(window.show_tab, "study"), "Ctrl+1"),
                MenuEntry("retrieval", tr("Retrieval decisions"), partial(window.show_tab, "search"), "Ctrl+2"),
                None,
                MenuEntry("working", tr("Worked calculation"), lambda: show_worked_steps(window), "F4"),
                None,
                Submenu(
                    tr("&Language (言語)"), [partial(_populate_setting_menu, change_setting, "language", languages)]
                ),
                Submenu(tr("&Theme"), [partial(_populate_setting_menu, change_setting, "theme", themes)]),
            ],
        ),
        Submenu(
            tr("&Help"),
            [
                MenuEntry("help", tr("&Reading the plots"), partial(help.show_guide, window), "F1"),
                examples_menu,
                None,
                MenuEntry("error-log", tr("Show the error &log"), partial(help.show_error_log, window)),
                MenuEntry("about", tr("&About Kakushin"), partial(help.show_about, window)),
            ],
        ),
    ]


def _bind_recent_files_menu(window: Workspace, project_files: ProjectFiles, menu: QMenu) -> None:
    def populate_menu() -> None:
        menu.clear()
        for path in get_recent_files():
            action = menu.addAction(escape_mnemonics(f"{path.name}  —  {path.parent}"))
            action.triggered.connect(
                lambda _=False, path=path: window.run_action(partial(project_files.open_paths, [path]))
            )
        if menu.isEmpty():
            menu.addAction(tr("No recent projects")).setEnabled(False)

    menu.aboutToShow.connect(populate_menu)


def _populate_setting_menu(change_setting: SettingCallback, setting: str, options: dict[str, str], menu: QMenu) -> None:
    group = QActionGroup(menu)
    for value, text in options.items():
        action = QAction(text, group, checkable=True, checked=appearance.get_setting(setting) == value)
        action.setObjectName(f"{setting}-{value}")
        action.triggered.connect(lambda _=False, value=value: change_setting(setting, value))
        menu.addAction(action)
