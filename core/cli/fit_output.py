"""Text and JSON output of `kakushin-batch fit` for each curve."""

from typing import Any

import numpy as np

from core.cli import common
from core.cli.fit_model import format_task_option
from core.common.messages import sanitize_text
from core.psychometric.curve.comparison import Comparison
from core.psychometric.curve.goodness_of_fit import GoodnessOfFit
from core.psychometric.curve.prior_influence import compute_prior_weights
from core.psychometric.curve.quantities import to_stimulus_units
from core.psychometric.curve.summary import Summary
from core.psychometric.detection.summary import DetectionSummary
from core.psychometric.model.responses import get_responses
from core.psychometric.model.settings import Model
lazy from core.analysis.psychometric.fitter import FitResult
lazy from core.reporting.psychometric import display_names
lazy from core.reporting.psychometric.curve import tables
lazy from core.reporting.psychometric.curve.notices import iter_notices


def build_curve_json(model: Model, fit_result: FitResult) -> dict[str, Any]:
    """Return one curve's estimates, goodness of fit and notices as a JSON-serialisable dict."""
    entry: dict[str, Any] = {
        "name": fit_result.name,
        "task": format_task_option(model),
        "trials": 0,
        "determined": False,
    }
    if isinstance(fit_result.summary, DetectionSummary):
        outcomes = fit_result.summary.posterior.outcomes
        entry |= {"trials": int(sum(outcomes)), "determined": True}
        entry |= {outcome_name: int(count) for outcome_name, count in outcomes._asdict().items()}
        entry |= {estimate_name: estimate.as_dict() for estimate_name, estimate in fit_result.summary.estimates.items()}
    elif summary := fit_result.summary:
        posterior = summary.posterior
        direction = "rising" if posterior.sign > 0 else "falling"
        entry |= {
            "trials": int(posterior.data.trials.sum()),
            "direction": direction if posterior.is_direction_known and model.task != "simultaneity" else None,
            "determined": summary.is_identified,
            "mu_range": posterior.flat_region.mu,
            "sigma_range": posterior.flat_region.sigma,
            **{estimate_name: estimate.as_dict() for estimate_name, estimate in summary.all_estimates.items()},
            "prior_share": compute_prior_weights(posterior),
            "threshold_percent": summary.threshold_percent,
            "next_level": float(to_stimulus_units(np.array(summary.next_level), model)),
        }
    if fit_result.goodness:
        entry["fit"] = _build_goodness_json(model, fit_result, fit_result.goodness)
    return entry | {"notes": [notice.text for notice in iter_notices(fit_result, model)]}


def _build_goodness_json(model: Model, fit_result: FitResult, goodness: GoodnessOfFit) -> dict[str, Any]:
    better_model, residuals = (
        fit_result.recommendation and fit_result.recommendation.alternative,
        goodness.residuals.tolist(),
    )
    return {
        "deviance": goodness.deviance,
        "df": goodness.degrees_of_freedom,
        "p": goodness.p_value,
        "levels": to_stimulus_units(goodness.x, model).tolist(),
        "residuals": residuals[0]
        if len(residuals) == 1
        else dict(zip(get_responses(model.task), residuals, strict=True)),
        "shapes": [
            dict(zip(("shape", "log_bayes_factor", "probability"), shape_result, strict=True))
            for shape_result in fit_result.shape_ranking
        ],
        "better_task": format_task_option(better_model.model)
        if better_model and better_model.kind != "lapses"
        else None,
    }


def build_comparison_json(comparison: Comparison) -> dict[str, Any]:
    """Return the contrasts between two curves as a JSON-serialisable dict."""
    contrasts = {
        contrast_name: contrast and contrast.estimate.as_dict() | {"p_larger": contrast.probability_greater}
        for contrast_name, contrast in comparison.contrasts.items()
    }
    return {"first": comparison.first_name, "second": comparison.second_name, **contrasts}


def format_curve_text(model: Model, fit_result: FitResult) -> str:
    """Format one curve's estimates, goodness of fit and notices as text."""
    lines = [sanitize_text(fit_result.name)]
    if summary := fit_result.summary:
        trial_count = summary.posterior.data.trials.sum()
        direction = tables.format_direction(summary.posterior).strip("–") if isinstance(summary, Summary) else ""
        lines[0] += ": " + ", ".join(
            filter(None, [f"{trial_count:,.0f} trials", direction.lower(), display_names.get_task_name(model).lower()])
        )
        lines.append(common.format_table(tables.build_estimates_table(summary)))
    if fit_result.curve_summary:
        lines.append(f"Next trial: {tables.format_next_level(fit_result.curve_summary)}")
    if goodness := fit_result.goodness:
        lines.append(
            f"Deviance {goodness.deviance:.2f} on {goodness.degrees_of_freedom} df, predictive p {goodness.p_value:.3f}"
        )
    if fit_result.shape_ranking:
        lines.append(
            "Shapes: " + ", ".join(f"{shape} {probability:.0%}" for shape, _, probability in fit_result.shape_ranking)
        )
    return "\n".join(lines + [sanitize_text(notice.text) for notice in iter_notices(fit_result, model)])
