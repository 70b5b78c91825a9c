"""Drawing primitives. Coordinates are in points or pixels from the top left, and colours are hex codes."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from core.common.numbers import FloatArray
from core.plotting.description import Panel

LINE_HEIGHT = 1.22
_BASELINE = 0.96  # below the top of a line, in ems; it centres digits and capitals in the line


class Rect(NamedTuple):
    """An axis-aligned rectangle, with y increasing downwards."""

    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        """The x coordinate of the right edge."""
        return self.left + self.width

    @property
    def bottom(self) -> float:
        """The y coordinate of the bottom edge."""
        return self.top + self.height

    def expand_by(self, margin: float) -> Rect:
        """Return the rectangle expanded by `margin` on every side."""
        return Rect(self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin)

    def trim_top(self, strip_height: float) -> Rect:
        """Return the rectangle without a strip of `strip_height` at the top."""
        return Rect(self.left, self.top + strip_height, self.width, self.height - strip_height)

    def has_overlap(self, other: Rect) -> bool:
        """Return whether this rectangle intersects `other`."""
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def align_rect(self, width: float, height: float, x_anchor: float, y_anchor: float) -> Rect:
        """Return a `width` × `height` rectangle anchored inside this one, from (0, 0) at the top left to (1, 1)."""
        return Rect(
            self.left + x_anchor * (self.width - width), self.top + y_anchor * (self.height - height), width, height
        )


@dataclass(frozen=True)
class Stroke:
    """A polyline. NaN coordinates separate its segments."""

    x: FloatArray
    y: FloatArray
    colour: str
    width: float
    dashes: tuple[float, ...] = ()
    """Alternating on and off lengths, in line widths."""
    clip: Rect | None = None


@dataclass(frozen=True)
class Fill:
    """Polygons, with NaN between them."""

    x: FloatArray
    y: FloatArray
    colour: str
    opacity: float = 1.0
    clip: Rect | None = None

    def split_polygons(self) -> list[FloatArray]:
        """Return the vertices of each polygon, with shape (vertex, 2)."""
        chunks = np.split(np.column_stack([self.x, self.y]), np.flatnonzero(np.isnan(self.x + self.y)))
        return [corners for chunk in chunks if len(corners := chunk[~np.isnan(chunk).any(axis=1)]) > 2]


@dataclass(frozen=True)
class Markers:
    """A set of markers with a common outline and colours."""

    x: FloatArray
    y: FloatArray
    size: FloatArray
    outline: FloatArray | None
    """The corners [corner, x or y] of a marker of size 1. None is a circle."""
    face_colour: str
    edge_colour: str
    edge_width: float


@dataclass(frozen=True)
class Raster:
    """A heatmap of `values` [row from the top, column] in [0, 1]."""

    values: FloatArray
    area: Rect
    clip: Rect
    greyscale: bool


@dataclass(frozen=True)
class Text:
    """A single line of text that fills `box`."""

    text: str
    box: Rect
    size: float
    colour: str
    align: float = 0.0
    """The anchor if a viewer substitutes the font: 0 for the start, 0.5 for the centre, 1 for the end."""
    is_vertical: bool = False
    bold: bool = False

    def get_baseline_point(self, align: float) -> tuple[float, float]:
        """Return the point at the fraction `align` along the baseline."""
        if self.is_vertical:
            return self.box.left + _BASELINE * self.size, self.box.bottom - align * self.box.height
        return self.box.left + align * self.box.width, self.box.top + _BASELINE * self.size


DrawnShape = Stroke | Fill | Markers | Raster | Text


@dataclass(frozen=True)
class Plot:
    """A positioned panel, with the shapes of its marks."""

    panel: Panel
    area: Rect
    shapes: list[DrawnShape]

    def to_data_coordinates(self, x: float, y: float) -> tuple[float, float]:
        """Convert the page coordinates `x` and `y` to axis units."""
        (left, right), (bottom, top), area = self.panel.x.range, self.panel.y.range, self.area
        return left + (x - area.left) / area.width * (right - left), top - (y - area.top) / area.height * (top - bottom)


@dataclass
class Drawing:
    """The shapes of a laid-out page, with the positions of its plots, legends and figures."""

    width: float
    height: float
    shapes: list[DrawnShape] = field(default_factory=list)
    """All shapes, in painting order."""
    plots: list[Plot] = field(default_factory=list)
    legend_rects: list[Rect] = field(default_factory=list)
    figure_rects: list[Rect] = field(default_factory=list)
