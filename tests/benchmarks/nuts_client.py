"""Conversion of a study to the plain arguments of nuts.py, and of that script's result to arrays."""

from dataclasses import asdict
from typing import NamedTuple

import numpy as np

from core.psychometric.grid.observations import build_observations
from core.psychometric.group.convergence import compute_ess
from core.psychometric.group.design import build_design
from core.psychometric.group.priors import PARAMETER_NAMES
from core.psychometric.group.structure import build_structure
from core.psychometric.labels import get_factor_levels
from core.psychometric.model.priors import compute_centre_and_width
from tests.benchmarks.peer_environment import run_peer_script


class NutsResult(NamedTuple):
    """Draws [row, parameter, step, chain] of the cell means followed by their covariate slopes, and of the SDs.

    `seconds` is the wall time of building, compiling and sampling the model, without imports.
    """

    cells: np.ndarray
    sds: np.ndarray
    seconds: float

    @property
    def min_ess(self):
        """The minimum effective sample size of any β or SD."""
        return compute_ess(np.concatenate([self.cells, self.sds]).reshape(-1, *self.cells.shape[2:])).min()


def build_model_arguments(study):
    """Return the keyword arguments of `nuts.build_pymc_model` for `study`."""
    design = build_design(study.curves, get_factor_levels(study), study.covariates)
    structure = build_structure(design, PARAMETER_NAMES[: 2 + study.model.has_criterion], study.shared_parameters)
    cell_order = structure.cell_indices[np.unique(design.cell_indices, return_index=True)[1]]
    datasets = [build_observations(curve.counts, study.model)[0] for curve in study.curves]
    x = np.concatenate([observations.x for observations in datasets])
    midpoint, width = compute_centre_and_width(x)
    return {
        "task": study.model.task,
        "x": x,
        "counts": np.hstack([observations.counts for observations in datasets]).astype(int),
        "curve_indices": np.repeat(np.arange(len(datasets)), [len(observations.x) for observations in datasets]),
        "midpoint": midpoint,
        "width": width,
        "cell_indices": structure.cell_indices,
        "unit_indices": structure.unit_indices,
        "fixed_effects": [
            _describe_fixed_effects(fixed_effects, cell_order) for fixed_effects in structure.fixed_effects
        ],
        "random_effects": asdict(structure.random_effects)
        | {"terms": [(term.kind == "repeat", weights) for term, weights in design.random_term_weights.items()]},
    }


def _describe_fixed_effects(fixed_effects, cell_order):
    indices = np.arange(fixed_effects.matrix.shape[1])
    cell_weights = np.eye(len(indices))[fixed_effects.mean_indices]
    return {
        "matrix": fixed_effects.matrix,
        "is_mean": indices < fixed_effects.mean_count,
        "reported_weights": np.vstack(
            [weights[cell_order] for weights in (cell_weights, *fixed_effects.slope_weights)]
        ),
    }


def sample_with_nuts(study, **sampler_options):
    """Sample the group model of `study` with PyMC and nutpie; `sampler_options` go to `nutpie.sample`."""
    peer_output = run_peer_script(
        "nuts.py", model_arguments=build_model_arguments(study), sampler_options=sampler_options
    )
    cells = np.array(peer_output["cells"])
    return NutsResult(cells, np.reshape(peer_output["sds"], (-1, *cells.shape[1:])), peer_output["seconds"])
