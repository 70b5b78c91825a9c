"""The posterior of the hierarchical model of a group."""

from dataclasses import dataclass

import numpy as np

from core.common.numbers import BoolArray, IntArray
from core.psychometric.grid.observations import Observations
from core.psychometric.group.design import Design
from core.psychometric.group.priors import GroupPriors
from core.psychometric.group.rate_learning import LearnedPrior
from core.psychometric.group.sampling import GroupDraws
from core.psychometric.group.tabulation import LikelihoodTable
from core.psychometric.model.settings import Model
from core.psychometric.study import Curve


@dataclass(frozen=True)
class GroupPosterior:
    """The data, design, priors and posterior draws of a group."""

    model: Model
    curves: list[Curve]
    """The curves in the group. `data` and `tables` have the same order."""
    data: list[Observations]
    tables: list[LikelihoodTable]
    design: Design
    cell_signs: IntArray
    """For each cell, 1 if its curves rise and −1 if they fall."""
    reversed_mask: BoolArray
    """The curves whose trend strongly opposes their cell's sign."""
    curve_signs: IntArray
    centre: float
    width: float
    priors: GroupPriors
    draws: GroupDraws
    learned_priors: dict[str, LearnedPrior]
    """Of λ and η, where the model estimates them."""

    @property
    def flipped_count(self) -> int:
        """The number of curves fitted in the direction opposite to their cell's."""
        return int(np.sum(self.curve_signs != self.cell_signs[self.design.cell_indices]))
