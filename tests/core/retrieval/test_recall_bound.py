"""The anytime-valid bound on missed records."""

from itertools import combinations

import numpy as np
import pytest

from core.retrieval.screening.recall_bound import Stratum, compute_e_value, compute_missed_bound, count_allowed_misses
from core.retrieval.screening.stopping_rules import find_recall_stop


def make_stratum(labels, read_count):
    return Stratum(labels[:read_count], np.ones(read_count, bool), len(labels) - read_count)


def enumerate_orders(record_count, relevant_count):
    indices = np.arange(record_count)
    return [np.isin(indices, relevant_indices) for relevant_indices in combinations(indices, relevant_count)]


def simulate_ranking(record_count, seed):
    return np.random.default_rng(seed).random(record_count) < 0.7 / (1 + (np.arange(record_count) / 60) ** 2.5)


def test_e_value_matches_a_manual_calculation():
    # K = 1 has a single start. Two irrelevant draws from 4 records have null probabilities 1/4 and 1/3.
    expected = 0.9 / ((1 - 0.95 / 4) * (1 - 0.95 / 3)) + 0.1 / ((1 - 0.5 / 4) * (1 - 0.5 / 3))
    assert compute_e_value(make_stratum(np.zeros(4, bool), 2), 1) == pytest.approx(expected)


@pytest.mark.parametrize("read_count", [1, 4, 7])
def test_e_value_has_a_mean_of_at_most_one_over_all_random_orders(read_count):
    # 8 relevant records leave at least one unread, so the true hypothesis is defined in each order.
    orders = enumerate_orders(12, 8)
    e_values = [compute_e_value(make_stratum(order, read_count), order[read_count:].sum()) for order in orders]
    assert 0.9 < np.mean(e_values) <= 1 + 1e-12


def test_bound_is_rarely_exceeded_at_any_time_over_all_random_orders():
    def is_ever_exceeded(order):
        counts = np.flatnonzero(order)  # the e-value peaks just before each relevant record
        return any(compute_e_value(make_stratum(order, count), order[count:].sum()) >= 25 for count in counts)

    assert 0 < np.mean([is_ever_exceeded(order) for order in enumerate_orders(60, 2)]) <= 0.04


@pytest.mark.parametrize("seed", range(4))
def test_bisection_finds_the_largest_count_that_is_not_rejected(seed):
    for labels in (simulate_ranking(500, seed), np.random.default_rng(seed).random(500) < 0.15):
        for read_count in (150, 300, 420):
            stratum = make_stratum(labels, read_count)
            unrejected_counts = [count for count in range(1, 501) if compute_e_value(stratum, count) < 25]
            assert compute_missed_bound([stratum], 500) == max(unrejected_counts, default=0)


def test_first_stop_equals_a_check_after_every_record():
    labels = simulate_ranking(400, 0)
    expected = next(
        count
        for count in range(1, 401)
        if compute_missed_bound([make_stratum(labels, count)], count_allowed_misses(labels[:count].sum(), 0.9))
        is not None
        and labels[:count].any()
    )
    assert find_recall_stop(labels, 0.9) == expected < 400


def test_bulk_exclusion_by_hand_does_not_strengthen_earlier_draws():
    labels = np.r_[np.ones(20, bool), np.zeros(980, bool)]
    draws_only_stratum = Stratum(labels[:120], np.ones(120, bool), 880)
    bulk_excluded_stratum = Stratum(labels[:950], np.arange(950) < 120, 50)
    assert compute_e_value(bulk_excluded_stratum, 5) == pytest.approx(compute_e_value(draws_only_stratum, 5))


@pytest.mark.parametrize(("found_count", "recall", "expected"), [(19, 0.95, 1), (18, 0.95, 0), (7, 0.7, 3), (9, 1, 0)])
def test_allowed_misses(found_count, recall, expected):
    assert count_allowed_misses(found_count, recall) == expected
