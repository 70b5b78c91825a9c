"""Fit the hierarchical model of a study's group. An edit tabulates only its own curve again."""

from contextlib import suppress
from copy import replace
from typing import NamedTuple

import numpy as np

from core.common.cache import cached
from core.common.messages import InputError, tr
from core.common.numbers import IntArray
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.psychometric.detection.outcomes import build_detection_data
from core.psychometric.grid.observations import Observations, build_observations
from core.psychometric.group.design import Design, build_design, encode_keys
from core.psychometric.group.direction import find_reversed_curves, infer_cell_signs
from core.psychometric.group.posterior import GroupPosterior
from core.psychometric.group.priors import build_group_priors
from core.psychometric.group.rate_learning import LearnedPrior, learn_rate_priors
from core.psychometric.group.sampling import GroupDraws, sample_group_posterior
from core.psychometric.group.structure import build_structure
from core.psychometric.group.tabulation import CurveLikelihood, LikelihoodTable, tabulate_likelihood
from core.psychometric.labels import get_factor_levels, has_conditions
from core.psychometric.model.priors import compute_centre_and_width
from core.psychometric.model.settings import DETECTION_MODEL, Model
from core.psychometric.study import Counts, Covariate, Curve, Study

MAX_DESIGN_CELLS = 200


class _CurveInput(NamedTuple):
    """Everything that a curve's likelihood depends on."""

    counts: Counts
    model: Model
    sign: int
    level_centre: float
    level_width: float


class _DesignInput(NamedTuple):
    """Everything that the design matrices depend on. `curves` have only their labels."""

    curves: tuple[Curve, ...]
    factors: tuple[str, ...]
    covariates: tuple[Covariate, ...]
    shared_parameters: frozenset[tuple[str, str]]


def fit_group(
    study: Study, progress: ProgressCallback = ignore_progress, learns_rate_priors: bool = True
) -> GroupPosterior:
    """Return the group posterior of `study`. It needs two participants, or one observer with several conditions.

    Raise InputError for a design that cannot be estimated.

    With `learns_rate_priors` false, λ and η keep a single curve's priors, which makes the model that of the NUTS peer.
    """
    model = replace(study.model, mu_range=None, sigma_range=None, steps=None)
    model = DETECTION_MODEL if model.is_signal_detection else model
    curves, curve_observations = _select_group_curves(study, model)
    design = build_design(curves, get_factor_levels(study), study.covariates)
    _check_cell_count(design)
    signs = infer_cell_signs(curve_observations, design.cell_indices, model)
    reversed_mask = find_reversed_curves(
        curve_observations, signs[design.cell_indices], design.participant_indices, model
    )
    # Swapped keys give 1 − F with the same μ and σ, except in forced choice, where they give below-chance scores.
    flipped_mask = reversed_mask & (model.direction == "auto" and model.task != "forced-choice")
    curve_signs = np.where(flipped_mask, -1, 1) * signs[design.cell_indices]
    centre, width = compute_centre_and_width(np.concatenate([observations.x for observations in curve_observations]))
    priors = build_group_priors(centre, width, model)
    # The likelihood does not depend on the priors of μ and σ, nor on how the direction was chosen.
    likelihood_model = replace(model, mu_prior=None, sigma_prior=None, direction="auto")
    curve_inputs = tuple(
        _CurveInput(
            curve.counts,
            likelihood_model,
            int(sign),
            *((centre, width) if observations.is_single_level else compute_centre_and_width(observations.x)),
        )
        for curve, observations, sign in zip(curves, curve_observations, curve_signs, strict=True)
    )
    # Cells are numbered in order of first appearance, so the order of levels cannot affect the results.
    cell_codes = encode_keys(design.cell_indices.tolist())
    labels = _DesignInput(
        tuple(
            Curve(participant=curve.participant, factors=curve.factors, id=index) for index, curve in enumerate(curves)
        ),
        tuple(design.factors),
        tuple(covariate for covariate in study.covariates if covariate.is_included),
        frozenset(study.shared_parameters),
    )
    tables, learned_priors, draws = _sample_group(
        curve_inputs, labels, model, centre, width, learns_rate_priors, progress
    )
    cell_order = cell_codes[np.unique(design.cell_indices, return_index=True)[1]]
    return GroupPosterior(
        model,
        curves,
        curve_observations,
        tables,
        design,
        signs,
        reversed_mask,
        curve_signs,
        centre,
        width,
        priors,
        draws.with_cell_order(cell_order),
        {
            rate_name: replace(prior, cell_means=prior.cell_means[cell_order])
            for rate_name, prior in learned_priors.items()
        },
    )


