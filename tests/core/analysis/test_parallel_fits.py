from unittest import mock

from core.analysis.psychometric import fitter, parallel
from core.common.cache import use_empty_cache
from core.reporting.psychometric.curve import tables
from tests.simulated import make_study, simulate_observer


def test_parallel_results_equal_serial_results(monkeypatch):
    monkeypatch.setattr(parallel, "_MIN_SECONDS_PER_WORKER", 1e-9)
    monkeypatch.setattr("os.process_cpu_count", lambda: 2)
    study = make_study(*(simulate_observer(seed, 20, guess=0.5) for seed in range(10)), task="forced-choice")
    with use_empty_cache():
        serial_results = fitter.fit_study(study, with_diagnostics=True)
    with use_empty_cache(), mock.patch.object(fitter, "fit_posterior", wraps=fitter.fit_posterior) as local_fit:
        parallel_results = parallel.fit_study_in_parallel(study, with_diagnostics=True)
    assert local_fit.call_count < len(study.curves)
    assert [fit_result.shape_ranking for fit_result in parallel_results] == [
        fit_result.shape_ranking for fit_result in serial_results
    ]
    assert repr(tables.build_conditions_table(study, parallel_results, True)) == repr(
        tables.build_conditions_table(study, serial_results, True)
    )


def test_small_study_starts_no_process():
    study = make_study(*(simulate_observer(seed, 20) for seed in range(5)))
    with mock.patch.object(parallel, "ProcessPoolExecutor") as executor:
        assert len(parallel.fit_study_in_parallel(study, with_diagnostics=False)) == 5
    executor.assert_not_called()
