"""The experimental design: its cells, factors, covariates and the random effects that are reported."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from core.common.messages import InputError, tr
from core.common.numbers import FloatArray, IntArray
from core.psychometric.group.terms import compute_term_contrasts
from core.psychometric.labels import get_level, parse_numeric_levels
from core.psychometric.study import Covariate, Curve

DesignCell = tuple[str, ...]
"""One level of each factor."""

_MIN_TREND_LEVELS = 3
_MAX_LISTED_PARTICIPANTS = 5


@dataclass(frozen=True)
class RandomTerm:
    """A way in which participants differ: in their mean, in an effect or slope of `factors`, or between repeats."""

    kind: Literal["participant", "effect", "slope", "repeat"]
    factors: tuple[str, ...] = ()
    group: tuple[tuple[str, str], ...] = ()
    """The (factor, level) pairs of the between-participant group."""
    is_per_curve: bool = False
    """Whether it is the variation of single curves: repeats, or else the highest within-participant effect."""


@dataclass(frozen=True)
class Design:
    """The participants, factors, cells and covariates of a study."""

    participants: list[str]
    participant_indices: IntArray
    """Each curve's index in `participants`."""
    factors: dict[str, tuple[str, ...]]
    """The levels that occur, in order."""
    within_factors: tuple[str, ...]
    cells: list[DesignCell]
    cell_indices: IntArray
    """Each curve's index in `cells`."""
    covariates: dict[str, FloatArray]
    """Each covariate's values, in the order of `participants`."""

    @property
    def is_single_observer(self) -> bool:
        """Whether all curves are one observer's, so that the model has no participant terms."""
        return len(self.participants) == 1

    @property
    def varying_factors(self) -> list[str]:
        """The factors with more than one level."""
        return [factor for factor, levels in self.factors.items() if len(levels) > 1]

    @property
    def between_factors(self) -> list[str]:
        """The factors that vary only between participants."""
        return [factor for factor in self.varying_factors if factor not in self.within_factors]

    @property
    def between_participant_df(self) -> int:
        """The between-participant degrees of freedom: participants minus groups and covariates."""
        group_count = len(set(self.select_levels(self.cells, self.between_factors)))
        return len(self.participants) - group_count - len(self.covariates)

    @property
    def has_repeats(self) -> bool:
        """Whether a participant has more than one curve in a cell."""
        return len(set(zip(self.participant_indices, self.cell_indices, strict=True))) < len(self.cell_indices)

    @property
    def cells_by_appearance(self) -> list[DesignCell]:
        """The cells in the order of their first curves."""
        return [self.cells[index] for index in dict.fromkeys(self.cell_indices.tolist())]

    @property
    def terms(self) -> list[RandomTerm]:
        """The random effects whose SDs are reported."""
        return list(self.random_term_weights)

    @cached_property
    def random_term_weights(self) -> dict[RandomTerm, FloatArray]:
        """Each random term's contrasts of a participant's deviations, as [contrast, cell] over `cells_by_appearance`.

        The rows of a term for repeats select cells.
        """
        cells, weights = self.cells_by_appearance, {}
        cell_groups = self.select_levels(cells, self.between_factors)
        for group_levels in dict.fromkeys(cell_groups):
            group = tuple(zip(self.between_factors, group_levels, strict=True))
            indices = [index for index, levels in enumerate(cell_groups) if levels == group_levels]
            group_cells, selection = [cells[index] for index in indices], np.eye(len(cells))[indices]
            if not self.is_single_observer:
                weights[RandomTerm("participant", (), group)] = selection.mean(axis=0, keepdims=True)
                term_contrasts = compute_term_contrasts(self.select_levels(group_cells, self.within_factors))
                for term, contrasts in term_contrasts.items():
                    factors = tuple(self.within_factors[index] for index in term)
                    is_per_curve = factors == self.within_factors and not self.has_repeats
                    weights[RandomTerm("effect", factors, group, is_per_curve)] = contrasts @ selection
                for factor, trend_values in self.compute_trend_values(group_cells).items():
                    weights[RandomTerm("slope", (factor,), group)] = (
                        trend_values[None] / (trend_values @ trend_values) @ selection
                    )
            if self.has_repeats:
                weights[RandomTerm("repeat", self.within_factors, group, is_per_curve=True)] = selection
        return weights

    def get_cell_levels(self, cell: DesignCell) -> dict[str, str]:
        """Return the level of each factor in `cell`."""
        return dict(zip(self.factors, cell, strict=True))

    def select_levels(self, cells: Iterable[DesignCell], factors: Sequence[str]) -> list[tuple[str, ...]]:
        """Return the levels of `factors` in each of `cells`."""
        return [tuple(levels[factor] for factor in factors) for levels in map(self.get_cell_levels, cells)]

    def compute_trend_values(self, cells: Sequence[DesignCell]) -> dict[str, FloatArray]:
        """Return the centred value in each of `cells` of each numeric within factor. An empty level has 0."""
        values_by_factor = {}
        for factor in self.within_factors:
            levels = np.array(self.select_levels(cells, [factor]), str)[:, 0]
            if has_trend(named_levels := levels[levels != ""].tolist()):
                level_values = np.array(parse_numeric_levels(named_levels))
                values_by_factor[factor] = np.zeros(len(cells))
                values_by_factor[factor][levels != ""] = level_values - level_values.mean()
        return values_by_factor


