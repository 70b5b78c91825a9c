"""Compute the Bayes factors of a study's factors, covariates and interactions."""

import numpy as np

from core.common.cache import cached
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.psychometric.group.evidence import TermEvidence, compute_log_bayes_factors
from core.psychometric.group.hierarchy import Hierarchy, ParameterState
from core.psychometric.group.summary import GroupSummary
from core.psychometric.study import ParameterName

_DEFAULT_PRIOR_SCALES = {"sigma": 0.35, "criterion": 0.35, "d_prime": 0.5, "bias": 0.25}  # 0.35 is a ratio of 1.4
_MU_PRIOR_SCALE_PER_SIGMA = 0.5


def get_prior_scale(summary: GroupSummary, parameter: ParameterName) -> float:
    """Return the user's s for `parameter`, or else the default: for μ, half the geometric mean of the cells' σ."""
    if scale := dict(summary.study.effect_prior_scales).get(parameter):
        return scale
    if parameter != "mu":
        return _DEFAULT_PRIOR_SCALES[parameter]
    log_sigmas, identified_mask = summary.posterior.draws.cells[:, 1].mean(axis=1), summary.identified_mask[:, 1]
    return _MU_PRIOR_SCALE_PER_SIGMA * float(np.exp(log_sigmas[identified_mask | ~identified_mask.any()].mean()))


def compute_evidence(summary: GroupSummary, progress: ProgressCallback = ignore_progress) -> list[TermEvidence]:
    """Return the evidence for each testable term and each parameter that some cell determines, ordered by term."""
    draws, parameter_names = summary.posterior.draws, summary.posterior.priors.names
    term_evidences = [
        term_evidence
        for index, parameter_name in enumerate(parameter_names)
        if summary.identified_mask[:, index].any()
        for term_evidence in _compute_parameter_evidence(
            draws.hierarchy,
            draws.states,
            index,
            get_prior_scale(summary, parameter_name),
            scale_progress(progress, index, len(parameter_names)),
        )
    ]
    labels = [*summary.design.factors, *summary.design.covariates]
    return sorted(
        term_evidences,
        key=lambda term_evidence: (len(term_evidence.term), [labels.index(label) for label in term_evidence.term]),
    )


@cached
def _compute_parameter_evidence(
    hierarchy: Hierarchy,
    states: tuple[ParameterState, ...],
    parameter_index: int,
    prior_scale: float,
    progress: ProgressCallback,
) -> list[TermEvidence]:
    return list(compute_log_bayes_factors(hierarchy, states, parameter_index, prior_scale, progress))
