"""Message boxes and file dialogs."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMessageBox, QWidget

from core.common.messages import InputError, tr
from core.common.progress import Cancelled


def build_message_box(parent: QWidget | None, icon: QMessageBox.Icon, text: str, details: str = "") -> QMessageBox:
    """Build a plain-text message box with optional `details`."""
    box = QMessageBox(parent)
    box.setWindowTitle("Kakushin")
    box.setIcon(icon)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setDetailedText(details)
    return box


def show_message(parent: QWidget, text: str, icon: QMessageBox.Icon = QMessageBox.Icon.Information) -> None:
    """Show `text` in a modal message box."""
    box = build_message_box(parent, icon, text)
    box.exec()
    box.deleteLater()


def ask_question(parent: QWidget, text: str, button_labels: Sequence[str], cancel_label: str = "") -> int:
    """Show `text` with `button_labels` and return the clicked button's index. The first is the default.

    Raises `Cancelled` if the box is dismissed.
    """
    box = build_message_box(parent, QMessageBox.Icon.Question, text)
    roles = QMessageBox.ButtonRole
    buttons = [
        box.addButton(label, roles.DestructiveRole if index else roles.AcceptRole)
        for index, label in enumerate(button_labels)
    ]
    box.setEscapeButton(box.addButton(cancel_label or tr("Cancel"), roles.RejectRole))
    box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    if box.clickedButton() not in buttons:
        raise Cancelled
    return buttons.index(box.clickedButton())  # type: ignore[arg-type]


def prompt_for_text(parent: QWidget, label: str, initial_text: str) -> str | None:
    """Prompt for one line of text, and return it, or None if the dialog is cancelled."""
    entered_text, is_accepted = QInputDialog.getText(parent, "Kakushin", label, text=initial_text)
    return entered_text if is_accepted else None


@contextlib.contextmanager
def report_input_errors(parent: QWidget) -> Iterator[None]:
    """Show any InputError raised in the block in a message box, and suppress `Cancelled`."""
    try:
        yield
    except InputError as error:
        show_message(parent, str(error), icon=QMessageBox.Icon.Warning)
    except Cancelled:
        pass


def _get_last_directory() -> str:
    return str(
        QSettings().value("folder", QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    )


def _run_file_dialog(dialog: QFileDialog) -> list[Path]:
    is_accepted = dialog.exec()
    dialog.deleteLater()
    if not is_accepted:
        raise Cancelled
    QSettings().setValue("folder", dialog.directory().absolutePath())
    return [Path(name) for name in dialog.selectedFiles()]


def prompt_for_input_files(
    parent: QWidget, title: str, filter_name: str, patterns: str, allow_multiple: bool = True
) -> list[Path]:
    """Prompt for existing files that match `patterns`. Raises `Cancelled` if the dialog is dismissed."""
    dialog = QFileDialog(parent, title, _get_last_directory(), f"{filter_name} ({patterns});;{tr('All files')} (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if allow_multiple else QFileDialog.FileMode.ExistingFile)
    return _run_file_dialog(dialog)


def prompt_for_directory(parent: QWidget, title: str) -> Path:
    """Prompt for a directory. Raises `Cancelled` if the dialog is dismissed."""
    dialog = QFileDialog(parent, title, _get_last_directory())
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return _run_file_dialog(dialog)[0]


def prompt_for_output_file(parent: QWidget, title: str, stem: str, formats: Mapping[str, str]) -> Path:
    """Prompt for an output path. `formats` maps suffixes to names, and the result has one of those suffixes."""
    filters = {f"{name} (*.{suffix})": suffix for suffix, name in formats.items()}
    dialog = QFileDialog(parent, title, _get_last_directory(), ";;".join(filters))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.filterSelected.connect(lambda name: dialog.setDefaultSuffix(filters[name]))
    dialog.selectFile(stem)
    path = _run_file_dialog(dialog)[0]
    if path.suffix.lower().lstrip(".") in formats:
        return path
    path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
    if path.exists():
        ask_question(parent, tr("{name} already exists. Replace it?", name=path.name), [tr("Replace")])
    return path
