"""Psychometric results as tables."""

import math
from copy import replace
from operator import attrgetter

import numpy as np

from core.analysis.psychometric.fitter import FitResult
from core.common.messages import tr
from core.common.numbers import format_exact, format_rounded
from core.psychometric.curve.comparison import Comparison
from core.psychometric.curve.estimate import Estimate
from core.psychometric.curve.goodness_of_fit import GoodnessOfFit, is_poor_fit
from core.psychometric.curve.model_comparison import ShapeRanking
from core.psychometric.curve.posterior import Posterior
from core.psychometric.curve.prior_influence import compute_prior_weights
from core.psychometric.curve.quantities import get_threshold_percent, to_stimulus_units
from core.psychometric.curve.summary import Summary
from core.psychometric.detection.posterior import DetectionPosterior
from core.psychometric.detection.summary import ConditionSummary
from core.psychometric.model.responses import ALL_RESPONSES, get_responses
from core.psychometric.model.settings import Model
from core.psychometric.study import Study
from core.reporting.psychometric import display_names
from core.reporting.psychometric.curve.notices import iter_notices
from core.reporting.psychometric.display_names import get_contrast_labels
from core.reporting.psychometric.label_columns import build_label_columns
from core.reporting.results import (
    FormattedNumber,
    ResultTable,
    TableEntry,
    make_integer_entry,
    make_number_entry,
    make_percent_entry,
)

_SOURCE_PARAMETERS = {"pse": "mu", "window": "criterion"} | dict.fromkeys(
    ("jnd", "width", "slope", "weibull_beta"), "sigma"
)
_MIN_REPORTED_PRIOR_WEIGHT = 0.1  # Applies to the default priors.


def make_estimate_entry(estimate: Estimate) -> TableEntry:
    """Return a table entry with the point estimate, or else a one-sided bound, or else a dash."""
    if estimate.is_identified:
        return make_number_entry(estimate.value, estimate.uncertainty)
    if not math.isnan(estimate.lower):
        return "> " + format_rounded(estimate.lower)
    return "–" if math.isnan(estimate.upper) else "< " + format_rounded(estimate.upper)


def _make_endpoint_entries(estimate: Estimate) -> list[TableEntry]:
    return [
        make_number_entry(value, estimate.uncertainty) if estimate.is_identified else ""
        for value in (estimate.lower, estimate.upper)
    ]


def get_endpoint_labels(interval: float) -> list[str]:
    """Return the percentile labels of the two endpoints at the credible level `interval`."""
    return [
        display_names.format_exact_percent((1 - interval) / 2),
        display_names.format_exact_percent((1 + interval) / 2),
    ]


def _get_row_labels(summary: ConditionSummary, include_derived: bool) -> dict[str, str]:
    model, reporting_options = summary.posterior.model, summary.reporting
    labels = display_names.get_quantity_names(
        model, get_threshold_percent(model, reporting_options), reporting_options.jnd_percent
    )
    if isinstance(summary, Summary) and model.has_criterion and summary.threshold.is_midpoint:
        del labels["threshold"]  # it would repeat the PSE
    if include_derived:
        labels |= {
            key: name
            for key, name in display_names.get_derived_quantity_names(model).items()
            if key in summary.all_estimates
        }
    return labels


def _get_reported_prior_weights(summary: Summary, include_small: bool) -> dict[str, float]:
    """Return the prior's weight in each quantity, or an empty dict if the table should have no such column."""
    model, prior_weights = summary.posterior.model, compute_prior_weights(summary.posterior)
    has_custom_prior = model.mu_prior or model.sigma_prior or model.lapse_max
    is_prior_influential = (
        summary.is_identified and max(prior_weights["mu"], prior_weights["sigma"]) > _MIN_REPORTED_PRIOR_WEIGHT
    )
    if model.steps or not (include_small or has_custom_prior or is_prior_influential):
        return {}
    prior_weights |= {
        key: prior_weights[source] for key, source in _SOURCE_PARAMETERS.items() if source in prior_weights
    }
    if summary.threshold.is_midpoint:
        prior_weights["threshold"] = prior_weights["mu"]
    return prior_weights


