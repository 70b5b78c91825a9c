"""Estimate recall and precision of any set of retrieved records from the random sample."""

import math
from dataclasses import dataclass

import numpy as np

from core.common.numbers import BoolArray, FloatArray
from core.retrieval.screening.sampling import Sample
from core.retrieval.table.performance import DRAW_COUNT, JEFFREYS_PRIOR, Rate, adjust_for_seeds


@dataclass(frozen=True)
class Rates:
    """Recall and precision with their intervals."""

    recall: Rate
    precision: Rate


def estimate_sample_rates(sample: Sample, retrieved_mask: BoolArray) -> Rates | None:
    """Estimate recall and precision with 95% intervals, or return None without a usable sample.

    The skipped and the retrieved records are two strata of known sizes N₀ and N₁. With r relevant among the n sampled
    of a stratum, its relevant proportion is p ~ Beta(r + ½, n − r + ½). Precision is p₁, and recall is N₁p₁ / (N₀p₀ +
    N₁p₁). Estimates are posterior means, or exact proportions if every record is judged. `retrieved_mask` must have
    been chosen independently of the sample's judgements.
    """
    if not sample.is_usable:
        return None
    strata = np.stack([~retrieved_mask, retrieved_mask])
    stratum_sizes = strata.sum(axis=1)
    relevant_counts, irrelevant_counts = (
        (strata & (sample.grades > 0)).sum(axis=1),
        (strata & (sample.grades == 0)).sum(axis=1),
    )
    proportions = np.random.default_rng(0).beta(
        relevant_counts + JEFFREYS_PRIOR, irrelevant_counts + JEFFREYS_PRIOR, (DRAW_COUNT, 2)
    )
    recall = _summarise_draws(
        proportions[:, 1] * stratum_sizes[1] / (proportions @ stratum_sizes),
        relevant_counts[1],
        relevant_counts[0],
        sample.is_census,
    )
    precision = (
        _summarise_draws(proportions[:, 1], relevant_counts[1], irrelevant_counts[1], sample.is_census)
        if stratum_sizes[1]
        else Rate(math.nan)
    )
    return Rates(*adjust_for_seeds(recall, precision, sample.seed_fraction))


def _summarise_draws(draws: FloatArray, hit_count: int, miss_count: int, is_census: bool) -> Rate:
    """Summarise `draws` as a rate, whose interval extends to 0 without hits and to 1 without misses."""
    lower, upper = np.quantile(draws, [0.025, 0.975]).tolist()
    if is_census and not hit_count + miss_count:
        return Rate(math.nan)
    mean = float(hit_count / (hit_count + miss_count) if is_census else draws.mean())
    return Rate(
        mean, min(lower, mean) if hit_count else 0.0, max(upper, mean) if miss_count or not draws.any() else 1.0
    )
