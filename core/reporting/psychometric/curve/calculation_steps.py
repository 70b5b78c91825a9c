"""A step-by-step textbook calculation of one curve, using the user's data."""

from copy import replace

import numpy as np
from scipy.special import gammaln

from core.analysis.psychometric import custom_grid
from core.analysis.psychometric.fitter import fit_curve
from core.common.messages import InputError, tr
from core.common.numbers import FloatArray
from core.common.progress import ProgressCallback, ignore_progress, scale_progress
from core.psychometric.curve.posterior import Posterior
from core.psychometric.detection.summary import DetectionSummary
from core.psychometric.grid.axis import Marginal
from core.psychometric.grid.observations import Observations
from core.psychometric.model.responses import compute_z_score
from core.psychometric.model.settings import Model
from core.psychometric.model.shapes import SHAPES
from core.psychometric.study import Study
from core.reporting.formulas import Equation, Fraction, LargeOperator, Markup, format_exp, format_number
from core.reporting.psychometric.detection.calculation_steps import build_detection_steps
from core.reporting.psychometric.display_names import get_response_names, get_task_names
from core.reporting.results import CalculationStep, ResultTable, TableEntry, make_integer_entry, make_precise_entry

_CONTEXT_ROWS = 2  # Rows of the cumulative sum displayed on each side of h.
_MAX_LEVELS = 40  # With more rows, the likelihood table is too long for manual verification.
_DATA_SYMBOLS = "G_[i], L_[i]"
_LIKELIHOOD, _POSTERIOR = f"P({_DATA_SYMBOLS} | μ, σ)", f"P(μ, σ | {_DATA_SYMBOLS})"


def build_calculation_steps(
    study: Study, curve_index: int, progress: ProgressCallback = ignore_progress
) -> list[CalculationStep]:
    """Work through Appendix 2-4 for curve `index`, on the typed grid or on an even grid that holds the posterior."""
    single_curve_study = replace(study, curves=(study.curves[curve_index],), compared_ids=None)
    fit_result = fit_curve(single_curve_study, 0, scale_progress(progress, 0, 2))
    if isinstance(fit_result.summary, DetectionSummary):
        return build_detection_steps(fit_result.summary)
    is_automatic_grid = study.model.steps is None
    if is_automatic_grid and fit_result.summary:
        if not fit_result.summary.is_identified:
            raise InputError(tr("These counts do not determine a curve, so there is nothing to work out yet."))
        single_curve_study = replace(single_curve_study, model=custom_grid.propose_grid(single_curve_study))
        fit_result = fit_curve(single_curve_study, 0, scale_progress(progress, 1, 2))
    if fit_result.curve_summary is None:
        raise InputError(fit_result.error_message)
    posterior, interval = fit_result.curve_summary.posterior, study.reporting.interval
    marginals = {"μ": posterior.marginals["mu"], "σ": posterior.marginals["sigma"]}
    tail_probability = (1 - interval) / 2
    return [
        _build_grid_step(posterior, study.model),
        *_build_likelihood_and_bayes_steps(posterior),
        _build_means_step(marginals),
        _build_interval_step(marginals, interval),
        *(
            _build_endpoint_step(symbol, marginal, p)
            for symbol, marginal in marginals.items()
            for p in (tail_probability, 1 - tail_probability)
        ),
    ]


def _has_custom_prior(model: Model) -> bool:
    return bool(model.mu_prior or model.sigma_prior or model.mu_range or model.sigma_range)


