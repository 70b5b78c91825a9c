"""Dialog that previews tables, infers their preparation and reports which rows are imported."""

from copy import replace
from functools import partial
from typing import override

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QWidget

from core.common.messages import InputError, tr
from core.common.numbers import AmbiguousNumberError, IntArray
from core.common.preparation import ImportSettings, PreprocessingSteps, RowFilter
from core.io.categories.category_import import ImportedCategories
from core.io.counts import study_import
from core.io.counts.count_import import ImportedCounts
from core.io.counts.derived_columns import add_blank_columns
from core.io.counts.import_description import describe_curves
from core.io.counts.series import NonNumericLevelsError
from core.io.counts.task_conflict import TaskConflictError
from core.io.tables.data_table import quote_names
from core.io.tables.roles import describe_roles, get_category_role_labels, get_count_role_labels
from core.psychometric.model.responses import get_responses
from core.psychometric.study import Study
from gui.dialogs.importing import stages
from gui.dialogs.importing.curve_settings import CurveSettings
from gui.dialogs.importing.derived_columns import DerivedColumnList
from gui.dialogs.importing.filters import FilterList
from gui.dialogs.importing.preview import TablePreview
from gui.dialogs.importing.read_settings import ReadSettings
from gui.dialogs.importing.stages import (
    CheckedCounts,
    DerivedStage,
    ImportStage,
    ImportTarget,
    ParsedTable,
    ProposalStage,
    TableRequest,
)
from gui.dialogs.importing.value_mapping import RecodeEditor, ResponseCodeEditor
from gui.state.result_controller import ResultController
from gui.widgets.controls import OptionComboBox
from gui.widgets.layout import (
    SPACING_LARGE,
    build_button,
    build_button_box,
    build_column,
    build_heading,
    build_label,
    build_labelled_form,
    build_row,
    build_scroll_area,
    build_splitter,
    build_text_pane,
    build_tool_button,
    wrap_layout,
)
from gui.widgets.notice_bar import NoticeBar

_SUMMARY_LINE_COUNT = 8


