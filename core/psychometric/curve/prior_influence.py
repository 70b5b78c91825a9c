"""Prior sensitivity and prior–data conflict."""

from copy import replace

import numpy as np

from core.psychometric.curve.posterior import Posterior, fit_posterior
from core.psychometric.model.priors import LogNormalPrior, NormalPrior

_ONE_SD_QUANTILES = (0.16, 0.84)
_CONFLICT_Z = 3  # SDs between the custom prior and the posterior under the default prior.
_MAX_PRIOR_WEIGHT = 0.5
_PRIOR_TAIL_THRESHOLD = 3  # In units of R; a larger endpoint of σ is determined by the prior's tail.


def compute_prior_weights(posterior: Posterior) -> dict[str, float]:
    """Compute the weight of the prior in each parameter's estimate, as posterior variance over prior variance.

    With a normal prior and likelihood, this is the weight of the prior mean in the posterior mean. Variances come from
    the central 68% interval, since the tails would dominate them, and are on a log scale for σ and C. A rate uses the
    smaller of the linear ratio (informative near 0) and the log ratio (informative away from 0).
    """
    weights = {}
    for parameter_name, prior in posterior.priors.by_parameter.items():
        bounds = np.array(
            [
                [distribution.compute_quantile(p) for p in _ONE_SD_QUANTILES]
                for distribution in (posterior.marginals[parameter_name], prior)
            ]
        )
        linear_widths, log_widths = (
            np.ptp(scaled_bounds, axis=1) for scaled_bounds in (bounds, np.log(np.maximum(bounds, 1e-300)))
        )
        scales = {"mu": [linear_widths], "sigma": [log_widths], "criterion": [log_widths]}.get(
            parameter_name, [linear_widths, log_widths]
        )
        weights[parameter_name] = min(
            1.0, *(float(posterior_width / prior_width) ** 2 for posterior_width, prior_width in scales)
        )
    return weights


def is_prior_sensitive(posterior: Posterior) -> bool:
    """Return whether σ is so weakly constrained that the default prior affects its credible interval."""
    model = posterior.model
    if model.sigma_prior or model.sigma_range or model.steps:
        return False
    is_in_tail = posterior.marginals["sigma"].compute_quantile(0.975) > _PRIOR_TAIL_THRESHOLD * posterior.priors.width
    return is_in_tail or compute_prior_weights(posterior)["sigma"] > _MAX_PRIOR_WEIGHT


def find_prior_conflicts(posterior: Posterior) -> list[str]:
    """Return the parameters whose custom prior is far from their posterior under the default priors.

    The posterior under the custom prior would hide the conflict, since the other parameters compensate for it.
    """
    custom_prior_names = [
        parameter_name
        for parameter_name, prior in posterior.priors.by_parameter.items()
        if isinstance(prior, NormalPrior | LogNormalPrior)
    ]
    if not custom_prior_names:
        return []
    default_posterior, conflicts = (
        fit_posterior(posterior.data, replace(posterior.model, mu_prior=None, sigma_prior=None)),
        [],
    )
    for parameter_name in custom_prior_names:
        distributions = default_posterior.marginals[parameter_name], posterior.priors.by_parameter[parameter_name]
        quantiles = np.array(
            [
                [distribution.compute_quantile(p) for p in (_ONE_SD_QUANTILES[0], 0.5, _ONE_SD_QUANTILES[1])]
                for distribution in distributions
            ]
        )
        lower_quantiles, higher_quantiles = sorted(
            np.log(np.maximum(quantiles, 1e-300)) if parameter_name == "sigma" else quantiles, key=lambda row: row[1]
        )
        if higher_quantiles[1] - lower_quantiles[1] > _CONFLICT_Z * np.hypot(
            lower_quantiles[2] - lower_quantiles[1], higher_quantiles[1] - higher_quantiles[0]
        ):
            conflicts.append(parameter_name)
    return conflicts
