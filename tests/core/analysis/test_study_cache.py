"""A warm cache and an empty one give equal results for a study."""

from copy import replace
from unittest import mock

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from core.analysis.psychometric import group
from core.analysis.psychometric.fitter import fit_study
from core.common.cache import use_empty_cache
from core.common.messages import InputError
from core.project.psychometric import editing, label_editing
from core.psychometric.model.settings import ReportingSettings
from tests.simulated_studies import simulate_study

STUDY = simulate_study(1, 3, (2,))
EDITS = {
    "count": lambda study: editing.set_cells(study, 0, {(0, 1): 7.0}),
    "exclude row": lambda study: editing.set_row_included(study, 1, 2, False),
    "swap": lambda study: editing.swap_responses(study, [study.curves[0].id]),
    "rename": lambda study: editing.rename_curve(study, 0, "New"),
    "remove": lambda study: editing.remove_curve(study, 0),
    "task": lambda study: editing.update_model(study, task="comparison-lapse"),
    "shape": lambda study: editing.update_model(study, shape="logistic"),
    "direction": lambda study: editing.update_model(study, direction="rising"),
    "interval": lambda study: replace(study, reporting=ReportingSettings(0.8)),
    "level order": lambda study: label_editing.set_level_order(study, "A", ["1", "0"]),
    "relabel": lambda study: label_editing.set_labels(study, {(0, "A"): "1"}),
    "exclude participant": lambda study: label_editing.exclude_participant(study, "P1"),
    "undo": lambda study: STUDY,
}


def compute_results(study):
    curve_results = [
        (
            fit_result.name,
            fit_result.summary.all_estimates,
            fit_result.shape_ranking,
            fit_result.diagnostics,
            fit_result.recommendation,
        )
        for fit_result in fit_study(study, with_diagnostics=True)
    ]
    try:
        posterior = group.fit_group(study)
    except InputError as error:
        return repr(curve_results), str(error)
    rate_means = {name: prior.cell_means.tolist() for name, prior in posterior.learned_priors.items()}
    return repr(curve_results), posterior.draws.cells.tobytes(), rate_means


@settings(max_examples=4)
@given(st.lists(st.sampled_from(list(EDITS)), min_size=2, max_size=4))
@example(["task", "level order", "interval", "relabel"])
def test_warm_cache_equals_empty_cache_after_edits(edit_names):
    study = STUDY
    warm_results = compute_results(study)
    for name in edit_names:
        study = EDITS[name](study)
        warm_results = compute_results(study)
    with use_empty_cache():
        assert compute_results(study) == warm_results


def test_group_larger_than_the_cache_gives_equal_draws():
    study = editing.update_model(STUDY, task="comparison-lapse")
    with (
        use_empty_cache(max_bytes=1),
        mock.patch.object(group, "tabulate_likelihood", wraps=group.tabulate_likelihood) as tabulate_spy,
    ):
        cell_draws = group.fit_group(study).draws.cells
    assert tabulate_spy.call_count == 2 * len(study.curves) - 1
    assert np.array_equal(cell_draws, group.fit_group(study).draws.cells)
