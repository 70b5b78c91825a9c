"""Group results as tables. Export tables are tidy, with a column per factor and a row per estimate."""

from core.analysis.psychometric.fitter import FitResult
from core.common.messages import tr
from core.psychometric.curve.estimate import Estimate
from core.psychometric.curve.goodness_of_fit import is_poor_fit
from core.psychometric.group.design import RandomTerm
from core.psychometric.group.effects import EffectKind
from core.psychometric.group.measures import Measure
from core.psychometric.group.summary import GroupSummary
from core.psychometric.labels import get_factor_levels, get_level, sort_curves_by_design
from core.psychometric.study import Study
from core.reporting.psychometric.curve.tables import get_endpoint_labels
from core.reporting.psychometric.display_names import get_measure_label, get_measure_name
from core.reporting.psychometric.group.formatting import format_effect_name, make_interval_entries
from core.reporting.psychometric.label_columns import format_level, make_level_entry
from core.reporting.results import ResultTable, TableEntry, make_integer_entry, make_number_entry, make_percent_entry


def _get_estimate_headers(summary: GroupSummary, name: str = "") -> list[str]:
    return [name or tr("Estimate"), *get_endpoint_labels(summary.interval)]


def build_cells_table(summary: GroupSummary, is_tidy: bool = False) -> ResultTable:
    """Build the table of cell estimates, with a row per cell, or per cell and measure if `is_tidy`."""
    design = summary.design
    headers, rows = [*design.factors, tr("Participants")], []
    for cell_index, (cell, estimates) in enumerate(zip(design.cells, summary.cell_estimates, strict=True)):
        label_entries: list[TableEntry] = [
            *(make_level_entry(level) or format_level(level) for level in cell),
            make_integer_entry(len(set(design.participant_indices[design.cell_indices == cell_index]))),
        ]
        if is_tidy:
            rows += [
                [*label_entries, get_measure_label(measure), *make_interval_entries(estimates[measure.key])]
                for measure in summary.measures
            ]
        else:
            rows.append(
                label_entries
                + [entry for measure in summary.measures for entry in make_interval_entries(estimates[measure.key])]
            )
    if is_tidy:
        headers += [tr("Measure"), *_get_estimate_headers(summary)]
    else:
        headers += [
            header
            for measure in summary.measures
            for header in _get_estimate_headers(summary, get_measure_label(measure))
        ]
    return ResultTable(tr("Group cells"), headers, rows)


def get_scale_name(measure: Measure) -> str:
    """Return "Ratio" or "Difference", according to the scale of the contrasts of `measure`."""
    return tr("Ratio") if measure.is_ratio else tr("Difference")


def build_contrasts_table(summary: GroupSummary, is_tidy: bool = False) -> ResultTable:
    """Build the table of effects. `is_tidy` gives separate columns for the factors and levels."""
    kind_names: dict[EffectKind, str] = {
        "contrast": tr("Contrast"),
        "trend": tr("Trend"),
        "interaction": tr("Interaction"),
        "simple": tr("Contrast at one level"),
    }
    has_bounds = any(effect_estimate.p_equivalent is not None for effect_estimate in summary.effect_estimates)
    rows = []
    for effect_estimate in summary.effect_estimates:
        effect, measure = effect_estimate.effect, effect_estimate.measure
        label_entries: list[TableEntry] = [format_effect_name(effect)]
        if is_tidy:
            level_entries, other_level_entries = (
                map(make_level_entry, (*levels, "", "")[:2]) for levels in (effect.levels, effect.other_levels)
            )
            label_entries = [
                kind_names[effect.kind],
                effect.factor,
                *level_entries,
                effect.other_factor,
                *other_level_entries,
            ]
        rows.append(
            [
                *label_entries,
                get_measure_name(measure),
                get_scale_name(measure),
                *make_interval_entries(effect_estimate.estimate),
                make_percent_entry(effect_estimate.p_larger),
                *[make_percent_entry(effect_estimate.p_equivalent)] * has_bounds,
            ]
        )
    headers = [tr("Contrast")]
    if is_tidy:
        headers = [tr("Kind"), tr("Factor"), tr("First"), tr("Second")]
        headers += [tr("Other factor"), tr("Other first"), tr("Other second")]
    headers += [tr("Measure"), tr("Scale"), *_get_estimate_headers(summary), tr("P(larger)")]
    return ResultTable(tr("Group contrasts"), headers + [tr("P(negligible)")] * has_bounds, rows)


