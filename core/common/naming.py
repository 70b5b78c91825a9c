"""Validate and sort user-defined names of conditions, classifiers and grades."""

import re
from collections.abc import Sequence
from itertools import chain, count

from core.common.messages import InputError, tr


def validate_new_name(name: str, existing_names: Sequence[str]) -> str:
    """Return `name` with normalised whitespace. Raise InputError if it is empty or in `existing_names`."""
    name = " ".join(name.split())
    if not name:
        raise InputError(tr("A name cannot be empty."))
    if name in existing_names:
        raise InputError(tr("The name “{name}” is already in use.", name=name))
    return name


def get_natural_sort_key(name: str) -> list[tuple[str, int]]:
    """Return a case-insensitive natural sort key, so that P2 sorts before P10."""
    return [(text, int(digits or -1)) for text, digits in re.findall(r"(\D*)(\d{0,18})", name.casefold())]


def make_unique_name(name: str, existing_names: Sequence[str]) -> str:
    """Return `name`, with the suffix (2), (3) and so on if it is in `existing_names`, ignoring case."""
    used_names = {existing_name.casefold() for existing_name in existing_names}
    candidates = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(candidate for candidate in candidates if candidate.casefold() not in used_names)