def build_estimates_table(summary: ConditionSummary, include_derived: bool = True) -> ResultTable:
    """Tabulate one curve's estimates. `include_derived` adds derived quantities and even small prior weights."""
    model = summary.posterior.model
    prior_weights = _get_reported_prior_weights(summary, include_derived) if isinstance(summary, Summary) else {}
    rows = []
    for key, name in _get_row_labels(summary, include_derived).items():
        estimate = (summary.all_estimates if include_derived else summary.estimates)[key]
        if estimate.is_textbook:
            estimate = replace(estimate, sd=estimate.uncertainty / 1_000)  # Three extra digits for manual verification.
        if model.steps or not estimate.is_identified:
            point_entries = [make_estimate_entry(estimate), make_number_entry(estimate.mode, estimate.uncertainty)]
        else:
            point_entries = [
                make_number_entry(value, estimate.uncertainty) for value in (estimate.mean, estimate.median)
            ]
        weight_entries = (
            [make_percent_entry(prior_weights.get(key) if estimate.is_identified else None)] if prior_weights else []
        )
        rows.append([name, *point_entries, *_make_endpoint_entries(estimate), *weight_entries])
    headers = [
        "",
        tr("Mean") if summary.is_identified else tr("Mean or bound"),
        tr("Mode") if model.steps else tr("Median"),
        *get_endpoint_labels(summary.reporting.interval),
    ]
    return ResultTable(tr("Estimates"), headers + ([tr("Prior")] if prior_weights else []), rows)


def format_direction(posterior: Posterior) -> str:
    """Return "Rising" or "Falling", or a dash if the direction is unknown or does not apply."""
    if posterior.model.task == "simultaneity" or not posterior.is_direction_known:
        return "–"
    return tr("Rising") if posterior.sign > 0 else tr("Falling")


def format_next_level(summary: Summary) -> str:
    """Format the most informative level to a tenth of σ or of the uncertainty in μ, as near levels are equivalent."""
    posterior = summary.posterior
    level = float(to_stimulus_units(np.array(summary.next_level), posterior.model))
    mu = posterior.marginals["mu"]
    sigma = max(
        posterior.marginals["sigma"].compute_quantile(0.5),
        2 * (mu.compute_quantile(0.975) - mu.compute_quantile(0.025)),
    )
    sigma = min(sigma, posterior.priors.width)
    return format_rounded(level, sigma * level * math.log(10) if posterior.model.has_log_axis else sigma)


def _get_column_quantities(study: Study, results: list[FitResult], is_export: bool) -> dict[str, str]:
    model, summaries = study.model, [fit_result.curve_summary for fit_result in results if fit_result.curve_summary]
    quantities = display_names.get_quantity_names(
        model, get_threshold_percent(model, study.reporting), study.reporting.jnd_percent
    )
    if (model.has_criterion or not is_export) and all(summary.threshold.is_midpoint for summary in summaries):
        quantities.pop("threshold", None)  # it would repeat the PSE
    if is_export:
        available_keys = {key for summary in summaries for key in summary.all_estimates}
        quantities |= {
            key: name for key, name in display_names.get_derived_quantity_names(model).items() if key in available_keys
        }
    return quantities


def _list_detail_headers(model: Model, is_export: bool) -> tuple[list[str], list[str]]:
    """Return the headers of the task's own columns, before the estimates and after them."""
    if model.is_signal_detection:
        return [], list(display_names.get_outcome_names().values())
    leading_headers = [] if model.task == "simultaneity" else [tr("Direction")]
    if not is_export:
        return [*leading_headers, tr("Fit p")], []
    return leading_headers, [tr("μ from"), tr("μ to"), tr("σ from"), tr("σ to"), tr("Deviance"), tr("Predictive p")]


