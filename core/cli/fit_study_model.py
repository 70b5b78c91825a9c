"""The options of `kakushin-batch fit` for the model of a whole study: covariates, sharing, equivalence and laws."""

import argparse
from collections.abc import Collection
from pathlib import Path
from typing import get_args

from core.cli import common
from core.cli.common import Options
from core.common.messages import InputError
from core.common.numbers import parse_number
from core.common.synonyms import normalise_key
from core.io.file_io import prefix_errors
from core.io.project.project_file import is_project
from core.io.tables.data_table import quote_names
from core.io.tables.participant_table import read_participant_table
from core.io.tables.sources import read_sources
from core.project.psychometric import analysis_settings, covariate_editing
from core.psychometric.group.priors import get_parameter_names
from core.psychometric.labels import get_factor_levels, list_participants
from core.psychometric.study import LawKind, ParameterName, Study
lazy from core.analysis.psychometric.laws import list_law_factors

_OPTIONS = ("contrasts", "covariate", "covariates", "share", "equivalence", "law", "plan")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options of the study's model to `parser`."""
    add_argument = parser.add_argument_group("factors and covariates").add_argument
    add_argument("--contrasts", action="store_const", const=True, help="model one observer's conditions together")
    add_argument("--covariate", metavar="C", action="append", help="a number for each participant (repeatable)")
    add_argument("--covariates", metavar="FILE", type=Path, help="a table of participants that holds the covariates")
    for option, metavar, help_text in (
        ("--share", ("mu|sigma", "FACTOR"), "the parameter does not depend on that factor"),
        ("--equivalence", ("mu|sigma", "X"), "the smallest difference, or ratio, that matters"),
        ("--law", ("FACTOR", "LAW"), f"fit a law to the estimates: {', '.join(get_args(LawKind))}"),
    ):
        add_argument(option, nargs=2, metavar=metavar, action="append", help=f"{help_text} (repeatable)")


def is_model_requested(options: Options) -> bool:
    """Return whether any option asks for the study's model."""
    return bool(common.get_specified_options(options, *_OPTIONS))


def apply_options(study: Study, options: Options) -> tuple[Study, list[str]]:
    """Return `study` with the options applied, and the notes on the table of participants."""
    study, notes = _apply_covariates(study, options)
    with prefix_errors("--share"):
        for parameter, factor in options.share or ():
            factor = _find_name(factor, get_factor_levels(study), "factors")
            study = analysis_settings.set_parameter_shared(study, _find_parameter(parameter, study), factor, True)
    with prefix_errors("--equivalence"):
        for parameter, bound in options.equivalence or ():
            study = analysis_settings.set_equivalence_bound(
                study, _find_parameter(parameter, study), parse_number(bound)
            )
    with prefix_errors("--law"):
        for factor, kind in options.law or ():
            factor = _find_name(factor, list_law_factors(study), "numeric factors with three or more levels")
            study = analysis_settings.set_law(study, factor, _find_name(kind, get_args(LawKind), "laws"))
    return study, notes


def _apply_covariates(study: Study, options: Options) -> tuple[Study, list[str]]:
    """Read --covariates, and put into the model exactly the covariates that the options name."""
    covariate_names, notes = list(options.covariate or ()), list[str]()
    is_read_by_import = covariate_names and not (options.steps_from or is_project(options.files[0]))
    trial_columns = study.import_history[-1].get_columns("covariate") if is_read_by_import else []
    if trial_columns and not options.covariates:
        covariate_names = trial_columns  # The import has resolved column numbers.
    if options.covariates:
        for path in filter(None, (options.export, options.posterior)):
            if path.resolve() == options.covariates.resolve():
                raise InputError(f"{path.name} is an input, and would be overwritten.")
        source, *other_sources = read_sources([options.covariates], options.encoding)
        if other_sources:
            raise InputError(f"--covariates: {options.covariates.name} is a directory. Name one file.")
        table_columns = [
            covariate_name
            for covariate_name in covariate_names
            if normalise_key(covariate_name) not in map(normalise_key, trial_columns)
        ]
        imported_covariates = read_participant_table(
            source, list_participants(study), table_columns, get_factor_levels(study)
        )
        study = covariate_editing.merge_covariates(study, imported_covariates.covariates)
        if table_columns or not covariate_names:
            covariate_names = [
                covariate_name for covariate_name in covariate_names if covariate_name not in table_columns
            ]
            covariate_names += [covariate.name for covariate in imported_covariates.covariates]
        notes = [f"{source.name}: {note}" for note in imported_covariates.notes]
    if not covariate_names:
        return study, [
            f"The covariate “{covariate.name}” is not in the model. Add it with --covariate."
            for covariate in study.covariates
            if not covariate.is_included
        ]
    covariates = {covariate.name: covariate for covariate in study.covariates}
    with prefix_errors("--covariate"):
        included_names = {_find_name(covariate_name, covariates, "covariates") for covariate_name in covariate_names}
    for covariate_name, covariate in covariates.items():
        missing_names = covariate_editing.list_missing_participants(study, covariate)
        if covariate_name in included_names and missing_names:
            raise InputError(
                " ".join([f"The covariate “{covariate_name}” has no value for {quote_names(missing_names)}.", *notes])
            )
        study = covariate_editing.set_covariate_included(study, covariate_name, covariate_name in included_names)
    return study, notes


def _find_parameter(text: str, study: Study) -> ParameterName:
    return _find_name(text, get_parameter_names(study.model.task), "parameters")


def _find_name[Name: str](text: str, names: Collection[Name], description: str) -> Name:
    """Return the one of `names` that is `text`, in any case or width. Raise InputError if there is none."""
    for normalise in (str, normalise_key):
        for name in names:
            if normalise(name) == normalise(text):
                return name
    raise InputError(f"“{text}” is not among the {description}: {quote_names(names) or 'there are none'}.")
