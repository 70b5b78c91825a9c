"""Choose the cost c that meets a recall target with high probability, not only in expectation."""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from core.retrieval.table.estimates import TIE_TOLERANCE, CategoryEstimates
from core.retrieval.table.performance import (
    JEFFREYS_PRIOR,
    TARGET_PROBABILITY,
    Performance,
    PrecisionRecallCurve,
    sum_by_threshold,
)

_SAMPLE_GROWTH_FACTORS = 1.25, 1.5, 2, 3, 4, 6, 10  # the larger samples that are tried, as multiples of the present one
_MAX_WORKLOAD_RATIO = 0.9  # report a forecast only if it cuts the workload by a tenth


@dataclass(frozen=True)
class WorkloadForecast:
    """The fraction to retrieve that would probably meet the target after `judgement_count` more judgements."""

    judgement_count: int
    retrieved_fraction: float


def find_cost_for_recall(
    curve: PrecisionRecallCurve, evaluate_at_cost: Callable[[float], Performance], target_recall: float
) -> float:
    """Return the highest rounded c that meets `target_recall`, or else 0, which retrieves all that has evidence."""

    def is_target_met(step: int) -> bool:
        return evaluate_at_cost(float(curve.cost[step])).recall_lower_bound >= target_recall * (
            1 - 1_000 * TIE_TOLERANCE
        )

    step = bisect_left(range(len(curve.cost)), True, key=is_target_met)
    return curve.round_cost(step) if step < len(curve.cost) else 0.0


def predict_workload(
    estimates: CategoryEstimates, curve: PrecisionRecallCurve, target_recall: float, retrieved_fraction: float
) -> WorkloadForecast | None:
    """Find the smallest larger sample that would clearly cut the workload if the current estimates held.

    Among R relevant records, a threshold expected to miss the fraction q has recall ~ Beta(R(1 − q) + ½, Rq + ½).
    """
    cells, sizes = estimates.data.cells, estimates.data.sizes
    if estimates.data.is_theta_known or not cells[:, 1:].any():
        return None
    tables = sum_by_threshold(curve.cost, estimates.ratio, estimates.expected_fractions)
    miss_fractions, fractions = (
        tables[:, 0, 1:].sum(axis=1) / estimates.expected_fractions[:, 1:].sum(),
        tables[:, 1].sum(axis=1),
    )
    miss_fractions = np.clip(miss_fractions, 0, 1)
    for growth_factor in _SAMPLE_GROWTH_FACTORS:
        if sizes is not None and growth_factor * cells.sum() > sizes.sum():
            break
        relevant_count = growth_factor * cells[:, 1:].sum()
        recall_bounds = betaincinv(
            relevant_count * (1 - miss_fractions) + JEFFREYS_PRIOR,
            relevant_count * miss_fractions + JEFFREYS_PRIOR,
            1 - TARGET_PROBABILITY,
        )
        min_fraction = fractions[recall_bounds >= target_recall].min(initial=1)
        if min_fraction <= _MAX_WORKLOAD_RATIO * retrieved_fraction:
            return WorkloadForecast(10 * math.ceil((growth_factor - 1) * cells.sum() / 10), float(min_fraction))
    return None
