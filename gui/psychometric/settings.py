"""Controls for the model and reporting settings."""

from collections.abc import Callable
from copy import replace
from typing import Any, TypedDict, Unpack

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.analysis.psychometric import custom_grid
from core.common.messages import tr
from core.project.psychometric.editing import update_model
from core.psychometric.curve.quantities import get_threshold_percent
from core.psychometric.model.priors import PriorFlatRegion, build_rate_priors
from core.psychometric.study import Study
from core.reporting.psychometric import display_names
from gui.widgets.controls import ControlBinder, NumberFields, OptionComboBox, require_integer, require_number
from gui.widgets.layout import CollapsibleSection, build_column, build_labelled_form, build_row, format_tooltip


class _ReportingChanges(TypedDict, total=False):
    interval: float
    threshold_percent: float | None
    jnd_percent: float
    standard: float | None


def _make_getter(field: str) -> Callable[[Study], Any]:
    return lambda study: getattr(study.model, field)


def _make_setter(field: str) -> Callable[[Study, Any], Study]:
    return lambda study, value: update_model(study, **{field: value})


def _replace_reporting(study: Study, **field_updates: Unpack[_ReportingChanges]) -> Study:
    return replace(study, reporting=replace(study.reporting, **field_updates))


class SigmoidSettings(QWidget):
    """Row of controls for the shape of the sigmoid and its axis."""

    def __init__(self, binder: ControlBinder[Study]) -> None:
        super().__init__()
        self.setAccessibleName(tr("Sigmoid"))
        self.shape = binder.create_combo_box(
            tr("Sigmoid"),
            tr("The sigmoid of the psychometric function. Weibull is Gumbel on a log axis."),
            display_names.get_shape_names(),
            _make_getter("shape"),
            _make_setter("shape"),
        )
        self.log_axis = binder.create_check_box(
            tr("Log axis"), "", lambda study: study.model.has_log_axis, _make_setter("log")
        )
        self.setLayout(build_row((self.shape, 1), self.log_axis))
        binder.add_observer(self._update_log_axis)

    def _update_log_axis(self, study: Study) -> None:
        is_weibull = study.model.shape == "weibull"
        tooltip = (
            tr("The Weibull always has a log axis.")
            if is_weibull
            else tr("Fit against log₁₀ of the level. Level 0 is then a catch trial.")
        )
        self.log_axis.setEnabled(not is_weibull)
        self.log_axis.setToolTip(format_tooltip(tooltip))


