"""Fit a study's laws to the cells of its group posterior."""

from collections.abc import Iterator
from copy import replace
from dataclasses import dataclass, field
from math import nan
from typing import Literal

import numpy as np

from core.analysis.psychometric.group import fit_group
from core.common.cache import cached_large
from core.common.numbers import FloatArray, parse_number
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.psychometric.curve.estimate import Estimate
from core.psychometric.group import laws
from core.psychometric.group.design import Design, has_trend
from core.psychometric.group.effects import Effect
from core.psychometric.group.measures import Measure
from core.psychometric.group.summary import GroupSummary
from core.psychometric.labels import get_factor_levels
from core.psychometric.study import LawKind, Study

_MAX_DRAW_COUNT = 4_000  # The Monte Carlo error of an interval's end is then 0.04 SD.

LawFailure = Literal["too few levels", "not positive"]


@dataclass(frozen=True)
class LawFit:
    """The law of one measure over `factor`, at one level of each other factor."""

    factor: str
    kind: LawKind
    measure: Measure
    other_levels: tuple[tuple[str, str], ...]
    """(factor, level) pairs."""
    x: FloatArray
    """The factor's values in the cells that are fitted."""
    omitted_levels: tuple[str, ...]
    """The levels at which the law is undefined or the measure is unidentified."""
    failure: LawFailure | None = None
    draws: laws.LawDraws | None = None
    """None if there is a `failure`."""
    parameters: dict[str, Estimate] = field(default_factory=dict)
    p_value: float = nan
    """The p-value of the test that the law passes through the cells."""
    max_relative_error: float = nan
    """The largest |estimate / law − 1| among the cells, or NaN unless all are positive."""

    @property
    def is_misfit(self) -> bool:
        """Whether the law misses the cells by more than their uncertainty explains."""
        return self.p_value < laws.MISFIT_P_VALUE


def list_law_factors(study: Study) -> list[str]:
    """Return the numeric factors that have enough levels for a law."""
    return [factor for factor, levels in get_factor_levels(study).items() if has_trend(levels)]


def get_active_laws(study: Study) -> dict[str, LawKind]:
    """Return the chosen law of each factor that can have one."""
    factors = list_law_factors(study) if study.laws else []
    return {factor: kind for factor, kind in study.laws if factor in factors}


def fit_laws(summary: GroupSummary, progress: ProgressCallback = ignore_progress) -> list[LawFit]:
    """Return a fit for each chosen law, each measure that may depend on its factor, and each stratum."""
    return _fit_study_laws(summary.study, progress) if get_active_laws(summary.study) else []


@cached_large
def _fit_study_laws(study: Study, progress: ProgressCallback) -> list[LawFit]:
    summary = GroupSummary(study, fit_group(study, scale_progress(progress, 0, 2)))
    jobs = [
        (factor, kind, measure, other_levels, level_by_cell)
        for factor, kind in get_active_laws(study).items()
        for measure in summary.measures
        if not summary.is_shared(Effect("trend", factor, np.empty(0)), measure)
        for other_levels, level_by_cell in _iter_strata(summary.design, factor)
    ]
    law_fits = []
    for index, job in enumerate(jobs):
        progress((1 + index / len(jobs)) / 2)
        law_fits.append(_fit_stratum(summary, *job))
    return law_fits


def _iter_strata(design: Design, factor: str) -> Iterator[tuple[tuple[tuple[str, str], ...], dict[int, str]]]:
    """Yield each combination of the other factors' levels, with the level of `factor` by cell index."""
    other_factors = [other_factor for other_factor in design.varying_factors if other_factor != factor]
    strata: dict[tuple[str, ...], dict[int, str]] = {}
    for index, other_levels in enumerate(design.select_levels(design.cells, other_factors)):
        if level := design.get_cell_levels(design.cells[index]).get(factor):
            strata.setdefault(other_levels, {})[index] = level
    for other_levels, level_by_cell in strata.items():
        yield tuple(zip(other_factors, other_levels, strict=True)), level_by_cell


def _fit_stratum(
    summary: GroupSummary,
    factor: str,
    kind: LawKind,
    measure: Measure,
    other_levels: tuple[tuple[str, str], ...],
    level_by_cell: dict[int, str],
) -> LawFit:
    level_values, rows, omitted_levels = [], [], []
    selections = np.eye(len(summary.design.cells))
    for cell_index, level in level_by_cell.items():
        cell_draws, level_value = summary.compute_draws(measure, selections[cell_index]), parse_number(level)
        if cell_draws is None or not laws.get_domain_mask(kind, np.array(level_value)):
            omitted_levels.append(level)
        else:
            level_values.append(level_value)
            rows.append(cell_draws[np.linspace(0, len(cell_draws) - 1, _MAX_DRAW_COUNT).astype(int)])
    x, draws = np.array(level_values), np.array(rows)
    fit = LawFit(factor, kind, measure, other_levels, x, tuple(omitted_levels))
    if len(np.unique(laws.compute_predictor(kind, x))) < laws.MIN_LAW_LEVELS:
        return replace(fit, failure="too few levels")
    estimates = measure.to_natural_scale(np.median(draws, axis=1))
    if laws.needs_positive_values(kind) and estimates.min() <= 0:
        return replace(fit, failure="not positive")
    law_draws = laws.fit_law(kind, x, draws, measure.is_ratio)
    predictions = np.median(law_draws.predict(x), axis=1)
    is_positive = min(estimates.min(), predictions.min()) > 0
    return replace(
        fit,
        draws=law_draws,
        parameters=law_draws.estimate_parameters(summary.interval),
        p_value=laws.compute_misfit_p_value(kind, x, draws, measure.is_ratio),
        max_relative_error=float(np.abs(estimates / predictions - 1).max()) if is_positive else nan,
    )
