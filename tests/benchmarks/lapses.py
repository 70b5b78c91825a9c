"""Coverage and interval width under the default task, for observers with and without lapses."""

from copy import replace

import numpy as np
from scipy.special import ndtr

from core.analysis.psychometric.group import fit_group
from core.project.psychometric.editing import replace_curves
from core.psychometric.curve.posterior import fit_posterior
from core.psychometric.curve.summary import summarise_posterior
from core.psychometric.group.summary import GroupSummary
from core.psychometric.model.settings import Model, ReportingSettings
from core.psychometric.study import Study
from core.reporting.psychometric.group.formatting import format_with_interval
from tests.benchmarks.measurement import format_markdown_table, mark_if_missed
from tests.benchmarks.short_sampling import SHORT_SAMPLING_NOTE, shorten_sampling
from tests.public_studies import load_vibro_study
from tests.simulated import make_observations
from tests.simulated_files import load_curves
from tests.simulated_lapses import GROUP_LAPSES_PATH, simulate_lapse_study

OBSERVER_COUNT = 300
STUDY_COUNT = 100
WIDTH_STUDY_COUNT = 30
FIRST_SEED = 10_000
MODELS = Model(), Model("comparison")
SCENARIOS = {
    "Nobody lapses": {"lapse_rates": (0, 0)},
    "Nobody lapses; levels −2 to 2": {"lapse_rates": (0, 0), "max_level": 2},
    "2% in both conditions": {"lapse_rates": (0.02, 0.02)},
    "1% and 3%": {"lapse_rates": (0.01, 0.03)},
    "0% and 5%": {"lapse_rates": (0, 0.05)},
    "Two people lapse at 10%": {"lapse_rates": (0.1, 0.1), "lapsing_count": 2},
}


def compute_sigma_coverage(lapse_rate, trial_count, max_level, model):
    """Return the shares of observers whose result includes σ = 1, and who get a two-sided interval."""
    rng, levels = np.random.default_rng(FIRST_SEED), np.linspace(-max_level, max_level, 7)
    outcomes = []
    for _ in range(OBSERVER_COUNT):
        probabilities = lapse_rate + (1 - 2 * lapse_rate) * ndtr(levels - rng.uniform(-0.5, 0.5))
        observations = make_observations(levels, rng.binomial(trial_count, probabilities), trial_count)
        sigma = summarise_posterior(fit_posterior(observations, model), ReportingSettings()).estimates["sigma"]
        is_reported = not (np.isnan(sigma.lower) and np.isnan(sigma.upper))
        outcomes.append([is_reported and not (sigma.lower > 1 or sigma.upper < 1), sigma.is_identified])
    return np.mean(outcomes, axis=0)


def summarise_group(study, model):
    study = replace(study, model=model)
    return GroupSummary(study, fit_group(study))


def measure_study(seed, scenario, model):
    """Return the widths of the PSE difference and ln JND ratio, their coverage, and that of the first cell's σ."""
    with shorten_sampling():
        summary = summarise_group(simulate_lapse_study(seed, **scenario), model)
    difference, ratio = (effect.estimate for effect in summary.effect_estimates)
    sigma = summary.cell_estimates[0]["sigma"]
    return [
        difference.upper - difference.lower,
        np.log(ratio.upper / ratio.lower),
        difference.lower <= 0 <= difference.upper,
        ratio.lower <= 1 <= ratio.upper,
        sigma.lower <= 1 <= sigma.upper,
    ]


def build_scenario_row(name, scenario):
    seeds = FIRST_SEED + STUDY_COUNT * list(SCENARIOS).index(name) + np.arange(STUDY_COUNT)
    default = np.array([measure_study(seed, scenario, MODELS[0]) for seed in seeds])
    width_cells = ["", ""]
    if not any(scenario["lapse_rates"]):
        textbook = np.array([measure_study(seed, scenario, MODELS[1]) for seed in seeds[:WIDTH_STUDY_COUNT]])
        ratios = default[:WIDTH_STUDY_COUNT, :2].mean(axis=0) / textbook[:, :2].mean(axis=0)
        width_cells = [mark_if_missed(f"{ratio:.2f}", ratio <= 1.15) for ratio in ratios]
    *contrast_coverage, sigma_coverage = default[:, 2:].mean(axis=0)
    coverage_cells = [
        mark_if_missed(f"{coverage_rate:.0%}", coverage_rate >= 0.91) for coverage_rate in contrast_coverage
    ]
    return [name, *width_cells, *coverage_cells, f"{sigma_coverage:.0%}"]


def run_section(data_directory):
    yield "## Lapses (`lapses`)"
    yield (
        f"Each row is {OBSERVER_COUNT} simulated observers with σ = 1, μ from −0.5 to 0.5 and γ = λ, at 7 levels. "
        "Coverage is that of σ's 95% interval, or of its bound where σ is not determined. The default's target is 92%."
    )
    rows = []
    for max_level, trial_count in ((4.5, 20), (4.5, 60), (3, 40)):
        for lapse_rate in (0, 0.02, 0.05):
            default, textbook = (compute_sigma_coverage(lapse_rate, trial_count, max_level, model) for model in MODELS)
            cells = mark_if_missed(f"{default[0]:.1%}", default[0] >= 0.92), f"{default[1]:.1%}", f"{textbook[0]:.1%}"
            rows.append([f"±{max_level}", str(trial_count), f"{lapse_rate:.0%}", *cells])
    yield format_markdown_table(
        ["Levels", "Trials a level", "λ", "Default", "σ is determined", "Textbook's task"], rows
    )
    yield (
        f"Each row below is {STUDY_COUNT} simulated studies of 10 people in two conditions, with no true effect and 30 "
        "trials at each of 7 levels from −3 to 3. People differ (SD 0.3 in μ, 0.2 in ln σ), and so do their curves "
        "(0.1 in both). Widths are the default's mean over that of the textbook's task, in the first "
        f"{WIDTH_STUDY_COUNT} studies, with a target of at most 1.15. The target for a contrast's coverage is 91%; its "
        "standard error is about 2 points. " + SHORT_SAMPLING_NOTE
    )
    headers = ["Lapses", "Width, PSE difference", "Width, JND ratio", "Covers PSE difference", "Covers JND ratio"]
    headers.append("Covers the first condition's σ")
    yield format_markdown_table(headers, [build_scenario_row(name, scenario) for name, scenario in SCENARIOS.items()])
    yield "The JND ratio in a public study, and in a simulated one whose conditions differ only in lapses:"
    studies = {
        "vibro_exp3.csv": load_vibro_study(data_directory, "comparison"),
        GROUP_LAPSES_PATH.name: replace_curves(Study(), load_curves(GROUP_LAPSES_PATH), ""),
    }
    rows = [
        [name, *(format_with_interval(summarise_group(study, model).effect_estimates[1].estimate) for model in MODELS)]
        for name, study in studies.items()
    ]
    yield format_markdown_table(["Data", "Default", "Textbook's task"], rows)
