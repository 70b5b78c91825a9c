"""Input panel of the retrieval tab: data source, classifiers, grades and estimator."""

from copy import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QMenu, QPushButton, QWidget

from core.analysis.retrieval.decision import suggest_additional_terms
from core.common import limits
from core.common.messages import format_excerpt, tr
from core.common.progress import ProgressCallback
from core.io.records.record_merge import import_label_column
from core.project.retrieval import editing
from core.reporting.retrieval.tables import get_estimator_names
from core.retrieval.judgement_log import SelectionMethod
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.screening.sampling import count_judged_records, get_imported_label_sets
from core.retrieval.terms import SuggestionSet
from gui.dialogs import prompts
from gui.retrieval.list_editors import ClassifierModel, GradeModel, ListEditor
from gui.state.document import ProjectPart
from gui.state.result_controller import ResultController
from gui.state.worker import make_single_result_job, run_modal_task
from gui.widgets.controls import ControlBinder, require_integer, require_number
from gui.widgets.layout import (
    CollapsibleSection,
    build_button,
    build_column,
    build_label,
    build_labelled_form,
    build_row,
    escape_mnemonics,
    format_tooltip,
    set_name_and_tooltip,
    wrap_layout,
)


def _load_label_column(retrieval: RetrievalProject, name: str, progress: ProgressCallback) -> RetrievalProject:
    return import_label_column(retrieval, name)


def _format_menu_text(name: str) -> str:
    return escape_mnemonics(format_excerpt(name, 30))