def _get_term_name(term: RandomTerm) -> str:
    factors = " × ".join(term.factors)
    name = {
        "participant": tr("Between participants"),
        "effect": tr("In the effect of {factors}", factors=factors),
        "slope": tr("In the slope on {factor}", factor=factors),
        "repeat": tr("Between repeats"),
    }[term.kind]
    group_name = ", ".join(f"{factor} {format_level(level)}" for factor, level in term.group)
    return f"{name} ({group_name})" if group_name else name


def build_random_effects_table(summary: GroupSummary) -> ResultTable:
    """Build the table of random-effect SDs."""
    rows: list[list[TableEntry]] = [
        [
            _get_term_name(sd_estimate.term),
            get_measure_name(sd_estimate.measure),
            tr("SD as a factor") if sd_estimate.measure.is_ratio else tr("SD"),
            *make_interval_entries(sd_estimate.estimate),
        ]
        for sd_estimate in summary.random_effect_sds
    ]
    headers = [tr("Variation"), tr("Measure"), tr("Scale"), *_get_estimate_headers(summary)]
    return ResultTable(tr("How much people differ"), headers, rows)


def index_results_by_id(study: Study, results: list[FitResult]) -> dict[int, FitResult]:
    """Map the id of each curve in `study` to its result."""
    return {curve.id: fit_result for curve, fit_result in zip(study.curves, results, strict=True)}


def select_group_results(summary: GroupSummary, results: list[FitResult]) -> list[FitResult]:
    """Return the results of the curves in the group, from the `results` of all curves in the study."""
    result_by_id = index_results_by_id(summary.study, results)
    return [result_by_id[curve.id] for curve in summary.posterior.curves]


def list_poor_fits(results: list[FitResult]) -> list[str]:
    """Return the names of the curves that fit poorly, after Bonferroni correction."""
    return [
        fit_result.name
        for fit_result in results
        if fit_result.curve_summary and is_poor_fit(fit_result.curve_summary.goodness_of_fit.p_value, len(results))
    ]


def get_unpooled_estimate(fit_result: FitResult, measure: Measure) -> Estimate:
    """Return the estimate of `measure` from the curve's single fit."""
    return fit_result.summary.estimates[measure.key] if fit_result.summary else Estimate()


def build_individuals_table(
    summary: GroupSummary, results: list[FitResult], is_tidy: bool = False, for_window: bool = False
) -> ResultTable:
    """Build the table of each curve's unpooled and partially pooled estimates.

    `for_window` uses the window's terms instead of the exported names, on which scripts depend.
    """
    study, rows = summary.study, []
    factors, reasons = list(get_factor_levels(study)), dict(study.excluded_participants)
    result_by_id = index_results_by_id(study, results)
    for curve in sort_curves_by_design(study):
        fit_result, note = result_by_id[curve.id], ""
        if curve.participant in reasons:
            note = tr("Excluded") if for_window else tr("left out")
            note += f": {reasons[curve.participant]}" if reasons[curve.participant] else ""
        for measure in summary.measures:
            unpooled_estimate, shrunk_estimate = (
                get_unpooled_estimate(fit_result, measure),
                summary.shrunk_estimates.get(curve.id, {}).get(measure.key, Estimate()),
            )
            unpooled_entries = (
                make_interval_entries(unpooled_estimate)
                if unpooled_estimate.is_identified
                else ["", make_number_entry(unpooled_estimate.lower), make_number_entry(unpooled_estimate.upper)]
            )
            labels = [curve.participant, *(make_level_entry(get_level(curve, factor)) for factor in factors)]
            rows.append(
                [*labels, get_measure_label(measure), *unpooled_entries, *make_interval_entries(shrunk_estimate), note]
            )
    headers = [tr("Participant"), *factors, tr("Measure")]
    for name in (tr("Unpooled"), tr("Partially pooled")) if for_window else (tr("Alone"), tr("Shrunk")):
        headers += [
            name,
            *(
                f"{name} {endpoint_label}" if is_tidy else endpoint_label
                for endpoint_label in get_endpoint_labels(summary.interval)
            ),
        ]
    return ResultTable(
        tr("Individual estimates") if for_window else tr("Each participant"), [*headers, tr("Notes")], rows
    )
