"""Controls for the prior scales, the smallest effects of interest and the shared parameters."""

from collections.abc import Mapping
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QWidget

from core.common.messages import format_excerpt, tr
from core.common.numbers import format_rounded
from core.project.psychometric import analysis_settings
from core.psychometric.group.measures import list_measures
from core.psychometric.labels import get_factor_levels
from core.psychometric.study import ParameterName, Study
from core.reporting.psychometric.display_names import PARAMETER_SYMBOLS, get_measure_name
from gui.state.document import ProjectPart
from gui.widgets.controls import ControlBinder, NumberFields
from gui.widgets.layout import SPACING_MEDIUM, CollapsibleSection, build_label, escape_mnemonics, set_name_and_tooltip

_MAX_FACTOR_LENGTH = 16  # characters in the label of a check box
_SHARING_ROW = 3
_PARAMETER_NAMES: tuple[ParameterName, ...] = get_args(ParameterName)


class EvidenceSettings(CollapsibleSection):
    """Collapsed grid of settings, with a column for each parameter."""

    def __init__(self, project_part: ProjectPart[Study], binder: ControlBinder[Study]) -> None:
        grid = QGridLayout()
        super().__init__(tr("Evidence and shared parameters"), grid)
        self._part, self._grid = project_part, grid
        self._headings: dict[ParameterName, QLabel] = {}
        self.scale_fields: dict[ParameterName, NumberFields] = {}
        self.bound_fields: dict[ParameterName, NumberFields] = {}
        self.sharing_boxes: dict[tuple[ParameterName, str], QCheckBox] = {}
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(SPACING_MEDIUM)
        for row, title in enumerate((tr("Prior scale s"), tr("Smallest effect of interest"), tr("Shared across")), 1):
            grid.addWidget(build_label(title), row, 0)
        for column, parameter in enumerate(_PARAMETER_NAMES, 1):
            self._add_parameter_column(binder, parameter, column)
        binder.add_observer(self._update_controls)

    def show_prior_scales(self, scales: Mapping[ParameterName, float]) -> None:
        """Show the values of s in use as placeholders."""
        for parameter, scale in scales.items():
            self.scale_fields[parameter].fields[0].setPlaceholderText(format_rounded(scale))

    def _add_parameter_column(self, binder: ControlBinder[Study], parameter: ParameterName, column: int) -> None:
        symbol = PARAMETER_SYMBOLS[parameter]
        self._headings[parameter] = build_label(is_muted=True)
        self.scale_fields[parameter] = binder.create_number_field(
            f"{tr('Prior scale s')} ({symbol})",
            tr(
                "The SD of the differences that you would expect if there were an effect. It changes only the Bayes "
                "factors. For μ it is in units of the axis (log₁₀ on a log axis); for σ and C it is the natural "
                "logarithm of a ratio."
            ),
            lambda study: dict(study.effect_prior_scales).get(parameter),
            lambda study, scale: analysis_settings.set_effect_prior_scale(study, parameter, scale),
        )
        self.bound_fields[parameter] = binder.create_number_field(
            f"{tr('Smallest effect of interest')} ({symbol})",
            tr("Each contrast then also has the probability of being smaller than this, in either direction."),
            lambda study: dict(study.equivalence_bounds).get(parameter),
            lambda study, bound: analysis_settings.set_equivalence_bound(study, parameter, bound),
        )
        for row, widget in enumerate(self._get_column_widgets(parameter)):
            self._grid.addWidget(widget, row, column)

    def _get_column_widgets(self, parameter: ParameterName) -> list[QWidget]:
        return [self._headings[parameter], self.scale_fields[parameter], self.bound_fields[parameter]]

    def _update_controls(self, study: Study) -> None:
        measures = list_measures(study.model, study.reporting)
        measure_by_parameter = {measure.parameter: measure for measure in reversed(measures) if measure.is_primary}
        for column, parameter in enumerate(_PARAMETER_NAMES, 1):
            measure = measure_by_parameter.get(parameter)
            self._grid.setColumnStretch(column, int(measure is not None))
            for widget in self._get_column_widgets(parameter):
                widget.setVisible(measure is not None)
            if measure:
                name, symbol = get_measure_name(measure), PARAMETER_SYMBOLS[parameter]
                self._headings[parameter].setText(name if study.model.is_signal_detection else f"{name} ({symbol})")
                placeholder_text = tr("a ratio, such as 1.1") if measure.is_ratio else tr("a difference")
                self.bound_fields[parameter].fields[0].setPlaceholderText(placeholder_text)
        factors = [factor for factor, levels in get_factor_levels(study).items() if len(levels) > 1]
        keys = [(name, factor) for name in _PARAMETER_NAMES if name in measure_by_parameter for factor in factors]
        if keys != list(self.sharing_boxes):
            for check_box in self.sharing_boxes.values():
                check_box.hide()
                check_box.deleteLater()
            self.sharing_boxes = {key: self._add_sharing_box(*key, factors.index(key[1])) for key in keys}
        for key, check_box in self.sharing_boxes.items():
            check_box.setChecked(key in study.shared_parameters)
        title = self.toggle_button.accessibleName()
        is_customised = study.effect_prior_scales or study.equivalence_bounds or study.shared_parameters
        self.toggle_button.setText(tr("{title} (changed)", title=title) if is_customised else title)

    def _add_sharing_box(self, parameter: ParameterName, factor: str, factor_index: int) -> QCheckBox:
        check_box = QCheckBox(escape_mnemonics(format_excerpt(factor, _MAX_FACTOR_LENGTH)))
        name = tr("Share {symbol} across {factor}", symbol=PARAMETER_SYMBOLS[parameter], factor=factor)
        tooltip = tr(
            "Assume that this factor has no effect on this parameter. The other estimates become more precise."
        )
        set_name_and_tooltip(check_box, name, tooltip)
        check_box.clicked.connect(lambda is_shared: self._set_shared(name, parameter, factor, is_shared))
        row, column = _SHARING_ROW + factor_index, 1 + _PARAMETER_NAMES.index(parameter)
        self._grid.addWidget(check_box, row, column, Qt.AlignmentFlag.AlignLeft)
        return check_box

    def _set_shared(self, name: str, parameter: ParameterName, factor: str, is_shared: bool) -> None:
        self._part.apply_edit(
            name, lambda study: analysis_settings.set_parameter_shared(study, parameter, factor, is_shared)
        )
