"""Diagnose a missing display or system library, for which Qt would abort with a misleading message."""

import contextlib
import ctypes
import os
import sys
from collections.abc import Iterator
from pathlib import Path

lazy from PySide6.QtCore import QLibraryInfo, QtMsgType, qInstallMessageHandler

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libfontconfig1 libdbus-1-3 libglib2.0-0 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 "
    "libxcb-keysyms1 libxcb-shape0"
)
_NO_DISPLAY_MESSAGE = (
    "Kakushin needs a display, and could not reach one. Start it from a desktop session or over `ssh -X`, "
    "or use kakushin-batch, which needs none."
)


def _format_missing_library_error(error: Exception) -> str:
    return (
        f"Kakushin cannot open a window, because a system library is missing: {error}\n"
        f"On Debian or Ubuntu, run: sudo apt-get install {DEBIAN_PACKAGES}"
    )


def find_display_error() -> str | None:
    """Return an error message if there is no display or Qt cannot be imported, otherwise None."""
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        return _NO_DISPLAY_MESSAGE
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        return _format_missing_library_error(error)
    return None


def _describe_qt_failure() -> str:
    plugin_path = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)) / "platforms" / "libqxcb.so"
    try:
        if plugin_path.exists():
            ctypes.CDLL(str(plugin_path))  # the loader names the library that is really missing
    except OSError as error:
        return _format_missing_library_error(error)
    return _NO_DISPLAY_MESSAGE


@contextlib.contextmanager
def report_fatal_qt_errors() -> Iterator[None]:
    """Print a diagnosis and exit on a fatal Qt message. Use around the construction of the QApplication."""

    def handle_message(message_type: QtMsgType, context: object, message: str) -> None:
        if message_type == QtMsgType.QtFatalMsg:
            print(_describe_qt_failure(), file=sys.stderr, flush=True)
            os._exit(1)  # Qt aborts as soon as this returns

    qInstallMessageHandler(handle_message)
    try:
        yield
    finally:
        qInstallMessageHandler(None)
