"""Wrap and elide text to fit a given width."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.common.elision import abbreviate_names, elide_common_words, elide_text
from core.common.messages import sanitize_text
from core.plotting.layout.shapes import LINE_HEIGHT, Rect, Text
from core.plotting.layout.style import RenderStyle

_JAPANESE_RANGES = "\u3000-\u9fff\uff00-\uffef"
_PHRASE_PATTERN = "(?:[ァ-ヺー]+|[一-鿿々]+)[ぁ-ゟ]*"  # a Japanese word with its endings and particles
# A line may break after a space or a phrase, but not before punctuation or within "(n = 12)".
_WORD_PATTERN = re.compile(
    rf"\(n = \S+ *|[（「(]*(?:{_PHRASE_PATTERN}|[{_JAPANESE_RANGES}]|[^ {_JAPANESE_RANGES}]+)[、。）」ー・：:)]* *| +"
)
_MAX_TEXT_LENGTH = 600  # Longer text fits no figure, and is slow to measure.
_MEAN_CHARACTER_WIDTH, _MIN_NAME_LENGTH = 0.62, 4  # In ems, and in characters.
_BULLET = "• "
_ELISION_POINTS = (0.5, 1.0, 0.0, 0.25, 0.75)


@dataclass(frozen=True)
class Paragraph:
    """Wrapped lines of text with their measured widths."""

    lines: Sequence[str]
    widths: Sequence[float]
    size: float
    bold: bool = False
    indents: Sequence[float] = ()
    """The left indent of each line of horizontal text, which `widths` includes. Empty if no line is indented."""

    @property
    def width(self) -> float:
        """The width of the longest line."""
        return max(self.widths, default=0.0)

    @property
    def height(self) -> float:
        """The total height of the lines."""
        return len(self.lines) * LINE_HEIGHT * self.size

    def build_shapes(self, bounds: Rect, colour: str, align: float = 0.5, is_vertical: bool = False) -> list[Text]:
        """Build a text shape for each line, aligned by `align` along `bounds` and centred across it."""
        line_height, texts = LINE_HEIGHT * self.size, []
        for index, (line, width) in enumerate(zip(self.lines, self.widths, strict=True)):
            if is_vertical:
                box = bounds.align_rect(self.height, width, 0.5, 1 - align)
                box = box._replace(left=box.left + index * line_height, width=line_height)
            else:
                box = bounds.align_rect(width, self.height, align, 0.5)
                indent = self.indents[index] if self.indents else 0.0
                box = Rect(box.left + indent, box.top + index * line_height, box.width - indent, line_height)
            texts.append(Text(line, box, self.size, colour, align, is_vertical, self.bold))
        return [text for text in texts if text.text]


@dataclass(frozen=True)
class TextLayouter:
    """Measures, wraps and elides text of one font size and weight."""

    style: RenderStyle
    size: float
    bold: bool = False

    def measure_width(self, line: str) -> float:
        """Return the width of `line`."""
        return self.size * self.style.measure_text(line, self.bold)

    def wrap_text(
        self, text: str, width: float = float("inf"), max_lines: int = 99, elision_point: float = 0.5
    ) -> Paragraph:
        """Wrap `text` to `width` and `max_lines`, eliding the last line at the fraction `elision_point`."""
        lines = [
            line
            for paragraph in text[:_MAX_TEXT_LENGTH].split("\n")
            for line in self._wrap_line(sanitize_text(paragraph), width)
        ]
        if len(lines) > max_lines:
            lines[max_lines - 1 :] = [self._elide_line("".join(lines[max_lines - 1 :]).strip(), width, elision_point)]
        lines = [line.strip() for line in lines] if text.strip() else []
        return Paragraph(lines, [self.measure_width(line) for line in lines], self.size, self.bold)

    def wrap_bulleted_text(self, text: str, width: float) -> Paragraph:
        """Wrap `text` to `width`, with a hanging indent for each line that starts with a bullet."""
        lines, indents = list[str](), list[float]()
        for paragraph in text.split("\n"):
            bullet = _BULLET if paragraph.startswith(_BULLET) else ""
            indent = self.measure_width(bullet)
            for index, line in enumerate(self.wrap_text(paragraph.removeprefix(bullet), width - indent).lines):
                lines.append(line if index else bullet + line)
                indents.append(indent if index else 0.0)
        widths = [indent + self.measure_width(line) for line, indent in zip(lines, indents, strict=True)]
        return Paragraph(lines, widths, self.size, self.bold, indents)

    def wrap_balanced(self, text: str, width: float, max_lines: int = 99) -> Paragraph:
        """Wrap `text` into lines of similar length, to avoid a single word on the last line."""
        best_paragraph, min_width = self.wrap_text(text, width, max_lines), self.measure_longest_word(text)
        line_count = len(self.wrap_text(text, width).lines)
        while 1 < line_count <= max_lines and (width := 0.9 * width) >= min_width:
            candidate = self.wrap_text(text, width)
            if len(candidate.lines) > line_count:
                break
            best_paragraph = candidate
        return best_paragraph

    def wrap_distinct_names(self, names: Sequence[str], width: float, max_lines: int) -> list[Paragraph]:
        """Wrap `names`, eliding those that are too long at a point that keeps them distinct."""
        full_paragraphs = [self.wrap_text(name, width) for name in names]
        if all(len(paragraph.lines) <= max_lines for paragraph in full_paragraphs):
            return full_paragraphs
        names = elide_common_words(names)
        abbreviations = abbreviate_names(
            names, max(int(max_lines * width / (_MEAN_CHARACTER_WIDTH * self.size)), _MIN_NAME_LENGTH)
        )
        numbered_names = [f"{number}: {name}" for number, name in enumerate(names, 1)]
        # Prefer eliding the end of multi-line text.
        preferred_points = (1.0, *_ELISION_POINTS) if max_lines > 1 else _ELISION_POINTS
        for texts, elision_points in (
            (names, preferred_points),
            (abbreviations, _ELISION_POINTS),
            (numbered_names, (1.0,)),
        ):
            for elision_point in elision_points:
                paragraphs = [self.wrap_text(text, width, max_lines, elision_point) for text in texts]
                if len({tuple(paragraph.lines) for paragraph in paragraphs}) >= len(set(names)):
                    return paragraphs
        return paragraphs

    def measure_longest_word(self, text: str) -> float:
        """Return the width of the longest unbreakable word in `text`."""
        words = _WORD_PATTERN.findall(sanitize_text(text[:_MAX_TEXT_LENGTH]))
        return max((self.measure_width(word.strip()) for word in words), default=0.0)

    def _wrap_line(self, text: str, width: float) -> list[str]:
        """Wrap one line greedily. Each output line retains its trailing space, so that lines can be rejoined."""
        if self.measure_width(text) <= width:
            return [text + " "]
        lines = [""]
        for word in _WORD_PATTERN.findall(text + " "):
            for token in [word] if self.measure_width(word.rstrip()) <= width else word:
                if lines[-1] and self.measure_width((lines[-1] + token).rstrip()) > width:
                    lines.append("")
                lines[-1] += token
        return lines

    def _elide_line(self, line: str, width: float, elision_point: float) -> str:
        elided_line = line
        retained_length = min(len(line) - 1, int(1.3 * len(line) * width / max(self.measure_width(line), 1)))
        while retained_length >= 0 and self.measure_width(elided_line) > width:
            elided_line = elide_text(line, retained_length + 1, elision_point)
            retained_length -= 1
        return elided_line