class ImportDialog(QDialog):
    """Dialog for importing counts, trials or a category table."""

    def __init__(self, parent: QWidget, request: TableRequest, study: Study, reuse_preparation: bool = False) -> None:
        """Create the dialog. Curves are added to `study`, whose last preparation is used if `reuse_preparation`."""
        super().__init__(parent)
        self.setWindowTitle(
            tr("Import a category table") if request.is_category_table else tr("Import counts or trials")
        )
        self._request, self._study = request, study
        self._is_append_explicit = reuse_preparation
        self._missing_value_codes: tuple[str, ...] = ()
        self._used_row_ids: IntArray = np.zeros(0, int)
        self.parsed_table: ParsedTable | None = None
        self.import_result: ImportedCounts | ImportedCategories | None = None
        self.controller = ResultController(self, self._on_result, on_error=self._on_failed)
        self.finished.connect(self.controller.close_worker)

        self.preview = TablePreview(
            get_category_role_labels() if request.is_category_table else get_count_role_labels()
        )
        self.role_combo = OptionComboBox(
            tr("Role of the selected columns"), tr("Select columns by dragging over their headers.")
        )
        self.role_combo.set_options({"": tr("Choose…"), **self.preview.role_names})
        self.role_combo.select_value("")
        self.role_combo.fit_to_options()
        self.same_header_check_box = QCheckBox(tr("and of all with the same lowest header"))
        self.same_header_check_box.setChecked(True)
        self.used_rows_check_box = QCheckBox(tr("Show included rows only"))
        self.filter_list, self.response_editor, self.recode_editor = FilterList(), ResponseCodeEditor(), RecodeEditor()
        self.add_filter_button = build_tool_button(
            "add", tr("Add a filter"), self._add_blank_filter, tr("Or right-click a value in the preview.")
        )
        self.derived_list = DerivedColumnList(lambda: self.preview.roles)
        self.read_settings = ReadSettings(request.sources, bool(request.paths))
        self.curve_settings = CurveSettings()
        self.summary_pane = build_text_pane(tr("Included and excluded rows"))
        self.summary_pane.setFixedHeight(self.fontMetrics().lineSpacing() * _SUMMARY_LINE_COUNT + SPACING_LARGE)
        self.error_bar, self.warning_bar = NoticeBar("mistake"), NoticeBar()
        self.conflict_bar = NoticeBar()
        self.append_check_box = QCheckBox(tr("Add to the present curves"))
        self.reuse_preparation_button = build_button(
            tr("Reuse import settings"),
            self._apply_last_preparation,
            tr("Reuse the last import's settings, and skip the files that have been imported."),
        )
        self.buttons = build_button_box(self, tr("Cancel"))
        self.import_button = self.buttons.addButton(tr("Import"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.import_button.setDefault(True)
        self._build_layout()
        self._connect_signals()
        if reuse_preparation:
            self._apply_last_preparation()
        else:
            self._parse_sources()

    def _build_layout(self) -> None:
        sources, is_curve_import = self._request.sources, not self._request.is_category_table
        name = quote_names([sources[0].name]) if len(sources) == 1 else tr("{count} files", count=len(sources))
        instruction_label = build_label(tr("{names}: check what each column holds.", names=name), word_wrap=True)
        role_row = build_row(build_labelled_form(self.role_combo), self.same_header_check_box, None)
        left_pane = wrap_layout(
            build_column(
                build_row((instruction_label, 1), self.used_rows_check_box),
                (self.preview, 1),
                self.warning_bar,
                self.conflict_bar,
                self.error_bar,
                role_row,
                self.summary_pane,
            )
        )
        filter_layout = build_column(
            build_row(build_heading(tr("Include rows where")), None, self.add_filter_button), self.filter_list
        )
        settings_layout = build_column(
            self.curve_settings,
            self.response_editor,
            self.recode_editor,
            filter_layout,
            self.derived_list,
            build_column(self.read_settings, self.curve_settings.pooling_section),
            None,
        )
        settings_layout.setSpacing(SPACING_LARGE)
        main_splitter = build_splitter(
            "import", Qt.Orientation.Horizontal, (left_pane, 780, 1), (build_scroll_area(settings_layout), 350, 0)
        )
        self.setLayout(
            build_column(
                (main_splitter, 1),
                build_row(self.append_check_box, self.reuse_preparation_button, None, self.buttons),
                margin=SPACING_LARGE,
            )
        )
        can_add = is_curve_import and any(curve.counts.rows for curve in self._study.curves)
        self.append_check_box.setChecked(can_add)
        self.append_check_box.setVisible(can_add)
        self.reuse_preparation_button.setVisible(is_curve_import and bool(self._study.import_history))
        self.curve_settings.setVisible(is_curve_import)
        self.derived_list.setVisible(is_curve_import)
        self.curve_settings.pooling_section.setVisible(is_curve_import)
        self.resize(1140, 640)

    def _connect_signals(self) -> None:
        self.buttons.accepted.connect(self.accept)
        self.read_settings.changed.connect(self._parse_sources)
        self.preview.roles_changed.connect(self._on_roles_changed)
        self.derived_list.columns_changed.connect(self._show_derived_columns)
        self.preview.filter_requested.connect(self._add_filter)
        self.preview.itemSelectionChanged.connect(self._update_selection_controls)
        self.used_rows_check_box.clicked.connect(lambda: self._show_rows(self._used_row_ids))
        self.role_combo.activated.connect(self._assign_selected_role)
        self.same_header_check_box.clicked.connect(self._update_selection_controls)
        for signal in (
            self.filter_list.changed,
            self.response_editor.changed,
            self.recode_editor.changed,
            self.derived_list.changed,
            self.curve_settings.changed,
        ):
            signal.connect(self._convert_table)
        self.read_settings.decimal_mark.activated.connect(lambda: self._convert_table())
        self.append_check_box.clicked.connect(self._on_append_clicked)

    def _on_append_clicked(self) -> None:
        self._is_append_explicit = True
        self.conflict_bar.show_text("")
        self._convert_table()

    @override
    def accept(self) -> None:
        """Commit the header fields first, so that Enter in one of them does not import the previous parse."""
        for field in (self.read_settings.header_line, self.read_settings.header_rows):
            field.commit_edit()
        if self.import_result:
            super().accept()

    def build_study(self) -> Study:
        """Return the study with the imported curves appended or substituted."""
        assert self.parsed_table and isinstance(self.import_result, ImportedCounts)
        is_appending, model = self.append_check_box.isChecked(), self.curve_settings.model
        return study_import.apply_import(
            self._study, self.import_result, self.parsed_table.sources, is_appending, model
        )

    def _invalidate_result(self) -> None:
        self.controller.cancel_job()
        self.import_result = None
        self.import_button.setEnabled(False)
        self.error_bar.show_text("")
        self.summary_pane.setPlainText(tr("Reading…"))

    def _on_failed(self, error: InputError) -> None:
        if isinstance(error, TaskConflictError) and not self._is_append_explicit:
            self.append_check_box.setChecked(False)
            self.conflict_bar.show_text(f"{error} " + tr("Importing replaces the present curves."))
            self._convert_table()
            return
        self.summary_pane.clear()
        self.error_bar.show_text(str(error))
        if isinstance(error, NonNumericLevelsError):
            self.recode_editor.focus_column(error.column)
        elif isinstance(error, AmbiguousNumberError) or self.parsed_table is None:
            self.read_settings.advanced_section.toggle_button.setChecked(True)

    def _apply_last_preparation(self) -> None:
        last_preparation = self._study.import_history[-1]
        try:
            if self.append_check_box.isChecked():
                new_sources = study_import.filter_new_sources(self._study, self._request.sources)
                self._request = replace(self._request, sources=new_sources)
        except InputError as error:
            self._invalidate_result()
            self._on_failed(error)
            return
        self.read_settings.show_preparation(last_preparation)
        self._parse_sources(last_preparation)

    def _parse_sources(self, last_preparation: ImportSettings | None = None) -> None:
        self._invalidate_result()
        self.parsed_table = None
        self.preview.show_table(None, {})
        self._update_selection_controls()
        try:
            initial_preparation = replace(
                last_preparation or ImportSettings(), read_options=self.read_settings.get_read_options()
            )
        except InputError as error:
            self._on_failed(error)
            return
        is_forced_choice = (self.curve_settings.model or self._study.model).task == "forced-choice"
        self.controller.start_job(partial(stages.parse_table, self._request, initial_preparation, is_forced_choice))

    def _convert_table(self, propose_filters: bool = False) -> None:
        if self.parsed_table is None:
            return
        self._invalidate_result()
        table = self.parsed_table.table
        try:
            steps = PreprocessingSteps(
                self.filter_list.build_filters(),
                self.recode_editor.recodes,
                self._missing_value_codes,
                self.derived_list.build_columns(),
            )
            response_codes = tuple(self.response_editor.user_codes.items())
            read_options, decimal_mark = (
                self.parsed_table.guess.preparation.read_options,
                self.read_settings.decimal_mark.value,
            )
            preparation = ImportSettings(
                self.preview.roles, steps, read_options, decimal_mark, response_codes=response_codes
            )
            if self._request.is_category_table:
                self.controller.start_job(partial(stages.convert_categories, table, preparation))
                return
            preparation = self.curve_settings.apply_to_preparation(table, preparation)
        except InputError as error:
            self._on_failed(error)
            return
        response_count = len(get_responses((self.curve_settings.model or self._study.model).task))
        handled_columns = frozenset(self.filter_list.handled_columns) if propose_filters else None
        chosen_task = self.curve_settings.model.task if self.curve_settings.model else None
        target = ImportTarget(self._study, self.parsed_table.sources, self.append_check_box.isChecked(), chosen_task)
        self.controller.start_job(
            partial(stages.convert_counts, table, preparation, response_count, handled_columns, target)
        )

    def _update_selection_controls(self) -> None:
        has_multirow_header = bool(self.parsed_table and self.parsed_table.table.header_paths)
        self.same_header_check_box.setVisible(has_multirow_header)
        self.preview.applies_to_same_header = has_multirow_header and self.same_header_check_box.isChecked()
        self.role_combo.setEnabled(bool(self.preview.selected_columns))
        self.add_filter_button.setEnabled(self.parsed_table is not None)
        self.derived_list.setEnabled(self.parsed_table is not None)

    def _show_derived_columns(self, factor_names: list[str]) -> None:
        """Show the derived columns, blank until they are computed, and make `factor_names` conditions."""
        assert self.parsed_table
        table = add_blank_columns(self.parsed_table.table, self.derived_list.definitions)
        self.preview.show_table(table, dict(self.preview.roles) | dict.fromkeys(factor_names, "condition"))
        self.filter_list.set_table(table)
        self._convert_table()

    def _assign_selected_role(self) -> None:
        if self.role_combo.value != "":
            self.preview.assign_role(self.preview.selected_columns, self.role_combo.value)
            self.role_combo.select_value("")

    def _on_roles_changed(self) -> None:
        self.warning_bar.show_text("")
        if self.conflict_bar.notices:  # The new roles may resolve the conflict.
            self.conflict_bar.show_text("")
            self.append_check_box.setChecked(True)
        self._convert_table(propose_filters=True)

    def _add_blank_filter(self) -> None:
        self.filter_list.add_filter(RowFilter([*self.preview.selected_columns, *self.preview.role_combos][0], "is"))

    def _add_filter(self, row_filter: RowFilter) -> None:
        self.filter_list.add_filter(row_filter)
        self._convert_table()

    def _on_result(self, stage: ImportStage) -> None:
        if isinstance(stage, ParsedTable):
            self._show_parsed_table(stage)
        elif isinstance(stage, DerivedStage):
            self.preview.update_values(stage.table)
            self.filter_list.set_table(stage.table)
            self.derived_list.show_results(stage.table, stage.columns)
        elif isinstance(stage, ProposalStage):
            for row_filter in stage.filters:
                self.filter_list.add_filter(row_filter)
            self.response_editor.show_response_codes(stage.response_codes)
            self.curve_settings.show_signal_options(stage.signal)
            self._show_rows(stage.data_row_ids)
        elif isinstance(stage, CheckedCounts):
            self._show_summary(stage.imported)
            self._update_task_options(stage.imported, stage.needs_task)
            if any(curve.session for curve in stage.imported.curves):
                self.curve_settings.pooling_section.toggle_button.setChecked(True)
        else:
            self._show_summary(stage)

    def _show_rows(self, used_row_ids: IntArray) -> None:
        self._used_row_ids = used_row_ids
        if self.parsed_table:
            visible_row_ids = (
                used_row_ids
                if self.used_rows_check_box.isChecked() and len(used_row_ids)
                else self.parsed_table.table.row_ids
            )
            self.preview.show_rows(visible_row_ids, used_row_ids, self.recode_editor.recodes)

    def _show_parsed_table(self, parsed_table: ParsedTable) -> None:
        self.parsed_table = parsed_table
        table, preparation = parsed_table.table, parsed_table.guess.preparation
        self.used_rows_check_box.setChecked(bool(preparation.get_columns("response") and preparation.steps.filters))
        extended_table = add_blank_columns(table, preparation.steps.derived_columns)
        self.preview.show_table(extended_table, dict(preparation.roles))
        self.derived_list.show_columns(extended_table, preparation.steps.derived_columns)
        self.filter_list.show_filters(extended_table, preparation.steps.filters)
        self.recode_editor.show_recodes(table, preparation.steps.recodes)
        self.curve_settings.show_preparation(preparation)
        self.read_settings.show_detected_headers(table)
        self.response_editor.user_codes, self._missing_value_codes = (
            dict(preparation.response_codes),
            preparation.steps.missing_values,
        )
        self.warning_bar.show_text(parsed_table.guess.warning)
        self._update_selection_controls()
        self._convert_table()

    def _update_task_options(self, import_result: ImportedCounts, is_task_ambiguous: bool) -> None:
        """Update the task options. The number of alternatives affects thresholds, but no file states it."""
        is_appending = self.append_check_box.isChecked()
        model = self._study.model if is_appending else study_import.get_initial_model(self._study)
        inferred_model = model if is_appending else study_import.infer_model(import_result, model)
        self.curve_settings.set_task_options(None if is_task_ambiguous else inferred_model)
        self.response_editor.set_task((self.curve_settings.model or inferred_model).task)
        if is_task_ambiguous and not self.curve_settings.model:
            self.import_result = None
            self.import_button.setEnabled(False)
            self.error_bar.show_text(
                tr("The answers are right or wrong. Under Task, say how many alternatives there were.")
                if import_result.is_accuracy
                else tr("This could be a forced choice or a comparison, and the results differ. Choose the Task.")
            )

    def _show_summary(self, import_result: ImportedCounts | ImportedCategories) -> None:
        assert self.parsed_table
        self.import_result, table = import_result, self.parsed_table.table
        self.import_button.setEnabled(True)
        total_row_count = len(table.lines) + sum(exclusion.row_count for exclusion in table.exclusions)
        row_summary = tr(
            "Rows included: {used} of {total}.",
            used=f"{len(import_result.used_row_ids):,}",
            total=f"{total_row_count:,}",
        )
        if isinstance(import_result, ImportedCounts):
            result_summary = describe_curves(import_result.curves)
        else:
            result_summary = tr(
                "Grades, lowest first: {names}.", names=quote_names(grade.name for grade in import_result.grades)
            )
        role_summary = ";  ".join(
            f"{title}: {names}" for title, names in describe_roles(ImportSettings(self.preview.roles))
        )
        has_multiple_files = len(table.files.values) > 2
        exclusion_lines = [
            tr("Excluded: {rows}", rows=exclusion.format_with_source(has_multiple_files))
            for exclusion in import_result.exclusions
        ]
        self.summary_pane.setPlainText(
            "\n".join([f"{result_summary} {row_summary}", role_summary, *import_result.notes, *exclusion_lines])
        )
        invalid_row_count = sum(exclusion.row_count for exclusion in import_result.exclusions if exclusion.is_error)
        if invalid_row_count and self.import_result:
            self.error_bar.show_text(tr("Rows excluded as invalid: {count}.", count=invalid_row_count))
        self._show_rows(import_result.used_row_ids)
