"""Edits of detection counts as a 2 × 2 table: signal and noise by "yes" and "no"."""

from copy import replace

from core.psychometric.detection.outcomes import NOISE_LEVEL, SIGNAL_LEVEL, is_signal_level, list_levels
from core.psychometric.study import Counts, Curve, Row, Study

_EXAMPLE_QUANTILE = 1 / 3  # of an example curve's levels; those at it and at its complement give a d′ near 1.5


def arrange_rows(counts: Counts) -> tuple[Row, Row] | None:
    """Return the signal row and the noise row, blank if absent. Return None if `counts` has other rows too."""
    levels = list_levels(counts)
    if not len(levels) == len(counts.rows) <= 2:
        return None
    signal_row, noise_row = Row(SIGNAL_LEVEL), Row(NOISE_LEVEL)
    for row in counts.rows:
        if is_signal_level(float(row.level), levels):
            signal_row = row
        else:
            noise_row = row
    return signal_row, noise_row


def clear_counts(study: Study, counts: Counts) -> Study:
    """Empty the curves that hold `counts`."""
    curves = (replace(curve, counts=Counts()) if curve.counts == counts else curve for curve in study.curves)
    return replace(study, curves=tuple(curves))


def adapt_example_curves(study: Study) -> Study:
    """Reduce each unedited example curve to two of its rows for signal detection, or restore it for another task."""

    def adapt_curve(curve: Curve) -> Curve:
        if curve.example_counts is None or len(rows := curve.example_counts.rows) <= 2:
            return curve
        index = int(_EXAMPLE_QUANTILE * len(rows))
        detection_counts = Counts((rows[-1 - index], rows[index]))
        if curve.counts not in (curve.example_counts, detection_counts):
            return curve
        return replace(curve, counts=detection_counts if study.model.is_signal_detection else curve.example_counts)

    return replace(study, curves=tuple(map(adapt_curve, study.curves)))
