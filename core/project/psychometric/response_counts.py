"""Find the response categories that have counts, and the task that uses them."""

from collections.abc import Iterable, Sequence
from copy import replace

from core.psychometric.model.responses import ALL_RESPONSES, get_responses
from core.psychometric.model.settings import DEFAULT_TASK, Model, Task
from core.psychometric.study import Counts, Curve


def sum_unused_counts(counts: Counts, task: Task) -> dict[str, float]:
    """Return the total of each observed response category that `task` does not use."""
    unused_responses = [response for response in ALL_RESPONSES if response not in get_responses(task)]
    cells = {response: [getattr(row, response) for row in counts.rows if row.included] for response in unused_responses}
    totals = {
        response: sum(cell for cell in response_cells if not isinstance(cell, str))
        for response, response_cells in cells.items()
    }
    return {response: total for response, total in totals.items() if total > 0}


def infer_task(middle_responses: Iterable[str]) -> Task:
    """Return the task whose intermediate response categories are `middle_responses`."""
    return "three-answers" if set(middle_responses) == {"equal"} else "four-answers"


def adapt_model(curves: Sequence[Curve], model: Model) -> Model:
    """Return `model`, with a different task if its response categories do not match those in `curves`."""
    middle_responses = {response for curve in curves for response in sum_unused_counts(curve.counts, "comparison")}
    if middle_responses == set(get_responses(model.task)[1:-1]):
        return model
    task = infer_task(middle_responses) if middle_responses else DEFAULT_TASK
    return replace(model, task=task, guess=None, lapse=None, eta=None)
