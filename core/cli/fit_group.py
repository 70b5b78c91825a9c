"""Text and JSON output of `kakushin-batch fit` for a group of participants."""

from collections.abc import Sequence
from copy import replace
from math import log10
from typing import Any

from core.cli import common
from core.common.messages import InputError, sanitize_text
from core.common.progress import ignore_progress
from core.psychometric.curve.estimate import Estimate
from core.psychometric.group.effects import Effect, EffectKind
from core.psychometric.group.measures import MU_MEASURE, Measure
from core.psychometric.group.summary import CovariateEstimate, EffectEstimate, GroupSummary
from core.psychometric.labels import has_conditions, has_group
lazy from core.analysis.psychometric.context import StudyContext
lazy from core.analysis.psychometric.evidence import compute_evidence
lazy from core.analysis.psychometric.fitter import fit_study
lazy from core.analysis.psychometric.group import fit_group
lazy from core.analysis.psychometric.laws import LawFit, fit_laws, get_active_laws
lazy from core.analysis.psychometric.planning import Plan
lazy from core.reporting.contents.group import GroupExportProvider
lazy from core.reporting.psychometric import laws
lazy from core.reporting.psychometric.group import tables
lazy from core.reporting.psychometric.group.covariates import build_covariates_table
lazy from core.reporting.psychometric.group.evidence import build_evidence_table
lazy from core.reporting.psychometric.group.findings import build_sentences
lazy from core.reporting.psychometric.group.individual_contrasts import compute_individual_contrasts
lazy from core.reporting.psychometric.planning import build_plans_table, format_plan_sentences

_JSON_KEYS_BY_EFFECT_KIND: dict[EffectKind, str] = {
    "contrast": "contrasts",
    "trend": "trends",
    "interaction": "interactions",
    "simple": "simple_contrasts",
}


def summarise_group(context: StudyContext, is_requested: bool) -> tuple[GroupSummary | None, list[str]]:
    """Return the group summary, or None with any note on why the group model cannot be fitted.

    If an option asked for the model (`is_requested`), it is fitted to one observer too, and a failure is an error.
    """
    study = context.study
    if is_requested and not (has_group(study) or has_conditions(study)):
        raise InputError("Contrasts need two participants, or a factor with two levels. Name its column with --by.")
    if not (has_group(study) or is_requested or get_active_laws(study)):
        return None, []
    try:
        return GroupSummary(study, fit_group(study)), []
    except InputError as error:
        if is_requested:
            raise
        return None, [str(error)]


def build_json(summary: GroupSummary, context: StudyContext, plans: Sequence[Plan] = ()) -> dict[str, Any]:
    """Return the group results as a JSON-serialisable dict."""
    design, draws = summary.design, summary.posterior.draws
    cells = [
        {
            "factors": design.get_cell_levels(cell),
            **({} if summary.study.model.is_signal_detection else {"direction": "rising" if sign > 0 else "falling"}),
            **_serialize_estimates(estimates),
        }
        for cell, sign, estimates in zip(
            design.cells, summary.posterior.cell_signs, summary.cell_estimates, strict=True
        )
    ]
    methods = [GroupExportProvider(context).describe_methods(ignore_progress), laws.format_law_methods(summary.study)]
    return {
        "participants": len(design.participants),
        "left_out": dict(summary.study.excluded_participants),
        "factors": [
            {"name": factor, "levels": levels, "within": factor in design.within_factors}
            for factor, levels in design.factors.items()
        ],
        "cells": cells,
        **{
            key: [_serialize_effect(summary, effect) for effect in summary.effects if effect.kind == kind]
            for kind, key in _JSON_KEYS_BY_EFFECT_KIND.items()
        },
        "evidence": [
            {
                "term": evidence.term,
                "parameter": evidence.parameter,
                "log_bayes_factor": evidence.log_bayes_factor,
                "prior_scale": evidence.prior_scale,
                "log_bayes_factors": evidence.log_bayes_factors,
            }
            for evidence in compute_evidence(summary)
        ],
        "covariates": _serialize_covariates(summary),
        "laws": [_serialize_law(fit) for fit in fit_laws(summary)],
        "plan": [_serialize_plan(summary, plan) for plan in plans],
        "variation": [
            {
                "source": "curve" if variation.term.is_per_curve else "participant",
                "factors": () if variation.term.is_per_curve else variation.term.factors,
                "kind": variation.term.kind,
                "group": dict(variation.term.group),
                "measure": variation.measure.key,
                "scale": "factor" if variation.measure.is_ratio else "sd",
                **variation.estimate.as_dict(),
            }
            for variation in summary.random_effect_sds
        ],
        "shrunk": [
            {
                "participant": curve.participant,
                "factors": dict(curve.factors),
                **_serialize_estimates(summary.shrunk_estimates[curve.id]),
            }
            for curve in summary.posterior.curves
        ],
        "own_contrasts": [
            {
                "participant": contrast.participant,
                **_serialize_effect_factors(contrast.effect_estimate.effect),
                **_serialize_effect_estimate(contrast.effect_estimate.measure.key, contrast.effect_estimate),
            }
            for contrast in compute_individual_contrasts(summary, fit_study(context.study))
        ],
        "rate_priors": {
            rate_name: {"cell_means": prior.cell_means.tolist(), "p_cells_differ": prior.p_cells_differ}
            for rate_name, prior in summary.posterior.learned_priors.items()
        },
        "sampling": {
            "stable": draws.is_converged,
            "draws": draws.cells.shape[-1],
            "effective_draws": draws.ess,
            "effective_draws_of_sds": draws.sd_ess,
            "r_hat": draws.r_hat,
        },
        "sentences": _list_sentences(summary),
        "methods": " ".join(filter(None, methods)),
        "notes": _list_notes(summary, context),
    }


