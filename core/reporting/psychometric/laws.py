"""A study's laws as tables, sentences, notices and methods text."""

from math import isnan

from core.analysis.psychometric.laws import LawFit, fit_laws, get_active_laws
from core.common.messages import Notice, tr
from core.common.numbers import format_rounded
from core.psychometric.group.laws import MISFIT_P_VALUE
from core.psychometric.group.summary import GroupSummary
from core.psychometric.study import LawKind, Study
from core.reporting.psychometric.curve.tables import get_endpoint_labels
from core.reporting.psychometric.display_names import get_measure_label, get_measure_name
from core.reporting.psychometric.group.formatting import format_with_interval, join_names, make_interval_entries
from core.reporting.psychometric.label_columns import format_level
from core.reporting.results import FormattedNumber, ResultTable, TableEntry

_MIN_DISPLAYED_P_VALUE = 0.001
LAW_FORMULAS: dict[LawKind, str] = {
    "line": "a + b·x",
    "log": "a + b·log₁₀ x",
    "power": "a·xᵇ",
    "noise-variance": "√(a² + b²·x)",
    "noise-sd": "√(a² + b²·x²)",
}


def get_law_names() -> dict[LawKind, str]:
    """Return the display name of each law."""
    return {
        "line": tr("Straight line"),
        "log": tr("Line in log x"),
        "power": tr("Power law"),
        "noise-variance": tr("Equivalent noise (x is a variance)"),
        "noise-sd": tr("Equivalent noise (x is an SD)"),
    }


def _get_parameter_name(key: str) -> str:
    return {
        "intercept": tr("intercept a"),
        "slope": tr("slope b"),
        "coefficient": tr("coefficient a"),
        "exponent": tr("exponent b"),
        "equivalent_noise": tr("equivalent noise"),
    }.get(key, key)


def _format_stratum(fit: LawFit) -> str:
    return ", ".join(f"{factor} {format_level(level)}" for factor, level in fit.other_levels)


def _format_subject(fit: LawFit) -> str:
    subject = tr("{measure} against {factor}", measure=get_measure_name(fit.measure), factor=fit.factor)
    return f"{subject} ({_format_stratum(fit)})" if fit.other_levels else subject


def _format_parameters(fit: LawFit, is_compact: bool = False) -> str:
    symbols = {"intercept": "a", "coefficient": "a", "slope": "b", "exponent": "b"} if is_compact else {}
    return ", ".join(
        f"{symbols.get(key) or _get_parameter_name(key)} = {format_with_interval(estimate)}"
        for key, estimate in fit.parameters.items()
        if estimate.is_identified
    )


def _format_p_value(p_value: float) -> str:
    return f"p < {_MIN_DISPLAYED_P_VALUE}" if p_value < _MIN_DISPLAYED_P_VALUE else f"p = {p_value:.2g}"


def _get_fit_label(fit: LawFit) -> str:
    return tr("Not fitted") if fit.failure else tr("Misses") if fit.is_misfit else tr("Consistent")


def format_law_formula(fit: LawFit) -> str:
    """Return the formula of `fit`, with the factor's name for x."""
    return LAW_FORMULAS[fit.kind].replace("x", fit.factor)


def format_law_legend(fit: LawFit) -> str:
    """Return the legend text of `fit`: its exponent, slope or equivalent noise, and any misfit."""
    parts = [
        f"{_get_parameter_name(key) if key == 'equivalent_noise' else 'b'} = {format_with_interval(estimate)}"
        for key, estimate in fit.parameters.items()
        if key in ("exponent", "slope", "equivalent_noise") and estimate.is_identified
    ]
    if fit.is_misfit:
        parts.append(tr("misfit {p}", p=_format_p_value(fit.p_value)))
    return "; ".join(parts) or get_law_names()[fit.kind]


def _describe_failure(fit: LawFit) -> str:
    if fit.failure == "not positive":
        return tr("The law cannot be fitted, because it needs estimates above 0.")
    return tr("The law cannot be fitted, because it needs three levels at which it is defined and has an estimate.")


def _describe_fit(fit: LawFit) -> str:
    """Say whether the law describes the cells, and which levels it omits."""
    if fit.failure:
        return _describe_failure(fit)
    p_text = _format_p_value(fit.p_value)
    if not fit.is_misfit:
        text = tr("The estimates are consistent with this law ({p}).", p=p_text)
    elif isnan(fit.max_relative_error):
        text = tr("The law misses the estimates by more than their uncertainty ({p}).", p=p_text)
    else:
        text = tr(
            "The law misses the estimates by up to {error}, which is more than their uncertainty ({p}).",
            error=f"{format_rounded(100 * fit.max_relative_error, 10)}%",
            p=p_text,
        )
    return " ".join(filter(None, [text, _describe_omissions(fit)]))