class InputPanel(QWidget):
    """Panel for editing the data source, the classifiers, the grades and the estimator."""

    action_requested = Signal(str)
    judging_requested = Signal()

    def __init__(self, project_part: ProjectPart[RetrievalProject], binder: ControlBinder[RetrievalProject]) -> None:
        super().__init__()
        self._part = project_part
        sources = {
            "sample": tr("Sample counts r"),
            "known": tr("Known probabilities θ"),
            "records": tr("Records and judgements"),
        }
        self.source = binder.create_combo_box(
            tr("Data"),
            tr("Type a table, or have it built from exported records."),
            sources,
            lambda retrieval: retrieval.source,
            lambda retrieval, source: replace(retrieval, source=source),
        )
        self.status_label = build_label(word_wrap=True)
        self.label_menu_button = QPushButton(tr("Change the judgements"))
        set_name_and_tooltip(
            self.label_menu_button,
            tr("Judgements"),
            tr("Take the judgements from another column, clear them, or say how imported ones were chosen."),
        )
        self.label_menu = QMenu(self.label_menu_button)
        self.label_menu.aboutToShow.connect(self._populate_label_menu)
        self.label_menu_button.setMenu(self.label_menu)
        self.judge_button = build_button(
            tr("Judge a sample"), self.judging_requested.emit, tr("Grade a random sample, one record at a time.")
        )
        self._import_button = build_button(
            tr("Import…"),
            lambda: self.action_requested.emit("import-records"),
            tr("Add records from RIS, PubMed, Web of Science, CSV or Excel files."),
        )
        self._records_section = wrap_layout(
            build_column(build_row(self._import_button, self.judge_button), self.status_label, self.label_menu_button)
        )

        self.classifier_model = ClassifierModel(project_part)
        self.classifiers = ListEditor(tr("Classifiers"), self.classifier_model, project_part)
        self.classifiers.sheet.setMinimumHeight(self.classifiers.sheet.compute_height(4))
        self.classifiers.sheet.setWordWrap(True)
        self.classifiers.sheet.setVerticalScrollMode(self.classifiers.sheet.ScrollMode.ScrollPerPixel)
        self.classifiers.sheet.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.classifiers.sheet.verticalHeader().setMinimumSectionSize(self.fontMetrics().height() + 7)
        self.classifier_model.repaint_needed.connect(self.classifiers.sheet.resizeRowsToContents)
        self.suggest_button = build_button(
            tr("Suggest terms"),
            self._toggle_suggestion_job,
            tr("Propose terms from the judged records. You can edit them."),
        )
        self._hint = build_label(tr('For example: librar* OR "reading room"'), word_wrap=True, is_muted=True)
        self._hint.setToolTip(
            format_tooltip(
                tr('A term is a word, a "phrase", a stem* or a [yes/no column], or those joined by AND, OR and NOT.')
            )
        )
        self.grades = ListEditor(tr("Grades"), GradeModel(project_part), project_part)

        self.estimator = binder.create_combo_box(
            tr("Estimator"),
            tr("How θ is estimated. Pooled is partial pooling: sparse categories are shrunk towards similar ones."),
            get_estimator_names(),
            lambda retrieval: retrieval.estimator,
            lambda retrieval, estimator: replace(retrieval, estimator=estimator),
        )
        self.alpha = binder.create_number_field(
            "α",
            tr("The pseudocount added to every cell."),
            lambda retrieval: retrieval.alpha,
            lambda retrieval, alpha: replace(retrieval, alpha=require_number(alpha)),
        )
        self._estimator_form = build_labelled_form(self.estimator, self.alpha)
        self.seed = binder.create_number_field(
            tr("Seed"),
            tr("The same seed draws the same sample."),
            lambda retrieval: retrieval.collection.seed,
            lambda retrieval, seed: editing.update_collection(retrieval, seed=require_integer(seed)),
        )
        self.remove_button = build_button(tr("Remove all records"), self._remove_records)
        self._advanced_section = CollapsibleSection(
            tr("More settings"), build_column(build_labelled_form(self.seed), self.remove_button)
        )
        layout_items = (
            build_labelled_form(self.source),
            self._records_section,
            (self.classifiers, 1),
            self._hint,
            self.suggest_button,
            self.grades,
        )
        self.setLayout(build_column(*layout_items, self._estimator_form, self._advanced_section))

        # Parented to the button, so that copying from this panel's tables waits for the tab's results instead.
        self.suggestion_controller = ResultController(
            self.suggest_button,
            self._apply_suggestions,
            on_error=lambda error: project_part.error_reported.emit(str(error)),
        )
        self.suggestion_controller.progressed.connect(self._show_progress)
        self.suggestion_controller.finished.connect(self._cancel_suggestion_job)
        self._suggestion_input = project_part.value
        self.set_label_columns([])
        binder.add_observer(self._update_controls)

    def _update_controls(self, retrieval: RetrievalProject) -> None:
        collection, from_records = retrieval.collection, retrieval.source == "records"
        for widget in (self._records_section, self._hint, self.suggest_button, self._advanced_section):
            widget.setVisible(from_records)
        self.classifiers.sheet.setColumnHidden(1, not from_records)
        self.grades.sheet.setFixedHeight(self.grades.sheet.compute_height(min(len(retrieval.grades), 5)))
        self._estimator_form.setRowVisible(self.estimator, retrieval.source != "known")
        self._estimator_form.setRowVisible(
            self.alpha, retrieval.source != "known" and retrieval.estimator == "dirichlet"
        )
        self.status_label.setText(
            tr(
                "{records} records, {judged} judged",
                records=f"{len(collection.records):,}",
                judged=f"{count_judged_records(collection):,}",
            )
        )
        for widget in (self.judge_button, self.label_menu_button, self.suggest_button, self.remove_button):
            widget.setEnabled(bool(collection.records))
        previous_collection = self._suggestion_input.collection
        is_outdated = (
            previous_collection.records is not collection.records or previous_collection.terms != collection.terms
        )
        if self.suggestion_controller.is_busy and (
            is_outdated or not collection.log.has_prefix(previous_collection.log)
        ):
            self._cancel_suggestion_job()

    def set_label_columns(self, names: list[str]) -> None:
        """Set the record columns from which the menu can load judgements."""
        self._label_columns = names

    def _populate_label_menu(self) -> None:
        self.label_menu.clear()
        judged_count_text = f"{count_judged_records(self._part.value.collection):,}"
        self.label_menu.addAction(
            tr("Clear all {count} (Undo restores them)", count=judged_count_text), self._clear_labels
        )
        for name in self._label_columns:
            text = tr("Take them from “{name}”", name=_format_menu_text(name))
            self.label_menu.addAction(text, partial(self._load_labels, name))
        selection_methods: dict[SelectionMethod, str] = {
            "random": tr("Random sample"),
            "picked": tr("Non-random (ranked, known or selected)"),
        }
        for index, label_set in get_imported_label_sets(self._part.value.collection):
            self.label_menu.addSeparator()
            count_text = f"{label_set.stop - label_set.start:,}"
            title = tr("Imported judgements: {count}", count=count_text)
            if label_set.name:
                title += f" ({_format_menu_text(label_set.name)})"
            self.label_menu.addAction(title).setEnabled(False)
            for selection_method, text in selection_methods.items():
                transform = partial(editing.set_selection_method, index=index, selection_method=selection_method)
                action = self.label_menu.addAction(text, partial(self._part.apply_edit, tr("Judgements"), transform))
                action.setCheckable(True)
                action.setChecked(label_set.selection_method == selection_method)

    def _clear_labels(self) -> None:
        self._part.apply_edit(tr("Judgements"), editing.clear_judgements)

    def _load_labels(self, name: str) -> None:
        with prompts.report_input_errors(self):
            retrieval = run_modal_task(self, tr("Reading…"), partial(_load_label_column, self._part.value, name))
            self._part.apply_edit(tr("Judgements"), lambda _: retrieval)

    def _remove_records(self) -> None:
        self._part.apply_edit(tr("Remove all records"), editing.remove_records)

    def _toggle_suggestion_job(self) -> None:
        if self.suggestion_controller.is_busy:
            self._cancel_suggestion_job()
            return
        self._suggestion_input = self._part.value
        self.suggestion_controller.start_job(
            make_single_result_job(partial(suggest_additional_terms, self._part.value, limits.MAX_CLASSIFIERS))
        )
        self._show_progress(0)

    def _show_progress(self, fraction: float) -> None:
        self.suggest_button.setText(tr("Suggesting… {percent} (click to cancel)", percent=f"{fraction:.0%}"))

    def _cancel_suggestion_job(self) -> None:
        self.suggestion_controller.cancel_job()
        self.suggest_button.setText(tr("Suggest terms"))

    def _apply_suggestions(self, suggestions: tuple[list[str], SuggestionSet]) -> None:
        self._part.apply_edit(
            tr("Suggest terms"),
            lambda retrieval: editing.apply_suggestions(replace(retrieval, source="records"), *suggestions),
        )
