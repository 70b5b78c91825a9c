"""Saved figure settings. They contain no results, so a figure is redrawn from the current data."""

import math
from collections.abc import Mapping
from copy import replace
from string import ascii_lowercase, ascii_uppercase
from typing import Literal

from msgspec import Struct, field

from core.common.messages import InputError, tr
from core.project.figure_kinds import FigureKind

ONE_COLUMN_MM, TWO_COLUMNS_MM = 85.0, 170.0
MAX_PANELS = 12
_DELETED_CURVE_ID = -1  # no curve has this id
PanelLetterCase = Literal["upper", "lower", "none"]
LegendPosition = Literal["auto", "above", "below", "top-left", "top-right", "bottom-left", "bottom-right", "none"]

# Grouping keys for curves. Any other key is GROUP_BY_FACTOR_PREFIX followed by a factor name.
GROUP_BY_AUTO, GROUP_BY_NONE, GROUP_BY_PARTICIPANT, GROUP_BY_CURVE, GROUP_BY_FACTOR_PREFIX = (
    "auto",
    "none",
    "participant",
    "curve",
    "factor:",
)


class AxisSettings(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Overrides for one axis; None means automatic. Values are in displayed units, also on a log axis."""

    axis: str
    """The axis id (x1, y1, x2…), which enumerates the figure's distinct scales."""
    title: str | None = None
    limits: tuple[float, float] | None = None
    ticks: tuple[float, ...] | None = None

    def __post_init__(self) -> None:
        if self.limits and not (self.limits[0] < self.limits[1] and math.isfinite(self.limits[1] - self.limits[0])):
            raise InputError(tr("The lower limit must be below the upper one."))


class PanelSettings(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The figure kind and display options of one panel."""

    kind: FigureKind
    curve_id: int | None = field(default=None, name="curve")
    """The id of the curve, for a kind that shows one."""
    legend: LegendPosition = "auto"
    axes: tuple[AxisSettings, ...] = ()
    plot_index: int | None = field(default=None, name="plot")
    """The index of one of several adjacent plots, such as threshold and JND; None for all."""


class CurveSelection(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The visibility, order and grouping of curves. Hidden ids are stored, so that new curves are visible."""

    hidden_ids: frozenset[int] = field(default=frozenset(), name="hidden")
    order: tuple[int, ...] = ()
    split_by: str = GROUP_BY_AUTO
    colour_by: str = GROUP_BY_AUTO


class FigureStyle(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The size, layout, font and colour mode of a figure."""

    width_mm: float = TWO_COLUMNS_MM
    height_mm: float | None = None
    """None to compute the height from the panels."""
    column_count: int = field(default=0, name="columns")
    """Panels in a row; 0 for as many as fit."""
    font: str = ""
    """Empty for Arial, or the nearest that is installed."""
    font_size: float = 8.0
    greyscale: bool = field(default=False, name="grey")
    letter_case: PanelLetterCase = field(default="upper", name="letters")

    def __post_init__(self) -> None:
        if not 40 <= self.width_mm <= 1000:
            raise InputError(tr("A figure is 40 to 1,000 mm wide."))
        if self.height_mm is not None and not 20 <= self.height_mm <= 2000:
            raise InputError(tr("A figure is 20 to 2,000 mm high."))
        if not 4 <= self.font_size <= 48:
            raise InputError(tr("The font size is 4 to 48 points."))

    def get_panel_letters(self, panel_count: int) -> str:
        """Return one letter for each of `panel_count` panels, or "" for a single panel."""
        alphabet = {"upper": ascii_uppercase, "lower": ascii_lowercase, "none": ""}[self.letter_case]
        return alphabet[:panel_count] if panel_count > 1 else ""


class SavedFigure(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The panels, curve selection and style of a named figure."""

    part: Literal["study", "search"]
    panels: tuple[PanelSettings, ...]
    name: str = ""
    curve_selection: CurveSelection = field(default=CurveSelection(), name="curves")
    style: FigureStyle = field(default=FigureStyle(), name="look")

    def __post_init__(self) -> None:
        if not 1 <= len(self.panels) <= MAX_PANELS:
            raise InputError(tr("A figure has 1 to {count} panels.", count=MAX_PANELS))


def remap_curve_ids(figure: SavedFigure, id_map: Mapping[int, int]) -> SavedFigure:
    """Replace the curve ids in `figure`. `id_map` maps the old id of each remaining curve to its new id."""
    panels = tuple(
        panel if panel.curve_id is None else replace(panel, curve_id=id_map.get(panel.curve_id, _DELETED_CURVE_ID))
        for panel in figure.panels
    )
    hidden_ids = frozenset(id_map[old_id] for old_id in figure.curve_selection.hidden_ids if old_id in id_map)
    order = tuple(id_map[old_id] for old_id in figure.curve_selection.order if old_id in id_map)
    return replace(
        figure, panels=panels, curve_selection=replace(figure.curve_selection, hidden_ids=hidden_ids, order=order)
    )
