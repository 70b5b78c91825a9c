"""Agreement of the group posterior with NUTS on the same model, without likelihood interpolation."""

import json
from unittest import mock

from core.analysis.psychometric.group import fit_group
from core.common.cache import use_empty_cache
from core.psychometric.group import sampling
from tests.benchmarks.measurement import format_markdown_table, mark_if_missed
from tests.benchmarks.nuts_client import sample_with_nuts
from tests.paths import DATA_DIRECTORY
from tests.public_studies import VIBRO_NUTS_REFERENCE, load_simultaneity_study, load_vibro_study
from tests.simulated_studies import compute_nuts_errors, simulate_nuts_studies, summarise_group_draws

REFERENCE_PATH = DATA_DIRECTORY / "group_by_nuts.json"
_TOLERANCE = 0.15
_NUTS_DRAW_COUNT = 8_000
_LONG_SD_ESS = 8_000


def run_section(data_directory):
    yield "## The group model against NUTS (`group_agreement`)"
    yield (
        f"PyMC with nutpie takes 4 × {_NUTS_DRAW_COUNT:,} draws of the same model, with γ, λ and η sampled. Both keep "
        "the Beta(1, 10) priors of λ and η. Each figure is the largest difference in a mean or in an end of a 95% "
        f"interval, in posterior SDs; the target is {_TOLERANCE}. It includes the sampling error of both, which is "
        f"greatest at the upper end of a random effect's SD. The longer run has {_LONG_SD_ESS:,} effective draws of "
        "each SD."
    )
    studies = {f"vibro_exp3.csv, {task}": load_vibro_study(data_directory, task) for task in VIBRO_NUTS_REFERENCE}
    studies["simultaneity.xlsx"] = load_simultaneity_study(data_directory)
    simulated_studies = simulate_nuts_studies()
    rows, reference_values = [], {}
    for name, study in (studies | simulated_studies).items():
        nuts = sample_with_nuts(study, draws=_NUTS_DRAW_COUNT, target_accept=0.9)
        expected = summarise_group_draws(nuts.cells, nuts.sds)
        errors = compute_nuts_errors(fit_group(study, learns_rate_priors=False).draws, expected)
        if nuts.sds.size:
            with mock.patch.object(sampling, "MIN_SD_ESS", _LONG_SD_ESS), use_empty_cache():
                errors.append(compute_nuts_errors(fit_group(study, learns_rate_priors=False).draws, expected)[1])
        max_errors = [error_array.max() for error_array in errors if error_array.size]
        title = f"Simulated: {name}" if name in simulated_studies else name
        rows.append(
            [
                title,
                *(mark_if_missed(f"{error:.2f}", error <= _TOLERANCE) for error in max_errors),
                *[""] * (3 - len(max_errors)),
                f"{nuts.min_ess:,.0f}",
            ]
        )
        if name in simulated_studies:
            reference_values[name] = expected.round(4).tolist()
    REFERENCE_PATH.write_text(json.dumps(reference_values, ensure_ascii=False).replace("]], ", "]],\n") + "\n", "utf-8")
    yield format_markdown_table(
        ["Study", "Cells, contrasts and slopes", "SDs", "SDs, longer run", "Effective draws of NUTS"], rows
    )
