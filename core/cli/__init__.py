"""The kakushin-batch command line: parse arguments, call the same core functions as the GUI, print text."""

import os
import sys
from collections.abc import Sequence

from core import __version__
from core.cli import decide, fit, record_input, screen
from core.cli.common import CommandParser
from core.common import error_log
from core.common.messages import InputError
from core.common.numbers import AmbiguousNumberError
from core.io.counts.responses import UnknownResponsesError
from core.io.counts.series import NonNumericLevelsError
from core.io.records.record_import import InvalidLabelsError

_ERROR_HINTS = {
    InvalidLabelsError: " Use --label, --recode or --missing.",
    AmbiguousNumberError: " Use --decimal.",
    UnknownResponsesError: " Use --positive, --recode or --missing.",
    NonNumericLevelsError: " Use --recode, or --level for another column.",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run kakushin-batch and return its exit code.

    The code is 0 on success, 1 for an internal error, 2 for invalid input and 130 if interrupted.
    """
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
    parser = CommandParser(prog="kakushin-batch", description="Kakushin's analyses without the window.")
    parser.add_argument("--version", action="version", version=f"Kakushin {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    fit.add_arguments(commands.add_parser("fit", help="fit psychometric functions"))
    decide.add_arguments(commands.add_parser("decide", help="decide which categories of documents to retrieve"))
    screen.add_arguments(commands.add_parser("screen", help="rank records, and say whether screening may stop"))
    for command_name in ("decide", "screen"):
        record_input.add_arguments(commands.choices[command_name])
    try:
        options = parser.parse_args(arguments)
        print(options.run(options), flush=True)
    except InputError as error:
        print(
            "kakushin-batch: " + " ".join(str(error).splitlines()) + _ERROR_HINTS.get(type(error), ""), file=sys.stderr
        )
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        error_log.log_exception(error)
        print(
            f"kakushin-batch: this is a fault in Kakushin. It was written to {error_log.get_log_path()}",
            file=sys.stderr,
        )
        return 1
    return 0
