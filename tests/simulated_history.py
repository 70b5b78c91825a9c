"""Simulated trials of observers whose criterion drifts, or is pulled toward the previous answer."""

import numpy as np

LEVELS = np.linspace(-1.5, 1.5, 7)


def simulate_trials(seed, history_bias=0.0, drift_sd=0.0, autocorrelation=0.98, participant_count=12, trial_count=400):
    """Simulate observers with σ = 1, whose PSE is lower by `pull` after the answer 1 than after the answer 0.

    The drift is a stationary AR(1) process. Return the levels and the answers, as [trial, participant].
    """
    rng = np.random.default_rng(seed)
    shape = trial_count, participant_count
    levels, noise, innovations = rng.choice(LEVELS, shape), rng.normal(size=shape), rng.normal(size=shape)
    biases, drift = rng.normal(0, 0.2, participant_count), rng.normal(0, drift_sd, participant_count)
    answers, previous_answers = np.zeros(shape, int), np.full(participant_count, 0.5)
    for index in range(trial_count):
        drift = autocorrelation * drift + drift_sd * np.sqrt(1 - autocorrelation**2) * innovations[index]
        answers[index] = levels[index] + noise[index] > biases + drift - history_bias * (previous_answers - 0.5)
        previous_answers = answers[index]
    return levels, answers


def format_history_csv(*arguments, **keywords):
    """Format the trials of `simulate_trials` as CSV."""
    levels, answers = simulate_trials(*arguments, **keywords)
    return "participant,level,response\n" + "".join(
        f"p{participant},{level:g},{answer}\n"
        for participant in range(levels.shape[1])
        for level, answer in zip(levels[:, participant].tolist(), answers[:, participant].tolist(), strict=True)
    )
