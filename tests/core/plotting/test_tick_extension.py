"""Extending an axis until its ticks enclose the data."""

import numpy as np
import pytest

from core.plotting.description import Scale
from core.plotting.ticks import extend_range_to_ticks, iter_tick_candidates


@pytest.mark.parametrize(("low", "high"), [(12.4, 83), (0.0195, 0.3), (98, 103)])
def test_extended_log_axis_has_ticks_beyond_the_values(low, high):
    values = np.log10([low, high])
    ticks = next(iter_tick_candidates(extend_range_to_ticks(Scale(tuple(values), is_log=True), values)))
    assert float(ticks[0][1]) <= low and float(ticks[-1][1]) >= high
