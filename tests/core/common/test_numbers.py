import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.common.messages import InputError
from core.common.numbers import AmbiguousNumberError, format_exact, format_rounded, parse_number

FULL_WIDTH_TABLE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
FINITE_NUMBERS = st.floats(-1e100, 1e100)


@given(FINITE_NUMBERS)
def test_number_round_trips_through_input_variants(value):
    text = format_exact(value)
    for variant in (
        text,
        f" {text}\u3000",
        text.translate(FULL_WIDTH_TABLE),
        text.replace("-", "−"),
        text.replace("-", "ー"),
    ):
        assert parse_number(variant) == value
    assert parse_number(text.replace(".", ","), ",") == value


@given(st.integers(-(10**12), 10**12), st.integers(0, 99))
def test_parses_thousands_separators(integer_part, hundredths):
    text = f"{integer_part:,}.{hundredths:02}"
    assert (
        parse_number(text)
        == parse_number(text.translate(str.maketrans(",.", ".,")))
        == float(f"{integer_part}.{hundredths:02}")
    )


@given(st.text())
def test_arbitrary_text_parses_to_finite_number_or_raises_input_error(text):
    try:
        value = parse_number(text)
    except InputError as error:
        assert str(error)
    else:
        assert abs(value) <= 1e100


@pytest.mark.parametrize("text", ["10²", "1_0", "nan", "inf", "1e999", "0x10", "1 2", "½", "①", "1,2,3", "--1", ""])
def test_malformed_numbers_are_rejected(text):
    with pytest.raises(InputError):
        parse_number(text)


def test_ambiguous_number_error_lists_both_interpretations():
    with pytest.raises(AmbiguousNumberError, match=r"1234 or 1\.234"):
        parse_number("1,234")
    assert (parse_number("1,234", "."), parse_number("1,234", ","), parse_number("0,234")) == (1234, 1.234, 0.234)


@pytest.mark.parametrize(
    ("value", "sd", "text"),
    [(1.770675, 0.0038, "1.7707"), (-0.0004, 0.19, "0.00"), (-123456, 2300, "−123500"), (4.49e-11, 1.9e-10, "4e−11")],
)
def test_rounding_precision_depends_on_sd(value, sd, text):
    assert format_rounded(value, sd) == text
