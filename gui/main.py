"""The `kakushin` command."""

import argparse
import sys
from pathlib import Path

from core import __version__
from core.common import error_log
from core.common.wildcards import ExpandWildcardsAction
from gui.shell import display_check
lazy from gui.shell import self_test
lazy from gui.shell.application import run_application


def main() -> int:
    """Parse the command line, run the application or its self-test, and return the exit code."""
    parser = argparse.ArgumentParser(prog="kakushin", description="Bayesian analysis of counts.")
    parser.add_argument(
        "files", metavar="FILE", type=Path, nargs="*", action=ExpandWildcardsAction, help="a project, or data to import"
    )
    parser.add_argument("--version", action="version", version=f"Kakushin {__version__}")
    parser.add_argument("--self-test", action="store_true", help="open every example, report any error, and quit")
    options = parser.parse_args()
    sys.excepthook = lambda exception_type, error, traceback: error_log.log_exception(
        error
    )  # log only, until a window can display errors
    if error_message := display_check.find_display_error():
        print(error_message, file=sys.stderr)
        return 1
    if options.self_test:
        return self_test.run_self_test()
    return run_application(options.files)


if __name__ == "__main__":
    sys.exit(main())
