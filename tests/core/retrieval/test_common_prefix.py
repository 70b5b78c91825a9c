"""Stems are computed without deprecated functions."""

import pytest

from core.common.progress import ignore_progress
from core.retrieval.records import Record
from core.retrieval.text.features import extract_features, find_common_prefix


@pytest.mark.parametrize(
    ("strings", "expected"),
    [
        (["queue"], "queue"),
        (["queues", "queueing", "queue"], "queue"),
        (["study", "studies"], "stud"),
        (['"heart rate"', '"heart rates"'], '"heart rate'),
        (["図書館", "図書室"], "図書"),
        (["a", "b"], ""),
        (["a", ""], ""),
    ],
)
def test_common_prefix(strings, expected):
    assert find_common_prefix(strings) == expected


def test_feature_extraction_emits_no_warning(recwarn):
    extract_features([Record(title) for title in ["Library queue", "Hospital queues"] * 10], ignore_progress)
    assert not recwarn.list
