"""The `kakushin-batch fit` command."""

import argparse
import contextlib
from copy import replace
from pathlib import Path
from typing import Any

from core.cli import common, fit_group, fit_import, fit_model, fit_output, fit_plan, fit_study_model, outputs
from core.cli.common import Options
from core.common.messages import InputError, sanitize_text
from core.io.project.project_file import is_project
from core.project.project import create_empty_project
from core.psychometric.study import Study
lazy from core.analysis.psychometric.context import StudyContext
lazy from core.analysis.psychometric.fitter import FitResult, compare_selected_curves
lazy from core.analysis.psychometric.parallel import fit_study_in_parallel
lazy from core.io.export.exporter import PER_CURVE_DEFAULT_KINDS, Exporter
lazy from core.plotting.export_format import FILE_FORMATS, ExportFormat
lazy from core.reporting.contents.curves import iter_comparison_tables
lazy from core.reporting.psychometric.row_errors import get_row_error


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options of the `fit` command to `parser`."""
    parser.set_defaults(run=run_command)
    fit_import.add_arguments(parser)
    fit_model.add_arguments(parser)
    fit_study_model.add_arguments(parser)
    fit_plan.add_arguments(parser)
    add_argument = parser.add_argument_group("comparing and checking").add_argument
    add_argument("--compare", nargs=2, metavar=("FIRST", "SECOND"), help="compare two conditions")
    add_argument("--no-checks", action="store_true", help="skip the goodness of fit, which takes half the time")
    common.add_shared_arguments(parser)
    outputs.add_arguments(parser)
    parser.add_argument(
        "--posterior", type=Path, metavar="OUT", help="write the first condition's grid (.csv or .xlsx)"
    )
    parser.add_argument("--figures", type=Path, metavar="FOLDER", help="write each condition's figure there")
    parser.add_argument("--format", choices=FILE_FORMATS, default="png", help="the format of --figures")


def run_command(options: Options) -> str:
    """Run `fit`, write the requested files and return the text or JSON to print."""
    common.require_suffix(options.posterior, "--posterior", ".csv", ".xlsx")
    project = common.load_saved_project(options, options.posterior)
    if project is None:
        project = create_empty_project()
        study, import_summary = fit_import.import_study(options, project.study)
    else:
        study, import_summary = project.study, fit_import.summarise_saved_imports(options, project.study)
    study = fit_model.apply_settings(study, options)
    study, covariate_notes = fit_study_model.apply_options(study, options)
    if options.compare:
        first_id, second_id = (fit_import.find_curve_id(study, curve_name) for curve_name in options.compare)
        study = replace(study, compared_ids=(first_id, second_id))
    fit_import.require_task(options, import_summary)
    fit_results = fit_study_in_parallel(study, with_diagnostics=not options.no_checks)
    for fit_result in fit_results:
        if fit_result.invalid_row_indices and not is_project(options.files[0]):
            row_index = fit_result.invalid_row_indices[0]
            error_message = get_row_error(fit_result.counts.rows[row_index], study.model)
            raise InputError(
                f"{options.files[0].name}: condition “{fit_result.name}”, row {row_index + 1}: {error_message}"
            )
    fitted_indices = [index for index, fit_result in enumerate(fit_results) if fit_result.summary]
    if not fitted_indices:
        raise InputError(f"{options.files[0].name}: {fit_results[0].error_message}")
    if options.compare:
        compare_selected_curves(study, fit_results)
    context = StudyContext(study, fitted_indices[0], not options.no_checks)
    group_summary, group_notes = fit_group.summarise_group(context, fit_study_model.is_model_requested(options))
    group_notes = covariate_notes + group_notes
    plans = fit_plan.compute_plans(group_summary, options)
    study = fit_plan.store_first_plan(study, plans)
    context = replace(context, study=study)
    exporter = Exporter(replace(project, study=study), context)
    outputs.write_outputs(options, exporter)
    if options.posterior:
        exporter.write_posterior(options.posterior)
    if options.figures:
        figure = outputs.resolve_figure(options, exporter, exporter.create_figure(*PER_CURVE_DEFAULT_KINDS))
        exporter.write_curve_figures(options.figures, figure, ExportFormat(options.format, options.dpi))
    if options.json:
        output = _build_json(study, fit_results, import_summary.notes + group_notes) | {
            "columns": import_summary.column_roles
        }
        return common.format_json(
            output | ({"group": fit_group.build_json(group_summary, context, plans)} if group_summary else {})
        )
    blocks = [
        _format_text(study, fit_results, import_summary.lines + group_notes),
        *(fit_group.format_text_blocks(group_summary, context, plans) if group_summary else []),
    ]
    return "\n\n".join(blocks)


def _build_json(study: Study, fit_results: list[FitResult], notes: list[str]) -> dict[str, Any]:
    output: dict[str, Any] = {
        "conditions": [
            fit_output.build_curve_json(study.model, fit_result)
            | {"participant": curve.participant or None, "factors": dict(curve.factors)}
            for curve, fit_result in zip(study.curves, fit_results, strict=True)
        ],
        "notes": notes,
    }
    with contextlib.suppress(InputError):
        output["comparison"] = fit_output.build_comparison_json(compare_selected_curves(study, fit_results))
    return output


def _format_text(study: Study, fit_results: list[FitResult], notes: list[str]) -> str:
    blocks = ["\n".join(map(sanitize_text, notes))] if notes else []
    blocks += [fit_output.format_curve_text(study.model, fit_result) for fit_result in fit_results]
    blocks += map(common.format_table, iter_comparison_tables(study, fit_results))
    return "\n\n".join(blocks)
