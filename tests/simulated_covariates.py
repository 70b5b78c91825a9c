"""Simulated files of counts with a covariate or a numeric factor."""

import numpy as np
from scipy.special import ndtr

AGES = [21, 64, 35, 47, 72, 29, 55, 40, 68, 24]


def format_age_csv(has_age=True):
    """Return counts in which the PSE rises 0.02 a year, and the effect of the cue a further 0.03 a year."""
    rng, lines = np.random.default_rng(3), ["subject,cue," + "age," * has_age + "level,greater,less"]
    for number, age in enumerate(AGES, 1):
        offset = rng.normal(0, 0.1)
        for cue, sign in (("off", -0.5), ("on", 0.5)):
            mu = offset + (0.02 + 0.03 * sign) * (age - 45) + rng.normal(0, 0.05)
            for level in range(-3, 4):
                greater_count = rng.binomial(60, ndtr(level - mu))
                lines.append(f"{number:02},{cue},{f'{age},' * has_age}{level},{greater_count},{60 - greater_count}")
    return "\n".join(lines)


def format_size_csv():
    """Return one observer's expected counts. The PSE is 8 / size in task A, and follows no power law in task B."""
    lines = ["task,size,level,greater,less"]
    for task, distortions in (("A", (1, 1, 1, 1)), ("B", (2, 3, 3, 2))):
        for size, distortion in zip((1, 2, 4, 8), distortions, strict=True):
            for z in (-2, -1, 0, 1, 2):
                greater_count = round(200 * ndtr(z))
                lines.append(
                    f"{task},{size},{distortion * 8 / size * 10 ** (0.2 * z):.5f},{greater_count},{200 - greater_count}"
                )
    return "\n".join(lines)
