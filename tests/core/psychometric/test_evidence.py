"""Bayes factors, checked against brute-force integration and a published example."""

from copy import replace
from math import log, pi, sqrt
from unittest import mock

import numpy as np
import pytest
from scipy.special import expit

from core.analysis.psychometric import group
from core.analysis.psychometric.evidence import compute_evidence
from core.psychometric.group.terms import compute_term_contrasts
from tests.core.psychometric.test_group import summarise_group
from tests.public_studies import build_palamedes_study
from tests.reference_evidence import (
    fit_normal_summaries,
    integrate_normal_summaries,
    integrate_two_conditions,
    simulate_normal_summaries,
)


@pytest.mark.parametrize(
    ("participant_count", "level_count", "effect"),
    [(10, 2, 0), (10, 2, 0.6), (6, 3, 0.5), (6, 4, 0), pytest.param(8, 2, 3, id="an effect far above s")],
)
def test_group_matches_integration_over_the_covariance(participant_count, level_count, effect):
    estimates = simulate_normal_summaries(participant_count, level_count, effect)
    draws, log_bayes_factors = fit_normal_summaries(estimates, 0.5)
    expected, expected_sd = integrate_normal_summaries(estimates, 0.5)
    assert log_bayes_factors == pytest.approx(expected, abs=0.3)
    assert (draws.cells[1, 0] - draws.cells[0, 0]).std() == pytest.approx(expected_sd, rel=0.1)


def test_palamedes_conditions_differ_in_threshold_and_not_in_slope():
    study = build_palamedes_study()
    summary = summarise_group(study)
    mu, sigma = compute_evidence(summary)
    assert mu.log_bayes_factor > log(3) and sigma.log_bayes_factor < 0
    assert mu.prior_scale == pytest.approx(np.exp(summary.posterior.draws.cells[:, 1].mean()) / 2)
    expected = integrate_two_conditions(study, lambda z: (1 + expit(z * pi / sqrt(3))) / 2, (mu.prior_scale, 0.35))
    assert np.array([mu.log_bayes_factors, sigma.log_bayes_factors]) == pytest.approx(expected, abs=0.3)


def test_prior_scale_changes_the_evidence_without_sampling_again():
    study = build_palamedes_study()
    default = compute_evidence(summarise_group(study))[1]
    with mock.patch.object(group, "sample_group_posterior") as sample:
        doubled_scale_evidence = compute_evidence(
            summarise_group(replace(study, effect_prior_scales=(("sigma", 0.7),)))
        )[1]
    assert not sample.called and doubled_scale_evidence.prior_scale == 0.7
    assert doubled_scale_evidence.log_bayes_factors[:2] == pytest.approx(default.log_bayes_factors[1:], abs=0.01)


def test_shared_parameter_has_no_evidence():
    study = replace(build_palamedes_study(), shared_parameters=(("sigma", "Condition"),))
    assert [
        (term_evidence.term, term_evidence.parameter) for term_evidence in compute_evidence(summarise_group(study))
    ] == [(("Condition",), "mu")]


@pytest.mark.parametrize(
    ("cells", "expected_counts"),
    [
        (["ax", "ay", "az", "bx", "by", "bz"], {(0,): 1, (1,): 2, (0, 1): 2}),
        (["ax", "ay", "az", "bx", "by"], {(0,): 1, (1,): 2, (0, 1): 1}),
        (["ax", "ay", "bx"], {(0,): 1, (1,): 1}),
        (["ax", "by"], {}),
        (["aw", "ax", "by", "bz"], {(1,): 2}),
    ],
)
def test_only_unconfounded_contrasts_are_tested(cells, expected_counts):
    contrasts = compute_term_contrasts([tuple(cell) for cell in cells])
    assert {term: len(rows) for term, rows in contrasts.items()} == expected_counts
