"""The four outcomes of a detection task, and their likelihood.

They are stored as a curve with two levels: the higher level is the signal, and `greater` counts the answers "yes".
"""

from typing import NamedTuple

import numpy as np
from scipy.special import log_ndtr

from core.common.messages import InputError, tr
from core.common.numbers import FloatArray
from core.psychometric.grid.observations import Observations, build_observations
from core.psychometric.model.settings import DETECTION_MODEL
from core.psychometric.study import Counts

SIGNAL_LEVEL, NOISE_LEVEL = 1.0, 0.0
"""The levels of typed and imported detection counts."""


class Outcomes(NamedTuple):
    """The numbers of "yes" and "no" on signal trials, and then on noise trials."""

    hits: float
    misses: float
    false_alarms: float
    correct_rejections: float


def list_levels(counts: Counts) -> list[float]:
    """List the distinct numeric levels of the included rows, in ascending order."""
    return sorted({row.level for row in counts.rows if row.included and not isinstance(row.level, str)})


def is_signal_level(level: float, levels: list[float]) -> bool:
    """Return whether `level` is the signal: the higher of two `levels`, or a single level above 0."""
    return level > (levels[0] if len(levels) > 1 else NOISE_LEVEL)


def build_detection_data(counts: Counts) -> Observations:
    """Pool `counts` into a noise row and a signal row. Raise InputError if they cannot give d′."""
    levels, data = list_levels(counts), build_observations(counts, DETECTION_MODEL)[0].pool_levels()
    if len(levels) > 2:
        raise InputError(
            tr(
                "Signal detection needs two stimuli, noise and signal. This table has {count} levels.",
                count=len(levels),
            )
        )
    if not len(data.x):
        raise InputError(tr("d′ needs signal trials and noise trials, and there are none yet."))
    if len(data.x) == 1:
        raise InputError(
            tr("There are no noise trials, so d′ and c cannot be estimated. Add false alarms and correct rejections.")
            if is_signal_level(data.x[0], levels)
            else tr("There are no signal trials, so d′ and c cannot be estimated. Add hits and misses.")
        )
    return Observations(np.array([NOISE_LEVEL, SIGNAL_LEVEL]), data.counts)


def get_outcomes(data: Observations) -> Outcomes:
    """Return the outcomes in `data`, a result of `build_detection_data`."""
    return Outcomes(*data.counts.T[::-1].ravel().tolist())


def to_z_scores(d_prime: FloatArray, bias: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Convert d′ and c to z(hit rate) = d′/2 − c and z(false-alarm rate) = −d′/2 − c."""
    return d_prime / 2 - bias, -d_prime / 2 - bias


def compute_probit_log_likelihood(yes_count: float, no_count: float, z: FloatArray) -> FloatArray:
    """Compute the binomial log-likelihood of the rate Φ(`z`), without the binomial coefficient."""
    log_likelihood: FloatArray = yes_count * log_ndtr(z) + no_count * log_ndtr(-z)
    return log_likelihood


def compute_log_likelihood(outcomes: Outcomes, d_prime: FloatArray, bias: FloatArray) -> FloatArray:
    """Compute the log-likelihood of `d_prime` and `bias`, which broadcast, up to a constant."""
    hit_z, false_alarm_z = to_z_scores(d_prime, bias)
    hit_term = compute_probit_log_likelihood(outcomes.hits, outcomes.misses, hit_z)
    return hit_term + compute_probit_log_likelihood(outcomes.false_alarms, outcomes.correct_rejections, false_alarm_z)
