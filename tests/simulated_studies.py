"""Simulated multi-participant studies with known true effects."""

from copy import replace
from itertools import product

import numpy as np
from scipy.special import ndtr

from core.psychometric.model.settings import Model
from core.psychometric.study import Counts, Covariate, Curve, Row, Study

LEVELS = np.arange(-3.0, 4)
LOG_SIGMA = 0.2
LAPSE = 0.02
_MIN_POSTERIOR_SD = 1e-6  # A shared parameter's differences are exactly 0.


def simulate_counts(rng, task, mu, sigma, criterion=1.0, trial_count=20, x=LEVELS):
    """Simulate Counts for `task` from the model equations, implemented independently of `core`."""
    if task == "three-answers":
        p_greater, p_less = ndtr((x - mu - criterion) / sigma), ndtr(-(x - mu + criterion) / sigma)
        response_counts = rng.multinomial(
            trial_count, np.column_stack([p_greater, p_less, np.maximum(1 - p_greater - p_less, 0)])
        )
        return Counts(
            tuple(
                Row(level, *level_counts)
                for level, level_counts in zip(x.tolist(), response_counts.astype(float).tolist(), strict=True)
            )
        )
    core_probability = ndtr((x - mu) / sigma)
    if task == "simultaneity":
        core_probability = ndtr((x - mu + criterion) / sigma) - ndtr((x - mu - criterion) / sigma)
    lapse = 0 if task == "comparison" else LAPSE
    guess_rate = 0.5 if task == "forced-choice" else lapse
    p_greater = rng.binomial(trial_count, guess_rate + (1 - guess_rate - lapse) * core_probability).astype(float)
    return Counts(tuple(map(Row, x.tolist(), p_greater.tolist(), (trial_count - p_greater).tolist(), strict=True)))


def simulate_study(
    seed,
    participant_count,
    within_level_counts=(),
    group_count=1,
    effect=(0.0, 0.0),
    participant_sd=(0.5, 0.25),
    effect_sd=(0.3, 0.15),
    task="comparison",
    trial_count=20,
    missing_fraction=0.0,
):
    """Simulate a factorial Study with random effects on μ and ln σ.

    `within_level_counts` gives the number of levels of each within-participant factor; they are named A, B and C. Each
    step of a factor or between groups adds `effect` to (μ, ln σ). Participants vary with SD `participant_sd`, and with
    SD `effect_sd` at each level of each factor and in each curve.
    """
    rng, curves = np.random.default_rng(seed), []
    for participant_index in range(participant_count):
        group = participant_index % group_count
        participant_parameters = rng.normal((0, LOG_SIGMA), participant_sd) + group * np.array(effect)
        level_effects = [
            rng.normal(0, effect_sd, (level_count, 2)) * (len(within_level_counts) > 1)
            for level_count in within_level_counts
        ]
        criterion = np.exp(rng.normal(0.2, participant_sd[1]))
        for cell in product(*map(range, within_level_counts)):
            theta = (
                participant_parameters
                + sum(cell) * np.array(effect)
                + rng.normal(0, effect_sd) * bool(within_level_counts)
            )
            mu, log_sigma = theta + sum(
                factor_effects[level] for factor_effects, level in zip(level_effects, cell, strict=True)
            )
            factors = [("Group", f"G{group}")] * (group_count > 1) + list(zip("ABC", map(str, cell), strict=False))
            counts = simulate_counts(rng, task, mu, np.exp(log_sigma), criterion, trial_count)
            if rng.random() >= missing_fraction:
                curves.append(Curve("", counts, f"P{participant_index + 1}", tuple(factors), len(curves)))
    return Study(tuple(curves), Model(task, lapse=0 if task == "three-answers" else None))


def drop_factor(study, factor):
    """Return `study` without the labels of `factor`, so that its levels become repeats."""
    curves = (
        replace(curve, factors=tuple(label for label in curve.factors if label[0] != factor)) for curve in study.curves
    )
    return replace(study, curves=tuple(curves))


def simulate_nuts_studies():
    """Return the studies compared with NUTS: live in the benchmark, and from recorded values in the tests."""
    return {
        "2 groups × 2 conditions": simulate_study(1, 10, (2,), group_count=2, effect=(0.3, 0.1)),
        "2 × 3 within, a fifth missing": simulate_study(2, 8, (2, 3), effect=(0.2, 0.1), missing_fraction=0.2),
        "2 groups, one curve each": simulate_study(3, 12, group_count=2, effect=(0.5, 0.0), trial_count=6),
        "2 groups × 2, forced choice": simulate_study(4, 8, (2,), group_count=2, task="forced-choice", trial_count=60),
        "paired, three answers": simulate_study(5, 6, (2,), effect=(0.3, 0.1), task="three-answers"),
        "4 levels, a covariate, shared σ": replace(
            simulate_study(6, 8, (4,), effect=(0.2, 0.0)),
            covariates=(Covariate("Age", tuple((f"P{index + 1}", 20.0 + index**2) for index in range(8))),),
            shared_parameters=(("sigma", "A"),),
        ),
        "paired, with repeats": drop_factor(simulate_study(7, 5, (2, 2), effect=(0.2, 0.1)), "B"),
        "one observer, shared σ": replace(
            simulate_study(8, 1, (3,), effect=(0.4, 0.0), task="forced-choice", trial_count=80),
            shared_parameters=(("sigma", "A"),),
        ),
        "one observer, with repeats": drop_factor(simulate_study(9, 1, (2, 3), effect=(0.3, 0.0)), "B"),
    }


def summarise_group_draws(cell_draws, sd_draws):
    """Return rows of (mean, 2.5%, 97.5%, SD) for each β, each later β minus the first, and each SD."""
    draws = np.concatenate([cell_draws, cell_draws[1:] - cell_draws[0], sd_draws])
    draws = draws.reshape(draws.shape[0] * draws.shape[1], -1)
    return np.column_stack([draws.mean(axis=1), *np.quantile(draws, [0.025, 0.975], axis=1), draws.std(axis=1)])


def compute_nuts_errors(draws, expected):
    """Return the errors [quantity, (mean, 2.5%, 97.5%)] of the β and of the SDs, in the posterior SDs of `expected`."""
    actual = summarise_group_draws(np.concatenate([draws.cells, *draws.covariate_slopes]), draws.sds)
    errors = np.abs(actual - expected)[:, :3] / np.maximum(expected[:, 3:], _MIN_POSTERIOR_SD)
    return np.split(errors, [len(errors) - draws.sds[..., 0].size])
