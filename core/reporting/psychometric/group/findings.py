"""The findings of a study: one for each term and measure, with its main estimate, its evidence and its contrasts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from core.common.messages import tr
from core.psychometric.curve.estimate import Estimate
from core.psychometric.group.design import Design
from core.psychometric.group.effects import Effect
from core.psychometric.group.evidence import TermEvidence
from core.psychometric.group.measures import Measure
from core.psychometric.group.summary import CovariateEstimate, EffectEstimate, GroupSummary
from core.psychometric.labels import parse_numeric_levels
from core.reporting.figures.marks import is_geometric_spacing
from core.reporting.psychometric.group.covariates import describe_covariate_effect
from core.reporting.psychometric.group.evidence import describe_evidence, list_shared_factors
from core.reporting.psychometric.group.formatting import describe_cell_estimate, describe_effect, format_inline_name

_MIN_COMPARED_PARTICIPANTS = 4  # A between-participant contrast of fewer compares individuals, not groups.

type _Term = tuple[str, ...]
type _Result = EffectEstimate | CovariateEstimate


@dataclass(frozen=True)
class Contrast:
    """One estimate of a finding: a contrast, a trend, an interaction, or a change with a covariate."""

    label: str
    estimate: Estimate
    sentence: str
    stratum: str = ""
    """The level of another factor at which a simple contrast is taken."""
    p_larger: float = np.nan
    p_equivalent: float | None = None


@dataclass(frozen=True)
class Finding:
    """What the data say about the effect of one term on one measure."""

    term: _Term
    """The factors, after any covariate. It is empty for the estimate of a design with one cell."""
    measure: Measure
    main_contrast: Contrast | None
    contrasts: Sequence[Contrast] = ()
    """All estimates of the term, including `main_contrast`."""
    evidence: TermEvidence | None = None
    is_shared: bool = False
    """Whether the measure's parameter is constrained to have no effect of the term."""
    text: str = ""
    """The sentences that state the evidence and `main_contrast`."""


def build_findings(summary: GroupSummary, evidence: Sequence[TermEvidence]) -> list[Finding]:
    """Return a finding for each reported measure and term, main effects first. `evidence` may be empty."""
    design, measures = summary.design, _select_measures(summary)
    results: dict[tuple[_Term, Measure], list[_Result]] = {}
    all_results: list[_Result] = [*summary.effect_estimates, *summary.covariate_estimates]
    for term_estimate in all_results:
        if not (term_estimate.effect and is_individual_comparison(design, term_estimate.effect)):
            results.setdefault((_get_result_term(term_estimate), term_estimate.measure), []).append(term_estimate)
    terms = dict.fromkeys(
        [
            *map(_get_effect_term, summary.effects),
            *(term for term, _ in results),
            *(term_evidence.term for term_evidence in evidence),
        ]
    )
    # A threshold shares μ with the midpoint. If both are reported, the evidence for μ is the midpoint's alone.
    tested_measures = {measure.parameter: measure for measure in reversed(measures)}
    evidence_by_key = {
        (term_evidence.term, tested_measures[term_evidence.parameter]): term_evidence for term_evidence in evidence
    }
    findings = _build_single_cell_findings(summary) if len(design.cells) == 1 else []
    findings += [
        _build_finding(summary, term, measure, results.get((term, measure), []), evidence_by_key.get((term, measure)))
        for measure in measures
        for term in sorted(terms, key=len)
    ]
    return sorted(findings, key=lambda finding: measures.index(finding.measure))


def build_sentences(summary: GroupSummary, evidence: Sequence[TermEvidence]) -> list[str]:
    """Return the text of each finding."""
    return [finding.text for finding in build_findings(summary, evidence) if finding.text]


def is_individual_comparison(design: Design, effect: Effect) -> bool:
    """Return whether `effect` contrasts levels of a between-participant factor that have too few participants."""
    if effect.kind == "trend" or not set(_get_effect_term(effect)) & set(design.between_factors):
        return False
    curve_mask = effect.weights[design.cell_indices] != 0
    return len(np.unique(design.participant_indices[curve_mask])) < _MIN_COMPARED_PARTICIPANTS


def _select_measures(summary: GroupSummary) -> list[Measure]:
    """Return the primary measures. A threshold at a custom percentage also depends on σ, so the midpoint is added."""
    has_custom_threshold = summary.study.reporting.threshold_percent is not None
    return [measure for measure in summary.measures if measure.is_primary or has_custom_threshold]


def _get_effect_term(effect: Effect) -> _Term:
    return (effect.factor, effect.other_factor) if effect.kind == "interaction" else (effect.factor,)


