"""Directories of the repository and of the test data."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
DATA_DIRECTORY = ROOT / "tests" / "core"
REGRESSION_DIRECTORY = DATA_DIRECTORY / "faults"
SAMPLE_DIRECTORY = DATA_DIRECTORY / "projects"
