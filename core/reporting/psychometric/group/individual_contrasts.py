"""Per-participant contrasts from unpooled fits, as reported in small-sample studies."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.analysis.psychometric.fitter import FitResult
from core.common.messages import tr
from core.common.numbers import FloatArray
from core.psychometric.curve.draws import DRAW_COUNT
from core.psychometric.curve.estimate import Estimate
from core.psychometric.detection.summary import ConditionSummary, DetectionSummary
from core.psychometric.group.design import build_design
from core.psychometric.group.effects import list_effects
from core.psychometric.group.measures import compute_measure_draws
from core.psychometric.group.repeat_variance import get_prior_scale, sample_repeat_deviations
from core.psychometric.group.summary import EffectEstimate, GroupSummary, summarise_effect
from core.reporting.psychometric.curve.tables import get_endpoint_labels
from core.reporting.psychometric.display_names import get_measure_name
from core.reporting.psychometric.group.formatting import format_effect_name, make_interval_entries
from core.reporting.psychometric.group.tables import get_scale_name, select_group_results
from core.reporting.psychometric.label_columns import make_level_entry
from core.reporting.results import ResultTable, TableEntry, make_integer_entry, make_percent_entry

_MAX_CONTRASTS_PER_PARTICIPANT = 20  # Limits the size of the table.


@dataclass(frozen=True)
class IndividualContrast:
    """The estimate of one contrast for one participant."""

    participant: str
    effect_estimate: EffectEstimate


def compute_individual_contrasts(summary: GroupSummary, results: list[FitResult]) -> list[IndividualContrast]:
    """Compute each participant's contrasts from their curves alone. `results` covers all curves of the study."""
    if summary.design.is_single_observer:
        return []
    design, group_results = summary.design, select_group_results(summary, results)
    return [
        IndividualContrast(name, effect_estimate)
        for participant_index, name in enumerate(design.participants)
        for effect_estimate in _iter_participant_contrasts(
            summary, np.flatnonzero(design.participant_indices == participant_index).tolist(), group_results
        )
    ]


def _iter_participant_contrasts(
    summary: GroupSummary, curve_indices: list[int], group_results: list[FitResult]
) -> Iterator[EffectEstimate]:
    design = build_design(
        [summary.posterior.curves[curve_index] for curve_index in curve_indices], summary.design.factors
    )
    contrasts = [effect for effect in list_effects(design) if effect.kind == "contrast"][
        :_MAX_CONTRASTS_PER_PARTICIPANT
    ]
    draws = (
        [_get_measure_draws(group_results[curve_index].summary, curve_index) for curve_index in curve_indices]
        if contrasts
        else []
    )
    deviations = {
        measure.key: sample_repeat_deviations(
            [curve_draws.get(measure.key) for curve_draws in draws],
            design.cell_indices,
            get_prior_scale(summary.posterior, measure),
        )
        for measure in (summary.primary_measures if contrasts else [])
    }
    for effect in contrasts:
        weights = (effect.weights / np.bincount(design.cell_indices))[design.cell_indices]
        for measure in summary.primary_measures:
            weighted_draws = [
                (weight, curve_draws.get(measure.key))
                for weight, curve_draws in zip(weights, draws, strict=True)
                if weight
            ]
            identified_terms = [
                weight * measure_draws for weight, measure_draws in weighted_draws if measure_draws is not None
            ]
            contrast_draws = np.sum(identified_terms, axis=0) if len(identified_terms) == len(weighted_draws) else None
            if contrast_draws is not None:
                contrast_draws += np.linalg.norm(weights) * deviations[measure.key]
            yield summarise_effect(effect, measure, contrast_draws, summary.interval)


def _get_measure_draws(summary: ConditionSummary | None, seed: int) -> dict[str, FloatArray]:
    """Return the draws of a curve's identified measures, shuffled because curves are independent."""
    if summary is None:
        return {}
    order = np.random.default_rng(seed).permutation(DRAW_COUNT)
    if isinstance(summary, DetectionSummary):
        return {name: summary.sample_marginal(name)[order] for name in summary.posterior.marginals}
    draws, model = summary.posterior.draws, summary.posterior.model
    scales = [draws.sigma, draws.criterion] if model.has_criterion else [draws.sigma]
    theta = np.array([draws.mu, *np.log(scales)])[None, :, order]
    rates = {"guess": draws.guess[None, order], "lapse": draws.lapse[None, order]}
    draws_by_key = compute_measure_draws(theta, rates, np.array([summary.posterior.sign]), model, summary.reporting)
    return {
        key: measure_draws[0]
        for key, measure_draws in draws_by_key.items()
        if summary.estimates.get(key, Estimate()).is_identified
    }


def build_individual_contrasts_table(contrasts: list[IndividualContrast], interval: float) -> ResultTable:
    """Build a table with one row per participant, contrast and measure."""
    rows: list[list[TableEntry]] = []
    for contrast in contrasts:
        effect_estimate, effect = contrast.effect_estimate, contrast.effect_estimate.effect
        labels = [
            contrast.participant,
            effect.factor,
            *map(make_level_entry, effect.levels),
            get_measure_name(effect_estimate.measure),
        ]
        rows.append(
            [
                *labels,
                get_scale_name(effect_estimate.measure),
                *make_interval_entries(effect_estimate.estimate),
                make_percent_entry(effect_estimate.p_larger),
            ]
        )
    headers = [tr("Participant"), tr("Factor"), tr("First"), tr("Second"), tr("Measure"), tr("Scale"), tr("Estimate")]
    return ResultTable(tr("Own contrasts"), [*headers, *get_endpoint_labels(interval), tr("P(larger)")], rows)


def build_effect_counts_table(contrasts: list[IndividualContrast]) -> ResultTable:
    """Count the participants who show each effect by themselves, of those whose own contrast is determined."""
    sign_counts_by_effect: dict[tuple[str, str], Counter[int | None]] = {}
    for effect_estimate in (contrast.effect_estimate for contrast in contrasts):
        sign = effect_estimate.sign if effect_estimate.estimate.is_identified else None
        sign_counts_by_effect.setdefault(
            (format_effect_name(effect_estimate.effect), get_measure_name(effect_estimate.measure)), Counter()
        )[sign] += 1
    rows: list[list[TableEntry]] = [
        [
            *names,
            *map(
                make_integer_entry,
                (sign_counts.total() - sign_counts[None], sign_counts[1], sign_counts[-1], sign_counts[None]),
            ),
        ]
        for names, sign_counts in sign_counts_by_effect.items()
    ]
    headers = [tr("Contrast"), tr("Measure"), tr("Participants"), tr("Credibly larger"), tr("Credibly smaller")]
    return ResultTable(tr("Effect prevalence"), [*headers, tr("Not determined")], rows)