def _make_detail_entries(
    summary: ConditionSummary, goodness: GoodnessOfFit | None, curve_count: int, is_export: bool
) -> tuple[list[TableEntry], list[TableEntry]]:
    """Return the entries under `_list_detail_headers`."""
    if not isinstance(summary, Summary):
        return [], list(map(make_integer_entry, summary.posterior.outcomes))
    posterior = summary.posterior
    leading_entries: list[TableEntry] = [] if posterior.model.task == "simultaneity" else [format_direction(posterior)]
    if not is_export:
        return [*leading_entries, _make_goodness_of_fit_entry(summary.goodness_of_fit, curve_count)], []
    trailing_entries = list(map(make_number_entry, (*posterior.flat_region.mu, *posterior.flat_region.sigma)))
    if goodness:
        trailing_entries += [make_number_entry(goodness.deviance), _make_p_value_entry(goodness.p_value)]
    return leading_entries, trailing_entries


def build_conditions_table(study: Study, results: list[FitResult], is_export: bool = False) -> ResultTable:
    """Build a table with a row per curve. `is_export` adds SDs, medians, derived quantities, ranges and notices."""
    quantities = _get_column_quantities(study, results, is_export)
    statistic_names = [
        *get_endpoint_labels(study.reporting.interval),
        *([tr("SD"), tr("Mode"), tr("Median")] if is_export else []),
    ]
    label_headers, labels = build_label_columns(study, is_export)
    leading_headers, trailing_headers = _list_detail_headers(study.model, is_export)
    headers = [*label_headers, tr("Trials"), *leading_headers]
    for name in quantities.values():
        headers += [
            name,
            *(f"{name} {statistic_name}" if is_export else statistic_name for statistic_name in statistic_names),
        ]
    headers += [*trailing_headers, *([tr("Notes")] if is_export else [])]
    rows = []
    for fit_result, row_labels in zip(results, labels, strict=True):
        row: list[TableEntry] = [*row_labels]
        if summary := fit_result.summary:
            leading_entries, trailing_entries = _make_detail_entries(
                summary, fit_result.goodness, len(results), is_export
            )
            row += [make_integer_entry(summary.posterior.data.trials.sum()), *leading_entries]
            for key in quantities:
                row += _make_estimate_entries(
                    (summary.all_estimates if is_export else summary.estimates).get(key, Estimate()), is_export
                )
            row += trailing_entries
        row += [""] * (len(headers) - len(row))
        if is_export:
            row[-1] = " ".join(notice.text for notice in iter_notices(fit_result, study.model))
        rows.append(row)
    return ResultTable(tr("Results"), headers, rows)


def _make_estimate_entries(estimate: Estimate, is_export: bool) -> list[TableEntry]:
    extra_entries = [
        make_number_entry(estimate.sd, estimate.sd),
        *(make_number_entry(value, estimate.uncertainty) for value in (estimate.mode, estimate.median)),
    ]
    return [make_estimate_entry(estimate), *_make_endpoint_entries(estimate), *(extra_entries if is_export else [])]


def _make_p_value_entry(p: float) -> FormattedNumber:
    return FormattedNumber(p, "< 0.001" if p < 0.001 else f"{p:.3f}")


def _make_goodness_of_fit_entry(goodness: GoodnessOfFit, curve_count: int) -> FormattedNumber:
    text = _make_p_value_entry(goodness.p_value).text
    return FormattedNumber(
        goodness.p_value, tr("poor: {p}", p=text) if is_poor_fit(goodness.p_value, curve_count) else text
    )


def build_goodness_of_fit_table(goodness: GoodnessOfFit) -> ResultTable:
    """Build the table of deviance, degrees of freedom and predictive p-value."""
    rows: list[list[TableEntry]] = [
        [tr("Deviance"), make_number_entry(goodness.deviance)],
        [tr("Degrees of freedom"), make_integer_entry(goodness.degrees_of_freedom)],
        [tr("Predictive p"), _make_p_value_entry(goodness.p_value)],
    ]
    return ResultTable(tr("Goodness of fit"), [tr("Measure"), tr("Value")], rows)


def build_shapes_table(shape_ranking: ShapeRanking) -> ResultTable:
    """Build the table of each shape's log Bayes factor and posterior probability."""
    rows = [
        [
            display_names.get_shape_names()[shape],
            make_number_entry(log_bayes_factor, 0.1),
            make_percent_entry(probability),
        ]
        for shape, log_bayes_factor, probability in shape_ranking
    ]
    return ResultTable(tr("Sigmoid comparison"), [tr("Sigmoid"), tr("Log Bayes factor"), tr("Probability")], rows)