def build_design(
    curves: Sequence[Curve], ordered_levels: Mapping[str, Sequence[str]], covariates: Iterable[Covariate] = ()
) -> Design:
    """Infer the design from the labels of `curves`. Raise InputError for an incomplete or constant covariate."""
    factors = {}
    for factor, levels in ordered_levels.items():
        observed_levels = {get_level(curve, factor) for curve in curves}
        if observed_levels != {""}:
            factors[factor] = tuple(level for level in (*levels, "") if level in observed_levels)
    curve_cells = [tuple(get_level(curve, factor) for factor in factors) for curve in curves]
    cells = sorted(set(curve_cells), key=lambda cell: list(map(tuple.index, factors.values(), cell, strict=True)))
    index_by_cell = {cell: index for index, cell in enumerate(cells)}
    participants = list(dict.fromkeys(curve.participant for curve in curves))
    within_factors = tuple(
        factor
        for factor in factors
        if len({(curve.participant, get_level(curve, factor)) for curve in curves}) > len(participants)
    )
    return Design(
        participants,
        encode_keys(curve.participant for curve in curves),
        factors,
        within_factors,
        cells,
        np.array([index_by_cell[cell] for cell in curve_cells]),
        {
            covariate.name: _get_covariate_values(covariate, participants, factors)
            for covariate in covariates
            if covariate.is_included
        },
    )


class MissingCovariateError(InputError):
    """An included covariate has no value for an included participant."""


def _get_covariate_values(covariate: Covariate, participants: list[str], factors: Collection[str]) -> FloatArray:
    value_by_participant = dict(covariate.values)
    if covariate.name in factors:
        raise InputError(tr("{name} is both a factor and a covariate. Remove one of them.", name=covariate.name))
    if len(participants) == 1:
        raise InputError(tr("The covariate {covariate} needs more than one participant.", covariate=covariate.name))
    if missing_names := [participant for participant in participants if participant not in value_by_participant]:
        raise MissingCovariateError(
            tr(
                "The covariate {covariate} has no value for {participants}. Enter a value, or exclude the participant.",
                covariate=covariate.name,
                participants=", ".join(missing_names[:_MAX_LISTED_PARTICIPANTS])
                + "…" * (len(missing_names) > _MAX_LISTED_PARTICIPANTS),
            )
        )
    covariate_values = np.array([value_by_participant[participant] for participant in participants], float)
    if np.ptp(covariate_values) == 0:
        raise InputError(
            tr(
                "The covariate {covariate} is the same for every participant, so its effect cannot be estimated.",
                covariate=covariate.name,
            )
        )
    return covariate_values


def has_trend(levels: Iterable[str]) -> bool:
    """Return whether `levels` are numeric and have enough distinct values to estimate a trend."""
    return len(set(parse_numeric_levels(levels) or ())) >= _MIN_TREND_LEVELS


def encode_keys(keys: Iterable[Hashable]) -> IntArray:
    """Encode `keys` as integers, in order of first appearance."""
    codes: dict[Hashable, int] = {}
    return np.array([codes.setdefault(key, len(codes)) for key in keys])
