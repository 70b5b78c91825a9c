"""Log unexpected exceptions to a file that a user can attach to a bug report."""

import contextlib
import platform
import sys
import traceback
from datetime import datetime
from pathlib import Path

lazy from platformdirs import user_log_path

from core import __version__

_MAX_LOG_BYTES = 2**20  # A paint error can be logged many times a second.


def get_log_path() -> Path:
    """Return the path of the error log in the user's log directory."""
    return user_log_path("Kakushin", appauthor=False) / "errors.log"


def log_exception(error: BaseException) -> str:
    """Write the traceback of `error` to the log file and stderr, and return the text written."""
    timestamp = datetime.now().astimezone().isoformat(" ", "seconds")
    platform_description = f"{platform.platform()}, Python {platform.python_version()}"
    log_entry = f"Kakushin {__version__}, {timestamp}, {platform_description}\n" + "".join(
        traceback.format_exception(error)
    )
    print(log_entry, file=sys.stderr)
    log_path = get_log_path()
    with contextlib.suppress(OSError):  # a full disk must not hide the error itself
        log_path.parent.mkdir(parents=True, exist_ok=True)
        if log_path.exists() and log_path.stat().st_size > _MAX_LOG_BYTES:
            log_path.replace(log_path.with_name("errors.old.log"))
        with log_path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(log_entry + "\n")
    return log_entry
