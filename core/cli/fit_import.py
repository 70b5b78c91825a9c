"""Import data files as curves for `kakushin-batch fit`."""

import argparse
import re
from copy import replace
from pathlib import Path

from core.cli import common, table_options
from core.cli.common import Options
from core.cli.table_options import ImportSummary
from core.common.messages import InputError
from core.common.numbers import get_count_error, is_numeric, parse_number
from core.common.preparation import ColumnRole, ImportSettings
from core.common.synonyms import normalise_key
from core.io import file_io
from core.io.counts import study_import
from core.io.counts.count_import import ImportedCounts, import_counts
from core.io.counts.count_layout import guess_preparation
from core.io.counts.derived_columns import add_blank_columns, define_previous_column
from core.io.counts.signal_value import resolve_signal
from core.io.project import project_file
from core.io.tables import file_names
from core.io.tables.data_table import DataTable, quote_names
from core.io.tables.sources import Source, combine_sources, read_sources
from core.psychometric.model.responses import get_responses
from core.psychometric.study import Curve, Study

_ROLE_HINT = "Name them with --level and --greater, --less, --trials, --proportion or --response."
_SIGNAL_HINT = " Give it as --signal COLUMN VALUE."
_ROLE_OPTIONS: dict[str, ColumnRole] = {
    "participant": "participant",
    "by": "condition",
    "level": "level",
    "sign": "sign",
    "greater": "greater",
    "less": "less",
    "equal": "equal",
    "probably_greater": "probably_greater",
    "probably_less": "probably_less",
    "proportion": "proportion",
    "response": "response",
    "hits": "hits",
    "misses": "misses",
    "false_alarms": "false_alarms",
    "correct_rejections": "correct_rejections",
}
_IMPORT_OPTIONS = (
    *_ROLE_OPTIONS,
    "trials",
    "positive",
    "previous",
    "no_drift_adjustment",
    "signal",
    "pool",
    "pool_sessions",
    "stimulus",
    "participant_row",
    *table_options.TABLE_OPTIONS,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options for column roles and table reading to `parser`."""
    add_argument = parser.add_argument_group("columns, by name or by number from 1").add_argument
    for option, help_text in {
        "--level": "stimulus levels",
        "--sign": "the sign of the level, where that is a size",
        "--greater": "counts of greater, yes, correct or same; repeat for a wide sheet",
        "--less": "counts of the other answer",
        "--equal": "counts of the middle one of three answers",
        "--probably-greater": "counts of the second of four answers",
        "--probably-less": "counts of the third of four answers",
        "--proportion": "proportions or percentages",
        "--response": "one trial's answer",
        "--hits": "signal detection: counts of yes to the signal",
        "--misses": "counts of no to the signal",
        "--false-alarms": "counts of yes to noise",
        "--correct-rejections": "counts of no to noise",
        "--participant": "participants (default: a usual header, or the files' names)",
        "--by": "a factor, which splits the rows into conditions (repeatable)",
    }.items():
        add_argument(option, metavar="C", action="append", help=help_text)
    add_argument("--previous", metavar="C", action="append", help="add the factor “previous C” (repeatable)")
    add_argument(
        "--no-drift-adjustment",
        action="store_const",
        const=True,
        help="use every trial for the previous answer's effect, which then includes slow drift",
    )
    add_argument("--trials", metavar="C", help="totals; or the number of trials in every row")
    add_argument(
        "--signal", nargs=2, metavar=("C", "VALUE"), help="signal detection: the stimuli, and the signal's value"
    )
    add_argument("--positive", metavar="VALUE", help="the answer that means greater, yes, correct or same")
    add_argument(
        "--participant-row",
        type=common.parse_non_negative_int,
        metavar="N",
        help="a wide sheet's header row of participants",
    )
    add_argument("--stimulus", metavar="TEXT", help="the name and unit of the levels, for figures")
    add_argument("--pool", action="store_const", const=True, help="add the participants' trials together")
    add_argument("--pool-sessions", action="store_const", const=True, help="add sessions together, even if they differ")
    add_argument(
        "--steps-from", type=Path, metavar="PROJECT", help="prepare the files as that project's last import did"
    )
    table_options.add_arguments(parser)


def require_task(options: Options, import_summary: ImportSummary) -> None:
    """Raise InputError if the answers may be those of a forced choice and no option says whether they are."""
    if import_summary.needs_task:
        raise InputError(
            f"{options.files[0].name}: these answers could be right or wrong in a forced choice, and the threshold "
            "depends on the guess rate. Give --task 2afc, 3afc, 4afc ... for a forced choice, --task yes-no for "
            "detection, --task comparison-lapse for a comparison, or --task signal-detection for two stimuli."
        )


def summarise_saved_imports(options: Options, study: Study) -> ImportSummary:
    """Return the column roles of a saved study's imports; raise InputError if import options were given."""
    if invalid_options := common.get_specified_options(options, *_IMPORT_OPTIONS, "steps_from"):
        raise InputError(f"--{next(iter(invalid_options)).replace('_', '-')} applies to data files, not to a project.")
    return ImportSummary(
        column_roles={
            column_name: role for preparation in study.import_history for column_name, role in preparation.roles
        }
    )


def find_curve_id(study: Study, curve_name: str) -> int:
    """Return the id of the curve titled `curve_name`, or whose participant and levels all occur in `curve_name`."""
    matches = [curve for curve in study.curves if curve.title == curve_name]
    matches = matches or [curve for curve in study.curves if _matches_curve_labels(curve, curve_name)]
    if len(matches) != 1:
        titles = quote_names(curve.title for curve in study.curves)
        raise InputError(f"--compare: there is no condition “{curve_name}”. The conditions are {titles}.")
    return matches[0].id


def _matches_curve_labels(curve: Curve, curve_name: str) -> bool:
    labels = [label for label in [curve.participant, *dict(curve.factors).values()] if label]
    for label in labels:
        curve_name, match_count = re.subn(rf"(?<![^\s,_/-]){re.escape(label)}(?![^\s,_/-])", "", curve_name, count=1)
        if not match_count:
            return False
    return bool(labels)


def import_study(options: Options, study: Study) -> tuple[Study, ImportSummary]:
    """Import `options.files` into `study`, and return the new study and the import summary."""
    sources, imported_counts = (
        _import_with_saved_steps(options) if options.steps_from else _import_with_options(options)
    )
    if not options.participant:
        imported_counts = replace(
            imported_counts, curves=_drop_single_participant_from_names(imported_counts.curves, sources)
        )
    notes = table_options.format_import_notes(imported_counts.exclusions, imported_counts.notes, len(sources) > 1)
    is_model_given = bool(options.task or options.steps) or options.guess is not None
    needs_task = not is_model_given and study_import.needs_task(imported_counts, study.model)
    import_summary = ImportSummary(notes, dict(imported_counts.preparation.roles), needs_task)
    return study_import.apply_import(study, imported_counts, sources, append=False), import_summary


def _import_with_saved_steps(options: Options) -> tuple[list[Source], ImportedCounts]:
    if conflicting_options := common.get_specified_options(options, *_IMPORT_OPTIONS):
        raise InputError(f"--{next(iter(conflicting_options)).replace('_', '-')} cannot be combined with --steps-from.")
    preparations = project_file.load_project(options.steps_from).study.import_history
    if not preparations:
        raise InputError(f"--steps-from: nothing was imported into {options.steps_from.name}.")
    sources = read_sources(options.files, preparations[-1].read_options.encoding)
    return sources, study_import.import_with_preparation(preparations[-1], sources)


def _import_with_options(options: Options) -> tuple[list[Source], ImportedCounts]:
    roles = [
        (column_name, role) for option, role in _ROLE_OPTIONS.items() for column_name in getattr(options, option) or ()
    ]
    task = (options.task or {}).get("task")
    if options.signal:
        if task not in (None, "signal-detection"):
            raise InputError("--signal goes only with --task signal-detection.")
        roles.append((options.signal[0], "level"))
    initial_preparation = replace(
        table_options.build_preparation(options),
        signal=options.signal[1] if options.signal else "",
        roles=tuple(roles),
        response_codes=((options.positive, "greater"),) if options.positive else (),
        participant_row=options.participant_row,
        stimulus=options.stimulus or "",
        pool=bool(options.pool),
        pool_sessions=bool(options.pool_sessions),
    )
    sources = read_sources(options.files, options.encoding)
    table = combine_sources(
        sources, initial_preparation.read_options, study_import.get_referenced_columns(initial_preparation)
    )
    with file_io.prefix_errors(table.source):
        initial_preparation = _apply_trials_option(initial_preparation, table, options.trials)
        column_keys = set(map(normalise_key, table.columns))  # The table of --covariates may hold the other names.
        covariate_names = [
            column_name
            for column_name in options.covariate or ()
            if not options.covariates or normalise_key(column_name) in column_keys
        ]
        covariate_roles: list[tuple[str, ColumnRole]] = [(column_name, "covariate") for column_name in covariate_names]
        initial_preparation = replace(initial_preparation, roles=(*initial_preparation.roles, *covariate_roles))
        initial_preparation = _apply_previous_option(initial_preparation, table, options)
        named_table = add_blank_columns(table, initial_preparation.steps.derived_columns)
        if len({named_table.find_column(column_name) for column_name, _ in initial_preparation.roles}) < len(
            set(initial_preparation.roles)
        ):
            raise InputError("One column is named for two purposes.")
        preparation = table_options.require_unambiguous_guess(
            guess_preparation(table, initial_preparation, task == "forced-choice"), table, _ROLE_HINT
        )
        proposal = resolve_signal(table, preparation, task)
        if proposal.error_message:
            raise InputError(proposal.error_message + (_SIGNAL_HINT if proposal.stimulus_values else ""))
    imported_counts = import_counts(table, proposal.preparation, len(get_responses(task or "comparison")))
    if not table.header_line:
        columns = ", ".join(f"{column_name}: {role}" for column_name, role in preparation.roles)
        imported_counts.notes.append(f"There is no header. {columns}.")
    return sources, imported_counts


def _apply_previous_option(preparation: ImportSettings, table: DataTable, options: Options) -> ImportSettings:
    """Add a derived factor for each column that --previous names."""
    columns = tuple(
        replace(define_previous_column(column_name), is_drift_adjusted=not options.no_drift_adjustment)
        for column_name in dict.fromkeys(map(table.find_column, options.previous or ()))
    )
    named_columns = {add_blank_columns(table, columns).find_column(column_name) for column_name, _ in preparation.roles}
    roles: list[tuple[str, ColumnRole]] = [
        (column.name, "condition") for column in columns if column.name not in named_columns
    ]
    steps = replace(preparation.steps, derived_columns=columns)
    return replace(preparation, roles=(*preparation.roles, *roles), steps=steps)


def _apply_trials_option(initial_preparation: ImportSettings, table: DataTable, trials: str | None) -> ImportSettings:
    """Apply --trials, which names a column or, in a file with headers, may be the total for every row."""
    if not trials:
        return initial_preparation
    if not is_numeric(trials) or trials in table.columns or not table.header_line:
        return replace(initial_preparation, roles=(*initial_preparation.roles, (trials, "trials")))
    trial_count = parse_number(trials)
    if error_message := get_count_error(trial_count):
        raise InputError(f"--trials: {error_message}")
    return replace(initial_preparation, trial_count=trial_count)


def _drop_single_participant_from_names(curves: list[Curve], sources: list[Source]) -> list[Curve]:
    """Name the curves of a single participant's file without the participant label."""
    if len(sources) > 1 or len({curve.participant for curve in curves}) > 1 or not curves[0].participant:
        return curves
    stem = file_names.strip_extension(sources[0].name)
    return [replace(curve, name=curve.name or replace(curve, participant="").title or stem) for curve in curves]
