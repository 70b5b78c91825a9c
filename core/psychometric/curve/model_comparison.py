"""Alternative models of a curve's counts, and their marginal likelihoods."""

from copy import replace
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import softmax

from core.common.numbers import FloatArray
from core.common.progress import ProgressCallback, scale_progress
from core.psychometric.curve.posterior import Posterior, guess_direction
from core.psychometric.grid.integration import Integrator
from core.psychometric.grid.observations import Observations
from core.psychometric.model.priors import build_priors
from core.psychometric.model.settings import Model, ShapeName

_MIN_FLANK_Z = 2.5  # z of the rise and of the fall; the peak is chosen from the data, so 1.96 would be too lax
_MIN_GUESS_RATE = 0.1  # A lower asymptote is attributed to lapses rather than to guessing.
_MAX_FORCED_CHOICE_ALTERNATIVES = 8
_MIN_LOG_AXIS_DECADES = 1.0  # The minimum range of levels for recommending a log axis.

ShapeRanking = list[tuple[ShapeName, float, float]]
"""(shape, log Bayes factor against the best, posterior probability) tuples, best first."""


@dataclass(frozen=True)
class AlternativeModel:
    """A candidate replacement for the current model."""

    model: Model
    kind: Literal["task", "bell", "lapses", "log"]
    is_swapped: bool = False
    """Whether the two responses are exchanged, as when "different" was counted first."""


def compute_log_evidence(
    posterior: Posterior, model: Model, progress: ProgressCallback, is_swapped: bool = False
) -> float:
    """Compute the log marginal likelihood of `model` for the same counts, or −∞ if their levels are invalid for it."""
    data, fitted_model = posterior.data.merged_rows, posterior.model
    if model == fitted_model and not is_swapped and len(data.x) == len(posterior.data.x):
        return posterior.log_evidence
    priors = build_priors(posterior.data.x, model) if model.has_log_axis == fitted_model.has_log_axis else None
    if priors is None:
        if data.level_range[0] < 0 or data.level_range[1] == 0:
            return -np.inf
        with np.errstate(divide="ignore"):
            data = Observations(np.log10(data.x), data.counts)
        priors = build_priors(data.x, model)
    if is_swapped:
        data = Observations(data.x, data.counts[::-1])
    sign = posterior.sign if model.task == fitted_model.task else guess_direction(data, model)
    # The marginal likelihood does not use the textbook grid.
    return Integrator(data, replace(model, steps=None), sign, priors).compute_log_evidence(progress)


def to_log_axis(model: Model) -> Model:
    """Return `model` on a log axis, without the custom ranges and priors, which are in linear units."""
    return replace(model.reset_custom_priors(), log=True)


def rank_shapes(posterior: Posterior, progress: ProgressCallback) -> ShapeRanking:
    """Rank the sigmoid shapes by marginal likelihood. Return an empty list if the curve is unidentified."""
    model, levels = posterior.model, posterior.data.x
    if not posterior.identifiability.has_curve:
        return []
    candidate_shapes: list[ShapeName] = [
        "normal",
        "logistic",
        "reversed-gumbel",
        "weibull" if model.has_log_axis else "gumbel",
    ]
    shapes = sorted(candidate_shapes, key=lambda shape: shape != model.shape)
    integrator = Integrator(posterior.data.merged_rows, replace(model, steps=None), posterior.sign, posterior.priors)
    log_evidences = integrator.compute_shape_log_evidences(shapes, posterior.axes, scale_progress(progress, 0, 2))
    if not model.has_log_axis and levels.min() >= 0 and len(np.unique(levels[levels > 0])) > 1:
        shapes.append("weibull")
        log_evidences.append(
            compute_log_evidence(
                posterior, replace(to_log_axis(model), shape="weibull"), scale_progress(progress, 1, 2)
            )
        )
    log_evidence_array = np.array(log_evidences)
    ranking = zip(
        shapes,
        (log_evidence_array - log_evidence_array.max()).tolist(),
        softmax(log_evidence_array).tolist(),
        strict=True,
    )
    return sorted(ranking, key=lambda entry: -entry[1])


