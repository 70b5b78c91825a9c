"""Entry point of both frozen programs, which differ only in their names and in having a console."""

import multiprocessing
import sys
from pathlib import Path

lazy from core.cli import main as run_batch
lazy from gui.main import main as run_window

if __name__ == "__main__":
    multiprocessing.freeze_support()  # worker processes start this executable again
    sys.exit(run_batch() if Path(sys.executable).stem.endswith("-batch") else run_window())
