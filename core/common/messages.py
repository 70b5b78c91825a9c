"""User-facing messages: translation, text truncation, input errors and notices."""

import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import islice

from core.common.elision import elide_text

_translate: Callable[[str], str] = str


def set_translator(translate: Callable[[str], str]) -> None:
    """Set the function that `tr` uses to translate source strings."""
    global _translate
    _translate = translate


def tr(source: str, /, **values: object) -> str:
    """Translate a literal and fill in its {placeholders}. Call it when the text is needed, never at import."""
    return _translate(source).format(**values)


def sanitize_text(text: str) -> str:
    """Replace control characters, surrogates and non-characters with spaces, for safe terminal and file output."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text)


def format_excerpt(text: str, max_length: int = 40) -> str:
    """Collapse whitespace and truncate `text` to `max_length` characters, for quoting in a message."""
    return elide_text(" ".join(text[: 4 * max_length].split()), max_length)


def join_truncated(items: Iterable[str], max_count: int, separator: str = ", ") -> str:
    """Join at most `max_count` items, and append “…” if there are more."""
    leading_items = list(islice(items, max_count + 1))
    return separator.join([*leading_items[:max_count], "…"] if len(leading_items) > max_count else leading_items)


class InputError(ValueError):
    """Invalid input. The message names the cause and its location, and is displayed verbatim."""


@dataclass(frozen=True)
class EditFix[FixTarget]:
    """A fix that transforms the study or the retrieval project."""

    transform: Callable[[FixTarget], FixTarget] = field(compare=False)
    comparison_key: Hashable = None
    """Distinguishes fixes with the same label, since functions cannot be compared for equality."""


@dataclass(frozen=True)
class CommandFix:
    """A fix that runs a window action, or one of the tab's commands, identified by `name`."""

    name: str


@dataclass(frozen=True)
class Notice[FixTarget]:
    """A diagnostic message about a result. The button labelled `action` applies `fix`."""

    key: str
    text: str
    action: str = ""
    fix: EditFix[FixTarget] | CommandFix | None = None
