"""The reasons for which records and reports were excluded."""

from collections import Counter

import numpy as np

from core.common.numbers import BoolArray
from core.retrieval.team import EXCLUDED, Decisions, ReviewerJudgements

type ReasonCounts = list[tuple[str | None, int]]
"""The number of exclusions for each reason, commonest first. None counts those without a reason."""


def count_exclusion_reasons(decisions: Decisions, mask: BoolArray) -> Counter[str]:
    """Count the excluded records in `mask` by the reason of their deciding judgement, ignoring case."""
    judgements = map(decisions.get_judgement, np.flatnonzero((decisions.grades == EXCLUDED) & mask).tolist())
    reasons = [judgement.reason for judgement in judgements if judgement and judgement.reason]
    spellings = {reason.casefold(): reason for reason in reversed(reasons)}
    return Counter(spellings[reason.casefold()] for reason in reasons)


def list_used_reasons(reviewer: ReviewerJudgements) -> list[str]:
    """Return the reasons of the current exclusions by `reviewer`, in order of use."""
    current_indices = set(reviewer.entry_indices[reviewer.grades == EXCLUDED].tolist())
    reasons = (entry.reason for index, entry in enumerate(reviewer.log) if entry.reason and index in current_indices)
    return list(dict.fromkeys(reasons))


def add_unexplained_count(reason_counts: Counter[str], excluded_count: int) -> ReasonCounts:
    """Complete `reason_counts` to a total of `excluded_count`. The result is empty if no reason was given at all."""
    unexplained_count = excluded_count - reason_counts.total()
    if reason_counts and unexplained_count:
        return [*reason_counts.most_common(), (None, unexplained_count)]
    return [*reason_counts.most_common()]