def _get_result_term(term_estimate: _Result) -> _Term:
    if isinstance(term_estimate, EffectEstimate):
        return _get_effect_term(term_estimate.effect)
    return (
        (term_estimate.covariate, term_estimate.effect.factor) if term_estimate.effect else (term_estimate.covariate,)
    )


def _build_single_cell_findings(summary: GroupSummary) -> list[Finding]:
    findings = []
    for measure in summary.primary_measures:
        sentence = describe_cell_estimate(summary, measure)
        contrast = Contrast("", summary.cell_estimates[0][measure.key], sentence)
        findings.append(Finding((), measure, contrast, text=sentence))
    return findings


def _build_finding(
    summary: GroupSummary, term: _Term, measure: Measure, results: list[_Result], evidence: TermEvidence | None
) -> Finding:
    name = format_inline_name(measure)
    subject = tr("{measure} of this observer", measure=name) if summary.design.is_single_observer else name
    contrasts = [_build_contrast(summary, term_estimate, subject) for term_estimate in results]
    is_shared = not set(term).isdisjoint(list_shared_factors(summary, measure.parameter))
    main_contrast, sentences = None, []
    if evidence:
        sentences.append(describe_evidence(evidence, subject))
    elif is_shared and not results and len(term) == 1:
        sentences.append(
            tr("The {measure} was assumed to be the same at all levels of {factor}.", measure=subject, factor=term[0])
        )
    if (main_index := _choose_main_index(summary.design, results)) is not None:
        main_contrast = contrasts[main_index]
        # The sentence about the evidence has already named the observer.
        sentences.append(_build_contrast(summary, results[main_index], name if evidence else subject).sentence)
    return Finding(term, measure, main_contrast, contrasts, evidence, is_shared, " ".join(sentences))


def _choose_main_index(design: Design, results: Sequence[_Result]) -> int | None:
    """Choose the result that represents a term: a linear trend, else the widest span of levels, else the largest."""

    def rank_result(index: int) -> tuple[bool, bool, float, float]:
        term_estimate = results[index]
        if not (term_estimate.effect and term_estimate.estimate.is_identified):
            return term_estimate.estimate.is_identified, False, 0, 0
        effect, value = term_estimate.effect, term_estimate.estimate.value
        if effect.kind == "trend":
            return True, _has_linear_spacing(design.factors[effect.factor]), -1, 0
        span = _compute_level_span(effect.levels) + _compute_level_span(effect.other_levels)
        return True, False, span, abs(np.log(value) if term_estimate.measure.is_ratio else value)

    indices = [
        index
        for index, term_estimate in enumerate(results)
        if not (term_estimate.effect and term_estimate.effect.kind == "simple")
    ]
    return max(indices, key=rank_result, default=None)


def _has_linear_spacing(levels: Iterable[str]) -> bool:
    return not is_geometric_spacing(np.unique(parse_numeric_levels(filter(None, levels)) or []))


def _compute_level_span(levels: Sequence[str]) -> float:
    numeric_levels = parse_numeric_levels(levels)
    return max(numeric_levels) - min(numeric_levels) if numeric_levels else 0


def _build_contrast(summary: GroupSummary, term_estimate: _Result, measure_name: str) -> Contrast:
    if isinstance(term_estimate, CovariateEstimate):
        label = (
            tr("{contrast}, per unit", contrast=_format_levels(term_estimate.effect))
            if term_estimate.effect
            else tr("per unit")
        )
        return Contrast(
            label,
            term_estimate.estimate,
            describe_covariate_effect(term_estimate, measure_name),
            "",
            term_estimate.p_larger,
        )
    effect = term_estimate.effect
    stratum = f"{effect.other_factor} {effect.other_levels[0]}" if effect.kind == "simple" else ""
    sentence = describe_effect(summary.design, term_estimate, measure_name)
    return Contrast(
        _format_levels(effect),
        term_estimate.estimate,
        sentence,
        stratum,
        term_estimate.p_larger,
        term_estimate.p_equivalent,
    )


def _format_levels(effect: Effect) -> str:
    """Return the label of `effect` without the names of its factors."""
    if effect.kind == "trend":
        return tr("trend per unit")
    level_pairs = [effect.levels, effect.other_levels] if effect.kind == "interaction" else [effect.levels]
    labels = [tr("{second} vs {first}", first=first, second=second) for first, second in level_pairs]
    return labels[0] if len(labels) == 1 else " × ".join(f"({label})" for label in labels)
