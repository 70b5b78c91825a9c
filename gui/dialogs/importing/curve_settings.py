"""Import settings for curves: the task, the trial count per row and the participants."""

from collections.abc import Sequence
from copy import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from core.common.messages import InputError, format_excerpt, tr
from core.common.numbers import format_exact, get_count_error, parse_number
from core.common.preparation import ImportSettings
from core.io.counts import grouping, wide_format
from core.io.counts.signal_value import SignalProposal
from core.io.tables.data_table import DataTable
from core.psychometric.model.settings import Model, Task
from core.reporting.psychometric import display_names
from gui.widgets.controls import OptionComboBox, TextField
from gui.widgets.layout import CollapsibleSection, build_column, build_labelled_form, set_name_and_tooltip

_COMMON_ALTERNATIVE_COUNTS = (2, 3, 4, 5, 6, 8, 10)


class CurveSettings(QWidget):
    """Form for the import settings that apply only to psychometric curves."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.task = OptionComboBox(tr("Task"), tr("It can also be changed after the import."))
        self.set_task_options(None)
        self.signal = OptionComboBox(tr("Signal"), tr("The stimulus to which the right answer is “yes”."))
        self.stimulus = TextField(tr("Axis title"), tr("What the levels are, such as Duration (ms)."), lambda: True)
        self.stimulus.textEdited.connect(self.changed)
        self.trials = TextField(
            tr("Trials in every row"), tr("For a table that has no column of totals."), lambda: True
        )
        self.participant_row = OptionComboBox(tr("Participants"), tr("The header row that names the participants."))
        self.pool_check_box = QCheckBox(tr("Pool trials across participants"))
        set_name_and_tooltip(
            self.pool_check_box,
            self.pool_check_box.text(),
            tr("Rarely right: the intervals then ignore how much people differ."),
        )
        self.pool_sessions = QCheckBox(tr("Always pool sessions"))
        set_name_and_tooltip(
            self.pool_sessions,
            self.pool_sessions.text(),
            tr("Otherwise, sessions whose curves differ by more than chance are kept apart as repeats."),
        )
        self.pool_sessions.clicked.connect(self.changed)
        for signal in (
            self.task.activated,
            self.signal.activated,
            self.trials.textEdited,
            self.participant_row.activated,
            self.pool_check_box.clicked,
        ):
            signal.connect(self.changed)
        self._form = build_labelled_form(self.task, self.signal, self.stimulus, self.participant_row, self.trials)
        self._form.setRowVisible(self.signal, False)
        self._signal_column: list[str] = []
        self._form.setRowVisible(self.participant_row, False)
        self._form.setRowVisible(self.trials, False)
        self.pooling_section = CollapsibleSection(tr("Pooling"), build_column(self.pool_sessions, self.pool_check_box))
        self.setLayout(self._form)

    @property
    def model(self) -> Model | None:
        """A model with the selected task, or None if the task is automatic."""
        selected_task = self.task.value
        return (
            Model("forced-choice", selected_task)
            if isinstance(selected_task, int)
            else selected_task and Model(selected_task)
        )

    def set_task_options(self, inferred_model: Model | None) -> None:
        """List the tasks, with `inferred_model` as the automatic option and forced choice by alternative count."""
        options: dict[Task | int | None, str] = {
            None: tr("Automatic: {guess}", guess=display_names.get_task_name(inferred_model))
            if inferred_model
            else tr("Choose…")
        }
        for task, title in display_names.get_task_names().items():
            if task == "forced-choice":
                options |= {
                    alternative_count: display_names.get_task_name(Model(task, alternative_count))
                    for alternative_count in _COMMON_ALTERNATIVE_COUNTS
                }
            else:
                options[task] = title
        self.task.set_options(options)
        self.task.setMaxVisibleItems(len(options))

    def show_signal_options(self, proposal: SignalProposal) -> None:
        """Offer the two stimulus values as the signal, in place of the axis title, if the task is signal detection."""
        signal, stimulus_values = proposal.preparation.signal, proposal.stimulus_values
        is_automatic = signal and not self.signal.value
        default_title = tr("Automatic: {guess}", guess=format_excerpt(signal)) if is_automatic else tr("Choose…")
        self.signal.set_options({"": default_title, **{value: format_excerpt(value) for value in stimulus_values}})
        self._form.setRowVisible(self.signal, bool(stimulus_values))
        self._form.setRowVisible(self.stimulus, not (stimulus_values or proposal.preparation.get_columns("hits")))

    def show_preparation(self, preparation: ImportSettings) -> None:
        """Set the controls from `preparation`."""
        self.trials.setText(format_exact(preparation.trial_count or ""))
        self.stimulus.setText(preparation.stimulus)
        self.pool_check_box.setChecked(preparation.pool)
        self.pool_sessions.setChecked(preparation.pool_sessions)
        self.participant_row.set_options({preparation.participant_row: ""})
        self._signal_column = preparation.get_columns("level")
        self.signal.set_options({preparation.signal: ""})
        self.signal.select_value(preparation.signal)

    def apply_to_preparation(self, table: DataTable, preparation: ImportSettings) -> ImportSettings:
        """Return `preparation` with these settings, and show only the controls that its column roles need."""
        response_columns = preparation.get_columns(
            "greater", "proportion", "proportion_less", "response"
        ) or preparation.get_columns("less")
        has_both_counts = preparation.get_columns("greater") and preparation.get_columns("less")
        needs_total = bool(response_columns) and not (has_both_counts or preparation.get_columns("trials", "response"))
        self._form.setRowVisible(self.trials, needs_total)
        self.stimulus.setPlaceholderText(next((table.headers[name] for name in preparation.get_columns("level")), ""))
        self._update_participant_row_options(
            table, response_columns if preparation.get_columns("level") else [], preparation
        )
        if self._signal_column != preparation.get_columns("level"):  # The chosen value belongs to another column.
            self._signal_column = preparation.get_columns("level")
            self.signal.set_options({"": ""})
        trial_count = parse_number(self.trials.text()) if needs_total and self.trials.text().strip() else None
        if trial_count is not None and (error_message := get_count_error(trial_count)):
            raise InputError(error_message)
        return replace(
            preparation,
            trial_count=trial_count,
            signal=self.signal.value or "",
            stimulus=self.stimulus.text().strip(),
            participant_row=self.participant_row.value,
            pool=self.pool_check_box.isChecked(),
            pool_sessions=self.pool_sessions.isChecked(),
        )

    def _update_participant_row_options(
        self, table: DataTable, response_columns: Sequence[str], preparation: ImportSettings
    ) -> None:
        titles = {0: tr("Not in the headers")}
        for row_number, labels in wide_format.get_label_rows(table, response_columns).items():
            titles[row_number] = format_excerpt(", ".join(dict.fromkeys(labels)), 24)
        inferred_title = titles[grouping.get_participant_row(table, list(response_columns), preparation)]
        self.participant_row.set_options({None: tr("Automatic: {guess}", guess=inferred_title), **titles})
        self._form.setRowVisible(self.participant_row, len(titles) > 1)
