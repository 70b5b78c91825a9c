import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.common.elision import abbreviate_names, elide_text


@pytest.mark.parametrize(("position", "expected"), [(0, "…efgh"), (0.5, "ab…gh"), (1, "abcd…")])
def test_ellipsis_is_at_the_position(position, expected):
    assert elide_text("abcdefgh", 5, position) == expected
    assert elide_text("abcde", 5, position) == "abcde"


@given(st.lists(st.text("ab, ", max_size=40), min_size=1, max_size=4), st.integers(4, 30))
def test_abbreviations_never_exceed_max_length(names, max_length):
    assert max(map(len, abbreviate_names(names, max_length))) <= max_length
