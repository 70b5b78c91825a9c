"""Generate the methods paragraph that describes a group analysis."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, product

from core.analysis.psychometric.evidence import get_prior_scale
from core.analysis.psychometric.fitter import FitResult
from core.common.messages import tr
from core.common.numbers import format_exact, format_rounded
from core.psychometric.group.design import Design
from core.psychometric.group.hierarchy import CELL_LOG_SD, GROUP_LOG_SD
from core.psychometric.group.priors import LOG_PARAMETER_NAMES
from core.psychometric.group.rate_learning import PRIOR_MEAN_RANGE
from core.psychometric.group.summary import GroupSummary
from core.psychometric.labels import list_participants
from core.psychometric.model.priors import build_rate_priors
from core.reporting.psychometric.display_names import PARAMETER_SYMBOLS, format_exact_percent, get_measure_name
from core.reporting.psychometric.group.evidence import list_shared_factors
from core.reporting.psychometric.group.formatting import MAX_LISTED_NAMES, format_cell_name, join_names
from core.reporting.psychometric.group.tables import list_poor_fits, select_group_results
from core.reporting.psychometric.label_columns import format_level
from core.reporting.psychometric.prior_text import describe_prior


def format_group_methods(summary: GroupSummary) -> str:
    """Return the methods paragraph: sample, model, priors, sampling and reporting."""
    sentences = [
        *_describe_sample(summary),
        *_describe_model(summary),
        *_describe_priors(summary),
        *_describe_sampling(summary),
        *_describe_reporting(summary),
        *_describe_evidence(summary),
    ]
    return " ".join(sentences)


def describe_model_check(summary: GroupSummary, results: list[FitResult]) -> str:
    """Describe the posterior predictive checks of the group's curves. `results` covers all curves of the study."""
    group_results = select_group_results(summary, results)
    return tr(
        "In a posterior predictive check of each function's deviance, {poor} of {count} fitted poorly (p < .05 after "
        "Bonferroni correction).",
        poor=len(list_poor_fits(group_results)),
        count=len(group_results),
    )


def _list_symbols(summary: GroupSummary) -> list[str]:
    names = summary.posterior.priors.names
    return [("ln " if name in LOG_PARAMETER_NAMES else "") + PARAMETER_SYMBOLS[name] for name in names]


def _join_with_and(names: list[str]) -> str:
    *first_names, last_name = names
    return tr("{first} and {last}", first=", ".join(first_names), last=last_name) if first_names else last_name


def _describe_factor(design: Design, factor: str) -> str:
    levels = design.factors[factor]
    if factor in design.within_factors:
        names = ", ".join(map(format_level, levels))
        if design.is_single_observer:
            return tr("The factor {factor} had the levels {levels}.", factor=factor, levels=names)
        return tr("The factor {factor} ({levels}) varied within participants.", factor=factor, levels=names)
    curve_levels = [design.get_cell_levels(design.cells[cell])[factor] for cell in design.cell_indices]
    group_sizes = Counter(dict(zip(design.participant_indices, curve_levels, strict=True)).values())
    names = "; ".join(f"{format_level(level)}, n = {group_sizes[level]}" for level in levels)
    return tr("The factor {factor} ({levels}) varied between participants.", factor=factor, levels=names)


def _describe_missing_cells(design: Design) -> Iterator[str]:
    observed_cells = set(design.cells)
    missing_cells = (cell for cell in product(*design.factors.values()) if cell not in observed_cells)
    if names := [format_cell_name(design, cell) for cell in islice(missing_cells, MAX_LISTED_NAMES + 1)]:
        yield tr("These cells had no data: {cells}.", cells=join_names(names))


def _describe_data(summary: GroupSummary) -> str:
    design, posterior = summary.design, summary.posterior
    counts = {
        "curves": len(posterior.curves),
        "trials": f"{sum(observations.trials.sum() for observations in posterior.data):,.0f}",
    }
    if posterior.model.is_signal_detection and design.is_single_observer:
        return tr(
            "The conditions of one observer ({trials} trials) were analysed together in a Bayesian model, whose "
            "inferences apply to that observer alone.",
            **counts,
        )
    if posterior.model.is_signal_detection:
        return tr(
            "For inference about the group, the counts of {people} participants ({trials} trials) were analysed "
            "together in a Bayesian hierarchical model.",
            people=len(design.participants),
            **counts,
        )
    return (
        tr(
            "The data of one observer ({curves} psychometric functions, {trials} trials) were analysed together in a "
            "Bayesian model, whose inferences apply to that observer alone.",
            **counts,
        )
        if design.is_single_observer
        else tr(
            "For inference about the group, the data of {people} participants ({curves} psychometric functions, "
            "{trials} trials) were analysed together in a Bayesian hierarchical model.",
            people=len(design.participants),
            **counts,
        )
    )


