"""The model and reporting options of `kakushin-batch fit`."""

import argparse
import re
from copy import replace
from typing import Any, get_args

from core.cli import common
from core.cli.common import Options, parse_non_negative_int, parse_number_argument
from core.common.messages import InputError
from core.project.psychometric import editing
from core.psychometric.model.settings import Direction, Model, ShapeName, Task
from core.psychometric.study import Study

_NAMED_TASKS = [task for task in get_args(Task) if task != "forced-choice"]
_TASK_CHOICES_TEXT = ", ".join(_NAMED_TASKS) + ", 2afc, 3afc, ..."
_OPTION_NAMES = {
    "mu_prior": "prior-mu",
    "sigma_prior": "prior-sigma",
    "steps": "grid",
    "threshold_percent": "threshold",
    "jnd_percent": "jnd",
}
"""The options whose destinations have other names."""
_CURVE_OPTIONS = (
    "shape", "log", "direction", "guess", "lapse", "eta", "lapse_max", "mu_range", "sigma_range", "standard",
    *_OPTION_NAMES,
)  # fmt: skip


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the model and reporting options to `parser`."""
    add_model_argument = parser.add_argument_group("model").add_argument
    add_model_argument(
        "--task", type=_parse_task, help=f"{_TASK_CHOICES_TEXT} (default: comparison-lapse, or what the answers need)"
    )
    add_model_argument("--shape", choices=get_args(ShapeName))
    add_model_argument("--log", action="store_const", const=True, help="use a log10 axis")
    add_model_argument("--direction", choices=get_args(Direction))
    for parameter_name in ("guess", "lapse", "eta"):
        add_model_argument(f"--{parameter_name}", type=parse_number_argument, metavar="X", help="fix this parameter")
    for parameter_name in ("mu", "sigma"):
        add_model_argument(
            f"--{parameter_name}-range",
            type=parse_number_argument,
            nargs=2,
            metavar=("A", "B"),
            help="the limits of a uniform prior",
        )
    add_model_argument(
        "--prior-mu",
        type=parse_number_argument,
        nargs=2,
        metavar=("MEAN", "SD"),
        dest="mu_prior",
        help="a normal prior",
    )
    add_model_argument(
        "--prior-sigma",
        type=parse_number_argument,
        nargs=2,
        metavar=("MEDIAN", "FACTOR"),
        dest="sigma_prior",
        help="a log-normal prior",
    )
    add_model_argument(
        "--lapse-max", type=parse_number_argument, metavar="X", help="estimate the lapse rate, up to this"
    )
    add_model_argument(
        "--grid",
        type=parse_non_negative_int,
        nargs=2,
        metavar=("NMU", "NSIGMA"),
        dest="steps",
        help="textbook mode, whose default task is comparison",
    )
    add_report_argument = parser.add_argument_group("what is reported").add_argument
    add_report_argument(
        "--interval", type=parse_number_argument, metavar="P", help="the credible level (default: 0.95)"
    )
    add_report_argument(
        "--threshold",
        type=parse_number_argument,
        metavar="PERCENT",
        dest="threshold_percent",
        help="the threshold's percentage",
    )
    add_report_argument(
        "--jnd",
        type=parse_number_argument,
        metavar="PERCENT",
        dest="jnd_percent",
        help="the JND's percentage (default: 75)",
    )
    add_report_argument(
        "--standard", type=parse_number_argument, metavar="X", help="the standard's size, for the Weber fraction"
    )


def _parse_task(text: str) -> dict[str, Any]:
    if match := re.fullmatch(r"([0-9]{1,3})afc", text.lower()):
        return {"task": "forced-choice", "alternatives": int(match[1])}
    if text not in _NAMED_TASKS:
        raise argparse.ArgumentTypeError(f"“{text}” is none of {_TASK_CHOICES_TEXT}")
    return {"task": text}


def format_task_option(model: Model) -> str:
    """Return the --task value for `model`, such as "2afc"."""
    return f"{model.alternatives}afc" if model.task == "forced-choice" else model.task


def apply_settings(study: Study, options: Options) -> Study:
    """Return `study` with the model and reporting settings in `options` applied."""
    if (options.interval or 0) > 1:
        raise InputError("--interval: give the credible level as a share, such as 0.95.")
    model_options = common.get_specified_options(
        options, "shape", "log", "direction", "guess", "lapse", "eta", "lapse_max"
    )
    study = editing.update_model(study, **model_options, **(options.task or {}))
    # These come second, since a change of axis clears them.
    pair_options = common.get_specified_options(options, "mu_range", "sigma_range", "steps", "mu_prior", "sigma_prior")
    study = editing.update_model(
        study, **{option_name: tuple(value_pair) for option_name, value_pair in pair_options.items()}
    )
    _reject_inapplicable_options(study.model, options)
    reporting_options = common.get_specified_options(
        options, "interval", "threshold_percent", "jnd_percent", "standard"
    )
    return replace(study, reporting=replace(study.reporting, **reporting_options))


def _reject_inapplicable_options(model: Model, options: Options) -> None:
    if model.steps and common.get_specified_options(options, "mu_prior", "sigma_prior"):
        raise InputError("--prior-mu and --prior-sigma cannot go with the textbook's grid, whose prior is uniform.")
    if model.lapse is not None and options.lapse_max is not None:
        raise InputError("--lapse-max cannot go with a fixed lapse rate.")
    unused_names = _CURVE_OPTIONS if model.is_signal_detection else ("guess", "eta") if model.has_criterion else ()
    if invalid_options := common.get_specified_options(options, *unused_names):
        option_name = next(iter(invalid_options))
        raise InputError(
            f"--{_OPTION_NAMES.get(option_name, option_name.replace('_', '-'))} plays no part in the task {model.task}."
        )
