"""A figure as plain data. All text is literal, never markup. Coordinates on a log axis are log10 values."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from core.common.numbers import FloatArray
from core.project.saved_figures import FigureStyle

Colour = Literal["ink", "muted", "white", "accent", "contrast"] | int
"""A colour role, which the theme resolves, or the index of a series, such as a level of a factor.

A series has the same colour and marker in every panel, and in greyscale also a dash pattern.
"""

SERIES_COLOUR_COUNT = 8
_LIGHT_ROLE_COLOURS = {
    "ink": "#22262b",
    "muted": "#7b838c",
    "white": "#ffffff",
    "accent": "#1668b0",
    "contrast": "#c4500a",
}
_DARK_ROLE_COLOURS = {
    "ink": "#e4e7eb",
    "muted": "#98a1ab",
    "white": "#ffffff",
    "accent": "#62b0f0",
    "contrast": "#f5a05a",
}
# Based on the colour-blind-safe Okabe–Ito palette.
_LIGHT_SERIES_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6b4fa0", "#555555")
_DARK_SERIES_COLOURS = ("#56b4e9", "#f08a3c", "#2cc79c", "#e59ac4", "#f0c240", "#7f9cf5", "#b79df0", "#c4c4c4")
COLOUR_MAP = "viridis"
AREA_OPACITY = 0.22


def get_hex_colour(colour: Colour, is_dark: bool = False) -> str:
    """Return the hex code of a colour role or series index, in the dark theme if `is_dark`, else the light."""
    if isinstance(colour, int):
        return (_DARK_SERIES_COLOURS if is_dark else _LIGHT_SERIES_COLOURS)[colour % SERIES_COLOUR_COUNT]
    return (_DARK_ROLE_COLOURS if is_dark else _LIGHT_ROLE_COLOURS)[colour]


@dataclass(frozen=True)
class Line:
    """A polyline. NaN coordinates separate its segments."""

    x: FloatArray
    y: FloatArray
    colour: Colour = "accent"
    width: float = 1.5
    dashed: bool = False
    name: str = ""


@dataclass(frozen=True)
class Area:
    """A translucent polygon."""

    x: FloatArray
    y: FloatArray
    colour: Colour = "accent"
    is_opaque: bool = False
    """Whether it is drawn opaque, as for a bar."""
    name: str = ""


@dataclass(frozen=True)
class Points:
    """A set of scatter markers."""

    x: FloatArray
    y: FloatArray
    colour: Colour = "ink"
    symbol: Literal["circle", "plus", "triangle", "diamond"] = "circle"
    size: FloatArray | float = 7.0
    is_filled: bool = True
    name: str = ""
    point_labels: Sequence[str] = ()
    """The label of each point, for the on-screen readout."""


@dataclass(frozen=True)
class Image:
    """A heatmap of `values` [x, y] in [0, 1], which fills the rectangle `x` × `y`."""

    values: FloatArray
    x: tuple[float, float]
    y: tuple[float, float]


@dataclass(frozen=True)
class Label:
    """A text annotation. `anchor` is the point of its box at (x, y), from (0, 0) at bottom left to (1, 1)."""

    x: float
    y: float
    text: str
    anchor: tuple[float, float] = (0.5, 0.0)
    colour: Colour = "ink"


@dataclass(frozen=True)
class DiagramBox:
    """A framed rectangle in a diagram. Its text is wrapped, and shrunk if necessary, to fit."""

    x: tuple[float, float]
    y: tuple[float, float]
    text: str
    colour: Colour = "ink"
    is_shaded: bool = False
    is_vertical: bool = False
    """Whether the text is rotated to run upwards, as in a stage label."""
    is_left_aligned: bool = False


@dataclass(frozen=True)
class Arrow:
    """An arrow from `start` to `end`, in data coordinates."""

    start: tuple[float, float]
    end: tuple[float, float]
    colour: Colour = "ink"
    has_head: bool = True
    """False for the first segment of a bent arrow."""


Mark = Line | Area | Points | Image | Label | DiagramBox | Arrow


@dataclass(frozen=True)
class Scale:
    """The range, title and ticks of one axis."""

    range: tuple[float, float]
    label: str = ""
    is_log: bool = False
    ticks: Sequence[tuple[float, str]] | None = None
    """(position, label) pairs; None for automatic ticks."""
    has_tick_labels: bool = True
    link_id: str = ""
    """Scales of one figure with the same id zoom together."""
    lines_per_tick: float = 1.0
    """The height of each explicit tick of a vertical axis in an exported file, in lines of text."""


@dataclass(frozen=True)
class Panel:
    """A pair of axes with their marks, at a row and column of a figure."""

    x: Scale
    y: Scale
    marks: Sequence[Mark]
    row: int = 0
    column: int = 0
    legend_corner: tuple[int, int] = (0, 1)
    """The preferred corner of the legend, as an anchor. The legend moves if it would cover data."""
    y_on_right: bool = False
    title: str = ""


@dataclass(frozen=True)
class Figure:
    """A grid of panels, with its layout and legend options."""

    panels: Sequence[Panel]
    width_ratios: Sequence[float] = (1,)
    height_ratios: Sequence[float] = (1,)
    aspect: float = 0.72
    """The ratio of height to width in an exported file."""
    is_faceted: bool = False
    """Whether the panels share both axes and wrap to the available size, ignoring their `row` and `column`."""
    facet_group_size: int = 1
    """The number of consecutive facets that stay in one row, if a row can hold them."""
    has_shared_legend: bool = False
    """Whether there is one legend above all panels. In any legend, marks with the same name share an entry."""
    legend_title: str = ""
    legend_position: Literal["auto", "above", "below", "corner", "none"] = "auto"
    """The user's choice. "corner" forces each panel's `legend_corner`, even if it covers data."""
    title: str = ""
    """The title of the figure's kind, for file metadata and alternative text. It is not drawn."""


@dataclass(frozen=True)
class CompositeFigure:
    """The figures exported together in one file, and their style."""

    figures: Sequence[Figure]
    style: FigureStyle = field(default_factory=FigureStyle)

    @property
    def title(self) -> str:
        """The titles of the figures, joined by semicolons."""
        return "; ".join(figure.title for figure in self.figures)
