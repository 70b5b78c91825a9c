"""Figure editor page for panels, legends and axes."""

import re
from collections.abc import Sequence
from copy import replace
from typing import Any

from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from core.common.messages import InputError, format_excerpt, tr
from core.common.numbers import format_exact, parse_number
from core.io.export.exporter import Exporter
from core.plotting.description import Figure, Scale
from core.plotting.overrides import get_editable_axes, get_separable_plots
from core.project.figure_kinds import FigureKind
from core.project.saved_figures import AxisSettings, PanelSettings, SavedFigure
from core.reporting.figures.registry import get_definition, get_figure_title
from core.reporting.figures.titles import convert_script_markup
from gui.figure_editor.draft import FigureDraft
from gui.figure_editor.ordered_list import OrderedList, move_items
from gui.widgets.controls import ControlBinder, OptionComboBox
from gui.widgets.layout import (
    SPACING_MEDIUM,
    build_column,
    build_labelled_form,
    build_row,
    build_tool_button,
    set_name_and_tooltip,
)

_NO_TITLE = "-"


def _get_legend_position_names() -> dict[str, str]:
    return {
        "auto": tr("Best position"),
        "above": tr("Above"),
        "below": tr("Below"),
        "top-left": tr("Top left"),
        "top-right": tr("Top right"),
        "bottom-left": tr("Bottom left"),
        "bottom-right": tr("Bottom right"),
        "none": tr("No legend"),
    }


