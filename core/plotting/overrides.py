"""Apply the user's axis titles, limits, ticks and legend position to a figure."""

import math
from copy import replace

from core.plotting.description import Figure, Panel, Scale
from core.plotting.ticks import format_tick
from core.project.saved_figures import AxisSettings, PanelSettings

_MAX_SINGLE_PLOT_ASPECT = 0.8  # height over width
_CORNER_ANCHORS = {"top-left": (0, 1), "top-right": (1, 1), "bottom-left": (0, 0), "bottom-right": (1, 0)}


def _assign_axis_ids(figure: Figure) -> list[dict[str, str]]:
    """Return the axis ids of each panel. Shared or linked scales have the same id."""
    ids_by_dimension: dict[str, dict[object, str]] = {"x": {}, "y": {}}
    ids: list[dict[str, str]] = []
    for panel in figure.panels:
        ids.append({})
        for dimension, ids_by_key in ids_by_dimension.items():
            scale: Scale = getattr(panel, dimension)
            if scale.ticks != ():
                key = None if figure.is_faceted else scale.link_id or scale.label or len(ids)
                ids[-1][dimension] = ids_by_key.setdefault(key, f"{dimension}{len(ids_by_key) + 1}")
    return ids


def get_editable_axes(figure: Figure) -> dict[str, Scale]:
    """Return the scale of each editable axis, by axis id."""
    axes: dict[str, Scale] = {}
    for panel, ids in zip(figure.panels, _assign_axis_ids(figure), strict=True):
        for dimension, axis_id in ids.items():
            if axis_id not in axes or (getattr(panel, dimension).has_tick_labels and not axes[axis_id].has_tick_labels):
                axes[axis_id] = getattr(panel, dimension)
    return axes


def get_separable_plots(figure: Figure) -> dict[int, str]:
    """Return the distinguishing axis title of each plot that can be displayed separately, by index."""
    if figure.is_faceted or len(figure.height_ratios) > 1 or len(figure.panels) < 2:
        return {}
    use_x_labels = len({panel.x.label for panel in figure.panels}) > 1
    return {index: (panel.x if use_x_labels else panel.y).label for index, panel in enumerate(figure.panels)}


def _apply_axis_settings(scale: Scale, settings: AxisSettings | None) -> Scale:
    """Apply `settings` to `scale`. Non-positive values are ignored on a log axis, since they may predate it."""
    if settings is None:
        return scale

    def to_coordinate(value: float) -> float:
        return math.log10(value) if scale.is_log else value

    if settings.title is not None and (scale.has_tick_labels or scale.label):
        scale = replace(scale, label=settings.title)
    if scale.ticks is not None:  # The axis is categorical.
        return scale
    if settings.limits and (settings.limits[0] > 0 or not scale.is_log):
        low, high = map(to_coordinate, settings.limits)
        scale = replace(scale, range=(low, high)) if low < high else scale
    if tick_values := [value for value in dict.fromkeys(settings.ticks or ()) if value > 0 or not scale.is_log]:
        scale = replace(scale, ticks=[(to_coordinate(value), format_tick(value)) for value in tick_values])
    return scale


def apply_panel_settings(figure: Figure, settings: PanelSettings) -> Figure:
    """Return `figure` with the axis overrides, plot selection and legend position in `settings`."""
    axes = {axis_settings.axis: axis_settings for axis_settings in settings.axes}
    panels: list[Panel] = []
    for panel, ids in zip(figure.panels, _assign_axis_ids(figure), strict=True):
        x, y = (_apply_axis_settings(getattr(panel, dimension), axes.get(ids.get(dimension, ""))) for dimension in "xy")
        panels.append(replace(panel, x=x, y=y, legend_corner=_CORNER_ANCHORS.get(settings.legend, panel.legend_corner)))
    if settings.plot_index is not None and settings.plot_index in get_separable_plots(figure):
        selected_panel = panels[settings.plot_index]
        panels = [replace(selected_panel, column=0, y=replace(selected_panel.y, has_tick_labels=True))]
        figure = replace(
            figure, width_ratios=(1,), aspect=min(figure.aspect * len(figure.width_ratios), _MAX_SINGLE_PLOT_ASPECT)
        )
    match settings.legend:
        case "auto" | "above" | "below" | "none":
            return replace(figure, panels=panels, legend_position=settings.legend)
    return replace(figure, panels=panels, legend_position="corner")
