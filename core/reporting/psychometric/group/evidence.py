"""Format Bayes factors as labels, sentences and a table."""

from collections.abc import Sequence
from math import exp, log

from core.common.messages import tr
from core.common.numbers import format_rounded
from core.psychometric.group.evidence import MAX_LOG_BAYES_FACTOR, TermEvidence
from core.psychometric.group.summary import GroupSummary
from core.psychometric.study import ParameterName
from core.reporting.psychometric.display_names import PARAMETER_SYMBOLS
from core.reporting.results import FormattedNumber, ResultTable, TableEntry, make_number_entry

# The conventional thresholds (Jeffreys, 1961; Lee and Wagenmakers, 2013).
_MODERATE_LOG_BAYES_FACTOR = log(3)
_STRONG_LOG_BAYES_FACTOR = log(10)


def format_term_name(term: Sequence[str]) -> str:
    """Return the label of a main effect or interaction."""
    return " × ".join(term)


def list_shared_factors(summary: GroupSummary, parameter: ParameterName) -> list[str]:
    """Return the varying factors across whose levels `parameter` is shared."""
    shared_parameters = summary.study.shared_parameters
    return [factor for factor in summary.design.varying_factors if (parameter, factor) in shared_parameters]


def get_evidence_sign(evidence: TermEvidence) -> int:
    """Return 1 for at least moderate evidence for an effect, −1 for that against one, and otherwise 0."""
    log_bayes_factor = evidence.log_bayes_factor
    return int(log_bayes_factor > _MODERATE_LOG_BAYES_FACTOR) - int(log_bayes_factor < -_MODERATE_LOG_BAYES_FACTOR)


def _is_strong(evidence: TermEvidence) -> bool:
    return abs(evidence.log_bayes_factor) > _STRONG_LOG_BAYES_FACTOR


def format_evidence_category(evidence: TermEvidence) -> str:
    """Return the direction and the conventional strength of `evidence`."""
    match get_evidence_sign(evidence), _is_strong(evidence):
        case 1, True:
            return tr("Effect (strong)")
        case 1, False:
            return tr("Effect (moderate)")
        case -1, True:
            return tr("No effect (strong)")
        case -1, False:
            return tr("No effect (moderate)")
    return tr("Inconclusive")


def make_bayes_factor_entry(log_bayes_factor: float) -> TableEntry:
    """Return a Bayes factor with two significant digits, or only its bound beyond `MAX_LOG_BAYES_FACTOR`."""
    if log_bayes_factor > MAX_LOG_BAYES_FACTOR:
        return f"> {exp(MAX_LOG_BAYES_FACTOR):,.0f}"
    if log_bayes_factor < -MAX_LOG_BAYES_FACTOR:
        return f"< {exp(-MAX_LOG_BAYES_FACTOR):.1g}"
    rounded_value = float(f"{exp(log_bayes_factor):.2g}")
    return FormattedNumber(exp(log_bayes_factor), format_rounded(rounded_value, rounded_value))


def format_bayes_factors(evidence: TermEvidence) -> list[str]:
    """Format the Bayes factors at s/2, s and 2s, all for the hypothesis that is favoured at s."""
    sign, symbol = (1, "BF₁₀") if evidence.log_bayes_factor >= 0 else (-1, "BF₀₁")
    table_entries = (make_bayes_factor_entry(sign * value) for value in evidence.log_bayes_factors)
    return [f"{symbol} {entry}" if isinstance(entry, str) else f"{symbol} = {entry.text}" for entry in table_entries]


def describe_evidence(evidence: TermEvidence, measure_name: str) -> str:
    """Return a sentence that states the evidence about the measure `measure_name`, and its sensitivity to s."""
    half_scale_text, text, double_scale_text = format_bayes_factors(evidence)
    placeholders = {
        "measure": measure_name,
        "strength": tr("strong evidence") if _is_strong(evidence) else tr("moderate evidence"),
        "term": evidence.term[0]
        if len(evidence.term) == 1
        else tr("the interaction {term}", term=format_term_name(evidence.term)),
        "numbers": tr(
            "{bayes_factor} with prior SD of the effect s = {scale}; {half} at s/2, {double} at 2s",
            bayes_factor=text,
            scale=format_rounded(evidence.prior_scale),
            half=half_scale_text.removeprefix(text[:5]).removeprefix("= "),
            double=double_scale_text.removeprefix(text[:5]).removeprefix("= "),
        ),
    }
    if (sign := get_evidence_sign(evidence)) > 0:
        return tr("There is {strength} that the {measure} depends on {term} ({numbers}).", **placeholders)
    if sign < 0:
        return tr("There is {strength} that the {measure} does not depend on {term} ({numbers}).", **placeholders)
    return tr("The evidence on whether the {measure} depends on {term} is inconclusive ({numbers}).", **placeholders)


def build_evidence_table(summary: GroupSummary, evidence: Sequence[TermEvidence]) -> ResultTable:
    """Build a table with a row for each tested term and parameter, and for each shared parameter."""
    rows: list[list[TableEntry]] = [
        [
            format_term_name(term_evidence.term),
            PARAMETER_SYMBOLS[term_evidence.parameter],
            make_number_entry(term_evidence.prior_scale),
            *(make_bayes_factor_entry(term_evidence.log_bayes_factors[index]) for index in (1, 0, 2)),
            format_evidence_category(term_evidence),
        ]
        for term_evidence in evidence
    ]
    rows += [
        [factor, PARAMETER_SYMBOLS[parameter], "", "", "", "", tr("Shared")]
        for parameter in summary.posterior.priors.names
        for factor in list_shared_factors(summary, parameter)
    ]
    headers = [tr("Term"), tr("Parameter"), tr("Prior scale s"), "BF₁₀", "BF₁₀ (s/2)", "BF₁₀ (2s)", tr("Evidence")]
    return ResultTable(tr("Evidence"), headers, rows)
