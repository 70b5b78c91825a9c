"""The figure of a search strategy."""

import numpy as np

from core.common.messages import tr
from core.common.numbers import BoolArray
from core.plotting.description import Area, Colour, Figure, Label, Mark, Panel, Scale
from core.reporting.retrieval.strategy_tables import format_block_name
from core.retrieval.strategy.evaluation import StrategyEvaluation

_BAR_HEIGHT = 0.36
_MAX_BLOCKS = 12
_LINES_PER_ROW = 2.8  # so that a count fits beside each bar
_X_LIMIT_WITH_COUNTS = 122  # In per cent; leaves space for the count after each bar.


def build_strategy_figure(evaluation: StrategyEvaluation, with_counts: bool = True) -> Figure | None:
    """Plot the percentage of known relevant records, and of all, that pass each block and the whole strategy."""
    if evaluation.retrieved_mask is None:
        return None
    blocks = evaluation.blocks[:_MAX_BLOCKS] if len(evaluation.blocks) > 1 else []
    rows = [
        (format_block_name(block_result), block_result.match_mask != block_result.block.is_exclusion)
        for block_result in blocks
    ]
    rows.append((tr("Whole strategy"), evaluation.retrieved_mask))
    series_specs: list[tuple[BoolArray, Colour, str]] = [
        (evaluation.relevant_mask, "accent", tr("Known relevant records")),
        (np.ones_like(evaluation.relevant_mask), "muted", tr("All records")),
    ]
    marks: list[Mark] = []
    for row_index, (_, pass_mask) in enumerate(rows):
        for offset, (subset_mask, colour, name) in enumerate(series_specs):
            if subset_mask.any():
                count, top = int((pass_mask & subset_mask).sum()), -row_index + (1 - offset) * _BAR_HEIGHT
                percentage = 100 * count / int(subset_mask.sum())
                x, y = (
                    np.array([0, percentage, percentage, 0]),
                    np.array([top, top, top - _BAR_HEIGHT, top - _BAR_HEIGHT]),
                )
                marks.append(Area(x, y, colour, is_opaque=True, name=f"{name} (n = {subset_mask.sum():,})"))
                if with_counts:
                    marks.append(Label(percentage, top - _BAR_HEIGHT / 2, f"{count:,}", (-0.05, 0.5)))
    x_scale = Scale(
        (0, _X_LIMIT_WITH_COUNTS if with_counts else 100),
        tr("Records retrieved (%)"),
        ticks=[(float(tick), str(tick)) for tick in range(0, 101, 25)],
    )
    y_scale = Scale(
        (0.4 - len(rows), 0.6),
        ticks=[(-float(row_index), name) for row_index, (name, _) in enumerate(rows)],
        lines_per_tick=_LINES_PER_ROW,
    )
    aspect = min(0.1 + 0.06 * len(rows), 1)
    return Figure([Panel(x_scale, y_scale, marks)], aspect=aspect, has_shared_legend=True)
