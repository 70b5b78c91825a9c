"""The study model's design matrices: fixed effects for each parameter, and the basis of the random effects.

Cells are in order of first appearance, so the order of a factor's levels cannot affect the draws.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from core.common.messages import InputError, tr
from core.common.numbers import FloatArray, IntArray
from core.psychometric.group.design import Design, DesignCell, RandomTerm, encode_keys
from core.psychometric.group.terms import build_contrast_codes, compute_term_contrasts, iter_terms

MAX_LATENT_FACTORS = 2
"""Of the random effects. Few studies have the participants to estimate more patterns of correlation."""

_MIN_COVARIATE_RESIDUAL = 1e-3  # the fraction of a covariate's SD that the other columns must leave unexplained


@dataclass(frozen=True)
class FixedEffects:
    """One parameter's coefficients β: the means of the cells that do not share it, and then those of covariates."""

    matrix: FloatArray
    """[curve, coefficient]."""
    mean_indices: IntArray
    """The index in β of each cell's mean."""
    slope_weights: FloatArray
    """[covariate, cell, coefficient]: maps β to each cell's change for one unit of a covariate."""
    term_contrasts: dict[tuple[str, ...], FloatArray]
    """[contrast, coefficient] for each testable term. If these contrasts have independent priors with SD s, so has a
    difference between two levels or over two SDs of a covariate, and a difference of such differences.
    """

    @property
    def mean_count(self) -> int:
        """The number of coefficients that are cell means."""
        return int(self.mean_indices.max()) + 1


@dataclass(frozen=True)
class RandomEffects:
    """A participant's deviations: scaled basis vectors, latent factors and a residual for each curve."""

    basis: FloatArray
    """[cell, column]. The last `factor_count` columns are placeholders for the loadings of the latent factors."""
    component_indices: IntArray
    """For each column, the index of the variance component whose SD scales it."""
    sd_scales: FloatArray
    """The relative prior scale of each component's SD. The residual's comes last."""
    factor_count: int
    group_indices: IntArray
    """Each cell's group: its combination of levels of the between-participant factors."""
    has_residual: bool
    has_cell_sds: bool
    """Whether the residual's SD differs between a group's cells."""
    has_repeats: bool


@dataclass(frozen=True)
class ModelStructure:
    """Everything that the sampler needs to know about a design."""

    cell_indices: IntArray
    """Each curve's cell."""
    unit_indices: IntArray
    """Each curve's independent unit: its participant, or with one observer the curve itself."""
    fixed_effects: list[FixedEffects]
    """For each parameter."""
    random_effects: RandomEffects
    terms: list[RandomTerm]
    term_weights: list[FloatArray]
    """For each of `terms`, the contrasts [contrast, cell] whose mean variance between participants it reports."""


def build_structure(
    design: Design, parameter_names: Sequence[str], shared_parameters: Collection[tuple[str, str]]
) -> ModelStructure:
    """Build the design matrices. `shared_parameters` holds (parameter name, factor) pairs.

    Raise InputError if a covariate is confounded with the factors or with other covariates.
    """
    cells = design.cells_by_appearance
    cell_indices = encode_keys(design.cell_indices.tolist())
    fixed_effects = [
        _build_fixed_effects(
            design,
            cell_indices,
            [factor for factor in design.factors if (parameter_name, factor) not in shared_parameters],
        )
        for parameter_name in parameter_names
    ]
    term_weights = design.random_term_weights
    return ModelStructure(
        cell_indices,
        np.arange(len(cell_indices)) if design.is_single_observer else design.participant_indices,
        fixed_effects,
        _build_random_effects(design, cells),
        list(term_weights),
        list(term_weights.values()),
    )


