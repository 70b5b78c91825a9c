"""Map the values of a single-trial response column to response categories."""

import re
from collections import Counter
from collections.abc import Mapping

import numpy as np

from core.common.messages import InputError, tr
from core.common.numbers import BoolArray, is_numeric, parse_number
from core.common.preparation import ImportSettings, ResponseCategory, ResponseCode
from core.common.synonyms import build_key_set, normalise_key, parse_boolean
from core.io.tables import headers
from core.io.tables.data_table import normalise_response, quote_names
from core.io.tables.grid import CodedColumn

_TIMEOUT_VALUES = build_key_set(
    "timeout timedout tooslow toolate noresponse noresp noanswer nr missed 無反応 無回答 時間切れ タイムアウト"
)
_AMBIGUOUS_VALUES = frozenset(["-", "none"])
_UNCERTAINTY_PREFIX = re.compile("^(probably|maybe|perhaps|slightly|guess|たぶん|多分|おそらく|やや)(?=.)")
_OPPOSITE_RESPONSES: dict[ResponseCode, ResponseCategory] = {
    "greater": "less",
    "less": "greater",
    "probably_greater": "probably_less",
    "probably_less": "probably_greater",
}
_RATING_SCALES: dict[int, tuple[ResponseCategory, ...]] = {
    3: ("less", "equal", "greater"),
    4: ("less", "probably_less", "probably_greater", "greater"),
}


class UnknownResponsesError(InputError):
    """The meanings of a response column's values cannot be inferred, and the user must specify them."""


def count_response_values(column: CodedColumn, row_mask: BoolArray | None = None) -> dict[str, int]:
    """Count each normalised value in `column` (within `row_mask`, if given), most frequent first."""
    frequencies = np.bincount(
        column.codes if row_mask is None else column.codes[row_mask], minlength=len(column.values)
    )
    counts = Counter[str]()
    for code in np.flatnonzero(frequencies).tolist():
        counts[normalise_response(column.values[code])] += int(frequencies[code])
    return dict(counts.most_common())


def is_no_response(value: str) -> bool:
    """Return whether `value` denotes a missing response or a timeout."""
    return value in headers.MISSING or normalise_key(value) in _TIMEOUT_VALUES


def get_default_meaning(value: str) -> ResponseCategory | None:
    """Return the response category that `value` conventionally denotes, or None."""
    word = normalise_key(value).removeprefix("arrow")
    if value in ("+", "-", "-1", "=", ">", "<"):
        return "greater" if value in "+>" else "equal" if value == "=" else "less"
    if _UNCERTAINTY_PREFIX.match(word) and (base_meaning := get_default_meaning(_UNCERTAINTY_PREFIX.sub("", word))) in (
        "greater",
        "less",
    ):
        return "probably_greater" if base_meaning == "greater" else "probably_less"
    if word in headers.GREATER:
        return "greater"
    if word in headers.LESS | headers.DIFFERENT:
        return "less"
    if word in headers.EQUAL | headers.SAME:
        return "equal"
    boolean_value = parse_boolean(value)
    return None if boolean_value is None else "greater" if boolean_value else "less"


def get_explicit_meanings(preparation: ImportSettings) -> dict[str, ResponseCode]:
    """Return the meanings set in `preparation` by normalised value, with missing values mapped to "none"."""
    explicit_meanings = {normalise_response(value): meaning for value, meaning in preparation.response_codes}
    return explicit_meanings | dict.fromkeys(map(normalise_response, preparation.steps.missing_values), "none")


