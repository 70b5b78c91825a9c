"""The arrangement and colouring of design cells in group figures."""

import numpy as np

from core.common.numbers import FloatArray
from core.project.saved_figures import GROUP_BY_FACTOR_PREFIX, CurveSelection
from core.psychometric.curve.estimate import Estimate
from core.psychometric.group.measures import Measure
from core.psychometric.group.summary import GroupSummary
from core.psychometric.labels import get_factor_levels
from core.reporting.figures.grouping import build_grouping, format_level_title


def get_colour_factor(summary: GroupSummary, selection: CurveSelection) -> str:
    """Return the factor that colours the study figure, so that colours are consistent across figures, or ""."""
    colour_variables, varying_factors = (
        build_grouping(summary.study, selection).colour_variables,
        summary.design.varying_factors,
    )
    return next(
        (factor for factor in varying_factors if GROUP_BY_FACTOR_PREFIX + factor in colour_variables),
        varying_factors[0] if varying_factors else "",
    )


def get_cell_series(summary: GroupSummary, factor: str, cell_index: int) -> tuple[int, str]:
    """Return the series index and name of a cell's level of `factor`."""
    if not factor:
        return 0, ""
    level = summary.design.get_cell_levels(summary.design.cells[cell_index])[factor]
    return (*get_factor_levels(summary.study)[factor], "").index(level), level


def group_cells_by_stratum(summary: GroupSummary, factor: str) -> dict[str, list[int]]:
    """Group the indices of cells that differ only in `factor`, keyed by their levels of the other factors."""
    design, cells_by_stratum = summary.design, dict[str, list[int]]()
    for cell_index, cell in enumerate(design.cells):
        levels = design.get_cell_levels(cell)
        name = ", ".join(
            format_level_title(other_factor, levels[other_factor])
            for other_factor in design.varying_factors
            if other_factor != factor
        )
        cells_by_stratum.setdefault(name, []).append(cell_index)
    return cells_by_stratum


def get_only_other_factor(summary: GroupSummary, factor: str) -> str:
    """Return the only varying factor besides `factor`, for an axis or legend title; "" unless there is one."""
    other_factors = [other_factor for other_factor in summary.design.varying_factors if other_factor != factor]
    return other_factors[0] if len(other_factors) == 1 else ""


def to_plot_coordinates(estimate: Estimate, measure: Measure) -> FloatArray:
    """Return the point estimate and its endpoints in plot coordinates, which are log10 for a ratio measure."""
    value_and_bounds = np.array([estimate.value, estimate.lower, estimate.upper])
    with np.errstate(divide="ignore"):
        return np.log10(value_and_bounds) if measure.is_ratio else value_and_bounds
