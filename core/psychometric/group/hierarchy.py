"""The hierarchical model in the sampler's layout, and the state of its chains.

For each parameter, θ(curve) = x·β + Σ_r loading(cell, r)·z(participant, r) + residual(curve), with z ~ N(0, 1).
Parameters are centred on their prior mean, in units of the prior scale of their SDs. Curves occupy slots: each unit
has equally many, padded where it has fewer curves. The first axis of every state array is the chain.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from core.common.numbers import FloatArray, IntArray
from core.psychometric.group.interpolation import LikelihoodInterpolator
from core.psychometric.group.priors import GroupPriors
from core.psychometric.group.structure import ModelStructure
from core.psychometric.group.tabulation import LikelihoodTable

GROUP_LOG_SD = 0.8
"""The prior SD of the logarithm of a group's SD about the common one: two groups may well differ threefold."""
CELL_LOG_SD = 0.7
"""The same for a cell's residual SD about its group's. The latent factors account for larger differences."""
MIN_SD = 1e-6
"""Keeps precisions finite. It is also the residual SD of a model that has no residual."""


@dataclass
class ParameterState:
    """One parameter's state in each chain. Updates replace the arrays, and never modify them."""

    theta: FloatArray
    """[chain, slot]."""
    coefficients: FloatArray
    """β, as [chain, coefficient]."""
    scores: FloatArray
    """z, as [chain, unit, column]."""
    common_sds: FloatArray
    """τ, as [chain, component]. The residual is the last component."""
    group_log_ratios: FloatArray
    """[chain, group, component]: the logarithm of a group's SD over τ."""
    cell_log_ratios: FloatArray
    """[chain, cell]: the logarithm of a cell's residual SD over its group's."""
    basis: FloatArray
    """[chain, cell, column]: the fixed basis, followed by the standardised loadings of the latent factors."""

    def select_chains(self, indices: IntArray | slice) -> ParameterState:
        """Return the state of the chains at `indices`."""
        return ParameterState(*(getattr(self, field.name)[indices] for field in fields(self)))


def concatenate_states(states: Sequence[ParameterState]) -> ParameterState:
    """Concatenate `states` along the chain axis."""
    return ParameterState(
        *(np.concatenate([getattr(state, field.name) for state in states]) for field in fields(ParameterState))
    )


class Hierarchy:
    """The constant arrays of a study's model."""

    def __init__(self, structure: ModelStructure, tables: Sequence[LikelihoodTable], priors: GroupPriors) -> None:
        self.structure, self.priors, self.random_effects = structure, priors, structure.random_effects
        units = structure.unit_indices
        self.unit_count, slots_per_unit = int(units.max()) + 1, int(np.bincount(units).max())
        order = np.argsort(units, kind="stable")
        self.curve_slots = np.empty_like(units)
        self.curve_slots[order] = (
            units[order] * slots_per_unit + np.arange(len(units)) - np.searchsorted(units[order], units[order])
        )
        slot_curves = np.full(self.unit_count * slots_per_unit, -1)
        slot_curves[self.curve_slots] = np.arange(len(units))
        self.interpolator = LikelihoodInterpolator(
            [table.mesh for table in tables],
            [table.log_likelihood for table in tables],
            slot_curves,
            priors.mean,
            priors.sd_scale,
        )
        self.slot_units = np.arange(len(slot_curves)) // slots_per_unit
        # A padding slot repeats its unit's first curve, and has no likelihood.
        slot_curves = np.where(slot_curves < 0, slot_curves[self.slot_units * slots_per_unit], slot_curves)
        self.slot_cells = structure.cell_indices[slot_curves]
        self.slot_groups = self.random_effects.group_indices[self.slot_cells]
        self.unit_groups = self.slot_groups[::slots_per_unit]
        self.group_count = int(self.slot_groups.max()) + 1
        self.design_matrices = [fixed_effects.matrix[slot_curves] for fixed_effects in structure.fixed_effects]
        self.prior_precisions = []
        for fixed_effects, mean_sd, slope_sd in zip(
            structure.fixed_effects, priors.sd / priors.sd_scale, priors.covariate_sd / priors.sd_scale, strict=True
        ):
            is_mean = np.arange(fixed_effects.matrix.shape[1]) < fixed_effects.mean_count
            self.prior_precisions.append(np.diag(np.where(is_mean, np.clip(mean_sd, MIN_SD, 1e3), slope_sd) ** -2.0))

    def split_units(self, values: FloatArray) -> FloatArray:
        """Reshape `values` from [chain, slot, ...] to [chain, unit, slot of the unit, ...]."""
        return values.reshape(len(values), self.unit_count, values.shape[1] // self.unit_count, *values.shape[2:])

    def compute_loadings(self, state: ParameterState) -> FloatArray:
        """Compute the loadings [chain, cell, column] of the scores z."""
        group_sds = state.common_sds[:, None] * np.exp(state.group_log_ratios)
        column_sds = group_sds.take(self.random_effects.component_indices, axis=2)
        sds: FloatArray = state.basis * column_sds.take(self.random_effects.group_indices, axis=1)
        return sds

    def compute_residual_sds(self, state: ParameterState) -> FloatArray:
        """Compute the residual SD as [chain, cell]."""
        log_ratios = state.group_log_ratios[:, self.random_effects.group_indices, -1] + state.cell_log_ratios
        return state.common_sds[:, -1:] * np.exp(log_ratios)
