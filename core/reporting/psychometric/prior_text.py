"""Descriptions of prior distributions for a methods section."""

from core.common.messages import tr
from core.psychometric.model.priors import (
    RATE_PRIOR_BETA,
    BetaPrior,
    CentredPrior,
    LogNormalPrior,
    NormalPrior,
    Prior,
    TaperedPrior,
    UniformPrior,
)
from core.psychometric.model.settings import Range


def format_parameter(value: float) -> str:
    """Format `value` with six significant digits and a Unicode minus sign."""
    return f"{value:.6g}".replace("-", "−")


def describe_prior(prior: Prior, symbol: str) -> str:
    """Describe the `prior` of the parameter `symbol`."""
    match prior:
        case UniformPrior():
            low, high = map(format_parameter, prior.limits)
            return tr("The prior of {symbol} was uniform from {low} to {high}.", symbol=symbol, low=low, high=high)
        case TaperedPrior():
            return tr("The prior of {symbol} was flat up to R, and fell as {symbol}⁻³ beyond.", symbol=symbol)
        case CentredPrior():
            return tr(
                "The prior of {symbol} was flat within max(R, σ) of m, and fell as |{symbol} − m|⁻³ beyond.",
                symbol=symbol,
            )
        case NormalPrior():
            mean, sd = format_parameter(prior.mean), format_parameter(prior.sd)
            text = tr(
                "The prior of {symbol} was normal, with mean {mean} and SD {sd}.", symbol=symbol, mean=mean, sd=sd
            )
            return text + _describe_truncation(prior.truncation)
        case LogNormalPrior():
            text = tr(
                "The prior of {symbol} was log-normal, with median {median} and geometric SD {factor}.",
                symbol=symbol,
                median=format_parameter(prior.median),
                factor=format_parameter(prior.geometric_sd),
            )
            return text + _describe_truncation(prior.truncation)
        case BetaPrior():
            placeholders = {"symbol": symbol, "power": RATE_PRIOR_BETA, "upper": f"{prior.upper:.4g}"}
            if prior.upper == 1:
                return tr("The prior of {symbol} was Beta(1, {power}).", **placeholders)
            return tr("The prior of {symbol} was Beta(1, {power}), truncated at {upper}.", **placeholders)


def _describe_truncation(truncation: Range | None) -> str:
    if truncation is None:
        return ""
    low, high = map(format_parameter, truncation)
    return " " + tr("It was truncated at {low} and {high}.", low=low, high=high)
