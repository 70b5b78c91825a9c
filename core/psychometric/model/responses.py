"""The response categories of each task, and their probabilities."""

import numpy as np

from core.common.numbers import FloatArray
from core.psychometric.model.settings import Model, Task
from core.psychometric.model.shapes import SHAPES

ALL_RESPONSES = ("greater", "probably_greater", "equal", "probably_less", "less")
"""The fields of a `Row` that hold counts."""


def get_responses(task: Task) -> tuple[str, ...]:
    """Return the `Row` count fields that `task` uses, with "greater" first and "less" last."""
    if task == "three-answers":
        return "greater", "equal", "less"
    if task == "four-answers":
        return "greater", "probably_greater", "probably_less", "less"
    return "greater", "less"


def compute_latent_probabilities(
    model: Model, sign: int, x: FloatArray, mu: FloatArray, sigma: FloatArray, criterion: FloatArray | float = 0.0
) -> list[FloatArray]:
    """Compute the probability of each response without guesses and lapses. The arguments broadcast.

    With two responses, P(greater) = F((x − μ)/σ). A criterion C splits the same comparison further (Okamoto 2017):
    P(greater) = F((x − μ − C)/σ), P(less) = 1 − F((x − μ + C)/σ), and "equal" is the remainder. Four responses split
    "equal" at F((x − μ)/σ). Simultaneity distinguishes only "equal" and its complement. A decreasing curve reverses the
    responses.
    """
    shape = SHAPES[model.shape]
    if not model.has_criterion:
        z = compute_z_score(x - mu, sigma)
        return list(shape.compute_tails(z))[::sign]
    z_upper_criterion, z_lower_criterion = (
        compute_z_score(x - mu - criterion, sigma),
        compute_z_score(x - mu + criterion, sigma),
    )
    cutpoints = (
        [z_upper_criterion, compute_z_score(x - mu, sigma), z_lower_criterion]
        if model.task == "four-answers"
        else [z_upper_criterion, z_lower_criterion]
    )
    tails = [shape.compute_tails(z) for z in cutpoints]
    # Subtract the smaller tail probabilities to avoid cancellation.
    middle_probabilities = [
        np.where(z > 0, tails[index][1] - tails[index + 1][1], tails[index + 1][0] - tails[index][0])
        for index, z in enumerate(cutpoints[:-1])
    ]
    p_greater, p_less = tails[0][0], tails[-1][1]
    if model.task == "simultaneity":
        return [middle_probabilities[0], p_greater + p_less]
    return [p_greater, *middle_probabilities, p_less][::sign]


def get_lower_asymptotes(model: Model, guess: FloatArray, lapse: FloatArray) -> list[FloatArray]:
    """Return each response's minimum probability: γ and λ for two responses, or λ for all with a criterion."""
    return [lapse] * len(get_responses(model.task)) if model.has_criterion else [guess, lapse]


def compute_response_probabilities(
    model: Model,
    sign: int,
    x: FloatArray,
    mu: FloatArray,
    sigma: FloatArray,
    criterion: FloatArray,
    guess: FloatArray,
    lapse: FloatArray,
) -> list[FloatArray]:
    """Compute the probability of each response, including guesses and lapses. The arguments broadcast.

    It is Ψ = γ + (1 − γ − λ)·F for two responses, and λ + (1 − kλ)·P for k responses with a criterion.
    """
    asymptotes = get_lower_asymptotes(model, guess, lapse)
    amplitude = 1 - sum(asymptotes)
    latent_probabilities = compute_latent_probabilities(model, sign, x, mu, sigma, criterion)
    return [
        asymptote + amplitude * probability
        for asymptote, probability in zip(asymptotes, latent_probabilities, strict=True)
    ]


def compute_z_score(distance: FloatArray, sigma: FloatArray | float) -> FloatArray:
    """Compute z = `distance`/σ. At σ = 0, F(z) is the limiting step function, which is one half at x = μ."""
    with np.errstate(over="ignore"):
        z: FloatArray = np.clip(distance * (1 / np.maximum(sigma, 1e-300)), -1e30, 1e30)
    return z
