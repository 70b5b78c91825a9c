"""The figure of a study's laws: each law and its credible band, over the cells' estimates."""

import numpy as np

from core.analysis.psychometric.laws import LawFit, fit_laws
from core.common.numbers import FloatArray, parse_number
from core.plotting.description import Area, Colour, Figure, Line, Mark, Panel, Points, Scale
from core.plotting.segments import build_segments
from core.plotting.ticks import extend_range_to_ticks
from core.psychometric.group.summary import GroupSummary
from core.reporting.figures.group_cells import get_cell_series, get_only_other_factor, group_cells_by_stratum
from core.reporting.figures.marks import compute_padded_range, is_geometric_spacing
from core.reporting.figures.titles import format_quantity_title
from core.reporting.psychometric.display_names import get_measure_label, get_measure_name
from core.reporting.psychometric.label_columns import format_level
from core.reporting.psychometric.laws import format_law_formula, format_law_legend

_POINT_COUNT = 60
_ROW_ASPECT = 0.52


def build_law_figure(summary: GroupSummary) -> Figure | None:
    """Plot each law that could be fitted, with a row for each factor and a column for each primary measure."""
    fits = [fit for fit in fit_laws(summary) if fit.measure.is_primary and fit.draws]
    factors = list(dict.fromkeys(fit.factor for fit in fits))
    measures = list(dict.fromkeys(fit.measure for fit in fits))
    panels = [
        _build_panel(summary, panel_fits, row, column)
        for row, factor in enumerate(factors)
        for column, measure in enumerate(measures)
        if (panel_fits := [fit for fit in fits if (fit.factor, fit.measure) == (factor, measure)])
    ]
    if not panels:
        return None
    return Figure(
        panels,
        [1] * len(measures),
        [1] * len(factors),
        aspect=_ROW_ASPECT * len(factors),
    )


def _build_panel(summary: GroupSummary, fits: list[LawFit], row: int, column: int) -> Panel:
    """Plot every stratum's estimates, and the laws `fits`, which share a factor and a measure."""
    design, factor, kind, measure = summary.design, fits[0].factor, fits[0].kind, fits[0].measure
    levels = [design.get_cell_levels(cell)[factor] for cell in design.cells]
    numeric_levels = np.array([parse_number(level) if level else np.nan for level in levels])
    cell_estimates = [cell[measure.key] for cell in summary.cell_estimates]
    estimates = np.array([[estimate.value, estimate.lower, estimate.upper] for estimate in cell_estimates])
    shown_mask = np.isfinite(numeric_levels) & np.isfinite(estimates[:, 0])
    is_log_x = kind in ("log", "power") or (
        kind != "line" and is_geometric_spacing(np.unique(numeric_levels[shown_mask]))
    )
    if is_log_x:
        shown_mask &= numeric_levels > 0
    # The axes are those on which the law is straight, if there are any. A measure in log units gets no second log.
    is_log_y = kind not in ("line", "log") and not measure.is_in_log_units and bool((estimates[shown_mask] > 0).all())
    positions, y = _to_axis(numeric_levels, is_log_x), _to_axis(estimates, is_log_y)
    strata, other_factor = group_cells_by_stratum(summary, factor), get_only_other_factor(summary, factor)
    band_marks, point_marks = list[Mark](), list[Mark]()
    for index, (name, cells) in enumerate(strata.items()):
        colour: Colour = index if len(strata) > 1 else "accent"
        if other_factor:
            colour, level = get_cell_series(summary, other_factor, cells[0])
            name = f"{other_factor} {format_level(level)}"
        cell_levels = design.get_cell_levels(design.cells[cells[0]]).items()
        # The panels' legends may merge into one, so each entry names its measure.
        subject = get_measure_name(measure) + (f", {name}" if len(strata) > 1 else "")
        for fit in (fit for fit in fits if set(fit.other_levels) <= cell_levels):
            name = f"{subject}: {format_law_legend(fit)}"
            band_marks += _build_law_marks(fit, summary.interval, is_log_x, is_log_y, colour, name)
        cells = [cell for cell in cells if shown_mask[cell]]
        x = positions[cells]
        point_marks += [
            Line(build_segments(x, x), build_segments(y[cells, 1], y[cells, 2]), colour, 1.4),
            Points(x, y[cells, 0], colour, size=7, name=name),
        ]
    extent = np.concatenate([y[shown_mask].ravel(), *(mark.y for mark in band_marks if isinstance(mark, Line))])
    y_title = format_quantity_title(summary.study, get_measure_label(measure), is_log_y)
    x_scale = Scale(compute_padded_range(positions[shown_mask], 0.08), factor, is_log_x)
    y_scale = Scale(compute_padded_range(extent, 0.08), y_title, is_log_y)
    return Panel(
        extend_range_to_ticks(x_scale, positions[shown_mask]),
        extend_range_to_ticks(y_scale, y[shown_mask, 0]),
        band_marks + point_marks,
        row,
        column,
        title=f"y = {format_law_formula(fits[0])}",
    )


def _to_axis(values: FloatArray, is_log: bool) -> FloatArray:
    return np.log10(np.maximum(values, np.finfo(float).tiny)) if is_log else values


def _build_law_marks(
    fit: LawFit, interval: float, is_log_x: bool, is_log_y: bool, colour: Colour, name: str
) -> list[Mark]:
    """Build the median law and its band over the fitted range."""
    assert fit.draws
    positions = _to_axis(fit.x, is_log_x)
    x = np.linspace(positions.min(), positions.max(), _POINT_COUNT)
    stimulus_values = 10**x if is_log_x else x
    quantiles = np.quantile(fit.draws.predict(stimulus_values), [0.5, (1 - interval) / 2, (1 + interval) / 2], axis=1)
    median, lower, upper = _to_axis(quantiles, is_log_y)
    return [
        Area(np.r_[x, x[::-1]], np.r_[lower, upper[::-1]], colour),
        Line(x, median, colour, 1.8, name=name),
    ]