def _build_fixed_effects(design: Design, cell_indices: IntArray, factors: list[str]) -> FixedEffects:
    cells = design.select_levels(design.cells_by_appearance, factors)
    mean_indices = encode_keys(cells)
    matrix = np.eye(mean_indices.max() + 1)[mean_indices[cell_indices]]
    cell_contrasts = {
        tuple(factors[index] for index in term): contrasts * 2 ** (len(term) / 2)
        for term, contrasts in compute_term_contrasts(list(dict.fromkeys(cells))).items()
    }
    column_blocks = [np.zeros((len(design.covariates), *matrix[: len(cells)].shape))]
    covariate_ranges: dict[tuple[str, ...], slice] = {}
    moderated_codes: dict[tuple[str, ...], FloatArray] = {(): np.ones((len(cells), 1))} | {
        (factor,): build_contrast_codes(cells, (index,)) / np.sqrt(2)
        for index, factor in enumerate(factors)
        if factor in design.within_factors
    }
    for covariate_index, (covariate_name, covariate_values) in enumerate(design.covariates.items()):
        unit = 2 * covariate_values.std(ddof=1)
        curve_values = ((covariate_values - covariate_values.mean()) / unit)[design.participant_indices, None]
        for term, codes in moderated_codes.items():
            if codes.size:
                columns = curve_values * codes[cell_indices]
                _check_covariate_columns(design, covariate_name, term, columns, matrix)
                covariate_ranges[covariate_name, *term] = slice(matrix.shape[1], matrix.shape[1] + codes.shape[1])
                matrix = np.hstack([matrix, columns])
                column_blocks.append(np.multiply.outer(np.eye(len(design.covariates))[covariate_index], codes / unit))
    identity = np.eye(matrix.shape[1])
    term_contrasts = {term: contrasts @ identity[: contrasts.shape[1]] for term, contrasts in cell_contrasts.items()}
    term_contrasts |= {term: identity[column_range] for term, column_range in covariate_ranges.items()}
    return FixedEffects(matrix, mean_indices, np.concatenate(column_blocks, axis=2), term_contrasts)


def _check_covariate_columns(
    design: Design, covariate_name: str, term: tuple[str, ...], columns: FloatArray, earlier_columns: FloatArray
) -> None:
    residuals = columns - earlier_columns @ np.linalg.lstsq(earlier_columns, columns)[0]
    if np.linalg.svdvals(residuals)[-1] > _MIN_COVARIATE_RESIDUAL * np.linalg.norm(columns, 2):
        return
    if term:
        raise InputError(
            tr(
                "How the effect of {factor} depends on the covariate {covariate} cannot be estimated: a level has too "
                "few participants with different values.",
                factor=term[0],
                covariate=covariate_name,
            )
        )
    covariate_names = list(design.covariates)
    between_factors = [factor for factor in design.varying_factors if factor not in design.within_factors]
    other_names = [
        *between_factors,
        *covariate_names[: covariate_names.index(covariate_name)],
    ] or design.varying_factors
    raise InputError(
        tr(
            "The covariate {covariate} is confounded with {names}: its values follow from theirs. Remove one of them.",
            covariate=covariate_name,
            names=", ".join(other_names),
        )
    )


def _build_random_effects(design: Design, cells: list[DesignCell]) -> RandomEffects:
    within_cells = design.select_levels(cells, design.within_factors)
    within_count = 1 if design.is_single_observer else len(set(within_cells))
    has_repeats = design.has_repeats
    components = []
    if not design.is_single_observer and (within_count > 1 or has_repeats):
        components.append(np.ones((len(cells), 1)))
    if within_count > 1:
        # An empty level is no condition, but participants may deviate in it as in any other.
        named_cells = [tuple(f"={level}" for level in cell) for cell in within_cells]
        components += [
            build_contrast_codes(named_cells, term)
            for term in iter_terms(len(design.within_factors))
            if has_repeats or len(term) < len(design.within_factors)  # Otherwise the residual is this term.
        ]
        components += [
            trend_values[:, None] / trend_values.std() for trend_values in design.compute_trend_values(cells).values()
        ]
    sd_scales = [1.0] * len(components)
    if factor_count := int(np.clip(within_count - 2 + has_repeats, 0, MAX_LATENT_FACTORS)):
        components.append(np.ones((len(cells), factor_count)))
        sd_scales.append(factor_count**-0.5)  # Together the factors then have the prior variance of one component.
    between_cells = design.select_levels(cells, design.between_factors)
    return RandomEffects(
        np.hstack([np.zeros((len(cells), 0)), *components]),
        np.repeat(np.arange(len(components)), [columns.shape[1] for columns in components]),
        np.array([*sd_scales, 1.0]),
        factor_count,
        encode_keys(between_cells),
        has_repeats or not design.is_single_observer,
        within_count > 1,
        has_repeats,
    )
