"""Retrieval results as tables."""

import math

from core.analysis.retrieval.decision import Decision
from core.common.messages import tr
from core.common.numbers import format_percent, format_rounded
from core.reporting.results import ResultTable, TableEntry, make_integer_entry, make_number_entry, make_percent_entry
from core.reporting.retrieval.labels import build_term_labels, format_category_label, needs_labels
from core.reporting.retrieval.notices import format_cell_name
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.retrieval_project import Estimator
from core.retrieval.screening.sampling import MIN_SAMPLE_SIZE
from core.retrieval.table.performance import Rate
from core.retrieval.table.pooling import build_membership_matrix

_HIGH_RETRIEVED_FRACTION = 0.8


def get_estimator_names() -> dict[Estimator, str]:
    """Return the translated name of each estimator."""
    return {"pooled": tr("Pooled"), "dirichlet": tr("Dirichlet"), "proportions": tr("Proportions (textbook)")}


def format_membership(is_member: bool) -> str:
    """Return ○ if `is_member`, otherwise ×."""
    return "○" if is_member else "×"


def format_decision(decision: Decision, category: int) -> str:
    """Return "Retrieve", "Skip" or "No evidence" for `category`."""
    if decision.retrieve_mask[category]:
        return tr("Retrieve")
    return tr("No evidence") if math.isnan(decision.analysis.estimates.ratio[category]) else tr("Skip")


def build_categories_table(decision: Decision) -> ResultTable:
    """Build the table of each category's counts, θ, ratio and decision."""
    estimates, grades = decision.analysis.estimates, decision.retrieval.grades
    evidence = estimates.data
    headers = [tr("Category"), *evidence.classifiers]
    headers += [] if evidence.sizes is None else [tr("Records")]
    headers += [] if evidence.is_theta_known else [f"r {grade.name}" for grade in grades]
    headers += [*(f"θ {grade.name}" for grade in grades), tr("Ratio"), tr("Sample ratio"), "P(≥ c)", tr("Decision")]
    rows = []
    for category, membership_row in enumerate(build_membership_matrix(len(evidence.classifiers))):
        row: list[TableEntry] = [format_cell_name(category), *map(format_membership, membership_row)]
        row += [] if evidence.sizes is None else [make_integer_entry(evidence.sizes[category])]
        row += [] if evidence.is_theta_known else map(make_integer_entry, evidence.cells[category])
        row += map(make_number_entry, (*estimates.theta[category], estimates.ratio[category]))
        row += [
            "" if evidence.is_theta_known else make_number_entry(estimates.sample_ratio[category]),
            make_percent_entry(decision.exceedance_probability[category]),
        ]
        rows.append([*row, format_decision(decision, category)])
    if needs_labels(decision):
        labels = build_term_labels(decision)
        headers.append(tr("Has"))
        rows = [[*row, format_category_label(labels, category)] for category, row in enumerate(rows)]
    return ResultTable(tr("Categories"), headers, rows)


def build_rate_row(name: str, rate: Rate) -> list[TableEntry]:
    """Build a table row with `name`, the mean of `rate` and its 95% interval."""
    return [
        name,
        make_percent_entry(rate.mean),
        "" if math.isnan(rate.lower) else f"{format_percent(rate.lower)} – {format_percent(rate.upper)}",
    ]


def _build_counts_table(decision: Decision) -> ResultTable:
    grades, sample = decision.retrieval.collection.grades, decision.analysis.sample
    assert sample
    counts = {
        tr("Records"): len(grades),
        tr("Judged"): int((grades != UNJUDGED).sum()),
        tr("Judged relevant"): int((grades > 0).sum()),
    }
    # Otherwise the sample is only the few judged records that lead the random order by chance.
    if sample.size >= MIN_SAMPLE_SIZE or decision.retrieval.collection.log.match_origin("random").any():
        counts[tr("In the random sample")] = sample.size
    return ResultTable(
        tr("Counts"), ["", tr("Value")], [[name, make_integer_entry(count)] for name, count in counts.items()]
    )


def describe_recall_target(decision: Decision) -> str:
    """Describe the cost chosen for the recall target, and the expected effect of more judgements."""
    target, metrics = decision.retrieval.recall_target, decision.performance
    if target is None:
        return ""
    if math.isnan(metrics.recall_lower_bound):
        return tr("The target applies once there is a sample with relevant documents.")
    if metrics.recall_lower_bound < target and not math.isclose(metrics.recall_lower_bound, target):
        return tr("No cost keeps that recall, since some categories have no evidence.")
    placeholders = {
        "cost": format_rounded(decision.retrieval.cost),
        "share": format_percent(metrics.retrieved_fraction),
    }
    if decision.analysis.estimates.data.is_theta_known:
        return tr("c = {cost} reaches the target, for reading {share} of the documents.", **placeholders)
    description = tr(
        "c = {cost} keeps the target with 90% probability, for reading {share} of the documents.", **placeholders
    )
    if forecast := decision.workload_forecast:
        judgement_count, forecast_percent = f"{forecast.judgement_count:,}", format_percent(forecast.retrieved_fraction)
        description += " " + tr(
            "About {count} more random judgements may cut that to {share}.",
            count=judgement_count,
            share=forecast_percent,
        )
    elif metrics.retrieved_fraction > _HIGH_RETRIEVED_FRACTION:
        description += " " + tr("More judgements alone would not let less be read. Try other terms, or screening.")
    return description


def build_summary_table(decision: Decision) -> ResultTable:
    """Build the table of recall, precision and loss, or of plain counts if rates cannot be estimated."""
    metrics, analysis = decision.performance, decision.analysis
    if not analysis.has_rates:
        return _build_counts_table(decision)
    rows: list[list[TableEntry]] = [
        build_rate_row(tr("Recall"), metrics.recall),
        build_rate_row(tr("Precision"), metrics.precision),
        [tr("Share retrieved"), make_percent_entry(metrics.retrieved_fraction), ""],
        [tr("Expected loss"), make_number_entry(metrics.loss), ""],
        [tr("Loss if you read all"), make_number_entry(metrics.retrieve_all_loss), ""],
        [tr("Loss if you read none"), make_number_entry(metrics.retrieve_none_loss), ""],
    ]
    if analysis.categories is not None:
        rows.insert(3, [tr("Records retrieved"), make_integer_entry(len(decision.retrieved_records)), ""])
        is_relevant = decision.retrieval.collection.grades > 0
        hits_text = "{part}/{whole}".format(
            part=f"{is_relevant[decision.retrieved_records].sum():,}", whole=f"{is_relevant.sum():,}"
        )
        rows.insert(4, [tr("Known found"), hits_text, ""])
    title = tr("Summary (cross-validated)") if analysis.validation else tr("Summary")
    return ResultTable(title, ["", tr("Value"), tr("95% interval")], rows)