def _describe_sample(summary: GroupSummary) -> list[str]:
    design, posterior, sentences = summary.design, summary.posterior, [_describe_data(summary)]
    all_participants = list_participants(summary.study)
    for name, reason in summary.study.excluded_participants:
        if name in all_participants:
            reason_text = tr("reason: “{reason}”", reason=reason) if reason else tr("no reason was recorded")
            sentences.append(tr("Participant {name} was excluded ({reason}).", name=name, reason=reason_text))
    if posterior.flipped_count:
        sentences.append(
            tr("Functions that ran opposite to the others, and were fitted so: {count}.", count=posterior.flipped_count)
        )
    return (
        sentences
        + [_describe_factor(design, factor) for factor in design.varying_factors]
        + list(_describe_missing_cells(design))
    )


def _describe_model(summary: GroupSummary) -> list[str]:
    model = summary.posterior.model
    symbols = tr("μ, ln σ and ln C") if model.has_criterion else tr("μ and ln σ")
    symbols = tr("d′ and c") if model.is_signal_detection else symbols
    sentences = [
        tr("Each cell of the design had its own {symbols}.", symbols=symbols)
        if summary.design.is_single_observer
        else tr(
            "Each of {symbols} was the sum of a mean for the cell of the design and a normally "
            "distributed effect of the participant.",
            symbols=symbols,
        )
    ]
    if model.has_log_axis:
        sentences.append(tr("They were in log₁₀ units of the stimulus."))
    sentences += [*_describe_fixed_effects(summary), *_describe_random_effects(summary)]
    if priors := build_rate_priors(model):
        rates = _join_with_and([PARAMETER_SYMBOLS[name] for name in priors])
        sentences.append(tr("Each function had its own {rates}, integrated out numerically.", rates=rates))
        learned_priors = summary.posterior.learned_priors
        sentences += [
            describe_prior(prior, PARAMETER_SYMBOLS[name])
            for name, prior in priors.items()
            if name not in learned_priors
        ]
        sentences += _describe_learned_priors(summary)
    if model.is_signal_detection:
        return sentences
    return [*sentences, tr("No function was dropped for being poorly determined by its own data.")]


def _describe_fixed_effects(summary: GroupSummary) -> Iterator[str]:
    for parameter in summary.posterior.priors.names:
        if factors := list_shared_factors(summary, parameter):
            yield tr(
                "However, {symbol} was shared across the levels of {factors}.",
                symbol=PARAMETER_SYMBOLS[parameter],
                factors=", ".join(factors),
            )
    for name, covariate_values in summary.design.covariates.items():
        sd = float(covariate_values.std(ddof=1))
        yield tr(
            "The covariate {name} (mean {mean}, SD {sd}) was centred, and entered linearly and in interaction with "
            "each within-participant factor.",
            name=name,
            mean=format_rounded(float(covariate_values.mean()), sd),
            sd=format_rounded(sd, sd),
        )


def _describe_random_effects(summary: GroupSummary) -> Iterator[str]:
    design, random_effects = summary.design, summary.posterior.draws.hierarchy.random_effects
    if names := dict.fromkeys(" × ".join(term.factors) for term in design.terms if term.kind == "effect"):
        yield tr("Participants also differed at random in the effects of {terms}.", terms=", ".join(names))
    if names := dict.fromkeys(term.factors[0] for term in design.terms if term.kind == "slope"):
        yield tr("They had random slopes on {factors}.", factors=", ".join(names))
    if random_effects.factor_count:
        yield tr(
            "Latent factors with normal loadings, {count} in number, allowed further correlations between cells.",
            count=random_effects.factor_count,
        )
    if random_effects.has_repeats:
        yield tr("Each repeat had a further normal effect of its own.")
    if random_effects.has_cell_sds:
        yield tr(
            "Each cell had its own residual SD, log-normal about the common one (SD {sd} in the natural logarithm).",
            sd=CELL_LOG_SD,
        )
    if design.between_factors:
        yield tr(
            "Each group had its own SDs, log-normal about the common ones (SD {sd} in the natural logarithm).",
            sd=GROUP_LOG_SD,
        )


def _describe_learned_priors(summary: GroupSummary) -> Iterator[str]:
    learned_priors = summary.posterior.learned_priors
    if not learned_priors:
        return
    yield tr(
        "Each function's prior for {rates} was estimated from the other functions by empirical Bayes, as a posterior "
        "mixture of beta distributions with means from {low} to {high}.",
        rates=_join_with_and([PARAMETER_SYMBOLS[name] for name in learned_priors]),
        low=PRIOR_MEAN_RANGE[0],
        high=PRIOR_MEAN_RANGE[1],
    )
    if len(summary.design.cells) > 1:
        yield tr("Priors common to all cells and priors for each cell were averaged by their posterior probabilities.")
    for name, prior in learned_priors.items():
        symbol, low, high = PARAMETER_SYMBOLS[name], f"{prior.cell_means.min():.3f}", f"{prior.cell_means.max():.3f}"
        if low == high:
            yield tr("The mean of {symbol} was {mean}.", symbol=symbol, mean=low)
        else:
            yield tr("The cells' means of {symbol} were from {low} to {high}.", symbol=symbol, low=low, high=high)
    if "lapse" in learned_priors and summary.study.model.lapse_max:
        yield tr("λ was at most {limit}.", limit=f"{summary.study.model.lapse_max:.4g}")


