"""Sentences on the progress of a screening and on its stopping rules."""

import math

from core.common.messages import format_excerpt, tr
from core.common.numbers import format_percent, format_rounded
from core.retrieval.screening import stopping_rules
from core.retrieval.screening.status import ScreeningStatus


def format_floored_percent(fraction: float) -> str:
    """Format `fraction` as a percentage rounded down to 0.1, as a lower bound must be."""
    return f"{math.floor(1000 * fraction + 1e-9) / 10:g}%"


def format_progress(status: ScreeningStatus) -> str:
    """Format the numbers of read and relevant records as a sentence."""
    counts = {
        "read": f"{status.read_count:,}",
        "records": f"{status.record_count:,}",
        "found": f"{status.relevant_count:,}",
    }
    if len(status.counts_by_grade) == 1:
        return tr("Screened {read} of {records}; {found} relevant.", **counts)
    grades = ", ".join(
        f"{format_excerpt(name, 20)} {count:,}" for name, count in reversed(status.counts_by_grade.items())
    )
    return tr("Screened {read} of {records}; {found} included ({grades}).", grades=grades, **counts)


def describe_cost_rule(status: ScreeningStatus) -> tuple[str, str]:
    """Return the result of the cost rule and its explanation."""
    if status.is_complete:
        return tr("All records are screened."), ""
    if status.next_probability is None:
        unread_count = status.record_count - status.read_count
        remaining_count = min(stopping_rules.MIN_RANKED_COUNT - status.recent_ranked_count, unread_count)
        explanation = tr("Screen {count} more records in priority order.", count=remaining_count)
        if status.recent_ranked_count < status.ranked_count:
            explanation = tr("The estimate starts again after an import.") + " " + explanation
        return tr("Too early to say."), explanation
    if status.next_probability < 0.5:
        rate_text = tr(
            "About 1 in {count} of the next records is relevant.",
            count=f"{float(f'{1 / status.next_probability:.2g}'):,g}",
        )
    else:
        rate_text = tr("Most of the next records are relevant.")
    if status.exceeds_cost_ratio:
        return tr("The expected benefit still exceeds the cost."), rate_text
    caveat = tr(
        "That is too few for c = {cost}, but relevant records may remain.", cost=format_rounded(status.settings.cost)
    )
    return tr("The expected benefit no longer exceeds the cost."), f"{rate_text} {caveat}"


def describe_recall_rule(status: ScreeningStatus) -> tuple[str, str]:
    """Return the result of the recall rule and its explanation."""
    target = format_floored_percent(status.settings.recall)
    if status.is_complete:
        return tr("All records are screened."), ""
    if status.recall_lower_bound is None:
        explanation = tr(
            "Not even {recall} can be shown with 95% confidence.",
            recall=format_percent(stopping_rules.MIN_RECALL_BOUND),
        )
    else:
        explanation = tr(
            "With 95% confidence, you have found at least {recall} of the relevant records in this collection.",
            recall=format_floored_percent(status.recall_lower_bound),
        )
    if status.skipped_count:
        explanation += " " + tr("Skipped records count as missed: {count}.", count=f"{status.skipped_count:,}")
    if status.late_unread_count and not status.is_recall_reached:
        explanation += " " + tr("Unread records from later imports: {count}.", count=f"{status.late_unread_count:,}")
    if status.is_recall_reached:
        return tr("A recall of {recall} is assured.", recall=target), explanation if status.recall_lower_bound else ""
    return tr("A recall of {recall} is not yet assured.", recall=target), explanation
