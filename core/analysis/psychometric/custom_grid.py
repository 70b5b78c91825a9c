"""Check user-defined grid ranges and step counts against the posterior, and propose suitable ones."""

import math
from copy import replace

from core.analysis.psychometric.fitter import fit_study
from core.common import limits
from core.common.progress import ProgressCallback, ignore_progress
from core.psychometric.curve.posterior import Posterior
from core.psychometric.model.settings import Model, Range
from core.psychometric.study import Study

DEFAULT_STEPS = 100
AUTOMATIC_GRID_SETTINGS = {"mu_range": None, "sigma_range": None, "steps": None}
_MAX_BOUNDARY_DENSITY = 0.02  # Marginal density at a limit, relative to its maximum.
_EXCLUDED_TAIL_MASS = 1e-4  # of the posterior, at each end of a proposed range
_MAX_STEP_SIZE = 0.5  # in posterior SDs; the textbook's endpoints are half a step low


def find_truncated_parameters(posterior: Posterior) -> list[str]:
    """Return the symbols of the parameters whose custom range truncates the posterior."""
    model, marginals, flat_region, symbols = posterior.model, posterior.marginals, posterior.flat_region, []
    if (model.mu_range or model.steps) and max(
        marginals["mu"].get_boundary_densities(flat_region.mu)
    ) > _MAX_BOUNDARY_DENSITY:
        symbols.append("μ")
    if model.sigma_range or model.steps:
        low_density, high_density = marginals["sigma"].get_boundary_densities(flat_region.sigma)
        if high_density > _MAX_BOUNDARY_DENSITY or (low_density > _MAX_BOUNDARY_DENSITY and flat_region.sigma[0] > 0):
            symbols.append("σ")
    return symbols


def find_coarse_parameters(posterior: Posterior) -> list[str]:
    """Return the symbols of the parameters whose grid step exceeds `_MAX_STEP_SIZE` posterior SDs."""
    if posterior.model.steps is None:
        return []
    marginals = {"μ": posterior.marginals["mu"], "σ": posterior.marginals["sigma"]}
    return [
        symbol
        for symbol, marginal in marginals.items()
        if marginal.values[1] - marginal.values[0] > _MAX_STEP_SIZE * marginal.sd
    ]


def propose_grid(study: Study, progress: ProgressCallback = ignore_progress) -> Model:
    """Return a model with a textbook grid whose rounded ranges cover and resolve every curve's posterior."""
    fit_results = fit_study(replace(study, model=study.model.reset_custom_priors()), progress)
    posteriors = [fit_result.curve_summary.posterior for fit_result in fit_results if fit_result.curve_summary]
    ranges, step_counts = [], []
    for parameter_name, default_range in (("mu", (-1.0, 1.0)), ("sigma", (0.0, 1.0))):
        marginals = [posterior.marginals[parameter_name] for posterior in posteriors]
        low = min((marginal.compute_quantile(_EXCLUDED_TAIL_MASS) for marginal in marginals), default=default_range[0])
        high = max(
            (marginal.compute_quantile(1 - _EXCLUDED_TAIL_MASS) for marginal in marginals), default=default_range[1]
        )
        low, high = _round_outward(low, high)
        required_steps = max(((high - low) / (0.7 * _MAX_STEP_SIZE * marginal.sd) for marginal in marginals), default=1)
        ranges.append((max(low, 0.0) if parameter_name == "sigma" else low, high))
        step_counts.append(min(limits.MAX_GRID_STEPS, DEFAULT_STEPS * math.ceil(required_steps / DEFAULT_STEPS)))
    return replace(study.model, mu_range=ranges[0], sigma_range=ranges[1], steps=(step_counts[0], step_counts[1]))


def _round_outward(low: float, high: float) -> Range:
    exponent = math.floor(math.log10((high - low) / 2))
    unit = 10.0**exponent
    return round(math.floor(low / unit) * unit, -exponent), round(math.ceil(high / unit) * unit, -exponent)
