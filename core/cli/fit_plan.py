"""The options of `kakushin-batch fit` that plan a new study."""

import argparse
from copy import replace

from core.cli import common
from core.cli.common import Options
from core.common.messages import InputError
from core.common.numbers import parse_number
from core.io.file_io import prefix_errors
from core.psychometric.group.summary import GroupSummary
from core.psychometric.study import PlanSettings, Study
lazy from core.analysis.psychometric.planning import Plan, build_plans, get_plan_target


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options for planning to `parser`."""
    add_argument = parser.add_argument_group("planning a new study").add_argument
    parse_count = common.parse_non_negative_int
    add_argument("--plan", metavar="N", nargs="+", type=parse_count, help="numbers of participants, in all groups")
    add_argument(
        "--plan-trials", metavar="N", nargs="+", type=parse_count, help="trials at each level (default: as at present)"
    )
    add_argument(
        "--plan-effect",
        metavar=("MEASURE", "X"),
        nargs=2,
        action="append",
        help="the true difference or ratio in pse, jnd, d_prime ... (default: as found; repeatable)",
    )


def compute_plans(summary: GroupSummary | None, options: Options) -> list[Plan]:
    """Return the plans that the options ask for: one for each contrast, measure, and number of people and trials."""
    if not (options.plan and summary):
        if names := common.get_specified_options(options, "plan_trials", "plan_effect"):
            raise InputError(f"--{next(iter(names)).replace('_', '-')} needs --plan.")
        return []
    measures = {measure.key: measure for measure in summary.measures}
    with prefix_errors("--plan-effect"):
        sizes = {key: parse_number(text) for key, text in options.plan_effect or ()}
        if unknown_keys := sizes.keys() - measures.keys():
            raise InputError(f"“{min(unknown_keys)}” is not among the measures: {', '.join(measures)}.")
    effects = [
        (effect, measure, sizes.get(key))
        for effect in summary.effects
        for key, measure in measures.items()
        if effect.kind == "contrast" and not summary.is_shared(effect, measure)
    ]
    with prefix_errors("--plan"):
        trial_counts = options.plan_trials or [None]
        for participant_count in options.plan:
            for trial_count in trial_counts:
                PlanSettings(participant_count=participant_count, trial_count=trial_count)  # checks their ranges
        return build_plans(summary, effects, options.plan, trial_counts)


def store_first_plan(study: Study, plans: list[Plan]) -> Study:
    """Return `study` with the first of `plans` as the plan that is saved and exported, if there are any."""
    if not plans:
        return study
    plan = plans[0]
    settings = replace(
        study.plan,
        target=get_plan_target(plan.effect, plan.measure),
        effect_size=plan.effect_size,
        participant_count=plan.participant_count,
        trial_count=plan.trial_count,
        is_reported=True,
    )
    return replace(study, plan=settings)
