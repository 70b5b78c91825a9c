"""Simulated observers under constant stimuli and staircases, whose curves need not have the shape that is fitted."""

from math import erf, exp, sqrt

import numpy as np

from core.psychometric.grid.observations import Observations

SIGMOIDS = {
    "normal": lambda z: (1 + erf(z / sqrt(2))) / 2,
    "logistic": lambda z: 1 / (1 + exp(min(-1.7 * z, 50))),
    "gumbel": lambda z: 1 - exp(-0.693 * exp(min(1.17 * z, 50))),
}


def draw_observer(rng, alternatives=None):
    """Return P(first answer | z) with a random shape and 0–5% lapses. No `alternatives` means a comparison."""
    sigmoid, lapse_rate = SIGMOIDS[rng.choice(list(SIGMOIDS))], rng.uniform(0, 0.05)
    guess_rate = 1 / alternatives if alternatives else lapse_rate
    return lambda z: guess_rate + (1 - guess_rate - lapse_rate) * sigmoid(z)


def simulate_constant_stimuli(rng, observer, levels, trial_count, mu=0.0, sigma=1.0):
    trials = np.full(len(levels), max(1, round(trial_count / len(levels))))
    successes = rng.binomial(trials, [observer((level - mu) / sigma) for level in levels])
    return Observations(np.asarray(levels, float), np.array([successes, trials - successes], float))


def simulate_staircase(rng, observer, start, step, down_count, trial_count, mu=0.0, sigma=1.0):
    """Run a 1-up, `down_count`-down staircase."""
    position, streak, levels, answers = 0, 0, [], []
    for draw in rng.random(trial_count).tolist():
        levels.append(start + step * position)
        answers.append(draw < observer((levels[-1] - mu) / sigma))
        streak = streak + 1 if answers[-1] else 0
        if streak in (0, down_count):
            position, streak = position + (-1 if streak else 1), 0
    return Observations(np.array(levels), np.array([answers, np.logical_not(answers)], float))


def simulate_file(rng, alternatives, is_staircase, trial_count, curve_count):
    """Return curves that share a random design, from observers who differ in μ (SD 0.5) and ln σ (SD 0.25).

    A third of the files have levels in equal ratios, and a tenth have falling curves.
    """
    min_level = rng.uniform(-3, -0.5) if alternatives else rng.uniform(-3.5, -1.5)
    levels = np.linspace(min_level, rng.uniform(1.5, 3.5), rng.integers(5, 10))
    start, step = rng.uniform(2, 5), rng.uniform(0.3, 1)
    down_count = rng.integers(2, 4) if alternatives else 1
    is_geometric, sign = rng.random() < 1 / 3, -1 if rng.random() < 0.1 else 1
    curves = []
    for _ in range(curve_count):
        observer, parameters = draw_observer(rng, alternatives), (rng.normal(0, 0.5), rng.lognormal(0, 0.25))
        if is_staircase:
            observations = simulate_staircase(rng, observer, start, step, down_count, trial_count, *parameters)
        else:
            observations = simulate_constant_stimuli(rng, observer, levels, trial_count, *parameters)
        curves.append(
            Observations(
                np.exp(sign * observations.x / 2) if is_geometric else sign * observations.x, observations.counts
            )
        )
    return curves


def simulate_sessions(rng, design, shifts, trial_count, sigmas=None):
    """Return one observer's trials and their session indices. `shifts` holds each session's μ, in units of σ."""
    observer = draw_observer(rng, 2 if "2AFC" in design else None)
    sessions = []
    for mu, sigma in zip(shifts, sigmas or [1.0] * len(shifts), strict=True):
        if "staircase" in design:
            down_count = 3 if "2AFC" in design else 1
            sessions.append(simulate_staircase(rng, observer, 3, 0.5, down_count, trial_count, mu, sigma))
        else:
            levels = np.linspace(-3, 3, 7) + (rng.uniform(-1, 1) if "new levels" in design else 0)
            sessions.append(simulate_constant_stimuli(rng, observer, levels, trial_count, mu, sigma))
    observations = Observations(
        np.concatenate([session.x for session in sessions]), np.hstack([session.counts for session in sessions])
    )
    return observations, np.repeat(np.arange(len(sessions)), [len(session.x) for session in sessions])