class PanelsPage(QWidget):
    """Page that adds, removes and orders panels, and edits their legends and axes."""

    def __init__(self, draft: FigureDraft, binder: ControlBinder[SavedFigure], exporter: Exporter) -> None:
        super().__init__()
        self._draft, self._exporter = draft, exporter
        self._panel_descriptions: list[Figure | None] = []
        self.panel_list = OrderedList(tr("Panels"), self._move_panels)
        self.add_button = build_tool_button("add", tr("Add"), lambda: None, tr("Add a panel."))
        menu = QMenu(self.add_button)
        for kind in exporter.available_kinds:
            menu.addAction(get_figure_title(kind, exporter.project.study)).triggered.connect(
                lambda _=False, kind=kind: self._add_panel(kind)
            )
        self.add_button.setMenu(menu)
        self.add_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.remove_button = build_tool_button(
            "remove", tr("Remove"), self._remove_panel, tr("Remove the chosen panel.")
        )
        self.axis = OptionComboBox(tr("Axis"), tr("The axis that the three settings below apply to."))
        binder.add_observer(self._update_panel_list)

        curves = {curve.id: curve.title for curve in exporter.project.study.curves}
        self.curve = binder.create_combo_box(
            tr("Curve"),
            tr("For a panel that shows one curve."),
            curves,
            lambda figure: self._get_panel_settings(figure).curve_id,
            lambda figure, curve: self._replace_panel_settings(figure, curve_id=curve),
        )
        self.plot = binder.create_combo_box(
            tr("Quantity"),
            tr("For a panel with several measures. Add it twice to give each its own letter."),
            {},
            lambda figure: self._get_panel_settings(figure).plot_index,
            lambda figure, plot: self._replace_panel_settings(figure, plot_index=plot),
        )
        self.legend = binder.create_combo_box(
            tr("Legend"),
            "",
            _get_legend_position_names(),
            lambda figure: self._get_panel_settings(figure).legend,
            lambda figure, legend_position: self._replace_panel_settings(figure, legend=legend_position),
        )
        self.title = binder.create_text_field(
            tr("Title"),
            tr("Leave it blank for the usual title, or type - for none. m^{{2}} gives m², and c_{{0}} gives c₀."),
            lambda figure: _NO_TITLE if (title := self._get_axis_settings(figure).title) == "" else title or "",
            lambda figure, text: self._replace_axis_settings(
                figure, title="" if text == _NO_TITLE else convert_script_markup(text) or None
            ),
        )
        self.limits = binder.create_number_fields(
            tr("Limits"),
            tr("Only an axis of numbers has limits."),
            lambda figure: self._get_axis_settings(figure).limits,
            self._set_limits,
        )
        self.ticks = binder.create_text_field(
            tr("Ticks"),
            tr("Numbers with spaces between them, such as 0 0.5 1."),
            lambda figure: " ".join(map(format_exact, self._get_axis_settings(figure).ticks or ())),
            self._set_ticks,
        )
        self.ticks.setPlaceholderText(tr("Automatic"))
        fields: list[QWidget] = [self.plot, self.legend, self.axis, self.title, self.limits, self.ticks]
        if exporter.part_name == "study" and len(curves) > 1:
            fields.insert(0, self.curve)
        button_row = build_row(
            self.add_button, self.remove_button, None, self.panel_list.up_button, self.panel_list.down_button
        )
        self.setLayout(
            build_column((self.panel_list, 1), button_row, build_labelled_form(*fields), margin=SPACING_MEDIUM)
        )
        binder.add_observer(self._update_axis_controls)
        self.panel_list.currentRowChanged.connect(lambda: binder.notify_observers())
        self.axis.activated.connect(lambda: binder.notify_observers())
        self._refresh_controls = binder.notify_observers

    def set_panel_results(self, panel_results: Sequence[Figure | InputError]) -> None:
        """Store the built panels, whose axes are unknown until then, and update the controls."""
        self._panel_descriptions = [
            panel_result if isinstance(panel_result, Figure) else None for panel_result in panel_results
        ]
        self._refresh_controls()

    def _get_panel_index(self, figure: SavedFigure) -> int:
        return min(max(self.panel_list.currentRow(), 0), len(figure.panels) - 1)

    def _get_panel_settings(self, figure: SavedFigure) -> PanelSettings:
        return figure.panels[self._get_panel_index(figure)]

    def _get_panel_description(self, figure: SavedFigure) -> Figure | None:
        return (
            self._panel_descriptions[self._get_panel_index(figure)]
            if len(self._panel_descriptions) == len(figure.panels)
            else None
        )

    def _get_axis_scales(self, figure: SavedFigure) -> dict[str, Scale]:
        description = self._get_panel_description(figure)
        return get_editable_axes(description) if description else {}

    def _get_axis_settings(self, figure: SavedFigure) -> AxisSettings:
        axis = self.axis.value or ""
        return next(
            (axis_settings for axis_settings in self._get_panel_settings(figure).axes if axis_settings.axis == axis),
            AxisSettings(axis),
        )

    def _replace_panel_settings(self, figure: SavedFigure, **field_updates: Any) -> SavedFigure:
        panels = list(figure.panels)
        panels[self._get_panel_index(figure)] = replace(self._get_panel_settings(figure), **field_updates)
        return replace(figure, panels=tuple(panels))

    def _replace_axis_settings(self, figure: SavedFigure, **field_updates: Any) -> SavedFigure:
        settings = replace(self._get_axis_settings(figure), **field_updates)
        axes = {
            axis_settings.axis: axis_settings for axis_settings in [*self._get_panel_settings(figure).axes, settings]
        }
        return self._replace_panel_settings(
            figure,
            axes=tuple(
                axis_settings for axis_settings in axes.values() if axis_settings != AxisSettings(axis_settings.axis)
            ),
        )

    def _validate_axis_values(self, figure: SavedFigure, numbers: Sequence[float]) -> None:
        scale = self._get_axis_scales(figure).get(self.axis.value)
        if scale and scale.is_log and any(number <= 0 for number in numbers):
            raise InputError(tr("A log axis shows only numbers above 0."))

    def _set_limits(self, figure: SavedFigure, limits: tuple[float, float] | None) -> SavedFigure:
        self._validate_axis_values(figure, limits or ())
        return self._replace_axis_settings(figure, limits=limits)

    def _set_ticks(self, figure: SavedFigure, text: str) -> SavedFigure:
        ticks = tuple(sorted({parse_number(token) for token in re.split(r"[\s,;、，]+", text) if token}))
        self._validate_axis_values(figure, ticks)
        return self._replace_axis_settings(figure, ticks=ticks or None)

    def _update_panel_list(self, figure: SavedFigure) -> None:
        self.panel_list.blockSignals(True)
        self.panel_list.show_texts(
            [get_figure_title(panel.kind, self._exporter.project.study) for panel in figure.panels]
        )
        self.panel_list.setCurrentRow(self._get_panel_index(figure))
        self.panel_list.blockSignals(False)
        self.remove_button.setEnabled(len(figure.panels) > 1)
        tooltip = tr("Remove the chosen panel.") if len(figure.panels) > 1 else tr("A figure needs one panel.")
        set_name_and_tooltip(self.remove_button, tr("Remove"), tooltip)
        axis_names = {"x": tr("Horizontal"), "y": tr("Vertical")}
        scales = sorted(self._get_axis_scales(figure).items())
        self.axis.set_options(
            {
                axis: ": ".join(filter(None, [axis_names[axis[0]], format_excerpt(scale.label)]))
                for axis, scale in scales
            }
        )

    def _update_axis_controls(self, figure: SavedFigure) -> None:
        scale = self._get_axis_scales(figure).get(self.axis.value)
        is_numeric = scale is not None and scale.ticks is None
        self.curve.setEnabled(get_definition(self._get_panel_settings(figure).kind).is_single_curve)
        description = self._get_panel_description(figure)
        plots = {
            plot_index: format_excerpt(title)
            for plot_index, title in (get_separable_plots(description) if description else {}).items()
        }
        self.plot.set_options({None: tr("Everything")} | plots)
        self.plot.select_value(self._get_panel_settings(figure).plot_index)
        self.plot.setEnabled(bool(plots))
        self.title.setEnabled(scale is not None)
        self.title.setPlaceholderText(format_excerpt(scale.label) if scale else "")
        self.limits.setEnabled(is_numeric)
        self.ticks.setEnabled(is_numeric)
        self.limits.set_placeholder_values(
            [10**limit if scale.is_log else limit for limit in scale.range] if scale and is_numeric else ()
        )

    def _add_panel(self, kind: FigureKind) -> None:
        new_panels = self._exporter.create_figure(kind).panels
        self._draft.apply_edit(tr("Add a panel"), lambda figure: replace(figure, panels=figure.panels + new_panels))
        self.panel_list.setCurrentRow(self.panel_list.count() - 1)

    def _remove_panel(self) -> None:
        panel_index = self._get_panel_index(self._draft.value)
        self._draft.apply_edit(
            tr("Remove a panel"),
            lambda figure: replace(figure, panels=figure.panels[:panel_index] + figure.panels[panel_index + 1 :]),
        )

    def _move_panels(self, selected_rows: list[int], step: int) -> None:
        self._draft.apply_edit(
            tr("Move a panel"), lambda figure: replace(figure, panels=move_items(figure.panels, selected_rows, step))
        )