class ModelSettings(QWidget):
    """Form for the task, the curve shape, the grid, the priors and the fixed parameters."""

    grid_mode_selected = Signal(bool)

    def __init__(self, binder: ControlBinder[Study]) -> None:
        super().__init__()

        def create_model_combo(field: str, name: str, tooltip: str, options: dict[Any, str]) -> OptionComboBox:
            return binder.create_combo_box(name, tooltip, options, _make_getter(field), _make_setter(field))

        self.task = create_model_combo(
            "task",
            tr("Task"),
            tr("The observer's task. It sets the curve's lower and upper asymptotes."),
            display_names.get_task_names(),
        )
        self.alternatives = binder.create_number_field(
            tr("Alternatives"),
            tr("With n alternatives, a pure guess is right one time in n."),
            _make_getter("alternatives"),
            lambda study, count: update_model(study, alternatives=require_integer(count)),
        )
        self._shape_row = shape_row = SigmoidSettings(binder)
        self.shape, self.log_axis = shape_row.shape, shape_row.log_axis
        self._main_form = build_labelled_form(self.task, self.alternatives, shape_row)

        fixed_value_hint = tr("Type a value to fix it. Leave it blank for the task's own choice.")
        self.fixed_value_fields = {
            field: binder.create_number_field(
                name, f"{tooltip} {fixed_value_hint}", _make_getter(field), _make_setter(field)
            )
            for field, name, tooltip in (
                ("guess", tr("Guess γ"), tr("The guess rate: the curve's lower asymptote.")),
                ("lapse", tr("Lapse λ"), tr("The lapse rate: 1 minus the curve's upper asymptote.")),
                ("eta", tr("Overdispersion η"), tr("Variance between blocks in excess of binomial variance.")),
            )
        }
        directions = {"auto": tr("From the data"), "rising": tr("Rising"), "falling": tr("Falling")}
        self.direction = create_model_combo(
            "direction", tr("Direction"), tr("Whether the curve rises or falls with the level."), directions
        )
        self.stimulus = binder.create_text_field(
            tr("Axis title"),
            tr("What the level measures, for the plots."),
            lambda study: study.stimulus,
            lambda study, text: replace(study, stimulus=text),
        )

        self.grid_mode = OptionComboBox(
            tr("Grid"),
            tr(
                "Automatic zooms to the posterior. Textbook uses your ranges and steps, "
                "and the book's formulas to the letter."
            ),
            {False: tr("Automatic"), True: tr("Textbook")},
        )
        self.grid_mode.activated.connect(lambda: self.grid_mode_selected.emit(self.grid_mode.value))
        range_tooltip = tr(
            "Type limits for a uniform prior. Left blank, the prior is flat over the range shown and has tails beyond."
        )
        self.mu_range = binder.create_number_fields(
            tr("μ range"), range_tooltip, _make_getter("mu_range"), _make_setter("mu_range")
        )
        self.sigma_range = binder.create_number_fields(
            tr("σ range"), range_tooltip, _make_getter("sigma_range"), _make_setter("sigma_range")
        )
        self.steps: NumberFields = binder.create_number_fields(
            tr("Steps"),
            tr("The number of steps along μ and along σ. The grid has one more point than steps."),
            _make_getter("steps"),
            lambda study, steps: update_model(
                study, steps=tuple(map(require_integer, steps or [custom_grid.DEFAULT_STEPS] * 2))
            ),
            separator="×",
        )
        self.steps.set_placeholder_values([custom_grid.DEFAULT_STEPS] * 2)
        self.mu_prior = binder.create_number_fields(
            tr("μ prior"),
            tr("What you knew of μ beforehand, as the mean and SD of a normal distribution."),
            _make_getter("mu_prior"),
            _make_setter("mu_prior"),
            separator="±",
        )
        self.sigma_prior = binder.create_number_fields(
            tr("σ prior"),
            tr(
                "What you knew of σ beforehand, as a log-normal distribution: its median, and the factor within "
                "which σ lies two times in three."
            ),
            _make_getter("sigma_prior"),
            _make_setter("sigma_prior"),
            separator="×÷",
        )
        placeholder_texts = tr("mean"), tr("SD"), tr("median"), tr("factor")
        for field, placeholder_text in zip(
            self.mu_prior.fields + self.sigma_prior.fields, placeholder_texts, strict=True
        ):
            field.setPlaceholderText(placeholder_text)
        self.lapse_max = binder.create_number_field(
            tr("Maximum λ"),
            tr("The upper limit of the lapse rate. In a task without lapses, typing one has λ estimated."),
            _make_getter("lapse_max"),
            _make_setter("lapse_max"),
        )
        self._grid_form = build_labelled_form(
            self.grid_mode, self.mu_range, self.sigma_range, self.steps, self.mu_prior, self.sigma_prior, self.lapse_max
        )
        self._advanced_form = build_labelled_form(*self.fixed_value_fields.values(), self.direction, self.stimulus)
        self.grid_section = CollapsibleSection(tr("Grid and prior"), self._grid_form)
        self.advanced_section = CollapsibleSection(tr("More settings"), self._advanced_form)
        self.setLayout(build_column(self._main_form, self.grid_section, self.advanced_section))
        binder.add_observer(self.update_controls)

    def update_controls(self, study: Study) -> None:
        """Update the visibility, titles and placeholders of the controls for the model of `study`."""
        model = study.model
        # The title of a collapsed section must show that it contains non-default settings.
        has_custom_prior = any(
            (model.mu_range, model.sigma_range, model.steps, model.mu_prior, model.sigma_prior, model.lapse_max)
        )
        has_custom_rates = (model.guess, model.lapse, model.eta, model.direction) != (None, None, None, "auto")
        for section, is_customised in (
            (self.grid_section, has_custom_prior),
            (self.advanced_section, has_custom_rates),
        ):
            title = section.toggle_button.accessibleName()
            section.toggle_button.setText(tr("{title} (changed)", title=title) if is_customised else title)
            section.setVisible(not model.is_signal_detection)
        self._main_form.setRowVisible(self._shape_row, not model.is_signal_detection)
        self._main_form.setRowVisible(self.alternatives, model.task == "forced-choice")
        self._grid_form.setRowVisible(self.steps, model.steps is not None)
        self.grid_mode.select_value(model.steps is not None)
        for prior in (self.mu_prior, self.sigma_prior):
            self._grid_form.setRowVisible(prior, model.steps is None)
        self._grid_form.setRowVisible(self.lapse_max, model.lapse is None)
        lapse = build_rate_priors(model).get("lapse")
        self.lapse_max.fields[0].setPlaceholderText(f"{lapse.upper:.4g}" if lapse else tr("no lapses"))
        for name in ("guess", "eta"):
            self._advanced_form.setRowVisible(self.fixed_value_fields[name], not model.has_criterion)
        self._advanced_form.setRowVisible(self.direction, model.task != "simultaneity")
        for name, value in (("guess", model.fixed_guess), ("lapse", model.fixed_lapse), ("eta", model.fixed_eta)):
            estimated_text = "= λ" if name == "guess" and model.has_equal_asymptotes else tr("estimated")
            self.fixed_value_fields[name].fields[0].setPlaceholderText(
                estimated_text if value is None else f"{value:.4g}"
            )

    def show_ranges(self, box: PriorFlatRegion | None) -> None:
        """Show the μ and σ ranges of `box` as placeholders in the range fields."""
        self.mu_range.set_placeholder_values(box.mu if box else ())
        self.sigma_range.set_placeholder_values(box.sigma if box else ())