def _list_sentences(summary: GroupSummary) -> list[str]:
    return build_sentences(summary, compute_evidence(summary)) + laws.build_law_sentences(summary)


def _list_notes(summary: GroupSummary, context: StudyContext) -> list[str]:
    notices = GroupExportProvider(context).collect_notices(summary, ignore_progress) + laws.list_law_notices(summary)
    return [notice.text for notice in notices]


def _serialize_law(fit: LawFit) -> dict[str, Any]:
    return {
        "factor": fit.factor,
        "at": dict(fit.other_levels),
        "kind": fit.kind,
        "measure": fit.measure.key,
        "parameters": {parameter_name: estimate.as_dict() for parameter_name, estimate in fit.parameters.items()},
        "p": fit.p_value,
        "misses": None if fit.failure else fit.is_misfit,
        "omitted_levels": fit.omitted_levels,
        "failure": fit.failure,
    }


def _serialize_plan(summary: GroupSummary, plan: Plan) -> dict[str, Any]:
    return _serialize_effect_factors(plan.effect) | {
        "effect": _get_effect_key(plan.measure.key, plan.measure),
        "size": plan.effect_size,
        "participants": plan.participant_count,
        "trials": plan.trial_count,
        "probability": plan.probability,
        "sentence": format_plan_sentences(summary, plan),
    }


def _get_effect_key(key: str, measure: Measure) -> str:
    return f"{key}_ratio" if measure.is_ratio else f"{key}_difference"


def _serialize_covariates(summary: GroupSummary) -> list[dict[str, Any]]:
    entries: dict[tuple[str, Effect | None], dict[str, Any]] = {}
    for covariate_estimate in summary.covariate_estimates:
        labels = {"covariate": covariate_estimate.covariate, "factor": None, "first": None, "second": None}
        entry = entries.setdefault(
            (covariate_estimate.covariate, covariate_estimate.effect),
            labels | (_serialize_effect_factors(covariate_estimate.effect) if covariate_estimate.effect else {}),
        )
        entry |= _serialize_effect_estimate(covariate_estimate.measure.key, covariate_estimate)
        if covariate_estimate.measure.key == "pse":  # The PSE is μ, and is the threshold too unless that follows.
            entry |= _serialize_effect_estimate("threshold", covariate_estimate) | _serialize_effect_estimate(
                "mu", _convert_pse_to_mu(covariate_estimate)
            )
    return list(entries.values())


def _convert_pse_to_mu(covariate_estimate: CovariateEstimate) -> CovariateEstimate:
    """Express a change in the PSE in the units of the axis, which are log10 if the change is a ratio."""
    if not covariate_estimate.measure.is_ratio:
        return covariate_estimate
    estimate = covariate_estimate.estimate
    median, lower, upper = map(log10, (estimate.median, estimate.lower, estimate.upper))
    return replace(covariate_estimate, measure=MU_MEASURE, estimate=Estimate(median=median, lower=lower, upper=upper))


def _serialize_estimates(estimates: dict[str, Estimate]) -> dict[str, Any]:
    """Serialise `estimates`. If the threshold is the PSE, it appears under both keys."""
    aliases = {"threshold": estimates["pse"]} if "pse" in estimates else {}
    return {key: estimate.as_dict() for key, estimate in (aliases | estimates).items()}


def _serialize_effect_factors(effect: Effect) -> dict[str, Any]:
    entry = {"factor": effect.factor, **dict(zip(("first", "second"), effect.levels, strict=False))}
    if effect.other_factor:
        keys = ("other_first", "other_second") if effect.kind == "interaction" else ("other_level",)
        entry |= {"other_factor": effect.other_factor, **dict(zip(keys, effect.other_levels, strict=True))}
    return entry


def _serialize_effect_estimate(key: str, effect_estimate: EffectEstimate | CovariateEstimate) -> dict[str, Any]:
    json_key = _get_effect_key(key, effect_estimate.measure)
    entry: dict[str, float | None] = {**effect_estimate.estimate.as_dict(), "p_larger": effect_estimate.p_larger}
    if isinstance(effect_estimate, EffectEstimate):
        entry["p_equivalent"] = effect_estimate.p_equivalent
    return {json_key: entry if effect_estimate.estimate.is_identified else None}


def _serialize_effect(summary: GroupSummary, effect: Effect) -> dict[str, Any]:
    entry = _serialize_effect_factors(effect)
    measures = {measure.key: measure for measure in summary.measures}
    if "pse" in measures:
        measures = {"mu": MU_MEASURE, "threshold": measures["pse"]} | measures
    for key, measure in measures.items():
        entry |= _serialize_effect_estimate(key, summary.estimate_effect(effect, measure))
    return entry


def format_text_blocks(summary: GroupSummary, context: StudyContext, plans: Sequence[Plan] = ()) -> list[str]:
    """Return the group's notices, summary sentences and tables as blocks of text."""
    design = summary.design
    lines = ["One observer" if design.is_single_observer else f"Group: {len(design.participants)} participants"]
    lines += map(sanitize_text, _list_notes(summary, context) + _list_sentences(summary))
    result_tables = (
        build_evidence_table(summary, compute_evidence(summary)),
        build_covariates_table(summary),
        tables.build_cells_table(summary),
        tables.build_contrasts_table(summary),
        laws.build_laws_table(summary),
        tables.build_random_effects_table(summary),
        build_plans_table(plans),
    )
    return ["\n".join(lines), *(common.format_table(table) for table in result_tables if table.rows)]