def _build_grid_step(posterior: Posterior, window_model: Model) -> CalculationStep:
    joint_posterior, equations = posterior.joint, []
    for symbol, grid_points in (("μ", joint_posterior.x), ("σ", joint_posterior.y)):
        step_count = len(grid_points) - 1
        equations.append(
            Equation(
                f"{symbol}_[k] = {symbol}_[min] + k",
                Fraction(f"{symbol}_[max] − {symbol}_[min]", f"N_[{symbol}]"),
                f"= {format_number(grid_points[0])} + k × "
                f"{format_number((grid_points[-1] - grid_points[0]) / step_count)},",
                remark=f"$k = 0, 1, …, N_[{symbol}] = {step_count}$",
            )
        )
    equations.append(
        Equation(
            "P(μ, σ) =",
            Fraction("1", "(N_[μ] + 1)(N_[σ] + 1)"),
            "=",
            Fraction("1", f"{len(joint_posterior.x)} × {len(joint_posterior.y)}"),
            f"= {format_number(1 / joint_posterior.mass.size)}",
        )
    )
    text = tr(
        "This is the two-answer method of Appendix 2-4. $μ$ runs from {mu_min} to {mu_max}, and $σ$ from {sigma_min} "
        "to {sigma_max}. The uniform prior gives each of the {count} points the same probability.",
        mu_min=f"${format_number(joint_posterior.x[0])}$",
        mu_max=f"${format_number(joint_posterior.x[-1])}$",
        sigma_min=f"${format_number(joint_posterior.y[0])}$",
        sigma_max=f"${format_number(joint_posterior.y[-1])}$",
        count=f"{joint_posterior.mass.size:,}",
    )
    notes = []
    if window_model.steps is None:
        notes.append(
            tr("The window uses the prior that you chose and this page does not, so their results differ.")
            if _has_custom_prior(window_model)
            else tr(
                "This even grid was chosen to hold your posterior. The window's automatic grid is finer, so its "
                "endpoints differ by about half a step."
            )
        )
        notes.append(tr("To use a grid of your own, choose Textbook under “Grid and prior”."))
    if posterior.model.has_log_axis:
        notes.append(tr("The levels $x$, $μ$ and $σ$ are in $log_[10]$ units."))
    return CalculationStep(tr("Grid and prior"), text, formulas=equations, note=" ".join(notes))


def _build_likelihood_and_bayes_steps(posterior: Posterior) -> list[CalculationStep]:
    """Build the likelihood step and the Bayes' theorem step, both evaluated at the posterior mode."""
    joint_posterior, model = posterior.joint, posterior.model
    mu_index, sigma_index = np.unravel_index(joint_posterior.mass.argmax(), joint_posterior.mass.shape)
    mu, sigma, mass = (
        joint_posterior.x[mu_index],
        joint_posterior.y[sigma_index],
        joint_posterior.mass[mu_index, sigma_index],
    )
    mode = f"$μ = {format_number(mu)}$, $σ = {format_number(sigma)}$"
    formulas = [
        Equation(
            f"{_POSTERIOR} =",
            Fraction(f"P(μ, σ, {_DATA_SYMBOLS})", f"P({_DATA_SYMBOLS})"),
            "=",
            Fraction(f"{_LIKELIHOOD} P(μ, σ)", f"∑_[μ, σ] {_LIKELIHOOD} P(μ, σ)"),
        )
    ]
    text = tr(
        "Multiply the likelihood by the prior, and divide by the sum of that product over the grid. The numbers are "
        "those of the most probable point, {point}.",
        point=mode,
    )
    if model.has_criterion or not model.fixed_guess == model.fixed_lapse == model.fixed_eta == 0:
        note = tr(
            "Your model has parameters that the textbook's lacks, and the likelihood is averaged over those that are "
            "estimated. For the product level by level, choose the task “{task}”, with γ, λ and η at 0.",
            task=get_task_names()["comparison"],
        )
        equations = [Equation(f"{_POSTERIOR} = {format_number(mass)}")]
        return [CalculationStep(tr("Posterior probability"), text, None, equations, formulas, note)]
    likelihood_step, log_likelihood = _build_likelihood_step(posterior, mu, sigma, mode)
    log_evidence = log_likelihood - np.log(joint_posterior.mass.size * mass)
    numerator = f"({format_exp(log_likelihood)}) × ({format_number(1 / joint_posterior.mass.size)})"
    equations = [Equation(f"{_POSTERIOR} =", Fraction(numerator, format_exp(log_evidence)), f"= {format_number(mass)}")]
    return [likelihood_step, CalculationStep(tr("Posterior probability"), text, None, equations, formulas)]


