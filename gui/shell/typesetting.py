"""Worked steps as Qt rich text and as plain text.

Qt has no mathematical layout, so an equation is a table row, and a fraction or large operator is a nested table.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from PySide6.QtGui import QFontInfo
from PySide6.QtWidgets import QApplication

from core.common.templating import load_template
from core.reporting.formulas import Markup, linearize_markup, linearize_prose
from core.reporting.results import CalculationStep, FormattedNumber, ResultTable, TableEntry, get_display_text
from gui.widgets import appearance
from gui.widgets.layout import SPACING_LARGE, SPACING_SMALL

_TEMPLATE_PATH = Path(__file__).parent / "templates" / "calculation.html.jinja"
# A word such as "max" is upright. Other letters are variables, with any accent that follows them.
_TOKEN_PATTERN = re.compile(r"[_^]\[|[a-z]{3,}|(?P<variable>[A-Za-zα-ω]\N{COMBINING CIRCUMFLEX ACCENT}?)|.")
_SCRIPT_ALIGNMENTS = {"_[": "sub", "^[": "super"}

type _TokenKind = Literal["text", "variable", "script", "nested_script", "end_script"]


def _tokenize_markup(markup: str) -> Iterator[tuple[_TokenKind, str]]:
    """Yield (kind, value) tokens. The value of a script is the vertical alignment of the outermost open script."""
    open_scripts: list[str] = []
    for match in _TOKEN_PATTERN.finditer(markup):
        if match[0] in _SCRIPT_ALIGNMENTS:
            open_scripts.append(_SCRIPT_ALIGNMENTS[match[0]])
            yield "script" if len(open_scripts) == 1 else "nested_script", open_scripts[0]
        elif match[0] == "]" and open_scripts:
            yield "end_script", open_scripts.pop()
        else:
            yield "variable" if match["variable"] else "text", match[0].replace(" ", "\N{NO-BREAK SPACE}")


def _is_markup(entry: TableEntry) -> bool:
    return isinstance(entry, Markup | FormattedNumber)


def _is_numeric(entry: TableEntry) -> bool:
    return _is_markup(entry) and bool(re.match(r"[−(]?\d", get_display_text(entry)))


def _get_alignments(table: ResultTable) -> list[str]:
    return ["right" if any(map(_is_numeric, column)) else "left" for column in zip(*table.rows, strict=True)]


def render_html(steps: Sequence[CalculationStep]) -> str:
    """Typeset `steps` as Qt rich text in the current palette. All text is escaped."""
    return load_template(_TEMPLATE_PATH).render(
        steps=steps,
        font_size=QFontInfo(QApplication.font()).pixelSize(),
        spacing_small=SPACING_SMALL,
        spacing_large=SPACING_LARGE,
        text_colour=QApplication.palette().text().color().name(),
        rule_colour=QApplication.palette().mid().color().name(),
        muted_colour=appearance.get_muted_colour().name(),
        highlight_colour=appearance.get_tint("retrieved").name(),
        tokenize_markup=_tokenize_markup,
        is_markup=_is_markup,
        get_display_text=get_display_text,
        get_alignments=_get_alignments,
    )


def render_plain_text(steps: Sequence[CalculationStep]) -> str:
    """Render `steps` with one equation per line and tab-separated tables."""
    lines = []
    for number, step in enumerate(steps, 1):
        lines += [f"\n{number}. {linearize_prose(step.title)}", linearize_prose(step.text), *map(str, step.formulas)]
        for row in [step.table.headers, *step.table.rows] if step.table else []:
            lines.append(
                "\t".join(
                    linearize_markup(get_display_text(cell)) if _is_markup(cell) else get_display_text(cell)
                    for cell in row
                )
            )
        lines += [*map(str, step.equations), linearize_prose(step.note)]
    return "\n".join(filter(None, lines)).lstrip()
