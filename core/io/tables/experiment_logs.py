"""Parse non-tabular experiment logs (E-Prime text, jsPsych JSON) into one row per trial."""

import json
import re
from collections.abc import Iterator

from core.common.messages import InputError, tr
from core.common.progress import ProgressCallback
from core.io.tables.grid import Sheet, build_sheet

_Trial = tuple[int, dict[str, str]]
"""A trial's line number and its values by field name."""
_PREFIX_LENGTH = 200


def parse_log_sheet(text: str, progress: ProgressCallback) -> Sheet | None:
    """Parse `text` as an E-Prime or jsPsych log, or return None if it is neither."""
    prefix = text[:_PREFIX_LENGTH].lstrip("\ufeff \t\r\n")
    if prefix.startswith("*** Header Start ***"):
        trials = _parse_eprime_trials(text)
    elif re.match(r'\[\s*\{\s*"|\{\s*"trials"', prefix):
        trials = list(_parse_json_trials(text))
    else:
        return None
    field_names = list({field_name: None for _, trial_fields in trials for field_name in trial_fields})
    rows = [(line, [trial_fields.get(field_name, "") for field_name in field_names]) for line, trial_fields in trials]
    return build_sheet("", [(1, field_names), *rows], rows[-1][0] if rows else 1, progress)


def _parse_eprime_trials(text: str) -> list[_Trial]:
    """Parse the innermost log frames as trials, which inherit the values of their enclosing frames.

    A frame is logged when it ends, so a block's frame follows those of its trials.
    """
    header: dict[str, str] = {}
    frames: list[tuple[int, _Trial]] = []
    trial_fields, depth = header, 0
    for line, content in enumerate(map(str.strip, text.splitlines()), 1):
        field_name, colon, value = content.partition(":")
        if content == "*** LogFrame Start ***":
            trial_fields = {}
            frames.append((depth, (line, trial_fields)))
        elif content in ("*** LogFrame End ***", "*** Header End ***"):
            trial_fields = {}
        elif field_name == "Level" and not trial_fields and value.strip().isdecimal():
            depth = int(value)
        elif colon:
            trial_fields[field_name] = value.strip()
    trials: list[_Trial] = []
    enclosing_frames: list[tuple[int, dict[str, str]]] = []
    for index in reversed(range(len(frames))):
        depth, (line, trial_fields) = frames[index]
        enclosing_frames = [frame for frame in enclosing_frames if frame[0] < depth] + [(depth, trial_fields)]
        if index == 0 or frames[index - 1][0] <= depth:
            session_fields = {
                field_name: header[field_name] for field_name in ("Subject", "Session") if field_name in header
            }
            trials.append(
                (
                    line,
                    session_fields
                    | {
                        field_name: value
                        for _, frame_values in enclosing_frames
                        for field_name, value in frame_values.items()
                    },
                )
            )
    return trials[::-1]


def _parse_json_trials(text: str) -> Iterator[_Trial]:
    """Yield the trials of jsPsych JSON, numbered as the lines of the same data in CSV would be."""
    try:
        trials = json.loads(text.lstrip("\ufeff"), parse_float=str, parse_int=str)
    except json.JSONDecodeError as error:
        raise InputError(tr("Line {line}: {problem}", line=error.lineno, problem=tr("The JSON is damaged."))) from error
    except RecursionError as error:
        raise InputError(tr("The JSON is damaged.")) from error
    trials = trials["trials"] if isinstance(trials, dict) else trials
    if not isinstance(trials, list) or not all(isinstance(trial, dict) for trial in trials):
        raise InputError(tr("The JSON is not a list of trials."))
    for line, trial in enumerate(trials, 2):
        yield (
            line,
            {field_name: value if isinstance(value, str) else json.dumps(value) for field_name, value in trial.items()},
        )
