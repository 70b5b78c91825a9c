"""The table of participants, and the controls that import and edit their covariates."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QHeaderView, QWidget

from core.common.messages import tr
from core.common.progress import Cancelled
from core.io.tables.participant_table import read_participant_table
from core.io.tables.sources import SUFFIXES, Source, parse_pasted_source, read_sources
from core.project.psychometric import covariate_editing
from core.psychometric.labels import get_factor_levels, list_participants
from core.psychometric.study import Study
from gui.dialogs import prompts
from gui.psychometric.label_tables import CovariatesModel, ParticipantsModel, build_spreadsheet
from gui.state.document import ProjectPart
from gui.widgets.layout import build_column, build_heading, build_row, build_tool_button, wrap_layout
from gui.widgets.notice_bar import NoticeBar

_MIN_COLUMN_WIDTH = 70  # pixels; more covariates than fit then scroll
_MAX_COVARIATE_ROWS = 3  # More scroll, so that the participants keep most of the height.
_MAX_NOTES = 4


class ParticipantEditor(QWidget):
    """Widget for excluding participants, and for importing, pasting and typing their covariates."""

    def __init__(self, project_part: ProjectPart[Study]) -> None:
        super().__init__()
        self._part = project_part
        self._participants_model, self._covariates_model = (
            ParticipantsModel(project_part),
            CovariatesModel(project_part),
        )
        self._participants_model.table_pasted.connect(self._paste_table)
        self.participants = build_spreadsheet(tr("Participants"), self._participants_model, project_part)
        self.participants.horizontalHeader().setMinimumSectionSize(_MIN_COLUMN_WIDTH)
        self.covariates = build_spreadsheet(tr("Covariates"), self._covariates_model, project_part)
        self.notice_bar = NoticeBar()
        table_hint = tr("Read a table with a row for each participant and a column for each number, such as age.")
        self.import_button = build_tool_button("import", tr("Import"), self._import_table, table_hint)
        self.paste_button = build_tool_button("paste", tr("Paste"), self._paste_table, table_hint)
        self.add_button = build_tool_button(
            "add", tr("Add"), self._add_covariate, tr("Add a covariate, and then type each participant's value.")
        )
        self.remove_button = build_tool_button(
            "remove", tr("Remove"), self._remove_covariate, tr("Remove the selected covariate and its values.")
        )
        buttons = self.import_button, self.paste_button, self.add_button, self.remove_button
        self._covariate_controls = wrap_layout(
            build_column(build_row(build_heading(tr("Covariates")), None, *buttons), self.covariates)
        )
        self.setLayout(
            build_column(
                build_heading(tr("Participants")), (self.participants, 1), self.notice_bar, self._covariate_controls
            )
        )
        project_part.changed.connect(self._clear_notes)

    def update_controls(self) -> None:
        """Update the tables and buttons from the study. The covariates appear once there are participants."""
        study = self._part.value
        self._participants_model.reload_data()
        self._covariates_model.reload_data()
        header, modes = self.participants.horizontalHeader(), QHeaderView.ResizeMode
        header.setSectionResizeMode(modes.ResizeToContents if study.covariates else modes.Stretch)
        header.setStretchLastSection(True)
        self._covariate_controls.setVisible(bool(list_participants(study)))
        self.covariates.setFixedHeight(self.covariates.compute_height(min(len(study.covariates), _MAX_COVARIATE_ROWS)))
        for control in (self.covariates, self.remove_button):
            control.setVisible(bool(study.covariates))

    def _clear_notes(self) -> None:
        self.notice_bar.show_text("")

    def _import_table(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        try:
            paths = prompts.prompt_for_input_files(
                self, tr("Import a table of participants"), tr("Tables"), patterns, allow_multiple=False
            )
        except Cancelled:
            return
        self._merge_table(lambda: read_sources(paths)[0])

    def _paste_table(self) -> None:
        self._merge_table(lambda: parse_pasted_source(QApplication.clipboard().text()))

    def _merge_table(self, read_source: Callable[[], Source]) -> None:
        notes: list[str] = []

        def merge_covariates(study: Study) -> Study:
            participant_table = read_participant_table(
                read_source(), list_participants(study), factors=get_factor_levels(study)
            )
            notes.extend(participant_table.notes[:_MAX_NOTES])
            return covariate_editing.merge_covariates(study, participant_table.covariates)

        if self._part.apply_edit(tr("Import a table of participants"), merge_covariates):
            if not any(covariate.is_included for covariate in self._part.value.covariates):
                notes.append(tr("Tick a covariate to see how the level and each effect depend on it."))
            self.notice_bar.show_text(" ".join(notes))

    def _add_covariate(self) -> None:
        name = prompts.prompt_for_text(self, tr("Name of the covariate"), "")
        if name is not None:
            self._part.apply_edit(tr("Edit covariates"), lambda study: covariate_editing.add_covariate(study, name))

    def _remove_covariate(self) -> None:
        (name,) = self._covariates_model.texts[self.covariates.currentIndex().row()]
        self._part.apply_edit(tr("Edit covariates"), lambda study: covariate_editing.remove_covariate(study, name))
