"""Font sizes, and the colours, markers and dash patterns of roles and series."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.common.numbers import FloatArray
from core.plotting.description import AREA_OPACITY, Area, Colour, Line, Points, get_hex_colour
from core.plotting.layout.shapes import LINE_HEIGHT, Fill, Markers, Rect, Stroke

_ROLE_GREYS = {"ink": "#000000", "muted": "#8c8c8c", "white": "#000000", "accent": "#1a1a1a", "contrast": "#555555"}
_SERIES_GREYS = ("#000000", "#5c5c5c", "#2e2e2e", "#757575")
_GREY_OPACITY = 0.14  # bands that overlap must stay pale enough for black lines to stand out
_LIGHT_FACE_COLOUR = "#cccccc66"  # translucent, so that a black marker in the same place still shows
_DASHED, _DOTTED = (4.0, 3.0), (1.0, 1.8)
_SERIES_DASHES = (
    (),
    (3.5, 1.5),
    (5, 1.3, 1, 1.3),
    (1.8, 1),
    (8, 2),
    (5, 1.2, 1, 1.2, 1, 1.2),
    (3, 3.5),
    (7, 1.3, 2.5, 1.3),
)


def _build_radial_polygon(radii: list[float], rotation: float = 0.0) -> FloatArray:
    angles = 2 * np.pi * (np.arange(len(radii)) / len(radii) + rotation)
    return np.column_stack([np.sin(angles), -np.cos(angles)]) * np.array(radii)[:, None]


_PLUS_ARM_VERTICES = np.array([(-0.14, -0.55), (0.14, -0.55), (0.14, -0.14)])
# The radii give each marker about the visual weight of a circle of diameter 1.
_MARKER_OUTLINES = {
    "circle": None,
    "square": _build_radial_polygon([0.62] * 4, 1 / 8),
    "triangle": _build_radial_polygon([0.68] * 3),
    "diamond": _build_radial_polygon([0.62] * 4),
    "wedge": _build_radial_polygon([0.68] * 3, 1 / 2),
    "star": _build_radial_polygon([0.72, 0.34] * 5),
    "plus": np.concatenate(
        [_PLUS_ARM_VERTICES @ np.linalg.matrix_power([[0, 1], [-1, 0]], quarter_turns) for quarter_turns in range(4)]
    ),
}
_SERIES_SYMBOLS = tuple(_MARKER_OUTLINES)  # seven against eight colours, so that 56 series all differ


@dataclass(frozen=True)
class RenderStyle:
    """The font metrics and colour mode used to convert marks to shapes."""

    em: float
    """The size of titles. Every gap is a multiple of it."""
    mark_unit: float
    """The length of one unit of a mark's width or size."""
    measure_text: Callable[[str, bool], float]
    """Returns the width in ems of a line of regular or bold text."""
    greyscale: bool = False
    is_dark: bool = False
    background_colour: str = "#ffffff"

    @property
    def small_font_size(self) -> float:
        """The font size of tick labels, legends and annotations."""
        return 0.9 * self.em

    @property
    def small_line_height(self) -> float:
        """The line height at `small_font_size`."""
        return LINE_HEIGHT * self.small_font_size

    def resolve_colour(self, colour: Colour) -> str:
        """Return the hex code of a colour role or series index."""
        if not self.greyscale:
            return get_hex_colour(colour, self.is_dark)
        return _SERIES_GREYS[colour % len(_SERIES_GREYS)] if isinstance(colour, int) else _ROLE_GREYS[colour]

    def make_fill(self, area: Area, x: FloatArray, y: FloatArray, clip: Rect | None = None) -> Fill:
        """Return the filled shape of `area` at the page coordinates `x` and `y`."""
        opacity = 1.0 if area.is_opaque else _GREY_OPACITY if self.greyscale else AREA_OPACITY
        return Fill(x, y, self.resolve_colour(area.colour), opacity, clip)

    def make_thin_stroke(self, x: FloatArray, y: FloatArray, colour: Colour = "ink") -> Stroke:
        """Return a thin line for an axis or a frame."""
        return Stroke(x, y, self.resolve_colour(colour), 0.9 * self.mark_unit)

    def get_dash_pattern(self, line: Line) -> tuple[float, ...]:
        """Return the dash pattern of `line`, which is empty for a solid line."""
        if not isinstance(line.colour, int):
            return _DASHED if line.dashed else ()
        if line.dashed:
            return _DOTTED  # No series uses this pattern.
        pattern_count = len(_SERIES_DASHES)
        return (
            ()
            if is_error_bars(line)
            else _SERIES_DASHES[(line.colour // pattern_count + line.colour * self.greyscale) % pattern_count]
        )

    def make_stroke(self, line: Line, x: FloatArray, y: FloatArray, clip: Rect | None = None) -> Stroke:
        """Return the stroke of `line` at the page coordinates `x` and `y`."""
        return Stroke(
            x, y, self.resolve_colour(line.colour), line.width * self.mark_unit, self.get_dash_pattern(line), clip
        )

    def make_markers(self, points: Points, x: FloatArray, y: FloatArray, size: FloatArray) -> Markers:
        """Return the markers of `points` at the page coordinates `x` and `y`."""
        symbol: str = points.symbol
        face_colour = edge_colour = self.resolve_colour(points.colour)
        if isinstance(points.colour, int) and symbol == "circle":
            symbol = _SERIES_SYMBOLS[points.colour % len(_SERIES_SYMBOLS)]
            if self.greyscale and points.colour % 2:
                face_colour, edge_colour = _LIGHT_FACE_COLOUR, _ROLE_GREYS["ink"]
        elif self.greyscale and symbol == "plus":  # It is drawn on a heatmap, which is also grey.
            face_colour = edge_colour = _ROLE_GREYS["ink"]
        if not points.is_filled:
            face_colour = self.background_colour
        edge_width = 0.0 if face_colour == edge_colour else self.mark_unit
        return Markers(x, y, size * self.mark_unit, _MARKER_OUTLINES[symbol], face_colour, edge_colour, edge_width)


def is_error_bars(line: Line) -> bool:
    """Return whether `line` consists of separate axis-parallel segments, whose ends a dash pattern would obscure."""
    dx, dy = np.diff(line.x), np.diff(line.y)
    segment_mask = ~np.isnan(dx + dy)
    return not (segment_mask[1:] & segment_mask[:-1]).any() and not (dx * dy)[segment_mask].any()
