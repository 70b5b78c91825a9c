"""Validation messages for the rows of a curve."""

from core.common.messages import tr
from core.common.numbers import get_count_error, get_number_error
from core.psychometric.model.responses import get_responses
from core.psychometric.model.settings import Model
from core.psychometric.study import Row
from core.reporting.psychometric.display_names import get_outcome_names, get_response_name


def get_cell_error(row: Row, field: str, model: Model) -> str | None:
    """Return the validation error of the level or count `field` of `row`, or None."""
    if field != "level":
        return get_count_error(getattr(row, field))
    if model.has_log_axis and not isinstance(row.level, str) and row.level < 0:
        return tr("A level cannot be negative on a log axis.")
    return get_number_error(row.level)


def get_row_error(row: Row, model: Model) -> str:
    """Return the first validation error of `row`, or "" if it is valid."""
    titles = {"level": tr("Level")} | {
        response: get_response_name(model.task, response) for response in get_responses(model.task)
    }
    errors = [get_cell_error(row, field, model) for field in titles]
    errors += [tr("“{column}” is still empty.", column=titles[field]) for field in titles if getattr(row, field) == ""]
    return next(filter(None, errors), "")


def get_outcome_error(rows: tuple[Row, Row]) -> str:
    """Return the first validation error of a signal row and a noise row, or "". A wholly blank row has none."""
    names = list(get_outcome_names().values())
    for row, row_names in zip(rows, (names[:2], names[2:]), strict=True):
        for cell, name in zip((row.greater, row.less), row_names, strict=True):
            if error_message := get_count_error(cell):
                return f"{name}: {error_message}"
            if cell == "" and row.greater != row.less:
                return tr("“{column}” is still empty.", column=name)
    return ""