class ReportingSettings(QWidget):
    """Form for the credible level, the threshold and JND percentages, and the standard stimulus."""

    def __init__(self, binder: ControlBinder[Study]) -> None:
        super().__init__()
        self.interval = binder.create_number_field(
            tr("Credible level %"),
            tr("The probability that an interval holds the true value."),
            lambda study: round(100 * study.reporting.interval, 10),
            lambda study, level: _replace_reporting(study, interval=round(require_number(level) / 100, 12)),
        )
        self.threshold_percent = binder.create_number_field(
            tr("Threshold at %"),
            tr("The threshold is the level at which the curve reaches this percentage."),
            lambda study: study.reporting.threshold_percent,
            lambda study, percent: _replace_reporting(study, threshold_percent=percent),
        )
        binder.add_observer(
            lambda study: self.threshold_percent.set_placeholder_values(
                [get_threshold_percent(study.model, replace(study.reporting, threshold_percent=None))]
            )
        )
        self.jnd_percent = binder.create_number_field(
            tr("JND at %"),
            tr("The JND is half the distance between this percentage and its opposite: 75 and 25 in the textbook."),
            lambda study: study.reporting.jnd_percent,
            lambda study, percent: _replace_reporting(study, jnd_percent=require_number(percent)),
        )
        self.standard = binder.create_number_field(
            tr("Standard"),
            tr(
                "The size of the standard stimulus, for the Weber fraction. Left blank, the JND is divided by the "
                "PSE, provided that the levels are magnitudes and not differences."
            ),
            lambda study: study.reporting.standard,
            lambda study, standard_level: _replace_reporting(study, standard=standard_level),
        )
        self.advanced_section = CollapsibleSection(
            tr("More quantities"), build_row(build_labelled_form(self.jnd_percent), build_labelled_form(self.standard))
        )
        self.advanced_section.toggle_button.setToolTip(
            format_tooltip(tr("The Weber fraction, the width, Weibull α and β, and the window's ends."))
        )
        self._threshold_form = build_labelled_form(self.threshold_percent)
        self.setLayout(
            build_column(build_row(build_labelled_form(self.interval), self._threshold_form), self.advanced_section)
        )
        binder.add_observer(self._update_visibility)

    def _update_visibility(self, study: Study) -> None:
        self._threshold_form.setRowVisible(0, study.model.task not in ("simultaneity", "signal-detection"))
        self.advanced_section.setVisible(not study.model.is_signal_detection)