def _build_likelihood_step(posterior: Posterior, mu: float, sigma: float, mode: str) -> tuple[CalculationStep, float]:
    """Return the step that evaluates the binomial likelihood at (`mu`, `sigma`), and its natural logarithm."""
    model, shape = posterior.model, SHAPES[posterior.model.shape]
    observations = posterior.data.select_rows(
        np.isfinite(posterior.data.x)
    )  # as in the fit, which excludes catch trials
    z = compute_z_score(observations.x - mu, sigma)
    # Log space, because Ψ or 1 − Ψ underflows at a level far from μ.
    log_probabilities = np.array([shape.log_cdf(z), shape.log_sf(z)])[:: posterior.sign]
    log_factors = (observations.counts * np.where(observations.counts > 0, log_probabilities, 0)).sum(axis=0)
    log_constant = (gammaln(observations.trials + 1) - gammaln(observations.counts + 1).sum(axis=0)).sum()
    log_likelihood = log_constant + log_factors.sum()
    greater_name, less_name = get_response_names(model.task)
    text = tr(
        "Level $x_[i]$ has $G_[i]$ answers “{greater}” and $L_[i]$ answers “{less}”, and there are $M = {count}$ "
        "levels. The curve gives “{greater}” the probability $Ψ_[i]$. The numbers are those of the most probable "
        "point, {point}.",
        greater=greater_name,
        less=less_name,
        count=len(observations.x),
        point=mode,
    )
    product, factor = LargeOperator("∏", "i=1", "M"), "Ψ_[i]^[G_[i]] (1 − Ψ_[i])^[L_[i]]"
    sigmoid = ("" if posterior.sign > 0 else "1 − ") + ("Φ" if model.shape == "normal" else "F")
    formulas = [
        Equation(
            f"{_LIKELIHOOD} = K",
            product,
            f"{factor},",
            f"Ψ_[i] = {sigmoid}(z_[i]),",
            "z_[i] =",
            Fraction("x_[i] − μ", "σ"),
        ),
    ]
    equations = [
        Equation("K =", product, Fraction("(G_[i] + L_[i])!", "G_[i]! L_[i]!"), f"= {format_exp(log_constant)}"),
        Equation(f"{_LIKELIHOOD} = K × {format_exp(log_factors.sum())} = {format_exp(log_likelihood)}"),
    ]
    notes = [tr("The constant $K$ cancels in the next step. The textbook writes $P(μ, σ)$ for $Ψ_[i]$ too.")]
    if len(observations.x) < len(posterior.data.x):
        notes.append(tr("Trials at level 0 say nothing about $μ$ or $σ$ on a log axis, and are excluded."))
    table = None
    if len(observations.x) <= _MAX_LEVELS:
        displayed_z = z if sigma else np.where(z == 0, 0, np.copysign(np.inf, z))
        table = _build_likelihood_table(observations, displayed_z, log_probabilities[0], log_factors, factor)
    else:
        notes.append(tr("The levels are listed only when there are at most {count}.", count=_MAX_LEVELS))
    return CalculationStep(tr("Likelihood"), text, table, equations, formulas, " ".join(notes)), log_likelihood


def _build_likelihood_table(
    observations: Observations, z: FloatArray, log_psi: FloatArray, log_factors: FloatArray, factor_header: str
) -> ResultTable:
    rows: list[list[TableEntry]] = [
        [
            make_integer_entry(row + 1),
            make_precise_entry(observations.x[row]),
            *map(make_integer_entry, observations.counts[:, row]),
            make_precise_entry(z[row]),
            Markup(format_exp(log_psi[row])),
            Markup(format_exp(log_factors[row])),
        ]
        for row in range(len(observations.x))
    ]
    return ResultTable("", [*map(Markup, ("i", "x_[i]", "G_[i]", "L_[i]", "z_[i]", "Ψ_[i]", factor_header))], rows)


def _build_means_step(marginals: dict[str, Marginal]) -> CalculationStep:
    equations = [
        Equation(
            f"{symbol}\N{COMBINING CIRCUMFLEX ACCENT} =",
            LargeOperator("∑", "μ, σ"),
            f"{symbol} {_POSTERIOR} = {format_number(marginal.mean)}",
        )
        for symbol, marginal in marginals.items()
    ]
    return CalculationStep(tr("Point estimates"), tr("Each estimate is a mean of the posterior."), equations=equations)