def _build_observations(counts: Counts, model: Model) -> Observations:
    return build_detection_data(counts) if model.is_signal_detection else build_observations(counts, model)[0]


@cached
def _tabulate_curve(curve: _CurveInput, progress: ProgressCallback) -> CurveLikelihood:
    observations = _build_observations(curve.counts, curve.model)
    return tabulate_likelihood(observations, curve.model, curve.sign, curve.level_centre, curve.level_width, progress)


@cached
def _sample_group(
    curves: tuple[_CurveInput, ...],
    labels: _DesignInput,
    model: Model,
    centre: float,
    width: float,
    learns_rate_priors: bool,
    progress: ProgressCallback,
) -> tuple[list[LikelihoodTable], dict[str, LearnedPrior], GroupDraws]:
    """Return the tables, learned priors and draws, with the cells in order of first appearance."""
    levels = get_factor_levels(Study(labels.curves))
    design = build_design(labels.curves, {factor: levels[factor] for factor in labels.factors}, labels.covariates)
    priors = build_group_priors(centre, width, model)
    structure = build_structure(design, priors.names, labels.shared_parameters)
    tables, learned_priors = _build_tables(
        curves, structure.cell_indices, learns_rate_priors, scale_progress(progress, 0, 2)
    )
    return tables, learned_priors, sample_group_posterior(structure, tables, priors, scale_progress(progress, 1, 2))


def _build_tables(
    curves: tuple[_CurveInput, ...], cell_indices: IntArray, learns_rate_priors: bool, progress: ProgressCallback
) -> tuple[list[LikelihoodTable], dict[str, LearnedPrior]]:
    """Learn the priors of λ and η, and sum those rates out of each curve's likelihood.

    Only the cache holds the full likelihoods, so its limit bounds their memory. The second pass runs backwards, so
    that it uses those still cached before it recomputes any that were evicted.
    """
    rate_likelihoods = [
        _tabulate_curve(curve, scale_progress(progress, index, len(curves))).rate_likelihood
        for index, curve in enumerate(curves)
    ]
    learned_priors = learn_rate_priors(rate_likelihoods, cell_indices) if learns_rate_priors else {}
    tables = []
    for index in reversed(range(len(curves))):
        progress(1)
        likelihood = _tabulate_curve(curves[index], lambda _: progress(1))
        tables.append(
            likelihood.build_table({rate_name: prior.masses[index] for rate_name, prior in learned_priors.items()})
        )
    return tables[::-1], learned_priors


def _select_group_curves(study: Study, model: Model) -> tuple[list[Curve], list[Observations]]:
    excluded_participants, is_single_observer = dict(study.excluded_participants), has_conditions(study)
    needs_participant = any(curve.participant for curve in study.curves)
    curves, curve_observations = [], []
    for curve in study.curves:
        if (curve.participant or not needs_participant) and curve.participant not in excluded_participants:
            with suppress(InputError):  # A notice lists the curves that are omitted.
                observations = _build_observations(curve.counts, model)
                if np.isfinite(observations.x).any():
                    curves.append(curve)
                    curve_observations.append(observations)
    if is_single_observer and len({frozenset(curve.factors) for curve in curves}) < 2:
        raise InputError(tr("Comparing one observer's conditions needs counts in at least two of them."))
    if not is_single_observer and len({curve.participant for curve in curves}) < 2:
        raise InputError(tr("A group needs counts from at least two participants who are not excluded."))
    return curves, curve_observations


def _check_cell_count(design: Design) -> None:
    if len(design.cells) > MAX_DESIGN_CELLS:
        raise InputError(
            tr(
                "The factors make {count} cells; the limit is {limit}. Remove a factor that is not a condition.",
                count=len(design.cells),
                limit=MAX_DESIGN_CELLS,
            )
        )
