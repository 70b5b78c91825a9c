"""Generate the methods paragraph that describes how the curves were fitted."""

from collections.abc import Iterator

from core import __version__
from core.analysis.psychometric.fitter import FitResult
from core.common.messages import tr
from core.common.numbers import format_exact
from core.psychometric.curve.quantities import compute_jnd_per_sigma, get_threshold_percent
from core.psychometric.curve.summary import Summary
from core.psychometric.model.priors import CentredPrior, TaperedPrior, build_rate_priors, get_rising_prior_odds
from core.psychometric.model.settings import Model
from core.psychometric.study import Study
from core.reporting.psychometric import display_names
from core.reporting.psychometric.detection.methods_text import format_detection_methods
from core.reporting.psychometric.prior_text import describe_prior, format_parameter


def format_psychometric_methods(study: Study, results: list[FitResult]) -> str:
    """Return the methods paragraph for `study`: model, priors, integration and definitions."""
    if study.model.is_signal_detection:
        return format_detection_methods(study)
    summaries = [fit_result.curve_summary for fit_result in results if fit_result.curve_summary]
    sections = (
        _describe_model(study.model),
        _describe_direction(study.model, summaries),
        _describe_rates(study.model),
        _describe_priors(summaries),
        _describe_estimation(study),
        _describe_quantities(study, summaries),
    )
    return " ".join(sentence for section in sections for sentence in section)


def _format_opening_sentence(model: Model) -> str:
    response_description = {
        "yes-no": tr("yes/no answers"),
        "forced-choice": tr("scores of a {count}-alternative forced choice", count=model.alternatives),
        "three-answers": tr("comparisons with three answers"),
        "four-answers": tr("comparisons with four answers"),
        "simultaneity": tr("simultaneity judgements"),
    }.get(model.task, tr("comparisons with two answers"))
    sigmoid = {
        "normal": tr("a cumulative Gaussian"),
        "logistic": tr("a logistic function"),
        "gumbel": tr("a Gumbel function"),
        "reversed-gumbel": tr("a reversed Gumbel function"),
        "weibull": tr("a Weibull function"),
    }[model.shape]
    return tr(
        "The {answers} were fitted by Bayesian inference in Kakushin {version}, "
        "using {sigmoid} F with midpoint μ and spread σ.",
        answers=response_description,
        version=__version__,
        sigmoid=sigmoid,
    )


def _has_zero_asymptotes(model: Model) -> bool:
    return model.fixed_guess == 0 and model.fixed_lapse == 0


def _describe_model(model: Model) -> Iterator[str]:
    yield _format_opening_sentence(model)
    if model.shape != "normal":
        yield tr("F was scaled so that σ is the SD of a Gaussian with the same interquartile range.")
    if not model.has_criterion and _has_zero_asymptotes(model):
        yield tr("The model was Ψ(x) = F((x − μ)/σ) at level x, without guesses or lapses.")
    elif not model.has_criterion:
        yield tr("The model was Ψ(x) = γ + (1 − γ − λ)·F((x − μ)/σ) at level x, with guess rate γ and lapse rate λ.")
    elif model.task == "simultaneity":
        yield tr("With a criterion C, P(same) = F((x − μ + C)/σ) − F((x − μ − C)/σ).")
    else:
        yield tr(
            "With a criterion C, P(greater) = F((x − μ − C)/σ) and P(less) = 1 − F((x − μ + C)/σ) (Okamoto, 2017)."
        )
    if model.task == "four-answers":
        yield tr("The two answers between them were split at F((x − μ)/σ).")
    if model.has_criterion and model.fixed_lapse != 0:
        yield tr("A lapse rate λ made each answer's probability λ + (1 − {count}λ)·P.", count=model.response_count)
    if model.has_log_axis:
        yield tr("x was log₁₀ of the stimulus level.")


def _describe_direction(model: Model, summaries: list[Summary]) -> Iterator[str]:
    if model.direction == "auto" and model.task != "simultaneity":
        yield tr(
            "The direction was chosen by marginal likelihood, from prior odds of {odds}:1 for rising.",
            odds=format_exact(get_rising_prior_odds(model)),
        )
    if any(summary.posterior.sign < 0 and summary.posterior.is_direction_known for summary in summaries):
        yield tr("Falling curves reversed the answers.") if model.has_criterion else tr("Falling curves used 1 − F.")