def infer_meanings(
    response_values: list[str], explicit_meanings: Mapping[str, ResponseCode], response_count: int = 2
) -> dict[str, ResponseCode]:
    """Map `response_values` (most frequent first) to meanings, as far as `explicit_meanings` and convention allow.

    `response_count` is the task's number of response categories.
    """
    meanings: dict[str, ResponseCode] = {
        value: explicit_meanings[value] for value in response_values if value in explicit_meanings
    }
    responses = [
        value
        for value in response_values
        if meanings.get(value) != "none" and (value in meanings or not is_no_response(value))
    ]
    # With only one other response value, "-" and "none" may be responses too.
    ambiguous_values = [value for value in response_values if value in _AMBIGUOUS_VALUES and value not in meanings] * (
        len(responses) == 1
    )
    responses += ambiguous_values[:1]
    meanings |= {value: "none" for value in response_values if value not in responses}
    default_meanings = _infer_default_meanings(responses, response_count)
    if ambiguous_values and responses != ["+", "-"]:
        default_meanings = {}
    if any(default_meanings.get(value) == _OPPOSITE_RESPONSES.get(meaning, "") for value, meaning in meanings.items()):
        default_meanings = {
            value: _OPPOSITE_RESPONSES.get(meaning, meaning) for value, meaning in default_meanings.items()
        }
    if (
        not any(value in default_meanings and default_meanings[value] != meaning for value, meaning in meanings.items())
        or len(responses) > 2
    ):
        meanings = default_meanings | meanings
    extreme_meanings = [meaning for meaning in meanings.values() if meaning in ("greater", "less")]
    unmapped_values = [value for value in responses if value not in meanings]
    if (
        unmapped_values
        and len(set(extreme_meanings)) == 1
        and len(responses) > 1
        and any(value in explicit_meanings for value in responses)
    ):
        meanings[unmapped_values[0]] = _OPPOSITE_RESPONSES[extreme_meanings[0]]
    return meanings


def _infer_default_meanings(responses: list[str], response_count: int) -> dict[str, ResponseCode]:
    if response_count in _RATING_SCALES and len(responses) == response_count and all(map(is_numeric, responses)):
        return dict(zip(sorted(responses, key=_parse_number), _RATING_SCALES[response_count], strict=True))
    default_meanings = {value: get_default_meaning(value) for value in responses}
    equal_meanings: dict[str, ResponseCode] = {
        value: "equal" for value, meaning in default_meanings.items() if meaning == "equal"
    }
    if len(responses) == 1 or any(normalise_key(value) in headers.DIFFERENT for value in responses):
        default_meanings, equal_meanings = default_meanings | dict.fromkeys(equal_meanings, "greater"), {}
    meanings = dict(equal_meanings)
    for index, value in enumerate(value for value in responses if value not in equal_meanings):
        meaning = default_meanings[value]
        if meaning is not None and meaning not in meanings.values():
            meanings[value] = meaning
        elif index < 2 or (meaning and is_numeric(value)):
            return equal_meanings  # ambiguous: only one value of a pair is known, or the values are −1, 0 and 1
    return meanings


def _parse_number(text: str) -> float:
    return parse_number(text.rstrip("%％"), ".")


def require_meanings(
    column_name: str,
    response_values: list[str],
    meanings: Mapping[str, ResponseCode],
    explicit_meanings: Mapping[str, ResponseCode],
) -> None:
    """Raise UnknownResponsesError unless the two most frequent responses have meanings.

    It is also raised if the explicit positive value does not occur. Rarer unmapped values are errors in their own rows.
    """
    responses = [value for value in response_values if meanings.get(value) not in ("none", "equal")]
    positive_values = [value for value, meaning in explicit_meanings.items() if meaning == "greater"]
    is_positive_value_absent = len(responses) > 1 and positive_values and not set(positive_values) & set(responses)
    if not is_positive_value_absent and all(value in meanings for value in responses[:2]):
        return
    if ambiguous_values := _AMBIGUOUS_VALUES.intersection(responses[:2]):
        message = tr(
            "Column “{name}” holds {values}. Say whether “{value}” is the other answer or no answer.",
            name=column_name,
            values=quote_names(responses),
            value=min(ambiguous_values),
        )
    else:
        message = tr(
            "Column “{name}” holds {values}. Choose the one that means greater, yes or correct.",
            name=column_name,
            values=quote_names(responses),
        )
    raise UnknownResponsesError(message)
