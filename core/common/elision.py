"""Shorten text with an ellipsis: one text by `elide_text`, and names that must stay distinct by `abbreviate_names`."""

from collections.abc import Sequence
from itertools import takewhile

_CONTEXT_LENGTH = 4  # Characters of a common prefix or suffix retained as context.
_MIN_PART_LENGTH = 14  # A shorter part would hold only the context and the ellipses.


def elide_text(text: str, max_length: int, position: float = 1.0) -> str:
    """Shorten `text` to at most `max_length` characters, with the ellipsis at `position`, from 0 (start) to 1 (end)."""
    if len(text) <= max_length:
        return text
    prefix_length = round((max_length - 1) * position)
    suffix_length = max_length - 1 - prefix_length
    return f"{text[:prefix_length].rstrip()}…{text[len(text) - suffix_length :].lstrip()}"


def elide_common_words(names: Sequence[str]) -> Sequence[str]:
    """Replace the leading words that all `names` have in common with an ellipsis."""
    words = [name.split(" ") for name in names]
    columns = zip(*(name_words[:-1] for name_words in words), strict=False)
    common_count = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
    return (
        ["…" + " ".join(name_words[common_count:]) for name_words in words]
        if common_count and len(names) > 1
        else names
    )


def _get_common_prefix_length(names: Sequence[str]) -> int:
    columns = list(zip(*names, strict=False))
    return next((index for index, characters in enumerate(columns) if len(set(characters)) > 1), len(columns))


def abbreviate_names(names: Sequence[str], max_length: int) -> list[str]:
    """Shorten `names` to `max_length`, removing common prefixes and suffixes first so that they stay distinct."""
    split_names = [name.split(", ") for name in names]
    part_counts = set(map(len, split_names))
    if len(part_counts) == 1 and len(set(names)) > 1 and any(len(name) > max_length for name in names):
        # Abbreviate each comma-separated part (participant or factor level) separately.
        varying_columns = [column for column in zip(*split_names, strict=True) if len(set(column)) > 1]
        part_length = (
            max(max_length // len(varying_columns), _MIN_PART_LENGTH) if len(varying_columns) > 1 else max_length
        )
        columns = [_elide_common_affixes(column, part_length) for column in varying_columns]
        names = [", ".join(name_parts) for name_parts in zip(*columns, strict=True)]
    return _elide_common_affixes(names, max_length)


def _elide_common_affixes(names: Sequence[str], max_length: int) -> list[str]:
    long_names = list({name for name in names if len(name) > max_length})
    prefix_length = suffix_length = 0
    if len(long_names) > 1:
        prefix_length = max(_get_common_prefix_length(long_names) - _CONTEXT_LENGTH, 0)
        suffix_length = max(
            _get_common_prefix_length([name[prefix_length:][::-1] for name in long_names]) - _CONTEXT_LENGTH, 0
        )
        excess_length = max(map(len, long_names)) - max_length
        suffix_length = min(suffix_length, excess_length + 1)
        prefix_length = min(prefix_length, excess_length - suffix_length + 2) if excess_length >= suffix_length else 0

    def elide_name(name: str) -> str:
        middle_text = name[prefix_length : len(name) - suffix_length]
        marked_name = ("…" if prefix_length else "") + middle_text + ("…" if suffix_length else "")
        return elide_text(" ".join(marked_name.split()), max_length, 0.5)

    return [elide_name(name) if len(name) > max_length else name for name in names]