def build_comparison_table(comparison: Comparison, interval: float) -> ResultTable:
    """Build the table of contrasts between two conditions."""
    rows: list[list[TableEntry]] = []
    for key, contrast in comparison.contrasts.items():
        title, operator_symbol = get_contrast_labels(comparison)[key]
        name = f"{title}: {comparison.second_name} {operator_symbol} {comparison.first_name}"
        if contrast is None:
            rows.append([name, "–", "", "", "", ""])
        else:
            probability_entries = [
                make_percent_entry(contrast.probability_greater),
                make_percent_entry(1 - contrast.probability_greater),
            ]
            rows.append(
                [
                    name,
                    make_estimate_entry(contrast.estimate),
                    *_make_endpoint_entries(contrast.estimate),
                    *probability_entries,
                ]
            )
    headers = ["", tr("Estimate"), *get_endpoint_labels(interval), tr("P(larger)"), tr("P(smaller)")]
    return ResultTable(tr("Comparison"), headers, rows)


def build_data_table(study: Study) -> ResultTable:
    """Build a re-importable table of all entered counts, including those that the task does not use."""
    task, curves = study.model.task, study.curves
    responses = [
        response
        for response in ALL_RESPONSES
        if response in get_responses(task)
        or any(getattr(row, response) != "" for curve in curves for row in curve.counts.rows)
    ]
    factors = dict.fromkeys(factor for curve in curves for factor, _ in curve.factors)
    labels = [(tr("Participant"), [curve.participant for curve in curves])]
    labels += [(factor, [dict(curve.factors).get(factor, "") for curve in curves]) for factor in factors]
    labels += [(tr("Curve name"), [curve.title if curve.session else curve.name for curve in curves])]
    labels = [(title, texts) for title, texts in labels if any(texts)]
    exclusion_notes = {
        name: tr("participant left out") + (f": {reason}" if reason else "")
        for name, reason in study.excluded_participants
    }
    get_cells = attrgetter("level", *responses)
    rows = [
        [
            *(texts[index] for _, texts in labels),
            *(cell if isinstance(cell, str) else FormattedNumber(cell, format_exact(cell)) for cell in get_cells(row)),
            exclusion_notes.get(curve.participant, "" if row.included else tr("left out")),
        ]
        for index, curve in enumerate(curves)
        for row in curve.counts.rows
    ]
    count_headers = [display_names.get_response_name(task, response) for response in responses]
    level_header = tr("Signal") if study.model.is_signal_detection else study.stimulus or tr("Level")
    headers = [*(title for title, _ in labels), level_header, *count_headers, tr("Left out")]
    return ResultTable(tr("Data"), headers, rows)


def build_grid_tables(posterior: Posterior | DetectionPosterior) -> list[ResultTable]:
    """Build tables of the joint and marginal posteriors. Adaptive cells differ in size, so each cell's mass is
    included.
    """
    joint_posterior = posterior.joint
    coordinates = np.meshgrid(joint_posterior.x, joint_posterior.y, indexing="ij")
    joint_rows = (
        np.stack([*coordinates, joint_posterior.mass, joint_posterior.node_density], axis=-1).reshape(-1, 4).tolist()
    )
    symbols = display_names.PARAMETER_SYMBOLS
    marginal_rows: list[list[TableEntry]] = [
        [symbols[name], *(FormattedNumber(value, "") for value in row_values)]
        for name, marginal in posterior.marginals.items()
        for row_values in zip(marginal.values.tolist(), marginal.mass.tolist(), marginal.density.tolist(), strict=True)
    ]
    value_headers = [tr("Probability"), tr("Density")]
    return [
        ResultTable(
            tr("Posterior grid"),
            [*(symbols[name] for name in posterior.model.joint_parameters), *value_headers],
            [[FormattedNumber(value, "") for value in row] for row in joint_rows],
        ),
        ResultTable(tr("Marginals"), [tr("Parameter"), tr("Value"), *value_headers], marginal_rows),
    ]
