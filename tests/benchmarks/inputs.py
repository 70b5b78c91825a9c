"""Writers of simulated input files, each benchmarked at two sizes about a factor of 10 apart."""

import numpy as np

from core.retrieval.table.pooling import build_membership_matrix
from tests import simulated


def write_conditions(output_directory, condition_count):
    """Write a CSV file of counts for `condition_count` simulated observers and return its path."""
    rows = [("condition", "level", "greater", "less")]
    for seed in range(condition_count):
        observations = simulated.simulate_observer(1_000 + seed, 30, mu=seed % 7 / 7, sigma=0.8 + seed % 5 / 8)
        rows += [
            (f"Observer {seed}", *row)
            for row in zip(observations.x, observations.greater, observations.less, strict=True)
        ]
    return simulated.write_csv(output_directory / f"conditions-{condition_count}.csv", rows)


def write_trials(output_directory, trial_count):
    """Write a CSV file of `trial_count` simulated trials and return its path."""
    rng = np.random.default_rng(trial_count)
    x = rng.normal(0, 1.5, trial_count).round(3)
    rows = zip(
        x.tolist(),
        (x + rng.normal(size=trial_count) > 0.2).astype(int).tolist(),
        rng.integers(300, 2000, trial_count).tolist(),
        strict=True,
    )
    return simulated.write_csv(output_directory / f"trials-{trial_count}.csv", [("intensity", "response", "rt"), *rows])


def write_categories(output_directory, category_count):
    """Write a CSV table of `category_count` categories, a power of 2, and return its path."""
    classifier_count = category_count.bit_length() - 1
    cell_counts, membership_matrix = (
        simulated.simulate_category_counts(classifier_count, 2, 5 * category_count, seed=41).astype(int),
        build_membership_matrix(classifier_count).astype(int),
    )
    rows = [
        (*membership_matrix[index], grade, cell_counts[index, grade])
        for index in range(category_count)
        for grade in (0, 1)
    ]
    return simulated.write_csv(
        output_directory / f"categories-{category_count}.csv",
        [(*(f"T{index}" for index in range(classifier_count)), "relevance", "count"), *rows],
    )


def write_records(output_directory, record_count):
    """Write a CSV file of `record_count` records, 300 of them judged, and return its path."""
    retrieval = simulated.make_judged_retrieval(*simulated.simulate_records(record_count, 41, 200, 40_000), 300)
    return simulated.write_records(output_directory / f"records-{record_count}.csv", retrieval)


SIZES_BY_WRITER = {
    write_conditions: (50, 500),
    write_trials: (100_000, 1_000_000),
    write_categories: (512, 4_096),
    write_records: (10_000, 100_000),
}
