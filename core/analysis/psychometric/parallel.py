"""Fit a large study in worker processes, for the batch command."""

import multiprocessing
import os
import signal
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

from threadpoolctl import threadpool_limits

from core.analysis.psychometric.fitter import FitResult, fit_counts, fit_study, rank_shapes, summarise_counts
from core.common.cache import clear_cache
from core.common.messages import InputError
from core.psychometric.curve.model_comparison import ShapeRanking
from core.psychometric.curve.summary import Summary
from core.psychometric.model.settings import Model, ReportingSettings
from core.psychometric.study import Counts, Study

_MIN_SECONDS_PER_WORKER = 2.0  # of remaining work; a worker takes about half of this to start
_TIMED_CURVE_COUNT = 3  # The first fit also fills lookup tables, so the fastest of a few predicts the rest.
_MAX_WORKERS = 61  # the limit of ProcessPoolExecutor on Windows

type _Settings = tuple[Model, ReportingSettings, bool]
"""The model, the reporting settings, and whether to compute diagnostics."""
type _CurveFit = tuple[Summary, ShapeRanking | None]


def fit_study_in_parallel(study: Study, with_diagnostics: bool) -> list[FitResult]:
    """Fit every curve of `study`, with worker processes if the work would outlast their startup."""
    if study.model.is_signal_detection:  # A fit takes milliseconds.
        return fit_study(study)
    settings = study.model, study.reporting, with_diagnostics
    all_counts = list(dict.fromkeys(curve.counts for curve in study.curves))
    # The matrices are too small for BLAS threads, which would only compete with the workers.
    with threadpool_limits(1):
        seconds_per_curve = min(_time_fit(counts, settings) for counts in all_counts[:_TIMED_CURVE_COUNT])
        remaining_counts = all_counts[_TIMED_CURVE_COUNT:]
        useful_worker_count = int(seconds_per_curve * len(remaining_counts) / _MIN_SECONDS_PER_WORKER)
        if worker_count := min(useful_worker_count, (os.process_cpu_count() or 1) - 1, _MAX_WORKERS):
            _fit_with_workers(remaining_counts, settings, worker_count)
        return fit_study(study, with_diagnostics=with_diagnostics)


def _time_fit(counts: Counts, settings: _Settings) -> float:
    start_time = time.perf_counter()
    _precompute_fit(counts, settings)
    return time.perf_counter() - start_time


def _precompute_fit(counts: Counts, settings: _Settings) -> _CurveFit | None:
    """Compute all results of one curve that are independent of other curves, or None if it cannot be fitted."""
    model, reporting, with_diagnostics = settings
    with suppress(InputError):
        summary = summarise_counts(counts, model, reporting)
        _ = summary.all_estimates, summary.next_level, with_diagnostics and summary.goodness_of_fit
        return summary, rank_shapes(counts, model) if with_diagnostics else None
    return None


def _fit_with_workers(all_counts: list[Counts], settings: _Settings, worker_count: int) -> None:
    """Fill the cache. Workers fit from the start of `all_counts`, and this process from the end, until they meet."""
    model, reporting, _ = settings
    # "spawn" is safe with threads, exists on every platform, and returns at once; "forkserver" blocks while it imports.
    executor = ProcessPoolExecutor(worker_count, multiprocessing.get_context("spawn"), _initialize_worker)
    try:
        futures = {counts: executor.submit(_fit_in_worker, counts, settings) for counts in all_counts}
        for counts, future in reversed(futures.items()):
            if future.cancel():
                _precompute_fit(counts, settings)
            elif curve_fit := future.result():
                summary, shape_ranking = curve_fit
                fit_counts.store_result(summary.posterior, counts, model)
                summarise_counts.store_result(summary, counts, model, reporting)
                if shape_ranking is not None:
                    rank_shapes.store_result(shape_ranking, counts, model)
    finally:
        executor.shutdown(cancel_futures=True)


def _initialize_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent process handles Ctrl+C.
    threadpool_limits(1)


def _fit_in_worker(counts: Counts, settings: _Settings) -> _CurveFit | None:
    clear_cache()  # A worker never needs an earlier curve again.
    return _precompute_fit(counts, settings)
