"""The estimable effects of a design, as contrast weights on the cell means β."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import Literal

import numpy as np

from core.common.numbers import FloatArray
from core.psychometric.group.design import Design, DesignCell, has_trend
from core.psychometric.labels import parse_numeric_levels

_MAX_PAIRS = 200  # With more contrasts of one kind, each level is compared only with the first.

EffectKind = Literal["contrast", "trend", "interaction", "simple"]


@dataclass(frozen=True)
class Effect:
    """A linear combination of cell means.

    A `contrast` is the second of `levels` minus the first, and a `trend` is the slope on a numeric factor. A `simple`
    contrast is conditional on the one level in `other_levels`. An `interaction` is the difference of the contrast
    between the two `other_levels`.
    """

    kind: EffectKind
    factor: str
    weights: FloatArray = field(compare=False)
    levels: tuple[str, ...] = ()
    other_factor: str = ""
    other_levels: tuple[str, ...] = ()


def list_effects(design: Design) -> list[Effect]:
    """Return the estimable contrasts, trends, interactions and simple contrasts of `design`."""
    effects: list[Effect] = []
    for factor in design.varying_factors:
        for level_pair in _list_level_pairs(design, factor):
            if (
                weights := _compute_contrast_weights(design, (factor,), {level_pair[:1]: -1, level_pair[1:]: 1})
            ) is not None:
                effects.append(Effect("contrast", factor, weights, level_pair))
        if (weights := _compute_slope_weights(design, factor)) is not None:
            effects.append(Effect("trend", factor, weights))
    for factors in combinations(design.varying_factors, 2):
        effects += _iter_interactions(design, *factors)
    for first_factor, second_factor in combinations(design.varying_factors, 2):
        effects += [
            *_iter_simple_contrasts(design, first_factor, second_factor),
            *_iter_simple_contrasts(design, second_factor, first_factor),
        ]
    return effects


def _list_level_pairs(design: Design, factor: str, repeat_count: int = 1) -> list[tuple[str, str]]:
    levels = _get_non_empty_levels(design, factor)
    level_pairs = list(combinations(levels, 2))
    return level_pairs if len(level_pairs) * repeat_count <= _MAX_PAIRS else level_pairs[: len(levels) - 1]


def _get_non_empty_levels(design: Design, factor: str) -> list[str]:
    """Return the levels of `factor` except the empty one, which is not a condition."""
    return [level for level in design.factors[factor] if level]


def _iter_interactions(design: Design, factor: str, other_factor: str) -> Iterator[Effect]:
    pairs_by_factor = (
        _list_level_pairs(design, factor, len(_list_level_pairs(design, other_factor))),
        _list_level_pairs(design, other_factor, len(_list_level_pairs(design, factor))),
    )
    for (first_level, second_level), (first_other_level, second_other_level) in product(*pairs_by_factor):
        weights = _compute_contrast_weights(
            design,
            (factor, other_factor),
            {
                (second_level, second_other_level): 1,
                (first_level, second_other_level): -1,
                (second_level, first_other_level): -1,
                (first_level, first_other_level): 1,
            },
        )
        if weights is not None:
            yield Effect(
                "interaction",
                factor,
                weights,
                (first_level, second_level),
                other_factor,
                (first_other_level, second_other_level),
            )


def _iter_simple_contrasts(design: Design, factor: str, other_factor: str) -> Iterator[Effect]:
    for level, (first_level, second_level) in product(
        _get_non_empty_levels(design, other_factor),
        _list_level_pairs(design, factor, len(design.factors[other_factor])),
    ):
        if (
            weights := _compute_contrast_weights(
                design, (factor, other_factor), {(second_level, level): 1, (first_level, level): -1}
            )
        ) is not None:
            yield Effect("simple", factor, weights, (first_level, second_level), other_factor, (level,))


def _stratify_cells(design: Design, factors: tuple[str, ...]) -> list[dict[DesignCell, int]]:
    """For each combination of the other factors' levels, map the levels of `factors` to cell indices."""
    strata: dict[DesignCell, dict[DesignCell, int]] = {}
    for cell_index, cell in enumerate(design.cells):
        levels = design.get_cell_levels(cell)
        key = tuple(levels.pop(factor) for factor in factors)
        strata.setdefault(tuple(levels.values()), {})[key] = cell_index
    return list(strata.values())


def _compute_contrast_weights(
    design: Design, factors: tuple[str, ...], signs: dict[DesignCell, int]
) -> FloatArray | None:
    """Average a contrast over the strata that have all its cells, since a missing cell would confound other factors."""
    complete_strata = [stratum for stratum in _stratify_cells(design, factors) if signs.keys() <= stratum.keys()]
    weights = np.zeros(len(design.cells))
    for stratum, (levels, sign) in product(complete_strata, signs.items()):
        weights[stratum[levels]] = sign / len(complete_strata)
    return weights if complete_strata else None


def _compute_slope_weights(design: Design, factor: str) -> FloatArray | None:
    """Compute the weights of the least-squares slope, with an intercept for each stratum."""
    levels = _get_non_empty_levels(design, factor)
    if not has_trend(levels):
        return None
    level_values = parse_numeric_levels(levels) or []
    value_by_level, centred_values = dict(zip(levels, level_values, strict=True)), np.zeros(len(design.cells))
    for stratum in _stratify_cells(design, (factor,)):
        value_by_cell = {cell_index: value_by_level[level] for (level,), cell_index in stratum.items() if level}
        if len(value_by_cell) > 1:
            centred_values[list(value_by_cell)] = np.array(list(value_by_cell.values())) - np.mean(
                list(value_by_cell.values())
            )
    return centred_values / (centred_values @ centred_values) if centred_values.any() else None
