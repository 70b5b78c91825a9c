"""The import steps that apply only to rows of signal and noise."""

from collections.abc import Sequence
from copy import replace

import numpy as np

from core.common.messages import format_excerpt, tr
from core.common.preparation import ImportSettings
from core.io.counts.series import CountSeries, get_signal_level
from core.psychometric.study import Counts, Curve, Row


def describe_signal(preparation: ImportSettings, is_accuracy: bool) -> str:
    """Return the import note that names the signal."""
    text = tr(
        "Signal detection: the signal is “{value}” in the column “{name}”.",
        value=format_excerpt(preparation.signal),
        name=preparation.get_columns("level")[0],
    )
    return text + (" " + tr("A correct answer to noise counts as “no”.") if is_accuracy else "")


def convert_scores_to_responses(series: CountSeries, preparation: ImportSettings) -> CountSeries:
    """Convert counts of correct and wrong to counts of "yes" and "no", by exchanging them on noise trials."""
    signal_mask = series.level == get_signal_level(preparation)
    correct_counts, incorrect_counts = series.counts["greater"], series.counts["less"]
    yes_counts = np.where(signal_mask, correct_counts, incorrect_counts)
    no_counts = np.where(signal_mask, incorrect_counts, correct_counts)
    return replace(series, counts=series.counts | {"greater": yes_counts, "less": no_counts})


def add_missing_stimuli(curves: Sequence[Curve], preparation: ImportSettings) -> list[Curve]:
    """Give a curve with only one stimulus a row of zeros for the other, so that it shows which one is missing."""
    signal_level = get_signal_level(preparation)
    noise_level = min(float(row.level) for curve in curves for row in curve.counts.rows)
    levels = {signal_level, noise_level if noise_level < signal_level else signal_level - 1}

    def complete_curve(curve: Curve) -> Curve:
        missing_levels = levels - {float(row.level) for row in curve.counts.rows}
        return replace(curve, counts=Counts((*curve.counts.rows, *(Row(level, 0.0, 0.0) for level in missing_levels))))

    return list(map(complete_curve, curves))
