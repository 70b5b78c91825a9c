"""Fewer draws of the study model, for benchmarks that count intervals over hundreds of fits."""

from unittest import mock

from core.analysis.psychometric.group import fit_group
from core.common.cache import clear_cache
from core.psychometric.group import sampling
from core.psychometric.group.summary import GroupSummary

DESCRIPTION = "These fits use the whole model, with an effective sample size of 1,000 in place of 4,000."


def fit_with_short_chains(study):
    """Fit `study` with 16 chains, until the cell means have 1,000 effective draws."""
    settings = {"TARGET_ESS": 1_000, "TARGET_SD_ESS": 50, "MIN_SD_ESS": 50, "MAX_R_HAT": 1.05, "MAX_SD_R_HAT": 1.5}
    clear_cache()
    with mock.patch.multiple(sampling, _TARGET_BATCH_SIZE=0, _MIN_UPDATE_COUNT=0, **settings):
        return GroupSummary(study, fit_group(study))
