"""The effects of covariates as sentences and a table."""

from core.common.messages import tr
from core.psychometric.group.summary import CovariateEstimate, GroupSummary
from core.reporting.psychometric.curve.tables import get_endpoint_labels
from core.reporting.psychometric.display_names import get_measure_name
from core.reporting.psychometric.group.formatting import (
    describe_effect_size,
    describe_probability,
    format_effect_name,
    make_interval_entries,
)
from core.reporting.psychometric.group.tables import get_scale_name
from core.reporting.results import ResultTable, TableEntry, make_percent_entry


def describe_covariate_effect(covariate_estimate: CovariateEstimate, measure_name: str) -> str:
    """Return a sentence on how a measure, or an effect on it, changes for each unit of a covariate."""
    effect, estimate = covariate_estimate.effect, covariate_estimate.estimate
    placeholders = {"measure": measure_name, "covariate": covariate_estimate.covariate}
    if not estimate.is_identified:
        return tr("The data do not determine how the {measure} changes with {covariate}.", **placeholders)
    placeholders |= {
        "size": describe_effect_size(estimate, covariate_estimate.measure),
        "chance": describe_probability(covariate_estimate.p_larger),
    }
    if effect is None:
        return tr("For each unit of {covariate}, the {measure} changes by {size} ({chance}).", **placeholders)
    return tr(
        "For each unit of {covariate}, the effect “{effect}” on the {measure} changes by {size} ({chance}).",
        effect=format_effect_name(effect),
        **placeholders,
    )


def build_covariates_table(summary: GroupSummary) -> ResultTable:
    """Build a table of the change in each measure, and in each within-participant effect, per unit of a covariate."""
    rows: list[list[TableEntry]] = [
        [
            covariate_estimate.covariate,
            format_effect_name(covariate_estimate.effect) if covariate_estimate.effect else tr("Mean of all cells"),
            get_measure_name(covariate_estimate.measure),
            get_scale_name(covariate_estimate.measure),
            *make_interval_entries(covariate_estimate.estimate),
            make_percent_entry(covariate_estimate.p_larger),
        ]
        for covariate_estimate in summary.covariate_estimates
    ]
    headers = [tr("Covariate"), tr("Contrast"), tr("Measure"), tr("Scale"), tr("Change per unit")]
    headers += [*get_endpoint_labels(summary.interval), tr("P(larger)")]
    return ResultTable(tr("Covariate effects"), headers, rows)