def _describe_priors(summary: GroupSummary) -> list[str]:
    priors, model = summary.posterior.priors, summary.study.model
    sentences = []
    for symbol, mean, sd, scale in zip(_list_symbols(summary), priors.mean, priors.sd, priors.sd_scale, strict=False):
        placeholders = {"symbol": symbol, "mean": format_rounded(mean, sd / 10), "sd": format_rounded(sd)}
        sentences.append(
            tr(
                "For {symbol}, each cell's mean had a normal prior (mean {mean}, SD {sd}), and each random effect's SD "
                "a half-normal prior (scale {scale}).",
                scale=format_rounded(scale),
                **placeholders,
            )
            if summary.design.terms
            else tr("For {symbol}, each cell had a normal prior (mean {mean}, SD {sd}).", **placeholders)
        )
    if summary.design.covariates:
        sentences.append(
            tr(
                "The change over two SDs of a covariate had a normal prior with mean 0 and SD {sds}.",
                sds=_format_parameter_values(summary, priors.covariate_sd),
            )
        )
    if model.is_signal_detection:
        return sentences
    sentences.append(tr("These took the place of the priors of single functions."))
    if not (model.mu_prior or model.sigma_prior):
        sentences.append(tr("They depended only on the stimulus levels."))
    return sentences


def _describe_sampling(summary: GroupSummary) -> list[str]:
    draws = summary.posterior.draws
    statistics = {
        "chains": draws.chain_count,
        "draws": f"{draws.cells.shape[-1]:,}",
        "effective": f"{int(draws.ess):,}",
        "r_hat": f"{draws.r_hat + 0.0005:.3f}",
    }
    if summary.design.terms:
        text = tr(
            "The posterior was sampled by Gibbs and Metropolis steps on tabulated likelihoods, with a fixed seed "
            "({chains} chains, {draws} draws after warm-up). The effective sample size was at least {effective} for "
            "the cell means and {effective_sds} for the SDs, and nested R-hat (Margossian et al., 2024) was at most "
            "{r_hat}.",
            effective_sds=f"{int(draws.sd_ess):,}",
            **statistics,
        )
    else:
        text = tr(
            "The posterior was sampled by Metropolis steps on tabulated likelihoods, with a fixed seed ({chains} "
            "chains, {draws} draws after warm-up). The effective sample size was at least {effective}, and nested "
            "R-hat (Margossian et al., 2024) was at most {r_hat}.",
            **statistics,
        )
    return [text] if draws.is_converged else [text, tr("This fell short of the criteria for convergence.")]


def _describe_reporting(summary: GroupSummary) -> list[str]:
    sentences = [
        tr(
            "The model's estimates are posterior means (medians for ratios, for measures on a ratio scale and for "
            "skewed posteriors) with equal-tailed {interval} credible intervals.",
            interval=format_exact_percent(summary.interval),
        )
    ]
    if len(summary.design.varying_factors) > 1:
        sentences.append(
            tr("A contrast is averaged equally over those levels of the other factors that have its cells.")
        )
    sentences += [
        tr("The change per unit of {factor} is the least-squares slope of the cell means.", factor=effect.factor)
        for effect in summary.effects
        if effect.kind == "trend"
    ]
    if any(measure.key == "threshold" for measure in summary.measures) and summary.posterior.draws.cell_rates:
        sentences.append(tr("A cell's threshold uses the mean asymptotes of its functions."))
    return sentences


def _format_parameter_values(summary: GroupSummary, parameter_values: Iterable[float]) -> str:
    return ", ".join(
        f"{format_rounded(value)} ({symbol})"
        for symbol, value in zip(_list_symbols(summary), parameter_values, strict=True)
    )


def _describe_evidence(summary: GroupSummary) -> Iterator[str]:
    if not (summary.effects or summary.design.covariates):
        return
    factor_count, effect_names = len(summary.design.varying_factors), list[str]()
    if factor_count:
        effect_names.append(tr("each difference between two levels"))
    if factor_count > 1:
        effect_names.append(tr("each difference of such differences"))
    if summary.design.covariates:
        effect_names.append(tr("the change over two SDs of a covariate"))
    yield tr(
        "Each Bayes factor compared the model with and without one term for one parameter, keeping all other terms. "
        "With the term, {effects} had a normal prior with mean 0 and SD s = {scales}; s/2 and 2s served as sensitivity "
        "checks. Bayes factors above 3 were called moderate evidence, and above 10 strong.",
        effects=_join_with_and(effect_names),
        scales=_format_parameter_values(
            summary, [get_prior_scale(summary, name) for name in summary.posterior.priors.names]
        ),
    )
    if not summary.study.model.is_signal_detection:
        yield tr("The evidence about a PSE or threshold is that for μ, and about a JND or slope that for σ.")
    bounds = dict(summary.study.equivalence_bounds)
    for measure in summary.primary_measures:
        if bound := bounds.get(measure.parameter):
            value = format_exact(bound)
            yield tr(
                "The smallest effect of interest on {measure} was {size}, in either direction.",
                measure=get_measure_name(measure),
                size=tr("a ratio of {value}", value=value)
                if measure.is_ratio
                else tr("a difference of {value}", value=value),
            )
