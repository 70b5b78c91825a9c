from copy import replace

import numpy as np
import pytest
from scipy import optimize, special

from core.analysis.retrieval.decision import compute_decision
from core.common.messages import InputError
from core.project.retrieval import editing
from core.reporting.retrieval.notices import iter_notices
from core.retrieval.retrieval_project import Grade
from tests.simulated import make_table_retrieval, simulate_category_counts


def decide_table(cells, **settings):
    return compute_decision(make_table_retrieval(cells, **settings))


def test_decision_rule_handles_ties_and_zeros():
    decision = decide_table([[0.1, 0.01], [0, 0.2], [0, 0], [0.5, 0.049]], source="known", cost=0.1)
    assert decision.retrieve_mask.tolist() == [True, True, False, False]
    assert "0.859" in next(iter_notices(decision)).text


def test_decimal_ties_are_retrieved_despite_rounding_error():
    for cost in (0.07, 0.1, 0.3, 1.1):
        cells = [[k / 1000, round(cost * k / 1000, 8)] for k in range(1, 257)]
        assert decide_table(cells, source="known", cost=cost).retrieve_mask.all()


def test_grades_are_weighted_by_their_values():
    retrieval = make_table_retrieval([[10, 4, 1], [10, 0, 5]], estimator="proportions")
    assert compute_decision(retrieval).analysis.estimates.ratio == pytest.approx([0.3, 0.5])
    assert compute_decision(editing.update_grade(retrieval, 1, "Some", 2.0)).analysis.estimates.ratio == pytest.approx(
        [0.9, 0.5]
    )


def test_dirichlet_certainty_is_the_reference_value():
    decision = decide_table([[6, 4], [0, 0]], estimator="dirichlet", cost=0.5)
    assert decision.exceedance_probability[0] == pytest.approx(0.711002727, abs=1e-9)
    assert decision.analysis.estimates.ratio == pytest.approx([5 / 7, 1])


@pytest.mark.parametrize("cells", [[6, 3, 2], [1, 0, 0], [40, 2, 0, 9, 1]])
def test_certainty_with_more_grades_matches_simulation(cells):
    theta = np.random.default_rng(0).dirichlet(np.add(cells, 1), 200_000)
    ratios = theta @ np.linspace(0, 1, len(cells)) / theta[:, 0]
    for cost in np.quantile(ratios, [0.05, 0.3, 0.6, 0.95]):
        certainty = decide_table([cells, cells], estimator="dirichlet", cost=float(cost)).exceedance_probability[0]
        assert certainty == pytest.approx(np.mean(ratios >= cost), abs=0.01)


def test_pooled_prior_matches_ridge_logistic_regression():
    cells = simulate_category_counts(3, document_count=200)
    design = np.array([[1, category >> 2 & 1, category >> 1 & 1, category & 1] for category in range(8)])

    def compute_loss(beta):
        log_likelihood = cells[:, 1] @ special.log_expit(design @ beta) + cells[:, 0] @ special.log_expit(
            -design @ beta
        )
        return beta[1:] @ beta[1:] / 2 + beta[0] ** 2 / 32 - log_likelihood

    p = special.expit(design @ optimize.minimize(compute_loss, np.zeros(4)).x)
    estimates = decide_table(cells).analysis.estimates
    kappa = estimates.pooled_prior.kappa
    assert estimates.ratio == pytest.approx((cells[:, 1] + kappa * p) / (cells[:, 0] + kappa * (1 - p)), rel=1e-3)


def test_pooled_estimator_shrinks_sparse_categories_but_not_large_ones():
    assert decide_table([[90, 2], [30, 25], [30, 25], [0, 0]]).retrieve_mask.tolist() == [False, False, False, True]
    assert decide_table([[95, 5], [5, 95], [5, 95], [95, 5]]).retrieve_mask.tolist() == [False, True, True, False]


def test_performance_matches_manual_calculation():
    performance = decide_table([[0.6, 0.05], [0.15, 0.2]], source="known", cost=0.5).performance
    assert [performance.recall.mean, performance.precision.mean, performance.retrieved_fraction] == pytest.approx(
        [0.8, 0.2 / 0.35, 0.35]
    )
    assert [performance.loss, performance.retrieve_all_loss, performance.retrieve_none_loss] == pytest.approx(
        [0.125, 0.375, 0.25]
    )


def test_dirichlet_intervals_match_simulation():
    cells = np.array([[60, 3], [20, 4], [9, 12], [2, 15]])
    performance = decide_table(cells, estimator="dirichlet").performance
    theta = np.random.default_rng(0).dirichlet(cells.ravel() + 1, 100_000).reshape(-1, 4, 2)
    true_positive_mass = theta[:, 2:, 1].sum(axis=1)
    for rate, draws in (
        (performance.recall, true_positive_mass / theta[..., 1].sum(axis=1)),
        (performance.precision, true_positive_mass / theta[:, 2:].sum(axis=(1, 2))),
    ):
        assert [rate.lower, rate.upper] == pytest.approx(np.quantile(draws, [0.025, 0.975]), abs=0.015)


@pytest.mark.parametrize("target", [0.3, 0.8, 0.95, 1])
def test_cost_for_recall_target_is_the_highest_that_reaches_it(target):
    retrieval = make_table_retrieval(simulate_category_counts(5))
    decision = compute_decision(replace(retrieval, recall_target=target))
    cost, ratios = decision.retrieval.cost, decision.analysis.estimates.ratio
    assert compute_decision(replace(retrieval, cost=cost)).performance.recall_lower_bound >= target - 1e-9
    higher_cost = float(ratios[decision.analysis.estimates.is_nonempty & (ratios >= cost)].min()) * 1.000001
    assert compute_decision(replace(retrieval, cost=higher_cost)).performance.recall_lower_bound < target


def test_removing_classifier_merges_counts_and_adding_assigns_them_to_non_matches():
    retrieval = make_table_retrieval([[1, 2], [3, 4], [5, 6], [0.1, 8]])
    assert editing.arrange_classifiers(retrieval, [1]).table.counts == ((6, 8), (3.1, 12))
    assert editing.arrange_classifiers(retrieval, [1, 0]).table.counts == ((1, 2), (5, 6), (3, 4), (0.1, 8))
    extended_counts = editing.add_classifier(retrieval, "C").table.counts
    assert extended_counts[::2] == retrieval.table.counts and set(extended_counts[1::2]) == {("", "")}


def test_removing_grade_merges_counts_and_adding_preserves_them():
    retrieval = make_table_retrieval([[1, 2, 4], [8, 16, 32]])
    assert editing.arrange_grades(retrieval, [0, 2]).table.counts == ((1, 6), (8, 48))
    extended_retrieval = editing.add_grade(retrieval, "Mostly")
    assert extended_retrieval.table.counts[0] == (1, 2, "", 4)
    assert [grade.value for grade in extended_retrieval.grades] == pytest.approx([0, 1 / 3, 2 / 3, 1])


def test_limits_on_classifiers_and_grades():
    with pytest.raises(InputError, match="limit is 12"):
        editing.add_classifier(make_table_retrieval(np.ones((4096, 2))), "M")
    with pytest.raises(InputError, match="2 to 10 grades"):
        editing.add_grade(make_table_retrieval(np.ones((2, 10))), "More")
    with pytest.raises(InputError, match="at least one classifier"):
        editing.arrange_classifiers(make_table_retrieval(np.ones((2, 2))), [])
    with pytest.raises(InputError, match="value"):
        Grade("Bad", -1)