def _describe_omissions(fit: LawFit) -> str:
    if fit.failure or not fit.omitted_levels:
        return ""
    return tr(
        "It omits {factor} {levels}, where the law is undefined or there is no estimate.",
        factor=fit.factor,
        levels=", ".join(fit.omitted_levels),
    )


def _list_primary_fits(summary: GroupSummary) -> list[LawFit]:
    return [fit for fit in fit_laws(summary) if fit.measure.is_primary]


def build_laws_table(summary: GroupSummary) -> ResultTable:
    """Build the table for display, with a row for each law of a primary measure."""
    fits, rows = _list_primary_fits(summary), []
    for fit in fits:
        verdict = _get_fit_label(fit) + ("" if fit.failure else f" ({_format_p_value(fit.p_value)})")
        rows.append(
            [
                get_measure_label(fit.measure),
                _format_stratum(fit),
                format_law_formula(fit),
                _format_parameters(fit, is_compact=True),
                verdict,
            ]
        )
    headers = [tr("Measure"), tr("Condition"), tr("Law"), tr("Parameters"), tr("Goodness of fit")]
    if not any(fit.other_levels for fit in fits):
        headers, *rows = ([row[0], *row[2:]] for row in [headers, *rows])
    return ResultTable(tr("Laws"), headers, rows)


def build_tidy_laws_table(summary: GroupSummary) -> ResultTable:
    """Build the table for a workbook, with a row for each parameter of each law."""
    rows: list[list[TableEntry]] = []
    for fit in fit_laws(summary):
        labels = [fit.factor, get_law_names()[fit.kind], LAW_FORMULAS[fit.kind], _format_stratum(fit)]
        labels.append(get_measure_label(fit.measure))
        if fit.failure:
            rows.append([*labels, "", "", "", "", "", _get_fit_label(fit), _describe_failure(fit)])
        for key, estimate in fit.parameters.items():
            p_entry = FormattedNumber(fit.p_value, f"{fit.p_value:.2g}")
            verdict = [_get_fit_label(fit), _describe_omissions(fit)]
            rows.append([*labels, _get_parameter_name(key), *make_interval_entries(estimate), p_entry, *verdict])
    headers = [tr("Factor"), tr("Law"), tr("Formula"), tr("Condition"), tr("Measure"), tr("Parameter"), tr("Estimate")]
    headers += [*get_endpoint_labels(summary.interval), "p", tr("Goodness of fit"), tr("Notes")]
    return ResultTable(tr("Laws"), headers, rows)


def build_law_sentences(summary: GroupSummary) -> list[str]:
    """Describe each law of a primary measure: its parameters, and whether it misses the cells."""
    sentences = []
    for fit in _list_primary_fits(summary):
        text = tr("{subject}, as {formula}", subject=_format_subject(fit), formula=LAW_FORMULAS[fit.kind])
        text = text if fit.failure else f"{text}: {_format_parameters(fit)}"
        sentences.append(f"{tr('{title}.', title=text)} {_describe_fit(fit)}")
    return sentences


def list_law_notices(summary: GroupSummary) -> list[Notice[Study]]:
    """Return a notice for the laws that miss their cells, and one for each factor whose law fits no measure at all."""
    fits, notices = _list_primary_fits(summary), list[Notice[Study]]()
    if misfit_names := [_format_subject(fit) for fit in fits if fit.is_misfit]:
        text = tr(
            "The law misses the estimates, so it is only a rough summary: {names}.", names=join_names(misfit_names)
        )
        notices.append(Notice("law-misfit", text))
    for factor in get_active_laws(summary.study):
        factor_fits = [fit for fit in fits if fit.factor == factor]
        if all(fit.failure for fit in factor_fits):
            reason = _describe_failure(factor_fits[0]) if factor_fits else tr("No measure depends on this factor.")
            notices.append(Notice(f"law-failure:{factor}", f"{factor}: {reason}"))
    return notices


def format_law_methods(study: Study) -> str:
    """Return the methods text for the laws of `study`, or "" if it has none."""
    sentences = [
        tr(
            "The law y = {formula}, where x is {factor}, was fitted to each measure at each level of any other factor.",
            formula=LAW_FORMULAS[kind],
            factor=factor,
        )
        for factor, kind in get_active_laws(study).items()
    ]
    details = tr(
        "Each posterior draw of the cells was fitted by least squares, with weights inverse to the cells' posterior "
        "variances and on a log scale for measures that are compared as ratios. A law was taken to miss the cells if "
        "the Mahalanobis distance from their posterior mean to the nearest law had p < {level} among the draws "
        "centred on that law.",
        level=MISFIT_P_VALUE,
    )
    return " ".join([*sentences, details]) if sentences else ""
