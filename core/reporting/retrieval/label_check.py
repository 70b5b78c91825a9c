"""Sentences on whether imported labels are a random sample."""

from core.analysis.retrieval.label_check import NonRandomReason
from core.common.messages import tr
from core.retrieval.judgement_log import LabelSet


def describe_label_check(label_set: LabelSet, reason: NonRandomReason | None) -> str:
    """Return why `label_set` is not a random sample, or that it is presumed to be one if `reason` is None."""
    match reason:
        case None:
            return tr(
                "The imported judgements could be a random sample, and are taken as one. "
                "Until that is confirmed, the intervals are widened to allow for a few known papers among them."
            )
        case NonRandomReason.SCREENING_TOOL:
            text = tr("They come from {tool}, where records are seldom read in random order.", tool=label_set.tool)
        case NonRandomReason.RANKED_OR_PICKED:
            text = tr("Some of them were ranked or picked by hand.")
        case NonRandomReason.MOSTLY_RELEVANT:
            text = tr("Nearly all of them are relevant.")
        case NonRandomReason.DISTINCT_TEXT:
            text = tr("Their text differs from that of the other records.")
    count = f"{label_set.stop - label_set.start:,}"
    return tr("The {count} imported judgements are not a random sample.", count=count) + " " + text
