import os

import pytest
from hypothesis import settings

from core.common import error_log

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# One test process runs per CPU core, so extra BLAS or OpenMP threads would only add contention.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def temporary_error_log(tmp_path_factory):
    """Redirect the error log to a temporary file for the test session."""
    log_path = tmp_path_factory.mktemp("log") / "errors.log"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(error_log, "get_log_path", lambda: log_path)
        yield
