"""Own contrasts include the variance between a participant's repeats."""

import numpy as np
import pytest
from scipy import stats

from core.analysis.psychometric.fitter import fit_study
from core.psychometric.group.repeat_variance import sample_repeat_deviations
from core.psychometric.model.settings import Model
from core.psychometric.study import Curve, Study
from core.reporting.psychometric.group.individual_contrasts import compute_individual_contrasts
from tests.core.psychometric.test_group import summarise_group
from tests.simulated_studies import simulate_counts


def simulate_sessions(seed, participant_count, session_counts, drift_sds):
    """Simulate two conditions with no true effect. `drift_sds` holds the SDs of μ and ln σ between sessions."""
    generator, curves = np.random.default_rng(seed), []
    for participant in range(participant_count):
        for condition, session_count in enumerate(session_counts):
            for session in range(session_count):
                mu, log_sigma = generator.normal((0, 0.2), drift_sds)
                counts = simulate_counts(generator, "comparison", mu, np.exp(log_sigma), trial_count=60)
                factors = (("A", str(condition)),)
                curves.append(Curve("", counts, f"P{participant}", factors, len(curves), session=str(session)))
    return Study(tuple(curves), Model("comparison"))


def test_intervals_cover_a_null_effect_under_drift():
    study = simulate_sessions(1, 12, (2, 2), (0.6, 0.3))
    findings = [
        contrast.effect_estimate for contrast in compute_individual_contrasts(summarise_group(study), fit_study(study))
    ]
    assert len(findings) == 24 and all(finding.estimate.is_identified for finding in findings)
    assert sum(bool(finding.sign) for finding in findings) <= stats.binom.ppf(0.99, 24, 0.05)


def test_deviations_follow_students_t_for_exact_measurements_and_a_flat_prior():
    measurements = np.array([0.3, -1.2, 0.8, 2.0, -0.4, 1.1, 0.0, -0.9])
    draws = [np.full(100_000, value) for value in measurements]
    deviations = sample_repeat_deviations(draws, np.zeros(8, int), prior_scale=100)
    degrees_of_freedom = len(measurements) - 2  # one for the mean and one for the flat prior on τ
    expected = stats.t.ppf(0.975, degrees_of_freedom) * np.sqrt(
        len(measurements) * measurements.var() / degrees_of_freedom
    )
    assert np.quantile(deviations, 0.975) == pytest.approx(expected, rel=0.03)


def test_a_cell_with_one_determined_curve_adds_no_variance():
    assert sample_repeat_deviations([np.arange(5.0), None, np.arange(5.0)], np.array([0, 0, 1]), 1) == 0
