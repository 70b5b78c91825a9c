"""Lay out one axis of a given length: its ticks, title, thickness and shapes."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from core.common.numbers import FloatArray
from core.plotting.description import Scale
from core.plotting.layout.shapes import LINE_HEIGHT, DrawnShape, Rect
from core.plotting.layout.style import RenderStyle
from core.plotting.layout.text import Paragraph, TextLayouter
from core.plotting.segments import build_segments
from core.plotting.ticks import Ticks, compute_minor_ticks, iter_tick_candidates

Side = Literal["bottom", "left", "right"]
# In ems.
_TICK_LENGTH, _LABEL_GAP, _TITLE_GAP = 0.35, 0.25, 0.35
_PREFERRED_GAP, _MIN_GAP = 1.5, 0.45
_MIN_FONT_SCALE = 0.7  # 5.6 pt at the default 8 pt, about the minimum that journals accept.
MAX_LABEL_LINES, _MAX_HORIZONTAL_LINES = 3, 5


def to_axis_fraction[Value: (float, FloatArray)](scale: Scale, value: Value) -> Value:
    """Convert `value` to its fractional position on `scale`, from 0 to 1."""
    return (value - scale.range[0]) / (scale.range[1] - scale.range[0])


@dataclass(frozen=True)
class AxisLayout:
    """The wrapped tick labels and title of one axis."""

    scale: Scale
    side: Side
    style: RenderStyle
    labels: list[tuple[float, Paragraph]]
    """(fractional position, label) pairs."""
    has_rotated_labels: bool
    title: Paragraph

    def _get_label_extents(self, label: Paragraph) -> tuple[float, float]:
        """Return the extents of `label` parallel and perpendicular to the axis."""
        is_horizontal = self.side == "bottom" and not self.has_rotated_labels
        return (label.width, label.height) if is_horizontal else (label.height, label.width)

    @property
    def tick_thickness(self) -> float:
        """The extent of the ticks and their labels, perpendicular to the axis."""
        if self.scale.ticks == ():
            return 0.0
        depth = max((self._get_label_extents(label)[1] for _, label in self.labels), default=0.0)
        return _TICK_LENGTH * self.style.em + (depth and depth + _LABEL_GAP * self.style.em)

    @property
    def thickness(self) -> float:
        """The extent of the ticks, labels and title, perpendicular to the axis."""
        return self.tick_thickness + (self.title.height and self.title.height + _TITLE_GAP * self.style.em)

    def compute_overhang(self, length: float) -> tuple[float, float]:
        """Return how far the labels extend beyond the low and high ends of an axis of `length`."""
        label_spans = [(position * length, self._get_label_extents(label)[0] / 2) for position, label in self.labels]
        return max([0, *(half_extent - position for position, half_extent in label_spans)]), max(
            [0, *(position + half_extent - length for position, half_extent in label_spans)]
        )

    def _get_adjacent_rect(self, area: Rect, offset: float, depth: float) -> Rect:
        if self.side == "bottom":
            return Rect(area.left, area.bottom + offset, area.width, depth)
        return Rect(
            area.right + offset if self.side == "right" else area.left - offset - depth, area.top, depth, area.height
        )

    def build_shapes(self, area: Rect, show_labels: bool = True) -> list[DrawnShape]:
        """Build the axis line, ticks and tick labels for a plot in `area`."""
        if self.scale.ticks == ():
            return []
        em, is_horizontal = self.style.em, self.side == "bottom"
        minor_fractions = to_axis_fraction(self.scale, compute_minor_ticks(self.scale)).tolist()
        fractions = np.array([*(fraction for fraction, _ in self.labels), *minor_fractions])
        lengths = em * _TICK_LENGTH * np.r_[np.ones(len(self.labels)), np.full(len(minor_fractions), 0.55)]
        start, end = (area.left, area.right) if is_horizontal else (area.bottom, area.top)
        edge = {"bottom": area.bottom, "left": area.left, "right": area.right}[self.side]
        positions = start + fractions * (end - start)
        parallel_coordinates = np.r_[build_segments(positions, positions), start, end]
        perpendicular_coordinates = (
            edge + (-1 if self.side == "left" else 1) * np.r_[build_segments(0 * lengths, lengths), 0, 0]
        )
        shapes: list[DrawnShape] = [
            self.style.make_thin_stroke(
                *(
                    (parallel_coordinates, perpendicular_coordinates)
                    if is_horizontal
                    else (perpendicular_coordinates, parallel_coordinates)
                )
            )
        ]
        for position, (_, label) in zip(positions.tolist(), self.labels if show_labels else (), strict=False):
            length, depth = self._get_label_extents(label)
            box = self._get_adjacent_rect(area, em * (_TICK_LENGTH + _LABEL_GAP), depth)
            if is_horizontal:
                box, align = (
                    box._replace(left=position - length / 2, width=length),
                    1.0 if self.has_rotated_labels else 0.5,
                )
            else:
                box, align = box._replace(top=position - length / 2, height=length), float(self.side == "left")
            shapes += label.build_shapes(box, self.style.resolve_colour("ink"), align, self.has_rotated_labels)
        return shapes

    def build_title_shapes(self, area: Rect, thickness: float) -> list[DrawnShape]:
        """Build the title at the outer edge of `thickness`, so that the titles of a row or column align."""
        box = self._get_adjacent_rect(area, thickness - self.title.height, self.title.height)
        return [*self.title.build_shapes(box, self.style.resolve_colour("ink"), is_vertical=self.side != "bottom")]


def layout_axis(
    scale: Scale, side: Side, length: float, max_label_depth: float, style: RenderStyle, title_length: float = 0
) -> AxisLayout:
    """Choose the ticks of `scale`, and wrap its title and its labels, which extend at most `max_label_depth`."""
    title_length = max(title_length or length, style.em)
    title, small_layouter = (
        TextLayouter(style, style.em).wrap_balanced(scale.label, title_length),
        TextLayouter(style, style.small_font_size),
    )
    if len(title.lines) > 2 or (
        len(title.lines) == 2 and len(small_layouter.wrap_text(scale.label, title_length).lines) == 1
    ):
        title = small_layouter.wrap_balanced(scale.label, title_length, MAX_LABEL_LINES + 1)
    if scale.ticks is None:
        ticks = _choose_ticks(scale, side == "bottom", length, style)
    else:
        ticks = sorted(tick for tick in scale.ticks if -1e-9 <= to_axis_fraction(scale, tick[0]) <= 1 + 1e-9)
    fractions, names = [to_axis_fraction(scale, position) for position, _ in ticks], [name for _, name in ticks]
    if not scale.has_tick_labels:
        visible_indices = _select_spaced_indices(fractions, _TICK_LENGTH * style.em / length)
        return AxisLayout(
            scale, side, style, [(fractions[index], Paragraph([], [], 0)) for index in visible_indices], False, title
        )
    tick_spacing = length * min(
        (next_fraction - previous_fraction for previous_fraction, next_fraction in pairwise(fractions)), default=1.0
    )
    horizontal_labels = _fit_horizontal_labels(names, tick_spacing, style) if side == "bottom" else None
    if horizontal_labels is not None:
        return AxisLayout(scale, side, style, list(zip(fractions, horizontal_labels, strict=True)), False, title)
    # Shrink stacked labels before omitting any.
    font_size = max(_MIN_FONT_SCALE * style.em, min(style.small_font_size, tick_spacing / LINE_HEIGHT / 1.01))
    visible_indices = _select_spaced_indices(fractions, LINE_HEIGHT * font_size / length)
    max_lines = max(1, min(MAX_LABEL_LINES, math.floor(tick_spacing / (LINE_HEIGHT * font_size) - 0.1)))
    stacked_labels = TextLayouter(style, font_size).wrap_distinct_names(
        [names[index] for index in visible_indices], max_label_depth if scale.ticks else math.inf, max_lines
    )
    labels = [(fractions[index], label) for index, label in zip(visible_indices, stacked_labels, strict=True)]
    return AxisLayout(scale, side, style, labels, side == "bottom", title)


def _choose_ticks(scale: Scale, is_horizontal: bool, length: float, style: RenderStyle) -> Ticks:
    """Return the densest tick candidate whose labels have the preferred gap, or else the sparsest."""
    ticks: Ticks = []
    for ticks in iter_tick_candidates(scale):
        tick_spacing = length * min(
            to_axis_fraction(scale, next_position) - to_axis_fraction(scale, previous_position)
            for (previous_position, _), (next_position, _) in pairwise(ticks)
        )
        extent = (
            max(TextLayouter(style, style.small_font_size).measure_width(text) for _, text in ticks)
            if is_horizontal
            else style.small_font_size
        )
        if tick_spacing >= extent + _PREFERRED_GAP * style.em:
            break
    return ticks


def _fit_horizontal_labels(names: list[str], tick_spacing: float, style: RenderStyle) -> list[Paragraph] | None:
    """Return the labels if they fit side by side without breaking a word, otherwise None."""
    for font_size in (
        style.small_font_size,
        (style.small_font_size + _MIN_FONT_SCALE * style.em) / 2,
        _MIN_FONT_SCALE * style.em,
    ):
        layouter, width = TextLayouter(style, font_size), tick_spacing - _MIN_GAP * font_size
        if all(layouter.measure_longest_word(name) <= width for name in names):
            labels = [layouter.wrap_text(name, width) for name in names]
            if all(len(label.lines) <= _MAX_HORIZONTAL_LINES for label in labels):
                return labels
    return None


def _select_spaced_indices(fractions: list[float], min_gap: float) -> list[int]:
    visible_indices: list[int] = []
    for index, fraction in enumerate(fractions):
        if not visible_indices or fraction - fractions[visible_indices[-1]] >= min_gap:
            visible_indices.append(index)
    return visible_indices