def _describe_rates(model: Model) -> Iterator[str]:
    priors = build_rate_priors(model)
    rates = {"guess": ("γ", model.fixed_guess), "lapse": ("λ", model.fixed_lapse), "eta": ("η", model.fixed_eta)}
    reported_names = [] if _has_zero_asymptotes(model) else ["lapse"] if model.has_criterion else ["guess", "lapse"]
    for name in reported_names + (["eta"] if model.fixed_eta != 0 else []):
        symbol, fixed_value = rates[name]
        if name == "eta":
            yield tr("Counts were beta-binomial, with overdispersion η.")
        if name in priors:
            yield describe_prior(priors[name], symbol)
        elif fixed_value is None:
            yield tr("γ was set equal to λ.")
        else:
            yield tr("{symbol} was fixed at {value}.", symbol=symbol, value=f"{fixed_value:.4g}")


def _describe_priors(summaries: list[Summary]) -> Iterator[str]:
    curve_priors = [summary.posterior.priors for summary in summaries]
    for name, symbol in (("mu", "μ"), ("sigma", "σ"), ("criterion", "C")):
        texts = {
            describe_prior(priors.by_parameter[name], symbol) for priors in curve_priors if name in priors.by_parameter
        }
        if len(texts) > 1:
            yield tr("The prior of {symbol} was uniform within the range listed for each curve.", symbol=symbol)
        else:
            yield from texts
    if curve_priors and any(
        isinstance(prior, TaperedPrior | CentredPrior) for prior in curve_priors[0].by_parameter.values()
    ):
        yield tr("R is the span of a curve's levels, clipped to Tukey's fences, and m is its middle.")
        if len({(priors.centre, priors.width) for priors in curve_priors}) == 1:
            yield tr(
                "Here R = {width} and m = {middle}.",
                width=format_parameter(curve_priors[0].width),
                middle=format_parameter(curve_priors[0].centre),
            )


def _describe_estimation(study: Study) -> Iterator[str]:
    credible_level = display_names.format_exact_percent(study.reporting.interval)
    if steps := study.model.steps:
        yield tr(
            "The posterior was computed on an even grid of {mu} × {sigma} points.", mu=steps[0] + 1, sigma=steps[1] + 1
        )
        yield tr(
            "Estimates of μ and σ are posterior means with equal-tailed {level} credible intervals.",
            level=credible_level,
        )
    else:
        yield tr("The posterior was integrated numerically on an adaptive grid.")
        yield tr(
            "Estimates are posterior means, or medians where the posterior is skewed and for slopes and ratios, "
            "with equal-tailed {level} credible intervals.",
            level=credible_level,
        )


def _describe_quantities(study: Study, summaries: list[Summary]) -> Iterator[str]:
    model, reporting_options = study.model, study.reporting
    percent = format_exact(round(get_threshold_percent(model, reporting_options), 2))
    if not model.has_criterion:
        yield tr(
            "The threshold is the level at which Ψ reaches {percent}%, and the slope is the gradient of Ψ there.",
            percent=percent,
        )
    elif percent != "50":
        yield tr("The threshold is the level at which F reaches {percent}%.", percent=percent)
    yield tr(
        "The JND is half the distance between the {low}% and {high}% points of F, which is {factor} σ.",
        low=format_exact(round(100 - reporting_options.jnd_percent, 6)),
        high=format_exact(reporting_options.jnd_percent),
        factor=f"{compute_jnd_per_sigma(model, reporting_options):.5g}",
    )
    if model.has_criterion:
        yield tr("The window, 2C wide, runs from μ − C to μ + C.")
    elif model.shape == "normal":
        yield tr("In psignifit's terms the threshold is μ and the width 3.29 σ; in Palamedes', α = μ and β = 1/σ.")
    else:
        yield tr("μ is psignifit's threshold, and the distance between the 5% and 95% points of F is its width.")
    if model.has_log_axis and model.shape in ("weibull", "gumbel"):
        yield tr("Weibull α and β are those of F = 1 − exp(−(level/α)^β), as in Palamedes.")
    if any("weber_fraction" in summary.all_estimates for summary in summaries):
        yield _describe_weber_fraction(study)


def _describe_weber_fraction(study: Study) -> str:
    standard_level = study.reporting.standard
    if standard_level and study.model.task == "forced-choice":
        return tr(
            "The Weber fraction is the threshold over the standard, {standard}.", standard=format_exact(standard_level)
        )
    if study.model.has_log_axis:
        return tr("The Weber fraction is 10^JND − 1.")
    if standard_level:
        return tr("The Weber fraction is the JND over the standard, {standard}.", standard=format_exact(standard_level))
    return tr("The Weber fraction is the JND over μ.")