def detect_peak(posterior: Posterior) -> int:
    """Return 1 if the first of two responses has a significant peak, −1 if it has a trough, and otherwise 0."""
    binned_observations = posterior.data.bin_rows().pool_levels()
    if len(binned_observations.counts) > 2 or len(binned_observations.x) < 3:
        return 0
    rates = (binned_observations.greater / binned_observations.trials)[1:-1]
    for peak_sign, extremum_index in ((1, rates.argmax()), (-1, rates.argmin())):
        if (
            min(
                peak_sign * z
                for z in binned_observations.compute_flank_trends(binned_observations.x[1 + extremum_index])
            )
            > _MIN_FLANK_Z
        ):
            return peak_sign
    return 0


def is_log_spaced(posteriors: list[Posterior]) -> bool:
    """Return whether the levels span at least a decade with geometric spacing. A single outlying level is ignored."""
    if posteriors[0].model.has_log_axis or any(posterior.data.level_range[0] < 0 for posterior in posteriors):
        return False
    levels_by_curve = [np.unique(posterior.data.x[posterior.data.x > 0]) for posterior in posteriors]
    all_levels = np.concatenate(levels_by_curve)
    if not len(all_levels) or np.log10(all_levels.max() / all_levels.min()) < _MIN_LOG_AXIS_DECADES:
        return False
    return 2 * sum(map(_is_geometric, levels_by_curve)) > len(levels_by_curve)


def _is_geometric(levels: FloatArray) -> bool:
    log_levels = np.log10(levels)
    if len(log_levels) < 4 or np.diff(log_levels).max() >= np.ptp(log_levels) / 2:
        return False
    # The median of evenly spaced levels is the midpoint of their range.
    linear_skew, log_skew = (
        abs((np.median(values) - values[0]) / np.ptp(values) - 0.5) for values in (levels, log_levels)
    )
    return bool(log_skew < linear_skew / 2)


def get_complexity_rank(alternative: AlternativeModel) -> int:
    """Return the task's complexity rank, lowest for the simplest. Forced choice only shifts the lower asymptote."""
    return {"comparison": 0, "forced-choice": 1, "yes-no": 3}.get(alternative.model.task, 2)


def list_alternative_models(posterior: Posterior) -> list[AlternativeModel]:
    """Return the alternative models that could plausibly have generated the counts."""
    model = posterior.model
    base_model = replace(model, guess=None, lapse=None, eta=None, lapse_max=None)
    if model.response_count > 2:
        lapse_model = replace(base_model, lapse_max=1 / model.response_count)
        return [AlternativeModel(lapse_model, "lapses")] if model.fixed_lapse is not None else []
    peak_sign = detect_peak(posterior)
    if peak_sign:
        alternatives = [AlternativeModel(replace(base_model, task="simultaneity"), "bell", is_swapped=peak_sign < 0)]
    elif posterior.identifiability.cause in ("one-level", "alike", "flat"):
        alternatives = []
    else:
        points = posterior.data.bin_rows()
        lowest_proportion = (points.greater / points.trials)[(posterior.sign * points.x).argmin()]
        # The lowest proportion is noisy, and slightly above chance.
        likely_counts = (
            np.clip(round(1 / lowest_proportion) + np.arange(2), 2, _MAX_FORCED_CHOICE_ALTERNATIVES)
            if lowest_proportion > _MIN_GUESS_RATE
            else []
        )
        choice_counts = {2, *map(int, likely_counts)} if len(likely_counts) else set()
        models = [replace(base_model, task="comparison")] if model.task == "simultaneity" else []
        models += [
            replace(base_model, task="forced-choice", alternatives=choice_count)
            for choice_count in sorted(choice_counts)
        ]
        models += [replace(base_model, task="comparison-lapse"), replace(base_model, task="yes-no")]
        alternatives = [AlternativeModel(candidate_model, "task") for candidate_model in models]
    return [alternative for alternative in alternatives if alternative.model != model or alternative.is_swapped]
