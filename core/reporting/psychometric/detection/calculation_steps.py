"""A step-by-step calculation of d′ and c, using the user's counts."""

from scipy.special import ndtri

from core.common.messages import tr
from core.psychometric.detection.outcomes import Outcomes
from core.psychometric.detection.posterior import DetectionPosterior
from core.psychometric.detection.summary import DetectionSummary
from core.reporting.formulas import Equation, Fraction, Markup, format_number
from core.reporting.psychometric.curve.tables import get_endpoint_labels
from core.reporting.psychometric.display_names import PARAMETER_SYMBOLS
from core.reporting.results import CalculationStep, ResultTable, TableEntry, make_integer_entry, make_precise_entry


def build_detection_steps(summary: DetectionSummary) -> list[CalculationStep]:
    """Work from the four counts, through the classical formulas, to the posterior estimates."""
    outcomes = summary.posterior.outcomes
    return [
        _build_rates_step(outcomes),
        _build_classical_step(outcomes),
        _build_posterior_step(summary.posterior),
        _build_estimates_step(summary),
    ]


def _compute_observed_rates(outcomes: Outcomes) -> tuple[float, float]:
    hits, misses, false_alarms, correct_rejections = outcomes
    return hits / (hits + misses), false_alarms / (false_alarms + correct_rejections)


def _build_rates_step(outcomes: Outcomes) -> CalculationStep:
    count_pairs = outcomes[:2], outcomes[2:]
    rows: list[list[TableEntry]] = [
        [name, *map(make_integer_entry, pair)]
        for name, pair in zip((tr("Signal"), tr("Noise")), count_pairs, strict=True)
    ]
    equations = [
        Equation(
            f"{symbol} =", Fraction(f"{yes_count:.0f}", f"{yes_count:.0f} + {no_count:.0f}"), f"= {format_number(rate)}"
        )
        for symbol, (yes_count, no_count), rate in zip(
            "HF", count_pairs, _compute_observed_rates(outcomes), strict=True
        )
    ]
    text = tr(
        "The hit rate $H$ is the proportion of “yes” on signal trials, and the false-alarm rate $F$ that on noise."
    )
    return CalculationStep(tr("Observed rates"), text, ResultTable("", ["", tr("Yes"), tr("No")], rows), equations)


def _build_classical_step(outcomes: Outcomes) -> CalculationStep:
    title, rates = tr("Classical estimates"), _compute_observed_rates(outcomes)
    text = tr(
        "Noise and signal evoke normal responses with SD 1, whose means are $d′$ apart. The answer is “yes” above the "
        "criterion $c$, which is measured from their midpoint. $z$ is the inverse of $Φ$."
    )
    formulas = [
        Equation("H = Φ(d′/2 − c),", "F = Φ(−d′/2 − c)"),
        Equation("d′ = z(H) − z(F),", "c = −", Fraction("z(H) + z(F)", "2")),
    ]
    if not all(outcomes):
        note = tr("A rate of 0 or 1 has an infinite $z$, so these formulas fail here. The posterior below does not.")
        return CalculationStep(title, text, formulas=formulas, note=note)
    hit_z, false_alarm_z = ndtri(rates).tolist()
    hit_text, false_alarm_text = format_number(hit_z), f"({format_number(false_alarm_z)})"
    equations = [
        Equation(f"d′ = {hit_text} − {false_alarm_text} = {format_number(hit_z - false_alarm_z)}"),
        Equation(
            "c = −",
            Fraction(f"{hit_text} + {false_alarm_text}", "2"),
            f"= {format_number(round(-(hit_z + false_alarm_z) / 2, 12) + 0.0)}",
        ),
    ]
    return CalculationStep(title, text, None, equations, formulas)


def _build_posterior_step(posterior: DetectionPosterior) -> CalculationStep:
    text = tr(
        "The priors of $d′$ and $c$ are normal, with mean 0 and variances 2 and 0.5. That makes both true rates "
        "uniform, so the posterior of each is a Beta distribution, with 1 added to each count."
    )
    equations = [
        Equation(
            f"{symbol} ∼ beta({rate.yes_count:.0f} + 1, {rate.no_count:.0f} + 1) =",
            "beta({:.0f}, {:.0f})".format(*rate.shape_parameters),
        )
        for symbol, rate in (("H", posterior.hit_rate), ("F", posterior.false_alarm_rate))
    ]
    return CalculationStep(tr("Posterior of the rates"), text, equations=equations)


def _build_estimates_step(summary: DetectionSummary) -> CalculationStep:
    text = tr(
        "The formulas for $d′$ and $c$ turn the posterior of the two rates into that of the heatmap. Integrating over "
        "one parameter gives the marginal posterior of the other, whose percentiles are the endpoints."
    )
    formulas = [Equation("p(d′, c) = p(H) φ(d′/2 − c) × p(F) φ(−d′/2 − c)"), Equation("p(d′) = ∫ p(d′, c) dc")]
    rows: list[list[TableEntry]] = []
    for name in summary.posterior.marginals:
        estimate = summary.estimates[name]
        summary_statistics = estimate.mean, estimate.median, estimate.lower, estimate.upper
        rows.append(
            [
                Markup(PARAMETER_SYMBOLS[name]),
                *(make_precise_entry(round(value, 3) + 0.0) for value in summary_statistics),
            ]
        )
    table = ResultTable("", ["", tr("Mean"), tr("Median"), *get_endpoint_labels(summary.reporting.interval)], rows)
    note = tr("The prior draws the rates slightly toward one half, so these differ from the classical estimates.")
    return CalculationStep(tr("Credible intervals"), text, table, formulas=formulas, note=note)