def _build_interval_step(marginals: dict[str, Marginal], interval: float) -> CalculationStep:
    tail_probability = (1 - interval) / 2
    text = tr(
        "Summing over $σ$ gives the marginal posterior of $μ$. For $p = α/2$ and $p = 1 − α/2$, find the row $h$ "
        "where its running sum $C$ reaches $p$, and take a weighted mean of that point and the one before. "
        "The same goes for $σ$. Here $α = {alpha}$, for a {level} interval.",
        alpha=format_number(1 - interval),
        level=f"{100 * interval:g}%",
    )
    formulas = [
        Equation(f"P(μ | {_DATA_SYMBOLS}) =", LargeOperator("∑", "σ"), _POSTERIOR),
        Equation(
            "C_[h] =", LargeOperator("∑", "k=0", "h"), f"P(μ_[k] | {_DATA_SYMBOLS}),", remark="$C_[h−1] ≤ p ≤ C_[h]$"
        ),
    ]
    equations = [
        Equation(
            f"[{symbol}_[α/2], {symbol}_[1−α/2]] = "
            f"[{format_number(marginal.compute_quantile(tail_probability))}, "
            f"{format_number(marginal.compute_quantile(1 - tail_probability))}]"
        )
        for symbol, marginal in marginals.items()
    ]
    note = tr("The appendix writes $h_[p]$ for $h$, and calls the level $α$ where its endpoints imply $1 − α$.")
    return CalculationStep(tr("Credible intervals"), text, None, equations, formulas, note)


def _build_endpoint_step(symbol: str, marginal: Marginal, p: float) -> CalculationStep:
    grid_points, cumulative = marginal.values, marginal.cumulative
    h = min(int(np.searchsorted(cumulative, p)), len(grid_points) - 1)
    indices = range(max(h - _CONTEXT_ROWS, 0), min(h + _CONTEXT_ROWS, len(grid_points)))
    rows: list[list[TableEntry]] = [
        [
            Markup({h - 1: "h − 1", h: "h"}.get(k, "")),
            make_integer_entry(k),
            *map(make_precise_entry, (grid_points[k], marginal.mass[k], cumulative[k])),
        ]
        for k in indices
    ]
    table = ResultTable(
        "", [*map(Markup, ("", "k", f"{symbol}_[k]", f"P({symbol}_[k] | {_DATA_SYMBOLS})", "C_[k]"))], rows
    )
    p_text, endpoint = format_number(p), format_number(marginal.compute_quantile(p))
    title = tr("The endpoint of {symbol} at {p}", symbol=f"${symbol}$", p=f"$p = {p_text}$")
    if h == 0:
        text = tr("The first point already holds more than $p$, so it is the endpoint.")
        equations = [Equation(f"{symbol}_[p] = {symbol}_[0] = {endpoint}")]
    else:
        text = tr("The running sum first reaches $p$ at $h = {h}$.", h=h)
        w1, w2 = format_number(p - cumulative[h - 1]), format_number(cumulative[h] - p)
        lower, upper = (f"({format_number(x)})" if x < 0 else format_number(x) for x in grid_points[h - 1 : h + 1])
        equations = [
            Equation(f"w_[1] = p − C_[h−1] = {p_text} − {format_number(cumulative[h - 1])} = {w1}"),
            Equation(f"w_[2] = C_[h] − p = {format_number(cumulative[h])} − {p_text} = {w2}"),
            Equation(
                f"{symbol}_[p] =",
                Fraction(f"w_[2] {symbol}_[h−1] + w_[1] {symbol}_[h]", "w_[1] + w_[2]"),
                "=",
                Fraction(f"{w2} × {lower} + {w1} × {upper}", format_number(marginal.mass[h])),
                f"= {endpoint}",
            ),
        ]
    return CalculationStep(title, text, table, equations, highlighted_rows=[indices.index(h)])
