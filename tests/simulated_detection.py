"""Simulated counts of signal detection."""

import numpy as np
from scipy.special import ndtr

from core.psychometric.model.settings import Model
from core.psychometric.study import Counts, Curve, Row, Study


def build_detection_counts(hits, misses, false_alarms, correct_rejections):
    """Return the four outcomes as a signal row and a noise row."""
    return Counts((Row(1.0, float(hits), float(misses)), Row(0.0, float(false_alarms), float(correct_rejections))))


def simulate_detection_study(rng, d_primes, biases, trial_count):
    """Simulate `trial_count` trials of each stimulus, for the parameters [participant, condition]."""
    hits = rng.binomial(trial_count, ndtr(d_primes / 2 - biases))
    false_alarms = rng.binomial(trial_count, ndtr(-d_primes / 2 - biases))
    curves = [
        Curve(
            counts=build_detection_counts(
                hits[index], trial_count - hits[index], false_alarms[index], trial_count - false_alarms[index]
            ),
            participant=f"P{index[0]}",
            factors=(("condition", "abcd"[index[1]]),),
            id=curve_id,
        )
        for curve_id, index in enumerate(np.ndindex(hits.shape))
    ]
    return Study(tuple(curves), Model("signal-detection"))
